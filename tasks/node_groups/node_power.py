"""Switches a node group's empty members on and off."""

from contextlib import suppress

from ...control.disruption import Stop, StopReason
from ...control.node_groups import membership
from ...control.nodes import transitions as node_transitions
from ...models.operation_data import (
    NodeArgs,
    PowerStep,
)
from ...models.operation_types import (
    ENLIST,
    RETIRE,
)
from ...store import claims
from ...store.db.transaction import Tx
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence


class _Overtaken(Exception):
    """The reason to switch the node has gone, and nothing has been sent to it."""


@handles(ENLIST)
def enlist(run: Run[NodeArgs, PowerStep]) -> Outcome:
    """Switch on a member, unless a machine has claimed it: that has a start of its own."""
    sequence = PowerSequence(run, run.op.args.node)

    def is_empty_member(tx: Tx) -> bool:
        node = sequence.node
        return bool(node.node_group) and not (node.closed or claims.on_node(tx, node.name))

    def begin(tx: Tx) -> None:
        if not is_empty_member(tx):
            raise _Overtaken
        node_transitions.start_begun(tx, sequence.node)

    with suppress(_Overtaken):
        sequence.reach(PowerPlan(requests=["on"], stop=None, begin=begin))
    with sequence.write() as tx:
        node = sequence.node
        if is_empty_member(tx):
            if node.ours:
                node_transitions.enlisted(tx, node)
            else:
                # It was found on, so it is somebody's. The target stands, and another is taken.
                membership.give_back(tx, node)
        return run.commit(tx, Done({"node": node.name, "power": sequence.level}))


@handles(RETIRE)
def retire(run: Run[NodeArgs, PowerStep]) -> Outcome:
    """Shut down a closed member, and make it spare. A machine cannot claim it meanwhile."""
    name = run.op.args.node
    sequence = PowerSequence(run, name)

    def begin(tx: Tx) -> None:
        if not (sequence.node.closed and sequence.node.ours) or claims.on_node(tx, name):
            raise _Overtaken
        node_transitions.shutdown_begun(tx, sequence.node)

    with suppress(_Overtaken):
        stop = Stop(StopReason.RETIRE, name)
        sequence.reach(PowerPlan(requests=["soft-off"], stop=stop, begin=begin, fallback=True))
    with sequence.write() as tx:
        if sequence.node.closed:
            if sequence.level == "off":
                node_transitions.released(tx, sequence.node, boot_cleared=False)
            membership.give_back(tx, sequence.node)
        result = {"node": name, "power": sequence.level, "fallback_used": sequence.fell_back}
        return run.commit(tx, Done(result))
