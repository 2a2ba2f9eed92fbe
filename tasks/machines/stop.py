"""Shuts down the server of a released machine, and frees it."""

from ...control.disruption import StopReason
from ...control.machines import transitions as claim_transitions
from ...control.nodes import transitions as node_transitions
from ...models.operation_data import NodeArgs, PowerStep
from ...models.operation_types import STOP
from ...models.records import ClaimRecord
from ...store.db.transaction import Tx
from ..engine.handlers import switches
from ..engine.node_run import NodeRun
from ..engine.outcomes import Done, Outcome
from ..nodes.power_sequence import PowerPlan, PowerSequence


@switches(STOP)
async def stop(run: NodeRun[NodeArgs, PowerStep]) -> Outcome:
    if not any(claim.state == "stopping" for claim in run.claims):
        return Done({"machines": []})
    sequence = PowerSequence(run)

    def finish(tx: Tx) -> Outcome:
        node_transitions.released(tx, run.node, boot_cleared=True)
        stopped = [claim for claim in run.claims if claim.state == "stopping"]
        tx.gather(_free, stopped)
        machines = [claim.machine for claim in stopped]
        return run.commit(tx, Done({"machines": machines, "fallback_used": sequence.fell_back}))

    await sequence.reach(
        PowerPlan(
            requests=["soft-off"],
            stop=StopReason.RELEASE,
            begin=lambda tx: node_transitions.shutdown_begun(tx, run.node),
            fallback=True,
        )
    )
    await sequence.clean_up()
    return await sequence.write(finish, lock_cluster=True)


def _free(tx: Tx, stopped: list[ClaimRecord]) -> None:
    (cluster,) = tx.locked_clusters
    claim_transitions.free(tx, cluster, stopped)
