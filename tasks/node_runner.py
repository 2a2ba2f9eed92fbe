"""Runs the operations of many nodes at once on the event loop, with their leases in batches."""

import asyncio
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

from structlog.contextvars import bound_contextvars

from ..config.logs import get_logger
from ..models.errors import Unavailable
from ..models.records import OperationRecord
from ..store import leases, outbox
from ..store.db import notifications
from ..store.db.transaction import Tx
from ..store.lease_renewer import Lease, LeaseLost, fenced
from ..store.operations import Op
from .engine import failures, node_run
from .engine.attempt import announce_takeover
from .engine.batcher import GATHER_SECONDS
from .engine.handlers import NODE_HANDLERS
from .engine.node_run import NodeRun
from .engine.outcomes import Waiting
from .engine.runtime import Runtime

log = get_logger(__name__)

Handled: TypeAlias = OperationRecord | Literal["alone"] | None
"""`alone` if the lane's next operation needs a thread of its own."""

_Claimed: TypeAlias = NodeRun[Any, Any] | Lease | Literal["alone"] | None
"""A bare lease if we hold that, but somebody has the operation's row locked just now."""


@dataclass(frozen=True)
class _Lane:
    runtime: Runtime
    key: str
    watched: str | None = None
    """The operation whose server we have been watching."""


def start(runtime: Runtime, lanes: Sequence[str]) -> dict[Future[Handled], str]:
    """Begin on these lanes. Each future is done after one turn, though a watch may go on."""
    firsts = {Future[Handled](): lane for lane in dict.fromkeys(lanes)}
    runtime.drivers.spawn(*(_drive(_Lane(runtime, key), first) for first, key in firsts.items()))
    return firsts


async def take_turn(run: NodeRun[Any, Any]) -> None:
    """Call the handler, and deal with whatever it raises."""
    try:
        failures.check_start(run)
        if run.was_parked:
            await run.transact(lambda _: None)
        outcome = await NODE_HANDLERS[run.op.kind](run)
        if run.held:
            await run.transact(lambda tx: run.commit(tx, outcome))
    except Waiting:
        pass
    except Exception as error:
        await run.runtime.batcher.in_thread(partial(failures.settle, run, error))


async def _drive(lane: _Lane, first: Future[Handled]) -> None:
    def report(handled: Handled) -> None:
        if not first.done():
            first.set_result(handled)

    try:
        claimed = await lane.runtime.batcher.submit(_acquire, lane)
        if isinstance(claimed, NodeRun | Lease):
            lease = claimed if isinstance(claimed, Lease) else claimed.lease
            with lane.runtime.renewer.renewing(lease), suppress(LeaseLost):
                claimed = await _keep_lane(lane, claimed, report)
        report("alone" if claimed == "alone" else None)
    except Exception as error:
        # The lease, if we have it, expires and brings another holder.
        if not first.done():
            first.set_exception(error)
        elif not isinstance(error, Unavailable):
            log.exception("a watch broke", lane=lane.key)


async def _keep_lane(lane: _Lane, claimed: _Claimed, report: Callable[[Handled], None]) -> _Claimed:
    """Take turns, with a watch between each two, until one gives the lease up."""
    runtime, seen, login = lane.runtime, None, None
    while isinstance(claimed, NodeRun | Lease):
        if isinstance(claimed, Lease):
            await asyncio.sleep(GATHER_SECONDS)
            claimed = await runtime.batcher.submit(_resume, (lane, claimed))
            continue
        run = claimed
        # A refusal of the old password says nothing once the credential has changed.
        if run.op.id == lane.watched and run.login == login:
            run.last_look = seen
        run.may_watch = runtime.watcher.has_room
        with bound_contextvars(operation=run.op.id), _listening(run) as woken:
            await take_turn(run)
            failures.log_outcome(run.operation)
            report(run.operation)
            if run.watch is None:
                return None
            seen, login = await runtime.watcher.watch(run.watch, run.lease, woken), run.login
        lane = _Lane(runtime, lane.key, run.op.id)
        claimed = await runtime.batcher.submit(_resume, (lane, run.lease))
    return claimed


@contextmanager
def _listening(run: NodeRun[Any, Any]) -> Generator[asyncio.Event]:
    """Give an event that is set once the operation is cancelled, woken or paused."""
    woken, signals = asyncio.Event(), run.runtime.database.notifications
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, woken.set)
    with (
        signals.watching(notifications.ended(run.op.id), wake),
        signals.watching(notifications.woken(run.op.id), wake),
        signals.watching(notifications.PAUSED, wake),
    ):
        yield woken


def _acquire(lanes: list[_Lane]) -> list[_Claimed]:
    runtime = lanes[0].runtime
    if runtime.stopping.is_set():
        return [None] * len(lanes)
    with runtime.database.write() as tx:
        held = runtime.renewer.acquire_many(tx, [lane.key for lane in lanes], runtime.step_seconds)
        claimed = _claim(tx, runtime, held, [])
        for key, lease in held.items():
            run = claimed.get(key)
            announce_takeover(tx, runtime, lease, run.op.id if isinstance(run, NodeRun) else None)
    # Two messages may have named one lane.
    return [claimed.pop(lane.key, None) for lane in lanes]


def _resume(items: list[tuple[_Lane, Lease]]) -> list[_Claimed]:
    runtime = items[0][0].runtime
    with fenced(runtime.database, [lease for _, lease in items]) as (tx, ours):
        held = {lease.grant.key: lease for lease in ours}
        if runtime.stopping.is_set():
            leases.release(tx, [lease.grant for lease in ours])
            outbox.hand_back(tx, held)
            return [None] * len(items)
        claimed = _claim(tx, runtime, held, [lane.watched for lane, _ in items if lane.watched])
        # No task's thread is waiting to run these, so they need another message.
        outbox.requeue_nodes(tx, [key for key, found in claimed.items() if found == "alone"])
    return [claimed.get(lane.key) if lease in ours else None for lane, lease in items]


def _claim(
    tx: Tx, runtime: Runtime, held: dict[str, Lease], watched: list[str]
) -> dict[str, _Claimed]:
    """Claim each lane's next operation, and give up the leases of the lanes that have none."""
    if not held:
        return {}
    ready = outbox.ready_on_nodes(tx, list(held), watched)
    together = [
        each
        for each in ready.values()
        if each.kind in NODE_HANDLERS and not failures.is_suspect(runtime, each)
    ]
    # Waiting for one row while holding others could deadlock with a cancel.
    taken = outbox.claim(tx, together, runtime.renewer.holder, skip_locked=True)
    runs = [NodeRun(runtime, held[each.lane], Op(each.kind, each)) for each in taken]
    node_run.load(tx, runs)
    kept = {each.lane: held[each.lane] for each in together}
    leases.release(tx, [lease.grant for key, lease in held.items() if key not in kept])
    for run in runs:
        run.made_progress()
    by_lane = {run.operation.lane: run for run in runs}
    return {key: by_lane.get(key) or kept.get(key) or "alone" for key in ready}
