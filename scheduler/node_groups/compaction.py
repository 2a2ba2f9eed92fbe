"""Which moves of shared machines would empty a node of a group."""

from collections.abc import Collection, Iterable

import numpy as np

from ...models.fields import natural_key
from ...models.manifests import AffinityGroup, MachineSet
from ...models.placement import MachineFacts, NodeGroupFacts, Relocation
from ..checker import check_moves, why_unmovable
from ..columns import Mask
from ..constraints.filters import Filter
from ..constraints.locality import span
from ..moves.movers import relocate
from ..nodes import usage
from ..plugins.base import PluginError
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from .scale_down import may_go


def plan_compaction(
    snapshot: Snapshot,
    *,
    solver_seconds: float,
    needed: Collection[str] = (),
    leave: Collection[str] = (),
) -> Relocation:
    """Moves that empty whole nodes of groups, emptiest first, and make no rule worse, even soft.

    Machines go only to nodes that stay on in any case, so no later pass can undo one, and
    never to a critical node.
    `needed` nodes and the machines in `leave` are not touched.
    """
    limit, moves = TimeLimit(solver_seconds), dict[str, str]()
    groups = snapshot.node_groups.values()
    sources = [(name, group) for group in groups for name in may_go(snapshot, group, needed)]
    sources = [each for each in sources if _compactable(snapshot, each[0], leave)]
    if not sources:
        return Relocation()
    nodes = snapshot.nodes
    in_use = np.zeros(len(nodes), dtype=np.bool_)
    for row in np.flatnonzero(nodes.drawing & ~nodes.taken).tolist():
        in_use[row] = nodes.names[row] not in needed and stays_on(snapshot, nodes.names[row])
    surplus = {group.name: _in_use(snapshot, group) - group.manifest.min_size for group in groups}
    sources.sort(key=lambda each: (_fullness(snapshot, each[0]), -nodes.rows[each[0]]))
    with snapshot.trial():
        for name, group in sources:
            if surplus[group.name] > 0 and (machines := _compactable(snapshot, name, leave)):
                in_use[nodes.rows[name]] = False
                if found := _emptying(snapshot, machines, in_use & ~nodes.critical, limit):
                    snapshot.apply_moves(found)
                    moves |= found
                    surplus[group.name] -= 1
                else:
                    in_use[nodes.rows[name]] = True
    return Relocation(moves=moves)


def stays_on(snapshot: Snapshot, node: str) -> bool:
    """Whether the node keeps a machine, or is on and no node group's to shut down."""
    facts = snapshot.known_node(node)
    fixed = not facts.manifest.spare and (facts.powered or facts.found_on)
    return fixed or bool(_staying(snapshot, node))


def _staying(snapshot: Snapshot, node: str) -> list[str]:
    return [machine for machine, claim in snapshot.nodes.claims_on(node) if not claim.leaving]


def _in_use(snapshot: Snapshot, group: NodeGroupFacts) -> int:
    return sum(bool(_staying(snapshot, n.manifest.name)) for n in snapshot.nodes_of(group.name))


def _fullness(snapshot: Snapshot, node: str) -> float:
    used = usage(claim for _, claim in snapshot.nodes.claims_on(node))
    has = snapshot.known_node(node).manifest.resources
    return max((amount / max(has.get(name, 0), 1) for name, amount in used.items()), default=0)


def _compactable(snapshot: Snapshot, node: str, leave: Collection[str]) -> list[MachineFacts]:
    """The node's machines, if every one of them may be moved."""
    machines = [
        snapshot.machine(name) for name in sorted(_staying(snapshot, node), key=natural_key)
    ]
    for machine in machines:
        if machine.name in leave or machine.failed or why_unmovable(snapshot, machine.name):
            return []
        owner = snapshot.sets[machine.machine_set]
        exclusive = machine.claims[0].exclusive or snapshot.demand(owner.flavor).exclusive
        if exclusive or not owner.compact:
            return []
    return machines


def _emptying(
    snapshot: Snapshot, machines: list[MachineFacts], in_use: Mask, limit: TimeLimit
) -> dict[str, str]:
    """Moves for all of `machines`, or none."""
    nodes = snapshot.nodes
    if not _has_room(snapshot, machines, np.flatnonzero(in_use).tolist()):
        return {}
    targets = Filter(
        "empty",
        "empty",
        lambda: in_use,
        lambda node: None if in_use[nodes.rows[node.manifest.name]] else "holds no machine",
    )
    with snapshot.trial():
        for manifest in _hardened(snapshot, machines):
            snapshot.put(manifest)
        try:
            moves = relocate(snapshot, machines, limit, targets).moves
        except PluginError:
            return {}  # The set's own plan reports it.
    if len(moves) < len(machines) or check_moves(snapshot, moves) or _scatters(snapshot, moves):
        return {}
    return moves


def _scatters(snapshot: Snapshot, moves: dict[str, str]) -> bool:
    """Whether some set would be less close together than it is, by its locality."""
    for name in {snapshot.machine(machine).machine_set for machine in moves}:
        if locality := snapshot.sets[name].locality:
            homes = {each.name: each.node for each in snapshot.replicas_of(name) if each.node}
            after = (moves.get(machine, node) for machine, node in homes.items())
            if span(snapshot, locality, after) > span(snapshot, locality, homes.values()):
                return True
    return False


def _has_room(snapshot: Snapshot, machines: list[MachineFacts], rows: list[int]) -> bool:
    """A cheap test that spares most nodes the search: room for each alone, and for all pooled."""
    asked = [snapshot.demand(snapshot.sets[m.machine_set].flavor).resources for m in machines]
    names = sorted({name for resources in asked for name in resources})
    if not names or not rows:
        return bool(rows)
    free = np.array([snapshot.nodes.free(name)[rows] for name in names]).clip(0)
    amounts = np.array([[resources.get(name, 0) for name in names] for resources in asked])
    fits = np.all(amounts[:, :, None] <= free, axis=1)
    pooled = free[:, np.any(fits, axis=0)].sum(axis=1, dtype=np.float64)
    return bool(np.all(np.any(fits, axis=1)) and np.all(amounts.sum(axis=0) <= pooled))


def _hardened(
    snapshot: Snapshot, machines: list[MachineFacts]
) -> Iterable[MachineSet | AffinityGroup]:
    """Their sets and groups, with the soft rules made hard."""
    hard = {"enforcing": True}
    for owner in (snapshot.sets[name] for name in {machine.machine_set for machine in machines}):
        if owner.spread:
            spread = [each.model_copy(update=hard) for each in owner.spread]
            yield owner.model_copy(update={"spread": spread})
    for name in {group for machine in machines for group in snapshot.groups_of(machine.name)}:
        if group := snapshot.groups.get(name):
            rule = group.node_rule and group.node_rule.model_copy(update=hard)
            yield group.model_copy(update={**hard, "node_rule": rule})
