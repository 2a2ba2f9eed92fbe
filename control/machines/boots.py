"""Every change of a boot, each named for the event that causes it.

A boot begins when we switch a server on into a profile, and ends with the host's report. The
node's cluster must be locked, or shared by the holder of the node's lease.
"""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...models.bmc import Boot
from ...models.boot_profiles import BootProfile, BootStatus, BootStep
from ...models.errors import Cause, Conflict
from ...models.events import MachineBooted, MachineBootFailed
from ...models.operations import moment
from ...models.records import BootRecord, ClaimRecord, NodeRecord
from ...store import boots, claims, sealed
from ...store.db.transaction import Tx
from .. import availability, lookup
from . import readiness, transitions

REPEAT_SECONDS = 120
"""How long a script is repeated when no fetch of a file will show that the host has moved on."""

_STALLED: dict[BootStep, str] = {
    "started": "the host did not fetch its script. Check the DHCP server, and that the node has "
    "the host's MAC address, serial number or UUID",
    "script": "the host fetched its script, but no file. Check the kernel, initrd and args",
    "files": "the host fetched its files, but did not report to ready_url",
}


class _Start(NamedTuple):
    claim: ClaimRecord
    profile: str
    operation: str | None
    on_since: float = 0


# Beginning


def switching_on(
    tx: Tx, node: NodeRecord, held: Sequence[ClaimRecord], boot: Boot | None, operation: str
) -> None:
    """An operation tells a server to start from `boot`, or has seen it do so.

    A second call keeps the token, and starts the clock again.
    """
    if boot and boot.profile:
        on_since = node.on_since or 0
        tx.gather(_begin, [_Start(claim, boot.profile, operation, on_since) for claim in held])
    elif boot is None:
        tx.gather(_withdraw_scripts, [claim.node for claim in held if _profile_of(claim)])


def boots_always(claim: ClaimRecord) -> bool:
    boot = claim.boot_source
    return claim.state == "running" and bool(boot and boot.profile and boot.always)


def restarted_by_itself(tx: Tx, held: Sequence[ClaimRecord]) -> None:
    """A host asks for a script though we did not start it. With `always`, it has a new boot."""
    always = filter(boots_always, held)
    _begin(tx, [_Start(claim, name, None) for claim in always if (name := _profile_of(claim))])


def _profile_of(claim: ClaimRecord) -> str | None:
    return claim.boot.get("profile") if claim.boot else None


def _begin(tx: Tx, starts: list[_Start]) -> None:
    stored = sealed.get_many(tx, "BootProfile", {start.profile for start in starts})
    limits = {name: each.read_as(BootProfile).timeout_seconds for name, each in stored.items()}
    earlier = boots.on_nodes(tx, (start.claim.node for start in starts))
    new: list[BootRecord] = []
    for claim, profile, operation, on_since in starts:
        boot = earlier.get(claim.node)
        if boot and operation and boot.operation == operation:
            if boot.state == "booting":
                new.append(boot.model_copy(update={"deadline": tx.now + boot.timeout_seconds}))
            elif boot.state == "done":
                # The host was quicker than its BMC, and its report must count for this start.
                new.append(boot.model_copy(update={"since": max(tx.now, on_since)}))
            continue
        # A profile that was deleted while a reprovision waited leaves no time.
        seconds = limits.get(profile, 0)
        new.append(
            BootRecord(
                node=claim.node,
                machine=claim.machine,
                id=secrets.token_hex(8),
                operation=operation,
                profile=profile,
                revision=stored[profile].revision if profile in stored else None,
                state="booting",
                step="started",
                since=tx.now,
                timeout_seconds=seconds,
                deadline=tx.now + seconds,
            )
        )
    boots.save(tx, new)


def _withdraw_scripts(tx: Tx, nodes: list[str]) -> None:
    """A plain start must not land in the installer. The installed system may still report."""
    boots.change(tx, found := list(boots.on_nodes(tx, nodes).values()), script_until=0)
    for boot in found:
        if (boot.state, boot.step) == ("booting", "started"):
            _give_up(tx, boot, "its server was restarted before the host fetched its script")


# The host's steps


def script_fetched(tx: Tx, boot: BootRecord, profile: BootProfile, revision: int) -> None:
    if boot.step != "started":
        return
    until = None if profile.files else tx.now + REPEAT_SECONDS
    boots.change(tx, [boot], step="script", since=tx.now, revision=revision, script_until=until)
    if not (profile.reports or profile.files):
        _done(tx, boot)


def file_fetched(tx: Tx, boot: BootRecord, profile: BootProfile) -> None:
    """Its kernel runs, so a host that asks for the script again has restarted."""
    boots.change(tx, [boot], step="files", since=tx.now, script_until=0)
    if not profile.reports:
        _done(tx, boot)


def reported(tx: Tx, boot: BootRecord) -> None:
    boots.change(tx, [boot], step="reported", since=tx.now)
    _done(tx, boot)


def vouched_for(tx: Tx, machine: str) -> None:
    """The machine was reported ready through the API, which stands in for its boot's report."""
    held = (claim for claim in claims.of_machines(tx, [machine]) if not claim.leaving)
    for boot, overdue in boots.current(tx, (claim.node for claim in held if _profile_of(claim))):
        if boot.step == "started":
            # Whatever is running is not known to be the profile.
            if boot.state == "booting" and not overdue and boot.offers_script(tx.now):
                message = f"{machine} has yet to fetch the script of BootProfile {boot.profile}"
                raise Conflict(message, code="not_running")
            boots.change(tx, [boot], revision=None)
        if boot.state != "done":
            reported(tx, boot)


def _done(tx: Tx, boot: BootRecord) -> None:
    if boot.state == "done":
        return
    boots.change(tx, [boot], state="done", error=None)
    claim = _claim_of(tx, boot)
    tx.emit(boot.machine, MachineBooted(**_of(boot, claim), revision=boot.revision))
    owner = lookup.machine_set(tx, claim.machine_set)
    if boot.step == "reported" and owner.ready_mode == "report":
        transitions.host_answered(tx, [claim])
    availability.review_checks(tx, [owner])
    readiness.changed(tx, [claim])


# Failing


def failed(tx: Tx, boot: BootRecord, cause: Cause) -> None:
    boots.change(tx, [boot], state="failed", error=cause.model_dump())
    claim = _claim_of(tx, boot)
    tx.emit(boot.machine, MachineBootFailed(**_of(boot, claim), step=boot.step, error=cause))
    availability.review_checks(tx, [lookup.machine_set(tx, claim.machine_set)])
    readiness.changed(tx, [claim])


def operation_aborted(tx: Tx, node: str, operation: str, cause: Cause, *, may_go_on: bool) -> None:
    """End the boot that an operation began, unless its host is under way and `may_go_on`."""
    boot = boots.on_nodes(tx, [node]).get(node)
    if boot is None or boot.operation != operation or boot.state != "booting":
        return
    if boot.step == "started" or not may_go_on:
        _give_up(tx, boot, cause.message)


def _give_up(tx: Tx, boot: BootRecord, why: str) -> None:
    message = f"the boot of {boot.profile} was given up: {why}"
    failed(tx, boot, Cause(code="boot_failed", message=message))


def fail_overdue(tx: Tx, nodes: Iterable[str]) -> None:
    """Store and announce what their status already shows."""
    for boot, overdue in boots.current(tx, nodes):
        if overdue:
            failed(tx, boot, _stalled(boot))


def _stalled(boot: BootRecord) -> Cause:
    message = f"in {boot.timeout_seconds:g} s, {_STALLED[boot.step]}"
    return Cause(code="boot_stalled", message=message)


# Shared by the above


def statuses(tx: Tx, held: Iterable[ClaimRecord]) -> dict[str, BootStatus]:
    """Return the status of these claims' boots, by node."""
    found = boots.current(tx, (claim.node for claim in held if _profile_of(claim)))
    return {
        boot.node: BootStatus(
            profile=boot.profile,
            revision=boot.revision,
            state="failed" if overdue else boot.state,
            step=boot.step,
            since=moment(boot.since),
            error=_stalled(boot) if overdue else boot.cause,
        )
        for boot, overdue in found
    }


def _claim_of(tx: Tx, boot: BootRecord) -> ClaimRecord:
    return next(claim for claim in claims.on_node(tx, boot.node) if claim.machine == boot.machine)


def _of(boot: BootRecord, claim: ClaimRecord) -> dict[str, str]:
    return {
        "machine": boot.machine,
        "machine_set": claim.machine_set,
        "node": boot.node,
        "profile": boot.profile,
    }
