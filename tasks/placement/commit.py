"""Makes a set's decision without locks, checks it, and commits it if it still holds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...config.logs import get_logger
from ...control.machines import transitions as claim_transitions
from ...control.operations import cancel, triggers
from ...control.placement import decisions, order
from ...control.placement import violations as violation_reports
from ...control.snapshot_cache import ClusterCache
from ...models.errors import Cause
from ...models.manifests import MachineSet
from ...models.operation_data import (
    BegunStep,
)
from ...models.operation_types import (
    RELEASE,
)
from ...models.placement import Decision, Reason, SetPlan, Violation
from ...models.records import OperationRecord, SetRecord
from ...models.states import WaitReason
from ...scheduler.checker import check, violations
from ...scheduler.node_groups.autoscaler import explained
from ...scheduler.snapshot import Snapshot
from ...store import claims, machine_sets
from ...store.db.transaction import Tx
from ...store.snapshot_loader import Facts
from ..engine import outcomes
from ..engine.attempt import Attempt
from ..engine.outcomes import Cancelled, Done, Failed, Outcome, Wait
from ..node_groups.scale_up import ScaleUpResult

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


def propose(cache: ClusterCache, record: SetRecord, solver_seconds: float) -> Proposal:
    """Decide for a set, and apply that to the snapshot, which must be in a trial."""
    snapshot = cache.snapshot
    decision = order.decide_for(snapshot, record, min(solver_seconds, QUICK_SOLVER_SECONDS))
    proposal = Proposal(record, snapshot.sets[record.name], decision)
    if decision.plan.verdict == "unknown" and solver_seconds > QUICK_SOLVER_SECONDS:
        proposal.decision = _long_solve(snapshot, record)
        solved_at = record.solved and record.solved.generation
        proposal.provisional = _leaves_pending(proposal) and solved_at != cache.generation
    elif refusals := check(snapshot, decision):
        proposal.decision = _refused(snapshot, decision, refusals[0])
    if proposal.decision:
        snapshot.apply(proposal.decision)
        proposal.broken = violations(snapshot, [record.name])
    return proposal


def annotate(proposal: Proposal, groups: ScaleUpResult) -> Proposal:
    """Add what node groups are doing for the machines that a proposal leaves pending."""
    decision, name = proposal.decision, proposal.record.name
    if decision is None or not decision.plan.pending or decision.plan.error:
        return proposal
    note = groups.scale_up.unmet.get(name)
    if name in groups.scale_up.awaiting:
        note, proposal.patience_seconds = "a node group is being created for it", 5
    elif groups.outrun or (groups.grew and note is None):
        # Another set got what was taken for this one, so the next round takes more.
        proposal.provisional, proposal.patience_seconds = True, 0
    elif name in groups.on_hold:
        proposal.patience_seconds = 5
    proposal.decision = decision.model_copy(update={"plan": explained(decision.plan, note)})
    return proposal


def _long_solve(snapshot: Snapshot, record: SetRecord) -> Decision | None:
    solved = record.solved
    return None if solved is None or check(snapshot, solved.decision) else solved.decision


def _refused(snapshot: Snapshot, decision: Decision, refusal: Violation) -> Decision:
    """Return an empty decision for a plan that the checker refused, which shows a bug."""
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


def commit(attempt: Attempt, cache: ClusterCache, proposals: Sequence[Proposal]) -> bool:
    """Commit the proposals that still hold, and say whether all did. The others stay due."""
    asked: defaultdict[str, list[OperationRecord]] = defaultdict(list)
    for operation in attempt.held:
        if operation.kind in order.OF_A_SET:
            asked[operation.target].append(operation)
    size = sum(len(p.decision.assign) + len(p.decision.remove) for p in proposals if p.decision)
    with attempt.write() as tx:
        if size > 1000:
            attempt.runtime.database.allow_idle(tx, size * _IDLE_SECONDS_PER_MACHINE)
        planned_at = cache.generation
        changed = cache.refresh(tx)
        sound = proposals
        if cache.generation != planned_at:
            sound = _still_sound(cache.snapshot, proposals, changed)
        decided = [proposal for proposal in sound if proposal.decision]
        asked_by = {name: mine[-1].id for name, mine in asked.items()}
        for proposal in decided:
            assert proposal.decision is not None
            decisions.keep_hold(tx, proposal.record, proposal.decision)
        decisions.carry_out(tx, cache.snapshot, [p.decision for p in sound if p.decision], asked_by)
        if any(proposal.record.deleting for proposal in decided):
            claim_transitions.delete_stopped(tx, cache.cluster, [])
        for proposal in sound:
            mine = asked[proposal.record.name]
            tx.operation = asked_by.get(proposal.record.name)
            if proposal.decision:
                is_news = bool(mine) or proposal.record.reason is None
                announce = is_news and proposal.patience_seconds is None
                decisions.record_reason(
                    tx, proposal.record, proposal.decision.plan, announce=announce
                )
            else:
                decisions.request_solve(tx, proposal.record)
                for operation in mine:
                    outcomes.store(tx, operation, Wait("the solver", _LOOK_AGAIN_SECONDS))
        names = [proposal.record.name for proposal in decided]
        tx.operation = attempt.operation.id if len(attempt.operations) == 1 else None
        claim_transitions.refresh_ready(tx, names)
        broken = [violation for proposal in decided for violation in proposal.broken]
        violation_reports.report(tx, cache.cluster, broken, of_sets=names)
        for proposal in decided:
            assert proposal.decision is not None
            for operation in asked[proposal.record.name]:
                outcomes.store(
                    tx, operation, _conclude(tx, operation, proposal, proposal.decision.plan)
                )
        if any(proposal.provisional for proposal in sound):
            triggers.wake_planner(tx, cache.cluster)
    return len(sound) == len(proposals)


def _leaves_pending(proposal: Proposal) -> bool:
    return bool(proposal.decision and proposal.decision.plan.pending)


def _still_sound(
    snapshot: Snapshot, proposals: Sequence[Proposal], changed: Facts
) -> list[Proposal]:
    """Return the proposals that the checker passes on the cluster as it has since become."""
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


def _conclude(tx: Tx, operation: OperationRecord, proposal: Proposal, plan: SetPlan) -> Outcome:
    if proposal.patience_seconds is not None:
        return Wait(WaitReason.NODE_GROUPS, proposal.patience_seconds)
    if operation.kind is RELEASE:
        return _conclude_release(tx, operation.target)
    if proposal.record.deleting:
        return _deleted(operation.target)
    result = plan.model_dump(mode="json")
    if plan.verdict == "placed" and not plan.error:
        return Done(result)
    message = plan.reason.message if plan.reason else f"{plan.pending} machines do not fit"
    return Failed(plan.error or Cause(code="unschedulable", message=message), result)


def _conclude_release(tx: Tx, name: str) -> Outcome:
    record = machine_sets.get(tx, name)
    if record is None or not record.deleting:
        return Done({"name": name})
    held = claims.of_set(tx, name)
    if not (held and all(claim.error for claim in held)):
        return Wait("its servers to shut down", _LOOK_AGAIN_SECONDS, BegunStep())
    cause = Cause.model_validate(held[0].error)
    message = (
        f"{cause.message}. {held[0].node} is freed once it is seen off, "
        "or when it is put in maintenance"
    )
    return Failed(Cause(code=cause.code, message=message))


def conclude_unplanned(tx: Tx, operation: OperationRecord) -> Outcome:
    """Conclude a placement or a release whose set is gone, or suspended."""
    if operation.kind is RELEASE:
        return _conclude_release(tx, operation.target)
    record = machine_sets.get(tx, operation.target)
    if record and record.suspended and record.reason:
        message = Reason.model_validate(record.reason).message
        return Failed(Cause(code="worker_lost", message=message))
    return _deleted(operation.target)


def _deleted(name: str) -> Cancelled:
    return Cancelled(cancel.superseded(f"set {name} was deleted"))
