"""Reads the sensors of a batch of BMCs for the health audit. It writes to none of them."""

from collections import Counter
from collections.abc import Awaitable
from contextlib import closing
from functools import partial
from typing import TypeVar

from ...control.nodes import health
from ...control.nodes.health import Measurements, Reading, Status
from ...drivers.base import BmcError, BmcUnreachable, Driver, LoginRefused, Target, Untrusted
from ...drivers.health import ReadsLog, ReadsSensors, ReadsStatus, Sensors, SystemStatus
from ...models.fields import storable
from ...models.health import LOG_ENTRIES, MOST_WATTS
from ...models.operation_data import HealthSurveyArgs, NoStep
from ...models.operation_types import HEALTH_SURVEY
from ...models.records import HealthRecord, NodeRecord
from ...store import metrics, node_health, nodes
from ..engine import fan_out
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome

T = TypeVar("T")


@handles(HEALTH_SURVEY)
def survey_health(run: Run[HealthSurveyArgs, NoStep]) -> Outcome:
    runtime, args = run.runtime, run.op.args
    with runtime.database.read() as tx:
        records = nodes.get_many(tx, args.nodes)
        # A silent BMC would only hold this thread. The power audit sees it come back.
        bmcs = [(name, bmc) for name, n in records.items() if not n.silent and (bmc := n.bmc)]
        targets = runtime.drivers.targets(tx, bmcs)
        known = node_health.get_many(tx, targets)

    probes = [
        Probe(target, records[name], known.get(name))
        for name, target in targets.items()
        if isinstance(target, Target)
    ]
    calls = {
        runtime.drivers.start(probe.target, partial(probe.read, with_log=args.with_log)): probe
        for probe in probes
    }
    errors: list[str] = []
    unasked = sum(bool(node.credential) for node in records.values()) - len(probes)
    tally = Counter(read=0, failed=unasked, changed=0)
    with closing(fan_out.answers(runtime, calls)) as batches:
        for batch in filter(None, batches):
            for probe, answer in batch:
                probe.errors += [answer] if isinstance(answer, BmcError) else []
                errors += (error.code for error in probe.errors)
                tally["failed" if probe.errors else "read"] += 1
            readings = [probe.reading for probe, _ in batch]
            with run.write(*(each.node.cluster for each in readings)) as tx:
                tally["changed"] += health.record(tx, runtime.settings, readings)
    with run.write() as tx:
        metrics.add_bmc_errors(tx, errors)
        return run.commit(tx, Done(dict(tally)))


class Probe:
    """Asks one BMC for all that its driver can read. What came before a failure is kept."""

    def __init__(self, target: Target, node: NodeRecord, before: HealthRecord | None):
        self.target = target
        self.reading = Reading(node, before, lacks_measurements=True)
        self.errors: list[BmcError] = []

    async def read(self, driver: Driver, *, with_log: bool = False, search: bool = False) -> None:
        """With `search`, the driver looks for the sensors again even if it has found them."""
        target, before = self.target, self.reading.before
        status = None
        if isinstance(driver, ReadsSensors):
            sources = None if search or before is None else before.sources
            if sensors := await self._optional(driver.read_sensors(target, sources)):
                self.reading = self.reading._replace(measurements=_measurements_of(sensors))
                status = sensors.status
        if status is None and isinstance(driver, ReadsStatus):
            status = await self._optional(driver.read_status(target))
        self.reading = self.reading._replace(status=status and status_of(status))
        if with_log and isinstance(driver, ReadsLog):
            log = await self._optional(driver.read_log(target, LOG_ENTRIES))
            self.reading = self.reading._replace(log=log)

    async def _optional(self, call: Awaitable[T]) -> T | None:
        """Return None if this call fails, and raise if the next would fail too."""
        try:
            return await call
        except (BmcUnreachable, LoginRefused, Untrusted):
            raise
        except BmcError as error:
            self.errors += [error] if error.code != "bmc_unsupported" else []
            return None


def status_of(status: SystemStatus) -> Status:
    return Status(status.health, status.locator)


def _measurements_of(sensors: Sensors) -> Measurements:
    """Keep only what can be stored, since one bad figure would fail its whole batch."""
    watts = sensors.watts
    return Measurements(
        sensors.health,
        round(watts) if watts is not None and 0 <= watts <= MOST_WATTS else None,
        sensors.redundant_power,
        {name: storable(version) for name, version in sensors.firmware.items()},
        sensors.sources,
    )
