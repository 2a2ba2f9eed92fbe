"""Clusters: their lock, their generation, and the log of what each generation changed.

Every write to a node, set, machine or claim holds its cluster's lock. Locks are taken in one
order: lease, inventory, clusters by name, then any others.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from ..models.placement import Violation
from .schema import changes, clusters
from .statements import Prepared
from .transaction import Tx

_PROGRESS = select(clusters.c.generation, clusters.c.reconciled).where(
    clusters.c.name == bindparam("cluster")
)
_GET = Prepared(_PROGRESS)
_LOCK = Prepared(_PROGRESS.with_for_update())
_CHANGES = Prepared(
    select(changes.c.names)
    .where(changes.c.cluster == bindparam("cluster"), changes.c.generation > bindparam("since"))
    .where(changes.c.generation <= bindparam("until"))
)
_VIOLATIONS = Prepared(select(clusters.c.violations).where(clusters.c.name == bindparam("cluster")))
_CHANGE = Prepared(update(clusters).where(clusters.c.name == bindparam("cluster")))


class Progress(NamedTuple):
    generation: int
    reconciled: int


def lock_inventory(tx: Tx) -> None:
    """Held to add, edit or delete a manifest, so that no reference is left dangling."""
    tx.lock("inventory")


def lock(tx: Tx, *names: str) -> None:
    """Lock these clusters. One that is new is made, which needs the inventory's lock."""
    for name in sorted(set(names) - tx.locked_clusters):
        if tx.run(_LOCK, cluster=name).first() is None:
            tx.run(tx.insert(clusters).values(name=name).on_conflict_do_nothing())
        tx.locked_clusters.add(name)


def names(tx: Tx) -> list[str]:
    return tx.column(select(clusters.c.name).order_by(clusters.c.name))


def progress(tx: Tx, cluster: str) -> Progress:
    row = tx.run(_GET, cluster=cluster).first()
    return Progress(row.generation, row.reconciled) if row else Progress(0, 0)


def changed(tx: Tx, cluster: str, since: int, until: int) -> dict[str, set[str]] | None:
    """The names of each kind that changed. None if the log does not reach that far back."""
    entries = tx.column(_CHANGES, cluster=cluster, since=since, until=until)
    if len(entries) != until - since:
        return None
    merged: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        for kind, found in entry.items():
            merged[kind].update(found)
    return merged


def mark_reconciled(tx: Tx, cluster: str, generation: int) -> None:
    tx.run(_CHANGE, cluster=cluster, reconciled=generation)


def violations(tx: Tx, cluster: str) -> list[Violation]:
    stored = tx.run(_VIOLATIONS, cluster=cluster).scalar()
    return [Violation.model_validate(found) for found in stored or ()]


def save_violations(tx: Tx, cluster: str, found: Iterable[Violation]) -> None:
    tx.run(_CHANGE, cluster=cluster, violations=[violation.model_dump() for violation in found])


def forget_changes(tx: Tx, before: float) -> int:
    return tx.run(delete(changes).where(changes.c.created_at < before)).rowcount


def remediation_halt(tx: Tx, cluster: str) -> str | None:
    return tx.run(select(clusters.c.remediation_halt).where(clusters.c.name == cluster)).scalar()


def save_remediation_halt(tx: Tx, cluster: str, message: str | None) -> None:
    tx.run(_CHANGE, cluster=cluster, remediation_halt=message)
