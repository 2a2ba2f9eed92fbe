"""Deals with a turn that did not end with its handler's outcome: retries, aborts or parks it."""

from contextlib import suppress

from structlog.contextvars import bound_contextvars

from ...config.logs import get_logger
from ...control import automation, availability, lookup
from ...control.nodes import transitions as node_transitions
from ...control.operations import cancel, triggers
from ...control.operations.handlers import Abort
from ...control.snapshot_cache import OutOfDate
from ...drivers.base import BmcBusy, BmcError
from ...models.backoff import backoff_seconds
from ...models.errors import Cause, RackspreadError, Unavailable
from ...models.events import NodePowerStale
from ...models.fields import storable
from ...models.records import OperationRecord
from ...models.states import WaitReason
from ...store import metrics, nodes, operations, outbox
from ...store.lease_renewer import LeaseLost
from ...store.operations import NODE_LANE
from . import outcomes
from .attempt import Attempt, CancelRequested, PauseRequested
from .driver_pool import Stopping
from .outcomes import Done, Wait
from .runtime import Runtime

log = get_logger(__name__)

LONGEST_RETRY_SECONDS = 60
LONGEST_ASKED_SECONDS = 300
"""The longest wait that a BMC may ask for."""

_NOT_ITS_FAULT = (LeaseLost, Unavailable, Stopping, OutOfDate)


def is_suspect(runtime: Runtime, operation: OperationRecord) -> bool:
    """Whether it has lost so many workers that it may be what kills them."""
    half = runtime.settings.max_attempts // 2
    return operation.error == outbox.WORKER_LOST and operation.attempts > half


def check_start(attempt: Attempt) -> None:
    """Raise if the handler must not run, since it is cancelled or out of attempts."""
    if any(operation.cancelling for operation in attempt.operations):
        raise CancelRequested
    if attempt.operation.attempts > (limit := attempt.runtime.settings.max_attempts):
        message = f"its worker died or stopped responding, and {limit} attempts are spent"
        raise RackspreadError(message, code="worker_lost")


def settle(attempt: Attempt, error: Exception) -> None:
    """Store what an error means for the attempt's operations, and give up the lease."""
    with bound_contextvars(operation=attempt.operation.id):
        try:
            _store(attempt, error)
            attempt.finish()
        except _NOT_ITS_FAULT as why:
            _hand_back(attempt, why)


def _store(attempt: Attempt, error: Exception) -> None:
    match error:
        case CancelRequested():
            _cancel(attempt)
        case PauseRequested():
            _park(attempt)
        case _ if isinstance(error, _NOT_ITS_FAULT):
            raise error
        case BmcError():
            at_least = (error.retry_after_seconds or 0) if isinstance(error, BmcBusy) else 0
            _fail(attempt, error.cause, retry_after=at_least if error.retryable else None)
        case RackspreadError():
            _fail(attempt, error.cause)
        case _:
            first = attempt.operation
            log.error("an operation broke", type=first.type, target=first.target, exc_info=error)
            message = f"{type(error).__name__} in the worker; its log has the details"
            _fail(attempt, Cause(code="internal", message=message), retry_after=0)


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
            attempt.finish()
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


def log_outcome(operation: OperationRecord) -> None:
    if operation.state == "running" or (operation.routine and operation.state != "failed"):
        return
    facts = {"operation": operation.id, "type": operation.type, "target": operation.target}
    if cause := operation.cause:
        facts |= {"code": cause.code, "cause": cause.message}
    log.info(f"operation {operation.state}", **facts)
