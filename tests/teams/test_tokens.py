"""What a team's token may do with its own sets, and the ways in which those could reach others."""

import pytest

from support.manifests import PXE, SLICE, WHOLE, apart, machine_set, racks
from support.teams import hook, profile, team
from support.waiting import wait_for


@pytest.fixture
def ml(api, token_of):
    api.apply(WHOLE, SLICE, team("ml"), team("web"))
    return token_of("ml")


def refusal(api, *items, **query):
    problem = api.refused("POST", "apply", {"items": items}, **query)
    assert problem["status"] == 403, problem
    return problem["detail"]


def refused_power(api, path, **body):
    problem = api.refused("POST", path, {"action": "off", **body})
    assert problem["status"] == 403, problem
    return problem["detail"]


def test_only_a_token_without_a_team_says_whose_a_set_is(api, ml):
    api.apply(*racks(2))
    file = WHOLE, apart(), machine_set(affinity_groups=["apart"])
    ml.run(*file)
    for token in (ml, api):
        assert {each["result"] for each in token.apply(*file)["items"]} == {"unchanged"}
    assert [api.get(each)["team"] for each in ("machine-sets/db", "affinity-groups/apart")] == [
        "ml"
    ] * 2

    for item in (machine_set(team="web"), machine_set(team=""), machine_set("new", team="web")):
        assert "team: only a token without a team" in refusal(ml, item)
    assert "only its machine sets" in refusal(ml, team(max_nodes=99))
    assert "only as it is stored" in refusal(ml, {**WHOLE, "resources": {"cpu": 1}})

    placement = ml.post("machine-sets/db/scale", {"replicas": 1})
    api.run(machine_set(team="web"))
    assert "does not belong to team ml" in refusal(ml, machine_set())
    assert ml.refused("POST", f"operations/{placement['id']}/cancel")["status"] == 403
    api.run(machine_set(team=""))
    assert api.get("machine-sets/db")["team"] is None


def test_only_an_admin_changes_a_team(api, ml, token_of):
    operator = token_of(None)

    assert operator.apply(team())["items"][0]["result"] == "unchanged"
    for item in (team(max_nodes=9), team("new")):
        assert "needs the role admin" in refusal(operator, item)


def test_a_token_needs_a_team_that_exists_and_keeps_that_from_being_deleted(api, ml, token_of):
    def issue(**fields):
        return api.refused("POST", "tokens", {"name": "ci", "role": "operator", **fields})["detail"]

    assert "team nl was not found" in issue(team="nl")
    assert "a viewer or an operator" in issue(team="ml", role="admin")
    assert "needs the role operator" in refusal(token_of("ml", "viewer"), machine_set())
    assert (
        "team nl was not found"
        in api.refused("POST", "apply", {"items": [machine_set(team="nl")]})["detail"]
    )

    assert "has not been revoked" in api.refused("DELETE", "teams/ml")["detail"]
    api.apply(apart(team="web"))
    assert "AffinityGroup apart names it" in api.refused("DELETE", "teams/web")["detail"]
    api.place(machine_set(replicas=0, team="web"))
    assert "MachineSet db names it" in api.refused("DELETE", "teams/web")["detail"]


def test_a_team_cannot_join_or_edit_a_group_that_others_use(api, ml):
    shared = machine_set("web", team="web", affinity_groups=["shared"])
    api.run(*racks(4), apart("shared"), apart("unused"), apart("reserved", team="web"), shared)
    ml.run(machine_set())

    for group in ("shared", "reserved"):
        assert f"group {group}" in refusal(ml, machine_set(affinity_groups=[group]))
        seeded = {"pending": ["new-0"], "joined": {"new-0": [group]}}
        assert "initial.joined" in refusal(ml, machine_set("new", initial=seeded))
        join = ml.refused("POST", f"affinity-groups/{group}/members", {"machine": "db-0"})
        assert join["status"] == 403
    for group in ("shared", "reserved", "unused"):
        assert f"group {group}" in refusal(ml, apart(group, node_rule={"nodes": ["r1-n1"]}))
        assert ml.refused("DELETE", f"affinity-groups/{group}")["status"] == 403

    # A group that only its sets use is its own, and one that it was put in stays.
    ml.run(machine_set(affinity_groups=["unused"]))
    ml.apply(apart("unused", max_per_domain=2))
    api.run(machine_set(affinity_groups=["shared"]))
    ml.run(apart("shared"), machine_set(replicas=2, affinity_groups=["shared"]))
    assert "also used by set web" in refusal(ml, apart("shared", max_per_domain=2))


def test_a_join_is_checked_again_when_it_runs(api, ml):
    api.run(*racks(2), apart(), machine_set("web", team="web"), machine_set(team="ml"))
    api.post("pause")
    try:
        join = ml.post("affinity-groups/apart/members", {"machine": "db-0"})
        api.apply(machine_set("web", affinity_groups=["apart"]))
    finally:
        api.post("resume")

    assert api.ended(join)["error"]["code"] == "forbidden"


def test_a_team_names_only_the_hooks_and_profiles_that_it_was_given(api, ml):
    api.apply(hook(), profile())
    booted, hooked = ({"boot": {"profile": "ubuntu"}}, {"hooks": ["drain"]})
    assert "not among the boot_profiles of team ml" in refusal(ml, machine_set(**booted))
    assert "not among the hooks of team ml" in refusal(ml, machine_set(**hooked))

    api.apply(team(hooks=["drain"], boot_profiles=["ubuntu"]))
    ml.place(machine_set(replicas=0, **booted, **hooked))
    api.apply(team())
    ml.place(machine_set(replicas=0, metadata={"kept": "both"}, **booted, **hooked))


def test_a_team_cannot_take_or_switch_a_server_that_was_found_on(api, ml, simulate):
    fleet = simulate(1)
    (server,) = fleet.bmcs.values()
    server.power = "On"
    api.apply(*fleet.manifests())
    api.audit("power")

    assert "adopt: can take a server" in refusal(ml, machine_set(adopt={"db-0": server.name}))
    assert "take_running: can take a server" in refusal(ml, machine_set(take_running=True))
    api.place(machine_set("granted", 0, team="ml", take_running=True, selector={"rack": "r9"}))
    assert "selector: with take_running" in refusal(
        ml, machine_set("granted", 1, take_running=True)
    )

    # Nor by an `adopt` that it once was given.
    adopting = machine_set(
        "old", adopt={"old-0": server.name}, flavor="slice", selector={"rack": "r9"}
    )
    api.run({**adopting, "team": "ml"})
    ml.succeed("machine-sets/old/scale", {"replicas": 0})
    assert "is not adopted" in ml.apply(adopting)["warnings"][0]

    ml.run(machine_set(flavor="slice"))
    assert "found on" in refused_power(ml, f"nodes/{server.name}/power")
    assert ml.refused("POST", "machines/db-0/replace", {"confirm_off": True})["status"] == 403
    assert server.power == "On"


def test_a_team_switches_the_servers_that_it_alone_holds(api, ml, simulate):
    fleet = simulate(3)
    own, shared, free = (bmc.name for bmc in fleet.bmcs.values())
    api.apply(*fleet.manifests())
    api.audit("power")
    ml.run(
        machine_set(selector={"node": own}),
        machine_set("jobs", 1, "slice", selector={"node": shared}),
    )
    for action in ("off", "on", "reboot"):
        ml.succeed("power", {"nodes": [own, shared], "action": action})

    assert "none of its machines is there" in refused_power(
        ml, "power", selector={"node": [own, free]}
    )
    api.run(machine_set("web", 1, "slice", team="web", selector={"node": shared}))
    assert "it also holds web-0" in refused_power(ml, f"nodes/{shared}/power", force=True)
    assert ml.refused("POST", "machines/jobs-0/replace", {"confirm_off": True})["status"] == 403
    api.post("maintenance", {"nodes": [own], "enabled": True})
    assert "in maintenance" in refused_power(ml, f"nodes/{own}/power")
    assert [bmc.power for bmc in fleet.bmcs.values()] == ["On", "On", "Off"]


@pytest.mark.parametrize("action", ["off", "on"])
def test_a_power_action_is_checked_again_when_it_runs(api, ml, simulate, action):
    fleet = simulate(1)
    (server,) = fleet.bmcs.values()
    api.apply(*fleet.manifests())
    ml.run(machine_set(flavor="slice"))

    with fleet.hold(reset="On") as ahead:
        first = ml.power(server.name, "reboot")
        ahead.wait()
        queued = ml.power(server.name, action)
        api.apply(machine_set("web", 1, "slice", team="web"))
        wait_for(lambda: api.nodes_of("web").get("web-0"), "the other team's machine to arrive")

    assert api.ended(first)["state"] == "succeeded"
    assert "it also holds web-0" in api.ended(queued)["error"]["message"]
    api.settled("web")
    assert (server.power, api.status("nodes", server.name)["fault"]) == ("On", None)


@pytest.mark.parametrize("trouble", ["maintenance", "outage"])
def test_a_team_reprovisions_no_server_that_it_may_not_switch(api, ml, simulate, trouble):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    ml.run(machine_set(boot=PXE))
    api.come_to_rest()
    fleet.log.clear()

    with fleet.hold(method="GET") as reading:
        accepted = ml.post("machines/db-0/reprovision")
        reading.wait()
        if trouble == "maintenance":
            api.post("maintenance", {"nodes": ["r1-n1"], "enabled": True})
        else:
            api.post("outages", {"name": "work", "domains": {"node": "r1-n1"}})

    assert trouble in api.ended(accepted)["error"]["message"]
    problem = ml.refused("POST", "machines/db-0/reprovision")
    assert (problem["status"], trouble in problem["detail"]) == (403, True)
    assert fleet.log.writes() == []


def test_a_team_cancels_its_own_work_and_not_a_drain_of_its_machines(api, ml, simulate):
    fleet = simulate(2)
    api.apply(*fleet.manifests())
    ml.run(machine_set())
    home = api.nodes_of("db")["db-0"]
    with fleet.hold(reset="On") as start:
        drain = api.post("drain", {"nodes": [home]})
        start.wait()
        for each in api.open_operations():
            assert ml.refused("POST", f"operations/{each['id']}/cancel")["status"] == 403
    assert api.ended(drain)["state"] == "succeeded"

    with fleet.hold(reset="On") as start:
        reboot = ml.power(api.nodes_of("db")["db-0"], "reboot")
        start.wait()
        queued = ml.power(reboot["target"], "off")
        assert ml.post(f"operations/{queued['id']}/cancel")["state"] == "cancelled"


def test_a_teams_source_takes_and_prunes_only_what_is_the_teams(api, ml):
    api.apply(WHOLE, machine_set("web", 0, team="web"), source="platform")
    own = [WHOLE, *(machine_set(name, 0) for name in ("a", "b", "c"))]
    ml.place(*own)
    ml.apply(*own, source="ml")

    detail = refusal(ml, own[1], source="platform", prune=True, force=True)
    assert "Flavor whole, MachineSet web, which team ml may not prune" in detail
    pruned = ml.apply(*own[1:3], source="ml", prune=True)["items"]

    assert [each["name"] for each in pruned if each["result"] == "deleted"] == ["c"]
    assert len(api.get("export", source="platform")["items"]) == 2


def test_a_team_cannot_put_its_set_into_the_source_of_others(api, ml):
    platform = [WHOLE, *racks(2)]
    api.apply(*platform, source="git")

    assert "source git also has" in refusal(ml, WHOLE, machine_set(protected=True), source="git")
    api.apply(*platform, source="git", prune=True)

    api.apply(machine_set(team="ml"), source="git")
    ml.apply(machine_set(replicas=2), source="git")


def test_a_teams_export_applies_again_as_it_is(api, ml):
    api.run(*racks(3), machine_set("web", team="web"))
    ml.run(apart(), machine_set(replicas=2, affinity_groups=["apart"]))
    homes, exported = api.nodes_of("db"), ml.get("export")["items"]

    assert [each["name"] for each in exported] == ["apart", "db"]
    assert {each["result"] for each in ml.apply(*exported)["items"]} == {"unchanged"}
    assert api.nodes_of("db") == homes
    assert ml.post("diff", {"items": exported})["items"] == []


def test_an_idempotency_key_repeats_no_other_tokens_reply(api, ml, token_of):
    api.run(*racks(1), machine_set(team="web", metadata={"key": "hush"}))
    request = {"url": "machines/db-0/ready", "headers": {"Idempotency-Key": "same"}}

    assert "hush" in token_of("web").http.post(**request).text
    assert ml.http.post(**request).status_code == 403
