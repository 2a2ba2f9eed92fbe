"""Makes running servers machines of a set, where they are."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from ..models.errors import Conflict, Invalid
from ..models.manifests import MachineSet, require_machine_names
from ..models.placement import Adoption, MachineFacts
from .checker import beyond_team, overdrawn, violations
from .constraints.filters import room_filters
from .planner import new_machines
from .snapshot import Snapshot


def plan_adoption(
    snapshot: Snapshot,
    set_name: str,
    nodes: Sequence[str],
    named: Mapping[str, str] = MappingProxyType({}),
) -> Adoption:
    """Gives each `named` machine its node, and each other of `nodes` a machine, or raises.

    Only a claim or the limits of the set's team stand in the way; broken rules are reported.
    """
    machine_set, replicas = snapshot.machine_set(set_name), snapshot.replicas_of(set_name)
    assign, spoken_for = _named_without_node(snapshot, set_name, named), set(named.values())
    nodes = [node for node in dict.fromkeys(nodes) if node not in spoken_for]
    new = [MachineFacts(name, set_name) for name in assign if name not in snapshot.machines]
    pending = [each for each in replicas if each.node is None and each.name not in assign]
    pending = pending[: len(nodes)]
    with snapshot.trial():
        snapshot.put_machines(new)
        numbered = new_machines(snapshot, set_name, len(nodes) - len(pending))
        snapshot.put_machines(numbered)
        assign |= {each.name: node for each, node in zip(pending + numbered, nodes, strict=True)}
        over, beyond = overdrawn(snapshot, assign), beyond_team(snapshot, machine_set, assign)
        _claim(snapshot, machine_set, assign)
        if beyond:
            raise Conflict(beyond[0].message, code="team_limit")
        broken = violations(snapshot, [set_name])
    # Machines beyond `replicas` are about to go, and the adopted ones must not save them.
    staying = min(sum(each.node is not None for each in replicas), machine_set.replicas)
    return Adoption(
        create=[machine.name for machine in new + numbered],
        assign=assign,
        replicas=max(machine_set.replicas, staying + len(assign)),
        violations=[each for each in broken if not assign.keys().isdisjoint(each.machines)] + over,
    )


def still_to_adopt(snapshot: Snapshot, set_name: str) -> dict[str, str]:
    """Returns the entries of the set's `adopt` whose machine is new or pending.

    An entry whose node has been deleted is left out.
    """
    return {
        name: node
        for name, node in snapshot.machine_set(set_name).adopt.items()
        for machine in [snapshot.machines.get(name)]
        if snapshot.node(node) and not (machine and (machine.node or machine.stopping))
    }


def _named_without_node(
    snapshot: Snapshot, set_name: str, named: Mapping[str, str]
) -> dict[str, str]:
    try:
        require_machine_names(set_name, named)
    except ValueError as error:
        raise Invalid(str(error)) from None
    found: dict[str, str] = {}
    for name, node in named.items():
        machine = snapshot.machines.get(name)
        if machine and machine.stopping:
            raise Conflict(f"{name} is stopping, so it cannot adopt {node} yet", code="in_use")
        if machine is None or machine.node is None:
            found[name] = node
        elif machine.node != node:
            raise Conflict(f"{name} is on {machine.node}, so it cannot adopt {node}", code="in_use")
    return found


def _claim(snapshot: Snapshot, machine_set: MachineSet, assign: Mapping[str, str]) -> None:
    """Claims the nodes one by one, since named machines may compete for the room on one."""
    for machine, name in assign.items():
        facts = snapshot.known_node(name)
        if facts.closed:
            raise Conflict(f"node {name} is joining or leaving a node group", code="in_use")
        for each in room_filters(snapshot, machine_set):
            if each.name not in ("found_on", "virtual_media") and (reason := each.why_not(facts)):
                raise Conflict(f"node {name} {reason}", code="in_use")
        snapshot.apply_moves({machine: name})
