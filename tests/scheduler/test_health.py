"""A critical node is chosen last, in every way that a node is chosen, and moves nothing."""

import random
from collections import Counter
from itertools import product

import pytest

from rackspread.models.manifests import Policy
from rackspread.scheduler.checker import violations
from rackspread.scheduler.joint_planner import decide_all
from rackspread.scheduler.moves.rebalance import plan_rebalance
from rackspread.scheduler.moves.relocation import plan_evacuation, plan_move
from rackspread.scheduler.node_groups.compaction import plan_compaction
from rackspread.scheduler.node_groups.scale_down import idle_nodes
from rackspread.scheduler.node_groups.scale_up import plan_resize, plan_scale_up
from rackspread.scheduler.planner import decide
from rackspread.scheduler.search.joint import place_together
from rackspread.scheduler.search.program import TimeLimit
from support.fleets import Fleet, seeds
from support.scheduling import Cluster, apart, machine_set, node_group, racks, spares, together

TIME = {"solver_seconds": 30}


def ailing(cluster, *names, health="critical"):
    for name in names:
        cluster.edit_node(name, health=health)
    return cluster


def taken(plan):
    return sorted(name for growth in plan.growth for name in growth.nodes)


@pytest.mark.parametrize("policy", ["default", "max-fill-up"])
def test_a_critical_node_is_used_only_when_no_other_is_left(policy):
    cluster = ailing(ailing(Cluster(racks(a=1, b=2)), "a1"), "b1", health="warning")
    assert cluster.settle(machine_set(2, policy=policy)).placements == {"b1": 1, "b2": 1}
    assert cluster.scale(3).verdict == "placed"


@pytest.mark.parametrize(("enforcing", "used"), [(False, ["b1", "b2"]), (True, ["a1", "b1"])])
def test_health_comes_after_hard_rules_and_before_soft_ones(enforcing, used):
    cluster = ailing(Cluster(racks(a=1, b=2), apart(enforcing=enforcing)), "a1")
    assert list(cluster.settle(machine_set(2, groups=["apart"])).placements) == used


@pytest.mark.parametrize("rule", [{"groups": ["together"]}, {"locality": {"levels": ["rack"]}}])
def test_a_set_that_stays_together_takes_the_rack_with_the_fewest_critical_nodes(rule):
    cluster = ailing(Cluster(racks(a=3, b=4), together()), "a2", "a3", "b1")
    assert list(cluster.settle(machine_set(3, **rule)).placements) == ["b2", "b3", "b4"]


def arrangements(fleet, sizes):
    options = [
        [c for c in fleet.choices(s) if len(c) == n] for s, n in zip(fleet.sets, sizes, strict=True)
    ]
    each = (dict(zip((s.name for s in fleet.sets), new, strict=True)) for new in product(*options))
    return filter(fleet.allows, each)


@seeds(120, 300)
def test_no_arrangement_of_as_many_machines_puts_fewer_on_critical_nodes(seeds):
    seen = Counter()
    for seed in seeds:
        fleet = Fleet(seed, sets=1 + seed % 2, nodes=(5, 7))
        cluster = fleet.cluster()
        critical = set(random.Random(seed).sample(cluster.nodes.names, 2))
        ailing(cluster, *critical)
        if len(fleet.sets) == 1:
            assign = decide(cluster, fleet.sets[0].name, **TIME).assign
            sizes = [len(assign)]
            assert sizes == list(fleet.best_sizes()), seed
        else:
            assign = place_together(fleet.problems(cluster), TimeLimit(60)).assign
            sizes = list(map(fleet.wanted, fleet.sets))
        if assign:
            counts = {
                sum(name in critical for names in new.values() for name in names)
                for new in arrangements(fleet, sizes)
            }
            assert sum(name in critical for name in assign.values()) == min(counts), seed
            seen[min(counts) > 0, len(counts) > 1] += 1
    assert min(seen[True, True], seen[False, True]) >= 2


def test_sets_that_are_rearranged_together_keep_off_critical_nodes():
    sets = machine_set(2, "plain"), machine_set(2, "pair", groups=["together"])
    for critical in product(("b1", "b2"), ("c1", "c2")):
        cluster = ailing(Cluster(racks(a=2, b=2, c=2, d=1), together(), *sets), *critical)
        cluster.put(machine_set(2, "pair", groups=["together"], selector={"rack": "a"}))
        plans = decide_all(cluster, ["plain", "pair"], lambda n, c=cluster: decide(c, n), 30)
        used = {name for plan in plans for name in plan.assign.values()}
        assert len(used) == 4
        assert used.isdisjoint(critical)


def test_a_move_goes_to_a_critical_node_only_if_it_must_or_is_told_to():
    cluster = ailing(Cluster(racks(a=3)), "a2")
    cluster.seat(machine_set(), "a1")
    assert plan_move(cluster, "db-0", None, **TIME).moves == {"db-0": "a3"}
    assert plan_move(cluster, "db-0", "a2", **TIME).moves == {"db-0": "a2"}
    cluster.occupy("a3")
    assert plan_move(cluster, "db-0", None, **TIME).moves == {"db-0": "a2"}


def test_a_drain_looks_ahead_to_keep_off_critical_nodes():
    cluster = ailing(Cluster(racks(a=2, b=2, c=2), together()), "b2")
    cluster.seat(machine_set(2, groups=["together"]), "a1", "a2")
    assert sorted(plan_evacuation(cluster, ["a1", "a2"], **TIME).moves.values()) == ["c1", "c2"]


@pytest.mark.parametrize(
    ("enforcing", "critical", "targets"),
    [(True, ["b1"], ["b2"]), (True, ["b1", "b2"], ["b1"]), (False, ["b1", "b2"], [])],
)
def test_a_rebalance_uses_a_critical_node_only_for_a_hard_rule(enforcing, critical, targets):
    cluster = ailing(Cluster(racks(a=2, b=2), apart(enforcing=enforcing)), *critical)
    cluster.seat(machine_set(2, groups=["apart"]), "a1", "a2")
    assert list(plan_rebalance(cluster, "db", **TIME).moves.values()) == targets


def test_no_machine_is_moved_or_reported_for_its_nodes_health():
    policy = Policy(name="sound", filters=[{"name": "HealthyHardware"}])
    cluster = Cluster(racks(a=2, b=1, c=1, d=1), apart(), policy)
    cluster.seat(machine_set(3, groups=["apart"], policy="sound"), "a1", "a2", "b1")
    ailing(cluster, "b1")
    assert [each.rule for each in violations(cluster, ["db"])] == ["affinity_group:apart"]
    assert list(plan_rebalance(cluster, "db", **TIME).moves) in (["db-0"], ["db-1"])


@pytest.mark.parametrize(("args", "used"), [({}, ["a2", "a3"]), ({"exclude": "warning"}, ["a3"])])
def test_the_filter_excludes_sick_nodes(args, used):
    policy = Policy(name="sound", filters=[{"name": "HealthyHardware", "args": args}])
    cluster = ailing(ailing(Cluster(racks(a=3), policy), "a1"), "a2", health="warning")
    plan = cluster.settle(machine_set(3, policy="sound"))
    assert list(plan.placements) == used
    assert plan.reason.nodes["a1"].endswith("has the hardware health critical")


def test_groups_take_each_others_healthy_spares_before_a_critical_one():
    groups = (node_group(rack, selector={"rack": rack}) for rack in "ab")
    cluster = ailing(Cluster(spares(a=2, b=2), *groups, machine_set(2)), "a1", "b1")
    assert taken(plan_scale_up(cluster, **TIME)) == ["a2", "b2"]
    cluster.put(machine_set(3))
    assert len({"a2", "b2", *taken(plan_scale_up(cluster, **TIME))}) == 3


def test_two_healthy_spares_are_taken_before_one_large_critical_one():
    wanted = machine_set(2, flavor="slice")
    cluster = ailing(Cluster(spares(2, a=1) + spares(b=2), node_group(), wanted), "a1")
    assert taken(plan_scale_up(cluster, **TIME)) == ["b1", "b2"]


def test_a_resized_group_takes_a_critical_spare_last_and_gives_it_back_first():
    cluster = ailing(Cluster(spares(a=1, b=2), node_group(target_size=3)), "a1")
    assert plan_resize(cluster, "pool").nodes == ["b1", "b2", "a1"]
    cluster.take("pool", ["a1", "b1", "b2"])
    cluster.put_node_groups([node_group(target_size=2)])
    assert idle_nodes(cluster, "pool", {}) == ["a1"]


def test_compaction_moves_nothing_onto_a_critical_node():
    cluster = Cluster(spares(2, a=2), node_group())
    cluster.take("pool", ["a1", "a2"])
    cluster.seat(machine_set(2, flavor="slice", compact=True), "a1", "a2")
    assert plan_compaction(cluster, **TIME).moves == {"db-1": "a1"}
    assert plan_compaction(ailing(cluster, "a1"), **TIME).moves == {"db-0": "a2"}
