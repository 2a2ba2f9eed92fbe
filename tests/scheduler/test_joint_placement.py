"""Sets that are planned together, also against trying every arrangement on small fleets."""

from collections import Counter

from rackspread.scheduler.constraints.problem import pose
from rackspread.scheduler.planner import new_machines
from rackspread.scheduler.search.joint import place_together
from rackspread.scheduler.search.program import TimeLimit
from support.fleets import Fleet, by_set
from support.scheduling import Cluster, machine_set, racks, together


def smallest_case():
    """The plain machines, left to themselves, take a node of the only rack that holds the pair."""
    sets = machine_set(2, "plain"), machine_set(2, "pair", groups=["together"])
    return Cluster(racks(a=2, b=1, c=1), together(), *sets)


def problems_of(cluster):
    return [pose(cluster, s, new_machines(cluster, s.name, 2)) for s in cluster.sets.values()]


def test_all_machines_are_placed_exactly_when_some_arrangement_holds_them():
    seen = Counter()
    for seed in range(400):
        fleet, limit = Fleet(seed, nodes=(6, 9)), TimeLimit(60)
        fits, assign = place_together(fleet.problems(fleet.cluster()), limit)
        wanted = list(map(fleet.wanted, fleet.sets))
        assert fits == fleet.can_place(wanted), seed
        assert len(assign) == sum(wanted) * fits, seed
        assert fleet.allows(by_set(assign)), seed
        seen[fits, limit.started] += 1
    assert min(seen[fits, solved] for fits in (True, False) for solved in (True, False)) >= 10


def test_a_search_that_runs_out_of_time_is_no_refusal():
    problems = problems_of(smallest_case())
    assert place_together(problems, TimeLimit(0)) == (None, {})
    assert sorted(by_set(place_together(problems, TimeLimit(60)).assign)["pair"]) == ["a1", "a2"]
