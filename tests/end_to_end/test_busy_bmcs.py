"""A busy BMC is waited for, and a broken driver costs only its own nodes."""

import os
import sqlite3
from contextlib import closing

import pytest

from rackspread.models.states import WaitReason
from support.manifests import WHOLE, machine_set
from support.site import Site
from support.waiting import wait_for

BUSY = "its BMC, which is busy"
DRIVER = """
import asyncio
from rackspread.drivers.redfish.driver import RedfishDriver

class Broken(RedfishDriver):
    async def read_power(self, target):
        raise asyncio.CancelledError if target.node == "r1-n1" else KeyError(target.node)

async def discover(self, target, real=RedfishDriver.discover):
    hosts = await real(self, target)
    if target.bmc.credential != "breaks-discovery":
        return hosts
    return {"SIM0000001": hosts, "SIM0000002": [None]}[hosts[0].hardware.serial]

RedfishDriver.discover = discover
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One attempt only, so that any that is spent fails its operation."""
    folder = tmp_path_factory.mktemp("busy")
    (info := folder / "broken-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[rackspread.drivers]\nbroken = sitecustomize:Broken\n")
    (folder / "sitecustomize.py").write_text(DRIVER)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        with Site(folder / "site", max_attempts=1, power_timeout_seconds=120) as site:
            patch.undo()
            yield site


@pytest.fixture
def api(site, simulate):
    yield site.api
    site.api.clear()


def one_server(api, simulate, *quirks, **options):
    fleet = simulate(1, quirks=quirks, **options)
    api.apply(*fleet.manifests())
    return fleet, fleet.bmcs["r1-n1"]


def until_waiting(api, reason=BUSY):
    def waiting():
        return any(each["waiting_for"] == reason for each in api.open_operations())

    wait_for(waiting, f"a wait for {reason}")


def test_a_reboot_waits_for_a_bmc_that_refuses_on_after_off(api, simulate):
    fleet, bmc = one_server(api, simulate, "Q10b", powered_on=True)
    reboot = api.power("r1-n1", "reboot")
    until_waiting(api)
    bmc.settle_seconds = 0

    assert api.ended(reboot)["state"] == "succeeded"
    assert fleet.log.resets() == ["ForceOff", "On"]
    assert api.status("nodes", "r1-n1")["fault"] is None


def test_a_start_waits_for_its_reading_and_for_its_boot_setting(api, simulate):
    fleet, bmc = one_server(api, simulate, "Q21b", powered_on=True)
    bmc.power, bmc.starting = "Off", True
    api.apply(WHOLE, machine_set(boot={"device": "pxe"}))
    until_waiting(api)
    bmc.starting = False
    wait_for(fleet.log.writes, "a refused boot setting")
    until_waiting(api)
    bmc.settle_seconds = 0

    assert api.settled("db")["running"] == 1
    assert bmc.boots == ["Pxe"]


@pytest.mark.integration
def test_the_wait_honours_retry_after_and_ends_at_the_power_timeout(own_site, simulate):
    api = own_site(power_timeout_seconds=4).api
    fleet = simulate(3, powered_on=True)
    api.apply(*fleet.manifests())
    silent, refusing, in_post = fleet.bmcs.values()
    silent.busy, refusing.quirks, in_post.quirks = True, ["Q10b"], ["Q21c"]
    in_post.power = "Off"
    in_post.power = "On"

    reading, request, graceful = (
        api.power(silent.name, "off"),
        api.power(refusing.name, "reboot"),
        api.power(in_post.name, "soft-off", fallback=True),
    )

    for operation, said in ((reading, "SYS518"), (request, "ActionParameterValueConflict")):
        ended = api.ended(operation)
        error = ended["error"]
        assert (error["code"], ended["attempts"]) == ("bmc_busy", 1)
        assert said in error["message"]
        assert error["message"].endswith("still so after 4 s")
    # It asks for 30 s, so it is asked once more, at the end.
    assert len(fleet.log.requests(silent.name)) == 2
    assert api.ended(graceful)["result"]["fallback_used"] is True
    assert fleet.log.resets(in_post.name) == ["ForceOff"]


def test_a_stop_that_is_cancelled_while_it_waits_is_never_carried_out(api, simulate):
    fleet, bmc = one_server(api, simulate, powered_on=True)
    with fleet.hold(reset="ForceOff") as hold:
        off = api.power("r1-n1", "off")
        hold.wait()
        bmc.busy = True
    until_waiting(api)
    api.post(f"operations/{off['id']}/cancel")
    assert api.ended(off)["state"] == "cancelled"
    bmc.busy = False

    api.audit("power")
    # With the refused request still in flight, this would wait for the server to go off.
    with fleet.hold(method="GET") as hold:
        on = api.power("r1-n1", "on")
        hold.wait()
        assert api.status("nodes", "r1-n1")["power"]["wanted"] is None
        fleet.log.clear()
    assert api.ended(on)["state"] == "succeeded"
    assert ([request.method for request in fleet.log.requests()], bmc.power) == (["GET"], "On")


def in_post(bmc):
    """From now on the server refuses a graceful shutdown."""
    bmc.quirks, bmc.power = ["Q21c"], "Off"
    bmc.power = "On"


@pytest.mark.parametrize("moment", ["waiting", "sending"])
@pytest.mark.parametrize("ending", ["cancel", "maintenance"])
def test_a_reboot_that_was_only_ever_refused_has_not_begun(api, simulate, ending, moment):
    fleet, bmc = one_server(api, simulate, powered_on=True)

    def end():
        if ending == "cancel":
            api.post(f"operations/{parent['id']}/cancel")
        else:
            api.post("maintenance", {"nodes": ["r1-n1"], "enabled": True})

    with fleet.hold(reset="GracefulShutdown") as hold:
        parent = api.post("power", {"selector": {"rack": "r1"}, "action": "soft-reboot"})
        hold.wait()
        in_post(bmc)
        child = next(each for each in api.open_operations() if each["type"] == "power")
        if moment == "sending":
            end()
    if moment == "waiting":
        until_waiting(api)
        end()

    assert api.ended(child)["state"] == "cancelled"
    assert (bmc.power, api.status("nodes", "r1-n1")["power"]["wanted"]) == ("On", None)


def test_a_refused_reprovision_meets_the_protection_that_came_meanwhile(api, simulate):
    _, bmc = one_server(api, simulate)
    db = machine_set(boot={"device": "pxe"})
    api.run(WHOLE, db)
    in_post(bmc)
    reprovision = api.post("machines/db-0/reprovision", {})
    until_waiting(api)

    api.apply({**db, "protected": True})

    assert api.ended(reprovision)["error"]["code"] == "protected"
    assert (bmc.power, api.status("machines", "db-0")["availability"]) == ("On", "up")
    bmc.settle_seconds = 0
    api.apply(db)


def test_a_machine_is_unknown_while_its_bmc_refuses_readings(api, simulate):
    _, bmc = one_server(api, simulate)
    api.run(WHOLE, machine_set())
    bmc.starting = True
    on = api.power("r1-n1", "on")
    until_waiting(api)
    assert api.status("machines", "db-0")["availability"] == "unknown"

    bmc.starting = False
    assert api.ended(on)["state"] == "succeeded"
    assert api.status("machines", "db-0")["availability"] == "up"


def test_maintenance_ends_the_wait_of_an_automatic_start(api, simulate):
    fleet, bmc = one_server(api, simulate)
    bmc.busy = True
    api.apply(WHOLE, machine_set())
    until_waiting(api)
    start = next(each for each in api.open_operations() if each["type"] == "start")

    api.post("maintenance", {"nodes": ["r1-n1"], "enabled": True})

    assert api.ended(start)["state"] == "cancelled"
    assert fleet.log.writes() == []


def test_a_refused_start_gives_its_power_on_slot_back(api, simulate):
    fleet = simulate(2)
    limit = {"topology_key": "rack", "max_starts": 1, "window_seconds": 600}
    api.apply(*fleet.manifests(), {"kind": "PowerLimit", "name": "racks", **limit})
    with fleet.hold(reset="On") as hold:
        api.power("r1-n1", "on")
        hold.wait()
        fleet.bmcs["r1-n1"].busy = True
    until_waiting(api)

    assert api.ended(api.power("r1-n2", "on"))["state"] == "succeeded"


def test_an_inspection_waits_and_spends_no_attempt(api, simulate):
    _, bmc = one_server(api, simulate)
    bmc.busy, bmc.busy_seconds = True, 1
    inspection = api.post("nodes/r1-n1/inspect")
    until_waiting(api)
    assert api.status("nodes", "r1-n1")["fault"]["code"] == "bmc_busy"
    bmc.busy = False

    assert api.ended(inspection)["result"]["cpu_threads"]
    assert api.status("nodes", "r1-n1")["fault"] is None


def test_an_inspection_waits_as_long_as_its_bmc_asks(site, api, simulate):
    _, bmc = one_server(api, simulate)
    bmc.busy, bmc.busy_seconds = True, 100
    inspection = api.post("nodes/r1-n1/inspect")
    until_waiting(api)

    with closing(sqlite3.connect(site.settings["data_dir"] / "rackspread.db")) as database:
        query = "SELECT due_at - created_at FROM operations WHERE id = ?"
        assert database.execute(query, [inspection["id"]]).fetchone()[0] >= 100
    api.post(f"operations/{inspection['id']}/cancel")
    assert api.ended(inspection)["state"] == "cancelled"


def discovery_of(fleet):
    addresses = [bmc.origin for bmc in fleet.bmcs.values()]
    return {"addresses": addresses, "credential": "simulator", "ca_file": str(fleet.ca_file)}


def test_discovery_waits_for_a_starting_bmc_and_asks_no_other_again(api, simulate):
    fleet = simulate(2)
    api.apply(fleet.manifests()[0])
    fleet.bmcs["r1-n1"].starting = True
    discovery = api.post("discover", discovery_of(fleet))
    until_waiting(api)
    fleet.log.clear()
    fleet.bmcs["r1-n1"].starting = False

    result = api.ended(discovery)["result"]
    found = [item["bmc"]["address"] for item in result["items"]]
    assert (found, result["failures"]) == ([bmc.address for bmc in fleet.bmcs.values()], [])
    assert fleet.log.requests("r1-n2") == []


@pytest.mark.parametrize(("power", "state"), [("Off", "succeeded"), ("On", "failed")])
def test_a_replacement_waits_for_its_reading(api, simulate, power, state):
    fleet = simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    bmc = fleet.bmcs[api.get("machines/db-0")["node"]]
    bmc.power, bmc.starting = power, True
    replacement = api.post("machines/db-0/replace", {})
    until_waiting(api)
    assert api.get("machines/db-0")["node"] == bmc.name
    bmc.starting = False

    assert api.ended(replacement)["state"] == state
    assert (api.get("machines/db-0")["node"] == bmc.name) == (power == "On")


@pytest.mark.integration
def test_inspection_discovery_and_replacement_end_at_the_power_timeout(own_site, simulate):
    api = own_site(power_timeout_seconds=4).api
    fleet = simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    bmc = fleet.bmcs[api.get("machines/db-0")["node"]]
    bmc.busy = True

    started = [
        api.post(f"nodes/{bmc.name}/inspect"),
        api.post("discover", discovery_of(fleet)),
        api.post("machines/db-0/replace", {}),
    ]

    ended = [api.ended(each) for each in started]
    assert [each["error"]["code"] for each in ended] == ["bmc_busy", "bmc_busy", "node_not_off"]
    assert all("still so after 4 s" in each["error"]["message"] for each in ended)
    assert [each["attempts"] for each in ended] == [1, 1, 1]
    assert len(ended[1]["result"]["items"]) == 1


def test_inspecting_a_server_that_is_off_keeps_the_gpus_that_it_hides(api, simulate):
    _, bmc = one_server(api, simulate, "Q1b", powered_on=True)

    def gpus():
        api.succeed("nodes/r1-n1/inspect")
        return api.status("nodes", "r1-n1")["hardware"]["gpus"]

    assert gpus() == 8
    bmc.power = "Off"
    assert gpus() == 8
    # While it is on, what it does not show is gone.
    bmc.power, bmc.quirks = "On", []
    assert gpus() is None


def test_a_pause_halts_a_start_that_waits(api, simulate):
    fleet, bmc = one_server(api, simulate)
    bmc.starting = True
    api.apply(WHOLE, machine_set())
    until_waiting(api)

    api.post("pause", {})
    bmc.starting = False
    until_waiting(api, WaitReason.PAUSED)
    assert fleet.log.writes() == []

    api.post("resume")
    assert api.settled("db")["running"] == 1


def test_a_drivers_exception_costs_only_its_node_the_reading(api, simulate):
    fleet = simulate(4, powered_on=True)
    credential, *nodes = fleet.manifests()
    for node in nodes[:2]:
        node["bmc"]["driver"] = "broken"
    api.apply(credential, *nodes)

    api.audit("power")

    found = [api.status("nodes", name) for name in fleet.bmcs]
    assert [each["power"]["observed"] for each in found] == [None, None, "on", "on"]
    assert [each["fault"]["code"] for each in found[:2]] == ["bmc_error"] * 2
    assert "KeyError in driver broken" in found[1]["fault"]["message"]
    assert api.ended(api.power("r1-n1", "off"))["error"]["code"] == "bmc_error"


def test_a_drivers_exception_or_bad_answer_costs_discovery_only_that_address(api, simulate):
    fleet = simulate(3)
    api.apply({**fleet.manifests()[0], "name": "breaks-discovery"})
    request = {**discovery_of(fleet), "credential": "breaks-discovery"}

    result = api.act("discover", request)["result"]

    assert [item["bmc"]["address"] for item in result["items"]] == [fleet.bmcs["r1-n1"].address]
    assert [each["address"] for each in result["failures"]] == request["addresses"][1:]


def test_a_server_that_measures_less_than_nominal_takes_a_whole_machine(api, simulate):
    credential, node = simulate(1, quirks=["Q41b"]).manifests()
    api.apply(credential, {**node, "resources": {}})
    api.succeed("nodes/r1-n1/inspect")

    api.run({**WHOLE, "resources": {"memory_mb": 262_144}}, machine_set())

    assert api.settled("db")["running"] == 1
    assert api.status("nodes", "r1-n1")["resources"]["memory_mb"] == 250_000
