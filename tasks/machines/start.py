"""Starts a node for the machines that have claimed it."""

from typing import TypeAlias

from ...control import disruption
from ...control.disruption import Stop, StopReason
from ...control.machines import transitions as claim_transitions
from ...control.nodes import transitions as node_transitions
from ...models.errors import Cause
from ...models.operation_data import (
    NodeArgs,
    PowerStep,
)
from ...models.operation_types import (
    START,
)
from ...models.records import ClaimRecord
from ...store.db.transaction import Tx
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Cancelled, Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence

Start: TypeAlias = Run[NodeArgs, PowerStep]


@handles(START)
def start(run: Start) -> Outcome:
    with run.runtime.database.read() as tx:
        starting = _starting(tx, run)
    if not starting:
        return Done({"machines": []})
    sequence = PowerSequence(run, run.op.args.node)
    if starting[0].exclusive:
        return _start_exclusive(run, sequence, starting[0])
    return _start_shared(run, sequence)


def _start_exclusive(run: Start, sequence: PowerSequence, claim: ClaimRecord) -> Outcome:
    is_on = not sequence.has_begun and sequence.settled_level() == "on"
    if is_on and not (sequence.node.ours or claim.take_running or claim.owns_power):
        return _leave_running(run, sequence, claim)

    def begin(tx: Tx) -> None:
        claim_transitions.took_power(tx, claim)
        node_transitions.start_begun(tx, sequence.node)

    sequence.reach(
        PowerPlan(
            requests=["soft-off", "on"] if is_on and claim.boot else ["on"],
            stop=Stop(StopReason.TAKE_RUNNING, claim.node),
            begin=begin,
            boot=claim.boot_source,
            fallback=True,
        )
    )
    with sequence.write() as tx:
        if not sequence.has_begun:
            begin(tx)
        return _finish(run, sequence, tx)


def _leave_running(run: Start, sequence: PowerSequence, claim: ClaimRecord) -> Outcome:
    """Give up a server that is on, but not by our doing. It is somebody's, and stays as it is."""
    message = f"{claim.node} was found on, so it is not for {claim.machine}"
    found_on = Cause(code="node_in_use", message=message)
    with sequence.write() as tx:
        outcome = run.commit(tx, Cancelled(found_on))
        if claim.move:
            claim_transitions.mark_failed(tx, sequence.node.cluster, [claim], found_on)
        else:
            claim_transitions.make_pending(tx, sequence.node.cluster, [claim])
        return outcome


def _start_shared(run: Start, sequence: PowerSequence) -> Outcome:
    def begin(tx: Tx) -> None:
        node_transitions.start_begun(tx, sequence.node)

    sequence.reach(PowerPlan(requests=["on"], stop=None, begin=begin))
    with sequence.write() as tx:
        if _starting(tx, run):
            node_transitions.seen_serving(tx, sequence.node)
        return _finish(run, sequence, tx)


def _finish(run: Start, sequence: PowerSequence, tx: Tx) -> Outcome:
    node_transitions.action_succeeded(tx, sequence.node, None)
    started = _starting(tx, run)
    claim_transitions.mark_running(tx, started)
    disruption.wake_budget_waiters(tx, (claim.machine_set for claim in started))
    return run.commit(tx, Done({"machines": [claim.machine for claim in started]}))


def _starting(tx: Tx, run: Start) -> list[ClaimRecord]:
    return claim_transitions.started_by(tx, run.op.args.node, run.op.id)
