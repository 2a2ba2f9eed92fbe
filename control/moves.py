"""Moving machines: `move`, `drain` and `rebalance`.

All the new nodes are claimed at once, since rules are judged on the final arrangement. Then a
handover for each machine waits for its set's budget, starts the new node, and releases the old.
"""

from collections import defaultdict
from collections.abc import Mapping

from ..models.errors import Cause, Conflict
from ..models.placement import Relocation, Stuck
from ..models.records import ClaimRecord, OperationRecord
from ..models.requests import Applied, Drain, Forceable, ItemResult, Move, NodeChoice
from ..scheduler.relocation import plan_evacuation, plan_move, plan_rebalance
from ..scheduler.snapshot import Snapshot
from ..store import claims, machine_sets, nodes, operations
from ..store.operations import Request, cluster_lane
from ..store.transaction import Tx
from . import endings, lookup, node_state, sets, tenancy

RELOCATIONS = ("move", "evacuate", "rebalance")


def request_move(tx: Tx, name: str, request: Move) -> str:
    machine = lookup.machine(tx, name)
    sets.require_unprotected(lookup.machine_set(tx, machine.machine_set), force=request.force)
    if request.to is not None:
        lookup.node(tx, request.to)
    args = {"machine": name, **request.model_dump()}
    operations.add(tx, new := Request("move", name, args, cluster_lane(machine.cluster)))
    return new.id


def request_rebalance(tx: Tx, name: str, request: Forceable) -> str:
    record = lookup.machine_set(tx, name)
    sets.require_unprotected(record, force=request.force)
    args = {"machine_set": name, **request.model_dump()}
    operations.add(tx, new := Request("rebalance", name, args, cluster_lane(record.cluster)))
    return new.id


def drain(tx: Tx, request: Drain) -> str:
    """The nodes are closed to new machines as of this transaction."""
    chosen = lookup.locked_nodes(tx, request)
    by_cluster: defaultdict[str, list[str]] = defaultdict(list)
    for node in chosen:
        by_cluster[node.cluster].append(node.name)
        if not node.draining:
            node_state.update(tx, node, draining=True)
    target = lookup.listed([node.name for node in chosen])
    operations.add(tx, parent := Request("drain", target, request.model_dump(mode="json")))
    for cluster, names in by_cluster.items():
        args = {"nodes": names, "force": request.force}
        part = Request("evacuate", lookup.listed(names), args, cluster_lane(cluster), parent.id)
        operations.add(tx, part)
    return parent.id


def undrain(tx: Tx, choice: NodeChoice) -> Applied:
    """Reopen the nodes, and call off a drain's moves from them that have not begun."""
    chosen = lookup.locked_nodes(tx, choice)
    items: list[ItemResult] = []
    for node in chosen:
        result = "updated" if node.draining else "unchanged"
        items.append(ItemResult(kind="Node", name=node.name, result=result))
        if node.draining:
            node_state.update(tx, node, draining=False)
    names = {node.name for node in chosen}
    drains = {each.id for each in operations.open_of_type(tx, "evacuate")}
    for each in operations.open_of_type(tx, "handover"):
        if each.parent in drains and each.args["from"] in names and each.step is None:
            endings.cancel(tx, each, Cause(code="superseded", message="its node was undrained"))
    return Applied(items=items, warnings=[], operations=[])


def unmovable(tx: Tx, operation: OperationRecord) -> list[Stuck]:
    """The machines concerned that must stay, for reasons that the scheduler does not know."""
    if operation.type == "evacuate":
        held = claims.on_nodes(tx, operation.args["nodes"])
    elif operation.type == "move":
        held = claims.of_machines(tx, [operation.target])
    else:
        held = claims.of_set(tx, operation.target)
    owners = machine_sets.get_many(tx, {claim.machine_set for claim in held})
    force = operation.args["force"]
    hosts = nodes.get_many(tx, (claim.node for claim in held if claim.exclusive))
    left_on = {
        n.name for n in hosts.values() if n.maintenance and n.credential and n.observed != "off"
    }

    def reason(claim: ClaimRecord) -> str | None:
        if claim.move:
            return "it is being moved there"
        if claim.state != "running":
            return f"it is not running, but {claim.state}"
        if owners[claim.machine_set].spec["protected"] and not force:
            return sets.protection(claim.machine_set)
        if claim.node in left_on and not force:
            return "its node is in maintenance, and would be left running a second copy"
        return None

    return [
        Stuck(machine=claim.machine, node=claim.node, reason=why)
        for claim in held
        if not claim.leaving and (why := reason(claim))
    ]


def decide(
    snapshot: Snapshot, operation: OperationRecord, staying: list[Stuck], solver_seconds: float
) -> Relocation:
    """Raises if the operation is refused as a whole."""
    if operation.type == "evacuate":
        found = (snapshot.node(name) for name in operation.args["nodes"])
        draining = [node.manifest.name for node in found if node and node.draining]
        staying = [each for each in staying if each.node in draining]
        leave = [each.machine for each in staying]
        planned = plan_evacuation(snapshot, draining, solver_seconds=solver_seconds, leave=leave)
        return Relocation(moves=planned.moves, stuck=[*planned.stuck, *staying])
    if staying:
        raise Conflict(
            f"{staying[0].machine} on {staying[0].node} cannot move: {staying[0].reason}"
        )
    if operation.type == "move":
        to = operation.args["to"]
        return plan_move(snapshot, operation.target, to, solver_seconds=solver_seconds)
    return plan_rebalance(snapshot, operation.target, solver_seconds=solver_seconds)


def begin(tx: Tx, snapshot: Snapshot, parent: OperationRecord, moves: Mapping[str, str]) -> None:
    old = {claim.machine: claim for claim in claims.of_machines(tx, moves) if not claim.leaving}
    claims.change(tx, list(old.values()), leaving=True)
    new: list[ClaimRecord] = []
    for machine, node in moves.items():
        args = {"machine": machine, "from": old[machine].node, "to": node}
        handover = Request("handover", machine, {**args, "force": parent.args.get("force", False)})
        handover.parent = parent.id
        operations.add(tx, handover)
        [claim] = tenancy.draft(snapshot, old[machine].machine_set, {machine: node})
        new.append(claim.model_copy(update={"state": "reserved", "move": handover.id}))
    tenancy.take(tx, snapshot, new)
    tenancy.announce(tx, snapshot, new, joining=False)
