"""Requests about a machine set (place, scale, release), and what aborting them undoes."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...models.errors import Cause, Conflict, Invalid
from ...models.manifests import MachineSet
from ...models.operation_data import (
    AdoptArgs,
    AdoptStep,
    BegunStep,
    ForceableSetArgs,
    NoStep,
    PlaceArgs,
    SolveArgs,
)
from ...models.operation_types import ADOPT, PLACE, RELEASE, SOLVE
from ...models.placement import Reason
from ...models.records import MachineRecord, OperationRecord, SetRecord
from ...models.requests import Scale
from ...store import claims, machine_sets, machines, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request, cluster_lane, new_id
from .. import change_log, hooks, lookup
from ..disruption import protection
from ..operations import cancel, triggers
from ..operations.handlers import Abort, on_abort
from . import transitions


class Obstacle(NamedTuple):
    field: str
    message: str
    code: str


def obstacle_to(tx: Tx, old: SetRecord, new: MachineSet, *, force: bool) -> Obstacle | None:
    """Return why a stored set cannot become `new`, if it cannot."""
    if old.deleting:
        return Obstacle("name", "the set is being deleted", "in_use")
    if old.cluster != new.cluster:
        return Obstacle("cluster", "cannot change: delete the set and apply it anew", "in_use")
    # Protection binds as it was stored, and from the moment that it is added.
    protected = old.manifest.protected
    guarded = not force and (new.replicas < old.replicas if protected else new.protected)
    if guarded and new.replicas < len(_placed(tx, old.name)):
        return Obstacle("replicas", protection(old.name), "protected")
    return None


def keep_dropped_hold(tx: Tx, old: SetRecord, new: MachineSet) -> None:
    """Have `release: hold` still bind the machines that go by the request which drops it."""
    if (old.manifest.release, new.release) != ("hold", "reuse"):
        return
    held = claims.of_set(tx, old.name)
    transitions.keep_hold(tx, [claim for claim in held if claim.state == "stopping"])
    if old.remove or new.replicas < sum(not claim.leaving for claim in held):
        machine_sets.change(tx, old.name, hold_removed=True)


def bind_hooks(tx: Tx, old: SetRecord, added: Sequence[str] = (), *, force: bool) -> list[str]:
    """Settle which hooks a request that removes machines must ask, and return its warnings.

    They are the set's as it was stored, and any that the request has `added`.
    """
    names = list(dict.fromkeys([*(old.removal_hooks or ()), *old.hooks, *added]))
    if names:
        machine_sets.change(tx, old.name, removal_hooks=[] if force else names)
    return hooks.skipped_by_force([old]) if force else []


def is_as_planned(planned: SetRecord, now: SetRecord) -> bool:
    fields = ("spec", "replicas", "deleting", "remove", "removal_hooks")
    return all(getattr(planned, name) == getattr(now, name) for name in fields)


def ensure_placement(tx: Tx, name: str) -> None:
    """Give a set that must shrink an operation, unless it has one. Hooks are asked only by one."""
    record = machine_sets.get(tx, name)
    if record and not _open_requests(tx, record):
        request_placements(tx, [record.manifest])


def removal_refused(tx: Tx, record: SetRecord, why: Cause) -> None:
    """Keep the machines whose hooks did not agree, and end the other requests to remove them."""
    for operation in _open_requests(tx, record):
        cancel.cancel(tx, operation, why)
    _keep_machines(tx, record, deleting=False)


def _open_requests(tx: Tx, record: SetRecord) -> list[OperationRecord]:
    lane = operations.open_in(tx, [cluster_lane(record.cluster)])
    return [each for each in lane if each.target == record.name and each.kind in (PLACE, RELEASE)]


def overtake_adoptions(tx: Tx, record: SetRecord, *, force: bool) -> None:
    """Keep the adoptions that are still queued from changing the `replicas` just asked for."""
    for op in _queued_adoptions(tx, record):
        operations.change(tx, op.record, step=AdoptStep(forced=force).model_dump())


def _queued_adoptions(tx: Tx, record: SetRecord) -> list[Op[AdoptArgs, AdoptStep]]:
    lane = operations.open_in(tx, [cluster_lane(record.cluster)])
    return [op for op in operations.of_kind(ADOPT, lane) if op.target == record.name]


def before_growth(tx: Tx, record: SetRecord) -> None:
    """Keep a higher `replicas` from undoing a queued removal, or adding to a queued adoption."""
    if record.remove:
        going = [m for m in machines.get_many(tx, record.remove).values() if not m.stopping]
        names = [machine.name for machine in going]
        if not hooks.allow_removal(tx, record, names):
            raise Conflict(
                f"set {record.name} cannot grow while its hooks are asked about removing "
                f"{lookup.listed(names)}: wait for that, or cancel it"
            )
        _remove_now(tx, record, going, None)
        machine_sets.change(tx, record.name, remove=None)
    most = record.replicas
    for op in _queued_adoptions(tx, record):
        if op.step is None:
            most += len(op.args.nodes) + len(op.args.machines)
            operations.change(tx, op.record, step=AdoptStep(most=most).model_dump())


def _remove_now(
    tx: Tx, record: SetRecord, going: Sequence[MachineRecord], parent: str | None
) -> None:
    """Remove machines that the set's `remove` names, without waiting for a planning round."""
    names, placed = [machine.name for machine in going], _placed(tx, record.name)
    for machine in going:
        of_set = record.groups if machine.name in placed else ()
        groups = dict.fromkeys([*of_set, *(machine.joined or ())])
        transitions.announce_leaving(tx, machine.name, groups)
    if record.hold_removed:
        transitions.keep_hold(tx, claims.of_machines(tx, names))
    transitions.remove_machines(tx, record.cluster, names, parent)
    left = [name for name in record.remove or () if name not in names]
    machine_sets.change(tx, record.name, remove=left or None)


def request_placements(
    tx: Tx,
    manifests: Sequence[MachineSet],
    operation_id: str | None = None,
    parent: str | None = None,
    new: Collection[str] = (),
    warnings: Sequence[str] = (),
) -> list[str]:
    requests = [
        Request(
            PLACE,
            manifest.name,
            PlaceArgs(machine_set=_without_defaults(manifest)),
            manifest.cluster,
            parent,
            id=operation_id or new_id(),
            warnings=list(warnings),
        )
        for manifest in manifests
    ]
    asked_again = [manifest.name for manifest in manifests if manifest.name not in new]
    machines.forgive_failed_starts(tx, asked_again)
    machine_sets.resume(tx, asked_again)
    operations.add(tx, *requests)
    return [request.id for request in requests]


def scale(tx: Tx, name: str, request: Scale) -> str:
    record = lookup.locked(tx, lookup.machine_set, name)
    overtake_adoptions(tx, record, force=request.force)
    if request.replicas > record.replicas:
        before_growth(tx, record)
        record = lookup.machine_set(tx, name)
    return _scale(tx, record, request)


def _scale(tx: Tx, record: SetRecord, request: Scale) -> str:
    name = record.name
    manifest = record.manifest.model_copy(update={"replicas": request.replicas})
    if obstacle := obstacle_to(tx, record, manifest, force=request.force):
        raise Conflict(obstacle.message, code=obstacle.code)
    remove = _to_remove(tx, record, request) if request.remove else record.remove
    machine_sets.change(tx, name, replicas=request.replicas, remove=remove, solution=None)
    tx.touch(record.cluster, "MachineSet", [name])
    shrinks = request.replicas < record.replicas or request.remove or request.force
    warnings = bind_hooks(tx, record, force=request.force) if shrinks else []
    [operation] = request_placements(tx, [manifest], warnings=warnings)
    old, new = {"replicas": record.replicas}, {"replicas": request.replicas}
    change_log.record_edit(tx, "MachineSet", name, old, new, action="scale", operation=operation)
    return operation


def remove_machine(tx: Tx, name: str, *, force: bool) -> str:
    """Scale the machine's set down by this one."""
    machine = lookup.locked(tx, lookup.machine, name)
    record = lookup.machine_set(tx, machine.machine_set)
    fewer = 0 if name in (record.remove or ()) else 1
    request = Scale(replicas=max(record.replicas - fewer, 0), remove=[name], force=force)
    operation = _scale(tx, record, request)
    if force and record.removal_hooks and _count_live(tx, record) - 1 > request.replicas:
        # The force is for this machine. Those of an earlier scale-down still wait for the hooks.
        machine_sets.change(tx, record.name, removal_hooks=record.removal_hooks)
        _remove_now(tx, lookup.machine_set(tx, record.name), [machine], operation)
    return operation


def release(tx: Tx, name: str, *, force: bool, operation_id: str | None = None) -> str:
    record = lookup.locked(tx, lookup.machine_set, name)
    if record.manifest.protected and not (force or record.deleting) and _placed(tx, name):
        raise Conflict(protection(name), code="protected")
    machine_sets.change(tx, name, deleting=True, ready=False, suspended=False, remove=None)
    tx.touch(record.cluster, "MachineSet", [name])
    args = ForceableSetArgs(machine_set=name, force=force)
    request = Request(RELEASE, name, args, record.cluster)
    request.id = operation_id or request.id
    request.warnings = bind_hooks(tx, record, force=force)
    operations.add(tx, request)
    change_log.record(tx, [change_log.deleted(record.manifest, request.id)])
    return request.id


def _to_remove(tx: Tx, record: SetRecord, request: Scale) -> list[str]:
    """Return the machines named now, and those of earlier requests that are still to be removed."""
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
    if record.manifest.protected and not request.force and _placed(tx, record.name) & set(remove):
        raise Conflict(protection(record.name), code="protected")
    return remove


def _placed(tx: Tx, name: str) -> set[str]:
    return {claim.machine for claim in claims.of_set(tx, name) if not claim.leaving}


def require_unprotected(record: SetRecord, *, force: bool, act: str = "releasing") -> None:
    if record.manifest.protected and not force:
        raise Conflict(protection(record.name, act), code="protected")


def _without_defaults(manifest: MachineSet) -> dict[str, object]:
    brief = manifest.model_dump(mode="json", exclude_defaults=True)
    return {"kind": manifest.kind, **brief, "replicas": manifest.replicas}


@on_abort(PLACE)
def placement_aborted(tx: Tx, op: Op[PlaceArgs, NoStep], abort: Abort) -> None:
    """After a cancel, set `replicas` as the requests that still stand would have it."""
    record, others = _planning_aborted(tx, op.record, abort)
    standing = operations.of_kind(PLACE, others)
    if record and abort.cancelled and all(e.record.number < op.record.number for e in standing):
        if standing:
            unforced = record.removal_hooks or None
            _undo(tx, record, replicas=standing[-1].args.replicas, removal_hooks=unforced)
        else:
            _keep_machines(tx, record)


@on_abort(RELEASE)
def release_aborted(tx: Tx, op: Op[ForceableSetArgs, BegunStep], abort: Abort) -> None:
    """After a cancel, keep the set with the machines that it still has."""
    record, others = _planning_aborted(tx, op.record, abort)
    if record and abort.cancelled and not operations.of_kind(RELEASE, others):
        replicas = _count_live(tx, record) if op.record.has_begun else record.replicas
        _undo(tx, record, deleting=False, replicas=replicas, removal_hooks=None)


@on_abort(SOLVE)
def solve_aborted(tx: Tx, op: Op[SolveArgs, NoStep], abort: Abort) -> None:
    _planning_aborted(tx, op.record, abort)


def _planning_aborted(
    tx: Tx, operation: OperationRecord, abort: Abort
) -> tuple[SetRecord | None, list[OperationRecord]]:
    """Suspend a set whose planning broke workers. Return the set, and its other operations."""
    if (record := lookup.locked_if_any(tx, lookup.machine_set, operation.target)) is None:
        return None, []
    lane = operations.open_in(tx, [cluster_lane(record.cluster)])
    others = [each for each in lane if each.target == record.name and each.id != operation.id]
    if abort.cause.code in ("worker_lost", "internal") and not record.deleting:
        message = f"planning failed ({abort.cause.message}); apply the set to try again"
        reason = Reason(message=message).model_dump()
        machine_sets.change(tx, record.name, suspended=True, reason=reason)
        operations.wake(tx, [each.id for each in others])
    return record, others


def _keep_machines(tx: Tx, record: SetRecord, **columns: object) -> None:
    dropped = {"remove": None, "hold_removed": False, "removal_hooks": None}
    _undo(tx, record, replicas=_count_live(tx, record), **dropped, **columns)


def _undo(tx: Tx, record: SetRecord, **columns: object) -> None:
    """Change a set back, or the next audit would do what was just cancelled."""
    machine_sets.change(tx, record.name, **columns)
    tx.touch(record.cluster, "MachineSet", [record.name])
    transitions.refresh_ready(tx, [record.name])
    triggers.wake_planner(tx, record.cluster)


def _count_live(tx: Tx, record: SetRecord) -> int:
    return sum(not machine.stopping for machine in machines.of_set(tx, record.name))
