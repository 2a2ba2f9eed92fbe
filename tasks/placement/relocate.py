"""Plans a move, a drain or a rebalance, and concludes it from its handovers."""

from ...control.machines import moves
from ...control.machines.moves import RelocationOp
from ...control.placement import violations as violation_reports
from ...control.placement.order import LEASED_SOLVER_SECONDS
from ...control.snapshot_cache import ClusterCache
from ...models.errors import Cause, RackspreadError
from ...models.operation_data import (
    NoStep,
    RelocationStep,
)
from ...models.operation_types import (
    DRAIN,
    HANDOVER,
)
from ...models.placement import Stuck
from ...models.records import Document
from ...models.requests import Drain
from ...scheduler.checker import check_moves, violations
from ...store import operations
from ...store.db.transaction import Tx
from ..engine import children, outcomes
from ..engine.attempt import Attempt, Run
from ..engine.handlers import handles, plans
from ..engine.outcomes import Failed, Outcome, ended


@plans(*moves.RELOCATIONS)
def relocate(attempt: Attempt, cache: ClusterCache, op: RelocationOp) -> None:
    if op.step:
        with attempt.write() as tx:
            outcomes.store(tx, op.record, _conclude(tx, cache, op.id, op.step))
        return
    runtime = attempt.runtime
    cache.bring_up_to_date(runtime.database)
    with runtime.database.read() as tx:
        staying = moves.unmovable(tx, op)
    try:
        seconds = min(runtime.settings.solver_seconds, LEASED_SOLVER_SECONDS)
        planned = moves.decide(cache.snapshot, op, staying, seconds)
    except RackspreadError as error:
        with attempt.write() as tx:
            outcomes.store(tx, op.record, Failed(error.cause))
        return

    with attempt.write() as tx:
        tx.operation = op.id
        planned_at = cache.generation
        cache.refresh(tx)
        refusals = check_moves(cache.snapshot, planned.moves)
        if staying != moves.unmovable(tx, op) or (refusals and cache.generation != planned_at):
            return  # It stays due, and is planned again.
        if refusals:
            message = f"the checker refused the plan: {refusals[0].message}"
            outcome = Failed(Cause(code="internal", message=message))
        else:
            moves.begin(tx, cache.snapshot, op.id, planned.moves, force=op.args.force)
            outcome = _conclude(tx, cache, op.id, RelocationStep(stuck=planned.stuck))
        outcomes.store(tx, op.record, outcome)


def _conclude(tx: Tx, cache: ClusterCache, relocation: str, step: RelocationStep) -> Outcome:
    if waiting := children.wait(tx, relocation, step):
        return waiting
    stuck = list(step.stuck)
    handovers = operations.children(tx, relocation)
    done: list[Document] = []
    for each in operations.of_kind(HANDOVER, handovers):
        if each.step and each.step.moved:
            done.append(each.args.model_dump(exclude={"force"}))
        else:
            reason = Cause.model_validate(each.record.error).message
            stuck.append(Stuck(machine=each.target, node=each.args.source, reason=reason))
    error = children.first_failure(handovers)
    if error is None and stuck:
        more = f" ({len(stuck) - 1} more cannot move either)" if len(stuck) > 1 else ""
        message = f"{stuck[0].machine} stays on {stuck[0].node}: {stuck[0].reason}{more}"
        error = Cause(code="unschedulable", message=message)
    if done:
        cache.refresh(tx)
        violation_reports.report(tx, cache.cluster, violations(cache.snapshot), of_sets=None)
    return ended({"moves": done, "stuck": [each.model_dump() for each in stuck]}, error)


@handles(DRAIN)
def drain(run: Run[Drain, NoStep]) -> Outcome:
    """Add up the evacuations of the drained nodes' clusters."""
    with run.write() as tx:
        if waiting := children.wait(tx, run.op.id):
            return run.commit(tx, waiting)
        parts = operations.children(tx, run.op.id)
        result = {
            key: [each for part in parts for each in (part.result or {}).get(key, ())]
            for key in ("moves", "stuck")
        }
        error = next(filter(None, (part.cause for part in parts)), None)
        return run.commit(tx, ended(result, error))
