"""Operations: each piece of accepted work, from its request to its outcome."""

from collections.abc import Mapping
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
        return tally({"done": self.done, **counts})


class Parts(Reply):
    """How many of an operation's children stand where."""

    done: int = 0
    skipped: int = 0
    """These succeeded by doing nothing, as the restart of a server that is off does."""
    failed: int = 0
    cancelled: int = 0
    open: int = 0
    waiting_for: str | None = None
    """What one of the open ones is waiting for."""

    @property
    def summary(self) -> str:
        ended = self.model_dump(include={"done", "skipped", "failed", "cancelled"})
        return tally({**ended, "to go": self.open})


def tally(counts: Mapping[str, int]) -> str:
    """Return the counts as "0 done, 9 skipped". Only the first is given if it is 0."""
    (first, count), *rest = counts.items()
    return ", ".join([f"{count:,} {first}", *(f"{n:,} {word}" for word, n in rest if n)])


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
    team: str | None = None
    """That of the token that asked for it."""
    created_at: datetime
    finished_at: datetime | None = None
    paused: bool = False
    progress: Progress | None = None
    warnings: list[str] = []
    title: str | None = None
    """What was asked for, in words: "Restart zone a"."""
    summary: str | None = None
    """What has come of it, where `state` does not say all: "8 done, 9 skipped"."""
    parts: Parts | None = None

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
