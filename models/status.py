"""What `get` shows: each manifest with its status, and machines."""

from datetime import datetime
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from .bmc import Hardware
from .boot_profiles import BootProfile, BootProfileStatus, BootStatus
from .errors import Cause
from .fields import Reply
from .health import Health
from .manifests import KINDS, AffinityGroup, Aggregate, MachineSet, Node, NodeGroup
from .placement import Reason, Violation
from .teams import Team, TeamStatus
from .webhooks import Webhook, WebhookStatus

T = TypeVar("T")

Level = Literal["on", "off"]
Phase = Literal["pending", "starting", "running", "stopping", "failed"]

Availability = Literal["up", "down", "unknown"]

_READABLE = ConfigDict(extra="ignore")


class Page(Reply, Generic[T]):
    items: list[T]
    next: str | None = None


class PowerStatus(Reply):
    wanted: Level | None = None
    observed: Level | None = None
    observed_at: datetime | None = None


class NodeCondition(Reply):
    type: str
    message: str
    since: datetime


class NodeHold(Reply):
    reason: str | None = None
    by: str | None = None
    """A token's name. None for a hold that Rackspread placed itself."""
    since: datetime


class NodeStatus(Reply):
    power: PowerStatus
    machines: list[str]
    node_group: str | None = None
    draining: bool
    maintenance_reason: str | None = None
    fault: Cause | None
    """The most severe of `conditions`."""
    hardware: Hardware | None
    resources: dict[str, int]
    """What placement counts: the manifest's, and from inspection those that it leaves out."""
    outage: str | None = None
    """The outage that has taken its last supply."""
    conditions: list[NodeCondition] = []
    holds: list[NodeHold] = []
    """The node is in maintenance for as long as it has one."""
    health: Health = Health()


class NodeView(Node):
    model_config = _READABLE
    status: NodeStatus


class MachineSetStatus(Reply):
    running: int
    starting: int
    pending: int
    stopping: int
    failed: int
    deleting: bool
    remediation_halt: str | None = None
    reason: Reason | None
    violations: list[Violation]
    available: int = 0
    """How many machines are up. `running` counts by phase, whatever their servers do."""
    up_to_date: int = 0
    """How many machines were started with the set's present `boot`."""


class MachineSetView(MachineSet):
    model_config = _READABLE
    status: MachineSetStatus


class AffinityGroupStatus(Reply):
    members: list[str]
    violations: list[Violation]


class AffinityGroupView(AffinityGroup):
    model_config = _READABLE
    status: AffinityGroupStatus


class Backoff(Reply):
    message: str
    until: datetime


class ShapeView(Reply):
    resources: dict[str, int]
    traits: list[str]


class NodeGroupStatus(Reply):
    phase: Literal["upcoming", "ready", "backoff"]
    target_size: int
    nodes: list[str]
    auto_provisioned: bool
    shape: ShapeView | None
    """The only hardware that it takes."""
    reason: str | None
    """Why its size is not its target."""
    backoff: Backoff | None
    saved_node_hours: float
    saved_watt_hours: float


class NodeGroupView(NodeGroup):
    model_config = _READABLE
    status: NodeGroupStatus


class AggregateStatus(Reply):
    nodes: list[str]


class AggregateView(Aggregate):
    model_config = _READABLE
    status: AggregateStatus


class CredentialView(Reply):
    kind: Literal["Credential"] = "Credential"
    name: str
    username: str


class WebhookView(Webhook):
    model_config = _READABLE
    status: WebhookStatus


class BootProfileView(BootProfile):
    model_config = _READABLE
    status: BootProfileStatus


class TeamView(Team):
    model_config = _READABLE
    status: TeamStatus


VIEWS: dict[str, type[BaseModel]] = {
    **KINDS,
    "Credential": CredentialView,
    "Node": NodeView,
    "Aggregate": AggregateView,
    "AffinityGroup": AffinityGroupView,
    "MachineSet": MachineSetView,
    "NodeGroup": NodeGroupView,
    "Webhook": WebhookView,
    "BootProfile": BootProfileView,
    "Team": TeamView,
}
"""What each kind is shown as."""


class MachineStatus(Reply):
    phase: Phase
    power: Level | None = None
    """Its node's, as last seen."""
    leaving: list[str] = []
    """Nodes that it is giving up."""
    error: Cause | None = None
    availability: Availability = "unknown"
    availability_reason: str | None = None
    """Why it is not up."""
    up_to_date: bool = False
    boot: BootStatus | None = None
    """Its latest boot from a profile."""


class Machine(Reply):
    name: str
    machine_set: str
    node: str | None
    affinity_groups: list[str]
    metadata: dict[str, str]
    extra_specs: dict[str, str]
    status: MachineStatus


class Automation(Reply):
    paused: bool
    by: str | None = None
    reason: str | None = None
    since: datetime | None = None


class HeldLease(Reply):
    key: str
    token: int
    expires_at: datetime


class Worker(Reply):
    name: str
    """`host:pid-suffix`, where the suffix is random."""
    queues: list[str]
    version: str
    started_at: datetime
    seen_at: datetime
    leases: list[HeldLease]


class Readiness(Reply):
    ready: bool
    checks: dict[str, str]
    """`ok`, or what is wrong, for each thing that we depend on."""
