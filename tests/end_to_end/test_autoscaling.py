"""Node groups: growing for pending machines, resizing, backing off, and shedding idle nodes."""

import json

import pytest

from support.manifests import PXE, SLICE, WHOLE, apart, machine_set, node, rack_of, racks
from support.node_groups import audit_until, group, members, powered, spare
from support.waiting import wait_for


@pytest.fixture
def local(embedded):
    """For behaviour that does not depend on the database or the broker."""
    return embedded.api


def test_a_set_of_three_powers_three_servers_in_three_racks_once_and_off_again(api, simulate):
    fleet = simulate(8, nodes_per_rack=2)
    db = machine_set(replicas=3, affinity_groups=["apart"], boot=PXE)
    api.apply(*spare(fleet.manifests()), WHOLE, apart(), group(idle_seconds=0))
    plan, preview = api.post("plan", {"items": [db]}), api.apply(db, dry_run=True)
    assert members(api) == powered(fleet) == []

    api.run(db)
    api.audit("node-groups")

    on = powered(fleet)
    assert len(on) == len(set(map(rack_of, on))) == 3
    assert [fleet.log.resets(name) for name in on] == [["On"]] * 3
    assert members(api) == on == plan["node_groups"][0]["nodes"]
    assert [step["node"] for step in preview["steps"] if step["action"] == "take"] == on
    assert api.status("nodes", on[0])["node_group"] == "pool"
    assert [event["data"]["added"] for event in api.events("nodegroup.scaled")] == [on]

    api.ended(api.delete("machine-sets/db"))
    audit_until(api, lambda: not members(api), "the nodes to be spare")

    status = api.status("node-groups", "pool")
    assert (powered(fleet), status["target_size"]) == ([], 0)
    assert status["saved_node_hours"] > 0
    assert status["saved_watt_hours"] == pytest.approx(450 * status["saved_node_hours"])


def test_a_claim_that_races_an_idle_power_off_ends_on_a_server_that_is_on(api, simulate):
    fleet = simulate(1)
    [bmc] = fleet.bmcs.values()
    api.run(*spare(fleet.manifests()), SLICE, group(idle_seconds=0), machine_set("a", 1, "slice"))
    bmc.power_delay_seconds = 1
    api.succeed("machine-sets/a/scale", {"replicas": 0})
    api.post("audits/node-groups")
    wait_for(lambda: "GracefulShutdown" in fleet.log.resets(), "the shutdown to be asked for")

    api.run(machine_set("b", 1, "slice"))
    api.come_to_rest()

    assert [change.after for change in fleet.log.transitions()] == ["On", "Off", "On"]
    bmc.power_delay_seconds = 0
    for _ in range(5):
        api.succeed("machine-sets/b/scale", {"replicas": 0})
        api.post("audits/node-groups")
        api.succeed("machine-sets/b/scale", {"replicas": 1})
        api.settled("b")
        api.come_to_rest()
        assert bmc.power == "On"


def test_resize_switches_servers_within_power_limits_and_has_a_dry_run(api, simulate):
    fleet = simulate(4, nodes_per_rack=2, zones=1)
    limit = {"kind": "PowerLimit", "name": "racks", "topology_key": "rack", "max_watts": 450}
    api.apply(*spare(fleet.manifests()), limit, group(max_size=4))
    preview = api.post("node-groups/pool/resize", {"size": 2}, dry_run=True)

    grown = api.succeed("node-groups/pool/resize", {"size": 2})["result"]
    short = api.act("node-groups/pool/resize", {"delta": 1})

    assert grown["nodes"] == powered(fleet) == ["r1-n1", "r2-n1"]
    assert [step["node"] for step in preview["steps"]] == grown["nodes"]
    assert "power limit" in short["error"]["message"]
    assert api.status("node-groups", "pool")["reason"] == short["error"]["message"]
    assert len(api.post("node-groups/pool/resize", {"size": 0}, dry_run=True)["stops"]) == 2
    assert api.succeed("node-groups/pool/resize", {"delta": -9})["result"]["target_size"] == 0
    assert powered(fleet) == members(api) == []


def test_min_size_stays_on_and_an_idle_fleet_is_left_alone(local, simulate):
    api, fleet = local, simulate(3)
    api.apply(*spare(fleet.manifests()), WHOLE, group(min_size=1, idle_seconds=0))
    api.come_to_rest()
    assert len(powered(fleet)) == 1

    api.run(machine_set(replicas=3))
    api.ended(api.delete("machine-sets/db"))
    audit_until(api, lambda: len(members(api)) == len(powered(fleet)) == 1, "min_size to be on")

    fleet.log.clear()
    events = api.events("nodegroup.scaled")
    for name in ("node-groups", "power", "placement", "node-groups"):
        api.audit(name)
    assert (fleet.log.writes(), api.events("nodegroup.scaled")) == ([], events)


def test_a_server_that_we_did_not_start_or_that_is_in_maintenance_stays_on(local, simulate):
    api, fleet = local, simulate(3)
    fleet.bmcs["r1-n1"].power = "On"
    api.apply(*spare(fleet.manifests()), group())
    assert api.succeed("node-groups/pool/resize", {"size": 2})["result"]["nodes"] == [
        "r1-n2",
        "r1-n3",
    ]
    api.post("maintenance", {"nodes": ["r1-n2"], "enabled": True})

    api.succeed("node-groups/pool/resize", {"size": 0})
    api.delete("node-groups/pool")
    api.come_to_rest()

    assert powered(fleet) == ["r1-n1", "r1-n2"]
    assert fleet.log.writes("r1-n1") == []


def test_a_group_whose_node_fails_to_start_backs_off_and_another_is_tried(local, simulate):
    api, fleet = local, simulate(4, nodes_per_rack=2)
    fleet.bmcs["r1-n1"].unreachable = True
    first = group("first", selector={"rack": "r1"}, priority=1)
    api.apply(*spare(fleet.manifests()), WHOLE, first, group("second", selector={"rack": "r2"}))

    api.run(machine_set())
    api.come_to_rest()

    status = api.status("node-groups", "first")
    assert (status["phase"], status["nodes"], status["target_size"]) == ("backoff", [], 0)
    assert status["backoff"]["message"].startswith("r1-n1 did not start: ")
    assert status["backoff"]["until"] > api.events("nodegroup.backed_off")[0]["time"]
    assert powered(fleet) == members(api, "second") == ["r2-n1"]


def test_compaction_empties_a_node_but_spares_protected_sets_and_budgets(local, simulate):
    api, fleet = local, simulate(2)
    filler = machine_set("filler", 3, "slice")
    jobs = machine_set("jobs", 2, "slice", compact=True, protected=True)
    api.run(*spare(fleet.manifests()), SLICE, group(idle_seconds=0), filler)
    api.run(jobs)
    api.ended(api.delete("machine-sets/filler"))
    apart_on = api.nodes_of("jobs")
    assert len(set(apart_on.values())) == 2

    for held in (jobs, {**jobs, "protected": False, "disruption": {"max_unavailable": 0}}):
        api.apply(held)
        api.audit("node-groups")
        api.come_to_rest()
        assert len(api.events("machine.placed")) == 5
    api.run({**jobs, "protected": False, "disruption": {"max_unavailable": 1}})
    audit_until(api, lambda: len(powered(fleet)) == 1, "a node to be emptied")

    assert set(api.nodes_of("jobs").values()) == set(powered(fleet))
    assert api.settled("jobs")["running"] == 2


def test_a_compaction_that_fails_leaves_the_machine_and_is_not_repeated(local, simulate):
    api, fleet = local, simulate(2)
    api.run(
        *spare(fleet.manifests()), SLICE, group(idle_seconds=0), machine_set("jobs", 5, "slice")
    )
    keep = {node: machine for machine, node in api.nodes_of("jobs").items()}
    others = sorted(set(api.nodes_of("jobs")) - set(keep.values()))
    api.succeed("machine-sets/jobs/scale", {"replicas": 2, "remove": others})
    fleet.bmcs["r1-n1"].unreachable = True

    api.apply(machine_set("jobs", 2, "slice", compact=True))
    api.audit("node-groups")
    api.come_to_rest()
    fleet.bmcs["r1-n1"].unreachable = False
    for name in ("power", "node-groups"):
        api.audit(name)
        api.come_to_rest()

    ended = [event["data"]["type"] for event in api.events("operation.failed")]
    assert ended.count("compact") == 1
    assert api.nodes_of("jobs")[keep["r1-n2"]] == "r1-n2"


def test_bad_sizes_are_refused_and_too_few_spares_give_what_there_is(local):
    api = local
    assert (
        "above max_size" in api.refused("POST", "apply", {"items": [group(min_size=21)]})["detail"]
    )
    [warning] = api.apply(*spare(racks(2)), WHOLE, group("typo", selector={"rak": "r1"}))[
        "warnings"
    ]
    assert "NodeGroup typo: selector: matches no node" in warning
    assert api.apply(group(max_size=3, min_size=1))["warnings"] == []
    for body in ({}, {"size": 1, "delta": 1}, {"size": 0}, {"size": 4}, {"delta": 9}):
        assert api.refused("POST", "node-groups/pool/resize", body)["status"] == 422
    assert api.refused("POST", "node-groups/none/resize", {"size": 1})["status"] == 404

    placed = api.place(machine_set(replicas=3))

    assert (placed["error"]["code"], placed["result"]["pending"]) == ("unschedulable", 1)
    assert "no node group has a spare node left" in placed["error"]["message"]
    assert "no node group has a spare" in api.get("machine-sets/db/explain")["message"]
    api.apply({**node("late"), "spare": True})
    api.settled("db")


def test_deleting_a_group_and_editing_spare_lose_no_machine(local, simulate):
    api, fleet = local, simulate(3)
    api.run(*spare(fleet.manifests()), WHOLE, group(min_size=2), machine_set())
    api.come_to_rest()
    [home] = api.nodes_of("db").values()
    assert "db-0" in api.refused("DELETE", "node-groups/pool")["detail"]

    api.apply({**api.get(f"nodes/{home}"), "spare": False})
    api.come_to_rest()
    others = sorted(set(fleet.bmcs) - {home})
    assert members(api) == others
    assert api.delete("node-groups/pool", dry_run=True)["stops"] == others
    api.delete("node-groups/pool")
    api.come_to_rest()

    assert powered(fleet) == [home]
    assert [each["status"]["node_group"] for each in api.list("nodes")] == [None] * 3
    assert api.events("nodegroup.removed")[0]["subject"] == "pool"


def test_the_commands_resize_show_and_plan_node_groups(embedded):
    items = json.dumps([*spare(racks(3)), WHOLE, group(), machine_set(replicas=2)])
    planned = embedded.run("plan", "--offline", "-f", "-", stdin=items)
    assert "node group pool would take r1-n1, r2-n1" in planned.stdout, planned.stderr
    embedded.api.apply(*spare(racks(3)), group())

    resized = embedded.run("resize", "pool", "4")
    shown = embedded.run("get", "node-groups", "-o", "yaml").stdout

    assert (resized.returncode, "1 node short of 4" in resized.stderr) == (1, True)
    assert "3/4" in embedded.run("get", "node-groups").stdout
    assert "NodeGroup pool unchanged" in embedded.run("apply", "-f", "-", stdin=shown).stdout


def test_a_dead_member_of_a_full_group_makes_way_for_its_replacement(local, simulate):
    fleet = simulate(2)
    local.run(*spare(fleet.manifests()), WHOLE, group(max_size=1), machine_set())
    [dead] = members(local)
    fleet.bmcs[dead].unreachable = True

    result = local.succeed("machines/db-0/replace", {"confirm_off": True})["result"]

    assert members(local) == [result["to"]] != [dead]
