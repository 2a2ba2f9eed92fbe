"""`max_skew: 0` and `disjoint`. The brute-force tests of joint placement have both too."""

import pytest
from pydantic import ValidationError

from rackspread.scheduler.checker import check_join, check_moves, violations
from rackspread.scheduler.constraints.move_order import completable
from rackspread.scheduler.moves.rebalance import plan_rebalance
from rackspread.scheduler.moves.relocation import plan_evacuation
from rackspread.scheduler.reports.explanation import explain
from support.scheduling import Cluster, apart, machine_set, node, racks, together

EQUAL = [{"topology_key": "rack", "max_skew": 0}]
DISJOINT = apart("feed", disjoint=True)


def fed(*pairs):
    return [node(pair, feed=list(pair)) for pair in pairs]


def test_equal_counts_grow_a_round_at_a_time_with_no_need_of_the_solver():
    cluster = Cluster(racks(a=4, b=4, c=4))
    plan = cluster.settle(machine_set(7, spread=EQUAL), solver_seconds=0)
    assert (plan.verdict, cluster.by("rack")) == ("partial", {"a": 2, "b": 2, "c": 2})
    assert "7 machines cannot make 3 racks equal" in plan.reason.message
    assert plan.reason.suggestions[:2] == [
        "set replicas 6 or 9",
        "set max_skew 1 on spread by rack",
    ]
    cluster.scale(9)
    assert cluster.by("rack") == {"a": 3, "b": 3, "c": 3}
    cluster.scale(3)
    assert cluster.by("rack") == {"a": 1, "b": 1, "c": 1}


def test_equal_counts_allow_a_move_only_within_a_rack_and_a_rebalance_restores_them():
    cluster = Cluster(racks(a=3, b=3))
    cluster.seat(machine_set(2, spread=EQUAL), "a1", "b1")
    assert check_moves(cluster, {"db-0": "b2"})[0].rule == "spread:rack"
    assert plan_evacuation(cluster, ["a1"], solver_seconds=60).moves == {"db-0": "a2"}
    cluster.seat(machine_set(4, spread=EQUAL), "a2", "a3")
    cluster.apply_moves(plan_rebalance(cluster, "db", solver_seconds=60).moves)
    assert cluster.by("rack") == {"a": 2, "b": 2}


def test_disjoint_members_share_no_supply_where_plain_anti_affinity_would_let_them():
    nodes, wanted = fed("bc", "ab", "cd"), machine_set(3, groups=["apart"])
    assert Cluster(nodes, apart("feed")).settle(wanted).verdict == "placed"
    cluster = Cluster(nodes, DISJOINT)
    plan = cluster.settle(wanted)
    assert (plan.placements, plan.reason.conflict) == ({"ab": 1, "cd": 1}, ["affinity_group:apart"])
    (verdict,) = explain(cluster, "db", "bc", solver_seconds=60).nodes
    assert verdict.reasons[0].message == "shares feed b with db-0, and apart allows 1 on each"


def test_a_shared_supply_refuses_a_join_and_is_reported_once_it_is_there():
    cluster = Cluster(fed("ab", "bc", "cd"), DISJOINT)
    cluster.seat(machine_set(1, groups=["apart"]), "ab")
    cluster.seat(machine_set(1, "web"), "bc")
    assert "feed b already has db-0" in check_join(cluster, "apart", "web-0")[0].message
    cluster.put(machine_set(1, "web", groups=["apart"]))
    assert [each.machines for each in violations(cluster)] == [["db-0", "web-0"]]
    assert plan_rebalance(cluster, "web", solver_seconds=60).moves == {"web-0": "cd"}


def test_a_move_onto_a_supply_ends_only_with_the_move_that_leaves_it():
    cluster = Cluster(fed("ab", "cd", "ce", "fg"), DISJOINT)
    cluster.seat(machine_set(2, groups=["apart"]), "ab", "cd")
    moves = {"db-0": "ce", "db-1": "fg"}
    assert check_moves(cluster, {"db-0": "ce"}) != []
    assert check_moves(cluster, moves) == []
    cluster.begin_moves(moves)
    assert completable(cluster, ["db-0"]) == set()
    assert completable(cluster, ["db-1"]) == {"db-1"}


@pytest.mark.parametrize(("make", "key"), [(together, "feed"), (apart, "node")])
def test_disjoint_needs_anti_affinity_on_a_label(make, key):
    with pytest.raises(ValidationError, match="disjoint"):
        make(key, disjoint=True)
