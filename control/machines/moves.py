"""Moves machines: `move`, `drain` and `rebalance`.

All the new nodes of a wave are claimed at once, since rules are judged on the final arrangement.
A handover for each machine then does the rest. When they have ended, the next wave is planned.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from ...models.change_log import ObjectChange
from ...models.errors import Cause, Conflict
from ...models.field_changes import field_changes
from ...models.operation_data import (
    EvacuateArgs,
    ForceableSetArgs,
    HandoverArgs,
    MoveArgs,
    RelocationStep,
)
from ...models.operation_types import DRAIN, EVACUATE, HANDOVER, MOVE, REBALANCE, OperationType
from ...models.placement import Relocation, Stuck
from ...models.records import ClaimRecord, NodeRecord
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
from ...scheduler.moves.rebalance import plan_rebalance
from ...scheduler.moves.relocation import plan_evacuation, plan_move
from ...scheduler.moves.waves import finish_wave, spares_taken
from ...scheduler.search.program import TimeLimit
from ...scheduler.snapshot import Snapshot
from ...store import claims, machine_sets, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import change_log, disruption, hooks, lookup
from ..node_groups import membership
from ..nodes import transitions as node_transitions
from ..operations import cancel
from ..operations.handlers import PlannedPreview, previews
from . import sets, transitions

RELOCATIONS: list[OperationType[Any, RelocationStep]] = [MOVE, EVACUATE, REBALANCE]
RelocationOp: TypeAlias = Op[MoveArgs | EvacuateArgs | ForceableSetArgs, RelocationStep]


MOST_MOVES_EACH = 3
"""How often one operation moves a machine at most, so that it ends however the fleet changes."""
_BEING_MOVED = "it is being moved there"


def request_move(tx: Tx, name: str, request: Move) -> str:
    machine = lookup.machine(tx, name)
    owner = lookup.machine_set(tx, machine.machine_set)
    sets.require_unprotected(owner, force=request.force)
    if request.to is not None:
        lookup.node(tx, request.to)
    args = MoveArgs(machine=name, force=request.force, to=request.to)
    warnings = hooks.skipped_by_force([owner]) if request.force else []
    operations.add(tx, new := Request(MOVE, name, args, machine.cluster, warnings=warnings))
    return new.id


def request_rebalance(tx: Tx, name: str, request: Forceable) -> str:
    record = lookup.machine_set(tx, name)
    sets.require_unprotected(record, force=request.force)
    args = ForceableSetArgs(machine_set=name, force=request.force)
    warnings = hooks.skipped_by_force([record]) if request.force else []
    operations.add(tx, new := Request(REBALANCE, name, args, record.cluster, warnings=warnings))
    return new.id


def drain(tx: Tx, request: Drain) -> str:
    """Close the nodes to new machines now, and add an evacuation for each of their clusters."""
    chosen = lookup.locked_nodes(tx, request)
    by_cluster: defaultdict[str, list[str]] = defaultdict(list)
    for node in chosen:
        by_cluster[node.cluster].append(node.name)
    target = lookup.listed([node.name for node in chosen])
    warnings = hooks.skipped_on_nodes(tx, (node.name for node in chosen)) if request.force else []
    operations.add(tx, parent := Request(DRAIN, target, request, warnings=warnings))
    _set_draining(tx, chosen, True, parent.id)
    for cluster, names in by_cluster.items():
        args = EvacuateArgs(nodes=names, force=request.force)
        operations.add(tx, Request(EVACUATE, lookup.listed(names), args, cluster, parent.id))
    return parent.id


def _set_draining(
    tx: Tx, chosen: Sequence[NodeRecord], draining: bool, operation: str | None = None
) -> None:
    logged: list[ObjectChange] = []
    for node in chosen:
        fields = field_changes({"draining": node.draining}, {"draining": draining})
        logged.append(ObjectChange("Node", node.name, fields, operation=operation))
        node_transitions.set_draining(tx, node, draining)
    change_log.record(tx, logged)


def undrain(tx: Tx, choice: NodeChoice) -> Applied:
    """Reopen the nodes, and cancel a drain's moves from them that have not begun."""
    chosen = lookup.locked_nodes(tx, choice)
    items: list[ItemResult] = []
    for node in chosen:
        result = "updated" if node.draining else "unchanged"
        items.append(ItemResult(kind="Node", name=node.name, result=result))
    _set_draining(tx, [node for node in chosen if node.draining], False)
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
    moved = Counter(each.target for each in operations.children(tx, op.id))
    hosts = nodes.get_many(tx, (claim.node for claim in held if claim.exclusive))

    def reason(claim: ClaimRecord) -> str | None:
        if claim.move:
            return _BEING_MOVED
        if moved[claim.machine] >= MOST_MOVES_EACH:
            return f"this {op.kind.name} has moved it {MOST_MOVES_EACH} times"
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
    for each in staying:
        # A rebalance works around any machine but one whose move may yet be rolled back.
        if isinstance(op.args, MoveArgs) or each.reason == _BEING_MOVED:
            raise Conflict(f"{each.machine} on {each.node} cannot move: {each.reason}")
    if isinstance(op.args, MoveArgs):
        return plan_move(snapshot, op.target, op.args.to, solver_seconds=solver_seconds)
    why = {each.machine: each.reason for each in staying}
    return plan_rebalance(snapshot, op.target, solver_seconds=solver_seconds, leave=why)


def may_go_on(op: RelocationOp, stuck: Sequence[Stuck]) -> bool:
    """Whether another wave could get further, once one that left these machines has ended."""
    return op.kind is REBALANCE or (op.kind is EVACUATE and bool(stuck))


def begin(
    tx: Tx, snapshot: Snapshot, parent: str, moves: Mapping[str, str], *, force: bool = False
) -> None:
    """Reserve each machine's new node, and add its handover. Node groups take the spares."""
    taken = spares_taken(snapshot, moves.values())
    for group in sorted(set(taken.values())):
        spares = [node for node, taker in taken.items() if taker == group]
        membership.take(tx, lookup.node_group(tx, group), spares)
    old = {claim.machine: claim for claim in claims.of_machines(tx, moves) if not claim.leaving}
    planned = (
        HandoverArgs(machine=machine, source=old[machine].node, to=node, force=force)
        for machine, node in moves.items()
    )
    handovers = [Request(HANDOVER, args.machine, args, parent=parent) for args in planned]
    operations.add(tx, *handovers)
    reserved = [(old[each.target], each.args.to, each.id) for each in handovers]
    transitions.moves_reserved(tx, snapshot, reserved)


@previews(*RELOCATIONS)
def preview_relocation(tx: Tx, op: RelocationOp, shown: Preview) -> PlannedPreview | None:
    if op.step:
        return None  # Its handovers show what is left.
    staying = unmovable(tx, op)

    def plan(snapshot: Snapshot, solver_seconds: float) -> None:
        limit = TimeLimit(solver_seconds)
        with snapshot.trial():
            planned = decide(snapshot, op, staying, solver_seconds)
            limit.start()
            while planned.moves:
                for wave in (planned.moves, *planned.later):
                    _show_wave(snapshot, wave, shown)
                    finish_wave(snapshot, wave)
                if not may_go_on(op, planned.stuck):
                    break
                if limit.seconds_left <= 0:
                    shown.warnings.append("more moves may follow: time ran out for planning them")
                    break
                planned = decide(snapshot, op, staying, limit.seconds_left)
        shown.warnings += (f"not mended: {each.message}" for each in planned.unmended)
        shown.refusals += (
            Cause(code="unschedulable", message=f"{s.machine} stays on {s.node}: {s.reason}")
            for s in planned.stuck
        )

    return plan


def _show_wave(snapshot: Snapshot, wave: Mapping[str, str], shown: Preview) -> None:
    taken = spares_taken(snapshot, wave.values())
    shown.steps += (Step(action="take", node=node, note=group) for node, group in taken.items())
    for machine, node in wave.items():
        note = f"from {snapshot.machines[machine].node}"
        shown.steps.append(Step(action="move", machine=machine, node=node, note=note))
        shown.stops += stopped_by_leaving(snapshot, machine)


def stopped_by_leaving(snapshot: Snapshot, machine: str) -> list[str]:
    """Return the running server that is shut down if the machine leaves it, if there is one."""
    held = [claim for claim in snapshot.machines[machine].claims if claim.exclusive]
    found = (snapshot.node(claim.node) for claim in held if not claim.leaving)
    manifests = (each.manifest for each in found if each and each.powered)
    return [node.name for node in manifests if node.bmc and not node.maintenance]
