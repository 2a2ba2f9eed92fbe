"""Planned work, crossed half-way with other requests."""

from contextlib import closing, contextmanager

import pytest

from rackspread.config.settings import Settings
from rackspread.control import automation
from rackspread.store.db.database import Database
from support.manifests import PXE, machine_set
from support.planned_work import becomes, probing, up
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


def test_the_end_of_an_outage_starts_no_server_whose_drift_was_only_recorded(api, simulate):
    by_hand, shut_down = up(api, simulate(2), 2, power_drift="record")
    by_hand.power = "Off"
    audit(api, "power")
    api.succeed("outages", {**RACK, "shutdown": True})

    api.ended(api.delete("outages/work"))

    assert (by_hand.power, shut_down.power) == ("Off", "On")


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
