"""What was checked when a change was planned is checked again at each step."""

import pytest

from support.manifests import PXE, WHOLE, apart, machine_set, rack_of
from support.node_groups import powered
from support.scenarios import (
    ONE_AT_A_TIME,
    UNTIL_READY,
    audit,
    cases,
    conditions,
    maintenance,
    only_on,
    power_request,
    serving,
    silence,
    wait_until_waiting,
)
from support.waiting import wait_for


def drain_of(*bmcs, **fields):
    return "drain", {"nodes": [bmc.name for bmc in bmcs], **fields}


def assert_nothing_moved(api, fleet, old):
    """The machines run where they did and nowhere else, and no audit changes that."""
    audit(api, "power", "placement")
    assert powered(fleet) == sorted(bmc.name for bmc in old)
    assert list(api.nodes_of("db").values()) == [bmc.name for bmc in old]
    assert [fleet.log.transitions(bmc.name) for bmc in old] == [[]] * len(old)
    assert api.status("machine-sets", "db")["running"] == len(old)


@cases(
    "news, origin",
    ("maintenance", "started"),
    ("maintenance", "adopted"),
    ("silence", "started"),
    ("protection", "started"),
)
def test_a_drain_goes_back_when_its_old_servers_can_no_longer_be_stopped(
    api, simulate, news, origin
):
    fleet = simulate(4)
    old = serving(api, fleet, 2, origin, disruption=ONE_AT_A_TIME)

    with fleet.hold(reset="On") as first_start:
        drain = api.post(*drain_of(*old))
        started = first_start.wait()
        if news == "maintenance":
            maintenance(api, True, *old)
        elif news == "protection":
            api.apply(machine_set(replicas=2, disruption=ONE_AT_A_TIME, protected=True))
        else:
            for bmc in old:
                bmc.unreachable = True
            api.audit("power")
    ended = api.ended(drain)
    api.come_to_rest()

    assert (ended["state"], ended["result"]["moves"]) == ("failed", [])
    assert {write.node for write in fleet.log.writes()} == {started}
    for bmc in old:
        bmc.unreachable = False
    maintenance(api, False, *old)
    assert_nothing_moved(api, fleet, old)


@only_on("impatient")
@pytest.mark.parametrize("fault", ["unreachable", "ignores_power"])
def test_a_move_goes_back_when_its_old_server_turns_out_not_to_stop(api, simulate, fault):
    fleet = simulate(2)
    [old] = serving(api, fleet)
    setattr(old, fault, True)

    move = api.act("machines/db-0/move")
    api.come_to_rest()

    assert (move["state"], powered(fleet)) == ("failed", [old.name])
    setattr(old, fault, False)
    assert_nothing_moved(api, fleet, [old])


@only_on("impatient")
@pytest.mark.parametrize("obeyed", [True, False])
def test_a_move_whose_shutdown_went_unanswered_keeps_the_one_copy_that_a_reading_allows(
    api, simulate, obeyed
):
    fleet = simulate(2)
    [old] = serving(api, fleet)
    with fleet.hold(old.name, reset="GracefulShutdown", after=obeyed) as shutdown:
        move = api.post("machines/db-0/move")
        shutdown.wait()
        old.unreachable = True
        shutdown.drop()
    assert api.ended(move)["state"] == "failed"
    audit(api, "power", "placement")
    assert fleet.bmcs["r1-n2"].power == "On"
    fleet.log.clear()

    old.unreachable = False
    wait_for(
        lambda: audit(api, "power", "placement") or not api.status("machines", "db-0")["leaving"],
        "the machine to have one node",
    )

    assert fleet.log.writes(old.name) == []
    assert powered(fleet) == [api.nodes_of("db")["db-0"]] == ["r1-n2" if obeyed else old.name]


@only_on("impatient")
@pytest.mark.parametrize("obeyed", [True, False])
def test_maintenance_begun_while_a_move_shuts_down_its_old_server_leaves_one_copy(
    api, simulate, obeyed
):
    fleet = simulate(2)
    [old] = serving(api, fleet)
    old.ignores_graceful_shutdown = not obeyed

    with fleet.hold(old.name, reset="GracefulShutdown") as shutdown:
        move = api.post("machines/db-0/move")
        shutdown.wait()
        maintenance(api, True, old)
    api.ended(move)
    wait_for(lambda: audit(api, "power", "placement") or len(powered(fleet)) == 1, "one copy")
    maintenance(api, False, old)
    audit(api, "power", "placement")

    assert fleet.log.resets(old.name) == ["GracefulShutdown"]
    assert powered(fleet) == [api.nodes_of("db")["db-0"]] == ["r1-n2" if obeyed else old.name]


@only_on("embedded")
def test_a_forced_drain_leaves_a_server_in_maintenance_on_and_says_so(api, simulate):
    fleet = simulate(2)
    [old] = serving(api, fleet)
    with fleet.hold(reset="On") as start:
        drain = api.post(*drain_of(old, force=True))
        start.wait()
        maintenance(api, True, old)

    assert api.ended(drain)["state"] == "succeeded"

    assert conditions(api, old) == {"second_copy"}
    maintenance(api, False, old)
    audit(api, "power", "placement")
    assert (fleet.log.writes(old.name), len(powered(fleet))) == ([], 2)


@cases("command, origin", ("drain", "started"), ("move", "adopted"))
def test_no_second_copy_starts_beside_a_server_whose_bmc_is_silent(api, simulate, command, origin):
    fleet = simulate(2)
    [old] = serving(api, fleet, 1, origin)
    silence(api, old)
    request = drain_of(old) if command == "drain" else ("machines/db-0/move", {})

    preview = api.post(*request, dry_run=True)
    ended = api.act(*request)

    assert (ended["state"], fleet.log.writes()) == ("failed", [])
    assert (preview["steps"], preview["stops"]) == ([], [])
    assert "db-0" in preview["refusals"][0]["message"]


@only_on("embedded")
@pytest.mark.parametrize("excuse", ["seen off", "forced"])
def test_a_server_whose_bmc_is_silent_is_drained_if_seen_off_or_forced(api, simulate, excuse):
    fleet = simulate(2)
    [old] = serving(api, fleet)
    if excuse == "seen off":
        api.succeed(*power_request("off", "alone", old))
    silence(api, old)
    request = drain_of(old, force=excuse == "forced")

    assert api.post(*request, dry_run=True)["refusals"] == []
    api.act(*request)
    api.come_to_rest()

    new = api.nodes_of("db")["db-0"]
    assert (new, fleet.log.resets(new)) == ("r1-n2", ["On"])
    assert api.status("machines", "db-0")["phase"] == "running"


@only_on("embedded")
def test_a_rolling_reboot_does_not_reach_a_node_whose_maintenance_began_meanwhile(api, simulate):
    fleet = simulate(2)
    bmcs = serving(api, fleet, 2, disruption=UNTIL_READY)
    roll = api.post(*power_request("reboot", "rolling", *bmcs))
    [waiting] = wait_until_waiting(api, "budget")
    [done] = wait_for(
        lambda: api.list("operations", parent=roll["id"], state="succeeded"), "the first reboot"
    )

    maintenance(api, True, fleet.bmcs[waiting["target"]])
    [machine] = api.status("nodes", done["target"])["machines"]
    api.post(f"machines/{machine}/ready")
    api.ended(roll)

    assert fleet.log.writes(waiting["target"]) == []
    part = api.ended(waiting)
    assert (part["state"], part["error"]["code"]) == ("cancelled", "maintenance")


@only_on("embedded")
def test_a_reprovision_that_waits_its_turn_is_refused_once_its_set_is_protected(api, simulate):
    fleet, fields = simulate(2), {"disruption": UNTIL_READY, "boot": PXE}
    rebooted, waiting = serving(api, fleet, 2, **fields)
    api.succeed(*power_request("reboot", "alone", rebooted))
    reprovision = api.post("machines/db-1/reprovision")
    wait_until_waiting(api, "budget")

    api.apply(machine_set(replicas=2, protected=True, **fields))
    api.post("machines/db-0/ready")

    assert api.ended(reprovision)["error"]["code"] == "protected"
    assert fleet.log.writes(waiting.name) == []


def test_a_slow_boot_setting_does_not_let_two_starts_into_one_window(own_site, simulate):
    api, fleet = own_site(bmc_request_seconds=1, power_timeout_seconds=60).api, simulate(2)
    limit = {"kind": "PowerLimit", "name": "racks", "topology_key": "rack"}
    api.apply(*fleet.manifests(), WHOLE, {**limit, "max_starts": 1, "window_seconds": 1})
    with fleet.hold(method="POST", path="InsertMedia") as insertion:
        api.apply(machine_set(boot={"image": "http://127.0.0.1:9/installer.iso"}))
        slow = fleet.bmcs[insertion.wait()]
        # Each request is in time, but together they take longer than one may.
        slow.latency_seconds = 0.7
    [other] = set(fleet.bmcs) - {slow.name}

    start = api.power(other, "on")
    wait_for(fleet.log.resets, "the first start")
    slow.latency_seconds = 0

    assert api.ended(start)["state"] == "succeeded"
    api.settled("db")
    first, second = (change.time for change in fleet.log.transitions())
    assert second - first >= 1


def end_badly(api, ending, move, bmc):
    """Makes a move end as `cancelled` or `failed`, while its power-on of `bmc` is held."""
    if ending == "cancelled":
        api.post(f"operations/{move['id']}/cancel")
    else:
        bmc.read_only = True


def assert_in_separate_racks(api, fleet, machines):
    api.come_to_rest()
    api.settled("db")
    api.come_to_rest()
    assert sorted(api.nodes_of("db").values()) == powered(fleet)
    assert len(set(map(rack_of, powered(fleet)))) == machines
    assert api.status("machine-sets", "db")["violations"] == []


@cases("ending", ("cancelled",), ("failed",))
def test_a_new_machine_never_takes_the_rack_that_a_moving_one_returns_to(api, simulate, ending):
    fleet = simulate(4, nodes_per_rack=2)
    api.apply(apart())
    [old] = serving(api, fleet, affinity_groups=["apart"])
    assert old.rack == "r1"

    with fleet.hold("r2-n1", reset="On") as start:
        move = api.post("machines/db-0/move", {"to": "r2-n1"})
        start.wait()
        api.act("machine-sets/db/scale", {"replicas": 2})
        end_badly(api, ending, move, fleet.bmcs["r2-n1"])

    assert api.ended(move)["state"] == ending
    assert_in_separate_racks(api, fleet, 2)
    assert fleet.log.writes("r1-n2") == []


@cases("ending", ("failed",), ("cancelled",))
def test_a_move_into_a_rack_goes_back_with_the_move_out_of_it(api, simulate, ending):
    fleet = simulate(6, nodes_per_rack=2)
    api.apply(apart())
    follower, leader = serving(api, fleet, 2, affinity_groups=["apart"])
    assert (follower.name, leader.name) == ("r1-n1", "r2-n1")

    with fleet.hold("r3-n1", reset="On") as start:
        out = api.post("machines/db-1/move", {"to": "r3-n1"})
        start.wait()
        into = api.post("machines/db-0/move", {"to": "r2-n2"})
        wait_for(lambda: fleet.log.resets("r2-n2"), "the second move's new copy")
        end_badly(api, ending, out, fleet.bmcs["r3-n1"])

    assert [api.ended(each)["state"] for each in (out, into)] == [ending, "failed"]
    assert_in_separate_racks(api, fleet, 2)
    assert fleet.log.writes(follower.name) == fleet.log.writes(leader.name) == []
