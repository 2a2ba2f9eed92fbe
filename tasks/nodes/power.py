"""Runs an operator's power action, or an audit's restoring of the desired power."""

from ...control import availability, disruption
from ...control.disruption import StopReason
from ...control.nodes import transitions as node_transitions
from ...control.nodes.power import action_refused
from ...models.errors import Conflict
from ...models.operation_data import PowerArgs, PowerStep
from ...models.operation_types import POWER
from ...models.records import NodeRecord
from ...store import machine_sets
from ...store.db.transaction import Tx
from ..engine.handlers import switches
from ..engine.node_run import NodeRun
from ..engine.outcomes import Done, Outcome
from .power_sequence import PowerPlan, PowerSequence


@switches(POWER)
async def power(run: NodeRun[PowerArgs, PowerStep]) -> Outcome:
    op, args = run.op, run.op.args
    sequence = PowerSequence(run)
    rolling = op.parent and args.steps.reboots
    if rolling and not sequence.has_begun and await sequence.read() == "off":
        # Rebooting a rack does not mean starting its idle servers.
        skipped = {"node": args.node, "power": "off", "fallback_used": False, "skipped": True}
        return await sequence.write(lambda tx: run.commit(tx, Done(skipped)))
    boots = (claim.boot_source for claim in run.claims if claim.state == "running")
    desired = None if op.record.routine else args.steps.last

    def check(_: Tx) -> None:
        if op.record.routine and run.node.wanted != args.steps.last:
            raise Conflict(f"{args.node} is no longer wanted {args.action}", code="superseded")

    def begin(tx: Tx) -> None:
        stops = args.steps.stops and sequence.level != "off"
        node_transitions.action_begun(tx, run.node, desired, op.id if stops else None)

    def undo(tx: Tx, before: NodeRecord, begun_at: float) -> None:
        action_refused(tx, op.record, run.node, before, begun_at)

    def finish(tx: Tx) -> Outcome:
        node_transitions.action_succeeded(tx, run.node, desired)
        sets, is_on = [claim.machine_set for claim in run.claims], sequence.level == "on"
        if is_on:
            disruption.wake_budget_waiters(tx, sets)
        tx.gather(_announce, ((name, is_on) for name in sets))
        result = {"node": args.node, "power": sequence.level, "fallback_used": sequence.fell_back}
        return run.commit(tx, Done(result))

    await sequence.reach(
        PowerPlan(
            requests=args.steps.requests,
            stop=StopReason.POWER,
            force=args.force,
            check=check,
            begin=begin,
            undo=undo,
            boot=next((boot for boot in boots if boot and boot.always), None),
            fallback=args.fallback,
        )
    )
    return await sequence.write(finish)


def _announce(tx: Tx, switched: list[tuple[str, bool]]) -> None:
    """Count the degraded sets that have gained a server, and the whole ones that have lost one."""
    owners = machine_sets.get_many(tx, {name for name, _ in switched}).values()
    availability.announce(tx, (each for each in owners if (each.name, each.degraded) in switched))
