"""A stop ends with its operation, and no fault, silence or maintenance turns into one."""

from datetime import datetime

import pytest

from support.manifests import WHOLE, machine_set
from support.scenarios import (
    ONE_AT_A_TIME,
    audit,
    availability,
    begin_trouble,
    cases,
    conditions,
    end_trouble,
    maintenance,
    only_on,
    power_request,
    serving,
    silence,
    wait_until_waiting,
)
from support.waiting import wait_for


def assert_left_on_after(api, trouble, fleet, bmc):
    """The server would now obey, but is sent nothing when the trouble has come and gone."""
    bmc.ignores_power = False
    fleet.log.clear()
    begin_trouble(api, trouble, bmc)
    end_trouble(api, trouble, bmc)
    audit(api, "power", "power", "placement")
    assert (fleet.log.writes(), bmc.power) == ([], "On")


@cases(
    "action, trouble, origin, manner",
    ("off", "silence", "started", "alone"),
    ("soft-off", "maintenance", "started", "rolling"),
    ("soft-off", "silence", "adopted", "alone"),
    ("reboot", "maintenance", "adopted", "rolling"),
    site="impatient",
)
def test_a_stop_that_timed_out_is_never_carried_out(api, simulate, action, trouble, origin, manner):
    fleet = simulate(1)
    [bmc] = serving(api, fleet, 1, origin)
    bmc.ignores_power = True

    assert api.act(*power_request(action, manner, bmc))["error"]["code"] == "power_timeout"

    assert_left_on_after(api, trouble, fleet, bmc)
    assert availability(api) == ["up"]


@only_on("impatient")
def test_a_machine_whose_stop_timed_out_cannot_be_rebooted_past_its_budget(api, simulate):
    fleet = simulate(2)
    stubborn, other = serving(api, fleet, 2, disruption=ONE_AT_A_TIME)
    stubborn.ignores_power = True
    assert api.act(*power_request("off", "alone", stubborn))["state"] == "failed"
    stubborn.ignores_power = False
    api.ended(api.power(other.name, "off", force=True))
    fleet.log.clear()

    reboot = api.act(*power_request("reboot", "alone", stubborn))

    assert fleet.log.writes() == []
    assert reboot["error"]["code"] == "disruption_budget"


@only_on("impatient")
@pytest.mark.parametrize(
    ("action", "trouble", "manner"),
    [("off", "silence", "alone"), ("soft-off", "maintenance", "rolling")],
)
def test_a_stop_that_was_sent_and_then_cancelled_is_never_sent_again(
    api, simulate, action, trouble, manner
):
    fleet = simulate(1)
    [bmc] = serving(api, fleet)
    bmc.ignores_power = True
    with fleet.hold(method="POST", path="ComputerSystem.Reset", after=True) as reply:
        stop = api.post(*power_request(action, manner, bmc))
        reply.wait()
        api.post(f"operations/{stop['id']}/cancel")
    assert api.ended(stop)["state"] == "cancelled"
    api.come_to_rest()

    wait_for(lambda: audit(api, "power") or availability(api) == ["up"], "the stop to lapse")

    assert len(fleet.log.resets()) == 1
    assert_left_on_after(api, trouble, fleet, bmc)


@only_on("embedded")
def test_a_stop_that_was_overtaken_is_never_carried_out(api, simulate):
    fleet = simulate(1)
    [bmc] = serving(api, fleet)
    bmc.ignores_power = True
    stop = api.power(bmc.name, "soft-off", fallback=True)
    wait_until_waiting(api, "the operating system")

    assert api.ended(api.power(bmc.name, "on", force=True))["state"] == "succeeded"

    assert api.ended(stop)["error"]["code"] == "superseded"
    assert "ForceOff" not in fleet.log.resets()
    assert_left_on_after(api, "silence", fleet, bmc)


@only_on("embedded")
@pytest.mark.parametrize(("action", "origin"), [("off", "started"), ("soft-off", "adopted")])
def test_a_server_switched_on_by_hand_in_maintenance_stays_on_after_it(
    api, simulate, action, origin
):
    fleet = simulate(1)
    [bmc] = serving(api, fleet, 1, origin)
    if origin == "started":
        api.succeed(*power_request(action, "alone", bmc))
    maintenance(api, True, bmc)
    api.succeed(*power_request(action, "alone", bmc))
    bmc.power = "On"

    assert_left_on_after(api, "maintenance", fleet, bmc)


@only_on("embedded")
def test_restoring_a_stop_that_succeeded_answers_to_the_budget(api, simulate):
    fleet = simulate(2)
    stopped, other = serving(api, fleet, 2, disruption=ONE_AT_A_TIME)
    api.succeed(*power_request("off", "alone", stopped))
    stopped.power = "On"
    audit(api, "power")
    assert stopped.power == "Off"

    maintenance(api, True, other)
    stopped.power = "On"
    audit(api, "power")

    assert (stopped.power, fleet.log.resets()) == ("On", ["ForceOff", "ForceOff"])


def test_a_passing_fault_overwrites_no_lasting_one(api, simulate):
    fleet = simulate(1)
    bmc = fleet.bmcs["r1-n1"]
    bmc.read_only = True
    api.place(*fleet.manifests(), WHOLE, machine_set())
    api.wait_for_event("machine.failed")
    [lasting] = api.status("nodes", bmc.name)["conditions"]
    assert lasting["type"] == "start_failed"

    silence(api, bmc)
    assert conditions(api, bmc) == {"start_failed", "bmc_unreachable"}
    bmc.unreachable = bmc.read_only = False
    audit(api, "power")

    status = api.status("nodes", bmc.name)
    assert (status["conditions"], status["fault"]["code"]) == ([lasting], "start_failed")
    assert api.events("node.recovered") == []

    api.succeed(*power_request("on", "alone", bmc))
    assert (conditions(api, bmc), len(api.events("node.recovered"))) == (set(), 1)


def assert_not_remediated(api, fleet, bmc):
    assert api.events("node.fenced") == []
    assert api.nodes_of("db") == {"db-0": bmc.name}
    assert {write.node for write in fleet.log.writes()} <= {bmc.name}
    assert bmc.power == "On"


@only_on("impatient")
@pytest.mark.parametrize(
    ("action", "origin", "manner"),
    [("reboot", "started", "alone"), ("soft-reboot", "adopted", "rolling")],
)
def test_a_host_whose_bmc_falls_silent_after_a_reboots_on_is_left_alone(
    api, simulate, action, origin, manner
):
    fleet = simulate(2)
    [bmc] = serving(api, fleet, 1, origin, remediate=True)
    with fleet.hold(reset="On", after=True) as reply:
        reboot = api.post(*power_request(action, manner, bmc))
        reply.wait()
        bmc.unreachable = True
        reply.drop()
    assert api.ended(reboot)["error"]["code"] == "bmc_unreachable"
    fleet.log.clear()

    audit(api, "placement", "power", "placement")
    while_silent = api.status("machines", "db-0")
    bmc.unreachable = False
    audit(api, "placement", "power", "power", "placement")

    assert_not_remediated(api, fleet, bmc)
    assert fleet.log.writes() == []
    assert (while_silent["availability"], availability(api)) == ("unknown", ["up"])


@only_on("impatient")
@pytest.mark.parametrize(
    ("trouble", "origin"),
    [("maintenance", "started"), ("maintenance", "adopted"), ("silence", "started")],
)
def test_a_server_found_off_after_trouble_is_switched_on_before_it_is_given_up(
    api, simulate, trouble, origin
):
    fleet = simulate(2)
    [bmc] = serving(api, fleet, 1, origin, remediate=True)
    begin_trouble(api, trouble, bmc)
    bmc.power = "Off"
    audit(api, "power", "placement")
    assert fleet.log.writes() == []

    end_trouble(api, trouble, bmc)
    audit(api, "placement", "power", "placement")

    assert_not_remediated(api, fleet, bmc)
    assert fleet.log.resets() == ["On"]


@only_on("impatient")
@pytest.mark.parametrize("news", ["switched on", "maintenance"])
def test_remediation_gives_way_to_what_happens_during_its_last_reading(api, simulate, news):
    fleet = simulate(2)
    [bmc] = serving(api, fleet, remediate=True, power_drift="record")
    bmc.power = "Off"
    audit(api, "power")

    with fleet.hold(bmc.name, method="GET", path="/Systems/") as last_reading:
        api.post("audits/placement")
        last_reading.wait()
        if news == "maintenance":
            maintenance(api, True, bmc)
        else:
            bmc.power = "On"
    api.come_to_rest()
    audit(api, "power", "placement")

    assert (fleet.log.writes(), api.nodes_of("db")) == ([], {"db-0": bmc.name})
    assert api.events("node.fenced") == []


def test_time_in_maintenance_does_not_count_toward_remediation(own_site, simulate):
    api, fleet = own_site(remediate_after_seconds=1, power_drift="record").api, simulate(8)
    held, watched = serving(api, fleet, 2, remediate=True)
    held.power = watched.power = "Off"
    audit(api, "power")
    maintenance(api, True, held)

    def fenced(bmc):
        audit(api, "power", "placement")
        return api.events("node.fenced", subject=bmc.name)

    wait_for(lambda: fenced(watched), "the time limit to pass")
    maintenance(api, False, held)
    [fencing] = wait_for(lambda: fenced(held), "the time limit to pass again")

    ending = api.events("node.maintenance", subject=held.name)[1]
    ended_at, fenced_at = (datetime.fromisoformat(each["time"]) for each in (ending, fencing))
    assert (fenced_at - ended_at).total_seconds() >= 1


@cases("origin", ("started",), ("adopted",))
def test_confirming_that_a_running_server_is_off_warns_and_never_stops_it(api, simulate, origin):
    fleet = simulate(2)
    [old] = serving(api, fleet, 1, origin)

    result = api.succeed("machines/db-0/replace", {"confirm_off": True})["result"]
    api.settled("db")
    audit(api, "power")
    status = api.status("nodes", old.name)
    maintenance(api, False, old)
    audit(api, "power", "placement", "power")

    assert (fleet.log.writes(old.name), old.power) == ([], "On")
    assert old.name in " ".join(result["warnings"])
    assert [each["type"] for each in status["conditions"]] == ["second_copy"]


@only_on("embedded")
def test_a_server_confirmed_off_while_silent_is_a_second_copy_until_seen_off(api, simulate):
    fleet = simulate(2)
    [old] = serving(api, fleet)
    silence(api, old)
    api.succeed("machines/db-0/replace", {"confirm_off": True})
    api.settled("db")

    old.unreachable = False
    audit(api, "power")
    assert conditions(api, old) == {"second_copy"}
    old.power = "Off"
    audit(api, "power")

    assert (conditions(api, old), fleet.log.writes(old.name)) == (set(), [])
