"""Today's code offers everything that each release offered."""

from typing import Literal

import pytest
import typer
from compatibility.entries import breaks, from_text, to_text
from compatibility.interface import describe_commands, describe_interface, describe_routes
from compatibility.python_names import PUBLIC, describe
from compatibility.releases import RELEASES, STORED
from docs.pages import page, quoted, table_rows
from fastapi import FastAPI
from pydantic import ConfigDict, create_model

# `api/first_client.py` keeps these new fields from the client of release 3c36220.
HIDDEN = {"Bmc": ["boot_mode", "cipher_suite"], "Boot": ["profile"], "Disruption": ["window"]}


def stored_interface(release):
    return from_text((STORED / release / "interface.txt").read_text())


def differences(old, new):
    return "; ".join(breaks(from_text(to_text(old)), new))


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_that_a_release_offered_has_changed(release, embedded):
    released = stored_interface(release)
    kinds = {"command", "event", "json", "python", "route", "settings", "task"}
    assert {key.split()[0] for key in released} == kinds

    excused = {
        f"json {model} gives: {field} is new, and old clients refuse it"
        for model, fields in HIDDEN.items()
        for field in fields
        if release == "3c36220"
    }

    now = describe_interface(embedded.url, released)
    found = [each for each in breaks(released, now) if each not in excused]

    assert not found, "\n".join(found)


def test_the_manual_lists_the_modules_that_are_held():
    rows = table_rows(page("compatibility", "Public Python modules"))
    listed = {module: quoted(names) for _, modules, names in rows for module in quoted(modules)}
    assert listed == {module: set(names or ()) for module, names in PUBLIC.items()}


@pytest.mark.parametrize(
    ("later", "complaint"),
    [
        (lambda name, size=1, *, force=False: None, ""),
        (lambda name, size=1, more=0, *, force=False, wait=True: None, ""),
        (lambda name, size=1: None, "force is gone"),
        (lambda name, count=1, *, force=False: None, "size is gone"),
        (lambda name, size, *, force=False: None, "size is now required"),
        (lambda name, size=1, *, force=False, wait: None, "wait is new and required"),
        (lambda name, more=0, size=1, *, force=False: None, "is now `name more size`"),
        (lambda name, *, size=1, force=False: None, "is now `name`"),
        (None, "resize takes: is gone"),
    ],
)
def test_a_function_may_only_gain_optional_parameters(later, complaint):
    released = describe("resize", lambda name, size=1, *, force=False: None)
    found = differences(released, describe("resize", later))
    assert complaint in found if complaint else not found


def routes(body=(), reply=(), *, path="/power", role="operator", extra="ignore"):
    """Describes an API of one route. A field whose value is None is left out."""

    def model(name, fields, **config):
        kept = {key: value for key, value in fields.items() if value}
        return create_model(name, __config__=ConfigDict(**config), **kept)

    given = model("Power", {"action": Literal["on", "off"], **dict(body)})
    answer = model("Result", {"state": Literal["queued", "done"], **dict(reply)}, extra=extra)
    api = FastAPI()

    @api.post(path, openapi_extra={"x-role": role})
    def power(body: given) -> answer: ...

    return describe_routes(api.openapi())


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"body": {"force": (bool, False), "action": Literal["on", "off", "nmi"]}}, ""),
        ({"reply": {"worker": str}}, ""),
        ({"path": "/switch"}, "POST /power takes: is gone"),
        ({"role": "admin"}, "was `operator`, and is now `admin`"),
        ({"body": {"force": bool}}, "force is new and required"),
        ({"body": {"action": Literal["on", "nmi"]}}, 'action has lost "off"'),
        ({"reply": {"state": None, "phase": str}}, "state is gone"),
        ({"reply": {"state": Literal["queued", "done", "held"]}}, 'state may now be "held"'),
        ({"reply": {"state": Literal["queued", "done"] | None}}, "state may now be null"),
    ],
)
def test_a_route_may_only_change_in_ways_that_old_clients_bear(change, complaint):
    found = differences(routes(), routes(**change))
    assert complaint in found if complaint else not found


def test_a_reply_that_old_clients_read_strictly_may_gain_no_field():
    found = differences(routes(extra="forbid"), routes(reply={"worker": (str, "")}))
    assert "worker is new, and old clients refuse it" in found


def test_a_driver_may_not_be_asked_for_another_method():
    def driver(*methods):
        members = dict.fromkeys(methods, lambda self, target: None)
        return describe("Driver", type("Driver", (), {"_is_protocol": True, **members}))

    assert "must define" in differences(driver("inspect"), driver("inspect", "read_health"))


def test_a_renamed_flag_is_found():
    def commands(flag):
        app = typer.Typer()

        @app.command()
        def drain(force: bool = typer.Option(False, flag)): ...

        return describe_commands(typer.main.get_command(app))

    assert "--force is gone" in differences(commands("--force"), commands("--anyway"))
