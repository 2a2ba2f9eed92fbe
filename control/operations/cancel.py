"""Ends operations early. Each type's abort handler leaves its resources consistent."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from ...models.errors import Cause, Conflict
from ...models.operation_types import POWER, NodeLane
from ...models.records import OperationRecord
from ...models.states import POWER_ACTIONS, WaitReason
from ...store import clusters, operations
from ...store.db.transaction import Tx
from ...store.operations import NODE_LANE, Op, node_lane
from .. import availability, change_log, lookup
from . import scope
from .handlers import ABORT_HANDLERS, Abort

CANCELLED = Cause(code="cancelled", message="cancelled on request")


def superseded(message: str) -> Cause:
    return Cause(code="superseded", message=message)


def request(tx: Tx, operation_id: str) -> str:
    # A delayed task is replaced under this lock, by an operation that has the same id.
    operations.lock_id(tx, operation_id)
    clusters.lock(tx, *scope.clusters_of(tx, lookup.operation(tx, operation_id)))
    operation = lookup.operation(tx, operation_id)
    if operation.state in ("succeeded", "failed"):
        raise Conflict(f"operation {operation.id} has {operation.state}", code="already_ended")
    if operation.kind.cancel == "refused" and operation.state != "cancelled":
        raise Conflict(
            f"{operation.target} must be shut down before it is freed; to free it as it is, "
            "put it in maintenance",
            code="not_cancellable",
        )
    if operation.state == "cancelled" or operation.cancelling:
        change_log.record_nothing(tx)
    else:
        change_log.record_about(tx, operation)
    cancel(tx, operation, CANCELLED)
    return operation.id


def cancel(tx: Tx, operation: OperationRecord, why: Cause) -> None:
    """Cancel an operation now or, if a worker is on it, at that worker's next step."""
    for child in operations.children(tx, operation.id, only_open=True):
        # A server half-way through a reboot is better brought up than left off.
        until_begun = child.kind.cancel == "with_parent_until_begun"
        interrupted = until_begun and not (child.has_begun and may_power_on(child))
        if interrupted or child.kind.cancel == "with_parent":
            cancel(tx, child, why)
    current = lookup.operation(tx, operation.id, lock=True)
    if current.finished_at is None:
        tx.cancelled.append(current.model_copy())
    if current.held:
        operations.ask_to_stop(tx, current, why)
    elif current.finished_at is None:
        abort(tx, current, Abort("cancelled", why))


def abort(tx: Tx, operation: OperationRecord, how: Abort) -> None:
    """Run the operation's abort handler, and end it."""
    if operation.kind.cleans_up:
        ABORT_HANDLERS[operation.kind](tx, Op(operation.kind, operation), how)
    operations.end(tx, operation, how.state, error=how.cause)
    if operation.lane.startswith(NODE_LANE) and (operation.has_begun or not how.cancelled):
        availability.announce_on_nodes(tx, [operation.lane.removeprefix(NODE_LANE)])


def is_automatic(operation: OperationRecord) -> bool:
    """Whether an operation on a node is Rackspread's own doing."""
    purpose = Op(POWER, operation).args.purpose if operation.kind is POWER else None
    is_a_step = purpose in ("outage", "remedy", "fence")
    return _traits(operation).automatic or operation.routine or is_a_step


def cancel_automation(tx: Tx, nodes: Iterable[str], why: Cause) -> None:
    for operation in _on_nodes(tx, nodes):
        if is_automatic(operation):
            cancel(tx, operation, why)


def cancel_automatic_starts(tx: Tx, nodes: Iterable[str], why: Cause) -> None:
    for operation in _on_nodes(tx, nodes):
        if is_automatic(operation) and may_power_on(operation):
            cancel(tx, operation, why)


def cancel_starts(tx: Tx, node: str, why: Cause) -> None:
    """Cancel whatever could switch on a node that must stay off."""
    for operation in _on_nodes(tx, [node]):
        if may_power_on(operation):
            cancel(tx, operation, why)


def cancel_deferred_starts(tx: Tx, nodes: Iterable[str], why: Cause) -> None:
    """Cancel the reboots and power-ons that are still waiting for their turn among others."""
    for operation in _on_nodes(tx, nodes):
        deferred = operation.parent or operation.waiting_for not in (None, WaitReason.POWER_CHANGE)
        if (
            deferred
            and not (operation.has_begun or operation.cancelling)
            and may_power_on(operation)
        ):
            cancel(tx, operation, why)


def cancel_delayed_power(
    tx: Tx, nodes: Collection[str], why: Cause, *, only_starts: bool = False
) -> None:
    """Cancel the power tasks for these nodes that wait for their `eta`."""
    names = set(nodes)
    for op in operations.delayed(tx, POWER) if names else ():
        steps = POWER_ACTIONS[json.loads(op.args.kwargs_json)["action"]]
        if op.target in names and (steps.ends_on or not only_starts):
            cancel(tx, op.record, why)


def may_power_on(operation: OperationRecord) -> bool:
    may = _traits(operation).may_power_on
    return may if isinstance(may, bool) else may(Op(operation.kind, operation).args)


def preempt(tx: Tx, nodes: Iterable[str], why: Cause, *, on_release: bool = False) -> None:
    """Cancel the operations that give way to a forced power action, or to a machine's release."""
    for operation in _on_nodes(tx, nodes):
        when = _traits(operation).preempted
        if (when != "never" and _awaits_its_turn(operation)) or (
            on_release and when == "on_release"
        ):
            cancel(tx, operation, why)


def _awaits_its_turn(operation: OperationRecord) -> bool:
    """Whether it waits for anything but a request that is about to take effect."""
    under_way = operation.waiting_for in (None, WaitReason.POWER_CHANGE)
    return operation.state == "queued" or not under_way


def _on_nodes(tx: Tx, nodes: Iterable[str]) -> list[OperationRecord]:
    return operations.open_in(tx, map(node_lane, nodes))


def _traits(operation: OperationRecord) -> NodeLane[Any]:
    lane = operation.kind.lane
    assert not isinstance(lane, str), "only an operation on a node has these traits"
    return lane
