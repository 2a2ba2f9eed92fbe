"""What a worker's tasks share."""

import threading

from ..control.plane import Plane
from ..control.snapshots import Snapshots
from ..store.keeper import Keeper
from .bmcs import Bmcs
from .turnstile import Turnstile


class Runtime:
    def __init__(self, plane: Plane):
        self.plane = plane
        self.settings = plane.settings
        self.database = plane.database
        self.keeper = Keeper(plane.database)
        self.snapshots = Snapshots(plane.database, plane.settings.unscoped_extra_specs)
        self.stopping = threading.Event()
        self.turnstile = Turnstile()
        self.quarantine = threading.Lock()
        """Held to run an operation that may be what keeps killing workers."""
        self.bmcs = Bmcs(plane, self.stopping)

    @property
    def step_seconds(self) -> float:
        """How long an attempt may go without writing before it counts as stuck."""
        return 60 + max(10 * self.settings.bmc_request_seconds, 2 * self.settings.solver_seconds)
