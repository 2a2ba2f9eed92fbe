"""Node groups that could be made from spare nodes, and made ones that may go."""

import hashlib
import re
from collections.abc import Iterable

import numpy as np

from ..models.manifests import NodeGroup
from ..models.placement import NodeGroupFacts, ScaleUp, Shape
from .constraints.pools import pooled, ready_spares, shapes
from .constraints.problem import pose
from .nodes import ZONE_KEY, Domain, domain_name
from .planner import new_machines
from .plugins.base import PluginError
from .snapshot import Snapshot

MAX_SIZE = 1000


def candidate_groups(
    snapshot: Snapshot, set_names: Iterable[str], *, most: int
) -> list[NodeGroupFacts]:
    """One group per shape and zone, among the spare nodes of no group's pool that suit the sets.

    If there are more than `most`, each set's likeliest shape goes before any set's second.
    """
    nodes = snapshot.nodes
    spares = ready_spares(nodes) & ~pooled(snapshot, snapshot.node_groups.values())
    kinds, zones = shapes(nodes), nodes.domains(ZONE_KEY)
    ranks: dict[tuple[Shape, Domain], int] = {}
    for name in set_names:
        try:
            problem = pose(snapshot, snapshot.sets[name], new_machines(snapshot, name, 1), spares)
        except PluginError:
            continue  # The set's own plan reports it.
        rows = np.flatnonzero(problem.open_nodes[0] & spares)
        pairs: list[list[int]] = np.unique(
            np.column_stack([kinds.codes[rows], zones.codes[rows]]), axis=0
        ).tolist()
        found = [(shape, zones.values[z] or ()) for k, z in pairs if (shape := kinds.values[k])]
        order = sorted({shape for shape, _ in found}, key=_plainest_first)
        for shape, zone in found:
            ranks[shape, zone] = min(order.index(shape), ranks.get((shape, zone), len(order)))
    groups = (_group(snapshot.cluster, *key) for key in sorted(ranks, key=lambda k: (ranks[k], k)))
    return [group for group in groups if group.name not in snapshot.node_groups][: max(most, 0)]


def unneeded_groups(snapshot: Snapshot, scale_up: ScaleUp) -> list[str]:
    """Auto-provisioned groups that are empty and not about to grow, as are all of their shape.

    One that is backing off stays, or it would be made anew and tried again at once.
    """
    growing = {growth.group for growth in scale_up.growth}
    made = [group for group in snapshot.node_groups.values() if group.auto_provisioned]
    busy = {
        group.shape or group.name
        for group in made
        if group.name in growing
        or any((group.upcoming, group.backing_off, group.target_size, group.manifest.min_size))
        or snapshot.nodes_of(group.name)
    }
    return sorted(group.name for group in made if (group.shape or group.name) not in busy)


def _plainest_first(shape: Shape) -> tuple[int, Shape]:
    return len(shape.resources), shape


def _group(cluster: str, shape: Shape, zone: Domain) -> NodeGroupFacts:
    """Its name follows from what it is, so that proposing it twice makes one group."""
    digest = hashlib.sha256(repr((cluster, shape.resources, shape.traits, zone)).encode())
    words = re.findall("[A-Za-z0-9]+", domain_name(zone)[:40])
    manifest = NodeGroup(
        name="-".join(["auto", *words, digest.hexdigest()[:8]]),
        cluster=cluster,
        selector={ZONE_KEY: zone[0] if len(zone) == 1 else list(zone)} if zone else {},
        max_size=MAX_SIZE,
    )
    return NodeGroupFacts(manifest, upcoming=True, auto_provisioned=True, shape=shape)
