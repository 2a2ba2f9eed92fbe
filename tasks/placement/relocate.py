"""Plans a move, a drain or a rebalance, wave by wave, and concludes it from its handovers."""

from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from ...control.machines import handovers, moves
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
    REBALANCE,
)
from ...models.placement import Stuck, Violation
from ...models.records import Document, OperationRecord
from ...models.requests import Drain
from ...scheduler.checker import violations
from ...scheduler.moves.rebalance import soft_violations
from ...scheduler.moves.waves import check_wave
from ...scheduler.snapshot import Snapshot
from ...store import operations
from ...store.db.transaction import Tx
from ..engine import children, outcomes
from ..engine.attempt import Attempt, Run
from ..engine.handlers import handles, plans
from ..engine.outcomes import Done, Failed, Outcome, ended


@plans(*moves.RELOCATIONS)
def relocate(attempt: Attempt, cache: ClusterCache, op: RelocationOp) -> None:
    if op.step and not _begins_another_wave(attempt, cache, op, op.step):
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
            outcomes.store(tx, op.record, _refused(tx, cache, op, error.cause))
        return

    with attempt.write() as tx:
        tx.operation = op.id
        planned_at = cache.generation
        cache.refresh(tx)
        movers = filter(None, map(cache.snapshot.machines.get, planned.moves))
        recounted = cache.lock_quotas(tx, {each.machine_set for each in movers})
        refusals = check_wave(cache.snapshot, planned.moves)
        stale = recounted or cache.generation != planned_at
        if staying != moves.unmovable(tx, op) or (refusals and stale):
            return  # It stays due, and is planned again.
        if refusals:
            message = f"the checker refused the plan: {refusals[0].message}"
            outcome = _refused(tx, cache, op, Cause(code="internal", message=message))
        elif planned.moves:
            moves.begin(tx, cache.snapshot, op.id, planned.moves, force=op.args.force)
            later = [machine for wave in planned.later for machine in wave]
            outcome = children.wait(tx, op.id, RelocationStep(stuck=planned.stuck, later=later))
            assert outcome is not None
        else:
            outcome = _conclude(tx, cache, op, planned.stuck, planned.unmended)
        outcomes.store(tx, op.record, outcome)


def review_handovers(attempt: Attempt, cache: ClusterCache) -> None:
    """Wake the handovers that an edit, a fault or a rollback has let through, or has doomed."""
    if cache.snapshot.origins:
        with attempt.write() as tx:
            cache.refresh(tx)
            handovers.wake_doomed(tx, cache.snapshot)
            handovers.wake_unblocked(tx, cache.snapshot)


def _begins_another_wave(
    attempt: Attempt, cache: ClusterCache, op: RelocationOp, step: RelocationStep
) -> bool:
    """Otherwise it stores the outcome. No wave follows one in which a move was not made."""
    with attempt.write() as tx:
        if waiting := children.wait(tx, op.id, step):
            outcomes.store(tx, op.record, waiting)
            return False
        failed = children.first_failure(operations.children(tx, op.id))
        if not failed and moves.may_go_on(op, step.stuck):
            return True
        cache.refresh(tx)
        left = (each for name in step.later if (each := cache.snapshot.machines.get(name)))
        why = "an earlier move was not made"
        unmoved = [Stuck(machine=m.name, node=m.node, reason=why) for m in left if m.node]
        outcomes.store(tx, op.record, _conclude(tx, cache, op, [*step.stuck, *unmoved]))
        return False


def _refused(tx: Tx, cache: ClusterCache, op: RelocationOp, cause: Cause) -> Failed:
    """After a first wave, the result still says what was moved."""
    return Failed(cause, _conclude(tx, cache, op, []).result if op.step else None)


def _conclude(
    tx: Tx,
    cache: ClusterCache,
    op: RelocationOp,
    left: Sequence[Stuck],
    unmended: list[Violation] | None = None,
) -> Done | Failed:
    stuck = {each.machine: each for each in left}
    parts = operations.children(tx, op.id)
    done: list[Document] = []
    for each in operations.of_kind(HANDOVER, parts):
        if each.step and each.step.moved:
            done.append(each.args.model_dump(exclude={"force"}))
        else:
            reason = Cause.model_validate(each.record.error).message
            stuck[each.target] = Stuck(machine=each.target, node=each.args.source, reason=reason)
    error = children.first_failure(parts)
    if parts:
        cache.refresh(tx)
        broken = violations(cache.snapshot)
        violation_reports.report(tx, cache.cluster, broken, of_sets=None)
        if unmended is None:
            unmended = _left_broken(cache.snapshot, op, broken, parts if error else [])
    if error is None and stuck:
        first = next(iter(stuck.values()))
        more = f" ({len(stuck) - 1} more cannot move either)" if len(stuck) > 1 else ""
        message = f"{first.machine} stays on {first.node}: {first.reason}{more}"
        error = Cause(code="unschedulable", message=message)
    return ended(_result(done, _dumped(stuck.values()), _dumped(unmended or ())), error)


def _left_broken(
    snapshot: Snapshot, op: RelocationOp, broken: list[Violation], moved: Sequence[OperationRecord]
) -> list[Violation]:
    """Return the broken rules of a rebalanced set, or else those that bind these machines."""
    if op.kind is REBALANCE and op.target in snapshot.sets:
        return violations(snapshot, [op.target]) + soft_violations(snapshot, op.target)
    names = {handover.target for handover in moved}
    return [each for each in broken if not names.isdisjoint(each.machines)]


def _dumped(models: Iterable[BaseModel]) -> list[Document]:
    return [each.model_dump() for each in models]


def _result(moves: list[Document], stuck: list[Document], unmended: list[Document]) -> Document:
    return {"moves": moves, "stuck": stuck, **({"unmended": unmended} if unmended else {})}


@handles(DRAIN)
def drain(run: Run[Drain, NoStep]) -> Outcome:
    """Add up the evacuations of the drained nodes' clusters."""
    with run.write() as tx:
        if waiting := children.wait(tx, run.op.id):
            return run.commit(tx, waiting)
        parts = operations.children(tx, run.op.id)
        made, stuck, unmended = (
            [each for part in parts for each in (part.result or {}).get(key, ())]
            for key in ("moves", "stuck", "unmended")
        )
        error = next(filter(None, (part.cause for part in parts)), None)
        return run.commit(tx, ended(_result(made, stuck, unmended), error))
