"""Charging sets' disruption budgets. The cluster's lock makes the charge and the check one."""

from collections import defaultdict
from collections.abc import Iterable

from ..models.errors import Conflict
from ..models.manifests import Disruption
from ..models.records import ClaimRecord
from ..scheduler.budgets import Overdraft, overdraft
from ..store import claims, machine_sets, operations, standings
from ..store.transaction import Tx
from . import lookup

_WOKEN_AT_ONCE = 8


def waiting_reason(machine_set: str) -> str:
    return f"the disruption budget of set {machine_set}"


def budgets_of(tx: Tx, sets: Iterable[str]) -> dict[str, Disruption]:
    return {
        name: Disruption.model_validate(record.spec["disruption"])
        for name, record in machine_sets.get_many(tx, sets).items()
        if record.spec["disruption"]
    }


def check(tx: Tx, going_down: Iterable[ClaimRecord]) -> tuple[str, Overdraft] | None:
    """The set whose budget is in the way, if any; one that will not clear comes first."""
    by_set: defaultdict[str, set[str]] = defaultdict(set)
    for claim in going_down:
        if claim.state == "running":
            by_set[claim.machine_set].add(claim.machine)
    found = [
        (name, over)
        for name, budget in budgets_of(tx, by_set).items()
        if (over := overdraft(name, budget, standings.of_set(tx, name), by_set[name], tx.now))
    ]
    return min(found, key=lambda each: each[1].clears, default=None)


def seconds_until_available(tx: Tx, claim: ClaimRecord) -> float | None:
    """For a running claim. None if its node has gone down since."""
    budget = budgets_of(tx, [claim.machine_set]).get(claim.machine_set)
    [standing] = (s for s in standings.of_set(tx, claim.machine_set) if s.machine == claim.machine)
    if standing.up_since is None:
        return 1 if standing.coming_back else None
    if budget is None or standing.reported_ready:
        return 0
    return standing.up_since + budget.min_ready_seconds - tx.now


def pass_turn(tx: Tx, sets: Iterable[str]) -> None:
    """A machine of each is back, so the next in line may be able to go."""
    for name in budgets_of(tx, set(sets)):
        operations.wake_waiting(tx, waiting_reason(name), _WOKEN_AT_ONCE)


def report_ready(tx: Tx, name: str) -> None:
    """The machine says that it is serving, so `min_ready_seconds` need not run out."""
    machine = lookup.locked_machine(tx, name)
    running = [c for c in claims.of_machines(tx, [name]) if c.state == "running" and not c.leaving]
    if not running:
        raise Conflict(f"{name} is not running", code="not_running")
    claims.change(tx, running, ready_at=tx.now)
    operations.wake(tx, [claim.move for claim in running if claim.move])
    pass_turn(tx, [machine.machine_set])
