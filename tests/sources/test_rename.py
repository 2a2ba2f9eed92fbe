"""A renamed node keeps all that it had, and nothing is left under its old name."""

import json
from typing import get_args

import pytest
from pydantic import BaseModel
from sqlalchemy import create_engine, select

from rackspread.models.manifests import KINDS
from rackspread.store.db.schema import metadata
from support.manifests import SLICE, WHOLE, machine_set, node
from support.node_groups import group
from support.planned_work import HookEndpoint

OLD, NEW = "r1-n1", "r7-n7"
PRUNE = {"source": "netbox", "prune": True}

NODE_COLUMNS = {
    "boots.node",
    "claims.node",
    "former_names.node",
    "hardware_logs.node",
    "hook_calls.node",
    "node_health.node",
    "power_starts.node",
    "usage.node",
}
"""Those that `store.node_renames` moves. The first test gives each a row."""

RECORDS_OF_THE_PAST = {
    "change_log",
    "changes",
    "events.data",
    "former_names.name",
    "leases.key",
    "operations.args",
    "operations.result",
    "operations.target",
}
"""Tables and columns in which the old name may stay."""


def rename(api, old=OLD, new=NEW, **query):
    return api.post(f"nodes/{old}/rename", {"to": new}, **query)


def renamed(items):
    return [{**each, "name": NEW} if each["name"] == OLD else each for each in items]


def columns_with(site, name):
    """The columns in which any row has the name."""
    [file] = [None] if site.database_url else site.settings["data_dir"].glob("*.db")
    url = site.database_url or f"sqlite:///{file}"
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.connect() as connection:
        found = {
            f"{table.name}.{column}"
            for table in metadata.sorted_tables
            for row in connection.execute(select(table)).mappings()
            for column, value in row.items()
            if name in json.dumps(value)
        }
    engine.dispose()
    return found


def references(name):
    """A manifest of each kind that can name a node, naming it in each way that it can."""
    choice = {"nodes": [name], "selector": {"node": [name, "another"]}}
    return [
        {"kind": "Aggregate", "name": "listed", **choice},
        {"kind": "AffinityGroup", "name": "pinned", "node_rule": choice},
        {"kind": "Team", "name": "ml", "selector": {"node": name}},
        group(selector={"node": name}),
        machine_set("old", flavor="slice", selector={"node": name}, adopt={"old-0": name}),
    ]


def test_no_table_keeps_the_old_name(site, api, simulate):
    old, new = "only-before", "only-after"
    fleet = simulate(1)
    credential, server = fleet.manifests()
    profile = {"kind": "BootProfile", "name": "os", "kernel": "{{ files_url }}/k", "reports": False}
    limit = {"kind": "PowerLimit", "name": "slow", "topology_key": "rack", "max_starts": 9}
    api.apply(credential, {**server, "name": "only-at-first"}, source="netbox")
    rename(api, "only-at-first", old)
    sized = {**WHOLE, "resources": {"cpu": 1}}
    api.succeed(f"nodes/{old}/inspect")
    with HookEndpoint() as hook:
        db = machine_set(boot={"profile": "os"}, selector={"node": old})
        api.run(sized, profile, limit, hook.manifest(), db, *references(old)[:-1])
        api.audit("health")
        api.succeed(f"nodes/{old}/hardware-log")
        api.apply({**db, "hooks": ["ask"]})
        api.succeed(f"nodes/{old}/power", {"action": "off"})
        api.succeed("outages", {"name": "work", "domains": {"node": old}})
        api.post("maintenance", {"enabled": True, "selector": {"node": old}, "reason": "disk"})
        api.come_to_rest()
        before = columns_with(site, old)

        rename(api, old, new)
        api.come_to_rest()

        left = columns_with(site, old)
        assert {c for c in left if not {c, c.partition(".")[0]} & RECORDS_OF_THE_PAST} == set()
        assert before - left <= columns_with(site, new)
        assert before >= NODE_COLUMNS
        api.apply(db)


def test_every_column_that_holds_a_node_is_known_to_the_rename():
    found = {
        f"{table.name}.{column.name}"
        for table in metadata.sorted_tables
        for column in table.c
        if column.name in ("node", "nodes")
        or column.name.endswith("_node")
        or any(key.target_fullname.endswith(("nodes.name", ".node")) for key in column.foreign_keys)
    }
    assert found == NODE_COLUMNS, "move it in store/node_renames.py, and give it a row above"


def test_every_kind_that_can_name_a_node_is_among_the_references():
    def can_name_a_node(model):
        fields = {name: each for name, each in model.model_fields.items() if name != "initial"}
        inner = (
            t for each in fields.values() for t in (each.annotation, *get_args(each.annotation))
        )
        nested = (t for t in inner if isinstance(t, type) and issubclass(t, BaseModel))
        return fields.keys() & {"selector", "nodes", "node", "adopt"} or any(
            map(can_name_a_node, nested)
        )

    naming = {kind for kind, model in KINDS.items() if can_name_a_node(model)}
    assert naming == {each["kind"] for each in references(OLD)}


def test_stored_manifests_follow_and_so_does_a_file_that_predates_the_rename(api):
    api.run(node(OLD), node("other"), SLICE, *references(OLD))

    rename(api)
    again = api.apply(*references(OLD))

    assert {each["result"] for each in again["items"]} == {"unchanged"}
    assert f"former names: {OLD} (now {NEW})" in again["warnings"][0]
    assert api.post("diff", {"items": references(NEW)})["items"] == []
    api.succeed("machine-sets/old/scale", {"replicas": 2})
    assert api.nodes_of("old") == {"old-0": NEW, "old-1": NEW}

    api.apply(node(OLD), references(OLD)[0])
    assert api.get("aggregates/listed")["nodes"] == [OLD]


@pytest.mark.parametrize("by_prune", [False, True])
def test_it_keeps_its_machine_holds_and_history_with_no_write(api, simulate, by_prune):
    fleet = simulate(2)
    api.apply(*fleet.manifests(), source="netbox")
    api.run(WHOLE, machine_set(selector={"node": OLD}, protected=True))
    reboot = api.succeed(f"nodes/{OLD}/power", {"action": "reboot"})
    api.post("maintenance", {"enabled": True, "selector": {"node": OLD}, "reason": "disk"})
    api.come_to_rest()
    before, events = api.status("nodes", OLD), api.events(subject=OLD)
    fleet.log.clear()

    def change(**query):
        if by_prune:
            return api.apply(*renamed(fleet.manifests()), **PRUNE, **query)["items"]
        return rename(api, **query)["items"]

    preview, items = change(dry_run=True), change()
    api.come_to_rest()

    assert {"kind": "Node", "name": NEW, "result": "updated", "renamed_from": OLD} in items
    assert preview == items
    assert (api.status("nodes", NEW), api.nodes_of("db")) == (before, {"db-0": NEW})
    assert api.refused("GET", f"nodes/{OLD}")["status"] == 404
    *moved, last = api.events(subject=NEW)
    assert [each["id"] for each in moved] == [each["id"] for each in events] != []
    assert (last["type"], last["data"]) == (
        "rackspread.node.renamed",
        {"node": NEW, "previous": OLD},
    )
    assert reboot["id"] in {each["id"] for each in api.list("operations", target=NEW)}
    assert api.post("diff", {"items": renamed(fleet.manifests())}, **PRUNE)["items"] == []

    api.post("maintenance", {"enabled": False, "selector": {"node": NEW}})
    api.audit("power")
    assert fleet.log.writes() == []
    api.ended(api.delete("machine-sets/db", force=True))
    assert fleet.bmcs[OLD].power == "Off"


def test_renaming_every_node_is_no_loss_and_needs_no_admin(api, as_role, simulate):
    credential, *servers = simulate(4).manifests()
    api.apply(credential)
    api.apply(*servers, source="netbox")
    api.run(WHOLE, machine_set(replicas=4))
    homes = api.nodes_of("db")
    anew = [{**each, "name": f"dc1-{each['name']}"} for each in servers]

    [first, *_] = api.post("diff", {"items": anew}, **PRUNE)["items"]
    as_role("operator").apply(*anew, **PRUNE)

    assert first["fields"] == [{"field": "name", "old": OLD, "new": f"dc1-{OLD}", "secret": False}]
    assert api.nodes_of("db") == {machine: f"dc1-{name}" for machine, name in homes.items()}


def test_it_waits_for_an_operation_and_refuses_a_bad_name(api, simulate):
    fleet = simulate(2)
    api.apply(*fleet.manifests())

    def refusal(old, new):
        return api.refused("POST", f"nodes/{old}/rename", {"to": new})

    with fleet.hold(OLD, method="GET") as held:
        operation = api.power(OLD, "on")
        held.wait()
        assert operation["id"] in refusal(OLD, NEW)["detail"]
    assert api.ended(operation)["state"] == "succeeded"
    codes = [refusal(*pair)["code"] for pair in ((OLD, "r1-n2"), (OLD, "a b"), ("none", NEW))]
    assert codes == ["already_exists", "invalid", "not_found"]
    rename(api)
    api.succeed(f"nodes/{NEW}/power", {"action": "off"})


def test_a_rename_to_a_name_that_is_taken_is_refused_and_loses_no_hold(api, simulate):
    credential, first, second = simulate(2).manifests()
    api.apply(credential)
    api.apply(first, second, source="netbox")
    api.post("maintenance", {"enabled": True, "nodes": [OLD], "reason": "disk"})
    api.come_to_rest()
    renumbered = [{**first, "name": "r1-n2"}, {**second, "name": "r1-n3"}]

    detail = api.refused("POST", "apply", {"items": renumbered}, **PRUNE, force=True)["detail"]
    assert "its BMC is given to r1-n2" in detail

    rename(api, "r1-n2", "r1-n3")
    api.apply(*renumbered, **PRUNE)
    assert api.status("nodes", "r1-n2")["maintenance_reason"] == "disk"


def test_a_node_with_no_bmc_is_warned_that_a_prune_would_delete_it(api):
    api.apply(node(OLD), source="git")

    assert rename(api)["warnings"] == ["rename it in source git too, or its next prune deletes it"]
