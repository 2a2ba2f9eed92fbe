"""Dry runs: make the change, plan its operations as a worker would, and keep none of it."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from ..models.access import Actor
from ..models.errors import Cause, RackspreadError
from ..models.operation_data import PowerStep
from ..models.operation_types import RECONCILE, RESIZE
from ..models.placement import ScaleUp, Violation
from ..models.records import OperationRecord, SetRecord
from ..models.requests import Applied, Preview, Step
from ..scheduler.checker import violations
from ..scheduler.node_groups.autoscaler import explained, rehearse_resizes
from ..scheduler.node_groups.scale_down import idle_nodes
from ..scheduler.reports.dry_run import add_outside_nodes, held_by_teams
from ..scheduler.snapshot import Snapshot
from ..store import machine_sets, node_groups, nodes, operations, pauses, snapshot_loader, teams
from ..store.db.transaction import Tx
from ..store.operations import CLUSTER_LANE, NODE_LANE, Op
from . import lookup
from .context import AppContext
from .machines import moves
from .manifests import limits
from .operations import cancel
from .operations.handlers import PREVIEWS, PlannedPreview
from .placement import order
from .placement.queries import snapshots_of
from .snapshot_cache import ClusterCache, OutOfDate, put_facts


@dataclass
class _Work:
    """What the change would leave for one cluster's planner."""

    asked: list[OperationRecord]
    changed: snapshot_loader.Facts
    sets: dict[str, SetRecord]
    planned: list[PlannedPreview]
    empty_seconds: dict[str, float]
    """How long each empty member of a node group has been so."""
    outside_nodes: dict[str, int]
    """What each team would hold on other clusters."""


def preview(
    context: AppContext,
    actor: Actor,
    change: Callable[[Tx], object],
    concerned: Collection[str] | None = None,
) -> Preview:
    """Show what a change would do. `concerned` names the clusters that it may have planned.

    Their snapshots must be held from before the change. So if the caller cannot name them, a
    change that turns out to need a planner is made a second time.
    """
    shown = _rehearse(context, actor, change, concerned)
    if shown.stops:
        with context.database.read() as tx:
            seen_on = nodes.seen_on(tx, shown.stops)
        shown.unconfirmed_stops = [name for name in shown.stops if name not in seen_on]
    return shown


def _rehearse(
    context: AppContext,
    actor: Actor,
    change: Callable[[Tx], object],
    concerned: Collection[str] | None,
) -> Preview:
    if concerned is None:
        with context.database.write(commit=False) as tx:
            shown, _ = _make_change(tx, actor, change)
            concerned = _asked_of_planners(tx).keys()
        if not concerned:
            return shown
    with snapshots_of(context, concerned) as cache:
        with context.database.write(commit=False) as tx:
            shown, planned = _make_change(tx, actor, change)
            tx.flush_changes()
            work = _planners_work(tx, planned, cache, context)
        # Planning can take long, so it waits until the locks are gone.
        gained = Counter[str]()
        for cluster, each in work.items():
            with (snapshot := cache[cluster].snapshot).trial():
                put_facts(snapshot, each.changed)
                snapshot.set_outside_nodes(each.outside_nodes)
                add_outside_nodes(snapshot, gained)
                gained.subtract(held_by_teams(snapshot))
                _show_planning(context, snapshot, each, shown)
                broken = _broken(snapshot, each)
                gained.update(held_by_teams(snapshot))
            if broken:
                known = set(map(_identity, _broken(snapshot, each)))
                shown.violations += (rule for rule in broken if _identity(rule) not in known)
    return shown


def _broken(snapshot: Snapshot, work: _Work) -> list[Violation]:
    whole_cluster = any(operation.kind is RECONCILE for operation in work.asked)
    return violations(snapshot, None if whole_cluster else {each.target for each in work.asked})


def _identity(violation: Violation) -> tuple[str, ...]:
    """Leaves out the message, which names nodes and so changes with a rename."""
    return violation.rule, *violation.machine_sets, *sorted(violation.machines)


def _make_change(
    tx: Tx, actor: Actor, change: Callable[[Tx], object]
) -> tuple[Preview, dict[str, PlannedPreview | None]]:
    """Return what shows without a planner, and the rest of each operation's preview."""
    tx.actor = actor
    outcome = change(tx)
    shown = Preview()
    if isinstance(outcome, Applied):
        shown = Preview(items=outcome.items + outcome.postponed, warnings=outcome.warnings)
        for group in (each.name for each in outcome.postponed if each.kind == "NodeGroup"):
            started = (node for node in node_groups.members(tx, group) if node.ours)
            shown.stops += (n.name for n in started if n.credential and not n.maintenance)
    shown.steps += (Step(action="adopt", machine=m, node=n) for m, n in tx.adopted.items())
    for cancelled in tx.cancelled:
        _show_cancel(tx, cancelled, shown)
    planned = {each.id: _show(tx, each, shown) for each in operations.get_many(tx, tx.recorded)}
    pause = pauses.get(tx)
    recorded = operations.get_many(tx, tx.recorded if pause else ())
    if pause and any(each.kind.while_paused == "waits" for each in recorded):
        shown.warnings.append("automation is paused, so this waits until it is resumed")
    return shown, planned


def _show(tx: Tx, operation: OperationRecord, shown: Preview) -> PlannedPreview | None:
    kind = operation.kind
    shown.warnings += operation.warnings or ()
    if operation.finished_at and (cause := operation.cause):
        if operation.state == "failed":
            shown.refusals.append(
                Cause(code=cause.code, message=f"{operation.target}: {cause.message}")
            )
        else:
            shown.steps.append(Step(action="halt", node=operation.target, note=cause.message))
        return None
    if kind.preview == "name":
        shown.steps.append(Step(action=kind.name, note=operation.target))
    try:
        return PREVIEWS[kind](tx, Op(kind, operation), shown) if kind in PREVIEWS else None
    except RackspreadError as error:
        shown.refusals.append(error.cause)
        return None


def _show_cancel(tx: Tx, operation: OperationRecord, shown: Preview) -> None:
    """Show an operation that the change cancels, and what that can do to its server."""
    shown.steps.append(Step(action="cancel", note=f"{operation.kind.name} {operation.target}"))
    step = Op(operation.kind, operation).step
    if not isinstance(step, PowerStep):
        return
    name = operation.lane.removeprefix(NODE_LANE)
    if cancel.may_power_on(operation) and lookup.node(tx, name).in_flight != "on":
        shown.warnings.append(f"{name} may be left off: it has not been switched on yet")
    elif step.goal == "off":
        shown.warnings.append(f"{name} may still go off: the request has been sent")


def _asked_of_planners(tx: Tx) -> dict[str, list[OperationRecord]]:
    asked: dict[str, list[OperationRecord]] = {}
    for operation in operations.get_many(tx, tx.recorded):
        if operation.lane.startswith(CLUSTER_LANE):
            asked.setdefault(operation.lane.removeprefix(CLUSTER_LANE), []).append(operation)
    return asked


def _planners_work(
    tx: Tx,
    planned: dict[str, PlannedPreview | None],
    cache: dict[str, ClusterCache],
    context: AppContext,
) -> dict[str, _Work]:
    work: dict[str, _Work] = {}
    for cluster, asked in _asked_of_planners(tx).items():
        # One that was not foreseen is loaded whole, for this dry run alone.
        cache.setdefault(cluster, ClusterCache(cluster, context.settings.unscoped_extra_specs))
        changed = None
        with suppress(OutOfDate):
            changed = cache[cluster].changes(tx)
        empty = node_groups.empty_members(tx, cluster)
        sets = machine_sets.in_cluster(tx, cluster)
        owners = {each.team for each in sets.values() if each.team}
        work[cluster] = _Work(
            asked=asked,
            changed=changed or snapshot_loader.everything(tx, cluster),
            sets=sets,
            planned=[rest for each in asked if (rest := planned.get(each.id))],
            empty_seconds={node.name: tx.now - (node.idle_since or 0) for node in empty},
            outside_nodes=teams.count_nodes(tx, owners, but_cluster=cluster),
        )
    return work


def _show_planning(context: AppContext, snapshot: Snapshot, work: _Work, shown: Preview) -> None:
    whole_cluster = any(operation.kind is RECONCILE for operation in work.asked)
    names = order.sets_concerned(snapshot, work.asked, whole_cluster=whole_cluster)
    awake = {name for name in names if not work.sets[name].suspended}
    limits.check_rehearsal((snapshot, snapshot.sets[name]) for name in awake)
    grown = context.autoscaler.rehearse(snapshot, awake, context.settings.solver_seconds)
    targets = {each.target for each in work.asked}
    records = order.in_order(snapshot, work.asked, [work.sets[name] for name in names])
    for decision in order.decide_all(snapshot, records, context.settings.solver_seconds):
        record = work.sets[decision.plan.name]
        if decision.assign or record.name in targets:
            shown.machine_sets.append(explained(decision.plan, grown.unmet.get(record.name)))
        for machine in decision.remove:
            node = snapshot.machines[machine].node
            shown.steps.append(Step(action="release", machine=machine, node=node))
            shown.stops += moves.stopped_by_leaving(snapshot, machine)
        for machine, node in decision.assign.items():
            shown.steps.append(Step(action="place", machine=machine, node=node))
            found = snapshot.node(node)
            if found and found.found_on and snapshot.sets[record.name].boot:
                shown.stops.append(node)
        snapshot.apply(decision)
        if decision.remove or record.name in targets:
            broken = (each.message for each in violations(snapshot, [record.name]))
            shown.warnings += [each for each in broken if each not in shown.warnings]
    for show_planned in work.planned:
        try:
            show_planned(snapshot, context.settings.solver_seconds)
        except RackspreadError as error:
            shown.refusals.append(error.cause)
    resized = {each.target for each in work.asked if each.kind is RESIZE}
    if whole_cluster or resized or grown.growth:
        _show_node_groups(snapshot, grown, resized, work.empty_seconds, shown)


def _show_node_groups(
    snapshot: Snapshot,
    grown: ScaleUp,
    resized: set[str],
    empty_seconds: dict[str, float],
    shown: Preview,
) -> None:
    shown.steps += (Step(action="provision", note=group.name) for group in grown.create)
    for growth in rehearse_resizes(snapshot, grown):
        shown.steps += (Step(action="take", node=n, note=growth.group) for n in growth.nodes)
        if growth.reason and growth.group in resized:
            shown.refusals.append(Cause(code="unschedulable", message=growth.reason))
        elif growth.reason:
            shown.warnings.append(growth.reason)
    for name in sorted(snapshot.node_groups):
        members = [node.manifest.name for node in snapshot.nodes_of(name)]
        # While a resize is under way, only the nodes above its size go.
        idle = {node: -1 if name in resized else empty_seconds.get(node, -1) for node in members}
        for node in idle_nodes(snapshot, name, idle, needed=grown.needed):
            shown.steps.append(Step(action="retire", node=node, note=name))
            known = snapshot.known_node(node)
            shown.stops += [node] if known.powered and known.manifest.bmc else []
