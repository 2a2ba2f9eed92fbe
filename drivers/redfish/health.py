"""What a system's own document says of its health and its locator LED."""

from collections.abc import Iterable, Iterator

from ...models.health import Findings, HardwareProblem, HealthState, alarm_of, worst
from ..health import SystemStatus
from . import locator, power
from .documents import at, items, text
from .replies import Reply

MOST_PROBLEMS = 20

_STATES: dict[str, HealthState] = {"ok": "ok", "warning": "warning", "critical": "critical"}
_SUMMARIES = {"ProcessorSummary": "processors", "MemorySummary": "memory"}
_HPE_PARTS = {
    "BiosOrHardwareHealth": "system board",
    "Fans": "fans",
    "Memory": "memory",
    "Network": "network",
    "PowerSupplies": "power supplies",
    "Processors": "processors",
    "SmartStorageBattery": "battery",
    "Storage": "storage",
    "Temperatures": "temperature",
}
_DELL_PARTS = {
    "BatteryRollupStatus": "battery",
    "CPURollupStatus": "processors",
    "FanRollupStatus": "fans",
    "PSRollupStatus": "power supplies",
    "StorageRollupStatus": "storage",
    "SysMemPrimaryStatus": "memory",
    "TempRollupStatus": "temperature",
    "VoltRollupStatus": "voltage",
}
_DELL_STATES: dict[str, HealthState] = {**_STATES, "degraded": "warning", "error": "critical"}


def severity(value: object) -> HealthState:
    return _STATES.get((text(value) or "").lower(), "unknown")


def state_of(resource: object) -> HealthState:
    """Return the worse of a resource's own health and its roll-up, since either can be ahead."""
    if at(resource, "Status", "State") == "Absent":
        return "unknown"
    return worst(severity(at(resource, "Status", key)) for key in ("Health", "HealthRollup"))


def findings(part: str, state: HealthState, named: Iterable[HardwareProblem]) -> Findings:
    """Return the named parts that have failed, and the whole `part` if they do not explain it."""
    failed = {(p.part, p.message): p for p in named if alarm_of(p.state)}
    problems = list(failed.values())
    explained = worst(["ok", *(each.state for each in problems)])
    if worst([state, explained]) != explained:
        problems.insert(0, HardwareProblem(part=part, state=state))
    state = worst([state, *(each.state for each in problems)])
    return Findings(state=state, problems=problems[:MOST_PROBLEMS])


def status_of(system: Reply) -> SystemStatus:
    health = findings("system", state_of(system.json), _parts(system))
    return SystemStatus(power.reading_of(system), health, locator.is_lit(system.json))


def _parts(system: Reply) -> Iterator[HardwareProblem]:
    document = system.json
    states: list[tuple[str, HealthState]] = []
    for key, part in _SUMMARIES.items():
        states.append((part, state_of(document.get(key))))
    if hpe := at(document, "Oem", "Hpe", "AggregateHealthStatus"):
        for key, part in _HPE_PARTS.items():
            states.append((part, state_of(at(hpe, key))))
    if dell := at(document, "Oem", "Dell", "DellSystem"):
        for key, part in _DELL_PARTS.items():
            states.append((part, _DELL_STATES.get((text(at(dell, key)) or "").lower(), "unknown")))
    yield from (HardwareProblem(part=part, state=each) for part, each in states if alarm_of(each))
    for condition in items(at(document, "Status", "Conditions"))[:MOST_PROBLEMS]:
        origin = text(at(condition, "OriginOfCondition", "@odata.id")) or ""
        said = text(at(condition, "Message")) or text(at(condition, "MessageId"))
        yield HardwareProblem(
            part=system.caller.quote(origin.rstrip("/").rpartition("/")[2]) or "system",
            state=severity(at(condition, "Severity")),
            message=said and system.caller.quote(said),
        )
