"""Decides whether machines may be stopped now. Every way of stopping one passes through `admit`.

The cluster's lock makes checking a disruption budget and charging it one step.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from ..models.manifests import Disruption
from ..models.records import ClaimRecord
from ..models.states import WaitReason
from ..scheduler.budgets import Overdraft, overdraft
from ..store import claims, machine_availability, machine_sets, operations
from ..store.db.transaction import Tx

_WOKEN_AT_ONCE = 8


class StopReason(Enum):
    """Why machines are being stopped, and whether that is charged to their sets' budgets."""

    POWER = "a power action, or restoring drift", True
    REPROVISION = "a reprovision", True
    MOVE = "a move, as its new copy is about to start", True
    RELEASE = "giving up a claim, or shutting its server down", False
    TAKE_RUNNING = "rebooting a running server for a new machine", False
    RETIRE = "shutting down an empty member of a node group", False

    def __init__(self, _: str, budgeted: bool):
        self.budgeted = budgeted


@dataclass(frozen=True)
class Stop:
    """A request to take some machines down."""

    reason: StopReason
    of: str | Sequence[ClaimRecord]
    """Some claims, or the name of a node for all of its claims."""
    force: bool = False


def admit(tx: Tx, stop: Stop) -> Overdraft | None:
    """Return None if the stop may go ahead now, or else the budget that is in its way."""
    if stop.force or not stop.reason.budgeted:
        return None
    by_set: defaultdict[str, set[str]] = defaultdict(set)
    for claim in claims.on_node(tx, stop.of) if isinstance(stop.of, str) else stop.of:
        if claim.state == "running":
            by_set[claim.machine_set].add(claim.machine)
    found = (
        overdraft(name, budget, machine_availability.of_set(tx, name), by_set[name], tx.now)
        for name, budget in budgets_of(tx, by_set).items()
    )
    # One that will not clear comes first.
    return min(filter(None, found), key=lambda over: over.clears, default=None)


def budgets_of(tx: Tx, sets: Iterable[str]) -> dict[str, Disruption]:
    manifests = machine_sets.manifests(tx, sets).values()
    return {each.name: each.disruption for each in manifests if each.disruption}


def seconds_until_available(tx: Tx, claim: ClaimRecord) -> float | None:
    """Return how long a running claim still counts as down. None if its node has gone down."""
    budget = budgets_of(tx, [claim.machine_set]).get(claim.machine_set)
    standings = machine_availability.of_set(tx, claim.machine_set)
    [standing] = (each for each in standings if each.machine == claim.machine)
    if standing.up_since is None:
        return 1 if standing.coming_back else None
    if budget is None or standing.reported_ready:
        return 0
    return standing.up_since + budget.min_ready_seconds - tx.now


def wake_budget_waiters(tx: Tx, sets: Iterable[str]) -> None:
    """Wake the next operations that wait for these sets' budgets, after a machine has come back."""
    for name in budgets_of(tx, set(sets)):
        operations.wake_waiting(tx, WaitReason.budget(name), _WOKEN_AT_ONCE)
