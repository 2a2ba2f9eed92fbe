"""Waits for an outage's shutdowns and starts, and ends an outage whose time has come."""

from ...control import outages as declared
from ...models.operation_data import BegunStep, OutageArgs
from ...models.operation_types import END_OUTAGE, OUTAGE
from ...store import clusters, operations, outages
from ..engine import children
from ..engine.attempt import Run, interruption
from ..engine.handlers import handles
from ..engine.outcomes import Outcome, Wait


@handles(OUTAGE)
def await_shutdowns(run: Run[OutageArgs, BegunStep]) -> Outcome:
    result = run.op.args.model_dump(include={"name", "lost", "one_cord", "left_on"})
    with run.write() as tx:
        return run.commit(tx, children.outcome(tx, run.op.id, result))


@handles(END_OUTAGE)
def end_outage(run: Run[OutageArgs, BegunStep]) -> Outcome:
    if run.operation.has_begun:
        with run.write() as tx:
            return run.commit(tx, children.outcome(tx, run.op.id))
    # Interruptions are read by hand, since that locks the row, and these locks must come first.
    with run.write(interruptible=False) as tx:
        clusters.lock_all(tx)
        if stop := interruption(run.held, operations.interruptions(tx, [run.op.id])):
            raise stop
        for record in outages.oldest_first(tx):
            if record.timer == run.op.id and record.until:
                if tx.now < record.until:
                    return run.commit(tx, Wait("the outage's end", record.until - tx.now))
                declared.end(tx, run.runtime.settings, record, run.op.id)
        return run.commit(tx, children.outcome(tx, run.op.id, step=BegunStep()))
