"""Moving, draining, rebalancing and adopting, case by case."""

import pytest

from rackspread.models.errors import Conflict, NotFound
from rackspread.models.manifests import AffinityGroup, Flavor, Policy, PowerLimit
from rackspread.models.placement import MachineFacts
from rackspread.scheduler.adoption import plan_adoption
from rackspread.scheduler.checker import check_moves, violations
from rackspread.scheduler.moves.rebalance import plan_rebalance
from rackspread.scheduler.moves.relocation import plan_evacuation, plan_move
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


def move(cluster, machine, to=None):
    return plan_move(cluster, machine, to, solver_seconds=10).moves


def refusal(cluster, machine, to=None):
    with pytest.raises(Conflict) as caught:
        move(cluster, machine, to)
    return caught.value


def committed(cluster, plan):
    assert check_moves(cluster, plan.moves) == []
    cluster.apply_moves(plan.moves)
    return plan


def drain(cluster, *nodes, seconds=10, **options):
    for name in nodes:
        cluster.edit_node(name, draining=True)
    return committed(cluster, plan_evacuation(cluster, nodes, solver_seconds=seconds, **options))


def rebalance(cluster):
    return committed(cluster, plan_rebalance(cluster, "db", solver_seconds=10))


@pytest.mark.parametrize("to", ["c2", None])
def test_the_second_move_into_a_rack_is_told_which_move_blocks_it(to):
    cluster = Cluster(racks(a=1, b=1, c=2), apart())
    cluster.seat(machine_set(2, groups=["apart"]), "a1", "b1")
    second = move(cluster, "db-1", "c2")
    cluster.apply_moves(move(cluster, "db-0", "c1"))
    assert [each.rule for each in check_moves(cluster, second)] == ["affinity_group:apart"]
    error = refusal(cluster, "db-1", to)
    assert error.code == "rule_violation"
    assert "the move of db-0 to c1 blocks it" in error.message


def test_a_draining_node_is_no_empty_domain():
    cluster = Cluster([node(f"n{number}", 4, rack=f"n{number}") for number in range(1, 6)])
    cluster.settle(machine_set(5, flavor="slice", spread=["node"]))
    assert drain(cluster, "n5").stuck == []
    assert sorted(cluster.by("rack").values()) == [1, 1, 1, 2]


def test_rules_ignore_the_claim_being_left_but_it_still_holds_its_node():
    cluster = Cluster(racks(a=2, b=1), apart())
    cluster.seat(machine_set(2, groups=["apart"]), "a1", "b1")
    cluster.apply_moves(move(cluster, "db-0"))
    assert [(c.node, c.leaving) for c in cluster.machine("db-0").claims] == [
        ("a1", True),
        ("a2", False),
    ]
    assert "already moving to a2" in refusal(cluster, "db-0").message
    assert (
        "node a1 does not suit db-1: it is in use by db-0" in refusal(cluster, "db-1", "a1").message
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"maintenance": True}, "is in maintenance"),
        ({"draining": True}, "is draining"),
        ({"fault": "no power"}, "no power"),
        ({"found_on": True}, "found on"),
        ({"resources": {"cpu": 0}}, "too little cpu"),
    ],
)
def test_a_named_target_passes_every_filter(change, words):
    cluster = Cluster(racks(a=2), Flavor(name="whole", resources={"cpu": 1}))
    cluster.seat(machine_set(), "a1")
    cluster.edit_node("a2", **change)
    error = refusal(cluster, "db-0", "a2")
    assert (error.code, words in error.message) == ("unschedulable", True)
    assert refusal(cluster, "db-0").code == "unschedulable"


def test_only_a_placed_machine_moves_and_only_to_another_node_of_its_cluster():
    cluster = Cluster(racks(4, a=1))
    cluster.seat(machine_set(2, flavor="slice"), "a1")
    cluster.put_machines([MachineFacts("db-1", "db"), MachineFacts("db-2", "db", stopping=True)])
    assert "already on a1" in refusal(cluster, "db-0", "a1").message
    assert "no free node fits" in refusal(cluster, "db-0").message
    assert "no node to move from" in refusal(cluster, "db-1").message
    assert "stopping" in refusal(cluster, "db-2").message
    for machine, to in (("db-9", None), ("db-0", "z9")):
        with pytest.raises(NotFound):
            move(cluster, machine, to)


def test_a_move_may_not_break_a_spread_by_what_it_takes_away():
    cluster = Cluster(racks(a=3, b=1, c=2))
    spread = [{"topology_key": "rack", "max_skew": 2}]
    cluster.seat(machine_set(5, spread=spread), "a1", "a2", "a3", "b1", "c1")
    for to in ("c2", None):
        error = refusal(cluster, "db-3", to)
        assert error.code == "rule_violation"
        assert "rack a has 3 where the least is 0" in error.message


def test_both_ends_of_a_move_count_against_a_power_limit():
    nodes = [node(name, manifest={"watts": 400}, feed="a") for name in ("n1", "n2")]
    cluster = Cluster(nodes, PowerLimit(name="feeds", topology_key="feed", max_watts=700))
    cluster.seat(machine_set(), "n1")
    assert "400 + 400 > 700 W" in refusal(cluster, "db-0", "n2").message


def test_an_affinity_group_of_two_sets_leaves_a_rack_together_or_not_at_all():
    for free, moved in ((2, 2), (1, 0)):
        cluster = Cluster(racks(a=2, b=1, c=free), together())
        cluster.seat(machine_set(groups=["together"]), "a1")
        cluster.seat(machine_set(name="web", groups=["together"]), "a2")
        plan = drain(cluster, "a1", "a2")
        assert (len(plan.moves), len(plan.stuck)) == (moved, 2 - moved)
        assert all("keeps its members in rack a" in each.reason for each in plan.stuck)
        assert violations(cluster) == []


def test_a_drain_leaves_the_only_node_that_fits_to_the_set_that_needs_it():
    cluster = Cluster(racks(a=2, b=1, c=1))
    cluster.seat(machine_set(name="any"), "a1")
    cluster.seat(machine_set(selector={"rack": ["a", "b"]}), "a2")
    assert drain(cluster, "a1", "a2").moves == {"any-0": "c1", "db-0": "b1"}


def test_a_drain_skips_machines_that_are_left_or_on_their_way_out():
    cluster = Cluster(racks(a=3, b=3))
    cluster.seat(machine_set(3), "a1", "a2", "a3")
    cluster.apply_moves({"db-0": "b1"})
    plan = drain(cluster, "a1", "a2", "a3", leave=["db-1"])
    assert (plan.moves, plan.stuck) == ({"db-2": "b2"}, [])


def test_a_broken_plugin_holds_up_only_its_own_set():
    cluster = Cluster(racks(a=2, b=2), Policy(name="odd", filters=[{"name": "Absent"}]))
    cluster.seat(machine_set(policy="odd"), "a1")
    cluster.seat(machine_set(name="web"), "a2")
    plan = drain(cluster, "a1", "a2")
    assert (list(plan.moves), [each.machine for each in plan.stuck]) == (["web-0"], ["db-0"])
    assert "Absent" in plan.stuck[0].reason
    assert "Absent" in refusal(cluster, "db-0").message


def test_a_drain_without_time_for_the_solver_moves_what_greedy_can_and_says_so():
    cluster = Cluster(racks(a=2, b=1))
    cluster.seat(machine_set(2), "a1", "a2")
    plan = drain(cluster, "a1", "a2", seconds=0)
    assert plan.moves == {"db-0": "b1"}
    assert "ran out of time" in plan.stuck[0].reason


def test_one_move_mends_a_selector_and_a_group_at_once():
    cluster = Cluster(racks(a=2, b=1), apart())
    selector = {"node": ["a2", "b1"]}
    cluster.seat(machine_set(2, groups=["apart"], selector=selector), "a1", "a2")
    assert rebalance(cluster).moves == {"db-0": "b1"}
    assert rebalance(cluster).moves == {}


def test_rebalance_gets_as_near_as_it_can_and_names_the_rest():
    cluster = Cluster(racks(a=3, b=1), apart())
    cluster.seat(machine_set(3, groups=["apart"]), "a1", "a2", "a3")
    plan = rebalance(cluster)
    assert (list(plan.moves.values()), len(plan.stuck)) == (["b1"], 2)
    again = rebalance(cluster)
    assert (again.moves, again.stuck) == ({}, plan.stuck)
    assert "apart allows 1 per rack" in again.stuck[0].reason


def test_rebalance_keeps_soft_rules_where_it_has_the_choice():
    nodes = [
        node(f"n{n}", rack=rack, feed=feed)
        for n, (rack, feed) in enumerate(["ax", "ax", "bx", "by"])
    ]
    cluster = Cluster(nodes, apart(), apart("feed", "feeds", enforcing=False))
    cluster.seat(machine_set(2, groups=["apart", "feeds"]), "n0", "n1")
    assert list(rebalance(cluster).moves.values()) == ["n3"]


def test_adoption_fills_pending_machines_first_and_reports_what_the_servers_break():
    cluster = Cluster(racks(a=2, b=1), apart(), Flavor(name="whole", resources={"cpu": 1}))
    cluster.put(machine_set(1, groups=["apart"]))
    cluster.put_machines([MachineFacts("db-4", "db")])
    cluster.edit_node("a1", maintenance=True, found_on=True)
    cluster.edit_node("b1", draining=True, fault="hot", resources={})
    adoption = plan_adoption(cluster, "db", ["a1", "a2", "b1", "a1"])
    assert adoption.assign == {"db-4": "a1", "db-0": "a2", "db-1": "b1"}
    assert (adoption.create, adoption.replicas) == (["db-0", "db-1"], 3)
    assert {each.rule for each in adoption.violations} == {"affinity_group:apart", "resources:cpu"}
    assert list(cluster.machines) == ["db-4"]


def test_adoption_is_refused_whole_for_a_claimed_or_unknown_node():
    cluster = Cluster(racks(2, a=4))
    cluster.occupy("a1")
    cluster.seat(machine_set(3, "web", "slice"), "a2", "a2", "a3")
    cluster.put(machine_set(0))
    for name, taken in (("db", "a1"), ("db", "a3"), ("web", "a1"), ("web", "a2")):
        with pytest.raises(Conflict, match=taken) as caught:
            plan_adoption(cluster, name, ["a4", taken])
        assert caught.value.code == "in_use"
    with pytest.raises(NotFound):
        plan_adoption(cluster, "db", ["a4", "z1"])
    assert plan_adoption(cluster, "web", ["a3"]).assign == {"web-3": "a3"}


@pytest.mark.parametrize("to", ["b1", None])
def test_a_move_takes_a_spare_only_if_a_node_group_can(to):
    cluster = Cluster(racks(a=1) + spares(b=1), node_group())
    cluster.settle(machine_set())
    assert move(cluster, "db-0", to) == {"db-0": "b1"}

    for unable in (node_group(max_size=0), node_group(backing_off=True)):
        cluster.put_node_groups([unable])
        assert "spare" in refusal(cluster, "db-0", to).message


def test_a_drain_takes_the_fewest_spares_and_no_more_than_max_size():
    cluster = Cluster(racks(a=4, b=1, c=1) + spares(d=3), node_group(max_size=1))
    cluster.seat(machine_set(name="any"), "a1")
    cluster.seat(machine_set(selector={"rack": ["a", "b", "d"]}), "a2")
    rack = ["a1", "a2", "a3", "a4"]
    assert plan_evacuation(cluster, rack, solver_seconds=10).moves == {"any-0": "c1", "db-0": "b1"}

    cluster.seat(machine_set(2, name="web"), "a3", "a4")
    plan = plan_evacuation(cluster, rack, solver_seconds=10)
    assert (sorted(plan.moves.values()), len(plan.stuck)) == (["b1", "c1", "d1"], 1)


def test_a_spare_that_a_move_would_start_counts_against_a_power_limit():
    nodes = [node(f"n{n}", manifest={"watts": 400, "spare": n == 2}, feed="a") for n in (1, 2)]
    limit = PowerLimit(name="feeds", topology_key="feed", max_watts=700)
    cluster = Cluster(nodes, limit, node_group())
    cluster.seat(machine_set(), "n1")
    assert "400 + 400 > 700 W" in refusal(cluster, "db-0", "n2").message


def test_rebalance_mends_a_soft_spread_and_says_what_is_left_without_failing():
    cluster = Cluster(racks(a=6, b=3, c=1))
    cluster.occupy("c1")
    soft = [{"topology_key": "rack", "enforcing": False}]
    cluster.seat(machine_set(6, spread=soft), *(f"a{n}" for n in range(1, 7)))

    plan = rebalance(cluster)

    assert (cluster.by("rack"), plan.stuck) == ({"a": 3, "b": 3}, [])
    assert {each.rule for each in plan.unmended} == {"spread:rack"}
    assert "has 3 where the least is 0; no further move" in plan.unmended[0].message


def test_rebalance_gives_up_a_soft_rule_only_for_one_of_higher_priority():
    for priority, moves in ((2, 1), (0.5, 0)):
        groups = apart(enforcing=False, priority=priority), together(enforcing=False)
        cluster = Cluster(racks(a=2, b=1), *groups)
        cluster.seat(machine_set(2, groups=["apart", "together"]), "a1", "a2")
        assert len(rebalance(cluster).moves) == moves


def pinned_behind_another(**fields):
    """db-0 must be on a2, where db-1 is."""
    cluster = Cluster(racks(a=3), AffinityGroup(name="pin", node_rule={"nodes": ["a2"]}))
    cluster.seat(machine_set(2, **fields), "a1", "a2")
    cluster.edit_machine("db-0", joined=frozenset(["pin"]))
    return plan_rebalance(cluster, "db", solver_seconds=10)


def test_a_node_that_one_move_frees_takes_the_next():
    plan = pinned_behind_another()
    assert (plan.moves, plan.later, plan.unmended) == ({"db-1": "a3"}, [{"db-0": "a2"}], [])


def test_no_move_is_made_to_free_a_node_that_would_then_be_held():
    plan = pinned_behind_another(release="hold")
    assert (plan.moves, [each.machine for each in plan.stuck]) == ({}, ["db-0"])
