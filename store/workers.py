"""Which workers are alive. Routes follow this, but no decision about a node rests on it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Double, bindparam, delete, or_, select

from .. import __version__
from ..models.operations import moment
from ..models.status import HeldLease, Worker
from .db import notifications
from .db.dialects import NOW, among_locked
from .db.schema import leases, workers
from .db.statements import Prepared
from .db.transaction import Tx

# With no worker left, nobody sweeps.
_ALIVE = workers.c.seen_at > NOW - 20
_SILENT = workers.c.seen_at < NOW - bindparam("seconds", type_=Double)
_ANY_SILENT = Prepared(select(workers.c.name).where(_SILENT).limit(1))
_QUEUES = Prepared(select(workers.c.name, workers.c.queues).where(workers.c.routable))


def report_seconds(lease_seconds: float) -> float:
    return min(lease_seconds / 3, 5)


def report(tx: Tx, name: str, queues: Sequence[str], *, routable: bool) -> None:
    facts = {"queues": list(queues), "version": __version__, "seen_at": NOW, "routable": routable}
    new = tx.insert(workers).values(name=name, started_at=NOW, **facts)
    tx.run(new.on_conflict_do_update(index_elements=["name"], set_=facts))


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(workers).where(workers.c.name == name))
    tx.topics.add(notifications.READY_CHECKS)


def any_silent(tx: Tx, seconds: float) -> bool:
    return tx.run(_ANY_SILENT, seconds=seconds).first() is not None


def sweep(tx: Tx, silent_seconds: float, lost: Collection[str]) -> int:
    """Forget the workers that are silent or have lost a lease. One that lives reports again."""
    dead = select(workers.c.name).where(or_(_SILENT, workers.c.name.in_(lost)))
    forgetting = delete(workers).where(among_locked(workers.c.name, dead, skip_locked=True))
    if forgotten := tx.run(forgetting, seconds=silent_seconds).rowcount:
        tx.topics.add(notifications.READY_CHECKS)
    return forgotten


def queues(tx: Tx) -> dict[str, list[str]]:
    """Return the public queues of each worker that can be sent work of its own."""
    return {row.name: row.queues for row in tx.run(_QUEUES)}


def of_queue(tx: Tx, queue: str) -> list[str]:
    return [row.name for row in tx.run(select(workers).where(_ALIVE)) if queue in row.queues]


def alive(tx: Tx) -> list[Worker]:
    held: defaultdict[str, list[HeldLease]] = defaultdict(list)
    for row in tx.run(select(leases).where(leases.c.holder.is_not(None)).order_by(leases.c.key)):
        lease = HeldLease(key=row.key, token=row.token, expires_at=moment(row.expires_at))
        held[row.holder].append(lease)
    return [
        Worker(
            name=row.name,
            queues=row.queues,
            version=row.version,
            started_at=moment(row.started_at),
            seen_at=moment(row.seen_at),
            leases=held[row.name],
        )
        for row in tx.run(select(workers).where(_ALIVE).order_by(workers.c.name))
    ]
