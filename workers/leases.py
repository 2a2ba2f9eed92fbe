"""Renews this worker's leases and sweeps expired ones. Every worker does, with no leader."""

from ..store import leases, outbox
from ..tasks.engine.runtime import Runtime

PERIOD_SECONDS = 0.5


def renew(runtime: Runtime) -> None:
    """Renew our leases, and end frozen transactions. Neither step waits for a lock."""
    runtime.renewer.renew()
    runtime.database.end_frozen_transactions()


def sweep(runtime: Runtime) -> None:
    """Free expired leases, and make their operations due."""
    database = runtime.database
    with database.read(reserved=True) as tx:
        if not leases.any_expired(tx):
            return
    with database.write(reserved=True) as tx:
        outbox.take_back(tx, leases.sweep(tx))
