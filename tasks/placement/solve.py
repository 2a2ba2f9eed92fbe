"""A long solve, outside the cluster's lease. The planner checks its answer like any other."""

from ...control.operations import triggers
from ...control.placement import order
from ...control.snapshot_cache import ClusterCache
from ...models.operation_data import (
    NoStep,
    SolveArgs,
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
def solve(run: Run[SolveArgs, NoStep]) -> Outcome:
    runtime, names = run.runtime, run.op.args.sets
    with runtime.database.read() as tx:
        before = machine_sets.get_many(tx, names)
    records = [before[name] for name in names if name in before]
    solutions: dict[str, Solution] = {}
    if records:
        run.cluster = records[0].cluster
        private = ClusterCache(run.cluster, runtime.settings.unscoped_extra_specs)
        private.bring_up_to_date(runtime.database)
        known = [record for record in records if record.name in private.snapshot.sets]
        for decision in order.decide_all(private.snapshot, known, runtime.settings.solver_seconds):
            solution = Solution(generation=private.generation, decision=decision)
            solutions[decision.plan.name] = solution

    with run.write() as tx:
        if records and (now := machine_sets.get_many(tx, before)):
            for name, record in now.items():
                if name in solutions and record.manifest == before[name].manifest:
                    solved = None if record.deleting else solutions[name].model_dump()
                    machine_sets.change(tx, name, solution=solved)
            lane = operations.open_in(tx, [cluster_lane(records[0].cluster)])
            waiting = [each for each in lane if each.target in now]
            operations.wake(tx, [each.id for each in waiting])
            if now.keys() - {each.target for each in waiting}:
                operations.add(tx, triggers.reconcile_request(records[0].cluster, force=True))
        return run.commit(tx, Done())
