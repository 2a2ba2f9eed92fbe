"""A long solve, outside the cluster's lease. The planner checks its answer like any other."""

from ...control.operations import triggers
from ...control.placement import order
from ...control.snapshot_cache import ClusterCache
from ...models.operation_data import (
    NoStep,
    SetArgs,
)
from ...models.operation_types import (
    SOLVE,
)
from ...models.placement import Solution
from ...store import machine_sets, operations
from ...store.operations import cluster_lane
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome


@handles(SOLVE)
def solve(run: Run[SetArgs, NoStep]) -> Outcome:
    runtime = run.runtime
    name = run.op.args.machine_set
    with runtime.database.read() as tx:
        record = machine_sets.get(tx, name)
    solution = None
    if record:
        run.cluster = record.cluster
        private = ClusterCache(record.cluster, runtime.settings.unscoped_extra_specs)
        private.bring_up_to_date(runtime.database)
        if name in private.snapshot.sets:
            decision = order.decide_for(private.snapshot, record, runtime.settings.solver_seconds)
            solution = Solution(generation=private.generation, decision=decision).model_dump()

    with run.write() as tx:
        now = machine_sets.get(tx, name)
        if record and now:
            if now.manifest == record.manifest and not now.deleting:
                machine_sets.change(tx, name, solution=solution)
            lane = operations.open_in(tx, [cluster_lane(record.cluster)])
            if waiting := [each.id for each in lane if each.target == name]:
                operations.wake(tx, waiting)
            else:
                operations.add(tx, triggers.reconcile_request(record.cluster, force=True))
        return run.commit(tx, Done())
