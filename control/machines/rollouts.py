"""Requests about a rollout: starting, pausing, resuming and previewing one."""

from ...models.errors import Cause, Conflict
from ...models.events import RolloutPaused, RolloutResumed
from ...models.operation_data import RolloutArgs, RolloutStep
from ...models.operation_types import ROLLOUT
from ...models.operations import moment
from ...models.records import ClaimRecord, OperationRecord, SetRecord
from ...models.requests import Preview, Rollout, Step
from ...store import claims, clusters, machine_availability, machine_sets, operations, pauses
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import change_log, lookup
from ..operations import cancel, scope
from ..operations.handlers import previews
from . import rollout_plan, up_to_date


def request(tx: Tx, name: str, asked: Rollout) -> str:
    record = lookup.locked(tx, lookup.machine_set, name)
    _require_possible(tx, record, asked)
    new = Request(ROLLOUT, name, RolloutArgs(machine_set=name, action=asked.action))
    adopted = list(filter(rollout_plan.is_as_adopted, claims.of_set(tx, name)))
    new.args.began, new.args.adopted = tx.now, [claim.node for claim in adopted]
    if asked.action == "reprovision":
        new.args.boot = up_to_date.wanted(tx, [record])[name]
        # Also those that it would skip now, since maintenance may end before the rollout does.
        if first_time := [claim.machine for claim in adopted if claim.exclusive]:
            new.warnings.append(
                f"this sends adopted servers to the installer: {lookup.listed(first_time)}"
            )
    else:
        earlier = None if asked.restart else record.reboots_since
        new.args.since = earlier or tx.now
        machine_sets.change(tx, name, reboots_since=new.args.since)
        if earlier:
            new.warnings.append(
                f"this goes on with the rollout begun at {moment(earlier):%Y-%m-%d %H:%M} UTC, and "
                "leaves out the machines restarted since; to reboot those too, restart it"
            )
    machine_sets.change(tx, name, rollout=new.id)
    operations.add(tx, new)
    return new.id


def _require_possible(tx: Tx, record: SetRecord, asked: Rollout) -> None:
    name, manifest = record.name, record.manifest
    if record.deleting:
        raise Conflict(f"set {name} is being deleted")
    if (running := operations.get(tx, record.rollout or "")) and running.finished_at is None:
        raise Conflict(f"set {name} has a rollout already: resume or cancel operation {running.id}")
    if asked.action == "reboot":
        return
    if manifest.boot is None:
        raise Conflict(f"set {name} has no boot to roll out; it can be rebooted", code="no_boot")
    if manifest.protected:
        message = f"set {name} is protected: to reprovision its machines, first apply it without"
        raise Conflict(message, code="protected")


def set_paused(tx: Tx, operation_id: str, *, paused: bool) -> str:
    """Have a rollout begin on no more machines, or go on. A server that is down comes back up."""
    clusters.lock(tx, *scope.clusters_of(tx, lookup.operation(tx, operation_id)))
    operation = lookup.operation(tx, operation_id, lock=True)
    if operation.kind is not ROLLOUT:
        message = f"only a rollout can be paused, and this is a {operation.type}"
        raise Conflict(message, code="not_pausable")
    if operation.finished_at:
        raise Conflict(f"operation {operation.id} has ended", code="already_ended")
    if operation.paused != paused:
        operations.change(tx, operation, paused=paused)
        event = RolloutPaused if paused else RolloutResumed
        by = tx.actor and tx.actor.name
        tx.emit(operation.target, event(machine_set=operation.target, by=by), operation.id)
        if paused:
            put_back(tx, operation, "the rollout was paused")
        operations.wake(tx, [operation.id])
        change_log.record_about(tx, operation)
    else:
        change_log.record_nothing(tx)
    return operation.id


def put_back(tx: Tx, rollout: OperationRecord, why: str) -> None:
    """Cancel the parts that have not touched their servers. Their machines wait again."""
    for child in operations.children(tx, rollout.id, only_open=True):
        if not (child.has_begun or child.cancelling):
            cancel.cancel(tx, child, cancel.superseded(why))


def require_turn(tx: Tx, part: OperationRecord, held: list[ClaimRecord]) -> None:
    """Raise unless a rollout's part may stop the server that holds these claims just now."""
    owners = machine_sets.records(tx, {claim.machine_set for claim in held}).values()
    if [owner.rollout for owner in owners] != [part.parent] or any(c.leaving for c in held):
        raise Conflict("the machine is leaving its server, or has left", code="superseded")
    # `put_back` passes over a part whose request is on its way, and a BMC may yet refuse that.
    rollout = lookup.operation(tx, part.parent or "")
    if rollout.finished_at or rollout.paused or pauses.get(tx):
        raise Conflict("the rollout is paused, or has ended", code="superseded")
    for owner in owners:
        asked_for = Op(ROLLOUT, rollout).args.boot
        if asked_for and asked_for != up_to_date.wanted(tx, [owner])[owner.name]:
            raise Conflict(f"the boot of set {owner.name} was edited", code="superseded")
        window = (budget := owner.manifest.disruption) and budget.window
        if window and not window.is_open(tx.now):
            raise Conflict(f"the window of set {owner.name} has closed", code="superseded")
    if _is_done_meanwhile(tx, part, Op(ROLLOUT, rollout).args, held):
        raise Conflict("another request has done this meanwhile", code="superseded")


def _is_done_meanwhile(
    tx: Tx, part: OperationRecord, args: RolloutArgs, held: list[ClaimRecord]
) -> bool:
    """Whether a request that was ahead of the part has reprovisioned or restarted its machine."""
    if args.action == "reprovision":
        revisions = up_to_date.revisions(tx, held)
        return all(up_to_date.is_up_to_date(c, args.boot, revisions.get(c.node)) for c in held)
    rows = machine_availability.of_machines(tx, (claim.machine for claim in held)).values()
    return all((row.up_since or 0) > part.created_at for row in rows)


@previews(ROLLOUT)
def preview_rollout(tx: Tx, op: Op[RolloutArgs, RolloutStep], shown: Preview) -> None:
    record = lookup.machine_set(tx, op.target)
    found = rollout_plan.survey(tx, record, op.args, op.step or RolloutStep())
    for each in found.waiting:
        shown.steps.append(Step(action=op.args.action, machine=each.machine, node=each.claim.node))
        shown.stops.append(each.claim.node)
    shown.steps += (Step(action="skip", machine=m, note=why) for m, why in found.skipped.items())
    first, over = rollout_plan.next_wave(record, found, tx.now)
    if over and not (first or over.clears or found.in_progress):
        shown.refusals.append(Cause(code="disruption_budget", message=over.message))
    window = (budget := record.manifest.disruption) and budget.window
    if window and found.waiting and not window.is_open(tx.now):
        opens = window.local(window.next_span(tx.now)[0])
        shown.warnings.append(f"this waits for the set's window, which opens {opens}")
