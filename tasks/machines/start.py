"""Starts a node for the machines that have claimed it."""

from typing import TypeAlias

from ...control import disruption
from ...control.disruption import StopReason
from ...control.machines import transitions as claim_transitions
from ...control.nodes import transitions as node_transitions
from ...models.errors import Cause
from ...models.operation_data import NodeArgs, PowerStep
from ...models.operation_types import START
from ...models.records import ClaimRecord
from ...store.db.transaction import Tx
from ..engine.handlers import switches
from ..engine.node_run import NodeRun
from ..engine.outcomes import Cancelled, Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence

Start: TypeAlias = NodeRun[NodeArgs, PowerStep]


@switches(START)
async def start(run: Start) -> Outcome:
    if not (starting := _starting(run)):
        return Done({"machines": []})
    sequence = PowerSequence(run)
    if starting[0].exclusive:
        return await _start_exclusive(run, sequence, starting[0])
    return await _start_shared(run, sequence)


async def _start_exclusive(run: Start, sequence: PowerSequence, claim: ClaimRecord) -> Outcome:
    is_on = not sequence.has_begun and await sequence.settled_level() == "on"
    if is_on and not (run.node.ours or claim.take_running or claim.owns_power):
        return await sequence.write(lambda tx: _leave_running(run, tx), lock_cluster=True)

    def begin(tx: Tx) -> None:
        claim_transitions.took_power(tx, claim)
        node_transitions.start_begun(tx, run.node)

    def finish(tx: Tx) -> Outcome:
        if not sequence.has_begun:
            begin(tx)
        return _finish(run, tx)

    await sequence.reach(
        PowerPlan(
            requests=["soft-off", "on"] if is_on and claim.boot else ["on"],
            stop=StopReason.TAKE_RUNNING,
            begin=begin,
            boot=claim.boot_source,
            fallback=True,
        )
    )
    return await sequence.write(finish)


def _leave_running(run: Start, tx: Tx) -> Outcome:
    """Give up a server that is on, but not by our doing. It is somebody's, and stays as it is."""
    (claim,) = _starting(run)
    message = f"{claim.node} was found on, so it is not for {claim.machine}"
    found_on = Cause(code="node_in_use", message=message)
    outcome = run.commit(tx, Cancelled(found_on))
    if claim.move:
        claim_transitions.mark_failed(tx, run.node.cluster, [claim], found_on)
    else:
        claim_transitions.make_pending(tx, run.node.cluster, [claim])
    return outcome


async def _start_shared(run: Start, sequence: PowerSequence) -> Outcome:
    def begin(tx: Tx) -> None:
        node_transitions.start_begun(tx, run.node)

    def finish(tx: Tx) -> Outcome:
        if _starting(run):
            node_transitions.seen_serving(tx, run.node)
        return _finish(run, tx)

    await sequence.reach(PowerPlan(requests=["on"], stop=None, begin=begin))
    return await sequence.write(finish)


def _finish(run: Start, tx: Tx) -> Outcome:
    node_transitions.action_succeeded(tx, run.node, None)
    started = _starting(run)
    claim_transitions.mark_running(tx, started)
    disruption.wake_budget_waiters(tx, (claim.machine_set for claim in started))
    return run.commit(tx, Done({"machines": [claim.machine for claim in started]}))


def _starting(run: Start) -> list[ClaimRecord]:
    return [each for each in run.claims if each.state == "starting" and each.start == run.op.id]
