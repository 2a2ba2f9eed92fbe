"""Planned work, crossed half-way with other requests."""

from contextlib import closing, contextmanager

import pytest

from rackspread.config.settings import Settings
from rackspread.control import automation
from rackspread.store.db.database import Database
from support.manifests import PXE, SLICE, machine_set
from support.planned_work import becomes, probing, reason, up
from support.scenarios import ONE_AT_A_TIME, audit, maintenance, serving, wait_until_waiting
from support.waiting import wait_for

ROLLOUT = "machine-sets/db/rollout"
REBOOT = {"action": "reboot"}
RACK = {"name": "work", "domains": {"rack": "r1"}}
EVERY_STOP = ("before_stop", None)


@pytest.fixture
def api(embedded):
    return embedded.api


@contextmanager
def resumed_afterwards(api):
    try:
        yield
    finally:
        api.post("resume")


@pytest.mark.parametrize("action", ["reprovision", "reboot"])
def test_a_rollout_leaves_out_a_server_that_is_adopted_meanwhile(api, simulate, hook, action):
    fleet = simulate(2)
    [ours] = up(api, fleet, hook=hook)
    [theirs] = [bmc for bmc in fleet.bmcs.values() if bmc is not ours]
    theirs.power = "On"
    api.run(machine_set(boot=PXE, hooks=["ask"]))
    hook.refusing.add(EVERY_STOP)
    rollout = api.post(ROLLOUT, {"action": action})
    hook.heard("before_stop")

    api.succeed("machine-sets/db/adopt", {"nodes": [theirs.name]})
    hook.refusing.clear()

    left_out = api.ended(rollout)["progress"]["left_out"]
    assert fleet.log.writes(theirs.name) == []
    assert left_out == {"db-1": "it was adopted after this rollout began"}
    api.succeed(ROLLOUT, {"action": action})
    assert fleet.log.resets(theirs.name) == ["GracefulShutdown", "On"]


def test_a_rollout_warns_of_an_adopted_server_that_it_may_reach_later(api, simulate):
    _, held = serving(api, simulate(2), 2, "adopted", boot=PXE)
    maintenance(api, True, held)

    [warning] = api.post(ROLLOUT, dry_run=True)["warnings"]

    assert warning.endswith("to the installer: db-0, db-1")


def test_pausing_automation_stops_no_server_that_a_rollout_was_asking_for(api, simulate, hook):
    fleet = simulate(1)
    up(api, fleet, hook=hook)
    hook.refusing.add(EVERY_STOP)
    rollout = api.post(ROLLOUT, REBOOT)
    hook.heard("before_stop")

    with resumed_afterwards(api):
        api.post("pause")
        hook.refusing.clear()
        wait_for(lambda: len(hook.points("db-0")) > 1, "the hook's next call")
        assert (hook.points("db-0"), fleet.log.writes()) == (["before_stop", "aborted"], [])

    assert api.ended(rollout)["progress"]["done"] == 1


@pytest.mark.parametrize("refusal", ["in POST", "unsupported"])
def test_a_paused_rollout_does_not_try_again_a_shutdown_that_was_refused(api, simulate, refusal):
    fleet = simulate(1)
    [bmc] = up(api, fleet)
    with fleet.hold(bmc.name, reset="GracefulShutdown") as stopping:
        rollout = api.post(ROLLOUT, REBOOT)
        stopping.wait()
        api.post(f"operations/{rollout['id']}/pause")
        if refusal == "in POST":
            bmc.quirks, bmc.power = ["Q21c"], "Off"
            bmc.power = "On"
        else:
            bmc.has_graceful_shutdown = False
        boots = len(bmc.boots)

    def parts():
        return [each for each in api.list("operations") if each["parent"] == rollout["id"]]

    wait_for(lambda: parts()[0]["finished_at"], "the part to end")
    assert (parts()[0]["error"]["code"], len(fleet.log.writes())) == ("superseded", 1)
    bmc.settle_seconds = 0
    api.post(f"operations/{rollout['id']}/resume")
    assert (api.ended(rollout)["state"], len(bmc.boots)) == ("succeeded", boots + 1)


def test_a_rollout_does_not_reboot_again_a_host_that_fails_after_its_turn(api, simulate):
    fleet = simulate(3, hosts=True)
    first, second, third = up(api, fleet, 3, ready=probing(fleet), disruption=ONE_AT_A_TIME)
    second.host.boot_seconds = 3600
    rollout = api.post(ROLLOUT, REBOOT)
    wait_for(lambda: len(second.boots) == 2, "the second reboot")

    first.host.hang()
    becomes(api, "down", "down", "up")
    second.host.recover()

    ended = api.ended(rollout)
    assert [len(bmc.boots) for bmc in (first, second, third)] == [2, 2, 1]
    assert ended["error"]["code"] == "disruption_budget"


def test_a_move_starts_no_server_that_an_outage_has_taken_meanwhile(api, simulate, hook):
    fleet = simulate(2)
    [old] = up(api, fleet, hook=hook)
    [new] = [bmc for bmc in fleet.bmcs.values() if bmc is not old]
    hook.refusing.add(EVERY_STOP)
    move = api.post("machines/db-0/move")
    hook.heard("before_stop")

    api.succeed("outages", {"name": "work", "domains": {"node": new.name}})
    hook.refusing.clear()

    assert api.ended(move)["state"] == "failed"
    assert fleet.log.writes() == []
    hook.heard("aborted")


def test_an_outage_shuts_down_a_server_that_is_off_only_for_its_reboot(api, simulate):
    fleet = simulate(1)
    [bmc] = up(api, fleet, boot=PXE)
    with fleet.hold(bmc.name, method="PATCH") as setting_the_boot:
        reboot = api.post("machines/db-0/reprovision", {})
        setting_the_boot.wait()
        outage = api.post("outages", {**RACK, "shutdown": True})

    assert [api.ended(each)["state"] for each in (outage, reboot)] == ["succeeded"] * 2
    assert bmc.power == "Off"


@pytest.mark.parametrize("meanwhile", ["nothing", "rename", "an earlier outage", "a later outage"])
def test_the_end_of_an_outage_starts_what_it_shut_down_and_no_recorded_drift(
    api, simulate, meanwhile
):
    by_hand, shut_down = up(api, simulate(2), 2, power_drift="record")
    by_hand.power = "Off"
    audit(api, "power")
    if meanwhile == "an earlier outage":
        api.succeed("outages", {**RACK, "name": "other"})
    api.succeed("outages", {**RACK, "shutdown": True})
    if meanwhile == "a later outage":
        api.succeed("outages", {**RACK, "name": "other"})
    if meanwhile == "rename":
        api.post(f"nodes/{by_hand.name}/rename", {"to": "renamed"})

    for outage in sorted(api.list("outages"), key=lambda each: each["since"]):
        assert api.ended(api.delete(f"outages/{outage['name']}"))["state"] == "succeeded"

    assert (by_hand.power, shut_down.power) == ("Off", "On")


@pytest.mark.parametrize("leaving", ["move", "scale down"])
@pytest.mark.parametrize("cause", ["outage", "power cut"])
def test_a_server_that_its_machine_has_left_is_not_started_when_power_returns(
    api, simulate, leaving, cause
):
    fleet = simulate(2)
    [old] = up(api, fleet, power_drift="restore")
    if cause == "outage":
        api.succeed("outages", {"name": "work", "domains": {"node": old.name}, "shutdown": True})
    old.power, old.unreachable = "Off", True
    if leaving == "move":
        api.act("machines/db-0/move", {"force": cause == "power cut"})
    else:
        api.act("machine-sets/db/scale", {"replicas": 0})
    api.come_to_rest()
    homes = {name: node for name, node in api.nodes_of("db").items() if node != old.name}
    assert len(homes) == (leaving == "move")
    fleet.log.clear()

    old.unreachable = False
    if cause == "outage":
        assert api.ended(api.delete("outages/work"))["state"] == "succeeded"
    audit(api, "power", "placement", "power")

    assert (fleet.log.resets(), api.nodes_of("db")) == ([], homes)


def test_an_outages_end_passes_over_a_server_whose_stop_is_under_way(api, simulate):
    fleet = simulate(1)
    [bmc] = up(api, fleet)
    api.succeed("outages", {**RACK, "shutdown": True})
    with fleet.hold(method="GET") as reading:
        api.post("machine-sets/db/scale", {"replicas": 0})
        reading.wait()
        ending = api.delete("outages/work")

    assert api.ended(ending)["state"] == "succeeded"
    api.come_to_rest()
    assert (bmc.power, api.nodes_of("db")) == ("Off", {})


def test_a_remedy_that_an_outage_interrupts_is_finished_by_its_end(impatient, simulate):
    api, fleet = impatient.api, simulate(1, hosts=True)
    limit = {"kind": "PowerLimit", "name": "slow", "topology_key": "rack", "max_starts": 1}
    api.apply({**limit, "window_seconds": 3600})
    [bmc] = up(api, fleet, ready=probing(fleet), remediate=True)
    bmc.host.hang()
    becomes(api, "down")
    api.post("audits/placement")
    wait_until_waiting(api, "slow")
    assert bmc.power == "Off"

    api.succeed("outages", RACK)
    api.come_to_rest()
    api.delete("power-limits/slow")
    api.ended(api.delete("outages/work"))

    becomes(api, "up")


@pytest.mark.parametrize(
    ("action", "ahead", "boots"),
    [("reprovision", "soft-off", 0), ("reprovision", "reprovision", 1), ("reboot", "reboot", 1)],
)
def test_a_rollout_neither_undoes_nor_repeats_a_request_that_is_ahead_of_it(
    api, simulate, hook, action, ahead, boots
):
    [bmc] = up(api, simulate(1), hook=hook)
    api.run(machine_set(hooks=["ask"], boot=PXE))
    hook.refusing.add(EVERY_STOP)
    if ahead == "reprovision":
        api.post("machines/db-0/reprovision")
    else:
        api.power(bmc.name, ahead)
    hook.heard("before_stop")
    rollout = api.post(ROLLOUT, {"action": action})
    wait_for(lambda: api.list("operations", parent=rollout["id"]), "the rollout's part")

    hook.refusing.clear()

    ended = api.ended(rollout)
    assert (ended["state"], ended["progress"]["done"]) == ("succeeded", boots)
    assert len(bmc.boots) - 1 == boots


def test_a_set_that_is_protected_meanwhile_is_not_reprovisioned_though_it_is_off(api, simulate):
    fleet = simulate(1)
    [bmc] = up(api, fleet, boot=PXE)
    api.succeed(f"nodes/{bmc.name}/power", {"action": "off"})
    with fleet.hold(method="GET") as reading:
        reprovision = api.post("machines/db-0/reprovision")
        reading.wait()
        api.apply(machine_set(boot=PXE, protected=True))

    assert (api.ended(reprovision)["error"]["code"], bmc.power) == ("protected", "Off")


def test_after_an_outage_a_host_is_up_only_once_it_has_answered(api, simulate):
    fleet = simulate(2, hosts=True)
    _, still_booting = up(api, fleet, 2, ready=probing(fleet, failures=10_000))
    api.succeed("outages", RACK)
    still_booting.host.hang()

    api.ended(api.delete("outages/work"))

    assert api.status("machines", "db-1")["availability"] == "down"
    becomes(api, "up", "down")
    still_booting.host.recover()
    becomes(api, "up", "up")


def test_forcing_one_machine_out_skips_the_hooks_of_no_other(api, simulate, hook):
    fleet = simulate(3)
    bmcs = dict(zip(["db-0", "db-1", "db-2"], up(api, fleet, 3, hook=hook), strict=True))
    hook.refusing.add(EVERY_STOP)
    scale = api.post("machine-sets/db/scale", {"replicas": 2, "remove": ["db-2"]})
    hook.heard("before_stop", "db-2")

    forced = api.delete("machines/db-0", force=True)

    wait_for(lambda: bmcs["db-0"].power == "Off", "the forced machine to stop")
    assert api.status("machines", "db-2")["phase"] == "running"
    assert hook.points("db-0") == []
    hook.refusing.clear()
    assert [api.ended(each)["state"] for each in (scale, forced)] == ["succeeded"] * 2
    api.come_to_rest()
    assert list(api.nodes_of("db")) == ["db-1"]


def test_what_a_hook_agreed_to_in_a_backup_is_asked_again(embedded, api, simulate, hook):
    fleet = simulate(2)
    up(api, fleet, 2, hook=hook)
    hook.refusing.add(("before_stop", "db-1"))
    scale = api.post("machine-sets/db/scale", {"replicas": 0})
    hook.heard("before_stop", "db-1", times=5)
    wait_until_waiting(api, "hook ask to let db-1 stop")

    settings = Settings(data_dir=embedded.settings["data_dir"])
    with resumed_afterwards(api), closing(Database(settings)) as database:
        with database.write() as tx:
            automation.pause_after_restore(tx)
        hook.refusing = {("before_stop", "db-0")}

    wait_for(lambda: fleet.log.writes() or hook.bodies("before_stop", "db-0")[1:], "the resume")
    assert fleet.log.writes() == []
    hook.refusing.clear()
    assert api.ended(scale)["state"] == "succeeded"


@pytest.mark.parametrize("stop", ["reboot", "scale down"])
def test_a_cancelled_stop_does_not_bring_back_a_machine_that_was_not_back(
    api, simulate, hook, stop
):
    [bmc] = up(api, simulate(1), hook=hook)
    hook.refusing.add(("after_start", None))
    api.succeed(f"nodes/{bmc.name}/power", {"action": "reboot"})
    hook.heard("after_start")
    hook.refusing.add(EVERY_STOP)
    if stop == "reboot":
        second = api.power(bmc.name, "reboot")
    else:
        second = api.post("machine-sets/db/scale", {"replicas": 0})
    wait_until_waiting(api, "hook ask to let db-0 stop")

    api.post(f"operations/{second['id']}/cancel")

    assert api.ended(second)["state"] == "cancelled"
    assert "hook" in reason(api, "db-0")
    wait_for(lambda: hook.points("db-0")[-2:] == ["aborted", "after_start"], "the owed call")
    assert "hook" in reason(api, "db-0")
    assert hook.heard("after_start")["action"] == "on"
    hook.refusing.clear()
    becomes(api, "up")


def test_a_hook_that_has_stopped_the_probed_service_hears_of_a_cancel(api, simulate, hook):
    fleet = simulate(1, hosts=True)
    [bmc] = up(api, fleet, hook=hook, ready=probing(fleet))
    hook.refusing.add(("after_start", None))
    api.succeed(f"nodes/{bmc.name}/power", {"action": "reboot"})
    hook.heard("after_start")
    hook.refusing.add(EVERY_STOP)
    second = api.power(bmc.name, "reboot")
    hook.heard("before_stop", times=2)
    bmc.host.hang()
    wait_for(lambda: "hook" not in reason(api, "db-0"), "the probes to fail")

    api.post(f"operations/{second['id']}/cancel")

    hook.heard("aborted")


def test_a_reboot_that_is_cancelled_once_sent_waits_for_after_start(api, simulate, hook):
    fleet = simulate(1)
    [bmc] = up(api, fleet, hook=hook)
    hook.refusing |= {("aborted", None), ("after_start", None)}
    with fleet.hold(bmc.name, reset="On") as held:
        reboot = api.power(bmc.name, "reboot")
        held.wait()
        api.post(f"operations/{reboot['id']}/cancel")

    assert api.ended(reboot)["state"] == "cancelled"
    api.audit("power")
    hook.refusing.remove(("aborted", None))
    hook.heard("after_start")
    assert hook.points("db-0") == ["before_stop", "aborted", "after_start"]
    assert "hook" in reason(api, "db-0")
    hook.refusing.clear()
    becomes(api, "up")


def test_a_hook_that_was_removed_during_a_scale_down_keeps_no_machine_down(api, simulate, hook):
    [bmc] = up(api, simulate(1), hook=hook)
    hook.refusing.add(("after_start", None))
    api.succeed(f"nodes/{bmc.name}/power", {"action": "reboot"})
    hook.heard("after_start")
    hook.refusing.add(EVERY_STOP)
    api.apply(machine_set(replicas=0, hooks=["ask"]))
    wait_until_waiting(api, "hook ask to let db-0 stop")
    api.post("pause")
    with resumed_afterwards(api):
        api.apply(machine_set(replicas=0))
        api.apply(machine_set(replicas=1))

    hook.heard("aborted")
    becomes(api, "up")


def test_removing_a_hook_wakes_the_scale_down_that_waits_for_it(api, simulate, hook):
    up(api, simulate(1), hook=hook)
    hook.refusing.add(EVERY_STOP)
    [shrinking] = api.apply(machine_set(replicas=0, hooks=["ask"]))["operations"]
    wait_until_waiting(api, "it answered 202")

    api.apply(machine_set(replicas=0))

    # Left asleep, it would look again after 30 s.
    assert api.ended(shrinking, seconds=20)["state"] == "succeeded"


def test_a_machine_that_leaves_is_owed_no_start(api, simulate, hook):
    [bmc] = up(api, simulate(1), hook=hook)
    bmc.has_graceful_shutdown = False
    hook.refusing.add(("aborted", None))
    assert api.ended(api.power(bmc.name, "soft-off"))["state"] == "failed"
    hook.heard("aborted")
    bmc.has_graceful_shutdown = True
    api.ended(api.delete("machine-sets/db", force=True))

    api.run(machine_set(replicas=1))

    becomes(api, "up")


def test_a_reboot_of_a_machine_that_was_not_back_takes_no_budget(api, simulate, hook):
    first, second = up(api, simulate(2), 2, hook=hook, disruption=ONE_AT_A_TIME)
    hook.refusing.add(("after_start", None))
    api.succeed(f"nodes/{first.name}/power", {"action": "reboot"})
    hook.heard("after_start")
    maintenance(api, True, second)

    api.succeed(f"nodes/{first.name}/power", {"action": "reboot"})

    assert hook.bodies("aborted") == []


def test_a_shared_machine_that_is_forced_out_mid_drain_has_its_stop_aborted(api, simulate, hook):
    fleet = simulate(1)
    api.run(
        *fleet.manifests(), SLICE, hook.manifest(), machine_set("db", 2, "slice", hooks=["ask"])
    )
    becomes(api, "up", "up")
    hook.refusing.add(EVERY_STOP)
    reboot = api.power("r1-n1", "reboot")
    hook.heard("before_stop", "db-1")

    api.ended(api.delete("machines/db-1", force=True))
    hook.heard("before_stop", "db-0", times=len(hook.bodies("before_stop", "db-0")) + 3)
    assert hook.bodies("aborted") == []
    api.post(f"operations/{reboot['id']}/cancel")

    hook.heard("aborted", "db-0")
    hook.heard("aborted", "db-1")


def test_a_reboot_does_not_wait_for_ever_for_another_operations_stop(own_site, simulate, hook):
    api, fleet = own_site(disruption_wait_seconds=0.5).api, simulate(1)
    [bmc] = up(api, fleet, hook=hook)
    hook.refusing.add(EVERY_STOP)
    scale = api.post("machine-sets/db/scale", {"replicas": 0})
    hook.heard("before_stop")

    error = api.ended(api.power(bmc.name, "reboot"), 30)["error"]

    assert (error["code"], scale["id"] in error["message"]) == ("in_use", True)
    assert (fleet.log.writes(), api.status("nodes", bmc.name)["fault"]) == ([], None)
