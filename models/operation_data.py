"""The arguments and steps of operations. Both are stored, so a new field needs a default."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from .bmc import Boot
from .errors import Cause
from .fields import Reply
from .placement import Stuck
from .requests import AuditName, PowerAction, RolloutAction
from .states import LEVELS, POWER_ACTIONS, PowerRequest, PowerSteps
from .status import Level


class NodeArgs(Reply):
    node: str


class PowerArgs(NodeArgs):
    action: PowerAction
    force: bool = False
    fallback: bool = False
    purpose: Literal["rollout", "outage", "remedy", "fence"] | None = Field(
        default=None, exclude_if=lambda purpose: purpose is None
    )
    """What it is a step of. None if it was asked for as it is, or restores drift."""

    @property
    def steps(self) -> PowerSteps:
        return POWER_ACTIONS[self.action]


class ReprovisionArgs(NodeArgs):
    machine: str
    boot: Boot
    force: bool


class ReplaceArgs(Reply):
    machine: str
    node: str
    force: bool
    confirm_off: bool
    remediation: bool


class SetArgs(Reply):
    machine_set: str


class RolloutArgs(SetArgs):
    action: RolloutAction
    boot: dict[str, Any] | None = None
    """What the set's machines were to boot when the reprovisioning was asked for."""
    since: float = 0
    """A machine that has come up since then needs no reboot."""
    began: float = 0
    """This is later than `since` if it goes on with an unfinished rollout."""
    adopted: list[str] = []
    """The nodes that ran as they were adopted when it began. It leaves out any adopted later."""


class OutageArgs(Reply):
    name: str
    force: bool = False
    lost: list[str] = []
    one_cord: list[str] = []
    left_on: list[str] = []
    """The lost servers that may be on, and that its shutdown does not reach."""


class SolveArgs(SetArgs):
    together: list[str] = []
    """The sets that compete with it, and itself, in order of priority."""

    @property
    def sets(self) -> list[str]:
        return self.together or [self.machine_set]


class ForceableSetArgs(SetArgs):
    force: bool


class PlaceArgs(Reply):
    machine_set: dict[str, Any]
    """The manifest as it was accepted, without its defaults."""

    @property
    def replicas(self) -> int:
        return self.machine_set["replicas"]


class AdoptArgs(SetArgs):
    nodes: list[str]
    machines: dict[str, str] = {}


class MemberArgs(Reply):
    group: str
    machine: str


class MoveArgs(Reply):
    machine: str
    force: bool
    to: str | None


class EvacuateArgs(Reply):
    nodes: list[str]
    force: bool


class HandoverArgs(Reply):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    machine: str
    source: str = Field(validation_alias="from", serialization_alias="from")
    to: str
    force: bool


class CompactArgs(Reply):
    moves: dict[str, str]


class ReconcileArgs(Reply):
    cluster: str
    force: bool = False
    """Look at every set, even if nothing has changed."""


class ResizeArgs(Reply):
    node_group: str
    size: int


class ProvisionArgs(Reply):
    node_group: str
    cluster: str


class AuditArgs(Reply):
    name: AuditName


class DelayedArgs(Reply):
    eta: float
    expires: float | None
    kwargs_json: str


class SurveyArgs(Reply):
    nodes: list[str]


class HealthSurveyArgs(SurveyArgs):
    with_log: bool = False


class LocateArgs(NodeArgs):
    lit: bool
    system: tuple[str | None, str | None]
    """The origin and path that the node's BMC had, to which the request is bound."""


class NoStep(Reply):
    """The step of an operation that stores none."""


class BegunStep(Reply):
    began: bool = True


class AdoptStep(Reply):
    """Stored when a later request has set `replicas`, which the adoption must not undo."""

    most: int = 0
    """It may still raise `replicas` to this, which it would have reached had it run in turn."""
    forced: bool = False


class PowerStep(Reply):
    """How far a power sequence has come. It has no step until it has passed its gates."""

    requests: list[PowerRequest]
    """What is left to reach, the current one first."""
    since: float | None = None
    """When the current request was first sent."""
    sends: int = 0
    sending: bool = False
    """The intent is stored, but whether the request arrived is not."""
    fell_back: bool = False
    boot_ready: bool = False
    """The boot setting is in place for the next request to switch on."""

    @property
    def goal(self) -> Level | None:
        """The level that it is heading for now."""
        return LEVELS[self.requests[0]] if self.requests else None


class RolloutStep(Reply):
    """Whether a machine is done is read from the machine itself."""

    parts: dict[str, str] = {}
    """By machine, the operations that have not been seen to end."""
    restarted: list[str] = []
    """Those that are on again, and have not been seen to be available."""
    refusals: dict[str, list[str]] = {}
    """What its hooks said, each time that they did not agree."""
    false_starts: dict[str, int] = {}
    """How often its part failed, because the machine had changed since the part was added."""
    given_up: dict[str, str] = {}
    halt: Cause | None = None


class HandoverStep(Reply):
    """A handover has no step while it waits for its budget."""

    moved: bool
    """The new copy is serving, and the old one has been told to stop."""


class RelocationStep(Reply):
    """What the plan of the latest wave left undone."""

    stuck: list[Stuck]
    later: list[str] = []
    """The machines that it would move in later waves."""


class Discovered(Reply):
    """What one address gave: the manifest of each host, and why any is missing."""

    items: list[dict[str, Any]] = []
    failure: Cause | None = None


class DiscoverStep(Reply):
    """Stored while some BMCs are busy, so that only those are asked again."""

    answered: dict[str, Discovered] = {}


class ReplaceStep(Reply):
    released: bool = True
    seen_on: bool = False
    """The operator confirmed that the server was off, but its BMC showed On."""
