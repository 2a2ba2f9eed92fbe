"""One random stream of jobs, placed by `locality` and by Slurm's tree plugin."""

import heapq
import random

from metering import expect, timing
from rackspread.models.manifests import Flavor, MachineSet, Node
from rackspread.models.placement import NodeFacts
from rackspread.scheduler.checker import check
from rackspread.scheduler.planner import decide
from rackspread.scheduler.snapshot import Snapshot
from support import slurm
from support.daemons import Programs
from workload import labels

LARGEST_JOB = 128
LOAD = 1.0
"""What the jobs ask for, as a share of the fleet. A job that finds no room is dropped."""


def stream(workload, seed):
    """Sizes are log-uniform, and durations exponential. One job arrives at each tick."""
    rng, largest = random.Random(seed), min(LARGEST_JOB, workload.nodes // 4)
    sizes = [round(largest ** rng.random()) for _ in range(workload.jobs)]
    ticks = LOAD * workload.nodes * len(sizes) / sum(sizes)
    return [(size, 1 + rng.expovariate(1 / ticks)) for size in sizes]


class Planner:
    def __init__(self, count):
        self.snapshot = Snapshot("default")
        self.snapshot.put(Flavor(name="whole"))
        nodes = (Node(name=f"n{index}", labels=labels(index)) for index in range(count))
        self.snapshot.put_nodes(map(NodeFacts, nodes))

    def place(self, job, size):
        rules = {"locality": {"levels": ["rack", "zone"]}, "all_or_nothing": True}
        self.snapshot.put(MachineSet(name=job, replicas=size, flavor="whole", **rules))
        decision = decide(self.snapshot, job)
        expect(not check(self.snapshot, decision), f"the checker refuses the plan of {job}")
        if decision.assign:
            self.snapshot.apply(decision)
        return list(decision.assign.values())

    def release(self, job, nodes):
        self.snapshot.release(each.name for each in self.snapshot.machines_of(job))


def replay(scheduler, jobs, count):
    running, busy, spans, occupancy = [], set(), [], 0
    with timing(len(jobs)) as figure:
        for tick, (size, duration) in enumerate(jobs):
            while running and running[0][0] <= tick:
                _, job, nodes = heapq.heappop(running)
                scheduler.release(job, nodes)
                busy.difference_update(nodes)
            if nodes := scheduler.place(f"job{tick}", size):
                expect(len(set(nodes) - busy) == size, f"job{tick} got busy nodes, or too few")
                heapq.heappush(running, (tick + duration, f"job{tick}", nodes))
                busy.update(nodes)
                where = [labels(int(name[1:])) for name in nodes]
                spans.append([len({each[key] for each in where}) for key in ("rack", "zone")])
            occupancy += len(busy) / count / len(jobs)
    leaves, spines = (sum(column) / len(spans) for column in zip(*spans, strict=True))
    figure.notes = {"placed": len(spans), "leaves": leaves, "spines": spines}
    figure.notes["occupancy"] = occupancy
    return figure


def measure(cache, workload, folder, seed=1):
    jobs, spines = stream(workload, seed), {}
    yield "locality", replay(Planner(workload.nodes), jobs, workload.nodes)
    for index in range(workload.nodes):
        where = labels(index)
        spines.setdefault(where["zone"], {}).setdefault(where["rack"], []).append(f"n{index}")
    root = slurm.install(cache)
    with Programs(folder / "slurm") as programs:
        controller = slurm.Controller(programs, root, *slurm.tree(spines))
        figure = replay(controller, jobs, workload.nodes)
    figure.notes["version"] = controller.version
    yield "slurm", figure
