"""A claim's life, from being taken to being freed. The cluster must be locked throughout."""

from collections.abc import Iterable, Sequence

from ..models.errors import Cause
from ..models.events import (
    GroupJoined,
    GroupLeft,
    MachineFailed,
    MachinePlaced,
    MachineReleased,
    MachineRunning,
    MachineSetReady,
)
from ..models.records import ClaimRecord, NodeRecord, OperationRecord
from ..scheduler.snapshot import Snapshot
from ..store import claims, machine_sets, machines, nodes, operations
from ..store.operations import Request, node_lane
from ..store.transaction import Tx
from . import node_state, wakeups


def draft(snapshot: Snapshot, machine_set: str, assigned: dict[str, str]) -> list[ClaimRecord]:
    """Claims for machines of one set. Each keeps what the set asks now, whatever it asks later."""
    manifest = snapshot.sets[machine_set]
    demand = snapshot.demand(manifest.flavor)
    model = ClaimRecord(
        machine="",
        node="",
        machine_set=machine_set,
        state="starting",
        exclusive=demand.exclusive,
        resources=dict(demand.resources),
        extra_specs=dict(demand.extra_specs),
        boot=manifest.boot and manifest.boot.model_dump(),
        take_running=manifest.take_running,
    )
    return [model.model_copy(update={"machine": m, "node": n}) for m, n in assigned.items()]


def take(tx: Tx, snapshot: Snapshot, new: Sequence[ClaimRecord]) -> None:
    """Store drafted claims, whose machines thereby join their sets' groups."""
    facts = {claim.node: snapshot.node(claim.node) for claim in new}
    manifests = {name: found.manifest for name, found in facts.items() if found}
    for claim in new:
        if claim.state == "starting" and manifests[claim.node].bmc is None:
            claim.state, claim.running_since, claim.owns_power = "running", tx.now, claim.exclusive
    claims.add(tx, new, {name: manifest.resources for name, manifest in manifests.items()})
    tx.touch(snapshot.cluster, "Machine", (claim.machine for claim in new))


def announce(tx: Tx, snapshot: Snapshot, new: Sequence[ClaimRecord], *, joining: bool) -> None:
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


def announce_leaving(tx: Tx, machine: str, groups: Iterable[str]) -> None:
    for group in groups:
        tx.emit(group, GroupLeft(group=group, machine=machine))


def stop_request(node: str, parent: str | None) -> Request:
    return Request("stop", node, {"node": node}, node_lane(node), parent)


def mark_running(tx: Tx, started: Sequence[ClaimRecord]) -> None:
    claims.change(tx, started, state="running", running_since=tx.now, ready_at=None, error=None)
    for claim in started:
        tx.emit(claim.machine, MachineRunning(**_of(claim), extra_specs=claim.extra_specs))
    refresh_ready(tx, {claim.machine_set for claim in started})


def mark_failed(tx: Tx, cluster: str, failed: Sequence[ClaimRecord], cause: Cause) -> None:
    claims.change(tx, failed, state="failed", error=cause.model_dump())
    tx.touch(cluster, "Machine", (claim.machine for claim in failed))
    for claim in failed:
        tx.emit(claim.machine, MachineFailed(**_of(claim), error=cause))
    refresh_ready(tx, {claim.machine_set for claim in failed})


def needs_shutdown(claim: ClaimRecord, node: NodeRecord) -> bool:
    """Automation leaves a node in maintenance as it is, and never stops a shared machine's."""
    return claim.owns_power and node.credential is not None and not node.maintenance


def free(tx: Tx, cluster: str, freed: Sequence[ClaimRecord]) -> None:
    """Delete these claims, then any machine or set that was waiting only for that."""
    if not freed:
        return
    claims.remove(tx, freed)
    names = [claim.machine for claim in freed]
    tx.touch(cluster, "Machine", names)
    for claim in freed:
        tx.emit(claim.machine, MachineReleased(**_of(claim)))
    _let_go(tx, freed)
    _hold_used(tx, freed)
    bury(tx, cluster, names)
    wakeups.offer_capacity(tx, cluster)


def bury(tx: Tx, cluster: str, stopping: Sequence[str]) -> None:
    machines.remove_stopped(tx, stopping)
    for name in machine_sets.emptied(tx, cluster):
        machine_sets.remove(tx, name)
        tx.touch(cluster, "MachineSet", [name])


def refresh_ready(tx: Tx, sets: Iterable[str]) -> None:
    records = machine_sets.get_many(tx, sets)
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


def _let_go(tx: Tx, freed: Sequence[ClaimRecord]) -> None:
    """Stop wanting a node on for machines that it no longer has."""
    names = {claim.node for claim in freed}
    empty = names - {claim.node for claim in claims.on_nodes(tx, names)}
    abandoned = {claim.node for claim in freed if claim.owns_power}
    shared = {claim.node for claim in freed if not claim.exclusive}
    for node in nodes.get_many(tx, empty).values():
        if node.node_group:
            node_state.update(tx, node, idle_since=tx.now)
        if node.name in abandoned and (node.ours or node.wanted == "on"):
            # It was not shut down, so it may still be running somebody's data.
            node_state.update(tx, node, ours=False, wanted=None)
        elif node.wanted == "on" and node.name in shared:
            node_state.update(tx, node, wanted=None)


def _hold_used(tx: Tx, freed: Sequence[ClaimRecord]) -> None:
    """`release: hold` keeps a used disk from the next tenant."""
    used = [claim for claim in freed if claim.exclusive and claim.running_since is not None]
    owners = machine_sets.get_many(tx, {claim.machine_set for claim in used})
    held = {c.node: c.machine for c in used if owners[c.machine_set].spec["release"] == "hold"}
    for node in nodes.get_many(tx, held).values():
        reason = node.maintenance_reason or f"held for wiping: {held[node.name]} ran here"
        node_state.update(tx, node, maintenance=True, maintenance_reason=reason)


def _of(claim: ClaimRecord) -> dict[str, str]:
    return {"machine": claim.machine, "machine_set": claim.machine_set, "node": claim.node}


def request_starts(tx: Tx, new: Iterable[ClaimRecord], parent: str | None) -> list[str]:
    """One operation for each node."""
    starting = [claim for claim in new if claim.state == "starting"]
    requests = {
        claim.node: Request(
            "start", claim.node, {"node": claim.node}, node_lane(claim.node), parent
        )
        for claim in starting
    }
    operations.add(tx, *requests.values())
    for claim in starting:
        claim.start = requests[claim.node].id
    claims.save_starts(tx, starting)
    return [request.id for request in requests.values()]


def started_by(tx: Tx, operation: OperationRecord) -> list[ClaimRecord]:
    held = claims.on_node(tx, operation.args["node"])
    return [claim for claim in held if claim.state == "starting" and claim.start == operation.id]
