"""Hardware health: what a BMC says of its server's parts, draw, firmware and log."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from .fields import Reply

HealthState = Literal["ok", "warning", "critical", "unknown"]

SEVERITY: dict[HealthState, int] = {"unknown": 0, "ok": 1, "warning": 2, "critical": 3}


def worst(states: Iterable[HealthState]) -> HealthState:
    """Return the most severe of the states that are known."""
    known: list[HealthState] = ["unknown", *states]
    return max(known, key=SEVERITY.__getitem__)


class Problem(Reply):
    part: str
    """Such as `storage`, `fans` or `power supply 2`."""
    state: HealthState
    """`warning` or `critical`."""
    message: str | None = None


class Findings(Reply):
    """What one reading says of a server's health."""

    state: HealthState = "unknown"
    problems: list[Problem] = []


class LogEntry(Reply):
    id: str
    time: datetime | None = None
    """By the BMC's clock. None if that had not been set."""
    severity: HealthState = "unknown"
    message: str
    repaired: bool = False
    """The BMC marks the fault as repaired or resolved."""
