"""Pending sets are passed over only while planning them again would place nothing."""

from collections import Counter

import pytest

from rackspread.models.manifests import Aggregate, Flavor, Policy, PowerLimit
from rackspread.models.placement import NodeFacts
from rackspread.scheduler.backlog import Backlog, premises_of
from rackspread.scheduler.node_groups.autoscaler import Autoscaler
from rackspread.scheduler.planner import decide
from support.fleets import FEEDS, Fleet, seeds
from support.scheduling import Cluster, apart, machine_set, node, node_group, racks, spares

obtainable = Autoscaler().obtainable


def plan_round(cluster, backlog):
    """Plans what the backlog does not hold back. Returns the sets planned and passed over."""
    stuck = backlog.stuck(cluster, obtainable(cluster))
    for name in stuck:
        again = decide(cluster, name)
        assert (again.assign, again.create, again.remove) == ({}, [], [])
        assert again.plan.pending
    due = [name for name in cluster.unsettled() if name not in stuck]
    refused = [name for name in due if cluster.settle(cluster.sets[name]).pending]
    backlog.remember(premises_of(cluster, refused, obtainable(cluster)))
    return due, stuck


def changes(fleet, cluster):
    """Every kind of change to an input of placement."""
    rng, names = fleet.rng, cluster.nodes.names
    some, facts = (name := rng.choice(names)), cluster.node(name)
    owner = cluster.sets[rng.choice(sorted(cluster.sets))]
    placed = [each for each in cluster.machines.values() if each.node and not each.moving]
    moving = [each.name for each in cluster.machines.values() if each.moving]
    free = [name for name in names if not cluster.nodes.claims_on(name)]
    labels = {"rack": rng.choice(["r1", "r2", "r4"]), "zone": "z1", "feed": rng.choice(FEEDS)}
    group, cpu = rng.choice(sorted(fleet.groups)), rng.randint(1, 3)
    watts = PowerLimit(name="feed", topology_key="feed", max_watts=rng.choice([200, 400, 900]))
    gate = [{"name": "EvenPodSpread"}] * rng.randint(0, 1)
    yield lambda: cluster.edit_node(some, maintenance=not facts.manifest.maintenance)
    yield lambda: cluster.edit_node(some, draining=not facts.draining)
    yield lambda: cluster.edit_node(some, fault=None if facts.fault else "dead")
    yield lambda: cluster.edit_node(some, found_on=not facts.found_on)
    yield lambda: cluster.edit_node(some, powered=not facts.powered)
    yield lambda: cluster.edit_node(some, spare=not facts.manifest.spare)
    yield lambda: cluster.edit_node(some, labels=labels)
    yield lambda: cluster.edit_node(some, resources={"cpu": cpu})
    yield lambda: cluster.edit_node(some, watts=50)
    yield lambda: cluster.put_nodes([NodeFacts(node(f"n{rng.randint(10, 99)}", cpu, **labels))])
    yield lambda: cluster.remove_nodes(free[:1] if len(names) > 3 else [])
    yield lambda: cluster.put(watts)
    yield lambda: cluster.set_outside_watts({"feed": {"a": rng.choice([0, 300])}})
    yield lambda: cluster.put(fleet.random_group(group))
    yield lambda: cluster.put(Flavor(name="double", resources={"cpu": cpu}, exclusive=cpu == 3))
    yield lambda: cluster.put(Aggregate(name="kept", nodes=[some], isolated=rng.random() < 0.5))
    yield lambda: cluster.put(Policy(name="custom", filters=gate))
    yield lambda: cluster.put(owner.model_copy(update={"policy": "custom"}))
    yield lambda: cluster.put(fleet.random_set(owner.name, owner.flavor))
    yield lambda: cluster.put(owner.model_copy(update={"replicas": rng.randint(0, 5)}))
    if placed:
        machine = rng.choice(placed)
        yield lambda: cluster.release([machine.name])
        yield lambda: cluster.edit_machine(machine.name, joined=machine.joined ^ {group})
        if free and len(machine.claims) == 1:
            yield lambda: cluster.begin_moves({machine.name: rng.choice(free)})
    if moving:
        yield lambda: cluster.complete_moves(moving[:1])
        yield lambda: cluster.roll_back(moving[0])


@seeds(12, 30)
def test_no_set_is_passed_over_that_could_be_placed(seeds):
    seen = Counter()
    for seed in seeds:
        fleet, backlog = Fleet(seed, sets=5, nodes=(6, 9)), Backlog()
        cluster = fleet.cluster()
        cluster.put(Policy(name="custom"))
        for _ in range(30):
            before = set(backlog.stuck(cluster, obtainable(cluster)))
            fleet.rng.choice(list(changes(fleet, cluster)))()
            due, stuck = plan_round(cluster, backlog)
            seen["passed over"] += len(stuck)
            seen["helped"] += len(before.intersection(due).difference(cluster.unsettled()))
    assert seen["passed over"] > 250
    assert seen["helped"] > 3


@pytest.mark.parametrize(
    "fields",
    [
        {"flavor": "huge"},
        {"selector": {"rack": "none"}},
        {"replicas": 9, "all_or_nothing": True},
        {"replicas": 3, "groups": ["apart"]},
        {"replicas": 3, "groups": ["apart"], "all_or_nothing": True},
    ],
)
def test_a_node_that_is_taken_and_freed_again_wakes_nobody(fields):
    huge, backlog = Flavor(name="huge", resources={"cpu": 9}), Backlog()
    watts = PowerLimit(name="racks", topology_key="rack", max_watts=200)
    nodes = [each.model_copy(update={"watts": 100}) for each in racks(a=3, b=3)]
    cluster = Cluster(nodes, huge, watts, apart(), machine_set(**fields))
    assert plan_round(cluster, backlog) == (["db"], [])
    for replicas in (1, 0):
        cluster.put(machine_set(replicas, "job"))
        assert plan_round(cluster, backlog) == (["job"], ["db"])
        assert plan_round(cluster, backlog) == ([], ["db"])


def test_a_new_node_wakes_only_the_sets_that_it_suits():
    sets = [machine_set(3, pool, groups=[pool], selector={"pool": pool}) for pool in "xy"]
    nodes = [node(f"{pool}{n}", rack="r1", pool=pool) for pool in "xy" for n in (1, 2)]
    cluster, backlog = Cluster(nodes, apart(name="x"), apart(name="y"), *sets), Backlog()
    plan_round(cluster, backlog)
    cluster.put_nodes([NodeFacts(node("a1", rack="r2", pool="y"))])
    assert plan_round(cluster, backlog) == (["y"], ["x"])


def test_a_set_is_due_while_a_node_group_could_take_a_spare_for_it():
    cluster, backlog = Cluster(spares(a=1), node_group(backing_off=True), machine_set()), Backlog()
    plan_round(cluster, backlog)
    assert plan_round(cluster, backlog) == ([], ["db"])
    cluster.put_node_groups([node_group()])
    assert plan_round(cluster, backlog) == plan_round(cluster, backlog) == (["db"], [])
