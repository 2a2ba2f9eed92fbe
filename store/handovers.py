"""Finds open handovers by what they wait for. Each function gives their ids, by machine."""

from sqlalchemy import select

from ..models.operation_types import HANDOVER
from ..models.states import WaitReason
from .db.schema import operations
from .db.statements import Prepared
from .db.transaction import Tx
from .operations import OPEN

_ALL = select(operations.c.target, operations.c.id).where(OPEN, operations.c.type == HANDOVER.name)
_FOR_OTHERS = _ALL.where(operations.c.waiting_for == WaitReason.OTHER_MOVES.value)
_WAITING = Prepared(_FOR_OTHERS)
_ANY_WAITING = Prepared(_FOR_OTHERS.limit(1))
_BEGUN = Prepared(_ALL.where(operations.c.step.is_not(None)))
_NOT_WAITING = Prepared(
    _ALL.where(operations.c.waiting_for.is_distinct_from(WaitReason.OTHER_MOVES.value))
)


def waiting_for_others(tx: Tx) -> dict[str, str]:
    return {row.target: row.id for row in tx.run(_WAITING)}


def any_waiting_for_others(tx: Tx) -> bool:
    return tx.run(_ANY_WAITING).first() is not None


def with_two_copies(tx: Tx) -> dict[str, str]:
    """Return those that have been granted their budget."""
    return {row.target: row.id for row in tx.run(_BEGUN)}


def making_progress(tx: Tx) -> dict[str, str]:
    """Return those that wait for no other move."""
    return {row.target: row.id for row in tx.run(_NOT_WAITING)}
