"""Counts the children of operations by outcome, without reading them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, case, func, select

from ..models.operations import Parts
from ..models.records import OperationRecord
from .db.dialects import among
from .db.schema import operations
from .db.statements import Prepared
from .db.transaction import Tx
from .operation_listing import ACTIVE
from .operations import OPEN


def _counting(
    is_open: ColumnElement[bool], whole: ColumnElement[Any], *joins: ColumnElement[bool]
) -> Prepared:
    outcome = case(
        (is_open, "open"),
        (operations.c.state != "succeeded", operations.c.state),
        (operations.c.result["skipped"].as_boolean(), "skipped"),
        else_="done",
    )
    children = (
        select(whole.label("parent"), outcome.label("outcome"), operations.c.waiting_for)
        .where(among(whole), ~operations.c.routine, *joins)
        .subquery()
    )
    keys = children.c.parent, children.c.outcome
    return Prepared(select(*keys, func.count(), func.max(children.c.waiting_for)).group_by(*keys))


_middle = operations.alias("middle")
_CHILDREN = _counting(ACTIVE, operations.c.parent)
_GRANDCHILDREN = _counting(OPEN, _middle.c.parent, operations.c.parent == _middle.c.id)


def count(tx: Tx, records: Collection[OperationRecord]) -> dict[str, Parts]:
    """Return the totals of each of these operations that has parts.

    A child counts as open for as long as one of its own parts is.
    """
    deep = {each.id for each in records if each.kind.parts == "grandchildren"}
    others = (each.id for each in records if each.id not in deep)
    return _totals(tx.run_among(_CHILDREN, others) + tx.run_among(_GRANDCHILDREN, deep))


def _totals(rows: Iterable[Any]) -> dict[str, Parts]:
    found: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for parent, outcome, number, waiting_for in rows:
        found[parent][outcome] = number
        if outcome == "open":
            found[parent]["waiting_for"] = waiting_for
    return {parent: Parts(**fields) for parent, fields in found.items()}
