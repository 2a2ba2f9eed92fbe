"""Takes a machine off a server that is seen off, and waits for it to be placed anew."""

from ...control import availability, lookup
from ...control.machines import remediation, repairs
from ...control.nodes import transitions as node_transitions
from ...control.operations import cancel
from ...drivers.base import BmcBusy, BmcError, PowerReading
from ...models.errors import Conflict
from ...models.operation_data import (
    ReplaceArgs,
    ReplaceStep,
)
from ...models.operation_types import (
    REPLACE,
)
from ...models.records import Document, NodeRecord
from ...store import claims, operations
from ...store.db.transaction import Tx
from ...store.operations import Op
from ..engine import children
from ..engine.attempt import Attempt, Run
from ..engine.busy_wait import still_busy, wait_for_bmc
from ..engine.handlers import handles
from ..engine.outcomes import Done, Failed, Outcome, Wait

_CONFIRMED_READ_SECONDS = 5
"""With `confirm_off` the reading is only for a warning, and the BMC is likely dead."""


@handles(REPLACE)
def replace(run: Run[ReplaceArgs, ReplaceStep]) -> Outcome:
    if not run.operation.has_begun:
        return _release(run)
    with run.write() as tx:
        return run.commit(tx, children.wait(tx, run.op.id) or _conclude(tx, run.op))


def _release(run: Run[ReplaceArgs, ReplaceStep]) -> Outcome:
    args = run.op.args
    with run.runtime.database.read() as tx:
        before = lookup.node(tx, args.node)
    run.cluster = before.cluster
    # A stored reading may predate the server's return.
    reading = _read(run, before, _CONFIRMED_READ_SECONDS if args.confirm_off else None)
    if reading != "off" and not args.confirm_off:
        return _wait_or_refuse(run, reading)

    with run.write() as tx:
        node = lookup.node(tx, args.node)
        if args.remediation and remediation.is_taken_over(node):
            raise Conflict(f"an operator has taken over {node.name}", code="superseded")
        may_come_on = node.in_flight == "on" and tx.now < (node.in_flight_until or 0)
        is_current = node.revision == before.revision
        if not args.confirm_off and (may_come_on or not is_current):
            return run.commit(tx, Wait(f"a newer reading of {node.name}", int(may_come_on)))
        if is_current and not isinstance(reading, BmcError) and reading in ("on", "off"):
            node_transitions.power_observed(tx, node, reading, tx.now)
        repairs.release_dead(tx, run.op, node)
        step = ReplaceStep(seen_on=reading == "on")
        return run.commit(tx, children.wait(tx, run.op.id, step) or _conclude(tx, run.op))


def _wait_or_refuse(
    run: Run[ReplaceArgs, ReplaceStep], reading: PowerReading | BmcError
) -> Outcome:
    """Wait if the BMC is busy. Any other reading that is not off refuses the replacement."""
    node = run.op.args.node
    if not isinstance(reading, BmcError):
        raise repairs.not_seen_off(node, f"its BMC shows {reading}")
    with run.write() as tx:
        node_transitions.record_fault(tx, lookup.node(tx, node), reading.cause)
        availability.announce_on_nodes(tx, [node])
        if isinstance(reading, BmcBusy) and (wait := wait_for_bmc(run, tx, reading)):
            return run.commit(tx, wait)
    why = still_busy(run, reading) if isinstance(reading, BmcBusy) else reading
    raise repairs.not_seen_off(node, why.message)


def _read(attempt: Attempt, node: NodeRecord, seconds: float | None) -> PowerReading | BmcError:
    if node.credential is None:
        return BmcError("it has no BMC", code="no_bmc")
    drivers = attempt.runtime.drivers
    try:
        with attempt.runtime.database.read() as tx:
            target = drivers.target(tx, node.name, node.bmc)
        return drivers.call(target, lambda driver: driver.read_power(target), seconds)
    except BmcError as error:
        return error


def _conclude(tx: Tx, op: Op[ReplaceArgs, ReplaceStep]) -> Outcome:
    placed = [claim.node for claim in claims.of_machines(tx, [op.target]) if not claim.leaving]
    result: Document = {"machine": op.target, "from": op.args.node, "to": None}
    if op.step and op.step.seen_on:
        result["warnings"] = [repairs.second_copy_warning(op)]
    if placed:
        return Done({**result, "to": placed[0]})
    error = children.first_failure(operations.children(tx, op.id))
    return Failed(error or cancel.superseded(f"{op.target} was released"), result)
