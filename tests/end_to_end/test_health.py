"""Hardware health, measured power, the hardware log and the locator, through the API."""

import httpx
from prometheus_client.parser import text_string_to_metric_families

from support.manifests import WHOLE, machine_set
from support.site import TOKEN
from support.waiting import wait_for

SOUND = {"kind": "Policy", "name": "sound", "filters": [{"name": "HealthyHardware"}]}


def health(api, node="r1-n1"):
    return api.status("nodes", node)["health"]


def changes(api):
    return [(e["data"]["previous"], e["data"]["state"]) for e in api.events("node.health.changed")]


def audited(api, *names):
    for name in names:
        api.audit(name)
        api.come_to_rest()


def metric(site, name, *labels):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    text = httpx.get(f"{site.url}/metrics", headers=headers, trust_env=False).text
    (family,) = (f for f in text_string_to_metric_families(text) if f.name == f"rackspread_{name}")
    return {tuple(map(each.labels.get, labels)): each.value for each in family.samples}


def test_the_power_audit_reads_health_with_its_one_request(api, simulate):
    fleet = simulate(2)
    api.apply(*fleet.manifests())
    assert health(api)["state"] == "unknown"
    audited(api, "power")
    fleet.log.clear()

    audited(api, "power")

    asked = sorted((r.node, r.method, r.path) for r in fleet.log.requests())
    assert asked == [(name, "GET", "/redfish/v1/Systems/1") for name in fleet.bmcs]
    assert (health(api)["state"], health(api)["watts"], changes(api)) == ("ok", None, [])


def test_a_fault_is_announced_once_with_its_log_saved_and_stops_nothing(api, simulate):
    fleet = simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    audited(api, "power")
    bmc, writes = fleet.bmcs["r1-n1"], fleet.log.writes()

    bmc.fail("disk3", message="Drive 3 has failed")
    audited(api, "power", "power", "health", "placement")

    status = api.status("nodes", "r1-n1")
    assert [(p["part"], p["state"]) for p in status["health"]["problems"]] == [
        ("disk3", "critical")
    ]
    assert (status["health"]["state"], status["conditions"]) == ("critical", [])
    saved = api.get("nodes/r1-n1/hardware-log")["entries"]
    assert [entry["message"] for entry in saved] == ["Drive 3 has failed"]
    assert api.get("nodes/r1-n2/hardware-log")["read_at"] is None
    assert (api.nodes_of("db"), fleet.log.writes()) == ({"db-0": "r1-n1"}, writes)
    assert api.status("machines", "db-0")["availability"] == "up"

    bmc.repair("disk3")
    audited(api, "power")
    assert changes(api) == [("ok", "critical"), ("critical", "ok")]


def test_the_health_audit_needs_no_inspection_and_searches_only_once(api, simulate):
    fleet = simulate(1, powered_on=True)
    api.apply(*fleet.manifests())
    assert api.audit("health") == {"read": 1, "failed": 0, "changed": 1}
    found = health(api)
    assert (found["state"], found["watts"], found["redundant_power"]) == ("ok", 300, True)

    bmc = fleet.bmcs["r1-n1"]
    bmc.watts, bmc.bios_version = 333, "2.0"
    fleet.log.clear()
    audited(api, "health")
    assert len(fleet.log.requests()) == 4
    assert (health(api)["watts"], health(api)["firmware"]) == (333, {"bios": "2.0", "bmc": "1.0"})

    bmc.failed_supplies = {1}
    audited(api, "health", "power")
    assert (health(api)["state"], health(api)["redundant_power"]) == ("warning", False)
    assert fleet.log.writes() == []


def test_inspection_reads_the_sensors_and_another_bmc_voids_them(api, simulate):
    fleet = simulate(2, powered_on=True)
    credential, first, second = fleet.manifests()
    fleet.bmcs["r1-n1"].fail("fan1")
    api.apply(credential, first)
    api.succeed("nodes/r1-n1/inspect")
    api.come_to_rest()
    assert (health(api)["state"], health(api)["watts"]) == ("critical", 300)

    api.apply({**first, "bmc": second["bmc"], "maintenance": True})

    assert (health(api)["state"], health(api)["problems"]) == ("unknown", [])
    assert api.get("nodes/r1-n1/hardware-log")["entries"] == []


def test_a_silent_bmc_does_not_pass_for_ok_whichever_audit_finds_it(site, simulate):
    api, fleet = site.api, simulate(1, powered_on=True)
    api.apply(*fleet.manifests())
    for audit in ("health", "power"):
        audited(api, "power", "health")
        assert health(api)["state"] == "ok"
        fleet.bmcs["r1-n1"].unreachable = True

        assert api.audit(audit)["failed"] == 1

        assert (health(api)["state"], health(api)["watts"]) == ("unknown", None)
        assert metric(site, "nodes_by_health", "state")["unknown",] == 1
        assert metric(site, "measured_watts", "domain") == {}
        fleet.bmcs["r1-n1"].unreachable = False


def test_a_critical_node_is_chosen_last_even_once_its_bmc_stops_saying_so(api, simulate):
    fleet = simulate(2)
    api.apply(*fleet.manifests(), WHOLE)
    fleet.bmcs["r1-n1"].health = "Critical"
    audited(api, "power")
    fleet.bmcs["r1-n1"].health = None
    audited(api, "power", "health")
    assert health(api)["reason"] == "its BMC does not say; it was last critical"

    api.run(machine_set())
    assert api.nodes_of("db") == {"db-0": "r1-n2"}
    api.run(machine_set(replicas=2))


def test_a_machine_that_the_filter_holds_back_is_placed_after_the_repair(api, simulate):
    fleet = simulate(1)
    fleet.bmcs["r1-n1"].fail("dimm4")
    api.apply(*fleet.manifests(), WHOLE, SOUND)
    audited(api, "power")
    reason = api.place(machine_set(policy="sound"))["result"]["reason"]
    assert reason["rejected"] == {"plugin:HealthyHardware": 1}

    fleet.bmcs["r1-n1"].repair("dimm4")
    api.audit("power")
    api.settled("db")


def test_measured_watts_stand_beside_each_limit(site, simulate):
    api, fleet = site.api, simulate(4, powered_on=True)
    credential, *nodes = fleet.manifests()
    nodes[0]["labels"]["feed"] = ["a1", "a2"]
    nodes[3] |= {"cluster": "other"}
    limit = {"kind": "PowerLimit", "name": "feeds", "topology_key": "feed", "max_watts": 1000}
    api.apply(credential, *nodes, limit)
    fleet.bmcs["r1-n2"].watts, fleet.bmcs["r1-n3"].watts = 500, None
    audited(api, "power", "health")

    state = api.get("state")

    assert [tuple(each.values()) for each in state["power"]] == [
        ("rack", "r1", 1100, 1, 1800, {}),
        ("feed", "a1", 300, 1, 900, {"feeds": 1000}),
        ("feed", "a2", 1100, 0, 1350, {"feeds": 1000}),
    ]
    assert state["warnings"] == [
        "feed a2 draws 1100 W, and power limit feeds allows 1000 W",
        "r1-n2 draws 500 W, more than its `watts` of 450",
    ]
    assert state["health"] == {"ok": 3}
    assert [each["domain"] for each in api.get("state", cluster="other")["power"]] == ["r1", "a2"]
    assert metric(site, "measured_watts", "domain") == {("r1",): 1100, ("a1",): 300, ("a2",): 1100}
    assert metric(site, "power_limit_watts", "domain", "limit")["a2", "feeds"] == 1000
    assert metric(site, "node_excess_watts", "node") == {("r1-n2",): 50}
    assert fleet.log.writes() == []


def test_the_locator_does_not_wait_for_a_power_action_and_keeps_its_order(api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    api.post("nodes/r1-n1/locate", {"lit": True}, dry_run=True)
    assert fleet.log.writes() == []
    with fleet.hold(reset="On") as start:
        api.power("r1-n1", "on")
        start.wait()
        api.succeed("nodes/r1-n1/locate", {"lit": True})
    assert (fleet.bmcs["r1-n1"].locator, health(api)["locator"]) == (True, True)

    with fleet.hold(method="PATCH") as first:
        api.post("nodes/r1-n1/locate", {"lit": False})
        first.wait()
        second = api.post("nodes/r1-n1/locate", {"lit": True})
        wait_for(lambda: api.get(f"operations/{second['id']}")["waiting_for"], "its turn")
    assert api.ended(second)["state"] == "succeeded"
    assert fleet.bmcs["r1-n1"].locator is True


def test_the_locator_and_the_log_go_on_in_a_pause_and_a_cancel_stops_what_is_unsent(api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    api.post("pause")
    try:
        api.succeed("nodes/r1-n1/hardware-log")
        api.succeed("nodes/r1-n1/locate", {"lit": True})
    finally:
        api.post("resume")

    with fleet.hold(method="PATCH") as patch:
        first = api.post("nodes/r1-n1/locate", {"lit": False})
        patch.wait()
        second = api.post("nodes/r1-n1/locate", {"lit": True})
        for each in (first, second):
            api.post(f"operations/{each['id']}/cancel")
    assert [api.ended(each)["state"] for each in (first, second)] == ["succeeded", "cancelled"]
    assert (fleet.bmcs["r1-n1"].locator, health(api)["locator"]) == (False, False)


def test_a_refused_locator_or_log_gives_the_node_no_fault(api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests(), {"kind": "Node", "name": "bare"})
    fleet.bmcs["r1-n1"].read_only = True
    fleet.bmcs["r1-n1"].missing_fields = ["LogServices"]

    assert api.act("nodes/r1-n1/locate", {"lit": True})["error"]["code"] == "bmc_forbidden"
    assert api.act("nodes/r1-n1/hardware-log")["error"]["code"] == "bmc_unsupported"
    assert api.status("nodes", "r1-n1")["conditions"] == []
    assert api.refused("POST", "nodes/bare/hardware-log")["code"] == "no_bmc"
    assert health(api, "bare")["reason"] == "it has no BMC"


def test_the_commands_show_the_worst_first_with_its_log(embedded, simulate):
    fleet = simulate(2, powered_on=True)
    embedded.api.apply(*fleet.manifests())
    fleet.bmcs["r1-n2"].fail("fan2", message="Fan 2 has stopped")
    fleet.bmcs["r1-n1"].watts = 480
    audited(embedded.api, "health")

    assert embedded.run("locate", "r1-n2", "on").stdout == "the locator of r1-n2 is on\n"
    _, first, second = embedded.run("health").stdout.splitlines()
    assert first.split()[:8] == ["r1-n2", "critical", "300", "yes", "1.0", "1.0", "on", "fan2:"]
    assert second.endswith("draws 480 W, more than its 450")
    assert "Fan 2 has stopped" in embedded.run("hardware-log", "r1-n2").stdout
    state = embedded.run("state")
    assert ["r1", "780", "0"] in [line.split()[:3] for line in state.stdout.splitlines()]
    assert "r1-n1 draws 480 W" in state.stderr
