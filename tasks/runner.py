"""Runs an operation: takes its lane's lease, and calls its handler."""

from collections.abc import Sequence
from concurrent.futures import as_completed
from typing import Any, cast

from structlog.contextvars import bound_contextvars

from ..control.operations import handlers
from ..control.placement.order import OF_A_SET
from ..models.records import OperationRecord
from ..store import leases, outbox
from ..store.db.transaction import Tx
from ..store.operations import CLUSTER_LANE, Op
from . import node_runner
from .engine import failures, node_run
from .engine.attempt import Attempt, Run, announce_takeover
from .engine.handlers import HANDLERS, NODE_HANDLERS, PLANNING_STEPS
from .engine.node_run import NodeRun
from .engine.runtime import Runtime
from .placement.round import plan_round

PLANNED_TOGETHER = 500

handlers.load(__name__.rpartition(".")[0], [HANDLERS, NODE_HANDLERS, PLANNING_STEPS])


class _Suspect(Exception):
    """The lane's next operation has lost several workers."""


def run(runtime: Runtime, operation: OperationRecord, lanes: Sequence[str] = ()) -> OperationRecord:
    """Work on the operation's lane if it is free, and on other nodes' `lanes` beside it.

    Return the operation as we last saw it.
    """
    handled: list[OperationRecord] = []
    if operation.kind in NODE_HANDLERS:
        firsts = node_runner.start(runtime, [operation.lane, *lanes])
        for first in as_completed(firsts):
            if (result := first.result()) == "alone":
                handled += _run_alone(runtime, firsts[first])
            elif result:
                handled.append(result)
    elif operation.lane.startswith(CLUSTER_LANE):
        lane = operation.lane
        runtime.single_flight.run(lane, lambda: handled.extend(_run_alone(runtime, lane)))
    else:
        handled = _run_alone(runtime, operation.lane)
    return next((each for each in reversed(handled) if each.id == operation.id), operation)


def _run_alone(runtime: Runtime, lane: str) -> list[OperationRecord]:
    try:
        return _run(runtime, lane, in_quarantine=False)
    except _Suspect:
        # One at a time, or those that only ran beside a killer would die with it and fail.
        with runtime.quarantine:
            return _run(runtime, lane, in_quarantine=True)


def _run(runtime: Runtime, lane: str, *, in_quarantine: bool) -> list[OperationRecord]:
    attempt = None if runtime.stopping.is_set() else _begin(runtime, lane, in_quarantine)
    if attempt is None:
        return []
    with runtime.renewer.renewing(attempt.lease), bound_contextvars(operation=attempt.operation.id):
        if isinstance(attempt, NodeRun):
            runtime.drivers.wait_for(node_runner.take_turn(cast("NodeRun[Any, Any]", attempt)))
        else:
            _take_turn(attempt)
    for each in attempt.operations:
        failures.log_outcome(each)
    return attempt.operations


def _begin(runtime: Runtime, lane: str, in_quarantine: bool) -> Attempt | None:
    with runtime.database.write() as tx:
        lease = runtime.renewer.acquire(tx, lane, runtime.step_seconds)
        if lease is None:
            return None
        chosen = _choose(runtime, tx, lane)
        if not in_quarantine and any(failures.is_suspect(runtime, each) for each in chosen):
            raise _Suspect
        claimed = outbox.claim(tx, chosen, runtime.renewer.holder)
        first = min(claimed, key=lambda each: each.routine, default=None)
        announce_takeover(tx, runtime, lease, first and first.id)
        if not claimed:
            leases.release(tx, [lease.grant])
            return None
        if lane.startswith(CLUSTER_LANE):
            attempt = Attempt(runtime, lease, claimed)
            attempt.cluster = lane.removeprefix(CLUSTER_LANE)
            return attempt
        op = Op(claimed[0].kind, claimed[0])
        if op.kind not in NODE_HANDLERS:
            return Run(runtime, lease, op)
        node_run.load(tx, [on_node := NodeRun(runtime, lease, op)])
        return on_node


def _choose(runtime: Runtime, tx: Tx, lane: str) -> list[OperationRecord]:
    ready = outbox.ready_in(tx, lane, PLANNED_TOGETHER if lane.startswith(CLUSTER_LANE) else 1)
    if not any(_must_go_alone(runtime, operation) for operation in ready):
        return ready
    return [min(ready, key=lambda operation: operation.kind not in OF_A_SET)]


def _must_go_alone(runtime: Runtime, operation: OperationRecord) -> bool:
    """Whether it has failed in a way that could take the others of its round down with it.

    One lost worker is no sign of that, and sets that are planned apart leave each other no room.
    """
    if operation.error == outbox.WORKER_LOST:
        return failures.is_suspect(runtime, operation)
    return operation.attempts > 1


def _take_turn(attempt: Attempt) -> None:
    try:
        failures.check_start(attempt)
        if attempt.was_parked:
            with attempt.write():
                pass
        if attempt.operation.lane.startswith(CLUSTER_LANE):
            plan_round(attempt)
        else:
            _call_handler(cast("Run[Any, Any]", attempt))
        attempt.finish()
    except Exception as error:
        failures.settle(attempt, error)


def _call_handler(run: Run[Any, Any]) -> None:
    outcome = HANDLERS[run.op.kind](run)
    if run.held:
        with run.write() as tx:
            run.commit(tx, outcome)
