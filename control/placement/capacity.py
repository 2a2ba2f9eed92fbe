"""Answers headroom and capacity, within a time limit. Neither changes anything."""

from collections.abc import Sequence

from ...models.capacity import Capacity, CapacityQuestion, Headroom, HeadroomQuestion
from ...models.limits import QUESTION_SECONDS
from ...models.manifests import MachineSet, Manifest
from ...scheduler.capacity.allowance import Allowance
from ...scheduler.capacity.questions import ask_capacity, ask_headroom, cluster_asked
from ...scheduler.snapshot import Snapshot
from ...store import machine_sets
from ..context import AppContext
from ..manifests import limits
from ..manifests.catalog import of_kind
from .queries import validated


def headroom(
    context: AppContext,
    question: HeadroomQuestion,
    items: Sequence[Manifest] = (),
    team: str | None = None,
) -> Headroom:
    allowance = _allowance(context)
    items, warnings = validated(context, items, team)
    with context.capacity_snapshots.of(question.cluster) as cache:
        if items:
            _check_size(cache.snapshot, items)
        found = ask_headroom(cache.snapshot, question.key, items, allowance)
    found.warnings[:0] = warnings
    return found


def capacity(
    context: AppContext,
    question: CapacityQuestion,
    items: Sequence[Manifest] = (),
    team: str | None = None,
) -> Capacity:
    allowance = _allowance(context)
    items, warnings = validated(context, items, team)
    with context.database.read() as tx:
        stored = machine_sets.get(tx, question.machine_set) if question.machine_set else None
    cluster = cluster_asked(question, items, stored and stored.cluster)
    with context.capacity_snapshots.of(cluster) as cache:
        _check_size(cache.snapshot, items)
        found = ask_capacity(cache.snapshot, question, items, allowance, team)
    found.warnings[:0] = warnings
    return found


def _allowance(context: AppContext) -> Allowance:
    """It runs while a request waits for the snapshot, so that a queue of them soon empties."""
    solver_seconds = context.settings.solver_seconds
    return Allowance(QUESTION_SECONDS + solver_seconds, solver_seconds)


def _check_size(snapshot: Snapshot, items: Sequence[Manifest]) -> None:
    sets = {name: snapshot.sets[name] for name in snapshot.unsettled()}
    sets |= {item.name: item for _, item in of_kind(items, MachineSet)}
    limits.check_rehearsal((snapshot, each) for each in sets.values())
