"""One headless Chromium for each test module, and a new tab with no history for each test."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browser import find_browser
from support.site import TOKEN

PATIENCE_MS = 60_000


# Not for the session: Playwright keeps an event loop running in this thread, and other tests
# start their own.
@pytest.fixture(scope="module")
def browser():
    if (program := find_browser()) is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("no Chromium or Chrome was found on PATH, or in TEST_BROWSER")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    """Fails the test if a script throws, or if the page goes against its own security policy."""
    faults = []
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
    assert faults == []


@pytest.fixture
def served(request):
    """The embedded site, unless the test is marked `on_both_sites`."""
    return request.getfixturevalue(getattr(request, "param", "embedded"))


@pytest.fixture
def api(served):
    return served.api


@pytest.fixture
def visit(page, served):
    """Opens the dashboard by a link that signs in, and goes to one of its pages."""

    def visit(title="Map", token=TOKEN):
        page.goto(f"{served.url}/#token={token}")
        page.get_by_role("navigation").get_by_role("link", name=title).click()

    return visit
