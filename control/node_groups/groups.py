"""Adds, edits, resizes and deletes node groups."""

from ...config.settings import Settings
from ...models.backoff import backoff_seconds
from ...models.errors import Conflict, Flaw, Invalid, refuse
from ...models.events import NodeGroupCreated, NodeGroupRemoved
from ...models.manifests import NodeGroup
from ...models.operation_data import (
    BegunStep,
    ResizeArgs,
)
from ...models.operation_types import RESIZE
from ...models.records import NodeGroupRecord
from ...models.requests import Applied, ItemResult, Resize
from ...store import claims, clusters, node_groups, operations, sources
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import change_log, lookup
from ..operations.handlers import Abort, on_abort
from . import membership

LONGEST_BACKOFF_STEPS = 6


def edit(tx: Tx, group: NodeGroupRecord, new: NodeGroup) -> None:
    """Store a new manifest. An auto-provisioned group that an operator edits becomes theirs."""
    tx.touch(group.cluster, "NodeGroup", [group.name])
    target = min(max(group.target_size, new.min_size), new.max_size)
    columns = {"spec": new.model_dump(mode="json"), "cluster": new.cluster, "target_size": target}
    membership.change_group(tx, group, **columns, auto_provisioned=False)


def resize(tx: Tx, name: str, request: Resize) -> str:
    """Set the group's target now, so that deltas add up in the order accepted."""
    group = lookup.locked(tx, lookup.node_group, name)
    least, most = group.manifest.min_size, group.manifest.max_size
    if group.upcoming and group.creation is None:
        raise Conflict(f"{name} {why_not_ready(group)}")
    target = request.size
    if target is None:
        target = max(group.target_size + (request.delta or 0), least)
    if not least <= target <= most:
        bound = (
            f"below the min_size of {least}" if target < least else f"above the max_size of {most}"
        )
        raise Invalid(f"size: {target} is {bound} of {name}")
    sizes = {"target_size": group.target_size}, {"target_size": target}
    membership.change_group(tx, group, target_size=target)
    args = ResizeArgs(node_group=name, size=target)
    operations.add(tx, new := Request(RESIZE, name, args, group.cluster))
    change_log.record_edit(tx, "NodeGroup", name, *sizes, operation=new.id)
    return new.id


@on_abort(RESIZE)
def resize_aborted(tx: Tx, op: Op[ResizeArgs, BegunStep], abort: Abort) -> None:
    """After a cancel, make the present size the target, or the next audit would resize anyway."""
    if abort.cancelled and (group := lookup.locked_if_any(tx, lookup.node_group, op.target)):
        size = max(node_groups.size(tx, group), group.manifest.min_size)
        membership.change_group(tx, group, target_size=min(size, group.manifest.max_size))


def delete(tx: Tx, name: str) -> Applied:
    """Delete the group at once. The servers that it started are shut down, and are then spare."""
    clusters.lock_inventory(tx)
    group = lookup.locked(tx, lookup.node_group, name)
    members = node_groups.members(tx, name)
    held = [claim.machine for claim in claims.on_nodes(tx, (node.name for node in members))]
    if held or group.creation:
        use = f"is in use: its nodes hold {lookup.listed(held)}" if held else why_not_ready(group)
        refuse([Flaw(kind="NodeGroup", name=name, message=use, code="in_use")], Conflict)
    change_log.record(tx, [change_log.deleted(group.manifest)])
    remove(tx, group, "it was deleted")
    for node in members:
        if node.maintenance:
            membership.give_back(tx, node, disown=True)
    membership.retire(tx, [node for node in members if node.node_group and not node.closed])
    membership.wake(tx, group.cluster)
    deleted = ItemResult(kind="NodeGroup", name=name, result="deleted")
    return Applied(items=[deleted], warnings=[], operations=[])


def remove(tx: Tx, group: NodeGroupRecord, reason: str) -> None:
    node_groups.remove(tx, group.name)
    sources.forget(tx, "NodeGroup", [group.name])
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
    """Return when the group's back-off ends. Each failure in a row doubles it, up to a limit."""
    first = settings.node_group_backoff_seconds
    seconds = backoff_seconds(first, LONGEST_BACKOFF_STEPS * first, failures=group.failures)
    return (group.failed_at or 0) + seconds


def add(tx: Tx, group: NodeGroupRecord) -> None:
    node_groups.add(tx, group)
    tx.touch(group.cluster, "NodeGroup", [group.name])
    created = NodeGroupCreated(node_group=group.name, auto_provisioned=group.auto_provisioned)
    tx.emit(group.name, created)


def why_not_ready(group: NodeGroupRecord) -> str:
    if group.creation:
        return f"is being created: wait for operation {group.creation}, or cancel it"
    return "could not be created: delete it, or wait for its back-off to end"
