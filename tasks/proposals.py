"""A set's decision: made without locks, checked, then committed if it still holds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..config.logs import get_logger
from ..control import membership, releases, rounds, tenancy, wakeups
from ..control.snapshots import Cached
from ..models.errors import Cause
from ..models.events import MachineSetUnschedulable
from ..models.manifests import MachineSet
from ..models.placement import Decision, Reason, SetPlan, Violation
from ..models.records import OperationRecord, SetRecord
from ..scheduler.checker import check, violations
from ..scheduler.snapshot import Snapshot
from ..store import claims, machine_sets, machines, operations
from ..store.facts import Facts
from ..store.operations import Request
from ..store.transaction import Tx
from . import rule_reports
from .attempt import Attempt, wait

log = get_logger(__name__)

QUICK_SOLVER_SECONDS = 0.25
"""Longer solves run outside the cluster's lease, so that one hard request starves no other."""
_LOOK_AGAIN_SECONDS = 5
_IDLE_SECONDS_PER_MACHINE = 0.0005


@dataclass
class Proposal:
    record: SetRecord
    manifest: MachineSet
    decision: Decision | None
    """None if it needs a long solve."""
    broken: list[Violation] = field(default_factory=list[Violation])
    """What the set's machines break once it is carried out."""
    provisional: bool = False
    """It leaves machines pending, but was made on a cluster that has changed since."""
    patience_seconds: float | None = None
    """Node groups are about to make room: its placements look again, instead of failing."""


def propose(cached: Cached, record: SetRecord, solver_seconds: float) -> Proposal:
    """Decide for a set, and apply that to the snapshot, which must be in a trial."""
    snapshot = cached.snapshot
    decision = rounds.decide_for(snapshot, record, min(solver_seconds, QUICK_SOLVER_SECONDS))
    proposal = Proposal(record, snapshot.sets[record.name], decision)
    if decision.plan.verdict == "unknown" and solver_seconds > QUICK_SOLVER_SECONDS:
        proposal.decision = _long_solve(snapshot, record)
        solved_at = (record.solution or {}).get("generation")
        proposal.provisional = _leaves_pending(proposal) and solved_at != cached.generation
    elif refusals := check(snapshot, decision):
        proposal.decision = _refused(snapshot, decision, refusals[0])
    if proposal.decision:
        snapshot.apply(proposal.decision)
        proposal.broken = violations(snapshot, [record.name])
    return proposal


def _long_solve(snapshot: Snapshot, record: SetRecord) -> Decision | None:
    if record.solution is None:
        return None
    decision = Decision.model_validate(record.solution["decision"])
    return None if check(snapshot, decision) else decision


def _refused(snapshot: Snapshot, decision: Decision, refusal: Violation) -> Decision:
    """The search and the checker disagree. That is a bug, and the checker has the last word."""
    name = decision.plan.name
    log.error("the checker refused a plan", machine_set=name, cause=refusal.message)
    message = f"the checker refused the plan: {refusal.message}"
    placed = Counter(each.node for each in snapshot.machines_of(name) if each.node)
    plan = SetPlan(
        name=name,
        verdict="unknown",
        placements=placed,
        pending=max(snapshot.sets[name].replicas - placed.total(), 0),
        reason=Reason(message=message),
        error=Cause(code="internal", message=message),
    )
    return Decision(plan=plan)


def commit(attempt: Attempt, cached: Cached, proposals: Sequence[Proposal]) -> bool:
    """Says whether all still held. The operations of those that did not stay due."""
    asked: defaultdict[str, list[OperationRecord]] = defaultdict(list)
    for operation in attempt.held:
        if operation.type in rounds.OF_A_SET:
            asked[operation.target].append(operation)
    size = sum(len(p.decision.assign) + len(p.decision.remove) for p in proposals if p.decision)
    with attempt.write() as tx:
        if size > 1000:
            attempt.runtime.database.allow_idle(tx, size * _IDLE_SECONDS_PER_MACHINE)
        planned_at = cached.generation
        changed = cached.refresh(tx)
        sound = proposals
        if cached.generation != planned_at:
            sound = _still_sound(cached.snapshot, proposals, changed)
        decided = [proposal for proposal in sound if proposal.decision]
        asked_by = {name: mine[-1].id for name, mine in asked.items()}
        _carry_out(tx, cached.snapshot, [p.decision for p in sound if p.decision], asked_by)
        if any(proposal.record.deleting for proposal in decided):
            tenancy.bury(tx, cached.cluster, [])
        for proposal in sound:
            mine = asked[proposal.record.name]
            tx.operation = asked_by.get(proposal.record.name)
            if proposal.decision:
                _record_reason(tx, proposal, proposal.decision.plan, asked=bool(mine))
            else:
                _await_solver(tx, proposal.record, mine)
        names = [proposal.record.name for proposal in decided]
        tx.operation = attempt.operation.id if len(attempt.operations) == 1 else None
        tenancy.refresh_ready(tx, names)
        broken = [violation for proposal in decided for violation in proposal.broken]
        rule_reports.report(tx, cached.cluster, broken, of_sets=names)
        for proposal in decided:
            assert proposal.decision is not None
            for operation in asked[proposal.record.name]:
                if proposal.patience_seconds is None:
                    _conclude(tx, operation, proposal.record, proposal.decision.plan)
                else:
                    wait(tx, operation, proposal.patience_seconds, membership.AWAITING_GROUPS)
        if any(proposal.provisional for proposal in sound):
            wakeups.wake_planner(tx, cached.cluster)
    return len(sound) == len(proposals)


def _leaves_pending(proposal: Proposal) -> bool:
    return bool(proposal.decision and proposal.decision.plan.pending)


def _still_sound(
    snapshot: Snapshot, proposals: Sequence[Proposal], changed: Facts
) -> list[Proposal]:
    """The cluster moved on while we planned: keep what the checker passes on it as it is now."""
    reopened = bool(changed.nodes or changed.machines or any(changed.gone.values()))
    reopened |= any(not isinstance(each, MachineSet) for each in changed.manifests)
    edited = {each.name for each in changed.manifests if isinstance(each, MachineSet)}
    sound: list[Proposal] = []
    with snapshot.trial():
        for proposal in proposals:
            name, decision = proposal.record.name, proposal.decision
            if name in edited or snapshot.sets.get(name) != proposal.manifest:
                continue
            if decision is None or not check(snapshot, decision):
                sound.append(proposal)
                # Whoever made room saw no pending machine yet, and so woke nobody.
                proposal.provisional |= reopened and _leaves_pending(proposal)
                if decision:
                    snapshot.apply(decision)
    return sound


def _carry_out(
    tx: Tx, snapshot: Snapshot, decisions: Sequence[Decision], asked_by: Mapping[str, str]
) -> None:
    """All the sets' rows go in together, after the removals, whose nodes they may take."""
    cluster = snapshot.cluster
    for decision in decisions:
        tx.operation = asked_by.get(decision.plan.name)
        for name in decision.remove:
            machine = snapshot.machines[name]
            groups = snapshot.groups_of(name) if machine.node else sorted(machine.joined)
            tenancy.announce_leaving(tx, name, groups)
        releases.remove_machines(tx, cluster, decision.remove, tx.operation)

    created = {name: each.plan.name for each in decisions for name in each.create}
    machines.add(tx, cluster, created)
    tx.touch(cluster, "Machine", created)
    placing = [(each.plan.name, each.assign) for each in decisions if each.assign]
    drafts = {name: tenancy.draft(snapshot, name, assigned) for name, assigned in placing}
    tenancy.take(tx, snapshot, [claim for new in drafts.values() for claim in new])
    for name, new in drafts.items():
        tx.operation = asked_by.get(name)
        tenancy.announce(tx, snapshot, new, joining=True)
        tenancy.request_starts(tx, new, tx.operation)


def _record_reason(tx: Tx, proposal: Proposal, plan: SetPlan, *, asked: bool) -> None:
    record = proposal.record
    reason = plan.reason if plan.pending or plan.error else None
    stored = reason and reason.model_dump()
    if (stored, None, None) != (record.reason, record.remove, record.solution):
        machine_sets.change(tx, record.name, reason=stored, remove=None, solution=None)
    if reason and proposal.patience_seconds is None and (asked or record.reason is None):
        news = MachineSetUnschedulable(machine_set=record.name, pending=plan.pending, reason=reason)
        tx.emit(record.name, news)


def _await_solver(tx: Tx, record: SetRecord, asked: Sequence[OperationRecord]) -> None:
    if not any(each.target == record.name for each in operations.open_of_type(tx, "solve")):
        searching = Reason(message="searching for an arrangement that meets every rule")
        machine_sets.change(
            tx, record.name, solution=None, reason=record.reason or searching.model_dump()
        )
        operations.add(
            tx, Request("solve", record.name, {"machine_set": record.name}, routine=True)
        )
    for operation in asked:
        wait(tx, operation, _LOOK_AGAIN_SECONDS, "the solver")


def _conclude(tx: Tx, operation: OperationRecord, record: SetRecord, plan: SetPlan) -> None:
    result = plan.model_dump(mode="json")
    if operation.type == "release":
        _conclude_release(tx, operation)
    elif record.deleting:
        operations.end(tx, operation, "cancelled", error=_deleted(record.name))
    elif plan.verdict == "placed" and not plan.error:
        operations.end(tx, operation, "succeeded", result=result)
    else:
        message = plan.reason.message if plan.reason else f"{plan.pending} machines do not fit"
        error = plan.error or Cause(code="unschedulable", message=message)
        operations.end(tx, operation, "failed", result=result, error=error)


def _conclude_release(tx: Tx, operation: OperationRecord) -> None:
    record = machine_sets.get(tx, operation.target)
    if record is None or not record.deleting:
        operations.end(tx, operation, "succeeded", result={"name": operation.target})
        return
    held = claims.of_set(tx, record.name)
    if held and all(claim.error for claim in held):
        cause = Cause.model_validate(held[0].error)
        message = (
            f"{cause.message}. {held[0].node} is freed once it is seen off, "
            "or when it is put in maintenance"
        )
        operations.end(tx, operation, "failed", error=Cause(code=cause.code, message=message))
    else:
        operation.step = {"began": True}
        wait(tx, operation, _LOOK_AGAIN_SECONDS, "its servers to shut down")


def conclude_unplanned(tx: Tx, asked: Sequence[OperationRecord]) -> None:
    """For operations whose set is gone, or suspended."""
    for operation in asked:
        record = machine_sets.get(tx, operation.target)
        if operation.type == "release":
            _conclude_release(tx, operation)
        elif record and record.suspended and record.reason:
            cause = Cause(code="worker_lost", message=record.reason["message"])
            operations.end(tx, operation, "failed", error=cause)
        else:
            operations.end(tx, operation, "cancelled", error=_deleted(operation.target))


def _deleted(name: str) -> Cause:
    return Cause(code="superseded", message=f"set {name} was deleted")
