"""Whether automation is paused, and the operations that are waiting for it to resume."""

from typing import NamedTuple

from sqlalchemy import delete, func, select, update

from ..models.records import OperationRecord
from .db import notifications
from .db.dialects import NOW, among_locked
from .db.schema import operations, pauses
from .db.statements import Prepared
from .db.transaction import Tx
from .operations import OPEN, PARKED

_GET = Prepared(select(*pauses.c["paused_by", "reason", "since", "restored_through"]))


class Pause(NamedTuple):
    by: str | None
    reason: str | None
    since: float
    restored_through: int


def get(tx: Tx) -> Pause | None:
    row = tx.run(_GET).first()
    return Pause(*row) if row else None


def save(tx: Tx, by: str | None, reason: str | None, *, restored: bool) -> None:
    last = tx.run(select(func.max(operations.c.number))).scalar() if restored else None
    remove(tx)
    row = {"name": "automation", "paused_by": by, "reason": reason, "restored_through": last or 0}
    tx.run(pauses.insert().values(since=NOW, **row))
    tx.topics.add(notifications.PAUSED)


def remove(tx: Tx) -> None:
    tx.run(delete(pauses))


def unpark_all(tx: Tx) -> None:
    """Make the parked operations due. One that is locked is skipped, and looks again by itself."""
    parked = select(operations.c.number).where(OPEN, PARKED)
    unparking = update(operations).where(
        among_locked(operations.c.number, parked, skip_locked=True)
    )
    tx.run(unparking.values(waiting_for=None, due_at=NOW, sent=0))
    tx.topics.add(notifications.DUE)


def open_operations(tx: Tx) -> list[OperationRecord]:
    return tx.records(OperationRecord, select(operations).where(OPEN).order_by(operations.c.number))


def standing_since(tx: Tx, number: int, types: list[str]) -> list[OperationRecord]:
    """Return users' later operations of these types, unless they failed or were cancelled."""
    query = select(operations).where(
        operations.c.number > number,
        operations.c.type.in_(types),
        ~operations.c.routine,
        operations.c.state.not_in(["failed", "cancelled"]),
    )
    return tx.records(OperationRecord, query.order_by(operations.c.number))
