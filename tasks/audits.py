"""Audits. Each sets the everyday code going on everything, and adds up what it found."""

from collections import Counter
from collections.abc import Callable

from ..config.settings import Settings
from ..control import wakeups
from ..models.records import OperationRecord
from ..store import claims, clusters, nodes, operations, schedules
from ..store.operations import Request
from ..store.transaction import Tx
from . import batches, housekeeping, remediation, sizing
from .attempt import Attempt
from .runtime import Runtime


def start_due(runtime: Runtime) -> None:
    settings = runtime.settings
    configured = {
        "power": settings.power_audit_seconds,
        "placement": settings.reconcile_seconds,
        "node-groups": settings.reconcile_seconds,
        "housekeeping": settings.housekeeping_seconds,
    }
    periods = {name: seconds for name, seconds in configured.items() if seconds}
    with runtime.database.read() as tx:
        due = schedules.due(tx, periods)
    for name in due:
        with runtime.database.write() as tx:
            mine = schedules.take_slot(tx, name, periods[name])
            # With the broker down, one waiting audit will do for all the slots that pass.
            if mine and not operations.any_queued(tx, "audit", target=name):
                operations.add(tx, Request("audit", name, {"name": name}, routine=True))


def audit(attempt: Attempt) -> None:
    operation = attempt.operation
    if operation.target == "housekeeping":
        housekeeping.keep_house(attempt)
        return
    if operation.target == "placement" and operation.step is None:
        remediation.remediate(attempt)
    with attempt.write() as tx:
        if operation.step is None:
            _FAN_OUT[operation.target](tx, attempt.runtime.settings, operation)
            operation.step = {"began": True}
        if operation.routine:
            # Nobody is waiting for a scheduled audit's sum.
            attempt.succeed(tx, {"parts": len(tx.recorded)})
        elif operation.target == "node-groups":
            batches.conclude(tx, operation, sizing.savings(tx))
        else:
            batches.conclude(tx, operation, _sum_of_parts(tx, operation))


def _survey_all(tx: Tx, settings: Settings, operation: OperationRecord) -> None:
    # When workers cannot keep up, more batches would only lengthen the queue.
    if not (operation.routine and operations.any_queued(tx, "survey", of_audit=True)):
        wakeups.survey(tx, nodes.names(tx, {}, with_bmc=True), operation.id)


def _reconcile_all(tx: Tx, settings: Settings, operation: OperationRecord) -> None:
    for cluster in clusters.names(tx):
        if not operation.routine:
            operations.add(tx, wakeups.reconcile_request(cluster, operation.id, force=True))
            continue
        progress = clusters.progress(tx, cluster)
        if progress.generation != progress.reconciled or claims.unsettled(tx, cluster):
            wakeups.wake_planner(tx, cluster)


def _sum_of_parts(tx: Tx, operation: OperationRecord) -> dict[str, int]:
    total: Counter[str] = Counter()
    for child in operations.children(tx, operation.id):
        total.update(child.result)
    return dict(total)


_FAN_OUT: dict[str, Callable[[Tx, Settings, OperationRecord], None]] = {
    "power": _survey_all,
    "placement": _reconcile_all,
    "node-groups": lambda tx, _, operation: sizing.audit(tx, operation),
}
