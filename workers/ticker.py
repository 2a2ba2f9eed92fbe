"""What every worker does for its own leases and for those of the dead, with no leader."""

from ..store import leases, outbox
from ..tasks.runtime import Runtime

PERIOD_SECONDS = 0.5


def keep(runtime: Runtime) -> None:
    """Neither step waits for a lock, so no frozen process can hold them up."""
    runtime.keeper.renew()
    runtime.database.end_frozen_transactions()


def sweep(runtime: Runtime) -> None:
    """Free expired leases, and make their operations due."""
    database = runtime.database
    with database.read(reserved=True) as tx:
        if not leases.any_expired(tx):
            return
    with database.write(reserved=True) as tx:
        outbox.take_back(tx, leases.sweep(tx))
