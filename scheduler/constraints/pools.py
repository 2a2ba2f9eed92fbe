"""Which spare nodes a node group may take, and how many."""

from collections.abc import Iterable

from ...models.placement import NodeGroupFacts, Shape
from ..columns import Column, Mask
from ..nodes import NodeTable
from ..snapshot import Snapshot


def shapes(nodes: NodeTable) -> Column[Shape]:
    return nodes.column("shape", Shape.of)


def pool_of(snapshot: Snapshot, group: NodeGroupFacts) -> Mask:
    """The nodes that it could take, were they spare and healthy."""
    nodes = snapshot.nodes
    pool = nodes.matching(group.manifest.selector)
    if shape := group.shape:
        pool &= nodes.derived(shape, lambda: shapes(nodes).where(lambda each: each == shape))
    if group.auto_provisioned:
        # Otherwise an operator's max_size would mean nothing.
        for other in snapshot.node_groups.values():
            if not other.auto_provisioned:
                pool &= ~pool_of(snapshot, other)
    return pool


def pooled(snapshot: Snapshot, groups: Iterable[NodeGroupFacts]) -> Mask:
    """The nodes in any of their pools."""
    mask = ~snapshot.nodes.everywhere()
    for group in groups:
        mask |= pool_of(snapshot, group)
    return mask


def out_of_reach(snapshot: Snapshot) -> Mask:
    """The spare nodes that no group would ever take."""
    spare = snapshot.nodes.spare
    if not snapshot.node_groups:
        return spare
    groups = (group for group in snapshot.node_groups.values() if group.manifest.max_size)
    return spare & ~pooled(snapshot, groups)


def ready_spares(nodes: NodeTable) -> Mask:
    """The spare nodes that are healthy and nobody's."""
    unfit = nodes.maintenance | nodes.draining | nodes.faulty | nodes.closed
    return nodes.spare & ~(unfit | nodes.found_on | nodes.claimed)


def within_reach(snapshot: Snapshot) -> Mask:
    """The spare nodes that some group could take now."""
    groups = snapshot.node_groups.values()
    able = (group for group in groups if not group.backing_off and room_in(snapshot, group))
    return ready_spares(snapshot.nodes) & pooled(snapshot, able)


def size_of_group(snapshot: Snapshot, group: NodeGroupFacts) -> int:
    """Without the nodes that are on their way out."""
    return sum(group.upcoming or not node.closed for node in snapshot.nodes_of(group.name))


def room_in(snapshot: Snapshot, group: NodeGroupFacts) -> int:
    """How many more it may take now. A node on its way out is still on, so it counts."""
    return max(0, group.manifest.max_size - len(snapshot.nodes_of(group.name)))
