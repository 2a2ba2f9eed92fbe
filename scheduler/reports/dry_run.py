"""What applying some manifests would place, found with the planner itself."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from ...models.errors import Conflict
from ...models.fields import NODE_KEY
from ...models.manifests import Definition, MachineSet, Manifest, Node, NodeGroup
from ...models.placement import (
    MachineFacts,
    NodeFacts,
    NodeGroupFacts,
    Plan,
    ScaleUp,
    SetPlan,
    UnscopedSpecs,
)
from ..adoption import plan_adoption, still_to_adopt
from ..constraints.problem import power_cap
from ..joint_planner import decide_all
from ..node_groups.autoscaler import Autoscaler, explained, rehearse_resizes
from ..nodes import RACK_KEY, domain_name, domain_of
from ..planner import decide, undecided
from ..snapshot import Snapshot
from ..validation.catalog import NOTHING_STORED
from ..validation.manifests import validate


def dry_run(
    items: Sequence[Manifest],
    snapshot_of: Callable[[str], Snapshot],
    *,
    solver_seconds: float,
    autoscaler: Autoscaler | None = None,
) -> Plan:
    """Plan the sets among validated `items` together. The snapshots end as they were."""
    sets = [item for item in items if isinstance(item, MachineSet)]
    clusters = {item.cluster for item in items if isinstance(item, MachineSet | NodeGroup)}
    snapshots = {cluster: snapshot_of(cluster) for cluster in sorted(clusters)}
    plans: dict[str, SetPlan] = {}
    grown: dict[str, ScaleUp] = {}
    with ExitStack() as trials:
        for snapshot in snapshots.values():
            trials.enter_context(snapshot.trial())
        for snapshot in snapshots.values():
            with _sharing_quotas(snapshot, snapshots.values()):
                _put(snapshot, items)
        refused = _adopt(sets, snapshots)
        for cluster, snapshot in snapshots.items():
            names = {each.name for each in sets} - refused.keys()
            grown[cluster] = (autoscaler or Autoscaler()).rehearse(snapshot, names, solver_seconds)
        for cluster in dict.fromkeys(each.cluster for each in sets):
            snapshot = snapshots[cluster]
            names = [each.name for each in sets if each.cluster == cluster]
            for name in refused.keys() & names:
                plans[name] = undecided(snapshot, name, refused[name].cause)
            alone = partial(decide, snapshot, solver_seconds=solver_seconds)
            names = [name for name in names if name not in refused]
            with _sharing_supplies(snapshot, snapshots.values()):
                for decision in decide_all(snapshot, names, alone, solver_seconds):
                    name = decision.plan.name
                    plans[name] = explained(decision.plan, grown[cluster].unmet.get(name))
                    snapshot.apply(decision)
        domains = {each.name: _domains(snapshots[each.cluster], plans[each.name]) for each in sets}
        growth = [each for c in snapshots for each in rehearse_resizes(snapshots[c], grown[c])]
    return Plan(
        machine_sets=[plans[each.name] for each in sets],
        node_groups=growth,
        domains={name: found for name, found in domains.items() if found},
    )


def plan_offline(
    items: Sequence[Manifest], *, unscoped: UnscopedSpecs, solver_seconds: float
) -> Plan:
    """The plan when `items` are the whole world. Raises Invalid."""
    warnings = validate(items, NOTHING_STORED, unscoped=unscoped)
    plan = dry_run(
        items, lambda cluster: Snapshot(cluster, unscoped=unscoped), solver_seconds=solver_seconds
    )
    return plan.model_copy(update={"warnings": warnings})


def _domains(snapshot: Snapshot, plan: SetPlan) -> dict[str, dict[str, str]]:
    """Where each node of a plan is, by the labels that the set's rules use, or else by rack."""
    machine_set = snapshot.sets[plan.name]
    groups = map(snapshot.group, machine_set.affinity_groups)
    keys = [
        *(reversed(machine_set.locality.levels) if machine_set.locality else ()),
        *(group.topology_key for group in groups if group.policy),
        *(spread.topology_key for spread in machine_set.spread),
    ]
    keys = [key for key in keys if key != NODE_KEY] or [RACK_KEY]
    found: dict[str, dict[str, str]] = {}
    for facts in filter(None, map(snapshot.node, plan.placements)):
        node = facts.manifest
        if labels := {key: domain_name(domain_of(node, key)) for key in keys if key in node.labels}:
            found[node.name] = labels
    return found


def preload(snapshot: Snapshot, items: Sequence[Manifest]) -> dict[str, Conflict]:
    """Put manifests in one snapshot, and carry out their `adopt`. Returns the refusals."""
    _put(snapshot, items)
    sets = [s for s in items if isinstance(s, MachineSet) and s.cluster == snapshot.cluster]
    return _adopt(sets, {snapshot.cluster: snapshot})


def _put(snapshot: Snapshot, items: Sequence[Manifest]) -> None:
    for item in items:
        if isinstance(item, Node):
            stored = snapshot.node(item.name)
            snapshot.put_nodes([replace(stored, manifest=item) if stored else NodeFacts(item)])
        elif isinstance(item, NodeGroup):
            known = snapshot.node_groups.get(item.name)
            snapshot.put_node_groups([replace(known or NodeGroupFacts(item), manifest=item)])
        elif isinstance(item, Definition | MachineSet):
            snapshot.put(item)


def _adopt(sets: Sequence[MachineSet], snapshots: dict[str, Snapshot]) -> dict[str, Conflict]:
    """Carries out each set's `adopt`, before any set can take those nodes. Returns the refusals."""
    refused: dict[str, Conflict] = {}
    for machine_set in sets:
        name, snapshot = machine_set.name, snapshots[machine_set.cluster]
        if not (named := still_to_adopt(snapshot, name)):
            continue
        try:
            adoption = plan_adoption(snapshot, name, [], named)
        except Conflict as error:
            refused[name] = error
            continue
        with _sharing_supplies(snapshot, snapshots.values()):
            snapshot.put(machine_set.model_copy(update={"replicas": adoption.replicas}))
            snapshot.put_machines(MachineFacts(machine, name) for machine in adoption.create)
            snapshot.apply_moves(adoption.assign)
    return refused


@contextmanager
def _sharing_supplies(snapshot: Snapshot, clusters: Iterable[Snapshot]) -> Generator[None]:
    """Tells the other clusters of the watts and the teams' nodes that `snapshot` gains inside."""
    others = [other for other in clusters if other is not snapshot]
    before = _drawn_watts(snapshot) if others else {}
    with _sharing_quotas(snapshot, others):
        yield
    for other in others:
        _shift_outside_watts(other, before, _drawn_watts(snapshot))


@contextmanager
def _sharing_quotas(snapshot: Snapshot, clusters: Iterable[Snapshot]) -> Generator[None]:
    before = held_by_teams(snapshot)
    yield
    gained = held_by_teams(snapshot)
    gained.subtract(before)
    for other in clusters:
        if other is not snapshot:
            add_outside_nodes(other, gained)


def held_by_teams(snapshot: Snapshot) -> Counter[str]:
    """How many of the cluster's nodes each team holds."""
    return Counter({name: len(snapshot.held_by(name)) for name in snapshot.teams})


def add_outside_nodes(snapshot: Snapshot, gained: Mapping[str, int]) -> None:
    """Counts the nodes that a rehearsal has given teams on another cluster."""
    outside = Counter(snapshot.outside_nodes)
    outside.update(gained)
    snapshot.set_outside_nodes(outside)


def _drawn_watts(snapshot: Snapshot) -> dict[tuple[str, str], int]:
    """By PowerLimit and supply."""
    caps = {name: power_cap(snapshot, limit) for name, limit in snapshot.power_limits.items()}
    return {
        (name, supply): watts
        for name, cap in caps.items()
        if cap
        for supply, watts in zip(cap.supplies, cap.drawn_watts.tolist(), strict=True)
    }


def _shift_outside_watts(
    snapshot: Snapshot, before: dict[tuple[str, str], int], after: dict[tuple[str, str], int]
) -> None:
    """Clusters share supplies: what one set starts, a later set of another cluster must count."""
    outside = {name: dict(watts) for name, watts in snapshot.outside_watts.items()}
    for (name, supply), watts in after.items():
        drawn = outside.setdefault(name, {})
        drawn[supply] = drawn.get(supply, 0) + watts - before[name, supply]
    snapshot.set_outside_watts(outside)
