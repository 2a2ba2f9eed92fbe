"""An unknown query parameter is ignored, and draws a warning."""

import re

import pytest
from typer.testing import CliRunner

from rackspread.cli.main import app
from rackspread.client import Client, ServerWarning
from rackspread.client.client import Collection
from support.manifests import node
from support.site import TOKEN


def test_every_route_warns_of_an_unknown_parameter_and_of_none_of_its_own(embedded):
    http = embedded.api.http
    for path, verbs in http.get(f"{embedded.url}/openapi.json").json()["paths"].items():
        for verb, route in verbs.items():
            own = [each["name"] for each in route.get("parameters", ()) if each["in"] == "query"]
            # A `dry_run` that is not a boolean also keeps a write from being made.
            query = dict.fromkeys([*own, "bogus"], "x")

            reply = http.request(verb, embedded.url + re.sub("{.*?}", "x", path), params=query)

            [warning] = reply.headers.get_list("warning")
            assert warning.startswith("299 - \"unknown query parameter 'bogus'"), (verb, path)


def test_the_request_is_served_all_the_same(embedded):
    embedded.api.apply(node("n", rack="r1"))
    odd = {f'{number}"\r\né{"x" * 500}': "" for number in range(20)}

    for path, query in (("nodes", {}), ("headroom", {"key": "rack"})):
        reply = embedded.api.http.get(path, params={**query, **odd})

        assert len(reply.json()["items"]) == 1
        assert 0 < len(reply.headers["warning"]) < 1000


def test_the_client_and_the_commands_pass_it_on(embedded, monkeypatch):
    """As when a newer client has a filter that the server lacks."""
    listing = Collection._list
    monkeypatch.setattr(
        Collection, "_list", lambda self, query: listing(self, {"selectr": "a", **query})
    )
    embedded.api.apply(node("n1"), node("n2"))
    said = "unknown query parameter 'selectr' was ignored; did you mean 'selector'?"

    with Client(embedded.url, TOKEN) as client, pytest.warns(ServerWarning, match=re.escape(said)):
        assert len(list(client.nodes.list())) == 2

    settings = {"RACKSPREAD_URL": embedded.url, "RACKSPREAD_TOKEN": TOKEN}
    result = CliRunner().invoke(app, ["get", "nodes"], env=settings)
    assert (result.exit_code, result.stderr) == (0, f"warning: {said}\n")
