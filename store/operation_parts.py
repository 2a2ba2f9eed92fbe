"""Counts the children of operations by outcome, without reading them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, case, func, select

from ..models.operations import Parts
from .db.dialects import among
from .db.schema import operations
from .db.transaction import Tx
from .operations import ACTIVE, OPEN


def _counting(
    is_open: ColumnElement[bool], whole: ColumnElement[Any], *joins: ColumnElement[bool]
) -> Select[Any, Any, int, Any]:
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
    return select(*keys, func.count(), func.max(children.c.waiting_for)).group_by(*keys)


_middle = operations.alias("middle")
_COUNT = _counting(OPEN, operations.c.parent)
_COUNT_DEEP = _counting(ACTIVE, operations.c.parent)
_COUNT_GRANDCHILDREN = _counting(OPEN, _middle.c.parent, operations.c.parent == _middle.c.id)


def count(tx: Tx, parents: Iterable[str], *, deep: bool = False) -> dict[str, Parts]:
    """Return the totals of each of these operations that has children.

    With `deep`, a child counts as open for as long as one of its own parts is.
    """
    return _totals(tx.run_among(_COUNT_DEEP if deep else _COUNT, parents))


def count_grandchildren(tx: Tx, ids: Iterable[str]) -> dict[str, Parts]:
    """Return the totals of each of these operations whose children have children."""
    return _totals(tx.run_among(_COUNT_GRANDCHILDREN, ids))


def _totals(rows: Iterable[Any]) -> dict[str, Parts]:
    found: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for parent, outcome, number, waiting_for in rows:
        found[parent][outcome] = number
        if outcome == "open":
            found[parent]["waiting_for"] = waiting_for
    return {parent: Parts(**fields) for parent, fields in found.items()}
