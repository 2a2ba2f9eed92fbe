"""Wake-ups sent to every process after a commit. They may be lost, so whoever waits also polls."""

import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager

CHANNEL = "rackspread"

DUE = "due"
EVENTS = "events"
HOOKS = "hooks"
PAUSED = "paused"
READY_CHECKS = "ready checks"
WEBHOOKS = "webhooks"


def ended(operation: str) -> str:
    return f"ended {operation}"


def woken(operation: str) -> str:
    """The operation is due, though a worker may be watching its server."""
    return f"woken {operation}"


class Notifications:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._callbacks: defaultdict[str, list[Callable[[], object]]] = defaultdict(list)

    @contextmanager
    def watching(self, topic: str, callback: Callable[[], object]) -> Generator[None]:
        with self._lock:
            self._callbacks[topic].append(callback)
        try:
            yield
        finally:
            with self._lock:
                self._callbacks[topic].remove(callback)
                if not self._callbacks[topic]:
                    del self._callbacks[topic]

    def deliver(self, topics: Iterable[str]) -> None:
        with self._lock:
            for topic in topics:
                for callback in self._callbacks.get(topic, ()):
                    callback()

    def deliver_all(self) -> None:
        """Wake everybody who waits, since notifications may have been missed."""
        with self._lock:
            topics = list(self._callbacks)
        self.deliver(topics)
