"""Power actions: requesting, previewing and aborting them."""

from collections.abc import Sequence

from ...models.change_log import ObjectChange
from ...models.errors import Cause, Invalid, RackspreadError
from ...models.operation_data import PowerArgs, PowerStep
from ...models.operation_types import POWER, POWER_MANY
from ...models.records import NodeRecord, OperationRecord
from ...models.requests import NodeChoice, Power, PowerMany, Preview, Step
from ...models.states import POWER_ACTIONS, PowerSteps
from ...store import claims, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import change_log, disruption, hooks, lookup
from ..disruption import Stop, StopReason
from ..operations import cancel
from ..operations.handlers import Abort, on_abort, previews
from ..teams import ownership
from . import maintenance, power_limits, transitions


def power_one(tx: Tx, node: str, request: Power, operation_id: str | None = None) -> str:
    chosen = with_bmcs(tx, NodeChoice.model_construct(nodes=[node]))
    ownership.require_switchable(tx, chosen)
    new = power_request(node, request)
    new.id = operation_id or new.id
    new.warnings = _skipped_hooks(tx, request, chosen)
    _queue(tx, chosen, [new], force=request.force)
    return new.id


def power_many(tx: Tx, request: PowerMany) -> str:
    """Add one parent, and a child for each node. Budgets and power limits pace the children."""
    chosen = matched = with_bmcs(tx, request)
    if not request.nodes and POWER_ACTIONS[request.action].ends_on:
        # One may hold the disk of a machine that now runs elsewhere.
        chosen = [node for node in chosen if not (node.maintenance or node.outage)]
        if not chosen:
            message = (
                "every node that matches is in maintenance or an outage: to start one, name it"
            )
            raise Invalid(message, code="selector_unmatched")
    ownership.require_switchable(tx, chosen)
    parent = Request(POWER_MANY, lookup.listed([node.name for node in chosen]), request)
    parent.warnings = _skipped_hooks(tx, request, chosen)
    if left_out := {node.name for node in matched} - {node.name for node in chosen}:
        why = "left out, being in maintenance or an outage"
        parent.warnings.append(f"{why}: {lookup.listed(left_out)}")
    operations.add(tx, parent)
    children = [power_request(node.name, request, parent.id) for node in chosen]
    _queue(tx, chosen, children, force=request.force)
    change_log.record(tx, (ObjectChange("Node", c.target, operation=c.id) for c in children))
    if POWER_ACTIONS[request.action].reboots and not request.force:
        _halt_at_first_refusal(tx, chosen, children)
    return parent.id


def _skipped_hooks(tx: Tx, request: Power, chosen: Sequence[NodeRecord]) -> list[str]:
    skips = request.force and POWER_ACTIONS[request.action].stops
    return hooks.skipped_on_nodes(tx, (node.name for node in chosen)) if skips else []


def _halt_at_first_refusal(
    tx: Tx, chosen: Sequence[NodeRecord], children: Sequence[Request[PowerArgs]]
) -> None:
    """Halt a rolling reboot now where a budget is bound to refuse it.

    Its parts run side by side, so a halt that came later would fall on a random few.
    """
    refused = disruption.first_refusal(tx, [n.name for n in chosen if n.observed != "off"])
    if refused is None:
        return
    node, over = refused
    ids = [child.id for child in children]
    first, *rest = operations.get_many(tx, ids[[each.name for each in chosen].index(node) :])
    operations.end(tx, first, "failed", error=Cause(code="disruption_budget", message=over.message))
    for operation in rest:
        operations.end(tx, operation, "cancelled", error=_halted(node))


def _halted(node: str) -> Cause:
    return Cause(code="halted", message=f"halted, because {node} failed")


def power_request(node: str, request: Power, parent: str | None = None) -> Request[PowerArgs]:
    args = PowerArgs(
        node=node, action=request.action, force=request.force, fallback=request.fallback
    )
    return Request(POWER, node, args, parent=parent)


def with_bmcs(tx: Tx, choice: NodeChoice) -> list[NodeRecord]:
    chosen = lookup.locked_nodes(tx, choice)
    if without := [node.name for node in chosen if node.credential is None]:
        raise Invalid(f"there is no BMC in the manifest of {lookup.listed(without)}", code="no_bmc")
    return chosen


def _queue(
    tx: Tx, chosen: Sequence[NodeRecord], new: Sequence[Request[PowerArgs]], *, force: bool
) -> None:
    if force:
        why = cancel.superseded("a forced power action came after it")
        cancel.preempt(tx, (node.name for node in chosen), why)
    operations.add(tx, *new)


@on_abort(POWER)
def power_aborted(tx: Tx, op: Op[PowerArgs, PowerStep], abort: Abort) -> None:
    if (node := lookup.locked_if_any(tx, lookup.node, op.args.node)) is None:
        return
    # An audit's restore stands for the earlier stop, and a power-on has overtaken that stop.
    ends_earlier_stop = op.args.steps.ends_on or (
        op.record.routine and abort.cause.code != "superseded"
    )
    if op.step or ends_earlier_stop:
        transitions.stop_abandoned(tx, node)
    # A server that an outage has begun to shut down is still to be started at its end.
    if not (abort.cancelled and op.args.purpose == "outage" and op.args.steps.stops):
        action_aborted(tx, node, op.step, abort)
    # A rollout decides for itself whether to halt.
    if op.parent and op.args.steps.reboots and not (abort.cancelled or op.args.purpose):
        operations.halt_children(tx, op.parent, _halted(node.name))


def action_refused(
    tx: Tx, operation: OperationRecord, node: NodeRecord, before: NodeRecord, begun_at: float
) -> None:
    """Undo the beginning of a power action or a reprovision whose first request was refused.

    While that request was under way, whatever ends only work that has not begun passed it over.
    """
    transitions.action_withdrawn(tx, node, before)
    if not cancel.may_power_on(operation):
        return
    why = maintenance.BEGAN if node.maintenance > before.maintenance else None
    if operation.parent:
        failed = operations.failed_child(tx, operation.parent, since=begun_at)
        why = why or lookup.operation(tx, operation.parent).cause or (failed and _halted(failed))
    if why:
        cancel.cancel(tx, operation, why)


def action_aborted(tx: Tx, node: NodeRecord, step: PowerStep | None, abort: Abort) -> None:
    """Leave a node consistent after a power action or a reprovision has ended early."""
    if not abort.cancelled:
        transitions.record_fault(tx, node, abort.cause, step and step.goal)
    # One that an outage interrupts is still to be started at the outage's end.
    elif step and abort.cause.code not in ("superseded", "outage"):
        transitions.start_cancelled(tx, node)


@previews(POWER)
def preview_power(tx: Tx, op: Op[PowerArgs, PowerStep], shown: Preview) -> None:
    node, args = lookup.node(tx, op.args.node), op.args
    if op.parent and args.steps.reboots and node.observed == "off":
        shown.steps.append(Step(action="skip", node=node.name, note="it is off"))
    else:
        stop = Stop(StopReason.POWER, node.name, args.force or op.record.has_begun)
        preview_action(tx, node, args.action, args.steps, stop, shown)


def preview_action(
    tx: Tx, node: NodeRecord, action: str, steps: PowerSteps, stop: Stop, shown: Preview
) -> None:
    """Show one node's power action. The node then counts as switched for those after it."""
    note = ", ".join(claim.machine for claim in claims.on_node(tx, node.name)) or None
    if steps.reboots and node.observed == "off":
        note = "it is off, so it is only switched on"
    elif steps.reboots and node.observed is None:
        shown.warnings.append(f"{node.name} has not been read yet, and may be off")
    if node.silent:
        shown.warnings.append(f"{node.name} may fail: its BMC did not answer when last asked")
    try:
        if steps.stops and node.observed != "off" and (over := disruption.preview(tx, stop)):
            if not over.clears:
                raise RackspreadError(over.message, code="disruption_budget")
            note = f"waits its turn: {over.message}"
        if steps.ends_on and node.observed != "on":
            power_limits.lock(tx, [node])[node.name].check_watts()
    except RackspreadError as error:
        shown.refusals.append(Cause(code=error.code, message=f"{node.name}: {error.message}"))
        return
    shown.steps.append(Step(action=action, node=node.name, note=note))
    if steps.stops and node.observed != "off":
        shown.stops.append(node.name)
    transitions.action_previewed(tx, node, steps.last)
