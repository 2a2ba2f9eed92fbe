"""Keeps a long solve and a node group's creation unfinished, in the server that `make.py` runs."""

import threading

from rackspread.scheduler import planner
from rackspread.scheduler.provisioners import SpareManager


class SlowManager(SpareManager):
    def complete(self, upcoming):
        return None


def slowly(snapshot, name, *, solver_seconds, decide=planner.decide, **options):
    """For the set named `solve`, the quick limit is never enough, and the long solve never ends."""
    if name == "solve":
        if solver_seconds > 1:
            threading.Event().wait()
        solver_seconds = 0
    return decide(snapshot, name, solver_seconds=solver_seconds, **options)


planner.decide = slowly
