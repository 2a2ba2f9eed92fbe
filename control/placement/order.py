"""Chooses the sets of a planning round and their order, and decides for each.

A real run and a dry run share this.
"""

import math
from collections.abc import Iterable, Sequence, Set

from ...models.operation_types import PLACE, RELEASE
from ...models.placement import Decision
from ...models.records import OperationRecord, SetRecord
from ...scheduler import joint_planner
from ...scheduler.planner import decide
from ...scheduler.snapshot import Snapshot

OF_A_SET = (PLACE, RELEASE)


LEASED_SOLVER_SECONDS = 2
"""For moves, scale-ups and sets planned together, which hold the cluster's lease."""


def sets_concerned(
    snapshot: Snapshot,
    asked: Sequence[OperationRecord],
    *,
    whole_cluster: bool,
    stuck: Set[str] = frozenset(),
) -> set[str]:
    """Return the sets asked for and, for the whole cluster, the unsettled ones not `stuck`."""
    named = {
        each.target for each in asked if each.kind in OF_A_SET and each.target in snapshot.sets
    }
    return named.union(snapshot.unsettled_names() - stuck if whole_cluster else ())


def in_order(
    snapshot: Snapshot, asked: Sequence[OperationRecord], records: Iterable[SetRecord]
) -> list[SetRecord]:
    """Put first the sets that shrink and so make room, then those left waiting, then the rest."""
    turns = {each.target: each.number for each in reversed(asked) if each.kind in OF_A_SET}

    def rank(record: SetRecord) -> tuple[bool, float, int]:
        # One that has never been refused is in a later batch of operations than these.
        turn = turns.get(record.name, -1 if record.reason else math.inf)
        return not snapshot.must_shrink(record.name), turn, record.position

    return sorted((record for record in records if not record.suspended), key=rank)


def decide_for(snapshot: Snapshot, record: SetRecord, solver_seconds: float) -> Decision:
    live = (snapshot.machines.get(name) for name in record.remove or ())
    remove = [machine.name for machine in live if machine and not machine.stopping]
    keep = record.keep or ()
    return decide(snapshot, record.name, solver_seconds=solver_seconds, remove=remove, keep=keep)


def decide_all(
    snapshot: Snapshot, records: Sequence[SetRecord], solver_seconds: float
) -> list[Decision]:
    """Decide for these sets together. The decisions are to be carried out in the order returned."""
    by_name = {record.name: record for record in records}
    return joint_planner.decide_all(
        snapshot,
        list(by_name),
        lambda name: decide_for(snapshot, by_name[name], solver_seconds),
        solver_seconds,
    )
