"""Requests audits, and the routine operations that a change sets off."""

from collections import defaultdict
from collections.abc import Iterable

from ...models.operation_data import AuditArgs, HealthSurveyArgs, ReconcileArgs, SurveyArgs
from ...models.operation_types import AUDIT, HEALTH_SURVEY, RECONCILE, SURVEY
from ...models.requests import AuditName
from ...store import machine_sets, node_groups, operations
from ...store.db.transaction import Tx, batches
from ...store.operations import Request, cluster_lane, new_id
from ...store.routing import Routes

SURVEY_NODES = 250


def request_audit(tx: Tx, name: AuditName, operation_id: str | None = None) -> str:
    new = Request(AUDIT, name, AuditArgs(name=name), id=operation_id or new_id())
    operations.add(tx, new)
    return new.id


def reconcile_request(
    cluster: str, parent: str | None = None, *, force: bool = False
) -> Request[ReconcileArgs]:
    args = ReconcileArgs(cluster=cluster, force=force)
    return Request(RECONCILE, cluster, args, cluster, parent, routine=True)


def wake_planner(tx: Tx, cluster: str) -> None:
    """Have every set of a locked cluster looked at again."""
    if not operations.any_queued(tx, RECONCILE, lane=cluster_lane(cluster)):
        operations.add(tx, reconcile_request(cluster))


def wake_if_in_use(tx: Tx, cluster: str) -> None:
    """Wake the planner after a change that any set or node group may have to answer."""
    if machine_sets.any_in(tx, cluster) or node_groups.any_in(tx, cluster):
        wake_planner(tx, cluster)


def offer_capacity(tx: Tx, cluster: str) -> None:
    """Wake the planner if machines are pending, after a change that may have made room."""
    if machine_sets.any_pending(tx, cluster):
        wake_planner(tx, cluster)


def survey(tx: Tx, nodes: Iterable[str], parent: str | None = None, delay: float = 0) -> None:
    """Have these nodes' BMCs read, in batches that each go to the worker with their sessions."""
    requests = (
        Request(SURVEY, _span(batch), SurveyArgs(nodes=batch), None, parent, True, delay)
        for batch in _by_worker(tx, nodes)
    )
    operations.add(tx, *requests)


def survey_health(
    tx: Tx, nodes: Iterable[str], parent: str | None = None, *, with_log: bool = False
) -> None:
    """Have these nodes' sensors read, in the same batches."""
    batched = (HealthSurveyArgs(nodes=batch, with_log=with_log) for batch in _by_worker(tx, nodes))
    requests = (Request(HEALTH_SURVEY, _span(a.nodes), a, None, parent, True) for a in batched)
    operations.add(tx, *requests)


def _by_worker(tx: Tx, nodes: Iterable[str]) -> list[list[str]]:
    if not (names := list(nodes)):
        return []
    routes = Routes(tx)
    shares: defaultdict[str | None, list[str]] = defaultdict(list)
    for name, key in routes.keys_of(names).items():
        shares[routes.of(SURVEY.queue, key)].append(name)
    return [batch for share in shares.values() for batch in batches(share, SURVEY_NODES)]


def _span(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]}..{names[-1]}"
