"""Gathers what coroutines ask of the database, and does it in batches on other threads."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

from ...store.db.connection_quota import ConnectionQuota

T = TypeVar("T")
R = TypeVar("R")

Work: TypeAlias = Callable[[list[T]], Sequence[R | Exception]]
"""It gives a result or an error for each item. An error that it raises goes to them all."""

LARGEST_BATCH = 100
GATHER_SECONDS = 0.04
"""The pause between two batches while items come together. One that comes alone never waits."""

_THREADS = 64


class Batcher:
    def __init__(self, quota: ConnectionQuota):
        self._quota = quota
        self._threads = ThreadPoolExecutor(_THREADS, "batches")
        self._queues: dict[Hashable, list[tuple[Any, asyncio.Future[Any]]]] = {}
        self._draining: set[asyncio.Task[None]] = set()

    async def submit(self, work: Work[T, R], item: T, key: Hashable = None) -> R:
        """Have `work` done on an item, with others of its key. A key has one batch at a time."""
        queue = self._queues.setdefault((work, key), fresh := [])
        if queue is fresh:
            self._draining.add(task := asyncio.create_task(self._drain(work, key)))
            task.add_done_callback(self._draining.discard)
        queue.append((item, result := asyncio.get_running_loop().create_future()))
        return await result

    async def in_thread(self, call: Callable[[], R]) -> R:
        def within_quota() -> R:
            with self._quota.enforced():
                return call()

        return await asyncio.get_running_loop().run_in_executor(self._threads, within_quota)

    async def _drain(self, work: Work[Any, Any], key: Hashable) -> None:
        queue = self._queues[work, key]
        while batch := queue[:LARGEST_BATCH]:
            del queue[:LARGEST_BATCH]
            await self._run(work, batch)
            if (queue or len(batch) > 1) and len(queue) < LARGEST_BATCH:
                await asyncio.sleep(GATHER_SECONDS)
        del self._queues[work, key]

    async def _run(self, work: Work[T, R], batch: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            results = await self.in_thread(lambda: work([item for item, _ in batch]))
        except Exception as error:
            results = [error] * len(batch)
        for (_, future), result in zip(batch, results, strict=True):
            if future.cancelled():
                continue
            if isinstance(result, Exception):
                future.set_exception(result)
            else:
                future.set_result(result)
