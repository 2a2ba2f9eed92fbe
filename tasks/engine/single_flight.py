"""Runs one task per lane at a time in this process."""

import threading
from collections.abc import Callable


class SingleFlight:
    """Callers that arrive during a run cause one more run.

    Without it, a burst of messages would fill the connection pool, queueing for one row.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wanted_again: dict[str, bool] = {}

    def run(self, lane: str, work: Callable[[], object]) -> None:
        """Have `work` start after this call does, on this thread or on the lane's present one."""
        with self._lock:
            busy = lane in self._wanted_again
            self._wanted_again[lane] = busy
        if busy:
            return
        try:
            work()
            while self._goes_again(lane):
                work()
        except BaseException:
            # What was left to us is still due, and is sent again.
            with self._lock:
                del self._wanted_again[lane]
            raise

    def _goes_again(self, lane: str) -> bool:
        with self._lock:
            if again := self._wanted_again.pop(lane):
                self._wanted_again[lane] = False
            return again
