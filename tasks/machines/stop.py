"""Shuts down the server of a released machine, and frees it."""

from ...control.disruption import Stop, StopReason
from ...control.machines import transitions as claim_transitions
from ...control.nodes import transitions as node_transitions
from ...models.operation_data import (
    NodeArgs,
    PowerStep,
)
from ...models.operation_types import (
    STOP,
)
from ...store import claims
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence


@handles(STOP)
def stop(run: Run[NodeArgs, PowerStep]) -> Outcome:
    name = run.op.args.node
    with run.runtime.database.read() as tx:
        held = claims.on_node(tx, name)
    if not any(claim.state == "stopping" for claim in held):
        return Done({"machines": []})
    sequence = PowerSequence(run, name)
    sequence.reach(
        PowerPlan(
            requests=["soft-off"],
            stop=Stop(StopReason.RELEASE, held),
            begin=lambda tx: node_transitions.shutdown_begun(tx, sequence.node),
            fallback=True,
        )
    )
    sequence.clean_up()
    with sequence.write() as tx:
        node_transitions.released(tx, sequence.node, boot_cleared=True)
        stopped = [claim for claim in claims.on_node(tx, name) if claim.state == "stopping"]
        claim_transitions.free(tx, sequence.node.cluster, stopped)
        machines = [claim.machine for claim in stopped]
        return run.commit(tx, Done({"machines": machines, "fallback_used": sequence.fell_back}))
