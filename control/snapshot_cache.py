"""Each cluster's snapshot, kept between uses and refreshed by what changed."""

import threading
from collections.abc import Generator, Iterable
from contextlib import contextmanager

from ..models.placement import UnscopedSpecs
from ..scheduler.backlog import Backlog
from ..scheduler.snapshot import Snapshot
from ..store import power_domains, snapshot_loader, teams
from ..store.db.database import Database
from ..store.db.transaction import Tx


class OutOfDate(Exception):
    """So much has changed that the snapshot must be loaded anew, outside any transaction."""


class ClusterCache:
    def __init__(self, cluster: str, unscoped: UnscopedSpecs):
        self.cluster = cluster
        self.lock = threading.RLock()
        self.snapshot = Snapshot(cluster, unscoped=unscoped)
        self.generation: int | None = None
        self.backlog = Backlog()
        self._unscoped: UnscopedSpecs = unscoped

    def bring_up_to_date(self, database: Database) -> None:
        with database.read() as tx:
            try:
                self.refresh(tx)
            except OutOfDate:
                self.snapshot = Snapshot(self.cluster, unscoped=self._unscoped)
                self.backlog = Backlog()
                self._absorb(snapshot_loader.everything(tx, self.cluster))
                self.refresh(tx)
            self.snapshot.set_outside_watts(
                {
                    limit.name: power_domains.watts_outside(tx, self.cluster, limit.topology_key)
                    for limit in self.snapshot.power_limits.values()
                    if limit.max_watts is not None
                }
            )
            self._count_outside_nodes(tx)

    def lock_quotas(self, tx: Tx, sets: Iterable[str]) -> bool:
        """Keep other clusters from giving these sets' teams nodes, and count what they have.

        Says whether that differs from what was known. The cluster must be locked, and refreshed.
        """
        snapshot, known = self.snapshot, self.snapshot.outside_nodes
        owners = (snapshot.team_of(snapshot.sets[name]) for name in sets if name in snapshot.sets)
        if limited := {team.name for team in owners if team and team.max_nodes is not None}:
            teams.lock(tx, limited)
            self._count_outside_nodes(tx)
        return any(snapshot.outside_nodes.get(name) != known.get(name) for name in limited)

    def _count_outside_nodes(self, tx: Tx) -> None:
        found = teams.count_nodes(tx, self.snapshot.teams, but_cluster=self.cluster)
        self.snapshot.set_outside_nodes(found)

    def refresh(self, tx: Tx) -> snapshot_loader.Facts:
        """Load what has changed, which is exact under the lock. `tx` must have changed nothing."""
        changed = self.changes(tx)
        self._absorb(changed)
        return changed

    def changes(self, tx: Tx) -> snapshot_loader.Facts:
        known = self.generation
        changed = None if known is None else snapshot_loader.since(tx, self.cluster, known)
        if changed is None:
            raise OutOfDate(self.cluster)
        return changed

    def _absorb(self, changed: snapshot_loader.Facts) -> None:
        # If this fails half-way, the next use starts from scratch.
        self.generation = None
        put_facts(self.snapshot, changed)
        self.generation = changed.generation


def put_facts(snapshot: Snapshot, changed: snapshot_loader.Facts) -> None:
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


class SnapshotCache:
    def __init__(self, database: Database, unscoped: UnscopedSpecs):
        self._database = database
        self._unscoped: UnscopedSpecs = unscoped
        self._clusters: dict[str, ClusterCache] = {}
        self._lock = threading.Lock()

    @contextmanager
    def of(self, cluster: str) -> Generator[ClusterCache]:
        """Lend this thread the cluster as it is now. Take several in order of name."""
        with self._lock:
            cache = self._clusters.get(cluster) or ClusterCache(cluster, self._unscoped)
            self._clusters[cluster] = cache
        with cache.lock:
            cache.bring_up_to_date(self._database)
            yield cache
            if cache.generation == 0:
                # Only asked about: do not let made-up names fill the memory.
                with self._lock:
                    self._clusters.pop(cluster, None)
