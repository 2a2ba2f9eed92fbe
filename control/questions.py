"""Questions for the scheduler: plan, explain, state, blast radius. They change nothing."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, contextmanager

from ..models.explanation import BlastRadius, ClusterState, Explanation
from ..models.manifests import AffinityGroup, MachineSet, Manifest, Node, NodeGroup
from ..models.placement import Plan
from ..scheduler import blast_radius as radius
from ..scheduler import explanation
from ..scheduler import state as cluster_state
from ..scheduler.autoscaler import explained
from ..scheduler.dry_run import dry_run
from ..scheduler.validation import validate
from ..store import clusters
from . import lookup
from .catalog import StoredCatalog, with_stored_values
from .plane import Plane
from .snapshots import Cached


def plan(plane: Plane, items: Sequence[Manifest]) -> Plan:
    settings = plane.settings
    with plane.database.read() as tx:
        warnings = validate(items, StoredCatalog(tx), unscoped=settings.unscoped_extra_specs)
        items = with_stored_values(tx, items)
    kinds = (Node, MachineSet, AffinityGroup, NodeGroup)
    named = {item.cluster for item in items if isinstance(item, kinds)}
    with snapshots_of(plane, named) as cached:
        found = dry_run(
            items,
            lambda name: cached[name].snapshot,
            solver_seconds=settings.solver_seconds,
            autoscaler=plane.autoscaler,
        )
    return found.model_copy(update={"warnings": warnings})


def explain(plane: Plane, name: str, node: str | None) -> Explanation:
    with plane.database.read() as tx:
        cluster = lookup.machine_set(tx, name).cluster
    with plane.snapshots.of(cluster) as cached:
        seconds = plane.settings.solver_seconds
        found = explanation.explain(cached.snapshot, name, node, solver_seconds=seconds)
        pending = [name] if found.plan.pending else []
        note = plane.autoscaler.scale_up(cached.snapshot, pending, seconds)[0].unmet.get(name)
    if note:
        found.plan, found.message = explained(found.plan, note), f"{found.message}; {note}"
    return found


def state(plane: Plane, cluster: str, keys: Sequence[str]) -> ClusterState:
    with plane.snapshots.of(cluster) as cached:
        return cluster_state.state(cached.snapshot, keys)


def blast_radius(plane: Plane, terms: Sequence[str]) -> BlastRadius:
    """One KEY: each of its domains failing alone. KEY=VALUE terms: those failing together."""
    with plane.database.read() as tx:
        names = clusters.names(tx)
    pairs = [(key, value) for key, _, value in (term.partition("=") for term in terms)]
    with snapshots_of(plane, names) as cached:
        snapshots = [each.snapshot for each in cached.values()]
        together = [(key, value) for key, value in pairs if value]
        parts = [radius.blast_radius(snapshots, key) for key, value in pairs if not value]
        if together:
            parts.append(radius.blast_radius_of(snapshots, together))
    return BlastRadius(items=[item for part in parts for item in part.items])


@contextmanager
def snapshots_of(plane: Plane, names: Iterable[str]) -> Generator[dict[str, Cached]]:
    with ExitStack() as stack:
        yield {name: stack.enter_context(plane.snapshots.of(name)) for name in sorted(set(names))}
