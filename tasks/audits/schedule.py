"""Starts each audit when it is due. An audit runs the everyday code on everything."""

from collections import Counter

from ...control import availability
from ...control.machines import boots
from ...control.node_groups import sizing
from ...control.operations import triggers
from ...models.operation_data import (
    AuditArgs,
    BegunStep,
)
from ...models.operation_types import (
    AUDIT,
    HEALTH_SURVEY,
    SURVEY,
)
from ...models.records import OperationRecord
from ...store import boots as boot_rows
from ...store import (
    claims,
    clusters,
    machine_sets,
    node_groups,
    nodes,
    operations,
    pauses,
    schedules,
    teams,
)
from ...store.db.transaction import Tx, batches
from ...store.operations import Request
from ..engine import children
from ..engine.attempt import Attempt, Run
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome
from ..engine.runtime import Runtime
from ..nodes.remediation import remediate
from . import housekeeping
from .headroom import audit_headroom

_STALLED_AT_ONCE = 50
"""Bounds how long their clusters stay locked."""


def start_due(runtime: Runtime) -> None:
    settings = runtime.settings
    configured = {
        "power": settings.power_audit_seconds,
        "health": settings.health_audit_seconds,
        "labels": settings.label_audit_seconds,
        "placement": settings.reconcile_seconds,
        "node-groups": settings.reconcile_seconds,
        "housekeeping": settings.housekeeping_seconds,
        "headroom": settings.headroom_seconds if settings.watched_keys else 0,
    }
    periods = {name: seconds for name, seconds in configured.items() if seconds}
    with runtime.database.read() as tx:
        due = schedules.due(tx, periods)
    for name in due:
        with runtime.database.write() as tx:
            mine = schedules.take_slot(tx, name, periods[name])
            # With the broker down, one waiting audit will do for all the slots that pass.
            if mine and not operations.any_queued(tx, AUDIT, target=name):
                operations.add(
                    tx, Request(AUDIT, name, AuditArgs.model_validate({"name": name}), routine=True)
                )


@handles(AUDIT)
def audit(run: Run[AuditArgs, BegunStep]) -> Outcome:
    operation, name = run.operation, run.op.args.name
    if name == "housekeeping":
        return housekeeping.keep_house(run)
    if name == "headroom":
        return audit_headroom(run)
    if name == "labels":
        from .labels import audit_labels  # It loads the Kubernetes client.

        return audit_labels(run)
    if name == "placement" and not operation.has_begun:
        remediate(run)
        _announce_stalled_boots(run)
        _announce_recoveries(run)
    with run.write() as tx:
        if not operation.has_begun:
            _FAN_OUT[name](tx, operation)
        if operation.routine:
            # Nobody is waiting for a scheduled audit's sum.
            return run.commit(tx, Done({"parts": len(tx.recorded)}))
        result = sizing.savings(tx) if name == "node-groups" else _sum_of_parts(tx, operation)
        return run.commit(tx, children.outcome(tx, operation.id, result, BegunStep()))


def _announce_stalled_boots(attempt: Attempt) -> None:
    with attempt.runtime.database.read() as tx:
        overdue = boot_rows.overdue(tx)
    for batch in batches(overdue, _STALLED_AT_ONCE):
        with attempt.write(*{overdue[node] for node in batch}) as tx:
            boots.fail_overdue(tx, batch)


def _announce_recoveries(attempt: Attempt) -> None:
    """Look at the degraded sets, since `min_ready_seconds` runs out with no write to tell of it."""
    with attempt.runtime.database.read() as tx:
        degraded = machine_sets.degraded(tx)
        up = availability.count_up(tx, (record.name for record in degraded))
    if whole := [record for record in degraded if up[record.name] >= record.replicas]:
        with attempt.write(*(record.cluster for record in whole)) as tx:
            names = (record.name for record in whole)
            availability.announce(tx, machine_sets.get_many(tx, names).values())


def _survey_all(tx: Tx, operation: OperationRecord) -> None:
    # When workers cannot keep up, more batches would only lengthen the queue.
    if not (operation.routine and operations.any_queued(tx, SURVEY, of_audit=True)):
        triggers.survey(tx, nodes.names(tx, {}, with_bmc=True), operation.id)


def _survey_health(tx: Tx, operation: OperationRecord) -> None:
    if not (operation.routine and operations.any_queued(tx, HEALTH_SURVEY, of_audit=True)):
        triggers.survey_health(tx, nodes.names(tx, {}, with_bmc=True), operation.id)


def _reconcile_all(tx: Tx, operation: OperationRecord) -> None:
    names = clusters.names(tx)
    # A quota that is freed on one cluster moves no other's generation.
    waiting = teams.clusters_waiting_on_others(tx) if len(names) > 1 else ()
    for cluster in names:
        if not operation.routine:
            operations.add(tx, triggers.reconcile_request(cluster, operation.id, force=True))
            continue
        progress = clusters.progress(tx, cluster)
        if progress.generation != progress.reconciled or claims.unsettled(tx, cluster):
            triggers.wake_planner(tx, cluster)
        elif cluster in waiting and not pauses.get(tx):
            operations.add(tx, triggers.reconcile_request(cluster, force=True))


def _resize_all(tx: Tx, operation: OperationRecord) -> None:
    for cluster in clusters.names(tx):
        if not operation.routine:
            operations.add(tx, triggers.reconcile_request(cluster, operation.id, force=True))
        elif node_groups.any_in(tx, cluster):
            progress, look_at = clusters.progress(tx, cluster), node_groups.next_look(tx, cluster)
            if progress.generation != progress.reconciled or (look_at and look_at <= tx.now):
                triggers.wake_planner(tx, cluster)


def _sum_of_parts(tx: Tx, operation: OperationRecord) -> dict[str, int]:
    total: Counter[str] = Counter()
    for child in operations.children(tx, operation.id):
        total.update(child.result)
    return dict(total)


_FAN_OUT = {
    "power": _survey_all,
    "health": _survey_health,
    "placement": _reconcile_all,
    "node-groups": _resize_all,
}
