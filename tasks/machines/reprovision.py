"""Restarts a running machine into its set's `boot`."""

from ...control import disruption, lookup
from ...control.disruption import StopReason
from ...control.machines import repairs, rollouts, sets
from ...control.machines import transitions as claim_transitions
from ...control.nodes import transitions as node_transitions
from ...control.nodes.power import action_refused
from ...control.teams import ownership
from ...models.errors import Conflict
from ...models.operation_data import PowerStep, ReprovisionArgs
from ...models.operation_types import REPROVISION
from ...models.records import NodeRecord
from ...store.db.transaction import Tx
from ..engine.handlers import switches
from ..engine.node_run import NodeRun
from ..engine.outcomes import Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence


@switches(REPROVISION)
async def reprovision(run: NodeRun[ReprovisionArgs, PowerStep]) -> Outcome:
    args = run.op.args
    sequence = PowerSequence(run)
    if run.op.parent and not sequence.has_begun and await sequence.read() == "off":
        # A rollout leaves a server off, even one that went off while this waited for its turn.
        skipped = {"machine": args.machine, "node": args.node, "skipped": True}
        return await sequence.write(lambda tx: run.commit(tx, Done(skipped)))
    as_it_was = [each.model_copy() for each in run.claims]

    def check(tx: Tx) -> None:
        if (claim := repairs.settled_claim(tx, args.machine)).node != args.node:
            raise Conflict(f"{args.machine} has left {args.node}", code="superseded")
        ownership.require_still_switchable(run.operation, run.node, run.claims)
        # The gates see to this only before a stop, which a server that is off does not need.
        owner = lookup.machine_set(tx, claim.machine_set)
        sets.require_unprotected(owner, force=args.force, act="reprovisioning")
        repairs.require_bootable(run.node, args.boot)
        if run.op.parent:
            rollouts.require_turn(tx, run.operation, run.claims)

    def begin(tx: Tx) -> None:
        (claim,) = run.claims
        claim_transitions.reprovision_begun(tx, claim, args.boot)
        node_transitions.action_begun(tx, run.node, "on", run.op.id)

    def undo(tx: Tx, before: NodeRecord, begun_at: float) -> None:
        claim_transitions.reprovision_withdrawn(tx, run.claims, as_it_was[0])
        action_refused(tx, run.operation, run.node, before, begun_at)

    def finish(tx: Tx) -> Outcome:
        node_transitions.action_succeeded(tx, run.node, None)
        running = [each for each in run.claims if each.state == "running"]
        claim_transitions.mark_running(tx, running, REPROVISION.name, skips_hooks=args.force)
        disruption.wake_budget_waiters(tx, (each.machine_set for each in running))
        return run.commit(tx, Done({"machine": args.machine, "node": args.node}))

    await sequence.reach(
        PowerPlan(
            requests=repairs.REPROVISION_STEPS.requests,
            stop=StopReason.REPROVISION,
            force=args.force,
            action=REPROVISION.name,
            check=check,
            begin=begin,
            undo=undo,
            boot=args.boot,
            fallback=True,
        )
    )
    return await sequence.write(finish)
