"""Work that comes by the hundred, and shares only some of the connections.

Planning, the dispatcher and the API then find one free, and few ahead of them for a cluster's lock.
"""

import threading
from collections.abc import Generator
from contextlib import contextmanager
from contextvars import ContextVar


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
        if self._must_queue.get():
            # One who holds a turn and waited for a second could wait for ever.
            with self._connections, self.joined(False):
                yield
        else:
            yield
