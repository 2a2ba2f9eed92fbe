"""The call that each hook is owed for each machine on a node.

There is one row for the three, so a newer call replaces an older one, and two are never under way.
"""

import uuid
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, case, delete, func, select, update

from ..models.hooks import NO_BOOT_PROMISED
from ..models.records import HookCallRecord
from .db import notifications
from .db.dialects import NOW, among, among_locked
from .db.insertions import Upsert
from .db.schema import hook_calls as calls
from .db.schema import operations
from .db.statements import Prepared
from .db.transaction import Tx

_ALL = select(calls).order_by(calls.c.machine, calls.c.node, calls.c.hook)
_OF_MACHINES = Prepared(_ALL.where(among(calls.c.machine)))
_SAVE = Upsert(calls, keep=["busy_until"])
_OPEN = calls.c.state == "open"
_BEFORE_STOP = calls.c.point == "before_stop"
_FREE_AT = case((calls.c.busy_until > calls.c.due_at, calls.c.busy_until), else_=calls.c.due_at)
_CLAIMABLE = and_(_OPEN, calls.c.hook.not_in(bindparam("busy_hooks", expanding=True)))


def new_id() -> str:
    return uuid.uuid4().hex


def of_machines(tx: Tx, names: Iterable[str]) -> list[HookCallRecord]:
    return tx.records_among(HookCallRecord, _OF_MACHINES, names)


def of_nodes(tx: Tx, names: Iterable[str]) -> list[HookCallRecord]:
    return tx.records_among(HookCallRecord, _ALL.where(among(calls.c.node)), names)


def of_set(tx: Tx, machine_set: str) -> list[HookCallRecord]:
    return tx.records(HookCallRecord, _ALL.where(calls.c.machine_set == machine_set))


def owed_to(tx: Tx, hook: str) -> list[HookCallRecord]:
    return tx.records(HookCallRecord, _ALL.where(calls.c.hook == hook, _OPEN))


def save(tx: Tx, new: Sequence[HookCallRecord]) -> None:
    """Store calls in place of the older ones. Each waits for an older one that is under way."""
    if new:
        tx.add(_SAVE, map(vars, new))
        tx.topics.add(notifications.HOOKS)


def remove(tx: Tx, found: Iterable[HookCallRecord]) -> None:
    tx.run_among(delete(calls).where(among(calls.c.id)), (each.id for each in found))


def abort(tx: Tx, found: Iterable[HookCallRecord]) -> None:
    """Replace these calls with `aborted`."""
    save(tx, [_successor(call, point="aborted") for call in found])


def abort_stops(tx: Tx, operation: str, *, was_sent: bool) -> set[str]:
    """Abort the stops that an operation has asked for, and return their sets.

    `was_sent` says that a BMC may have acted, so the hooks must also see the machines come back.
    """
    found = tx.records(HookCallRecord, _ALL.where(calls.c.operation == operation, _BEFORE_STOP))
    for call in found if was_sent else ():
        call.owed_start = call.owed_start or NO_BOOT_PROMISED
    abort(tx, found)
    return {each.machine_set for each in found}


def follow_with_owed_start(tx: Tx, aborted: HookCallRecord) -> bool:
    """Replace an `aborted` with the `after_start` that it owes, and return whether it owed one."""
    owing = _ALL.where(calls.c.id == aborted.id, calls.c.owed_start.is_not(None))
    starts = [
        _successor(call, point="after_start", action=call.owed_start, owed_start=None)
        for call in tx.records(HookCallRecord, owing)
    ]
    save(tx, starts)
    return bool(starts)


def waive_starts(tx: Tx, found: Iterable[HookCallRecord]) -> None:
    """Have no `after_start` follow these calls."""
    if owing := [call for call in found if call.owed_start]:
        waiving = update(calls).where(among(calls.c.id)).values(owed_start=None)
        tx.run_among(waiving, (call.id for call in owing))
    for call in owing:
        call.owed_start = None


def _successor(call: HookCallRecord, **changes: object) -> HookCallRecord:
    fresh = {"state": "open", "note": None, "asked_at": None, "due_at": 0.0, "id": new_id()}
    return call.model_copy(update=fresh | changes)


def wake_after_start(tx: Tx, machines: Iterable[str]) -> None:
    """Have the calls that wait for these machines to be ready looked at now."""
    waiting = update(calls).where(among(calls.c.machine), calls.c.point == "after_start", _OPEN)
    if tx.run_among(waiting.values(due_at=NOW), machines).rowcount:
        tx.topics.add(notifications.HOOKS)


def wake_stops(tx: Tx) -> None:
    """Have the `before_stop` calls made now, since a pause may have put them off."""
    if tx.run(update(calls).where(_BEFORE_STOP, _OPEN).values(due_at=NOW)).rowcount:
        tx.topics.add(notifications.HOOKS)


def reopen_stops(tx: Tx) -> None:
    """Take back what hooks have agreed to, for the operations that have not begun on it."""
    begun = select(operations.c.id).where(
        operations.c.id == calls.c.operation, operations.c.step.is_not(None)
    )
    agreed = update(calls).where(_BEFORE_STOP, calls.c.state == "agreed", ~begun.exists())
    tx.run(agreed.values(state="open", asked_at=None))


def seconds_until_due(tx: Tx, busy_hooks: Collection[str]) -> float | None:
    query = select(func.min(_FREE_AT) - NOW).where(_CLAIMABLE)
    return tx.run(query, busy_hooks=list(busy_hooks)).scalar()


def claim_due(
    tx: Tx, busy_hooks: Collection[str], most: int, seconds: float
) -> list[HookCallRecord]:
    """Take the calls that are due for so many seconds, after which another worker may."""
    now = tx.now
    due = select(calls.c.id).where(_CLAIMABLE, now >= _FREE_AT).order_by(calls.c.due_at).limit(most)
    claiming = update(calls).where(among_locked(calls.c.id, due, skip_locked=True))
    taken = claiming.values(busy_until=now + seconds).returning(calls)
    return tx.records(HookCallRecord, taken, busy_hooks=list(busy_hooks))


def settle(tx: Tx, claimed: HookCallRecord, **columns: Any) -> bool:
    """Give up a claimed call. The columns are stored, and True returned, if it still stands."""
    ours: list[ColumnElement[bool]] = [
        *(calls.c[key] == vars(claimed)[key] for key in ("machine", "node", "hook")),
        calls.c.busy_until == claimed.busy_until,
    ]
    tx.topics.add(notifications.HOOKS)
    row = update(calls).where(*ours)
    if tx.run(row.where(calls.c.id == claimed.id).values(busy_until=0, **columns)).rowcount:
        return True
    tx.run(row.values(busy_until=0))
    return False
