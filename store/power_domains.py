"""What a PowerLimit counts in each domain: recent starts, and watts."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import delete, func, or_, select, update

from ..models.fields import NODE_KEY, values_of
from .db.dialects import NOW, among
from .db.insertions import Insertion
from .db.schema import claims, nodes, power_starts
from .db.transaction import Tx
from .nodes import matching

_ADD_STARTS = Insertion(power_starts)
_POWERED = or_(nodes.c.observed == "on", nodes.c.wanted == "on")
_CLAIMED = select(claims.c.node).where(claims.c.node == nodes.c.name).exists()
DRAWING = or_(_POWERED, _CLAIMED)
"""Whether a node counts against a PowerLimit."""


def starts_since(tx: Tx, domain: str, since: float) -> list[float]:
    """Return the times of a domain's recent starts, newest first."""
    query = select(power_starts.c.started_at).order_by(power_starts.c.started_at.desc())
    return tx.column(
        query.where(power_starts.c.domain == domain, power_starts.c.started_at > since)
    )


def reserve_start(tx: Tx, domains: list[str], node: str, latest_at: float) -> None:
    rows = ({"domain": domain, "node": node, "started_at": latest_at} for domain in domains)
    tx.add(_ADD_STARTS, rows)


def settle_starts(tx: Tx, names: Iterable[str]) -> None:
    """Start the windows of these nodes' slots now, since their requests have been answered."""
    open_ended = (among(power_starts.c.node), power_starts.c.started_at > NOW)
    tx.run_among(update(power_starts).where(*open_ended).values(started_at=NOW), names)


def release_start(tx: Tx, node: str) -> None:
    """Give back the slot of a request that was refused, since it started nothing."""
    open_ended = (power_starts.c.node == node, power_starts.c.started_at > NOW)
    tx.run(delete(power_starts).where(*open_ended))


def purge_starts(tx: Tx, before: float) -> int:
    return tx.run(delete(power_starts).where(power_starts.c.started_at < before)).rowcount


def watts_of_others(tx: Tx, key: str, value: str, node: str, *, with_claimed: bool) -> int:
    counted = DRAWING if with_claimed else _POWERED
    query = select(func.coalesce(func.sum(nodes.c.watts), 0))
    return tx.run(query.where(nodes.c.name != node, counted, *matching({key: value}))).scalar_one()


def watts_outside(tx: Tx, cluster: str, key: str) -> Counter[str]:
    """Return what other clusters draw in each domain."""
    watts: Counter[str] = Counter()
    if key == NODE_KEY:
        return watts
    elsewhere = or_(nodes.c.cluster < cluster, nodes.c.cluster > cluster)
    query = select(nodes.c.labels, nodes.c.watts).where(elsewhere, DRAWING)
    for row in tx.run(query):
        watts.update(dict.fromkeys(values_of(row.labels.get(key, [])), row.watts))
    return watts
