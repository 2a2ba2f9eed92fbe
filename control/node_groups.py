"""A node group's life: stored, resized and deleted."""

from ..config.settings import Settings
from ..models.errors import Conflict, Flaw, Invalid, refuse
from ..models.events import NodeGroupCreated, NodeGroupRemoved
from ..models.manifests import NodeGroup
from ..models.parsing import flaw_in
from ..models.placement import NodeGroupFacts
from ..models.records import NodeGroupRecord
from ..models.requests import Applied, ItemResult, Resize
from ..store import claims, clusters, node_groups, operations
from ..store.operations import Request, cluster_lane
from ..store.transaction import Tx
from . import lookup, membership
from .edits import Edits

LONGEST_BACKOFF_STEPS = 6


def find(tx: Tx, name: str) -> NodeGroupRecord:
    if found := node_groups.get(tx, name):
        return found
    raise lookup.missing("NodeGroup", name)


def locked(tx: Tx, name: str) -> NodeGroupRecord:
    clusters.lock(tx, find(tx, name).cluster)
    found = find(tx, name)
    clusters.lock(tx, found.cluster)
    return found


def save(tx: Tx, items: list[tuple[int, NodeGroup]], edits: Edits) -> None:
    """An auto-provisioned group that an operator edits becomes theirs."""
    stored = node_groups.get_many(tx, (item.name for _, item in items))
    for index, item in items:
        old, spec = stored.get(item.name), item.model_dump(mode="json")
        if not edits.compare(index, old and old.spec, spec):
            continue
        edits.clusters.add(item.cluster)
        if old is None:
            add(tx, node_groups.record_of(NodeGroupFacts(item)))
        elif old.upcoming:
            edits.conflicts.append(flaw_in(index, item, "name", _not_ready(old), "in_use"))
        elif old.cluster != item.cluster and node_groups.members(tx, item.name):
            message = "cannot change while the group has nodes"
            edits.conflicts.append(flaw_in(index, item, "cluster", message, "in_use"))
        else:
            tx.touch(old.cluster, "NodeGroup", [item.name])
            target = min(max(old.target_size, item.min_size), item.max_size)
            columns = {"spec": spec, "cluster": item.cluster, "target_size": target}
            membership.change_group(tx, old, **columns, auto_provisioned=False)


def resize(tx: Tx, name: str, request: Resize) -> str:
    """The target changes as of this transaction, so that deltas add up in the order accepted."""
    group = locked(tx, name)
    least, most = group.spec["min_size"], group.spec["max_size"]
    if group.upcoming and group.creation is None:
        raise Conflict(f"{name} {_not_ready(group)}")
    target = request.size
    if target is None:
        target = max(group.target_size + (request.delta or 0), least)
    if not least <= target <= most:
        bound = (
            f"below the min_size of {least}" if target < least else f"above the max_size of {most}"
        )
        raise Invalid(f"size: {target} is {bound} of {name}")
    membership.change_group(tx, group, target_size=target)
    args = {"node_group": name, "size": target}
    operations.add(tx, new := Request("resize", name, args, cluster_lane(group.cluster)))
    return new.id


def delete(tx: Tx, name: str) -> Applied:
    """The group goes at once. The servers that it started are shut down, and are then spare."""
    clusters.lock_inventory(tx)
    group = locked(tx, name)
    members = node_groups.members(tx, name)
    held = [claim.machine for claim in claims.on_nodes(tx, (node.name for node in members))]
    if held or group.creation:
        use = f"is in use: its nodes hold {lookup.listed(held)}" if held else _not_ready(group)
        refuse([Flaw(kind="NodeGroup", name=name, message=use, code="in_use")], Conflict)
    remove(tx, group, "it was deleted")
    for node in members:
        if node.maintenance:
            membership.give_back(tx, node, ours=False)
    membership.retire(tx, [node for node in members if node.node_group and not node.closed])
    membership.wake(tx, group.cluster)
    deleted = ItemResult(kind="NodeGroup", name=name, result="deleted")
    return Applied(items=[deleted], warnings=[], operations=[])


def remove(tx: Tx, group: NodeGroupRecord, reason: str) -> None:
    node_groups.remove(tx, group.name)
    tx.touch(group.cluster, "NodeGroup", [group.name])
    saved = node_groups.saved(tx, [group.name])[group.name]
    removed = NodeGroupRemoved(
        node_group=group.name,
        reason=reason,
        saved_node_hours=saved.node_hours,
        saved_watt_hours=saved.watt_hours,
    )
    tx.emit(group.name, removed)


def backoff_end(settings: Settings, group: NodeGroupRecord) -> float:
    """Each failure in a row doubles the wait, up to a limit."""
    steps = min(2 ** min(group.failures - 1, 10), LONGEST_BACKOFF_STEPS)
    return (group.failed_at or 0) + steps * settings.node_group_backoff_seconds


def add(tx: Tx, group: NodeGroupRecord) -> None:
    node_groups.add(tx, group)
    tx.touch(group.cluster, "NodeGroup", [group.name])
    created = NodeGroupCreated(node_group=group.name, auto_provisioned=group.auto_provisioned)
    tx.emit(group.name, created)


def _not_ready(group: NodeGroupRecord) -> str:
    if group.creation:
        return f"is being created: wait for operation {group.creation}, or cancel it"
    return "could not be created: delete it, or wait for its back-off to end"
