"""Records the operation of a task that an outside Celery client sent, at its first delivery."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..control import lookup
from ..control.context import AppContext
from ..control.machines import affinity, sets
from ..control.manifests.apply import apply
from ..control.nodes import power
from ..control.operations import triggers
from ..models.access import BROKER
from ..models.errors import Conflict, Invalid, RackspreadError, Unavailable
from ..models.fields import storable
from ..models.operation_types import AUDIT, JOIN, PLACE, POWER, RELEASE, OperationType
from ..models.parsing import parse, parse_manifests
from ..models.records import OperationRecord
from ..models.requests import AuditTask, JoinTask, PlaceTask, PowerTask, ReleaseTask
from ..store import clusters, machine_sets, operations, outbox
from ..store.db.transaction import Tx

Kwargs = dict[str, Any]


class PublicTask(NamedTuple):
    target: str
    """The argument that names the operation's target."""
    accept: Callable[[AppContext, Tx, str, Kwargs], None]


def record(
    context: AppContext,
    kind: OperationType[Any, Any],
    task_id: str,
    args: Sequence[object],
    kwargs: Kwargs,
) -> OperationRecord:
    """Do what the API would do for this request. If that is refused, the operation has failed."""
    try:
        with context.database.write() as tx:
            tx.actor = BROKER
            if not _is_known(tx, task_id):
                if args:
                    raise Invalid("give the task's arguments as kwargs, not args")
                if kind not in PUBLIC:
                    names = ", ".join(each.name for each in PUBLIC)
                    raise Invalid(
                        f"only Rackspread sends {kind.name}; the public tasks are {names}"
                    )
                PUBLIC[kind].accept(context, tx, task_id, kwargs)
                outbox.mark_delivered(tx, task_id)
            return lookup.operation(tx, task_id)
    except Unavailable:
        raise
    except RackspreadError as error:
        cause = error.cause
    with context.database.write() as tx:
        tx.actor = BROKER
        if not _is_known(tx, task_id):
            operations.add_refused(tx, kind, _target(kind, kwargs), task_id, cause)
        return lookup.operation(tx, task_id)


def _is_known(tx: Tx, task_id: str) -> bool:
    tx.lock(f"task {task_id}")
    return operations.get(tx, task_id) is not None


def _place(context: AppContext, tx: Tx, task_id: str, kwargs: Kwargs) -> None:
    task = parse(PlaceTask, kwargs)
    document = {"kind": "MachineSet", **task.machine_set}
    if document["kind"] != "MachineSet":
        raise Invalid("machine_set: kind must be MachineSet")
    items = parse_manifests([document])
    clusters.lock_inventory(tx)
    if task.create_only and machine_sets.get(tx, items[0].name):
        raise Conflict(f"MachineSet {items[0].name} exists already", code="already_exists")
    apply(context, tx, items, operation_id=task_id)


def _release(context: AppContext, tx: Tx, task_id: str, kwargs: Kwargs) -> None:
    task = parse(ReleaseTask, kwargs)
    sets.release(tx, task.machine_set, force=task.force, operation_id=task_id)


def _join(context: AppContext, tx: Tx, task_id: str, kwargs: Kwargs) -> None:
    task = parse(JoinTask, kwargs)
    affinity.request(tx, JOIN, task.group, task.machine, task_id)


def _power(context: AppContext, tx: Tx, task_id: str, kwargs: Kwargs) -> None:
    task = parse(PowerTask, kwargs)
    power.power_one(tx, task.node, task, task_id)


def _audit(context: AppContext, tx: Tx, task_id: str, kwargs: Kwargs) -> None:
    triggers.request_audit(tx, parse(AuditTask, kwargs).name, task_id)


PUBLIC: dict[OperationType[Any, Any], PublicTask] = {
    PLACE: PublicTask("machine_set", _place),
    RELEASE: PublicTask("machine_set", _release),
    JOIN: PublicTask("group", _join),
    POWER: PublicTask("node", _power),
    AUDIT: PublicTask("name", _audit),
}
"""The tasks that anybody may send."""


def _target(kind: OperationType[Any, Any], kwargs: Kwargs) -> str:
    match kwargs.get(PUBLIC[kind].target) if kind in PUBLIC else None:
        case {"name": str(name)} | str(name) if name:
            return storable(name[:200])
        case _:
            return "unknown"
