"""The planner's part in `adopt`, `move`, `drain` and `rebalance`."""

from ..control import adoption, moves
from ..control.snapshots import Cached
from ..models.errors import Cause, RackspreadError
from ..models.placement import Stuck
from ..models.records import Document, OperationRecord
from ..scheduler.adoption import plan_adoption
from ..scheduler.checker import check_moves, violations
from ..store import operations
from ..store.transaction import Tx
from . import batches, rule_reports
from .attempt import Attempt

SOLVER_SECONDS = 2
"""These solves hold the cluster's lease. Out of time, they give the best that they found."""


def adopt(attempt: Attempt, cached: Cached, operation: OperationRecord) -> None:
    name, snapshot = operation.target, cached.snapshot
    with attempt.write() as tx:
        tx.operation = operation.id
        cached.refresh(tx)
        try:
            planned = plan_adoption(snapshot, name, operation.args["nodes"])
            adoption.carry_out(tx, snapshot, name, planned)
        except RackspreadError as error:
            operations.end(tx, operation, "failed", error=error.cause)
            return
        rule_reports.report(tx, cached.cluster, planned.violations, of_sets=[name])
        broken = [each.model_dump() for each in planned.violations]
        result = {"machines": planned.assign, "replicas": planned.replicas, "violations": broken}
        operations.end(tx, operation, "succeeded", result=result)


def relocate(attempt: Attempt, cached: Cached, operation: OperationRecord) -> None:
    if operation.step is not None:
        with attempt.write() as tx:
            _conclude(tx, cached, operation)
        return
    runtime = attempt.runtime
    cached.bring_up_to_date(runtime.database)
    with runtime.database.read() as tx:
        staying = moves.unmovable(tx, operation)
    try:
        seconds = min(runtime.settings.solver_seconds, SOLVER_SECONDS)
        planned = moves.decide(cached.snapshot, operation, staying, seconds)
    except RackspreadError as error:
        with attempt.write() as tx:
            operations.end(tx, operation, "failed", error=error.cause)
        return
    with attempt.write() as tx:
        tx.operation = operation.id
        planned_at = cached.generation
        cached.refresh(tx)
        refusals = check_moves(cached.snapshot, planned.moves)
        if staying != moves.unmovable(tx, operation) or (
            refusals and cached.generation != planned_at
        ):
            return  # It stays due, and is planned again.
        if refusals:
            message = f"the checker refused the plan: {refusals[0].message}"
            operations.end(tx, operation, "failed", error=Cause(code="internal", message=message))
            return
        moves.begin(tx, cached.snapshot, operation, planned.moves)
        operation.step = {"stuck": [each.model_dump() for each in planned.stuck]}
        _conclude(tx, cached, operation)


def _conclude(tx: Tx, cached: Cached, operation: OperationRecord) -> None:
    if batches.waits_for_children(tx, operation):
        return
    stuck = [Stuck.model_validate(each) for each in (operation.step or {})["stuck"]]
    handovers = operations.children(tx, operation.id)
    done: list[Document] = []
    for each in handovers:
        if each.step and each.step.get("moved"):
            done.append({key: each.args[key] for key in ("machine", "from", "to")})
        else:
            reason = Cause.model_validate(each.error).message
            stuck.append(Stuck(machine=each.target, node=each.args["from"], reason=reason))
    result = {"moves": done, "stuck": [each.model_dump() for each in stuck]}
    error = batches.first_failure(handovers)
    if error is None and stuck:
        more = f" ({len(stuck) - 1} more cannot move either)" if len(stuck) > 1 else ""
        message = f"{stuck[0].machine} stays on {stuck[0].node}: {stuck[0].reason}{more}"
        error = Cause(code="unschedulable", message=message)
    if done:
        cached.refresh(tx)
        rule_reports.report(tx, cached.cluster, violations(cached.snapshot), of_sets=None)
    operations.end(tx, operation, "failed" if error else "succeeded", result=result, error=error)


def drain(attempt: Attempt) -> None:
    """The sum of each cluster's part."""
    with attempt.write() as tx:
        if not batches.waits_for_children(tx, attempt.operation):
            parts = operations.children(tx, attempt.operation.id)
            result = {
                key: [each for part in parts for each in (part.result or {}).get(key, ())]
                for key in ("moves", "stuck")
            }
            undone = (Cause.model_validate(part.error) for part in parts if part.error)
            error = next(undone, None)
            state = "failed" if error else "succeeded"
            operations.end(tx, attempt.operation, state, result=result, error=error)
