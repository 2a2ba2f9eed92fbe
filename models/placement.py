"""What the scheduler is told, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from pydantic import Field

from .errors import Cause
from .fields import Labels, Reply
from .health import Alarm
from .manifests import Node, NodeGroup

UnscopedSpecs = Literal["match", "ignore", "refuse"]
Verdict = Literal["placed", "partial", "infeasible", "unknown"]


@dataclass(frozen=True, slots=True)
class NodeFacts:
    manifest: Node
    """With inspected resources filled in."""
    draining: bool = False
    fault: str | None = None
    """The fault's message. A faulty node gets no new machine."""
    found_on: bool = False
    """Seen on, and we did not start it: it is somebody's."""
    powered: bool = False
    """Seen on or wanted on. A claimed node counts against a PowerLimit in any case."""
    node_group: str | None = None
    closed: bool = False
    """On its way out of its group, or in an upcoming one: it gets no new machine."""
    health: Alarm | None = None
    """As last known. None for a node that is ok, or has never reported."""


@dataclass(frozen=True, slots=True, order=True)
class Shape:
    """A kind of hardware. Labels cannot select it, so a group carries it beside its selector."""

    resources: tuple[tuple[str, int], ...]
    traits: tuple[str, ...]

    @classmethod
    def of(cls, node: Node) -> Self:
        resources = sorted((name, amount) for name, amount in node.resources.items() if amount)
        return cls(tuple(resources), tuple(sorted(set(node.traits))))


@dataclass(frozen=True, slots=True)
class NodeGroupFacts:
    manifest: NodeGroup
    target_size: int = 0
    """It follows the nodes that are taken and given back, and `resize` sets it."""
    upcoming: bool = False
    """Being created: its nodes are closed, but count as on their way."""
    backing_off: bool = False
    auto_provisioned: bool = False
    shape: Shape | None = None
    """If set, it takes only nodes of this shape."""

    @property
    def name(self) -> str:
        return self.manifest.name


@dataclass(frozen=True, slots=True)
class ClaimFacts:
    """What a machine holds, as its flavor asked when it was claimed."""

    node: str
    resources: Mapping[str, int]
    exclusive: bool
    leaving: bool = False
    """Being given up: it still holds the node, but is no part of the final arrangement."""
    returnable: bool = False
    """A moving machine is leaving it, and comes back to it if the move is rolled back."""
    stopping: bool = False
    """Its server has been told to stop. If it is returnable, that may yet fail."""


@dataclass(frozen=True, slots=True)
class MachineFacts:
    name: str
    machine_set: str
    claims: tuple[ClaimFacts, ...] = ()
    """At most one is not leaving. With none such, the machine is pending or stopping."""
    joined: frozenset[str] = frozenset()
    """Groups joined by hand, on top of those that its set names."""
    stopping: bool = False
    """No longer a replica, though its name is still taken."""
    failed: bool = False
    """Its node would not start it, so it is the first to go in a scale-down."""
    node: str | None = field(init=False, repr=False, compare=False)
    """Of the claim that is not leaving. Kept, since every plan reads it for a whole set."""

    def __post_init__(self) -> None:
        node = next((claim.node for claim in self.claims if not claim.leaving), None)
        object.__setattr__(self, "node", node)

    @property
    def moving(self) -> bool:
        """It has its new node, and still holds the old one."""
        return self.node is not None and len(self.claims) > 1

    @property
    def quota_nodes(self) -> list[str]:
        """The nodes that count against its team's `max_nodes`.

        A whole server that it is leaving for another does not, since it ends with only one of them.
        """
        return [
            claim.node
            for claim in self.claims
            if not claim.leaving or self.stopping or (claim.returnable and not claim.exclusive)
        ]


@dataclass(frozen=True, slots=True)
class Standing:
    """Whether a machine is serving, for its set's disruption budget."""

    machine: str
    node: str | None
    labels: Labels
    up_since: float | None
    """None unless its server is known to be on and staying on."""
    reported_ready: bool
    coming_back: bool
    """If it is down, it will come up with nobody's help."""
    unknown: bool = False
    """It may be serving, though `up_since` is None."""
    serving: bool = False
    """It counts as down against the others, but stopping it would still cost its set a machine."""


class Reason(Reply):
    """Why machines are pending."""

    message: str
    conflict: list[str] = []
    """A minimal set of rules that cannot hold together."""
    rejected: dict[str, int] = {}
    """How many nodes each filter removed."""
    suggestions: list[str] = []
    """The smallest changes that would help."""
    nodes: dict[str, str] = {}
    """Why, with figures, for the first few nodes that each filter removed."""


class SetPlan(Reply):
    name: str
    verdict: Verdict
    placements: dict[str, int]
    """The whole resulting arrangement: machines by node."""
    pending: int
    reason: Reason | None = None
    error: Cause | None = None
    """Set when a plugin broke, and nothing could be decided."""


class Growth(Reply):
    """Spare nodes for one group to take."""

    group: str
    nodes: list[str]
    target_size: int
    """The group's target from now on."""
    reason: str | None = None
    """Why it gets fewer than were asked for."""


class Plan(Reply):
    machine_sets: list[SetPlan]
    node_groups: list[Growth] = Field(default=[], exclude_if=lambda growth: not growth)
    domains: dict[str, dict[str, dict[str, str]]] = Field(default={}, exclude_if=lambda d: not d)
    """By set and node, the labels that the set's rules use, or else the rack."""
    warnings: list[str] = []


class Decision(Reply):
    """A set's plan, and every change that brings it about."""

    plan: SetPlan
    create: list[str] = []
    """New machines, placed or not."""
    assign: dict[str, str] = {}
    """The node of each machine, new or pending, that gets one."""
    remove: list[str] = []


class Solution(Reply):
    """A long solve's decision, and the cluster's generation that it was made from."""

    generation: int | None
    decision: Decision


class Violation(Reply):
    """A hard rule that does not hold."""

    rule: str
    """Such as `affinity_group:NAME`, `spread:KEY`, `power_limit:NAME` or `selector`."""
    message: str
    machines: list[str] = []
    machine_sets: list[str] = []
    affinity_group: str | None = None


class Stuck(Reply):
    """A machine that should move, and cannot."""

    machine: str
    node: str
    reason: str


class Relocation(Reply):
    """Moves that keep the rules when all of them are made."""

    moves: dict[str, str] = {}
    """The new node of each machine."""
    stuck: list[Stuck] = []
    later: list[dict[str, str]] = []
    """Waves of moves that need a node, or watts, that the moves before them free."""
    unmended: list[Violation] = []
    """The rules, hard or soft, that a rebalance leaves broken."""


class Adoption(Reply):
    """How running servers become machines of a set."""

    create: list[str] = []
    assign: dict[str, str] = {}
    """The node of each machine, new or pending. Those that already hold theirs are left out."""
    replicas: int
    violations: list[Violation] = []
    """What the servers break. It does not stop the adoption."""


@dataclass(frozen=True, slots=True)
class ScaleUp:
    growth: list[Growth]
    create: list[NodeGroupFacts]
    """The candidates that grow, then those of the same shapes in other zones."""
    needed: frozenset[str]
    """The nodes, old and new, that pending machines are about to get."""
    unmet: dict[str, str]
    """Why, for each set that will still have pending machines."""
    awaiting: frozenset[str] = frozenset()
    """The sets that are about to get nodes of an upcoming group."""
