"""Joins a machine to an affinity group, or takes it out."""

from ...control.machines import affinity
from ...control.snapshot_cache import ClusterCache
from ...models.errors import RackspreadError
from ...models.operation_data import (
    MemberArgs,
    NoStep,
)
from ...models.operation_types import (
    JOIN,
    LEAVE,
)
from ...store.operations import Op
from ..engine import outcomes
from ..engine.attempt import Attempt
from ..engine.handlers import plans
from ..engine.outcomes import Done, Failed


@plans(JOIN, LEAVE)
def change_membership(attempt: Attempt, cache: ClusterCache, op: Op[MemberArgs, NoStep]) -> None:
    with attempt.write() as tx:
        tx.operation = op.id
        cache.refresh(tx)
        try:
            affinity.change_membership(tx, cache.snapshot, op)
            outcome = Done(op.args.model_dump())
        except RackspreadError as error:
            outcome = Failed(error.cause)
        outcomes.store(tx, op.record, outcome)
