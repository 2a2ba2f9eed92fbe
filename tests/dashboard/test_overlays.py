"""What the map can show in place of machines, and the questions of headroom and capacity."""

import re

import pytest
from playwright.sync_api import expect

from support.manifests import PXE, WHOLE, apart, machine_set, node, racks
from support.page_parts import attention, button, legend, on_both_sites, panel, server, show
from support.scenarios import UNTIL_READY, audit, maintenance, serving, silence

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("browser")]

HEADROOM = re.compile("/v1/headroom")


def expect_marks(page, endings):
    for name, ending in endings.items():
        expect(server(page, name)).to_have_accessible_name(re.compile(f", {re.escape(ending)}$"))


def after_two_refreshes(page, api):
    for enabled in (True, False):
        api.post("maintenance", {"nodes": ["r1-n1"], "enabled": enabled})
        flagged = page.get_by_role("button", name=re.compile("^r1-n1,.* maintenance,"))
        expect(flagged).to_have_count(int(enabled))


def test_availability_has_a_sign_for_each_state_and_outlasts_a_reload(page, visit, api, simulate):
    up, off, silent = serving(api, simulate(4), 3)
    api.ended(api.power(off.name, "off"))
    silence(api, silent)
    visit()
    show(page, "Availability")

    page.reload()

    expect(legend(page)).to_have_text(["✕down 1", "?not known to be up 1", "✓up 1"])
    for bmc, text in ((up, "✓ db-0"), (off, "✕ db-1"), (silent, "? db-2")):
        expect(server(page, bmc.name)).to_contain_text(text)


@on_both_sites
def test_health_and_watts_say_what_is_known_and_no_more(page, visit, api, simulate):
    fleet = simulate(6, nodes_per_rack=2, powered_on=True)
    fleet.bmcs["r1-n1"].fail("storage")
    fleet.bmcs["r1-n1"].watts = 900
    limit = {"kind": "PowerLimit", "name": "racks", "topology_key": "rack", "max_watts": 1000}
    api.apply(*fleet.manifests(), limit)
    audit(api, "power", "health")
    silence(api, fleet.bmcs["r3-n1"])
    visit()

    show(page, "Health")
    expect_marks(
        page, {"r1-n1": "health critical", "r2-n1": "health ok", "r3-n1": "health unknown"}
    )

    show(page, "Watts")
    expect_marks(page, {"r1-n1": "900 W, over a limit", "r2-n1": "300 W, within its limits"})
    expect_marks(page, {"r3-n1": "? W, not fully measured"})
    expect(page.get_by_role("button", name="rack r")).to_contain_text(
        ["1,200 of 1,000 W", "600 of 1,000 W", "300+ of 1,000 W"]
    )


@on_both_sites
def test_a_rollout_advances_over_the_map(page, visit, api, simulate):
    first, second, held = serving(api, simulate(3), 3, disruption=UNTIL_READY)
    api.run(machine_set(replicas=3, disruption={**UNTIL_READY, "max_unavailable": 2}))
    maintenance(api, True, held)
    visit()
    show(page, "Rollouts")
    expect(page.get_by_text("No rollout is running.")).to_be_visible()

    api.post("machine-sets/db/rollout", {"action": "reboot"})
    expect_marks(page, {first.name: "in progress", second.name: "waiting", held.name: "skipped"})
    rollout = page.get_by_role("group", name="Roll a reboot over db")
    expect(rollout).to_contain_text("db-0: it came on less than min_ready_seconds ago")

    api.post("machines/db-0/ready")
    expect_marks(page, {first.name: "done", second.name: "in progress"})
    expect(rollout).to_contain_text("1 done, 1 in progress, 1 skipped")


def test_a_rack_without_headroom_needs_attention_and_says_why(page, visit, api):
    spread = machine_set(replicas=2, affinity_groups=["apart"])
    api.run(*racks(2, 2), WHOLE, apart(), spread)
    api.apply(node("lone", rack="r3", cpu=1) | {"maintenance": True})
    visit()
    expect(attention(page)).to_contain_text("Domains without headroomrack r1, rack r2")
    button(attention(page), "rack r1").click()
    expect(panel(page)).to_contain_text(
        re.compile("No other server could take 1 machine of db.*apart")
    )
    button(page, "Close").click()
    show(page, "Headroom")
    expect_marks(page, {"r1-n1": "no headroom", "lone": "has headroom"})

    api.post("maintenance", {"nodes": ["lone"], "enabled": False})
    expect(server(page, "lone")).not_to_have_accessible_name(re.compile("maintenance"))
    button(page, "Check headroom").click()

    expect(page.get_by_text("There is headroom for 3 of 3 rack domains.")).to_be_visible()
    expect(attention(page)).to_be_hidden()


def test_slow_headroom_blocks_nothing_and_no_answer_is_no_verdict(page, visit, api):
    api.run(*racks(1), WHOLE, machine_set())
    held = []
    page.route(HEADROOM, lambda route: held.append(route))
    visit()
    show(page, "Headroom")
    expect(page.get_by_text("Checking…")).to_be_visible()
    after_two_refreshes(page, api)

    [question] = held
    question.fulfill(json={"items": [{"domain": "r1", "fits": None, "reason": "out of time"}]})

    expect_marks(page, {"r1-n1": "headroom unknown"})
    expect(page.get_by_text("For 1, it is unknown.")).to_be_visible()
    expect(attention(page)).to_be_hidden()


def test_headroom_is_asked_only_of_racks_with_machines_and_not_at_each_refresh(page, visit, api):
    asked = []
    page.on("request", lambda request: HEADROOM.search(request.url) and asked.append(request))
    api.run(node("r1-n1", row="a"), WHOLE, machine_set())
    api.apply(node("empty", rack="r1"))
    visit()
    expect(server(page, "empty")).to_be_visible()
    expect(attention(page)).to_be_hidden()
    assert asked == []

    show(page, "Headroom")
    page.get_by_role("combobox", name="For the loss of one").select_option("row")
    expect(page.get_by_text("There is headroom for 1 of 1 row domain.")).to_be_visible()
    # A clock that stands ahead shows that no rest holds the question back.
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 500)
    for _ in range(2):
        with page.expect_response(re.compile("/v1/map$")):
            api.succeed("machine-sets/db/scale", {"replicas": 1})
    assert len(asked) == 1

    api.post("maintenance", {"nodes": ["empty"], "enabled": True})
    expect(attention(page)).to_contain_text("Domains without headroomrow a")


def test_an_old_answer_about_a_large_fleet_gives_way_to_the_audit(page, visit, api):
    api.run(*racks(2), WHOLE, machine_set())
    fleet = {**api.get("map"), "without_headroom": [{"key": "rack", "domain": "r1"}]}
    fleet["nodes"] += [{"name": f"extra-{number}", "labels": {}} for number in range(1000)]
    page.route("**/v1/map", lambda route: route.fulfill(json=fleet))
    visit()
    expect(attention(page)).to_contain_text("Domains without headroomrack r1")
    button(page, "Check headroom").click()
    expect(attention(page)).to_be_hidden()

    fleet["nodes"][-1]["maintenance"] = True
    api.succeed("machine-sets/db/scale", {"replicas": 1})

    expect(attention(page)).to_contain_text("Domains without headroomrack r1")


def test_a_set_says_how_many_more_fit_and_how_many_are_up_to_date(page, visit, api, simulate):
    serving(api, simulate(3), 2)
    api.run(machine_set(replicas=2, boot=PXE))
    visit("Machine sets")
    card = page.get_by_role("article", name="db")
    expect(card).to_contain_text("Up to date0 of 2 placed")

    button(card, "Check capacity").click()

    reason = api.get("capacity", machine_set="db")["reason"]
    expect(card).to_contain_text(f"Room for 1 more machine.Limit: {reason}")
    api.run(machine_set(replicas=3, boot=PXE))
    expect(card).to_contain_text("Up to date1 of 3 placed")
    expect(card).to_contain_text("The fleet has changed since.")
