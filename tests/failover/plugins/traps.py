"""A scheduler plugin that stops or kills the worker that is planning with it."""

import os
import threading
import time
from pathlib import Path

from rackspread.scheduler.plugins import FilterPlugin, Status

LONGEST_WAIT_SECONDS = 120


class Trap(FilterPlugin):
    gate: str | None = None
    """The first planner makes this file, and waits until it is gone."""
    deadly: bool = False

    def check(self, request, node):
        if threading.current_thread().name.startswith("placement"):
            if self.gate:
                _wait_at(Path(self.gate))
            if self.deadly:
                os._exit(1)
        return Status.success()


def _wait_at(gate):
    sprung = gate.with_suffix(".sprung")
    if not sprung.exists():
        sprung.touch()
        gate.touch()
        until = time.monotonic() + LONGEST_WAIT_SECONDS
        while gate.exists() and time.monotonic() < until:
            time.sleep(0.02)
