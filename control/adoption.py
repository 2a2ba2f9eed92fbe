"""`adopt`: running servers become machines of a set. Nothing is written to any BMC."""

from ..models.errors import Conflict, Invalid
from ..models.placement import Adoption
from ..models.requests import Adopt, NodeChoice
from ..scheduler.snapshot import Snapshot
from ..store import machine_sets, machines, nodes, operations
from ..store.operations import Request, cluster_lane
from ..store.transaction import Tx
from . import endings, lookup, node_state, tenancy, wakeups


def request(tx: Tx, name: str, asked: Adopt) -> str:
    record = lookup.machine_set(tx, name)
    chosen = lookup.locked_nodes(tx, NodeChoice(nodes=asked.nodes))
    if foreign := [node for node in chosen if node.cluster != record.cluster]:
        raise Invalid(
            f"{foreign[0].name} is on cluster {foreign[0].cluster}, "
            f"and set {name} is on cluster {record.cluster}"
        )
    args = {"machine_set": name, "nodes": asked.nodes}
    operations.add(tx, new := Request("adopt", name, args, cluster_lane(record.cluster)))
    return new.id


def carry_out(tx: Tx, snapshot: Snapshot, name: str, adoption: Adoption) -> None:
    if lookup.machine_set(tx, name).deleting:
        raise Conflict(f"set {name} is being deleted")
    cluster = snapshot.cluster
    machine_sets.change(tx, name, replicas=adoption.replicas)
    tx.touch(cluster, "MachineSet", [name])
    machines.add(tx, cluster, dict.fromkeys(adoption.create, name))
    new = tenancy.draft(snapshot, name, adoption.assign)
    for claim in new:
        # It has been up for as long as we can tell, and must never see the set's installer.
        claim.state, claim.running_since, claim.boot = "running", 0, None
        claim.owns_power = claim.exclusive
    tenancy.take(tx, snapshot, new)
    tenancy.announce(tx, snapshot, new, joining=True)

    adopted = nodes.get_many(tx, adoption.assign.values())
    endings.stop_automation(tx, adopted, endings.ADOPTED)
    for node in adopted.values():
        node_state.update(tx, node, wanted=None)
    # It is wanted on once a fresh reading shows it on. An old one could have us start it.
    wakeups.survey(tx, [node.name for node in adopted.values() if node.credential])
    tenancy.refresh_ready(tx, [name])
    wakeups.wake_planner(tx, cluster)
