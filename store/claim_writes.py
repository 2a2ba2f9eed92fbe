"""Statements that write claims. Only `control.machines.transitions` may import them.

They also keep the `usage` ledger, by which the database refuses a claim that does not fit.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, update

from ..models.records import ClaimRecord
from .db.insertions import Insertion, Upsert
from .db.schema import claims, usage
from .db.statements import Prepared
from .db.transaction import Tx
from .db.updates import Update

# Occupancy is one more resource: an exclusive claim takes all of it, and a shared one a little.
# So the one constraint also keeps shared and exclusive claims apart.
_OCCUPANCY = ""
_WHOLE_NODE = 2**40
_ADD = Insertion(claims)
_TAKE = Upsert(usage, add=["used"])
_CHANGE = Update(claims, ["machine", "node"])
_REMOVE = Prepared(
    delete(claims).where(
        claims.c.machine == bindparam("of_machine"), claims.c.node == bindparam("on_node")
    )
)
_GIVE_BACK = Prepared(
    update(usage)
    .where(usage.c.node == bindparam("on_node"), usage.c.resource == bindparam("of_resource"))
    .values(used=usage.c.used - bindparam("amount"))
)


def add(tx: Tx, new: Sequence[ClaimRecord], capacities: Mapping[str, Mapping[str, int]]) -> None:
    """Store claims, given each node's resources. Raises IntegrityError if one does not fit."""
    tx.add(_ADD, map(vars, new))
    rows = (
        {
            "node": node,
            "resource": resource,
            "used": amount,
            "capacity": _WHOLE_NODE
            if resource == _OCCUPANCY
            else capacities[node].get(resource, 0),
        }
        for (node, resource), amount in _usage(new).items()
    )
    tx.add(_TAKE, rows)


def change(tx: Tx, changed: Sequence[ClaimRecord], **columns: Any) -> None:
    tx.update(_CHANGE, ({"machine": c.machine, "node": c.node, **columns} for c in changed))
    for claim in changed:
        vars(claim).update(columns)


def save_unready(tx: Tx, failed: Sequence[tuple[ClaimRecord, str]]) -> None:
    rows = (
        {"machine": c.machine, "node": c.node, "unready_at": tx.now, "unready_reason": why}
        for c, why in failed
    )
    tx.update(_CHANGE, rows)


def save_starts(tx: Tx, changed: Sequence[ClaimRecord]) -> None:
    tx.update(_CHANGE, ({"machine": c.machine, "node": c.node, "start": c.start} for c in changed))


def remove(tx: Tx, freed: Sequence[ClaimRecord]) -> None:
    tx.run_many(_REMOVE, ({"of_machine": c.machine, "on_node": c.node} for c in freed))
    rows = (
        {"on_node": node, "of_resource": resource, "amount": amount}
        for (node, resource), amount in _usage(freed).items()
    )
    tx.run_many(_GIVE_BACK, rows)


def _usage(found: Iterable[ClaimRecord]) -> Counter[tuple[str, str]]:
    amounts: Counter[tuple[str, str]] = Counter()
    for claim in found:
        taken = {_OCCUPANCY: _WHOLE_NODE} if claim.exclusive else {**claim.resources, _OCCUPANCY: 1}
        amounts.update({(claim.node, name): amount for name, amount in taken.items() if amount})
    return amounts
