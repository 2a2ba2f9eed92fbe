"""Rules hold whether a move under way ends or is rolled back."""

from rackspread.models.manifests import AffinityGroup
from rackspread.scheduler.checker import check, check_join, violations
from rackspread.scheduler.constraints.move_order import completable, obstacle
from rackspread.scheduler.moves.relocation import plan_move
from rackspread.scheduler.node_groups.scale_up import plan_scale_up
from rackspread.scheduler.planner import decide
from rackspread.scheduler.reports.explanation import explain
from support.scheduling import Cluster, apart, machine_set, node_group, racks, spares, together


def moving(nodes, homes, moves, *manifests, **fields):
    """db on `homes`, with `moves` under way by machine number."""
    cluster = Cluster(nodes, apart(), together(), *manifests)
    cluster.seat(machine_set(len(homes.split()), **fields), *homes.split())
    cluster.begin_moves({f"db-{number}": node for number, node in moves.items()})
    return cluster


def test_a_new_machine_avoids_both_racks_of_a_moving_one():
    cluster = moving(racks(a=3, b=3, c=1), "a1", {0: "b1"}, groups=["apart"])
    assert cluster.scale(2).placements == {"b1": 1, "c1": 1}


def test_a_machine_that_must_wait_names_the_move_and_is_placed_once_it_ends():
    cluster = moving(racks(a=2, b=2, c=1, d=1), "a1 c1", {0: "b1", 1: "d1"}, groups=["apart"])
    reason = cluster.scale(3).reason
    assert reason.message == (
        "apart allows 1 per rack, and every rack with a free node that fits is taken: "
        "a has db-0 and b has db-0; the rules must also hold if the move of db-0 is rolled back"
    )
    assert reason.conflict == ["affinity_group:apart"]
    assert reason.suggestions[0] == "wait for the move of db-0 to end"
    (why,) = explain(cluster, "db", "a2", solver_seconds=1).nodes[0].reasons
    assert why.message.endswith("allows 1 per rack, if the move of db-0 is rolled back")
    cluster.complete_moves(["db-0"])
    assert cluster.scale(3).verdict == "placed"


def test_a_group_that_is_changing_rack_takes_no_new_member():
    cluster = moving(racks(a=2, b=2), "a1", {0: "b1"}, groups=["together"])
    assert "the move of db-0 is rolled back" in cluster.scale(2).reason.message


def test_the_checker_refuses_a_plan_that_ignores_a_rollback():
    cluster = moving(racks(a=2, b=1), "a1", {0: "b1"}, groups=["apart"])
    with cluster.trial():
        cluster.complete_moves(["db-0"])
        cluster.put(machine_set(2, groups=["apart"]))
        decision = decide(cluster, "db").model_copy(update={"assign": {"db-1": "a2"}})
    cluster.put(machine_set(2, groups=["apart"]))
    (refusal,) = check(cluster, decision)
    assert refusal.message.endswith("a already has db-0, if the move of db-0 is rolled back")


def test_a_join_must_suit_the_node_that_a_machine_may_return_to():
    on_b = AffinityGroup(name="on-b", node_rule={"selector": {"rack": "b"}})
    cluster = moving(racks(a=2, b=1), "a1", {0: "b1"}, on_b, groups=["apart"])
    cluster.occupy("a2")
    for group, machine in (("apart", "other-0"), ("on-b", "db-0")):
        (refusal,) = check_join(cluster, group, machine)
        assert refusal.message.endswith("if the move of db-0 is rolled back")
    cluster.complete_moves(["db-0"])
    assert check_join(cluster, "apart", "other-0") == check_join(cluster, "on-b", "db-0") == []


def test_a_node_group_takes_no_spare_in_the_rack_that_is_being_left():
    nodes = racks(a=2, b=1)[1:] + spares(a=1, c=1)
    cluster = moving(nodes, "a2", {0: "b1"}, node_group(), groups=["apart"])
    cluster.put(machine_set(2, groups=["apart"]))
    assert plan_scale_up(cluster, solver_seconds=1).growth[0].nodes == ["c1"]


def test_a_scale_down_keeps_the_spread_of_both_arrangements():
    cluster = moving(racks(a=3, b=3), "a1 a2 b1", {1: "b2"}, spread=["rack"])
    cluster.scale(2)
    assert [each.name for each in cluster.replicas_of("db")] == ["db-0", "db-2"]


def test_a_move_into_a_rack_waits_for_the_move_out_of_it():
    cluster = moving(racks(a=1, b=2, c=1), "a1 b1", {1: "c1"}, groups=["apart"])
    cluster.begin_moves(plan_move(cluster, "db-0", "b2", solver_seconds=1).moves)
    assert violations(cluster) == []
    assert completable(cluster, ["db-0"]) == set()
    assert completable(cluster, ["db-1"]) == {"db-1"}
    assert completable(cluster, ["db-0", "db-1"]) == {"db-1"}
    assert obstacle(cluster, "db-0") is None
    cluster.stop_old_copies(["db-1"])
    assert completable(cluster, ["db-0"]) == set()
    cluster.complete_moves(["db-1"])
    assert completable(cluster, ["db-0"]) == {"db-0"}


def test_a_place_that_a_stopping_move_is_about_to_take_goes_to_nobody_else():
    two, moves = apart(max_per_domain=2), {0: "c2", 1: "c3", 2: "d1"}
    cluster = moving(racks(a=1, b=1, c=3, d=1), "a1 b1 c1", moves, two, groups=["apart"])
    assert completable(cluster, ["db-1"]) == {"db-1"}
    cluster.stop_old_copies(["db-0"])
    assert completable(cluster, ["db-1"]) == set()

    cluster = moving(racks(a=1, c=3, d=1), "a1 c1", {0: "c2", 1: "d1"}, two, groups=["apart"])
    cluster.stop_old_copies(["db-0"])
    assert "the move of db-0" in cluster.scale(3).reason.message


def test_only_the_move_that_depended_on_a_failed_one_has_an_obstacle():
    nodes, moves = racks(a=1, b=2, c=1, d=1, e=1), {0: "b2", 1: "c1", 2: "e1"}
    cluster = moving(nodes, "a1 b1 d1", moves, groups=["apart"])
    cluster.roll_back("db-1")
    found = obstacle(cluster, "db-0")
    assert (found.rule, found.machines) == ("affinity_group:apart", ["db-0"])
    assert found.message.startswith("apart allows 1 per rack, and the moves under way would leave")
    assert obstacle(cluster, "db-2") is None


def test_a_swap_completes_while_another_ready_move_still_waits():
    nodes, moves = racks(a=2, b=2, c=1, d=2, e=1), {0: "b2", 1: "a2", 2: "d2", 3: "e1"}
    cluster = moving(nodes, "a1 b1 c1 d1", moves, groups=["apart"])
    assert completable(cluster, ["db-0", "db-2"]) == set()
    assert completable(cluster, ["db-0", "db-1", "db-2"]) == {"db-0", "db-1"}


def test_an_affinity_group_changes_rack_as_a_whole():
    homes, moves = " ".join(f"a{n + 1}" for n in range(40)), {n: f"b{n + 1}" for n in range(40)}
    cluster = moving(racks(a=40, b=40), homes, moves, groups=["together"])
    everyone = list(cluster.machines)
    assert completable(cluster, everyone[1:]) == set()
    assert completable(cluster, everyone) == set(everyone)


def test_a_move_waits_if_it_would_mend_a_rule_that_another_must_break_again():
    cluster = moving(racks(a=3, b=1, c=1), "a1 a2 b1", {0: "c1", 2: "a3"}, groups=["apart"])
    assert completable(cluster, ["db-0"]) == completable(cluster, ["db-2"]) == set()
    assert completable(cluster, ["db-0", "db-2"]) == {"db-0", "db-2"}


def test_a_new_machine_waits_if_it_would_mend_a_spread_that_a_move_must_break_again():
    cluster = moving(racks(a=3, b=3, c=3), "a1 a2 b1", {2: "c1"}, spread=["rack"])
    assert "db-2" in cluster.scale(4).reason.message
    assert completable(cluster, ["db-2"]) == {"db-2"}


def test_moves_under_no_rule_complete_at_once():
    cluster = moving(racks(a=2, b=2), "a1 a2", {0: "b1", 1: "b2"})
    assert completable(cluster, ["db-1"]) == {"db-1"}
    assert obstacle(cluster, "db-1") is None
