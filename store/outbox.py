"""An operation's row as an outbox entry: when it is due, and who is working on it.

`due_at` is when to publish a wake-up. Publishing moves it on, so a lost message is sent again;
picking the operation up clears it, and from then on the lease stands guard instead.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Double,
    Update,
    bindparam,
    case,
    cast,
    func,
    literal_column,
    or_,
    select,
    update,
)

from ..models.records import OperationRecord
from ..models.states import WaitReason
from .db import notifications
from .db.dialects import NOT_DURABLE, NOW, among, among_locked
from .db.schema import leases, operations
from .db.statements import Prepared
from .db.transaction import Tx
from .operations import NODE_LANE, OPEN, change

WORKER_LOST = {"code": "worker_lost", "message": "its worker died or stopped responding"}

_RESEND_SECONDS = case({0: 2, 1: 4, 2: 8, 3: 15, 4: 30, 5: 60}, value=operations.c.sent, else_=120)

_older = operations.alias("older")
ITS_TURN = or_(
    ~operations.c.lane.startswith(NODE_LANE),
    ~select(_older.c.number)
    .where(
        _older.c.lane == operations.c.lane,
        _older.c.number < operations.c.number,
        _older.c.finished_at.is_(None),
        _older.c.waiting_for.is_distinct_from(WaitReason.PAUSED.value),
    )
    .exists(),
)
# Behind a backlog, a message that has not come is not lost, and another would only add to it.
_BACKLOG_SECONDS = (
    select(cast(func.count(), Double) / 50)
    .where(_older.c.finished_at.is_(None), _older.c.sent > 0)
    .scalar_subquery()
)
_IN_LANE = (operations.c.lane == bindparam("in_lane"), OPEN)
# A subquery, since PostgreSQL will not search an index for the value of a moving clock.
_IS_DUE = operations.c.due_at <= select(NOW).scalar_subquery()

_DUE = (
    select(operations.c.number)
    .where(_IS_DUE, ~operations.c.held, ITS_TURN)
    .order_by(operations.c.due_at)
    .limit(bindparam("most"))
)
_LANE_IS_BUSY = (
    select(_older.c.number)
    .where(
        _older.c.lane == literal_column("operations.lane"),
        _older.c.number != literal_column("operations.number"),
        _older.c.finished_at.is_(None),
        or_(_older.c.held, _older.c.sent > 0),
    )
    .exists()
)
_CLAIM = Prepared(
    update(operations)
    .where(among_locked(operations.c.number, _DUE, skip_locked=True), NOT_DURABLE)
    .values(
        due_at=NOW + _RESEND_SECONDS + _BACKLOG_SECONDS,
        sent=operations.c.sent + 1,
        published_at=case(
            (operations.c.sent == 0, operations.c.due_at), else_=operations.c.published_at
        ),
    )
    .returning(*operations.c["number", "id", "type", "args", "lane", "sent", "waiting_for"])
    .returning(_LANE_IS_BUSY.label("lane_is_busy"))
)
_NEXT_DUE = Prepared(
    select(operations.c.due_at - NOW)
    .where(operations.c.due_at.is_not(None), ~operations.c.held, ITS_TURN)
    .order_by(operations.c.due_at)
    .limit(1)
)
_READY = Prepared(
    select(operations)
    .where(*_IN_LANE, or_(operations.c.sent > 0, _IS_DUE), ITS_TURN)
    .order_by(operations.c.number)
    .limit(bindparam("most"))
)
_READY_ON_NODES = Prepared(
    select(operations)
    .where(
        among(operations.c.lane),
        OPEN,
        or_(operations.c.sent > 0, _IS_DUE, among(operations.c.id, "watched")),
        ITS_TURN,
    )
    .order_by(operations.c.number)
)


def _locking(*conditions: ColumnElement[bool], skip_locked: bool = False) -> Update:
    """Update open operations, which are locked in the order that every transaction keeps."""
    chosen = select(operations.c.number).where(OPEN, *conditions).order_by(operations.c.number)
    locked = among_locked(operations.c.number, chosen, skip_locked=skip_locked)
    return update(operations).where(locked)


def _claiming(*, skip_locked: bool) -> Prepared:
    claiming = _locking(among(operations.c.id), skip_locked=skip_locked).values(
        state="running",
        worker=bindparam("holder"),
        held=True,
        due_at=None,
        sent=0,
        attempts=case((operations.c.attempts == 0, 1), else_=operations.c.attempts),
    )
    return Prepared(claiming.returning(operations))


_CLAIM_FOR_WORKER = {skip: _claiming(skip_locked=skip) for skip in (False, True)}
_SEND_AGAIN = _locking(operations.c.sent > 0, skip_locked=True).values(due_at=NOW, sent=0)
_first_sent = (
    select(_older.c.number)
    .where(_older.c.lane == bindparam("in_lane"), _older.c.finished_at.is_(None), _older.c.sent > 0)
    .order_by(_older.c.number)
    .limit(1)
    .scalar_subquery()
)
_PUT_OFF = Prepared(
    update(operations)
    .where(*_IN_LANE, operations.c.sent > 0, operations.c.due_at < NOW + 5)
    .values(due_at=NOW + 15)
)
_REQUEUE_LANE = Prepared(
    update(operations)
    .where(*_IN_LANE, or_(operations.c.held, operations.c.number == _first_sent))
    .values(due_at=NOW, sent=0, held=False)
)
_DUE_NOW = {"due_at": NOW, "sent": 0, "held": False}
_UNDONE = or_(operations.c.held, operations.c.sent > 0)
_WATCHES = (WaitReason.POWER_CHANGE.value, WaitReason.SHUTDOWN.value)
_WATCHED = or_(*(operations.c.waiting_for == reason for reason in _WATCHES))
_REQUEUE_NODES = Prepared(_locking(among(operations.c.lane), _UNDONE).values(_DUE_NOW))
_HAND_BACK = Prepared(_locking(among(operations.c.lane), or_(_UNDONE, _WATCHED)).values(_DUE_NOW))


def claim_due(tx: Tx, most: int) -> list[Any]:
    """Return the wake-ups that are due, which the caller must now publish."""
    due = sorted(tx.run(_CLAIM, most=most), key=lambda row: row.number)
    tx.topics.update(notifications.woken(row.id) for row in due if row.waiting_for in _WATCHES)
    return due


def seconds_until_due(tx: Tx) -> float | None:
    return tx.run(_NEXT_DUE).scalar()


def send_all_again(tx: Tx) -> None:
    """Make every sent wake-up due again, since its message may be lost or with a dead worker."""
    if tx.run(_SEND_AGAIN).rowcount:
        tx.topics.add(notifications.DUE)


def mark_delivered(tx: Tx, operation: str) -> None:
    """Mark an operation as sent, since its first message came from outside and is in our hands."""
    row = update(operations).where(operations.c.id == operation, OPEN)
    tx.run(row.values(sent=1, published_at=NOW, due_at=NOW + 2))


def ready_in(tx: Tx, lane: str, most: int) -> list[OperationRecord]:
    """Return what the lane's holder may work on. A duplicate message cuts no wait short."""
    return tx.records(OperationRecord, _READY, in_lane=lane, most=most)


def ready_on_nodes(tx: Tx, lanes: list[str], watched: list[str]) -> dict[str, OperationRecord]:
    """Return each node lane's next operation, if it is ready. One that was `watched` always is."""
    ready = tx.records(OperationRecord, _READY_ON_NODES, among=lanes, watched=watched)
    return {operation.lane: operation for operation in reversed(ready)}


def claim(
    tx: Tx, chosen: Sequence[OperationRecord], holder: str, *, skip_locked: bool = False
) -> list[OperationRecord]:
    if not (ids := [operation.id for operation in chosen]):
        return []
    held = tx.records(OperationRecord, _CLAIM_FOR_WORKER[skip_locked], among=ids, holder=holder)
    return sorted(held, key=lambda operation: operation.number)


def requeue_after(tx: Tx, operation: OperationRecord, delay_seconds: float, **columns: Any) -> None:
    change(tx, operation, due_in=float(delay_seconds), held=False, **columns)
    tx.topics.add(notifications.DUE)


def requeue_lane(tx: Tx, lane: str) -> None:
    """Make due what a lane's holder leaves undone, and the first operation that found it busy.

    That one's message brings a holder for all the others, so theirs need not be sent again.
    """
    if tx.run(_REQUEUE_LANE, in_lane=lane).rowcount:
        tx.run(_PUT_OFF, in_lane=lane)
        tx.topics.add(notifications.DUE)


def requeue_nodes(tx: Tx, lanes: Collection[str]) -> None:
    """Make due what the holders of these node lanes leave undone, and what found them busy."""
    if tx.run_among(_REQUEUE_NODES, lanes).rowcount:
        tx.topics.add(notifications.DUE)


def hand_back(tx: Tx, lanes: Collection[str]) -> None:
    """Make due the work of lanes whose holder has gone, with the servers that it was watching."""
    tx.run_among(_HAND_BACK, (lane for lane in lanes if lane.startswith(NODE_LANE)))
    for lane in lanes:
        if not lane.startswith(NODE_LANE):
            requeue_lane(tx, lane)
    tx.topics.add(notifications.DUE)


def take_back(tx: Tx, lanes: Collection[str]) -> None:
    """Requeue the work of expired leases. The lost attempt counts, so a crash cannot loop."""
    # One that was asked to stop keeps the cause that it was given.
    lost = _locking(among(operations.c.lane), operations.c.held, ~operations.c.cancelling)
    tx.run_among(lost.values(attempts=operations.c.attempts + 1, error=WORKER_LOST), lanes)
    hand_back(tx, lanes)


def revive_stuck(tx: Tx) -> int:
    """Make due what nothing else would: not ended, not waiting, and not under a lease."""
    guarded = select(leases.c.key).where(
        leases.c.key == operations.c.lane, leases.c.holder.is_not(None)
    )
    stuck = select(operations.c.number).where(
        OPEN, or_(operations.c.held, operations.c.due_at.is_(None)), ~guarded.exists()
    )
    revived = 0
    for row in tx.run(stuck.add_columns(operations.c.lane)):
        # With the lease's row locked, nobody is half-way through picking it up.
        tx.run(select(leases.c.key).where(leases.c.key == row.lane).with_for_update())
        if tx.run(stuck.where(operations.c.number == row.number)).first():
            due = update(operations).where(operations.c.number == row.number, OPEN)
            revived += tx.run(due.values(due_at=NOW, held=False, sent=0)).rowcount
            tx.topics.add(notifications.DUE)
    return revived
