"""Runs an operator's power action, or an audit's restoring of the desired power."""

from ...control import availability, disruption
from ...control.disruption import Stop, StopReason
from ...control.nodes import transitions as node_transitions
from ...control.nodes.power import action_refused
from ...models.errors import Conflict
from ...models.operation_data import (
    PowerArgs,
    PowerStep,
)
from ...models.operation_types import (
    POWER,
)
from ...models.records import NodeRecord
from ...store import claims, machine_sets
from ...store.db.transaction import Tx
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome
from .power_sequence import PowerPlan, PowerSequence


@handles(POWER)
def power(run: Run[PowerArgs, PowerStep]) -> Outcome:
    op, args = run.op, run.op.args
    sequence = PowerSequence(run, args.node)
    if op.parent and args.steps.reboots and not sequence.has_begun and sequence.level == "off":
        # Rebooting a rack does not mean starting its idle servers.
        with sequence.write() as tx:
            skipped = {"node": args.node, "power": "off", "fallback_used": False, "skipped": True}
            return run.commit(tx, Done(skipped))
    with run.runtime.database.read() as tx:
        held = claims.on_node(tx, args.node)
    boots = (claim.boot_source for claim in held if claim.state == "running")
    desired = None if op.record.routine else args.steps.last

    def check(_: Tx) -> None:
        if op.record.routine and sequence.node.wanted != args.steps.last:
            raise Conflict(f"{args.node} is no longer wanted {args.action}", code="superseded")

    def begin(tx: Tx) -> None:
        stops = args.steps.stops and sequence.level != "off"
        node_transitions.action_begun(tx, sequence.node, desired, op.id if stops else None)

    def undo(tx: Tx, before: NodeRecord, begun_at: float) -> None:
        action_refused(tx, op.record, sequence.node, before, begun_at)

    sequence.reach(
        PowerPlan(
            requests=args.steps.requests,
            stop=Stop(StopReason.POWER, args.node, args.force),
            check=check,
            begin=begin,
            undo=undo,
            boot=next((boot for boot in boots if boot and boot.always), None),
            fallback=args.fallback,
        )
    )
    with sequence.write() as tx:
        node_transitions.action_succeeded(tx, sequence.node, desired)
        if held and sequence.level == "on":
            disruption.wake_budget_waiters(tx, (claim.machine_set for claim in held))
        result = {"node": args.node, "power": sequence.level, "fallback_used": sequence.fell_back}
        outcome = run.commit(tx, Done(result))
        owners = machine_sets.get_many(tx, {claim.machine_set for claim in held}).values()
        availability.announce(tx, (s for s in owners if s.degraded == (sequence.level == "on")))
        return outcome
