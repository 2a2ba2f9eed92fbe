"""Chooses the sets of a planning round and their order, and decides for each.

A real run and a dry run share this.
"""

import math
from collections.abc import Iterable, Sequence

from ...models.operation_types import PLACE, RELEASE
from ...models.placement import Decision
from ...models.records import OperationRecord, SetRecord
from ...scheduler.planner import decide
from ...scheduler.snapshot import Snapshot

OF_A_SET = (PLACE, RELEASE)


LEASED_SOLVER_SECONDS = 2
"""For moves and scale-ups, which hold the cluster's lease. Out of time, they use their best."""


def sets_concerned(
    snapshot: Snapshot, asked: Sequence[OperationRecord], *, whole_cluster: bool
) -> set[str]:
    named = {
        each.target for each in asked if each.kind in OF_A_SET and each.target in snapshot.sets
    }
    return named.union(snapshot.unsettled() if whole_cluster else ())


def in_order(
    snapshot: Snapshot, asked: Sequence[OperationRecord], records: Iterable[SetRecord]
) -> list[SetRecord]:
    """Put first the sets that shrink and so make room, then those left waiting, then the rest."""
    turns = {each.target: each.number for each in reversed(asked) if each.kind in OF_A_SET}

    def rank(record: SetRecord) -> tuple[bool, float, int]:
        # One that has never been refused is in a later batch of operations than these.
        turn = turns.get(record.name, -1 if record.reason else math.inf)
        return not _shrinks(snapshot, record.name), turn, record.position

    return sorted((record for record in records if not record.suspended), key=rank)


def decide_for(snapshot: Snapshot, record: SetRecord, solver_seconds: float) -> Decision:
    live = (snapshot.machines.get(name) for name in record.remove or ())
    remove = [machine.name for machine in live if machine and not machine.stopping]
    keep = record.keep or ()
    return decide(snapshot, record.name, solver_seconds=solver_seconds, remove=remove, keep=keep)


def _shrinks(snapshot: Snapshot, name: str) -> bool:
    live = sum(not machine.stopping for machine in snapshot.machines_of(name))
    return live > snapshot.sets[name].replicas
