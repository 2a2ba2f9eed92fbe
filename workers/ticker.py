"""What every worker does twice a second, with no leader."""

from ..store import leases, outbox
from ..tasks import audits
from ..tasks.runtime import Runtime

PERIOD_SECONDS = 0.5


def sweep(runtime: Runtime) -> None:
    """Free expired leases, and make their operations due."""
    database = runtime.database
    with database.read() as tx:
        if not leases.any_expired(tx):
            return
        leases.end_frozen_sessions(tx, runtime.settings.lease_seconds * 2 / 3)
    with database.write() as tx:
        outbox.take_back(tx, leases.sweep(tx))


def tick(runtime: Runtime) -> None:
    sweep(runtime)
    audits.start_due(runtime)
