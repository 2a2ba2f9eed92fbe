"""Limits how many database connections power and audit tasks may hold.

Planning, the dispatcher and the API then find one free, and few ahead of them for a cluster's lock.
"""

import threading
from collections.abc import Generator
from contextlib import contextmanager
from contextvars import ContextVar

from ...models.errors import Unavailable

WAIT_SECONDS = 30
TOO_BUSY = "the database is too busy: no connection came free"


class ConnectionQuota:
    def __init__(self, connections: int):
        self._connections = threading.Semaphore(connections)
        self._must_queue = ContextVar("must_queue", default=False)

    @contextmanager
    def enforced(self, applies: bool = True) -> Generator[None]:
        """Make the calling thread's connections count against the quota, or not."""
        token = self._must_queue.set(applies)
        try:
            yield
        finally:
            self._must_queue.reset(token)

    @contextmanager
    def slot(self) -> Generator[None]:
        """Wait for room in the quota, and hold it while a connection is in use."""
        if not self._must_queue.get():
            yield
            return
        if not self._connections.acquire(timeout=WAIT_SECONDS):
            raise Unavailable(TOO_BUSY)
        try:
            # A thread that holds a slot must not queue for a second.
            with self.enforced(False):
                yield
        finally:
            self._connections.release()
