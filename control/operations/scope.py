"""Finds the clusters that an operation may change, which are the ones that a cancel locks."""

from collections.abc import Collection, Iterable

from ...models import operation_types as types
from ...models.records import OperationRecord
from ...store import clusters, machine_sets, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import CLUSTER_LANE, NODE_LANE, Op


def clusters_of(tx: Tx, operation: OperationRecord) -> Collection[str]:
    """Return the clusters of an operation and of its children, also of those still to be added.

    A node with an open operation or a claim cannot change cluster, so the answer stays true.
    """
    kind = operation.kind
    if kind.lane != "own":
        return _of_lanes(tx, [operation])
    if kind in (types.DISCOVER, types.SURVEY, types.DELAYED):
        return ()
    if kind in (types.HEALTH_SURVEY, types.HARDWARE_LOG, types.LOCATE):
        return ()
    if kind in (types.POWER_MANY, types.DRAIN):
        # These get all their children in the transaction that adds them.
        return _of_lanes(tx, operations.children(tx, operation.id, only_open=True))
    if kind is types.REPLACE:
        found = _of_lanes(tx, operations.children(tx, operation.id, only_open=True))
        return found | nodes.clusters_among(tx, [Op(types.REPLACE, operation).args.node])
    if kind is types.HANDOVER:
        move = Op(types.HANDOVER, operation).args
        return nodes.clusters_among(tx, [move.source, move.to])
    if kind in (types.SOLVE, types.ROLLOUT):
        return [each.cluster for each in machine_sets.get_many(tx, [operation.target]).values()]
    if kind is types.COMPACT:
        return [operation.target]
    if kind is types.PROVISION:
        return [Op(types.PROVISION, operation).args.cluster]
    return clusters.names(tx)


def _of_lanes(tx: Tx, records: Iterable[OperationRecord]) -> set[str]:
    lanes = {record.lane for record in records}

    def names(prefix: str) -> set[str]:
        return {lane.removeprefix(prefix) for lane in lanes if lane.startswith(prefix)}

    return names(CLUSTER_LANE) | nodes.clusters_among(tx, names(NODE_LANE))
