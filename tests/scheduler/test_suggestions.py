"""Advice counts the spare nodes that a fleet already has."""

import pytest

from rackspread.models.manifests import Flavor
from rackspread.scheduler.reports.explanation import explain
from support.scheduling import Cluster, apart, machine_set, node_group, racks, spares


@pytest.mark.parametrize(
    "rules", [{}, {"groups": ["apart"]}, {"spread": ["rack"]}, {"all_or_nothing": True}]
)
def test_spares_that_no_group_takes_come_before_new_hardware(rules):
    cluster = Cluster(racks(a=2) + spares(b=1, c=1), apart())
    wanted = machine_set(3, **rules)

    first, *rest = cluster.settle(wanted).reason.suggestions

    assert first.startswith("set spare: false on b1 and c1")
    assert not [advice for advice in rest if advice.startswith("add")]
    for name in ("b1", "c1"):
        cluster.edit_node(name, spare=False)
    assert cluster.settle(wanted).verdict == "placed"


def test_hardware_is_still_asked_for_when_spares_are_too_few():
    cluster = Cluster(racks(a=1) + spares(b=1))
    first, second = cluster.settle(machine_set(4)).reason.suggestions
    assert first.startswith("set spare: false on b1")
    assert second == "add or free 3 suitable nodes"


def test_spares_that_would_not_help_are_not_offered():
    big = Flavor(name="big", resources={"cpu": 2})
    cluster = Cluster(racks(2, a=2) + spares(2, b=1) + spares(1, c=1), big, apart())
    cluster.edit_node("b1", labels={"rack": "a"})

    advice = cluster.settle(machine_set(2, flavor="big", groups=["apart"])).reason.suggestions

    assert advice[0] == "add one more rack with a free node that fits"
    assert "spare" not in " ".join(advice)


@pytest.mark.parametrize(
    ("group", "advice"),
    [
        (node_group(max_size=1), "raise max_size on node group pool, whose spare nodes fit"),
        (node_group(backing_off=True), "wait for the back-off of node group pool to end"),
        (node_group(), "wait for node group pool to take spare nodes"),
    ],
)
def test_a_group_with_spares_left_is_named(group, advice):
    cluster = Cluster(spares(a=3), group)
    cluster.take("pool", ["a1"])
    assert cluster.settle(machine_set(3)).reason.suggestions == [advice]


@pytest.mark.parametrize(
    ("max_size", "message"), [(2, "would take a spare node for one more"), (1, "would not be")]
)
def test_one_more_machine_counts_on_a_group_that_can_grow(max_size, message):
    cluster = Cluster(spares(a=3), node_group(max_size=max_size))
    cluster.take("pool", ["a1"])
    cluster.settle(machine_set(1))
    assert message in explain(cluster, "db", solver_seconds=1).message


def test_a_dead_rack_is_told_from_a_full_one_and_draining_it_is_advised():
    cluster = Cluster(racks(a=3, b=3, c=2))
    for name in ("c1", "c2"):
        cluster.edit_node(name, fault="no answer")
    reason = cluster.settle(machine_set(4, spread=["rack"])).reason
    assert "rack c stays at 0 machines, since every node that fits is faulty" in reason.message
    assert reason.suggestions[:2] == [
        "drain rack c, so that spread by rack no longer waits for it",
        "repair c1 and c2",
    ]
    for name in ("c1", "c2"):
        cluster.edit_node(name, draining=True)
    assert cluster.scale(4).verdict == "placed"


def test_draining_is_not_advised_for_a_rack_that_has_a_healthy_node():
    cluster = Cluster(racks(a=3, b=3, c=2))
    cluster.edit_node("c1", fault="no answer")
    cluster.occupy("c2")
    reason = cluster.settle(machine_set(4, spread=["rack"])).reason
    assert "rack c is full at 0 machines but for 1 faulty node" in reason.message
    assert reason.suggestions[:2] == ["repair c1", "add or free room in rack c"]
