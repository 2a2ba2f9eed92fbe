"""Each route that writes leaves its entries, once. A route that is not walked here fails."""

import re
import uuid

from rackspread.models.manifests import COLLECTIONS
from support.manifests import PXE, WHOLE, apart, machine_set, node

ONLY_ASK = {"POST /v1/plan", "POST /v1/headroom", "POST /v1/capacity", "POST /v1/diff"}
UNUSED = [
    node("x"),
    apart("x"),
    {"kind": "Credential", "name": "x", "username": "u", "password": "p"},
    {"kind": "Aggregate", "name": "x"},
    {"kind": "Flavor", "name": "x"},
    {"kind": "Policy", "name": "x"},
    {"kind": "Team", "name": "x"},
    {"kind": "NodeGroup", "name": "x", "max_size": 1},
    {"kind": "PowerLimit", "name": "x", "topology_key": "feed", "max_watts": 100_000},
    {"kind": "BootProfile", "name": "x", "kernel": "http://127.0.0.1:9/vmlinuz"},
    {"kind": "Hook", "name": "x", "url": "http://127.0.0.1:9/"},
    {"kind": "Webhook", "name": "x", "url": "http://127.0.0.1:9/", "events": ["*.recovered"]},
]


def test_every_write_route(site, api, log, simulate):
    walked = []

    def walk(line, body, *expected, wait=True):
        method, path = line.split()
        key = {"Idempotency-Key": str(uuid.uuid4())}
        log.news()
        api.http.request(method, path, json=body, params={"dry_run": True}).raise_for_status()
        assert log.headlines() == [], f"a dry run of {line}"
        first, _ = (api.http.request(method, path, json=body, headers=key) for _ in range(2))
        assert first.is_success, first.text
        reply = first.json()
        assert log.headlines() == [each.format(**reply) for each in expected], line
        if first.status_code == 202:
            assert any(each["operation"] for each in log.all()[-len(expected) :]), line
        if wait:
            api.come_to_rest()
        walked.append(f"{method} /v1/{path}")
        return reply

    fleet, token = simulate(4, nodes_per_rack=4), f"t-{uuid.uuid4()}"
    fleet.bmcs["r1-n4"].power = "On"
    api.run(*fleet.manifests(), WHOLE, machine_set(boot=PXE))
    n4 = {"nodes": ["r1-n4"]}

    walk("POST apply", {"items": UNUSED}, *(f"create {each['kind']} x" for each in UNUSED))
    walk("POST affinity-groups/x/members", {"machine": "db-0"}, "join AffinityGroup x")
    walk("DELETE affinity-groups/x/members/db-0", None, "leave AffinityGroup x")
    walk("POST nodes/x/rename", {"to": "y"}, "rename Node y")
    walk("POST nodes/y/rename", {"to": "x"}, "rename Node x")
    walk("POST node-groups/x/resize", {"size": 0}, "resize NodeGroup x")
    for collection, kind in COLLECTIONS.items():
        if kind != "MachineSet":
            walk(f"DELETE {collection}/x", None, f"delete {kind} x")

    for action in ("inspect", "hardware-log"):
        walk(f"POST nodes/r1-n4/{action}", None, f"{action} Node r1-n4")
    walk("POST nodes/r1-n4/locate", {"lit": True}, "locate Node r1-n4")
    walk("POST nodes/r1-n4/power", {"action": "on"}, "power Node r1-n4")
    walk("POST power", {"action": "on", **n4}, "power Node r1-n4")
    walk("POST drain", n4, "drain Node r1-n4")
    walk("POST undrain", n4, "undrain Node r1-n4")
    for enabled in (True, False):
        walk("POST maintenance", {"enabled": enabled, **n4}, "maintenance Node r1-n4")
    bmc = api.get("nodes/r1-n4")["bmc"]
    found_by = {"addresses": [bmc["address"]], "credential": bmc["credential"]}
    walk("POST discover", found_by, "discover Operation {id}")
    walk("POST outages", {"name": "x", "domains": {"node": "r1-n4"}}, "create Outage x")
    walk("DELETE outages/x", None, "delete Outage x")

    walk("POST machine-sets/db/adopt", n4, "adopt Node r1-n4", "adopt MachineSet db")
    walk("DELETE machines/db-1", None, "scale MachineSet db", "delete Machine db-1")
    walk("POST machine-sets/db/scale", {"replicas": 1}, "scale MachineSet db")
    walk("POST machine-sets/db/rebalance", None, "rebalance MachineSet db")
    for action in ("ready", "reprovision", "move", "replace"):
        walk(f"POST machines/db-0/{action}", None, f"{action} Machine db-0")

    walk("POST pause", {"reason": "upgrade"}, "pause Automation automation")
    reboot = {"action": "reboot"}
    id = walk("POST machine-sets/db/rollout", reboot, "rollout MachineSet db", wait=False)["id"]
    for action in ("pause", "resume", "cancel"):
        walk(f"POST operations/{id}/{action}", None, f"{action} Operation {id}", wait=False)
    walk("POST resume", None, "resume Automation automation")
    walk("DELETE machine-sets/db", None, "delete MachineSet db")
    walk("POST audits/power", None, "audit Audit power")
    walk("POST tokens", {"name": token, "role": "viewer"}, f"create Token {token}")
    walk(f"DELETE tokens/{token}", None, f"delete Token {token}")

    paths = api.http.get(f"{site.url}/openapi.json").json()["paths"]
    routes = {f"{verb.upper()} {path}" for path in paths for verb in paths[path] if verb != "get"}
    patterns = {route: re.sub("{.*?}", "[^/]+", route) for route in routes - ONLY_ASK}
    assert [r for r in patterns if not any(re.fullmatch(patterns[r], w) for w in walked)] == []
