"""Moves one machine: waits for its set's budget, starts the new node, then releases the old."""

from ...control import disruption
from ...control.disruption import Stop, StopReason
from ...control.machines import transitions as claim_transitions
from ...control.operations import cancel
from ...models.errors import Cause, Conflict, RackspreadError
from ...models.operation_data import (
    HandoverArgs,
    HandoverStep,
)
from ...models.operation_types import (
    HANDOVER,
)
from ...models.records import ClaimRecord
from ...store import claims, machines, nodes
from ...store.db.transaction import Tx
from ..engine import children
from ..engine.attempt import Run
from ..engine.budget_wait import wait_for_budget
from ..engine.handlers import handles
from ..engine.outcomes import Cancelled, Outcome, Wait

_LOOK_AGAIN_SECONDS = 5


@handles(HANDOVER)
def hand_over(run: Run[HandoverArgs, HandoverStep]) -> Outcome:
    op, args = run.op, run.op.args
    with run.runtime.database.read() as tx:
        machine = machines.get(tx, args.machine)
    run.cluster = cluster = machine and machine.cluster
    with run.write() as tx:
        if not (op.step and op.step.moved):
            held = {claim.node: claim for claim in claims.of_machines(tx, [args.machine])}
            old, new = held.get(args.source), held.get(args.to)
            if not (cluster and old and new) or new.leaving or new.move != op.id:
                return run.commit(tx, Cancelled(cancel.superseded(f"{args.machine} was released")))
            if wait := _start_new_copy(run, tx, old, new) or _await_new_copy(tx, new):
                return run.commit(tx, wait)
            claim_transitions.moved(tx, cluster, old, new, op.id)
            run.save_step(tx, HandoverStep(moved=True))
        return run.commit(tx, children.outcome(tx, op.id, {"from": args.source, "to": args.to}))


def _start_new_copy(
    run: Run[HandoverArgs, HandoverStep], tx: Tx, old: ClaimRecord, new: ClaimRecord
) -> Wait | None:
    if new.state != "reserved":
        return None
    if over := disruption.admit(tx, Stop(StopReason.MOVE, [old], run.op.args.force)):
        return wait_for_budget(run, tx, over)
    node = nodes.get(tx, new.node)
    if node is None or node.maintenance or node.draining:
        raise Conflict(f"{new.node} has been closed to new machines", code="unschedulable")
    claim_transitions.move_started(tx, new, node, run.op.id)
    return None


def _await_new_copy(tx: Tx, new: ClaimRecord) -> Wait | None:
    """Return None once the new copy is available."""
    step = HandoverStep(moved=False)
    if new.state == "failed":
        cause = Cause.model_validate(new.error)
        raise RackspreadError(f"{new.node} did not start: {cause.message}", code=cause.code)
    if new.state == "starting":
        return Wait(f"{new.node} to start", _LOOK_AGAIN_SECONDS, step)
    left = disruption.seconds_until_available(tx, new)
    if left is None:
        raise Conflict(f"{new.node} went down before it was serving", code="not_running")
    if left > 0:
        return Wait(f"{new.machine} to be ready on {new.node}", min(left, 30), step)
    return None
