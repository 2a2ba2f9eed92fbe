"""Stores an audit's readings, and restores the power of nodes that have drifted."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...config.settings import Settings
from ...models.errors import Cause
from ...models.events import NodePowerDrifted
from ...models.records import NodeRecord
from ...models.requests import Power
from ...models.states import LEVELS
from ...models.status import Level
from ...store import claims, nodes, operations
from ...store.db.transaction import Tx
from . import transitions
from .power import power_request


class Reading(NamedTuple):
    node: NodeRecord
    """As it was before its BMC was asked."""
    answer: Level | Cause | None
    """None while the power is changing."""


def without_desired_power(tx: Tx, records: Iterable[NodeRecord]) -> set[str]:
    """Return those that run a machine but have no desired power, as after an adoption."""
    names = (node.name for node in records if not (node.wanted or node.fenced or node.maintenance))
    return {claim.node for claim in claims.on_nodes(tx, names) if claim.state == "running"}


def is_news(settings: Settings, reading: Reading, now: float) -> bool:
    node, answer = reading
    if transitions.survey_changes(node, answer, now):
        return True
    return _has_drifted(node, answer) and _may_restore(settings, node)


def record(tx: Tx, settings: Settings, readings: Sequence[Reading]) -> int:
    """Store the readings that are still current, and return how many those are."""
    names = [reading.node.name for reading in readings]
    current = nodes.get_many(tx, names)
    busy = operations.busy_nodes(tx, names)
    undecided = without_desired_power(tx, current.values())
    recorded = 0
    for before, answer in readings:
        node = current.get(before.name)
        # A reading taken before or during a newer command says nothing of the node now.
        if node is None or node.revision != before.revision or node.name in busy:
            continue
        recorded += 1
        transitions.surveyed(tx, node, answer)
        if answer == "on" and node.name in undecided and node.in_flight is None:
            transitions.seen_serving(tx, node)
        if _has_drifted(node, answer):
            _handle_drift(tx, settings, node, is_new=node.observed != before.observed)
    return recorded


def _has_drifted(node: NodeRecord, answer: Level | Cause | None) -> bool:
    managed = node.wanted is not None and not node.maintenance and node.in_flight is None
    return managed and answer in ("on", "off") and answer != LEVELS[node.wanted]


def _may_restore(settings: Settings, node: NodeRecord) -> bool:
    return settings.power_drift == "restore" and node.fault_code is None


def _handle_drift(tx: Tx, settings: Settings, node: NodeRecord, *, is_new: bool) -> None:
    wanted, observed = str(LEVELS[node.wanted]), str(node.observed)
    may_restore = _may_restore(settings, node)
    restoring = may_restore and node.restores < settings.drift_restores
    if is_new or restoring:
        drift = NodePowerDrifted(
            node=node.name, wanted=wanted, observed=observed, restoring=restoring
        )
        tx.emit(node.name, drift)
    if restoring:
        transitions.restore_requested(tx, node)
        request = power_request(node.name, Power.model_validate({"action": node.wanted}))
        request.routine = True
        operations.add(tx, request)
    elif may_restore:
        message = f"{node.name} is {observed}, though restored to {wanted} {node.restores} times"
        transitions.record_fault(tx, node, Cause(code="power_drift", message=message))
