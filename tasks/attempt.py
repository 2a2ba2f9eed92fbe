"""One worker's turn on a lane: its lease, and the operations that it picked up."""

import time
from collections.abc import Generator
from contextlib import contextmanager

from ..models.errors import Cause
from ..models.records import Document, OperationRecord
from ..store import clusters, leases, operations, outbox
from ..store.keeper import Lease
from ..store.operations import OWN_LANE
from ..store.transaction import Tx
from .runtime import Runtime


class Cancelled(Exception):
    """Somebody has asked one of the attempt's operations to stop."""


class Paused(Exception):
    """The operation has been put down until later. There is nothing more to do now."""


class Attempt:
    def __init__(self, runtime: Runtime, lease: Lease, picked: list[OperationRecord]):
        self.runtime = runtime
        self.lease = lease
        self.operations = picked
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
        """For a driver to call just before each write, since a BMC cannot check a token."""
        self.lease.guard()
        self.unreported_request = True

    @contextmanager
    def write(self, *locking: str, heed_cancel: bool = True) -> Generator[Tx]:
        """A fenced transaction. The one that settles the last operation also releases the lease.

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
                if heed_cancel and operations.cancelling(tx, [each.id for each in held]):
                    raise Cancelled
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
        """Whatever is still held becomes due at once, and has spent no attempt."""
        if self.released:
            return
        lane = self.operation.lane
        done_for_good = lane.startswith(OWN_LANE) and self.operation.state != "running"
        leases.release(tx, self.lease.grant, forget=done_for_good)
        outbox.look_again(tx, lane)
        self.released = True

    def succeed(self, tx: Tx, result: Document | None = None) -> None:
        operations.end(tx, self.operation, "succeeded", result=result)

    def wait(self, tx: Tx, seconds: float, reason: str) -> None:
        wait(tx, self.operation, seconds, reason)


def wait(tx: Tx, operation: OperationRecord, seconds: float, reason: str) -> None:
    """Waiting is a time on the row. It holds no thread and spends no attempt."""
    since = operation.waiting_since if operation.waiting_for == reason else tx.now
    outbox.put_down(
        tx, operation, seconds, waiting_for=reason, waiting_since=since, step=operation.step
    )


def waited_seconds(operation: OperationRecord, reason: str, now: float) -> float:
    return now - (operation.waiting_since or now) if operation.waiting_for == reason else 0


def cause_of(operation: OperationRecord) -> Cause:
    return Cause.model_validate(operation.error or {"code": "cancelled", "message": "cancelled"})
