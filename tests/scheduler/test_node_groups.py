"""Growing, shrinking, compacting and auto-provisioning node groups."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from pydantic import ValidationError

from rackspread.models.errors import Invalid
from rackspread.models.manifests import Flavor, NodeGroup, PowerLimit
from rackspread.scheduler.checker import check_moves, violations
from rackspread.scheduler.node_groups.compaction import plan_compaction
from rackspread.scheduler.node_groups.scale_down import idle_nodes
from rackspread.scheduler.node_groups.scale_up import plan_resize, plan_scale_up
from rackspread.scheduler.planner import decide
from rackspread.scheduler.provisioning import candidate_groups, unneeded_groups
from support.scheduling import (
    Cluster,
    apart,
    machine_set,
    node,
    node_group,
    racks,
    spares,
    together,
)


def spare(name, cpu=1, watts=None, **labels):
    return node(name, cpu, manifest={"spare": True, "watts": watts}, **labels)


def scale_up(cluster, *sets, **options):
    for wanted in sets:
        cluster.put(wanted)
    return plan_scale_up(cluster, solver_seconds=10, **options)


def taken(plan):
    return {growth.group: growth.nodes for growth in plan.growth}


def grow(cluster, *sets, **options):
    plan = scale_up(cluster, *sets, **options)
    cluster.put_node_groups(replace(group, upcoming=False) for group in plan.create)
    for growth in plan.growth:
        cluster.take(growth.group, growth.nodes)
        group = replace(cluster.node_group(growth.group), target_size=growth.target_size)
        cluster.put_node_groups([group])
    return plan


def test_min_size_above_max_size_is_refused():
    with pytest.raises(ValidationError, match="min_size 3 is above max_size 2"):
        NodeGroup(name="pool", min_size=3, max_size=2)


def test_a_spare_or_closed_node_gets_no_machine():
    cluster = Cluster(spares(a=2))
    cluster.edit_node("a2", node_group="pool", closed=True)
    assert cluster.settle(machine_set()).reason.rejected == {"spare": 1, "closed": 1}


@pytest.mark.parametrize(("groups", "placed"), [([], 3), ([node_group()], 1)])
def test_a_spare_makes_its_domain_eligible_only_if_a_group_may_take_it(groups, placed):
    cluster = Cluster(racks(a=3) + spares(b=1), *groups)
    assert cluster.settle(machine_set(3, spread=["rack"])).pending == 3 - placed


def test_three_machines_apart_take_three_nodes_in_three_racks_once():
    cluster = Cluster(spares(a=3, b=3, c=3, d=3), apart(), node_group())
    wanted = machine_set(3, groups=["apart"])
    assert taken(scale_up(cluster, wanted)) == {"pool": ["a1", "b1", "c1"]}
    assert (cluster.machines, cluster.nodes_of("pool")) == ({}, [])
    grow(cluster)
    assert taken(scale_up(cluster)) == {}
    assert cluster.settle(wanted).verdict == "placed"


def test_only_healthy_spares_that_are_nobodys_are_taken():
    cluster = Cluster(spares(a=5), node_group(target_size=5))
    changes = [{"found_on": True}, {"fault": "hot"}, {"draining": True}, {"maintenance": True}]
    for number, change in enumerate(changes, 1):
        cluster.edit_node(f"a{number}", **change)
    plan = scale_up(cluster, machine_set(5, take_running=True))
    assert taken(plan) == {"pool": ["a5"]}
    assert "no node group has a spare node left" in plan.unmet["db"]
    growth = plan_resize(cluster, "pool")
    assert (growth.nodes, "4 nodes short of 5" in growth.reason) == (["a5"], True)


def test_max_size_back_off_rules_and_power_each_give_what_there_is_and_a_reason():
    nodes = [spare(f"n{number}", watts=400, rack="a") for number in range(3)]
    limit = PowerLimit(name="racks", topology_key="rack", max_watts=900)
    for extras, fields, size, words in [
        ([node_group(max_size=2)], {}, 2, "at its max_size of 2"),
        ([node_group(max_size=2)], {"all_or_nothing": True}, 0, "than the max_size of pool"),
        ([node_group(backing_off=True)], {}, 0, "is backing off"),
        ([node_group(), apart()], {"groups": ["apart"]}, 1, "apart allows 1 per rack"),
        ([node_group(), limit], {}, 2, "900 W per rack"),
    ]:
        plan = scale_up(Cluster(nodes, *extras), machine_set(3, **fields))
        assert len(taken(plan).get("pool", [])) == size
        assert words in plan.unmet["db"]


@pytest.mark.parametrize("whole", [False, True])
def test_a_spread_grows_one_group_in_each_domain(whole):
    groups = [node_group(rack, selector={"rack": rack}) for rack in "abc"]
    cluster = Cluster(spares(a=4, b=4, c=4), *groups)
    plan = scale_up(cluster, machine_set(9, spread=["rack"], all_or_nothing=whole))
    assert [len(nodes) for nodes in taken(plan).values()] == [3, 3, 3]


def test_a_favoured_group_is_passed_over_if_it_would_strand_the_rest():
    first = node_group("a", selector={"rack": "a"}, priority=9)
    cluster = Cluster(spares(a=1, b=2), together(), first, node_group("b", selector={"rack": "b"}))
    assert taken(scale_up(cluster, machine_set(2, groups=["together"]))) == {"b": ["b1", "b2"]}


@pytest.mark.parametrize(
    ("expanders", "winner"),
    [
        (["priority", "least-waste"], "c"),
        (["least-waste"], "b"),
        (["least-nodes"], "a"),
        (["most-machines", "least-waste"], "b"),
        ([], "a"),
    ],
)
def test_expanders_choose_in_their_order(expanders, winner):
    groups = [node_group(r, selector={"rack": r}, priority=int(r == "c")) for r in "abc"]
    cluster = Cluster(spares(8, a=4) + spares(2, b=4) + spares(3, c=4), *groups)
    sets = [machine_set(2, name, "slice") for name in ("db", "web")]
    assert list(taken(scale_up(cluster, *sets, expanders=expanders))) == [winner]


def test_most_machines_prefers_the_group_that_can_do_it_all():
    groups = [node_group(rack, selector={"rack": rack}) for rack in "ab"]
    cluster = Cluster(spares(a=1, b=2), *groups)
    assert list(taken(scale_up(cluster, machine_set(2), expanders=["most-machines"]))) == ["b"]
    assert list(taken(scale_up(cluster, expanders=["least-nodes"]))) == ["a", "b"]
    with pytest.raises(Invalid, match="least-waste"):
        scale_up(cluster, expanders=["least-wast"])


def test_an_upcoming_group_counts_by_its_nodes_and_its_target():
    groups = node_group(upcoming=True, target_size=2), node_group("other", priority=9)
    cluster = Cluster(spares(a=4), *groups)
    cluster.edit_node("a1", node_group="pool", closed=True)
    plan = scale_up(cluster, machine_set(1))
    assert (plan.growth, plan.needed, decide(cluster, "db").plan.pending) == ([], {"a1"}, 1)
    (growth,) = scale_up(cluster, machine_set(2)).growth
    assert (growth.group, growth.nodes, growth.target_size) == ("pool", ["a2"], 2)


def test_resizing_spreads_over_racks_within_the_power_limits():
    nodes = [spare(f"{rack}{n}", watts=400, rack=rack) for rack in "abc" for n in (1, 2, 3)]
    limit = PowerLimit(name="racks", topology_key="rack", max_watts=800)
    cluster = Cluster(nodes, limit, node_group(min_size=4))
    cluster.take("pool", ["a1"])
    assert plan_resize(cluster, "pool").nodes == ["b1", "c1", "a2"]
    cluster.put_node_groups([node_group(target_size=9)])
    growth = plan_resize(cluster, "pool")
    assert (len(growth.nodes), "power limit" in growth.reason) == (5, True)


def test_the_most_machines_are_served_by_the_fewest_nodes_within_each_max_size():
    for seed in range(120):
        pick = random.Random(seed).choice
        nodes = [
            spare(f"n{n}", pick([1, 2, 3]), 100, rack=pick("abc"), feed=pick("xy"))
            for n in range(5)
        ]
        selectors = [{}, {"rack": ["a", "b"]}, {"feed": "x"}]
        names = pick(["p", "pq"])
        groups = [
            node_group(n, pick([2, 4]) // len(names), selector=pick(selectors)) for n in names
        ]
        cluster = Cluster(
            [*nodes, node("own", pick([1, 2]), rack="a", feed="x")],
            pick([apart(name="g"), apart("feed", "g", max_per_domain=2), together("feed", "g")]),
            PowerLimit(name="feeds", topology_key="feed", max_watts=pick([100, 900])),
            *groups,
        )
        wanted = machine_set(
            pick([3, 4]),
            flavor=pick(["whole", "slice"]),
            groups=pick([[], ["g"]]),
            spread=pick([[], ["rack"]]),
            all_or_nothing=pick([False, False, True]),
        )
        cluster.put(wanted)
        pending = dict(outcomes(cluster, nodes, groups))
        least, plan = min(pending.values()), grow(cluster)
        chosen = {name for growth in plan.growth for name in growth.nodes}
        assert (cluster.settle(wanted).pending, bool(plan.unmet)) == (least, least > 0), seed
        # Between groups the expanders decide, and may prefer two small nodes to a large one.
        rivals = (c for c in pending if len(groups) == 1 or chosen.issuperset(c))
        assert len(chosen) == min(len(c) for c in rivals if pending[c] == least), seed
        assert all(len(cluster.nodes_of(g.name)) <= g.manifest.max_size for g in groups), seed


def outcomes(cluster, nodes, groups):
    """Each choice of spares that the groups and the power allow, and how many stay pending."""

    def may_take(group, each):
        return all(each.labels[key] in values for key, values in group.manifest.selector.items())

    choices = set()
    for takers in product(*([None, *(g.name for g in groups if may_take(g, n))] for n in nodes)):
        chosen = [each for each, taker in zip(nodes, takers, strict=True) if taker]
        watts = 100 * max(Counter(each.labels["feed"] for each in chosen).values(), default=0)
        within = all(takers.count(group.name) <= group.manifest.max_size for group in groups)
        if within and watts <= cluster.power_limits["feeds"].max_watts:
            choices.add(tuple(each.name for each in chosen))
    for choice in choices:
        with cluster.trial():
            cluster.take("p", choice)
            pending = decide(cluster, "db").plan.pending
        yield choice, pending


def test_groups_appear_by_shape_and_zone_and_go_when_all_of_a_shape_are_empty():
    nodes = [spare(f"{z}{cpu}", cpu, zone=f"zone {z}") for z in "abc" for cpu in (1, 4, 8)]
    cluster = Cluster(nodes, Flavor(name="whole", resources={"cpu": 4}))
    unmet = scale_up(cluster, machine_set(2, spread=["zone"])).unmet
    candidates = candidate_groups(cluster, unmet, most=10)
    assert len(candidates) == 6
    assert candidate_groups(cluster, unmet, most=3) == candidates[:3]
    plan = grow(cluster, candidates=candidates)
    assert (list(taken(plan).values()), plan.create) == ([["a4"], ["b4"]], candidates[:3])
    assert unneeded_groups(cluster, scale_up(cluster)) == []

    cluster.remove("MachineSet", "db")
    cluster.put_node_groups([node_group(), *(replace(g, upcoming=False) for g in plan.create)])
    for name in ("a4", "b4"):
        cluster.edit_node(name, node_group=None)
    assert unneeded_groups(cluster, scale_up(cluster)) == [group.name for group in plan.create]


def test_auto_provisioning_does_not_get_round_an_operators_max_size():
    cluster = Cluster(spares(a=3, b=1), node_group(max_size=1, selector={"rack": "a"}))
    candidates = candidate_groups(cluster, scale_up(cluster, machine_set(4)).unmet, most=9)
    assert sorted(taken(scale_up(cluster, candidates=candidates)).values()) == [["a1"], ["b1"]]


def test_nodes_go_once_idle_down_to_min_size_or_at_once_above_the_target():
    cluster = Cluster(spares(a=6), node_group(target_size=6, idle_seconds=60))
    cluster.take("pool", cluster.nodes.names)
    cluster.occupy("a1")
    cluster.edit_node("a2", maintenance=True)
    seconds = {"a1": 99, "a2": 99, "a3": 70, "a4": 80, "a5": 59, "a6": 99}
    assert idle_nodes(cluster, "pool", seconds, needed=["a6"]) == ["a4", "a3"]
    cluster.edit_node("a6", closed=True)
    cluster.put_node_groups([node_group(target_size=5, idle_seconds=60, min_size=4)])
    assert idle_nodes(cluster, "pool", seconds) == ["a4"]
    cluster.put_node_groups([node_group(target_size=3)])
    assert idle_nodes(cluster, "pool", seconds) == ["a4", "a3"]


def compaction(*extras, **fields):
    cluster = Cluster(spares(4, a=2, b=1), node_group(), *extras)
    cluster.take("pool", cluster.nodes.names)
    cluster.seat(machine_set(3, flavor="slice", **{"compact": True, **fields}), "a1", "a1", "b1")
    return plan_compaction(cluster, solver_seconds=10).moves


def test_compaction_empties_the_emptiest_node_onto_one_in_use():
    assert compaction() == {"db-2": "a1"}


@pytest.mark.parametrize(
    ("spare", "powered", "moves"),
    [(False, True, {"db-0": "b1"}), (False, False, {}), (True, True, {})],
)
def test_compaction_uses_an_empty_node_only_if_it_is_fixed_and_on(spare, powered, moves):
    cluster = Cluster(spares(2, a=1, b=1), node_group())
    cluster.take("pool", ["a1"])
    cluster.edit_node("b1", spare=spare, powered=powered, node_group="pool" if spare else None)
    cluster.seat(machine_set(flavor="slice", compact=True), "a1")
    assert plan_compaction(cluster, solver_seconds=10).moves == moves


def test_compaction_needs_consent_and_keeps_every_rule_and_min_size():
    assert compaction(compact=False) == {}
    assert compaction(node_group(min_size=2)) == {}
    assert compaction(spread=["rack"]) == {}
    assert compaction(spread=[{"topology_key": "rack", "enforcing": False}]) == {}
    assert compaction(apart(max_per_domain=2, enforcing=False), groups=["apart"]) == {}


def test_compaction_only_ever_empties_nodes_so_it_comes_to_rest():
    moved = 0
    for seed in range(40):
        rng = random.Random(seed)
        cluster = Cluster(spares(4, a=3, b=3), node_group(), apart(max_per_domain=2))
        cluster.take("pool", cluster.nodes.names)
        for name in ("p", "q", "r", "s"):
            rules = rng.choice([{}, {}, {"groups": ["apart"]}, {"spread": ["rack"]}])
            wanted = machine_set(rng.randint(1, 4), name, "slice", compact=name != "s", **rules)
            cluster.settle(wanted)
        while moves := plan_compaction(cluster, solver_seconds=10).moves:
            before = {machine.node for machine in cluster.machines.values()} - {None}
            sources = {cluster.machine(name).node for name in moves}
            assert check_moves(cluster, moves) == []
            cluster.apply_moves(moves)
            for name in moves:
                cluster.edit_machine(name, claims=cluster.machine(name).claims[1:])
            assert {m.node for m in cluster.machines.values()} - {None} == before - sources
            assert violations(cluster) == []
            moved += len(moves)
    assert moved > 20
