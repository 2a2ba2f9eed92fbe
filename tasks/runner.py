"""Running an operation: take its lane's lease, call its reconciler, and deal with the outcome."""

import random
from collections.abc import Callable
from contextlib import suppress

from structlog.contextvars import bound_contextvars

from ..config.logs import get_logger
from ..control import endings, wakeups
from ..control.snapshots import OutOfDate
from ..drivers.base import BmcBusy, BmcError
from ..models.errors import Cause, RackspreadError, Unavailable
from ..models.events import LeaseTakenOver, NodePowerStale
from ..models.fields import storable
from ..models.records import OperationRecord
from ..store import leases, nodes, operations, outbox, tallies
from ..store.keeper import LeaseLost
from ..store.operations import CLUSTER_LANE, NODE_LANE
from ..store.transaction import Tx
from . import (
    audits,
    batches,
    handovers,
    hardware,
    machines,
    members,
    planning,
    power,
    relocations,
    repairs,
    solving,
    surveys,
)
from .attempt import Attempt, Cancelled, Paused, cause_of
from .bmcs import Stopping
from .runtime import Runtime

log = get_logger(__name__)

PLANNED_TOGETHER = 500
LONGEST_RETRY_SECONDS = 60

RECONCILERS: dict[str, Callable[[Attempt], None]] = {
    "solve": solving.solve,
    "power": power.switch_power,
    "power-many": batches.gather,
    "start": machines.start,
    "stop": machines.stop,
    "enlist": members.enlist,
    "retire": members.retire,
    "provision": members.provision,
    "compact": batches.gather,
    "drain": relocations.drain,
    "handover": handovers.hand_over,
    "replace": repairs.replace,
    "reprovision": repairs.reprovision,
    "inspect": hardware.inspect,
    "discover": hardware.discover,
    "audit": audits.audit,
    "survey": surveys.survey,
}
"""By type of operation, for all but those of a cluster's lane, which `planning` takes together."""


class _Suspect(Exception):
    """The lane's next operation has lost several workers."""


def run(runtime: Runtime, operation: OperationRecord) -> OperationRecord:
    """Work on the operation's lane if it is free. Gives the operation, as far as we know it."""
    lane = operation.lane
    picked: dict[str, OperationRecord] = {}

    def take_turn() -> None:
        try:
            handled = _run(runtime, lane, in_quarantine=False)
        except _Suspect:
            # One at a time, or those that only ran beside a killer would die with it and fail.
            with runtime.quarantine:
                handled = _run(runtime, lane, in_quarantine=True)
        picked.update((each.id, each) for each in handled if each.id == operation.id)

    if lane.startswith(CLUSTER_LANE):
        runtime.turnstile.run(lane, take_turn)
    else:
        take_turn()
    return picked.get(operation.id, operation)


def _run(runtime: Runtime, lane: str, *, in_quarantine: bool) -> list[OperationRecord]:
    attempt = None if runtime.stopping.is_set() else _begin(runtime, lane, in_quarantine)
    if attempt is None:
        return []
    with runtime.keeper.keeping(attempt.lease), bound_contextvars(operation=attempt.operation.id):
        try:
            _work(attempt)
        except (LeaseLost, Unavailable, Stopping, OutOfDate) as error:
            _hand_back(attempt, error)
    for each in attempt.operations:
        _log_outcome(each)
    return attempt.operations


def _begin(runtime: Runtime, lane: str, in_quarantine: bool) -> Attempt | None:
    holder = runtime.keeper.holder
    with runtime.database.write() as tx:
        lease = runtime.keeper.acquire(tx, lane, runtime.step_seconds)
        if lease is None:
            return None
        chosen = _choose(tx, lane)
        half = runtime.settings.max_attempts // 2
        lost_often = (each.error == outbox.WORKER_LOST and each.attempts > half for each in chosen)
        if not in_quarantine and any(lost_often):
            raise _Suspect
        picked = outbox.pick_up(tx, chosen, holder)
        if lost_by := lease.grant.lost_by:
            taken = LeaseTakenOver(
                lease=lane, token=lease.grant.token, holder=holder, previous_holder=lost_by
            )
            tx.emit(lane.partition("/")[2], taken, picked[0].id if picked else None)
        if not picked:
            leases.release(tx, lease.grant)
            return None
    attempt = Attempt(runtime, lease, picked)
    if lane.startswith(CLUSTER_LANE):
        attempt.cluster = lane.removeprefix(CLUSTER_LANE)
    return attempt


def _choose(tx: Tx, lane: str) -> list[OperationRecord]:
    ready = outbox.ready_in(tx, lane, PLANNED_TOGETHER)
    # One that has failed before goes alone, so that it cannot take the others down with it.
    suspects = [operation for operation in ready if operation.attempts > 1]
    if not suspects:
        return ready
    return [min(ready, key=lambda operation: operation.type not in ("place", "release"))]


def _work(attempt: Attempt) -> None:
    first = attempt.operation
    limit = attempt.runtime.settings.max_attempts
    try:
        if any(operation.cancelling for operation in attempt.operations):
            raise Cancelled
        if first.attempts > limit:
            message = f"its worker died or stopped responding, and {limit} attempts are spent"
            _fail(attempt, Cause(code="worker_lost", message=message))
        elif first.lane.startswith(CLUSTER_LANE):
            planning.plan(attempt)
        else:
            RECONCILERS[first.type](attempt)
    except Paused:
        pass
    except Cancelled:
        _cancel(attempt)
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
        with attempt.write(heed_cancel=False) as tx:
            attempt.release(tx)


def _cancel(attempt: Attempt) -> None:
    with attempt.write(heed_cancel=False) as tx:
        for stored in operations.get_many(tx, (each.id for each in attempt.held)):
            if stored.cancelling:
                operation = next(each for each in attempt.held if each.id == stored.id)
                operation.step = stored.step
                endings.abort(tx, operation, "cancelled", cause_of(stored))
        attempt.release(tx)


def _fail(attempt: Attempt, cause: Cause, retry_after: float | None = None) -> None:
    """With `retry_after`, an operation that has attempts left tries again, no sooner than that."""
    if attempt.released:
        return
    settings = attempt.runtime.settings
    cause = Cause(code=cause.code, message=storable(cause.message))
    with attempt.write(heed_cancel=False) as tx:
        if cause.code.startswith("bmc_"):
            tallies.add_bmc_errors(tx, [cause.code])
        asked_to_stop = operations.cancelling(tx, [each.id for each in attempt.held])
        for operation in attempt.held:
            if operation.id in asked_to_stop:
                outbox.put_down(tx, operation, 0)
            elif retry_after is None or operation.attempts >= settings.max_attempts:
                endings.abort(tx, operation, "failed", cause)
            else:
                back_off = settings.retry_seconds * 2 ** min(operation.attempts - 1, 20)
                seconds = max(back_off * random.uniform(0.5, 1), retry_after)
                outbox.put_down(
                    tx,
                    operation,
                    min(seconds, LONGEST_RETRY_SECONDS),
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
            with attempt.write(heed_cancel=False) as tx:
                attempt.release(tx)
    except LeaseLost:
        outlived_lease = attempt.unreported_request and not attempt.lease.handed_back
        if outlived_lease and attempt.operation.lane.startswith(NODE_LANE):
            _report_stale_request(attempt)
    except Unavailable:
        pass


def _report_stale_request(attempt: Attempt) -> None:
    """Our request may have landed after a newer one. Say so, and have the node looked at."""
    node = attempt.operation.args["node"]
    runtime = attempt.runtime
    log.warning("a request may have reached the BMC after the lease ended", node=node)
    with suppress(Unavailable), runtime.database.write() as tx:
        if nodes.get(tx, node):
            stale = NodePowerStale(node=node, worker=runtime.keeper.holder)
            tx.emit(node, stale, attempt.operation.id)
            # More than once, since a server takes a while to obey.
            for delay_seconds in (0, 1, 3, 10, 30):
                wakeups.survey(tx, [node], delay=delay_seconds)


def _log_outcome(operation: OperationRecord) -> None:
    if operation.state == "running" or (operation.routine and operation.state != "failed"):
        return
    facts = {"operation": operation.id, "type": operation.type, "target": operation.target}
    if operation.error:
        facts |= {"code": operation.error["code"], "cause": operation.error["message"]}
    log.info(f"operation {operation.state}", **facts)
