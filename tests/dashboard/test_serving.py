import httpx

from support.manifests import WHOLE, machine_set, node
from support.scenarios import UNTIL_READY, serving


def test_the_page_needs_no_token_and_may_load_nothing_from_elsewhere(embedded):
    for path, media_type in {"/": "html", "/dashboard/js/main.js": "javascript"}.items():
        reply = httpx.get(embedded.url + path, trust_env=False)
        assert reply.headers["content-type"].startswith(f"text/{media_type}")
        rules = dict(r.split(" ", 1) for r in reply.headers["content-security-policy"].split("; "))
        assert rules.pop("require-trusted-types-for") == "'script'"
        assert rules["default-src"] == rules["frame-ancestors"] == "'none'"
        assert set(rules.values()) == {"'none'", "'self'"}
    for path, status in {"/v1/map": 401, "/dashboard/%2e%2e/app.py": 404}.items():
        assert httpx.get(embedded.url + path, trust_env=False).status_code == status


def test_the_map_has_each_node_with_only_what_is_not_usual(site):
    api = site.api
    idle = {**node("idle", feed=["a", "b"]), "maintenance": True}
    api.run(node("used", rack="r1"), idle, WHOLE, machine_set())
    api.succeed("drain", {"nodes": ["idle"]})
    flags = {"maintenance": True, "draining": True}
    machine = {"name": "db-0", "machine_set": "db", "state": "running"}
    expected = [
        {"name": "idle", "labels": {"feed": ["a", "b"]}, "has_bmc": False, **flags},
        {"name": "used", "labels": {"rack": "r1"}, "has_bmc": False, "machines": [machine]},
    ]
    for accepted, used in {"gzip": "gzip", "identity": None}.items():
        reply = api.http.get("map", headers={"Accept-Encoding": accepted})
        assert (reply.json(), reply.headers.get("content-encoding")) == ({"nodes": expected}, used)


def test_a_request_is_listed_once_in_words_with_the_totals_of_its_parts(site, simulate):
    api, fleet = site.api, simulate(2)
    fleet.bmcs["r1-n1"].power = "On"
    api.apply(*fleet.manifests())
    zone = api.get("nodes/r1-n1")["labels"]["zone"]
    api.succeed("power", {"selector": {"zone": zone}, "action": "soft-reboot"})

    newest = api.get("operations", top_level=True, ended=True, routine=False, order="newest")
    request = newest["items"][0]
    assert (request["title"], request["summary"]) == (f"Restart zone {zone}", "1 done, 1 skipped")
    parts = api.list("operations", parent=request["id"], top_level=False)
    assert [(part["title"], part["summary"]) for part in parts] == [
        ("Restart r1-n1", None),
        ("Restart r1-n2", "skipped, since it is off"),
    ]
    assert api.list("operations", parent=request["id"], ended=False) == []


def test_a_placement_is_active_until_its_starts_have_ended(site, simulate):
    api, fleet = site.api, simulate(1)
    api.apply(*fleet.manifests(), WHOLE)

    def requests(active):
        found = api.list("operations", top_level=True, routine=False, active=active)
        return {each["id"]: each["summary"] for each in found}

    with fleet.hold("r1-n1", reset="On") as starting:
        placement = api.place(machine_set())["id"]
        starting.wait()
        assert requests(True) == {placement: "its servers: 0 done, 1 to go"}
        assert placement not in requests(False)
        assert api.get(f"operations/{placement}") in api.list("operations", active=True)
    api.come_to_rest()
    assert (requests(True), requests(False)[placement]) == ({}, None)


def test_a_placement_says_that_a_start_was_cancelled(embedded, simulate):
    api, fleet = embedded.api, simulate(1)
    api.apply(*fleet.manifests(), WHOLE)
    with fleet.hold("r1-n1", reset="On") as starting:
        placement = api.place(machine_set())["id"]
        starting.wait()
        [start] = api.list("operations", parent=placement, type="start")
        api.post(f"operations/{start['id']}/cancel")
    assert api.ended(start)["state"] == "cancelled"

    summaries = {each["id"]: each["summary"] for each in api.list("operations", type="place")}
    assert summaries[placement] == "its servers: 0 done, 1 cancelled"


def test_a_drain_has_the_totals_of_its_moves(site, simulate):
    api, fleet = site.api, simulate(2)
    [bmc] = serving(api, fleet)
    with fleet.hold(reset="On") as starting:
        drain = api.post("drain", {"nodes": [bmc.name]})
        starting.wait()
        [listed] = api.list("operations", type="drain", active=True)
        assert listed["summary"] == "0 done, 1 to go"
    assert api.ended(drain)["summary"] == "1 done"


def test_a_cancelled_rollout_has_no_machine_in_progress_or_waiting(embedded, simulate):
    api, fleet = embedded.api, simulate(2)
    serving(api, fleet, 2, disruption=UNTIL_READY)
    with fleet.hold(reset="On") as starting:
        rollout = api.post("machine-sets/db/rollout", {"action": "reboot"})
        starting.wait()

        api.post(f"operations/{rollout['id']}/cancel")

        assert api.ended(rollout)["summary"] == "0 done, 1 begun, 1 not begun; 1 still finishing"
    api.come_to_rest()
    assert api.ended(rollout)["summary"] == "0 done, 1 begun, 1 not begun"


def test_the_cli_calls_running_only_the_servers_that_were_seen_on(embedded, simulate):
    fleet = simulate(2, powered_on=True)
    manifests = fleet.manifests()
    fleet.bmcs["r1-n2"].password = "changed"
    embedded.api.apply(*manifests)
    embedded.api.audit("power")

    asked = embedded.run("power", "off", "r1-n1", "r1-n2").stderr

    assert "1 running server: r1-n1\n" in asked
    assert "1 server that may be running: r1-n2\n" in asked
