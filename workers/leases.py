"""Renews this worker's leases and sweeps expired ones. Every worker does, with no leader."""

from ..store import leases, outbox, workers
from ..tasks.engine.runtime import Runtime

PERIOD_SECONDS = 0.5


def renew(runtime: Runtime) -> None:
    """Renew our leases, and end frozen transactions. Neither step waits for a lock."""
    runtime.renewer.renew()
    runtime.database.end_frozen_transactions()


def sweep(runtime: Runtime) -> None:
    """Free expired leases, forget dead workers, and make their operations due."""
    database, seconds = runtime.database, runtime.settings.lease_seconds
    with database.read(reserved=True) as tx:
        if not (leases.any_expired(tx) or workers.any_silent(tx, seconds)):
            return
    with database.write(reserved=True) as tx:
        lost = leases.sweep(tx)
        outbox.take_back(tx, lost)
        if workers.sweep(tx, seconds, set(lost.values())):
            outbox.send_all_again(tx)
