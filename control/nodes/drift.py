"""Stores an audit's readings, and restores the power of nodes that have drifted."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ...config.settings import Settings
from ...models.errors import Cause
from ...models.events import NodePowerDrifted
from ...models.operation_types import REPLACE
from ...models.records import NodeRecord
from ...models.requests import Power
from ...models.states import LEVELS
from ...models.status import Level
from ...store import claims, machine_sets, nodes, operations, pauses
from ...store.db.transaction import Tx
from .. import availability
from . import conditions, transitions
from .power import power_request


class Reading(NamedTuple):
    node: NodeRecord
    """As it was before its BMC was asked."""
    answer: Level | Cause | None
    """None while the power is changing."""

    @property
    def shows_drift(self) -> bool:
        return self.answer in ("on", "off") and has_drifted(self.node, self.answer)


def has_drifted(node: NodeRecord, level: object) -> bool:
    left_alone = node.maintenance or node.outage or node.in_flight
    managed = node.wanted not in (None, "released") and not left_alone
    return managed and level != LEVELS[node.wanted]


def without_desired_power(tx: Tx, records: Iterable[NodeRecord]) -> set[str]:
    """Return those that run a machine but have no desired power, as after an adoption."""
    # One whose shutdown timed out may yet obey it, and must not be switched back on.
    names = (
        node.name
        for node in records
        if not (node.wanted or node.fenced or node.maintenance or conditions.would_not_stop(node))
    )
    return {claim.node for claim in claims.on_nodes(tx, names) if claim.state == "running"}


def only_recorded(tx: Tx, settings: Settings, records: Collection[NodeRecord]) -> set[str]:
    """Return those whose drift is not to be restored, by their sets' choice or by the setting."""
    held = claims.on_nodes(tx, (node.name for node in records))
    owners = machine_sets.manifests(tx, {claim.machine_set for claim in held})
    choices: defaultdict[str, set[str]] = defaultdict(set)
    for claim in held:
        choices[claim.node].add(owners[claim.machine_set].power_drift or settings.power_drift)

    def is_recorded(node: NodeRecord) -> bool:
        found = choices[node.name] or {settings.power_drift}
        # Where the sets on a node differ, the choice that leaves it on wins.
        return "restore" not in found if node.wanted == "on" else "record" in found

    return {node.name for node in records if is_recorded(node)}


def restorable(tx: Tx, settings: Settings, drifted: Iterable[NodeRecord]) -> set[str]:
    sound = [node for node in drifted if node.fault_code is None]
    if not sound or pauses.get(tx):
        return set()
    # A replacement needs its server to stay off.
    replacing = {op.args.node for op in operations.open_of_kind(tx, REPLACE) if not op.step}
    return {node.name for node in sound} - replacing - only_recorded(tx, settings, sound)


def record(tx: Tx, settings: Settings, readings: Sequence[Reading]) -> list[Reading]:
    """Store the readings that are still current. Return those, each with its node as it now is."""
    names = [reading.node.name for reading in readings]
    current = nodes.get_many(tx, names)
    busy = operations.busy_nodes(tx, names, parked_too=False)
    stored: list[Reading] = []
    for before, answer in readings:
        node = current.get(before.name)
        # A reading taken before or during a newer command says nothing of the power now.
        if node is None or node.revision != before.revision:
            continue
        if node.name in busy:
            transitions.bmc_surveyed(tx, node, answer)
        else:
            transitions.surveyed(tx, node, answer)
            stored.append(Reading(node, answer))

    seen_on = {n.name: n for n, answer in stored if answer == "on" and n.in_flight is None}
    for name in without_desired_power(tx, seen_on.values()):
        transitions.seen_serving(tx, seen_on[name])
    earlier = {before.name: before.observed for before, _ in readings}
    drifted = [each.node for each in stored if each.shows_drift]
    news = {node.name for node in drifted if node.observed != earlier[node.name]}
    restore(tx, settings, drifted, announce=news)
    availability.announce_on_nodes(tx, current)
    return stored


def restore(
    tx: Tx, settings: Settings, drifted: Sequence[NodeRecord], announce: Collection[str] = ()
) -> None:
    """Restore those that may be restored. Those in `announce` get an event in any case."""
    allowed = restorable(tx, settings, drifted)
    for node in drifted:
        wanted, observed = LEVELS[node.wanted], str(node.observed)
        restoring = node.name in allowed and node.restores < settings.drift_restores
        if restoring or node.name in announce:
            drift = NodePowerDrifted(
                node=node.name, wanted=str(wanted), observed=observed, restoring=restoring
            )
            tx.emit(node.name, drift)
        if restoring:
            transitions.restore_requested(tx, node)
            request = power_request(node.name, Power.model_validate({"action": node.wanted}))
            request.routine = True
            operations.add(tx, request)
        elif node.name in allowed:
            message = (
                f"{node.name} is {observed}, though restored to {wanted} {node.restores} times"
            )
            fault = Cause(code=conditions.DRIFT_FAULT, message=message)
            transitions.record_fault(tx, node, fault, wanted)
