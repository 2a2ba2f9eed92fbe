"""Headroom on a large fleet, and capacity beside Ganeti's `hspace`. Both run in process."""

import random
import re
import shutil
import subprocess
import time
from collections import Counter

from metering import Figure, expect, median
from rackspread.models.capacity import CapacityQuestion
from rackspread.models.manifests import AffinityGroup, Flavor, MachineSet, Node, PowerLimit, Spread
from rackspread.models.placement import NodeFacts
from rackspread.scheduler.capacity.allowance import Allowance
from rackspread.scheduler.capacity.questions import ask_capacity, ask_headroom
from rackspread.scheduler.planner import decide
from rackspread.scheduler.snapshot import Snapshot
from support.environments import Unavailable
from workload import NODES_PER_RACK, labels

NODES_PER_SET = 50
SERVER = {"cpu": 16, "memory_mb": 65_536, "disk_gb": 1024}
QUARTER = {"cpu": 4, "memory_mb": 16_000, "disk_gb": 10}


def measure(workload, _folder):
    size = workload.audited_nodes
    snapshot = fleet(size, 40)
    yield "headroom", median([_headroom(snapshot) for _ in range(workload.rounds)])
    yield "headroom_full", _headroom(fleet(size, 60))
    ours = median([_capacity(workload.hspace_nodes) for _ in range(3 * workload.rounds)])
    yield "capacity", ours
    theirs = _hspace(workload.hspace_nodes)
    expect(ours.count == theirs.count, f"we count {ours.count}, and hspace {theirs.count}")
    yield "hspace", theirs


def fleet(size, replicas):
    """The planner places one set for each 50 nodes. With 60 replicas each, they fill the fleet."""
    snapshot, chance = Snapshot("default"), random.Random(1)
    for index in range(size):
        pair = index // (10 * NODES_PER_RACK)
        node = Node(
            name=f"n{index}",
            labels={**labels(index), "feed": [f"a{pair}", f"b{pair}"]},
            resources={**SERVER, "gpu": 8 * (index % 5 == 0)},
            watts=500,
        )
        snapshot.put_nodes([NodeFacts(node)])
    snapshot.put(PowerLimit(name="feeds", topology_key="feed", max_watts=99_000))
    snapshot.put(Flavor(name="whole", resources={"cpu": 16}))
    snapshot.put(Flavor(name="gpu", resources={"gpu": 8}))
    snapshot.put(Flavor(name="quarter", resources=QUARTER, exclusive=False))
    for number in range(size // NODES_PER_SET):
        name, flavor = f"set-{number}", ("gpu", "quarter", *["whole"] * 8)[number % 10]
        key, most = chance.choice([("rack", 1), ("rack", 2), ("feed", 2), ("node", 1)])
        rule = {"policy": "anti-affinity", "topology_key": key, "max_per_domain": most}
        snapshot.put(AffinityGroup(name=name, **rule))
        spread = [Spread(topology_key="zone")] * (number % 2)
        fields = {"flavor": flavor, "affinity_groups": [name], "spread": spread}
        snapshot.put(MachineSet(name=name, replicas=replicas, **fields))
        snapshot.apply(decide(snapshot, name, solver_seconds=0))
    return snapshot


def _allowance():
    return Allowance(30, 10)


def _headroom(snapshot):
    start = time.perf_counter()
    items = ask_headroom(snapshot, "rack", [], _allowance()).items
    seconds, verdicts = time.perf_counter() - start, Counter(item.fits for item in items)
    notes = {
        "nodes": len(snapshot.nodes),
        "sets": len(snapshot.sets),
        "machines": sum(bool(each.node) for each in snapshot.machines.values()),
        "fit": verdicts[True],
        "unknown": verdicts[None],
    }
    return Figure(len(items), seconds, notes=notes)


def _capacity(size):
    """From manifests to the answer: how many quarters fit, if any one node may fail."""
    start = time.perf_counter()
    items = [Node(name=f"n{index}", resources=SERVER) for index in range(size)]
    items.append(Flavor(name="quarter", resources=QUARTER, exclusive=False))
    question = CapacityQuestion(flavor="quarter", survive="node")
    found = ask_capacity(Snapshot("default"), question, items, _allowance())
    seconds = time.perf_counter() - start
    expect(found.exact, f"the answer is not proven: {found}")
    return Figure(found.more, seconds)


def _hspace(size):
    """Its whole run, of which starting the program is some milliseconds."""
    if not shutil.which("hspace"):
        raise Unavailable("install Debian's ganeti-htools, for hspace")
    command = [
        "hspace",
        f"--simulate=preferred,{size},{SERVER['disk_gb']}g,{SERVER['memory_mb']}m,{SERVER['cpu']}",
        f"--standard-alloc={QUARTER['disk_gb']}g,{QUARTER['memory_mb']}m,{QUARTER['cpu']}",
        "--disk-template=sharedfile",
        "--machine-readable",
    ]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - start
    return Figure(int(re.search(r"HTS_ALLOC_INSTANCES=(\d+)", done.stdout)[1]), seconds)
