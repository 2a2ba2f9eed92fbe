"""Whole flows on nodes that are reached over IPMI."""

import pytest

from support.manifests import PXE, WHOLE, machine_set, node

IMAGE = {"image": "http://127.0.0.1/os.iso"}


def renamed(fleet):
    return [{**each, "name": f"new-{each['name']}"} for each in fleet.manifests()[1:]]


def test_a_server_is_inspected_booted_rebooted_and_released(api, simulate):
    fleet = simulate(1, ipmi=True, power_delay_seconds=0.1)
    bmc = fleet.bmcs["r1-n1"]
    api.apply(*fleet.manifests())
    assert api.succeed("nodes/r1-n1/inspect")["result"]["serial"] == "SIM0000001"
    assert api.get("nodes/r1-n1")["macs"] == bmc.macs
    assert fleet.log.writes() == []

    api.run(WHOLE, machine_set(boot=PXE))
    for action in ("reboot", "soft-off", "on"):
        assert api.ended(api.power("r1-n1", action))["state"] == "succeeded"
    assert (bmc.boots, bmc.boot_mode) == (["Pxe", "Hdd", "Hdd"], "UEFI")
    assert fleet.log.resets() == ["On", "ForceOff", "On", "GracefulShutdown", "On"]

    assert api.ended(api.delete("machine-sets/db"))["state"] == "succeeded"
    api.come_to_rest()
    assert (bmc.power, bmc.boot_enabled) == ("Off", "Disabled")


def test_the_next_tenant_does_not_inherit_a_lasting_override(api, simulate):
    fleet = simulate(1, ipmi=True)
    api.run(*fleet.manifests(), WHOLE, machine_set(boot={**PXE, "always": True}))
    assert fleet.bmcs["r1-n1"].boot_enabled == "Continuous"
    api.ended(api.delete("machine-sets/db"))
    api.come_to_rest()
    api.run(machine_set("next"))
    assert fleet.bmcs["r1-n1"].boots == ["Pxe", "Hdd"]


def test_a_wrong_password_is_tried_once_until_it_is_changed(api, simulate):
    fleet = simulate(1, ipmi=True)
    credential, enrolled = fleet.manifests()
    api.apply({**credential, "password": "wrong"}, enrolled)
    for _ in range(3):
        api.act("audits/power")
        assert api.ended(api.power("r1-n1", "on"))["error"]["code"] == "bmc_login_refused"
    assert fleet.bmcs["r1-n1"].failed_logins == 1

    api.apply(credential)
    assert api.ended(api.power("r1-n1", "on"))["state"] == "succeeded"


def test_a_silent_bmc_is_unreachable_beside_redfish_ones(api, simulate):
    old, new = simulate(2, ipmi=True, password="shared"), simulate(2, password="shared")
    old.bmcs["r1-n1"].unreachable = True
    api.apply(*old.manifests(), *renamed(new))

    assert api.audit("power")["failed"] == 1
    assert api.status("nodes", "r1-n1")["fault"]["code"] == "bmc_unreachable"
    api.run(WHOLE, machine_set(replicas=3))
    assert sorted(api.nodes_of("db").values()) == ["new-r1-n1", "new-r1-n2", "r1-n2"]

    old.bmcs["r1-n1"].unreachable = False
    assert api.audit("power")["read"] == 4
    assert api.status("nodes", "r1-n1")["fault"] is None


def test_a_set_with_an_image_waits_for_a_server_with_virtual_media(api, simulate):
    old, new = simulate(2, ipmi=True, password="shared"), simulate(1, password="shared")
    refused = api.place(*old.manifests(), WHOLE, machine_set(boot=IMAGE))
    assert "2 reached over IPMI, which cannot boot an image" in refused["error"]["message"]

    api.apply(*renamed(new))
    api.settled("db")
    assert (new.bmcs["r1-n1"].boots, old.log.writes()) == (["Cd"], [])


def test_a_node_whose_bmc_becomes_redfish_can_take_an_image(api, simulate):
    fleet = simulate(1, ipmi=True)
    credential, enrolled = fleet.manifests()
    assert api.place(credential, enrolled, WHOLE, machine_set(boot=IMAGE))["state"] == "failed"
    redfish = {"address": fleet.bmcs["r1-n1"].address, "ca_file": str(fleet.ca_file)}
    api.apply({**enrolled, "bmc": {**redfish, "credential": credential["name"]}})
    api.settled("db")
    assert fleet.bmcs["r1-n1"].boots == ["Cd"]


def test_the_audits_find_a_fault_and_the_draw(api, simulate):
    fleet = simulate(1, ipmi=True, powered_on=True)
    fleet.bmcs["r1-n1"].fail("fans")
    api.apply(*fleet.manifests())
    api.audit("power")
    api.audit("health")
    health = api.status("nodes", "r1-n1")["health"]
    assert (health["state"], health["watts"]) == ("warning", 300)
    assert [each["part"] for each in health["problems"]] == ["fans"]
    assert fleet.log.writes() == []


@pytest.mark.integration
def test_another_worker_ends_a_reboot_without_repeating_it(own_site, simulate):
    site, fleet = own_site(distributed=True), simulate(1, ipmi=True, powered_on=True)
    site.api.apply(*fleet.manifests())
    with fleet.hold(reset="On", after=True) as hold:
        reboot = site.api.power("r1-n1", "reboot")["id"]
        hold.wait()
        site.worker_named(site.api.get(f"operations/{reboot}")["worker"]).kill()
        assert site.api.ended(reboot)["state"] == "succeeded"
    assert fleet.log.resets() == ["ForceOff", "On"]


def test_discovery_gives_a_manifest_that_applies(api, simulate):
    fleet = simulate(1, ipmi=True)
    api.apply(credential := fleet.manifests()[0])
    asked = {"addresses": [fleet.ipmi["r1-n1"].address], "credential": credential["name"]}
    (found,) = api.succeed("discover", asked)["result"]["items"]
    assert found["bmc"] == fleet.manifests()[1]["bmc"]
    api.apply(found)
    assert api.ended(api.power(found["name"], "on"))["state"] == "succeeded"


@pytest.mark.parametrize("twin", ["ipmi://127.0.0.1:623", "IPMI://127.0.0.1/", "https://127.0.0.1"])
def test_port_623_and_no_port_are_one_system(api, twin):
    credential = {"kind": "Credential", "name": "lab", "username": "u", "password": ""}
    nodes = [
        {**node(name), "bmc": {"address": address, "credential": "lab"}}
        for name, address in (("a", "ipmi://127.0.0.1"), ("b", twin))
    ]
    problem = api.refused("POST", "apply", {"items": [credential, *nodes]}, dry_run=True)
    assert "is the same BMC system as node a's" in str(problem)


def test_the_first_client_is_not_shown_the_fields_that_it_would_refuse(api, simulate):
    credential, enrolled = simulate(1, ipmi=True).manifests()
    settings = {"cipher_suite": 3, "boot_mode": "legacy"}
    api.apply(credential, {**enrolled, "bmc": {**enrolled["bmc"], **settings}})
    assert settings.items() <= api.get("nodes/r1-n1")["bmc"].items()
    page = api.http.get("nodes", headers={"User-Agent": "rackspread/0.1.0"}).json()
    assert not settings.keys() & page["items"][0]["bmc"].keys()
