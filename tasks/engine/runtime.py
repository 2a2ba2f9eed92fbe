"""What a worker's tasks share."""

import threading

from ...control.context import AppContext
from ...control.snapshot_cache import SnapshotCache
from ...store.lease_renewer import LeaseRenewer
from .batcher import Batcher
from .driver_pool import DriverPool
from .single_flight import SingleFlight
from .watch import Watcher


class Runtime:
    def __init__(self, context: AppContext):
        self.context = context
        self.settings = context.settings
        self.database = context.database
        self.renewer = LeaseRenewer(context.database)
        self.snapshots = SnapshotCache(context.database, context.settings.unscoped_extra_specs)
        self.stopping = threading.Event()
        self.single_flight = SingleFlight()
        self.quarantine = threading.Lock()
        """Held to run an operation that may be what keeps killing workers."""
        self.batcher = Batcher(context.database.quota)
        self.drivers = DriverPool(context, self.stopping, self.batcher)
        self.watcher = Watcher(self.drivers)

    @property
    def step_seconds(self) -> float:
        """How long an attempt may go without writing before it counts as stuck."""
        return 60 + max(10 * self.settings.bmc_request_seconds, 2 * self.settings.solver_seconds)
