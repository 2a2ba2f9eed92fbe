"""An export gives an empty database the same fleet, and writes to no BMC."""

import pytest

from support.manifests import PXE, SLICE, WHOLE, apart, machine_set, node
from support.node_groups import group
from support.receiver import SECRET
from support.runbooks import shell


def state(api):
    def of_node(status):
        holds = [(h["reason"], h["by"], h["since"][:19]) for h in status["holds"]]
        return holds, *map(status.get, ("machines", "draining", "node_group", "resources"))

    return {
        "nodes": {each["name"]: of_node(each["status"]) for each in api.list("nodes")},
        "machines": {m["name"]: (m["node"], m["status"]["phase"]) for m in api.list("machines")},
        "sets": {each["name"]: each["replicas"] for each in api.list("machine-sets")},
        "groups": {g["name"]: g["status"]["members"] for g in api.list("affinity-groups")},
    }


def test_an_empty_database_gets_the_same_fleet_with_no_write(site, api, own_site, simulate):
    fleet = simulate(10, nodes_per_rack=2)
    credential, *servers = fleet.manifests()
    for each in servers:
        each["spare"] = each["labels"]["rack"] == "r4"
        each.pop("resources", None)
    hook = {"kind": "Hook", "name": "a.b", "url": "http://127.0.0.1:1/", "secret": SECRET}
    profile = {
        "kind": "BootProfile",
        "name": "os",
        "kernel": "{{ files_url }}/k",
        "files": {"user-data": "private\n"},
    }
    api.apply(credential, *servers, hook, {**hook, "name": "a-b"}, profile, apart("by-hand"))
    api.succeed("nodes/r3-n1/inspect")
    db = machine_set("db", 4, selector={"rack": ["r1", "r2"]}, boot={**PXE, "always": True})
    shared = machine_set("shared", 2, "slice", selector={"node": "r3-n1"})
    api.run(WHOLE, {**SLICE, "resources": {"cpu": 1}}, db, shared, group(min_size=1))
    api.come_to_rest()
    api.place(machine_set("waiting", 3, selector={"rack": "r9"}))
    api.ended(api.delete("machines/waiting-0"))
    api.ended(api.delete("machines/db-1"))
    for machine in ("db-3", "waiting-2"):
        api.succeed("affinity-groups/by-hand/members", {"machine": machine})
    api.post("maintenance", {"enabled": True, "selector": {"rack": "r1"}, "reason": "{{ 1 }}: é"})
    api.post("maintenance", {"enabled": True, "nodes": ["r1-n1"], "reason": "disk"})
    api.succeed("drain", {"nodes": ["r5-n1"]})
    api.come_to_rest()
    before = state(api)
    assert {"db-0", "db-2", "db-3", "waiting-1", "waiting-2"} < before["machines"].keys()
    fleet.log.clear()

    exported = site.run("export")
    assert site.run("diff", "-f", "-", stdin=exported.stdout).returncode == 0
    assert not [
        s for s in (SECRET, "private", credential["password"]) if f": {s}" in exported.stdout
    ]
    new = own_site(distributed=bool(site.database_url), workers=1)
    refusal = new.run("apply", "-f", "-", stdin=exported.stdout)
    variable = f"CREDENTIAL_{credential['name'].upper()}_PASSWORD"
    assert (refusal.returncode, variable in refusal.stderr) == (2, True)
    secrets = {
        variable: credential["password"],
        "HOOK_A_B_SECRET": SECRET,
        "HOOK_A_B_SECRET_2": SECRET,
    }
    assert [name for name in (*secrets, "boot/os/user-data") if name not in exported.stderr] == []
    (new.directory / "boot/os").mkdir(parents=True)
    (new.directory / "boot/os/user-data").write_text("private\n")
    (new.directory / "fleet.yaml").write_text(exported.stdout)

    shell(new, "rackspread apply -f fleet.yaml --no-wait", new.directory, **secrets)
    new.api.come_to_rest()
    for audit in ("power", "placement", "node-groups", "housekeeping"):
        new.api.audit(audit)
    new.api.come_to_rest()

    assert fleet.log.writes() == []
    assert state(new.api) == before
    assert new.api.get("export") == api.get("export")
    assert new.api.post("diff", {"items": [credential, hook, profile]})["items"] == []
    new.api.post("maintenance", {"enabled": False, "selector": {"rack": "r1"}})
    shell(new, "rackspread apply -f fleet.yaml --no-wait", new.directory, **secrets)
    held = {each["name"]: each["status"]["maintenance_reason"] for each in new.api.list("nodes")}
    assert (held["r1-n1"], held["r1-n2"]) == ("disk", None)


def test_a_node_inside_an_outage_takes_no_pending_machine_in_the_new_database(api):
    api.apply(node("dark", feed="a"))
    api.succeed("outages", {"name": "pdu", "domains": {"feed": "a"}})
    api.place(WHOLE, machine_set())
    exported = api.get("export")
    api.clear()

    api.place(*exported["items"])

    assert api.nodes_of("db") == {"db-0": None}
    assert "inside outage pdu" in api.status("nodes", "dark")["maintenance_reason"]
    assert [text.rpartition(": ")[2] for text in exported["warnings"]] == ["dark", "db-0"]


@pytest.mark.parametrize("limit", [{"max_nodes": 1}, {"selector": {"node": "a"}}])
def test_a_team_beyond_its_limits_keeps_its_machines_in_the_new_database(api, limit):
    team = {"kind": "Team", "name": "ml"}
    api.run(node("a"), node("b"), WHOLE, team, machine_set(replicas=2, team="ml"))
    api.apply({**team, **limit})
    homes, exported = api.nodes_of("db"), api.get("export")["items"]
    api.clear()

    warnings = api.apply(*exported)["warnings"]
    api.come_to_rest()

    assert api.nodes_of("db") == homes
    assert api.get("export")["items"] == exported
    assert [each for each in warnings if each.startswith("team ml holds")]


def test_one_source_can_be_exported_alone(api):
    api.apply(node("theirs"), source="netbox")
    api.apply(node("ours"))

    assert api.get("export", source="netbox")["items"] == [
        {"kind": "Node", "name": "theirs", "resources": {"cpu": 64}}
    ]
    assert "did you mean 'netbox'" in api.refused("GET", "export", source="netbx")["detail"]


def test_an_operator_cannot_place_a_hold_in_another_name(api, as_role):
    operator = as_role("operator")
    operator.apply({**node("n"), "initial": {"holds": [{"reason": "disk", "by": "admin"}]}})
    assert [h["by"] for h in api.status("nodes", "n")["holds"]] == [operator.get("whoami")["name"]]


@pytest.mark.parametrize(
    ("item", "field"),
    [
        ({**node("n"), "initial": {"node_group": "none"}}, "initial.node_group"),
        ({**node("n"), "initial": {"hardware": {"system_path": "\0"}}}, "initial.hardware"),
        (machine_set(initial={"pending": ["web-0"]}), "initial.pending"),
        (machine_set(replicas=2, initial={"pending": ["db-0", "db-0"]}), "initial.pending"),
        (machine_set(initial={"pending": ["db-0", "db-1"]}), "replicas"),
        (machine_set(initial={"joined": {"db-0": []}}), "initial.joined"),
        (
            machine_set(initial={"pending": ["db-0"], "joined": {"db-0": ["none"]}}),
            "initial.joined",
        ),
    ],
)
def test_a_bad_initial_state_is_refused_whole(embedded, item, field):
    problem = embedded.api.refused("POST", "apply", {"items": [WHOLE, item]})
    assert ([e["field"] for e in problem["errors"]], embedded.api.list("flavors")) == ([field], [])
