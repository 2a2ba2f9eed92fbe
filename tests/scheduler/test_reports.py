"""Plan, explain, state and blast radius."""

import pytest

from rackspread.models.errors import Invalid, NotFound
from rackspread.models.manifests import PowerLimit
from rackspread.models.parsing import parse_manifests
from rackspread.scheduler.reports.blast_radius import blast_radius, blast_radius_of
from rackspread.scheduler.reports.dry_run import dry_run, plan_offline
from rackspread.scheduler.reports.explanation import SHOWN_NODES, explain
from rackspread.scheduler.reports.state import state
from support import manifests
from support.scheduling import WHOLE, Cluster, apart, machine_set, node, racks
from support.teams import hook, profile


def offline(*items):
    return plan_offline([*items, WHOLE], unscoped="match", solver_seconds=1).machine_sets


def test_sets_are_planned_in_file_order_wherever_their_nodes_stand():
    second, first = offline(machine_set(2, "z"), machine_set(2, "a"), *racks(a=3))[::-1]
    assert (first.name, first.verdict, second.verdict) == ("z", "placed", "partial")


def test_clusters_in_one_plan_share_a_power_supply():
    nodes = [node(name, feed="a", manifest={"cluster": name, "watts": 400}) for name in "xy"]
    limit = PowerLimit(name="pdu", topology_key="feed", max_watts=500)
    plans = offline(*nodes, limit, *(machine_set(name=name, cluster=name) for name in "xy"))
    assert [plan.verdict for plan in plans] == ["placed", "infeasible"]


def test_a_dry_run_changes_nothing_and_remembers_that_a_node_was_found_on():
    cluster = Cluster(racks(a=1))
    cluster.edit_node("a1", found_on=True)
    before = state(cluster)
    (plan,) = dry_run(
        [*racks(4, a=2), machine_set(2)], lambda _: cluster, solver_seconds=1
    ).machine_sets
    assert (plan.placements, plan.reason.rejected) == ({"a2": 1}, {"found_on": 1})
    assert state(cluster) == before


def test_a_placed_set_is_explained_by_where_one_more_could_go():
    cluster = Cluster(racks(a=2, b=1), apart())
    cluster.settle(machine_set(groups=["apart"]))
    assert explain(cluster, "db", solver_seconds=1).message.endswith("one more would go to b1")
    cluster.scale(2)
    explanation = explain(cluster, "db", "a1", solver_seconds=1)
    assert (explanation.plan.verdict, explanation.conflict) == ("placed", ["affinity_group:apart"])
    (verdict,) = explanation.nodes
    assert [reason.rule for reason in verdict.reasons] == ["in_use", "affinity_group:apart"]


def test_a_large_fleet_is_sampled_so_that_a_rare_reason_shows():
    cluster = Cluster(racks(a=200), machine_set())
    cluster.edit_node("a200", fault="no answer")
    explanation = explain(cluster, "db", solver_seconds=1)
    assert (len(explanation.nodes), explanation.more_nodes) == (SHOWN_NODES, 200 - SHOWN_NODES)
    assert explanation.nodes[-1].reasons[0].message == "has a fault: no answer"


def test_state_counts_capacity_machines_and_coverage():
    zones = {"n1": "a", "n2": "a", "n3": "b", "n4": "b"}
    cluster = Cluster([node(name, 4, zone=zone) for name, zone in zones.items()])
    cluster.edit_node("n4", maintenance=True)
    cluster.settle(machine_set(2, selector={"node": "n1"}))
    cluster.settle(machine_set(3, "web", "slice"))
    report = state(cluster, ["zone"])
    assert (report.schedulable_nodes, report.last_ordinal) == (["n1", "n2", "n3"], 2)
    assert (report.capacity, report.free) == ({"cpu": 12}, {"cpu": 5})
    assert (report.expected, report.reserved, report.pending) == (5, 4, 1)
    db, web = report.machine_sets
    assert web.spread == {"node": {"n2": 2, "n3": 1}, "zone": {"a": 2, "b": 1}}
    assert (db.covers_zones, web.covers_zones, web.covers_chassis) == (False, True, False)


@pytest.fixture
def fed():
    labels = {"n1": ("r1", ["a", "b"]), "n2": ("r1", "a"), "n3": ("r2", "b"), "n4": ("r3", "c")}
    cluster = Cluster([node(name, rack=rack, feed=feed) for name, (rack, feed) in labels.items()])
    cluster.seat(machine_set(3), "n1", "n2", "n3")
    return cluster


def test_a_dual_fed_node_survives_one_feed(fed):
    loss = [{"name": "db", "lost": 1, "left": 2, "unknown": 0}]
    assert blast_radius([fed], "feed").model_dump() == {
        "items": [
            {"domain": "a", "machine_sets": loss},
            {"domain": "b", "machine_sets": loss},
            {"domain": "c", "machine_sets": []},
        ]
    }


@pytest.mark.parametrize(
    ("failed", "lost"), [([("feed", "a"), ("feed", "b")], 3), ([("feed", "a"), ("rack", "r2")], 2)]
)
def test_named_domains_fail_together(fed, failed, lost):
    (item,) = blast_radius_of([fed], failed).items
    assert [(each.lost, each.left) for each in item.machine_sets] == [(lost, 3 - lost)]


@pytest.mark.parametrize(
    ("ask", "error", "hint"),
    [
        (lambda c: explain(c, "dbs", solver_seconds=1), NotFound, "db"),
        (lambda c: explain(c, "db", "N1", solver_seconds=1), NotFound, "n1"),
        (lambda c: state(c, ["rak"]), Invalid, "rack"),
        (lambda c: blast_radius([c], "feeds"), Invalid, "feed"),
        (lambda c: blast_radius_of([c], [("rack", "R2")]), NotFound, "r2"),
    ],
)
def test_an_unknown_name_gets_the_nearest_known_one(fed, ask, error, hint):
    with pytest.raises(error, match=f"did you mean '{hint}'"):
        ask(fed)


def test_a_plan_passes_over_the_kinds_that_placement_does_not_read():
    items = parse_manifests([*manifests.racks(1), manifests.WHOLE, hook(), profile()])

    plan = plan_offline([*items, machine_set()], unscoped="match", solver_seconds=1)

    assert [each.verdict for each in plan.machine_sets] == ["placed"]
