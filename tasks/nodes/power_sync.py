"""Reads a batch of BMCs at once, and stores what differs from our records."""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from ...control.nodes import drift, health
from ...control.nodes import transitions as node_transitions
from ...control.nodes.drift import Reading
from ...drivers.base import BmcError, LoginRefused, PowerReading, Target
from ...drivers.health import SystemStatus, read_power_and_health
from ...models.errors import Cause
from ...models.operation_data import NoStep, SurveyArgs
from ...models.operation_types import SURVEY
from ...models.records import NodeRecord
from ...store import metrics, node_health, nodes
from ...store.db.transaction import Tx
from ..engine import fan_out
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome
from ..engine.runtime import Runtime
from .health import status_of

Targets = list[tuple[NodeRecord, Target | LoginRefused]]
_Answer = SystemStatus | PowerReading | BmcError


@handles(SURVEY)
def survey(run: Run[SurveyArgs, NoStep]) -> Outcome:
    runtime = run.runtime
    with runtime.database.read() as tx:
        targets = targets_of(runtime, tx, nodes.get_many(tx, run.op.args.nodes).values())
        now = tx.now
        undecided = drift.without_desired_power(tx, (node for node, _ in targets))
        known = node_health.get_many(tx, (node.name for node, _ in targets))

    errors: list[str] = []
    tally = Counter(read=0, failed=0, changed=0)
    with closing(_ask_all(runtime, targets)) as batches:
        for answers in batches:
            readings = [_reading(node, answer) for node, answer in answers]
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
            of_health = (
                health.Reading(node, known.get(node.name), status_of(answer))
                for node, answer in answers
                if isinstance(answer, SystemStatus)
            )
            findings = [each for each in of_health if health.is_news(runtime.settings, each, now)]
            if news or findings:
                with run.write(*(each.node.cluster for each in (*news, *findings))) as tx:
                    tally["changed"] += len(drift.record(tx, runtime.settings, news))
                    health.record(tx, runtime.settings, findings)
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
    """Ask every BMC at once, and yield the readings of power in batches as they come."""
    with closing(_ask_all(runtime, targets)) as batches:
        for answers in batches:
            yield [_reading(node, answer) for node, answer in answers]


def _ask_all(runtime: Runtime, targets: Targets) -> Generator[list[tuple[NodeRecord, _Answer]]]:
    yield [(node, each) for node, each in targets if isinstance(each, BmcError)]
    calls = {
        runtime.drivers.start(target, partial(read_power_and_health, target=target)): node
        for node, target in targets
        if isinstance(target, Target)
    }
    yield from fan_out.answers(runtime, calls)


def _reading(node: NodeRecord, answer: _Answer) -> Reading:
    if isinstance(answer, BmcError):
        return Reading(node, answer.cause)
    power = answer.power if isinstance(answer, SystemStatus) else answer
    return Reading(node, power if power in ("on", "off") else None)
