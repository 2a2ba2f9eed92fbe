"""Asks the node group manager until it has created some upcoming groups."""

from ...control.node_groups import provisioning
from ...models.backoff import backoff_seconds
from ...models.errors import RackspreadError
from ...models.operation_data import (
    NoStep,
    ProvisionArgs,
)
from ...models.operation_types import (
    PROVISION,
)
from ...scheduler.node_groups.autoscaler import in_words
from ...store import node_groups
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome, Wait, waited_seconds

_CREATING = "the node group manager"


@handles(PROVISION)
def provision(run: Run[ProvisionArgs, NoStep]) -> Outcome:
    op, runtime = run.op, run.runtime
    run.cluster = op.args.cluster
    with runtime.database.read() as tx:
        upcoming = list(map(node_groups.facts_of, node_groups.of_creation(tx, op.id)))
    try:
        created = runtime.context.autoscaler.manager.complete(upcoming)
    except Exception as error:
        raise RackspreadError(in_words(error), code="not_created") from error
    with run.write() as tx:
        if created is not None:
            names = provisioning.initialize(tx, op.id, created)
            return run.commit(tx, Done({"node_groups": names}))
        waited = waited_seconds(op.record, _CREATING, tx.now)
        if waited > (limit := runtime.settings.auto_provision_timeout_seconds):
            raise RackspreadError(f"it was not ready after {limit:g} s", code="not_created")
        return run.commit(tx, Wait(_CREATING, backoff_seconds(0.2, 5, at_least=waited / 5)))
