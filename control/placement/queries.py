"""Answers plan, explain, state and blast radius. None of them changes anything."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, contextmanager

from ...models.errors import Invalid
from ...models.explanation import BlastRadius, ClusterState, Explanation
from ...models.limits import MAX_BLAST_LABELS
from ...models.manifests import AffinityGroup, MachineSet, Manifest, Node, NodeGroup
from ...models.placement import Plan
from ...scheduler.node_groups.autoscaler import explained
from ...scheduler.reports import blast_radius as radius
from ...scheduler.reports import explanation
from ...scheduler.reports import state as cluster_state
from ...scheduler.reports.dry_run import dry_run
from ...scheduler.validation.manifests import validate
from ...store import clusters, node_health
from .. import availability, lookup
from ..context import AppContext
from ..manifests import limits, renaming, team_access
from ..manifests.catalog import StoredCatalog, of_kind, stored_sets, with_stored_values
from ..nodes import power_draw
from ..snapshot_cache import ClusterCache


def validated(
    context: AppContext, items: Sequence[Manifest], team: str | None = None
) -> tuple[Sequence[Manifest], list[str]]:
    """Return the manifests as an apply would store them, and the warnings. Raises Invalid."""
    settings = context.settings
    with context.database.read() as tx:
        warnings: list[str] = []
        items = renaming.follow(tx, items, warnings)
        limits.check_fields(tx, items)
        catalog = StoredCatalog(tx)
        items = team_access.with_team(catalog, team, items)
        warnings += validate(items, catalog, unscoped=settings.unscoped_extra_specs)
        stored = stored_sets(tx, items)
        items = with_stored_values(tx, items, stored, warnings)
        limits.check_growth(catalog, items, stored)
    return items, warnings


def plan(context: AppContext, items: Sequence[Manifest], team: str | None = None) -> Plan:
    settings = context.settings
    items, warnings = validated(context, items, team)
    kinds = (Node, MachineSet, AffinityGroup, NodeGroup)
    named = {item.cluster for item in items if isinstance(item, kinds)}
    with snapshots_of(context, named) as cache:
        limits.check_rehearsal(
            (cache[s.cluster].snapshot, s) for _, s in of_kind(items, MachineSet)
        )
        found = dry_run(
            items,
            lambda name: cache[name].snapshot,
            solver_seconds=settings.solver_seconds,
            autoscaler=context.autoscaler,
        )
    return found.model_copy(update={"warnings": warnings})


def explain(context: AppContext, name: str, node: str | None) -> Explanation:
    with context.database.read() as tx:
        cluster = lookup.machine_set(tx, name).cluster
    with context.snapshots.of(cluster) as cache:
        seconds = context.settings.solver_seconds
        found = explanation.explain(cache.snapshot, name, node, solver_seconds=seconds)
        pending = [name] if found.plan.pending else []
        note = context.autoscaler.scale_up(cache.snapshot, pending, seconds)[0].unmet.get(name)
    if note:
        found.plan, found.message = explained(found.plan, note), f"{found.message}; {note}"
    return found


def state(context: AppContext, cluster: str, keys: Sequence[str]) -> ClusterState:
    with context.snapshots.of(cluster) as cache:
        found = cluster_state.state(cache.snapshot, list(dict.fromkeys(keys)))
    # Readings change all the time, so they are no part of a snapshot.
    with context.database.read() as tx:
        found.health = node_health.counts(tx, cluster)
        found.power = power_draw.by_domain(tx, cluster)
        found.warnings = power_draw.warnings(tx, cluster, found.power)
    return found


def blast_radius(context: AppContext, terms: Sequence[str]) -> BlastRadius:
    """Fail each domain of a KEY alone, and the domains of all KEY=VALUE terms together."""
    with context.database.read() as tx:
        names, exceptions = clusters.names(tx), availability.exceptions(tx)
    pairs = [(key, value) for key, _, value in (term.partition("=") for term in terms)]
    if sum(not value for _, value in pairs) > MAX_BLAST_LABELS:
        raise Invalid(f"key: one request may fail the domains of {MAX_BLAST_LABELS} labels at most")
    with snapshots_of(context, names) as cache:
        snapshots = [each.snapshot for each in cache.values()]
        together = [(key, value) for key, value in pairs if value]
        parts = [
            radius.blast_radius(snapshots, key, exceptions) for key, value in pairs if not value
        ]
        if together:
            parts.append(radius.blast_radius_of(snapshots, together, exceptions))
    return BlastRadius(items=[item for part in parts for item in part.items])


@contextmanager
def snapshots_of(context: AppContext, names: Iterable[str]) -> Generator[dict[str, ClusterCache]]:
    with ExitStack() as stack:
        yield {name: stack.enter_context(context.snapshots.of(name)) for name in sorted(set(names))}
