"""A machine is a running server with somebody's data on it."""

import pytest

from support.manifests import PXE, SLICE, WHOLE, machine_set, racks
from support.waiting import wait_for

ISO = {"image": "http://127.0.0.1:9/installer.iso"}


def test_enrolling_inspecting_and_auditing_write_nothing_to_a_bmc(api, simulate):
    fleet = simulate(4, powered_on=True)

    api.apply(*fleet.manifests())
    api.succeed("nodes/r1-n1/inspect")
    api.audit("power")
    api.audit("power")

    assert fleet.log.writes() == []
    for node in api.list("nodes"):
        assert (node["status"]["power"]["wanted"], node["status"]["power"]["observed"]) == (
            None,
            "on",
        )


def test_a_server_found_on_is_somebodys_and_the_machine_goes_elsewhere(api, simulate):
    fleet = simulate(2)
    fleet.bmcs["r1-n1"].power = "On"

    api.place(*fleet.manifests(), WHOLE, machine_set(replicas=2, boot=PXE))

    status = api.settled("db", pending=1)
    reason = status["reason"] or wait_for(lambda: api.status("machine-sets", "db")["reason"], "why")
    assert "take_running" in str(reason)
    assert fleet.log.writes("r1-n1") == []
    assert api.status("nodes", "r1-n1")["machines"] == []

    api.run(machine_set(replicas=2, boot=PXE, take_running=True))
    assert fleet.log.resets("r1-n1") == ["GracefulShutdown", "On"]
    assert fleet.bmcs["r1-n1"].boots[-1] == "Pxe"


def test_deleting_a_set_never_shuts_down_a_server_that_it_had_not_yet_looked_at(api, simulate):
    fleet = simulate(1, powered_on=True)
    with fleet.hold(method="GET", path="/Systems/") as first_look:
        api.place(*fleet.manifests(), WHOLE, machine_set())
        first_look.wait()
        assert api.ended(api.delete("machine-sets/db"))["state"] == "succeeded"
    api.come_to_rest()

    assert fleet.log.writes() == []


def test_a_server_released_while_it_is_starting_is_not_left_to_come_on(api, simulate):
    fleet = simulate(1, power_delay_seconds=1)
    api.place(*fleet.manifests(), WHOLE, machine_set())
    wait_for(fleet.log.resets, "the power-on")

    assert api.ended(api.delete("machine-sets/db"))["state"] == "succeeded"

    assert [change.after for change in fleet.log.transitions()] == ["On", "Off"]


def test_a_later_reboot_does_not_land_in_the_installer(api, simulate):
    fleet = simulate(1)
    bmc = fleet.bmcs["r1-n1"]
    bmc.ignores_once = True
    api.run(*fleet.manifests(), WHOLE, machine_set(boot=PXE))

    api.ended(api.power("r1-n1", "reboot"))

    assert bmc.boots == ["Pxe", "Hdd"]


def test_boot_always_applies_to_every_start(api, simulate):
    fleet = simulate(1, quirks=["Q23"])
    api.run(*fleet.manifests(), WHOLE, machine_set(boot={**PXE, "always": True}))

    api.ended(api.power("r1-n1", "soft-reboot"))

    assert fleet.bmcs["r1-n1"].boots == ["Pxe", "Pxe"]


def test_an_image_boots_once_and_is_ejected_on_release(api, simulate):
    fleet = simulate(1)
    bmc = fleet.bmcs["r1-n1"]
    api.run(*fleet.manifests(), WHOLE, machine_set(boot=ISO))
    assert (bmc.boots, bmc.media) == (["Cd"], ISO["image"])

    api.ended(api.delete("machine-sets/db"))

    assert (bmc.power, bmc.media, bmc.boot_enabled) == ("Off", None, "Disabled")


def test_editing_a_set_touches_no_running_machine_and_reports_what_it_breaks(api, simulate):
    fleet = simulate(8)
    api.run(*fleet.manifests(), WHOLE, machine_set(selector={"rack": "r1"}))
    writes = fleet.log.writes()

    api.run(machine_set(selector={"rack": "r2"}, boot={**PXE, "always": True}))

    [violation] = api.status("machine-sets", "db")["violations"]
    assert (violation["rule"], violation["machines"]) == ("selector", ["db-0"])
    assert api.nodes_of("db") == {"db-0": "r1-n1"}
    assert fleet.log.writes() == writes
    api.ended(api.power("r1-n1", "reboot"))
    assert fleet.bmcs["r1-n1"].boots == ["Hdd", "Hdd"]


def test_a_shared_machine_leaves_somebodys_running_server_theirs(api, simulate):
    fleet = simulate(1, powered_on=True)
    api.run(*fleet.manifests(), SLICE, WHOLE, machine_set("a", 1, "slice"))
    api.ended(api.delete("machine-sets/a"))

    assert api.place(machine_set(boot=PXE))["result"]["verdict"] == "infeasible"
    assert fleet.log.writes() == []


def test_a_node_in_maintenance_is_freed_as_it_is(api, simulate):
    fleet = simulate(1)
    credential, node = fleet.manifests()
    api.run(credential, node, WHOLE, machine_set())

    api.apply({**node, "maintenance": True})
    assert api.ended(api.delete("machine-sets/db"))["state"] == "succeeded"
    api.apply({**node, "maintenance": False})

    assert fleet.log.resets() == ["On"]
    assert api.place(machine_set("next"))["result"]["verdict"] == "infeasible"


def test_a_claimed_nodes_bmc_changes_only_in_maintenance_and_that_clears_its_power(api, simulate):
    fleet = simulate(2)
    credential, node, other = fleet.manifests()
    api.run(credential, node, WHOLE, machine_set())
    rewired = {**node, "bmc": other["bmc"]}

    problem = api.refused("POST", "apply", {"items": [rewired]})
    assert (problem["code"], problem["errors"][0]["field"]) == ("in_use", "bmc.address")
    assert api.refused("POST", "apply", {"items": [{**node, "cluster": "x"}]})["code"] == "in_use"

    api.apply({**rewired, "maintenance": True})
    assert api.status("nodes", "r1-n1")["power"]["wanted"] is None
    assert fleet.log.writes("r1-n2") == []


def test_an_empty_or_unmatched_selector_is_refused(api, simulate):
    api.apply(*simulate(2).manifests())

    assert "empty" in api.refused("POST", "power", {"action": "off", "selector": {}})["detail"]
    problem = api.refused("POST", "power", {"action": "off", "selector": {"zoen": "a"}})
    assert (problem["code"], "'zone'" in problem["detail"]) == ("selector_unmatched", True)
    assert api.refused("POST", "power", {"action": "on", "nodes": ["r1-n1", "x"]})["status"] == 404
    assert api.open_operations() == []


def test_a_released_server_that_somebody_switches_on_is_theirs(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    api.ended(api.delete("machine-sets/db"))
    assert api.status("nodes", "r1-n1")["power"]["wanted"] == "off"
    fleet.bmcs["r1-n1"].power = "On"
    fleet.log.clear()

    api.place(machine_set("next"))
    api.come_to_rest()
    api.audit("power")
    api.come_to_rest()

    assert (fleet.log.writes(), api.nodes_of("next")) == ([], {"next-0": None})


@pytest.mark.parametrize("flavor", ["slice", "whole"])
def test_the_start_of_a_released_machine_has_no_say_over_the_next_tenants(api, simulate, flavor):
    fleet = simulate(1)
    with fleet.hold(method="GET", path="/Systems/") as first_look:
        api.place(*fleet.manifests(), SLICE, WHOLE, machine_set("old", 1, flavor))
        first_look.wait()
        api.ended(api.delete("machine-sets/old"))
        api.place(machine_set(boot=PXE))

    api.settled("db")
    api.ended(api.delete("machine-sets/db"))

    assert (fleet.bmcs["r1-n1"].boots, fleet.bmcs["r1-n1"].power) == (["Pxe"], "Off")


@pytest.mark.parametrize("ending", ["cancelled", "failed"])
def test_an_off_that_did_not_succeed_is_not_carried_out_later(own_site, simulate, ending):
    api, fleet = own_site(power_timeout_seconds=8).api, simulate(1)
    bmc = fleet.bmcs["r1-n1"]
    api.run(*fleet.manifests(), WHOLE, machine_set())
    with fleet.hold(reset="GracefulShutdown") as request:
        operation = api.power("r1-n1", "soft-off")
        request.wait()
        if ending == "cancelled":
            api.post(f"operations/{operation['id']}/cancel")
        bmc.unreachable = ending == "failed"
        request.drop()
    assert api.ended(operation)["state"] == ending
    bmc.unreachable = False

    def wanted():
        api.audit("power")
        return api.status("nodes", "r1-n1")["power"]["wanted"]

    assert wait_for(wanted, "the server to be tended again") == "on"
    assert bmc.power == "On"


def test_rebooting_by_selector_starts_no_idle_server_and_none_in_maintenance(api, simulate):
    fleet = simulate(3, powered_on=True)
    fleet.bmcs["r1-n2"].power = "Off"
    api.apply(*fleet.manifests())
    api.post("maintenance", {"enabled": True, "nodes": ["r1-n3"]})

    api.audit("power")
    reboot = {"action": "reboot", "selector": {"rack": "r1"}}
    preview = api.post("power", reboot, dry_run=True)

    api.succeed("power", reboot)

    assert {write.node for write in fleet.log.writes()} == {"r1-n1"}
    assert [step["action"] for step in preview["steps"]] == ["reboot", "skip"]


def test_maintenance_never_leaves_a_second_copy_running_unasked(api, simulate):
    fleet = simulate(4)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    with fleet.hold(reset="On") as power_on:
        api.place(machine_set("starting"))
        api.post("maintenance", {"enabled": True, "nodes": ["r1-n1", power_on.wait()]})
    api.come_to_rest()

    assert "second copy" in api.act("machines/db-0/move")["error"]["message"]
    api.audit("placement")
    api.come_to_rest()

    assert sum(bmc.power == "On" for bmc in fleet.bmcs.values()) == 2


@pytest.mark.integration
def test_requests_that_queue_up_remove_only_the_machines_that_they_name(own_site):
    site = own_site()
    api = site.api
    api.run(*racks(6), WHOLE, machine_set(replicas=3), machine_set("web", 2))
    site.server.terminate()
    site.start_server("--no-worker")

    for _ in range(2):
        api.delete("machines/db-0")
    api.post("machine-sets/db/scale", {"replicas": 2})
    api.post("machine-sets/web/scale", {"replicas": 3})
    for regretted in (
        api.post("machine-sets/web/scale", {"replicas": 0}),
        api.delete("machine-sets/web"),
    ):
        api.post(f"operations/{regretted['id']}/cancel")

    site.server.terminate()
    site.start_server()
    api.come_to_rest()
    assert [each["name"] for each in api.list("machines")] == [
        "db-1",
        "db-2",
        "web-0",
        "web-1",
        "web-2",
    ]
