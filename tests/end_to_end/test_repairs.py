"""Maintenance, replacing and reprovisioning machines, and remediation."""

import pytest

from support.manifests import PXE, SLICE, WHOLE, machine_set, racks
from support.site import Site
from support.waiting import wait_for


def test_a_server_that_is_gone_is_replaced_on_confirmation_and_stays_off_when_back(api, simulate):
    fleet = simulate(2)
    dead = fleet.bmcs["r1-n1"]
    api.run(*fleet.manifests(), WHOLE, machine_set(boot=PXE))
    dead.power, dead.unreachable = "Off", True

    assert api.act("machines/db-0/replace")["error"]["code"] == "node_not_off"
    result = api.succeed("machines/db-0/replace", {"confirm_off": True})["result"]

    assert result == {"machine": "db-0", "from": "r1-n1", "to": "r1-n2"}
    api.settled("db")
    dead.unreachable = False
    for _ in range(2):
        api.audit("power")
        api.come_to_rest()
        assert api.get("nodes/r1-n1")["status"]["power"]["wanted"] == "off"
        api.post("maintenance", {"enabled": False, "nodes": ["r1-n1"]})
    assert (dead.power, fleet.log.resets("r1-n1")) == ("Off", ["On"])


def test_replace_trusts_only_a_fresh_reading(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    api.ended(api.power("r1-n1", "off"))
    fleet.bmcs["r1-n1"].power = "On"

    assert "its BMC shows on" in api.act("machines/db-0/replace")["error"]["message"]

    fleet.bmcs["r1-n1"].power = "Off"
    assert api.post("machines/db-0/replace", dry_run=True)["machine_sets"][0]["pending"] == 1
    assert api.get("nodes/r1-n1")["maintenance"] is False
    assert api.act("machines/db-0/replace")["error"]["code"] == "unschedulable"
    assert api.get("nodes/r1-n1")["maintenance"] is True
    assert api.status("machines", "db-0")["phase"] == "pending"


def test_reprovision_boots_into_the_sets_present_boot_once(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    assert api.refused("POST", "machines/db-0/reprovision")["code"] == "no_boot"
    api.run(machine_set(boot=PXE, protected=True))
    assert api.refused("POST", "machines/db-0/reprovision")["code"] == "protected"

    api.succeed("machines/db-0/reprovision", {"force": True})
    api.ended(api.power("r1-n1", "reboot"))

    assert fleet.bmcs["r1-n1"].boots == ["Hdd", "Pxe", "Hdd"]


def test_release_hold_keeps_a_used_disk_from_the_next_tenant(api):
    api.run(*racks(1), WHOLE, machine_set(release="hold"))

    api.place(machine_set(replicas=0, release="hold"), machine_set("next"))
    api.come_to_rest()

    node = api.get("nodes/r1-n1")
    assert (node["maintenance"], node["status"]["machines"]) == (True, [])
    assert "db-0 ran here" in node["status"]["maintenance_reason"]
    api.post("maintenance", {"enabled": False, "nodes": ["r1-n1"]})
    api.settled("next")


def test_maintenance_stops_at_once_what_automation_was_doing(api, simulate):
    fleet = simulate(2)
    with fleet.hold("r1-n1", method="GET", path="/Systems/") as first_look:
        api.place(*fleet.manifests(), WHOLE, machine_set())
        first_look.wait()
        api.post("maintenance", {"enabled": True, "nodes": ["r1-n1"], "reason": "new fans"})
        assert api.status("nodes", "r1-n1")["maintenance_reason"] == "new fans"
    api.come_to_rest()
    api.audit("placement")

    api.settled("db")
    assert fleet.log.writes("r1-n1") == []
    assert api.wait_for_event("node.maintenance")["data"]["reason"] == "new fans"


def test_maintenance_frees_a_node_whose_shutdown_is_stuck(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    fleet.bmcs["r1-n1"].unreachable = True
    assert api.ended(api.delete("machine-sets/db"))["state"] == "failed"

    api.post("maintenance", {"enabled": True, "nodes": ["r1-n1"]})

    wait_for(lambda: not api.list("machine-sets"), "the set to go")
    assert fleet.log.resets() == ["On"]


@pytest.fixture(scope="module")
def _remediating_site(tmp_path_factory):
    settings = {"remediate_after_seconds": 0, "power_drift": "record"}
    with Site(tmp_path_factory.mktemp("remediating"), **settings) as site:
        yield site


@pytest.fixture
def remediating(_remediating_site):
    yield _remediating_site.api
    _remediating_site.api.clear()


def audit(api, *names):
    for name in names:
        api.audit(name)
        api.come_to_rest()


def test_a_failed_nodes_machine_is_replaced_only_after_a_newer_reading(remediating, simulate):
    api, fleet = remediating, simulate(8)
    api.run(*fleet.manifests(), WHOLE, machine_set(remediate=True), machine_set("manual"))
    before = api.nodes_of("db") | api.nodes_of("manual")
    failed = fleet.bmcs[before["db-0"]]
    for name in before.values():
        fleet.bmcs[name].power = "Off"
    audit(api, "power")
    failed.unreachable = True

    audit(api, "placement")
    assert api.events("node.fenced") == []
    assert api.nodes_of("db") == {"db-0": failed.name}

    failed.unreachable = False
    audit(api, "power", "placement")
    api.settled("db")
    assert api.nodes_of("db")["db-0"] != failed.name
    assert api.get(f"nodes/{failed.name}")["maintenance"] is True
    assert api.nodes_of("manual") == {"manual-0": before["manual-0"]}


def test_a_fenced_node_that_comes_back_on_gets_no_second_copy(remediating, simulate):
    api, fleet = remediating, simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set(remediate=True))
    fleet.bmcs["r1-n1"].power = "Off"
    audit(api, "power")
    fleet.bmcs["r1-n1"].power = "On"

    audit(api, "placement", "power", "placement")

    assert fleet.log.writes("r1-n2") == []


def test_an_unreachable_bmc_is_not_a_dead_host(remediating, simulate):
    api, fleet = remediating, simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set(remediate=True))
    fleet.bmcs["r1-n1"].unreachable = True

    audit(api, "power", "placement")

    assert api.status("nodes", "r1-n1")["power"]["wanted"] == "on"
    assert api.events("node.fenced") == []


def test_remediation_halts_and_says_so_when_too_much_looks_failed(remediating, simulate):
    api, fleet = remediating, simulate(8)
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=4, remediate=True))
    before = api.nodes_of("db")
    for name in before.values():
        fleet.bmcs[name].power = "Off"

    audit(api, "power", "placement", "placement")

    assert (api.nodes_of("db"), len(api.events("remediation.halted"))) == (before, 1)
    assert "4 of 8 nodes" in api.status("machine-sets", "db")["remediation_halt"]

    for name in list(before.values())[1:]:
        fleet.bmcs[name].power = "On"
    audit(api, "power", "placement")
    assert api.settled("db")["remediation_halt"] is None
    assert api.nodes_of("db")["db-0"] != before["db-0"]


def test_replacing_a_shared_machine_does_not_want_its_neighbours_off(api, simulate):
    api.run(*simulate(1).manifests(), SLICE, machine_set("db", 2, "slice"))

    api.act("machines/db-0/replace", {"confirm_off": True})

    assert api.status("nodes", "r1-n1")["power"]["wanted"] is None
