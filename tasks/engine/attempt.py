"""One worker's turn on a lane: its lease, and the operations that it claimed."""

import time
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from typing import Generic

from ...control import automation
from ...models.events import LeaseTakenOver
from ...models.operation_types import A, S
from ...models.records import OperationRecord
from ...models.states import WaitReason
from ...store import clusters, leases, operations, outbox
from ...store.db.transaction import Tx
from ...store.lease_renewer import Lease
from ...store.operations import OWN_LANE, Interruptions, Op
from . import outcomes
from .outcomes import Outcome
from .runtime import Runtime


class CancelRequested(Exception):
    """Somebody has asked one of the attempt's operations to stop."""


class PauseRequested(Exception):
    """Automation is paused, which halts one of the attempt's operations."""


class Attempt:
    """A turn on any lane. That of a cluster holds many operations, which are planned together."""

    def __init__(self, runtime: Runtime, lease: Lease, claimed: list[OperationRecord]):
        self.runtime = runtime
        self.lease = lease
        self.operations = claimed
        self.cluster: str | None = None
        """If set, each write locks it."""
        self.unreported_request = False
        """A request went to a BMC, and no write has shown since that the lease was still ours."""
        self.released = False

    @property
    def operation(self) -> OperationRecord:
        return self.operations[0]

    @property
    def held(self) -> list[OperationRecord]:
        return [operation for operation in self.operations if operation.held]

    @property
    def was_parked(self) -> bool:
        """If so an empty write comes first, so that it calls no BMC or solver while paused."""
        return any(operation.waiting_for == WaitReason.PAUSED for operation in self.operations)

    def guard(self) -> None:
        """Raise unless the lease is still ours. A driver calls it just before each write."""
        self.lease.guard()
        self.unreported_request = True

    @contextmanager
    def write(self, *locking: str, interruptible: bool = True) -> Generator[Tx]:
        """Open a fenced transaction. The one that settles the last operation releases the lease.

        Name the clusters that it will change: their locks come before the operations' rows.
        """
        held = self.held
        with undone_on_error([self]), self.lease.write() as tx:
            self.unreported_request = False
            clusters.lock(tx, *filter(None, (self.cluster, *locking)))
            if len(self.operations) == 1:
                tx.operation = self.operation.id
            if interruptible:
                found = operations.interruptions(tx, [each.id for each in held])
                if stop := interruption(held, found):
                    raise stop
            yield tx
            if not self.held:
                self.release(tx)
        self.made_progress()

    def made_progress(self) -> None:
        """Put off the time at which the attempt counts as stuck."""
        self.lease.deadline = time.monotonic() + self.runtime.step_seconds

    def finish(self) -> None:
        """Give up the lease, unless a write has."""
        if not self.released:
            with self.write(interruptible=False) as tx:
                self.release(tx)

    def release(self, tx: Tx) -> None:
        """Give up the lease. Whatever is still held becomes due at once, and spends no attempt."""
        if self.released:
            return
        lane = self.operation.lane
        done_for_good = lane.startswith(OWN_LANE) and self.operation.state != "running"
        leases.release(tx, [self.lease.grant], forget=done_for_good)
        outbox.requeue_lane(tx, lane)
        self.released = True


@contextmanager
def undone_on_error(attempts: Sequence[Attempt]) -> Generator[None]:
    """Have the attempts hold what they held before, if the transaction within stores nothing."""
    before = [(each, dict(vars(each))) for attempt in attempts for each in attempt.held]
    try:
        yield
    except BaseException:
        for attempt in attempts:
            attempt.released = False
        for operation, fields in before:
            vars(operation).update(fields)
        raise


def interruption(held: Sequence[OperationRecord], found: Interruptions) -> Exception | None:
    if any(each.id in found.cancelling for each in held):
        return CancelRequested()
    if any(automation.is_halted(each, found.restored_through) for each in held):
        return PauseRequested()
    return None


def announce_takeover(tx: Tx, runtime: Runtime, lease: Lease, operation: str | None) -> None:
    key, token, lost_by = lease.grant
    if lost_by:
        holder = runtime.renewer.holder
        taken = LeaseTakenOver(lease=key, token=token, holder=holder, previous_holder=lost_by)
        tx.emit(key.partition("/")[2], taken, operation)


class Run(Attempt, Generic[A, S]):
    """A turn on a lane that runs one operation at a time."""

    def __init__(self, runtime: Runtime, lease: Lease, op: Op[A, S]):
        super().__init__(runtime, lease, [op.record])
        self.op = op

    def commit(self, tx: Tx, outcome: Outcome) -> Outcome:
        """Store the outcome in the same transaction as the handler's last change."""
        outcomes.store(tx, self.operation, outcome)
        return outcome

    def save_step(self, tx: Tx, step: S) -> None:
        operations.change(tx, self.operation, step=step.model_dump(), waiting_for=None)
