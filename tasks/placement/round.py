"""A cluster's planning round. Everything that takes or gives up a node passes through here."""

import time
from collections.abc import Sequence

from ...control.machines import recovery
from ...control.operations import triggers
from ...control.placement import order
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
from ...scheduler.checker import violations
from ...store import clusters, machine_sets, operations
from ...store.operations import Op
from ..engine import outcomes
from ..engine.attempt import Attempt
from ..engine.driver_pool import Stopping
from ..engine.handlers import PLANNING_STEPS
from ..engine.outcomes import Done
from ..node_groups import resize, scale_up
from .commit import Proposal, annotate, commit, conclude_unplanned, propose
from .relocate import review_handovers

# Decisions are committed as they come, so that a long round keeps nobody waiting to its end.
SETS_PER_COMMIT = 250
SECONDS_PER_COMMIT = 0.5


def plan_round(attempt: Attempt) -> None:
    assert attempt.cluster is not None
    with attempt.runtime.snapshots.of(attempt.cluster) as cache:
        reconciling = operations.of_kind(RECONCILE, attempt.held)
        if resizing := resize.is_due(attempt, cache.snapshot):
            resize.before_placement(attempt, cache)
        whole_cluster = _recover(attempt, cache, reconciling)
        _run_steps(attempt, cache, before_placement=True)
        looked_at = cache.generation if whole_cluster else None
        grown = _grow(attempt, cache, for_all=whole_cluster or resizing)
        settled = _plan_sets(attempt, cache, whole_cluster or (resizing and grown.grew), grown)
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


def _grow(attempt: Attempt, cache: ClusterCache, *, for_all: bool) -> scale_up.ScaleUpResult:
    sets = order.sets_concerned(cache.snapshot, attempt.held, whole_cluster=for_all)
    return scale_up.grow(attempt, cache, sets)


def _plan_sets(
    attempt: Attempt, cache: ClusterCache, whole_cluster: bool, grown: scale_up.ScaleUpResult
) -> bool:
    """Plan the sets concerned, and say whether every decision was committed."""
    asked = [each for each in attempt.held if each.kind in order.OF_A_SET]
    names = order.sets_concerned(cache.snapshot, asked, whole_cluster=whole_cluster)
    if not names and not asked:
        return True
    with attempt.runtime.database.read() as tx:
        records = machine_sets.get_many(tx, names)
    agenda = order.in_order(cache.snapshot, asked, records.values())
    planned = {record.name for record in agenda}
    if unplanned := [each for each in asked if each.target not in planned]:
        with attempt.write() as tx:
            for operation in unplanned:
                outcomes.store(tx, operation, conclude_unplanned(tx, operation))

    settled = True
    agenda.reverse()
    while agenda and not attempt.released:
        proposals = [annotate(each, grown) for each in _propose_some(attempt, cache, agenda)]
        settled &= commit(attempt, cache, proposals)
        if agenda:
            cache.bring_up_to_date(attempt.runtime.database)
            _reread_next(attempt, agenda)
    return settled


def _reread_next(attempt: Attempt, agenda: list[SetRecord]) -> None:
    """Reread the next sets, or a new `replicas` could be paired with an old `remove`."""
    coming = agenda[-SETS_PER_COMMIT:]
    with attempt.runtime.database.read() as tx:
        fresh = machine_sets.get_many(tx, (record.name for record in coming))
    agenda[-SETS_PER_COMMIT:] = [fresh.get(record.name, record) for record in coming]


def _propose_some(attempt: Attempt, cache: ClusterCache, agenda: list[SetRecord]) -> list[Proposal]:
    proposals: list[Proposal] = []
    until = time.monotonic() + SECONDS_PER_COMMIT
    snapshot = cache.snapshot
    with snapshot.trial():
        while agenda and len(proposals) < SETS_PER_COMMIT and time.monotonic() < until:
            if attempt.runtime.stopping.is_set():
                raise Stopping
            record = agenda.pop()
            if record.name in snapshot.sets:
                proposals.append(propose(cache, record, attempt.runtime.settings.solver_seconds))
    return proposals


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
