"""Power actions, and BMCs that do not do as they are told."""

import pytest

from support.manifests import WHOLE, machine_set, node
from support.waiting import wait_for


@pytest.mark.parametrize(
    ("before", "action", "sent", "after"),
    [
        ("Off", "on", ["On"], "on"),
        ("On", "on", [], "on"),
        ("On", "off", ["ForceOff"], "off"),
        ("On", "soft-off", ["GracefulShutdown"], "off"),
        ("On", "reboot", ["ForceOff", "On"], "on"),
        ("On", "soft-reboot", ["GracefulShutdown", "On"], "on"),
        ("Off", "reboot", ["On"], "on"),
    ],
)
def test_an_action_succeeds_once_the_bmc_shows_its_state(
    api, simulate, before, action, sent, after
):
    fleet = simulate(1, powered_on=before == "On", power_delay_seconds=0.2)
    api.apply(*fleet.manifests())

    operation = api.ended(api.power("r1-n1", action))

    assert (operation["state"], operation["attempts"]) == ("succeeded", 1)
    assert fleet.bmcs["r1-n1"].power.lower() == after
    assert fleet.log.resets() == sent
    power = api.status("nodes", "r1-n1")["power"]
    assert (power["wanted"], power["observed"]) == (after, after)


def test_actions_on_one_node_run_in_the_order_accepted(api, simulate):
    fleet = simulate(1, quirks=["Q11"])
    api.apply(*fleet.manifests())

    accepted = [api.power("r1-n1", action) for action in ("on", "off", "on", "soft-off")]

    assert {api.ended(each)["state"] for each in accepted} == {"succeeded"}
    assert fleet.log.resets() == ["On", "ForceOff", "On", "GracefulShutdown"]


def test_a_forced_action_cancels_those_still_waiting(api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    with fleet.hold(reset="On") as first_request:
        first = api.power("r1-n1", "on")
        first_request.wait()
        waiting = api.power("r1-n1", "reboot")
        forced = api.power("r1-n1", "off", force=True)

    states = [api.ended(each)["state"] for each in (first, waiting, forced)]
    assert states == ["succeeded", "cancelled", "succeeded"]
    assert fleet.log.resets() == ["On", "ForceOff"]
    assert api.events("operation.succeeded", operation=forced["id"])[0]["data"]["forced"] is True


def test_cancelling_a_reboot_stops_it_at_its_next_step_and_no_audit_finishes_it(api, simulate):
    fleet = simulate(1, powered_on=True)
    api.apply(*fleet.manifests())
    with fleet.hold(reset="ForceOff") as power_off:
        reboot = api.power("r1-n1", "reboot")
        power_off.wait()
        queued = api.power("r1-n1", "on")
        assert api.post(f"operations/{queued['id']}/cancel")["state"] == "cancelled"
        api.post(f"operations/{reboot['id']}/cancel")

    assert api.ended(reboot)["state"] == "cancelled"
    api.audit("power")
    api.come_to_rest()
    assert fleet.log.resets() == ["ForceOff"]
    power = api.status("nodes", "r1-n1")["power"]
    assert (power["wanted"], power["observed"]) == ("off", "off")
    done = api.ended(api.power("r1-n1", "on"))
    assert api.refused("POST", f"operations/{done['id']}/cancel")["code"] == "already_ended"


def test_an_unreachable_bmc_fails_the_operation_after_bounded_tries(api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    fleet.bmcs["r1-n1"].unreachable = True

    operation = api.ended(api.power("r1-n1", "on"))

    assert (operation["error"]["code"], operation["attempts"]) == ("bmc_unreachable", 5)
    assert "r1-n1" in operation["error"]["message"]
    status = api.status("nodes", "r1-n1")
    assert (status["fault"]["code"], status["power"]["wanted"]) == ("bmc_unreachable", None)


def test_a_bmc_that_comes_back_in_time_costs_only_attempts(api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    with fleet.hold(reset="On", after=True) as reply:
        operation = api.power("r1-n1", "on")
        reply.wait()
        reply.drop()

    ended = api.ended(operation)
    assert (ended["state"], ended["error"]) == ("succeeded", None)
    assert fleet.log.resets() == ["On"]


def test_a_wrong_password_is_tried_once_by_all_workers_until_it_changes(api, simulate):
    fleet = simulate(1)
    credential, server = fleet.manifests()
    api.apply({**credential, "password": "wrong"}, server)

    tries = [api.post("audits/power") for _ in range(3)] + [api.power("r1-n1", "on") for _ in "abc"]

    errors = [api.ended(each)["error"] for each in tries]
    assert [error["code"] for error in errors[3:]] == ["bmc_login_refused"] * 3
    assert fleet.bmcs["r1-n1"].failed_logins == 1

    api.apply(credential)
    assert api.ended(api.power("r1-n1", "on"))["state"] == "succeeded"
    assert api.status("nodes", "r1-n1")["fault"] is None


def test_an_untrusted_certificate_is_refused_until_it_is_pinned(api, simulate):
    fleet = simulate(1)
    credential, server = fleet.manifests()
    del server["bmc"]["ca_file"]
    api.apply(credential, server)

    error = api.ended(api.power("r1-n1", "on"))["error"]

    assert error["code"] == "bmc_untrusted"
    assert fleet.log.requests() == []
    shown = error["message"].lower().replace(":", "")
    assert fleet.fingerprint.lower().replace(":", "") in shown
    api.apply({**server, "bmc": {**server["bmc"], "fingerprint": fleet.fingerprint}})
    assert api.ended(api.power("r1-n1", "on"))["state"] == "succeeded"


def test_a_bmc_that_does_nothing_is_an_error_and_one_without_soft_off_falls_back(api, simulate):
    fleet = simulate(2, powered_on=True)
    fleet.bmcs["r1-n1"].ignores_power = True
    fleet.bmcs["r1-n2"].has_graceful_shutdown = False
    api.apply(*fleet.manifests())

    assert api.ended(api.power("r1-n2", "soft-off"))["error"]["code"] == "bmc_unsupported"
    assert fleet.log.writes() == []
    deaf, blunt = (api.power(name, "soft-off", fallback=True) for name in fleet.bmcs)

    error = api.ended(deaf)["error"]
    assert error["code"] == "power_timeout"
    assert "wanted off, but its BMC still shows on" in error["message"]
    status = api.status("nodes", "r1-n1")
    assert (status["power"]["wanted"], status["power"]["observed"]) == (None, "on")
    assert status["fault"]["code"] == "power_timeout"
    sent = fleet.log.resets("r1-n1")
    assert len(sent) <= 6
    api.audit("power")
    api.come_to_rest()
    assert fleet.log.resets("r1-n1") == sent

    assert api.ended(blunt)["result"]["fallback_used"] is True
    assert fleet.log.resets("r1-n2") == ["ForceOff"]


def test_a_node_with_no_bmc_cannot_be_switched(api):
    api.apply(node("plain"))

    assert api.refused("POST", "nodes/plain/power", {"action": "on"})["code"] == "no_bmc"


def test_a_release_that_cannot_reach_the_bmc_keeps_the_claim_until_it_can(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    fleet.bmcs["r1-n1"].unreachable = True

    assert api.ended(api.delete("machine-sets/db"))["error"]["code"] == "bmc_unreachable"
    assert api.status("nodes", "r1-n1")["machines"] == ["db-0"]

    fleet.bmcs["r1-n1"].unreachable = False
    api.audit("power")
    api.audit("placement")
    wait_for(lambda: not api.list("machine-sets"), "the set to go")
    assert fleet.bmcs["r1-n1"].power == "Off"


def test_inspection_fills_the_resources_left_unset_and_survives_an_apply(api, simulate):
    fleet = simulate(1)
    credential, server = fleet.manifests()
    bare = {**server, "resources": {"memory_mb": 1024}, "macs": []}
    flavor = {**WHOLE, "resources": {"cpu": 64}}
    assert api.place(credential, bare, flavor, machine_set())["state"] == "failed"

    hardware = api.succeed("nodes/r1-n1/inspect")["result"]

    api.settled("db")
    api.apply({**bare, "labels": {"rack": "moved"}})
    status = api.status("nodes", "r1-n1")
    assert status["hardware"] == hardware
    assert (status["resources"]["cpu"], status["resources"]["memory_mb"]) == (64, 1024)
    assert len(api.list("machines", mac=fleet.bmcs["r1-n1"].macs[1])) == 1
    assert len(api.list("machines", serial=hardware["serial"])) == 1


def test_discovery_gives_manifests_that_apply_and_names_what_did_not_answer(api, simulate):
    fleet = simulate(3)
    fleet.bmcs["r1-n3"].unreachable = True
    credential, enrolled, *_ = fleet.manifests()
    api.apply(credential, enrolled)
    request = {
        "addresses": [bmc.origin.removeprefix("https://") for bmc in fleet.bmcs.values()],
        "credential": credential["name"],
        "ca_file": str(fleet.ca_file),
    }

    result = api.act("discover", request)["result"]

    assert [failure["code"] for failure in result["failures"]] == ["bmc_unreachable"]
    known, new = result["items"]
    assert known["name"] == "r1-n1"
    api.apply(new)
    assert api.ended(api.power(new["name"], "on"))["state"] == "succeeded"
    assert [write.node for write in fleet.log.writes()] == ["r1-n2"]
