"""Celery's thread pool, with separate threads for each queue."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.base import apply_target
from celery.concurrency.thread import TaskPool

from ..models.operations import QUEUE_NAMES, QUEUES, TASK_PREFIX


class QueuePool(TaskPool):
    """However many BMCs hang, placement still has threads of its own."""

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
