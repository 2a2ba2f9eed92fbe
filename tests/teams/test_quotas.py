"""A team's `max_nodes` and `selector`, through the API and the workers."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.manifests import SLICE, WHOLE, machine_set, node, racks
from support.teams import team
from support.waiting import wait_for

CLUSTERS = ("east", "west", "north", "south")


def nodes_on(*clusters, count=3):
    return [{**node(f"{c}-n{n}"), "cluster": c} for c in clusters for n in range(count)]


def set_on(cluster, replicas, **fields):
    return machine_set(cluster, replicas, cluster=cluster, team="ml", **fields)


def held(api):
    return api.status("teams", "ml")["nodes"]


def broken(api, name="db"):
    return sorted({each["rule"] for each in api.status("machine-sets", name)["violations"]})


def test_a_set_waits_on_its_quota_until_the_team_frees_a_node_or_gets_more(api, simulate):
    api.run(*simulate(5).manifests(), WHOLE, team(max_nodes=3), machine_set("a", 2, team="ml"))

    refused = api.place(machine_set("b", 3, team="ml"))

    assert "team ml has max_nodes 3" in refused["error"]["message"]
    api.settled("b", pending=2)
    api.succeed("machine-sets/a/scale", {"replicas": 1})
    api.settled("b", pending=1)
    api.apply(team(max_nodes=4))
    api.settled("b")
    assert api.status("teams", "ml") == {"nodes": 4, "machine_sets": ["a", "b"]}


@pytest.mark.parametrize("freed_by", ["scale", "delete", "leaving the team"])
def test_a_node_freed_on_one_cluster_wakes_the_sets_of_another(api, freed_by):
    api.run(*nodes_on("east", "west"), WHOLE, team(max_nodes=2), set_on("east", 2))
    # So many that the planner passes over those that it remembers as stuck.
    waiting = [{**set_on("west", 1), "name": f"west-{letter}"} for letter in "abcdefg"]
    assert "2 of them on other clusters" in api.place(*waiting)["error"]["message"]
    api.come_to_rest()

    if freed_by == "scale":
        api.post("machine-sets/east/scale", {"replicas": 0})
    elif freed_by == "delete":
        api.delete("machine-sets/east")
    else:
        api.apply({**set_on("east", 2), "team": ""})

    api.settled("west-a")
    api.settled("west-b")
    assert held(api) == 2


def test_the_planners_of_several_clusters_never_pass_the_quota_together(api):
    api.run(*nodes_on(*CLUSTERS), WHOLE, team(max_nodes=3), *(set_on(c, 0) for c in CLUSTERS))

    def scale_all(replicas):
        with ThreadPoolExecutor(len(CLUSTERS)) as pool:
            paths = [f"machine-sets/{name}/scale" for name in CLUSTERS]
            list(pool.map(lambda path: api.act(path, {"replicas": replicas}), paths))
        api.come_to_rest()

    for _ in range(6):
        scale_all(3)
        assert sum(bool(machine["node"]) for machine in api.list("machines")) == held(api) == 3
        scale_all(0)


def test_dry_runs_plans_and_capacity_keep_to_the_quota_as_an_apply_does(api, token_of):
    api.apply(*nodes_on("east", "west"), WHOLE, team(max_nodes=3))
    ml = token_of("ml")
    sets = [machine_set(name, 2, cluster=name) for name in ("east", "west")]

    for found in (ml.apply(*sets, dry_run=True), ml.post("plan", {"items": sets})):
        assert [each["pending"] for each in found["machine_sets"]] == [0, 1]
    ml.run(sets[0])
    assert ml.get("capacity", flavor="whole", cluster="west")["more"] == 1
    assert api.get("capacity", flavor="whole", cluster="west")["more"] == 3


def test_shared_machines_count_a_node_once(api):
    sets = [machine_set(name, 3, "slice", team="ml") for name in ("a", "b", "c")]

    api.place(*racks(4), SLICE, team(max_nodes=2), *sets)

    assert [api.status("machine-sets", name)["running"] for name in "abc"] == [3, 3, 2]
    assert held(api) == 2


def test_a_team_at_its_quota_is_drained_and_repaired_within_its_selector(api, simulate):
    fleet = simulate(6)
    barred, *allowed = (bmc.name for bmc in fleet.bmcs.values())
    limits = team(max_nodes=2, selector={"node": allowed})
    api.run(*fleet.manifests(), WHOLE, limits, machine_set(replicas=2, team="ml"))

    api.succeed("drain", {"nodes": list(api.nodes_of("db").values())})
    api.succeed("machines/db-0/replace", {"confirm_off": True})
    refused = api.act("machines/db-1/move", {"to": barred})

    assert "the selector of team ml" in refused["error"]["message"]
    assert set(api.nodes_of("db").values()) < set(allowed)
    assert (held(api), api.events("rule.violated")) == (2, [])


def test_limits_below_what_is_held_are_reported_and_stop_nothing(api):
    sets = machine_set(replicas=2, team="ml"), machine_set("other", 1, team="ml")
    api.run(*racks(4), WHOLE, team(), *sets)
    homes = api.nodes_of("db")

    warnings = api.apply(team(max_nodes=2, selector={"rack": ["r2", "r3", "r4"]}))["warnings"]

    assert "holds 3 nodes, and its max_nodes is 2" in warnings[0]
    assert "holds r1-n1 outside its selector" in warnings[1]
    wait_for(lambda: broken(api) == ["team_quota:ml", "team_selector:ml"], "both to be reported")
    assert api.nodes_of("db") == homes
    api.succeed("machine-sets/db/rebalance")
    api.succeed("machine-sets/other/scale", {"replicas": 0})
    wait_for(lambda: not broken(api), "both to be withdrawn")


def test_adoption_keeps_to_the_quota_on_all_clusters(api):
    api.run(*nodes_on("east", "west"), WHOLE, team(max_nodes=2), set_on("east", 1))
    both = {"west-0": "west-n0", "west-1": "west-n1"}

    refused = api.refused("POST", "apply", {"items": [set_on("west", 2, adopt=both)]})
    api.run(set_on("west", 1, adopt={"west-0": "west-n0"}))
    failed = api.act("machine-sets/west/adopt", {"nodes": ["west-n1"]})

    assert refused["code"] == failed["error"]["code"] == "team_limit"
    assert held(api) == 2
