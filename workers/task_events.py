"""Operations' outcomes as Celery task events, so that Flower shows the truth.

A task cannot always tell: its operation may be ended by another task's round, or by a cancel.
"""

from collections.abc import Iterable
from typing import Any

from ..models.events import EVENT_PREFIX, Event
from ..models.operations import TASK_PREFIX
from ..tasks.messages import SHOWN_CHARACTERS

_TASK_EVENTS = {
    f"{EVENT_PREFIX}operation.succeeded": "task-succeeded",
    f"{EVENT_PREFIX}operation.failed": "task-failed",
    f"{EVENT_PREFIX}operation.cancelled": "task-revoked",
}


def celery_name(worker: str) -> str:
    """Turn `host:process` into `process@host`, as Celery names a worker."""
    host, _, process = worker.rpartition(":")
    return f"{process}@{host}"


def report(dispatcher: Any, events: Iterable[Event]) -> None:
    for event in events:
        if kind := _TASK_EVENTS.get(event.type):
            data = event.data
            fields = {"uuid": data["id"], "name": TASK_PREFIX + data["type"]}
            if error := data["error"]:
                fields["exception"] = f"{error['code']}: {error['message']}"[:SHOWN_CHARACTERS]
            else:
                fields |= {"result": str(data["result"])[:SHOWN_CHARACTERS]}
                fields |= {"runtime": data["seconds"]}
            dispatcher.send(kind, **fields)
