"""Records a machine's own report that it is serving."""

from ...models.errors import Conflict
from ...store import claims, operations
from ...store.db.transaction import Tx
from .. import availability, disruption, lookup
from . import transitions


def report_ready(tx: Tx, name: str) -> None:
    """Count the machine as available at once, so that `min_ready_seconds` need not run out."""
    machine = lookup.locked(tx, lookup.machine, name)
    running = [c for c in claims.of_machines(tx, [name]) if c.state == "running" and not c.leaving]
    if not running:
        raise Conflict(f"{name} is not running", code="not_running")
    transitions.reported_ready(tx, running)
    operations.wake(tx, [claim.move for claim in running if claim.move])
    disruption.wake_budget_waiters(tx, [machine.machine_set])
    availability.announce_on_nodes(tx, [running[0].node])
