"""A stored manifest is parsed before it is used, so a field that it lacks has its default."""

from sqlalchemy import select, update

from rackspread.control import views
from rackspread.control.manifests.apply import apply
from rackspread.models.parsing import parse_manifests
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
