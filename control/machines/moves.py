"""Moves machines: `move`, `drain` and `rebalance`.

All the new nodes are claimed at once, since rules are judged on the final arrangement. Then a
handover for each machine waits for its set's budget, starts the new node, and releases the old
once that breaks no rule, whatever becomes of the other moves.
"""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from ...models.errors import Cause, Conflict
from ...models.operation_data import (
    EvacuateArgs,
    ForceableSetArgs,
    HandoverArgs,
    HandoverStep,
    MoveArgs,
    RelocationStep,
)
from ...models.operation_types import DRAIN, EVACUATE, HANDOVER, MOVE, REBALANCE, OperationType
from ...models.placement import Relocation, Stuck
from ...models.records import ClaimRecord
from ...models.requests import (
    Applied,
    Drain,
    Forceable,
    ItemResult,
    Move,
    NodeChoice,
    Preview,
    Step,
)
from ...models.states import WaitReason
from ...scheduler.constraints.move_order import completable
from ...scheduler.moves.relocation import plan_evacuation, plan_move, plan_rebalance
from ...scheduler.snapshot import Snapshot
from ...store import claims, machine_availability, machine_sets, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import disruption, lookup
from ..disruption import Stop, StopReason
from ..nodes import transitions as node_transitions
from ..operations import cancel
from ..operations.handlers import Abort, PlannedPreview, on_abort, previews
from . import sets, transitions

RELOCATIONS: list[OperationType[Any, RelocationStep]] = [MOVE, EVACUATE, REBALANCE]
RelocationOp: TypeAlias = Op[MoveArgs | EvacuateArgs | ForceableSetArgs, RelocationStep]


SEEN_ON = ("up", "not_ready", "maintenance")
"""A new copy in maintenance cannot be stopped, so only going on with its move leaves one copy."""


def request_move(tx: Tx, name: str, request: Move) -> str:
    machine = lookup.machine(tx, name)
    sets.require_unprotected(lookup.machine_set(tx, machine.machine_set), force=request.force)
    if request.to is not None:
        lookup.node(tx, request.to)
    args = MoveArgs(machine=name, force=request.force, to=request.to)
    operations.add(tx, new := Request(MOVE, name, args, machine.cluster))
    return new.id


def request_rebalance(tx: Tx, name: str, request: Forceable) -> str:
    record = lookup.machine_set(tx, name)
    sets.require_unprotected(record, force=request.force)
    args = ForceableSetArgs(machine_set=name, force=request.force)
    operations.add(tx, new := Request(REBALANCE, name, args, record.cluster))
    return new.id


def drain(tx: Tx, request: Drain) -> str:
    """Close the nodes to new machines now, and add an evacuation for each of their clusters."""
    chosen = lookup.locked_nodes(tx, request)
    by_cluster: defaultdict[str, list[str]] = defaultdict(list)
    for node in chosen:
        by_cluster[node.cluster].append(node.name)
        node_transitions.set_draining(tx, node, True)
    target = lookup.listed([node.name for node in chosen])
    operations.add(tx, parent := Request(DRAIN, target, request))
    for cluster, names in by_cluster.items():
        args = EvacuateArgs(nodes=names, force=request.force)
        operations.add(tx, Request(EVACUATE, lookup.listed(names), args, cluster, parent.id))
    return parent.id


def undrain(tx: Tx, choice: NodeChoice) -> Applied:
    """Reopen the nodes, and cancel a drain's moves from them that have not begun."""
    chosen = lookup.locked_nodes(tx, choice)
    items: list[ItemResult] = []
    for node in chosen:
        result = "updated" if node.draining else "unchanged"
        items.append(ItemResult(kind="Node", name=node.name, result=result))
        node_transitions.set_draining(tx, node, False)
    names = {node.name for node in chosen}
    drains = {each.id for each in operations.open_of_kind(tx, EVACUATE)}
    for each in operations.open_of_kind(tx, HANDOVER):
        if each.parent in drains and each.args.source in names and not each.record.has_begun:
            cancel.cancel(tx, each.record, cancel.superseded("its node was undrained"))
    return Applied(items=items, warnings=[], operations=[])


def unmovable(tx: Tx, op: RelocationOp) -> list[Stuck]:
    """Return the machines concerned that must stay, for reasons unknown to the scheduler."""
    match op.args:
        case EvacuateArgs(nodes=names):
            held = claims.on_nodes(tx, names)
        case MoveArgs(machine=machine):
            held = claims.of_machines(tx, [machine])
        case ForceableSetArgs(machine_set=machine_set):
            held = claims.of_set(tx, machine_set)
    owners = machine_sets.manifests(tx, {claim.machine_set for claim in held})
    force = op.args.force
    hosts = nodes.get_many(tx, (claim.node for claim in held if claim.exclusive))

    def reason(claim: ClaimRecord) -> str | None:
        if claim.move:
            return "it is being moved there"
        if claim.state != "running":
            return f"it is not running, but {claim.state}"
        if owners[claim.machine_set].protected and not force:
            return disruption.protection(claim.machine_set)
        if claim.exclusive and not force:
            return disruption.why_left_running(claim, hosts[claim.node])
        return None

    return [
        Stuck(machine=claim.machine, node=claim.node, reason=why)
        for claim in held
        if not claim.leaving and (why := reason(claim))
    ]


def decide(
    snapshot: Snapshot, op: RelocationOp, staying: list[Stuck], solver_seconds: float
) -> Relocation:
    """Plan the moves. Raises if the operation is refused as a whole."""
    if isinstance(op.args, EvacuateArgs):
        found = (snapshot.node(name) for name in op.args.nodes)
        draining = [node.manifest.name for node in found if node and node.draining]
        staying = [each for each in staying if each.node in draining]
        leave = [each.machine for each in staying]
        planned = plan_evacuation(snapshot, draining, solver_seconds=solver_seconds, leave=leave)
        return Relocation(moves=planned.moves, stuck=[*planned.stuck, *staying])
    if staying:
        raise Conflict(
            f"{staying[0].machine} on {staying[0].node} cannot move: {staying[0].reason}"
        )
    if isinstance(op.args, MoveArgs):
        return plan_move(snapshot, op.target, op.args.to, solver_seconds=solver_seconds)
    return plan_rebalance(snapshot, op.target, solver_seconds=solver_seconds)


def begin(
    tx: Tx, snapshot: Snapshot, parent: str, moves: Mapping[str, str], *, force: bool = False
) -> None:
    """Reserve each machine's new node, and add its handover."""
    old = {claim.machine: claim for claim in claims.of_machines(tx, moves) if not claim.leaving}
    planned = (
        HandoverArgs(machine=machine, source=old[machine].node, to=node, force=force)
        for machine, node in moves.items()
    )
    handovers = [Request(HANDOVER, args.machine, args, parent=parent) for args in planned]
    operations.add(tx, *handovers)
    reserved = [(old[each.target], each.args.to, each.id) for each in handovers]
    transitions.moves_reserved(tx, snapshot, reserved)


@on_abort(HANDOVER)
def handover_aborted(tx: Tx, op: Op[HandoverArgs, HandoverStep], abort: Abort) -> None:
    """Roll the move back, unless the machine has left its old node."""
    if (machine := lookup.locked_if_any(tx, lookup.machine, op.target)) is None:
        return
    held = claims.of_machines(tx, [op.target])
    old = [c for c in held if c.node == op.args.source and c.state == "running"]
    if old and (new := [c for c in held if c.move == op.id and not c.leaving]):
        transitions.move_undone(tx, machine.cluster, old[0], new[0])


@previews(HANDOVER)
def preview_handover(tx: Tx, op: Op[HandoverArgs, HandoverStep], shown: Preview) -> None:
    if op.step and op.step.moved:
        return  # Its stop shows what is left.
    args = op.args
    note = f"from {args.source}"
    shown.steps.append(Step(action="move", machine=args.machine, node=args.to, note=note))
    for claim in claims.on_node(tx, args.source):
        node = lookup.node(tx, claim.node)
        if transitions.needs_shutdown(claim, node) and node.observed != "off":
            shown.stops.append(node.name)


@previews(*RELOCATIONS)
def preview_relocation(tx: Tx, op: RelocationOp, shown: Preview) -> PlannedPreview | None:
    if op.step:
        return None  # Its handovers show what is left.
    staying = unmovable(tx, op)

    def plan(snapshot: Snapshot, solver_seconds: float) -> None:
        planned = decide(snapshot, op, staying, solver_seconds)
        for machine, node in planned.moves.items():
            note = f"from {snapshot.machines[machine].node}"
            shown.steps.append(Step(action="move", machine=machine, node=node, note=note))
            shown.stops += stopped_by_leaving(snapshot, machine)
        shown.refusals += (
            Cause(code="unschedulable", message=f"{s.machine} stays on {s.node}: {s.reason}")
            for s in planned.stuck
        )

    return plan


def complete(tx: Tx, snapshot: Snapshot, machine: str) -> bool:
    """Give up the old copy of a move whose new copy is serving, unless it needs other moves.

    Those that it needs are completed with it, if they are ready too.
    """
    names = {machine}
    if machine not in completable(snapshot, names):
        waiting = operations.open_of_kind(tx, HANDOVER)
        names |= {
            each.target for each in waiting if each.record.waiting_for == WaitReason.OTHER_MOVES
        }
        names = completable(snapshot, _ready_to_complete(tx, snapshot, names) | {machine})
    if machine not in names:
        return False
    for old, new, handover in _handovers(tx, names):
        transitions.moved(tx, snapshot.cluster, old, new, force=handover.args.force)
        operations.change(tx, handover.record, step=HandoverStep(moved=True).model_dump())
        if handover.target != machine:
            operations.wake(tx, [handover.id])
    return True


def _ready_to_complete(tx: Tx, snapshot: Snapshot, names: set[str]) -> set[str]:
    """Return those that could still be completed: much may have changed while they waited."""
    names = names.intersection(snapshot.origins)
    rows = machine_availability.of_machines(tx, names)
    ready: set[str] = set()
    for old, new, handover in _handovers(tx, names):
        with suppress(Conflict):
            disruption.admit(tx, Stop(StopReason.MOVED, [old], handover.args.force))
            if rows[new.machine].cause in SEEN_ON and not handover.record.cancelling:
                ready.add(new.machine)
    return ready


def _handovers(
    tx: Tx, names: set[str]
) -> list[tuple[ClaimRecord, ClaimRecord, Op[HandoverArgs, HandoverStep]]]:
    held = {(claim.machine, claim.node): claim for claim in claims.of_machines(tx, names)}
    found = operations.get_many(tx, (c.move for c in held.values() if c.move and not c.leaving))
    return [
        (held[each.target, each.args.source], held[each.target, each.args.to], each)
        for each in operations.of_kind(HANDOVER, found)
    ]


def stopped_by_leaving(snapshot: Snapshot, machine: str) -> list[str]:
    """Return the running server that is shut down if the machine leaves it, if there is one."""
    held = [claim for claim in snapshot.machines[machine].claims if claim.exclusive]
    found = (snapshot.node(claim.node) for claim in held if not claim.leaving)
    manifests = (each.manifest for each in found if each and each.powered)
    return [node.name for node in manifests if node.bmc and not node.maintenance]
