"""With `remediate`, a host that is on but not ready is rebooted once, and then replaced."""

import pytest

from support.manifests import machine_set
from support.planned_work import becomes, probing, up
from support.scenarios import ONE_AT_A_TIME, audit, begin_trouble, serving
from support.waiting import wait_for


@pytest.fixture
def api(impatient):
    return impatient.api


def hang(api, bmc, machine="db-0"):
    bmc.host.hang()
    wait_for(lambda: api.status("machines", machine)["availability"] == "down", "it to be down")


def test_a_reboot_that_helps_is_all_that_happens_and_asks_no_hook(api, simulate, hook):
    fleet = simulate(2, hosts=True)
    [bmc] = up(api, fleet, hook=hook, ready=probing(fleet), remediate=True)

    for boots in (2, 3):
        hang(api, bmc)
        audit(api, "placement")
        becomes(api, "up")
        audit(api, "placement")
        assert len(bmc.boots) == boots

    assert (api.nodes_of("db"), hook.calls) == ({"db-0": bmc.name}, [])


def test_a_host_that_stays_hung_is_fenced_and_replaced(api, simulate):
    fleet = simulate(2, hosts=True)
    [bmc] = up(api, fleet, ready=probing(fleet, timeout_seconds=1.5), remediate=True)
    bmc.host.fails_to_boot = True
    hang(api, bmc)

    audit(api, "placement")
    assert fleet.log.resets() == ["GracefulShutdown", "On"]
    wait_for(lambda: len(api.events("machine.unready")) == 2, "the time-out")
    audit(api, "placement", "placement", "power")

    assert fleet.log.resets(bmc.name) == ["GracefulShutdown", "On", "ForceOff"]
    assert api.wait_for_event("node.fenced")["data"]["machines"] == ["db-0"]
    assert api.nodes_of("db")["db-0"] != bmc.name
    becomes(api, "up")


@pytest.mark.parametrize(
    "obstacle", ["not opted in", "budget", "maintenance", "silence", "pause", "outage", "new check"]
)
def test_a_hung_host_is_left_alone(api, simulate, obstacle):
    fleet = simulate(5, hosts=True)
    fields = {"ready": probing(fleet), "disruption": ONE_AT_A_TIME}
    fields["remediate"] = obstacle != "not opted in"
    hung, other, *_ = up(api, fleet, 4, **fields)
    if obstacle == "budget":
        api.succeed(f"nodes/{other.name}/power", {"action": "off"})
    hang(api, hung)
    if obstacle in ("maintenance", "silence"):
        begin_trouble(api, obstacle, hung)
    elif obstacle == "pause":
        api.post("pause")
    elif obstacle == "outage":
        api.succeed("outages", {"name": "work", "domains": {"node": hung.name}})
    elif obstacle == "new check":
        api.place(machine_set(replicas=4, **{**fields, "ready": probing(fleet, path="/new")}))
        becomes(api, "down", "up", "up", "up")
    fleet.log.clear()

    audit(api, "placement", "placement")

    api.post("resume") if obstacle == "pause" else None
    assert fleet.log.writes() == []


def test_a_host_whose_address_is_taken_away_is_left_alone(api, simulate):
    fleet = simulate(2, hosts=True)
    [bmc] = up(api, fleet, ready=probing(fleet, timeout_seconds=0.1), remediate=True)
    unready = len(api.events("machine.unready"))
    api.apply({**api.get(f"nodes/{bmc.name}"), "host": None})
    wait_for(lambda: api.events("machine.unready")[unready:], "the probe to fail")

    audit(api, "placement", "placement")

    assert fleet.log.writes() == []
    api.apply(*fleet.manifests())
    becomes(api, "up")


def test_a_host_that_a_scale_down_is_draining_is_left_alone(api, simulate, hook):
    fleet = simulate(2, hosts=True)
    bmcs = up(api, fleet, 2, hook=hook, ready=probing(fleet), remediate=True)
    hook.refusing.add(("before_stop", None))
    api.post("machine-sets/db/scale", {"replicas": 1})
    leaving = hook.heard("before_stop")["machine"]
    bmcs[int(leaving.removeprefix("db-"))].host.hang()
    api.wait_for_event("machine.unready")

    api.audit("placement")

    open_power = [each for each in api.open_operations() if each["type"] == "power"]
    assert (open_power, fleet.log.writes()) == ([], [])
    hook.refusing.clear()
    api.come_to_rest()


def test_a_host_that_never_answered_is_left_alone(api, simulate):
    fleet = simulate(2, hosts=True, boot_seconds=3600)
    serving(api, fleet, ready=probing(fleet, timeout_seconds=0.1), remediate=True)
    api.wait_for_event("machine.unready")

    audit(api, "placement", "placement")

    assert fleet.log.writes() == []


def test_two_hung_hosts_are_rebooted_one_at_a_time(api, simulate):
    fleet = simulate(8, hosts=True)
    fields = {"ready": probing(fleet), "disruption": ONE_AT_A_TIME, "remediate": True}
    first, second, *_ = up(api, fleet, 8, **fields)
    first.host.boot_seconds = 3600
    hang(api, first)
    hang(api, second, "db-1")

    audit(api, "placement", "placement")
    assert (len(first.boots), len(second.boots)) == (2, 1)

    first.host.recover()
    becomes(api, "up", "down", *["up"] * 6)
    audit(api, "placement")
    becomes(api, *["up"] * 8)


def test_many_hosts_failing_at_once_halt_remediation(api, simulate):
    fleet = simulate(4, hosts=True)
    bmcs = up(api, fleet, 4, ready=probing(fleet), remediate=True)
    for bmc in bmcs[:3]:
        bmc.host.hang()
    becomes(api, "down", "down", "down", "up")

    audit(api, "placement", "placement")

    assert fleet.log.writes() == []
    assert "3 of 4 hosts are not ready" in api.status("machine-sets", "db")["remediation_halt"]
    assert len(api.events("remediation.halted")) == 1
    for bmc in bmcs[:2]:
        bmc.host.recover()
    becomes(api, "up", "up", "down", "up")
    audit(api, "placement")
    becomes(api, *["up"] * 4)
    assert api.status("machine-sets", "db")["remediation_halt"] is None
