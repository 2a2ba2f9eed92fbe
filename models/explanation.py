"""The scheduler's answers to why, what now, and what if."""

from .fields import Reply
from .health import DomainDraw
from .placement import SetPlan


class NodeReason(Reply):
    rule: str
    """As in `rejected`."""
    message: str
    """It follows the node's name."""


class NodeVerdict(Reply):
    name: str
    fits: bool
    """It could take the set's next machine."""
    reasons: list[NodeReason] = []


class Explanation(Reply):
    """About a set's pending machines or, when it has none, about one more."""

    name: str
    plan: SetPlan
    message: str
    fitting_nodes: int
    rejected: dict[str, int] = {}
    """How many nodes each filter removed. A node counts under the first that it fails."""
    conflict: list[str] = []
    suggestions: list[str] = []
    nodes: list[NodeVerdict] = []
    more_nodes: int = 0
    """How many are left out of `nodes`."""


class SetState(Reply):
    name: str
    expected: int
    reserved: int
    """Machines that hold a node."""
    pending: int
    spread: dict[str, dict[str, int]]
    """Machines by label and domain; `node` is always among the labels."""
    feasible_nodes: int
    """Those that suit it, and hold one of its machines or have room for one."""
    covers_zones: bool
    """Every zone with a schedulable node has a feasible one."""
    covers_chassis: bool


class ClusterState(Reply):
    cluster: str
    nodes: int
    schedulable_nodes: list[str]
    """Not in maintenance, draining, faulty, spare or closed; in order of ordinal."""
    last_ordinal: int | None
    """Of the last node that holds a machine."""
    capacity: dict[str, int]
    """The resources of the schedulable nodes."""
    free: dict[str, int]
    """What no machine holds of those. An exclusive machine holds all of its node."""
    expected: int
    reserved: int
    pending: int
    machine_sets: list[SetState]
    health: dict[str, int] = {}
    """How many nodes are in each state."""
    power: list[DomainDraw] = []
    warnings: list[str] = []
    """The domains and nodes that draw more than they should."""


class SetLoss(Reply):
    name: str
    lost: int
    left: int
    """Neither figure counts a machine that is down already."""
    unknown: int = 0
    """How many of those left are not known to be up."""


class DomainLoss(Reply):
    domain: str
    machine_sets: list[SetLoss]
    """Those with a machine there, even if a redundant supply saves it."""


class BlastRadius(Reply):
    items: list[DomainLoss]
