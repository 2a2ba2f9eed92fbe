"""Switches a node group's empty members on and off."""

from contextlib import suppress

from ...control.disruption import StopReason
from ...control.node_groups import membership
from ...control.nodes import transitions as node_transitions
from ...models.operation_data import NodeArgs, PowerStep
from ...models.operation_types import ENLIST, RETIRE
from ...store.db.transaction import Tx
from ..engine.handlers import switches
from ..engine.node_run import NodeRun
from ..engine.outcomes import Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence


class _Overtaken(Exception):
    """The reason to switch the node has gone, and nothing has been sent to it."""


@switches(ENLIST)
async def enlist(run: NodeRun[NodeArgs, PowerStep]) -> Outcome:
    """Switch on a member, unless a machine has claimed it: that has a start of its own."""
    sequence = PowerSequence(run)

    def is_empty_member() -> bool:
        return bool(run.node.node_group) and not (run.node.closed or run.claims)

    def begin(tx: Tx) -> None:
        if not is_empty_member():
            raise _Overtaken
        node_transitions.start_begun(tx, run.node)

    def finish(tx: Tx) -> Outcome:
        if is_empty_member():
            if run.node.ours:
                node_transitions.enlisted(tx, run.node)
            else:
                # It was found on, so it is somebody's. The target stands, and another is taken.
                membership.give_back(tx, run.node)
        return run.commit(tx, Done({"node": run.node.name, "power": sequence.level}))

    with suppress(_Overtaken):
        await sequence.reach(PowerPlan(requests=["on"], stop=None, begin=begin))
    return await sequence.write(finish, lock_cluster=True)


@switches(RETIRE)
async def retire(run: NodeRun[NodeArgs, PowerStep]) -> Outcome:
    """Shut down a closed member, and make it spare. A machine cannot claim it meanwhile."""
    sequence = PowerSequence(run)

    def begin(tx: Tx) -> None:
        if not (run.node.closed and run.node.ours) or run.claims:
            raise _Overtaken
        node_transitions.shutdown_begun(tx, run.node)

    def finish(tx: Tx) -> Outcome:
        node = run.node
        if node.closed:
            if sequence.level == "off":
                node_transitions.released(tx, node, boot_cleared=False)
            membership.give_back(tx, node)
        result = {"node": node.name, "power": sequence.level, "fallback_used": sequence.fell_back}
        return run.commit(tx, Done(result))

    with suppress(_Overtaken):
        plan = PowerPlan(requests=["soft-off"], stop=StopReason.RETIRE, begin=begin, fallback=True)
        await sequence.reach(plan)
    return await sequence.write(finish, lock_cluster=True)
