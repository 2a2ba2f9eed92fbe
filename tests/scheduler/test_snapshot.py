"""A snapshot that is updated piece by piece equals one that is built anew."""

import random
import weakref

from rackspread.models.manifests import Aggregate, Flavor, Node, PowerLimit
from rackspread.models.placement import ClaimFacts, MachineFacts, NodeFacts
from rackspread.scheduler.nodes import MAX_DERIVED, NodeTable
from rackspread.scheduler.planner import decide
from rackspread.scheduler.reports.state import state
from support.scheduling import Cluster, apart, machine_set, node, racks

FIXED = [
    apart(max_per_domain=2),
    Flavor(
        name="fast",
        resources={"cpu": 1},
        exclusive=False,
        extra_specs={"aggregate_instance_extra_specs:ssd": "yes", "trait:BAD": "forbidden"},
    ),
    PowerLimit(name="pdu", topology_key="rack", max_watts=300),
    machine_set(6, flavor="fast", groups=["apart"]),
    machine_set(3, "web", spread=["rack"]),
]


def change(cluster, rng):
    name, machine = f"n{rng.randrange(12)}", f"db-{rng.randrange(6)}"
    roll = rng.random()
    if roll < 0.45:
        fields = {"watts": rng.choice([50, 100]), "traits": rng.choice([[], [], ["BAD"]])}
        manifest = node(name, rng.randint(1, 3), rack=rng.choice("abc"), manifest=fields)
        cluster.put_nodes([NodeFacts(manifest, draining=rng.random() < 0.1)])
    elif roll < 0.55:
        cluster.remove_nodes([name])
    elif roll < 0.75:
        claims = (ClaimFacts(name, {"cpu": 1}, rng.random() < 0.2),)
        cluster.put_machines([MachineFacts(machine, "db", claims)])
    elif roll < 0.9:
        cluster.remove_machines([machine])
    else:
        selector = {"rack": rng.sample("abc", 2)}
        cluster.put(Aggregate(name="ssd", selector=selector, metadata={"ssd": "yes"}))


def view(cluster):
    plans = [decide(cluster, name, solver_seconds=0) for name in ("db", "web")]
    return plans, state(cluster), cluster.unsettled(), cluster.members_of("apart")


def rebuilt(cluster):
    fresh = Cluster((), *FIXED, *cluster.aggregates.values())
    fresh.put_machines(cluster.machines.values())
    fresh.put_nodes(cluster.nodes.facts.values())
    return fresh


def test_any_order_of_updates_and_nested_trials_leaves_no_trace():
    rng, cluster = random.Random(3), Cluster((), *FIXED)
    for _ in range(120):
        change(cluster, rng)
        before = view(cluster)
        assert before == view(rebuilt(cluster))
        with cluster.trial():
            change(cluster, rng)
            with cluster.trial():
                cluster.apply(decide(cluster, "web", solver_seconds=0))
                change(cluster, rng)
            assert view(cluster) == view(rebuilt(cluster))
        assert view(cluster) == before


def test_claims_and_power_changes_rebuild_no_column():
    cluster = Cluster(racks(a=2))
    column = cluster.nodes.domains("rack")
    cluster.settle(machine_set())
    cluster.edit_node("a2", powered=True, maintenance=True)
    assert cluster.nodes.domains("rack") is column
    assert cluster.nodes.maintenance.tolist() == [False, True]


def test_only_sets_with_work_left_are_unsettled():
    cluster = Cluster(racks(a=2), machine_set(0, "idle"), machine_set(1, "new"))
    cluster.settle(machine_set(1, "full"))
    cluster.settle(machine_set(2, "short"))
    assert cluster.unsettled() == ["new", "short"]
    cluster.put(machine_set(1, "short"))
    assert cluster.unsettled() == ["new", "short"]
    cluster.scale(1, "short")
    assert cluster.unsettled() == ["new"]


def test_a_node_that_moves_to_another_cluster_leaves_this_one():
    cluster = Cluster(racks(a=1))
    cluster.edit_node("a1", cluster="other")
    assert cluster.settle(machine_set()).reason.message == "cluster default has no nodes"


def test_columns_that_requests_name_are_not_all_remembered():
    table = NodeTable()
    table.set("n", NodeFacts(Node(name="n", labels={"rack": "r1"})))
    table.refresh()
    rack, forgotten = table.domains("rack"), weakref.ref(table.domains("first").codes)

    for number in range(MAX_DERIVED):
        table.domains(f"label-{number}")
        assert table.domains("rack") is rack

    assert forgotten() is None
