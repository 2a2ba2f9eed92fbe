"""Counts the children of operations by outcome, without reading them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import case, func, select

from ..models.operations import Parts
from .db.dialects import among
from .db.schema import operations
from .db.transaction import Tx
from .operations import OPEN

_OUTCOME = case(
    (OPEN, "open"),
    (operations.c.state != "succeeded", operations.c.state),
    (operations.c.result["skipped"].as_boolean(), "skipped"),
    else_="done",
)
_children = (
    select(operations.c.parent, _OUTCOME.label("outcome"), operations.c.waiting_for)
    .where(among(operations.c.parent), ~operations.c.routine)
    .subquery()
)
_KEYS = _children.c.parent, _children.c.outcome
_COUNT = select(*_KEYS, func.count(), func.max(_children.c.waiting_for)).group_by(*_KEYS)


def count(tx: Tx, parents: Iterable[str]) -> dict[str, Parts]:
    """Return the totals of each of these operations that has children."""
    found: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for parent, outcome, number, waiting_for in tx.run_among(_COUNT, parents):
        found[parent][outcome] = number
        if outcome == "open":
            found[parent]["waiting_for"] = waiting_for
    return {parent: Parts(**fields) for parent, fields in found.items()}
