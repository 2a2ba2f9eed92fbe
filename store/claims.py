"""Reading claims."""

from collections.abc import Iterable

from sqlalchemy import bindparam, literal_column, select

from ..models.records import ClaimRecord
from .db.dialects import among
from .db.schema import claims, nodes
from .db.statements import Prepared
from .db.transaction import Tx

_ALL = select(claims).order_by(claims.c.machine, claims.c.node)
_ON_NODE = Prepared(_ALL.where(claims.c.node == bindparam("on_node")))
_ON_NODES = Prepared(_ALL.where(among(claims.c.node)))
_OF_MACHINES = Prepared(_ALL.where(among(claims.c.machine)))


def on_node(tx: Tx, node: str) -> list[ClaimRecord]:
    return tx.records(ClaimRecord, _ON_NODE, on_node=node)


def on_nodes(tx: Tx, names: Iterable[str]) -> list[ClaimRecord]:
    return tx.records_among(ClaimRecord, _ON_NODES, names)


def of_machines(tx: Tx, names: Iterable[str]) -> list[ClaimRecord]:
    return tx.records_among(ClaimRecord, _OF_MACHINES, names)


def of_set(tx: Tx, machine_set: str) -> list[ClaimRecord]:
    return tx.records(ClaimRecord, _ALL.where(claims.c.machine_set == machine_set))


def unsettled(tx: Tx, cluster: str) -> list[ClaimRecord]:
    """Return the cluster's claims in any state but `running`."""
    # Spelt out, so that the partial index serves.
    not_running = claims.c.state != literal_column("'running'")
    return tx.records(ClaimRecord, _ALL.join(nodes).where(nodes.c.cluster == cluster, not_running))
