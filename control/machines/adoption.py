"""Makes running servers machines of a set. Nothing is written to any BMC."""

import math
from collections.abc import Mapping

from ...models.change_log import ObjectChange
from ...models.errors import Conflict, Invalid
from ...models.manifests import MachineSet, require_machine_names
from ...models.operation_data import AdoptArgs, AdoptStep, PlaceArgs
from ...models.operation_types import ADOPT, PLACE
from ...models.placement import Adoption, UnscopedSpecs
from ...models.records import NodeRecord
from ...models.requests import Adopt, NodeChoice, Preview, Step
from ...scheduler.adoption import plan_adoption
from ...scheduler.snapshot import Snapshot
from ...store import claims, machine_sets, machines, nodes, operations, snapshot_loader, teams
from ...store.db.transaction import Tx
from ...store.operations import Op, Request, cluster_lane
from .. import change_log, lookup
from ..nodes import transitions as node_transitions
from ..operations import cancel, triggers
from ..operations.handlers import PlannedPreview, previews
from ..snapshot_cache import put_facts
from ..teams import ownership
from . import transitions


def request(tx: Tx, name: str, asked: Adopt) -> str:
    record = lookup.machine_set(tx, name)
    try:
        require_machine_names(name, asked.machines)
    except ValueError as error:
        raise Invalid(f"machines: {error}") from None
    names = asked.nodes
    if asked.selector:
        matched = lookup.matching(tx, NodeChoice(nodes=asked.nodes, selector=asked.selector))
        # So that the same selector can be given again.
        own = {claim.node for claim in claims.of_set(tx, name)}
        names = [node for node in matched if node not in own]
    concerned = NodeChoice.model_construct(nodes=[*names, *asked.machines.values()])
    if foreign := [n for n in lookup.locked_nodes(tx, concerned) if n.cluster != record.cluster]:
        raise Invalid(
            f"{foreign[0].name} is on cluster {foreign[0].cluster}, "
            f"and set {name} is on cluster {record.cluster}"
        )
    args = AdoptArgs(machine_set=name, nodes=names, machines=asked.machines)
    operations.add(tx, new := Request(ADOPT, name, args, record.cluster))
    by_set = {"machine_set": name}
    change_log.record(
        tx, (ObjectChange("Node", n, operation=new.id, arguments=by_set) for n in concerned.nodes)
    )
    return new.id


def carry_out(tx: Tx, snapshot: Snapshot, op: Op[AdoptArgs, AdoptStep]) -> Adoption:
    """Adopt what an operation asks for. If that is refused, nothing has been written."""
    planned = plan_adoption(snapshot, op.target, op.args.nodes, op.args.machines)
    # Read again, since a request may have overtaken it after a worker claimed it.
    step, now = Op(ADOPT, lookup.operation(tx, op.id)).step, snapshot.sets[op.target]
    # The adopted machines of a protected set are not scaled away without force.
    if step and (step.forced or not now.protected):
        planned.replicas = max(now.replicas, min(planned.replicas, step.most))
    _adopt(tx, snapshot, op.target, planned, op.record.number)
    return planned


def adopt_listed(
    tx: Tx, new: MachineSet, known: Mapping[str, str], unscoped: UnscopedSpecs, *, limited: bool
) -> tuple[Adoption | None, list[str]]:
    """Adopt what a stored set's `adopt` lists, for machines with no node. Also returns warnings.

    `known` is its earlier `adopt`. An entry that has not changed may be long out of date, so it
    is passed over where a new one would be refused or would raise `replicas`. `limited` says
    whether the limits of the set's team bind.
    """
    own = claims.of_set(tx, new.name)
    placed = {claim.machine for claim in own if not claim.leaving}
    entries = {machine: node for machine, node in new.adopt.items() if machine not in placed}
    records = nodes.get_many(tx, entries.values())
    others = claims.on_nodes(tx, records)
    taken = {claim.node for claim in others if claim.exclusive or claim.machine_set == new.name}
    stopping = {claim.machine for claim in own}
    room = new.replicas - len(placed)
    may_adopt = ownership.team_of(tx) is None
    warnings: list[str] = []
    for machine, name in list(entries.items()):
        node = records.get(name)
        if known.get(machine) == name:
            usable = may_adopt and node and name not in taken and _may_be_serving(node)
            if not (usable and room > 0) or machine in stopping:
                warnings.append(f"set {new.name}: {machine} is not adopted on {name} again")
                del entries[machine]
                continue
        room -= 1
    if not entries:
        return None, warnings

    near = claims.of_machines(tx, {claim.machine for claim in (*own, *others)})
    owners = machine_sets.manifests(tx, {new.name, *(claim.machine_set for claim in near)}).values()
    wanted = {
        "Node": {*records, *(claim.node for claim in near)},
        "Flavor": {each.flavor for each in owners},
        "AffinityGroup": {group for each in owners for group in each.affinity_groups},
        "Team": {new.team} if new.team and limited else set[str](),
        "MachineSet": {each.name for each in owners},
        "Machine": {*(m.name for m in machines.of_set(tx, new.name)), *(c.machine for c in near)},
    }
    snapshot = Snapshot(new.cluster, unscoped=unscoped)
    put_facts(snapshot, snapshot_loader.part(tx, new.cluster, wanted))
    # The snapshot has only a few of the team's machines.
    held = teams.count_nodes(tx, snapshot.teams)
    snapshot.set_outside_nodes({team: n - len(snapshot.held_by(team)) for team, n in held.items()})
    try:
        planned = plan_adoption(snapshot, new.name, (), entries)
    except Conflict as error:
        if error.code != "team_limit" or not entries.items() <= known.items():
            raise
        return None, [*warnings, f"set {new.name} does not adopt again: {error.message}"]
    _adopt(tx, snapshot, new.name, planned)
    return planned, warnings


def _may_be_serving(node: NodeRecord) -> bool:
    given_up = any(hold.source in ("replacement", "wiping") for hold in node.current_holds)
    return node.observed != "off" and not (node.fault_code or given_up)


def _adopt(
    tx: Tx, snapshot: Snapshot, name: str, adoption: Adoption, number: float = math.inf
) -> None:
    record = lookup.machine_set(tx, name)
    if record.deleting:
        raise Conflict(f"set {name} is being deleted")
    cluster = snapshot.cluster
    placed = sum(machine.node is not None for machine in snapshot.replicas_of(name))
    # Cancelling a later request goes back to an earlier one's count, which must include these.
    for earlier in operations.of_kind(PLACE, operations.open_in(tx, [cluster_lane(cluster)])):
        if earlier.target == name and earlier.record.number < number:
            asked = earlier.args.replicas
            replicas = max(asked, min(placed, asked) + len(adoption.assign))
            args = PlaceArgs(machine_set={**earlier.args.machine_set, "replicas": replicas})
            operations.change(tx, earlier.record, args=args.model_dump())
    keep = [*(record.keep or ()), *adoption.assign]
    machine_sets.change(tx, name, replicas=adoption.replicas, keep=keep or None)
    tx.touch(cluster, "MachineSet", [name])
    machines.add(tx, cluster, dict.fromkeys(adoption.create, name))
    transitions.adopted(tx, snapshot, name, adoption.assign)

    names = set(adoption.assign.values())
    cancel.cancel_automation(tx, names, cancel.superseded("the node was adopted"))
    adopted = nodes.get_many(tx, names).values()
    for node in adopted:
        node_transitions.adopted(tx, node)
    # It is wanted on once a fresh reading shows it on. An old one could have us start it.
    triggers.survey(tx, [node.name for node in adopted if node.credential])
    transitions.refresh_ready(tx, [name])
    triggers.wake_planner(tx, cluster)


@previews(ADOPT)
def preview_adoption(tx: Tx, op: Op[AdoptArgs, AdoptStep], shown: Preview) -> PlannedPreview:
    def plan(snapshot: Snapshot, _: float) -> None:
        planned = plan_adoption(snapshot, op.target, op.args.nodes, op.args.machines)
        shown.steps += (Step(action="adopt", machine=m, node=n) for m, n in planned.assign.items())
        shown.warnings += (each.message for each in planned.violations)

    return plan
