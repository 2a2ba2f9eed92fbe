"""The built-in plugins and policies, and the faults of Knative's originals."""

import pytest

from rackspread.models.manifests import Flavor, Policy
from rackspread.scheduler.plugins import Code, Status
from rackspread.scheduler.reports.state import state
from support.scheduling import Cluster, machine_set, node, racks


def uses(*names, **weights):
    return [{"name": n, "weight": w} for n, w in (dict.fromkeys(names, 1) | weights).items()]


def holding(counts, key=None, cpu=10, **policy):
    """Nodes p0, p1… with so many machines each, and each in its own domain of `key`."""
    names = [f"p{index}" for index in range(len(counts))]
    nodes = [node(name, cpu, **({key: name} if key else {})) for name in names]
    cluster = Cluster(nodes, Policy(name="p", **policy))
    homes = [name for name, count in zip(names, counts, strict=True) for _ in range(count)]
    cluster.seat(machine_set(len(homes), flavor="slice", policy="p"), *homes)
    return cluster


def after(cluster, change):
    placements = cluster.scale(cluster.sets["db"].replicas + change).placements
    return tuple(placements.get(name, 0) for name in cluster.nodes.names)


@pytest.mark.parametrize(
    ("plugin", "key"),
    [
        ("AvailabilityZonePriority", "zone"),
        ("AvailabilityNodePriority", "chassis"),
        ("AvailabilityNodePriority", None),
        ("EvenPodSpread", None),
    ],
)
def test_spread_scorers_favour_the_emptiest_domain_not_the_median(plugin, key):
    assert after(holding((3, 0, 4), key, scores=uses(plugin)), +1) == (3, 1, 4)


@pytest.mark.parametrize(
    ("plugin", "key"),
    [
        ("RemoveWithAvailabilityZonePriority", "zone"),
        ("RemoveWithAvailabilityNodePriority", "chassis"),
        ("RemoveWithEvenPodSpreadPriority", None),
    ],
)
def test_removal_scorers_take_from_the_fullest_domain(plugin, key):
    assert after(holding((5, 2, 1), key, removal=uses(plugin)), -1) == (4, 2, 1)


def test_nodes_of_one_chassis_count_together():
    nodes = [node("n1", chassis="c1"), node("n2", chassis="c1"), node("n3"), node("n4")]
    cluster = Cluster(nodes, Policy(name="p", scores=uses("AvailabilityNodePriority")))
    assert list(cluster.settle(machine_set(3, policy="p")).placements) == ["n1", "n3", "n4"]


def test_a_scorers_max_skew_lets_a_lighter_scorer_choose_within_it():
    scores = [{"name": "EvenPodSpread", "args": {"max_skew": 2}, "weight": 9}]
    scores += uses("LowestOrdinalPriority")
    assert after(holding((1, 0), scores=scores), +1) == (2, 0)
    assert after(holding((2, 0), scores=scores), +1) == (2, 1)


def test_the_spread_filter_does_not_punish_a_node_for_being_behind():
    assert after(holding((3, 0), filters=[{"name": "EvenPodSpread"}]), +1) == (3, 1)
    assert after(holding((1, 1, 0), filters=[{"name": "EvenPodSpread"}]), +1) == (1, 1, 1)


def test_the_spread_filter_skips_nodes_that_others_have_filled():
    cluster = holding((1, 1, 0), filters=[{"name": "EvenPodSpread"}])
    cluster.occupy("p2")
    assert after(cluster, +2) == (2, 2, 0)


def test_weighted_totals_do_not_wrap_round():
    removal = uses(
        RemoveWithEvenPodSpreadPriority=10,
        RemoveWithAvailabilityZonePriority=10,
        RemoveWithHighestOrdinalPriority=2,
    )
    counts = [0] * 13
    counts[3], counts[12] = 1, 2
    assert after(holding(counts, removal=removal), -1)[3::9] == (1, 1)


def test_an_emptied_node_is_not_picked_again():
    assert after(holding((2, 1), removal=uses("RemoveWithHighestOrdinalPriority")), -2) == (1, 0)


def test_scores_are_normalised_before_they_are_weighted():
    # Ordinals span 99 and counts only 1: unscaled, the lighter scorer would win.
    counts = [1] * 99 + [0]
    heavy_spread = uses(EvenPodSpread=2, LowestOrdinalPriority=1)
    assert after(holding(counts, scores=heavy_spread), +1)[-1] == 1
    heavy_ordinal = uses(EvenPodSpread=1, LowestOrdinalPriority=2)
    assert after(holding(counts, scores=heavy_ordinal), +1)[0] == 2


def test_no_max_resource_count_limits_distinct_nodes():
    limit = [{"name": "PodFitsResources"}, {"name": "NoMaxResourceCount", "args": {"max_nodes": 2}}]
    cluster = holding((1, 1, 0), cpu=2, filters=limit, scores=uses("EvenPodSpread"))
    plan = cluster.scale(5)
    assert plan.placements == {"p0": 2, "p1": 2}
    assert plan.reason.conflict == ["plugin:NoMaxResourceCount"]
    assert plan.reason.suggestions == ["set max_nodes 3 on NoMaxResourceCount"]


def test_max_fill_up_packs_in_natural_order_skips_closed_nodes_and_frees_the_last():
    cluster = Cluster([node(name, 10) for name in ("n10", "n2", "n1")])
    cluster.edit_node("n1", draining=True)
    plan = cluster.settle(machine_set(25, flavor="slice", policy="max-fill-up"))
    assert (plan.placements, plan.pending) == ({"n2": 10, "n10": 10}, 5)
    assert cluster.scale(14).placements == {"n2": 10, "n10": 4}
    assert state(cluster).last_ordinal == 2
    assert cluster.scale(8).placements == {"n2": 8}
    assert state(cluster).last_ordinal == 1
    cluster.edit_node("n1", draining=False)
    assert cluster.scale(11).placements == {"n1": 1, "n2": 10}


def test_the_default_policy_spreads_over_zones_then_racks_then_nodes():
    nodes = [node(f"{z}{r}{n}", 4, zone=z, rack=z + r) for z in "ab" for r in "12" for n in "12"]
    cluster = Cluster(nodes)
    cluster.settle(machine_set(2, flavor="slice"))
    assert cluster.by("zone") == {"a": 1, "b": 1}
    assert set(cluster.scale(8).placements.values()) == {1}
    cluster.scale(4)
    assert cluster.by("rack") == {"a1": 1, "a2": 1, "b1": 1, "b2": 1}


def test_the_default_policy_takes_the_smallest_node_and_keeps_gpus_for_those_who_ask():
    gpu = node("a", zone="z2", manifest={"resources": {"cpu": 8, "gpu": 1}})
    nodes = [gpu, node("b", 64, zone="z1"), node("c", 16, zone="z1")]
    cluster = Cluster(nodes, Flavor(name="gpu", resources={"gpu": 1}))
    assert list(cluster.settle(machine_set(1)).placements) == ["c"]
    assert list(cluster.scale(2).placements) == ["b", "c"]
    assert list(cluster.settle(machine_set(name="train", flavor="gpu")).placements) == ["a"]


def test_a_policy_without_plugins_takes_the_lowest_ordinal_and_removes_the_newest():
    cluster = Cluster(racks(a=2, b=2), Policy(name="p"))
    assert list(cluster.settle(machine_set(3, policy="p")).placements) == ["a1", "a2", "b1"]
    cluster.scale(1)
    assert list(cluster.machines) == ["db-0"]


def test_statuses_merge_worst_first():
    parts = [Status.success(), Status.unschedulable("full"), Status.error("broken")]
    assert Status.merge(parts) == Status(Code.ERROR, ("broken", "full"))
    assert Status.merge(parts[:2]).code is Code.UNSCHEDULABLE
    assert Status.merge([]) == Status.success()
