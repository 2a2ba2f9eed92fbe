"""A cluster's planner: everything that takes or gives up a node passes through here."""

import time
from collections.abc import Sequence

from ..control import groups, moves, rounds, wakeups
from ..control.snapshots import Cached
from ..models.errors import RackspreadError
from ..models.events import GroupJoined, GroupLeft
from ..models.records import OperationRecord, SetRecord
from ..scheduler.checker import violations
from ..store import clusters, machine_sets, machines, operations
from . import growth, loose_ends, relocations, rule_reports, sizing
from .attempt import Attempt
from .bmcs import Stopping
from .proposals import Proposal, commit, conclude_unplanned, propose

# Decisions are committed as they come, so that a long round keeps nobody waiting to its end.
SETS_PER_COMMIT = 250
SECONDS_PER_COMMIT = 0.5


def plan(attempt: Attempt) -> None:
    assert attempt.cluster is not None
    with attempt.runtime.snapshots.of(attempt.cluster) as cached:
        reconciling = [each for each in attempt.held if each.type == "reconcile"]
        if tending := sizing.is_due(attempt, cached.snapshot):
            sizing.tidy(attempt, cached)
        whole_cluster = _tie_loose_ends(attempt, cached, reconciling)
        # Before placing, so that servers being adopted are not first given to pending machines.
        for operation in attempt.held:
            if operation.type == "adopt":
                relocations.adopt(attempt, cached, operation)
                cached.bring_up_to_date(attempt.runtime.database)
        looked_at = cached.generation if whole_cluster else None
        outlook = _grow(attempt, cached, for_all=whole_cluster or tending)
        settled = _plan_sets(attempt, cached, whole_cluster or (tending and outlook.grew), outlook)
        for operation in attempt.held:
            if operation.type in ("join", "leave"):
                _change_membership(attempt, cached, operation)
            elif operation.type in moves.RELOCATIONS:
                relocations.relocate(attempt, cached, operation)
        if tending or (reconciling and sizing.is_due(attempt, cached.snapshot)):
            sizing.tend(attempt, cached, outlook.scale_up)
        if reconciling:
            _conclude(attempt, cached, reconciling, looked_at, settled)


def _tie_loose_ends(
    attempt: Attempt, cached: Cached, reconciling: Sequence[OperationRecord]
) -> bool:
    """Says whether every set must be looked at."""
    releases = [each for each in attempt.held if each.type == "release" and each.step is None]
    if not reconciling and not releases:
        return False
    # Taking the lock also waits for a change that saw us queued, and counts on being seen.
    with attempt.write() as tx:
        loose_ends.tie(tx, cached.cluster, retry={each.target: each.id for each in releases})
        tx.flush_changes()
        progress = clusters.progress(tx, cached.cluster)
    cached.bring_up_to_date(attempt.runtime.database)
    forced = any(each.args.get("force") for each in reconciling)
    return bool(reconciling) and (forced or progress.generation != progress.reconciled)


def _grow(attempt: Attempt, cached: Cached, *, for_all: bool) -> growth.Outlook:
    sets = rounds.sets_concerned(cached.snapshot, attempt.held, whole_cluster=for_all)
    return growth.grow(attempt, cached, sets)


def _plan_sets(
    attempt: Attempt, cached: Cached, whole_cluster: bool, outlook: growth.Outlook
) -> bool:
    """Says whether each set was dealt with on the cluster as it stands now."""
    asked = [each for each in attempt.held if each.type in rounds.OF_A_SET]
    names = rounds.sets_concerned(cached.snapshot, asked, whole_cluster=whole_cluster)
    if not names and not asked:
        return True
    with attempt.runtime.database.read() as tx:
        records = machine_sets.get_many(tx, names)
    agenda = rounds.in_order(cached.snapshot, asked, records.values())
    planned = {record.name for record in agenda}
    if unplanned := [each for each in asked if each.target not in planned]:
        with attempt.write() as tx:
            conclude_unplanned(tx, unplanned)

    settled = True
    agenda.reverse()
    while agenda and not attempt.released:
        proposals = list(map(outlook.annotate, _propose_some(attempt, cached, agenda)))
        settled &= commit(attempt, cached, proposals)
        if agenda:
            cached.bring_up_to_date(attempt.runtime.database)
            _reread_next(attempt, agenda)
    return settled


def _reread_next(attempt: Attempt, agenda: list[SetRecord]) -> None:
    """A record older than the snapshot could pair a new `replicas` with an old `remove`."""
    coming = agenda[-SETS_PER_COMMIT:]
    with attempt.runtime.database.read() as tx:
        fresh = machine_sets.get_many(tx, (record.name for record in coming))
    agenda[-SETS_PER_COMMIT:] = [fresh.get(record.name, record) for record in coming]


def _propose_some(attempt: Attempt, cached: Cached, agenda: list[SetRecord]) -> list[Proposal]:
    proposals: list[Proposal] = []
    until = time.monotonic() + SECONDS_PER_COMMIT
    snapshot = cached.snapshot
    with snapshot.trial():
        while agenda and len(proposals) < SETS_PER_COMMIT and time.monotonic() < until:
            if attempt.runtime.stopping.is_set():
                raise Stopping
            record = agenda.pop()
            if record.name in snapshot.sets:
                proposals.append(propose(cached, record, attempt.runtime.settings.solver_seconds))
    return proposals


def _change_membership(attempt: Attempt, cached: Cached, operation: OperationRecord) -> None:
    group, machine = operation.args["group"], operation.args["machine"]
    snapshot = cached.snapshot
    with attempt.write() as tx:
        tx.operation = operation.id
        cached.refresh(tx)
        try:
            joined = groups.joined_after(snapshot, operation.type, group, machine)
        except RackspreadError as error:
            operations.end(tx, operation, "failed", error=error.cause)
            return
        was_member = group in snapshot.groups_of(machine)
        if joined != snapshot.machines[machine].joined:
            machines.change_many(tx, [machine], joined=sorted(joined) or None)
            tx.touch(cached.cluster, "Machine", [machine])
        if operation.type == "join" and not was_member:
            tx.emit(group, GroupJoined(group=group, machine=machine))
        elif operation.type == "leave" and was_member:
            tx.emit(group, GroupLeft(group=group, machine=machine))
            wakeups.wake_planner(tx, cached.cluster)
        operations.end(tx, operation, "succeeded", result={"group": group, "machine": machine})


def _conclude(
    attempt: Attempt,
    cached: Cached,
    reconciling: Sequence[OperationRecord],
    looked_at: int | None,
    settled: bool,
) -> None:
    """`looked_at` is the generation from which every set was planned, if they were."""
    broken = []
    if looked_at is not None:
        cached.bring_up_to_date(attempt.runtime.database)
        broken = violations(cached.snapshot)
    with attempt.write() as tx:
        if looked_at is not None:
            rule_reports.report(tx, cached.cluster, broken, of_sets=None)
            if settled:
                clusters.mark_reconciled(tx, cached.cluster, looked_at)
            else:
                wakeups.wake_planner(tx, cached.cluster)
        result = {"violations": len(clusters.violations(tx, cached.cluster))}
        for operation in reconciling:
            operations.end(tx, operation, "succeeded", result=result)
