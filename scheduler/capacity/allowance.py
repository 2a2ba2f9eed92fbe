"""The time that one question may take."""

import time
from collections.abc import Generator
from contextlib import contextmanager
from threading import Event

from ..search.program import TimeLimit


class Allowance:
    """Wall time for everything, and within it the solver's time, for all of its calls together."""

    def __init__(self, seconds: float, solver_seconds: float, stop: Event | None = None) -> None:
        """Setting `stop` ends it early."""
        self._stop = stop or Event()
        self._ends_at = time.monotonic() + seconds
        self._solver_seconds = solver_seconds

    @property
    def is_spent(self) -> bool:
        return self._stop.is_set() or time.monotonic() >= self._ends_at

    @property
    def solver_seconds(self) -> float:
        left = min(self._solver_seconds, self._ends_at - time.monotonic())
        return 0 if self.is_spent else max(left, 0)

    @contextmanager
    def solver(self, share: float = 0.5) -> Generator[TimeLimit]:
        """Lends a share of the solver's time, so that one hard case leaves some for the next."""
        lent = self.solver_seconds * share
        limit = TimeLimit(lent)
        try:
            yield limit
        finally:
            self._solver_seconds -= lent - limit.seconds_left
