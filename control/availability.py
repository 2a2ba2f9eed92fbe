"""Whether a machine is up, down or unknown. Budgets, status, blast radius and metrics ask here."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..models.events import MachineSetDegraded, MachineSetRecovered
from ..models.placement import Standing
from ..models.records import SetRecord
from ..models.status import Availability
from ..scheduler.reports.blast_radius import Whereabouts
from ..store import claims, machine_availability, machine_sets
from ..store.db import notifications
from ..store.db.transaction import Tx
from ..store.machine_availability import Cause, MachineRow


class Verdict(NamedTuple):
    availability: Availability
    reason: str | None
    degrades: bool = False
    """It is no step of planned work, so the set is announced as degraded."""


VERDICTS: dict[Cause, Verdict] = {
    "up": Verdict("up", None),
    "stopping": Verdict("down", "it is stopping"),
    "pending": Verdict("down", "it has no node"),
    "starting": Verdict("down", "it is starting"),
    "switching": Verdict("down", "it is being switched off or restarted"),
    "not_ready": Verdict("down", "it came on less than min_ready_seconds ago"),
    "boot_under_way": Verdict("down", "it is booting its profile"),
    "booting": Verdict("down", "its host has not answered since it was started"),
    "asking": Verdict("down", "its hooks are preparing it to stop"),
    "returning": Verdict("down", "its hooks have not agreed that it is back"),
    "outage": Verdict("down", "its node is inside an outage", degrades=True),
    "boot_failed": Verdict("down", "its boot has failed", degrades=True),
    "unready": Verdict("down", "its host is not ready", degrades=True),
    "hook_failed": Verdict("down", "its hooks never agreed that it was back", degrades=True),
    "failed": Verdict("down", "it failed to start", degrades=True),
    "fenced": Verdict("down", "its node has failed, and was fenced", degrades=True),
    "off": Verdict("down", "its server was last seen off", degrades=True),
    "silent": Verdict("unknown", "its BMC is not answering", degrades=True),
    "maintenance": Verdict("unknown", "its node is in maintenance", degrades=True),
    "stop_sent": Verdict("unknown", "a stop was sent, and may yet take effect", degrades=True),
    "unread": Verdict("unknown", "its BMC has not been read yet"),
    "unprobed": Verdict("unknown", "its host has not been probed yet"),
}

READY: tuple[Cause, ...] = ("up", "asking", "returning", "hook_failed")
"""Only a hook, if anything, keeps such a machine from being up."""
_DETAILED: tuple[Cause, ...] = ("outage", "unready", "asking", "returning", "hook_failed")
_BOOT_STEPS = {
    "started": "the host has not fetched its script",
    "script": "the host has its script, but no file",
    "files": "the host has its files, but has not reported",
}
_COMING_BACK: tuple[Cause, ...] = (
    *("starting", "unread", "unprobed"),
    *("boot_under_way", "booting", "asking", "returning"),
)


def of_machines(tx: Tx, names: Iterable[str]) -> dict[str, Verdict]:
    rows = machine_availability.of_machines(tx, names)
    return {name: VERDICTS[row.cause]._replace(reason=reason(row)) for name, row in rows.items()}


def reason(row: MachineRow) -> str | None:
    """Return why the machine is not up."""
    why = VERDICTS[row.cause].reason
    if row.detail and row.cause in ("boot_under_way", "boot_failed"):
        return f"{why}: {_BOOT_STEPS.get(row.detail, row.detail)}"
    return f"{why}: {row.detail}" if row.detail and row.cause in _DETAILED else why


def count_up(tx: Tx, sets: Iterable[str]) -> dict[str, int]:
    names = list(sets)
    counts = machine_availability.count_causes(tx, names)
    return {name: counts[name]["up"] for name in names}


def exceptions(tx: Tx) -> dict[str, Whereabouts]:
    """Return the machines that are not simply up on their nodes, for a blast radius."""
    rows = machine_availability.exceptions(tx)
    return {row.machine: Whereabouts(row.node, VERDICTS[row.cause].availability) for row in rows}


def standings(tx: Tx, machine_set: str) -> list[Standing]:
    """Return the set's machines as its disruption budget sees them."""
    return list(map(standing, machine_availability.of_set(tx, machine_set)))


def standings_against(tx: Tx, machine_set: str, going: list[str]) -> list[Standing]:
    """Return only what decides whether these machines may go: they, and those that are not up."""
    return list(map(standing, machine_availability.not_up(tx, machine_set, going)))


def standing(row: MachineRow) -> Standing:
    is_on = row.cause in ("up", "not_ready")
    on_its_way = bool(row.wanted_on and (row.cause == "switching" or row.restoring))
    return Standing(
        machine=row.machine,
        node=row.node,
        labels=row.labels or {},
        up_since=row.up_since if is_on else None,
        reported_ready=row.cause == "up",
        coming_back=is_on or on_its_way or row.cause in _COMING_BACK,
        unknown=VERDICTS[row.cause].availability == "unknown",
        serving=row.cause == "asking" and not row.awaits_hook,
    )


def standings_for_remedy(tx: Tx, machine_set: str, going: list[str]) -> list[Standing]:
    """A host that does not answer us may be serving others, so rebooting it takes budget.

    Other such hosts do not count, or two of them would keep each other from being rebooted.
    """
    rows = machine_availability.not_up(tx, machine_set, going)
    judged = (row for row in rows if row.cause != "unready" or row.machine in going)
    return [replace(standing(row), serving=row.machine in going) for row in judged]


def review_checks(tx: Tx, sets: Iterable[SetRecord]) -> None:
    """Have the workers see which hosts of these sets are now to be probed."""
    if any(record.ready_mode for record in sets):
        tx.topics.add(notifications.READY_CHECKS)


def announce_on_nodes(tx: Tx, nodes: Iterable[str]) -> None:
    """Announce what a change of these nodes has done to their machines' sets."""
    sets = {claim.machine_set for claim in claims.on_nodes(tx, nodes)}
    announce(tx, owners := machine_sets.get_many(tx, sets).values())
    review_checks(tx, owners)


def announce(tx: Tx, sets: Iterable[SetRecord]) -> None:
    """Emit an event for each set that has become degraded, or has all its machines up again."""
    records = {record.name: record for record in sets if not record.deleting}
    counts = machine_availability.count_causes(tx, records)
    for name, record in records.items():
        up = counts[name]["up"]
        degraded = up < record.replicas and (
            record.degraded or any(VERDICTS[cause].degrades for cause in counts[name])
        )
        if degraded != record.degraded:
            machine_sets.change(tx, name, degraded=degraded)
            event = MachineSetDegraded if degraded else MachineSetRecovered
            tx.emit(name, event(machine_set=name, available=up, replicas=record.replicas))
