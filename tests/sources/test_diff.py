"""`diff` shows fields and consequences, changes nothing, and gives no secret away."""

import json

import pytest

from support.manifests import PXE, WHOLE, apart, machine_set, node, racks
from support.receiver import SECRET

OTHER_SECRET = "whsec_" + "B" * 32
HOOK = {"kind": "Hook", "name": "ask", "url": "http://127.0.0.1:1/", "secret": SECRET}
LAB = {"kind": "Credential", "name": "lab", "username": "root", "password": "first-password"}
PROFILE = {
    "kind": "BootProfile",
    "name": "os",
    "kernel": "{{ files_url }}/k",
    "files": {"a": "first"},
}
WITH_SECRETS = [HOOK, LAB, PROFILE]
GUESSES = [
    {**HOOK, "secret": OTHER_SECRET},
    {**LAB, "password": "second-password"},
    {**PROFILE, "files": {"a": "second"}},
]


def diff(api, *items, **query):
    return api.post("diff", {"items": items}, **query)


def fields(found):
    return {
        each["name"]: {
            f["field"]: "secret" if f["secret"] else (f["old"], f["new"]) for f in each["fields"]
        }
        for each in found["items"]
    }


def test_a_rack_move_shows_its_field_and_the_rule_that_it_breaks(api, as_role):
    fleet = [*racks(2), WHOLE, apart(), machine_set(replicas=2, affinity_groups=["apart"])]
    api.run(*fleet)
    api.come_to_rest()
    before = api.list("nodes"), api.list("operations"), api.events()
    moved = node("r2-n1", rack="r1")

    assert diff(api, *fleet)["items"] == []
    found = diff(as_role("viewer"), fleet[0], moved, *fleet[2:])

    assert (fields(found), found["unchanged"]) == ({"r2-n1": {"labels.rack": ("r2", "r1")}}, 4)
    [broken] = found["violations"]
    assert (broken["rule"], broken["machines"]) == ("affinity_group:apart", ["db-0", "db-1"])
    assert api.apply(moved, dry_run=True)["violations"] == [broken]
    assert (api.list("nodes"), api.list("operations"), api.events()) == before

    api.apply(moved)
    api.come_to_rest()
    assert api.status("machine-sets", "db")["violations"] == [broken]
    assert diff(api, node("r2-n1", rack="r1", row="a"))["violations"] == []


def test_it_shows_the_machines_that_would_be_placed_released_and_out_of_date(api, simulate):
    fleet = simulate(4)
    web = machine_set("web", 2, boot=PXE)
    api.run(*fleet.manifests(), WHOLE, machine_set(), web)
    [taken] = api.nodes_of("db").values()

    found = diff(
        api, machine_set(replicas=0), {**web, "boot": {"device": "cd"}}, machine_set("new")
    )

    assert fields(found) == {
        "db": {"replicas": (1, 0)},
        "web": {"boot.device": ("pxe", "cd")},
        "new": {"flavor": (None, "whole")},
    }
    steps = {(step["action"], step["machine"]) for step in found["steps"]}
    assert steps == {("release", "db-0"), ("place", "new-0")}
    assert (found["stops"], found["out_of_date"]) == ([taken], ["web-0", "web-1"])


def test_a_new_node_shows_the_pending_machine_that_it_would_take(api):
    api.place(WHOLE, machine_set())
    [step] = diff(api, node("new"))["steps"]
    assert (step["action"], step["machine"], step["node"]) == ("place", "db-0", "new")


def test_a_secret_shows_only_as_changed(api):
    created = diff(api, *WITH_SECRETS)
    api.apply(*WITH_SECRETS)
    changed = diff(api, *GUESSES)

    secrets = {"ask": "secret", "lab": "password", "os": "files"}
    assert diff(api, *WITH_SECRETS)["items"] == []
    assert fields(changed) == {name: {field: "secret"} for name, field in secrets.items()}
    assert {fields(created)[name][field] for name, field in secrets.items()} == {"secret"}
    text = json.dumps([created, changed])
    assert not [word for word in (SECRET, OTHER_SECRET, "first", "second") if word in text]


@pytest.mark.parametrize(("role", "guarded"), [("viewer", 3), ("operator", 2)])
def test_a_right_and_a_wrong_secret_look_alike_to_whoever_may_not_set_it(
    api, as_role, role, guarded
):
    api.apply(*WITH_SECRETS)
    caller = as_role(role)

    for right, wrong in zip(WITH_SECRETS[:guarded], GUESSES, strict=False):
        found = diff(caller, right)
        assert found == diff(caller, wrong)
        assert "not compared" in found["warnings"][0]
        for query in ({}, {"dry_run": True}):
            first, second = (
                caller.refused("POST", "apply", {"items": [each]}, **query)
                for each in (right, wrong)
            )
            assert (first, first["status"]) == (second, 403)


def test_a_new_credential_can_be_checked_without_its_password(as_role):
    found = diff(as_role("viewer"), {**LAB, "password": None})
    assert [each["result"] for each in found["items"]] == ["created"]
    assert "an apply will need it: password of Credential lab" in found["warnings"][0]


def test_it_shows_a_prune_and_is_refused_as_that_would_be(api):
    fleet = [*racks(5), WHOLE, machine_set(selector={"rack": "r1"})]
    api.apply(*fleet, source="git")
    api.settled("db")

    found = diff(api, *fleet[:4], source="git", prune=True)
    problem = api.refused("POST", "diff", {"items": fleet[1:]}, source="git", prune=True)

    assert [(each["name"], each["result"]) for each in found["items"]] == [
        ("r5-n1", "deleted"),
        ("db", "deleted"),
        ("whole", "deleted"),
    ]
    assert [(step["action"], step["machine"]) for step in found["steps"]] == [("release", "db-0")]
    assert (found["unchanged"], problem["code"], len(api.list("nodes"))) == (4, "in_use", 5)
