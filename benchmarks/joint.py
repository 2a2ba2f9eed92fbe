"""Sets with crossing rules that nearly fill a fleet, planned together and in process."""

import collections
import random
from functools import partial

from metering import Figure, expect, timing
from rackspread.models.manifests import AffinityGroup, Flavor, MachineSet, Node
from rackspread.models.placement import NodeFacts
from rackspread.scheduler.checker import check
from rackspread.scheduler.joint_planner import decide_all
from rackspread.scheduler.planner import decide
from rackspread.scheduler.snapshot import Snapshot
from workload import NODES_PER_RACK, labels

SETS = 20
FULLNESS = 0.95
SOLVER_SECONDS = 10
FEEDS = "abcd"


def fleet(count, rng):
    """Racks in zones, with four feeds through each rack, and a GPU in every fifth node or so."""
    return [
        Node(
            name=f"n{index}",
            labels={
                **labels(index),
                "feed": FEEDS[index % len(FEEDS)],
                "gpu": "yes" if rng.random() < 0.2 else "no",
            },
        )
        for index in range(count)
    ]


def crossing_sets(nodes, rng):
    """Each set's rules are read off nodes that are dealt to it, so all of them can be placed."""
    free, manifests = list(nodes), []
    rng.shuffle(free)
    sizes = [round(len(nodes) * FULLNESS / SETS * share) for share in (0.4, 0.8, 1.2, 1.6)] * 5
    sizes[-1] += round(len(nodes) * FULLNESS) - sum(sizes)

    def deal(size, among, *keys):
        """Takes nodes as evenly over `keys` as it can."""
        counts, dealt = collections.Counter(), []
        for _ in range(min(size, len(among))):
            dealt.append(min(among, key=lambda n: [counts[k, n.labels[k]] for k in keys]))
            counts.update((key, dealt[-1].labels[key]) for key in keys)
            among.remove(dealt[-1])
        free[:] = [each for each in free if each.name not in {n.name for n in dealt}]
        return dealt

    def counts(dealt, key):
        held = collections.Counter(each.labels[key] for each in dealt)
        return [held[value] for value in {each.labels[key] for each in nodes}]

    def group(name, policy, key, **fields):
        made = AffinityGroup(name=f"{name}-{key}", policy=policy, topology_key=key, **fields)
        manifests.append(made)
        return made.name

    def spread(dealt, key):
        return {"topology_key": key, "max_skew": max(1, max(c := counts(dealt, key)) - min(c))}

    sets = []
    for number, size in enumerate(sizes):
        name, kind = f"set{number}", number // 4
        if kind == 0:
            key = "rack" if size <= NODES_PER_RACK else "zone"
            home = collections.Counter(each.labels[key] for each in free).most_common(1)[0][0]
            dealt = deal(size, [each for each in free if each.labels[key] == home], "feed")
            fields = {"affinity_groups": [group(name, "affinity", key)]}
            fields["spread"] = [spread(dealt, "feed")]
        elif kind == 1 and number % 2 == 0:
            dealt = deal(size, [each for each in free if each.labels["gpu"] == "yes"], "zone")
            fields = {"selector": {"gpu": "yes"}, "spread": [spread(dealt, "zone")]}
        elif kind <= 3:
            crossed = "feed" if number % 2 else "zone"
            dealt = deal(size, list(free), crossed, "rack")
            most = max(counts(dealt, "rack"))
            fields = {
                "affinity_groups": [group(name, "anti-affinity", "rack", max_per_domain=most)]
            }
            fields["spread"] = [spread(dealt, crossed)]
        else:
            dealt = deal(size, list(free), "zone", "feed")
            fields = {"spread": [spread(dealt, "zone"), spread(dealt, "feed")]}
        sets.append(MachineSet(name=name, replicas=len(dealt), flavor="whole", **fields))
    rng.shuffle(sets)
    return manifests, sets


def plan_file(count, seed):
    rng = random.Random(seed)
    nodes = fleet(count, rng)
    groups, sets = crossing_sets(nodes, rng)
    snapshot = Snapshot("default")
    snapshot.put_nodes(map(NodeFacts, nodes))
    for manifest in (Flavor(name="whole"), *groups, *sets):
        snapshot.put(manifest)
    alone = partial(decide, snapshot, solver_seconds=SOLVER_SECONDS)
    with timing(sum(each.replicas for each in sets)) as figure:
        decisions = decide_all(snapshot, [each.name for each in sets], alone, SOLVER_SECONDS)
    with snapshot.trial():
        figure.notes["pending_in_turn"] = 0
        for each in sets:
            snapshot.apply(decision := alone(each.name))
            figure.notes["pending_in_turn"] += decision.plan.pending
    for decision in decisions:
        expect(not decision.plan.pending, f"seed {seed}: {decision.plan.reason}")
        expect(not check(snapshot, decision), f"seed {seed}: the checker refuses a plan")
        snapshot.apply(decision)
    return figure


def measure(workload, folder):
    figures = [plan_file(workload.nodes, seed) for seed in range(3 * workload.rounds)]
    seconds = sorted(figure.seconds for figure in figures)
    notes = {
        "median_seconds": seconds[len(seconds) // 2],
        "files": len(figures),
        "short_in_turn": sum(bool(figure.notes["pending_in_turn"]) for figure in figures),
    }
    yield "joint", Figure(figures[0].count, seconds[-1], notes=notes)
