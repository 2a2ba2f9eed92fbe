"""Measured memory is a little less than nominal, and only a whole server is forgiven that."""

import pytest

from rackspread.models.manifests import Flavor
from rackspread.scheduler.checker import check, violations
from rackspread.scheduler.planner import decide
from support.scheduling import Cluster, machine_set, node

NOMINAL = 262_144


def cluster_of(resources, asked, exclusive=True):
    flavor = Flavor(name="sized", resources=asked, exclusive=exclusive)
    return Cluster([node("a1", manifest={"resources": resources})], flavor)


@pytest.mark.parametrize(
    ("has", "fits"), [(250_000, True), (249_037, True), (249_036, False), (NOMINAL // 2, False)]
)
def test_the_planner_the_checker_and_the_reason_agree_on_the_slack(has, fits):
    cluster = cluster_of({"memory_mb": NOMINAL}, {"memory_mb": NOMINAL})
    wanted = machine_set(flavor="sized")
    cluster.put(wanted)
    decision = decide(cluster, "db")
    cluster.edit_node("a1", resources={"memory_mb": has})
    assert [each.rule for each in check(cluster, decision)] == ["resources:memory_mb"] * (not fits)

    plan = cluster.settle(wanted)

    if fits:
        assert (plan.reason, violations(cluster)) == (None, [])
    else:
        assert plan.reason.rejected == {"resources:memory_mb": 1}
        assert plan.reason.nodes == {"a1": f"has too little memory_mb: {has} < {NOMINAL}"}


@pytest.mark.parametrize(("slices", "placed"), [(1, 0), (2, 1), (32, 30)])
def test_shared_machines_get_no_slack(slices, placed):
    cluster = cluster_of({"memory_mb": 250_000}, {"memory_mb": NOMINAL // slices}, exclusive=False)
    plan = cluster.settle(machine_set(slices, flavor="sized", all_or_nothing=False))
    assert plan.pending == slices - placed


@pytest.mark.parametrize("resource", ["cpu", "disk_gb", "gpu"])
def test_no_other_resource_gets_slack(resource):
    plan = cluster_of({resource: 99}, {resource: 100}).settle(machine_set(flavor="sized"))
    assert plan.reason.rejected == {f"resources:{resource}": 1}
