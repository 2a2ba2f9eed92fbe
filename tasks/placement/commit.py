"""Commits the decisions of a round that still hold, under the cluster's lock."""

from collections import defaultdict
from collections.abc import Sequence

from ...control import hooks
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
from ...models.placement import Reason, SetPlan
from ...models.records import OperationRecord
from ...models.states import WaitReason
from ...scheduler.checker import check
from ...scheduler.snapshot import Snapshot
from ...store import claims, machine_sets
from ...store.db.transaction import Tx
from ...store.snapshot_loader import Facts
from ..engine import outcomes
from ..engine.attempt import Attempt
from ..engine.outcomes import Cancelled, Done, Failed, Outcome, Wait
from .propose import Proposal

_LOOK_AGAIN_SECONDS = 5
_IDLE_SECONDS_PER_MACHINE = 0.0005


def commit(attempt: Attempt, cache: ClusterCache, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Commit the proposals that still hold, and return them. The others stay due."""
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
        recounted = cache.lock_quotas(tx, (each.record.name for each in proposals))
        sound = proposals
        allowed = [each for each in proposals if _hooks_allow(tx, each)]
        if cache.generation != planned_at or recounted or len(allowed) < len(proposals):
            sound = _still_sound(cache.snapshot, allowed, changed, recounted=recounted)
        decided = [proposal for proposal in sound if proposal.decision]
        asked_by = {name: mine[-1].id for name, mine in asked.items()}
        for proposal in decided:
            assert proposal.decision is not None
            decisions.keep_hold(tx, proposal.record, proposal.decision)
        decisions.carry_out(tx, cache.snapshot, [p.decision for p in sound if p.decision], asked_by)
        if any(proposal.record.deleting for proposal in decided):
            claim_transitions.delete_stopped(tx, cache.cluster, [])
        if unsolved := [(p.record, p.together) for p in sound if not p.decision]:
            decisions.request_solves(tx, unsolved)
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
    return list(sound)


def _hooks_allow(tx: Tx, proposal: Proposal) -> bool:
    going = proposal.decision.remove if proposal.decision else []
    return hooks.allow_removal(tx, proposal.record, going)


def _still_sound(
    snapshot: Snapshot, proposals: Sequence[Proposal], changed: Facts, *, recounted: bool
) -> list[Proposal]:
    """Return the proposals that the checker passes on the cluster as it has since become."""
    reopened = recounted or bool(changed.nodes or changed.machines or any(changed.gone.values()))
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
                proposal.provisional |= reopened and proposal.leaves_pending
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
