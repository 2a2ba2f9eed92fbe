"""Tokens and roles."""

import json
import re
import uuid

import httpx
import pytest

from support.api import Api
from support.manifests import WHOLE, machine_set, node

ROLES = ["viewer", "operator", "admin"]
# Written out, not read from the server, so that a route with the wrong role fails here.
FOR_ADMINS = {
    "GET /v1/tokens",
    "POST /v1/tokens",
    "DELETE /v1/tokens/{name}",
    "POST /v1/discover",
    "DELETE /v1/credentials/{name}",
    "DELETE /v1/hooks/{name}",
    "DELETE /v1/webhooks/{name}",
    "DELETE /v1/teams/{name}",
}
LAB = {"kind": "Credential", "name": "lab", "username": "admin", "password": "secret"}


def issue(site, role):
    return site.api.post("tokens", {"name": f"{role}-{uuid.uuid4()}", "role": role})


@pytest.mark.parametrize("role", ROLES)
def test_every_route_against_every_role(embedded, role):
    headers = {"Authorization": f"Bearer {issue(embedded, role)['token']}"}
    with httpx.Client(base_url=embedded.url, headers=headers, trust_env=False) as bearer:
        paths = bearer.get("/openapi.json").json()["paths"]
        routes = [(m.upper(), path) for path in paths for m in paths[path] if "/v1/" in path]
        assert {" ".join(route) for route in routes} > FOR_ADMINS
        for method, path in routes:
            reads = method == "GET" or path in (
                "/v1/plan",
                "/v1/diff",
                "/v1/headroom",
                "/v1/capacity",
            )
            least = (
                "admin" if f"{method} {path}" in FOR_ADMINS else "viewer" if reads else "operator"
            )

            status = bearer.request(method, re.sub("{.*?}", "absent", path)).status_code

            allowed = ROLES.index(role) >= ROLES.index(least)
            assert status in ((200, 404, 422) if allowed else (403,)), (method, path)


def test_an_operator_cannot_choose_where_a_password_goes(site):
    enrolled = {**node("n"), "bmc": {"address": "https://127.0.0.1:9", "credential": "lab"}}
    site.api.apply(LAB, enrolled)
    token = issue(site, "operator")
    operator = Api(site.url, token["token"])
    elsewhere = {**enrolled, "bmc": {**enrolled["bmc"], "address": "https://127.0.0.1:10"}}

    for item in (LAB, elsewhere, {**elsewhere, "name": "new"}):
        for dry_run in (True, False):
            assert (
                operator.refused("POST", "apply", {"items": [item]}, dry_run=dry_run)["status"]
                == 403
            )

    placement = operator.place(
        {**enrolled, "labels": {"rack": "r1"}}, WHOLE, machine_set(replicas=0)
    )
    assert placement["requested_by"] == token["name"]
    [ended] = site.api.events("operation.succeeded", operation=placement["id"])
    assert ended["data"]["requested_by"] == token["name"]


def test_a_token_is_kept_only_as_a_hash_and_stops_working_when_revoked(distributed, postgres):
    request = {"json": {"name": "ci", "role": "viewer"}, "headers": {"Idempotency-Key": "ci"}}
    first, again = (distributed.api.http.post("tokens", **request).json() for _ in range(2))
    viewer = Api(distributed.url, first["token"])
    assert (first, viewer.get("whoami")) == (again, {"name": "ci", "role": "viewer"})

    distributed.api.delete("tokens/ci")

    assert viewer.refused("GET", "whoami")["status"] == 401
    listed = json.dumps(distributed.api.list("tokens"))
    assert first["token"] not in listed + postgres.dump(distributed.database_url)
    for name in ("ci", "admin", "broker"):
        assert (
            distributed.api.refused("POST", "tokens", {"name": name, "role": "admin"})["status"]
            == 409
        )


def test_the_token_command(embedded):
    secret = embedded.run("token", "create", "reader").stdout.strip()

    refused = embedded.run("audit", "power", token=secret)

    assert (refused.returncode, "needs the role operator" in refused.stderr) == (2, True)
    assert embedded.run("token", "revoke", "reader").returncode == 0
    assert re.search(r"reader +viewer .* revoked", embedded.run("token", "list").stdout)
