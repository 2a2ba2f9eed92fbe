"""Sets that are planned together, also against trying every arrangement on small fleets."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from rackspread.scheduler.checker import check, violations
from rackspread.scheduler.constraints.problem import pose
from rackspread.scheduler.joint_planner import decide_all
from rackspread.scheduler.planner import decide, new_machines
from rackspread.scheduler.reports.dry_run import plan_offline
from rackspread.scheduler.search import joint_solver
from rackspread.scheduler.search.joint import place_together
from rackspread.scheduler.search.program import TimeLimit
from support.fleets import Fleet, by_set, seeds
from support.scheduling import WHOLE, Cluster, apart, machine_set, node, racks, together


def either_way(monkeypatch, seed):
    """Every other fleet is solved as a large one is, from a solution in fractions."""
    monkeypatch.setattr(joint_solver, "FEW_CELLS", 0 if seed % 2 else 1000)


def smallest_case():
    """The plain machines, left to themselves, take a node of the only rack that holds the pair."""
    sets = machine_set(2, "plain"), machine_set(2, "pair", groups=["together"])
    return Cluster(racks(a=2, b=1, c=1), together(), *sets)


def problems_of(cluster):
    return [pose(cluster, s, new_machines(cluster, s.name, 2)) for s in cluster.sets.values()]


@seeds(150, 300)
def test_all_machines_are_placed_exactly_when_some_arrangement_holds_them(seeds, monkeypatch):
    seen = Counter()
    for seed in seeds:
        either_way(monkeypatch, seed)
        fleet, limit = Fleet(seed, nodes=(6, 9)), TimeLimit(60)
        fits, assign = place_together(fleet.problems(fleet.cluster()), limit)
        wanted = list(map(fleet.wanted, fleet.sets))
        assert fits == fleet.can_place(wanted), seed
        assert len(assign) == sum(wanted) * fits, seed
        assert fleet.allows(by_set(assign)), seed
        seen[fits, limit.started] += 1
    assert min(seen[fits, solved] for fits in (True, False) for solved in (True, False)) >= 2


def test_a_search_that_runs_out_of_time_is_no_refusal():
    problems = problems_of(smallest_case())
    assert place_together(problems, TimeLimit(0)) == (None, {})
    assert sorted(by_set(place_together(problems, TimeLimit(60)).assign)["pair"]) == ["a1", "a2"]


def settle(cluster, names=None, seconds=60):
    """Plans the sets together, and carries out each decision once the checker has passed it."""
    alone = partial(decide, cluster, solver_seconds=60)
    decisions = decide_all(cluster, names or list(cluster.sets), alone, seconds)
    for decision in decisions:
        assert check(cluster, decision) == []
        cluster.apply(decision)
    return {each.plan.name: each for each in decisions}


def in_turn(cluster):
    decisions = {}
    with cluster.trial():
        for name in cluster.sets:
            decisions[name] = decide(cluster, name)
            cluster.apply(decisions[name])
    return decisions


@seeds(80, 120)
def test_each_set_gets_the_most_that_leaves_the_earlier_ones_theirs(seeds, monkeypatch):
    improved = kept = 0
    for seed in seeds:
        either_way(monkeypatch, seed // 2)
        fleet = Fleet(seed, sets=3 + seed % 2, nodes=(5, 8))
        cluster = fleet.cluster()
        before, found = in_turn(cluster), settle(cluster)
        sizes = [len(each.assign) for each in found.values()]
        assert sizes == fleet.best_sizes(), seed
        assert fleet.allows({name: [*each.assign.values()] for name, each in found.items()}), seed
        assert all(each.plan.verdict != "unknown" for each in found.values()), seed
        improved += sizes != [len(each.assign) for each in before.values()]
        if not any(each.plan.pending for each in before.values()):
            assert found == before, seed
            kept += 1
    assert min(improved, kept) >= 4


@pytest.mark.parametrize("names", [["plain", "pair"], ["pair", "plain"]])
def test_the_order_of_the_sets_does_not_decide_whether_they_fit(names):
    found = settle(smallest_case(), names)
    assert found["pair"].plan.placements == {"a1": 1, "a2": 1}
    assert found["plain"].plan.placements == {"b1": 1, "c1": 1}


def test_a_set_that_is_left_out_names_the_earlier_one_in_its_way():
    cluster = smallest_case()
    cluster.put_nodes([replace(cluster.node("a1"), manifest=node("x1", rack="x", pool="far"))])
    cluster.put(machine_set(1, "far", selector={"pool": "far"}))
    cluster.put(machine_set(3, "plain"))
    found = settle(cluster, ["far", "plain", "pair"])
    assert [each.plan.pending for each in found.values()] == [0, 0, 1]
    assert "without plain, which comes first" in found["pair"].plan.reason.message


def test_a_set_that_would_not_fit_by_itself_blames_no_other():
    cluster = Cluster(racks(a=2, b=2), apart(), machine_set(1, "plain"))
    cluster.put(machine_set(3, groups=["apart"], all_or_nothing=True))
    assert "plain" not in settle(cluster)["db"].plan.reason.message


def test_a_joint_search_that_runs_out_of_time_leaves_the_verdict_unknown():
    found = settle(smallest_case(), seconds=0)
    assert [each.plan.verdict for each in found.values()] == ["placed", "unknown"]
    assert "ran out of time" in found["pair"].plan.reason.message


def test_a_set_that_makes_room_keeps_its_soft_rules_and_its_policy():
    cluster = Cluster(racks(a=4, b=3, c=3, d=3), together(), apart(enforcing=False))
    cluster.put(machine_set(3, "soft", groups=["apart"]))
    cluster.put(machine_set(3, "plain"))
    cluster.put(machine_set(4, "four", groups=["together"]))
    settle(cluster)
    assert cluster.by("rack", "four") == {"a": 4}
    assert cluster.by("rack", "soft") == cluster.by("rack", "plain") == {"b": 1, "c": 1, "d": 1}
    assert violations(cluster) == []


def test_a_set_that_shrinks_makes_room_wherever_it_stands():
    cluster = smallest_case()
    cluster.seat(machine_set(0, "old"), "a1", "b1")
    assert all(each.plan.verdict == "placed" for each in settle(cluster).values())


def test_an_offline_plan_places_the_sets_together_and_shows_their_domains():
    nodes = [node(name, rack=name[0], zone="z") for name in ("a1", "a2", "b1", "c1")]
    sets = machine_set(2, "plain"), machine_set(2, "pair", groups=["together"], spread=["zone"])
    plan = plan_offline([*nodes, WHOLE, together(), *sets], unscoped="match", solver_seconds=60)
    assert plan.domains == {
        "plain": {"b1": {"rack": "b"}, "c1": {"rack": "c"}},
        "pair": {name: {"rack": "a", "zone": "z"} for name in ("a1", "a2")},
    }
