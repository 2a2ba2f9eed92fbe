"""Sets that want few switches between their servers, also against trying every arrangement."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
from pydantic import ValidationError

from rackspread.models.errors import Conflict
from rackspread.models.manifests import Locality
from rackspread.models.placement import Decision, NodeFacts
from rackspread.scheduler.checker import check, check_moves, violations
from rackspread.scheduler.constraints.move_order import completable
from rackspread.scheduler.moves.rebalance import plan_rebalance
from rackspread.scheduler.moves.relocation import plan_evacuation, plan_move
from rackspread.scheduler.node_groups.compaction import plan_compaction
from rackspread.scheduler.planner import decide
from support.fleets import Fleet, seeds
from support.scheduling import Cluster, apart, machine_set, node, node_group

LEVELS = ["leaf", "spine"]


def tree(**spines):
    """`tree(a=[2, 1])` is a-l1-1 and a-l1-2 on leaf l1 of spine a, and a-l2-1 on its leaf l2."""
    return [
        node(f"{spine}-l{leaf}-{place}", leaf=f"l{leaf}", spine=spine)
        for spine, leaves in spines.items()
        for leaf, size in enumerate(leaves, 1)
        for place in range(1, size + 1)
    ]


def job(replicas, name="db", levels=LEVELS, within=None, segment=None, **fields):
    locality = {"levels": levels, "within": within, "segment": segment}
    return machine_set(replicas, name, locality=locality, **fields)


def leaves(names):
    return dict(Counter(name.rpartition("-")[0] for name in names))


def close_fleet(seed):
    """One set with a locality, now and then with crossing rules, and with machines anywhere."""
    fleet = Fleet(seed, sets=1, nodes=(6, 9))
    rng, (each,) = fleet.rng, fleet.sets
    each.locality, each.selector = Locality(**fleet.random_locality()), {}
    each.flavor = rng.choice(["whole", "whole", "slice"])
    each.affinity_groups = [g for g in each.affinity_groups if fleet.groups[g].policy != "affinity"]
    fleet.placed[each.name] = rng.sample(sorted(fleet.nodes), rng.choice([0, 0, 1, 2, 3]))
    each.replicas = len(fleet.placed[each.name]) + rng.randint(1, 4)
    return fleet, each


def spanned(fleet, each, names):
    """The domains of each level that the nodes are in, widest first."""
    levels = each.locality.levels
    return [set(fleet.paths(names, levels[depth:])) for depth in reversed(range(len(levels)))]


@seeds(120, 250)
def test_a_set_gets_the_most_machines_in_the_fewest_domains_with_the_tightest_fit(seeds):
    choosy = 0
    for seed in seeds:
        fleet, each = close_fleet(seed)
        cluster, old = fleet.cluster(), fleet.placed[each.name]
        free = [name for name in fleet.nodes if name not in old]
        bare = not (each.affinity_groups or each.spread or fleet.max_watts)

        def rank(new, fleet=fleet, each=each, old=old, free=free, bare=bare):
            domains = spanned(fleet, each, [*old, *new])
            opened = domains[-1] - spanned(fleet, each, old)[-1]
            room = sum(map(fleet.paths(free, each.locality.levels).__getitem__, opened))
            return -len(new), [*map(len, domains)], room * (bare and each.flavor == "whole")

        decision, ranks = decide(cluster, each.name), list(map(rank, fleet.choices(each)))
        new = list(decision.assign.values())
        assert fleet.allows({each.name: new}), seed
        assert rank(new) == min(ranks), seed
        assert check(cluster, decision) == [], seed
        assert not decision.plan.pending or decision.plan.reason.message, seed
        choosy += any(other[0] == min(ranks)[0] and other != min(ranks) for other in ranks)
    assert choosy > len(seeds) / 4


@seeds(40, 100)
def test_the_checker_accepts_exactly_the_valid_arrangements(seeds):
    seen = Counter()
    for seed in seeds:
        fleet, each = close_fleet(seed)
        each.all_or_nothing = False
        cluster = fleet.cluster()
        decision = decide(cluster, each.name)
        sizes = range(1, fleet.wanted(each) + 1)
        every = [new for size in sizes for new in combinations_with_replacement(fleet.nodes, size)]
        for new in [*fleet.rng.sample(every, 6), *list(fleet.choices(each))[:3]]:
            assign = dict(zip(decision.create, new, strict=False))
            forged = Decision(plan=decision.plan, create=decision.create, assign=assign)
            seen[allowed := fleet.allows({each.name: new})] += 1
            assert (check(cluster, forged) == []) == allowed, seed
    assert min(seen[True], seen[False]) > len(seeds)


@seeds(40, 250)
def test_a_drain_moves_the_most_machines_that_the_rules_allow_and_keeps_them_close(seeds):
    moved = 0
    for seed in seeds:
        fleet, each = close_fleet(seed)
        each.flavor, each.replicas, fleet.placed[each.name] = "whole", 4, []
        cluster = fleet.cluster()
        homes = sorted(cluster.settle(each).placements)
        drained = fleet.rng.sample(homes, min(len(homes), fleet.rng.randint(1, 2)))
        for name in drained:
            cluster.edit_node(name, draining=True)
        movers = {m.name: m.node for m in cluster.replicas_of(each.name) if m.node in drained}
        free = sorted(fleet.nodes.keys() - homes)

        def rank(moves, fleet=fleet, each=each, homes=homes, movers=movers):
            final = {*homes, *moves.values()} - {movers[name] for name in moves}
            return -len(moves), [*map(len, spanned(fleet, each, final))]

        options = [
            dict(zip(who, where, strict=True))
            for size in range(len(movers) + 1)
            for who in combinations(movers, size)
            for where in combinations(free, size)
        ]
        best = min(rank(moves) for moves in options if not check_moves(cluster, moves))
        found = plan_evacuation(cluster, drained, solver_seconds=60).moves
        assert check_moves(cluster, found) == [], seed
        assert rank(found) == best, seed
        if not violations(cluster):
            cluster.apply_moves(found)
            assert violations(cluster) == [], seed
        moved += bool(found)
    assert moved > len(seeds) / 5


def test_successive_jobs_take_the_tightest_leaf_and_then_the_fewest():
    cluster = Cluster(tree(a=[4, 4, 4]))
    found = [leaves(cluster.settle(job(n, f"job{n}")).placements) for n in (3, 2, 1, 5)]
    assert found == [{"a-l1": 3}, {"a-l2": 2}, {"a-l1": 1}, {"a-l2": 1, "a-l3": 4}]


def test_one_spine_of_many_leaves_is_closer_than_two_of_few():
    cluster = Cluster(tree(a=[2, 2, 2], b=[4], c=[4]))
    assert leaves(cluster.settle(job(6)).placements) == {"a-l1": 2, "a-l2": 2, "a-l3": 2}


def test_leaves_of_one_name_under_two_spines_are_two_leaves():
    plan = Cluster(tree(a=[2], b=[2])).settle(job(4, within="leaf", all_or_nothing=True))
    assert plan.reason.conflict == ["locality:within"]
    assert "in one leaf, and the roomiest, a/l1, holds 2 of 4" in plan.reason.message
    assert "leave within out of locality" in plan.reason.suggestions


def test_a_deep_tree_is_ranked_without_overflow():
    levels = [f"k{depth}" for depth in range(8)]
    nodes = [
        node(f"n{n}", **{key: str(n >> d) for d, key in enumerate(levels)}) for n in range(400)
    ]
    cluster = Cluster(nodes)
    cluster.occupy("n5")
    placed = cluster.settle(job(128, levels=levels)).placements
    assert list(placed) == [f"n{n}" for n in range(128, 256)]


def test_growth_and_several_replacements_stay_by_the_machines_that_are_there():
    cluster = Cluster(tree(a=[2, 2], b=[5, 3]))
    cluster.seat(job(3), "b-l1-1", "b-l1-2", "b-l1-3")
    cluster.lift(["db-0", "db-1"])
    assert leaves(cluster.scale(3).placements) == {"b-l1": 3}
    assert leaves(cluster.scale(5).placements) == {"b-l1": 3, "b-l2": 2}


def test_a_machine_that_is_missing_from_a_segment_waits_for_room_in_its_leaf():
    cluster = Cluster(tree(a=[2, 3, 4]))
    cluster.seat(job(4, segment=2), "a-l1-1", "a-l1-2", "a-l2-1", "a-l2-2")
    cluster.lift(["db-0", "db-2"])
    plan = cluster.scale(4)
    assert (leaves(plan.placements), plan.pending) == ({"a-l1": 1, "a-l2": 2}, 1)
    assert "leaf a/l1 has no room for what a segment there lacks" in plan.reason.message
    cluster.lift(["db-1"])
    assert leaves(cluster.scale(4).placements) == {"a-l2": 2, "a-l3": 2}


def test_replicas_that_are_no_multiple_of_the_segment_leave_the_rest_waiting():
    plan = Cluster(tree(a=[8])).settle(job(6, segment=4))
    assert plan.pending == 2
    assert "6 is not a multiple of 4" in plan.reason.message
    assert plan.reason.suggestions[0] == "set replicas 4 or 8"


def test_a_node_without_a_level_is_not_used_and_a_misspelt_level_is_named():
    cluster = Cluster([node("bare", leaf="l1"), *tree(a=[1])])
    assert cluster.settle(job(2)).reason.rejected == {"locality": 1}
    typo = cluster.settle(job(1, "typo", levels=["laef"]))
    assert "no node has the label laef; did you mean" in typo.reason.message


def test_a_scale_down_gives_up_whole_segments_and_the_outlying_leaves():
    cluster = Cluster(tree(a=[4, 2], b=[2]))
    cluster.settle(job(8, segment=2))
    assert leaves(cluster.scale(6).placements) == {"a-l1": 4, "a-l2": 2}
    assert leaves(cluster.scale(4).placements) == {"a-l1": 4}


def test_a_move_keeps_the_bound_and_the_segments():
    cluster = Cluster(tree(a=[3, 2], b=[2]))
    cluster.seat(job(2, within="spine", segment=2), "a-l1-1", "a-l1-2")
    assert plan_move(cluster, "db-0", None, solver_seconds=60).moves == {"db-0": "a-l1-3"}
    for target, why in {"a-l2-1": "segments of 2", "b-l1-1": "in one spine"}.items():
        with pytest.raises(Conflict, match=why) as refusal:
            plan_move(cluster, "db-0", target, solver_seconds=60)
        assert refusal.value.code == "rule_violation"


@pytest.mark.parametrize("rule", [{"segment": 2}, {"within": "leaf"}])
def test_the_moves_of_a_segment_or_a_bound_set_end_together(rule):
    cluster = Cluster(tree(a=[2], b=[2]))
    cluster.seat(job(2, **rule), "a-l1-1", "a-l1-2")
    cluster.begin_moves(plan_evacuation(cluster, ["a-l1-1", "a-l1-2"], solver_seconds=60).moves)
    assert completable(cluster, ["db-0"]) == set()
    assert completable(cluster, ["db-0", "db-1"]) == {"db-0", "db-1"}


@pytest.mark.parametrize("rule", [{"segment": 2}, {"within": "spine"}])
def test_a_rebalance_gathers_what_was_adopted_apart(rule):
    cluster = Cluster(tree(a=[2, 1], b=[1]))
    cluster.seat(job(2, **rule), "a-l1-1", "b-l1-1")
    assert {each.rule for each in violations(cluster)} == {f"locality:{next(iter(rule))}"}
    assert plan_rebalance(cluster, "db", solver_seconds=60).moves == {"db-1": "a-l1-2"}


def test_a_rebalance_moves_only_the_misfit_and_takes_it_to_the_others():
    cluster = Cluster(tree(a=[1], b=[4, 4], c=[1]))
    cluster.seat(job(3, selector={"spine": ["b", "c"]}), "a-l1-1", "b-l2-1", "c-l1-1")
    assert plan_rebalance(cluster, "db", solver_seconds=60).moves == {"db-0": "b-l2-2"}


@pytest.mark.parametrize(("leaf", "moves"), [("l1", {"db-1": "host"}), ("l2", {})])
def test_compaction_does_not_scatter_a_set(leaf, moves):
    full, emptiable, host = (
        node(name, cpu, leaf=own, spine="a")
        for name, cpu, own in [("full", 1, "l1"), ("emptiable", 4, "l1"), ("host", 2, leaf)]
    )
    member = NodeFacts(emptiable.model_copy(update={"spare": True}), node_group="pool")
    cluster = Cluster([full, member, host], node_group())
    cluster.seat(job(2, flavor="slice", compact=True), "full", "emptiable")
    cluster.seat(machine_set(1, "web", "slice"), "host")
    cluster.edit_node("host", powered=True)
    assert plan_compaction(cluster, solver_seconds=60).moves == moves


def test_a_crossing_rule_is_met_in_as_few_leaves_as_it_allows():
    feeds = {"l1": "aaa", "l2": "ab", "l3": "abcc"}
    nodes = [
        node(f"{leaf}-{place}", leaf=leaf, feed=feed)
        for leaf, own in feeds.items()
        for place, feed in enumerate(own)
    ]
    plan = Cluster(nodes, apart("feed")).settle(job(3, levels=["leaf"], groups=["apart"]))
    assert leaves(plan.placements) == {"l3": 3}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"levels": []}, "at least 1"),
        ({"levels": ["leaf", "leaf"]}, "each label once"),
        ({"levels": ["node"]}, "levels are labels"),
        ({"levels": ["leaf"], "within": "spine"}, "one of the levels: leaf"),
        ({"levels": ["leaf"], "segment": 0}, "segment"),
    ],
)
def test_a_locality_that_makes_no_sense_is_refused(fields, message):
    with pytest.raises(ValidationError, match=message):
        Locality(**fields)
