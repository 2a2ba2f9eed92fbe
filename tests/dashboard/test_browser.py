"""The dashboard in Chromium, found by roles and names as a screen reader would find it."""

import re

import pytest
from playwright.sync_api import expect

from support.manifests import PXE, WHOLE, apart, machine_set, node, racks
from support.page_parts import button, domain, on_both_sites, rows, server
from support.proxy import TcpProxy
from support.site import TOKEN
from support.waiting import LOOPBACK

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("browser")]


def test_the_map_shows_each_server_in_its_rack_and_regroups_by_any_label(page, visit, api):
    api.run(
        node("n1", rack="r1", feed="a"),
        node("n2", rack="r2", feed=["b", "a"]),
        {**node("n3", rack="r10"), "maintenance": True},
        WHOLE,
        machine_set(selector={"rack": "r2"}),
    )
    visit()
    headings = ["rack r1 0/1 used", "rack r2 1/1 used", "rack r10 0/1 used"]
    expect(page.get_by_role("button", name="used")).to_have_text(headings)
    expect(button(domain(page, "rack r2"), "n2, no BMC, db-0 running")).to_be_visible()
    expect(button(domain(page, "rack r10"), "n3, no BMC, maintenance, free")).to_be_visible()

    page.get_by_label("then by").select_option("feed")
    for name, place in {"n1": "feed a", "n2": "feed a + b", "n3": "no feed"}.items():
        expect(server(domain(page, place), name)).to_be_visible()


def test_power_and_faults_show_as_they_happen_and_focus_stays(page, visit, api, simulate):
    fleet = simulate(2)
    visit()
    expect(page.get_by_text("No servers yet")).to_be_visible()
    api.apply(*fleet.manifests())
    api.audit("power")
    button(page, "r1-n1, power off, free").focus()

    api.run(WHOLE, machine_set(selector={"node": "r1-n1"}, boot=PXE))
    expect(button(page, "r1-n1, power on, db-0 running")).to_be_focused()
    expect(page.get_by_role("list", name="Events")).to_contain_text("db-0 running on r1-n1")

    fleet.bmcs["r1-n2"].password = "changed"
    fleet.bmcs["r1-n2"].sessions.clear()
    api.act("nodes/r1-n2/inspect")
    expect(server(page, "r1-n2")).to_have_accessible_name(re.compile(", fault,"))


def test_a_feeds_blast_radius_spares_a_server_with_two_supplies(page, visit, api):
    nodes = [node("n1", feed="a"), node("n2", feed=["a", "b"]), node("n3", feed="b")]
    solo = machine_set("solo", selector={"node": "n4"})
    api.run(*nodes, node("n4", feed="a"), WHOLE, solo, machine_set(replicas=3))
    visit()
    button(page, "feed a").click()
    expect(rows(page, "Blast radius").get_by_role("cell")).to_have_text(
        [re.compile("solo$"), "1", "0", "", re.compile("db$"), "1", "2", ""]
    )
    expect(page.get_by_text("Nothing would be left of solo.")).to_be_visible()
    for name, ending in {"n1": "would be lost", "n2": "another supply", "n3": "running"}.items():
        expect(server(page, name)).to_have_accessible_name(re.compile(f"{ending}$"))

    button(page, "Close").click()
    button(page, "feed b").click()
    expect(page.get_by_text("Every set with a machine there keeps a majority.")).to_be_visible()
    button(page, "Drain…").click()
    expect(page.get_by_role("dialog")).to_contain_text("Closes 2 servers (1 with another supply)")


@on_both_sites
def test_power_is_cut_only_once_its_dry_run_has_been_confirmed(page, visit, api, simulate):
    fleet = simulate(1, powered_on=True)
    api.apply(*fleet.manifests())
    api.audit("power")
    visit()
    server(page, "r1-n1").click()
    dialog = page.get_by_role("dialog")
    for answer in ("Back", "Change the power"):
        button(page, "Power…").click()
        dialog.get_by_label("Action").select_option("off")
        expect(rows(page, "Steps").get_by_role("cell")).to_have_text(["off", "", "r1-n1", ""])
        expect(dialog).to_contain_text("Stops or restarts 1 running server")
        assert (fleet.bmcs["r1-n1"].power, api.open_operations()) == ("On", [])
        button(dialog, answer).click()
        expect(dialog).to_be_hidden()
    expect(page.get_by_role("status").filter(has_text="Power of r1-n1")).to_contain_text(
        "succeeded"
    )
    expect(button(page, "r1-n1, power off, free")).to_be_visible()
    assert (fleet.bmcs["r1-n1"].power, fleet.bmcs["r1-n1"].hard_stops) == ("Off", 1)


def test_scaling_too_far_says_why_both_before_and_after(page, visit, api):
    api.run(*racks(2, 2), WHOLE, apart(), machine_set(affinity_groups=["apart"]))
    visit("Machine sets")
    button(page, "Scale…").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Replicas").fill("")
    expect(dialog).to_contain_text("Refused")
    expect(button(dialog, "Scale")).to_be_disabled()
    dialog.get_by_label("Replicas").fill("3")
    expect(dialog).to_contain_text("1 of db would stay pending")
    button(dialog, "Scale").click()

    card = page.get_by_role("article", name="db")
    expect(card).to_contain_text("2 of 3 up")
    expect(card).to_contain_text(api.status("machine-sets", "db")["reason"]["message"])
    bars = card.get_by_role("list", name="Machines by rack").get_by_role("listitem")
    expect(bars).to_have_text(["1r1", "1r2"])
    page.get_by_role("link", name="Activity").click()
    expect(rows(page, "Operations").first).to_contain_text(
        re.compile("Place db2 placed, 1 pending.*partly placed.*admin")
    )


def test_a_rack_can_be_drained_with_the_keyboard_alone(page, visit, api):
    api.run(*racks(1, 2), WHOLE, machine_set())
    api.apply(*racks(2, 2))
    visit()
    rack = button(page, "rack r1 1/2 used")
    expect(rack).to_be_visible()

    def press(*keys, reaching):
        for key in keys:
            page.keyboard.press(key)
        expect(reaching).to_be_focused()

    press("/", reaching=page.get_by_role("searchbox"))
    press("Tab", reaching=rack)
    press("ArrowDown", "ArrowDown", "ArrowRight", reaching=server(page, "r2-n2"))
    press("Home", "Enter", reaching=rack)
    press("Tab", reaching=button(page, "Close"))
    press("Tab", "Enter", reaching=button(page, "Back"))
    press("Escape", reaching=button(page, "Drain…"))
    press("Enter", reaching=button(page, "Back"))
    expect(rows(page, "Steps")).to_contain_text(["db-0"])
    press("Tab", reaching=button(page, "Drain"))
    page.keyboard.press("Enter")
    expect(domain(page, "rack r2")).to_contain_text("db-0")
    expect(button(page, "r1-n1, no BMC, draining, free, would be lost")).to_be_visible()


def test_labels_and_reasons_that_hold_html_stay_text(page, visit, api):
    key, value = "<b>key</b>", "<img src=x onerror=\"document.title='run'\"> & #?=,"
    api.run(node("n1", rack=value, **{key: value, "__proto__": "x"}), WHOLE, machine_set())
    api.post("maintenance", {"nodes": ["n1"], "enabled": True, "reason": "<b>why</b>"})
    visit()
    page.get_by_label("Group by").select_option(key)
    expect(page.get_by_role("heading", name=f"{key} {value}")).to_be_visible()
    server(domain(page, f"rack {value}"), "n1").click()
    expect(page.get_by_text("<b>why</b>", exact=True)).to_be_visible()
    expect(page.locator("main b, main img")).to_have_count(0)
    button(page, f"{key} {value}").click()
    expect(page.get_by_text("Nothing would be left of db.")).to_be_visible()
    button(page, "Drain…").click()
    expect(page.get_by_role("dialog", name=f"Drain {key} {value}")).to_be_visible()
    expect(page.locator("b, img[src=x]")).to_have_count(0)
    assert page.title() == "Rackspread"


def test_a_links_token_leaves_the_address_and_lasts_until_signing_out(page, embedded):
    page.goto(f"{embedded.url}/#token={TOKEN}")
    expect(page.get_by_text("No servers yet")).to_be_visible()
    assert page.url == f"{embedded.url}/"
    page.reload()
    button(page, "Sign out").click()
    page.reload()
    page.get_by_label("Token").fill("wrong ✗")
    button(page, "Sign in").click()
    expect(page.get_by_role("alert")).to_contain_text("does not know this token")
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0
    page.get_by_label("Token").fill(TOKEN)
    button(page, "Sign in").click()
    expect(page.get_by_text("No servers yet")).to_be_visible()


def test_a_viewer_is_offered_no_action_and_is_signed_out_when_revoked(page, visit, api):
    api.run(*racks(1), WHOLE, machine_set())
    visit(token=api.post("tokens", {"name": "wall", "role": "viewer"})["token"])
    server(page, "r1-n1").click()
    expect(page.get_by_text("placement only")).to_be_visible()
    expect(page.get_by_text("Read-only")).to_be_visible()
    expect(page.get_by_role("button", name="…")).to_have_count(0)
    api.delete("tokens/wall")
    api.succeed("machine-sets/db/scale", {"replicas": 0})
    expect(page.get_by_role("alert")).to_contain_text("revoked")
    expect(page.get_by_label("Token")).to_be_visible()


def test_an_outage_keeps_the_last_picture_and_ends_by_itself(page, embedded, api):
    api.apply(*racks(1))
    with TcpProxy(embedded.port) as proxy:
        page.goto(f"http://{LOOPBACK}:{proxy.port}/#token={TOKEN}")
        expect(server(page, "r1-n1")).to_be_visible()
        proxy.cut()
        expect(page.get_by_role("alert")).to_contain_text("Rackspread does not answer")
        expect(server(page, "r1-n1")).to_be_visible()
        api.apply(*racks(2))
        proxy.mend()
        expect(server(page, "r2-n1")).to_be_visible()
        expect(page.get_by_text("does not answer")).to_be_hidden()


def test_the_page_is_not_called_live_while_only_its_map_fails(page, visit, api):
    api.apply(*racks(1))
    visit()
    expect(server(page, "r1-n1")).to_be_visible()
    page.route("**/v1/map", lambda route: route.fulfill(status=503, json={"detail": "too busy"}))
    api.post("maintenance", {"nodes": ["r1-n1"], "enabled": True})
    expect(page.get_by_role("alert")).to_contain_text("Too busy. What you see is from before")
    expect(server(page, "r1-n1")).to_be_visible()


def test_work_in_hand_shows_its_lease_and_can_be_cancelled(page, visit, embedded, api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    with fleet.hold("r1-n1") as hold:
        api.post("nodes/r1-n1/inspect")
        hold.wait()
        waiting = api.power("r1-n1", "on")
        visit("Workers")
        worker = rows(page, "Workers").filter(has_text=embedded.server.name)
        expect(worker).to_contain_text(re.compile(r"r1-n1 token \d+"))
        page.get_by_role("link", name="Activity").click()
        button(rows(page, "Operations").filter(has_text="Power on r1-n1"), "Cancel…").click()
        button(page, "Cancel the operation").click()
        assert api.ended(waiting)["state"] == "cancelled"
    assert fleet.bmcs["r1-n1"].power == "Off"


def test_a_node_group_is_listed_with_the_servers_that_it_took(page, visit, api):
    group = {"kind": "NodeGroup", "name": "pool", "max_size": 4}
    api.apply({**node("n1"), "spare": True}, group)
    api.succeed("node-groups/pool/resize", {"size": 1})
    visit("Node groups")
    cells = ["pool", re.compile("ready"), "1", "1", "0 to 4", "any spare server", "n1"]
    expect(rows(page, "Node groups").get_by_role("cell")).to_have_text(cells)


def test_a_whole_label_finds_only_itself_and_enter_picks_it_for_good(page, visit, api):
    api.apply(*racks(11, 2))
    visit()
    matches = page.get_by_role("group", name="Matches").get_by_role("button")
    page.get_by_role("searchbox").fill("r11-n")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="server r11-n1")).to_be_visible()
    page.get_by_role("searchbox").fill("rack=r1")
    expect(matches).to_have_text(["r1-n1", "r1-n2"])
    page.keyboard.press("Enter")

    page.reload()

    expect(page.get_by_text("it takes 2 servers with it")).to_be_visible()
    expect(matches).to_have_text(["r1-n1", "r1-n2"])


def test_a_machine_keeps_its_number_and_its_colour(page, visit, api):
    long = "payments-database-primary-europe"
    api.run(*racks(2), WHOLE, machine_set(long, selector={"rack": "r1"}))
    visit()
    label = server(page, "r1-n1").locator(".machine")
    expect(label).to_have_text(f"{long}-0")
    assert label.evaluate("label => label.scrollWidth <= label.clientWidth")
    colour = server(page, "r1-n1").get_attribute("data-colour")

    api.run(machine_set("archive"))

    expect(server(page, "r2-n1")).to_contain_text("archive-0")
    expect(server(page, "r1-n1")).to_have_attribute("data-colour", colour)


def test_a_dialog_outlasts_an_outage_takes_an_early_enter_and_closes_on_back(page, embedded, api):
    api.apply(*racks(1))
    dialog = page.get_by_role("dialog")
    with TcpProxy(embedded.port) as proxy:
        page.goto(f"http://{LOOPBACK}:{proxy.port}/#token={TOKEN}")
        page.get_by_role("link", name="Map").click()
        server(page, "r1-n1").click()
        proxy.cut()
        button(page, "Maintenance…").click()
        expect(dialog).to_contain_text("Rackspread does not answer")
        proxy.mend()
        expect(button(dialog, "Start maintenance")).to_be_enabled()

        dialog.get_by_label("Reason").fill("new disk")
        page.keyboard.press("Enter")
        expect(page.get_by_text("new disk", exact=True)).to_be_visible()

        button(page, "End maintenance…").click()
        page.go_back()
        expect(dialog).to_be_hidden()
    assert api.status("nodes", "r1-n1")["maintenance_reason"] == "new disk"
