"""A node's power and faults: each change with its event, and news for the planner."""

from typing import Any

from ..models.errors import Cause
from ..models.events import NodeFault, NodeMaintenance, NodePowerChanged, NodeRecovered
from ..models.fields import storable
from ..models.records import NodeRecord
from ..models.status import Level
from ..store import facts, node_groups, nodes
from ..store.transaction import Tx
from . import wakeups

POWER_FAULTS = ("power_timeout", "power_drift")
"""These last until the node is seen as wanted."""
START_FAULT = "start_failed"
"""This lasts until an operator switches the node on, or ends its maintenance."""

RELEASED = "released"
"""Wanted off, but only until somebody switches it on: then it is theirs."""

NO_FAULT: dict[str, Any] = {"fault_code": None, "fault_message": None}
NOT_IN_FLIGHT: dict[str, Any] = {"in_flight": None, "in_flight_until": None}


def level_of(request: str | None) -> Level | None:
    return None if request is None else "on" if request == "on" else "off"


def update(tx: Tx, node: NodeRecord, **columns: Any) -> None:
    """The node's cluster must be locked."""
    before = node.model_copy()
    after = node.model_copy(update=columns)
    # Off on the way through a reboot, or before a first start, is not down.
    down = (after.wanted, after.observed) == ("on", "off")
    unexpected = after.fault_code is not None or (before.observed == "on" and not before.in_flight)
    if not down or (unexpected and node.down_since is None):
        columns["down_since"] = tx.now if down else None
    if before.spared_by and not _is_spared(after):
        node_groups.bank_saving(tx, before)
        columns |= {"spared_by": None, "spared_at": None}
    nodes.change(tx, node, **columns)
    if node.maintenance != before.maintenance:
        announce_maintenance(tx, node)
    if node.observed != before.observed and node.observed and before.observed:
        changed = NodePowerChanged(node=node.name, power=node.observed, previous=before.observed)
        tx.emit(node.name, changed)
    if node.fault_code and node.fault_code != before.fault_code:
        message = node.fault_message or ""
        tx.emit(node.name, NodeFault(node=node.name, code=node.fault_code, message=message))
    elif before.fault_code and not node.fault_code:
        tx.emit(node.name, NodeRecovered(node=node.name, code=before.fault_code))

    was, now = _obstacles(before), _obstacles(node)
    watched = ("hardware", "fault_code", "node_group")
    if was != now or any(getattr(node, name) != getattr(before, name) for name in watched):
        tx.touch(node.cluster, "Node", [node.name])
    if was - now or node.hardware != before.hardware:
        wakeups.offer_capacity(tx, node.cluster)


def announce_maintenance(tx: Tx, node: NodeRecord) -> None:
    reason = node.maintenance_reason
    tx.emit(node.name, NodeMaintenance(node=node.name, maintenance=node.maintenance, reason=reason))


def wanting(request: str | None) -> dict[str, Any]:
    """The columns for a new wish, which overrules what audits had made of the old one."""
    return {"wanted": request, "restores": 0, "fenced": False}


def after_reading(node: NodeRecord, level: Level | None, now: float) -> dict[str, Any]:
    """The columns that a BMC's answer changes. `level` is None while the power is changing."""
    columns: dict[str, Any] = {}
    if node.in_flight and (level == level_of(node.in_flight) or now > (node.in_flight_until or 0)):
        columns |= NOT_IN_FLIGHT
    if level and level != node.observed:
        # A server that is on when first seen has been up for as long as we can tell.
        on_since = None if level == "off" else now if node.observed else 0
        columns |= {"observed": level, "observed_at": now, "on_since": on_since}
    if level == "on" and node.wanted == RELEASED:
        columns["wanted"] = None
    if level == "off" and node.ours and "on" not in (node.wanted, node.in_flight):
        columns["ours"] = False
    if node.fault_code in POWER_FAULTS:
        if node.wanted is None or level == level_of(node.wanted):
            columns |= NO_FAULT
    elif node.fault_code and node.fault_code != START_FAULT:
        columns |= NO_FAULT
    return columns


def after_fault(node: NodeRecord, cause: Cause) -> dict[str, Any]:
    if node.fault_code == cause.code:
        return {}
    return {"fault_code": cause.code, "fault_message": storable(cause.message)}


def out_of_maintenance(node: NodeRecord) -> dict[str, Any]:
    """Somebody has worked on the node, so it gets a fresh start."""
    mended = node.fault_code in (*POWER_FAULTS, START_FAULT)
    return {
        "maintenance": False,
        "maintenance_reason": None,
        "restores": 0,
        "fenced": False,
        **(NO_FAULT if mended else {}),
    }


def _is_spared(node: NodeRecord) -> bool:
    in_use = node.node_group or node.maintenance or facts.is_powered(node)
    return node.spared_by is not None and not in_use


def _obstacles(node: NodeRecord) -> set[str]:
    """What the node's state does to placement, apart from its claims."""
    found = {
        "fault": node.fault_code is not None or node.fenced,
        "found_on": facts.is_found_on(node),
        "powered": facts.is_powered(node),
        "maintenance": node.maintenance,
        "draining": node.draining,
        "closed": node.closed,
    }
    return {name for name, holds in found.items() if holds}
