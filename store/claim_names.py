"""Reads which machines hold which nodes, without the specs that make up most of a claim."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import select

from .db.dialects import among
from .db.schema import claims
from .db.statements import Prepared
from .db.transaction import Tx

_ON_NODES = Prepared(select(claims.c.node, claims.c.machine).where(among(claims.c.node)))


def by_node(tx: Tx, nodes: Iterable[str]) -> defaultdict[str, list[str]]:
    held: defaultdict[str, list[str]] = defaultdict(list)
    for node, machine in tx.run_among(_ON_NODES, nodes):
        held[node].append(machine)
    return held
