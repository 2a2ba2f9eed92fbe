"""Prune deletes what its source no longer lists, and nothing else."""

import pytest

from rackspread.models.manifests import KINDS
from support.manifests import SLICE, WHOLE, apart, machine_set, node, racks
from support.node_groups import group, members, spare
from support.planned_work import HookEndpoint

PRUNE = {"source": "git", "prune": True}
KEPT = racks(6, first=11)


def names(api, collection="nodes"):
    return {each["name"] for each in api.list(collection)}


def deleted(reply):
    return {each["name"] for each in reply["items"] if each["result"] == "deleted"}


def refused(api, *items, **query):
    return api.refused("POST", "apply", {"items": items}, **PRUNE, **query)


def run(api, *items):
    api.apply(*items, source="git")
    api.come_to_rest()


def test_only_what_the_source_last_applied_is_pruned(api):
    api.apply(node("by-hand"), node("taken-over"))
    warnings = api.apply(
        *KEPT, *map(node, ("gone", "edited", "moved", "anew", "taken-over")), source="git"
    )["warnings"]
    warnings += api.apply(node("theirs"), node("moved"), source="netbox")["warnings"]
    api.apply(node("edited", row="a"))
    api.delete("nodes/anew")
    api.apply(node("anew"))

    assert deleted(api.apply(*KEPT, source="git")) == set()
    assert deleted(api.apply(*KEPT, **PRUNE, dry_run=True)) == {"gone", "edited", "taken-over"}
    assert deleted(api.apply(*KEPT, **PRUNE)) == {"gone", "edited", "taken-over"}
    assert deleted(api.apply(*KEPT, **PRUNE)) == set()
    assert names(api) - {each["name"] for each in KEPT} == {"by-hand", "theirs", "moved", "anew"}
    assert warnings == [
        "source git takes over what had no source: Node taken-over",
        "source netbox takes over from source git: Node moved",
    ]


def test_every_kind_is_pruned_and_none_is_remembered_after_it_has_gone(api):
    others = [
        {"kind": "Credential", "name": "x", "username": "u", "password": "p"},
        {"kind": "Aggregate", "name": "x"},
        {"kind": "Policy", "name": "x"},
        {"kind": "PowerLimit", "name": "x", "topology_key": "rack", "max_starts": 1},
        {"kind": "Hook", "name": "x", "url": "http://127.0.0.1:1/"},
        {"kind": "Webhook", "name": "x", "url": "http://127.0.0.1:1/", "events": ["*.fenced"]},
        {"kind": "BootProfile", "name": "x", "kernel": "{{ files_url }}/k"},
        {"kind": "Team", "name": "x"},
        {"kind": "Flavor", "name": "x"},
        apart("x"),
        group("x"),
        node("x"),
        machine_set("x", 0),
    ]
    assert {each["kind"] for each in others} == set(KINDS)
    api.apply(WHOLE)
    run(api, *others)

    reply = api.apply(**PRUNE, force=True)
    api.come_to_rest()

    assert {each["kind"] for each in reply["items"]} == set(KINDS)
    assert [each["name"] for each in api.get("export")["items"]] == ["whole"]
    api.apply(*others)
    assert api.apply(**PRUNE, force=True)["items"] == []


def test_a_node_in_use_or_a_protected_set_refuses_the_whole_change_even_with_force(api):
    db = machine_set(selector={"node": "busy"}, protected=True)
    run(api, *KEPT, node("busy"), node("idle"), WHOLE, db)
    before = api.list("nodes")

    for force in (False, True):
        problem = refused(api, *KEPT, node("new"), WHOLE, force=force)
        assert [(e["name"], e["code"]) for e in problem["errors"]] == [
            ("db", "protected"),
            ("busy", "in_use"),
        ]
        # The change that frees the node cannot also take it.
        freeing = {**db, "replicas": 0, "protected": False}
        assert refused(api, *KEPT, WHOLE, freeing, force=force)["code"] == "in_use"
    assert api.list("nodes") == before


def test_a_server_that_its_node_group_switched_on_is_in_use(api, simulate):
    credential, server = spare(simulate(1).manifests())
    run(api, *KEPT, credential, server, group(min_size=1))
    assert members(api) == [server["name"]]
    assert "node group pool" in refused(api, *KEPT, credential)["detail"]


def test_the_servers_of_a_postponed_node_group_are_among_those_that_would_stop(api, simulate):
    credential, *servers = spare(simulate(2).manifests())
    kept = *KEPT, credential, *servers, SLICE
    run(api, *kept, group(min_size=2))
    run(api, machine_set(flavor="slice", selector={"node": servers[0]["name"]}))

    assert sorted(api.apply(*kept, **PRUNE, dry_run=True)["stops"]) == sorted(members(api)) != []


def test_the_holds_that_go_with_a_node_are_named(api):
    api.apply(*KEPT, node("held"), source="git")
    api.post("maintenance", {"enabled": True, "nodes": ["held"], "reason": "not wiped"})

    [warning] = api.post("diff", {"items": KEPT}, **PRUNE)["warnings"]
    assert warning == "prune drops the hold by admin on held: not wiped"


def test_an_input_that_has_lost_most_of_its_source_needs_force(api):
    api.apply(*KEPT, source="git")

    for rest in ([], KEPT[:2], [*KEPT[:2], *racks(20, first=100)]):
        assert refused(api, *rest)["code"] == "prune_too_large"
    assert len(deleted(api.apply(*KEPT[:3], **PRUNE))) == 3
    assert len(deleted(api.apply(*KEPT[:1], **PRUNE, force=True))) == 2


@pytest.mark.parametrize("query", [{"prune": True}, {"source": ""}, {"source": "a b"}])
@pytest.mark.parametrize("route", ["apply", "diff"])
def test_a_missing_or_bad_source_is_refused(embedded, route, query):
    problem = embedded.api.refused("POST", route, {"items": [node("n")]}, **query)
    assert (problem["status"], "source" in problem["detail"]) == (422, True)


def test_what_is_still_used_stays_unless_the_same_input_stops_using_it(api):
    run(api, *KEPT, WHOLE, SLICE, machine_set())

    assert "MachineSet db names it" in refused(api, *KEPT, SLICE, machine_set())["detail"]
    assert deleted(api.apply(*KEPT, SLICE, machine_set(flavor="slice"), **PRUNE)) == {"whole"}


def test_only_an_admin_prunes_or_takes_over_what_only_an_admin_may_delete(api, as_role):
    hook = {"kind": "Hook", "name": "ask", "url": "http://127.0.0.1:1/"}
    api.apply(*KEPT, hook, source="git")
    operator = as_role("operator")

    assert refused(operator, *KEPT)["status"] == 403
    assert operator.refused("POST", "apply", {"items": [hook]}, source="mine")["status"] == 403
    assert deleted(operator.apply(*KEPT[1:], hook, **PRUNE)) == {KEPT[0]["name"]}


@pytest.mark.parametrize("whole_set", [True, False])
def test_a_hook_that_is_pruned_with_its_machines_is_asked_first(api, simulate, whole_set):
    fleet = simulate(1)
    stays = [*KEPT, *fleet.manifests(), WHOLE]
    db = machine_set(selector={"node": "r1-n1"}, release="hold")
    with HookEndpoint() as hook:
        run(api, *stays, hook.manifest(), {**db, "hooks": ["ask"]})
        hook.refusing.add(("before_stop", None))
        stays += [] if whole_set else [{**db, "replicas": 0}]

        reply = api.apply(*stays, **PRUNE, force=whole_set)
        hook.heard("before_stop", times=2)
        assert fleet.bmcs["r1-n1"].power == "On"
        assert [each["name"] for each in reply["postponed"]] == ["ask"]
        hook.refusing.clear()
        api.come_to_rest()

    assert (fleet.bmcs["r1-n1"].power, api.get("nodes/r1-n1")["maintenance"]) == ("Off", True)
    assert deleted(api.apply(*stays, **PRUNE)) == {"ask"}
