"""Takes the locks that an apply needs: the inventory's, and those of the clusters it concerns."""

from collections.abc import Sequence

from ...models.manifests import AffinityGroup, MachineSet, Manifest, Node, NodeGroup
from ...store import clusters, node_groups, nodes
from ...store.db.transaction import Tx
from .catalog import compared_definitions, of_kind


def lock(tx: Tx, items: Sequence[Manifest], *, prune: bool = False) -> None:
    if not prune and all(isinstance(item, MachineSet) for item in items):
        clusters.lock_set_names(tx, (item.name for item in items))
        clusters.lock(tx, *(item.cluster for _, item in of_kind(items, MachineSet)))
    else:
        clusters.lock_inventory(tx)
        clusters.lock(tx, *clusters_concerned(tx, items, prune=prune))


def clusters_concerned(tx: Tx, items: Sequence[Manifest], *, prune: bool = False) -> set[str]:
    """Return the clusters that the items name or leave, or all if they change what all share."""
    kinds = (Node, MachineSet, AffinityGroup, NodeGroup)
    found = {item.cluster for item in items if isinstance(item, kinds)}
    if prune:
        return found.union(clusters.names(tx))
    found |= nodes.clusters_among(tx, (item.name for item in items if isinstance(item, Node)))
    groups = node_groups.get_many(tx, (item.name for _, item in of_kind(items, NodeGroup)))
    found |= {group.cluster for group in groups.values()}
    for _, old, new in compared_definitions(tx, items):
        if isinstance(old, AffinityGroup):
            found.add(old.cluster)
        elif not isinstance(new, AffinityGroup) and (old and old.model_dump()) != new.model_dump():
            return found.union(clusters.names(tx))
    return found
