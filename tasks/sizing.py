"""The planner's upkeep of node groups: their targets, idle nodes, back-offs and removal.

It stores when time alone will next give it work, so that the audit of an idle fleet reads one row.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..config.logs import get_logger
from ..control import membership, node_state, wakeups
from ..control import node_groups as groups
from ..control.lookup import listed
from ..control.snapshots import Cached
from ..models.errors import Cause
from ..models.placement import ScaleUp
from ..models.records import NodeGroupRecord, NodeRecord, OperationRecord
from ..scheduler.autoscaler import in_words
from ..scheduler.pools import pool_of, size_of_group
from ..scheduler.scale_down import idle_nodes
from ..scheduler.scale_up import plan_resize
from ..scheduler.snapshot import Snapshot
from ..store import clusters, facts, node_groups, operations
from ..store.operations import cluster_lane, node_lane
from ..store.transaction import Tx
from . import batches, compaction
from .attempt import Attempt, wait

log = get_logger(__name__)

_SWITCHING = ("enlist", "retire")


def is_due(attempt: Attempt, snapshot: Snapshot) -> bool:
    asked = {operation.type for operation in attempt.held}
    in_use = bool(snapshot.node_groups or snapshot.nodes.closed.any())
    return "resize" in asked or ("reconcile" in asked and in_use)


def tidy(attempt: Attempt, cached: Cached) -> None:
    """Before anything is planned: end back-offs, and let go of nodes that are of no use."""
    with attempt.write() as tx:
        cached.refresh(tx)
        for group in node_groups.in_cluster(tx, cached.cluster):
            if group.backoff_cause:
                _time_backoff(tx, group, groups.backoff_end(attempt.runtime.settings, group))
        empty = node_groups.empty_members(tx, cached.cluster)
        busy = operations.busy_nodes(tx, (node.name for node in empty))
        misfits = _misfits(cached.snapshot, [node for node in empty if node.name not in busy])
        losers = {node.node_group for node in misfits if not node.closed}
        membership.retire(tx, misfits)
        for name in losers:
            membership.lower_target(tx, name)
    cached.bring_up_to_date(attempt.runtime.database)


def tend(attempt: Attempt, cached: Cached, scale_up: ScaleUp) -> None:
    """After the sets are planned, so that their machines have the first pick of the nodes."""
    resizes = [each for each in attempt.held if each.type == "resize"]
    cached.bring_up_to_date(attempt.runtime.database)
    looks = compaction.compact(attempt, cached, scale_up.needed)
    unneeded = _unneeded(attempt, cached.snapshot, scale_up)
    with attempt.write() as tx:
        cached.refresh(tx)
        empty: defaultdict[str | None, list[NodeRecord]] = defaultdict(list)
        for node in node_groups.empty_members(tx, cached.cluster):
            empty[node.node_group].append(node)
        busy = operations.busy_nodes(tx, (node.name for each in empty.values() for node in each))
        looks += [tx.now] if busy else []
        records = node_groups.in_cluster(tx, cached.cluster)
        # A target counts from its request, so this may be work for a resize that is still queued.
        lane = operations.open_in(tx, [cluster_lane(cached.cluster)])
        open_resizes = [each for each in lane if each.type == "resize"]
        with cached.snapshot.trial():
            _count_as_on(tx, cached.snapshot, busy)
            for group in sorted(records, key=lambda group: -group.spec["priority"]):
                if group.backoff_cause:
                    looks.append(group.backoff_until or tx.now)
                if group.name in unneeded and _may_remove(cached.snapshot, group):
                    groups.remove(tx, group, "it is empty and unneeded")
                elif not group.upcoming:
                    at_rest = [n for n in empty[group.name] if not n.closed and n.name not in busy]
                    asked = [each for each in open_resizes if each.target == group.name]
                    sizing = _Sizing(tx, cached.snapshot, group, at_rest, asked)
                    looks += sizing.run(scale_up.needed, busy)
        node_groups.save_next_look(tx, cached.cluster, min(looks, default=None))
        for operation in resizes:
            _conclude_resize(tx, operation)


def audit(tx: Tx, operation: OperationRecord) -> None:
    for cluster in clusters.names(tx):
        if not operation.routine:
            operations.add(tx, wakeups.reconcile_request(cluster, operation.id, force=True))
        elif node_groups.any_in(tx, cluster):
            progress, look_at = clusters.progress(tx, cluster), node_groups.next_look(tx, cluster)
            if progress.generation != progress.reconciled or (look_at and look_at <= tx.now):
                wakeups.wake_planner(tx, cluster)


def savings(tx: Tx) -> dict[str, float]:
    """Of all groups, removed ones too."""
    saved = node_groups.saved(tx).values()
    return {
        "saved_node_hours": sum(each.node_hours for each in saved),
        "saved_watt_hours": sum(each.watt_hours for each in saved),
    }


class _Sizing:
    """One ready group, under its cluster's lock, and with the snapshot in a trial."""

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
        self.just_resized = any(each.held and each.step is None for each in resizes)

    def run(self, needed: Collection[str], busy: Collection[str]) -> list[float]:
        """Gives the times at which its empty nodes will have been idle for long enough."""
        tx, group = self.tx, self.group
        for node in self.empty if self.just_resized else ():
            node_state.update(tx, node, idle_since=tx.now)
        going = self._shrink({*needed, *busy})
        staying = [node for node in self.empty if node.name not in going]
        taken = [] if going else self._grow()
        self._warm([node for node in staying if node.name not in needed], {*busy, *taken})
        size = size_of_group(self.snapshot, self.snapshot.node_group(group.name)) - len(going)
        if size <= group.spec["min_size"]:
            return []
        since = [tx.now] if taken else []
        since += (node.idle_since or 0 for node in staying if not node.maintenance)
        return [at + group.spec["idle_seconds"] for at in since]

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
        membership.warm(self.tx, membership.take(self.tx, self.group, growth.nodes), self.parent)
        size = size_of_group(self.snapshot, self.snapshot.node_group(self.group.name))
        above = f"it is above its target of {growth.target_size} until nodes are empty"
        self._explain(growth.reason or (above if size > growth.target_size else None))
        return growth.nodes

    def _warm(self, spare: list[NodeRecord], on_their_way: Collection[str]) -> None:
        """A release shuts its server down, and `min_size` is of servers that are on."""
        if self.group.backoff_cause:
            return
        cold = [node for node in spare if _may_start(node)]
        lack = len(cold)
        if not self.just_resized:
            claims_on = self.snapshot.nodes.claims_on
            lack = self.group.spec["min_size"] - sum(
                bool(node.powered or claims_on(name) or name in on_their_way)
                for node in self.snapshot.nodes_of(self.group.name)
                if not node.closed and (name := node.manifest.name)
            )
        membership.warm(self.tx, cold[: max(lack, 0)], self.parent)

    def _explain(self, reason: str | None) -> None:
        if reason != self.group.reason:
            node_groups.change(self.tx, self.group, reason=reason)


def _count_as_on(tx: Tx, snapshot: Snapshot, busy: Collection[str]) -> None:
    """Nodes that are waiting to be switched on have their watts promised."""
    queued = operations.open_in(tx, map(node_lane, busy))
    starting = (snapshot.known_node(each.target) for each in queued if each.type == "enlist")
    snapshot.put_nodes(replace(node, powered=True) for node in starting)


def _may_start(node: NodeRecord) -> bool:
    return not (facts.is_powered(node) or node.maintenance or node.draining or node.fault_code)


def _time_backoff(tx: Tx, group: NodeGroupRecord, until: float) -> None:
    if until > tx.now:
        node_groups.change(tx, group, backoff_until=until)
    elif group.upcoming:
        groups.remove(tx, group, group.backoff_cause or "")
    else:
        membership.change_group(tx, group, backoff_cause=None, backoff_until=None)


def _misfits(snapshot: Snapshot, empty: list[NodeRecord]) -> list[NodeRecord]:
    """Those that only keep a place in their group from a better node, or have yet to leave it."""
    pools = {name: pool_of(snapshot, group) for name, group in snapshot.node_groups.items()}

    def is_misfit(node: NodeRecord) -> bool:
        group = snapshot.node_groups.get(node.node_group or "")
        if group and group.upcoming:
            return False
        if node.maintenance:
            return not (node.ours or facts.is_powered(node))
        if node.closed or group is None:
            # Not while the fault that failed its shutdown lasts.
            return not node.ours or node.fault_code in (None, node_state.START_FAULT)
        dead = node.fault_code is not None and node.observed != "on"
        selected = pools[group.name][snapshot.nodes.rows[node.name]]
        return dead or facts.is_found_on(node) or not selected

    return list(filter(is_misfit, empty))


def _unneeded(attempt: Attempt, snapshot: Snapshot, scale_up: ScaleUp) -> set[str]:
    if not any(group.auto_provisioned for group in snapshot.node_groups.values()):
        return set()
    try:
        return set(attempt.runtime.plane.autoscaler.manager.remove_unneeded(snapshot, scale_up))
    except Exception as error:  # Third-party code must not stop the planner.
        log.error("the node group manager broke", cause=in_words(error))
        return set()


def _may_remove(snapshot: Snapshot, group: NodeGroupRecord) -> bool:
    wanted = group.upcoming or group.target_size or snapshot.nodes_of(group.name)
    return group.auto_provisioned and not wanted


def _conclude_resize(tx: Tx, operation: OperationRecord) -> None:
    group = node_groups.get(tx, operation.target)
    if group is None:
        gone = Cause(code="superseded", message=f"node group {operation.target} was removed")
        operations.end(tx, operation, "cancelled", error=gone)
        return
    operation.step = {"began": True}
    if batches.waits_for_children(tx, operation):
        return
    members = node_groups.member_names(tx, [group.name])[group.name]
    if any(each.type in _SWITCHING for each in operations.open_in(tx, map(node_lane, members))):
        wait(tx, operation, 1, "its servers' power to change")
        return
    error = batches.first_failure(operations.children(tx, operation.id))
    if error is None and not group.upcoming and node_groups.size(tx, group) < group.target_size:
        error = Cause(code="unschedulable", message=group.reason or f"it has {listed(members)}")
    result = {"target_size": group.target_size, "nodes": members, "reason": group.reason}
    operations.end(tx, operation, "failed" if error else "succeeded", result=result, error=error)
