"""Adopts running servers, before the round can give them to pending machines."""

from ...control.machines import adoption
from ...control.placement import violations as violation_reports
from ...control.snapshot_cache import ClusterCache
from ...models.errors import RackspreadError
from ...models.operation_data import (
    AdoptArgs,
    AdoptStep,
)
from ...models.operation_types import (
    ADOPT,
)
from ...store.db.transaction import Tx
from ...store.operations import Op
from ..engine import outcomes
from ..engine.attempt import Attempt
from ..engine.handlers import plans
from ..engine.outcomes import Done, Failed, Outcome


@plans(ADOPT, before_placement=True)
def adopt(attempt: Attempt, cache: ClusterCache, op: Op[AdoptArgs, AdoptStep]) -> None:
    with attempt.write() as tx:
        tx.operation = op.id
        cache.refresh(tx)
        cache.lock_quotas(tx, [op.target])
        outcomes.store(tx, op.record, _adopt(tx, cache, op))
    cache.bring_up_to_date(attempt.runtime.database)


def _adopt(tx: Tx, cache: ClusterCache, op: Op[AdoptArgs, AdoptStep]) -> Outcome:
    try:
        planned = adoption.carry_out(tx, cache.snapshot, op)
    except RackspreadError as error:
        return Failed(error.cause)
    violation_reports.report(tx, cache.cluster, planned.violations, of_sets=[op.target])
    broken = [each.model_dump() for each in planned.violations]
    return Done({"machines": planned.assign, "replicas": planned.replicas, "violations": broken})
