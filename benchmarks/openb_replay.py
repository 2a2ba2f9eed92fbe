"""Powered node-hours when node groups serve the openb trace, in simulated time.

    python benchmarks/openb_replay.py

All 1,523 nodes start spare, in one group per GPU model. Each task is a set of one shared machine,
and a node's GPUs are pooled. Starts, stops and moves take no time. A node goes after 600 s empty;
compaction runs at most every 600 s. The lower bound is, at each moment, the fewest of the fleet's
largest nodes whose sum covers the demand for each resource, as if tasks could be split.
"""

import csv
import heapq
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from rackspread.models.manifests import Flavor, MachineSet, Node, NodeGroup
from rackspread.models.placement import NodeFacts, NodeGroupFacts
from rackspread.scheduler.checker import check, check_moves
from rackspread.scheduler.node_groups.compaction import plan_compaction
from rackspread.scheduler.node_groups.scale_down import idle_nodes
from rackspread.scheduler.node_groups.scale_up import plan_scale_up
from rackspread.scheduler.planner import decide
from rackspread.scheduler.snapshot import Snapshot

OPENB = Path(__file__).parents[2] / "shared/data/openb"
IDLE_SECONDS = COMPACTION_SECONDS = 600


def rows(name):
    with (OPENB / name).open(newline="") as file:
        return list(csv.DictReader(file))


def resources(row, gpu_milli):
    return {"cpu": int(row["cpu_milli"]), "memory_mb": int(row["memory_mib"]), "gpu": gpu_milli}


def read_trace():
    nodes = [
        Node(
            name=row["sn"],
            spare=True,
            labels={"model": row["model"] or "none"},
            resources=resources(row, 1000 * int(row["gpu"])),
        )
        for row in rows("openb_node_list_all_node.csv")
    ]
    tasks = []
    for row in rows("openb_pod_list_default.csv"):
        asked = resources(row, int(row["num_gpu"]) * int(row["gpu_milli"]))
        flavor = Flavor(name=row["name"], resources=asked, exclusive=False)
        tasks.append((int(row["creation_time"]), int(row["deletion_time"]), flavor))
    return nodes, tasks


def lower_bound_hours(nodes, tasks):
    largest = {
        name: np.cumsum([0, *sorted((node.resources[name] for node in nodes), reverse=True)])
        for name in nodes[0].resources
    }
    changes = [(start, 1, flavor) for start, _, flavor in tasks]
    changes += [(end, -1, flavor) for _, end, flavor in tasks]
    demand, seconds, before = Counter(), 0, 0
    for now, sign, flavor in sorted(changes, key=lambda change: change[0]):
        seconds += (now - before) * max(np.searchsorted(largest[n], demand[n]) for n in largest)
        demand.update({name: sign * amount for name, amount in flavor.resources.items()})
        before = now
    return seconds / 3600


class Replay:
    def __init__(self, nodes, *, compact):
        self.snapshot = Snapshot("default")
        self.snapshot.put_nodes(map(NodeFacts, nodes))
        self.snapshot.put_node_groups(
            NodeGroupFacts(
                NodeGroup(
                    name=model, selector={"model": model}, max_size=size, idle_seconds=IDLE_SECONDS
                )
            )
            for model, size in Counter(node.labels["model"] for node in nodes).items()
        )
        self.compact = compact
        self.events, self.order = [], count()
        self.now = self.powered = self.node_seconds = self.starts = self.moves = 0
        self.empty_since = {}
        self.compaction_due = False

    def at(self, when, action, *args):
        heapq.heappush(self.events, (when, next(self.order), action, args))

    def run(self, tasks):
        for start, end, flavor in tasks:
            self.at(start, self.arrive, flavor, end)
        while self.events:
            when, _, action, args = heapq.heappop(self.events)
            self.node_seconds += self.powered * (when - self.now)
            self.now = when
            action(*args)
        if self.powered:
            sys.exit(f"{self.powered} nodes were left on")

    def arrive(self, flavor, end):
        snapshot, name = self.snapshot, flavor.name
        snapshot.put(flavor)
        snapshot.put(MachineSet(name=name, flavor=name, compact=self.compact))
        for growth in plan_scale_up(snapshot, solver_seconds=10).growth:
            snapshot.take(growth.group, growth.nodes)
            self.resize(growth.group, len(growth.nodes))
            self.starts += len(growth.nodes)
        decision = decide(snapshot, name)
        if decision.plan.pending or check(snapshot, decision):
            sys.exit(f"{name} was not placed: {decision.plan}")
        snapshot.apply(decision)
        for node in decision.assign.values():
            self.empty_since.pop(node, None)
        self.at(end, self.depart, name)

    def depart(self, name):
        (machine,) = self.snapshot.machines_of(name)
        self.snapshot.remove_machines([machine.name])
        self.snapshot.remove("MachineSet", name)
        self.vacated(machine.node)
        if self.compact and not self.compaction_due:
            self.compaction_due = True
            self.at(self.now + COMPACTION_SECONDS, self.run_compaction)

    def run_compaction(self):
        snapshot, self.compaction_due = self.snapshot, False
        moves = plan_compaction(snapshot, solver_seconds=10).moves
        if broken := check_moves(snapshot, moves):
            sys.exit(f"compaction broke a rule: {broken}")
        snapshot.apply_moves(moves)
        self.moves += len(moves)
        for machine in map(snapshot.machine, moves):
            old, new = machine.claims
            snapshot.put_machines([replace(machine, claims=(new,))])
            self.vacated(old.node)

    def vacated(self, node):
        if not self.snapshot.nodes.claims_on(node):
            self.empty_since[node] = self.now
            self.at(self.now + IDLE_SECONDS, self.give_back, self.snapshot.node(node).node_group)

    def give_back(self, group):
        seconds = {node: self.now - since for node, since in self.empty_since.items()}
        for node in idle_nodes(self.snapshot, group, seconds):
            self.snapshot.put_nodes([NodeFacts(self.snapshot.node(node).manifest)])
            self.resize(group, -1)
            del self.empty_since[node]

    def resize(self, name, delta):
        group = self.snapshot.node_group(name)
        self.snapshot.put_node_groups([replace(group, target_size=group.target_size + delta)])
        self.powered += delta


def main():
    if not OPENB.is_dir():
        sys.exit("the openb trace's files are not beside the checkout")
    nodes, tasks = read_trace()
    bound, hours = lower_bound_hours(nodes, tasks), max(end for _, end, _ in tasks) / 3600
    print(f"{len(tasks):,} tasks over {hours:,.0f} hours")
    print(f"{'every node always on':<22}{len(nodes) * hours:>12,.0f} node-hours")
    print(f"{'lower bound':<22}{bound:>12,.0f} node-hours")
    for title, compact in (("node groups", False), ("with compaction", True)):
        started, replay = time.process_time(), Replay(nodes, compact=compact)
        replay.run(tasks)
        used = replay.node_seconds / 3600
        print(
            f"{title:<22}{used:>12,.0f} node-hours, {used / bound:.2f} x the bound; "
            f"{replay.starts:,} starts, {replay.moves:,} moves; "
            f"replayed in {time.process_time() - started:.0f} s of CPU"
        )


if __name__ == "__main__":
    main()
