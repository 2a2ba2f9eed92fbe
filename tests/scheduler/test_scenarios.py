"""Faults that users reported in other schedulers, replayed."""

from itertools import permutations

import pytest

from rackspread.models.manifests import Aggregate, Flavor
from rackspread.scheduler.checker import check
from rackspread.scheduler.planner import decide
from rackspread.scheduler.reports.dry_run import dry_run
from rackspread.scheduler.reports.explanation import explain
from support.scheduling import Cluster, apart, machine_set, node, racks


def test_one_per_rack_or_a_refusal_that_counts_the_racks():
    wanted = machine_set(3, groups=["apart"], all_or_nothing=True)
    assert list(Cluster(racks(a=3, b=1, c=1), apart()).settle(wanted).placements) == [
        "a1",
        "b1",
        "c1",
    ]
    cluster = Cluster(racks(a=3, b=1, c=1), apart())
    cluster.occupy("c1")
    plan = cluster.settle(wanted)
    assert (plan.verdict, plan.placements, plan.pending) == ("infeasible", {}, 3)
    assert plan.reason.message == (
        "apart allows 1 per rack, and only 2 racks have a free node that fits; "
        "3 are needed (none in c)"
    )
    assert plan.reason.conflict == ["affinity_group:apart"]
    assert plan.reason.suggestions == [
        "add one more rack with a free node that fits",
        "set max_per_domain 2 on apart",
        "set all_or_nothing: false to place those that fit",
    ]


def test_a_hard_spread_over_sites_comes_before_a_soft_one_over_their_racks():
    names = ["x1", "x2", "x3", "y1"]
    cluster = Cluster([node(f"{r}-{n}", site=r[0], rack=r) for r in names for n in (1, 2)])
    cluster.settle(machine_set(4, spread=["site", {"topology_key": "rack", "enforcing": False}]))
    assert cluster.by("rack") == {"x1": 1, "x2": 1, "y1": 2}


@pytest.mark.parametrize("names", list(permutations(["n1", "n2", "n3"])))
def test_crossing_rules_have_no_dead_end(names):
    places = [("r1", "w1"), ("r1", "w2"), ("r2", "w1")]
    nodes = [
        node(name, rack=rack, row=row) for name, (rack, row) in zip(names, places, strict=True)
    ]
    cluster = Cluster(nodes, apart("rack", "racks"), apart("row", "rows"))
    assert set(cluster.settle(machine_set(2, groups=["racks", "rows"])).placements) == {*names[1:]}


def test_a_larger_request_fits_where_a_smaller_one_does_not():
    cluster = Cluster([node(name, 4, zone=name[0]) for name in ("a1", "a2", "b1")])
    wanted = machine_set(5, flavor="slice", spread=["zone", "node"], all_or_nothing=True)
    cluster.seat(wanted, "a1", "a1", "a2", "b1", "b1")
    with cluster.trial():
        assert cluster.scale(7).placements == {"a1": 2, "a2": 2, "b1": 3}
    plan = cluster.scale(6)
    assert (plan.verdict, plan.reason.conflict) == ("infeasible", ["spread:zone", "spread:node"])


def test_a_full_rack_holds_a_spread_back_but_not_a_cap():
    cluster = Cluster(racks(a=5, b=5, c=2), apart(max_per_domain=3))
    cluster.occupy("c1", "c2")
    with cluster.trial():
        plan = cluster.settle(machine_set(9, groups=["apart"]))
        assert (cluster.by("rack"), plan.pending) == ({"a": 3, "b": 3}, 3)
        assert "none in c" in plan.reason.message
    plan = cluster.settle(machine_set(9, spread=["rack"]))
    assert cluster.by("rack") == {"a": 1, "b": 1}
    assert "rack c is full" in plan.reason.message
    assert any("max_per_domain 5" in advice for advice in plan.reason.suggestions)


def test_plain_requests_stay_off_reserved_nodes():
    reserved = Aggregate(name="licences", nodes=["w1"], metadata={"licensed": "yes"}, isolated=True)
    licensed = Flavor(name="paid", extra_specs={"aggregate_instance_extra_specs:licensed": "yes"})
    cluster = Cluster([node("w1"), node("p1")], reserved, licensed)
    assert cluster.settle(machine_set(name="first")).placements == {"p1": 1}
    assert "reserved by aggregate licences" in cluster.settle(machine_set()).reason.message
    assert cluster.settle(machine_set(name="third", flavor="paid")).placements == {"w1": 1}


def test_every_node_has_a_reason_with_figures_and_a_dry_run_agrees():
    def server(name, memory_gb, rack, **fields):
        return node(name, rack=rack, manifest={"resources": {"memory_gb": memory_gb}, **fields})

    nodes = [server("n1", 64, "a"), server("n2", 128, "b", maintenance=True)]
    nodes += [server("n3", 128, "c"), server("n4", 128, "c")]
    cluster = Cluster(nodes, apart(), Flavor(name="big", resources={"memory_gb": 128}))
    cluster.seat(machine_set(name="peer", groups=["apart"]), "n4")
    wanted = machine_set(flavor="big", groups=["apart"])
    (rehearsed,) = dry_run([wanted], lambda _: cluster, solver_seconds=1).machine_sets
    plan = cluster.settle(wanted)
    assert plan == rehearsed
    assert plan.reason.nodes == {
        "n1": "has too little memory_gb: 64 < 128",
        "n2": "is in maintenance",
        "n3": "is in rack c with peer-0, and apart allows 1 per rack",
        "n4": "is in use by peer-0",
    }
    assert plan.reason.rejected == {
        "maintenance": 1,
        "resources:memory_gb": 1,
        "in_use": 1,
        "affinity_group:apart": 1,
    }
    explained = explain(cluster, "db", solver_seconds=1)
    assert {each.name: each.reasons[0].message for each in explained.nodes} == plan.reason.nodes


@pytest.mark.parametrize(
    ("selector", "words"),
    [
        ({"node": "n1"}, "1 in use"),
        ({"zone": "z1"}, "1 in use"),
        ({"zone": "z9"}, "no node has zone=z9"),
        ({"zoen": "z1"}, "did you mean 'zone'?"),
    ],
)
def test_a_constraint_is_never_dropped(selector, words):
    cluster = Cluster([node("n1", zone="z1"), node("n2", zone="z2")])
    cluster.occupy("n1")
    plan = cluster.settle(machine_set(selector=selector))
    assert plan.placements == {}
    assert words in plan.reason.message


def test_plans_made_on_the_same_view_cannot_overcommit():
    cluster = Cluster(racks(10, a=2))
    for name in "xyz":
        cluster.put(machine_set(10, name, "slice", all_or_nothing=True))
    verdicts = []
    for decision in [decide(cluster, name) for name in "xyz"]:
        if check(cluster, decision):
            decision = decide(cluster, decision.plan.name)
        cluster.apply(decision)
        verdicts.append(decision.plan.verdict)
    assert verdicts == ["placed", "placed", "infeasible"]
    assert [len(cluster.nodes.claims_on(name)) for name in ("a1", "a2")] == [10, 10]


def test_a_replayed_decision_cannot_take_another_machines_node():
    cluster = Cluster(racks(a=2), machine_set(name="a"))
    first = decide(cluster, "a")
    cluster.apply(first)
    again = decide(cluster, "a")
    assert (again.plan.placements, again.assign) == (first.plan.placements, {})
    cluster.scale(0, "a")
    assert cluster.settle(machine_set(name="b")).placements == first.plan.placements
    cluster.put(machine_set(name="a"))
    assert [violation.rule for violation in check(cluster, first)] == ["in_use"]


def test_members_made_at_once_end_on_different_hosts():
    cluster = Cluster(racks(4, a=10), apart("node"))
    for index in range(10):
        cluster.put(machine_set(1, f"s{index}", "slice", ["apart"]))
    for decision in [decide(cluster, name) for name in cluster.unsettled()]:
        cluster.apply(decide(cluster, decision.plan.name) if check(cluster, decision) else decision)
    assert len(set(cluster.members_of("apart").values())) == 10


@pytest.mark.parametrize(
    ("before", "after"),
    [((4, 3, 3), {"a": 1, "b": 1, "c": 1}), ((5, 2, 1), {"a": 2, "b": 2, "c": 1})],
)
def test_scale_down_keeps_the_spread_and_moves_nothing(before, after):
    nodes = racks(**dict(zip("abc", before, strict=True)))
    cluster = Cluster(nodes)
    cluster.seat(machine_set(len(nodes), spread=["rack"]), *(each.name for each in nodes))
    earlier = dict(cluster.machines)
    cluster.scale(sum(after.values()))
    assert cluster.by("rack") == after
    assert all(earlier[name] == machine for name, machine in cluster.machines.items())
