"""Operations: each piece of accepted work, from its request to its outcome."""

from datetime import UTC, datetime
from typing import Any, Literal

from .errors import Cause
from .fields import Reply
from .operation_types import OPERATION_TYPES, QueueName

State = Literal["queued", "running", "succeeded", "failed", "cancelled"]
ENDED: tuple[State, ...] = ("succeeded", "failed", "cancelled")

QUEUE_NAMES: tuple[QueueName, ...] = ("placement", "power", "audit")

TASK_PREFIX = "rackspread."

QUEUES: dict[str, QueueName] = {name: kind.queue for name, kind in OPERATION_TYPES.items()}
"""The queue of each type of operation."""


class Progress(Reply):
    """How many of a rollout's machines stand where."""

    done: int
    in_progress: int
    waiting: int
    skipped: int
    working_on: dict[str, str] = {}
    """What the first hundred in progress are waiting for."""
    left_out: dict[str, str] = {}
    """Why the first hundred were skipped."""

    @property
    def summary(self) -> str:
        counts = {"in progress": self.in_progress, "waiting": self.waiting, "skipped": self.skipped}
        rest = "".join(f", {count:,} {word}" for word, count in counts.items() if count)
        return f"{self.done:,} done{rest}"


class Operation(Reply):
    id: str
    type: str
    target: str
    state: State
    attempts: int
    worker: str | None = None
    result: dict[str, Any] | None = None
    error: Cause | None = None
    """On an operation that has not ended, the cause of its last failed attempt."""
    waiting_for: str | None = None
    parent: str | None = None
    requested_by: str | None = None
    """A token's name, or `broker`. None for work that Rackspread set itself."""
    created_at: datetime
    finished_at: datetime | None = None
    paused: bool = False
    progress: Progress | None = None
    warnings: list[str] = []

    @property
    def ended(self) -> bool:
        return self.state in ENDED


class DeadLetter(Reply):
    """A message that the broker gave up on."""

    id: int
    task: str | None
    task_id: str | None
    queue: str | None
    reason: str | None
    body: str
    received_at: datetime


def moment(seconds: float) -> datetime:
    """A stored time, which is in seconds since 1970, as users see it."""
    return datetime.fromtimestamp(seconds, UTC)
