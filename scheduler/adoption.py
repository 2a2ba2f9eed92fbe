"""Makes running servers machines of a set, where they are."""

from collections.abc import Sequence

from ..models.errors import Conflict
from ..models.manifests import MachineSet
from ..models.placement import Adoption
from .checker import overdrawn, violations
from .filters import room_filters
from .planner import new_machines
from .snapshot import Snapshot


def plan_adoption(snapshot: Snapshot, set_name: str, nodes: Sequence[str]) -> Adoption:
    """One machine on each node, or an error. Only a claim stands in the way; rules are reported."""
    machine_set, nodes = snapshot.machine_set(set_name), list(dict.fromkeys(nodes))
    _require_room(snapshot, machine_set, nodes)
    replicas = snapshot.replicas_of(set_name)
    pending = [machine for machine in replicas if machine.node is None][: len(nodes)]
    new = new_machines(snapshot, set_name, len(nodes) - len(pending))
    assign = {machine.name: node for machine, node in zip(pending + new, nodes, strict=True)}
    with snapshot.trial():
        over = overdrawn(snapshot, assign)
        snapshot.put_machines(new)
        snapshot.apply_moves(assign)
        broken = violations(snapshot, [set_name])
    return Adoption(
        create=[machine.name for machine in new],
        assign=assign,
        replicas=max(machine_set.replicas, len(replicas) + len(new)),
        violations=[each for each in broken if not assign.keys().isdisjoint(each.machines)] + over,
    )


def _require_room(snapshot: Snapshot, machine_set: MachineSet, nodes: Sequence[str]) -> None:
    filters = [each for each in room_filters(snapshot, machine_set) if each.name != "found_on"]
    for name in nodes:
        facts = snapshot.known_node(name)
        if facts.closed:
            raise Conflict(f"node {name} is joining or leaving a node group", code="in_use")
        for each in filters:
            if reason := each.why_not(facts):
                raise Conflict(f"node {name} {reason}", code="in_use")
