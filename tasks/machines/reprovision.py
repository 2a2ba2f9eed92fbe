"""Restarts a running machine into its set's `boot`."""

from ...control import disruption
from ...control.disruption import Stop, StopReason
from ...control.machines import repairs
from ...control.machines import transitions as claim_transitions
from ...control.nodes import transitions as node_transitions
from ...control.nodes.power import action_refused
from ...models.errors import Conflict
from ...models.operation_data import (
    PowerStep,
    ReprovisionArgs,
)
from ...models.operation_types import (
    REPROVISION,
)
from ...models.records import ClaimRecord, Document, NodeRecord
from ...store import claims
from ...store.db.transaction import Tx
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence


@handles(REPROVISION)
def reprovision(run: Run[ReprovisionArgs, PowerStep]) -> Outcome:
    args = run.op.args
    sequence = PowerSequence(run, args.node)
    claim: ClaimRecord | None = None
    boot_before: Document | None = None

    def check(tx: Tx) -> None:
        nonlocal claim, boot_before
        claim = repairs.claim_of(tx, args.machine)
        boot_before = claim.boot
        if claim.node != args.node:
            raise Conflict(f"{args.machine} has left {args.node}", code="superseded")

    def begin(tx: Tx) -> None:
        assert claim is not None
        claim_transitions.reprovision_begun(tx, claim, args.boot)
        node_transitions.action_begun(tx, sequence.node, "on", run.op.id)

    def undo(tx: Tx, before: NodeRecord, begun_at: float) -> None:
        claim_transitions.reprovision_withdrawn(tx, claims.on_node(tx, args.node), boot_before)
        action_refused(tx, run.operation, sequence.node, before, begun_at)

    sequence.reach(
        PowerPlan(
            requests=repairs.REPROVISION_STEPS.requests,
            stop=Stop(StopReason.REPROVISION, args.node, args.force),
            check=check,
            begin=begin,
            undo=undo,
            boot=args.boot,
            fallback=True,
        )
    )
    with sequence.write() as tx:
        node_transitions.action_succeeded(tx, sequence.node, None)
        running = [each for each in claims.on_node(tx, args.node) if each.state == "running"]
        claim_transitions.mark_running(tx, running)
        disruption.wake_budget_waiters(tx, (each.machine_set for each in running))
        return run.commit(tx, Done({"machine": args.machine, "node": args.node}))
