"""The planning round's upkeep of node groups, before and after it places machines."""

from ...config.logs import get_logger
from ...control.lookup import listed
from ...control.node_groups import sizing
from ...control.operations import cancel
from ...control.snapshot_cache import ClusterCache
from ...models.errors import Cause
from ...models.operation_data import (
    BegunStep,
)
from ...models.operation_types import (
    ENLIST,
    RECONCILE,
    RESIZE,
    RETIRE,
)
from ...models.placement import ScaleUp
from ...models.records import OperationRecord
from ...scheduler.node_groups.autoscaler import in_words
from ...scheduler.snapshot import Snapshot
from ...store import node_groups, operations
from ...store.db.transaction import Tx
from ...store.operations import node_lane
from ..engine import children, outcomes
from ..engine.attempt import Attempt
from ..engine.outcomes import Cancelled, Outcome, Wait, ended
from . import compaction

log = get_logger(__name__)


def is_due(attempt: Attempt, snapshot: Snapshot) -> bool:
    asked = {operation.kind for operation in attempt.held}
    in_use = bool(snapshot.node_groups or snapshot.nodes.closed.any())
    return RESIZE in asked or (RECONCILE in asked and in_use)


def before_placement(attempt: Attempt, cache: ClusterCache) -> None:
    with attempt.write() as tx:
        cache.refresh(tx)
        sizing.prune(tx, attempt.runtime.settings, cache.snapshot)
    cache.bring_up_to_date(attempt.runtime.database)


def after_placement(attempt: Attempt, cache: ClusterCache, scale_up: ScaleUp) -> None:
    """Compact and resize the groups. This comes last, so that machines get the first pick."""
    cache.bring_up_to_date(attempt.runtime.database)
    looks = compaction.compact(attempt, cache, scale_up.needed)
    unneeded = _unneeded(attempt, cache.snapshot, scale_up)
    with attempt.write() as tx:
        cache.refresh(tx)
        sizing.resize_all(
            tx, cache.snapshot, needed=scale_up.needed, unneeded_groups=unneeded, looks=looks
        )
        for op in operations.of_kind(RESIZE, attempt.held):
            outcomes.store(tx, op.record, _conclude(tx, op.record))


def _unneeded(attempt: Attempt, snapshot: Snapshot, scale_up: ScaleUp) -> set[str]:
    if not any(group.auto_provisioned for group in snapshot.node_groups.values()):
        return set()
    try:
        return set(attempt.runtime.context.autoscaler.manager.remove_unneeded(snapshot, scale_up))
    except Exception as error:  # Third-party code must not stop the planner.
        log.error("the node group manager broke", cause=in_words(error))
        return set()


def _conclude(tx: Tx, resize: OperationRecord) -> Outcome:
    group = node_groups.get(tx, resize.target)
    if group is None:
        return Cancelled(cancel.superseded(f"node group {resize.target} was removed"))
    if waiting := children.wait(tx, resize.id, BegunStep()):
        return waiting
    members = node_groups.member_names(tx, [group.name])[group.name]
    if any(e.kind in (ENLIST, RETIRE) for e in operations.open_in(tx, map(node_lane, members))):
        return Wait("its servers' power to change", 1, BegunStep())
    error = children.first_failure(operations.children(tx, resize.id))
    if error is None and not group.upcoming and node_groups.size(tx, group) < group.target_size:
        error = Cause(code="unschedulable", message=group.reason or f"it has {listed(members)}")
    result = {"target_size": group.target_size, "nodes": members, "reason": group.reason}
    return ended(result, error)
