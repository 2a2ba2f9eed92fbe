"""The latest boot from a profile of each claim. Deleting the claim deletes it."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import and_, bindparam, case, func, literal_column, or_, select, update

from ..models.records import BootRecord
from .db.dialects import NOW, among
from .db.insertions import Upsert
from .db.schema import boots, claims, nodes
from .db.statements import Prepared
from .db.transaction import Tx
from .db.updates import Update

# Spelt out, so that the partial index serves.
IS_BOOTING = boots.c.state == literal_column("'booting'")
IS_OVERDUE = and_(
    IS_BOOTING,
    boots.c.deadline <= NOW,
    ~nodes.c.maintenance,
    nodes.c.outage.is_(None),
    func.coalesce(nodes.c.resumed_at, 0.0) + boots.c.timeout_seconds <= NOW,
)
"""It has failed, though no audit may have stored that yet. The query must join `nodes`."""
HAS_FAILED = or_(boots.c.state == "failed", IS_OVERDUE)
HAS_STALLED = and_(boots.c.state == "failed", boots.c.error["code"].as_string() == "boot_stalled")
OF_CLAIM = and_(
    boots.c.node == claims.c.node, boots.c.profile == claims.c.boot["profile"].as_string()
)
"""A claim that has been given another `boot` since has none."""
BOOTED_REVISION = case((~HAS_FAILED, boots.c.revision))

_JOINED = boots.join(claims, OF_CLAIM).join(nodes, nodes.c.name == boots.c.node)
_CURRENT = (
    select(boots)
    .select_from(_JOINED)
    .where(or_(claims.c.state == "starting", claims.c.state == "running"))
)
_HAS_TOKEN = or_(
    and_(IS_BOOTING, ~IS_OVERDUE),
    and_(boots.c.state == "done", boots.c.step != "reported", boots.c.deadline > NOW),
)
_ON_NODES = Prepared(select(boots).where(among(boots.c.node)))
_OPEN_BY_ID = Prepared(_CURRENT.where(_HAS_TOKEN, boots.c.id == bindparam("boot_id")))
_OPEN_ON_NODE = Prepared(_CURRENT.where(_HAS_TOKEN, boots.c.node == bindparam("on_node")))
_SHOWN = Prepared(_CURRENT.add_columns(IS_OVERDUE.label("overdue")).where(among(boots.c.node)))
_OVERDUE = Prepared(_CURRENT.with_only_columns(boots.c.node, nodes.c.cluster).where(IS_OVERDUE))
_REVISIONS = Prepared(
    _CURRENT.with_only_columns(boots.c.node, BOOTED_REVISION).where(among(boots.c.node))
)
_SAVE = Upsert(boots)
_CHANGE = Update(boots, ["node"])


def on_nodes(tx: Tx, names: Iterable[str]) -> dict[str, BootRecord]:
    return {boot.node: boot for boot in tx.records_among(BootRecord, _ON_NODES, names)}


def open_by_id(tx: Tx, boot_id: str) -> BootRecord | None:
    """Return a boot whose token is still good."""
    return next(iter(tx.records(BootRecord, _OPEN_BY_ID, boot_id=boot_id)), None)


def open_on_node(tx: Tx, node: str) -> BootRecord | None:
    return next(iter(tx.records(BootRecord, _OPEN_ON_NODE, on_node=node)), None)


def current(tx: Tx, names: Iterable[str]) -> list[tuple[BootRecord, bool]]:
    """Return the boots of these nodes' starting or running claims, and if each is overdue."""
    return [
        (BootRecord.model_construct(**row._asdict()), bool(row.overdue))
        for row in tx.run_among(_SHOWN, names)
    ]


def overdue(tx: Tx) -> dict[str, str]:
    """Return the cluster of each node whose boot is overdue."""
    return {row.node: row.cluster for row in tx.run(_OVERDUE)}


def revisions(tx: Tx, names: Iterable[str]) -> dict[str, int | None]:
    """Return, by node, the revision of the profile that it booted. None if that failed."""
    return {row[0]: row[1] for row in tx.run_among(_REVISIONS, names)}


def machines_needing(tx: Tx, profile: str) -> list[str]:
    """Return the machines that are booting a profile, or will."""
    booting = select(boots.c.node).where(IS_BOOTING)
    query = select(claims.c.machine).where(
        claims.c.boot["profile"].as_string() == profile,
        claims.c.state != "stopping",
        or_(
            claims.c.state != "running",
            claims.c.boot["always"].as_boolean(),
            claims.c.node.in_(booting),
        ),
    )
    return tx.column(query.distinct())


def save(tx: Tx, new: Iterable[BootRecord]) -> None:
    tx.add(_SAVE, map(vars, new))


def change(tx: Tx, changed: Sequence[BootRecord], **columns: Any) -> None:
    tx.update(_CHANGE, ({"node": boot.node, **columns} for boot in changed))
    for boot in changed:
        vars(boot).update(columns)


def withdraw_all_scripts(tx: Tx) -> None:
    """A boot that a backup shows under way may have ended long since, and must not be repeated."""
    tx.run(update(boots).values(script_until=0))


def forget_revision(tx: Tx, profile: str) -> None:
    """A profile made anew under this name counts its revisions from 1 again."""
    tx.run(update(boots).where(boots.c.profile == profile).values(revision=None))
