"""Which nodes a group may give back."""

from collections.abc import Collection, Mapping

from ...models.placement import NodeFacts, NodeGroupFacts
from ..constraints.pools import size_of_group
from ..snapshot import Snapshot


def idle_nodes(
    snapshot: Snapshot,
    group_name: str,
    empty_seconds: Mapping[str, float],
    *,
    needed: Collection[str] = (),
) -> list[str]:
    """The empty nodes that may go, down to `min_size`; never one of those `needed`.

    Each has been empty for `idle_seconds`, unless the group is above its target or `max_size`.
    """
    group, nodes = snapshot.node_group(group_name), snapshot.nodes
    manifest, size = group.manifest, size_of_group(snapshot, group)
    empty = [name for name in may_go(snapshot, group, needed) if not nodes.claims_on(name)]

    def order(name: str) -> tuple[object, ...]:
        node = nodes.facts[name]
        return (
            node.fault is None and not node.draining,
            node.health != "critical",
            -empty_seconds.get(name, 0),
            -nodes.rows[name],
        )

    going: list[str] = []
    for name in sorted(empty, key=order):
        left = size - len(going)
        surplus = left > min(group.target_size, manifest.max_size)
        if left > manifest.min_size and (
            surplus or empty_seconds.get(name, 0) >= manifest.idle_seconds
        ):
            going.append(name)
    return going


def may_go(snapshot: Snapshot, group: NodeGroupFacts, needed: Collection[str]) -> list[str]:
    """The members that are the group's to shut down once they are empty."""

    def ours(node: NodeFacts) -> bool:
        hands_off = node.closed or node.found_on or node.manifest.maintenance
        return node.manifest.spare and not hands_off and node.manifest.name not in needed

    members = [] if group.upcoming else snapshot.nodes_of(group.name)
    return [node.manifest.name for node in members if ours(node)]
