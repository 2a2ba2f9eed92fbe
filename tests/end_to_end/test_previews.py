"""A dry run tells what the real run then does."""

from support.manifests import WHOLE, machine_set, racks
from support.scenarios import (
    UNTIL_READY,
    audit,
    cases,
    only_on,
    power_request,
    serving,
    wait_until_waiting,
)


def steps(preview):
    return [(step["action"], step["node"]) for step in preview["steps"]]


def test_a_scale_down_by_name_warns_of_the_rule_that_it_will_break(api):
    api.run(*racks(2, 2), WHOLE, machine_set(replicas=4, spread=[{"topology_key": "rack"}]))
    in_first = [name for name, on in api.nodes_of("db").items() if on.startswith("r1")]
    request = "machine-sets/db/scale", {"replicas": 2, "remove": in_first}

    harmless = api.post("machine-sets/db/scale", {"replicas": 2}, dry_run=True)
    preview = api.post(*request, dry_run=True)
    api.succeed(*request)
    api.come_to_rest()

    [violation] = api.status("machine-sets", "db")["violations"]
    assert violation["message"] in " ".join(preview["warnings"])
    assert harmless["warnings"] == []


@cases("action", ("reboot",), ("soft-reboot",))
def test_a_rolling_reboot_halts_at_its_first_refusal_as_its_dry_run_shows(api, simulate, action):
    fleet = simulate(3, powered_on=True)
    before, refused, after = fleet.bmcs.values()
    never = machine_set(replicas=0, disruption={"max_unavailable": 0})
    api.run(*fleet.manifests(), WHOLE, never)
    api.succeed("machine-sets/db/adopt", {"nodes": [refused.name]})
    audit(api, "power")
    request = power_request(action, "rolling", before, refused, after)

    preview = api.post(*request, dry_run=True)
    roll = api.act(*request)

    assert steps(preview) == [(action, before.name), ("halt", after.name)]
    assert [each["code"] for each in preview["refusals"]] == [roll["error"]["code"]]
    assert preview["stops"] == [before.name]
    assert {write.node for write in fleet.log.writes()} == {before.name}
    assert roll["result"] == {"succeeded": 1, "failed": 1, "cancelled": 1}


def test_a_rolling_reboot_says_before_and_after_that_it_skips_a_server_that_is_off(api, simulate):
    fleet = simulate(2)
    off, on = serving(api, fleet, 2)
    api.succeed(*power_request("soft-off", "alone", off))
    fleet.log.clear()
    request = power_request("soft-reboot", "rolling", off, on)

    preview = api.post(*request, dry_run=True)
    roll = api.succeed(*request)

    assert set(steps(preview)) == {("skip", off.name), ("soft-reboot", on.name)}
    assert (preview["stops"], fleet.log.writes(off.name)) == ([on.name], [])
    parts = api.list("operations", parent=roll["id"])
    assert [each["target"] for each in parts if each["result"].get("skipped")] == [off.name]


@cases("action", ("reboot",), ("soft-reboot",))
def test_cancelling_half_a_reboot_warns_that_the_server_may_stay_off(api, simulate, action):
    fleet = simulate(1)
    [bmc] = serving(api, fleet)
    with fleet.hold(method="POST", path="ComputerSystem.Reset", after=True) as stopped:
        reboot = api.power(bmc.name, action)
        stopped.wait()

        preview = api.post(f"operations/{reboot['id']}/cancel", dry_run=True)

    assert [step["action"] for step in preview["steps"]] == ["cancel"]
    [warning] = preview["warnings"]
    assert (bmc.name in warning, "off" in warning) == (True, True)
    assert (api.ended(reboot)["state"], bmc.power) == ("succeeded", "On")


@only_on("embedded")
def test_a_dry_run_lists_the_waiting_reboot_that_it_would_cancel(api, simulate):
    fleet = simulate(2)
    first, second = serving(api, fleet, 2, disruption=UNTIL_READY)
    api.succeed(*power_request("reboot", "alone", first))
    reboot = api.power(second.name, "reboot")
    wait_until_waiting(api, "budget")

    cancel = api.post(f"operations/{reboot['id']}/cancel", dry_run=True)
    forced = api.post(f"nodes/{second.name}/power", {"action": "on", "force": True}, dry_run=True)
    held = api.post("maintenance", {"enabled": True, "nodes": [second.name]}, dry_run=True)

    for preview in (cancel, forced, held):
        assert [step["action"] for step in preview["steps"]].count("cancel") == 1
        assert preview["warnings"] == []
    api.post("machines/db-0/ready")
    assert api.ended(reboot)["state"] == "succeeded"
