"""Moving shared machines so that a node of a group becomes empty, and can be switched off."""

from collections.abc import Collection, Mapping

from ...control import disruption
from ...control.disruption import Stop, StopReason
from ...control.machines import moves
from ...control.placement.order import LEASED_SOLVER_SECONDS
from ...control.snapshot_cache import ClusterCache
from ...models.operation_data import (
    CompactArgs,
)
from ...models.operation_types import (
    COMPACT,
)
from ...models.records import ClaimRecord
from ...scheduler.checker import check_moves
from ...scheduler.node_groups.compaction import plan_compaction, stays_on
from ...scheduler.snapshot import Snapshot
from ...store import claims, machine_sets, operations
from ...store.db.transaction import Tx
from ...store.operations import Request
from ..engine.attempt import Attempt


def compact(attempt: Attempt, cache: ClusterCache, needed: Collection[str]) -> list[float]:
    """Begin a compaction if one is worth it. Return the times at which to look again."""
    runtime, snapshot = attempt.runtime, cache.snapshot
    if not any(each.compact for each in snapshot.sets.values()):
        return []
    pause_seconds = runtime.settings.node_group_backoff_seconds
    with runtime.database.read() as tx:
        movable, looks = _movable(tx, snapshot, pause_seconds)
    if not movable:
        return looks
    planned = plan_compaction(
        snapshot,
        solver_seconds=min(runtime.settings.solver_seconds, LEASED_SOLVER_SECONDS),
        needed=needed,
        leave=snapshot.machines.keys() - movable,
    ).moves
    if not planned:
        return looks
    with attempt.write() as tx:
        cache.refresh(tx)
        cache.lock_quotas(tx, (name for name, each in snapshot.sets.items() if each.compact))
        under_way = {each.target for each in operations.open_of_kind(tx, COMPACT)}
        if cache.cluster in under_way or not _still_sound(tx, snapshot, planned, pause_seconds):
            return [tx.now]
        request = Request(COMPACT, cache.cluster, CompactArgs(moves=planned))
        operations.add(tx, request)
        tx.operation = request.id
        moves.begin(tx, snapshot, request.id, planned)
    return looks


def _movable(tx: Tx, snapshot: Snapshot, pause_seconds: float) -> tuple[set[str], list[float]]:
    """Return the machines that may move now, and the times at which others may.

    A machine stays on a node for its group's `idle_seconds` at least, so none moves too often.
    One whose move failed is left alone for `pause_seconds`.
    """
    sets = [name for name, each in snapshot.sets.items() if each.compact and not each.protected]
    records = machine_sets.get_many(tx, sets).values()
    willing = [each.name for each in records if not (each.suspended or each.deleting)]
    held = claims.of_machines(tx, (m.name for name in willing for m in snapshot.replicas_of(name)))
    stuck = _out_of_budget(tx, snapshot, held)
    movable: set[str] = set()
    looks = [tx.now + pause_seconds] if stuck else []
    for claim in held:
        node = snapshot.node(claim.node)
        group = snapshot.node_groups.get(node.node_group or "") if node else None
        if group is None or claim.exclusive or claim.leaving or claim.machine_set in stuck:
            continue
        if claim.state == "running" and not claim.move:
            settled_at = (claim.running_since or 0) + group.manifest.idle_seconds
            if claim.stayed_at:
                settled_at = max(settled_at, claim.stayed_at + pause_seconds)
            if settled_at <= tx.now:
                movable.add(claim.machine)
            else:
                looks.append(settled_at)
        elif claim.state != "failed":
            looks.append(tx.now + group.manifest.idle_seconds)
    return movable, looks


def _out_of_budget(tx: Tx, snapshot: Snapshot, held: list[ClaimRecord]) -> set[str]:
    """Return the sets whose budgets allow no move, however long it waits."""
    one_each = {claim.machine_set: claim for claim in held if claim.state == "running"}
    return {
        name
        for name, claim in one_each.items()
        if snapshot.sets[name].disruption
        and (over := disruption.admit(tx, Stop(StopReason.MOVE, [claim])))
        and not over.clears
    }


def _still_sound(
    tx: Tx, snapshot: Snapshot, planned: Mapping[str, str], pause_seconds: float
) -> bool:
    sources = (snapshot.node(snapshot.machines[name].node or "") for name in planned)
    return (
        planned.keys() <= _movable(tx, snapshot, pause_seconds)[0]
        and all(node and not node.manifest.maintenance for node in sources)
        and not check_moves(snapshot, planned)
        and all(stays_on(snapshot, node) for node in planned.values())
    )
