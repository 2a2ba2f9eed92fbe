"""Following and steering work in the dashboard, and what it says of servers that are not well."""

import re

import pytest
from playwright.sync_api import expect

from support.manifests import WHOLE, machine_set, racks
from support.page_parts import (
    attention,
    button,
    confirm,
    notice,
    on_both_sites,
    panel,
    rows,
    server,
)
from support.planned_work import becomes, probing, up
from support.scenarios import ONE_AT_A_TIME, audit, maintenance, serving
from support.site import TOKEN

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("browser")]


def in_one_rack(fleet):
    return [
        {**each, "labels": {"rack": "r1"}} if each["kind"] == "Node" else each
        for each in fleet.manifests()
    ]


@on_both_sites
def test_a_restart_that_is_cancelled_half_way_says_what_became_of_each(page, visit, api, simulate):
    fleet = simulate(3)
    bmcs = serving(api, fleet, 2, disruption={**ONE_AT_A_TIME, "min_ready_seconds": 3600})
    api.apply(*in_one_rack(fleet))
    restart = api.post("power", {"selector": {"rack": "r1"}, "action": "soft-reboot"})
    visit("Activity")
    request = rows(page, "Operations").first
    expect(request).to_contain_text("Restart rack r11 done, 1 skipped, 1 to go")
    expect(request).to_contain_text("waiting for the disruption budget of set db")

    confirm(page, "Cancel…", "Cancel the operation")

    expect(request).to_contain_text("1 done, 1 skipped, 1 cancelled")
    button(request, "Restart rack r1").click()
    ids = "|".join(part["id"] for part in api.list("operations", parent=restart["id"]))
    parts = rows(page, "Operations").filter(has=page.get_by_title(re.compile(ids)))
    expect(parts).to_contain_text([re.compile(r"Restart r\d+-n")] * 3)
    for outcome in ("succeeded", "skipped, since it is off", "cancelled"):
        expect(parts.filter(has_text=outcome)).to_have_count(1)
    assert sorted(len(fleet.log.resets(bmc.name)) for bmc in bmcs) == [0, 2]


def test_running_work_stays_on_top_of_any_amount_of_newer_work(page, visit, api, simulate):
    fleet = simulate(1)
    serving(api, fleet)
    with fleet.hold("r1-n1") as hold:
        api.power("r1-n1", "soft-off")
        hold.wait()
        for _ in range(101):
            api.ended(api.post("machine-sets/db/scale", {"replicas": 1}))
        visit("Activity")
        expect(rows(page, "Operations").first).to_contain_text("Shut down r1-n1")
        expect(button(page, "Cancel…")).to_be_in_viewport()


@on_both_sites
def test_a_placement_stays_on_top_until_its_servers_have_started(page, visit, api, simulate):
    fleet = simulate(2)
    api.apply(*fleet.manifests(), WHOLE)
    with fleet.hold("r1-n1", reset="On") as starting:
        api.place(machine_set(replicas=3))
        starting.wait()
        api.succeed("machine-sets/db/rebalance")
        visit("Activity")
        placement = rows(page, "Operations").first
        expect(placement).to_contain_text("Place db2 placed, 1 pending; its servers: 1 done, 1 to")
        expect(placement).to_contain_text(re.compile("partly placed.*finishing"))
    expect(rows(page, "Operations").first).to_contain_text("Rebalance db")
    expect(page.get_by_text("finishing")).to_be_hidden()


def test_the_notice_of_a_scale_says_finishing_while_a_server_starts(page, visit, api, simulate):
    fleet = simulate(2)
    serving(api, fleet)
    visit("Machine sets")
    with fleet.hold(reset="On") as starting:
        button(page, "Scale…").click()
        page.get_by_label("Replicas").fill("2")
        button(page.get_by_role("dialog"), "Scale").click()
        starting.wait()
        expect(notice(page)).to_contain_text("finishingits servers: 0 done, 1 to go")
    expect(notice(page)).to_contain_text("succeeded")


def test_powering_on_a_rack_passes_over_a_server_in_maintenance(page, visit, api, simulate):
    fleet = simulate(2)
    api.apply(*in_one_rack(fleet))
    held, free = fleet.bmcs.values()
    maintenance(api, True, held)
    visit()
    button(page, "rack r1 0/2 used").click()

    confirm(page, "Power…", "Change the power")

    expect(page.get_by_role("status").filter(has_text="rack r1")).to_contain_text(
        f"succeeded1 doneleft out, being in maintenance or an outage: {held.name}"
    )
    assert (held.power, free.power) == ("Off", "On")


def test_a_rack_is_undrained_and_given_back_but_keeps_another_hold(page, visit, api):
    api.apply(*racks(1, 2))
    api.succeed("drain", {"selector": {"rack": "r1"}})
    api.post("maintenance", {"nodes": ["r1-n1"], "enabled": True, "reason": "bad DIMM"})
    visit()
    button(page, "rack r1 0/2 used").click()

    confirm(page, "Undrain…", "Undrain")
    confirm(page, "Maintenance…", "Start maintenance")
    expect(button(page, "r1-n2, no BMC, maintenance, free, would be lost")).to_be_visible()
    confirm(page, "End maintenance…", "End maintenance")

    expect(button(page, "r1-n2, no BMC, free, would be lost")).to_be_visible()
    assert [hold["reason"] for hold in api.status("nodes", "r1-n1")["holds"]] == ["bad DIMM"]


def test_machines_on_servers_that_are_off_are_not_called_running(page, visit, api, simulate):
    fleet = simulate(3)
    first, second, _ = serving(api, fleet, 3)
    api.ended(api.power(first.name, "off"))
    visit()
    expect(server(page, first.name)).to_have_accessible_name(re.compile("db-0 down$"))
    expect(attention(page)).to_contain_text("db (2 of 3 up)")
    server(page, first.name).click()
    expect(page.get_by_text("Its server was last seen off.")).to_be_visible()
    expect(panel(page)).to_contain_text("Poweroff since")

    api.ended(api.power(second.name, "off"))
    page.get_by_role("button", name=re.compile("^zone .* used")).first.click()
    expect(page.get_by_text(re.compile("of db (would be|is) down|left of db"))).to_be_visible()
    expect(page.get_by_text("keeps a majority")).to_be_hidden()

    button(page, "Close").click()
    server(page, first.name).click()
    button(page, "Power…").click()
    page.get_by_label("Action").select_option("soft-reboot")
    button(page, "Change the power").click()
    expect(page.get_by_role("status").filter(has_text="Power of")).to_contain_text("skipped")


def test_a_dry_run_counts_as_running_only_the_servers_that_were_seen_on(page, visit, api, simulate):
    fleet = simulate(2, powered_on=True)
    manifests = in_one_rack(fleet)
    fleet.bmcs["r1-n2"].password = "changed"
    api.apply(*manifests)
    api.audit("power")
    visit()
    button(page, "rack r1 0/2 used").click()
    button(page, "Power…").click()
    page.get_by_label("Action").select_option("off")
    expect(page.get_by_role("dialog")).to_contain_text(
        "Stops or restarts 1 running server, and 1 more that may be running"
    )


@on_both_sites
def test_a_rollout_can_be_started_paused_and_resumed(page, visit, api, simulate):
    fleet = simulate(2)
    bmcs = serving(api, fleet, 2)
    visit("Machine sets")
    with fleet.hold(reset="GracefulShutdown") as stopping:
        confirm(page, "Roll out…", "Start the rollout")
        stopping.wait()
        card = page.get_by_role("article", name="db")
        expect(card).to_contain_text("0 done, 1 in progress, 1 waiting")
        expect(button(card, "Roll out…")).to_be_hidden()
        page.get_by_role("link", name="Activity").click()
        confirm(page, "Pause…", "Pause the operation")
    rollout = rows(page, "Operations").first
    expect(rollout).to_contain_text(re.compile("Roll a reboot over db1 done, 1 waiting.*paused"))
    confirm(page, "Resume…", "Resume the operation")
    expect(rollout).to_contain_text(re.compile("2 done.*succeeded"))
    assert [fleet.log.resets(bmc.name) for bmc in bmcs] == [["GracefulShutdown", "On"]] * 2


def test_an_outage_starts_from_a_picked_domain_and_ends_from_its_notice(page, visit, api):
    api.apply(*racks(2))
    visit()
    button(page, "rack r1 0/1 used").click()
    button(page, "Outage…").click()
    page.get_by_label("Name").fill("pdu-swap")
    page.get_by_label("Shut down the servers").check()
    button(page, "Start the outage").click()
    expect(notice(page)).to_contain_text(
        re.compile("Start an outage.*partly done1 left on, so do not cut the power.*no BMC: r1-n1")
    )
    expect(attention(page)).to_contain_text("Outage pdu-swaprack=r1: 1 server lost")
    expect(server(page, "r1-n1")).to_have_accessible_name(re.compile(", outage,"))
    assert api.status("nodes", "r1-n1")["outage"] == "pdu-swap"

    confirm(page, "End…", "End the outage")

    expect(attention(page)).to_be_hidden()
    assert api.list("outages") == []


def test_failed_hardware_and_a_pause_need_attention_until_resumed(page, visit, api, simulate):
    fleet = simulate(1)
    fleet.bmcs["r1-n1"].fail("storage")
    api.apply(*fleet.manifests())
    api.audit("power")
    api.post("pause", {"reason": "fire drill"})
    try:
        visit()
        expect(attention(page)).to_contain_text("Automation is paused by adminfire drill")
        expect(attention(page)).to_contain_text("r1-n1 (critical)")
        expect(server(page, "r1-n1")).to_have_accessible_name(re.compile(", unhealthy,"))
        confirm(page, "Resume…", "Resume automation")
        expect(attention(page)).not_to_contain_text("paused")
        assert api.get("pause")["paused"] is False
        button(attention(page), "r1-n1 (critical)").click()
        expect(panel(page)).to_contain_text("storage: critical")
    finally:
        api.post("resume")


def test_a_set_that_breaks_a_rule_needs_attention(page, visit, api):
    api.run(*racks(2), WHOLE, machine_set(selector={"rack": "r1"}))
    api.run(machine_set(selector={"rack": "r2"}))
    visit()
    expect(attention(page)).to_contain_text("Sets that break a ruledb")


@pytest.mark.parametrize("served", ["impatient"], indirect=True)
def test_halted_remediation_needs_attention_until_the_hosts_answer(page, visit, api, simulate):
    fleet = simulate(4, hosts=True)
    bmcs = up(api, fleet, 4, ready=probing(fleet), remediate=True)
    for bmc in bmcs[:3]:
        bmc.host.hang()
    becomes(api, "down", "down", "down", "up")
    audit(api, "placement", "placement")
    visit()
    expect(attention(page)).to_contain_text(re.compile("Remediation has halted.*3 of 4 hosts"))

    for bmc in bmcs[:3]:
        bmc.host.recover()
    becomes(api, *["up"] * 4)
    audit(api, "placement")

    expect(page.get_by_text("Remediation has halted")).to_be_hidden()


def test_a_rollout_is_followed_through_the_death_of_its_only_worker(page, own_site, simulate):
    site, fleet = own_site(distributed=True, workers=1), simulate(2)
    bmcs = serving(site.api, fleet, 2)
    page.goto(f"{site.url}/#token={TOKEN}")
    page.get_by_role("link", name="Machine sets").click()
    with fleet.hold(reset="GracefulShutdown") as stopping:
        confirm(page, "Roll out…", "Start the rollout")
        stopping.wait()
        site.workers[0].kill()
        stopping.drop()
    page.get_by_role("link", name="Map", exact=True).click()
    expect(attention(page)).to_contain_text("No worker is running")
    expect(notice(page)).to_contain_text("0 done, 1 in progress, 1 waiting")

    site.start_worker()

    expect(notice(page)).to_contain_text("succeeded2 done")
    expect(page.get_by_text("No worker is running")).to_be_hidden()
    assert [(bmc.power, len(bmc.boots)) for bmc in bmcs] == [("On", 2)] * 2


def test_a_teams_token_is_offered_only_its_own_actions(page, visit, api, simulate):
    serving(api, simulate(2))
    api.run({"kind": "Team", "name": "ml"}, machine_set("train", team="ml"))
    issued = api.post("tokens", {"name": "ml-bot", "role": "operator", "team": "ml"})
    api.post("pause")
    try:
        for name in ("db", "train"):
            api.post(f"machine-sets/{name}/rollout", {"action": "reboot"})
        visit(token=issued["token"])
        expect(attention(page)).to_contain_text("Automation is paused")
        actions = page.get_by_role("button", name=re.compile("…|locator|from the BMC"))
        for name, offered in {"db": [], "train": ["Power…"]}.items():
            server(page, api.nodes_of(name)[f"{name}-0"]).click()
            button(page, "Hardware log").click()
            expect(panel(page)).to_contain_text("It has not been read yet")
            expect(actions).to_have_text(offered)
        api.post("maintenance", {"nodes": [api.nodes_of("train")["train-0"]], "enabled": True})
        expect(actions).to_have_count(0)

        page.get_by_role("link", name="Machine sets").click()
        ours = page.get_by_role("article", name="train")
        expect(page.get_by_role("article", name="db")).to_contain_text("Roll a reboot over db")
        expect(actions).to_have_text(["Scale…", "Pause…", "Cancel…"])
        button(ours, "Check capacity").click()
        expect(ours).to_contain_text("No room for another machine")
        # An admin began this rollout, but the set is the team's.
        confirm(page, "Cancel…", "Cancel the operation")
        expect(button(ours, "Roll out…")).to_be_visible()
    finally:
        for each in api.list("operations", type="rollout", ended=False):
            api.post(f"operations/{each['id']}/cancel")
        api.post("resume")
        api.delete("tokens/ml-bot")
