"""Power, boot, the FRU and health, on our simulator."""

import asyncio
from datetime import UTC, datetime

import pytest

from rackspread.drivers.base import BmcBusy, BmcError, Unsupported
from rackspread.models.bmc import Boot
from rackspread.simulator.ipmi.controller import Event

pytestmark = pytest.mark.anyio

PXE, ALWAYS = Boot(device="pxe"), Boot(device="pxe", always=True)


async def test_a_server_that_is_off_gets_no_press_of_its_button(ipmi_rig):
    rig = ipmi_rig()
    await rig.request_power("soft-off", rig.guard)
    assert rig.log.writes() == []


async def test_a_refusal_of_the_level_just_reached_is_no_failure(ipmi_rig):
    rig = ipmi_rig()
    rig.bmc.quirks = ["Q9"]
    with rig.simulator.hold(reset="On") as hold:
        call = asyncio.create_task(rig.request_power("on", rig.guard))
        await rig.until(lambda: hold.arrived)
        rig.bmc.power = "On"
    await call
    assert [each.status for each in rig.log.writes()] == [400]


async def test_a_bmc_that_is_busy_or_has_no_soft_off_says_so(ipmi_rig):
    rig = ipmi_rig()
    rig.bmc.power, rig.bmc.has_graceful_shutdown = "On", False
    with pytest.raises(Unsupported, match=r"Chassis Control \(soft-off\).*0xcc"):
        await rig.request_power("soft-off", rig.guard)
    rig.bmc.busy = True
    with pytest.raises(BmcBusy):
        await rig.request_power("off", rig.guard)
    assert rig.bmc.power == "On"


@pytest.mark.parametrize(
    ("boot", "mode", "role", "override"),
    [
        (PXE, None, "administrator", ("Pxe", "Once", "UEFI")),
        (Boot(device="cd"), "legacy", "administrator", ("Cd", "Once", "Legacy")),
        (Boot(device="disk"), "uefi", "operator", ("Hdd", "Once", "UEFI")),
        (ALWAYS, None, "administrator", ("Pxe", "Continuous", "UEFI")),
        (ALWAYS, None, "operator", ("Pxe", "Once", "UEFI")),
    ],
)
async def test_an_override_has_its_device_span_and_mode(ipmi_rig, boot, mode, role, override):
    rig = ipmi_rig()
    bmc, rig.ipmi.role, rig.settings["boot_mode"] = rig.bmc, role, mode
    await rig.set_boot(boot, rig.guard)
    assert (bmc.boot_target, bmc.boot_enabled, bmc.boot_mode) == override
    assert rig.ipmi.keeps_override
    await rig.clear_boot(rig.guard)
    assert (bmc.boot_target, bmc.boot_enabled, bmc.boot_mode) == ("None", "Disabled", override[2])
    assert rig.guarded == len(rig.log.writes())


@pytest.mark.parametrize("code", [0x80, 0x82, 0xD5, 0xFF])
async def test_an_override_is_set_though_the_bmc_will_not_keep_it_past_a_minute(ipmi_rig, code):
    rig = ipmi_rig()
    rig.ipmi.refuses_keeping = code
    await rig.set_boot(PXE, rig.guard)
    assert (rig.bmc.boot_target, rig.ipmi.keeps_override) == ("Pxe", False)


async def test_an_ignored_change_of_boot_is_a_failure(ipmi_rig):
    rig = ipmi_rig()
    await rig.set_boot(PXE, rig.guard)
    rig.bmc.ignores_boot = True
    with pytest.raises(BmcError, match="accepted cd, but"):
        await rig.set_boot(Boot(device="cd"), rig.guard)
    with pytest.raises(BmcError, match="cannot be cleared"):
        await rig.clear_boot(rig.guard)


BOARD_ONLY = b"\1\0\0\1\0\0\0\xfe\1\3\0\0\0\0\xc3A\0\n\xc2B1\xc2  \xc0\xc0\xc1".ljust(32, b"\0")


@pytest.mark.parametrize(
    ("fru", "found"),
    [
        (None, ("Rackspread", "Simulated server", "SIM0000001")),
        (BOARD_ONLY, ("A", "B1", None)),
        (BOARD_ONLY[:20], (None, None, None)),
        (b"\xff" * 256, (None, None, None)),
        (b"\1\0\0\0\1\0\0\xfe\1\1\0\xff\xff\xff\xff\xff", (None, None, None)),
        (b"", (None, None, None)),
    ],
    ids=["whole", "only a board", "cut short", "never written", "garbled", "empty"],
)
async def test_inspection_gives_what_the_fru_has(ipmi_rig, fru, found):
    rig = ipmi_rig()
    rig.ipmi.fru = fru
    hardware = await rig.inspect()
    assert (hardware.manufacturer, hardware.model, hardware.serial) == found
    assert (hardware.resources(), rig.log.writes()) == ({}, [])


async def test_one_request_gives_power_faults_and_the_locator(ipmi_rig):
    rig = ipmi_rig()
    status = await rig.read_status()
    assert (status.power, status.health.state, status.locator) == ("off", "ok", False)
    await rig.set_locator(True, rig.guard)
    rig.bmc.fail("fans")
    rig.bmc.fail("power")
    rig.log.clear()
    status = await rig.read_status()
    assert (status.health.state, status.locator) == ("critical", True)
    assert [each.part for each in status.health.problems] == ["power", "fans"]
    assert len(rig.log.requests()) == 1
    await rig.set_locator(False, rig.guard)
    assert not rig.bmc.locator


@pytest.mark.parametrize("watts", [412, None])
async def test_watts_come_from_dcmi_where_there_is_one(ipmi_rig, watts):
    rig = ipmi_rig()
    rig.bmc.power, rig.bmc.watts = "On", watts
    sensors = await rig.read_sensors(None)
    assert (sensors.watts, sensors.firmware) == (watts, {"bmc": "1.05"})


async def test_the_log_gives_its_newest_entries_without_reading_the_rest(ipmi_rig):
    rig = ipmi_rig()
    assert await rig.read_log(3) == []
    hot = Event(0x01, 9, event_type=0x01, time=1_800_000_000)
    rig.ipmi.events += [Event(0x0C, 0)] * 500 + [Event(0xC1, 2), hot, hot._replace(event_type=0x81)]
    entries = await rig.read_log(3)
    assert [(each.severity, each.message) for each in entries] == [
        ("ok", "Temperature sensor 0x01: above its critical threshold (no longer)"),
        ("critical", "Temperature sensor 0x01: above its critical threshold"),
        ("unknown", "Type 0xc1 sensor 0x01: event type 0x6f, offset 2"),
    ]
    assert [each.time for each in entries[1:]] == [datetime(2027, 1, 15, 8, tzinfo=UTC), None]
    assert len(rig.log.requests()) < 15
