"""A stored manifest is parsed before it is used, so a field that it lacks has its default."""

from sqlalchemy import select, update

from rackspread.control import views
from rackspread.control.manifests.apply import apply
from rackspread.models.parsing import parse_manifests
from rackspread.store import nodes as node_rows
from rackspread.store import snapshot_loader
from rackspread.store.db.schema import machine_sets, node_groups, nodes
from support.manifests import WHOLE, machine_set, node

GROUP = {"kind": "NodeGroup", "name": "pool", "max_size": 1}
REQUIRED = ("kind", "name", "flavor", "max_size", "resources")


def test_rows_from_before_a_field_existed_are_unchanged_and_readable(context):
    items = [node("n"), WHOLE, machine_set(), GROUP]
    with context.database.write() as tx:
        apply(context, tx, parse_manifests(items))
        for table in (nodes, machine_sets, node_groups):
            [spec] = tx.column(select(table.c.spec))
            tx.run(update(table).values(spec={k: spec[k] for k in REQUIRED if k in spec}))

    with context.database.write() as tx:
        applied = apply(context, tx, parse_manifests(items))
        assert [item.result for item in applied.items] == ["unchanged"] * 4
        assert views.one(tx, "MachineSet", "db").release == "reuse"
        assert views.one(tx, "Node", "n").status.resources == {"cpu": 64}
        [loaded] = snapshot_loader.everything(tx, "default").nodes
        assert vars(loaded.manifest) == vars(parse_manifests(items)[0])


def test_a_snapshot_has_the_very_nodes_that_validation_would_give(context):
    credential = {"kind": "Credential", "name": "lab", "username": "u", "password": "p"}
    full = {
        **node("full", feed=["a", "b"], room="Zürich \N{ROCKET}"),
        "traits": ["CUSTOM_A"],
        "capabilities": {"a": [1, 1.0, 0.1, 1e300, 2**70, True, None, {"b": "\n"}]},
        "macs": ["52-54-00-12-34-5A"],
        "watts": 400,
        "maintenance": True,
        "spare": True,
        "bmc": {"address": "https://bmc.invalid", "credential": "lab", "fingerprint": "AB" * 32},
    }
    # Equal parts are shared between nodes, and these differ only a little.
    items = [full, node("plain"), node("small", cpu=8), {"kind": "Node", "name": "bare"}]
    with context.database.write() as tx:
        apply(context, tx, parse_manifests([credential, *items]))
        stored = node_rows.get_many(tx, (item["name"] for item in items))
        whole = snapshot_loader.everything(tx, "default")
        part = snapshot_loader.part(tx, "default", {"Node": set(stored)})

    for facts in (whole, part):
        found = {each.manifest.name: repr(each.manifest) for each in facts.nodes}
        assert found == {name: repr(record.manifest) for name, record in stored.items()}
