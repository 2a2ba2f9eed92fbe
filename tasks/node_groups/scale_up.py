"""The planning round's step in which node groups take spares for pending machines."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ...control import lookup
from ...control.node_groups import membership
from ...control.node_groups.provisioning import begin_creation
from ...control.placement.order import LEASED_SOLVER_SECONDS
from ...control.snapshot_cache import ClusterCache
from ...models.placement import ScaleUp
from ...scheduler.constraints.filters import fit_filters, passing
from ...scheduler.constraints.pools import pool_of, ready_spares, room_in
from ...scheduler.node_groups.autoscaler import NO_SCALE_UP
from ...scheduler.snapshot import Snapshot
from ...store import machine_sets, node_groups
from ..engine.attempt import Attempt

_TRIES = 3


@dataclass(frozen=True)
class ScaleUpResult:
    """What node groups are doing for the pending machines."""

    scale_up: ScaleUp = NO_SCALE_UP
    grew: bool = False
    outrun: bool = False
    """The cluster kept changing under the plan, so nothing was taken."""
    on_hold: frozenset[str] = frozenset()
    """The sets that a node would suit once it has shut down, and can be taken again."""


def grow(attempt: Attempt, cache: ClusterCache, sets: Collection[str]) -> ScaleUpResult:
    """Have groups take spares for these sets. Each node stays off until a machine claims it."""
    runtime, autoscaler = attempt.runtime, attempt.runtime.context.autoscaler
    if not autoscaler.applies_to(cache.snapshot):
        return ScaleUpResult()
    with runtime.database.read() as tx:
        unsettled = machine_sets.get_many(
            tx, set(sets).intersection(cache.snapshot.unsettled_names())
        )
    names = {name for name, record in unsettled.items() if not record.suspended}
    seconds = min(runtime.settings.solver_seconds, LEASED_SOLVER_SECONDS)
    for _ in range(_TRIES):
        found, creations = autoscaler.scale_up(cache.snapshot, names, seconds)
        result = ScaleUpResult(found, on_hold=_fit_on_retiring_nodes(cache.snapshot, found.unmet))
        if not found.growth:
            return result
        with attempt.write() as tx:
            cache.refresh(tx)
            sound = _still_sound(cache.snapshot, found)
            if clashes := node_groups.get_many(tx, (group.name for group in found.create)):
                why = f"NodeGroup {min(clashes)} cannot be provisioned: the name is taken"
                return ScaleUpResult(replace(NO_SCALE_UP, unmet=dict.fromkeys(names, why)))
            if sound:
                for creation in creations:
                    begin_creation(tx, creation)
                for growth in found.growth:
                    membership.take(tx, lookup.node_group(tx, growth.group), growth.nodes)
        cache.bring_up_to_date(runtime.database)
        if sound:
            return replace(result, grew=True)
    return ScaleUpResult(outrun=True)


def _still_sound(snapshot: Snapshot, found: ScaleUp) -> bool:
    with snapshot.trial():
        snapshot.put_node_groups(found.create)
        nodes = snapshot.nodes
        for growth in found.growth:
            group = snapshot.node_groups.get(growth.group)
            if group is None or group.backing_off or room_in(snapshot, group) < len(growth.nodes):
                return False
            free = pool_of(snapshot, group) & ready_spares(nodes)
            if not all(name in nodes.rows and free[nodes.rows[name]] for name in growth.nodes):
                return False
    return True


def _fit_on_retiring_nodes(snapshot: Snapshot, sets: Collection[str]) -> frozenset[str]:
    nodes = snapshot.nodes
    leaving = nodes.closed & ~(nodes.faulty | nodes.maintenance)
    for group in snapshot.node_groups.values():
        for node in snapshot.nodes_of(group.name) if group.upcoming else ():
            leaving[nodes.rows[node.manifest.name]] = False
    if not leaving.any():
        return frozenset()
    return frozenset(
        name
        for name in sets
        if (leaving & passing(nodes, fit_filters(snapshot, snapshot.sets[name]))).any()
    )
