"""Which workers are alive. Only people read this: no decision rests on it."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import delete, select

from .. import __version__
from ..models.operations import moment
from ..models.status import HeldLease, Worker
from .db.dialects import NOW
from .db.schema import leases, workers
from .db.transaction import Tx

REPORT_SECONDS = 5
_ALIVE = workers.c.seen_at > NOW - 4 * REPORT_SECONDS


def report(tx: Tx, name: str, queues: Sequence[str]) -> None:
    facts = {"queues": list(queues), "version": __version__, "seen_at": NOW}
    new = tx.insert(workers).values(name=name, started_at=NOW, **facts)
    tx.run(new.on_conflict_do_update(index_elements=["name"], set_=facts))


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(workers).where(workers.c.name == name))


def purge_dead(tx: Tx) -> None:
    tx.run(delete(workers).where(~_ALIVE))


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
