"""Waits for a disruption budget, or fails if waiting will not help."""

from ...models.backoff import backoff_seconds
from ...models.errors import Conflict
from ...models.states import WaitReason
from ...scheduler.budgets import Overdraft
from ...store import operations
from ...store.db.transaction import Tx
from .attempt import Attempt
from .outcomes import Wait, waited_seconds

_IN_QUEUE_SECONDS = 300
"""The one ahead wakes it on leaving the queue. This is only for a wake-up that went astray."""


def wait_for_budget(attempt: Attempt, tx: Tx, over: Overdraft) -> Wait:
    """Only the oldest waiter looks again by itself, since some machines come back with no write."""
    if not over.clears:
        raise Conflict(over.message, code="disruption_budget")
    operation, reason = attempt.operation, WaitReason.budget(over.machine_set)
    # What has gone down since its hooks agreed may need the budget that it holds.
    operations.abort_stops(tx, operation)
    waited = waited_seconds(operation, reason, tx.now)
    if operation.parent and (moved_at := operations.last_child_ended(tx, operation.parent)):
        # In a rolling action, the deadline is for the queue to move, not to reach its end.
        waited = min(waited, tx.now - moved_at)
    limit = attempt.runtime.settings.disruption_wait_seconds
    if waited > limit:
        raise Conflict(f"{over.message}, still after {limit:g} s", code="disruption_budget")
    if operations.count_ahead(tx, operation, reason):
        return Wait(reason, min(_IN_QUEUE_SECONDS, limit - waited + 0.1))
    return Wait(reason, backoff_seconds(0.5, 15, at_least=waited / 10, jitter=0.2))
