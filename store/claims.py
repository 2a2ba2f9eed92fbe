"""Reading claims."""

import json
from collections.abc import Iterable

from sqlalchemy import Text, bindparam, cast, func, literal_column, select

from ..models.records import ClaimRecord
from .boots import BOOTED_REVISION, OF_CLAIM
from .db.dialects import among
from .db.schema import boots, claims, nodes
from .db.statements import Prepared
from .db.transaction import Tx

_ALL = select(claims).order_by(claims.c.machine, claims.c.node)
_ON_NODE = Prepared(_ALL.where(claims.c.node == bindparam("on_node")))
_ON_NODES = Prepared(_ALL.where(among(claims.c.node)))
_OF_MACHINES = Prepared(_ALL.where(among(claims.c.machine)))
_booted = (
    select(
        *claims.c["machine_set", "state", "boot_unfinished"],
        cast(claims.c.boot, Text).label("boot"),
        BOOTED_REVISION.label("revision"),
    )
    .select_from(claims.outerjoin(boots, OF_CLAIM).outerjoin(nodes, nodes.c.name == boots.c.node))
    .where(among(claims.c.machine_set), ~claims.c.leaving)
    .subquery()
)
_COUNT_BY_BOOT = Prepared(select(_booted, func.count().label("number")).group_by(*_booted.c))


def on_node(tx: Tx, node: str) -> list[ClaimRecord]:
    return tx.records(ClaimRecord, _ON_NODE, on_node=node)


def on_nodes(tx: Tx, names: Iterable[str]) -> list[ClaimRecord]:
    return tx.records_among(ClaimRecord, _ON_NODES, names)


def of_machines(tx: Tx, names: Iterable[str]) -> list[ClaimRecord]:
    return tx.records_among(ClaimRecord, _OF_MACHINES, names)


def of_set(tx: Tx, machine_set: str) -> list[ClaimRecord]:
    return tx.records(ClaimRecord, _ALL.where(claims.c.machine_set == machine_set))


def count_by_boot(tx: Tx, sets: Iterable[str]) -> list[tuple[ClaimRecord, int | None, int]]:
    """Count the sets' current claims by what they have booted, and by their profile's revision.

    Each record says only that.
    """
    found: list[tuple[ClaimRecord, int | None, int]] = []
    for row in tx.run_among(_COUNT_BY_BOOT, sets):
        fields = {**row._asdict(), "boot": json.loads(row.boot or "null")}
        found.append((ClaimRecord.model_construct(**fields), row.revision, row.number))
    return found


def unsettled(tx: Tx, cluster: str) -> list[ClaimRecord]:
    """Return the cluster's claims in any state but `running`."""
    # Spelt out, so that the partial index serves.
    not_running = claims.c.state != literal_column("'running'")
    return tx.records(ClaimRecord, _ALL.join(nodes).where(nodes.c.cluster == cluster, not_running))
