"""Affinity groups: joining, leaving, and rules that edits break."""

from concurrent.futures import ThreadPoolExecutor

from support.manifests import WHOLE, apart, machine_set, node, racks
from support.waiting import wait_for


def members(api, group):
    return api.status("affinity-groups", group)["members"]


def test_machines_join_their_groups_when_placed_and_leave_them_when_scaled_away(api):
    db = machine_set(affinity_groups=["apart", "also"])
    api.run(*racks(3), WHOLE, apart(), apart("also", "node"), db)

    for replicas in (3, 1):
        api.succeed("machine-sets/db/scale", {"replicas": replicas})
        assert members(api, "apart") == members(api, "also") == list(api.nodes_of("db"))
        assert len(members(api, "also")) == replicas

    assert (len(api.events("group.joined")), len(api.events("group.left"))) == (6, 4)


def test_a_set_naming_a_missing_or_foreign_group_creates_nothing(api):
    api.apply(*racks(1), WHOLE, apart("far", cluster="edge"))

    for group in ("nowhere", "far"):
        problem = api.refused("POST", "apply", {"items": [machine_set(affinity_groups=[group])]})
        assert problem["code"] == "affinity_group_not_found"
        assert f"affinity group {group} was not found on cluster default" in problem["detail"]

    assert api.list("machine-sets") == api.list("machines") == []


def test_a_join_that_breaks_a_rule_names_the_machine_in_the_way(api):
    api.run(*racks(1, 2), WHOLE, apart(), machine_set(replicas=2))

    api.succeed("affinity-groups/apart/members", {"machine": "db-0"})
    error = api.act("affinity-groups/apart/members", {"machine": "db-1"})["error"]

    assert (error["code"], "db-0" in error["message"]) == ("rule_violation", True)
    api.run(machine_set(replicas=2, metadata={"edited": "yes"}))
    assert members(api, "apart") == ["db-0"]
    assert api.refused("DELETE", "affinity-groups/apart")["code"] == "in_use"


def test_joins_at_once_admit_one_machine_from_each_rack(api):
    api.run(*racks(3, 3), WHOLE, apart(), machine_set(replicas=9))

    def join(machine):
        return api.act("affinity-groups/apart/members", {"machine": machine})["state"]

    with ThreadPoolExecutor(9) as clients:
        assert list(clients.map(join, api.nodes_of("db"))).count("succeeded") == 3
    assert api.status("affinity-groups", "apart")["violations"] == []


def test_leaving_a_group_makes_room_for_a_pending_machine(api):
    api.run(*racks(1, 2), WHOLE, apart(), machine_set("old"))
    api.succeed("affinity-groups/apart/members", {"machine": "old-0"})
    assert api.place(machine_set(affinity_groups=["apart"]))["state"] == "failed"

    assert api.ended(api.delete("affinity-groups/apart/members/old-0"))["state"] == "succeeded"

    api.settled("db")
    error = api.ended(api.delete("affinity-groups/apart/members/db-0"))["error"]
    assert "through its set" in error["message"]


def test_editing_a_sets_groups_changes_its_members_and_moves_nothing(api):
    api.run(*racks(1, 2), WHOLE, apart(), machine_set(replicas=2))
    placed = api.nodes_of("db")

    api.run(machine_set(replicas=2, affinity_groups=["apart"]))

    assert members(api, "apart") == ["db-0", "db-1"]
    assert len(api.events("group.joined")) == 2
    [violation] = api.status("affinity-groups", "apart")["violations"]
    assert violation["machines"] == ["db-0", "db-1"]
    assert api.nodes_of("db") == placed

    api.run(machine_set(replicas=2))
    assert api.status("affinity-groups", "apart") == {"members": [], "violations": []}
    assert len(api.events("group.left")) == 2


def test_a_rule_broken_by_a_label_edit_is_reported_once_and_clears(api):
    api.run(*racks(2), WHOLE, apart(), machine_set(replicas=2, affinity_groups=["apart"]))

    api.apply(node("r2-n1", rack="r1"))

    assert api.wait_for_event("rule.violated")["data"]["rule"] == "affinity_group:apart"
    assert api.audit("placement")["violations"] == 1
    assert (
        len(api.events("rule.violated")) == len(api.status("machine-sets", "db")["violations"]) == 1
    )
    api.apply(*racks(2))
    wait_for(lambda: not api.status("machine-sets", "db")["violations"], "the report to clear")
