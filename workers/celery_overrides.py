"""Everything that overrides or reaches into Celery's internals. Check it when upgrading Celery."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery import Celery, Task, bootsteps
from celery.app.trace import setup_worker_optimizations
from celery.concurrency.base import apply_target
from celery.concurrency.thread import TaskPool
from celery.exceptions import Reject
from celery.utils.functional import maybe_list
from celery.worker import consumer, control, state
from celery.worker.request import Request
from kombu import Queue

from ..config.logs import get_logger
from ..models.operations import QUEUE_NAMES, QUEUES, TASK_PREFIX

log = get_logger(__name__)


def controller(app: Celery, hostname: str, **options: Any) -> Any:
    """Make a Celery worker that uses the classes below, and can run on any thread."""
    logging.getLogger("celery.app.trace").addFilter(_without_trace_of_rejection)
    # Also makes our app the one that the pool's threads find.
    setup_worker_optimizations(app, hostname)
    return app.WorkController(
        hostname=hostname, pool_cls=QueuePool, consumer_cls=Consumer, **options
    )


def also_consume(app: Celery, queue: Queue, tell: Callable[[bool], None]) -> None:
    """Consume an exclusive queue too, and tell each time that it is declared or lost.

    Celery would try to bind one of its `task_queues` for delays, on another connection.
    """

    class Connected(bootsteps.StartStopStep):
        requires = ("celery.worker.consumer.tasks:Tasks",)

        def start(self, parent: Any) -> None:
            parent.task_consumer.add_queue(queue)
            tell(True)

        def stop(self, parent: Any) -> None:
            tell(False)

    app.steps["consumer"].add(Connected)


def set_stopping(stopping: bool) -> None:
    """Set the flag that Celery's own signal handlers would. 0 is the exit code of a warm stop."""
    state.should_stop = 0 if stopping else None


def redirect_revokes(hear: Callable[[list[str]], None]) -> None:
    """Give the ids of `revoke` to `hear`. Celery would drop every message with such an id.

    Wake-ups carry their operation's id, so that would leave it unfinished, and its lane blocked.
    """

    def revoke(_state: object, task_id: object, **_: object) -> dict[str, str]:
        ids = [str(each) for each in maybe_list(task_id) or ()]
        hear(ids)
        return {"ok": f"tasks {set(ids)} flagged as revoked"}

    control.Panel.data["revoke"] = revoke


class OperationRequest(Request):
    @property
    def eta(self) -> None:
        """Hide the time from Celery, which would hold the message until then. Intake reads it."""

    @property
    def expires(self) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        """Hide the time from Celery, which would drop the task with no record."""

    def revoked(self) -> bool:
        """Ignore the revoked ids that Celery learns otherwise, as from another app's worker."""
        state.revoked.discard(self.id)
        return super().revoked()

    def terminate(self, pool: Any, signal: Any = None) -> None:
        """Leave the thread alone, since it may be running other operations of its lane."""

    def send_event(self, type: str, **fields: Any) -> None:
        """A message that is dealt with is no success yet. The relay reports other outcomes.

        Raising `Ignore` would do too, at ten times the cost of the rest of such a delivery.
        """
        if type != "task-succeeded" or fields.get("result") not in (None, "None"):
            super().send_event(type, **fields)


class OperationTask(Task):  # pyright: ignore[reportMissingTypeArgument]
    Request = f"{__name__}:OperationRequest"

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        """Celery's own chokes on an argument named `self`, before we could refuse it."""
        return self.run(*args, **kwargs)  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]


def _without_trace_of_rejection(record: logging.LogRecord) -> bool:
    """We reject on purpose, on every shutdown under load, and Celery's line says why."""
    if record.exc_info and isinstance(record.exc_info[1], Reject):
        record.exc_info = None
    return True


class Consumer(consumer.Consumer):
    def on_decode_error(self, message: Any, exc: BaseException) -> None:
        """Celery would acknowledge it. Rejected, it is a dead letter that its sender can find."""
        log.warning("a message cannot be decoded", cause=str(exc))
        message.reject(requeue=False)


class QueuePool(TaskPool):
    """Has separate threads for each queue, so that hanging BMCs never delay placement."""

    def __init__(self, *args: Any, **options: Any):
        super().__init__(*args, **options)
        self._executors = {name: ThreadPoolExecutor(self.limit, name) for name in QUEUE_NAMES}

    def on_apply(
        self,
        target: Any,
        args: tuple[Any, ...] | None = None,
        kwargs: dict[str, Any] | None = None,
        callback: Any = None,
        accept_callback: Any = None,
        **_: Any,
    ) -> Any:
        task_name = str(args[0]) if args else ""
        executor = self._executors[QUEUES.get(task_name.removeprefix(TASK_PREFIX), "audit")]
        return executor.submit(apply_target, target, args, kwargs, callback, accept_callback)

    def on_stop(self) -> None:
        for executor in self._executors.values():
            executor.shutdown(cancel_futures=True)
        super().on_stop()
