"""Runs a power action: an operator's, a step of larger work, or an audit's restoring of power."""

from ...control import availability, disruption, hooks
from ...control.disruption import StopReason
from ...control.machines import hung_hosts, rollouts
from ...control.nodes import transitions as node_transitions
from ...control.nodes.power import action_refused
from ...control.teams import ownership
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
    is_remedy = args.purpose in ("remedy", "fence")
    # An outage's servers stay wanted on. A fenced one is given up only once it is off.
    keeps_desire = op.record.routine or args.purpose in ("outage", "fence")
    desired = None if keeps_desire else args.steps.last

    def begin(tx: Tx) -> None:
        stops = args.steps.stops and sequence.level != "off"
        node_transitions.action_begun(tx, run.node, desired, op.id if stops else None)
        if args.purpose == "outage" and stops:
            node_transitions.outage_shutdown_begun(tx, run.node)
        if op.record.team and args.steps.ends_on and sequence.level == "off":
            # Otherwise a shared server that the team has started would count as somebody's.
            node_transitions.start_begun(tx, run.node)

    def undo(tx: Tx, before: NodeRecord, begun_at: float) -> None:
        action_refused(tx, op.record, run.node, before, begun_at)

    def check(tx: Tx) -> None:
        ownership.require_still_switchable(op.record, run.node, run.claims)
        _require_called_for(tx, run)

    def finish(tx: Tx) -> Outcome:
        if not sequence.has_begun:  # It has passed no gate, but would still set the desired power.
            ownership.require_still_switchable(op.record, run.node, run.claims)
        node_transitions.action_succeeded(tx, run.node, desired)
        if args.purpose == "fence" and sequence.has_begun:
            machines = [claim.machine for claim in run.claims]
            node_transitions.fenced(tx, run.node, machines, exclusive=True)
        elif sequence.has_begun or op.record.asked_hooks:
            hooks.expect_start(tx, run.claims, args.action, only_if_owed=args.force or is_remedy)
        sets, is_on = [claim.machine_set for claim in run.claims], sequence.level == "on"
        if is_on:
            disruption.wake_budget_waiters(tx, sets)
        tx.gather(_announce, ((name, is_on) for name in sets))
        result = {"node": args.node, "power": sequence.level, "fallback_used": sequence.fell_back}
        return run.commit(tx, Done(result))

    await sequence.reach(
        PowerPlan(
            requests=args.steps.requests,
            stop=StopReason.REMEDY if is_remedy else StopReason.POWER,
            force=args.force,
            action=args.action,
            check=check,
            begin=begin,
            undo=undo,
            boot=next((boot for boot in boots if boot and boot.always), None),
            fallback=args.fallback,
        )
    )
    return await sequence.write(finish)


def _require_called_for(tx: Tx, run: NodeRun[PowerArgs, PowerStep]) -> None:
    """Raise if the reason for an action that nobody asked for by name has gone."""
    args, node = run.op.args, run.node
    if args.purpose == "rollout":
        rollouts.require_turn(tx, run.operation, run.claims)
    elif args.purpose in ("remedy", "fence"):
        hung_hosts.require_still_hung(tx, run.claims)
    elif args.purpose == "outage" and args.steps.stops:
        if node.outage is None:
            raise Conflict(f"{args.node} is no longer inside an outage", code="superseded")
    elif (run.operation.routine or args.purpose) and node.wanted != args.steps.last:
        raise Conflict(f"{args.node} is no longer wanted {args.action}", code="superseded")


def _announce(tx: Tx, switched: list[tuple[str, bool]]) -> None:
    """Count the degraded sets that have gained a server, and the whole ones that have lost one."""
    owners = machine_sets.get_many(tx, {name for name, _ in switched}).values()
    availability.review_checks(tx, owners)
    availability.announce(tx, (each for each in owners if (each.name, each.degraded) in switched))
