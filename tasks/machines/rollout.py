"""Reprovisions or reboots a set's machines, as many at a time as its budget allows.

Each look reads where the machines stand, so a successor needs little more than the set itself.
"""

import math
from typing import Any, TypeAlias

from ...control import hooks, lookup
from ...control.machines import rollout_plan, rollouts, up_to_date
from ...control.machines.rollout_plan import Candidate, Survey
from ...control.operations import cancel
from ...models.errors import Cause
from ...models.operation_data import PowerArgs, ReprovisionArgs, RolloutArgs, RolloutStep
from ...models.operation_types import POWER, REPROVISION, ROLLOUT
from ...models.records import OperationRecord, SetRecord
from ...store import machine_sets, operations
from ...store.db.transaction import Tx
from ...store.operations import Request
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Cancelled, Done, Failed, Outcome, Wait, waited_seconds

Rollout: TypeAlias = Run[RolloutArgs, RolloutStep]

_LOOK_AGAIN_SECONDS = 5
"""A part that ends or a host that answers wakes it. Not so a machine that is back by the clock."""
_IDLE_SECONDS = 60
_MOST_FALSE_STARTS = 3
_TO_TRY_AGAIN = (
    "superseded",
    "halted",
    "maintenance",
    "outage",
    "not_running",
    "in_use",
    "not_found",
)
"""A part that ends for one of these causes says nothing of its machine."""


@handles(ROLLOUT)
def roll_out(run: Rollout) -> Outcome:
    with run.runtime.database.read() as tx:
        record = machine_sets.get(tx, run.op.target)
    run.cluster = record and record.cluster
    with run.write() as tx:
        record = machine_sets.get(tx, run.op.target)
        if record is None or record.deleting or record.rollout != run.op.id:
            rollouts.put_back(tx, run.operation, why := f"set {run.op.target} was deleted")
            return run.commit(tx, Cancelled(cancel.superseded(why)))
        return run.commit(tx, _advance(run, tx, record))


def _advance(run: Rollout, tx: Tx, record: SetRecord) -> Outcome:
    step, args = run.op.step or RolloutStep(), run.op.args
    parts = _collect_parts(tx, step)
    found = rollout_plan.survey(tx, record, args, step)
    away = found.in_progress.keys() | found.lost
    step.restarted = [name for name in step.restarted if name in away]
    step.halt = step.halt or _why_halt(run, tx, record, found)
    outcome = _act(run, tx, record, found, step)
    for machine, part in parts.items():
        found.in_progress[machine] = part.waiting_for or "its server"
    progress = found.progress.model_dump()
    operations.change(tx, run.operation, progress=progress, step=step.model_dump())
    if isinstance(outcome, Wait):
        return outcome
    if outcome is None and args.action == "reboot":
        machine_sets.change(tx, record.name, reboots_since=None)
    return Failed(outcome, progress) if outcome else Done(progress)


def _collect_parts(tx: Tx, step: RolloutStep) -> dict[str, OperationRecord]:
    """Take note of the parts that have ended, and return the others by machine."""
    by_id = {part.id: part for part in operations.get_many(tx, step.parts.values())}
    for machine, part in [(machine, by_id[id]) for machine, id in step.parts.items()]:
        if part.finished_at is None:
            continue
        del step.parts[machine]
        cause = None if part.state == "succeeded" else part.cause
        if cause is None:
            step.restarted += [] if (part.result or {}).get("skipped") else [machine]
        elif cause.code == hooks.TIMED_OUT:
            step.refusals.setdefault(machine, []).append(cause.message)
        elif cause.code == cancel.CANCELLED.code:
            step.given_up[machine] = "its part was cancelled"
        elif (
            cause.code in _TO_TRY_AGAIN
            and (tries := step.false_starts.get(machine, 0)) < _MOST_FALSE_STARTS
        ):
            step.false_starts[machine] = tries + (part.state == "failed")
        else:
            step.given_up[machine] = cause.message
            step.halt = step.halt or _halted_at(machine, cause.code, cause.message)
    return {machine: by_id[id] for machine, id in step.parts.items()}


def _halted_at(machine: str, code: str, why: str) -> Cause:
    return Cause(code=code, message=f"halted at {machine}: {why}")


def _why_halt(run: Rollout, tx: Tx, record: SetRecord, found: Survey) -> Cause | None:
    args = run.op.args
    for machine, why in found.lost.items():
        return Cause(code="not_ready", message=f"halted, since {machine} did not come back: {why}")
    if args.action == "reprovision" and up_to_date.wanted(tx, [record])[record.name] != args.boot:
        return cancel.superseded(f"the boot of set {record.name} was edited: roll that out anew")
    return None


def _act(
    run: Rollout, tx: Tx, record: SetRecord, found: Survey, step: RolloutStep
) -> Wait | Cause | None:
    """Begin on the next machines, if any may go. Return the wait, or else how the rollout ends."""
    if step.halt:
        rollouts.put_back(tx, run.operation, "the rollout was halted")
        return Wait("the machines in progress, to halt", _IDLE_SECONDS) if step.parts else step.halt
    if not (found.waiting or found.unsettled or found.in_progress):
        return _refused(found, step)
    if found.waiting and lookup.operation(tx, run.op.id).paused:
        return Wait("somebody to resume it", _look_again(record, found))
    longest = _IDLE_SECONDS
    if window := (budget := record.manifest.disruption) and budget.window:
        opens, closes = window.next_span(tx.now)
        longest = min(longest, (opens if opens > tx.now else closes) - tx.now + 0.01)
        if opens > tx.now:
            rollouts.put_back(tx, run.operation, "the set's window has closed")
        if opens > tx.now and found.waiting:
            seconds = min(longest, _look_again(record, found))
            return Wait(f"the set's window, which opens {window.local(opens)}", seconds)
    wave, over = rollout_plan.next_wave(record, found, tx.now)
    _begin(run, tx, record, found, step, wave)
    seconds = min(longest, _look_again(record, found))
    if len(found.in_progress) > len(found.unknown):
        return Wait(f"{lookup.listed(found.in_progress)} to be back", seconds)
    if found.unknown:
        code, reason = "not_ready", f"{lookup.listed(found.unknown)}, whose BMC is not answering"
    elif over and not over.clears:
        return Cause(code="disruption_budget", message=over.message)
    elif over:
        code, reason = "disruption_budget", f"its budget: {over.message}"
    else:
        code, reason = "not_running", f"{lookup.listed(found.unsettled)} to start or to move"
    limit = run.runtime.settings.disruption_wait_seconds
    if waited_seconds(run.operation, reason, tx.now) > limit:
        return Cause(code=code, message=f"halted, after waiting {limit:g} s for {reason}")
    return Wait(reason, min(seconds, _LOOK_AGAIN_SECONDS, limit))


def _look_again(record: SetRecord, found: Survey) -> float:
    if not found.in_progress:
        return _IDLE_SECONDS
    by_the_clock = max(record.min_ready_seconds / 4, 0.1) if record.min_ready_seconds else math.inf
    return min(by_the_clock, _LOOK_AGAIN_SECONDS)


def _begin(
    run: Rollout, tx: Tx, record: SetRecord, found: Survey, step: RolloutStep, wave: list[Candidate]
) -> None:
    boot = record.manifest.boot
    requests: list[Request[Any]] = []
    for machine, claim, *_ in wave:
        if boot and run.op.args.action == "reprovision":
            args = ReprovisionArgs(machine=machine, node=claim.node, boot=boot, force=False)
            requests.append(Request(REPROVISION, machine, args, parent=run.op.id))
        else:
            reboot = PowerArgs(
                node=claim.node, action="soft-reboot", fallback=True, purpose="rollout"
            )
            requests.append(Request(POWER, claim.node, reboot, parent=run.op.id))
        step.parts[machine], found.in_progress[machine] = requests[-1].id, "its turn"
    operations.add(tx, *requests)
    found.waiting = [each for each in found.waiting if each.machine not in step.parts]


def _refused(found: Survey, step: RolloutStep) -> Cause | None:
    """Return why the rollout has failed, if hooks have kept machines out of it."""
    names = [name for name, why in step.refusals.items() if found.skipped.get(name) == why[-1]]
    if not names:
        return None
    more = f" (nor {lookup.listed(names[1:])})" if names[1:] else ""
    return Cause(code=hooks.TIMED_OUT, message=found.skipped[names[0]] + more)
