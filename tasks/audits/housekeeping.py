"""The housekeeping audit: stuck operations, orphaned claims, and retention."""

from collections import Counter
from collections.abc import Callable

from ...control.machines import recovery
from ...models.operation_data import (
    AuditArgs,
    BegunStep,
)
from ...store import (
    change_log,
    clusters,
    dead_letters,
    events,
    headroom,
    idempotency,
    leases,
    logins,
    operations,
    outbox,
    power_domains,
    webhooks,
)
from ...store.db.transaction import BATCH_ROWS, Tx
from ..engine.attempt import Run
from ..engine.outcomes import Done, Outcome

HOUR = 3600
DAY = 24 * HOUR


def keep_house(run: Run[AuditArgs, BegunStep]) -> Outcome:
    """Do each chore in a short transaction of its own, so that none holds a lock for long."""
    done: Counter[str] = Counter()
    with run.write() as tx:
        done["stuck_operations"] = outbox.revive_stuck(tx)
        names = clusters.names(tx)
        now = tx.now
    for cluster in names:
        with run.write(cluster) as tx:
            done["orphaned_claims"] += recovery.recover_stalled_claims(tx, cluster)

    old = now - run.runtime.settings.retention_days * DAY
    old_changes = now - run.runtime.settings.change_log_days * DAY
    chores: list[tuple[str, Callable[[Tx], int]]] = [
        ("old_operations", lambda tx: operations.purge(tx, routine=False, ended_before=old)),
        ("old_operations", lambda tx: operations.purge(tx, routine=True, ended_before=now - HOUR)),
        ("old_events", lambda tx: _purge_events(tx, old)),
        ("old_changes", lambda tx: change_log.purge(tx, old_changes)),
    ]
    for name, chore in chores:
        deleted = BATCH_ROWS
        while deleted == BATCH_ROWS and not run.runtime.stopping.is_set():
            with run.write() as tx:
                deleted = chore(tx)
            done[name] += deleted

    with run.write() as tx:
        dead_letters.purge(tx, old)
        clusters.purge_changes(tx, now - HOUR)
        power_domains.purge_starts(tx, now - HOUR)
        logins.purge_expired(tx)
        idempotency.purge_old(tx)
        leases.purge_unused(tx)
        if not run.runtime.settings.watched_keys:
            headroom.replace_all(tx, {})
        return run.commit(tx, Done(dict(done)))


def _purge_events(tx: Tx, before: float) -> int:
    sequences = events.expired(tx, before)
    webhooks.count_dropped(tx, sequences)
    return events.remove(tx, sequences)
