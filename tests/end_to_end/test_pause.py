"""Pausing stops all automation, in every worker. Readings and operators' commands go on."""

import pytest

from support.manifests import PXE, WHOLE, machine_set
from support.node_groups import audit_until, group, members, powered, spare
from support.scenarios import (
    acting_as,
    audit,
    cases,
    maintenance,
    only_on,
    power_request,
    samples,
    serving,
    wait_until_waiting,
)
from support.waiting import wait_for

RESUMED = "automation to be resumed"


@pytest.fixture(autouse=True)
def _resumed_afterwards(site):
    yield
    site.api.http.post("resume")


def audit_while_paused(api, *names):
    """Runs each audit, and waits until all that is still open is waiting."""
    for name in names:
        api.audit(name)
        wait_for(lambda: all(each["waiting_for"] for each in api.open_operations()), "a standstill")


def resume(api):
    api.post("resume")
    api.come_to_rest()


def test_a_pause_is_shown_with_its_actor_and_reason_and_announced_once(site):
    api = site.api
    api.post("pause", dry_run=True)
    assert (api.get("pause")["paused"], samples(api, "automation_paused")) == (False, [0])

    with acting_as(site, "viewer") as viewer:
        assert viewer.refused("POST", "pause")["status"] == 403
        for _ in range(2):
            api.post("pause", {"reason": "power work"})
        assert viewer.refused("POST", "resume")["status"] == 403
        shown = viewer.get("pause")
    api.post("resume", dry_run=True)

    assert (shown["paused"], shown["by"], shown["reason"]) == (True, "admin", "power work")
    assert samples(api, "automation_paused") == [1]
    for _ in range(2):
        api.post("resume")
    assert api.get("pause")["paused"] is False
    assert [len(api.events(f"automation.{kind}")) for kind in ("paused", "resumed")] == [1, 1]


def test_nothing_is_switched_while_paused_and_resume_does_what_it_listed(api, simulate):
    fleet = simulate(8)
    drifted, released, steady = serving(api, fleet, 3)
    api.post("pause")

    drifted.power = "Off"
    api.apply(machine_set("web", 3, boot=PXE))
    api.delete("machines/db-1")
    audit_while_paused(api, "power", "placement", "housekeeping", "power")

    assert fleet.log.writes() == []
    assert not any(api.nodes_of("web").values())
    assert api.status("nodes", drifted.name)["power"]["observed"] == "off"
    assert {each["type"] for each in wait_until_waiting(api, RESUMED)} == {"place"}

    preview = api.post("resume", dry_run=True)
    assert fleet.log.writes() == []
    resume(api)
    audit(api, "power")

    api.settled("web")
    switched = {write.node for write in fleet.log.writes()}
    assert switched == {drifted.name, released.name, *api.nodes_of("web").values()}
    assert {step["node"] for step in preview["steps"]} - {None} == switched
    assert preview["stops"] == [released.name]
    assert (drifted.power, steady.power) == ("On", "On")


def test_starts_under_way_in_any_worker_send_nothing_after_a_pause(api, simulate):
    fleet = simulate(6)
    first_looks = [fleet.hold(name, method="GET", path="/Systems/") for name in fleet.bmcs]
    api.place(*fleet.manifests(), WHOLE, machine_set(replicas=6, boot=PXE))
    wait_for(lambda: sum(hold.arrived for hold in first_looks) >= 2, "starts to be under way")

    api.post("pause")
    for hold in first_looks:
        hold.release()

    wait_for(lambda: len(wait_until_waiting(api, RESUMED, type="start")) == 6, "all to wait")
    assert fleet.log.writes() == []
    resume(api)
    api.settled("db")
    assert [bmc.boots for bmc in fleet.bmcs.values()] == [["Pxe"]] * 6


@only_on("embedded")
def test_a_pause_during_a_boot_setting_holds_back_the_power_on(api, simulate):
    fleet = simulate(1)
    with fleet.hold(method="PATCH", after=True) as boot_setting:
        api.place(*fleet.manifests(), WHOLE, machine_set(boot=PXE))
        boot_setting.wait()
        api.post("pause")

    wait_until_waiting(api, RESUMED, type="start")
    assert fleet.log.resets() == []
    resume(api)
    assert fleet.bmcs["r1-n1"].boots == ["Pxe"]


@only_on("impatient")
def test_a_shutdown_does_not_fall_back_to_cutting_the_power_while_paused(api, simulate):
    fleet = simulate(1)
    [bmc] = serving(api, fleet)
    bmc.ignores_graceful_shutdown = True
    with fleet.hold(reset="GracefulShutdown", after=True) as reply:
        api.delete("machine-sets/db")
        reply.wait()
        api.post("pause")

    wait_until_waiting(api, RESUMED, type="stop")
    assert fleet.log.resets() == ["GracefulShutdown"]
    assert api.post("resume", dry_run=True)["stops"] == [bmc.name]
    resume(api)
    assert bmc.power == "Off"


def test_operators_switch_inspect_and_adopt_while_paused(api, simulate):
    fleet = simulate(3)
    first, second = serving(api, fleet, 2, boot=PXE)
    [extra] = (bmc for bmc in fleet.bmcs.values() if bmc not in (first, second))
    api.post("pause")

    api.succeed(*power_request("reboot", "rolling", first, second))
    api.succeed("machines/db-0/reprovision")
    api.succeed(*power_request("soft-off", "alone", second))
    api.succeed(*power_request("on", "alone", extra))
    api.succeed(f"nodes/{extra.name}/inspect")
    api.succeed("machine-sets/db/adopt", {"nodes": [extra.name]})

    assert (first.boots[-1], powered(fleet)) == ("Pxe", sorted([first.name, extra.name]))
    fleet.log.clear()
    assert api.post("resume", dry_run=True)["stops"] == []
    resume(api)
    audit(api, "power")
    assert fleet.log.writes() == []


@only_on("embedded")
def test_an_operators_command_passes_a_paused_start_on_the_same_node(api, simulate):
    fleet = simulate(1)
    with fleet.hold(method="GET", path="/Systems/") as first_look:
        api.place(*fleet.manifests(), WHOLE, machine_set())
        first_look.wait()
        api.post("pause")
    wait_until_waiting(api, RESUMED, type="start")

    assert api.ended(api.power("r1-n1", "on"), seconds=20)["state"] == "succeeded"

    assert fleet.log.resets() == ["On"]


@only_on("embedded")
def test_a_scale_down_and_an_adoption_compose_across_a_pause(api, simulate):
    fleet = simulate(4)
    serving(api, fleet, 3)
    [extra] = set(fleet.bmcs) - set(powered(fleet))
    fleet.bmcs[extra].power = "On"
    api.post("pause")

    api.post("machine-sets/db/scale", {"replicas": 1})
    api.succeed("machine-sets/db/adopt", {"nodes": [extra]})
    resume(api)

    assert api.get("machine-sets/db")["replicas"] == len(powered(fleet)) == 2
    assert fleet.log.writes(extra) == []


@only_on("embedded")
def test_a_scale_down_cancelled_while_paused_stops_nothing_after_resume(api, simulate):
    fleet = simulate(2)
    serving(api, fleet, 2)
    api.post("pause")
    regretted = api.post("machine-sets/db/scale", {"replicas": 0})
    wait_until_waiting(api, RESUMED)

    api.post(f"operations/{regretted['id']}/cancel")

    assert api.ended(regretted)["state"] == "cancelled"
    assert api.post("resume", dry_run=True)["stops"] == []
    resume(api)
    audit(api, "placement")
    assert (fleet.log.writes(), api.settled("db")["running"]) == ([], 2)


@cases("meanwhile", ("nothing",), ("maintenance",))
def test_a_paused_move_keeps_its_old_server_and_is_checked_again_on_resume(
    api, simulate, meanwhile
):
    fleet = simulate(2)
    [old] = serving(api, fleet)
    with fleet.hold(reset="On", after=True) as reply:
        move = api.post("machines/db-0/move")
        new = reply.wait()
        api.post("pause")
    wait_until_waiting(api, RESUMED)
    audit_while_paused(api, "placement")
    assert fleet.log.writes(old.name) == []

    if meanwhile == "maintenance":
        maintenance(api, True, old)
    else:
        assert api.post("resume", dry_run=True)["stops"] == [old.name]
    resume(api)

    expected = ("failed", [old.name]) if meanwhile == "maintenance" else ("succeeded", [new])
    assert (api.ended(move)["state"], powered(fleet)) == expected


@only_on("impatient")
def test_nothing_is_fenced_or_replaced_while_paused(api, simulate):
    fleet = simulate(2)
    [dead] = serving(api, fleet, remediate=True, power_drift="record")
    api.post("pause")
    dead.power = "Off"

    audit_while_paused(api, "power", "placement", "power", "placement")

    assert (api.events("node.fenced"), fleet.log.writes()) == ([], [])
    assert api.nodes_of("db") == {"db-0": dead.name}
    assert dead.name in " ".join(api.post("resume", dry_run=True)["warnings"])
    resume(api)
    audit(api, "power", "placement")
    api.settled("db")
    assert api.nodes_of("db")["db-0"] != dead.name


def test_node_groups_neither_grow_nor_shrink_while_paused(api, simulate):
    fleet = simulate(2, nodes_per_rack=1)
    idle = group("idle", selector={"rack": "r1"}, idle_seconds=0)
    growing = group("growing", selector={"rack": "r2"})
    api.apply(*spare(fleet.manifests()), {**idle, "min_size": 1}, growing)
    audit_until(api, lambda: powered(fleet) == ["r1-n1"], "the first member")
    fleet.log.clear()
    api.post("pause")

    api.apply(idle, {**growing, "min_size": 1})
    audit_while_paused(api, "node-groups", "node-groups")

    assert fleet.log.writes() == []
    assert (members(api, "idle"), members(api, "growing")) == (["r1-n1"], [])
    preview = api.post("resume", dry_run=True)
    assert "r2-n1" in {step["node"] for step in preview["steps"]}
    assert preview["stops"] == ["r1-n1"]
    resume(api)
    audit_until(api, lambda: powered(fleet) == ["r2-n1"], "the groups to change size")
