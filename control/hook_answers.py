"""Hands out the hook calls that are due, and stores what the hooks answer."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..models.events import HookTimedOut
from ..models.fields import Labels, storable
from ..models.hooks import LEAVING, Answer, Hook, HookCall
from ..models.records import HookCallRecord
from ..store import (
    claims,
    clusters,
    hook_calls,
    machine_availability,
    machine_sets,
    nodes,
    operations,
    pauses,
    sealed,
)
from ..store.credentials import Vault
from ..store.db.transaction import Tx
from ..store.machine_availability import MachineRow
from . import automation, availability
from .machines import readiness

_LOOK_AGAIN_SECONDS = 10
"""For a call that cannot be made yet. A host that answers, or a start, ends its wait sooner."""
_LONGEST_NOTE = 500
_OVER = (("after_start", "agreed"), ("aborted", "agreed"), ("aborted", "failed"))


class Question(NamedTuple):
    record: HookCallRecord
    hook: Hook | None
    """With its secrets, unless `lost_secrets`. None if it has been deleted."""
    lost_secrets: bool
    body: HookCall
    labels: Labels
    others_stay: bool
    """The machine is leaving a node on which another machine with this hook stays."""


def take_due(
    tx: Tx, vault: Vault, busy_hooks: Collection[str], most: int, seconds: float
) -> list[Question]:
    """Claim calls for so many seconds, and return those that may be made now."""
    if not (due := hook_calls.claim_due(tx, busy_hooks, most, seconds)):
        return []
    stored = sealed.get_many(tx, "Hook", {call.hook for call in due})
    hooks = {name: Hook.opened(each.spec, each.secrets(vault)) for name, each in stored.items()}
    hosts = nodes.get_many(tx, {call.node for call in due})
    rows = machine_availability.of_machines(
        tx, (c.machine for c in due if c.point == "after_start")
    )
    halted, staying = _halted(tx, due), _staying(tx, due)
    questions: list[Question] = []
    for call in due:
        if call.point == "after_start":
            delay = _until_ready(tx, call, rows.get(call.machine))
        else:
            delay = _LOOK_AGAIN_SECONDS if call.id in halted else None
        if delay is not None:
            # Its time-out begins anew when it is next asked.
            hook_calls.settle(tx, call, due_at=tx.now + delay, asked_at=None)
            continue
        node, kept = hosts.get(call.node), stored.get(call.hook)
        body = HookCall.model_validate({**vars(call), "host": node and node.host})
        call.asked_at = call.asked_at or tx.now
        lost = kept is not None and kept.has_lost_secrets(vault)
        labels = node.labels if node else {}
        questions.append(
            Question(
                call,
                hooks.get(call.hook),
                lost,
                body,
                labels,
                (call.node, call.hook) in staying and _is_leaving(call),
            )
        )
    return questions


def _is_leaving(call: HookCallRecord) -> bool:
    return call.point == "before_stop" and call.action in LEAVING


def _staying(tx: Tx, due: Sequence[HookCallRecord]) -> set[tuple[str, str]]:
    """Return the node and hook of each machine that stays on a node which another is leaving."""
    if not (left := {call.node for call in due if _is_leaving(call)}):
        return set()
    held = [claim for claim in claims.on_nodes(tx, left) if claim.state == "running"]
    calls = hook_calls.of_machines(tx, {claim.machine for claim in held})
    leaving = {(call.machine, call.node) for call in calls if _is_leaving(call)}
    staying = [claim for claim in held if (claim.machine, claim.node) not in leaving]
    owners = machine_sets.get_many(tx, {claim.machine_set for claim in staying})
    return {(claim.node, hook) for claim in staying for hook in owners[claim.machine_set].hooks}


def _halted(tx: Tx, due: Sequence[HookCallRecord]) -> set[str]:
    """Return the stops whose operations wait for automation to be resumed."""
    if (pause := pauses.get(tx)) is None:
        return set()
    stops = [call for call in due if call.point == "before_stop"]
    askers = operations.get_many(tx, {call.operation for call in stops if call.operation})
    waiting = {each.id for each in askers if automation.is_halted(each, pause.restored_through)}
    return {call.id for call in stops if call.operation in waiting}


def _until_ready(tx: Tx, call: HookCallRecord, row: MachineRow | None) -> float | None:
    """Return None if the machine is ready on the call's node, or else when to look again."""
    if row is None or row.node != call.node:
        return _LOOK_AGAIN_SECONDS
    if row.cause in availability.READY:
        return None
    left = (row.up_since or 0) + row.min_ready_seconds - tx.now
    return max(left, 0.05) if row.cause == "not_ready" else _LOOK_AGAIN_SECONDS


def record(tx: Tx, answers: Sequence[tuple[Question, Answer]]) -> None:
    """Store the answers, and wake whatever waits for them."""
    clusters.lock(tx, *(question.record.cluster for question, _ in answers))
    news = [question.record for question, answer in answers if _store(tx, question, answer)]
    stops = (call for call in news if call.point == "before_stop")
    operations.wake(tx, {call.operation for call in stops if call.operation})
    ended = {(c.machine, c.node) for c in news if c.point == "after_start" and c.state != "open"}
    held = claims.of_machines(tx, {machine for machine, _ in ended})
    readiness.changed(tx, [claim for claim in held if (claim.machine, claim.node) in ended])


def _store(tx: Tx, question: Question, answer: Answer) -> bool:
    """Return whether the answer is news."""
    call, hook, before = question.record, question.hook, question.record.note
    call.note = answer.note and storable(answer.note)[:_LONGEST_NOTE]
    if answer.agreed or hook is None:
        call.state, call.note = "agreed", None
    elif tx.now >= (deadline := (call.asked_at or tx.now) + hook.timeout_seconds):
        late = f"hook {call.hook} did not agree in {hook.timeout_seconds:g} s"
        call.state, call.note = "failed", f"{late}: {call.note}" if call.note else late
    else:
        call.due_at = min(tx.now + hook.period_seconds, deadline)
    columns = call.model_dump(include={"state", "note", "asked_at", "due_at"})
    if not hook_calls.settle(tx, call, **columns):
        return False
    if call.state == "failed":
        event = HookTimedOut.model_validate({**vars(call), "message": call.note})
        tx.emit(call.machine, event, call.operation)
    # An agreed stop is kept for its operation, and a refused start keeps its machine down.
    if (call.point, call.state) in _OVER and not _start_follows(tx, call):
        hook_calls.remove(tx, [call])
    return call.state != "open" or call.note != before


def _start_follows(tx: Tx, call: HookCallRecord) -> bool:
    """Store the `after_start` that an `aborted` owes, unless the machine has left the node."""
    if call.owed_start is None:
        return False
    stays = any(claim.node == call.node for claim in claims.of_machines(tx, [call.machine]))
    return stays and hook_calls.follow_with_owed_start(tx, call)
