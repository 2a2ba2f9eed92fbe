"""How much of a server's processors and memory its operating system can use."""

from collections.abc import Iterable

from . import vendors
from .documents import Json, at, number, text

_UNUSABLE_STATES = ("Absent", "Disabled", "StandbySpare", "UnavailableOffline")
_PERSISTENT_TYPES = ("IntelOptane", "NVDIMM_F", "NVDIMM_N", "NVDIMM_P")
_UNIT_ERROR = 0.9
"""A summary of at least this share of the modules differs by rounding, or by GB for GiB."""


def usable_cpus(processors: list[Json]) -> list[Json]:
    usable = filter(_is_usable, processors)
    return [part for part in usable if part.get("ProcessorType") in ("CPU", None)]


def gpus(processors: list[Json]) -> int:
    return sum(part.get("ProcessorType") == "GPU" for part in filter(_is_usable, processors))


def cores(cpus: list[Json], summary: Json) -> int | None:
    return _total(map(_cores, cpus)) or number(summary.get("CoreCount"))


def threads(cpus: list[Json], summary: Json) -> int | None:
    """Count the enabled threads. TotalThreads includes disabled ones, so it is only a ceiling."""
    if enabled := _total(cpu.get("TotalEnabledThreads") for cpu in cpus):
        return enabled
    ceilings = [_total(map(_threads, cpus)), number(summary.get("LogicalProcessorCount"))]
    if summary.get("ThreadingEnabled") is False or any(map(vendors.has_threading_off, cpus)):
        ceilings.append(cores(cpus, summary))
    return min(filter(None, ceilings), default=None)


def memory_mib(modules: list[Json], summary: Json) -> int | None:
    """Add up the RAM. The summary is taken where mirroring or sparing leaves clearly less."""
    modules = [part for part in modules if _is_usable(part) and _is_system_memory(part)]
    # Where persistent modules serve as RAM, the DRAM is only their cache.
    sizes = [number(part.get("VolatileSizeMiB")) for part in modules if _is_persistent(part)]
    fitted = sum(filter(None, sizes)) or _total(
        size for part in modules if not _is_persistent(part) and (size := _size_mib(part)) != 0
    )
    gib = summary.get("TotalSystemMemoryGiB")
    configured = number(gib * 1024 if isinstance(gib, float) else (number(gib) or 0) * 1024)
    if fitted and configured and configured < fitted * _UNIT_ERROR:
        return configured
    return number(fitted) or configured


def _is_usable(part: Json) -> bool:
    return part.get("Enabled") is not False and at(part, "Status", "State") not in _UNUSABLE_STATES


def _cores(cpu: Json) -> int | None:
    enabled = number(cpu.get("TotalEnabledCores")) or vendors.enabled_cores(cpu)
    return enabled or number(cpu.get("TotalCores"))


def _threads(cpu: Json) -> int | None:
    if enabled := number(cpu.get("TotalEnabledThreads")):
        return enabled
    total, fitted = number(cpu.get("TotalThreads")), number(cpu.get("TotalCores"))
    if not total or not fitted or total % fitted:
        return total
    return min(total, total // fitted * (_cores(cpu) or fitted))


def _is_system_memory(module: Json) -> bool:
    """Whether it is anything but a cache or an accelerator's own memory."""
    on_package = (text(module.get("MemoryDeviceType")) or "").startswith(("HBM", "GDDR"))
    return not on_package and module.get("MemoryType") != "Cache"


def _is_persistent(module: Json) -> bool:
    kept = number(module.get("NonVolatileSizeMiB"))
    return module.get("MemoryType") in _PERSISTENT_TYPES or kept is not None


def _size_mib(module: Json) -> object:
    return module.get("SizeMB", module.get("CapacityMiB"))


def _total(values: Iterable[object]) -> int | None:
    numbers = [number(value) for value in values]
    return None if None in numbers else number(sum(filter(None, numbers)))
