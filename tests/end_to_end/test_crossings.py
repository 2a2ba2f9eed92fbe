"""Where pausing, cancelling, maintenance and adoption meet the operations that switch servers."""

import pytest

from support.manifests import WHOLE, machine_set, node
from support.scenarios import (
    UNTIL_READY,
    audit,
    conditions,
    maintenance,
    serving,
    wait_until_waiting,
)
from support.waiting import wait_for


@pytest.fixture
def api(impatient):
    yield impatient.api
    impatient.api.post("resume")


def resume(api):
    api.post("resume")
    api.come_to_rest()


def test_cancelling_a_scale_undoes_no_adoption_that_came_before_it(api, simulate):
    fleet = simulate(3, powered_on=True)
    api.apply(*fleet.manifests(), WHOLE)
    api.post("pause")
    api.apply(machine_set(replicas=0, protected=True))
    api.succeed("machine-sets/db/adopt", {"nodes": list(fleet.bmcs)})
    scale = api.post("machine-sets/db/scale", {"replicas": 4})
    api.act(f"operations/{scale['id']}/cancel")
    resume(api)
    assert (api.get("machine-sets/db")["replicas"], fleet.log.writes()) == (3, [])


def pause_during_shutdown(api, fleet):
    [bmc] = serving(api, fleet)
    with fleet.hold(reset="GracefulShutdown") as request:
        api.post("machine-sets/db/scale", {"replicas": 0})
        request.wait()
        api.post("pause")
    wait_until_waiting(api, "resumed", type="stop")
    return bmc


def test_a_power_on_during_a_pause_overtakes_the_stop_that_was_waiting(api, simulate):
    bmc = pause_during_shutdown(api, fleet := simulate(1))
    assert api.ended(api.power(bmc.name, "on"))["state"] == "succeeded"
    resume(api)
    audit(api, "power", "placement")
    assert (fleet.log.resets(), api.list("machines")) == (["GracefulShutdown", "On"], [])


def test_a_long_pause_does_not_turn_a_graceful_stop_into_a_hard_one(api, simulate):
    bmc = pause_during_shutdown(api, fleet := simulate(2))
    fleet.bmcs["r1-n2"].ignores_power = True
    assert api.ended(api.power("r1-n2", "on"))["error"]["code"] == "power_timeout"
    bmc.power = "On"
    resume(api)
    assert (bmc.power, bmc.hard_stops) == ("Off", 0)


def test_a_power_off_during_a_pause_overtakes_the_start_that_was_waiting(api, simulate):
    fleet = simulate(1)
    with fleet.hold(reset="On") as request:
        api.apply(*fleet.manifests(), WHOLE, machine_set())
        request.wait()
        api.post("pause")
    [start] = wait_until_waiting(api, "resumed", type="start")
    assert api.ended(api.power("r1-n1", "off"))["state"] == "succeeded"
    preview = api.post("resume", dry_run=True)
    assert ("cancel", "start r1-n1") in [(s["action"], s["note"]) for s in preview["steps"]]
    resume(api)
    audit(api, "power", "placement")
    assert (api.ended(start)["state"], fleet.log.resets()) == ("cancelled", ["On", "ForceOff"])
    assert conditions(api, fleet.bmcs["r1-n1"]) == set()


def test_resume_lists_a_failed_shutdown_that_it_will_try_again(api, simulate):
    [bmc] = serving(api, simulate(1))
    bmc.unreachable = True
    api.post("machine-sets/db/scale", {"replicas": 0})
    api.come_to_rest()
    api.post("pause")
    bmc.unreachable = False
    audit(api, "power")
    assert api.post("resume", dry_run=True)["stops"] == [bmc.name]
    resume(api)
    assert bmc.power == "Off"


def test_resume_lists_a_waiting_operation_that_is_bound_to_fail(api):
    api.run(node("a"), node("b"), WHOLE, machine_set())
    api.post("pause")
    for _ in range(2):
        api.post("machines/db-0/replace", {"confirm_off": True})
    assert [each["code"] for each in api.post("resume", dry_run=True)["refusals"]] == [
        "not_running"
    ]


def test_a_silent_server_that_may_have_started_is_reported_until_it_is_off(api, simulate):
    fleet = simulate(2)
    first = fleet.bmcs["r1-n1"]
    with fleet.hold(reset="On", after=True) as reply:
        api.place(*fleet.manifests(), WHOLE, machine_set())
        reply.wait()
        first.unreachable = True
        reply.drop()
    api.come_to_rest()
    audit(api, "placement")
    assert "second_copy" in conditions(api, first)
    first.unreachable = False
    audit(api, "power", "placement")
    assert (first.power, conditions(api, first)) == ("Off", set())


def test_a_replaced_server_that_comes_on_again_is_reported_and_left_on(api, simulate):
    fleet = simulate(8)
    [bmc] = serving(api, fleet, remediate=True, power_drift="record")
    bmc.power = "Off"
    audit(api, "power", "placement")
    assert api.nodes_of("db")["db-0"] != bmc.name
    bmc.power = "On"
    audit(api, "power", "power")
    assert (conditions(api, bmc), api.events("node.recovered")) == ({"second_copy"}, [])
    assert fleet.log.writes(bmc.name) == []


def test_a_fenced_node_that_an_operator_takes_over_is_switched_on_afterwards(api, simulate):
    fleet = simulate(8)
    [bmc] = serving(api, fleet, remediate=True, power_drift="record")
    bmc.power = "Off"
    audit(api, "power")
    with fleet.hold(bmc.name, method="GET", path="/Systems/", skip=1) as second_reading:
        api.post("audits/placement")
        second_reading.wait()
        maintenance(api, True, bmc)
    api.come_to_rest()
    api.apply(machine_set(remediate=True))
    maintenance(api, False, bmc)
    audit(api, "power")
    assert (api.nodes_of("db"), bmc.power) == ({"db-0": bmc.name}, "On")


def test_a_cancelled_restore_to_off_is_not_asked_for_again(api, simulate):
    first, second = serving(api, simulate(2), 2, disruption=UNTIL_READY)
    assert api.ended(api.power(first.name, "off"))["state"] == "succeeded"
    assert api.ended(api.power(second.name, "reboot", force=True))["state"] == "succeeded"
    api.post("pause")
    first.power = "On"
    audit(api, "power")
    api.post("machines/db-0/ready")
    api.post("resume")
    [restore] = wait_until_waiting(api, "budget", type="power")
    api.act(f"operations/{restore['id']}/cancel")
    api.post("machines/db-1/ready")
    audit(api, "power")
    assert first.power == "On"


def test_a_budget_does_not_wait_for_a_restore_that_a_pause_holds_back(api, simulate):
    first, second = serving(api, simulate(2), 2, disruption={"max_unavailable": 1})
    api.post("pause")
    first.power = "Off"
    audit(api, "power")
    assert api.ended(api.power(second.name, "off"))["error"]["code"] == "disruption_budget"


def test_the_hold_of_a_manifest_outlasts_that_of_its_rack(api):
    api.apply(node("a", rack="r1"))
    api.post("maintenance", {"enabled": True, "selector": {"rack": "r1"}})
    api.apply(node("a", rack="r1") | {"maintenance": True})
    api.post("maintenance", {"enabled": False, "selector": {"rack": "r1"}})
    assert api.get("nodes/a")["maintenance"]


def test_applying_the_same_file_undoes_no_replace(api):
    db = machine_set(adopt={"db-0": "a"})
    api.run(node("a"), WHOLE, db)
    api.act("machines/db-0/replace", {"confirm_off": True})
    assert "not adopted on a again" in api.apply(db)["warnings"][0]
    assert api.nodes_of("db") == {"db-0": None}


@pytest.mark.parametrize("arrived", [True, False])
def test_a_start_that_maintenance_interrupted_is_finished_in_place(api, simulate, arrived):
    fleet = simulate(2)
    bmc = fleet.bmcs["r1-n1"]
    with fleet.hold(reset="On") as request:
        api.apply(*fleet.manifests(), WHOLE, machine_set())
        request.wait()
        maintenance(api, True, bmc)
        if not arrived:
            request.drop()
    api.come_to_rest()
    maintenance(api, False, bmc)

    def is_running():
        audit(api, "power", "placement")
        return api.status("machines", "db-0")["availability"] == "up"

    wait_for(is_running, "the start to be finished")
    assert (api.nodes_of("db"), fleet.log.resets()) == ({"db-0": bmc.name}, ["On"])


def test_a_start_that_succeeds_clears_the_failure_of_the_last(api, simulate):
    fleet = simulate(1)
    bmc = fleet.bmcs["r1-n1"]
    bmc.ignores_power = True
    api.apply(*fleet.manifests(), WHOLE, machine_set())
    api.come_to_rest()
    assert conditions(api, bmc) == {"start_failed"}
    bmc.ignores_power = False
    api.succeed("machines/db-0/reprovision")
    assert conditions(api, bmc) == set()


def test_a_power_on_that_fails_still_ends_the_stop_before_it(api, simulate):
    [bmc] = serving(api, simulate(1))
    assert api.ended(api.power(bmc.name, "off"))["state"] == "succeeded"
    bmc.unreachable = True
    assert api.ended(api.power(bmc.name, "on"))["state"] == "failed"
    bmc.power, bmc.unreachable = "On", False
    audit(api, "power", "power")
    assert bmc.power == "On"
