"""Every change of a claim, each named for the event that causes it. `CLAIM_EDGES` has the rules.

The cluster must be locked throughout. For a start, it may be shared if the set is locked.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...models.bmc import Boot
from ...models.errors import Cause, Conflict
from ...models.events import (
    GroupJoined,
    GroupLeft,
    MachineFailed,
    MachinePlaced,
    MachineReady,
    MachineReleased,
    MachineRunning,
    MachineSetReady,
    MachineUnready,
)
from ...models.operation_data import NodeArgs
from ...models.operation_types import START, STOP
from ...models.records import ClaimRecord, NodeRecord
from ...models.states import CLAIM_EDGES, ClaimState
from ...scheduler.snapshot import Snapshot
from ...store import claim_writes, claims, machine_sets, machines, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import Request
from .. import availability, disruption, hooks
from ..disruption import Stop, StopReason
from ..nodes import maintenance
from ..nodes import transitions as node_transitions
from ..operations import cancel, triggers
from ..teams import quota

_NOT_FAILING = dict.fromkeys(("unready_at", "unready_reason", "remedied_at"), None)

# Taking a node


def build_claims(
    snapshot: Snapshot, machine_set: str, assigned: Mapping[str, str]
) -> list[ClaimRecord]:
    """Make claims for one set's machines. Each keeps what the set asks now, despite edits."""
    manifest = snapshot.sets[machine_set]
    demand = snapshot.demand(manifest.flavor)
    model = ClaimRecord(
        machine="",
        node="",
        machine_set=machine_set,
        team=manifest.team,
        state="starting",
        exclusive=demand.exclusive,
        resources=dict(demand.resources),
        extra_specs=dict(demand.extra_specs),
        boot=manifest.boot and manifest.boot.model_dump(),
        take_running=manifest.take_running,
    )
    return [model.model_copy(update={"machine": m, "node": n}) for m, n in assigned.items()]


def bind(tx: Tx, snapshot: Snapshot, new: Sequence[ClaimRecord]) -> None:
    """Store new claims. One on a node with no BMC has nothing to start, and is running at once."""
    manifests = {claim.node: snapshot.known_node(claim.node).manifest for claim in new}
    for claim in new:
        if claim.state == "starting" and manifests[claim.node].bmc is None:
            claim.state, claim.running_since, claim.owns_power = "running", tx.now, claim.exclusive
        _require_edge(claim, None, claim.state)
    claim_writes.add(tx, new, {name: manifest.resources for name, manifest in manifests.items()})
    tx.touch(snapshot.cluster, "Machine", (claim.machine for claim in new))


def adopted(tx: Tx, snapshot: Snapshot, machine_set: str, assigned: Mapping[str, str]) -> None:
    new = build_claims(snapshot, machine_set, assigned)
    for claim in new:
        # It has been up for as long as we can tell, and must never see the set's installer.
        claim.state, claim.running_since, claim.boot = "running", 0, None
        claim.owns_power = claim.exclusive
    bind(tx, snapshot, new)
    machines.change_many(tx, assigned, adopted=True)
    announce_placed(tx, snapshot, new, joining=True)


def announce_placed(
    tx: Tx, snapshot: Snapshot, new: Sequence[ClaimRecord], *, joining: bool
) -> None:
    for claim in new:
        known = snapshot.machines.get(claim.machine)
        by_hand = known.joined if known else frozenset[str]()
        of_set = snapshot.sets[claim.machine_set].affinity_groups
        groups = sorted({*of_set, *by_hand})
        placed = MachinePlaced(**_of(claim), affinity_groups=groups, extra_specs=claim.extra_specs)
        tx.emit(claim.machine, placed)
        for group in of_set if joining else ():
            if group not in by_hand:
                tx.emit(group, GroupJoined(group=group, machine=claim.machine))
        if claim.state == "running":
            tx.emit(claim.machine, MachineRunning(**_of(claim), extra_specs=claim.extra_specs))


def team_changed(tx: Tx, machine_set: str, team: str | None) -> None:
    claim_writes.change(tx, claims.of_set(tx, machine_set), team=team)


# Starting


def request_starts(tx: Tx, new: Iterable[ClaimRecord], parent: str | None) -> list[str]:
    """Add one `start` for each node that has a starting claim among these."""
    starting = [claim for claim in new if claim.state == "starting"]
    requests = {
        claim.node: Request(START, claim.node, NodeArgs(node=claim.node), parent=parent)
        for claim in starting
    }
    operations.add(tx, *requests.values())
    for claim in starting:
        claim.start = requests[claim.node].id
    claim_writes.save_starts(tx, starting)
    return [request.id for request in requests.values()]


def started_by(tx: Tx, node: str, start: str) -> list[ClaimRecord]:
    held = claims.on_node(tx, node)
    return [claim for claim in held if claim.state == "starting" and claim.start == start]


def took_power(tx: Tx, claim: ClaimRecord) -> None:
    """Its server may run for it from now on, and so must be seen off before it is freed."""
    claim_writes.change(tx, [claim], owns_power=claim.exclusive)


def mark_running(
    tx: Tx, started: Sequence[ClaimRecord], action: str = "start", *, skips_hooks: bool = False
) -> None:
    forgotten = dict.fromkeys(("ready_at", "answered_at", "error"), None) | _NOT_FAILING
    _enter(tx, started, "running", running_since=tx.now, boot_unfinished=False, **forgotten)
    hooks.expect_start(tx, started, action, only_if_owed=skips_hooks)
    for claim in started:
        tx.emit(claim.machine, MachineRunning(**_of(claim), extra_specs=claim.extra_specs))
    tx.gather(refresh_ready, {claim.machine_set for claim in started})


def mark_failed(tx: Tx, cluster: str, failed: Sequence[ClaimRecord], cause: Cause) -> None:
    _enter(tx, failed, "failed", error=cause.model_dump())
    tx.touch(cluster, "Machine", (claim.machine for claim in failed))
    for claim in failed:
        tx.emit(claim.machine, MachineFailed(**_of(claim), error=cause))
    refresh_ready(tx, {claim.machine_set for claim in failed})


def start_again(tx: Tx, cluster: str, claim: ClaimRecord, boot: Boot | None) -> str:
    _enter(tx, [claim], "starting", error=None, boot=boot and boot.model_dump())
    tx.touch(cluster, "Machine", [claim.machine])
    return request_starts(tx, [claim], None)[0]


def came_on_after_all(tx: Tx, cluster: str, claim: ClaimRecord) -> None:
    _enter(tx, [claim], "starting")
    mark_running(tx, [claim])
    tx.touch(cluster, "Machine", [claim.machine])


def reprovision_begun(tx: Tx, claim: ClaimRecord, boot: Boot) -> None:
    claim_writes.change(tx, [claim], boot=boot.model_dump(), boot_unfinished=True)


def reprovision_withdrawn(tx: Tx, held: Sequence[ClaimRecord], before: ClaimRecord) -> None:
    claim_writes.change(tx, held, boot=before.boot, boot_unfinished=before.boot_unfinished)


# Readiness


def reported_ready(tx: Tx, running: Sequence[ClaimRecord]) -> None:
    claim_writes.change(tx, running, ready_at=tx.now)


def host_answered(tx: Tx, running: Sequence[ClaimRecord]) -> None:
    claim_writes.change(tx, running, answered_at=tx.now, **_NOT_FAILING)
    for claim in running:
        tx.emit(claim.machine, MachineReady(**_of(claim)))


def host_failed(tx: Tx, failed: Sequence[tuple[ClaimRecord, str]]) -> None:
    claim_writes.save_unready(tx, failed)
    for claim, why in failed:
        tx.emit(claim.machine, MachineUnready(**_of(claim), message=why))


def host_changed(tx: Tx, running: Sequence[ClaimRecord]) -> None:
    """What the old address answered says nothing of the new one."""
    claim_writes.change(tx, running, answered_at=None, **_NOT_FAILING)


def reboot_prescribed(tx: Tx, claim: ClaimRecord) -> None:
    claim_writes.change(tx, [claim], remedied_at=tx.now)


# Moving


def moves_reserved(
    tx: Tx, snapshot: Snapshot, moves: Sequence[tuple[ClaimRecord, str, str]]
) -> None:
    """Reserve new nodes. Each move is the old claim, the new node and the handover's id."""
    claim_writes.change(tx, [old for old, _, _ in moves], leaving=True, returnable=True)
    new = [
        claim.model_copy(update={"state": "reserved", "move": handover})
        for old, node, handover in moves
        for claim in build_claims(snapshot, old.machine_set, {old.machine: node})
    ]
    bind(tx, snapshot, new)
    announce_placed(tx, snapshot, new, joining=False)


def move_started(tx: Tx, new: ClaimRecord, node: NodeRecord, handover: str) -> None:
    if node.credential is None:
        took_power(tx, new)
        mark_running(tx, [new])
    else:
        _enter(tx, [new], "starting")
        request_starts(tx, [new], handover)
        refresh_ready(tx, [new.machine_set])


def moved(tx: Tx, cluster: str, old: ClaimRecord, new: ClaimRecord, *, force: bool) -> None:
    """Give up the old copy. Unless forced, the machine returns to it if it cannot be stopped."""
    handover = new.move
    stop = Stop(StopReason.MOVED, [old], force)
    begin_release(tx, cluster, [old], handover, stop, returnable=not force)
    claim_writes.change(tx, [new], move=None)


def move_undone(tx: Tx, cluster: str, old: ClaimRecord, new: ClaimRecord) -> None:
    """Release the new copy, and leave the machine on its old node."""
    begin_release(tx, cluster, [new], None)
    _enter(tx, [old], "running", leaving=False, returnable=False, stayed_at=tx.now, error=None)
    refresh_ready(tx, [old.machine_set])
    triggers.wake_planner(tx, cluster)


# Giving a node up


def remove_machines(tx: Tx, cluster: str, names: Sequence[str], parent: str | None) -> None:
    if not names:
        return
    machines.change_many(tx, names, stopping=True, joined=None)
    tx.touch(cluster, "Machine", names)
    held = [claim for claim in claims.of_machines(tx, names) if claim.state != "stopping"]
    begin_release(tx, cluster, held, parent)
    hooks.forget(tx, held)
    operations.wake(tx, [claim.move for claim in held if claim.move])
    delete_stopped(tx, cluster, names)


def make_pending(
    tx: Tx, cluster: str, held: Sequence[ClaimRecord], stop: Stop | None = None
) -> None:
    """Release these claims, and have their machines placed anew under the same names."""
    if not held:
        return
    sets = machine_sets.get_many(tx, {claim.machine_set for claim in held})
    records = machines.get_many(tx, (claim.machine for claim in held))
    for claim in held:
        by_hand = records[claim.machine].joined or []
        of_set = [group for group in sets[claim.machine_set].groups if group not in by_hand]
        announce_leaving(tx, claim.machine, of_set)
    begin_release(tx, cluster, held, None, stop)
    refresh_ready(tx, sets)
    triggers.wake_planner(tx, cluster)


def announce_leaving(tx: Tx, machine: str, groups: Iterable[str]) -> None:
    for group in groups:
        tx.emit(group, GroupLeft(group=group, machine=machine))


def begin_release(
    tx: Tx,
    cluster: str,
    held: Sequence[ClaimRecord],
    parent: str | None,
    stop: Stop | None = None,
    *,
    returnable: bool = False,
) -> None:
    """Give up claims. An exclusive one is freed only once its server has been seen off."""
    if not held:
        return
    if over := disruption.admit(tx, stop or Stop(StopReason.RELEASE, held)):
        raise Conflict(over.message, code="disruption_budget")
    starts = {
        claim.start: claim.node for claim in held if claim.state == "starting" and claim.start
    }
    _enter(tx, held, "stopping", leaving=True, returnable=returnable, error=None)
    tx.touch(cluster, "Machine", (claim.machine for claim in held))

    why = cancel.superseded("the node's machine was released")
    for start in operations.get_many(tx, starts):
        if not started_by(tx, starts[start.id], start.id):
            cancel.cancel(tx, start, why)
    whole_nodes = [claim.node for claim in held if claim.exclusive]
    cancel.preempt(tx, whole_nodes, why, on_release=True)

    records = nodes.get_many(tx, whole_nodes)
    running = {c.node for c in held if c.exclusive and needs_shutdown(c, records[c.node])}
    operations.add(tx, *(_stop_request(node, parent) for node in sorted(running)))
    free(tx, cluster, [claim for claim in held if claim.node not in running])
    # Rules ignore a claim that is leaving, so others may fit already.
    triggers.offer_capacity(tx, cluster)
    quota.use_changed(tx, cluster, (claim.team for claim in held if claim.node in running))


def needs_shutdown(claim: ClaimRecord, node: NodeRecord) -> bool:
    """Automation leaves a node in maintenance as it is, and never stops a shared machine's."""
    return claim.owns_power and node.credential is not None and not node.maintenance


def keep_hold(tx: Tx, leaving: Sequence[ClaimRecord]) -> None:
    """Their nodes are held when freed, though the set no longer has `release: hold`."""
    claim_writes.change(tx, leaving, hold=True)


def stop_failed(tx: Tx, stopping: Sequence[ClaimRecord], cause: Cause) -> None:
    claim_writes.change(tx, stopping, error=cause.model_dump())


def stop_again(tx: Tx, stopping: Sequence[ClaimRecord], parents: Mapping[str, str]) -> None:
    """`parents` has the operation that waits for the stops of a set, if any, by name of set."""
    claim_writes.change(tx, stopping, error=None)
    operations.add(tx, *(_stop_request(c.node, parents.get(c.machine_set)) for c in stopping))


def _stop_request(node: str, parent: str | None) -> Request[NodeArgs]:
    return Request(STOP, node, NodeArgs(node=node), parent=parent)


def free(tx: Tx, cluster: str, freed: Sequence[ClaimRecord]) -> None:
    """Delete these claims, then any machine or set that was waiting only for that."""
    if not freed:
        return
    for claim in freed:
        _require_edge(claim, claim.state, None)
    claim_writes.remove(tx, freed)
    hooks.forget(tx, freed)
    names = [claim.machine for claim in freed]
    tx.touch(cluster, "Machine", names)
    for claim in freed:
        tx.emit(claim.machine, MachineReleased(**_of(claim)))
    _clear_desired_power(tx, freed)
    _report_second_copies(tx, freed)
    _hold_for_wiping(tx, freed)
    delete_stopped(tx, cluster, names)
    triggers.offer_capacity(tx, cluster)
    quota.use_changed(tx, cluster, (claim.team for claim in freed))


def delete_stopped(tx: Tx, cluster: str, stopping: Sequence[str]) -> None:
    """Delete those of these machines that hold nothing, and the deleted sets that are empty."""
    machines.remove_stopped(tx, stopping)
    for name in machine_sets.emptied(tx, cluster):
        machine_sets.remove(tx, name)
        tx.touch(cluster, "MachineSet", [name])


def _clear_desired_power(tx: Tx, freed: Sequence[ClaimRecord]) -> None:
    """Stop wanting a node on for machines that it no longer has."""
    names = {claim.node for claim in freed}
    empty = names - {claim.node for claim in claims.on_nodes(tx, names)}
    powered = {claim.node for claim in freed if claim.owns_power}
    shared = {claim.node for claim in freed if not claim.exclusive}
    for node in nodes.get_many(tx, empty).values():
        if node.node_group:
            node_transitions.became_idle(tx, node)
        if node.name in powered and (node.ours or node.wanted not in (None, "released")):
            node_transitions.abandoned(tx, node)
        elif node.wanted == "on" and node.name in shared:
            node_transitions.clear_desired_power(tx, node)


def _report_second_copies(tx: Tx, freed: Sequence[ClaimRecord]) -> None:
    """Give a condition to each server that may be on, though its machine lives on elsewhere."""
    powered = {claim.node: claim.machine for claim in freed if claim.owns_power}
    found = nodes.get_many(tx, powered).values()
    left_on = [node for node in found if node.credential and not disruption.is_seen_off(node)]
    living = machines.get_many(tx, (powered[node.name] for node in left_on))
    for node in left_on:
        if not living[powered[node.name]].stopping:
            node_transitions.left_running(tx, node, powered[node.name])


def _hold_for_wiping(tx: Tx, freed: Sequence[ClaimRecord]) -> None:
    """`release: hold` keeps a used disk from the next tenant."""
    used = [claim for claim in freed if claim.exclusive and claim.running_since is not None]
    owners = machine_sets.manifests(tx, {claim.machine_set for claim in used})
    held = {c.node: c.machine for c in used if c.hold or owners[c.machine_set].release == "hold"}
    for node in nodes.get_many(tx, held).values():
        node_transitions.held_for_wiping(tx, node, held[node.name])
    maintenance.cancel_put_off_starts(tx, list(held))


# Shared by the above


def refresh_ready(tx: Tx, sets: Iterable[str]) -> None:
    """Store whether each set has all its machines running, and announce one that now has."""
    records = machine_sets.get_many(tx, set(sets))
    availability.review_checks(tx, records.values())
    phases = machines.count_phases(tx, records)
    became: dict[bool, list[str]] = {True: [], False: []}
    for name, record in records.items():
        running = phases[name]["running"] + phases[name]["reserved"]
        ready = running == record.replicas and not record.deleting
        placed = running + phases[name]["starting"] + phases[name]["failed"]
        if record.reason and placed >= record.replicas and not record.suspended:
            machine_sets.change(tx, name, reason=None)
        if ready != record.ready:
            became[ready].append(name)
            if ready:
                tx.emit(name, MachineSetReady(machine_set=name, running=running))
    for ready, names in became.items():
        machine_sets.change_many(tx, names, ready=ready)
    availability.announce(
        tx, (r for r in records.values() if r.degraded or phases[r.name]["failed"])
    )


def _enter(tx: Tx, held: Sequence[ClaimRecord], state: ClaimState, **columns: Any) -> None:
    for claim in held:
        _require_edge(claim, claim.state, state)
    claim_writes.change(tx, held, state=state, **columns)


def _require_edge(claim: ClaimRecord, old: ClaimState | None, new: ClaimState | None) -> None:
    if new not in CLAIM_EDGES[old]:
        raise AssertionError(f"{claim.machine} on {claim.node} cannot go from {old} to {new}")


def _of(claim: ClaimRecord) -> dict[str, str]:
    return {"machine": claim.machine, "machine_set": claim.machine_set, "node": claim.node}
