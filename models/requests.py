"""The bodies of requests and tasks, and the replies to changes."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field, model_validator
from pydantic_core import to_json

from .access import Role
from .errors import Cause
from .fields import (
    Count,
    Difference,
    Line,
    MachineName,
    Map,
    Name,
    Replicas,
    Reply,
    Selector,
    Strict,
    Text,
)
from .limits import MAX_BLAST_LABELS, MAX_SELECTOR_BYTES, too_many_bytes
from .manifests import MachineNames, Names
from .placement import SetPlan, Violation

MAX_ITEMS = 250_000

PowerAction = Literal["on", "off", "soft-off", "reboot", "soft-reboot"]
RolloutAction = Literal["reprovision", "reboot"]
AuditName = Literal[
    "power", "placement", "node-groups", "housekeeping", "headroom", "health", "labels"
]


def _within_limit(selector: Selector) -> Selector:
    if (size := len(to_json(selector))) > MAX_SELECTOR_BYTES:
        raise ValueError(too_many_bytes(size, MAX_SELECTOR_BYTES))
    return selector


_Selector = Annotated[Selector, AfterValidator(_within_limit)]


class Body(Strict):
    # FastAPI warns about a body whose schema is built late.
    model_config = ConfigDict(defer_build=False)


class Items(Body):
    items: Annotated[list[Any], Field(max_length=MAX_ITEMS)]


class Scale(Body):
    replicas: Replicas
    remove: MachineNames = []
    force: bool = False


class Resize(Body):
    size: Count | None = None
    delta: Difference | None = None

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if (self.size is None) == (self.delta is None):
            raise ValueError("give a size or a delta, and not both")
        return self


class Power(Body):
    action: PowerAction
    force: bool = False
    fallback: bool = False


class NodeChoice(Body):
    """Nodes by name, by selector, or those of the named that match."""

    nodes: Names = []
    selector: _Selector = {}

    @model_validator(mode="after")
    def _not_everything(self) -> Self:
        if not self.nodes and not self.selector:
            raise ValueError("name some nodes or give a selector: an empty one is not 'all'")
        return self


class PowerMany(Power, NodeChoice):
    pass


class Forceable(Body):
    force: bool = False
    """Overrides the set's disruption budget, its hooks, and its being protected."""


class Adopt(Body):
    """Servers by name or by selector, and servers for machines of a given name."""

    nodes: Names = []
    selector: _Selector = {}
    machines: Map[MachineName, Name] = {}

    @model_validator(mode="after")
    def _not_everything(self) -> Self:
        if not (self.nodes or self.selector or self.machines):
            raise ValueError("name some nodes or machines, or give a selector")
        return self


class Move(Forceable):
    to: Name | None = None


class Replace(Forceable):
    confirm_off: bool = False


class Drain(Forceable, NodeChoice):
    pass


class Maintenance(NodeChoice):
    enabled: bool
    reason: Annotated[Text, Field(max_length=1000)] | None = None


class Pause(Body):
    reason: Annotated[Text, Field(max_length=1000)] | None = None


class Rollout(Body):
    action: RolloutAction = "reprovision"
    restart: bool = False
    """Reboot also the machines that an unfinished rollout has rebooted."""


class NewOutage(Forceable):
    name: Name
    domains: Annotated[_Selector, Field(min_length=1, max_length=MAX_BLAST_LABELS)]
    shutdown: bool = False
    until: AwareDatetime | None = None


class Member(Body):
    machine: Line


class Discover(Body):
    addresses: Annotated[list[Text], Field(min_length=1, max_length=1000)]
    credential: Name
    verify_tls: bool = True
    ca_file: Text | None = None
    fingerprint: Line | None = None


class NewToken(Body):
    name: Name
    role: Role
    team: Name | None = None

    @model_validator(mode="after")
    def _no_admin_of_a_team(self) -> Self:
        if self.team and self.role == "admin":
            raise ValueError("a team's token is a viewer or an operator: an admin could leave it")
        return self


class Rename(Body):
    to: Name


class Locate(Body):
    lit: bool


class PlaceTask(Body):
    machine_set: dict[str, Any]
    create_only: bool = False


class ReleaseTask(Body):
    machine_set: Name
    force: bool = False


class JoinTask(Member):
    group: Name


class PowerTask(Power):
    node: Name


class AuditTask(Body):
    name: AuditName


class ItemResult(Reply):
    kind: str
    name: str
    result: Literal["created", "updated", "unchanged", "deleted"]
    renamed_from: str | None = Field(default=None, exclude_if=lambda name: name is None)


class Applied(Reply):
    items: list[ItemResult]
    warnings: list[str]
    operations: list[str]
    postponed: list[ItemResult] = Field(default=[], exclude_if=lambda items: not items)
    """What a prune can delete only once its operations have ended."""


class Step(Reply):
    """One thing that a change would do."""

    action: str
    machine: str | None = None
    node: str | None = None
    note: str | None = None


class Preview(Reply):
    """The reply to any change with `dry_run=true`."""

    items: list[ItemResult] = []
    warnings: list[str] = []
    machine_sets: list[SetPlan] = []
    steps: list[Step] = []
    stops: list[str] = []
    """The servers that would be shut down or restarted, and are not known to be off."""
    unconfirmed_stops: list[str] = Field(default=[], exclude_if=lambda names: not names)
    """Those of `stops` that are not known to be on: they are unread, or their BMC is silent."""
    refusals: list[Cause] = []
    violations: list[Violation] = []
    """The rules that hold now, and would not."""
