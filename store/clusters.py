"""Clusters: their lock, their generation, and the log of what each generation changed.

Every write to a node, set, machine or claim holds its cluster's lock. Power actions share it, and
lock their own nodes and sets instead. Locks are taken in one order: leases, inventory, the names
of sets, clusters, teams, sets, power domains, operations. Several of a kind are taken by name,
and operations by number.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import ARRAY, Text, and_, bindparam, case, delete, func, literal, select, update

from ..models.placement import Violation
from .db.dialects import locked
from .db.schema import changes, clusters
from .db.statements import Prepared
from .db.transaction import Tx

_PROGRESS = select(clusters.c.generation, clusters.c.reconciled).where(
    clusters.c.name == bindparam("cluster")
)
_GET = Prepared(_PROGRESS)
# A row's lock would do alone, but for sharers who overlap and so keep a waiter out for ever.
_KEY = literal("cluster ", Text) + bindparam("cluster", type_=Text)
_LOCK = Prepared(_PROGRESS.where(locked(_KEY, shared=False)).with_for_update())
_LOCK_ROW = Prepared(_PROGRESS.with_for_update())
_MOST_ADVISORY_LOCKS = 32
"""The server has room for only some thousands in all."""
_SHARE = Prepared(
    _PROGRESS.where(locked(_KEY, shared=True)).with_for_update(read=True, key_share=True)
)
_LATER = and_(changes.c.cluster == clusters.c.name, changes.c.generation > bindparam("since"))
_CHANGES = Prepared(
    select(clusters.c.generation, changes.c.names)
    .select_from(clusters.outerjoin(changes, _LATER))
    .where(clusters.c.name == bindparam("cluster"))
)
_VIOLATIONS = Prepared(select(clusters.c.violations).where(clusters.c.name == bindparam("cluster")))
_CHANGE = Prepared(update(clusters).where(clusters.c.name == bindparam("cluster")))

_INVENTORY = "inventory"
_NAME_LOCKS = 1024
"""Names share so many locks, since PostgreSQL has room for only some thousands."""
_key = func.unnest(bindparam("keys", type_=ARRAY(Text))).column_valued("key")
_hash = func.hashtextextended(_key, 0)
_SHARE_INVENTORY = Prepared(
    select(
        case(
            (_key == _INVENTORY, func.pg_advisory_xact_lock_shared(_hash)),
            else_=func.pg_advisory_xact_lock(_hash),
        )
    )
)


class Progress(NamedTuple):
    generation: int
    reconciled: int


def lock_inventory(tx: Tx) -> None:
    """Held to add, edit or delete a manifest, so that no reference is left dangling."""
    tx.lock(_INVENTORY)


def lock_set_names(tx: Tx, names: Iterable[str]) -> None:
    """Share the inventory's lock with others who only apply sets, and lock these sets' names.

    A name is unique over all clusters, so no cluster's lock keeps two from creating the same set.
    """
    if tx.on_postgresql:
        slots = sorted({crc32(name.encode()) % _NAME_LOCKS for name in names})
        tx.run(_SHARE_INVENTORY, keys=[_INVENTORY, *(f"set names {slot}" for slot in slots)])


def lock(tx: Tx, *names: str) -> None:
    """Lock these clusters. One that is new is made, which needs the inventory's lock."""
    for name in sorted(set(names).difference(tx.locked_clusters)):
        if tx.shared_clusters:
            raise AssertionError(f"locking cluster {name} after sharing a lock could deadlock")
        statement = _LOCK if len(tx.locked_clusters) < _MOST_ADVISORY_LOCKS else _LOCK_ROW
        while (row := tx.run(statement, cluster=name).first()) is None:
            tx.run(tx.insert(clusters).values(name=name).on_conflict_do_nothing())
        tx.locked_clusters[name] = row.generation


def lock_all(tx: Tx) -> None:
    """Lock the inventory, so that no cluster is added, and every cluster."""
    lock_inventory(tx)
    lock(tx, *names(tx))


def share(tx: Tx, name: str) -> None:
    """Keep out whoever would lock the cluster, but not others who share it."""
    tx.run(_SHARE, cluster=name)
    tx.shared_clusters.add(name)


def names(tx: Tx) -> list[str]:
    return tx.column(select(clusters.c.name).order_by(clusters.c.name))


def progress(tx: Tx, cluster: str) -> Progress:
    row = tx.run(_GET, cluster=cluster).first()
    return Progress(row.generation, row.reconciled) if row else Progress(0, 0)


def changed(tx: Tx, cluster: str, since: int) -> tuple[int, dict[str, set[str]]] | None:
    """Return the generation and the names that changed, by kind. None if the log is too short."""
    if tx.locked_clusters.get(cluster) == since:
        return since, {}
    rows = tx.run(_CHANGES, cluster=cluster, since=since)
    generation = rows.scalar() or 0
    entries = [row.names for row in rows if row.names is not None]
    if len(entries) != generation - since:
        return None
    merged: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        for kind, found in entry.items():
            merged[kind].update(found)
    return generation, merged


def mark_reconciled(tx: Tx, cluster: str, generation: int) -> None:
    tx.run(_CHANGE, cluster=cluster, reconciled=generation)


def violations(tx: Tx, cluster: str) -> list[Violation]:
    stored = tx.run(_VIOLATIONS, cluster=cluster).scalar()
    return [Violation.model_validate(found) for found in stored or ()]


def save_violations(tx: Tx, cluster: str, found: Iterable[Violation]) -> None:
    tx.run(_CHANGE, cluster=cluster, violations=[violation.model_dump() for violation in found])


def purge_changes(tx: Tx, before: float) -> int:
    return tx.run(delete(changes).where(changes.c.created_at < before)).rowcount


def remediation_halt(tx: Tx, cluster: str) -> str | None:
    return tx.run(select(clusters.c.remediation_halt).where(clusters.c.name == cluster)).scalar()


def save_remediation_halt(tx: Tx, cluster: str, message: str | None) -> None:
    tx.run(_CHANGE, cluster=cluster, remediation_halt=message)
