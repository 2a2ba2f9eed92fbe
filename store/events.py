"""Events: numbered after commit, read by number, and published from a cursor."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from ..models.events import Event
from ..models.operations import moment
from . import metrics
from .db.database import Database
from .db.schema import counters, events
from .db.statements import Prepared
from .db.transaction import BATCH_ROWS, Tx

NUMBERED = "events_numbered"
PUBLISHED = "events_published"

_UNNUMBERED = select(events.c.number).where(events.c.sequence.is_(None)).order_by(events.c.number)
_ranked = (
    select(events.c.number, func.row_number().over(order_by=events.c.number).label("rank"))
    .where(events.c.number.in_(_UNNUMBERED.limit(BATCH_ROWS).correlate(None)))
    .subquery()
)
_NUMBER = Prepared(
    update(events)
    .where(events.c.number == _ranked.c.number)
    .values(sequence=_ranked.c.rank + bindparam("last"))
    .returning(events.c.type, events.c.data)
)
_ANY_UNNUMBERED = Prepared(_UNNUMBERED.limit(1))
_FOLLOWING = Prepared(
    select(events)
    .where(events.c.sequence > bindparam("after"))
    .order_by(events.c.sequence)
    .limit(bindparam("most"))
)
_VALUE = select(counters.c.value).where(counters.c.name == bindparam("counter"))
_COUNTER = Prepared(_VALUE)
_COUNTER_LOCKED = Prepared(_VALUE.with_for_update())
_ADVANCE = Prepared(
    update(counters)
    .where(counters.c.name == bindparam("counter"), counters.c.value < bindparam("to"))
    .values(value=bindparam("to"))
)


def number_committed(database: Database) -> None:
    """Number what has been committed. The counter's row lock admits one sequencer at a time."""
    with database.read() as tx:
        more = tx.run(_ANY_UNNUMBERED).first() is not None
    while more:
        with database.write() as tx:
            more = _number_batch(tx)


def newest(tx: Tx) -> int:
    """Return the sequence of the last committed event, numbering in `tx` any that have none."""
    more = tx.run(_ANY_UNNUMBERED).first() is not None
    while more:
        more = _number_batch(tx)
    return position(tx, NUMBERED)


def _number_batch(tx: Tx) -> bool:
    """Return whether more may be left."""
    last = tx.run(_COUNTER_LOCKED, counter=NUMBERED).scalar_one()
    numbered = tx.run(_NUMBER, last=last)
    advance(tx, NUMBERED, last + len(numbered))
    metrics.add_events(tx, numbered)
    return len(numbered) == BATCH_ROWS


def position(tx: Tx, counter: str) -> int:
    return tx.run(_COUNTER, counter=counter).scalar_one()


def advance(tx: Tx, counter: str, to: int) -> None:
    tx.run(_ADVANCE, counter=counter, to=to)


def page(
    tx: Tx, after: int | None, limit: int, *, newest_first: bool = False, **equal: str | None
) -> list[Event]:
    sequence = events.c.sequence
    query = select(events).order_by(sequence.desc() if newest_first else sequence).limit(limit)
    query = query.where(sequence.is_not(None))
    if after is not None:
        query = query.where(sequence < after if newest_first else sequence > after)
    filters = (events.c[name] == value for name, value in equal.items() if value is not None)
    return list(map(_event, tx.run(query.where(*filters))))


def following(tx: Tx, after: int, most: int) -> list[Event]:
    return list(map(_event, tx.run(_FOLLOWING, after=after, most=most)))


def first_of(tx: Tx, most: int, *conditions: ColumnElement[bool]) -> list[Event]:
    query = select(events).where(*conditions).order_by(events.c.sequence).limit(most)
    return list(map(_event, tx.run(query)))


def _event(row: Any) -> Event:
    return Event(
        id=row.id,
        type=row.type,
        subject=row.subject,
        time=moment(row.created_at),
        sequence=row.sequence,
        operation=row.operation,
        data=row.data,
    )


def expired(tx: Tx, before: float) -> list[int]:
    """Return the sequences of a batch of old events, but none that is still to be published."""
    oldest = (
        select(events.c.sequence, events.c.created_at)
        .where(events.c.sequence <= position(tx, PUBLISHED))
        .order_by(events.c.sequence)
        .limit(BATCH_ROWS)
    )
    return [row.sequence for row in tx.run(oldest) if row.created_at < before]


def remove(tx: Tx, sequences: Collection[int]) -> int:
    return tx.run(delete(events).where(events.c.sequence.in_(sequences))).rowcount
