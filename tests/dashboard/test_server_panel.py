"""The panel of a picked server."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from support.booting import Host, booting, profile
from support.manifests import WHOLE
from support.page_parts import attention, button, on_both_sites, panel, server
from support.scenarios import audit, maintenance, serving, silence
from support.site import TOKEN
from support.waiting import LOOPBACK, free_port

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("browser")]


def entries(page, name):
    return page.get_by_role("list", name=name).get_by_role("listitem")


def test_a_silent_bmc_is_told_from_one_whose_server_has_long_been_on(page, visit, api, simulate):
    [bmc] = serving(api, simulate(1))
    visit()
    server(page, "r1-n1").click()
    expect(panel(page)).to_contain_text(re.compile("Poweron since .*BMCanswered when last asked"))

    silence(api, bmc)

    expect(panel(page)).to_contain_text("Powerunknown; last seen on")
    expect(panel(page)).to_contain_text(re.compile("Fault: bmc_.*BMChas given no reading since"))
    expect(server(page, "r1-n1")).to_have_accessible_name(re.compile("power unknown, fault"))
    expect(attention(page)).to_contain_text("Servers with a faultr1-n1 (bmc_")


@on_both_sites
def test_a_repair_is_done_from_the_panel_by_keyboard(page, visit, api, simulate):
    [bmc] = serving(api, simulate(1))
    audit(api, "health")
    maintenance(api, True, bmc, reason="new disk")
    visit()
    server(page, "r1-n1").press("Enter")
    expect(panel(page)).to_contain_text("In maintenance, held by adminnew disk")
    firmware = api.status("nodes", "r1-n1")["health"]["firmware"]
    hardware = page.get_by_role("region", name="Hardware")
    expect(hardware).to_contain_text(re.compile(f"ok.*Draw300 W.*bios {firmware['bios']}"))

    button(page, "Turn the locator on").press("Enter")
    expect(button(page, "Turn the locator off")).to_be_focused()
    assert bmc.locator is True
    page.keyboard.press("Enter")
    expect(hardware).to_contain_text("Locatoroff")
    assert bmc.locator is False

    bmc.fail("storage", message="Drive 3 has failed")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    button(page, "Read it from the BMC").press("Enter")
    expect(entries(page, "Hardware log").first).to_contain_text("Drive 3 has failed (critical)")
    expect(entries(page, "Recent changes")).to_contain_text(
        ["hardware-log by admin", "locate by adminlit: false", "lit: true", "reason: new disk"]
    )


def test_a_boot_is_followed_step_by_step(page, own_site, simulate):
    port, fleet = free_port(), simulate(1)
    site = own_site(boot_port=port)
    kernel = {"kernel": f"http://{LOOPBACK}:9/vmlinuz", "initrd": []}
    site.api.run(*fleet.manifests(), WHOLE, profile(**kernel), booting())
    page.goto(f"{site.url}/#token={TOKEN}")
    server(page, "r1-n1").click()
    steps = entries(page, "Boot of db-0")
    expect(steps).to_contain_text(["✓Told to start", "Fetched its script (waiting)"])

    with httpx.Client(base_url=f"http://{LOOPBACK}:{port}", trust_env=False) as listener:
        Host(listener, fleet.bmcs["r1-n1"]).install()

    expect(steps).to_contain_text(["✓", "✓", "✓", "✓Reported ready"])
    expect(panel(page)).to_contain_text("Boot of linux, revision 1: done")
