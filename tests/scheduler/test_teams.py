"""A team's `max_nodes` and `selector` in every search, also against trying every arrangement."""

from collections import Counter

import pytest
from scheduler.test_backlog import changes, obtainable, plan_round
from scheduler.test_joint_placement import either_way, settle

from rackspread.models.capacity import CapacityQuestion
from rackspread.models.errors import Conflict
from rackspread.models.manifests import Policy
from rackspread.models.placement import Decision
from rackspread.models.teams import Team
from rackspread.scheduler.adoption import plan_adoption
from rackspread.scheduler.backlog import Backlog
from rackspread.scheduler.capacity import outages
from rackspread.scheduler.capacity.questions import ask_capacity, ask_headroom
from rackspread.scheduler.checker import check, check_moves, violations
from rackspread.scheduler.moves.relocation import plan_evacuation, plan_move
from rackspread.scheduler.node_groups.scale_up import plan_scale_up
from rackspread.scheduler.planner import decide
from rackspread.scheduler.reports.dry_run import plan_offline
from rackspread.scheduler.reports.explanation import explain
from scheduler import test_capacity_brute_force as capacity_tests
from scheduler import test_moves_brute_force as move_tests
from support.fleets import Fleet, by_set, seeds
from support.scheduling import WHOLE, Cluster, machine_set, node, node_group, racks, spares


def ml(max_nodes=None, **selector):
    return Team(name="ml", max_nodes=max_nodes, selector=selector)


class TeamFleet(Fleet):
    """Most of the sets are a team's, which may hold nodes on another cluster too."""

    def __init__(self, seed, **sizes):
        super().__init__(seed, **sizes)
        self.outside = self.rng.choice([0, 0, 1, 2])
        self.team = self.random_team()

    def random_team(self):
        selector = self.rng.choice([{}, {}, {"rack": ["r2", "r3"]}])
        return ml(self.rng.randint(1, 4), **selector)

    def random_set(self, name, flavor):
        team = self.rng.choice(["ml", "ml", "ml", None])
        return super().random_set(name, flavor).model_copy(update={"team": team})

    def cluster(self):
        cluster = super().cluster()
        cluster.put(self.team)
        cluster.set_outside_nodes({"ml": self.outside})
        return cluster

    def suits(self, each, name):
        barred = each.team and self.team.selector and self.nodes[name].labels["rack"] == "r1"
        return super().suits(each, name) and not barred

    def sets_allow(self, new):
        own = [each.name for each in self.sets if each.team]
        before, added = ({n for s in own for n in homes.get(s, ())} for homes in (self.placed, new))
        within = added <= before or len(before | added) + self.outside <= self.team.max_nodes
        return within and super().sets_allow(new)


@seeds(80, 160)
def test_each_set_gets_the_most_that_its_team_and_the_sets_before_it_leave(seeds, monkeypatch):
    named = 0
    for seed in seeds:
        either_way(monkeypatch, seed)
        fleet = TeamFleet(seed)
        decisions = settle(fleet.cluster()).values()
        assert [len(each.assign) for each in decisions] == fleet.best_sizes(), seed
        assert fleet.allows({each.plan.name: each.assign.values() for each in decisions}), seed
        reasons = (each.plan.reason for each in decisions if each.plan.reason)
        named += any("team_quota:ml" in reason.conflict for reason in reasons)
    assert named > len(seeds) / 5


def test_the_checker_accepts_exactly_what_the_team_may_have():
    verdicts = Counter()
    for seed in range(150):
        fleet = TeamFleet(seed, sets=1)
        cluster, wanted = fleet.cluster(), fleet.wanted(fleet.sets[0])
        planned = decide(cluster, "s0")
        for _ in range(6):
            homes = fleet.rng.choices(list(fleet.nodes), k=wanted)
            assign = dict(zip(planned.create, homes, strict=True))
            found = check(
                cluster, Decision(plan=planned.plan, create=planned.create, assign=assign)
            )
            suitable = all(fleet.suits(fleet.sets[0], name) for name in homes)
            assert (not found) == (suitable and fleet.allows(by_set(assign))), (seed, found)
            verdicts[tuple({each.rule for each in found})] += 1
    assert min(verdicts[each] for each in [(), ("team_quota:ml",), ("team_selector:ml",)]) > 10


class TeamMoves(move_tests.World):
    """The team is at its quota or near it, on either side."""

    def __init__(self, seed, drained):
        super().__init__(seed, drained)
        self.quota = max(len(set(self.homes.values())) + self.random.choice([-1, 0, 0, 1]), 0)
        self.cluster.put(ml(self.quota))

    def some_set(self, name):
        return super().some_set(name).model_copy(update={"team": "ml"})

    def is_no_worse(self, homes):
        most = max(self.quota, len(set(self.homes.values())))
        return len(set(homes.values())) <= most and super().is_no_worse(homes)


@seeds(80, 120)
def test_a_drain_moves_the_most_that_leave_the_team_no_further_over_its_quota(seeds):
    refused = 0
    for seed in seeds:
        world = TeamMoves(seed, drained=2)
        machines = [m for m, name in world.homes.items() if name in world.drained]
        choices = list(world.choices(machines))
        plan = plan_evacuation(world.cluster, world.drained, solver_seconds=10)
        assert world.allows(plan.moves), seed
        assert len(plan.moves) == max(map(len, filter(world.allows, choices))), seed
        for moves in world.random.sample(choices, min(len(choices), 8)):
            found = check_moves(world.cluster, moves)
            assert (not found) == world.allows(moves), (seed, moves)
            refused += [each.rule for each in found] == ["team_quota:ml"]
    assert refused > 3


class TeamRoom(capacity_tests.World):
    def __init__(self, seed, size):
        self.quota = 2 + seed % 3
        super().__init__(seed, size)

    def some_set(self, name, flavor):
        return super().some_set(name, flavor).model_copy(update={"team": "ml"})

    def cluster(self):
        cluster = super().cluster()
        cluster.put(ml(self.quota))
        return cluster

    def allows(self, new):
        held = {name for homes in (*self.homes.values(), *new.values()) for name in homes}
        return len(held) <= self.quota and super().allows(new)


@seeds(40, 120)
def test_capacity_and_headroom_count_only_what_the_team_may_have(seeds, monkeypatch):
    named = 0
    for seed in seeds:
        monkeypatch.setattr(outages, "_KEPT_CELLS", 10**6 * (seed % 2))
        world = TeamRoom(seed, 6)
        found = capacity_tests.capacity(world)
        assert (found.more, found.exact) == (world.most(), True), seed
        named += "team ml" in found.reason
        for item in ask_headroom(world.cluster(), "rack", [], capacity_tests.ample()).items:
            assert sum(item.stranded.values()) == world.stranded("rack", item.domain), seed
    assert named > 5


@seeds(10, 15)
def test_no_set_is_passed_over_once_its_team_could_place_it(seeds):
    seen = Counter()
    for seed in seeds:
        fleet, backlog = TeamFleet(seed, sets=5, nodes=(6, 9)), Backlog()
        cluster, rng = fleet.cluster(), fleet.rng
        cluster.put(Policy(name="custom"))
        for _ in range(30):
            before = set(backlog.stuck(cluster, obtainable(cluster)))
            if (choice := rng.random()) < 0.15:
                cluster.put(fleet.random_team())
            elif choice < 0.3:
                cluster.set_outside_nodes({"ml": rng.randint(0, 3)})
            else:
                rng.choice(list(changes(fleet, cluster)))()
            due, stuck = plan_round(cluster, backlog)
            seen["passed over"] += len(stuck)
            seen["helped"] += len(before.intersection(due).difference(cluster.unsettled()))
    assert seen["passed over"] > 250
    assert seen["helped"] > 3


def test_a_reason_names_the_team_its_limit_and_the_limit_that_would_do():
    cluster = Cluster(racks(a=4, b=2), ml(3, rack="a"))
    cluster.set_outside_nodes({"ml": 1})
    assert cluster.settle(machine_set(4, team="ml")).pending == 2

    found = explain(cluster, "db", solver_seconds=10)

    assert found.message == (
        "team ml has max_nodes 3, too few for 2 more machines: "
        "it already holds 3, 1 of them on other clusters"
    )
    assert found.suggestions == ["set max_nodes 5 on team ml"]
    assert found.rejected == {"team_selector:ml": 2, "in_use": 2, "team_quota:ml": 2}
    assert found.nodes[-1].reasons[0].message == "has rack=b, and the selector of team ml wants a"


def test_a_team_at_its_quota_can_move_a_machine_and_gains_no_node_by_it():
    cluster = Cluster(racks(a=5), ml(2))
    cluster.settle(machine_set(2, team="ml"))

    cluster.begin_moves(plan_move(cluster, "db-0", None, solver_seconds=10).moves)

    assert violations(cluster) == []
    assert cluster.scale(3).pending == 1


def test_a_shared_node_that_a_move_may_return_to_still_counts():
    cluster = Cluster(racks(2, a=3), ml(2))
    cluster.seat(machine_set(2, flavor="slice", team="ml"), "a1", "a2")
    cluster.begin_moves({"db-0": "a2"})
    assert cluster.settle(machine_set(1, "web", team="ml")).pending == 1

    cluster.complete_moves(["db-0"])

    assert cluster.scale(1, "web").pending == 0


def test_a_server_counts_until_it_has_been_shut_down():
    bmc = {"bmc": {"address": "https://bmc.invalid", "credential": "lab"}}
    cluster = Cluster([node("a1", manifest=bmc), node("a2")], ml(1))
    cluster.seat(machine_set(team="ml"), "a1")
    cluster.scale(0)

    assert cluster.settle(machine_set(1, "web", team="ml")).pending == 1


def test_node_groups_take_only_the_spares_that_the_team_may_use():
    cluster = Cluster(spares(a=3, b=3), node_group(), ml(2, rack="b"), machine_set(5, team="ml"))

    grown = plan_scale_up(cluster, solver_seconds=10)

    assert [each.nodes for each in grown.growth] == [["b1", "b2"]]
    assert "team ml has max_nodes 2" in grown.unmet["db"]


@pytest.mark.parametrize(
    ("nodes", "message"),
    [(["a1", "a2", "a3"], "max_nodes 2, and would hold 3"), (["b1"], "selector of team ml")],
)
def test_an_adoption_beyond_the_teams_limits_is_refused(nodes, message):
    cluster = Cluster(racks(a=3, b=1), ml(2, rack="a"), machine_set(0, team="ml"))
    assert len(plan_adoption(cluster, "db", ["a1", "a2"]).assign) == 2

    with pytest.raises(Conflict, match=message):
        plan_adoption(cluster, "db", nodes)


def test_a_plan_shares_one_quota_between_clusters():
    nodes = [node(f"{c}{n}", manifest={"cluster": c}) for c in "ab" for n in range(3)]
    sets = [machine_set(2, name, cluster=name, team="ml") for name in "ab"]

    plan = plan_offline([*nodes, WHOLE, ml(3), *sets], unscoped="match", solver_seconds=10)

    assert [each.pending for each in plan.machine_sets] == [0, 1]


def test_capacity_does_not_advise_servers_that_the_team_could_not_use():
    cluster = Cluster(racks(a=2, b=2), ml(4, rack="b"), machine_set(0, team="ml"))

    def ask(target):
        question = CapacityQuestion(machine_set="db", target=target)
        return ask_capacity(cluster, question, [], capacity_tests.ample())

    assert [(each.labels, each.count) for each in ask(4).add] == [({"rack": "b"}, 2)]
    assert ask(5).add == []
    assert ask(5).reason.endswith("room for 5, within the max_nodes 4 of team ml")
