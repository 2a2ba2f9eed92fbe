"""Nodes joining and leaving node groups. The cluster must be locked throughout."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...models.events import NodeGroupBackedOff, NodeGroupScaled
from ...models.fields import storable
from ...models.operation_data import (
    NodeArgs,
    PowerStep,
)
from ...models.operation_types import ENLIST, PLACE, RETIRE, OperationType
from ...models.records import NodeGroupRecord, NodeRecord
from ...models.requests import Preview, Step
from ...models.states import WaitReason
from ...store import claims, node_groups, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request, cluster_lane
from .. import lookup
from ..nodes import transitions as node_transitions
from ..operations import triggers
from ..operations.handlers import Abort, on_abort, previews

FORGET_FAILURES_SECONDS = 3 * 3600


def change_group(tx: Tx, group: NodeGroupRecord, **columns: Any) -> None:
    if any(getattr(group, name) != value for name, value in columns.items()):
        node_groups.change(tx, group, **columns)
        tx.touch(group.cluster, "NodeGroup", [group.name])


def take(tx: Tx, group: NodeGroupRecord, names: Sequence[str]) -> list[NodeRecord]:
    """Add spare nodes to a group as they are. An upcoming group's are closed until it is ready."""
    taken = list(nodes.get_many(tx, names).values())
    for node in taken:
        node_transitions.joined_group(tx, node, group.name, closed=group.upcoming)
    if taken:
        change_group(tx, group, target_size=max(group.target_size, node_groups.size(tx, group)))
        _announce(tx, group, added=list(names))
    return taken


def enlist(tx: Tx, cold: Iterable[NodeRecord], parent: str | None) -> None:
    """Have members that hold no machine switched on."""
    operations.add(tx, *(_request(ENLIST, node, parent) for node in cold if node.credential))


def retire(tx: Tx, going: Iterable[NodeRecord], parent: str | None = None) -> None:
    """Close empty members. Each is spare again once it is off, or at once if it is not ours."""
    for node in going:
        if node.credential and node.ours:
            node_transitions.retirement_begun(tx, node)
            operations.add(tx, _request(RETIRE, node, parent))
        else:
            give_back(tx, node)


def give_back(tx: Tx, node: NodeRecord, *, disown: bool = False, abandon: bool = False) -> None:
    """Take the node out of its group as it is. If that is off, it starts to count as saved."""
    name = node.node_group
    node_transitions.left_group(tx, node, disown=disown, abandon=abandon)
    if name and (group := node_groups.get(tx, name)):
        _announce(tx, group, removed=[node.name])
        wake(tx, group.cluster)


def lower_target(tx: Tx, name: str | None) -> None:
    """Lower a group's target to its size, after nodes have gone that need no replacing."""
    if name and (group := node_groups.get(tx, name)):
        kept = min(group.target_size, node_groups.size(tx, group))
        change_group(tx, group, target_size=max(kept, group.manifest.min_size))


def drop(tx: Tx, node: NodeRecord) -> None:
    """Take from its group a node that is being deleted, has changed cluster, or is not spare."""
    if name := node.node_group:
        give_back(tx, node)
        lower_target(tx, name)
    node_transitions.ceased_to_be_spare(tx, node)


def wake(tx: Tx, cluster: str) -> None:
    """Wake the planner, and the placements that are waiting for node groups."""
    triggers.wake_planner(tx, cluster)
    lane = operations.open_in(tx, [cluster_lane(cluster)])
    # One that is held may be about to wait.
    placements = (each for each in lane if each.kind is PLACE)
    waiting = [p.id for p in placements if p.held or p.waiting_for == WaitReason.NODE_GROUPS]
    operations.wake(tx, waiting)


def note_failure(tx: Tx, group: NodeGroupRecord, message: str) -> None:
    """Start a back-off. The group takes no node until the planner has ended it."""
    failures = group.failures if tx.now - (group.failed_at or 0) < FORGET_FAILURES_SECONDS else 0
    # Nodes that were started together fail together, which counts once.
    failures = max(failures + (group.backoff_cause is None), 1)
    cause = storable(message)
    change_group(tx, group, failures=failures, failed_at=tx.now, backoff_cause=cause)
    tx.emit(group.name, NodeGroupBackedOff(node_group=group.name, message=cause))
    wake(tx, group.cluster)


def start_aborted(tx: Tx, node: NodeRecord, abort: Abort) -> None:
    """Back off the group of a member that failed to start, and retire that if it is empty."""
    if abort.cancelled or node.maintenance:
        return
    if node.node_group and (group := node_groups.get(tx, node.node_group)):
        note_failure(tx, group, f"{node.name} did not start: {abort.cause.message}")
        if not (node.closed or claims.on_node(tx, node.name)):
            # The target stands, so another node replaces it after the back-off.
            retire(tx, [node])


@on_abort(ENLIST)
def enlistment_aborted(tx: Tx, op: Op[NodeArgs, PowerStep], abort: Abort) -> None:
    if node := lookup.locked_if_any(tx, lookup.node, op.args.node):
        needed = not op.record.has_begun or bool(claims.on_node(tx, node.name))
        node_transitions.start_aborted(tx, node, abort.cause, still_needed=needed)
        start_aborted(tx, node, abort)


@on_abort(RETIRE)
def retirement_aborted(tx: Tx, op: Op[NodeArgs, PowerStep], abort: Abort) -> None:
    """Give the server back as it is, unless a fault calls for another try once it clears."""
    if node := lookup.locked_if_any(tx, lookup.node, op.args.node):
        node_transitions.stop_abandoned(tx, node)
        node_transitions.record_fault(tx, node, abort.cause, "off")
        if node.closed and (abort.cancelled or node.maintenance or not node.fault_code):
            give_back(tx, node, abandon=True)


@previews(ENLIST)
def preview_enlistment(tx: Tx, op: Op[NodeArgs, PowerStep], shown: Preview) -> None:
    shown.steps.append(Step(action="on", node=op.target, note="for its node group"))


@previews(RETIRE)
def preview_retirement(tx: Tx, op: Op[NodeArgs, PowerStep], shown: Preview) -> None:
    shown.steps.append(Step(action="retire", node=op.target))
    shown.stops.append(op.target)


def _request(
    kind: OperationType[NodeArgs, PowerStep], node: NodeRecord, parent: str | None
) -> Request[NodeArgs]:
    return Request(kind, node.name, NodeArgs(node=node.name), parent=parent, routine=True)


def _announce(
    tx: Tx, group: NodeGroupRecord, added: Sequence[str] = (), removed: Sequence[str] = ()
) -> None:
    size = node_groups.size(tx, group)
    scaled = NodeGroupScaled(node_group=group.name, size=size, added=[*added], removed=[*removed])
    tx.emit(group.name, scaled)
