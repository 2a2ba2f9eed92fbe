"""Lists operations a page at a time, by the filters that the API offers."""

from sqlalchemy import ColumnElement, func, select, union

from ..models.records import OperationRecord
from .db.schema import operations
from .db.transaction import Tx
from .operations import OPEN

_part, _whole = operations.alias("part"), operations.alias("whole")
_OPEN_PART = _part.c.finished_at.is_(None), ~_part.c.routine
# The ids come from the open rows alone. `coalesce` keeps nulls out, as NOT IN needs: a test of
# `parent` for null would have SQLite walk through every part that has ended.
ACTIVE = operations.c.id.in_(
    union(
        select(_part.c.id).where(_part.c.finished_at.is_(None)),
        select(func.coalesce(*_part.c["parent", "id"])).where(*_OPEN_PART),
        select(func.coalesce(*_whole.c["parent", "id"])).where(
            *_OPEN_PART, _whole.c.id == _part.c.parent
        ),
    )
)
"""It has not ended, or a child or grandchild has not: a placement ends before its starts do."""


def page(
    tx: Tx, after: int | None, limit: int, *, newest_first: bool, **equal: str | bool | None
) -> list[OperationRecord]:
    number = operations.c.number
    query = select(operations).order_by(number.desc() if newest_first else number).limit(limit)
    if after is not None:
        query = query.where(number < after if newest_first else number > after)
    return tx.records(OperationRecord, query.where(*matching(**equal)))


def matching(**equal: str | bool | None) -> list[ColumnElement[bool]]:
    """Return a condition for each column that is given, and for `ended`, `active`, `top_level`."""
    tests = {"ended": ~OPEN, "active": ACTIVE, "top_level": operations.c.parent.is_(None)}
    return [
        (tests[name] if value else ~tests[name]) if name in tests else operations.c[name] == value
        for name, value in equal.items()
        if value is not None
    ]
