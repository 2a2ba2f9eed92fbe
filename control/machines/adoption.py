"""Makes running servers machines of a set. Nothing is written to any BMC."""

from ...models.errors import Conflict, Invalid
from ...models.operation_data import AdoptArgs, NoStep
from ...models.operation_types import ADOPT
from ...models.placement import Adoption
from ...models.requests import Adopt, NodeChoice, Preview, Step
from ...scheduler.adoption import plan_adoption
from ...scheduler.snapshot import Snapshot
from ...store import machine_sets, machines, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import lookup
from ..nodes import transitions as node_transitions
from ..operations import cancel, triggers
from ..operations.handlers import PlannedPreview, previews
from . import transitions


def request(tx: Tx, name: str, asked: Adopt) -> str:
    record = lookup.machine_set(tx, name)
    chosen = lookup.locked_nodes(tx, NodeChoice(nodes=asked.nodes))
    if foreign := [node for node in chosen if node.cluster != record.cluster]:
        raise Invalid(
            f"{foreign[0].name} is on cluster {foreign[0].cluster}, "
            f"and set {name} is on cluster {record.cluster}"
        )
    args = AdoptArgs(machine_set=name, nodes=asked.nodes)
    operations.add(tx, new := Request(ADOPT, name, args, record.cluster))
    return new.id


def adopt(tx: Tx, snapshot: Snapshot, name: str, adoption: Adoption) -> None:
    if lookup.machine_set(tx, name).deleting:
        raise Conflict(f"set {name} is being deleted")
    cluster = snapshot.cluster
    machine_sets.change(tx, name, replicas=adoption.replicas)
    tx.touch(cluster, "MachineSet", [name])
    machines.add(tx, cluster, dict.fromkeys(adoption.create, name))
    transitions.adopted(tx, snapshot, name, adoption.assign)

    adopted = nodes.get_many(tx, adoption.assign.values())
    cancel.cancel_automation(tx, adopted, cancel.superseded("the node was adopted"))
    for node in adopted.values():
        node_transitions.clear_desired_power(tx, node)
    # It is wanted on once a fresh reading shows it on. An old one could have us start it.
    triggers.survey(tx, [node.name for node in adopted.values() if node.credential])
    transitions.refresh_ready(tx, [name])
    triggers.wake_planner(tx, cluster)


@previews(ADOPT)
def preview_adoption(tx: Tx, op: Op[AdoptArgs, NoStep], shown: Preview) -> PlannedPreview:
    def plan(snapshot: Snapshot, _: float) -> None:
        planned = plan_adoption(snapshot, op.target, op.args.nodes)
        shown.steps += (Step(action="adopt", machine=m, node=n) for m, n in planned.assign.items())
        shown.warnings += (each.message for each in planned.violations)

    return plan
