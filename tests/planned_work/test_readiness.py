"""A machine with `ready` is available only while its host answers."""

import time

import pytest

from support.manifests import WHOLE, machine_set
from support.planned_work import becomes, most_down_at_once, probing, reason, up
from support.scenarios import (
    ONE_AT_A_TIME,
    audit,
    availability,
    begin_trouble,
    cases,
    only_on,
    power_request,
    serving,
    wait_until_waiting,
)
from support.waiting import wait_for


def probed(host, times):
    wanted = host.probes + times
    wait_for(lambda: host.probes >= wanted, f"{times} more probes")


def test_a_machine_is_available_only_once_its_host_answers_after_its_latest_start(api, simulate):
    fleet = simulate(1, hosts=True, boot_seconds=3600)
    [bmc] = serving(api, fleet, ready=probing(fleet))
    assert (availability(api), api.status("machine-sets", "db")["running"]) == (["down"], 1)
    assert "has not answered since" in reason(api, "db-0")

    bmc.host.recover()
    becomes(api, "up")
    api.succeed(*power_request("reboot", "alone", bmc))

    assert availability(api) == ["down"]
    bmc.host.recover()
    becomes(api, "up")
    assert len(api.events("machine.ready")) == 2
    assert api.events("machineset.degraded") == []


@cases(
    "fault, path, words",
    ("hang", "/healthz", "connection refused"),
    ("hang", None, "connection refused"),
    (503, "/healthz", "answered 503"),
    (302, "/healthz", "answered 302"),
    (None, "/healthz", "did not answer in 1 s"),
)
def test_a_host_that_stops_answering_degrades_its_set(api, simulate, fault, path, words):
    fleet = simulate(2, hosts=True)
    first, _ = up(api, fleet, 2, ready=probing(fleet, path=path))

    first.host.hang() if fault == "hang" else setattr(first.host, "status", fault)

    becomes(api, "down", "up")
    assert words in reason(api, "db-0")
    assert words in api.wait_for_event("machine.unready")["data"]["message"]
    assert api.wait_for_event("machineset.degraded")["data"]["available"] == 1
    first.host.status = 200
    first.host.recover()
    api.wait_for_event("machineset.recovered")
    assert fleet.log.writes() == []


@only_on("embedded")
def test_misses_count_only_in_a_row_and_a_steady_host_causes_no_write(api, simulate):
    fleet = simulate(1, hosts=True)
    [bmc] = up(api, fleet, ready=probing(fleet, period_seconds=0.05, failures=20))
    before = api.events()

    for _ in range(4):
        bmc.host.status = 503
        probed(bmc.host, 6)
        bmc.host.status = 200
        probed(bmc.host, 2)

    assert api.events() == before


@cases("trouble", ("silence",), ("maintenance",))
def test_a_passing_probe_shows_a_machine_up_that_we_could_not_see(api, simulate, trouble):
    fleet = simulate(1, hosts=True)
    [bmc] = up(api, fleet, ready=probing(fleet))

    begin_trouble(api, trouble, bmc)

    assert availability(api) == ["up"]
    bmc.host.hang()
    becomes(api, "down")


@only_on("embedded")
def test_an_adopted_server_is_probed_and_a_node_with_no_host_says_so(api, simulate):
    fleet = simulate(2, hosts=True)
    first, _ = up(api, fleet, 2, "adopted", ready=probing(fleet))
    [node] = [each for each in fleet.manifests() if each["name"] == first.name]

    api.apply({**node, "host": None})

    becomes(api, "down", "up")
    assert f"node {first.name} has no host" in reason(api, "db-0")
    assert fleet.log.writes() == []


@only_on("embedded")
def test_a_host_may_be_a_name(api, simulate, hook):
    fleet = simulate(1, powered_on=True)
    credential, node = fleet.manifests()
    ready = {"port": hook.server_port, "period_seconds": 0.1}
    db = machine_set(ready=ready, adopt={"db-0": node["name"]})

    api.run(credential, {**node, "host": "localhost"}, WHOLE, db)

    api.wait_for_event("machine.ready")


def test_a_rolling_reboot_waits_for_each_host(api, simulate):
    fleet = simulate(3, hosts=True, boot_seconds=0.3)
    bmcs = up(api, fleet, 3, ready=probing(fleet), disruption=ONE_AT_A_TIME)
    began = time.time()

    api.succeed(*power_request("reboot", "rolling", *bmcs))

    assert [len(bmc.boots) for bmc in bmcs] == [2, 2, 2]
    assert most_down_at_once(fleet.hosts.values(), began) == 1


@only_on("embedded")
def test_a_rolling_reboot_halts_at_a_host_that_does_not_come_back(api, simulate):
    fleet = simulate(3, hosts=True)
    ready = probing(fleet, timeout_seconds=1)
    bmcs = up(api, fleet, 3, ready=ready, disruption=ONE_AT_A_TIME)
    for bmc in bmcs:
        bmc.host.fails_to_boot = True

    failed = api.act(*power_request("reboot", "rolling", *bmcs))

    assert failed["error"]["code"] == "disruption_budget"
    assert sorted(len(bmc.boots) for bmc in bmcs) == [1, 1, 2]
    api.wait_for_event("machineset.degraded")


@cases("comes_up", (True,), (False,))
def test_a_move_stops_the_old_copy_only_once_the_new_host_answers(api, simulate, comes_up):
    fleet = simulate(2, hosts=True)
    [old] = up(api, fleet, ready=probing(fleet, timeout_seconds=600 if comes_up else 1))
    [new] = [bmc for bmc in fleet.bmcs.values() if bmc is not old]
    new.host.fails_to_boot = True

    move = api.post("machines/db-0/move")
    if comes_up:
        wait_until_waiting(api, "has not answered since")
        assert old.power == "On"
        new.host.recover()

    assert api.ended(move)["state"] == ("succeeded" if comes_up else "failed")
    api.come_to_rest()
    assert (old.power, new.power) == (("Off", "On") if comes_up else ("On", "Off"))
    becomes(api, "up")


def test_with_report_the_host_says_so_after_each_start(api, simulate):
    fleet = simulate(1)
    [bmc] = serving(api, fleet, ready={"report": True, "timeout_seconds": 1})
    assert availability(api) == ["down"]
    assert api.post("machines/db-0/ready")["status"]["availability"] == "up"

    api.succeed(*power_request("reboot", "alone", bmc))

    assert availability(api) == ["down"]
    assert "has not reported" in api.wait_for_event("machine.unready")["data"]["message"]
    assert api.post("machines/db-0/ready")["status"]["availability"] == "up"
    api.wait_for_event("machineset.recovered")


@only_on("embedded")
def test_a_machine_that_was_up_before_reports_were_asked_for_stays_up(api, simulate):
    serving(api, simulate(1))
    api.place(machine_set(ready={"report": True}))
    assert availability(api) == ["up"]


@pytest.mark.parametrize(
    ("item", "words"),
    [
        (machine_set(ready={}), "either port or report"),
        (machine_set(ready={"port": 80, "report": True}), "either port or report"),
        (machine_set(ready={"port": 80, "path": "/a b"}), "ready.path: must start with /"),
        (machine_set(ready={"port": 80, "path": "@other/"}), "ready.path: must start with /"),
        ({"kind": "Node", "name": "n", "host": "n:80"}, "host: must be a host name"),
        ({"kind": "Node", "name": "n", "host": "192.0.2.1/24"}, "host: must be a host name"),
        ({"kind": "Node", "name": "n", "host": "192.0.2.300"}, "host: must be a host name"),
    ],
)
def test_a_bad_check_or_host_is_refused(embedded, item, words):
    assert words in embedded.api.refused("POST", "apply", {"items": [WHOLE, item]})["detail"]


@pytest.mark.integration
def test_workers_share_the_hosts_and_take_over_a_dead_ones(own_site, simulate):
    site = own_site(distributed=True, lease_seconds=2)
    fleet = simulate(16, hosts=True)
    bmcs = up(site.api, fleet, 16, ready=probing(fleet, period_seconds=0.5))
    before, began = [bmc.host.probes for bmc in bmcs], time.monotonic()
    probed(bmcs[0].host, 6)
    most = (time.monotonic() - began) / 0.5 + 2
    assert all(bmc.host.probes - n <= most for bmc, n in zip(bmcs, before, strict=True))

    site.workers[0].kill()
    for bmc in bmcs:
        bmc.host.hang()

    becomes(site.api, *["down"] * 16)
    audit(site.api, "placement")
    assert fleet.log.writes() == []
