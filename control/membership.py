"""Nodes joining and leaving node groups. The cluster must be locked throughout."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..models.errors import Cause
from ..models.events import NodeGroupBackedOff, NodeGroupScaled
from ..models.fields import storable
from ..models.records import NodeGroupRecord, NodeRecord
from ..store import claims, clusters, facts, node_groups, nodes, operations
from ..store.operations import Request, cluster_lane, node_lane
from ..store.transaction import Tx
from . import node_state, wakeups

AWAITING_GROUPS = "node groups"
"""What a placement waits for while a node that it needs is joining or leaving."""
FORGET_FAILURES_SECONDS = 3 * 3600


def change_group(tx: Tx, group: NodeGroupRecord, **columns: Any) -> None:
    if any(getattr(group, name) != value for name, value in columns.items()):
        node_groups.change(tx, group, **columns)
        tx.touch(group.cluster, "NodeGroup", [group.name])


def take(tx: Tx, group: NodeGroupRecord, names: Sequence[str]) -> list[NodeRecord]:
    """Spare nodes join as they are. Those of an upcoming group are closed until it is ready."""
    taken = list(nodes.get_many(tx, names).values())
    for node in taken:
        node_state.update(tx, node, node_group=group.name, closed=group.upcoming, idle_since=tx.now)
    if taken:
        change_group(tx, group, target_size=max(group.target_size, node_groups.size(tx, group)))
        _announce(tx, group, added=list(names))
    return taken


def warm(tx: Tx, cold: Iterable[NodeRecord], parent: str | None) -> None:
    """Have members that hold no machine switched on."""
    operations.add(tx, *(_request("enlist", node, parent) for node in cold if node.credential))


def retire(tx: Tx, going: Iterable[NodeRecord], parent: str | None = None) -> None:
    """Close empty members. Each is spare again once it is off, or at once if it is not ours."""
    for node in going:
        if node.credential and node.ours:
            node_state.update(tx, node, closed=True)
            operations.add(tx, _request("retire", node, parent))
        else:
            give_back(tx, node)


def give_back(tx: Tx, node: NodeRecord, **columns: Any) -> None:
    """The node leaves its group as it is. If that is off, it starts to count as saved."""
    name = node.node_group
    if node.observed == "off" and not facts.is_powered(node) and node.spared_by is None:
        usable = node.spec["spare"] and not (node.fault_code or node.maintenance)
        # Only a server that has run can be said to have been switched off.
        if usable and node.wanted is not None:
            columns |= {"spared_by": name, "spared_at": tx.now}
    node_state.update(tx, node, node_group=None, closed=False, idle_since=None, **columns)
    if name and (group := node_groups.get(tx, name)):
        _announce(tx, group, removed=[node.name])
        wake(tx, group.cluster)


def lower_target(tx: Tx, name: str | None) -> None:
    """After nodes have gone that need no replacing."""
    if name and (group := node_groups.get(tx, name)):
        kept = min(group.target_size, node_groups.size(tx, group))
        change_group(tx, group, target_size=max(kept, group.spec["min_size"]))


def drop(tx: Tx, node: NodeRecord) -> None:
    """For a node that is being deleted, has changed cluster, or is no longer spare."""
    if name := node.node_group:
        give_back(tx, node)
        lower_target(tx, name)
    node_state.update(tx, node, spared_by=None)


def wake(tx: Tx, cluster: str) -> None:
    """The planner, and the placements that are waiting for node groups."""
    wakeups.wake_planner(tx, cluster)
    lane = operations.open_in(tx, [cluster_lane(cluster)])
    # One that is held may be about to wait.
    placements = (each for each in lane if each.type == "place")
    operations.wake(tx, [p.id for p in placements if p.held or p.waiting_for == AWAITING_GROUPS])


def note_failure(tx: Tx, group: NodeGroupRecord, message: str) -> None:
    """The group takes no node until the planner has ended its back-off."""
    failures = group.failures if tx.now - (group.failed_at or 0) < FORGET_FAILURES_SECONDS else 0
    # Nodes that were started together fail together, which counts once.
    failures = max(failures + (group.backoff_cause is None), 1)
    cause = storable(message)
    change_group(tx, group, failures=failures, failed_at=tx.now, backoff_cause=cause)
    tx.emit(group.name, NodeGroupBackedOff(node_group=group.name, message=cause))
    wake(tx, group.cluster)


def start_failed(tx: Tx, node: NodeRecord, cause: Cause) -> None:
    if node.node_group and (group := node_groups.get(tx, node.node_group)):
        note_failure(tx, group, f"{node.name} did not start: {cause.message}")
        if not (node.closed or claims.on_node(tx, node.name)):
            # The target stands, so another node replaces it after the back-off.
            retire(tx, [node])


def retirement_aborted(tx: Tx, node: NodeRecord, *, cancelled: bool) -> None:
    """After a fault or maintenance it is tried again. Otherwise the server is left as it is."""
    if node.closed and not (node.maintenance or (node.fault_code and not cancelled)):
        give_back(tx, node, ours=False, wanted=None)


def resize_cancelled(tx: Tx, name: str) -> None:
    """Otherwise the next audit would do what was just cancelled."""
    if group := node_groups.get(tx, name):
        clusters.lock(tx, group.cluster)
    if group := node_groups.get(tx, name):
        size = max(node_groups.size(tx, group), group.spec["min_size"])
        change_group(tx, group, target_size=min(size, group.spec["max_size"]))


def creation_aborted(tx: Tx, operation: str, cause: Cause) -> None:
    """Its groups stay for their back-off, to say why, and so that they are not made anew."""
    for group in node_groups.of_creation(tx, operation):
        change_group(tx, group, creation=None, target_size=0)
        for node in node_groups.members(tx, group.name):
            give_back(tx, node)
        note_failure(tx, group, f"it could not be created: {cause.message}")


def _request(kind: str, node: NodeRecord, parent: str | None) -> Request:
    return Request(kind, node.name, {"node": node.name}, node_lane(node.name), parent, routine=True)


def _announce(
    tx: Tx, group: NodeGroupRecord, added: Sequence[str] = (), removed: Sequence[str] = ()
) -> None:
    size = node_groups.size(tx, group)
    scaled = NodeGroupScaled(node_group=group.name, size=size, added=[*added], removed=[*removed])
    tx.emit(group.name, scaled)
