"""The simulator's own record of what it was asked and what its servers did."""

import threading
from collections import deque
from typing import Any, NamedTuple

KEPT_ENTRIES = 200_000


class Request(NamedTuple):
    time: float
    """When it took effect, by `time.time()`."""
    node: str
    method: str
    path: str
    body: dict[str, Any] | None
    status: int

    @property
    def is_session(self) -> bool:
        return "/SessionService/Sessions" in self.path or self.path.endswith(" Session")

    @property
    def reset_type(self) -> str | None:
        return (self.body or {}).get("ResetType")


class Transition(NamedTuple):
    time: float
    node: str
    before: str | None
    after: str | None


class Log:
    """Keeps the newest entries. Reads are kept apart, so that polling pushes out no write."""

    def __init__(self, limit: int = KEPT_ENTRIES):
        self._lock = threading.Lock()
        self._reads: deque[Request] = deque(maxlen=limit)
        self._others: deque[Request] = deque(maxlen=limit)
        self._transitions: deque[Transition] = deque(maxlen=limit)

    def add(self, entry: Request | Transition) -> None:
        with self._lock:
            if isinstance(entry, Transition):
                self._transitions.append(entry)
            else:
                (self._reads if entry.method == "GET" else self._others).append(entry)

    def clear(self) -> None:
        with self._lock:
            self._reads.clear()
            self._others.clear()
            self._transitions.clear()

    def requests(self, node: str | None = None) -> list[Request]:
        with self._lock:
            found = [r for r in (*self._reads, *self._others) if node in (None, r.node)]
        return sorted(found, key=lambda request: request.time)

    def writes(self, node: str | None = None) -> list[Request]:
        """Requests to change a server, accepted or not."""
        return [request for request in self._not_reads(node) if not request.is_session]

    def logins(self, node: str | None = None) -> list[Request]:
        """Tries to open a session, accepted or not."""
        return [r for r in self._not_reads(node) if r.is_session and r.method == "POST"]

    def resets(self, node: str | None = None) -> list[str]:
        """The ResetType of each accepted reset, oldest first."""
        return [r.reset_type for r in self.writes(node) if r.reset_type and r.status < 300]

    def transitions(self, node: str | None = None) -> list[Transition]:
        with self._lock:
            return [entry for entry in self._transitions if node in (None, entry.node)]

    def _not_reads(self, node: str | None) -> list[Request]:
        with self._lock:
            return [request for request in self._others if node in (None, request.node)]
