"""How a handler's turn on an operation ends.

A handler that gives `Failed` or `Cancelled` has left its resources consistent itself. If it
raises instead, the operation is tried again or aborted.
"""

from dataclasses import dataclass
from typing import TypeAlias

from pydantic import BaseModel

from ...models.errors import Cause
from ...models.records import Document, OperationRecord
from ...store import operations, outbox
from ...store.db.transaction import Tx


@dataclass(frozen=True)
class Done:
    result: Document | None = None


@dataclass(frozen=True)
class Failed:
    cause: Cause
    result: Document | None = None


@dataclass(frozen=True)
class Cancelled:
    cause: Cause


@dataclass(frozen=True)
class Wait:
    """Run the operation again after so long, or when woken. It holds no thread or attempt."""

    reason: str
    seconds: float
    step: BaseModel | None = None
    """None keeps the stored step."""


Outcome: TypeAlias = Done | Failed | Cancelled | Wait


class Waiting(Exception):
    """Unwinds a power handler from deep within a step, once a `Wait` has been committed."""


def ended(result: Document | None, error: Cause | None) -> Done | Failed:
    return Failed(error, result) if error else Done(result)


def store(tx: Tx, operation: OperationRecord, outcome: Outcome) -> None:
    match outcome:
        case Done(result):
            operations.end(tx, operation, "succeeded", result=result)
        case Failed(cause, result):
            operations.end(tx, operation, "failed", result=result, error=cause)
        case Cancelled(cause):
            operations.end(tx, operation, "cancelled", error=cause)
        case Wait(reason, seconds, step):
            since = operation.waiting_since if operation.waiting_for == reason else tx.now
            columns: Document = {"waiting_for": str(reason), "waiting_since": since}
            if step:
                columns["step"] = step.model_dump()
            outbox.requeue_after(tx, operation, seconds, **columns)


def waited_seconds(operation: OperationRecord, reason: str, now: float) -> float:
    return now - (operation.waiting_since or now) if operation.waiting_for == reason else 0
