"""Statements that write nodes. Only `control.nodes.transitions` may import them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import delete, update

from ..models.records import NodeRecord
from .db.dialects import among
from .db.insertions import Insertion
from .db.schema import nodes
from .db.transaction import Tx, batches
from .db.updates import Update

_ADD = Insertion(nodes)
_CHANGE = Update(nodes, ["name"])


def add(tx: Tx, rows: Iterable[Mapping[str, Any]]) -> None:
    tx.add(_ADD, rows)


def replace(tx: Tx, edited: Sequence[NodeRecord]) -> None:
    """Overwrite every column of these nodes."""
    # Two nodes may be swapping BMCs, and the unique index is checked row by row.
    tx.run_among(
        update(nodes).where(among(nodes.c.name)).values(bmc_origin=None), (n.name for n in edited)
    )
    for batch in batches(edited):
        tx.update(_CHANGE, ({**vars(node), "revision": node.revision + 1} for node in batch))


def change(tx: Tx, node: NodeRecord, **columns: Any) -> None:
    columns["revision"] = node.revision + 1
    tx.update(_CHANGE, [{"name": node.name, **columns}])
    vars(node).update(columns)


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(nodes).where(nodes.c.name == name))
