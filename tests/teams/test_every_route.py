"""Every route, with the token of team ml, against the objects of team web.

The tables are written out, and not read from the server, so that a new route fails here until
somebody has decided what a team may do with it.
"""

import asyncio
import json
from types import SimpleNamespace

import httpx
import pytest
from fastapi import APIRouter, FastAPI

from rackspread.api import problems
from rackspread.api.auth import GuardedRoute, needs
from rackspread.models.access import Actor
from support.manifests import PXE, WHOLE, apart, machine_set
from support.teams import hook, profile, team

SECRET = "known-to-one-team"
"""It is in the keys and the values of all metadata but ml's own."""
NODE, FREE = "r1-n1", "r2-n1"
THEIRS = machine_set(
    "web",
    team="web",
    selector={"node": NODE},
    affinity_groups=["theirs"],
    boot=PXE,
    metadata={f"{SECRET}-key": f"{SECRET}-value"},
)
OURS = machine_set("ml", selector={"node": "r1-n2"}, metadata={"owner": "our-own"})
GUESS = {"items": [{**THEIRS, "metadata": {"a": "guess"}}]}
NAMES = {
    "credentials": "simulator",
    "nodes": NODE,
    "aggregates": "all",
    "flavors": "whole",
    "affinity-groups": "theirs",
    "machine-sets": "web",
    "policies": "packed",
    "node-groups": "pool",
    "power-limits": "racks",
    "hooks": "drain",
    "webhooks": "pager",
    "boot-profiles": "ubuntu",
    "teams": "web",
}

WRITES = {
    # Each route, with what its path names and its body.
    "POST /v1/apply": ("", GUESS),
    "POST /v1/machine-sets/{name}/scale": ("web", {"replicas": 0}),
    "POST /v1/machine-sets/{name}/adopt": ("web", {"nodes": [FREE]}),
    "POST /v1/machine-sets/{name}/rebalance": ("web", None),
    "POST /v1/machine-sets/{name}/rollout": ("web", {"action": "reboot"}),
    "DELETE /v1/machines/{name}": ("web-0", None),
    "POST /v1/machines/{name}/ready": ("web-0", None),
    "POST /v1/machines/{name}/move": ("web-0", None),
    "POST /v1/machines/{name}/replace": ("web-0", {"confirm_off": True}),
    "POST /v1/machines/{name}/reprovision": ("web-0", None),
    "POST /v1/affinity-groups/{name}/members": ("theirs", {"machine": "web-0"}),
    "DELETE /v1/affinity-groups/{name}/members/{machine}": ("theirs", None),
    "POST /v1/nodes/{name}/power": (NODE, {"action": "off", "force": True}),
    "POST /v1/power": ("", {"selector": {"node": NODE}, "action": "off"}),
    "POST /v1/operations/{id}/cancel": ("", None),
    "POST /v1/operations/{id}/pause": ("", None),
    "POST /v1/operations/{id}/resume": ("", None),
    "POST /v1/nodes/{name}/inspect": (NODE, None),
    "POST /v1/nodes/{name}/hardware-log": (NODE, None),
    "POST /v1/nodes/{name}/locate": (NODE, {"lit": True}),
    "POST /v1/nodes/{name}/rename": (NODE, {"to": "taken"}),
    "POST /v1/discover": ("", {"addresses": ["127.0.0.1:9"], "credential": "simulator"}),
    "POST /v1/drain": ("", {"nodes": [NODE]}),
    "POST /v1/undrain": ("", {"nodes": [NODE]}),
    "POST /v1/maintenance": ("", {"nodes": [NODE], "enabled": True}),
    "POST /v1/outages": ("", {"name": "cut", "domains": {"rack": "r1"}, "shutdown": True}),
    "DELETE /v1/outages/{name}": ("works", None),
    "POST /v1/node-groups/{name}/resize": ("pool", {"size": 0}),
    "POST /v1/audits/{name}": ("power", None),
    "POST /v1/pause": ("", None),
    "POST /v1/resume": ("", None),
    "POST /v1/tokens": ("", {"name": "escape", "role": "operator"}),
    "DELETE /v1/tokens/{name}": ("", None),
    **{f"DELETE /v1/{kind}/{{name}}": (name, None) for kind, name in NAMES.items()},
}
OPEN_TO_THE_OWNER = {
    "POST /v1/apply",
    "POST /v1/power",
    "POST /v1/nodes/{name}/power",
    "DELETE /v1/affinity-groups/{name}",
    "DELETE /v1/machine-sets/{name}",
    *(f"POST /v1/machine-sets/{{name}}/{each}" for each in ("scale", "rebalance", "rollout")),
    *(route for route in WRITES if "/machines/" in route or "/members" in route),
    *(route for route in WRITES if "/operations/" in route),
}

READS = {
    # Each route, with what its path names, its query and its body.
    **{f"GET /v1/{kind}": ("", "", None) for kind in NAMES},
    **{f"GET /v1/{kind}/{{name}}": (name, "", None) for kind, name in NAMES.items()},
    "GET /v1/machines": ("", "", None),
    "GET /v1/machines/{name}": ("web-0", "", None),
    "GET /v1/machine-sets/{name}/explain": ("web", "", None),
    "GET /v1/nodes/{name}/hardware-log": (NODE, "", None),
    "GET /v1/operations": ("", "", None),
    "GET /v1/operations/{id}": ("", "", None),
    "GET /v1/events": ("", "order=newest", None),
    "GET /v1/changes": ("", "order=newest", None),
    "GET /v1/dead-letters": ("", "", None),
    "GET /v1/workers": ("", "", None),
    "GET /v1/outages": ("", "", None),
    "GET /v1/outages/{name}": ("works", "", None),
    "GET /v1/pause": ("", "", None),
    "GET /v1/state": ("", "key=rack", None),
    "GET /v1/blast-radius": ("", "key=rack", None),
    "GET /v1/headroom": ("", "key=rack", None),
    "GET /v1/capacity": ("", "machine_set=web", None),
    "POST /v1/headroom": ("", "key=rack", GUESS),
    "POST /v1/capacity": ("", "machine_set=web", GUESS),
    "POST /v1/plan": ("", "", GUESS),
    "POST /v1/diff": ("", "", GUESS),
    "GET /v1/export": ("", "", None),
    "GET /v1/inventory/{format}": ("ansible prometheus slurm ceph", "", None),
    "GET /v1/map": ("", "", None),
    "GET /v1/map/hardware": ("", "", None),
    "GET /v1/map/rollouts": ("", "", None),
    "GET /v1/whoami": ("", "", None),
    "GET /v1/tokens": ("", "", None),
    "GET /metrics": ("", "", None),
    "GET /healthz": ("", "", None),
    "GET /readyz": ("", "", None),
}
REFUSED_READS = {
    *(f"GET /v1/{kind}{one}" for kind in ("credentials", "webhooks") for one in ("", "/{name}")),
    "GET /v1/dead-letters",
    "GET /v1/tokens",
    "POST /v1/diff",
}
WITH_METADATA = {
    *(f"GET /v1/{kind}{one}" for kind in ("machine-sets", "machines") for one in ("", "/{name}")),
    "GET /v1/changes",
    "GET /v1/export",
    "GET /v1/inventory/{format}",
    "POST /v1/diff",
}


@pytest.fixture
def fleet(site, simulate, token_of):
    """Each team has a running machine, and web has a rollout that waits for its window."""
    api, hardware = site.api, simulate(4, nodes_per_rack=2)
    api.apply(
        *hardware.manifests(),
        WHOLE,
        team("ml"),
        team("web"),
        hook(),
        profile(),
        {"kind": "Aggregate", "name": "all", "nodes": [NODE]},
        {"kind": "Policy", "name": "packed"},
        {"kind": "NodeGroup", "name": "pool", "max_size": 1},
        {"kind": "PowerLimit", "name": "racks", "topology_key": "rack", "max_starts": 9},
        {
            "kind": "Webhook",
            "name": "pager",
            "url": "http://127.0.0.1:9/",
            "events": ["rackspread.node.fenced"],
        },
    )
    ml, web = token_of("ml"), token_of("web")
    web.run(apart("theirs"), {**THEIRS, "metadata": {SECRET: f"{SECRET}-before"}})
    web.run(THEIRS)
    ml.run(OURS)
    nobodys = machine_set("shop", 0, metadata={SECRET: SECRET})
    api.place(nobodys, {**nobodys, "name": "gone"})
    api.ended(api.delete("machine-sets/gone"))
    api.succeed("outages", {"name": "works", "domains": {"node": "r2-n2"}})
    api.apply(machine_set("queue", 0, team="web"))
    api.come_to_rest()
    api.post("pause")
    rollout = web.post("machine-sets/queue/rollout", {"action": "reboot"})
    names = {"id": rollout["id"], "machine": "web-0", "token": web.get("whoami")["name"]}
    yield SimpleNamespace(api=api, ml=ml, web=web, hardware=hardware, url=site.url, **names)
    api.post("resume")


def call(api, fleet, route, name, query, body):
    method, path = route.split()
    name = fleet.token if path.startswith("/v1/tokens") else name
    path = path.format(name=name, format=name, id=fleet.id, machine=fleet.machine)
    return api.http.request(method, f"{fleet.url}{path}?{query}", json=body)


def test_the_tables_know_every_route(embedded):
    paths = httpx.get(f"{embedded.url}/openapi.json", trust_env=False).json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}

    assert routes == WRITES.keys() | READS.keys()


def test_no_route_lets_a_team_change_what_is_anothers(fleet):
    def everything():
        newest = [fleet.api.get(each, order="newest", limit=1) for each in ("changes", "events")]
        return fleet.api.get("export"), newest, [bmc.power for bmc in fleet.hardware.bmcs.values()]

    before = everything()
    for route, (name, body) in WRITES.items():
        for query in ("dry_run=true", "", "force=true"):
            reply = call(fleet.ml, fleet, route, name, query, body)
            assert (reply.status_code, reply.json()["code"]) == (403, "forbidden"), route
            assert "ml" in reply.json()["detail"], route
            assert SECRET not in reply.text, route

        # The request is sound, and only its token was wrong.
        assert call(fleet.api, fleet, route, name, "dry_run=true", body).status_code in (
            200,
            409,
        ), route
        of_owner = call(fleet.web, fleet, route, name, "dry_run=true", body)
        assert (of_owner.status_code in (200, 409)) == (route in OPEN_TO_THE_OWNER), route

    assert everything() == before


def test_no_route_shows_a_team_the_metadata_of_another(fleet):
    shown_to_admin = set()
    for route, (names, query, body) in READS.items():
        for name in names.split() or [""]:
            reply = call(fleet.ml, fleet, route, name, query, body)
            assert reply.status_code == (403 if route in REFUSED_READS else 200), route
            assert SECRET not in reply.text + json.dumps(dict(reply.headers)), route
            if SECRET in call(fleet.api, fleet, route, name, query, body).text:
                shown_to_admin.add(route)
    assert shown_to_admin == WITH_METADATA

    for path in ("machine-sets", "machines", "changes?order=newest", "export", "inventory/ansible"):
        assert "our-own" in fleet.ml.http.get(path).text, path
    # A right guess is refused in the same words as a wrong one.
    for path in ("diff", "apply"):
        right, wrong = (
            fleet.ml.refused("POST", path, body) for body in ({"items": [THEIRS]}, GUESS)
        )
        assert right == wrong
    # The dry run of its own change plans the other sets of the cluster too.
    preview = fleet.ml.apply(apart("ours"), {**OURS, "replicas": 2}, dry_run=True)
    assert SECRET not in json.dumps(preview)


@pytest.mark.parametrize(("team_name", "status"), [(None, 200), ("ml", 403)])
def test_a_new_route_is_closed_to_teams_until_it_says_otherwise(team_name, status):
    app, router = FastAPI(), APIRouter(route_class=GuardedRoute)

    @router.get("/new", **needs("viewer"))
    def new():
        return {}

    app.include_router(router)
    problems.install(app)

    async def authenticated(scope, receive, send):
        await app(
            {**scope, "user": Actor(name="ci", role="operator", team=team_name)}, receive, send
        )

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(authenticated)) as client:
            return await client.get("http://localhost/new")

    assert asyncio.run(ask()).status_code == status
