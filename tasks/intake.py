"""A task from an outside Celery client: its first delivery records its operation."""

from collections.abc import Sequence
from typing import Any

from ..control import audits, groups, lookup, power, sets
from ..control.apply import apply
from ..control.plane import Plane
from ..models.access import BROKER
from ..models.errors import Conflict, Invalid, RackspreadError, Unavailable
from ..models.fields import storable
from ..models.parsing import parse, parse_manifests
from ..models.records import OperationRecord
from ..models.requests import AuditTask, JoinTask, PlaceTask, PowerTask, ReleaseTask
from ..store import clusters, machine_sets, operations, outbox
from ..store.operations import Request
from ..store.transaction import Tx

PUBLIC = {
    "place": "machine_set",
    "release": "machine_set",
    "join": "group",
    "power": "node",
    "audit": "name",
}
"""The tasks that anybody may send, and the argument that names the target of each."""


def record(
    plane: Plane, kind: str, task_id: str, args: Sequence[object], kwargs: dict[str, Any]
) -> OperationRecord:
    """Do what the API would do for this request. If that is refused, the operation has failed."""
    try:
        with plane.database.write() as tx:
            tx.actor = BROKER
            if not _is_known(tx, task_id):
                if args:
                    raise Invalid("give the task's arguments as kwargs, not args")
                _accept(plane, tx, kind, task_id, kwargs)
                outbox.mark_delivered(tx, task_id)
            return lookup.operation(tx, task_id)
    except Unavailable:
        raise
    except RackspreadError as error:
        cause = error.cause
    with plane.database.write() as tx:
        tx.actor = BROKER
        if not _is_known(tx, task_id):
            # The arguments are not kept: nobody knows what a bad request holds.
            operations.add(tx, Request(kind, _target(kind, kwargs), {}, id=task_id))
            operations.end(tx, lookup.operation(tx, task_id), "failed", error=cause)
        return lookup.operation(tx, task_id)


def _is_known(tx: Tx, task_id: str) -> bool:
    tx.lock(f"task {task_id}")
    return operations.get(tx, task_id) is not None


def _accept(plane: Plane, tx: Tx, kind: str, task_id: str, kwargs: dict[str, Any]) -> None:
    if kind == "place":
        _place(plane, tx, task_id, parse(PlaceTask, kwargs))
    elif kind == "release":
        release = parse(ReleaseTask, kwargs)
        sets.release(tx, release.machine_set, force=release.force, operation_id=task_id)
    elif kind == "join":
        join = parse(JoinTask, kwargs)
        groups.request(tx, "join", join.group, join.machine, task_id)
    elif kind == "power":
        switch = parse(PowerTask, kwargs)
        power.power_one(tx, switch.node, switch, task_id)
    elif kind == "audit":
        audits.request(tx, parse(AuditTask, kwargs).name, task_id)
    else:
        raise Invalid(f"only Rackspread sends {kind}; the public tasks are {', '.join(PUBLIC)}")


def _place(plane: Plane, tx: Tx, task_id: str, task: PlaceTask) -> None:
    document = {"kind": "MachineSet", **task.machine_set}
    if document["kind"] != "MachineSet":
        raise Invalid("machine_set: kind must be MachineSet")
    items = parse_manifests([document])
    clusters.lock_inventory(tx)
    if task.create_only and machine_sets.get(tx, items[0].name):
        raise Conflict(f"MachineSet {items[0].name} exists already", code="already_exists")
    apply(plane, tx, items, operation_id=task_id)


def _target(kind: str, kwargs: dict[str, Any]) -> str:
    match kwargs.get(PUBLIC.get(kind, "")):
        case {"name": str(name)} | str(name) if name:
            return storable(name[:200])
        case _:
            return "unknown"
