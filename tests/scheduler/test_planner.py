"""Growing and shrinking under groups, safety rules and power limits."""

import subprocess
import sys

import pytest

from rackspread.models.manifests import AffinityGroup, PowerLimit
from rackspread.models.placement import MachineFacts, NodeFacts
from rackspread.scheduler.planner import decide
from support.scheduling import Cluster, apart, machine_set, node, racks, together

BMC = {"bmc": {"address": "https://bmc.example.com", "credential": "lab"}}


def prefer(name, nodes, priority):
    rule = {"nodes": nodes, "enforcing": False}
    return AffinityGroup(name=name, node_rule=rule, priority=priority)


def test_machines_join_their_groups_when_placed_and_leave_on_scale_down():
    cluster = Cluster(racks(a=3, b=3), apart("node"), together())
    cluster.settle(machine_set(1, groups=["apart", "together"]))
    assert cluster.groups_of("db-0") == ["apart", "together"]
    cluster.scale(3)
    assert cluster.members_of("apart") == {"db-0": "a1", "db-1": "a2", "db-2": "a3"}
    cluster.scale(1)
    assert cluster.members_of("apart") == cluster.members_of("together") == {"db-0": "a1"}


def test_affinity_starts_in_a_domain_with_room_for_all_and_binds_other_sets():
    cluster = Cluster(racks(a=2, b=4), together())
    cluster.settle(machine_set(3, groups=["together"]), solver_seconds=0)
    assert cluster.by("rack") == {"b": 3}
    plan = cluster.settle(machine_set(2, "web", groups=["together"]))
    assert plan.placements == {"b4": 1}
    assert "keeps its members in rack b, with db-0, db-1 and db-2" in plan.reason.message


def test_a_soft_rule_is_kept_while_it_can_be_and_never_leaves_a_machine_pending():
    cluster = Cluster(racks(a=3, b=1), apart(enforcing=False))
    cluster.settle(machine_set(2, groups=["apart"], policy="max-fill-up"))
    assert cluster.by("rack") == {"a": 1, "b": 1}
    assert cluster.scale(4).verdict == "placed"


def test_soft_priorities_are_ranked_not_summed():
    groups = [*(prefer(f"low{i}", ["a1"], 1) for i in range(3)), prefer("high", ["a2"], 2)]
    cluster = Cluster(racks(a=2), *groups)
    assert cluster.settle(machine_set(groups=[g.name for g in groups])).placements == {"a2": 1}


def test_the_solver_too_keeps_soft_rules_and_spares_gpu_nodes():
    gpu = {"resources": {"cpu": 1, "gpu": 1}}
    nodes = [
        node("n1", rack="r1", row="w1", feed="a"),
        node("n2", rack="r1", row="w2", feed="a", manifest=gpu),
        node("n3", rack="r1", row="w2", feed="a"),
        node("n4", rack="r2", row="w1", feed="a"),
        node("n5", rack="r2", row="w1", feed="b"),
    ]
    groups = [apart("rack", "racks"), apart("row", "rows"), apart("feed", "feeds", enforcing=False)]
    cluster, wanted = Cluster(nodes, *groups), machine_set(2, groups=[g.name for g in groups])
    cluster.put(wanted)
    assert decide(cluster, "db", solver_seconds=0).plan.verdict == "unknown"
    assert list(cluster.settle(wanted).placements) == ["n3", "n5"]


def test_a_pending_machine_obeys_the_group_that_it_joined():
    cluster = Cluster(racks(a=1, b=1), AffinityGroup(name="pin", node_rule={"nodes": ["a1"]}))
    cluster.put_machines([MachineFacts("db-1", "db", joined=frozenset({"pin"}))])
    cluster.settle(machine_set(2))
    assert {name: m.node for name, m in cluster.machines.items()} == {"db-0": "b1", "db-1": "a1"}


def test_a_node_found_on_is_left_alone_and_the_reason_says_so():
    cluster = Cluster([NodeFacts(node("n1"), found_on=True)])
    plan = cluster.settle(machine_set())
    assert plan.placements == {}
    assert "1 found on, which needs take_running" in plan.reason.message
    with cluster.trial():
        assert cluster.settle(machine_set(name="app", flavor="slice")).placements == {"n1": 1}
    assert cluster.settle(machine_set(take_running=True)).placements == {"n1": 1}


def test_a_stopping_machine_keeps_its_name_and_node_but_not_its_place_in_a_group():
    cluster = Cluster([node(n, rack="a", manifest=BMC) for n in ("a1", "a2")], apart())
    cluster.settle(machine_set(groups=["apart"]))
    cluster.scale(0)
    assert cluster.machines["db-0"].stopping
    cluster.scale(1)
    assert cluster.members_of("apart") == {"db-1": "a2"}


def test_named_then_pending_then_failed_machines_go_first():
    cluster = Cluster(racks(a=4))
    cluster.settle(machine_set(5))
    cluster.edit_machine("db-1", failed=True)
    cluster.put(machine_set(1))
    assert decide(cluster, "db", remove=["db-0"]).remove == ["db-0", "db-4", "db-1", "db-3"]


def test_a_draining_node_is_emptied_first_and_one_in_maintenance_last():
    cluster = Cluster(racks(a=3))
    cluster.settle(machine_set(3))
    cluster.edit_node("a1", draining=True)
    cluster.edit_node("a3", maintenance=True)
    cluster.put(machine_set(1))
    assert decide(cluster, "db").remove == ["db-0", "db-1"]


def test_a_shrunk_set_that_is_still_short_says_why():
    cluster = Cluster(racks(a=1))
    cluster.settle(machine_set(4))
    plan = cluster.scale(2)
    assert (plan.pending, sorted(cluster.machines)) == (1, ["db-0", "db-1"])
    assert plan.reason.message == "no free node fits (of 1 node: 1 in use)"


def test_shrinking_under_crossing_spreads_finds_the_even_survivors():
    places = ["r1 a", "r1 b", "r2 b", "r2 c", "r3 c", "r3 b"]
    nodes = [node(f"n{i}", rack=p[:2], feed=p[3]) for i, p in enumerate(places)]
    cluster = Cluster(nodes)
    cluster.seat(machine_set(6, spread=["rack", "feed"]), "n1", "n2", "n3", "n4", "n5", "n0")
    cluster.scale(3)
    assert len(cluster.by("rack")) == len(cluster.by("feed")) == 3


def feeds(max_watts, *labels, cpu=1):
    nodes = [
        node(f"n{i}", cpu, feed=feed, manifest={"watts": 400}) for i, feed in enumerate(labels)
    ]
    return Cluster(nodes, PowerLimit(name="pdu", topology_key="feed", max_watts=max_watts))


def test_a_dual_fed_node_counts_fully_against_each_feed():
    plan = feeds(500, ["a", "b"], "a", "b").settle(machine_set(3))
    assert plan.placements == {"n1": 1, "n2": 1}
    assert plan.reason.conflict == ["power_limit:pdu"]
    assert plan.reason.suggestions[0].startswith("set max_watts 800 on power limit pdu")


def test_a_node_adds_its_watts_once_and_other_clusters_count():
    cluster = feeds(900, "a", "a", cpu=3)
    cluster.set_outside_watts({"pdu": {"a": 200}})
    assert cluster.settle(machine_set(4, flavor="slice")).placements == {"n0": 3}
    assert cluster.scale(4).reason.nodes["n1"] == (
        "would take feed a over power limit pdu: 600 + 400 > 900 W"
    )
    cluster.edit_node("n1", powered=True)
    assert cluster.scale(4).verdict == "placed"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"spread": ["rak"]}, "did you mean 'rack'?"),
        ({"spread": [{"topology_key": "rack", "min_domains": 3}]}, "needs 3 racks and finds 2"),
        ({"groups": ["together"]}, "the roomiest, a, holds 2 of 3"),
        ({"groups": ["pin"]}, "the node rule of pin allows 1 of the 3 suitable free nodes"),
    ],
)
def test_the_reason_names_the_rule_with_figures(fields, message):
    pin = AffinityGroup(name="pin", node_rule={"selector": {"rack": "a"}, "positive": False})
    cluster = Cluster(racks(a=2, b=1), together(), pin)
    assert message in cluster.settle(machine_set(3, **fields)).reason.message


def test_everyday_shortfalls_are_settled_without_loading_the_solver(request):
    script = """
import sys
from support.scheduling import *
nodes = [node(f"n{i}", rack=f"r{i % 7}", zone=f"z{i % 7 % 3}") for i in range(70)]
for fields in ({}, {"groups": ["apart"]}, {"groups": ["apart"], "spread": ["zone"]}):
    for whole in (False, True):
        cluster = Cluster(nodes, apart())
        for _ in range(2):
            assert cluster.settle(machine_set(80, all_or_nothing=whole, **fields)).reason.message
assert "highspy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=request.path.parents[1])


def test_the_reason_also_names_rules_that_stop_the_set_sooner():
    places = [("r1", "w1"), ("r1", "w2"), ("r2", "w1")]
    nodes = [node(f"n{i}", 2, rack=rack, row=row) for i, (rack, row) in enumerate(places)]
    cluster = Cluster(nodes, apart("rack", "racks"), apart("row", "rows"))
    cluster.seat(machine_set(1, flavor="slice", groups=["racks", "rows"]), "n0")
    reason = cluster.scale(3).reason
    assert reason.conflict == ["affinity_group:racks"]
    assert "besides, racks (1 per rack) and rows (1 per row) cannot hold" in reason.message


def test_a_power_limit_is_explained_in_watts():
    cluster = feeds(500, "a", "a")
    cluster.settle(machine_set(1))
    assert cluster.scale(2).reason.message == (
        "power limit pdu allows 500 W per feed, too little for 1 more machine: "
        "each node started adds 400 W or more, and feed a already draws 400 W"
    )
