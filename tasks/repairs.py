"""`replace` and `reprovision`."""

from ..control import availability, lookup, node_state, repairs, tenancy
from ..drivers.base import BmcError
from ..models.bmc import Bmc, Boot
from ..models.errors import Cause, Conflict
from ..models.records import NodeRecord
from ..store import claims, operations
from ..store.transaction import Tx
from . import batches
from .attempt import Attempt
from .power import take_budget
from .switch import Delay, Switch


def replace(attempt: Attempt) -> None:
    operation = attempt.operation
    if operation.step is None:
        _release(attempt)
        return
    with attempt.write() as tx:
        if batches.waits_for_children(tx, operation):
            return
        placed = [c.node for c in claims.of_machines(tx, [operation.target]) if not c.leaving]
        result = {"machine": operation.target, "from": operation.args["node"], "to": None}
        if placed:
            attempt.succeed(tx, {**result, "to": placed[0]})
            return
        error = batches.first_failure(operations.children(tx, operation.id))
        error = error or Cause(code="superseded", message=f"{operation.target} was released")
        operations.end(tx, operation, "failed", result=result, error=error)


def _release(attempt: Attempt) -> None:
    operation = attempt.operation
    confirmed = operation.args["confirm_off"]
    with attempt.runtime.database.read() as tx:
        before = lookup.node(tx, operation.args["node"])
    attempt.cluster = before.cluster
    if not confirmed:
        _see_off(attempt, before)
    with attempt.write() as tx:
        node = lookup.node(tx, before.name)
        if operation.args["remediation"] and not node.fenced:
            raise Conflict(f"an operator has taken over {node.name}", code="superseded")
        if not confirmed:
            may_come_on = node.in_flight == "on" and tx.now < (node.in_flight_until or 0)
            if may_come_on or node.revision != before.revision:
                attempt.wait(tx, 1 if may_come_on else 0, f"a newer reading of {node.name}")
                return
            node_state.update(tx, node, **node_state.after_reading(node, "off", tx.now))
        repairs.release_dead(tx, operation.target, node, operation.id)
        operation.step = {"released": True}
        batches.waits_for_children(tx, operation)


def _see_off(attempt: Attempt, node: NodeRecord) -> None:
    """By a reading of our own: a stored one may be from before the server came back."""
    if node.credential is None:
        raise repairs.not_seen_off(node.name, "it has no BMC")
    bmcs = attempt.runtime.bmcs
    try:
        with attempt.runtime.database.read() as tx:
            target = bmcs.target(tx, node.name, Bmc.model_validate(node.spec["bmc"]))
        reading = bmcs.call(target, lambda driver: driver.read_power(target))
    except BmcError as error:
        raise repairs.not_seen_off(node.name, error.message) from None
    if reading != "off":
        raise repairs.not_seen_off(node.name, f"its BMC shows {reading}")


def reprovision(attempt: Attempt) -> None:
    operation = attempt.operation
    switch = Switch(attempt)

    def begin(tx: Tx) -> Delay | None:
        claim = repairs.claim_of(tx, operation.target)
        if claim.node != switch.node.name:
            raise Conflict(f"{claim.machine} has left {switch.node.name}", code="superseded")
        free = operation.args["force"] or switch.level == "off"
        if not free and (delay := take_budget(attempt, tx, claim.node)):
            return delay
        claims.change(tx, [claim], boot=operation.args["boot"])
        node_state.update(tx, switch.node, disrupted_by=operation.id, **node_state.wanting("on"))
        return None

    boot = Boot.model_validate(operation.args["boot"])
    switch.reach(["soft-off", "on"], begin=begin, boot=boot, fallback=True)
    with switch.write() as tx:
        running = [c for c in claims.on_node(tx, switch.node.name) if c.state == "running"]
        tenancy.mark_running(tx, running)
        availability.pass_turn(tx, (claim.machine_set for claim in running))
        attempt.succeed(tx, {"machine": operation.target, "node": switch.node.name})
