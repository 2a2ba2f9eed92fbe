"""Which node groups take which spare nodes, found by placing the pending machines on them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...models.fields import natural_key
from ...models.placement import Growth, NodeGroupFacts, ScaleUp
from ..columns import Mask
from ..constraints.filters import fit_filters, passing
from ..constraints.intake import Offer
from ..constraints.pools import pool_of, pooled, ready_spares, room_in, size_of_group
from ..constraints.problem import pose, power_caps
from ..diagnosis.reasons import shortfall_reason
from ..nodes import RACK_KEY, ZONE_KEY
from ..planner import new_machines
from ..plugins.base import PluginError
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from ..wording import counted, listed
from .expanders import DEFAULT_EXPANDERS, Option, chain
from .spares import Borrowing, borrow


def plan_scale_up(
    snapshot: Snapshot,
    *,
    solver_seconds: float,
    expanders: Sequence[str] = DEFAULT_EXPANDERS,
    candidates: Sequence[NodeGroupFacts] = (),
    sets: Collection[str] | None = None,
) -> ScaleUp:
    """Grow groups for the pending machines of `sets`, or of all.

    `candidates` get only what the other groups cannot do.
    """
    with snapshot.trial():
        snapshot.put_node_groups(candidates)
        simulation = _Simulation(snapshot, TimeLimit(solver_seconds), expanders, candidates, sets)
        assign, taken = simulation.run()
        unmet = {name: simulation.why_unmet(name) for name in simulation.waiting()}
        growth = [
            _growth(snapshot, group, [node for node in taken if taken[node] == group])
            for group in sorted(set(taken.values()))
        ]
        upcoming = {name for name, group in snapshot.node_groups.items() if group.upcoming}
        awaiting = frozenset(
            snapshot.machine(machine).machine_set
            for machine, node in assign.items()
            if snapshot.known_node(node).node_group in upcoming
        )
    used = [group for group in candidates if group.name in taken.values()]
    shapes = {group.shape for group in used if group.shape}
    siblings = [group for group in candidates if group.shape in shapes and group not in used]
    return ScaleUp(growth, used + siblings, frozenset(assign.values()), unmet, awaiting)


def plan_resize(snapshot: Snapshot, group_name: str) -> Growth:
    """The spares that bring a group up to its target or `min_size`, spread over zones and racks."""
    group, nodes = snapshot.node_group(group_name), snapshot.nodes
    target = min(max(group.target_size, group.manifest.min_size), group.manifest.max_size)
    lack = target - size_of_group(snapshot, group)
    wanted = 0 if group.backing_off else min(lack, room_in(snapshot, group))
    taken: list[str] = []
    reason = "it is backing off" if group.backing_off else "it waits for nodes that are leaving"
    if wanted > 0:
        rows = np.flatnonzero(pool_of(snapshot, group) & ready_spares(nodes))
        taken = _spread_out(snapshot, group, rows.tolist(), wanted)
        if len(taken) < min(wanted, len(rows)):
            reason = "more spare nodes would draw more than a power limit allows"
        elif len(taken) < wanted:
            reason = "no other spare node matches and is healthy and off"
    short = f"{group_name} is {counted(lack - len(taken), 'node')} short of {target}: {reason}"
    return Growth(
        group=group_name,
        nodes=taken,
        target_size=target,
        reason=short if len(taken) < lack else None,
    )


def _spread_out(
    snapshot: Snapshot, group: NodeGroupFacts, spares: list[int], wanted: int
) -> list[str]:
    nodes, caps, rows = snapshot.nodes, list(power_caps(snapshot)), np.array(spares, np.int64)
    members = [nodes.rows[node.manifest.name] for node in snapshot.nodes_of(group.name)]
    tallies = [(c.codes, c.count(members)) for c in map(nodes.domains, (RACK_KEY, ZONE_KEY))]
    taken: list[str] = []
    while len(taken) < wanted:
        for cap in caps:
            rows = rows[cap.allows(rows)]
        if not len(rows):
            break
        best = rows if nodes.critical[rows].all() else rows[~nodes.critical[rows]]
        for codes, counts in tallies:
            best = best[counts[codes[best]] == counts[codes[best]].min()]
        row = best.item(0)
        taken.append(nodes.names[row])
        rows = rows[rows != row]
        for codes, counts in tallies:
            counts[codes[row]] += 1
        for cap in caps:
            cap.add(row)
    return taken


def _growth(snapshot: Snapshot, name: str, nodes: list[str]) -> Growth:
    """For a group that has taken `nodes`. They fill its target before they raise it."""
    group = snapshot.node_group(name)
    target = max(group.target_size, size_of_group(snapshot, group))
    return Growth(group=name, nodes=sorted(nodes, key=natural_key), target_size=target)


class _Simulation:
    """It changes the snapshot, so it lives inside a trial."""

    def __init__(
        self,
        snapshot: Snapshot,
        limit: TimeLimit,
        expanders: Sequence[str],
        candidates: Sequence[NodeGroupFacts],
        sets: Collection[str] | None,
    ) -> None:
        self.snapshot = snapshot
        self.limit = limit
        self.rank = chain(expanders)
        self.candidates = {group.name for group in candidates}
        self.groups = sorted(
            (group for group in snapshot.node_groups.values() if not group.backing_off),
            key=lambda g: (g.name in self.candidates, -g.manifest.priority, g.name),
        )
        self.failures: dict[str, str] = {}
        self.avoided = ~snapshot.nodes.everywhere()
        """The critical spares that the groups together can do without."""
        self.sets: list[str] = []
        unsettled = snapshot.unsettled_names()
        for name in sorted(unsettled if sets is None else unsettled & {*sets}, key=natural_key):
            missing = snapshot.sets[name].replicas - len(snapshot.replicas_of(name))
            if missing >= 0:  # One that must shrink may be about to drop its pending machines.
                snapshot.put_machines(new_machines(snapshot, name, missing))
                self.sets.append(name)
        for group in snapshot.node_groups.values():
            if group.upcoming:
                members = snapshot.nodes_of(group.name)
                snapshot.put_nodes(replace(node, closed=False, powered=True) for node in members)

    def waiting(self) -> list[str]:
        replicas = self.snapshot.replicas_of
        return [name for name in self.sets if any(each.node is None for each in replicas(name))]

    def run(self) -> Borrowing:
        settled: dict[str, str] = {}
        for name in self.sets:
            assign = self._borrow(name, []).assign
            if all(each.node or each.name in assign for each in self.snapshot.replicas_of(name)):
                self.snapshot.apply_moves(assign)
                settled |= assign
        self.sets = self.waiting()
        found = self._try(self.groups)
        if found.taken and len(self.groups) > 1:
            nodes = self.snapshot.nodes
            self.avoided = nodes.critical.copy()
            self.avoided[[nodes.rows[name] for name in found.taken]] = False
            found = self._by_expanders(len(found.assign))
        self._commit(found)
        return Borrowing(settled | found.assign, found.taken)

    def _by_expanders(self, most: int) -> Borrowing:
        """One group after another, as long as `most` machines can still be placed; then all."""
        steps, unused = list[Borrowing](), list(self.groups)
        with self.snapshot.trial():
            while most > 0 and (choice := self._choose(unused, most)):
                unused.remove(choice[0])
                steps.append(self._commit(choice[1]))
                most -= len(choice[1].assign)
            if most > 0:
                steps.append(self._commit(self._try(self.groups)))
        found = _merged(steps)
        if len(steps) > 1:
            # A later node may have room for the machines of an earlier one.
            again = self._try(self.groups, among=found.taken)
            if len(again.assign) >= len(found.assign) and len(again.taken) < len(found.taken):
                return again
        return found

    def _choose(
        self, groups: list[NodeGroupFacts], most: int
    ) -> tuple[NodeGroupFacts, Borrowing] | None:
        def order(option: tuple[NodeGroupFacts, Borrowing]) -> tuple[object, ...]:
            group, found = option
            filled = size_of_group(self.snapshot, group) >= group.target_size
            facts = Option(group.manifest, len(found.taken), len(found.assign), self._waste(found))
            return group.name in self.candidates, filled, self.rank(facts)

        options = [(group, found) for group in groups if (found := self._try([group])).taken]
        for group, found in sorted(options, key=order):
            if len(found.assign) >= most:
                return group, found
            with self.snapshot.trial():
                self._commit(found)
                if len(found.assign) + len(self._try(self.groups).assign) >= most:
                    return group, found
        return None

    def _try(self, groups: list[NodeGroupFacts], among: dict[str, str] | None = None) -> Borrowing:
        """What the sets would take from `groups`, one set after another."""
        steps: list[Borrowing] = []
        with self.snapshot.trial():
            for name in self.sets:
                steps.append(self._commit(self._borrow(name, self._offers(groups, among))))
        return _merged(steps)

    def _offers(self, groups: list[NodeGroupFacts], among: dict[str, str] | None) -> list[Offer]:
        nodes = self.snapshot.nodes
        spares = ready_spares(nodes) & ~self.avoided
        if among is not None:
            spares &= np.isin(np.arange(len(nodes)), [nodes.rows[name] for name in among])
        return [
            Offer(group.name, pool_of(self.snapshot, group) & spares, room)
            for group in groups
            if (room := room_in(self.snapshot, group))
        ]

    def _borrow(self, set_name: str, offers: list[Offer]) -> Borrowing:
        try:
            return borrow(self.snapshot, set_name, offers, self.limit)
        except PluginError as error:
            self.failures[set_name] = str(error)
            return Borrowing({}, {})

    def _commit(self, found: Borrowing) -> Borrowing:
        for node, group in found.taken.items():
            self.snapshot.take(group, [node])
        self.snapshot.apply_moves(found.assign)
        return found

    def _waste(self, found: Borrowing) -> Fraction:
        snapshot, total, used = self.snapshot, Counter[str](), Counter[str]()
        for node in found.taken:
            total.update(snapshot.known_node(node).manifest.resources)
        for machine, node in found.assign.items():
            if node in found.taken:
                flavor = snapshot.sets[snapshot.machine(machine).machine_set].flavor
                used.update(snapshot.demand(flavor).resources)
        if not used:  # A flavor that asks for nothing wastes every node alike.
            return Fraction()
        # A whole server may have a little less memory than its flavor names.
        shares = (Fraction(min(used[name], has), has) for name, has in (+total).items())
        return sum((1 - share for share in shares), Fraction())

    def why_unmet(self, set_name: str) -> str:
        if set_name in self.failures:
            return self.failures[set_name]
        snapshot, machine_set = self.snapshot, self.snapshot.sets[set_name]
        spares = ready_spares(snapshot.nodes) & passing(
            snapshot.nodes, fit_filters(snapshot, machine_set)
        )
        having = [g for _, g in sorted(snapshot.node_groups.items()) if self._has(g, spares)]
        if not having:
            return "no node group has a spare node left that fits and is healthy and off"
        causes = [
            f"node group {group.name} is backing off"
            if group.backing_off
            else f"node group {group.name} is at its max_size of {group.manifest.max_size}"
            for group in having
            if group.backing_off or not room_in(snapshot, group)
        ]
        if able := [g for g in having if not g.backing_off and room_in(snapshot, g)]:
            causes.append(self._why_no_help(set_name, able, spares))
        return "; ".join(causes)

    def _has(self, group: NodeGroupFacts, spares: Mask) -> bool:
        return bool((pool_of(self.snapshot, group) & spares).any())

    def _why_no_help(self, set_name: str, groups: list[NodeGroupFacts], spares: Mask) -> str:
        snapshot, names = self.snapshot, listed(group.name for group in groups)
        offered = pooled(snapshot, groups) & spares
        unlimited = Offer(groups[0].name, offered, len(offered))
        if self._borrow(set_name, [unlimited]).assign and self.limit.seconds_left > 0:
            return f"more nodes are needed than the max_size of {names} allows"
        pending = [machine for machine in snapshot.replicas_of(set_name) if machine.node is None]
        problem = pose(snapshot, snapshot.sets[set_name], pending, offered)
        reason = shortfall_reason(problem, 0, self.limit, proven=self.limit.seconds_left > 0)
        return f"even with the spare nodes of {names}, {reason.message}"


def _merged(steps: Iterable[Borrowing]) -> Borrowing:
    whole = Borrowing({}, {})
    for assign, taken in steps:
        whole.assign.update(assign)
        whole.taken.update(taken)
    return whole
