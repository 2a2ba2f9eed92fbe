"""Dry runs: make the change, plan its operations as a worker would, and keep none of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ..models.access import Actor
from ..models.errors import Cause, RackspreadError
from ..models.placement import ScaleUp, Stuck
from ..models.records import OperationRecord, SetRecord
from ..models.requests import Applied, Preview, Step
from ..scheduler.adoption import plan_adoption
from ..scheduler.autoscaler import explained, rehearse_resizes
from ..scheduler.scale_down import idle_nodes
from ..scheduler.snapshot import Snapshot
from ..store import claims, clusters, facts, machine_sets, nodes, operations
from ..store.operations import CLUSTER_LANE
from ..store.transaction import Tx
from . import availability, groups, lookup, moves, power_limits, repairs, rounds
from .plane import Plane
from .questions import snapshots_of
from .snapshots import Cached, OutOfDate, put_facts


@dataclass
class _Work:
    """What the change would leave for one cluster's planner."""

    asked: list[OperationRecord]
    changed: facts.Facts
    sets: dict[str, SetRecord]
    staying: dict[str, list[Stuck]]
    """By id of an operation that moves machines."""


def preview(plane: Plane, actor: Actor, change: Callable[[Tx], object]) -> Preview:
    with plane.database.read() as tx:
        known = clusters.names(tx)
    with snapshots_of(plane, known) as cached:
        with plane.database.write(commit=False) as tx:
            tx.actor = actor
            outcome = change(tx)
            shown = Preview()
            if isinstance(outcome, Applied):
                shown = Preview(items=outcome.items, warnings=outcome.warnings)
            _show_node_work(tx, operations.get_many(tx, tx.recorded), shown)
            tx.flush_changes()
            work = _planners_work(tx, operations.get_many(tx, tx.recorded), cached, plane)
        # Planning can take long, so it waits until the locks are gone.
        for cluster, each in work.items():
            with (snapshot := cached[cluster].snapshot).trial():
                put_facts(snapshot, each.changed)
                _show_planning(plane, snapshot, each, shown)
    return shown


def _planners_work(
    tx: Tx, recorded: list[OperationRecord], cached: dict[str, Cached], plane: Plane
) -> dict[str, _Work]:
    work: dict[str, _Work] = {}
    for operation in recorded:
        if not operation.lane.startswith(CLUSTER_LANE):
            continue
        cluster = operation.lane.removeprefix(CLUSTER_LANE)
        if cluster not in work:
            cached.setdefault(cluster, Cached(cluster, plane.settings.unscoped_extra_specs))
            changed = None
            with suppress(OutOfDate):
                changed = cached[cluster].changes(tx)
            sets = machine_sets.in_cluster(tx, cluster)
            work[cluster] = _Work([], changed or facts.everything(tx, cluster), sets, {})
        work[cluster].asked.append(operation)
        if operation.type in moves.RELOCATIONS:
            work[cluster].staying[operation.id] = moves.unmovable(tx, operation)
    return work


def _show_planning(plane: Plane, snapshot: Snapshot, work: _Work, shown: Preview) -> None:
    whole_cluster = any(operation.type == "reconcile" for operation in work.asked)
    names = rounds.sets_concerned(snapshot, work.asked, whole_cluster=whole_cluster)
    awake = {name for name in names if not work.sets[name].suspended}
    grown = plane.autoscaler.rehearse(snapshot, awake, plane.settings.solver_seconds)
    for record in rounds.in_order(snapshot, work.asked, [work.sets[name] for name in names]):
        decision = rounds.decide_for(snapshot, record, plane.settings.solver_seconds)
        if decision.assign or any(each.target == record.name for each in work.asked):
            shown.machine_sets.append(explained(decision.plan, grown.unmet.get(record.name)))
        for machine in decision.remove:
            shown.steps.append(
                Step(action="release", machine=machine, node=_node(snapshot, machine))
            )
            shown.stops += stopped_by_leaving(snapshot, machine)
        for machine, node in decision.assign.items():
            shown.steps.append(Step(action="place", machine=machine, node=node))
            found = snapshot.node(node)
            if found and found.found_on and snapshot.sets[record.name].boot:
                shown.stops.append(node)
        snapshot.apply(decision)
    for operation in work.asked:
        try:
            _show_request(plane, snapshot, operation, work.staying.get(operation.id, []), shown)
        except RackspreadError as error:
            shown.refusals.append(error.cause)
    resized = {each.target for each in work.asked if each.type == "resize"}
    if whole_cluster or resized or grown.growth:
        _show_node_groups(snapshot, grown, resized, shown)


def _show_node_groups(
    snapshot: Snapshot, grown: ScaleUp, resized: set[str], shown: Preview
) -> None:
    shown.steps += (Step(action="provision", note=group.name) for group in grown.create)
    for growth in rehearse_resizes(snapshot, grown):
        shown.steps += (Step(action="take", node=n, note=growth.group) for n in growth.nodes)
        if growth.reason and growth.group in resized:
            shown.refusals.append(Cause(code="unschedulable", message=growth.reason))
        elif growth.reason:
            shown.warnings.append(growth.reason)
    for name, group in sorted(snapshot.node_groups.items()):
        members = snapshot.nodes_of(name)
        if name in resized or len(members) > group.manifest.max_size:
            not_idle = {node.manifest.name: -1 for node in members}
            for node in idle_nodes(snapshot, name, not_idle, needed=grown.needed):
                shown.steps.append(Step(action="retire", node=node, note=name))
                known = snapshot.known_node(node)
                shown.stops += [node] if known.powered and known.manifest.bmc else []


def _show_request(
    plane: Plane, snapshot: Snapshot, asked: OperationRecord, staying: list[Stuck], shown: Preview
) -> None:
    if asked.type in ("join", "leave"):
        group, machine = asked.args["group"], asked.args["machine"]
        groups.joined_after(snapshot, asked.type, group, machine)
        shown.steps.append(Step(action=asked.type, machine=machine, note=group))
    elif asked.type == "adopt":
        adopted = plan_adoption(snapshot, asked.target, asked.args["nodes"])
        shown.steps += (Step(action="adopt", machine=m, node=n) for m, n in adopted.assign.items())
        shown.warnings += (each.message for each in adopted.violations)
    elif asked.type in moves.RELOCATIONS:
        planned = moves.decide(snapshot, asked, staying, plane.settings.solver_seconds)
        for machine, node in planned.moves.items():
            note = f"from {_node(snapshot, machine)}"
            shown.steps.append(Step(action="move", machine=machine, node=node, note=note))
            shown.stops += stopped_by_leaving(snapshot, machine)
        shown.refusals += (
            Cause(code="unschedulable", message=f"{s.machine} stays on {s.node}: {s.reason}")
            for s in planned.stuck
        )


def _node(snapshot: Snapshot, machine: str) -> str | None:
    return snapshot.machines[machine].node


def stopped_by_leaving(snapshot: Snapshot, machine: str) -> list[str]:
    held = [claim for claim in snapshot.machines[machine].claims if claim.exclusive]
    found = (snapshot.node(claim.node) for claim in held if not claim.leaving)
    manifests = (each.manifest for each in found if each and each.powered)
    return [node.name for node in manifests if node.bmc and not node.maintenance]


def _show_node_work(tx: Tx, recorded: list[OperationRecord], shown: Preview) -> None:
    for operation in recorded:
        if operation.type in ("power", "reprovision"):
            _show_power(tx, operation, shown)
        elif operation.type == "replace":
            _show_replace(tx, operation, shown)
        elif operation.type == "retire":
            shown.steps.append(Step(action="retire", node=operation.target))
            shown.stops.append(operation.target)
        elif operation.type in ("start", "inspect", "discover", "audit"):
            shown.steps.append(Step(action=operation.type, note=operation.target))


def _show_power(tx: Tx, operation: OperationRecord, shown: Preview) -> None:
    """Each node counts as switched for those after it, as it would be."""
    node = lookup.node(tx, operation.args["node"])
    action: str = operation.args.get("action", operation.type)
    if operation.parent and action.endswith("reboot") and node.observed == "off":
        shown.steps.append(Step(action="skip", node=node.name, note="it is off"))
        return
    held = claims.on_node(tx, node.name)
    note = ", ".join(claim.machine for claim in held) or None
    try:
        if (
            action != "on"
            and not operation.args["force"]
            and (found := availability.check(tx, held))
        ):
            over = found[1]
            if not over.clears:
                raise RackspreadError(over.message, code="disruption_budget")
            note = f"waits its turn: {over.message}"
        if action not in ("off", "soft-off") and node.observed != "on":
            power_limits.Domains(tx, node).check_watts()
    except RackspreadError as error:
        shown.refusals.append(Cause(code=error.code, message=f"{node.name}: {error.message}"))
        return
    shown.steps.append(Step(action=action, node=node.name, note=note))
    if action != "on" and node.observed != "off":
        shown.stops.append(node.name)
    nodes.change(tx, node, wanted=action if action in ("off", "soft-off") else "on")


def _show_replace(tx: Tx, operation: OperationRecord, shown: Preview) -> None:
    node = lookup.node(tx, operation.args["node"])
    if node.observed != "off" and not operation.args["confirm_off"]:
        why = f"it was last seen {node.observed}" if node.observed else "it has never been read"
        shown.refusals.append(repairs.not_seen_off(node.name, why).cause)
        return
    repairs.release_dead(tx, operation.target, node, operation.id)
    note = "the node goes into maintenance"
    shown.steps.append(Step(action="release", machine=operation.target, node=node.name, note=note))
