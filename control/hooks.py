"""Decides which hooks are asked what. `tasks.hooks.caller` makes the calls.

An operation that has asked `before_stop` must use the answers before it ends. If it does not,
ending it sends `aborted`.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse
from typing import NamedTuple

from ..models.errors import Conflict
from ..models.hooks import LEAVING, NO_BOOT_PROMISED, Point
from ..models.records import ClaimRecord, HookCallRecord, OperationRecord, SetRecord
from ..store import claims, hook_calls, machine_sets, nodes, operations
from ..store.db.transaction import Tx
from . import disruption, lookup

RELEASE = "release"
"""The action of a scale-down or a deletion. Any operation on the set may use its answers."""
TIMED_OUT = "hook_timeout"


class Pending(NamedTuple):
    reason: str
    wakes: bool = False
    """The operation is woken when this changes."""


def ask(
    tx: Tx,
    operation: OperationRecord,
    held: Sequence[ClaimRecord],
    action: str,
    hooks: Sequence[str] | None = None,
) -> Pending | None:
    """Have the hooks asked whether these machines may stop, each machine's in their order.

    Return None once all have agreed, and until then what the wait is for. Raises Conflict for a
    hook that has run out of time. By default the hooks are those of each machine's set.
    """
    owners = machine_sets.records(tx, (claim.machine_set for claim in held))
    wanted = [
        (claim, owners[claim.machine_set].hooks if hooks is None else hooks)
        for claim in held
        if claim.state == "running"
    ]
    if not (wanted := [each for each in wanted if each[1]]):
        return None
    stored = _stored(tx, [claim for claim, _ in wanted])

    def is_ours(call: HookCallRecord) -> bool:
        shared = call.action == action == RELEASE
        return call.point == "before_stop" and (call.operation == operation.id or shared)

    for call in stored.values():
        if call.point == "before_stop" and not is_ours(call):
            return Pending(f"operation {call.operation}, which is to stop {call.machine} too")
        if call.point == "aborted" and call.asked_at is None:
            return Pending(f"hook {call.hook} to hear that a stop of {call.machine} was given up")
    new: list[HookCallRecord] = []
    waits: list[str] = []
    wakes = True
    for claim, names in wanted:
        for hook in names:
            call = stored.get((claim.machine, claim.node, hook))
            if call is None or not is_ours(call):
                owner, older = owners[claim.machine_set], call
                new.append(call := _call(owner, claim, hook, "before_stop", action, operation.id))
                call.owed_start = older and _start_owed_by(older)
            if call.state == "failed":
                raise Conflict(f"{claim.machine} was not stopped: {call.note}", code="hook_timeout")
            if call.state == "open":
                note = f": {call.note}" if call.note else ""
                waits.append(f"hook {hook} to let {claim.machine} stop{note}")
                wakes &= call.operation == operation.id
                break
    hook_calls.save(tx, new)
    if new and not operation.asked_hooks:
        operations.change(tx, operation, asked_hooks=True)
    more = f" (and for {len(waits) - 1} more)" if len(waits) > 1 else ""
    return Pending(waits[0] + more, wakes) if waits else None


def _start_owed_by(call: HookCallRecord) -> str | None:
    if call.point != "after_start":
        return call.owed_start
    return "start" if call.action == "start" else NO_BOOT_PROMISED


def to_be_asked(tx: Tx, machines: Iterable[str]) -> list[ClaimRecord]:
    """Return the claims from which these machines may be serving."""
    held = [claim for claim in claims.of_machines(tx, machines) if claim.state == "running"]
    hosts = nodes.get_many(tx, {claim.node for claim in held})
    return [claim for claim in held if not disruption.is_seen_off(hosts[claim.node])]


def of_release(tx: Tx, machine_set: str) -> list[HookCallRecord]:
    found = hook_calls.of_set(tx, machine_set)
    return [call for call in found if (call.point, call.action) == ("before_stop", RELEASE)]


def allow_removal(tx: Tx, owner: SetRecord, machines: Sequence[str]) -> bool:
    """Whether the set's hooks, if it has any, have agreed to the release of these machines."""
    if not (machines and (hooks := owner.hooks_for_removal)):
        return True
    held = to_be_asked(tx, machines)
    agreed = {
        key
        for key, call in _stored(tx, held).items()
        if (call.point, call.action, call.state) == ("before_stop", RELEASE, "agreed")
    }
    return all((claim.machine, claim.node, hook) in agreed for claim in held for hook in hooks)


def expect_start(
    tx: Tx, held: Iterable[ClaimRecord], action: str, *, only_if_owed: bool = False
) -> None:
    """Have `after_start` sent for these machines as soon as they are next ready.

    `only_if_owed` is for an action that skips hooks. A call from before it is still made.
    """
    running = [claim for claim in held if claim.state == "running"]
    owners = machine_sets.records(tx, (claim.machine_set for claim in running))
    if not (hooked := [claim for claim in running if owners[claim.machine_set].hooks]):
        return
    stored = _stored(tx, hooked)

    def action_of(claim: ClaimRecord) -> str:
        return "move" if claim.move else action

    def is_due(old: HookCallRecord | None) -> bool:
        if old and old.point == "before_stop":
            return old.operation == tx.operation
        return not only_if_owed or (old is not None and old.point == "after_start")

    new = (
        _call(owners[claim.machine_set], claim, hook, "after_start", action_of(claim), tx.operation)
        for claim in hooked
        for hook in owners[claim.machine_set].hooks
        if is_due(stored.get((claim.machine, claim.node, hook)))
    )
    hook_calls.save(tx, list(new))


def ask_again(tx: Tx, machine: str) -> None:
    """Begin anew each `after_start` of the machine that has run out of time."""
    fresh = {"state": "open", "note": None, "asked_at": None, "due_at": 0.0}
    failed = (
        call.model_copy(update=fresh)
        for call in hook_calls.of_machines(tx, [machine])
        if (call.point, call.state) == ("after_start", "failed")
    )
    hook_calls.save(tx, list(failed))


def forget(tx: Tx, gone: Sequence[ClaimRecord]) -> None:
    """These machines have left their nodes for good, so nothing follows `before_stop`.

    A shared machine's part in a stop of its whole server stands until that operation ends, and is
    then aborted. Any sooner, the hook might give the server new work just before it stops.
    """
    shared = {(claim.machine, claim.node) for claim in gone if not claim.exclusive}

    def is_shared_stop(call: HookCallRecord) -> bool:
        of_server = call.point == "before_stop" and call.action not in LEAVING
        return of_server and (call.machine, call.node) in shared

    found = _stored(tx, gone).values()
    hook_calls.waive_starts(tx, found)
    calls = [call for call in found if call.point != "aborted"]
    hook_calls.remove(tx, filterfalse(is_shared_stop, calls))


def being_drained(tx: Tx, machines: Iterable[str]) -> set[str]:
    """Return those whose hooks have been told of a stop, and so may have stopped their service."""
    return {c.machine for c in hook_calls.of_machines(tx, machines) if c.point == "before_stop"}


def dropped(tx: Tx, machine_set: str, hooks: Collection[str]) -> None:
    """The set no longer names these hooks, so none of its machines waits for them."""
    found = [call for call in hook_calls.of_set(tx, machine_set) if call.hook in hooks]
    hook_calls.waive_starts(tx, found)
    standing = [call for call in found if call.point != "aborted"]
    operations.wake(tx, {call.operation for call in standing if call.operation})
    # A removal may still be bound by them, which its operation will see.
    hook_calls.abort(tx, (call for call in standing if call.action != RELEASE))


def skipped_by_force(owners: Iterable[SetRecord]) -> list[str]:
    """Return a warning for each of these sets that has hooks."""
    return [
        f"force skips the hooks of set {owner.name}: {lookup.listed(owner.hooks)}"
        for owner in owners
        if owner.hooks
    ]


def skipped_on_nodes(tx: Tx, nodes: Iterable[str]) -> list[str]:
    sets = {claim.machine_set for claim in claims.on_nodes(tx, nodes)}
    return skipped_by_force(machine_sets.get_many(tx, sets).values())


def _stored(tx: Tx, held: Sequence[ClaimRecord]) -> dict[tuple[str, str, str], HookCallRecord]:
    places = {(claim.machine, claim.node) for claim in held}
    found = hook_calls.of_machines(tx, {claim.machine for claim in held})
    return {(c.machine, c.node, c.hook): c for c in found if (c.machine, c.node) in places}


def _call(
    owner: SetRecord,
    claim: ClaimRecord,
    hook: str,
    point: Point,
    action: str,
    operation: str | None,
) -> HookCallRecord:
    return HookCallRecord(
        machine=claim.machine,
        node=claim.node,
        hook=hook,
        id=hook_calls.new_id(),
        machine_set=owner.name,
        cluster=owner.cluster,
        point=point,
        action=action,
        operation=operation,
    )
