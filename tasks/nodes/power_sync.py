"""Reads a batch of BMCs at once, and stores what differs from our records."""

from collections import Counter
from collections.abc import Generator, Iterable
from concurrent import futures
from contextlib import closing

from ...control.nodes import drift
from ...control.nodes import transitions as node_transitions
from ...control.nodes.drift import Reading
from ...drivers.base import BmcError, LoginRefused, PowerReading, Target
from ...models.errors import Cause
from ...models.operation_data import NoStep, SurveyArgs
from ...models.operation_types import SURVEY
from ...models.records import NodeRecord
from ...models.status import Level
from ...store import metrics, nodes
from ...store.db.transaction import Tx
from ..engine.attempt import Run
from ..engine.driver_pool import Stopping
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome
from ..engine.runtime import Runtime

RECORD_EVERY_SECONDS = 0.25
"""Answers are recorded as they come, so that a dead BMC delays no other."""


Targets = list[tuple[NodeRecord, Target | LoginRefused]]


@handles(SURVEY)
def survey(run: Run[SurveyArgs, NoStep]) -> Outcome:
    runtime = run.runtime
    with runtime.database.read() as tx:
        targets = targets_of(runtime, tx, nodes.get_many(tx, run.op.args.nodes).values())
        now = tx.now
        undecided = drift.without_desired_power(tx, (node for node, _ in targets))

    errors: list[str] = []
    tally = Counter(read=0, failed=0, changed=0)
    with closing(read_all(runtime, targets)) as batches:
        for readings in batches:
            tally.update("failed" if isinstance(r.answer, Cause) else "read" for r in readings)
            errors += (r.answer.code for r in readings if isinstance(r.answer, Cause))
            to_restore = _to_restore(runtime, readings)
            news = [
                Reading(node, answer)
                for node, answer in readings
                if node_transitions.survey_changes(node, answer, now)
                or node.name in to_restore
                or (answer == "on" and node.name in undecided)
            ]
            if news:
                with run.write(*(each.node.cluster for each in news)) as tx:
                    tally["changed"] += len(drift.record(tx, runtime.settings, news))
    with run.write() as tx:
        metrics.add_bmc_errors(tx, errors)
        return run.commit(tx, Done(dict(tally)))


def _to_restore(runtime: Runtime, readings: Iterable[Reading]) -> set[str]:
    """Return the drifted nodes that call for a write. Recorded drift calls for none."""
    if not (drifted := [each.node for each in readings if each.shows_drift]):
        return set()
    with runtime.database.read() as tx:
        return drift.restorable(tx, runtime.settings, drifted)


def targets_of(runtime: Runtime, tx: Tx, records: Iterable[NodeRecord]) -> Targets:
    by_name = {node.name: node for node in records}
    bmcs = ((name, bmc) for name, node in by_name.items() if (bmc := node.bmc))
    return [(by_name[name], each) for name, each in runtime.drivers.targets(tx, bmcs).items()]


def read_all(runtime: Runtime, targets: Targets) -> Generator[list[Reading]]:
    """Ask every BMC at once, and yield the answers in batches as they come."""
    readings: list[Reading] = []
    calls: dict[futures.Future[PowerReading], NodeRecord] = {}
    for node, target in targets:
        if isinstance(target, BmcError):
            readings.append(Reading(node, target.cause))
        else:
            calls[_read(runtime, target)] = node
    try:
        while calls or readings:
            if runtime.stopping.is_set():
                raise Stopping
            for call in futures.wait(calls, timeout=RECORD_EVERY_SECONDS).done:
                readings.append(Reading(calls.pop(call), _answer(call)))
            yield readings
            readings = []
    finally:
        for call in calls:
            call.cancel()


def _read(runtime: Runtime, target: Target) -> futures.Future[PowerReading]:
    return runtime.drivers.start(target, lambda driver: driver.read_power(target))


def _answer(call: futures.Future[PowerReading]) -> Level | Cause | None:
    try:
        reading = call.result()
    except BmcError as error:
        return error.cause
    return reading if reading in ("on", "off") else None
