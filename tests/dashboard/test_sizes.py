"""The dashboard on a narrow screen, with long texts, and with a large fleet."""

import re

import pytest
from playwright.sync_api import expect

from support.manifests import WHOLE, machine_set, racks
from support.page_parts import (
    PHONE,
    attention,
    button,
    legend,
    panel,
    rows,
    scrolls_sideways,
    server,
    show,
)
from support.scenarios import serving
from support.site import TOKEN

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("browser")]

UNBROKEN = "x" * 60


def test_a_long_error_pushes_no_column_out_of_view(page, visit, api):
    api.apply(*racks(1), WHOLE)
    error = api.place(machine_set(replicas=2))["error"]

    def lengthened(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace(error["message"], UNBROKEN * 10))

    page.route(re.compile(r"/v1/operations\?"), lengthened)
    visit("Activity")
    row = rows(page, "Operations").first
    expect(row).to_contain_text(UNBROKEN * 10)
    expect(row.get_by_role("cell").last).to_be_in_viewport(ratio=1)
    assert not scrolls_sideways(page)
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)
    page.unroute_all(behavior="ignoreErrors")


def test_on_a_phone_attention_is_first_and_nothing_is_cut_off(page, visit, api, simulate):
    first, _ = serving(api, simulate(2), 2)
    api.ended(api.power(first.name, "off"))
    page.set_viewport_size(PHONE)
    visit()
    expect(attention(page).get_by_text("db (1 of 2 up)")).to_be_in_viewport(ratio=1)
    expect(page.locator("main").locator("a, button, select").first).to_have_text("db (1 of 2 up)")
    expect(page.get_by_role("link", name="Activity")).to_be_in_viewport()
    for overlay in ("Availability", "Health", "Watts", "Headroom", "Rollouts", "Machines"):
        show(page, overlay)
        expect(page.get_by_text(re.compile("Loading…|Checking…"))).to_have_count(0)
        assert not scrolls_sideways(page), overlay

    server(page, first.name).click()
    expect(panel(page).get_by_role("heading", name=first.name)).to_be_in_viewport()
    button(page, "Power…").click()
    expect(rows(page, "Steps")).to_have_count(1)
    assert not scrolls_sideways(page)
    button(page, "Change the power").click()

    for title, text in {"Machine sets": "2 of 2 up", "Activity": f"Power on {first.name}"}.items():
        page.get_by_role("link", name=title).click()
        expect(page.locator("main")).to_contain_text(text)
        assert not scrolls_sideways(page), title


def test_ten_thousand_servers_are_drawn_searched_and_overlaid(page, own_site):
    site, asked = own_site(headroom_keys="rack"), []
    site.api.run(*racks(250, 40), WHOLE, machine_set(replicas=3, selector={"rack": "r7"}))
    site.api.audit("headroom")
    page.on("request", lambda request: "/v1/headroom" in request.url and asked.append(request))
    page.goto(f"{site.url}/#token={TOKEN}")
    # By class, since finding one of so many by its role takes seconds.
    tiles, search = page.locator(".map .tile"), page.locator("input[type=search]")
    expect(tiles).to_have_count(10_000)
    page.locator("select[aria-label=Show]").select_option(label="Availability")
    expect(tiles.filter(has_text="✓")).to_have_count(3)
    search.press("Tab")
    page.keyboard.press("End")
    expect(tiles.last).to_be_focused()

    search.fill("R250-N40")
    expect(tiles).to_have_count(40)
    expect(page.get_by_text("1 of 10,000 servers match")).to_be_visible()
    page.get_by_role("combobox", name="Value").select_option("r250")
    button(page, "Show").click()
    expect(page.get_by_text("it takes 40 servers with it")).to_be_visible()
    button(attention(page), "rack r7").click()
    expect(panel(page)).to_contain_text("The last audit found no headroom")
    assert asked == []

    button(page, "Find out why").click()
    expect(panel(page)).to_contain_text("No other server could take 3 machines of db")
    expect(legend(page).last).to_have_text("✓has headroom 9,960")
    assert len(asked) == 1
