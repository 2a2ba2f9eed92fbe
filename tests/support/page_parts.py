"""Finds the dashboard's parts by role and name, as a screen reader would."""

import re


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def server(within, name):
    return within.get_by_role("button", name=re.compile(f"^{name},"))


def domain(page, name):
    return page.get_by_role("group", name=name, exact=True)


def rows(page, table):
    return page.get_by_role("table", name=table).locator("tbody tr")
