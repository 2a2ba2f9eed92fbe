"""Records the operation of a task that an outside Celery client sent, at its first delivery.

A delayed task is only stored then. It takes effect, and its place in line, when it is due.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from kombu.utils import json
from pydantic import BaseModel

from ..control import change_log, lookup
from ..control.context import AppContext
from ..control.machines import affinity, sets
from ..control.manifests.apply import apply
from ..control.nodes import power
from ..control.operations import cancel, triggers
from ..models.access import BROKER
from ..models.change_log import LoggedRequest
from ..models.errors import Cause, Conflict, Invalid, RackspreadError, Unavailable
from ..models.fields import is_storable, storable
from ..models.manifests import Manifest
from ..models.operation_data import DelayedArgs, NoStep
from ..models.operation_types import (
    AUDIT,
    DELAYED,
    JOIN,
    OPERATION_TYPES,
    PLACE,
    POWER,
    RELEASE,
    OperationType,
)
from ..models.parsing import parse, parse_manifests
from ..models.records import OperationRecord
from ..models.requests import AuditTask, JoinTask, PlaceTask, PowerTask, ReleaseTask
from ..store import clusters, machine_sets, operations, outbox, revocations
from ..store.db.transaction import Tx
from .engine.attempt import CancelRequested, Run
from .engine.handlers import handles
from .engine.outcomes import Cancelled, Done, Outcome, Wait

Kwargs = dict[str, Any]

LONGEST_ID = 200
EXPIRED = Cause(code="cancelled", message="the task expired before it could be accepted")


class PublicTask(NamedTuple):
    target: str
    """The argument that names the operation's target."""
    parse: Callable[[Kwargs], Any]
    accept: Callable[[AppContext, Tx, str, Any], None]
    """It is given what `parse` returns."""
    logged_as: tuple[str, str | None]
    """Its action in the change log, and the kind of its target. Manifests name themselves."""


class Message(NamedTuple):
    kind: OperationType[Any, Any]
    id: str
    args: Sequence[object]
    kwargs: Kwargs
    eta: float | None
    expires: float | None


def is_usable_id(task_id: str) -> bool:
    return len(task_id) <= LONGEST_ID and is_storable(task_id)


def record(context: AppContext, message: Message) -> OperationRecord:
    """Do what the API would do for this request. If that is refused, the operation has failed."""
    try:
        with context.database.write() as tx:
            tx.actor = BROKER
            if not _is_known(tx, message.id):
                _record(context, tx, message)
            return lookup.operation(tx, message.id)
    except Unavailable:
        raise
    except RackspreadError as error:
        cause = error.cause
    with context.database.write() as tx:
        tx.actor = BROKER
        if not _is_known(tx, message.id):
            operations.add_ended(tx, message.kind, _target(message), message.id, "failed", cause)
        return lookup.operation(tx, message.id)


def _is_known(tx: Tx, task_id: str) -> bool:
    operations.lock_id(tx, task_id)
    return operations.get(tx, task_id) is not None


def _record(context: AppContext, tx: Tx, message: Message) -> None:
    kind, task_id, args, kwargs, eta, expires = message
    if args:
        raise Invalid("give the task's arguments as kwargs, not args")
    if kind not in PUBLIC:
        names = ", ".join(each.name for each in PUBLIC)
        raise Invalid(f"only Rackspread sends {kind.name}; the public tasks are {names}")
    task, target = PUBLIC[kind].parse(kwargs), _target(message)
    if revocations.has(tx, task_id):
        operations.add_ended(tx, kind, target, task_id, "cancelled", cancel.CANCELLED)
    elif expires is not None and expires < max(tx.now, eta or 0):
        operations.add_ended(tx, kind, target, task_id, "cancelled", EXPIRED)
    elif eta is not None and eta > tx.now:
        delayed = DelayedArgs(eta=eta, expires=expires, kwargs_json=json.dumps(kwargs))
        operations.add_delayed(tx, kind, target, task_id, delayed)
    else:
        _accept(context, tx, PUBLIC[kind], task_id, task)
        outbox.mark_delivered(tx, task_id)


@handles(DELAYED)
def accept_when_due(run: Run[DelayedArgs, NoStep]) -> Outcome:
    """Accept a delayed task as if it came now. If that is refused, the runner fails it."""
    args, task_id = run.op.args, run.op.id
    with run.write() as tx:
        if tx.now < args.eta:
            return run.commit(tx, Wait(operations.ETA, args.eta - tx.now))
        if args.expires is not None and args.expires < tx.now:
            return run.commit(tx, Cancelled(EXPIRED))
    public = PUBLIC[OPERATION_TYPES[run.operation.type]]
    # Interruptions are read by hand, since that locks the row, and these locks must come first.
    with run.write(interruptible=False) as tx:
        operations.lock_id(tx, task_id)
        clusters.lock_inventory(tx)
        clusters.lock(tx, *clusters.names(tx))
        if operations.interruptions(tx, [task_id]).cancelling:
            raise CancelRequested
        operations.remove_delayed(tx, run.operation)
        task = public.parse(json.loads(args.kwargs_json))
        _accept(run.runtime.context, tx, public, task_id, task)
    return Done()


def _accept(context: AppContext, tx: Tx, public: PublicTask, task_id: str, task: object) -> None:
    action, kind = public.logged_as

    def accept(tx: Tx) -> str | None:
        public.accept(context, tx, task_id, task)
        return task_id if kind else None

    given = task.model_dump(exclude_defaults=True) if isinstance(task, BaseModel) else {}
    name = given.pop(public.target, None)
    change_log.serve(tx, BROKER, LoggedRequest(action, kind, name, given), accept)


class _Placing(NamedTuple):
    manifest: Manifest
    create_only: bool


def _parse_place(kwargs: Kwargs) -> _Placing:
    task = parse(PlaceTask, kwargs)
    document = {"kind": "MachineSet", **task.machine_set}
    if document["kind"] != "MachineSet":
        raise Invalid("machine_set: kind must be MachineSet")
    return _Placing(parse_manifests([document])[0], task.create_only)


def _place(context: AppContext, tx: Tx, task_id: str, task: _Placing) -> None:
    clusters.lock_set_names(tx, [task.manifest.name])
    if task.create_only and machine_sets.get(tx, task.manifest.name):
        raise Conflict(f"MachineSet {task.manifest.name} exists already", code="already_exists")
    apply(context, tx, [task.manifest], operation_id=task_id)


def _release(context: AppContext, tx: Tx, task_id: str, task: ReleaseTask) -> None:
    sets.release(tx, task.machine_set, force=task.force, operation_id=task_id)


def _join(context: AppContext, tx: Tx, task_id: str, task: JoinTask) -> None:
    affinity.request(tx, JOIN, task.group, task.machine, task_id)


def _power(context: AppContext, tx: Tx, task_id: str, task: PowerTask) -> None:
    power.power_one(tx, task.node, task, task_id)


def _audit(context: AppContext, tx: Tx, task_id: str, task: AuditTask) -> None:
    triggers.request_audit(tx, task.name, task_id)


PUBLIC: dict[OperationType[Any, Any], PublicTask] = {
    PLACE: PublicTask("machine_set", _parse_place, _place, ("apply", None)),
    RELEASE: PublicTask(
        "machine_set", partial(parse, ReleaseTask), _release, ("delete", "MachineSet")
    ),
    JOIN: PublicTask("group", partial(parse, JoinTask), _join, ("join", "AffinityGroup")),
    POWER: PublicTask("node", partial(parse, PowerTask), _power, ("power", "Node")),
    AUDIT: PublicTask("name", partial(parse, AuditTask), _audit, ("audit", "Audit")),
}
"""The tasks that anybody may send."""


def _target(message: Message) -> str:
    public = PUBLIC.get(message.kind)
    match public and message.kwargs.get(public.target):
        case {"name": str(name)} | str(name) if name:
            return storable(name[:200])
        case _:
            return "unknown"
