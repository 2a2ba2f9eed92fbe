"""How long planning takes, in process, on a warm snapshot.

    python benchmarks/scheduler.py [--nodes 1000 10000 100000]

Fleets have 3 zones, 20 nodes a rack and a GPU in every tenth node; a third of the nodes are in use.
Before each timed plan one claim changes, as it would between two requests.
"""

import argparse
import csv
import statistics
import sys
import time
from pathlib import Path

from rackspread.models.manifests import AffinityGroup, Flavor, MachineSet, Node, Spread
from rackspread.models.placement import ClaimFacts, MachineFacts, NodeFacts
from rackspread.scheduler.checker import check
from rackspread.scheduler.planner import decide
from rackspread.scheduler.reports.dry_run import plan_offline
from rackspread.scheduler.snapshot import Snapshot

OPENB = Path(__file__).parents[2] / "shared/data/openb"
TARGETS_MS = {(1_000, "one"): 0.25, (10_000, "one"): 1, (10_000, "apart"): 10}


def server(index):
    rack = index // 20
    resources = {"cpu": 32 << index % 3, "memory_mb": 262_144, "gpu": 8 * (index % 10 == 0)}
    labels = {"zone": f"z{rack % 3}", "rack": f"r{rack}"}
    return NodeFacts(Node(name=f"n{index}", labels=labels, resources=resources))


def tenant(index):
    return MachineFacts(f"old-{index}", "old", (ClaimFacts(f"n{index}", {"cpu": 16}, True),))


def median_ms(action, *, before=lambda: None, seconds=1.0):
    samples, end = [], time.monotonic() + seconds
    while len(samples) < 5 or time.monotonic() < end:
        before()
        start = time.perf_counter()
        action()
        samples.append(time.perf_counter() - start)
    return statistics.median(samples) * 1000


def report(size, work, milliseconds, target=None):
    verdict = "" if target is None else f"  target {target}: "
    verdict += "" if target is None else "met" if milliseconds <= target else "MISSED"
    print(f"{size:>7,} nodes  {work:<58}{milliseconds:>10.3f} ms{verdict}")


def requests(size):
    zones = [Spread(topology_key="zone")]
    many = min(100, size // 20)
    yield "one machine", MachineSet(name="one", flavor="whole")
    yield "one shared machine", MachineSet(name="shared", flavor="slice")
    yield (
        f"{many} machines, rack anti-affinity and zone spread",
        MachineSet(
            name="apart", flavor="whole", replicas=many, affinity_groups=["racks"], spread=zones
        ),
    )
    yield (
        "1,000 shared machines, zone spread",
        MachineSet(name="wide", flavor="slice", replicas=1000, spread=zones),
    )


def measure(size):
    nodes, machines = [server(i) for i in range(size)], [tenant(i) for i in range(1, size, 3)]
    start = time.perf_counter()
    snapshot = Snapshot("default")
    snapshot.put_nodes(nodes)
    snapshot.put_machines(machines)
    snapshot.put(Flavor(name="whole", resources={"cpu": 16, "memory_mb": 65_536}))
    snapshot.put(Flavor(name="slice", resources={"cpu": 4, "memory_mb": 8192}, exclusive=False))
    snapshot.put(AffinityGroup(name="racks", policy="anti-affinity", topology_key="rack"))
    snapshot.put(MachineSet(name="one", flavor="whole"))
    decide(snapshot, "one")
    report(
        size, "cold: load the snapshot and plan one machine", (time.perf_counter() - start) * 1000
    )

    def claim():
        snapshot.put_machines([tenant(1)])

    for work, wanted in requests(size):
        snapshot.put(wanted)
        decision = decide(snapshot, wanted.name)
        if decision.plan.verdict != "placed" or check(snapshot, decision):
            sys.exit(f"{work} was not placed: {decision.plan}")
        planning = median_ms(lambda name=wanted.name: decide(snapshot, name), before=claim)
        report(size, work, planning, TARGETS_MS.get((size, wanted.name)))
        report(size, "  checking it", median_ms(lambda d=decision: check(snapshot, d), seconds=0.3))

    snapshot.put(MachineSet(name="stuck", flavor="whole", selector={"rack": "none"}))
    report(size, "one machine that fits nowhere", median_ms(lambda: decide(snapshot, "stuck")))
    fresh = iter(range(size, 10 * size))
    adding = median_ms(
        lambda: decide(snapshot, "one"),
        before=lambda: snapshot.put_nodes([server(next(fresh))]),
        seconds=0.1,
    )
    report(size, "one machine, just after a node was added", adding)

    def add_midway():
        name = f"n{size // 2}-{next(fresh)}"
        snapshot.put_nodes([NodeFacts(server(0).manifest.model_copy(update={"name": name}))])

    adding = median_ms(lambda: decide(snapshot, "one"), before=add_midway, seconds=0.1)
    report(size, "  if its name sorts into the middle", adding)

    large = MachineSet(name="large", flavor="slice", spread=[Spread(topology_key="zone")])
    snapshot.put(large.model_copy(update={"replicas": min(size, 8000)}))
    snapshot.apply(decide(snapshot, "large"))
    snapshot.put(large.model_copy(update={"replicas": min(size, 8000) + 1}))
    decision = decide(snapshot, "large")
    work = f"one more machine in a set of {min(size, 8000):,}"
    report(size, work, median_ms(lambda: decide(snapshot, "large")))
    report(size, "  checking it", median_ms(lambda: check(snapshot, decision), seconds=0.3))


def rows(name):
    with (OPENB / name).open(newline="") as file:
        return list(csv.DictReader(file))


def measure_openb():
    items = []
    for row in rows("openb_node_list_all_node.csv"):
        resources = {key: int(row[key]) for key in ("cpu_milli", "memory_mib")}
        items.append(Node(name=row["sn"], resources={**resources, "gpu": int(row["gpu"]) * 1000}))
    size = len(items)
    for row in rows("openb_pod_list_default.csv"):
        resources = {key: int(row[key]) for key in ("cpu_milli", "memory_mib")}
        resources["gpu"] = int(row["num_gpu"]) * int(row["gpu_milli"])
        items.append(Flavor(name=row["name"], resources=resources, exclusive=False))
        items.append(MachineSet(name=row["name"], flavor=row["name"]))
    start = time.perf_counter()
    plans = plan_offline(items, unscoped="match", solver_seconds=10).machine_sets
    placed = sum(plan.verdict == "placed" for plan in plans)
    work = f"openb trace: {len(plans):,} sets, {placed:,} placed"
    report(size, work, (time.perf_counter() - start) * 1000)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nodes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    for size in parser.parse_args().nodes:
        measure(size)
    if OPENB.is_dir():
        measure_openb()
    else:
        print("skipped the openb trace: its files are not beside the checkout")


if __name__ == "__main__":
    main()
