"""One worker's turn on a lane: its lease, and the operations that it claimed."""

import time
from collections.abc import Generator
from contextlib import contextmanager
from typing import Generic

from ...control import automation
from ...models.operation_types import A, S
from ...models.records import OperationRecord
from ...store import clusters, leases, operations, outbox
from ...store.db.transaction import Tx
from ...store.lease_renewer import Lease
from ...store.operations import OWN_LANE, Op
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
        before = [dict(vars(operation)) for operation in held]
        try:
            with self.lease.write() as tx:
                self.unreported_request = False
                clusters.lock(tx, *filter(None, (self.cluster, *locking)))
                if len(self.operations) == 1:
                    tx.operation = self.operation.id
                if interruptible:
                    _check_interruptions(tx, held)
                yield tx
                if not self.held:
                    self.release(tx)
        except BaseException:
            # Nothing was stored, so we still hold what we held.
            self.released = False
            for operation, fields in zip(held, before, strict=True):
                vars(operation).update(fields)
            raise
        self.lease.deadline = time.monotonic() + self.runtime.step_seconds

    def release(self, tx: Tx) -> None:
        """Give up the lease. Whatever is still held becomes due at once, and spends no attempt."""
        if self.released:
            return
        lane = self.operation.lane
        done_for_good = lane.startswith(OWN_LANE) and self.operation.state != "running"
        leases.release(tx, self.lease.grant, forget=done_for_good)
        outbox.requeue_lane(tx, lane)
        self.released = True


def _check_interruptions(tx: Tx, held: list[OperationRecord]) -> None:
    found = operations.interruptions(tx, [each.id for each in held])
    if found.cancelling:
        raise CancelRequested
    if any(automation.is_halted(each, found.restored_through) for each in held):
        raise PauseRequested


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
