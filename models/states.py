"""The states of claims and of nodes, as tables. `docs/design/architecture.md` draws them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from .fields import Reply
from .requests import PowerAction
from .status import Level

ClaimState = Literal["reserved", "starting", "running", "failed", "stopping"]

CLAIM_EDGES: dict[ClaimState | None, tuple[ClaimState | None, ...]] = {
    None: ("reserved", "starting", "running"),
    "reserved": ("starting", "running", "stopping"),
    "starting": ("running", "failed", "stopping"),
    "running": ("running", "stopping"),
    "failed": ("starting", "stopping"),
    "stopping": ("running", None),
}
"""The states that a claim may enter from each state. None means that it does not exist."""

PowerRequest = Literal["on", "off", "soft-off"]
"""Each sets a level, so sending one twice is harmless. There is no restart, by design."""

DesiredPower = Literal["on", "off", "soft-off", "released"]
"""`released` is off only until somebody switches the server on. It is then theirs."""

LEVELS: dict[DesiredPower | None, Level | None] = {
    None: None,
    "on": "on",
    "off": "off",
    "soft-off": "off",
    "released": "off",
}
"""The level that each request or desired power stands for."""


@dataclass(frozen=True)
class PowerSteps:
    """The requests that a power action sends. Each is seen to take effect before the next."""

    requests: tuple[PowerRequest, ...]

    @property
    def last(self) -> PowerRequest:
        return self.requests[-1]

    @property
    def stops(self) -> bool:
        return any(LEVELS[request] == "off" for request in self.requests)

    @property
    def ends_on(self) -> bool:
        return LEVELS[self.last] == "on"

    @property
    def reboots(self) -> bool:
        return self.stops and self.ends_on


# A reboot is off, seen off, then on: after a restart request, "on" proves nothing.
POWER_ACTIONS: dict[PowerAction, PowerSteps] = {
    "on": PowerSteps(("on",)),
    "off": PowerSteps(("off",)),
    "soft-off": PowerSteps(("soft-off",)),
    "reboot": PowerSteps(("off", "on")),
    "soft-reboot": PowerSteps(("soft-off", "on")),
}


class Condition(Reply):
    """Something wrong with a node, as it is stored. `control.nodes.conditions` has the rules."""

    type: str
    message: str
    since: float
    missed: Level | None = None
    """The level that the node failed to reach, or to keep."""


HoldSource = Literal["request", "manifest", "replacement", "wiping"]


class Hold(Reply):
    """One reason for a node to be in maintenance, as it is stored."""

    reason: str | None
    by: str | None
    since: float
    source: HoldSource
    selector: dict[str, list[str]] | None = None
    """That of the request, with its values sorted."""


BUDGET_WAIT = "the disruption budget of set "
"""Those that wait for one budget are a queue: each that leaves it wakes the next."""


class WaitReason(StrEnum):
    """The values of `waiting_for` that code acts on. Any other value is only shown."""

    POWER_CHANGE = "the server's power to change"
    SHUTDOWN = "the operating system to shut down"
    BUSY_BMC = "its BMC, which is busy"
    NODE_GROUPS = "node groups"
    PAUSED = "automation to be resumed"
    OTHER_MOVES = "other moves, without which it would break a rule"

    @staticmethod
    def budget(machine_set: str) -> str:
        return BUDGET_WAIT + machine_set
