"""One machine's move: wait for its set's budget, start the new node, then release the old."""

from ..control import availability, releases, tenancy
from ..models.errors import Cause, Conflict, RackspreadError
from ..models.records import ClaimRecord
from ..store import claims, machines, nodes, operations
from ..store.transaction import Tx
from . import batches
from .attempt import Attempt
from .power import wait_for_budget

_LOOK_AGAIN_SECONDS = 5


def hand_over(attempt: Attempt) -> None:
    operation = attempt.operation
    with attempt.runtime.database.read() as tx:
        machine = machines.get(tx, operation.target)
    attempt.cluster = machine and machine.cluster
    with attempt.write() as tx:
        if not (operation.step or {}).get("moved"):
            held = {c.node: c for c in claims.of_machines(tx, [operation.target])}
            old, new = held.get(operation.args["from"]), held.get(operation.args["to"])
            if not (attempt.cluster and old and new) or new.leaving or new.move != operation.id:
                gone = Cause(code="superseded", message=f"{operation.target} was released")
                operations.end(tx, operation, "cancelled", error=gone)
                return
            if not _new_one_serves(attempt, tx, attempt.cluster, old, new):
                return
            claims.change(tx, [new], move=None)
            releases.give_up(tx, attempt.cluster, [old], operation.id)
            availability.pass_turn(tx, [new.machine_set])
            operations.change(tx, operation, step={"moved": True})
        batches.conclude(tx, operation, {key: operation.args[key] for key in ("from", "to")})


def _new_one_serves(
    attempt: Attempt, tx: Tx, cluster: str, old: ClaimRecord, new: ClaimRecord
) -> bool:
    """If not, the operation has been put down until it may."""
    operation = attempt.operation
    if new.state == "reserved":
        if not operation.args["force"] and (found := availability.check(tx, [old])):
            attempt.wait(tx, *wait_for_budget(attempt, tx, *found))
            return False
        operation.step = {"moved": False}
        _start(tx, cluster, new, operation.id)
    if new.state == "failed":
        cause = Cause.model_validate(new.error)
        raise RackspreadError(f"{new.node} did not start: {cause.message}", code=cause.code)
    if new.state == "starting":
        attempt.wait(tx, _LOOK_AGAIN_SECONDS, f"{new.node} to start")
        return False
    left = availability.seconds_until_available(tx, new)
    if left is None:
        raise Conflict(f"{new.node} went down before it was serving", code="not_running")
    if left > 0:
        attempt.wait(tx, min(left, 30), f"{new.machine} to be ready on {new.node}")
    return left <= 0


def _start(tx: Tx, cluster: str, new: ClaimRecord, parent: str) -> None:
    node = nodes.get(tx, new.node)
    if node is None or node.maintenance or node.draining:
        raise Conflict(f"{new.node} has been closed to new machines", code="unschedulable")
    if node.credential is None:
        claims.change(tx, [new], owns_power=new.exclusive)
        tenancy.mark_running(tx, [new])
    else:
        claims.change(tx, [new], state="starting")
        tenancy.request_starts(tx, [new], parent)
        tenancy.refresh_ready(tx, [new.machine_set])
