"""Hardware health: what a BMC says of its server's parts, draw, firmware and log."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator

from .fields import Reply, storable

HealthState = Literal["ok", "warning", "critical", "unknown"]

SEVERITY: dict[HealthState, int] = {"unknown": 0, "ok": 1, "warning": 2, "critical": 3}

_Said = Annotated[str, AfterValidator(storable)]
"""Text from a BMC, by way of any driver."""

Alarm = Literal["warning", "critical"]

MOST_WATTS = 1_000_000

LOG_ENTRIES = 50
"""How many of a hardware log's latest entries are read."""


def alarm_of(state: HealthState | None) -> Alarm | None:
    return state if state in ("warning", "critical") else None


def worst(states: Iterable[HealthState]) -> HealthState:
    """Return the most severe of the states that are known."""
    known: list[HealthState] = ["unknown", *states]
    return max(known, key=SEVERITY.__getitem__)


class HardwareProblem(Reply):
    part: _Said
    """Such as `storage`, `fans` or `power supply 2`."""
    state: HealthState
    """`warning` or `critical`."""
    message: _Said | None = None


class Findings(Reply):
    """What one reading says of a server's health."""

    state: HealthState = "unknown"
    problems: list[HardwareProblem] = []


class LogEntry(Reply):
    id: _Said
    time: datetime | None = None
    """By the BMC's clock. None if that had not been set."""
    severity: HealthState = "unknown"
    message: _Said
    repaired: bool = False
    """The BMC marks the fault as repaired or resolved."""


class HardwareLog(Reply):
    node: str
    read_at: datetime | None = None
    """None if it has never been read."""
    entries: list[LogEntry] = []
    """The newest first."""


class Health(Reply):
    state: HealthState = "unknown"
    reason: str | None = None
    """Why the state is unknown."""
    problems: list[HardwareProblem] = []
    """As last read, even if the state has become unknown since."""
    watts: int | None = None
    redundant_power: bool | None = None
    firmware: dict[str, str] = {}
    locator: bool | None = None


class DomainDraw(Reply):
    """The power of one rack, feed or other domain, over all clusters."""

    key: str
    domain: str
    measured_watts: int | None
    """None if none of its nodes has a current reading."""
    unmeasured_nodes: int
    """Those that may be on, and are missing from `measured_watts`."""
    declared_watts: int
    """What a PowerLimit counts: the `watts` of the nodes that are powered or claimed."""
    limits: dict[str, int]
    """Each PowerLimit's `max_watts`."""
