"""A cluster's planning round. Everything that takes or gives up a node passes through here."""

import time
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from ...control.machines import recovery
from ...control.operations import triggers
from ...control.placement import decisions, order
from ...control.placement import violations as violation_reports
from ...control.snapshot_cache import ClusterCache
from ...models.operation_data import (
    NoStep,
    ReconcileArgs,
)
from ...models.operation_types import (
    RECONCILE,
    RELEASE,
)
from ...models.records import SetRecord
from ...scheduler.backlog import premises_of
from ...scheduler.checker import violations
from ...scheduler.columns import Mask
from ...scheduler.joint_planner import SETS_TOGETHER
from ...store import clusters, machine_sets, operations
from ...store.operations import Op
from ..engine import outcomes
from ..engine.attempt import Attempt
from ..engine.driver_pool import Stopping
from ..engine.handlers import PLANNING_STEPS
from ..engine.outcomes import Done
from ..node_groups import resize, scale_up
from .commit import commit, conclude_unplanned
from .propose import Proposal, adopt_solutions, annotate, propose
from .relocate import review_handovers
from .removals import past_hooks

SECONDS_PER_COMMIT = 5
"""The sets planned so far are then committed, so that a long round keeps nobody waiting."""
FEW_STUCK_SETS = 5
"""So few cost little to plan all the same, which keeps the figures in their reasons current."""


def plan_round(attempt: Attempt) -> None:
    assert attempt.cluster is not None
    with attempt.runtime.snapshots.of(attempt.cluster) as cache:
        reconciling = operations.of_kind(RECONCILE, attempt.held)
        if resizing := resize.is_due(attempt, cache.snapshot):
            resize.before_placement(attempt, cache)
        whole_cluster = _recover(attempt, cache, reconciling)
        _run_steps(attempt, cache, before_placement=True)
        looked_at = cache.generation if whole_cluster else None
        stuck = _stuck(attempt, cache, reconciling) if whole_cluster or resizing else set[str]()
        concerned = partial(order.sets_concerned, stuck=stuck)
        sets = concerned(cache.snapshot, attempt.held, whole_cluster=whole_cluster or resizing)
        grown = scale_up.grow(attempt, cache, sets)
        for_all = whole_cluster or (resizing and grown.grew)
        names = concerned(cache.snapshot, attempt.held, whole_cluster=for_all)
        settled = _plan_sets(attempt, cache, names, grown)
        _run_steps(attempt, cache, before_placement=False)
        if resizing or (reconciling and resize.is_due(attempt, cache.snapshot)):
            resize.after_placement(attempt, cache, grown.scale_up)
        if reconciling:
            review_handovers(attempt, cache)
            _conclude(attempt, cache, reconciling, looked_at, settled)


def _run_steps(attempt: Attempt, cache: ClusterCache, *, before_placement: bool) -> None:
    for operation in attempt.held:
        step = PLANNING_STEPS.get(operation.kind)
        if step and step.before_placement == before_placement:
            step.handler(attempt, cache, Op(operation.kind, operation))


def _recover(
    attempt: Attempt, cache: ClusterCache, reconciling: Sequence[Op[ReconcileArgs, NoStep]]
) -> bool:
    """Move stalled claims on, and say whether every set must be looked at."""
    releases = [each for each in attempt.held if each.kind is RELEASE and not each.has_begun]
    if not reconciling and not releases:
        return False
    # Taking the lock also waits for a change that saw us queued, and counts on being seen.
    with attempt.write() as tx:
        retry = {each.target: each.id for each in releases}
        recovery.recover_stalled_claims(tx, cache.cluster, retry)
        tx.flush_changes()
        progress = clusters.progress(tx, cache.cluster)
    cache.bring_up_to_date(attempt.runtime.database)
    forced = any(each.args.force for each in reconciling)
    return bool(reconciling) and (forced or progress.generation != progress.reconciled)


def _stuck(
    attempt: Attempt, cache: ClusterCache, reconciling: Sequence[Op[ReconcileArgs, NoStep]]
) -> set[str]:
    """Return the pending sets that nothing has helped since they were last planned."""
    if any(each.args.force and each.record.parent for each in reconciling):
        return set()  # An operator's audit takes nothing on trust.
    stuck = cache.backlog.stuck(cache.snapshot, _obtainable(attempt, cache))
    if len(stuck) <= FEW_STUCK_SETS:
        return set()
    # Another worker may have placed a set meanwhile, whose machines are now pending again.
    with attempt.runtime.database.read() as tx:
        return set(stuck).difference(machine_sets.without_reason(tx, cache.cluster))


def _obtainable(attempt: Attempt, cache: ClusterCache) -> Mask:
    return attempt.runtime.context.autoscaler.obtainable(cache.snapshot)


def _plan_sets(
    attempt: Attempt, cache: ClusterCache, names: set[str], grown: scale_up.ScaleUpResult
) -> bool:
    """Plan these sets, and say whether every decision was committed."""
    asked = [each for each in attempt.held if each.kind in order.OF_A_SET]
    if not names and not asked:
        return True
    with attempt.runtime.database.read() as tx:
        records = machine_sets.get_many(tx, names)
        # A set has a reason from the moment that it waits for the solver.
        solving = decisions.being_solved(tx) if any(r.reason for r in records.values()) else {}
    agenda = order.in_order(cache.snapshot, asked, records.values())
    planned = {record.name for record in agenda}
    if unplanned := [each for each in asked if each.target not in planned]:
        with attempt.write() as tx:
            for operation in unplanned:
                outcomes.store(tx, operation, conclude_unplanned(tx, operation))

    agenda = past_hooks(attempt, cache, agenda)
    settled, targets = True, {each.target for each in asked}
    while agenda and not attempt.released:
        with cache.snapshot.trial():
            proposals = _propose_some(attempt, cache, agenda, targets, solving)
            proposals = [annotate(each, grown) for each in proposals]
            stuck = [each.record.name for each in proposals if each.is_stuck]
            premises = (
                premises_of(cache.snapshot, stuck, _obtainable(attempt, cache)) if stuck else {}
            )
        cache.backlog.forget(each.record.name for each in proposals)
        committed = commit(attempt, cache, proposals)
        final = (each.record.name for each in committed)
        cache.backlog.remember({name: premises[name] for name in final if name in premises})
        settled &= len(committed) == len(proposals)
        if agenda:
            cache.bring_up_to_date(attempt.runtime.database)
            _reread_next(attempt, agenda)
    return settled


def _reread_next(attempt: Attempt, agenda: list[SetRecord]) -> None:
    """Reread the next sets, or a new `replicas` could be paired with an old `remove`."""
    coming = agenda[:SETS_TOGETHER]
    with attempt.runtime.database.read() as tx:
        fresh = machine_sets.get_many(tx, (record.name for record in coming))
    agenda[:SETS_TOGETHER] = [fresh.get(record.name, record) for record in coming]


def _propose_some(
    attempt: Attempt,
    cache: ClusterCache,
    agenda: list[SetRecord],
    asked: Collection[str],
    solving: dict[str, list[str]],
) -> list[Proposal]:
    """Decide for the next sets, and take them off the agenda. The snapshot must be in a trial."""
    snapshot, size = cache.snapshot, _batch_size(agenda, asked)
    batch = {each.name: each for each in agenda[:size] if each.name in snapshot.sets}
    proposals = adopt_solutions(cache, batch.values())
    for proposal in proposals:
        del batch[proposal.record.name]
    for name in batch.keys() & solving.keys():
        # By itself it might take what the solver is about to give to another.
        if len(solving[name]) > 1 and not snapshot.must_shrink(name):
            proposals.append(Proposal(batch.pop(name), snapshot.sets[name], None, solving[name]))

    def in_time() -> Iterator[SetRecord]:
        until = time.monotonic() + SECONDS_PER_COMMIT
        while batch and time.monotonic() < until:
            if attempt.runtime.stopping.is_set():
                raise Stopping
            yield batch.pop(next(iter(batch)))

    proposals += propose(snapshot, in_time(), asked, attempt.runtime.settings.solver_seconds)
    agenda[:size] = batch.values()
    return proposals


def _batch_size(agenda: list[SetRecord], asked: Collection[str]) -> int:
    """End a batch early rather than between sets that were asked for together."""
    places = [index for index, each in enumerate(agenda) if each.name in asked and not each.reason]
    if places and 0 < places[0] < SETS_TOGETHER <= places[-1]:
        return places[0]
    return SETS_TOGETHER


def _conclude(
    attempt: Attempt,
    cache: ClusterCache,
    reconciling: Sequence[Op[ReconcileArgs, NoStep]],
    looked_at: int | None,
    settled: bool,
) -> None:
    """End the reconciles. `looked_at` is the generation at which all sets were planned, if any."""
    broken = []
    if looked_at is not None:
        cache.bring_up_to_date(attempt.runtime.database)
        broken = violations(cache.snapshot)
    with attempt.write() as tx:
        if looked_at is not None:
            violation_reports.report(tx, cache.cluster, broken, of_sets=None)
            if settled:
                clusters.mark_reconciled(tx, cache.cluster, looked_at)
            else:
                triggers.wake_planner(tx, cache.cluster)
        result = {"violations": len(clusters.violations(tx, cache.cluster))}
        for op in reconciling:
            outcomes.store(tx, op.record, Done(result))
