"""All that placement needs to know of one cluster."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from ..models.errors import NotFound, did_you_mean
from ..models.fields import natural_key
from ..models.manifests import (
    AffinityGroup,
    Aggregate,
    Definition,
    Flavor,
    MachineSet,
    Policy,
    PowerLimit,
)
from ..models.placement import (
    ClaimFacts,
    Decision,
    MachineFacts,
    NodeFacts,
    NodeGroupFacts,
    UnscopedSpecs,
)
from ..models.teams import Team
from .demand import Demand, demand_of
from .nodes import NodeTable

T = TypeVar("T")


class Snapshot:
    """Long-lived, and used by one thread at a time.

    Updates are idempotent and may come in any order. Putting something that belongs to another
    cluster removes it from this one.
    """

    def __init__(self, cluster: str, *, unscoped: UnscopedSpecs = "match") -> None:
        self.cluster = cluster
        self.unscoped: UnscopedSpecs = unscoped
        self.sets: Mapping[str, MachineSet] = {}
        self.groups: Mapping[str, AffinityGroup] = {}
        self.aggregates: Mapping[str, Aggregate] = {}
        self.policies: Mapping[str, Policy] = {}
        self.power_limits: Mapping[str, PowerLimit] = {}
        self.outside_watts: Mapping[str, Mapping[str, int]] = {}
        self.teams: Mapping[str, Team] = {}
        self.outside_nodes: Mapping[str, int] = {}
        self._flavors: Mapping[str, Flavor] = {}
        self._by_kind: dict[str, Any] = {
            "MachineSet": self.sets,
            "AffinityGroup": self.groups,
            "Aggregate": self.aggregates,
            "Policy": self.policies,
            "PowerLimit": self.power_limits,
            "Flavor": self._flavors,
            "Team": self.teams,
        }
        self._machines: dict[str, MachineFacts] = {}
        self._node_groups: dict[str, NodeGroupFacts] = {}
        self._nodes_by_group: dict[str, dict[str, NodeFacts]] = {}
        self._table = NodeTable()
        self._demands: dict[str, Demand] = {}
        self._machines_by_set: dict[str, dict[str, MachineFacts]] = {}
        self._sets_by_group: dict[str, dict[str, MachineSet]] = {}
        self._joined_by_group: dict[str, dict[str, MachineFacts]] = {}
        self._claims_by_team: dict[str, Counter[str]] = {}
        self._origins: dict[str, str] = {}
        self._stopping_moves: set[str] = set()
        self._suspects: set[str] = set()
        self._unsettled: set[str] = set()
        self._clock = 0
        self._revisions: dict[tuple[str, str], int] = {}
        self._undo: list[Callable[[], None]] | None = None

    def put_nodes(self, nodes: Iterable[NodeFacts]) -> None:
        for facts in nodes:
            ours = facts.manifest.cluster == self.cluster
            self._set_node(facts.manifest.name, facts if ours else None)

    def remove_nodes(self, names: Iterable[str]) -> None:
        for name in names:
            self._set_node(name, None)

    def put_node_groups(self, groups: Iterable[NodeGroupFacts]) -> None:
        for group in groups:
            ours = group.manifest.cluster == self.cluster
            self._set_node_group(group.name, group if ours else None)

    def remove_node_groups(self, names: Iterable[str]) -> None:
        for name in names:
            self._set_node_group(name, None)

    def put(self, manifest: Definition | MachineSet) -> None:
        ours = getattr(manifest, "cluster", self.cluster) == self.cluster
        self._set_manifest(manifest.kind, manifest.name, manifest if ours else None)

    def remove(self, kind: str, name: str) -> None:
        if kind in self._by_kind:
            self._set_manifest(kind, name, None)

    def put_machines(self, machines: Iterable[MachineFacts]) -> None:
        for machine in machines:
            self._set_machine(machine.name, machine)

    def remove_machines(self, names: Iterable[str]) -> None:
        for name in names:
            self._set_machine(name, None)

    def set_outside_watts(self, watts: Mapping[str, Mapping[str, int]]) -> None:
        """What other clusters' nodes draw, by PowerLimit and domain."""
        self._remember(partial(self.set_outside_watts, self.outside_watts))
        self.outside_watts = watts

    def set_outside_nodes(self, nodes: Mapping[str, int]) -> None:
        """How many nodes each team holds on other clusters."""
        self._remember(partial(self.set_outside_nodes, self.outside_nodes))
        self.outside_nodes = nodes

    def apply(self, decision: Decision) -> None:
        """Make the changes that the store makes when it commits `decision`."""
        set_name = decision.plan.name
        self.release(decision.remove)
        for name in decision.create:
            if name not in self._machines:
                self._set_machine(name, MachineFacts(name, set_name))
        self.apply_moves(decision.assign)

    def apply_moves(self, moves: Mapping[str, str]) -> None:
        """Each machine claims a node with its set's flavor as it is now, and leaves any other."""
        for name, node in moves.items():
            if self._machines[name].node != node:
                self.lift([name])
                machine = self._machines[name]
                demand = self.demand(self.sets[machine.machine_set].flavor)
                claims = (*machine.claims, ClaimFacts(node, demand.resources, demand.exclusive))
                self._set_machine(name, replace(machine, claims=claims))

    def take(self, group: str, nodes: Iterable[str]) -> None:
        """Spare nodes join a node group, and count as powered from now on."""
        self.put_nodes(
            replace(self.known_node(name), node_group=group, powered=True) for name in nodes
        )

    def lift(self, names: Iterable[str]) -> None:
        """Machines become pending, while they still hold their nodes."""
        for machine in map(self.machine, names):
            if machine.node is not None:
                claims = tuple(replace(claim, leaving=True) for claim in machine.claims)
                self._set_machine(machine.name, replace(machine, claims=claims))

    def release(self, names: Iterable[str]) -> None:
        """Machines stop; those with no server to shut down vanish at once."""
        for name in names:
            if name in self._machines:
                self._set_machine(name, self._stopped(self._machines[name]))

    @contextmanager
    def trial(self) -> Generator[None]:
        """Undo, on the way out, every change made inside."""
        outer = self._undo
        undo: list[Callable[[], None]] = []
        self._undo = undo
        try:
            yield
        finally:
            self._undo = None
            for step in reversed(undo):
                step()
            self._undo = outer

    @property
    def nodes(self) -> NodeTable:
        """The columns, up to date until the next change."""
        self._table.refresh()
        return self._table

    @property
    def machines(self) -> Mapping[str, MachineFacts]:
        return self._machines

    @property
    def origins(self) -> Mapping[str, str]:
        """The node that each moving machine returns to if its move is rolled back."""
        return self._origins

    @property
    def stopping_moves(self) -> Set[str]:
        """Those of `origins` whose old servers have been told to stop."""
        return self._stopping_moves

    @property
    def node_groups(self) -> Mapping[str, NodeGroupFacts]:
        return self._node_groups

    def node_group(self, name: str) -> NodeGroupFacts:
        return self._find("node group", self._node_groups, name)

    def nodes_of(self, node_group: str) -> list[NodeFacts]:
        return list(self._nodes_by_group.get(node_group, {}).values())

    def node(self, name: str) -> NodeFacts | None:
        return self._table.facts.get(name)

    def known_node(self, name: str) -> NodeFacts:
        return self._find("node", self._table.facts, name)

    def machine_set(self, name: str) -> MachineSet:
        return self._find("machine set", self.sets, name)

    def group(self, name: str) -> AffinityGroup:
        return self._find("affinity group", self.groups, name)

    def machine(self, name: str) -> MachineFacts:
        return self._find("machine", self._machines, name)

    def flavor(self, name: str) -> Flavor:
        return self._find("flavor", self._flavors, name)

    def demand(self, flavor: str) -> Demand:
        if flavor not in self._demands:
            self._demands[flavor] = demand_of(self.flavor(flavor), self.unscoped)
        return self._demands[flavor]

    def machines_of(self, set_name: str) -> Sequence[MachineFacts]:
        """Stopping ones too, in order of number."""
        machines = self._machines_by_set.get(set_name, {}).values()
        return sorted(machines, key=lambda machine: (len(machine.name), machine.name))

    def replicas_of(self, set_name: str) -> list[MachineFacts]:
        """Those that are placed or pending, in order of number."""
        return [machine for machine in self.machines_of(set_name) if not machine.stopping]

    def groups_of(self, machine_name: str) -> list[str]:
        """Its set's groups, then those that it joined. A stopping machine has left them all."""
        machine = self.machine(machine_name)
        if machine.stopping:
            return []
        owner = self.sets.get(machine.machine_set)
        named = owner.affinity_groups if owner else []
        return [*named, *sorted(machine.joined.difference(named))]

    def members_of(self, group: str) -> dict[str, str]:
        """The node of each placed member."""
        machines = dict(self._joined_by_group.get(group, {}))
        for set_name in self._sets_by_group.get(group, {}):
            machines.update(self._machines_by_set.get(set_name, {}))
        return {
            name: node
            for name, machine in machines.items()
            if not machine.stopping and (node := machine.node) is not None
        }

    def team_of(self, machine_set: MachineSet) -> Team | None:
        return self.teams.get(machine_set.team) if machine_set.team else None

    def held_by(self, team: str) -> Mapping[str, int]:
        """The nodes here that count against its `max_nodes`, each with its number of claims."""
        return self._claims_by_team.get(team, {})

    def nodes_held(self, team: str) -> int:
        """How many count against its `max_nodes`, on all clusters."""
        return len(self.held_by(team)) + self.outside_nodes.get(team, 0)

    def unsettled(self) -> list[str]:
        """The sets with machines to create, place or remove."""
        return sorted(self.unsettled_names(), key=natural_key)

    def unsettled_names(self) -> Set[str]:
        """The same in no order, and good until the next change."""
        # Changes only put a set under suspicion; it is cleared here, once.
        self._unsettled -= self._suspects
        self._unsettled.update(name for name in self._suspects if not self._is_settled(name))
        self._suspects.clear()
        return self._unsettled

    def must_shrink(self, set_name: str) -> bool:
        machines = self._machines_by_set.get(set_name, {}).values()
        return sum(not machine.stopping for machine in machines) > self.sets[set_name].replicas

    def revision(self, key: tuple[str, str]) -> int:
        """For a kind and a name, a number that changes with the manifest and with its machines."""
        return self._revisions.get(key, 0)

    def _revise(self, set_name: str, groups: Iterable[str]) -> None:
        self._suspects.add(set_name)
        self._clock += 1
        if owner := self.sets.get(set_name):
            self._revisions["MachineSet", set_name] = self._clock
            groups = (*groups, *owner.affinity_groups)
        for group in groups:
            if group in self.groups:
                self._revisions["AffinityGroup", group] = self._clock

    def _is_settled(self, set_name: str) -> bool:
        if set_name not in self.sets:
            return True
        machines = self._machines_by_set.get(set_name, {}).values()
        nodes = [machine.node for machine in machines if not machine.stopping]
        return len(nodes) == self.sets[set_name].replicas and None not in nodes

    def _find(self, noun: str, known: Mapping[str, T], name: str) -> T:
        if name not in known:
            hint = did_you_mean(name, known)
            raise NotFound(f"{noun} {name} was not found on cluster {self.cluster}{hint}")
        return known[name]

    def _stopped(self, machine: MachineFacts) -> MachineFacts | None:
        """What is left of a removed machine: its claims on servers that must be shut down."""
        owner = self.sets.get(machine.machine_set)
        # A node that is held for wiping is no more free than one that is still on.
        held = owner is not None and owner.release == "hold"
        claims = tuple(
            replace(claim, leaving=True)
            for claim in machine.claims
            if claim.exclusive and (node := self.node(claim.node)) and (node.manifest.bmc or held)
        )
        if not claims:
            return None
        return replace(machine, claims=claims, joined=frozenset[str](), stopping=True)

    def _remember(self, step: Callable[[], None]) -> None:
        if self._undo is not None:
            self._undo.append(step)

    def _set_node(self, name: str, facts: NodeFacts | None) -> None:
        old = self.node(name)
        if old is not facts:
            self._remember(partial(self._set_node, name, old))
            self._table.set(name, facts)
            if old and old.node_group:
                _unfile(self._nodes_by_group, [old.node_group], name)
            if facts and facts.node_group:
                _file(self._nodes_by_group, [facts.node_group], name, facts)

    def _set_node_group(self, name: str, new: NodeGroupFacts | None) -> None:
        self._remember(partial(self._set_node_group, name, self._node_groups.pop(name, None)))
        if new is not None:
            self._node_groups[name] = new

    def _set_manifest(self, kind: str, name: str, new: Definition | MachineSet | None) -> None:
        old = self._by_kind[kind].pop(name, None)
        self._remember(partial(self._set_manifest, kind, name, old))
        self._revisions.pop((kind, name), None)
        if new is not None:
            self._by_kind[kind][name] = new
            self._clock += 1
            self._revisions[kind, name] = self._clock
        if kind == "Flavor":
            self._demands.pop(name, None)
        if isinstance(old, MachineSet):
            self._count_for(old.team, self._machines_by_set.get(name, {}).values(), -1)
            _unfile(self._sets_by_group, old.affinity_groups, name)
            self._revise(name, old.affinity_groups)
        if isinstance(new, MachineSet):
            self._count_for(new.team, self._machines_by_set.get(name, {}).values(), 1)
            _file(self._sets_by_group, new.affinity_groups, name, new)
            self._revise(name, ())

    def _set_machine(self, name: str, new: MachineFacts | None) -> None:
        old = self._machines.get(name) if new else self._machines.pop(name, None)
        self._remember(partial(self._set_machine, name, old))
        if old is not None:
            _unfile(self._machines_by_set, [old.machine_set], name)
            _unfile(self._joined_by_group, old.joined, name)
            self._table.unclaim(name, old.claims)
            if (owner := self.sets.get(old.machine_set)) and owner.team:
                self._count_for(owner.team, [old], -1)
            self._origins.pop(name, None)
            self._stopping_moves.discard(name)
            self._revise(old.machine_set, old.joined)
        if new is not None:
            self._machines[name] = new
            _file(self._machines_by_set, [new.machine_set], name, new)
            _file(self._joined_by_group, new.joined, name, new)
            self._table.claim(name, new.claims)
            if (owner := self.sets.get(new.machine_set)) and owner.team:
                self._count_for(owner.team, [new], 1)
            if new.moving:
                self._origins.update((name, each.node) for each in new.claims if each.returnable)
                if any(each.returnable and each.stopping for each in new.claims):
                    self._stopping_moves.add(name)
            self._revise(new.machine_set, new.joined)

    def _count_for(self, team: str | None, machines: Iterable[MachineFacts], sign: int) -> None:
        if team is None:
            return
        claims = self._claims_by_team.setdefault(team, Counter())
        for node in (node for machine in machines for node in machine.quota_nodes):
            claims[node] += sign
            if not claims[node]:
                del claims[node]


def _file(index: dict[str, dict[str, T]], keys: Iterable[str], name: str, item: T) -> None:
    for key in keys:
        index.setdefault(key, {})[name] = item


def _unfile(index: dict[str, dict[str, T]], keys: Iterable[str], name: str) -> None:
    for key in set(keys):
        del index[key][name]
        if not index[key]:
            del index[key]
