"""Brings each node group to its target, and retires its idle and unusable members.

It stores when time alone will next give it work, so that the audit of an idle fleet reads one row.
The cluster must be locked, and the snapshot up to date.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from ...config.settings import Settings
from ...models.operation_types import ENLIST, RESIZE
from ...models.records import NodeGroupRecord, NodeRecord, OperationRecord, is_found_on, is_powered
from ...scheduler.constraints.pools import pool_of, size_of_group
from ...scheduler.node_groups.scale_down import idle_nodes
from ...scheduler.node_groups.scale_up import plan_resize
from ...scheduler.snapshot import Snapshot
from ...store import node_groups, operations
from ...store.db.transaction import Tx
from ...store.operations import cluster_lane, node_lane
from ..nodes import conditions
from ..nodes import transitions as node_transitions
from . import groups, membership


def prune(tx: Tx, settings: Settings, snapshot: Snapshot) -> None:
    """End the back-offs that have run out, and retire the members that are of no use."""
    for group in node_groups.in_cluster(tx, snapshot.cluster):
        if group.backoff_cause:
            _time_backoff(tx, group, groups.backoff_end(settings, group))
    empty = node_groups.empty_members(tx, snapshot.cluster)
    busy = operations.busy_nodes(tx, (node.name for node in empty))
    unusable = _unusable(snapshot, [node for node in empty if node.name not in busy])
    shrinking = {node.node_group for node in unusable if not node.closed}
    membership.retire(tx, unusable)
    for name in shrinking:
        membership.lower_target(tx, name)


def resize_all(
    tx: Tx,
    snapshot: Snapshot,
    *,
    needed: Collection[str],
    unneeded_groups: Collection[str],
    looks: Sequence[float],
) -> None:
    """Grow, shrink or remove each group. `looks` has other times at which to come back."""
    cluster = snapshot.cluster
    empty: defaultdict[str | None, list[NodeRecord]] = defaultdict(list)
    for node in node_groups.empty_members(tx, cluster):
        empty[node.node_group].append(node)
    busy = operations.busy_nodes(tx, (node.name for each in empty.values() for node in each))
    looks = [*looks, tx.now] if busy else [*looks]
    records = node_groups.in_cluster(tx, cluster)
    # A target counts from its request, so this may be work for a resize that is still queued.
    lane = operations.open_in(tx, [cluster_lane(cluster)])
    open_resizes = [each for each in lane if each.kind is RESIZE]
    with snapshot.trial():
        _count_as_on(tx, snapshot, busy)
        for group in sorted(records, key=lambda group: -group.manifest.priority):
            if group.backoff_cause:
                looks.append(group.backoff_until or tx.now)
            if group.name in unneeded_groups and _may_remove(snapshot, group):
                groups.remove(tx, group, "it is empty and unneeded")
            elif not group.upcoming:
                at_rest = [n for n in empty[group.name] if not n.closed and n.name not in busy]
                asked = [each for each in open_resizes if each.target == group.name]
                looks += _Sizing(tx, snapshot, group, at_rest, asked).run(needed, busy)
    node_groups.save_next_look(tx, cluster, min(looks, default=None))


def savings(tx: Tx) -> dict[str, float]:
    """Return what all groups have saved, removed ones too."""
    saved = node_groups.saved(tx).values()
    return {
        "saved_node_hours": sum(each.node_hours for each in saved),
        "saved_watt_hours": sum(each.watt_hours for each in saved),
    }


class _Sizing:
    """Resizes one ready group, with the snapshot in a trial."""

    def __init__(
        self,
        tx: Tx,
        snapshot: Snapshot,
        group: NodeGroupRecord,
        empty: list[NodeRecord],
        resizes: Sequence[OperationRecord],
    ):
        self.tx, self.snapshot, self.group, self.empty = tx, snapshot, group, empty
        self.parent = resizes[-1].id if resizes else None
        self.just_resized = any(each.held and not each.has_begun for each in resizes)

    def run(self, needed: Collection[str], busy: Collection[str]) -> list[float]:
        """Return the times at which its empty nodes will have been idle for long enough."""
        tx, group = self.tx, self.group
        for node in self.empty if self.just_resized else ():
            node_transitions.became_idle(tx, node)
        going = self._shrink({*needed, *busy})
        staying = [node for node in self.empty if node.name not in going]
        taken = [] if going else self._grow()
        self._keep_on([node for node in staying if node.name not in needed], {*busy, *taken})
        size = size_of_group(self.snapshot, self.snapshot.node_group(group.name)) - len(going)
        if size <= group.manifest.min_size:
            return []
        since = [tx.now] if taken else []
        since += (node.idle_since or 0 for node in staying if not node.maintenance)
        return [at + group.manifest.idle_seconds for at in since]

    def _shrink(self, kept: Collection[str]) -> set[str]:
        now = self.tx.now
        # While a resize is under way, only the nodes above its size go.
        idle = {n.name: -1 if self.parent else now - (n.idle_since or 0) for n in self.empty}
        going = set(idle_nodes(self.snapshot, self.group.name, idle, needed=kept))
        if going:
            leaving = [node for node in self.empty if node.name in going]
            membership.retire(self.tx, leaving, self.parent)
            membership.lower_target(self.tx, self.group.name)
            self._explain(None)
        return going

    def _grow(self) -> list[str]:
        growth = plan_resize(self.snapshot, self.group.name)
        self.snapshot.take(self.group.name, growth.nodes)
        membership.enlist(self.tx, membership.take(self.tx, self.group, growth.nodes), self.parent)
        size = size_of_group(self.snapshot, self.snapshot.node_group(self.group.name))
        above = f"it is above its target of {growth.target_size} until nodes are empty"
        self._explain(growth.reason or (above if size > growth.target_size else None))
        return growth.nodes

    def _keep_on(self, spare: list[NodeRecord], on_their_way: Collection[str]) -> None:
        """Switch on enough empty members, since `min_size` counts servers that are on."""
        if self.group.backoff_cause:
            return
        cold = [node for node in spare if _may_start(node)]
        lack = len(cold)
        if not self.just_resized:
            claims_on = self.snapshot.nodes.claims_on
            lack = self.group.manifest.min_size - sum(
                bool(node.powered or claims_on(name) or name in on_their_way)
                for node in self.snapshot.nodes_of(self.group.name)
                if not node.closed and (name := node.manifest.name)
            )
        membership.enlist(self.tx, cold[: max(lack, 0)], self.parent)

    def _explain(self, reason: str | None) -> None:
        if reason != self.group.reason:
            node_groups.change(self.tx, self.group, reason=reason)


def _count_as_on(tx: Tx, snapshot: Snapshot, busy: Collection[str]) -> None:
    """Reserve the watts of the nodes that are waiting to be switched on."""
    queued = operations.open_in(tx, map(node_lane, busy))
    starting = (snapshot.known_node(each.target) for each in queued if each.kind is ENLIST)
    snapshot.put_nodes(replace(node, powered=True) for node in starting)


def _may_start(node: NodeRecord) -> bool:
    is_closed = node.maintenance or node.outage or node.draining or node.fault_code
    return not (is_powered(node) or is_closed)


def _time_backoff(tx: Tx, group: NodeGroupRecord, until: float) -> None:
    if until > tx.now:
        node_groups.change(tx, group, backoff_until=until)
    elif group.upcoming:
        groups.remove(tx, group, group.backoff_cause or "")
    else:
        membership.change_group(tx, group, backoff_cause=None, backoff_until=None)


def _unusable(snapshot: Snapshot, empty: list[NodeRecord]) -> list[NodeRecord]:
    """Return the empty members that keep a better node out, or have yet to leave their group."""
    pools = {name: pool_of(snapshot, group) for name, group in snapshot.node_groups.items()}

    def is_unusable(node: NodeRecord) -> bool:
        group = snapshot.node_groups.get(node.node_group or "")
        if group and group.upcoming:
            return False
        if node.maintenance:
            return not (node.ours or is_powered(node))
        if node.closed or group is None:
            # Not while the fault that failed its shutdown lasts.
            return not node.ours or not conditions.blocks_shutdown(node)
        dead = node.fault_code is not None and node.observed != "on"
        selected = pools[group.name][snapshot.nodes.rows[node.name]]
        return dead or is_found_on(node) or not selected

    return list(filter(is_unusable, empty))


def _may_remove(snapshot: Snapshot, group: NodeGroupRecord) -> bool:
    wanted = group.upcoming or group.target_size or snapshot.nodes_of(group.name)
    return group.auto_provisioned and not wanted
