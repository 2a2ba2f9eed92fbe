"""Budgets, status, blast radius, events and metrics agree on whether a machine is up."""

import pytest

from support.manifests import WHOLE, machine_set, racks
from support.scenarios import (
    ONE_AT_A_TIME,
    UNTIL_READY,
    audit,
    availability,
    begin_trouble,
    cases,
    conditions,
    end_trouble,
    maintenance,
    only_on,
    power_request,
    samples,
    serving,
    silence,
    wait_until_waiting,
)


@cases(
    "trouble, action, origin, manner",
    ("silence", "soft-off", "started", "alone"),
    ("maintenance", "soft-off", "started", "alone"),
    ("silence", "reboot", "adopted", "rolling"),
    ("maintenance", "off", "adopted", "rolling"),
)
def test_a_machine_that_we_cannot_see_uses_up_its_sets_budget(
    api, simulate, trouble, action, origin, manner
):
    fleet = simulate(3)
    hidden, *others = serving(api, fleet, 3, origin, disruption=ONE_AT_A_TIME)
    hidden.power = "Off"
    begin_trouble(api, trouble, hidden)
    request = power_request(action, manner, *others)

    preview = api.post(*request, dry_run=True)
    operation = api.act(*request)

    assert fleet.log.writes() == []
    assert operation["error"]["code"] == preview["refusals"][0]["code"] == "disruption_budget"
    assert preview["stops"] == []
    status = api.status("machine-sets", "db")
    assert (status["available"], status["running"]) == (2, 3)
    assert availability(api) == ["unknown", "up", "up"]
    assert api.status("machines", "db-0")["availability_reason"]
    assert samples(api, "machines_available", machine_set="db") == [2]
    assert samples(api, "machines_wanted", machine_set="db") == [3]

    hidden.power = "On"
    end_trouble(api, trouble, hidden)
    audit(api, "power")
    api.succeed(*power_request(action, "alone", *others))


@only_on("embedded")
def test_a_machine_that_we_cannot_see_is_not_free_to_stop(api, simulate):
    fleet = simulate(3)
    hidden, stopped, _ = serving(api, fleet, 3, disruption=ONE_AT_A_TIME)
    api.succeed(*power_request("off", "alone", stopped))
    maintenance(api, True, hidden)

    error = api.act(*power_request("soft-off", "alone", hidden))["error"]

    assert (error["code"], fleet.log.writes(hidden.name)) == ("disruption_budget", [])


@only_on("embedded")
def test_a_stop_that_waits_its_turn_is_refused_once_another_machine_is_hidden(api, simulate):
    fleet = simulate(3)
    rebooted, waiting, hidden = serving(api, fleet, 3, disruption=UNTIL_READY)
    api.succeed(*power_request("reboot", "alone", rebooted))
    assert availability(api) == ["down", "up", "up"]
    stop = api.power(waiting.name, "soft-off")
    wait_until_waiting(api, "budget")

    maintenance(api, True, hidden)
    api.post("machines/db-0/ready")

    assert api.ended(stop)["error"]["code"] == "disruption_budget"
    assert fleet.log.writes(waiting.name) == []


def loss(api, bmc):
    [item] = api.get("blast-radius", key=f"rack={bmc.rack}")["items"]
    [found] = item["machine_sets"]
    return found["lost"], found["left"], found["unknown"]


def test_blast_radius_counts_no_machine_that_is_down_and_says_how_many_are_unknown(api, simulate):
    fleet = simulate(5, nodes_per_rack=1)
    by_us, by_hand, third, silent, held = serving(api, fleet, 5, power_drift="record")
    api.succeed(*power_request("soft-off", "alone", by_us))
    by_hand.power = "Off"
    audit(api, "power")

    assert loss(api, third) == (1, 2, 0)
    assert loss(api, by_us) == (0, 3, 0)

    maintenance(api, True, held)
    by_us.unreachable = True
    silence(api, silent)

    assert availability(api) == ["down", "down", "up", "unknown", "unknown"]
    assert loss(api, third) == (1, 2, 2)
    by_rack = {i["domain"]: i["machine_sets"] for i in api.get("blast-radius", key="rack")["items"]}
    assert by_rack[third.rack] == [{"name": "db", "lost": 1, "left": 2, "unknown": 2}]


@only_on("embedded")
def test_a_machine_with_no_bmc_is_up_and_one_with_no_node_is_down(api):
    api.place(*racks(1), WHOLE, machine_set(replicas=2))

    assert api.settled("db", pending=1)["available"] == 1
    assert availability(api) == ["up", "down"]


@only_on("embedded")
def test_a_server_that_was_adopted_with_a_silent_bmc_is_unknown_until_it_is_read(api, simulate):
    fleet = simulate(1)
    fleet.bmcs["r1-n1"].unreachable = True
    [bmc] = serving(api, fleet, origin="adopted")
    assert availability(api) == ["unknown"]

    bmc.unreachable = False
    audit(api, "power")

    assert (availability(api), fleet.log.writes()) == (["up"], [])


@only_on("embedded")
@pytest.mark.parametrize("trouble", ["silence", "maintenance"])
def test_a_set_says_once_that_it_is_degraded_and_once_that_it_has_recovered(api, simulate, trouble):
    def announced():
        return [len(api.events(f"machineset.{kind}")) for kind in ("degraded", "recovered")]

    bmc, other = serving(api, simulate(2), 2)
    api.succeed(*power_request("reboot", "alone", other))
    assert announced() == [0, 0]

    begin_trouble(api, trouble, bmc)
    audit(api, "power")
    assert announced() == [1, 0]

    end_trouble(api, trouble, bmc)
    audit(api, "power")
    assert announced() == [1, 1]


@only_on("impatient")
def test_a_fenced_dead_server_stays_faulty_and_its_set_stays_short(api, simulate):
    fleet = simulate(1)
    [dead] = serving(api, fleet, remediate=True)
    dead.power, dead.fails_to_start = "Off", True

    audit(api, "power", "placement", "power", "placement")

    assert len(api.events("node.fenced")) == 1
    assert api.events("node.recovered") == api.events("machineset.recovered") == []
    assert len(api.events("machineset.degraded")) == 1
    assert "fenced" in conditions(api, dead)
    assert sum(samples(api, "faulty_nodes")) == 1
    assert samples(api, "node_faults", node=dead.name, code="fenced") == [1]
    assert samples(api, "machines_available", machine_set="db") == [0]
    assert samples(api, "machines_wanted", machine_set="db") == [1]
    assert set(fleet.log.resets()) == {"On"}

    maintenance(api, False, dead)
    assert len(api.events("node.recovered")) == 1
