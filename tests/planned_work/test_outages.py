"""An outage declares failure domains down."""

from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from rackspread.cli.main import app
from support.manifests import WHOLE, machine_set, node
from support.planned_work import becomes, reason, up
from support.scenarios import (
    ONE_AT_A_TIME,
    audit,
    availability,
    cases,
    maintenance,
    only_on,
    wait_until_waiting,
)
from support.waiting import wait_for

RACK = {"name": "work", "domains": {"rack": "r1"}}
SHUTDOWN = {**RACK, "shutdown": True}


def end(api, name="work"):
    return api.ended(api.delete(f"outages/{name}"))


def test_it_lists_the_lost_and_those_on_one_cord_and_two_outages_add_up(api):
    feeds = {"single": "a", "dual": ["a", "b"], "triple": ["a", "b", "c"], "other": "c"}
    api.apply(*(node(name, feed=feed) for name, feed in feeds.items()))
    first = {"name": "first", "domains": {"feed": "a"}}
    steps = api.post("outages", first, dry_run=True)["steps"]
    assert [(each["action"], each["node"]) for each in steps] == [
        ("lose", "single"),
        ("keep", "dual"),
    ]
    assert api.list("outages") == []

    result = api.succeed("outages", first)["result"]
    second = api.succeed("outages", {"name": "second", "domains": {"feed": "b"}})["result"]

    assert (result["lost"], result["one_cord"]) == (["single"], ["dual"])
    assert (second["lost"], second["one_cord"]) == (["dual"], ["triple"])
    assert [each["by"] for each in api.list("outages")] == ["admin"] * 2
    assert api.wait_for_event("outage.started")["data"]["lost"] == ["single"]
    api.apply(node("late", feed="b"), node("single", feed="c"))
    inside = {n["name"]: n["status"]["outage"] for n in api.list("nodes") if n["status"]["outage"]}
    assert inside == {"dual": "second", "late": "second"}
    end(api, "first")
    assert api.get("outages/second")["lost"] == ["late"]
    assert api.status("nodes", "dual")["outage"] is None


def test_it_is_refused_if_a_budget_cannot_bear_it(api, simulate):
    fleet = simulate(4, nodes_per_rack=2)
    up(api, fleet, 4, disruption=ONE_AT_A_TIME)

    refusal = api.refused("POST", "outages", SHUTDOWN)

    assert refusal["code"] == "disruption_budget"
    assert "set db allows 1 unavailable" in refusal["detail"]
    assert (api.list("outages"), fleet.log.writes()) == ([], [])
    api.succeed("outages", {**RACK, "force": True})
    assert sorted(availability(api)) == ["down", "down", "up", "up"]


def test_lost_machines_count_as_down_and_their_servers_are_left_alone(api, simulate):
    fleet = simulate(4, nodes_per_rack=2)
    spread = {"spread": [{"topology_key": "rack"}], "disruption": ONE_AT_A_TIME, "remediate": True}
    lost, other = sorted(up(api, fleet, 2, **spread), key=lambda bmc: bmc.name)
    [machine] = [name for name, on in api.nodes_of("db").items() if on == lost.name]

    api.succeed("outages", RACK)
    assert reason(api, machine) == "its node is inside an outage: work"
    lost.power = "Off"
    audit(api, "power", "placement", "power")
    web = api.place(machine_set("web", selector={"rack": "r1"}))

    assert "outage work" in str(web["result"]["reason"])
    assert api.act(f"nodes/{other.name}/power", {"action": "off"})["state"] == "failed"
    by_selector = {"action": "on", "selector": {"rack": "r1"}}
    assert api.refused("POST", "power", by_selector)["code"] == "selector_unmatched"
    assert fleet.log.writes() == []
    assert end(api)["state"] == "succeeded"
    api.settled("web")
    becomes(api, "up", "up")


def test_shutdown_asks_the_hooks_and_the_end_starts_within_the_power_limits(api, simulate, hook):
    fleet = simulate(5, nodes_per_rack=5)
    bmcs = up(api, fleet, 2, hook=hook)
    somebodys, held, off = (bmc for bmc in fleet.bmcs.values() if bmc not in bmcs)
    somebodys.power = held.power = "On"
    maintenance(api, True, held)
    limit = {"kind": "PowerLimit", "name": "slow", "topology_key": "rack", "max_starts": 1}
    api.apply({**limit, "window_seconds": 0.3})
    hook.refusing.add(("before_stop", "db-1"))

    outage = api.post("outages", SHUTDOWN)
    wait_until_waiting(api, "hook ask to let db-1 stop")
    assert bmcs[1].power == "On"
    hook.refusing.clear()
    assert api.ended(outage)["state"] == "succeeded"
    audit(api, "power")

    assert outage["warnings"] == [f"not shut down, being in maintenance: {held.name}"]
    assert fleet.log.resets() == ["GracefulShutdown"] * 3
    fleet.log.clear()
    assert end(api)["result"]["succeeded"] == 3
    starts = [each.time for each in fleet.log.transitions()]
    assert min(later - earlier for earlier, later in zip(starts, starts[1:], strict=False)) > 0.25  # noqa: RUF007
    assert [bmc.power for bmc in (*bmcs, somebodys, off)] == ["On", "On", "On", "Off"]
    becomes(api, "up", "up")
    assert hook.points("db-0") == hook.points("db-1") == ["before_stop", "after_start"]


@cases("how", ("end",), ("cancel",))
def test_a_shutdown_that_is_cut_short_leaves_every_server_on_in_the_end(api, simulate, hook, how):
    fleet = simulate(2)
    first, second = up(api, fleet, 2, hook=hook)
    hook.refusing.add(("before_stop", "db-1"))
    with fleet.hold(first.name, reset="GracefulShutdown", after=True) as stopping:
        outage = api.post("outages", SHUTDOWN)
        stopping.wait()
        hook.heard("before_stop", "db-1")
        if how == "cancel":
            api.post(f"operations/{outage['id']}/cancel")
        ending = api.delete("outages/work")

    assert api.ended(ending)["state"] == "succeeded"
    hook.heard("aborted", "db-1")
    audit(api, "power")
    assert (first.power, fleet.log.writes(second.name)) == ("On", [])
    becomes(api, "up", "up")


@only_on("embedded")
def test_a_silent_bmc_fails_the_shutdown_and_the_outage_stands(api, simulate):
    fleet = simulate(2)
    silent, other = up(api, fleet, 2)
    silent.unreachable = True

    failed = api.act("outages", SHUTDOWN)

    assert (failed["error"]["code"], other.power) == ("bmc_unreachable", "Off")
    assert len(api.list("outages")) == 1


@only_on("embedded")
def test_a_machine_that_is_starting_there_goes_elsewhere(api, simulate):
    fleet = simulate(2, nodes_per_rack=1)
    with fleet.hold(method="GET") as reading:
        api.place(*fleet.manifests(), WHOLE, machine_set())
        reading.wait()
        first = api.nodes_of("db")["db-0"]
        api.succeed("outages", {"name": "work", "domains": {"node": first}})
    api.come_to_rest()
    audit(api, "placement")

    api.settled("db")
    assert fleet.log.writes(first) == []


def test_it_ends_by_itself_at_until(api, simulate):
    [bmc] = up(api, simulate(1))
    until = datetime.now(UTC) + timedelta(seconds=6)

    api.act("outages", {**SHUTDOWN, "until": until.isoformat()})

    ended = api.wait_for_event("outage.ended")
    assert datetime.fromisoformat(ended["time"]) >= until
    wait_for(lambda: len(bmc.boots) == 2, "the server to start")
    assert api.list("outages") == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"domains": {}}, "domains"),
        ({"domains": {"rakc": "r1"}}, "did you mean 'rack'"),
        ({"domains": {"rack": ["r1", "r9"]}}, "no node matches rack=r9"),
        ({"until": "2020-01-01T00:00:00Z"}, "has passed"),
        ({"name": "first"}, "has begun already"),
    ],
)
def test_a_bad_outage_is_refused(embedded, body, words):
    api = embedded.api
    api.apply(node("n", rack="r1"))
    api.succeed("outages", {**RACK, "name": "first"})
    assert words in api.refused("POST", "outages", {**RACK, **body})["detail"]


@pytest.mark.parametrize(
    ("held", "verdict"),
    [(False, "The lost servers are off"), (True, "Some lost servers are still on")],
)
def test_the_command_says_whether_the_power_may_be_cut(embedded, simulate, hook, held, verdict):
    api, fleet = embedded.api, simulate(2)
    bmcs = up(api, fleet, 2, hook=hook)
    if held:
        maintenance(api, True, bmcs[0])
    arguments = ["outage", "start", "work", "rack=r1", "--shutdown", "--force", "--yes"]

    ran = CliRunner().invoke(app, arguments, env=embedded.environment())

    assert "hook" in ran.stderr
    assert ran.stdout.splitlines()[-1].startswith(verdict)
    assert [bmc.power for bmc in bmcs] == ["On" if held else "Off", "Off"]
