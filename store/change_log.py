"""The change log's rows. They are only ever added, and purged when old."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, func, or_, select

from ..models.change_log import LogEntry, LogFilter
from ..models.field_changes import FieldChange, field_changes
from ..models.operations import moment
from .db.insertions import Insertion
from .db.schema import change_log
from .db.transaction import BATCH_ROWS, Tx

Condition = ColumnElement[bool]

_ADD = Insertion(change_log, from_now=["created_at"])
_HALF_A_TICK = 5e-7
"""An entry's time is shown rounded to a microsecond, and must be found again by that."""
_MOST_RENAMES = 100
"""How many of an object's renames are followed back."""


def add(tx: Tx, rows: Iterable[dict[str, Any]]) -> None:
    tx.add(_ADD, rows)


def matching(tx: Tx, wanted: LogFilter) -> list[Condition]:
    """Return the conditions that an entry must all meet."""
    equal = {"actor": wanted.by, "kind": wanted.kind}
    found = [change_log.c[column] == value for column, value in equal.items() if value is not None]
    if wanted.since:
        found.append(change_log.c.created_at >= _seconds(wanted.since) - _HALF_A_TICK)
    if wanted.until:
        found.append(change_log.c.created_at < _seconds(wanted.until) - _HALF_A_TICK)
    if (name := wanted.name) is not None:
        ever_so_named = (change_log.c.name == name, change_log.c.old_name == name)
        found.append(or_(*ever_so_named, *_under_earlier_names(tx, name)))
    return found


def other_than(kind: str) -> Condition:
    return change_log.c.kind != kind


def _seconds(time: datetime) -> float:
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()


def _under_earlier_names(tx: Tx, name: str) -> Iterator[Condition]:
    """Yield a condition for each stretch of the log in which the object had another name."""
    stretches: list[Condition] = [change_log.c.name == name]
    renames = select(change_log.c.number, change_log.c.kind, change_log.c.old_name)
    left = _MOST_RENAMES
    while stretches and left:
        query = renames.where(change_log.c.old_name.is_not(None), stretches.pop())
        for number, kind, old in tx.run(query.order_by(change_log.c.number.desc()).limit(left)):
            before = and_(change_log.c.kind == kind, change_log.c.number < number)
            # What comes before that name was last given up is about another object.
            deleted = and_(change_log.c.name == old, change_log.c.action == "delete")
            freed = select(func.max(change_log.c.number)).where(
                before, or_(deleted, change_log.c.old_name == old)
            )
            start = tx.run(freed).scalar_one() or 0
            stretches.append(and_(before, change_log.c.name == old, change_log.c.number > start))
            left -= 1
            yield stretches[-1]


def page(
    tx: Tx, chosen: Iterable[Condition], after: int | None, limit: int, *, newest_first: bool
) -> Iterator[LogEntry]:
    number = change_log.c.number
    query = select(change_log).order_by(number.desc() if newest_first else number).limit(limit)
    if after is not None:
        query = query.where(number < after if newest_first else number > after)
    return map(_entry, tx.run(query.where(*chosen)))


def _entry(row: Any) -> LogEntry:
    versions = (row.manifest, None) if row.action == "delete" else (None, row.manifest)
    return LogEntry(
        id=row.number,
        time=moment(row.created_at),
        by=row.actor,
        action=row.action,
        kind=row.kind,
        name=row.name,
        fields=[*field_changes(*versions), *map(FieldChange.model_validate, row.fields or ())],
        arguments=row.arguments or {},
        operation=row.operation,
    )


def purge(tx: Tx, before: float) -> int:
    """Delete a batch of old entries."""
    oldest = select(change_log.c.number, change_log.c.created_at).order_by(change_log.c.number)
    doomed = [row.number for row in tx.run(oldest.limit(BATCH_ROWS)) if row.created_at < before]
    return tx.run(delete(change_log).where(change_log.c.number.in_(doomed))).rowcount
