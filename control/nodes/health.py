"""Stores readings of hardware health, and says what they amount to.

Health is no condition: it stops nothing, and reaches the planner only as a preference. A reading
changes neither the node's row nor, unless an alarm begins or ends, the cluster's generation.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...config.settings import Settings
from ...models.events import NodeHealthChanged
from ...models.health import SEVERITY, Findings, Health, LogEntry, alarm_of, worst
from ...models.records import HealthRecord, NodeRecord
from ...store import node_health, nodes
from ...store.db.transaction import Tx
from ..operations import triggers

_LEAST_LIFETIME_SECONDS = 900
_MISSED_AUDITS = 3


class Status(NamedTuple):
    """What comes with a reading of power."""

    findings: Findings
    locator: bool | None


class Measurements(NamedTuple):
    findings: Findings
    watts: int | None
    redundant_power: bool | None
    firmware: dict[str, str]
    sources: dict[str, str]


class Reading(NamedTuple):
    node: NodeRecord
    before: HealthRecord | None
    """This and the node are as they were before the BMC was asked."""
    status: Status | None = None
    measurements: Measurements | None = None
    log: list[LogEntry] | None = None
    lacks_measurements: bool = False
    """They were asked for, and did not come."""


def lifetime_seconds(settings: Settings) -> float:
    """Return how long a reading counts as current."""
    period = max(settings.power_audit_seconds, settings.health_audit_seconds)
    return max(_LEAST_LIFETIME_SECONDS, _MISSED_AUDITS * period)


def is_news(settings: Settings, reading: Reading, now: float) -> bool:
    """Whether the power audit must store this. It renews a reading only if no health audit has."""
    before, status = reading.before, reading.status
    if status is None:
        return False
    if before is None or before.expires_at - now < lifetime_seconds(settings) / 2:
        return True
    return (before.status, before.locator) != (status.findings.model_dump(), status.locator)


def record(tx: Tx, settings: Settings, readings: Sequence[Reading]) -> int:
    """Store readings, and return how many changed a state. The nodes' clusters must be locked."""
    if not readings:
        return 0
    current = still_the_same(tx, [each.node for each in readings])
    stored = node_health.get_many(tx, current)
    expires_at = tx.now + lifetime_seconds(settings)
    changes: list[tuple[Reading, HealthRecord, HealthRecord]] = []
    for reading in (each for each in readings if each.node.name in current):
        old = stored.get(reading.node.name) or HealthRecord(node=reading.node.name)
        changes.append((reading, old, _after(old, reading, expires_at)))
    node_health.save(tx, (new for _, old, new in changes if vars(new) != vars(old)))
    node_health.save_logs(tx, {r.node.name: r.log for r, _, _ in changes if r.log is not None})
    changed = [each for each in changes if each[1].last_state != each[2].last_state]
    _announce(tx, changed)
    _follow_up(tx, changes)
    return len(changed)


def record_log(tx: Tx, node: NodeRecord, entries: list[LogEntry]) -> None:
    node_health.save_logs(tx, dict.fromkeys(still_the_same(tx, [node]), entries))


def locator_set(tx: Tx, node: NodeRecord, lit: bool) -> None:
    for name in still_the_same(tx, [node]):
        old = node_health.get_many(tx, [name]).get(name) or HealthRecord(node=name)
        node_health.save(tx, [old.model_copy(update={"locator": lit})])


def still_the_same(tx: Tx, asked: Sequence[NodeRecord]) -> set[str]:
    """Return those that still have the cluster and the BMC's system that they had."""

    def identity(node: NodeRecord) -> tuple[str | None, ...]:
        return node.name, node.cluster, node.bmc_origin, node.bmc_path

    now = set(map(identity, nodes.get_many(tx, (node.name for node in asked)).values()))
    return {node.name for node in asked if identity(node) in now}


def _after(old: HealthRecord, reading: Reading, expires_at: float) -> HealthRecord:
    columns: dict[str, Any] = {}
    # If another reading has changed the status meanwhile, that one may be the later.
    if reading.status and old.status == (reading.before and reading.before.status):
        findings, locator = reading.status
        columns |= {"status": findings.model_dump(), "locator": locator, "expires_at": expires_at}
    if found := reading.measurements:
        columns |= found._asdict() | {"sensors_expire_at": expires_at}
        columns["sensors"] = columns.pop("findings").model_dump()
        if old.status is None:
            columns["expires_at"] = expires_at
    elif reading.lacks_measurements:
        columns["sensors_expire_at"] = 0
        if reading.status is None:
            columns["expires_at"] = 0
    new = old.model_copy(update=columns)
    new.state = _findings(new).state
    # Many BMCs say nothing of a server that is off, which has not repaired it.
    new.last_state = old.last_state if new.state == "unknown" else new.state
    return new


def _findings(record: HealthRecord) -> Findings:
    status, sensors = (Findings.model_validate(e or {}) for e in (record.status, record.sensors))
    # Sound power supplies do not vouch for a system that says nothing of itself.
    state = "unknown" if record.status and sensors.state == "ok" else sensors.state
    more = [each for each in sensors.problems if each not in status.problems]
    return Findings(state=worst([status.state, state]), problems=status.problems + more)


def _announce(tx: Tx, changed: Sequence[tuple[Reading, HealthRecord, HealthRecord]]) -> None:
    improved: set[str] = set()
    for reading, old, new in changed:
        node = reading.node
        if alarm_of(old.last_state) == alarm_of(new.last_state):
            continue  # A first reading of `ok` is news to nobody.
        problems = _findings(new).problems
        tx.emit(
            node.name,
            NodeHealthChanged(
                node=node.name, state=new.state, previous=old.last_state, problems=problems
            ),
        )
        tx.touch(node.cluster, "Node", [node.name])
        if not _is_worse(old, new):
            improved.add(node.cluster)
    for cluster in improved:
        triggers.offer_capacity(tx, cluster)


def _follow_up(tx: Tx, changes: Sequence[tuple[Reading, HealthRecord, HealthRecord]]) -> None:
    """Fetch the log of a node that got worse, and the sensors of one that they may hold back."""
    worse: list[str] = []
    outdated: list[str] = []
    for reading, old, new in changes:
        if _is_worse(old, new) and reading.log is None:
            worse.append(new.node)
        elif new.status != old.status and not reading.measurements:
            outdated += [new.node] if new.sensors and new.sensors["problems"] else []
    triggers.survey_health(tx, worse, with_log=True)
    triggers.survey_health(tx, outdated)


def _is_worse(old: HealthRecord, new: HealthRecord) -> bool:
    return SEVERITY[new.last_state] > max(SEVERITY[old.last_state], SEVERITY["ok"])


def views(tx: Tx, records: Sequence[NodeRecord]) -> Mapping[str, Health]:
    stored = node_health.get_many(tx, (node.name for node in records if node.credential))
    now = tx.now if stored else 0
    return {node.name: view(node, stored.get(node.name), now) for node in records}


def view(node: NodeRecord, record: HealthRecord | None, now: float) -> Health:
    reason = _why_unknown(node, record, now)
    if record is None:
        return Health(reason=reason)
    if reason and alarm_of(record.last_state):
        reason += f"; it was last {record.last_state}"
    measured = not node.silent and record.sensors_expire_at > now
    return Health(
        state="unknown" if reason else record.state,
        reason=reason,
        problems=_findings(record).problems,
        watts=record.watts if measured else None,
        redundant_power=record.redundant_power if measured else None,
        firmware=record.firmware or {},
        locator=record.locator,
    )


def _why_unknown(node: NodeRecord, record: HealthRecord | None, now: float) -> str | None:
    if node.credential is None:
        return "it has no BMC"
    if node.silent:
        return "its BMC is not answering"
    if record is None or not (record.status or record.sensors):
        return "its BMC has not reported it"
    if record.expires_at <= now:
        return "the last reading is out of date"
    return "its BMC does not say" if record.state == "unknown" else None
