"""Each cluster's snapshot, kept between uses and refreshed by what changed."""

import threading
from collections.abc import Generator
from contextlib import contextmanager

from ..models.placement import UnscopedSpecs
from ..scheduler.snapshot import Snapshot
from ..store import facts, power_domains
from ..store.database import Database
from ..store.transaction import Tx


class OutOfDate(Exception):
    """So much has changed that the snapshot must be loaded anew, outside any transaction."""


class Cached:
    def __init__(self, cluster: str, unscoped: UnscopedSpecs):
        self.cluster = cluster
        self.lock = threading.RLock()
        self.snapshot = Snapshot(cluster, unscoped=unscoped)
        self.generation: int | None = None
        self._unscoped: UnscopedSpecs = unscoped

    def bring_up_to_date(self, database: Database) -> None:
        with database.read() as tx:
            try:
                self.refresh(tx)
            except OutOfDate:
                self.snapshot = Snapshot(self.cluster, unscoped=self._unscoped)
                self._absorb(facts.everything(tx, self.cluster))
                self.refresh(tx)
            self.snapshot.set_outside_watts(
                {
                    limit.name: power_domains.watts_outside(tx, self.cluster, limit.topology_key)
                    for limit in self.snapshot.power_limits.values()
                    if limit.max_watts is not None
                }
            )

    def refresh(self, tx: Tx) -> facts.Facts:
        """Exact if the cluster is locked. `tx` must not have changed the cluster itself."""
        changed = self.changes(tx)
        self._absorb(changed)
        return changed

    def changes(self, tx: Tx) -> facts.Facts:
        known = self.generation
        changed = None if known is None else facts.since(tx, self.cluster, known)
        if changed is None:
            raise OutOfDate(self.cluster)
        return changed

    def _absorb(self, changed: facts.Facts) -> None:
        # If this fails half-way, the next use starts from scratch.
        self.generation = None
        put_facts(self.snapshot, changed)
        self.generation = changed.generation


def put_facts(snapshot: Snapshot, changed: facts.Facts) -> None:
    for kind, names in changed.gone.items():
        if kind == "Node":
            snapshot.remove_nodes(names)
        elif kind == "Machine":
            snapshot.remove_machines(names)
        elif kind == "NodeGroup":
            snapshot.remove_node_groups(names)
        else:
            for name in names:
                snapshot.remove(kind, name)
    snapshot.put_nodes(changed.nodes)
    snapshot.put_node_groups(changed.node_groups)
    for manifest in changed.manifests:
        snapshot.put(manifest)
    snapshot.put_machines(changed.machines)


class Snapshots:
    def __init__(self, database: Database, unscoped: UnscopedSpecs):
        self._database = database
        self._unscoped: UnscopedSpecs = unscoped
        self._clusters: dict[str, Cached] = {}
        self._lock = threading.Lock()

    @contextmanager
    def of(self, cluster: str) -> Generator[Cached]:
        """The cluster as it is now, for this thread alone. Take several in order of name."""
        with self._lock:
            cached = self._clusters.get(cluster) or Cached(cluster, self._unscoped)
            self._clusters[cluster] = cached
        with cached.lock:
            cached.bring_up_to_date(self._database)
            yield cached
            if cached.generation == 0:
                # Only asked about: do not let made-up names fill the memory.
                with self._lock:
                    self._clusters.pop(cluster, None)
