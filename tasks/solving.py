"""A long solve, outside the cluster's lease. The planner checks its answer like any other."""

from ..control import rounds, wakeups
from ..control.snapshots import Cached
from ..store import machine_sets, operations
from ..store.operations import cluster_lane
from .attempt import Attempt


def solve(attempt: Attempt) -> None:
    runtime = attempt.runtime
    name = attempt.operation.target
    with runtime.database.read() as tx:
        record = machine_sets.get(tx, name)
    solution = None
    if record:
        attempt.cluster = record.cluster
        private = Cached(record.cluster, runtime.settings.unscoped_extra_specs)
        private.bring_up_to_date(runtime.database)
        if name in private.snapshot.sets:
            decision = rounds.decide_for(private.snapshot, record, runtime.settings.solver_seconds)
            solution = {"generation": private.generation, "decision": decision.model_dump()}

    with attempt.write() as tx:
        now = machine_sets.get(tx, name)
        if record and now:
            if (now.spec, now.replicas, now.deleting) == (record.spec, record.replicas, False):
                machine_sets.change(tx, name, solution=solution)
            lane = operations.open_in(tx, [cluster_lane(record.cluster)])
            if waiting := [each.id for each in lane if each.target == name]:
                operations.wake(tx, waiting)
            else:
                operations.add(tx, wakeups.reconcile_request(record.cluster, force=True))
        attempt.succeed(tx)
