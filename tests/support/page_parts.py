"""Finds the dashboard's parts by role and name, as a screen reader would."""

import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 375, "height": 720}

on_both_sites = pytest.mark.parametrize("served", ["embedded", "distributed"], indirect=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def server(within, name):
    return within.get_by_role("button", name=re.compile(f"^{name},"))


def domain(page, name):
    return page.get_by_role("group", name=name, exact=True)


def rows(page, table):
    return page.get_by_role("table", name=table).locator("tbody tr")


def attention(page):
    return page.get_by_role("region", name="Needs attention")


def notice(page):
    return page.get_by_role("status").filter(has=button(page, "Dismiss"))


def panel(page):
    return page.get_by_role("complementary", name="Details")


def legend(page):
    return page.get_by_role("list", name="Legend").get_by_role("listitem")


def show(page, overlay):
    page.get_by_role("combobox", name="Show").select_option(label=overlay)


def confirm(page, opener, verb):
    button(page, opener).click()
    button(page.get_by_role("dialog"), verb).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def scrolls_sideways(page):
    """Whether the page, or a table or panel in it, is wider than the room that it has."""
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll(".scroll, .panel, dialog")]
            .some((each) => each.scrollWidth > each.clientWidth)"""
    )
