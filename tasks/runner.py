"""Runs an operation: takes its lane's lease, calls its handler, and retries or aborts it."""

from contextlib import suppress
from typing import Any, cast

from structlog.contextvars import bound_contextvars

from ..config.logs import get_logger
from ..control import automation, availability, lookup
from ..control.nodes import transitions as node_transitions
from ..control.operations import cancel, handlers, triggers
from ..control.operations.handlers import Abort
from ..control.placement.order import OF_A_SET
from ..control.snapshot_cache import OutOfDate
from ..drivers.base import BmcBusy, BmcError
from ..models.backoff import backoff_seconds
from ..models.errors import Cause, RackspreadError, Unavailable
from ..models.events import LeaseTakenOver, NodePowerStale
from ..models.fields import storable
from ..models.records import OperationRecord
from ..models.states import WaitReason
from ..store import leases, metrics, nodes, operations, outbox
from ..store.db.transaction import Tx
from ..store.lease_renewer import LeaseLost
from ..store.operations import CLUSTER_LANE, NODE_LANE, Op
from .engine import outcomes
from .engine.attempt import Attempt, CancelRequested, PauseRequested, Run
from .engine.driver_pool import Stopping
from .engine.handlers import HANDLERS, PLANNING_STEPS
from .engine.outcomes import Done, Wait, Waiting
from .engine.runtime import Runtime
from .placement.round import plan_round

log = get_logger(__name__)

PLANNED_TOGETHER = 500
LONGEST_RETRY_SECONDS = 60
LONGEST_ASKED_SECONDS = 300
"""The longest wait that a BMC may ask for."""

handlers.load(__name__.rpartition(".")[0], [HANDLERS, PLANNING_STEPS])


class _Suspect(Exception):
    """The lane's next operation has lost several workers."""


def run(runtime: Runtime, operation: OperationRecord) -> OperationRecord:
    """Work on the operation's lane if it is free. Return the operation as we last saw it."""
    lane = operation.lane
    claimed: dict[str, OperationRecord] = {}

    def take_turn() -> None:
        try:
            handled = _run(runtime, lane, in_quarantine=False)
        except _Suspect:
            # One at a time, or those that only ran beside a killer would die with it and fail.
            with runtime.quarantine:
                handled = _run(runtime, lane, in_quarantine=True)
        claimed.update((each.id, each) for each in handled if each.id == operation.id)

    if lane.startswith(CLUSTER_LANE):
        runtime.single_flight.run(lane, take_turn)
    else:
        take_turn()
    return claimed.get(operation.id, operation)


def _run(runtime: Runtime, lane: str, *, in_quarantine: bool) -> list[OperationRecord]:
    attempt = None if runtime.stopping.is_set() else _begin(runtime, lane, in_quarantine)
    if attempt is None:
        return []
    with runtime.renewer.renewing(attempt.lease), bound_contextvars(operation=attempt.operation.id):
        try:
            _work(attempt)
        except (LeaseLost, Unavailable, Stopping, OutOfDate) as error:
            _hand_back(attempt, error)
    for each in attempt.operations:
        _log_outcome(each)
    return attempt.operations


def _begin(runtime: Runtime, lane: str, in_quarantine: bool) -> Attempt | None:
    holder = runtime.renewer.holder
    with runtime.database.write() as tx:
        lease = runtime.renewer.acquire(tx, lane, runtime.step_seconds)
        if lease is None:
            return None
        chosen = _choose(tx, lane)
        half = runtime.settings.max_attempts // 2
        lost_often = (each.error == outbox.WORKER_LOST and each.attempts > half for each in chosen)
        if not in_quarantine and any(lost_often):
            raise _Suspect
        claimed = outbox.claim(tx, chosen, holder)
        if lost_by := lease.grant.lost_by:
            taken = LeaseTakenOver(
                lease=lane, token=lease.grant.token, holder=holder, previous_holder=lost_by
            )
            tx.emit(lane.partition("/")[2], taken, claimed[0].id if claimed else None)
        if not claimed:
            leases.release(tx, lease.grant)
            return None
    if not lane.startswith(CLUSTER_LANE):
        return Run(runtime, lease, Op(claimed[0].kind, claimed[0]))
    attempt = Attempt(runtime, lease, claimed)
    attempt.cluster = lane.removeprefix(CLUSTER_LANE)
    return attempt


def _choose(tx: Tx, lane: str) -> list[OperationRecord]:
    ready = outbox.ready_in(tx, lane, PLANNED_TOGETHER if lane.startswith(CLUSTER_LANE) else 1)
    # One that has failed before goes alone, so that it cannot take the others down with it.
    suspects = [operation for operation in ready if operation.attempts > 1]
    if not suspects:
        return ready
    return [min(ready, key=lambda operation: operation.kind not in OF_A_SET)]


def _work(attempt: Attempt) -> None:
    first = attempt.operation
    limit = attempt.runtime.settings.max_attempts
    try:
        if any(operation.cancelling for operation in attempt.operations):
            raise CancelRequested
        if any(operation.waiting_for == WaitReason.PAUSED for operation in attempt.operations):
            # So that one which is still parked calls no BMC and no solver.
            with attempt.write():
                pass
        if first.attempts > limit:
            message = f"its worker died or stopped responding, and {limit} attempts are spent"
            _fail(attempt, Cause(code="worker_lost", message=message))
        elif first.lane.startswith(CLUSTER_LANE):
            plan_round(attempt)
        else:
            _call_handler(cast("Run[Any, Any]", attempt))
    except Waiting:
        pass
    except CancelRequested:
        _cancel(attempt)
    except PauseRequested:
        _park(attempt)
    except (LeaseLost, Unavailable, Stopping, OutOfDate):
        raise
    except BmcError as error:
        at_least = (error.retry_after_seconds or 0) if isinstance(error, BmcBusy) else 0
        _fail(attempt, error.cause, retry_after=at_least if error.retryable else None)
    except RackspreadError as error:
        _fail(attempt, error.cause)
    except Exception as error:
        log.exception("an operation broke", type=first.type, target=first.target)
        message = f"{type(error).__name__} in the worker; its log has the details"
        _fail(attempt, Cause(code="internal", message=message), retry_after=0)
    if not attempt.released:
        with attempt.write(interruptible=False) as tx:
            attempt.release(tx)


def _call_handler(run: Run[Any, Any]) -> None:
    outcome = HANDLERS[run.op.kind](run)
    if run.held:
        with run.write() as tx:
            run.commit(tx, outcome)


def _cancel(attempt: Attempt) -> None:
    with attempt.write(interruptible=False) as tx:
        for stored in operations.get_many(tx, (each.id for each in attempt.held)):
            if stored.cancelling:
                operation = next(each for each in attempt.held if each.id == stored.id)
                operation.step = stored.step
                cancel.abort(tx, operation, Abort("cancelled", stored.cause or cancel.CANCELLED))
        attempt.release(tx)


def _park(attempt: Attempt) -> None:
    """Put off what the pause halts. The other operations of the attempt are due again at once."""
    with attempt.write(interruptible=False) as tx:
        found = operations.interruptions(tx, [each.id for each in attempt.held])
        for operation in attempt.held:
            if automation.is_halted(operation, found.restored_through):
                skips = operation.kind.while_paused == "skips"
                parked = Wait(WaitReason.PAUSED, automation.PARKED_SECONDS)
                outcomes.store(tx, operation, Done({}) if skips else parked)
        attempt.release(tx)


def _fail(attempt: Attempt, cause: Cause, retry_after: float | None = None) -> None:
    """Abort the held operations or, with `retry_after`, retry those that have attempts left."""
    if attempt.released:
        return
    settings = attempt.runtime.settings
    cause = Cause(code=cause.code, message=storable(cause.message))
    with attempt.write(interruptible=False) as tx:
        if cause.code.startswith("bmc_"):
            metrics.add_bmc_errors(tx, [cause.code])
        asked_to_stop = operations.interruptions(tx, [each.id for each in attempt.held]).cancelling
        for operation in attempt.held:
            if operation.id in asked_to_stop:
                outbox.requeue_after(tx, operation, 0)
            elif retry_after is None or operation.attempts >= settings.max_attempts:
                cancel.abort(tx, operation, Abort("failed", cause))
            else:
                if cause.code.startswith("bmc_") and operation.lane.startswith(NODE_LANE):
                    # Budgets and moves must know of the silence before the attempts are spent.
                    name = operation.lane.removeprefix(NODE_LANE)
                    if node := lookup.locked_if_any(tx, lookup.node, name):
                        node_transitions.record_fault(tx, node, cause)
                        availability.announce_on_nodes(tx, [name])
                first, longest = settings.retry_seconds, LONGEST_RETRY_SECONDS
                seconds = backoff_seconds(first, longest, failures=operation.attempts, jitter=0.5)
                outbox.requeue_after(
                    tx,
                    operation,
                    max(seconds, min(retry_after, LONGEST_ASKED_SECONDS)),
                    attempts=operation.attempts + 1,
                    error=cause.model_dump(),
                    waiting_for="another attempt",
                )


def _hand_back(attempt: Attempt, why: Exception) -> None:
    """Give up the lease now if we can. If we cannot, it expires, to the same effect."""
    if attempt.released:
        return
    if not (isinstance(why, Stopping | OutOfDate) or attempt.lease.handed_back):
        log.warning("gave up an attempt", target=attempt.operation.target, cause=str(why))
    try:
        if isinstance(why, Unavailable):
            # If the database answers now, it may refuse this very work every time.
            _fail(attempt, why.cause, retry_after=0)
        else:
            with attempt.write(interruptible=False) as tx:
                attempt.release(tx)
    except LeaseLost:
        outlived_lease = attempt.unreported_request and not attempt.lease.handed_back
        if outlived_lease and attempt.operation.lane.startswith(NODE_LANE):
            _report_stale_request(attempt)
    except Unavailable:
        pass


def _report_stale_request(attempt: Attempt) -> None:
    """Our request may have landed after a newer one. Say so, and have the node looked at."""
    node = attempt.operation.lane.removeprefix(NODE_LANE)
    runtime = attempt.runtime
    log.warning("a request may have reached the BMC after the lease ended", node=node)
    with suppress(Unavailable), runtime.database.write() as tx:
        if nodes.get(tx, node):
            stale = NodePowerStale(node=node, worker=runtime.renewer.holder)
            tx.emit(node, stale, attempt.operation.id)
            # More than once, since a server takes a while to obey.
            for delay_seconds in (0, 1, 3, 10, 30):
                triggers.survey(tx, [node], delay=delay_seconds)


def _log_outcome(operation: OperationRecord) -> None:
    if operation.state == "running" or (operation.routine and operation.state != "failed"):
        return
    facts = {"operation": operation.id, "type": operation.type, "target": operation.target}
    if cause := operation.cause:
        facts |= {"code": cause.code, "cause": cause.message}
    log.info(f"operation {operation.state}", **facts)
