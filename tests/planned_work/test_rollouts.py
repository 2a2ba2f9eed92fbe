"""A rollout takes a set through a reprovision or a reboot, as fast as its budget allows."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from rackspread.models.windows import Window
from support.manifests import PXE, WHOLE, machine_set
from support.planned_work import becomes, most_down_at_once, probing, up
from support.scenarios import (
    ONE_AT_A_TIME,
    audit,
    begin_trouble,
    cases,
    maintenance,
    only_on,
    wait_until_waiting,
)
from support.waiting import wait_for

ROLLOUT = "machine-sets/db/rollout"
REBOOT = {"action": "reboot"}
CD = {"device": "cd"}


def counts(operation):
    progress = operation["progress"] or {}
    return tuple(progress.get(key) for key in ("done", "in_progress", "waiting", "skipped"))


def reaches(api, operation, *wanted):
    def now():
        found = api.get(f"operations/{operation['id']}")
        return counts(found) == wanted and found

    return wait_for(now, f"the rollout to be at {wanted}")


def restarts(bmcs):
    return [len(bmc.boots) - 1 for bmc in bmcs]


def guarded(fleet, **ready):
    return {"ready": probing(fleet, **ready), "disruption": ONE_AT_A_TIME}


def test_it_reprovisions_only_what_is_out_of_date_one_host_at_a_time(api, simulate):
    fleet = simulate(4, hosts=True, boot_seconds=0.2)
    bmcs = up(api, fleet, 3, boot=PXE, **guarded(fleet))
    api.run(machine_set(replicas=4, boot=CD, **guarded(fleet)))
    becomes(api, *["up"] * 4)
    assert [m["status"]["up_to_date"] for m in api.list("machines")] == [False] * 3 + [True]
    assert api.status("machine-sets", "db")["up_to_date"] == 1
    assert api.post(ROLLOUT, dry_run=True)["stops"] == [bmc.name for bmc in bmcs]
    began = time.time()

    done = api.succeed(ROLLOUT)

    assert counts(done) == (4, 0, 0, 0)
    assert sorted(bmc.boots for bmc in fleet.bmcs.values()) == [["Cd"], *[["Pxe", "Cd"]] * 3]
    assert most_down_at_once(fleet.hosts.values(), began) == 1
    status = api.status("machine-sets", "db")
    assert (status["up_to_date"], status["available"]) == (4, 4)
    fleet.log.clear()
    assert (counts(api.succeed(ROLLOUT)), fleet.log.writes()) == ((4, 0, 0, 0), [])


@cases(
    "budget, waves",
    ({"one_domain_at_a_time": "rack"}, [3, 3]),
    ({"one_domain_at_a_time": "rack", "max_unavailable": 2}, [2, 1, 2, 1]),
    ({"max_unavailable": 4}, [4, 2]),
    (None, [1] * 6),
)
def test_it_goes_as_fast_as_the_budget_allows(api, simulate, budget, waves):
    fleet = simulate(6, nodes_per_rack=3, hosts=True)
    bmcs = up(api, fleet, 6, ready=probing(fleet), disruption=budget)
    for bmc in bmcs:
        bmc.host.boot_seconds = 3600
    began, done = time.time(), 0

    rollout = api.post(ROLLOUT, REBOOT)

    for size in waves:
        wait_for(lambda: sum(restarts(bmcs)) == done + size, "the wave")  # noqa: B023
        reaches(api, rollout, done, size, 6 - done - size, 0)
        wave = [bmc for bmc in bmcs if not bmc.host.is_serving]
        if budget and "one_domain_at_a_time" in budget:
            assert len({bmc.rack for bmc in wave}) == 1
        for bmc in wave:
            bmc.host.recover()
        done += size
    assert counts(api.ended(rollout)) == (6, 0, 0, 0)
    assert most_down_at_once(fleet.hosts.values(), began) == max(waves)


@cases("action", ("reboot",), ("reprovision",))
def test_it_halts_at_a_machine_that_does_not_come_back_and_goes_on_from_there(
    api, simulate, action
):
    fleet = simulate(3, hosts=True)
    fields = guarded(fleet, timeout_seconds=1.5)
    bmcs = up(api, fleet, 3, **fields)
    api.run(machine_set(replicas=3, boot=PXE, **fields))
    bmcs[1].host.fails_to_boot = True

    failed = api.act(ROLLOUT, {"action": action})

    assert failed["error"]["code"] == "not_ready"
    assert "db-1 did not come back" in failed["error"]["message"]
    assert (counts(failed), restarts(bmcs)) == ((1, 0, 1, 1), [1, 1, 0])
    bmcs[1].host.fails_to_boot = False
    if action == "reprovision":
        assert api.act(ROLLOUT)["error"]["code"] == "disruption_budget"
        bmcs[1].host.recover()
        becomes(api, "up", "up", "up")
    again = api.succeed(ROLLOUT, {"action": action})
    assert restarts(bmcs) == ([1, 2, 1] if action == "reboot" else [1, 1, 1])
    assert bool(again["warnings"]) == (action == "reboot")
    api.succeed(ROLLOUT, REBOOT)
    assert restarts(bmcs)[::2] == [2, 2]


@only_on("embedded")
def test_a_server_that_will_not_start_halts_it_and_is_not_up_to_date(api, simulate):
    fleet = simulate(2)
    bmcs = up(api, fleet, 2, disruption=ONE_AT_A_TIME)
    api.run(machine_set(replicas=2, boot=PXE, disruption=ONE_AT_A_TIME))
    bmcs[0].fails_to_start = True

    failed = api.act(ROLLOUT)

    assert failed["error"]["message"].startswith("halted at db-0")
    assert (fleet.log.writes(bmcs[1].name), api.status("machine-sets", "db")["up_to_date"]) == (
        [],
        0,
    )


@cases("relents", (True,), (False,))
def test_it_passes_over_a_machine_whose_hook_refuses_and_tries_it_last(
    api, simulate, hook, relents
):
    fleet = simulate(3, hosts=True)
    bmcs = up(api, fleet, 3, hook=hook, timing={"timeout_seconds": 0.4}, **guarded(fleet))
    hook.refusing.add(("before_stop", "db-0"))
    bmcs[2].host.boot_seconds = 3600

    rollout = api.post(ROLLOUT, REBOOT)
    wait_for(lambda: restarts(bmcs) == [0, 1, 1], "the other machines")
    assert hook.points("db-0") == ["before_stop", "aborted"]
    if relents:
        hook.refusing.clear()
    bmcs[2].host.recover()

    ended = api.ended(rollout)
    assert restarts(bmcs) == [int(relents), 1, 1]
    if relents:
        assert (ended["state"], counts(ended)) == ("succeeded", (3, 0, 0, 0))
    else:
        assert (ended["error"]["code"], counts(ended)) == ("hook_timeout", (2, 0, 0, 1))
        assert "hook ask did not agree" in ended["progress"]["left_out"]["db-0"]


def test_it_can_be_paused_resumed_and_cancelled(api, simulate, hook):
    fleet = simulate(4, hosts=True)
    bmcs = up(api, fleet, 4, hook=hook, **guarded(fleet))
    bmcs[0].host.boot_seconds = 3600
    hook.refusing |= {("before_stop", "db-1"), ("before_stop", "db-2")}
    rollout = api.post(ROLLOUT, REBOOT)
    steer = f"operations/{rollout['id']}"
    wait_for(lambda: restarts(bmcs)[0], "the first reboot")
    assert rollout["id"] in api.refused("POST", ROLLOUT, REBOOT)["detail"]

    assert api.post(f"{steer}/pause")["paused"]
    bmcs[0].host.recover()
    assert reaches(api, rollout, 1, 0, 3, 0)["waiting_for"] == "somebody to resume it"
    assert hook.points("db-1") == []

    api.post(f"{steer}/resume")
    hook.heard("before_stop", "db-1")
    api.post(f"{steer}/pause")
    hook.heard("aborted", "db-1")
    hook.refusing.remove(("before_stop", "db-1"))
    api.post(f"{steer}/resume")
    hook.heard("before_stop", "db-2")
    api.post(f"{steer}/cancel")

    assert api.ended(rollout)["state"] == "cancelled"
    hook.heard("aborted", "db-2")
    hook.refusing.clear()
    audit(api, "power", "placement")
    assert restarts(bmcs) == [1, 1, 0, 0]
    assert api.refused("POST", f"{steer}/resume")["code"] == "already_ended"
    assert len(api.events("rollout.paused")) == len(api.events("rollout.resumed")) == 2
    assert len(api.post(ROLLOUT, {**REBOOT, "restart": True}, dry_run=True)["stops"]) == 4
    api.succeed(ROLLOUT, REBOOT)
    assert restarts(bmcs) == [1, 1, 1, 1]


@only_on("embedded")
def test_a_cancel_leaves_no_server_half_reprovisioned(api, simulate):
    fleet = simulate(2)
    first, second = up(api, fleet, 2)
    api.run(machine_set(replicas=2, boot=PXE))
    with fleet.hold(first.name, reset="GracefulShutdown", after=True) as stopping:
        rollout = api.post(ROLLOUT)
        stopping.wait()
        api.post(f"operations/{rollout['id']}/cancel")
    api.come_to_rest()

    assert (first.boots, first.power, restarts([second])) == (["Hdd", "Pxe"], "On", [0])


@only_on("embedded")
def test_it_skips_what_it_must_leave_alone(api, simulate):
    fleet = simulate(5, hosts=True)
    budget = {"max_unavailable": 3}
    bmcs = off, held, silent, lost, _ = up(api, fleet, 5, ready=probing(fleet), disruption=budget)
    api.succeed(f"nodes/{off.name}/power", {"action": "off"})
    begin_trouble(api, "maintenance", held)
    begin_trouble(api, "silence", silent)
    api.succeed("outages", {"name": "work", "domains": {"node": lost.name}})

    done = api.succeed(ROLLOUT, REBOOT)

    assert (counts(done), restarts(bmcs)) == ((1, 0, 0, 4), [0, 0, 0, 0, 1])
    assert done["progress"]["left_out"] == {
        "db-0": "its server was last seen off",
        "db-1": "its node is in maintenance",
        "db-2": "its BMC is not answering",
        "db-3": "its node is inside an outage",
    }


@only_on("embedded")
@pytest.mark.parametrize("change", ["maintenance", "scale down", "edit the boot", "delete the set"])
def test_a_change_half_way_is_respected(api, simulate, hook, change):
    fleet = simulate(3, hosts=True)
    fields = {"hooks": ["ask"], **guarded(fleet)}
    bmcs = up(api, fleet, 3, hook=hook, **fields)
    api.run(machine_set(replicas=3, boot=PXE, **fields))
    hook.refusing.add(("before_stop", "db-1"))
    rollout = api.post(ROLLOUT)
    hook.heard("before_stop", "db-1")

    if change == "maintenance":
        maintenance(api, True, bmcs[1])
    elif change == "scale down":
        api.delete("machines/db-1", force=True)
    elif change == "edit the boot":
        api.apply(machine_set(replicas=3, boot=CD, **fields))
        hook.refusing.clear()
    else:
        api.delete("machine-sets/db", force=True)

    goes_on = change in ("maintenance", "scale down")
    assert (api.ended(rollout)["state"] == "succeeded") == goes_on
    assert restarts(bmcs) == [1, 0, int(goes_on)]


@only_on("embedded")
def test_it_stops_machines_only_inside_the_window(api, simulate, hook):
    def budget(hours_from_now):
        opens, closes = (datetime.now(UTC) + timedelta(hours=hours_from_now + h) for h in (0, 2))
        return {"window": {"from": f"{opens:%H:%M}", "to": f"{closes:%H:%M}"}}

    fleet = simulate(2)
    bmcs = up(api, fleet, 2, hook=hook, disruption=budget(3))
    assert "waits for the set's window" in api.post(ROLLOUT, REBOOT, dry_run=True)["warnings"][0]
    rollout = api.post(ROLLOUT, REBOOT)
    wait_until_waiting(api, "the set's window, which opens")
    assert hook.calls == []

    hook.refusing.add(("before_stop", "db-1"))
    api.apply(machine_set(replicas=2, hooks=["ask"], disruption=budget(-1)))
    hook.heard("before_stop", "db-1")
    api.apply(machine_set(replicas=2, hooks=["ask"], disruption=budget(3)))
    hook.refusing.clear()

    reaches(api, rollout, 1, 0, 1, 0)
    assert restarts(bmcs) == [1, 0]


@pytest.mark.parametrize(
    ("window", "now", "opens", "closes"),
    [
        ({"days": ["sat"], "from": "01:00", "to": "05:00"}, "01-08T12:00", "01-09T01", "01-09T05"),
        ({"days": ["sat"], "from": "22:00", "to": "02:00"}, "01-10T01:59", "01-09T22", "01-10T02"),
        ({"days": ["sat"], "from": "22:00", "to": "02:00"}, "01-10T02:00", "01-16T22", "01-17T02"),
        ({"days": ["sun"]}, "01-10T23:59", "01-10T00", "01-11T00"),
        # The clocks go forward that night, so it is an hour shorter.
        (
            {"from": "01:00", "to": "05:00", "zone": "Europe/Oslo"},
            "03-27T12",
            "03-28T00",
            "03-28T03",
        ),
    ],
)
def test_a_window_goes_by_the_clock_on_the_wall(window, now, opens, closes):
    now, *span = (datetime.fromisoformat(f"2027-{t}Z").timestamp() for t in (now, opens, closes))
    assert Window.model_validate(window).next_span(now) == tuple(span)


@only_on("embedded")
def test_what_cannot_be_rolled_out_is_refused(api, simulate):
    fleet = simulate(1)
    up(api, fleet, 1, "adopted")
    assert api.refused("POST", ROLLOUT)["code"] == "no_boot"
    api.run(machine_set(boot=PXE))
    assert (
        "adopted servers to the installer: db-0" in api.post(ROLLOUT, dry_run=True)["warnings"][0]
    )
    api.run(machine_set(boot=PXE, protected=True))
    assert api.refused("POST", ROLLOUT)["code"] == "protected"
    assert fleet.log.writes() == []
    power = api.succeed("nodes/r1-n1/power", {"action": "on"})
    assert api.refused("POST", f"operations/{power['id']}/pause")["code"] == "not_pausable"
    for window, words in (({"zone": "Oslo"}, "not a time zone"), ({"form": 1}, "mean 'from'")):
        items = [WHOLE, machine_set(disruption={"window": window})]
        assert words in api.refused("POST", "apply", {"items": items})["detail"]


@pytest.mark.integration
def test_it_goes_on_when_every_worker_has_been_killed(own_site, simulate):
    site, fleet = own_site(distributed=True, workers=1, lease_seconds=2), simulate(3, hosts=True)
    bmcs = up(site.api, fleet, 3, **guarded(fleet))
    began = time.time()
    with fleet.hold(bmcs[1].name, reset="GracefulShutdown", after=True) as stopping:
        rollout = site.api.post(ROLLOUT, REBOOT)
        stopping.wait()
        site.workers[0].kill()
    site.start_worker()

    assert counts(site.api.ended(rollout)) == (3, 0, 0, 0)
    assert (restarts(bmcs), most_down_at_once(fleet.hosts.values(), began)) == ([1, 1, 1], 1)
