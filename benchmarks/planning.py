"""Our planner on the fleet and the request that `peers/nova/plan.py` gives Nova's."""

import random
import statistics
import time

from deployment import RESOURCES
from metering import Figure, expect
from rackspread.models.manifests import AffinityGroup, Aggregate, Flavor, MachineSet, Node
from rackspread.models.placement import ClaimFacts, MachineFacts, NodeFacts
from rackspread.scheduler.checker import check
from rackspread.scheduler.planner import decide
from rackspread.scheduler.snapshot import Snapshot
from workload import labels

PLANS = 300
EXTRA_SPECS = {"aggregate_instance_extra_specs:ssd": "true", "capabilities:hypervisor_type": "QEMU"}


def as_nova_does(size):
    """Each plan is for a new set in a new group, and is checked and applied to the snapshot."""
    snapshot, suitable = _fleet(size)
    seconds = []
    for name in map("set-{}".format, range(PLANS)):
        group = AffinityGroup(name=name, policy="anti-affinity")
        wanted = MachineSet(name=name, flavor="small", affinity_groups=[name])
        start = time.thread_time()
        snapshot.put(group)
        snapshot.put(wanted)
        decision = decide(snapshot, name)
        refusals = check(snapshot, decision)
        snapshot.apply(decision)
        seconds.append(time.thread_time() - start)
        chosen = suitable.intersection(decision.plan.placements)
        expect(len(chosen) == 1 and not refusals, f"a wrong plan: {decision.plan}")
    return Figure(seconds=statistics.median(seconds))


def _fleet(size):
    """Each node is partly used. 80% have SSDs and 2% are in maintenance."""
    chance = random.Random(1)
    nodes = [
        Node(
            name=f"n{index}",
            labels=labels(index),
            resources=RESOURCES,
            capabilities={"hypervisor_type": "QEMU"},
            maintenance=chance.random() < 0.02,
        )
        for index in range(size)
    ]
    with_ssd = [node.name for node in nodes if chance.random() < 0.8]
    snapshot = Snapshot("default")
    snapshot.put_nodes(list(map(NodeFacts, nodes)))
    used = (ClaimFacts(node.name, {"cpu": chance.randrange(64)}, False) for node in nodes)
    snapshot.put_machines(
        [MachineFacts(f"old-{n}", "old", (claim,)) for n, claim in enumerate(used)]
    )
    snapshot.put(Aggregate(name="ssd", nodes=with_ssd, metadata={"ssd": "true"}))
    needs = {"cpu": 4, "memory_mb": 8192, "disk_gb": 40}
    snapshot.put(Flavor(name="small", resources=needs, exclusive=False, extra_specs=EXTRA_SPECS))
    return snapshot, set(with_ssd) - {node.name for node in nodes if node.maintenance}
