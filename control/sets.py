"""Requests about a machine set: place, scale, release."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..models.errors import Conflict, Invalid
from ..models.manifests import MachineSet
from ..models.records import SetRecord
from ..models.requests import Scale
from ..store import claims, machine_sets, machines, operations
from ..store.operations import Request, cluster_lane, new_id
from ..store.transaction import Tx
from . import lookup
from .catalog import set_manifest


class Obstacle(NamedTuple):
    field: str
    message: str
    code: str


def obstacle_to(tx: Tx, old: SetRecord, new: MachineSet, *, force: bool) -> Obstacle | None:
    """Why a stored set cannot become `new`."""
    if old.deleting:
        return Obstacle("name", "the set is being deleted", "in_use")
    if old.cluster != new.cluster:
        return Obstacle("cluster", "cannot change: delete the set and apply it anew", "in_use")
    guarded = new.protected and not force and new.replicas < old.replicas
    if guarded and new.replicas < len(_placed(tx, old.name)):
        return Obstacle("replicas", protection(old.name), "protected")
    return None


def request_placements(
    tx: Tx,
    manifests: Sequence[MachineSet],
    operation_id: str | None = None,
    parent: str | None = None,
    new: Collection[str] = (),
) -> list[str]:
    requests = [
        Request(
            "place",
            manifest.name,
            {"machine_set": _briefly(manifest)},
            cluster_lane(manifest.cluster),
            parent,
            id=operation_id or new_id(),
        )
        for manifest in manifests
    ]
    asked_again = [manifest.name for manifest in manifests if manifest.name not in new]
    machines.forgive_failed_starts(tx, asked_again)
    machine_sets.resume(tx, asked_again)
    operations.add(tx, *requests)
    return [request.id for request in requests]


def scale(tx: Tx, name: str, request: Scale) -> str:
    record = lookup.locked_set(tx, name)
    manifest = set_manifest(record).model_copy(update={"replicas": request.replicas})
    if obstacle := obstacle_to(tx, record, manifest, force=request.force):
        raise Conflict(obstacle.message, code=obstacle.code)
    remove = _to_remove(tx, record, request) if request.remove else record.remove
    machine_sets.change(tx, name, replicas=request.replicas, remove=remove, solution=None)
    tx.touch(record.cluster, "MachineSet", [name])
    return request_placements(tx, [manifest])[0]


def remove_machine(tx: Tx, name: str, *, force: bool) -> str:
    """Scale the machine's set down by this one."""
    machine = lookup.locked_machine(tx, name)
    record = lookup.machine_set(tx, machine.machine_set)
    fewer = 0 if name in (record.remove or ()) else 1
    request = Scale(replicas=max(record.replicas - fewer, 0), remove=[name], force=force)
    return scale(tx, record.name, request)


def release(tx: Tx, name: str, *, force: bool, operation_id: str | None = None) -> str:
    record = lookup.locked_set(tx, name)
    if record.spec["protected"] and not (force or record.deleting) and _placed(tx, name):
        raise Conflict(protection(name), code="protected")
    machine_sets.change(tx, name, deleting=True, ready=False, suspended=False, remove=None)
    tx.touch(record.cluster, "MachineSet", [name])
    args = {"machine_set": name, "force": force}
    request = Request("release", name, args, cluster_lane(record.cluster))
    request.id = operation_id or request.id
    operations.add(tx, request)
    return request.id


def _to_remove(tx: Tx, record: SetRecord, request: Scale) -> list[str]:
    """Those named now, and those of earlier requests that the planner has yet to get to."""
    live = {each.name for each in machines.of_set(tx, record.name) if not each.stopping}
    if strangers := set(request.remove) - live:
        raise Invalid(f"remove: set {record.name} has no machine {lookup.listed(strangers)}")
    earlier = [name for name in record.remove or () if name in live]
    remove = list(dict.fromkeys([*earlier, *request.remove]))
    if len(live) - len(remove) < request.replicas:
        raise Invalid(
            f"remove: {len(live)} machines less {lookup.listed(remove)} "
            f"leaves fewer than {request.replicas}"
        )
    if record.spec["protected"] and not request.force and _placed(tx, record.name) & set(remove):
        raise Conflict(protection(record.name), code="protected")
    return remove


def _placed(tx: Tx, name: str) -> set[str]:
    return {claim.machine for claim in claims.of_set(tx, name) if not claim.leaving}


def protection(name: str, act: str = "releasing") -> str:
    return f"set {name} is protected: {act} a machine needs force"


def require_unprotected(record: SetRecord, *, force: bool, act: str = "releasing") -> None:
    if record.spec["protected"] and not force:
        raise Conflict(protection(record.name, act), code="protected")


def _briefly(manifest: MachineSet) -> dict[str, object]:
    brief = manifest.model_dump(mode="json", exclude_defaults=True)
    return {"kind": manifest.kind, **brief, "replicas": manifest.replicas}
