"""The housekeeping audit: stuck operations, orphaned claims, and retention."""

from collections import Counter
from collections.abc import Callable

from ..store import (
    clusters,
    dead_letters,
    events,
    leases,
    logins,
    operations,
    outbox,
    power_domains,
    replies,
    workers,
)
from ..store.transaction import BATCH_ROWS, Tx
from . import loose_ends
from .attempt import Attempt

HOUR = 3600
DAY = 24 * HOUR


def keep_house(attempt: Attempt) -> None:
    """Each chore has its own short transaction, so that none holds a lock for long."""
    done: Counter[str] = Counter()
    with attempt.write() as tx:
        done["stuck_operations"] = outbox.revive_stuck(tx)
        names = clusters.names(tx)
        now = tx.now
    for cluster in names:
        with attempt.write(cluster) as tx:
            done["orphaned_claims"] += loose_ends.tie(tx, cluster)

    old = now - attempt.runtime.settings.retention_days * DAY
    chores: list[tuple[str, Callable[[Tx], int]]] = [
        ("old_operations", lambda tx: operations.forget(tx, routine=False, ended_before=old)),
        ("old_operations", lambda tx: operations.forget(tx, routine=True, ended_before=now - HOUR)),
        ("old_events", lambda tx: events.forget(tx, old)),
    ]
    for name, chore in chores:
        deleted = BATCH_ROWS
        while deleted == BATCH_ROWS and not attempt.runtime.stopping.is_set():
            with attempt.write() as tx:
                deleted = chore(tx)
            done[name] += deleted

    with attempt.write() as tx:
        dead_letters.forget(tx, old)
        clusters.forget_changes(tx, now - HOUR)
        power_domains.forget_starts(tx, now - HOUR)
        logins.forget_expired(tx)
        replies.forget_old(tx)
        leases.forget_unused(tx)
        workers.forget_dead(tx)
        attempt.succeed(tx, dict(done))
