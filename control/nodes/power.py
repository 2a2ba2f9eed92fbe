"""Power actions: requesting, previewing and aborting them."""

from collections.abc import Sequence

from ...models.errors import Cause, Invalid, RackspreadError
from ...models.operation_data import PowerArgs, PowerStep
from ...models.operation_types import POWER, POWER_MANY
from ...models.records import NodeRecord
from ...models.requests import NodeChoice, Power, PowerMany, Preview, Step
from ...models.states import POWER_ACTIONS, PowerSteps
from ...store import claims, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import disruption, lookup
from ..disruption import Stop, StopReason
from ..operations import cancel
from ..operations.handlers import Abort, on_abort, previews
from . import power_limits, transitions


def power_one(tx: Tx, node: str, request: Power, operation_id: str | None = None) -> str:
    chosen = with_bmcs(tx, NodeChoice.model_construct(nodes=[node]))
    new = power_request(node, request)
    new.id = operation_id or new.id
    _queue(tx, chosen, [new], force=request.force)
    return new.id


def power_many(tx: Tx, request: PowerMany) -> str:
    """Add one parent, and a child for each node. Budgets and power limits pace the children."""
    chosen = with_bmcs(tx, request)
    if not request.nodes and POWER_ACTIONS[request.action].ends_on:
        # One may hold the disk of a machine that now runs elsewhere.
        chosen = [node for node in chosen if not node.maintenance]
        if not chosen:
            message = "every node that matches is in maintenance: to start one, name it"
            raise Invalid(message, code="selector_unmatched")
    parent = Request(POWER_MANY, lookup.listed([node.name for node in chosen]), request)
    operations.add(tx, parent)
    children = [power_request(node.name, request, parent.id) for node in chosen]
    _queue(tx, chosen, children, force=request.force)
    return parent.id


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
    meant_off = not (op.args.steps.ends_on or op.record.routine or abort.cancelled)
    if meant_off and op.record.has_begun and abort.cause.code != "power_timeout":
        # It has failed, so no audit may carry it out hours later.
        transitions.clear_desired_power(tx, node)
    action_aborted(tx, node, abort, begun=op.record.has_begun)
    if op.parent and op.args.steps.reboots and not abort.cancelled:
        halted = Cause(code="halted", message=f"halted, because {node.name} failed")
        operations.halt_children(tx, op.parent, halted)


def action_aborted(tx: Tx, node: NodeRecord, abort: Abort, *, begun: bool) -> None:
    """Leave a node consistent after a power action or a reprovision has ended early."""
    if not abort.cancelled:
        transitions.record_fault(tx, node, abort.cause)
    elif begun and node.wanted and abort.cause.code != "superseded":
        transitions.action_cancelled(tx, node)


@previews(POWER)
def preview_power(tx: Tx, op: Op[PowerArgs, PowerStep], shown: Preview) -> None:
    node, args = lookup.node(tx, op.args.node), op.args
    if op.parent and args.steps.reboots and node.observed == "off":
        shown.steps.append(Step(action="skip", node=node.name, note="it is off"))
    else:
        stop = Stop(StopReason.POWER, node.name, args.force)
        preview_action(tx, node, args.action, args.steps, stop, shown)


def preview_action(
    tx: Tx, node: NodeRecord, action: str, steps: PowerSteps, stop: Stop, shown: Preview
) -> None:
    """Show one node's power action. The node then counts as switched for those after it."""
    note = ", ".join(claim.machine for claim in claims.on_node(tx, node.name)) or None
    try:
        if steps.stops and (over := disruption.admit(tx, stop)):
            if not over.clears:
                raise RackspreadError(over.message, code="disruption_budget")
            note = f"waits its turn: {over.message}"
        if steps.ends_on and node.observed != "on":
            power_limits.Domains(tx, node).check_watts()
    except RackspreadError as error:
        shown.refusals.append(Cause(code=error.code, message=f"{node.name}: {error.message}"))
        return
    shown.steps.append(Step(action=action, node=node.name, note=note))
    if steps.stops and node.observed != "off":
        shown.stops.append(node.name)
    transitions.action_previewed(tx, node, steps.last)
