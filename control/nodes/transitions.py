"""Every change of a node's row, each named for the event that causes it.

The node's cluster must be locked, or shared by the holder of the node's lease. `_apply` stores a
change, emits its events and tells the planner.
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
from ...models.initial_state import InitialNode
from ...models.records import NodeRecord, is_found_on, is_powered
from ...models.states import LEVELS, Condition, DesiredPower, Hold, HoldSource, PowerRequest
from ...models.status import Level
from ...store import claims, node_groups, node_writes, nodes
from ...store.db.transaction import Tx
from ..operations import triggers
from . import conditions
from .conditions import FENCED_FAULT, SECOND_COPY_FAULT, START_FAULT

Columns = dict[str, Any]

STEADY_SECONDS = 600
"""A node that stays as wanted for this long has its restores back."""

_NOT_IN_FLIGHT: Columns = {"in_flight": None, "in_flight_until": None}
# All that we knew of a node's power and hardware was about the system at its old address.
_ANOTHER_SYSTEM: Columns = {
    **dict.fromkeys(("wanted", "observed", "observed_at", "on_since", "down_since"), None),
    **dict.fromkeys(("ours", "boot_set", "media_set", "fenced", "silent"), False),
    "off_for_outage": False,
    **dict.fromkeys(("conditions", "fault_code", "fault_message", "hardware"), None),
    **_NOT_IN_FLIGHT,
    "restores": 0,
}

# Manifests


def manifests_applied(
    tx: Tx, added: Sequence[Columns], edited: Sequence[tuple[NodeRecord, Columns]]
) -> None:
    """Store the columns that manifests decide, for new nodes and for edited ones."""
    changes = [(old, _edited(tx, old, row)) for old, row in edited]
    node_writes.replace(tx, [new for _, new in changes])
    held = any(row["maintenance"] for row in added)
    holds = [_new_hold(tx, "manifest").model_dump()] if held else None
    node_writes.add(tx, ({**row, "holds": holds if row["maintenance"] else None} for row in added))
    for old, new in changes:
        _announce(tx, old, new)
        vars(old).update(vars(new))


def _changes_system(old: NodeRecord, row: Mapping[str, Any]) -> bool:
    return (old.bmc_origin, old.bmc_path) != (row["bmc_origin"], row["bmc_path"])


def _edited(tx: Tx, old: NodeRecord, row: Columns) -> NodeRecord:
    new = old.model_copy(update=row | (_ANOTHER_SYSTEM if _changes_system(old, row) else {}))
    new.macs = nodes.macs_of(new.spec, new.hardware)
    if old.maintenance == new.maintenance:
        return new
    holds = [_new_hold(tx, "manifest")] if new.maintenance else []
    return new.model_copy(update=_with_holds(tx, new, holds))


def seeded(tx: Tx, node: NodeRecord, state: InitialNode, holds: Sequence[Hold]) -> None:
    """Give a new node the state that it had in the database that it was exported from."""
    columns = _with_holds(tx, node, [*node.current_holds, *holds]) if holds else {}
    found = state.hardware and state.hardware.model_dump()
    columns |= {"hardware": found, "macs": nodes.macs_of(node.spec, found)}
    _apply(tx, node, **columns, draining=state.draining, ours=state.started)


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


def bmc_surveyed(tx: Tx, node: NodeRecord, answer: Level | Cause | None) -> None:
    """Store only whether the BMC answered, since an operation may be changing the power."""
    if isinstance(answer, Cause):
        _apply_news(tx, node, _after_failure(node, answer, tx.now))
    else:
        left = conditions.after_reading(node.current_conditions, None)
        _apply_news(tx, node, _with_conditions(node, left))


def survey_changes(node: NodeRecord, answer: Level | Cause | None, now: float) -> Columns:
    if isinstance(answer, Cause):
        return _after_failure(node, answer, now)
    columns = _after_reading(node, answer, now)
    steady = answer == node.observed and now - (node.observed_at or now) > STEADY_SECONDS
    if node.restores and steady and answer == LEVELS[node.wanted]:
        columns["restores"] = 0
    settled = answer == "off" and columns.get("in_flight", node.in_flight) is None
    if settled and node.wanted == "on" and not (node.maintenance or node.outage or node.down_since):
        columns["down_since"] = now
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
    in_flight = columns.get("in_flight", node.in_flight)
    if level == "on" and node.wanted == "released" and in_flight is None:
        columns["wanted"] = None
    if level == "off" and node.ours and "on" not in (node.wanted, node.in_flight):
        columns["ours"] = False
    # Off proves nothing while a request to start may still take effect.
    proven = None if (level, in_flight) == ("off", "on") else level
    left = conditions.after_reading(node.current_conditions, proven)
    replaced = [hold for hold in node.current_holds if hold.source == "replacement"]
    if replaced and level == "on" and node.wanted == "released":
        message = f"{node.name} is on, though {replaced[0].reason}: it may run a second copy"
        left = conditions.adding(left, Cause(code=SECOND_COPY_FAULT, message=message), now)
    return columns | _with_conditions(node, left)


# Power


def action_begun(
    tx: Tx, node: NodeRecord, desired: DesiredPower | None, disrupted_by: str | None
) -> None:
    """A power action or reprovision has passed its gates. A restore desires nothing new."""
    _apply_news(tx, node, {**(_desiring(desired) if desired else {}), "disrupted_by": disrupted_by})


def action_withdrawn(tx: Tx, node: NodeRecord, before: NodeRecord) -> None:
    """Its BMC refused an action's first request, so the action has not begun after all."""
    # An adoption or the end of maintenance may have given up the desired power meanwhile.
    wanted = node.wanted if node.wanted in (None, "released") else before.wanted
    _apply_news(tx, node, {"wanted": wanted, "disrupted_by": None})


def action_succeeded(tx: Tx, node: NodeRecord, desired: DesiredPower | None) -> None:
    """The server did as it was told, which clears more conditions than a reading can."""
    _apply_news(tx, node, (_desiring(desired) if desired else {}) | _after_action(node))


def action_previewed(tx: Tx, node: NodeRecord, desired: DesiredPower) -> None:
    """In a dry run, count the node as switched, without waking the planner."""
    node_writes.change(tx, node, wanted=desired)


def stop_abandoned(tx: Tx, node: NodeRecord) -> None:
    """A stop has failed or was cancelled, so nothing may carry it out later."""
    if node.wanted in ("off", "soft-off"):
        _apply(tx, node, wanted=_as_it_will_be(node) if node.in_flight != "on" else None)


def release_failed(tx: Tx, node: NodeRecord) -> None:
    """Its machine has left, though its stop never began. Nothing may start that copy again."""
    if node.wanted == "on":
        _apply(tx, node, wanted=_as_it_will_be(node))


def start_cancelled(tx: Tx, node: NodeRecord) -> None:
    """A power-on or a reboot was cancelled half-way, so no audit may finish it."""
    if node.wanted == "on" and (node.in_flight or node.observed) != "on":
        _apply(tx, node, wanted=_as_it_will_be(node))


def _as_it_will_be(node: NodeRecord) -> DesiredPower | None:
    """Return `released` for a server that is off or about to be, which no audit enforces."""
    # A graceful shutdown may yet be obeyed or ignored.
    return "released" if (node.in_flight or node.observed) == "off" else None


def boot_about_to_be_set(tx: Tx, node: NodeRecord, boot: Boot) -> None:
    _apply_news(tx, node, {"boot_set": True, "media_set": node.media_set or bool(boot.image)})


def request_stored(tx: Tx, node: NodeRecord, request: PowerRequest, until: float) -> None:
    """A request is about to go to the BMC."""
    _apply(tx, node, in_flight=request, in_flight_until=until)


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
    _apply(tx, node, wanted="released", ours=False, **cleared, **_after_action(node))


def clear_desired_power(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, wanted=None)


def adopted(tx: Tx, node: NodeRecord) -> None:
    """What we had wanted of it, and failed to get, is void now that it is said to be serving."""
    left = conditions.after_maintenance(node.current_conditions)
    _apply(tx, node, wanted=None, **_with_conditions(node, left))


def abandoned(tx: Tx, node: NodeRecord) -> None:
    """It was freed without a shutdown, so it may still be running somebody's data."""
    _apply(tx, node, ours=False, wanted=None)


def restore_requested(tx: Tx, node: NodeRecord) -> None:
    _apply(tx, node, restores=node.restores + 1)


def _desiring(desired: DesiredPower | None) -> Columns:
    """A new desired power overrules what audits had made of the old one."""
    return {"wanted": desired, "restores": 0}


# Failures


def record_fault(tx: Tx, node: NodeRecord, cause: Cause, missed: Level | None = None) -> None:
    """Give the node a condition, if it is to blame for `cause`."""
    if conditions.blames_node(cause):
        _apply_news(tx, node, _after_failure(node, cause, tx.now, missed))


def start_aborted(tx: Tx, node: NodeRecord, cause: Cause, *, still_needed: bool) -> None:
    if not still_needed and node.wanted == "on":
        clear_desired_power(tx, node)
    if cause.code in ("power_timeout", "bmc_unsupported", "bmc_forbidden"):
        # The BMC answers, so no later reading would show that this is mended.
        record_fault(tx, node, Cause(code=START_FAULT, message=cause.message))
    else:
        record_fault(tx, node, cause)


def fenced(tx: Tx, node: NodeRecord, machines: list[str], *, exclusive: bool) -> None:
    """Nothing switches it on any more. If somebody does, it is no longer fenced."""
    cause = Cause(code=FENCED_FAULT, message=f"{node.name} has failed, and was fenced")
    desired = _desiring("released" if exclusive else None)
    _apply(tx, node, **desired, **_after_failure(node, cause, tx.now))
    tx.emit(node.name, NodeFenced(node=node.name, machines=machines))


def left_running(tx: Tx, node: NodeRecord, machine: str) -> None:
    message = f"{node.name} may be running a second copy of {machine}: it was not seen off"
    record_fault(tx, node, Cause(code=SECOND_COPY_FAULT, message=message))


def machine_replaced(tx: Tx, node: NodeRecord, machine: str, *, exclusive: bool) -> None:
    hold = _new_hold(tx, "replacement", f"{machine} was replaced")
    wanted = "released" if node.credential and exclusive else None
    holds = _with_holds(tx, node, [*node.current_holds, hold])
    _apply(tx, node, **holds, wanted=wanted, ours=False)


def _after_failure(
    node: NodeRecord, cause: Cause, now: float, missed: Level | None = None
) -> Columns:
    missed = None if conditions.is_of_the_bmc(cause.code) else missed
    return _with_conditions(node, conditions.adding(node.current_conditions, cause, now, missed))


def _after_action(node: NodeRecord) -> Columns:
    return _with_conditions(node, conditions.after_action(node.current_conditions, node.observed))


def _with_conditions(node: NodeRecord, found: Sequence[Condition]) -> Columns:
    """Return the columns that store these conditions, or none if the node has just these."""
    if found == node.current_conditions:
        return {}
    return {
        "conditions": [each.model_dump() for each in found] or None,
        "fault_code": found[0].type if found else None,
        "fault_message": found[0].message if found else None,
        "fenced": any(each.type == FENCED_FAULT for each in found),
        "silent": any(conditions.is_of_the_bmc(each.type) for each in found),
    }


# Maintenance and draining


def hold_placed(
    tx: Tx, node: NodeRecord, reason: str | None, selector: dict[str, list[str]] | None
) -> None:
    hold = _new_hold(tx, "request", reason).model_copy(update={"selector": selector})
    _apply(tx, node, **_with_holds(tx, node, [*node.current_holds, hold]))


def held_by_manifest(tx: Tx, node: NodeRecord) -> None:
    """Its manifest asks for maintenance, which must outlast the holds that it has already."""
    if not any(hold.source == "manifest" for hold in node.current_holds):
        _apply(tx, node, **_with_holds(tx, node, [*node.current_holds, _new_hold(tx, "manifest")]))


def held_for_wiping(tx: Tx, node: NodeRecord, machine: str) -> None:
    hold = _new_hold(tx, "wiping", f"held for wiping: {machine} ran here")
    _apply(tx, node, **_with_holds(tx, node, [*node.current_holds, hold]))


def holds_ended(tx: Tx, node: NodeRecord, ended: Sequence[Hold]) -> None:
    _apply(tx, node, **_with_holds(tx, node, [h for h in node.current_holds if h not in ended]))


def outage_changed(tx: Tx, node: NodeRecord, outage: str | None) -> None:
    """It has lost its last supply to this outage or, with None, has one again."""
    back = {"resumed_at": tx.now, "restores": 0, "off_for_outage": False}
    _apply(tx, node, outage=outage, **({} if outage else back))


def outage_shutdown_begun(tx: Tx, node: NodeRecord) -> None:
    """It stays wanted on. Only the outage keeps audits from restoring that."""
    _apply(tx, node, off_for_outage=True, **_desiring("on"))


def set_draining(tx: Tx, node: NodeRecord, draining: bool) -> None:
    _apply_news(tx, node, {"draining": draining})


def _new_hold(tx: Tx, source: HoldSource, reason: str | None = None) -> Hold:
    by = tx.actor.name if tx.actor and source in ("request", "manifest") else None
    return Hold(reason=reason, by=by, since=tx.now, source=source)


def _with_holds(tx: Tx, node: NodeRecord, holds: Sequence[Hold]) -> Columns:
    columns: Columns = {
        "holds": [hold.model_dump() for hold in holds] or None,
        "maintenance": bool(holds),
        "maintenance_reason": "; ".join(hold.reason for hold in holds if hold.reason) or None,
        "down_since": None,
    }
    if holds:
        return columns
    # Whoever worked on it may have switched it on, and the end of that work must not undo it.
    wanted = "released" if LEVELS[node.wanted] == "off" else node.wanted
    if node.fenced and any(claim.state == "running" for claim in claims.on_node(tx, node.name)):
        wanted = "on"  # An operator took it over before its machine was replaced.
    left = conditions.after_maintenance(node.current_conditions)
    return (
        columns
        | {"restores": 0, "wanted": wanted, "resumed_at": tx.now}
        | _with_conditions(node, left)
    )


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
    # Time counts toward remediation only while we can see the node, and may act on it.
    out_of_sight = after.silent or after.maintenance or after.outage
    if (after.wanted, after.observed) != ("on", "off") or out_of_sight:
        columns["down_since"] = None
    if before.spared_by and not _is_spared(after):
        node_groups.bank_saving(tx, before)
        columns |= {"spared_by": None, "spared_at": None}
    node_writes.change(tx, node, **columns)

    _announce(tx, before, node)
    was, now = _obstacles(before), _obstacles(node)
    watched = ("hardware", "fault_code", "outage", "node_group")
    if was != now or any(getattr(node, name) != getattr(before, name) for name in watched):
        tx.touch(node.cluster, "Node", [node.name])
    if was - now or node.hardware != before.hardware:
        tx.gather(_offer_capacity, [node.cluster])


def _offer_capacity(tx: Tx, clusters: Sequence[str]) -> None:
    for cluster in set(clusters):
        triggers.offer_capacity(tx, cluster)


def _announce(tx: Tx, before: NodeRecord, node: NodeRecord) -> None:
    name = node.name
    if node.holds != before.holds:
        reason = node.maintenance_reason
        tx.emit(name, NodeMaintenance(node=name, maintenance=node.maintenance, reason=reason))
    if node.observed != before.observed and node.observed and before.observed:
        tx.emit(name, NodePowerChanged(node=name, power=node.observed, previous=before.observed))
    had = {each.type for each in before.current_conditions}
    for new in (each for each in node.current_conditions if each.type not in had):
        tx.emit(name, NodeFault(node=name, code=new.type, message=new.message))
    if before.fault_code and not node.fault_code:
        tx.emit(name, NodeRecovered(node=name, code=before.fault_code))


def _is_spared(node: NodeRecord) -> bool:
    in_use = node.node_group or node.maintenance or is_powered(node)
    return node.spared_by is not None and not in_use


def _obstacles(node: NodeRecord) -> set[str]:
    """Return what the node's state does to placement, apart from its claims."""
    found = {
        "fault": node.fault_code is not None,
        "found_on": is_found_on(node),
        "powered": is_powered(node),
        "maintenance": node.maintenance,
        "outage": node.outage is not None,
        "draining": node.draining,
        "closed": node.closed,
    }
    return {name for name, holds in found.items() if holds}
