"""Ending an operation early, so that what it leaves behind is consistent."""

from collections.abc import Callable, Iterable
from typing import Any

from ..models.errors import Cause, Conflict
from ..models.operations import State
from ..models.placement import Reason
from ..models.records import NodeRecord, OperationRecord
from ..store import claims, clusters, machine_sets, machines, nodes, operations
from ..store.operations import cluster_lane, node_lane
from ..store.transaction import Tx
from . import lookup, membership, node_state, releases, tenancy, wakeups

CANCELLED = Cause(code="cancelled", message="cancelled on request")
IN_MAINTENANCE = Cause(code="maintenance", message="the node was put in maintenance")
ADOPTED = Cause(code="superseded", message="the node was adopted")
WAITING_FOR_POWER = "the server's power to change"


def request_cancel(tx: Tx, operation_id: str) -> str:
    clusters.lock(tx, *clusters.names(tx))
    operation = lookup.operation(tx, operation_id)
    if operation.state in ("succeeded", "failed"):
        raise Conflict(f"operation {operation.id} has {operation.state}", code="already_ended")
    if operation.type == "stop" and operation.state != "cancelled":
        raise Conflict(
            f"{operation.target} must be shut down before it is freed; to free it as it is, "
            "put it in maintenance",
            code="not_cancellable",
        )
    cancel(tx, operation, CANCELLED)
    return operation.id


def cancel(tx: Tx, operation: OperationRecord, why: Cause) -> None:
    """End it now, or if a worker is on it, at that worker's next step."""
    for child in operations.children(tx, operation.id, only_open=True):
        # A server half-way through a reboot is better brought up than left off.
        if child.type not in ("start", "stop") and not (child.type == "power" and child.step):
            cancel(tx, child, why)
    current = lookup.operation(tx, operation.id, lock=True)
    if current.held:
        operations.ask_to_stop(tx, current, why)
    elif current.finished_at is None:
        abort(tx, current, "cancelled", why)


def is_waiting_power(operation: OperationRecord) -> bool:
    """A power action that is waiting for anything but a request that is about to take effect."""
    waiting = operation.state == "queued" or operation.waiting_for not in (None, WAITING_FOR_POWER)
    return operation.type in ("power", "reprovision") and waiting


def is_automatic(operation: OperationRecord) -> bool:
    return operation.type in ("start", "stop") or operation.routine


def stop_automation(tx: Tx, names: Iterable[str], why: Cause = IN_MAINTENANCE) -> None:
    for operation in operations.open_in(tx, map(node_lane, names)):
        if is_automatic(operation):
            cancel(tx, operation, why)


def stop_starts(tx: Tx, node: NodeRecord, why: Cause) -> None:
    """Cancel whatever could switch on a node that must stay off."""
    for operation in operations.open_in(tx, [node_lane(node.name)]):
        stays_off = operation.args.get("action") in ("off", "soft-off")
        if operation.type in ("power", "start", "enlist", "reprovision") and not stays_off:
            cancel(tx, operation, why)
    vars(node).update(vars(lookup.node(tx, node.name)))


def abort(tx: Tx, operation: OperationRecord, state: State, cause: Cause) -> None:
    """End it as failed or cancelled."""
    if on_node := _ON_NODE.get(operation.type):
        if node := nodes.get(tx, operation.args["node"]):
            clusters.lock(tx, node.cluster)
            on_node(tx, operation, lookup.node(tx, node.name), state, cause)
    elif operation.type in ("place", "release", "solve"):
        _set_aborted(tx, operation, state, cause)
    elif operation.type == "handover":
        _handover_aborted(tx, operation)
    elif operation.type == "provision":
        clusters.lock(tx, operation.args["cluster"])
        membership.creation_aborted(tx, operation.id, cause)
    elif operation.type == "resize" and state == "cancelled":
        membership.resize_cancelled(tx, operation.target)
    operations.end(tx, operation, state, error=cause)


def _power_aborted(
    tx: Tx, operation: OperationRecord, node: NodeRecord, state: State, cause: Cause
) -> None:
    if state == "cancelled":
        if operation.step and node.wanted and cause.code != "superseded":
            # Want what the server is, or is about to be, so that no audit finishes the job.
            # A graceful shutdown may yet be obeyed or ignored, so then want nothing.
            coming = node.in_flight or node.observed
            node_state.update(tx, node, wanted=None if coming == "soft-off" else coming)
        return
    meant_off = operation.args.get("action") in ("off", "soft-off") and not operation.routine
    if meant_off and operation.step and cause.code != "power_timeout":
        # It has failed, so no audit may carry it out hours later.
        node_state.update(tx, node, wanted=None)
    _blame(tx, node, cause)
    if operation.parent and operation.args.get("action") in ("reboot", "soft-reboot"):
        halted = Cause(code="halted", message=f"halted, because {node.name} failed")
        operations.halt_children(tx, operation.parent, halted)


def _start_aborted(
    tx: Tx, operation: OperationRecord, node: NodeRecord, state: State, cause: Cause
) -> None:
    held = claims.on_node(tx, node.name)
    starting = tenancy.started_by(tx, operation)
    tenancy.mark_failed(tx, node.cluster, starting, cause)
    if state == "failed" and (operation.step or not cause.code.startswith("bmc_")):
        # A BMC that could not even be read is the node's fault; this may be the machine's.
        machines.count_failed_start(tx, (claim.machine for claim in starting))
    if operation.step and len(starting) == len(held) and node.wanted == "on":
        node_state.update(tx, node, wanted=None)
    if cause.code in ("power_timeout", "bmc_unsupported", "bmc_forbidden"):
        # The BMC answers, so no later reading would show that this is mended.
        fault = Cause(code=node_state.START_FAULT, message=cause.message)
        node_state.update(tx, node, **node_state.after_fault(node, fault))
    else:
        _blame(tx, node, cause)
    if state == "failed" and not node.maintenance:
        membership.start_failed(tx, node, cause)


def _retire_aborted(
    tx: Tx, operation: OperationRecord, node: NodeRecord, state: State, cause: Cause
) -> None:
    _blame(tx, node, cause)
    membership.retirement_aborted(tx, node, cancelled=state == "cancelled")


def _stop_aborted(
    tx: Tx, operation: OperationRecord, node: NodeRecord, state: State, cause: Cause
) -> None:
    stopping = [claim for claim in claims.on_node(tx, node.name) if claim.state == "stopping"]
    if node.maintenance:
        tenancy.free(tx, node.cluster, stopping)
    else:
        claims.change(tx, stopping, error=cause.model_dump())
        _blame(tx, node, cause)


def _inspect_aborted(
    tx: Tx, operation: OperationRecord, node: NodeRecord, state: State, cause: Cause
) -> None:
    _blame(tx, node, cause)


def _blame(tx: Tx, node: NodeRecord, cause: Cause) -> None:
    of_the_bmc = cause.code.startswith("bmc_") and cause.code != "bmc_unsupported"
    if of_the_bmc or cause.code in node_state.POWER_FAULTS:
        node_state.update(tx, node, **node_state.after_fault(node, cause))


def _set_aborted(tx: Tx, operation: OperationRecord, state: State, cause: Cause) -> None:
    if machine_sets.get(tx, operation.target) is None:
        return
    record = lookup.locked_set(tx, operation.target)
    lane = operations.open_in(tx, [cluster_lane(record.cluster)])
    others = [each for each in lane if each.target == record.name and each.id != operation.id]
    if cause.code in ("worker_lost", "internal") and not record.deleting:
        reason = Reason(message=f"planning failed ({cause.message}); apply the set to try again")
        machine_sets.change(tx, record.name, suspended=True, reason=reason.model_dump())
        operations.wake(tx, [each.id for each in others])
    elif state == "cancelled" and (undone := _undoing(tx, operation, others)):
        # Otherwise the next audit would do what was just cancelled.
        machine_sets.change(tx, record.name, **undone)
        tx.touch(record.cluster, "MachineSet", [record.name])
        tenancy.refresh_ready(tx, [record.name])
        wakeups.wake_planner(tx, record.cluster)


def _undoing(tx: Tx, cancelled: OperationRecord, others: list[OperationRecord]) -> dict[str, Any]:
    """The set's columns as the requests that still stand would have them."""
    alike = [each for each in others if each.type == cancelled.type]
    kept = sum(not machine.stopping for machine in machines.of_set(tx, cancelled.target))
    if cancelled.type == "release" and not alike:
        return {"deleting": False} | ({"replicas": kept} if cancelled.step else {})
    if cancelled.type == "place" and all(each.number < cancelled.number for each in alike):
        if alike:
            return {"replicas": alike[-1].args["machine_set"]["replicas"]}
        return {"replicas": kept, "remove": None}
    return {}


def _handover_aborted(tx: Tx, operation: OperationRecord) -> None:
    """The machine stays where it was, if it has not left yet."""
    if machines.get(tx, operation.target) is None:
        return
    cluster = lookup.locked_machine(tx, operation.target).cluster
    held = claims.of_machines(tx, [operation.target])
    old = [c for c in held if c.node == operation.args["from"] and c.state == "running"]
    if old and (new := [c for c in held if c.move == operation.id and not c.leaving]):
        releases.give_up(tx, cluster, new, None)
        claims.change(tx, old, leaving=False, stayed_at=tx.now)
        tenancy.refresh_ready(tx, [old[0].machine_set])
        wakeups.wake_planner(tx, cluster)


_ON_NODE: dict[str, Callable[[Tx, OperationRecord, NodeRecord, State, Cause], None]] = {
    "power": _power_aborted,
    "reprovision": _power_aborted,
    "start": _start_aborted,
    "stop": _stop_aborted,
    "enlist": _start_aborted,
    "retire": _retire_aborted,
    "inspect": _inspect_aborted,
}
