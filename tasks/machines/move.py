"""Moves one machine: waits for its budget and hooks, starts the new node, then releases the old.

Raising at any point before the release rolls the move back.
"""

from typing import TypeAlias

from ...control import availability, disruption, hooks, lookup
from ...control.disruption import Stop, StopReason
from ...control.machines import handovers
from ...control.machines import transitions as claim_transitions
from ...control.operations import cancel
from ...control.snapshot_cache import ClusterCache
from ...models.errors import Cause, Conflict, RackspreadError
from ...models.operation_data import HandoverArgs, HandoverStep
from ...models.operation_types import HANDOVER
from ...models.records import ClaimRecord
from ...models.states import WaitReason
from ...scheduler.constraints.move_order import obstacle
from ...scheduler.snapshot import Snapshot
from ...scheduler.wording import moves_of
from ...store import claims, machine_availability, machines, nodes, operations
from ...store import handovers as handover_rows
from ...store.db.transaction import Tx
from ..engine import children
from ..engine.attempt import Run
from ..engine.budget_wait import wait_for_budget
from ..engine.handlers import handles
from ..engine.hook_wait import wait_for_hooks
from ..engine.outcomes import Cancelled, Failed, Outcome, Wait, waited_seconds

Handover: TypeAlias = Run[HandoverArgs, HandoverStep]

_LOOK_AGAIN_SECONDS = 5
_LOST_WAKE_UP_SECONDS = 120
"""A start wakes its handover on ending."""
_NOT_MOVED = HandoverStep(moved=False)


@handles(HANDOVER)
def hand_over(run: Handover) -> Outcome:
    step = run.op.step
    with run.runtime.database.read() as tx:
        machine = machines.get(tx, run.op.args.machine)
    run.cluster = machine and machine.cluster
    if step and step.moved:
        with run.write() as tx:
            if waiting := children.wait(tx, run.op.id):
                return run.commit(tx, waiting)
            if machine is None or not handover_rows.any_waiting_for_others(tx):
                return run.commit(tx, _conclude(run, tx))
    if machine is None:
        return _released(run)
    if step is None:
        # Most looks of a drain end here, and need no snapshot.
        with run.write() as tx:
            held = claims.of_machines(tx, [machine.name])
            old = [claim for claim in held if claim.node == run.op.args.source and claim.returnable]
            if over := disruption.admit(tx, Stop(StopReason.MOVE, old, run.op.args.force)):
                return run.commit(tx, wait_for_budget(run, tx, over))
    with run.runtime.snapshots.of(machine.cluster) as cache, run.write() as tx:
        cache.refresh(tx)
        return run.commit(tx, _advance(run, tx, cache))


def _advance(run: Handover, tx: Tx, cache: ClusterCache) -> Outcome:
    args = run.op.args
    held = {claim.node: claim for claim in claims.of_machines(tx, [args.machine])}
    old, new = held.get(args.source), held.get(args.to)
    if not (old and new) or new.leaving or new.move != run.op.id:
        handovers.wake_unblocked(tx, cache.snapshot)
        # The move that it was waiting for may have completed it.
        stored = operations.Op(HANDOVER, lookup.operation(tx, run.op.id)).step
        if stored and stored.moved:
            run.save_step(tx, stored)
            return _conclude(run, tx)
        return _released(run)
    if broken := obstacle(cache.snapshot, args.machine):
        raise Conflict(f"{args.machine} cannot move now: {broken.message}", code="rule_violation")
    if new.state != "reserved":
        # The sooner a move that cannot end is rolled back, the shorter two copies run.
        disruption.admit(tx, Stop(StopReason.MOVED, [old], args.force))
    has_hooks = bool(cache.snapshot.sets[new.machine_set].hooks)
    if wait := _start_new_copy(run, tx, old, new, has_hooks) or _await_new_copy(run, tx, new):
        return wait
    if run.operation.waiting_for != WaitReason.OTHER_MOVES:
        disruption.wake_budget_waiters(tx, [new.machine_set])
    if not handovers.complete(tx, cache.snapshot, args.machine):
        return _wait_for_other_moves(run, tx, cache.snapshot)
    run.save_step(tx, HandoverStep(moved=True))
    return _conclude(run, tx)


def _wait_for_other_moves(run: Handover, tx: Tx, snapshot: Snapshot) -> Wait:
    """It is woken when it can go on. Its own clock is for moves that will never end."""
    machine, limit = run.op.args.machine, run.runtime.settings.disruption_wait_seconds
    waited = waited_seconds(run.operation, WaitReason.OTHER_MOVES, tx.now)
    if waited >= limit and (others := handovers.stalled_by(tx, snapshot, machine)):
        message = f"{machine} cannot move: it has waited {limit:g} s for {moves_of(others)}"
        raise Conflict(message, code="rule_violation")
    return Wait(WaitReason.OTHER_MOVES, limit - waited % limit, _NOT_MOVED)


def _start_new_copy(
    run: Handover, tx: Tx, old: ClaimRecord, new: ClaimRecord, has_hooks: bool
) -> Wait | None:
    if new.state != "reserved":
        return None
    if over := disruption.admit(tx, stop := Stop(StopReason.MOVE, [old], run.op.args.force)):
        return wait_for_budget(run, tx, over)
    node = nodes.get(tx, new.node)
    if node is None or node.maintenance or node.outage or node.draining:
        raise Conflict(f"{new.node} has been closed to new machines", code="unschedulable")
    serving = hooks.to_be_asked(tx, [old.machine]) if has_hooks and stop.asks_hooks else []
    if wait := wait_for_hooks(tx, run.operation, serving, "move"):
        return wait
    claim_transitions.move_started(tx, new, node, run.op.id)
    return None


def _await_new_copy(run: Handover, tx: Tx, new: ClaimRecord) -> Wait | None:
    """Return None once the new copy is available."""
    if new.state == "failed":
        cause = Cause.model_validate(new.error)
        raise RackspreadError(f"{new.node} did not start: {cause.message}", code=cause.code)
    if new.state == "starting":
        return Wait(f"{new.node} to start", _LOST_WAKE_UP_SECONDS, _NOT_MOVED)
    owner = lookup.machine_set(tx, new.machine_set)
    row = machine_availability.of_machines(tx, [new.machine])[new.machine]
    standing = availability.standing(row)
    reason = f"{new.machine} to be ready on {new.node}"
    if run.op.args.force and row.cause in availability.READY:
        return None
    if row.cause in handovers.SEEN_ON:
        left = 0 if row.reported_ready else (row.up_since or 0) + owner.min_ready_seconds - tx.now
        return Wait(reason, min(left, 30), _NOT_MOVED) if left > 0 else None
    why = availability.reason(row)
    if row.cause in ("boot_failed", "unready", "hook_failed"):
        raise Conflict(f"{new.machine} did not come up on {new.node}: {why}", code="not_ready")
    if not (standing.coming_back or standing.unknown):
        raise Conflict(f"{new.node} went down before it was serving", code="not_running")
    reason += f": {why}"
    if row.cause in ("boot_under_way", "booting", "returning"):
        # These have time-outs of their own, and their ends wake the handover.
        return Wait(reason, _LOOK_AGAIN_SECONDS, _NOT_MOVED)
    # Neither copy is given up on a guess.
    limit = run.runtime.settings.disruption_wait_seconds
    if waited_seconds(run.operation, reason, tx.now) > limit:
        raise Conflict(f"{new.node} is not serving after {limit:g} s: {why}", code="not_running")
    return Wait(reason, 1 if standing.coming_back else _LOOK_AGAIN_SECONDS, _NOT_MOVED)


def _conclude(run: Handover, tx: Tx) -> Outcome:
    args = run.op.args
    outcome = children.outcome(tx, run.op.id, {"from": args.source, "to": args.to})
    if not isinstance(outcome, Failed):
        return outcome
    current = [claim.node for claim in claims.of_machines(tx, [args.machine]) if not claim.leaving]
    if current != [args.source]:
        return outcome
    run.save_step(tx, _NOT_MOVED)
    message = f"{args.machine} stays on {args.source}, which did not stop: {outcome.cause.message}"
    return Failed(Cause(code=outcome.cause.code, message=message))


def _released(run: Handover) -> Cancelled:
    return Cancelled(cancel.superseded(f"{run.op.args.machine} was released"))
