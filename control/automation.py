"""Pauses and resumes all automation: the stop switch.

Both take every cluster's lock. So once a pause has committed, no automatic operation stores
another intent, and at most the request that each had already stored is still sent.
"""

from collections.abc import Sequence

from ..config.settings import Settings
from ..models.errors import Cause
from ..models.events import AutomationPaused, AutomationResumed
from ..models.operation_data import PowerStep
from ..models.operation_types import DELAYED, POWER, REPROVISION, ROLLOUT
from ..models.operations import moment
from ..models.records import OperationRecord
from ..models.requests import Applied, ItemResult
from ..models.states import WaitReason
from ..models.status import Automation
from ..store import clusters, hook_calls, nodes, operations, outbox, pauses
from ..store.db.transaction import Tx
from ..store.operations import NODE_LANE, Op
from . import lookup
from .machines import recovery, remediation, rollouts
from .nodes import drift
from .operations import cancel, triggers

SUBJECT = "automation"
PARKED_SECONDS = 60
"""`resume` wakes a parked operation. This is only for a wake-up that went astray."""


def status(tx: Tx) -> Automation:
    if (found := pauses.get(tx)) is None:
        return Automation(paused=False)
    return Automation(paused=True, by=found.by, reason=found.reason, since=moment(found.since))


def is_halted(operation: OperationRecord, restored_through: int | None) -> bool:
    """Whether a pause keeps the operation from running. None means that there is no pause."""
    if restored_through is None:
        return False
    if operation.kind.while_paused == "waits_if_restored":
        return operation.number <= restored_through
    return operation.kind.while_paused != "runs"


def pause(tx: Tx, reason: str | None) -> Applied:
    clusters.lock_all(tx)
    if pauses.get(tx):
        return _applied(changed=False)
    _pause(tx, reason, restored=False)
    return _applied(changed=True)


def pause_after_restore(tx: Tx) -> None:
    """Pause a database that was just loaded. The power actions that it had queued wait too."""
    clusters.lock_all(tx)
    _pause(tx, "restored from a backup", restored=True)
    # Since the backup, the stop may have been done or called off, and the work have come back.
    hook_calls.reopen_stops(tx)
    # Parked now, so that none is in the way of an operator's own command on its node.
    for operation in pauses.open_operations(tx):
        if operation.kind.while_paused.startswith("waits") and not operation.cancelling:
            outbox.requeue_after(tx, operation, PARKED_SECONDS, waiting_for=WaitReason.PAUSED.value)


def _pause(tx: Tx, reason: str | None, *, restored: bool) -> None:
    by = tx.actor and tx.actor.name
    pauses.save(tx, by, reason, restored=restored)
    # By the time of the resume, the readings that called for these may be long out of date.
    for op in operations.open_of_kind(tx, POWER):
        if op.record.routine or op.args.purpose in ("remedy", "fence"):
            cancel.cancel(tx, op.record, cancel.superseded("automation was paused"))
    # Their parts are power actions, which a pause lets run unless they come from a backup.
    for rollout in () if restored else operations.open_of_kind(tx, ROLLOUT):
        rollouts.put_back(tx, rollout.record, "automation was paused")
    tx.emit(SUBJECT, AutomationPaused(by=by, reason=reason))


def resume(tx: Tx, settings: Settings) -> Applied:
    """End the pause. What is set going is recorded in `tx`, so that a dry run lists it."""
    clusters.lock_all(tx)
    if (found := pauses.get(tx)) is None:
        return _applied(changed=False)
    pauses.remove(tx)
    tx.emit(SUBJECT, AutomationResumed(by=tx.actor and tx.actor.name))
    restored = _halted(tx, found.restored_through)
    _cancel_overtaken(tx, restored)
    _cancel_overdue(tx, restored)
    waiting = _halted(tx, found.restored_through)
    _restart_time_outs(tx, waiting)
    tx.recorded += {each.id for each in waiting}.difference(tx.recorded)
    pauses.unpark_all(tx)
    hook_calls.wake_stops(tx)

    drifted = [node for node in nodes.drifted(tx) if drift.has_drifted(node, node.observed)]
    busy = operations.busy_nodes(tx, (node.name for node in drifted))
    drift.restore(tx, settings, [node for node in drifted if node.name not in busy])
    applied = _applied(changed=True)
    for cluster in tx.locked_clusters:
        recovery.recover_stalled_claims(tx, cluster)
        operations.add(tx, triggers.reconcile_request(cluster, force=True))
        if failed := [node.name for node in remediation.suspects(tx, settings, cluster)]:
            applied.warnings.append(
                f"remediation will replace the machines on {lookup.listed(failed)}"
            )
    applied.operations = [each.id for each in waiting if not each.routine]
    return applied


def _cancel_overtaken(tx: Tx, waiting: Sequence[OperationRecord]) -> None:
    """Cancel what waits on a node that an operator has switched since, if it would undo that."""
    on_nodes = [each for each in waiting if each.lane.startswith(NODE_LANE)]
    if not on_nodes:
        return
    actions = pauses.standing_since(tx, on_nodes[0].number, [POWER.name, REPROVISION.name])
    ids = {each.id for each in on_nodes}
    newest = {each.lane: each for each in actions if each.id not in ids}
    for operation in on_nodes:
        newer = newest.get(operation.lane)
        if newer is None or newer.number < operation.number:
            continue
        starts, automatic = cancel.may_power_on(operation), cancel.is_automatic(operation)
        if not (automatic and starts == cancel.may_power_on(newer)):
            # A machine whose start was cancelled is not placed again, perhaps on the same server.
            code = cancel.CANCELLED.code if automatic and starts else "superseded"
            cancel.cancel(tx, operation, Cause(code=code, message="a power action overtook it"))


def _cancel_overdue(tx: Tx, waiting: Sequence[OperationRecord]) -> None:
    """Cancel a backup's delayed tasks whose time has passed, since they may have run already."""
    why = cancel.superseded("its time passed after the backup was made")
    for op in operations.of_kind(DELAYED, waiting):
        if op.args.eta <= tx.now:
            cancel.cancel(tx, op.record, why)


def _restart_time_outs(tx: Tx, waiting: Sequence[OperationRecord]) -> None:
    """Have each interrupted request sent anew, or a long pause would turn a soft stop hard."""
    for operation in waiting:
        step = Op(operation.kind, operation).step
        if isinstance(step, PowerStep) and operation.waiting_for == WaitReason.PAUSED:
            fresh = PowerStep(requests=step.requests, fell_back=step.fell_back)
            operations.change(tx, operation, step=fresh.model_dump())


def _halted(tx: Tx, restored_through: int) -> list[OperationRecord]:
    return [each for each in pauses.open_operations(tx) if is_halted(each, restored_through)]


def _applied(*, changed: bool) -> Applied:
    result = ItemResult(
        kind="Automation", name=SUBJECT, result="updated" if changed else "unchanged"
    )
    return Applied(items=[result], warnings=[], operations=[])
