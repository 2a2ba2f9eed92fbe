"""The planner's first part in autoscaling: node groups take spares for pending machines."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..control import membership
from ..control import node_groups as groups
from ..control.creations import begin_creation
from ..control.snapshots import Cached
from ..models.placement import ScaleUp
from ..scheduler.autoscaler import NO_SCALE_UP, explained
from ..scheduler.filters import fit_filters, passing
from ..scheduler.pools import pool_of, ready_spares, room_in
from ..scheduler.snapshot import Snapshot
from ..store import machine_sets, node_groups
from .attempt import Attempt
from .proposals import Proposal
from .relocations import SOLVER_SECONDS

_TRIES = 3


@dataclass(frozen=True)
class Outlook:
    """What node groups are doing for the pending machines."""

    scale_up: ScaleUp = NO_SCALE_UP
    grew: bool = False
    outrun: bool = False
    """The cluster kept changing under the plan, so nothing was taken."""
    on_hold: frozenset[str] = frozenset()
    """The sets that a node would suit once it has shut down, and can be taken again."""

    def annotate(self, proposal: Proposal) -> Proposal:
        decision, name = proposal.decision, proposal.record.name
        if decision is None or not decision.plan.pending or decision.plan.error:
            return proposal
        note = self.scale_up.unmet.get(name)
        if name in self.scale_up.awaiting:
            note, proposal.patience_seconds = "a node group is being created for it", 5
        elif self.outrun or (self.grew and note is None):
            # Another set got what was taken for this one, so the next round takes more.
            proposal.provisional, proposal.patience_seconds = True, 0
        elif name in self.on_hold:
            proposal.patience_seconds = 5
        proposal.decision = decision.model_copy(update={"plan": explained(decision.plan, note)})
        return proposal


def grow(attempt: Attempt, cached: Cached, sets: Collection[str]) -> Outlook:
    """The nodes stay off: each is started for the machine that claims it."""
    runtime, autoscaler = attempt.runtime, attempt.runtime.plane.autoscaler
    if not autoscaler.applies_to(cached.snapshot):
        return Outlook()
    with runtime.database.read() as tx:
        unsettled = machine_sets.get_many(tx, set(sets).intersection(cached.snapshot.unsettled()))
    names = {name for name, record in unsettled.items() if not record.suspended}
    seconds = min(runtime.settings.solver_seconds, SOLVER_SECONDS)
    for _ in range(_TRIES):
        found, creations = autoscaler.scale_up(cached.snapshot, names, seconds)
        outlook = Outlook(found, on_hold=_suited_by_leavers(cached.snapshot, found.unmet))
        if not found.growth:
            return outlook
        with attempt.write() as tx:
            cached.refresh(tx)
            sound = _still_sound(cached.snapshot, found)
            if clashes := node_groups.get_many(tx, (group.name for group in found.create)):
                why = f"NodeGroup {min(clashes)} cannot be provisioned: the name is taken"
                return Outlook(replace(NO_SCALE_UP, unmet=dict.fromkeys(names, why)))
            if sound:
                for creation in creations:
                    begin_creation(tx, creation)
                for growth in found.growth:
                    membership.take(tx, groups.find(tx, growth.group), growth.nodes)
        cached.bring_up_to_date(runtime.database)
        if sound:
            return replace(outlook, grew=True)
    return Outlook(outrun=True)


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


def _suited_by_leavers(snapshot: Snapshot, sets: Collection[str]) -> frozenset[str]:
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
