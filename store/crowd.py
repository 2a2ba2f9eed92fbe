"""Work that comes by the hundred, and shares only some of the connections.

Planning, the dispatcher and the API then find one free, and few ahead of them for a cluster's lock.
"""

import threading
from collections.abc import Generator
from contextlib import contextmanager
from contextvars import ContextVar

from ..models.errors import Unavailable

WAIT_SECONDS = 30
TOO_BUSY = "the database is too busy: no connection came free"


class Crowd:
    def __init__(self, connections: int):
        self._connections = threading.Semaphore(connections)
        self._must_queue = ContextVar("must_queue", default=False)

    @contextmanager
    def joined(self, joins: bool = True) -> Generator[None]:
        token = self._must_queue.set(joins)
        try:
            yield
        finally:
            self._must_queue.reset(token)

    @contextmanager
    def turn(self) -> Generator[None]:
        """Around the use of a connection."""
        if not self._must_queue.get():
            yield
            return
        if not self._connections.acquire(timeout=WAIT_SECONDS):
            raise Unavailable(TOO_BUSY)
        try:
            # One who holds a turn must not queue for a second.
            with self.joined(False):
                yield
        finally:
            self._connections.release()
