"""What an entry holds, and how entries are found."""

import json
import uuid

import pytest
from docs.pages import column, page

from rackspread.models.change_log import LogEntry
from support.api import Api
from support.manifests import WHOLE, machine_set, node, racks
from support.receiver import SECRET
from support.waiting import wait_for


def bearer(site, role):
    issued = site.api.post("tokens", {"name": f"{role}-{uuid.uuid4()}", "role": role})
    return issued["name"], Api(site.url, issued["token"])


def test_a_nodes_life(api, log):
    api.apply(node("n", rack="r1", old="x"))
    created = {"labels.rack": (None, "r1"), "labels.old": (None, "x"), "resources.cpu": (None, 64)}
    assert log.fields() == created

    api.apply(node("n", rack="r2"))
    assert log.fields() == {"labels.rack": ("r1", "r2"), "labels.old": ("x", None)}

    api.post("maintenance", {"enabled": True, "selector": {"rack": "r2"}, "reason": "fan"})
    hold = {"by": "admin", "reason": "fan"}
    assert log.fields() == {"maintenance": (False, True), "holds": ([], [hold])}

    api.apply({**node("n", rack="r2"), "maintenance": False})
    assert log.fields() == {"maintenance": (True, False)}

    api.delete("nodes/n")
    assert log.fields() == {"labels.rack": ("r2", None), "resources.cpu": (64, None)}


def test_history_follows_renames_and_leaves_namesakes_apart(api, log):
    def history(name):
        return [f"{each['action']} {each['name']}" for each in log.all(kind="node", name=name)]

    api.apply(node("a"))
    api.delete("nodes/a")
    api.apply(node("a"))
    api.post("nodes/a/rename", {"to": "b"})
    api.apply(node("a"), node("b", rack="r1"))
    api.post("nodes/b/rename", {"to": "c"})
    api.post("nodes/a/rename", {"to": "d"})

    assert history("c") == ["create a", "rename b", "update b", "rename c"]
    assert history("d") == ["create a", "rename d"]
    assert history("b") == history("c")  # An old name still finds it.


def test_a_prune_with_its_rename_and_what_that_edits(api, log, simulate):
    credential, server = simulate(1).manifests()
    kept = [credential, {"kind": "Flavor", "name": "kept"}]
    api.apply(*kept, {"kind": "Aggregate", "name": "named", "nodes": ["r1-n1"]})
    api.apply(*kept, server, node("gone"), source="git")
    taken = log.news()[-3]
    assert taken["fields"] == [{"field": "source", "old": None, "new": "git", "secret": False}]
    api.come_to_rest()

    renamed = {**server, "name": "new", "watts": 1}
    api.post("diff", {"items": [*kept, renamed]}, source="git", prune=True)
    api.apply(*kept, renamed, source="git", prune=True)

    entries = log.news()
    assert {(e["action"], e["name"]): [f["field"] for f in e["fields"]] for e in entries} == {
        ("rename", "new"): ["name"],
        ("update", "named"): ["nodes"],
        ("delete", "gone"): ["resources.cpu"],
        ("update", "new"): ["watts"],
    }
    assert [each["arguments"] for each in entries] == [{"source": "git", "prune": True}] * 4
    assert [each["action"] for each in log.all(name="new")] == ["create", "rename", "update"]


def test_a_sets_entries_lead_to_their_operations(api, log):
    [placement] = api.apply(WHOLE, machine_set(replicas=0))["operations"]
    scaling = api.post("machine-sets/db/scale", {"replicas": 2, "force": True})
    release = api.delete("machine-sets/db", force="1", unknown="x")

    created, scaled, deleted = log.all(kind="machine-sets")

    ids = [each["operation"] for each in (created, scaled, deleted)]
    assert ids == [placement, scaling["id"], release["id"]]
    assert scaled["fields"] == [{"field": "replicas", "old": 0, "new": 2, "secret": False}]
    assert (scaled["arguments"]["force"], deleted["arguments"]) == (True, {"force": True})


def test_what_changes_nothing_leaves_nothing(site, api, log):
    items = [node("n"), WHOLE, machine_set(replicas=2)]  # It stays pending, so it is placed again.
    hold = {"enabled": True, "nodes": ["n"]}
    api.place(*items)
    api.post("maintenance", hold)
    api.delete(f"tokens/{(token := bearer(site, 'viewer')[0])}")
    log.news()

    api.place(*items)
    api.post("maintenance", hold)
    api.post("undrain", {"nodes": ["n"]})
    api.post("resume")
    api.delete(f"tokens/{token}")
    api.refused("POST", "apply", {"items": [node("m"), machine_set(flavor="absent")]})
    api.refused("DELETE", "flavors/whole")

    assert log.news() == []


def test_a_request_on_many_nodes_does_not_repeat_their_list(api, log):
    names = [each["name"] for each in api.apply(*racks(1, 3))["items"]]
    log.news()
    api.post("maintenance", {"enabled": True, "nodes": names})
    assert {e["name"]: e["arguments"] for e in log.news()} == {n: {"enabled": True} for n in names}


def test_no_secret(site, api, log):
    def manifests(text, secret):
        common = {"name": "x", "url": "http://127.0.0.1:9/", "secret": secret}
        return [
            {"kind": "Credential", "name": "x", "username": "u", "password": text},
            {"kind": "BootProfile", "name": "x", "kernel": common["url"], "files": {"a": text}},
            {"kind": "Hook", **common},
            {"kind": "Webhook", **common, "events": ["*.recovered"]},
        ]

    api.apply(*manifests("planted-1", SECRET))
    api.apply(*manifests("planted-2", other := f"whsec_{'AbCd' * 8}"), token="planted-3")
    api.refused("POST", "discover", {"addresses": ["u:planted-4@127.0.0.1:9"], "credential": "x"})
    for collection in ("credentials", "boot-profiles", "hooks", "webhooks"):
        api.delete(f"{collection}/x")
    token = api.post("tokens", {"name": str(uuid.uuid4()), "role": "admin"})["token"]

    entries = log.all()

    for secret in ("planted", SECRET, other, token):
        assert secret not in json.dumps(entries)
    marked = [[each["field"] for each in entry["fields"] if each["secret"]] for entry in entries]
    assert marked[:8] == [["password"], ["files"], ["secret"], ["secret"]] * 2


def test_filters_and_pages(site, api, log):
    name, operator = bearer(site, "operator")
    api.apply(*racks(1, 3))
    operator.apply(node("r1-n1", rack="r2"))
    api.apply({"kind": "Flavor", "name": "r1-n1"})
    _, first, _, _, edit, flavor = everything = log.all()

    assert log.all(limit=2) == everything
    assert api.get("changes", order="newest", after=flavor["id"], limit=1)["items"] == [edit]
    assert log.all(by=name) == [edit]
    assert log.all(name="r1-n1") == [first, edit, flavor]
    assert log.all(kind="node", name="r1-n1") == [first, edit]
    assert log.all(since=edit["time"]) == [edit, flavor]
    assert log.all(since=edit["time"].rstrip("Z"), until=flavor["time"]) == [edit]
    assert log.all(until="2001-01-01") == []
    assert "did you mean 'Node'" in api.refused("GET", "changes", kind="nod")["detail"]
    assert api.refused("GET", "changes", since="soon")["status"] == 422

    assert operator.list("changes", after=log.start) == everything[1:]
    assert operator.refused("GET", "changes", kind="Token")["status"] == 403


def test_the_command(embedded):
    name = f"n-{uuid.uuid4()}"
    embedded.api.apply(node(name, rack="r1"))
    embedded.api.apply(node(name, rack="r2"))

    _, created, edited = embedded.run("log", "--since", "1h", "node", name).stdout.splitlines()
    latest = json.loads(embedded.run("log", "--last", 1, "--by", "admin", "-o", "json").stdout)

    assert created.endswith("labels.rack=r1; resources.cpu=64")
    id, time, *words = edited.split()
    assert words == ["admin", "update", "Node", name, "labels.rack:", "r1", "->", "r2"]
    assert [each["id"] for each in latest["items"]] == [int(id)]
    assert edited.split()[0] in embedded.run("log", "--since", time).stdout.split()


@pytest.mark.integration
def test_old_entries_are_purged_and_outlast_operations(own_site):
    site = own_site(retention_days=1e-9)
    site.api.apply(node("n"))
    site.api.audit("housekeeping")
    assert len(site.api.list("changes", name="n")) == 1

    site.server.terminate()
    site.start_server(change_log_days=1e-9)

    wait_for(lambda: site.api.audit("housekeeping")["old_changes"], "a purge")
    assert site.api.list("changes", name="n") == []


def test_the_manual_lists_an_entrys_fields():
    assert column(page("change-log", "An entry")) == set(LogEntry.model_fields)
