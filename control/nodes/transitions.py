"""Every change of a node's row, each named for the event that causes it.

The node's cluster must be locked. `_apply` stores a change, emits its events and tells the planner.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ...models.bmc import Boot, Hardware
from ...models.errors import Cause
from ...models.events import (
    NodeFault,
    NodeFenced,
    NodeMaintenance,
    NodePowerChanged,
    NodeRecovered,
)
from ...models.fields import storable
from ...models.records import NodeRecord, is_found_on, is_powered
from ...models.states import LEVELS, DesiredPower, PowerRequest
from ...models.status import Level
from ...store import node_groups, node_writes, nodes
from ...store.db.transaction import Tx
from ..operations import triggers
from . import conditions
from .conditions import POWER_FAULTS, START_FAULT

Columns = dict[str, Any]

STEADY_SECONDS = 600
"""A node that stays as wanted for this long has its restores back."""

_NO_FAULT: Columns = {"fault_code": None, "fault_message": None}
_NOT_IN_FLIGHT: Columns = {"in_flight": None, "in_flight_until": None}
# All that we knew of a node's power was about the system at its old address.
_ANOTHER_SYSTEM: Columns = {
    **dict.fromkeys(("wanted", "observed", "observed_at", "on_since", "down_since"), None),
    **dict.fromkeys(("ours", "boot_set", "media_set", "fenced"), False),
    **_NOT_IN_FLIGHT,
    **_NO_FAULT,
    "restores": 0,
}

# Manifests


def manifests_applied(
    tx: Tx, added: Sequence[Mapping[str, Any]], edited: Sequence[tuple[NodeRecord, Columns]]
) -> None:
    """Store the columns that manifests decide, for new nodes and for edited ones."""
    changes = [(old, _edited(old, row)) for old, row in edited]
    node_writes.replace(tx, [new for _, new in changes])
    node_writes.add(tx, added)
    for old, new in changes:
        if old.maintenance != new.maintenance:
            _announce_maintenance(tx, new)
        vars(old).update(vars(new))


def _changes_system(old: NodeRecord, row: Mapping[str, Any]) -> bool:
    return (old.bmc_origin, old.bmc_path) != (row["bmc_origin"], row["bmc_path"])


def _edited(old: NodeRecord, row: Columns) -> NodeRecord:
    columns = {**row, "macs": nodes.macs_of(row["spec"], old.hardware)}
    new = old.model_copy(update=columns | (_ANOTHER_SYSTEM if _changes_system(old, row) else {}))
    if old.maintenance == new.maintenance:
        return new
    return new.model_copy(update=_into_maintenance(new) if new.maintenance else _back_in_use(new))


def deleted(tx: Tx, node: NodeRecord) -> None:
    node_writes.remove(tx, node.name)


# Readings


def power_observed(
    tx: Tx, node: NodeRecord, level: Level | None, now: float, *, only_news: bool = False
) -> None:
    """Store an operation's own reading. `level` is None while the power is changing."""
    columns = _after_reading(node, level, now)
    if level and not only_news:
        columns["observed_at"] = now
    if columns or not only_news:
        _apply(tx, node, **columns)


def surveyed(tx: Tx, node: NodeRecord, answer: Level | Cause | None) -> None:
    """Store what an audit read, or why it could not."""
    _apply(tx, node, **survey_changes(node, answer, tx.now))


def survey_changes(node: NodeRecord, answer: Level | Cause | None, now: float) -> Columns:
    if isinstance(answer, Cause):
        return _after_fault(node, answer)
    columns = _after_reading(node, answer, now)
    steady = answer == node.observed and now - (node.observed_at or now) > STEADY_SECONDS
    if node.restores and steady and answer == LEVELS[node.wanted]:
        columns["restores"] = 0
    return columns


def inspected(tx: Tx, node: NodeRecord, hardware: Hardware) -> None:
    found = hardware.model_dump()
    macs = nodes.macs_of(node.spec, found)
    _apply(tx, node, hardware=found, macs=macs, **_after_reading(node, None, tx.now))


def _after_reading(node: NodeRecord, level: Level | None, now: float) -> Columns:
    columns: Columns = {}
    if node.in_flight and (level == LEVELS[node.in_flight] or now > (node.in_flight_until or 0)):
        columns |= _NOT_IN_FLIGHT
    if level and level != node.observed:
        # A server that is on when first seen has been up for as long as we can tell.
        on_since = None if level == "off" else now if node.observed else 0
        columns |= {"observed": level, "observed_at": now, "on_since": on_since}
    if level == "on" and node.wanted == "released":
        columns["wanted"] = None
    if level == "off" and node.ours and "on" not in (node.wanted, node.in_flight):
        columns["ours"] = False
    if node.fault_code in POWER_FAULTS:
        if node.wanted is None or level == LEVELS[node.wanted]:
            columns |= _NO_FAULT
    elif node.fault_code and node.fault_code != START_FAULT:
        columns |= _NO_FAULT
    return columns


# Power


def action_begun(
    tx: Tx, node: NodeRecord, desired: DesiredPower | None, disrupted_by: str | None
) -> None:
    """A power action or reprovision has passed its gates. A restore desires nothing new."""
    _apply_news(tx, node, {**(_desiring(desired) if desired else {}), "disrupted_by": disrupted_by})


def action_succeeded(tx: Tx, node: NodeRecord, desired: DesiredPower | None) -> None:
    """The server did as it was told, which clears more faults than a reading can."""
    mended = node.fault_code != START_FAULT or node.observed == "on"
    _apply_news(tx, node, (_desiring(desired) if desired else {}) | (_NO_FAULT if mended else {}))


def action_previewed(tx: Tx, node: NodeRecord, desired: DesiredPower) -> None:
    """In a dry run, count the node as switched, without waking the planner."""
    node_writes.change(tx, node, wanted=desired)


def action_cancelled(tx: Tx, node: NodeRecord) -> None:
    """Desire what the server is, or is about to be, so that no audit finishes the action."""
    coming = node.in_flight or node.observed
    # A graceful shutdown may yet be obeyed or ignored.
    _apply(tx, node, wanted=None if coming == "soft-off" else coming)


def request_stored(
    tx: Tx, node: NodeRecord, request: PowerRequest, until: float, boot: Boot | None
) -> None:
    """A request is about to go to the BMC, after `boot` is set."""
    columns: Columns = {"in_flight": request, "in_flight_until": until}
    if boot:
        columns |= {"boot_set": True, "media_set": node.media_set or bool(boot.image)}
    _apply(tx, node, **columns)


def request_refused(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, **_NOT_IN_FLIGHT)


def start_begun(tx: Tx, node: NodeRecord) -> None:
    """We are starting it for a machine or a node group, which makes it ours."""
    _apply(tx, node, ours=True, **_desiring("on"))


def seen_serving(tx: Tx, node: NodeRecord) -> None:
    """It is on and holds a running machine, so it is to stay on."""
    _apply(tx, node, wanted="on")


def shutdown_begun(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, **_desiring("soft-off"))


def released(tx: Tx, node: NodeRecord, *, boot_cleared: bool) -> None:
    """It was shut down because nothing needs it any more."""
    cleared = {"boot_set": False, "media_set": False} if boot_cleared else {}
    _apply(tx, node, wanted="released", ours=False, **cleared)


def clear_desired_power(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, wanted=None)


def abandoned(tx: Tx, node: NodeRecord) -> None:
    """It was freed without a shutdown, so it may still be running somebody's data."""
    _apply(tx, node, ours=False, wanted=None)


def restore_requested(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, restores=node.restores + 1)


def _desiring(desired: DesiredPower | None) -> Columns:
    """A new desired power overrules what audits had made of the old one."""
    return {"wanted": desired, "restores": 0, "fenced": False}


# Failures


def record_fault(tx: Tx, node: NodeRecord, cause: Cause) -> None:
    """Make the node faulty, if it is to blame for `cause`."""
    if conditions.blames_node(cause):
        _apply(tx, node, **_after_fault(node, cause))


def start_aborted(tx: Tx, node: NodeRecord, cause: Cause, *, still_needed: bool) -> None:
    if not still_needed and node.wanted == "on":
        clear_desired_power(tx, node)
    if cause.code in ("power_timeout", "bmc_unsupported", "bmc_forbidden"):
        # The BMC answers, so no later reading would show that this is mended.
        _apply(tx, node, **_after_fault(node, Cause(code=START_FAULT, message=cause.message)))
    else:
        record_fault(tx, node, cause)


def fenced(tx: Tx, node: NodeRecord, machines: list[str], *, exclusive: bool) -> None:
    _apply(tx, node, **{**_desiring("off" if exclusive else None), "fenced": True})
    tx.emit(node.name, NodeFenced(node=node.name, machines=machines))


def unfenced(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, **_desiring("on"))


def machine_replaced(tx: Tx, node: NodeRecord, machine: str, *, exclusive: bool) -> None:
    reason = node.maintenance_reason or f"{machine} was replaced"
    wanted = "off" if node.credential and exclusive else None
    _apply(tx, node, maintenance=True, maintenance_reason=reason, wanted=wanted, ours=False)


def _after_fault(node: NodeRecord, cause: Cause) -> Columns:
    if node.fault_code == cause.code:
        return {}
    return {"fault_code": cause.code, "fault_message": storable(cause.message)}


# Maintenance and draining


def enter_maintenance(tx: Tx, node: NodeRecord, reason: str | None) -> None:
    _apply(tx, node, **_into_maintenance(node, reason))


def leave_maintenance(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, **_back_in_use(node))


def held_for_wiping(tx: Tx, node: NodeRecord, machine: str) -> None:
    reason = node.maintenance_reason or f"held for wiping: {machine} ran here"
    _apply(tx, node, maintenance=True, maintenance_reason=reason)


def set_draining(tx: Tx, node: NodeRecord, draining: bool) -> None:
    _apply_news(tx, node, {"draining": draining})


def _into_maintenance(node: NodeRecord, reason: str | None = None) -> Columns:
    reason = reason or node.maintenance_reason
    return {"maintenance": True, "maintenance_reason": reason, "fenced": False}


def _back_in_use(node: NodeRecord) -> Columns:
    """Somebody has worked on the node, so its lasting faults are cleared."""
    mended = node.fault_code in (*POWER_FAULTS, START_FAULT)
    fresh = {"maintenance": False, "maintenance_reason": None, "restores": 0, "fenced": False}
    return fresh | (_NO_FAULT if mended else {})


# Node groups


def joined_group(tx: Tx, node: NodeRecord, group: str, *, closed: bool) -> None:
    _apply(tx, node, node_group=group, closed=closed, idle_since=tx.now)


def became_idle(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, idle_since=tx.now)


def enlisted(tx: Tx, node: NodeRecord) -> None:
    """Its group has switched it on, with no machine for it yet."""
    _apply(tx, node, wanted="on", idle_since=tx.now)


def retirement_begun(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, closed=True)


def left_group(tx: Tx, node: NodeRecord, *, disown: bool = False, abandon: bool = False) -> None:
    """`disown` makes it somebody's if it is on, and `abandon` also clears its desired power."""
    columns: Columns = {"node_group": None, "closed": False, "idle_since": None}
    columns |= {"ours": False} if disown or abandon else {}
    columns |= {"wanted": None} if abandon else {}
    # Only a server that has run can be said to have been switched off.
    switched_off = node.observed == "off" and node.wanted not in (None, "on")
    usable = node.manifest.spare and not (node.fault_code or node.maintenance)
    if switched_off and usable and node.spared_by is None:
        columns |= {"spared_by": node.node_group, "spared_at": tx.now}
    _apply(tx, node, **columns)


def ceased_to_be_spare(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, spared_by=None)


# The one writer


def _apply_news(tx: Tx, node: NodeRecord, columns: Columns) -> None:
    if any(getattr(node, name) != value for name, value in columns.items()):
        _apply(tx, node, **columns)


def _apply(tx: Tx, node: NodeRecord, **columns: Any) -> None:
    tx.require_lock(node.cluster)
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
    node_writes.change(tx, node, **columns)

    _announce(tx, before, node)
    was, now = _obstacles(before), _obstacles(node)
    watched = ("hardware", "fault_code", "node_group")
    if was != now or any(getattr(node, name) != getattr(before, name) for name in watched):
        tx.touch(node.cluster, "Node", [node.name])
    if was - now or node.hardware != before.hardware:
        triggers.offer_capacity(tx, node.cluster)


def _announce(tx: Tx, before: NodeRecord, node: NodeRecord) -> None:
    if node.maintenance != before.maintenance:
        _announce_maintenance(tx, node)
    if node.observed != before.observed and node.observed and before.observed:
        changed = NodePowerChanged(node=node.name, power=node.observed, previous=before.observed)
        tx.emit(node.name, changed)
    if node.fault_code and node.fault_code != before.fault_code:
        message = node.fault_message or ""
        tx.emit(node.name, NodeFault(node=node.name, code=node.fault_code, message=message))
    elif before.fault_code and not node.fault_code:
        tx.emit(node.name, NodeRecovered(node=node.name, code=before.fault_code))


def _announce_maintenance(tx: Tx, node: NodeRecord) -> None:
    reason = node.maintenance_reason
    tx.emit(node.name, NodeMaintenance(node=node.name, maintenance=node.maintenance, reason=reason))


def _is_spared(node: NodeRecord) -> bool:
    in_use = node.node_group or node.maintenance or is_powered(node)
    return node.spared_by is not None and not in_use


def _obstacles(node: NodeRecord) -> set[str]:
    """Return what the node's state does to placement, apart from its claims."""
    found = {
        "fault": node.fault_code is not None or node.fenced,
        "found_on": is_found_on(node),
        "powered": is_powered(node),
        "maintenance": node.maintenance,
        "draining": node.draining,
        "closed": node.closed,
    }
    return {name for name, holds in found.items() if holds}
