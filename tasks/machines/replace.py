"""Takes a machine off a server that is seen off, and waits for it to be placed anew."""

from ...control import lookup
from ...control.machines import repairs
from ...control.nodes import transitions as node_transitions
from ...control.operations import cancel
from ...drivers.base import BmcError
from ...models.errors import Conflict
from ...models.operation_data import (
    ReplaceArgs,
    ReplaceStep,
)
from ...models.operation_types import (
    REPLACE,
)
from ...models.records import NodeRecord
from ...store import claims, operations
from ...store.db.transaction import Tx
from ...store.operations import Op
from ..engine import children
from ..engine.attempt import Attempt, Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Failed, Outcome, Wait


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
    if not args.confirm_off:
        _see_off(run, before)

    with run.write() as tx:
        node = lookup.node(tx, args.node)
        if args.remediation and not node.fenced:
            raise Conflict(f"an operator has taken over {node.name}", code="superseded")
        if not args.confirm_off:
            may_come_on = node.in_flight == "on" and tx.now < (node.in_flight_until or 0)
            if may_come_on or node.revision != before.revision:
                return run.commit(tx, Wait(f"a newer reading of {node.name}", int(may_come_on)))
            node_transitions.power_observed(tx, node, "off", tx.now)
        repairs.release_dead(tx, args.machine, node, run.op.id)
        return run.commit(tx, children.wait(tx, run.op.id, ReplaceStep()) or _conclude(tx, run.op))


def _see_off(attempt: Attempt, node: NodeRecord) -> None:
    """Raise unless the BMC shows Off now. A stored reading may predate the server's return."""
    if node.credential is None:
        raise repairs.not_seen_off(node.name, "it has no BMC")
    drivers = attempt.runtime.drivers
    try:
        with attempt.runtime.database.read() as tx:
            target = drivers.target(tx, node.name, node.bmc)
        reading = drivers.call(target, lambda driver: driver.read_power(target))
    except BmcError as error:
        raise repairs.not_seen_off(node.name, error.message) from None
    if reading != "off":
        raise repairs.not_seen_off(node.name, f"its BMC shows {reading}")


def _conclude(tx: Tx, op: Op[ReplaceArgs, ReplaceStep]) -> Outcome:
    placed = [claim.node for claim in claims.of_machines(tx, [op.target]) if not claim.leaving]
    result = {"machine": op.target, "from": op.args.node, "to": None}
    if placed:
        return Done({**result, "to": placed[0]})
    error = children.first_failure(operations.children(tx, op.id))
    return Failed(error or cancel.superseded(f"{op.target} was released"), result)
