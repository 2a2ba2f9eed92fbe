"""Inspection counts what the operating system can use."""

import pytest

from rackspread.drivers.redfish import capacity

CPU = {"TotalCores": 16, "TotalThreads": 32}
DRAM = {"MemoryType": "DRAM", "CapacityMiB": 32_768}
OPTANE = {"MemoryType": "IntelOptane", "CapacityMiB": 131_072}


@pytest.mark.parametrize(
    ("cpu", "summary", "threads"),
    [
        ({}, {}, 64),
        ({"Status": {"State": "StandbyOffline"}}, {}, 64),
        ({"TotalEnabledThreads": 16}, {"LogicalProcessorCount": 64}, 32),
        ({}, {"LogicalProcessorCount": 32}, 32),
        ({}, {"ThreadingEnabled": False}, 32),
        ({"Oem": {"Dell": {"DellProcessor": {"HyperThreadingEnabled": "No"}}}}, {}, 32),
        ({"TotalEnabledCores": 4}, {}, 16),
        ({"Oem": {"Hpe": {"CoresEnabled": 4}}}, {"ThreadingEnabled": False}, 8),
        ({"Enabled": False}, {}, None),
    ],
)
def test_only_enabled_threads_count(cpu, summary, threads):
    assert capacity.threads(capacity.usable_cpus([CPU | cpu] * 2), summary) == threads


@pytest.mark.parametrize(
    ("other", "summary_gib", "mib"),
    [
        (DRAM, 96, 98_304),
        (DRAM, 89.4, 98_304),
        (DRAM, 48, 49_152),
        (DRAM | {"Enabled": False}, None, 65_536),
        (DRAM | {"Status": {"State": "StandbySpare"}}, None, 65_536),
        (DRAM | {"MemoryType": "NVDIMM_N"}, None, 65_536),
        (DRAM | {"MemoryDeviceType": "HBM2E"}, None, 65_536),
        (OPTANE, 192, 65_536),
        (OPTANE | {"VolatileSizeMiB": 129_024}, None, 129_024),
        ({"CapacityMiB": "N/A"}, 96, 98_304),
    ],
)
def test_only_memory_that_serves_as_ram_counts(other, summary_gib, mib):
    assert capacity.memory_mib([DRAM, DRAM, other], {"TotalSystemMemoryGiB": summary_gib}) == mib
