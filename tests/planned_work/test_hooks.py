"""Every planned stop asks the set's hooks first."""

import pytest

from support.manifests import PXE, SLICE, WHOLE, machine_set, node
from support.planned_work import HookEndpoint, becomes, probing, reason, up
from support.scenarios import (
    ONE_AT_A_TIME,
    acting_as,
    audit,
    availability,
    cases,
    maintenance,
    only_on,
    power_request,
    wait_until_waiting,
)
from support.waiting import wait_for

SOON = {"timeout_seconds": 0.3}
EVERY_STOP = ("before_stop", None)
WAYS = {
    "off": "off",
    "reboot": "reboot",
    "reprovision": "reprovision",
    "scale": "release",
    "apply": "release",
    "delete machine": "release",
    "delete set": "release",
    "move": "move",
    "drain": "move",
}
"""Each way to stop db-0, and the action that its hooks are told."""


def stop(api, way, bmc, force=False):
    """Returns the operation."""
    body = {"force": force}
    if way in ("off", "reboot"):
        return api.power(bmc.name, way, **body)
    if way == "apply":
        # It lifts the guard too, which must not let it pass.
        [id] = (applied := api.apply(machine_set(replicas=0), **body))["operations"]
        return {"id": id, "warnings": applied["warnings"]}
    if way.startswith("delete"):
        return api.delete("machines/db-0" if "machine" in way else "machine-sets/db", **body)
    path, more = {
        "scale": ("machine-sets/db/scale", {"replicas": 0}),
        "drain": ("drain", {"nodes": [bmc.name]}),
    }.get(way, (f"machines/db-0/{way}", {}))
    return api.post(path, {**body, **more})


@cases("way", ("move",), *((way,) for way in WAYS if way != "move"))
def test_no_bmc_is_touched_until_the_hook_agrees(api, simulate, hook, way):
    fleet = simulate(2, hosts=True)
    [bmc] = up(api, fleet, hook=hook, boot=PXE)
    hook.refusing.add(EVERY_STOP)

    operation = stop(api, way, bmc)

    body = hook.heard("before_stop", times=3)
    [waiting] = wait_until_waiting(api, "hook ask to let db-0 stop: it answered 202")
    assert body == {
        "point": "before_stop",
        "machine": "db-0",
        "machine_set": "db",
        "node": bmc.name,
        "host": bmc.host.address,
        "action": WAYS[way],
        "operation": waiting["id"],
    }
    audit_without_waiting(api)
    assert (fleet.log.writes(), availability(api)) == ([], ["down"])

    hook.refusing.clear()
    assert api.ended(operation)["state"] == "succeeded"
    api.come_to_rest()
    assert fleet.log.resets(bmc.name)[0] in ("ForceOff", "GracefulShutdown")
    if way == "off":
        assert hook.points("db-0") == ["before_stop"]
        api.succeed(*power_request("on", "alone", bmc))
    if WAYS[way] == "release":
        assert hook.points("db-0") == ["before_stop"]
    else:
        becomes(api, "up")
        assert hook.points("db-0") == ["before_stop", "after_start"]
        assert hook.heard("after_start")["node"] == api.nodes_of("db")["db-0"]


def audit_without_waiting(api):
    for name in ("power", "placement", "housekeeping"):
        api.audit(name)


@cases("way", ("scale",), *((way,) for way in WAYS if way != "scale"))
def test_a_hook_that_never_agrees_fails_the_stop_for_good(api, simulate, hook, way):
    fleet = simulate(2)
    [bmc] = up(api, fleet, hook=hook, boot=PXE, timing=SOON)
    hook.refusing.add(EVERY_STOP)

    failed = api.ended(stop(api, way, bmc))

    assert (failed["state"], failed["error"]["code"]) == ("failed", "hook_timeout")
    assert "hook ask did not agree in 0.3 s: it answered 202" in failed["error"]["message"]
    hook.heard("aborted")
    hook.refusing.clear()
    audit(api, "power", "placement", "housekeeping")
    assert hook.points("db-0") == ["before_stop", "aborted"]
    assert (fleet.log.writes(), availability(api)) == ([], ["up"])
    found = api.get("machine-sets/db")
    assert (found["replicas"], found["status"]["deleting"]) == (1, False)
    assert api.wait_for_event("hook.timed_out")["data"]["point"] == "before_stop"


@cases("way", ("reboot",), ("scale",), ("delete set",), ("drain",), ("reprovision",))
def test_a_cancel_tells_the_hook_and_stops_nothing(api, simulate, hook, way):
    fleet = simulate(2)
    [bmc] = up(api, fleet, hook=hook, boot=PXE)
    hook.refusing.add(EVERY_STOP)
    operation = stop(api, way, bmc)
    hook.heard("before_stop")

    api.post(f"operations/{operation['id']}/cancel")

    hook.heard("aborted")
    hook.refusing.clear()
    audit(api, "placement")
    assert hook.points("db-0") == ["before_stop", "aborted"]
    assert (fleet.log.writes(), availability(api)) == ([], ["up"])


@pytest.mark.parametrize("way", WAYS)
def test_force_skips_the_hooks_and_says_so(embedded, simulate, hook, way):
    api, fleet = embedded.api, simulate(2)
    [bmc] = up(api, fleet, hook=hook, boot=PXE)
    hook.refusing |= {EVERY_STOP, ("after_start", None)}

    operation = stop(api, way, bmc, force=True)

    assert operation["warnings"] == ["force skips the hooks of set db: ask"]
    assert api.ended(operation)["state"] == "succeeded"
    api.come_to_rest()
    assert fleet.log.resets(bmc.name)
    assert hook.bodies("before_stop") == []


def test_a_hook_is_asked_only_once_the_budget_is_granted(api, simulate, hook):
    fleet = simulate(2, hosts=True)
    fields = {"disruption": ONE_AT_A_TIME, "ready": probing(fleet)}
    first, second = up(api, fleet, 2, hook=hook, **fields)
    first.host.boot_seconds = 3600
    hook.refusing |= {("before_stop", "db-0"), ("after_start", "db-0")}
    one = api.power(first.name, "reboot")
    hook.heard("before_stop", "db-0")

    other = api.power(second.name, "reboot")
    wait_until_waiting(api, "disruption budget")
    hook.refusing.remove(("before_stop", "db-0"))
    api.ended(one)
    assert hook.bodies("after_start") == []
    first.host.recover()
    hook.heard("after_start", "db-0", times=5)

    assert "hooks have not agreed that it is back: it answered 202" in reason(api, "db-0")
    assert hook.points("db-1") == []
    hook.refusing.clear()
    assert api.ended(other)["state"] == "succeeded"


@only_on("embedded")
def test_the_budget_is_checked_again_when_the_hook_has_agreed(api, simulate, hook):
    fleet = simulate(2, hosts=True)
    fields = {"disruption": ONE_AT_A_TIME, "ready": probing(fleet)}
    first, second = up(api, fleet, 2, hook=hook, **fields)
    hook.refusing.add(EVERY_STOP)
    reboot = api.power(first.name, "reboot")
    hook.heard("before_stop")
    second.host.hang()
    becomes(api, "down", "down")

    hook.refusing.clear()

    assert api.ended(reboot)["error"]["code"] == "disruption_budget"
    hook.heard("aborted")
    assert fleet.log.writes() == []


@only_on("embedded")
def test_hooks_are_asked_in_order_and_all_that_were_asked_hear_of_an_abort(api, simulate, hook):
    with HookEndpoint() as second, HookEndpoint() as third:
        api.apply(second.manifest("second", **SOON), third.manifest("third"))
        [bmc] = up(api, simulate(1), hook=hook, hooks=["ask", "second", "third"])
        second.calls.clear()
        third.calls.clear()
        second.refusing.add(EVERY_STOP)

        assert api.act(*power_request("off", "alone", bmc))["error"]["code"] == "hook_timeout"

        assert hook.heard("aborted") == second.heard("aborted")
        assert hook.calls[0].at < second.calls[0].at
        assert third.calls == []


@only_on("embedded")
def test_shared_machines_are_asked_for_too(api, simulate, hook):
    fleet = simulate(1)
    web = machine_set("web", 2, "slice", hooks=["ask"])
    api.run(*fleet.manifests(), hook.manifest(), SLICE, web)
    hook.heard("after_start", times=2)
    hook.refusing.add(("before_stop", "web-1"))
    reboot = api.power("r1-n1", "reboot")
    hook.heard("before_stop", "web-1", times=3)
    assert fleet.log.resets() == ["On"]
    scale = api.post("machine-sets/web/scale", {"replicas": 1, "remove": ["web-1"]})
    wait_until_waiting(api, f"operation {reboot['id']}")

    hook.refusing.clear()

    assert [api.ended(each)["state"] for each in (reboot, scale)] == ["succeeded"] * 2
    assert hook.heard("before_stop", "web-1")["action"] == "release"
    assert list(api.nodes_of("web")) == ["web-0"]


@only_on("embedded")
def test_a_set_that_waits_for_its_hook_keeps_its_nodes_and_holds_up_no_other(api, hook):
    items = [node("a"), node("b"), node("c"), WHOLE, hook.manifest()]
    api.run(*items, machine_set(replicas=2, hooks=["ask"]))
    hook.refusing.add(EVERY_STOP)

    shrink, grow = api.apply(machine_set(hooks=["ask"]), machine_set("web", 2))["operations"]

    assert api.ended(grow)["result"]["pending"] == 1
    hook.refusing.clear()
    assert api.ended(shrink)["state"] == "succeeded"
    api.settled("web")


@only_on("embedded")
def test_growing_again_calls_off_a_scale_down_but_undoes_no_named_removal(api, simulate, hook):
    fleet = simulate(3)
    up(api, fleet, 2, hook=hook)
    hook.refusing.add(EVERY_STOP)
    api.post("machine-sets/db/scale", {"replicas": 1})
    going = hook.heard("before_stop")["machine"]

    api.succeed("machine-sets/db/scale", {"replicas": 2})

    hook.heard("aborted", going)
    api.come_to_rest()
    removal = api.delete("machines/db-0")
    refusal = api.refused("POST", "machine-sets/db/scale", {"replicas": 2})
    assert "cannot grow while its hooks are asked about removing db-0" in refusal["detail"]
    assert fleet.log.writes() == []
    hook.refusing.clear()
    api.ended(removal)
    assert list(api.settled("db") and api.nodes_of("db")) == ["db-1"]


@only_on("embedded")
def test_maintenance_ends_a_reboot_that_waits_for_its_hook(api, simulate, hook):
    fleet = simulate(1)
    [bmc] = up(api, fleet, hook=hook)
    hook.refusing.add(EVERY_STOP)
    reboot = api.power(bmc.name, "reboot")
    wait_until_waiting(api, "hook ask")

    maintenance(api, True, bmc)

    assert api.ended(reboot)["error"]["code"] == "maintenance"
    hook.heard("aborted")
    assert fleet.log.writes() == []


@only_on("embedded")
def test_a_pause_halts_the_asking_of_a_move(api, simulate, hook):
    fleet = simulate(2)
    up(api, fleet, hook=hook)
    hook.refusing.add(EVERY_STOP)
    move = api.post("machines/db-0/move")
    hook.heard("before_stop", times=2)
    api.post("pause")
    try:
        audit_without_waiting(api)
        asked = len(hook.calls)
        audit_without_waiting(api)
        assert len(hook.calls) == asked
        hook.refusing.clear()
    finally:
        api.post("resume")
    assert api.ended(move)["state"] == "succeeded"


@cases("way_out", ("ready",), ("drop the hook",))
def test_a_machine_stays_down_if_its_hook_never_agrees_that_it_is_back(
    api, simulate, hook, way_out
):
    [bmc] = up(api, simulate(1), hook=hook, timing=SOON)
    hook.refusing.add(("after_start", None))
    api.succeed(*power_request("reboot", "alone", bmc))

    api.wait_for_event("machineset.degraded")

    assert "hook ask did not agree in 0.3 s" in reason(api, "db-0")
    if way_out == "ready":
        hook.refusing.clear()
        api.post("machines/db-0/ready")
    else:
        api.place(machine_set())
    api.wait_for_event("machineset.recovered")


@only_on("embedded")
def test_a_server_that_will_not_stop_is_reported_as_aborted(api, simulate, hook):
    [bmc] = up(api, simulate(1), hook=hook)
    bmc.has_graceful_shutdown = False

    assert api.act(*power_request("soft-off", "alone", bmc))["state"] == "failed"

    hook.heard("after_start")
    assert hook.points("db-0") == ["before_stop", "aborted", "after_start"]
    becomes(api, "up")


@only_on("embedded")
def test_a_hook_that_hangs_delays_no_other(api, simulate, hook):
    with HookEndpoint() as hanging:
        slow = machine_set("slow", 100, hooks=["hanging"], selector={"kind": "bare"})
        hanging.open.clear()
        bare = [node(f"n{number}", kind="bare") for number in range(100)]
        api.run(*bare, WHOLE, hanging.manifest("hanging"), slow)
        hanging.heard("after_start", times=64)
        [bmc] = up(api, simulate(1), hook=hook)

        api.succeed(*power_request("reboot", "alone", bmc))

        assert hanging.accepted == []


@only_on("embedded")
def test_deleting_a_hook_names_the_machines_that_it_may_leave_drained(api, simulate, hook):
    [bmc] = up(api, simulate(1), hook=hook)
    api.succeed(*power_request("off", "alone", bmc))
    hook.refusing.add(("aborted", None))
    api.place(machine_set())

    [warning] = api.delete("hooks/ask")["warnings"]

    assert warning.startswith("hook ask had not finished with db-0")


def test_only_an_admin_sets_a_hook_and_nobody_reads_its_secret(site, hook):
    api, manifest = site.api, hook.manifest()
    api.run(manifest, WHOLE, machine_set(replicas=0, hooks=["ask"]))
    shown = api.get("hooks/ask")

    assert manifest["secret"] not in str([shown, api.events(), api.list("operations"), site.output])
    with acting_as(site, "operator") as operator:
        assert operator.apply(shown)["items"][0]["result"] == "unchanged"
        moved = {**shown, "url": f"{hook.url}/other"}
        assert operator.refused("POST", "apply", {"items": [moved]})["status"] == 403
    assert "MachineSet db names it in hooks" in api.refused("DELETE", "hooks/ask")["detail"]
    misspelt = machine_set(hooks=["aks"])
    assert "hook aks was not found" in api.refused("POST", "apply", {"items": [misspelt]})["detail"]


@pytest.mark.integration
def test_a_call_survives_the_death_of_its_worker(own_site, simulate, hook):
    site, fleet = own_site(distributed=True, workers=1), simulate(1)
    [bmc] = up(site.api, fleet, hook=hook)
    hook.open.clear()
    reboot = site.api.power(bmc.name, "reboot")
    hook.heard("before_stop")

    site.workers[0].kill()
    hook.open.set()
    site.start_worker()

    assert site.api.ended(reboot)["state"] == "succeeded"
    first, again = hook.calls[:2]
    assert (first.body, first.headers["webhook-id"]) == (again.body, again.headers["webhook-id"])
    assert fleet.log.resets() == ["ForceOff", "On"]


@pytest.mark.integration
def test_a_hook_whose_secret_is_lost_is_never_called_unsigned(own_site, simulate, hook):
    site = own_site()
    [bmc] = up(site.api, fleet := simulate(1), hook=hook)
    site.server.terminate()
    site.settings["secret_key"] = "another-key-altogether"
    assert site.run("migrate", "--forget-passwords").returncode == 0
    site.start_server()
    site.api.apply(*fleet.manifests(), hook.manifest(secret=None, timeout_seconds=600))

    reboot = site.api.power(bmc.name, "reboot")

    wait_until_waiting(site.api, "its secret is lost")
    assert hook.calls == []
    site.api.apply(hook.manifest())
    assert site.api.ended(reboot)["state"] == "succeeded"
    wait_for(lambda: hook.points("db-0") == ["before_stop", "after_start"], "both calls")
