"""Decisions that the world has overtaken, joins, and the audit."""

import pytest

from rackspread.models.manifests import AffinityGroup, Flavor
from rackspread.models.placement import MachineFacts
from rackspread.scheduler.checker import check, check_join, violations
from rackspread.scheduler.planner import decide
from support.scheduling import Cluster, apart, machine_set, racks, together


def peer_on(node):
    return lambda cluster: cluster.seat(machine_set(name="peer", groups=["apart"]), node)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (lambda c: c.remove_nodes(["a1"]), "node"),
        (lambda c: c.occupy("a1"), "in_use"),
        (lambda c: c.edit_node("a1", maintenance=True), "maintenance"),
        (lambda c: c.edit_node("a1", draining=True), "draining"),
        (lambda c: c.edit_node("a1", fault="no answer"), "fault"),
        (lambda c: c.edit_node("a1", found_on=True), "found_on"),
        (lambda c: c.edit_node("a1", labels={}), "affinity_group:apart"),
        (lambda c: c.put(Flavor(name="whole", resources={"cpu": 2})), "resources:cpu"),
        (lambda c: c.put_machines([MachineFacts("db-0", "db", stopping=True)]), "machine"),
        (lambda c: c.put(machine_set(0)), "replicas"),
        (lambda c: c.remove("MachineSet", "db"), "machine_set"),
        (peer_on("a2"), "affinity_group:apart"),
    ],
)
def test_a_decision_is_refused_once_the_world_has_changed_under_it(change, rule):
    cluster = Cluster(racks(a=2, b=1), apart(), machine_set(groups=["apart"]))
    decision = decide(cluster, "db")
    peer_on("b1")(cluster)
    assert check(cluster, decision) == []
    change(cluster)
    assert [violation.rule for violation in check(cluster, decision)] == [rule]


def test_a_join_that_breaks_a_hard_rule_names_the_machine_in_the_way():
    soft = apart(name="soft", enforcing=False)
    cluster = Cluster(racks(a=2, b=1), apart(), together(), soft)
    cluster.seat(machine_set(groups=["apart", "together", "soft"]), "a1")
    cluster.seat(machine_set(2, "web"), "a2", "b1")
    (violation,) = check_join(cluster, "apart", "web-0")
    assert violation.message == "apart allows 1 per rack, and rack a already has db-0"
    assert (violation.affinity_group, violation.machine_sets) == ("apart", ["db", "web"])
    assert "db-0 in a" in check_join(cluster, "together", "web-1")[0].message
    for group, machine in [("apart", "web-1"), ("together", "web-0"), ("soft", "web-0")]:
        assert check_join(cluster, group, machine) == []
    assert check_join(cluster, "apart", "db-0") == []
    cluster.edit_machine("web-1", stopping=True)
    assert check_join(cluster, "apart", "web-1")[0].message == "web-1 is stopping"


def test_editing_a_set_reports_what_its_machines_now_break_and_moves_nothing():
    pin = AffinityGroup(name="pin", node_rule={"nodes": ["a1", "b1"]})
    cluster = Cluster(racks(a=2, b=1), apart(), pin)
    before = cluster.settle(machine_set(2, selector={"rack": "a"}))
    assert violations(cluster) == []
    edited = machine_set(
        2, groups=["apart", "pin"], spread=["rack"], selector={"node": ["a1", "b1"]}
    )
    assert cluster.settle(edited) == before
    found = violations(cluster)
    assert {violation.rule: violation.machines for violation in found} == {
        "selector": ["db-1"],
        "spread:rack": ["db-0", "db-1"],
        "affinity_group:apart": ["db-0", "db-1"],
        "affinity_group:pin": ["db-1"],
    }
    assert all(violation.machine_sets == ["db"] for violation in found)
    assert violations(cluster, ["db"]) == found
    assert violations(cluster, ["absent"]) == []
    cluster.scale(1)
    assert violations(cluster) == []


def test_a_violation_reads_as_a_sentence():
    flavor = Flavor(name="uefi", extra_specs={"capabilities:boot_mode": "uefi"})
    cluster = Cluster(racks(a=1), flavor)
    cluster.seat(machine_set(flavor="uefi"), "a1")
    assert [each.message for each in violations(cluster)] == [
        "node a1 does not suit db-0: it has no capability boot_mode, which must match 'uefi'"
    ]
