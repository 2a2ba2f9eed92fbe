"""A node's conditions and holds, what guards a set's machines, and pausing automation."""

import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

NAME = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
DOCUMENT = sa.JSON(none_as_null=True)

FLAGS = {
    "nodes": ["silent", "off_for_outage"],
    "machine_sets": ["degraded", "hold_removed"],
    "machines": ["adopted"],
    "claims": ["returnable", "hold", "boot_unfinished"],
    "operations": ["paused", "asked_hooks"],
    "workers": ["routable"],
}


def upgrade() -> None:
    for table, names in FLAGS.items():
        for name in names:
            flag = sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
            op.add_column(table, flag)
    op.add_column("nodes", sa.Column("holds", DOCUMENT))
    op.add_column("nodes", sa.Column("conditions", DOCUMENT))
    op.add_column("machine_sets", sa.Column("keep", DOCUMENT))
    op.add_column("machine_sets", sa.Column("applied_replicas", sa.Integer()))
    op.add_column(
        "machine_sets",
        sa.Column("min_ready_seconds", sa.Double[float](), nullable=False, server_default="0"),
    )
    for name, condition in (("deleting_sets", "deleting"), ("placed_sets", "reason IS NULL")):
        where = sa.text(condition)
        op.create_index(
            name, "machine_sets", ["cluster"], postgresql_where=where, sqlite_where=where
        )
    op.create_table(
        "pauses",
        sa.Column("name", NAME, nullable=False),
        sa.Column("paused_by", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.Column("since", sa.Double[float](), nullable=False),
        sa.Column("restored_through", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_pauses"),
    )
    op.create_table(
        "sealed_manifests",
        sa.Column("kind", NAME, nullable=False),
        sa.Column("name", NAME, nullable=False),
        sa.Column("spec", DOCUMENT, nullable=False),
        sa.Column("secret", sa.Text()),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "name", name="pk_sealed_manifests"),
    )
    _add_webhook_cursors()
    _add_sources()
    _add_boots()
    _add_change_log()
    _add_planned_work()
    _add_teams()

    op.execute("UPDATE claims SET returnable = (leaving AND state = 'running')")
    # Only an adopted machine has been running since the beginning of time.
    op.execute(
        "UPDATE machines SET adopted = true"
        " WHERE name IN (SELECT machine FROM claims WHERE running_since = 0)"
    )
    _add_health()
    _fill_sets()
    _fill_nodes()
    _drop_failed_stops()
    _drop_default_ipmi_ports()


def _add_teams() -> None:
    for table in ("machine_sets", "claims", "operations", "tokens"):
        op.add_column(table, sa.Column("team", NAME))
    op.create_index("ix_machine_sets_team", "machine_sets", ["team"])


def _drop_default_ipmi_ports() -> None:
    """A plugin's ipmi:// address with port 623 is now the same system as one with no port."""
    origin, path = sa.column("bmc_origin", NAME), sa.column("bmc_path", NAME)
    nodes = sa.table("nodes", sa.column("name"), sa.column("spec", DOCUMENT), origin, path)
    connection = op.get_bind()
    for node in connection.execute(sa.select(nodes).where(origin.endswith(" 623"))).all():
        host = node.bmc_origin.removesuffix(" 623")
        twin = sa.select(origin).where(origin == host, path == node.bmc_path)
        is_ipmi = node.spec["bmc"]["address"].lower().startswith("ipmi:")
        if is_ipmi and not connection.execute(twin).first():
            op.execute(nodes.update().where(nodes.c.name == node.name).values(bmc_origin=host))


def _add_webhook_cursors() -> None:
    op.create_table(
        "webhook_cursors",
        sa.Column("name", NAME, nullable=False),
        sa.Column("edit", sa.Text(), nullable=False),
        sa.Column("signed", sa.Boolean(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("delivered_at", sa.Double[float]()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("failing_since", sa.Double[float]()),
        sa.Column("error", sa.Text()),
        sa.Column("retry_at", sa.Double[float]()),
        sa.Column("dropped", sa.BigInteger(), nullable=False),
        sa.Column("dropped_through", sa.BigInteger()),
        sa.PrimaryKeyConstraint("name", name="pk_webhook_cursors"),
    )


def _add_sources() -> None:
    op.create_table(
        "sources",
        *(sa.Column(name, NAME, nullable=False) for name in ("kind", "name", "source")),
        sa.PrimaryKeyConstraint("kind", "name", name="pk_sources"),
    )
    op.create_index("ix_sources_source", "sources", ["source"])
    op.create_table(
        "former_names",
        *(sa.Column(name, NAME, nullable=False) for name in ("name", "node")),
        sa.PrimaryKeyConstraint("name", name="pk_former_names"),
        sa.ForeignKeyConstraint(
            ["node"], ["nodes.name"], name="fk_former_names_node", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_former_names_node", "former_names", ["node"])


def _add_boots() -> None:
    op.create_table(
        "boots",
        *(sa.Column(name, NAME, nullable=False) for name in ("node", "machine", "id")),
        sa.Column("operation", NAME),
        sa.Column("profile", NAME, nullable=False),
        sa.Column("revision", sa.BigInteger()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("since", sa.Double[float](), nullable=False),
        sa.Column("timeout_seconds", sa.Double[float](), nullable=False),
        sa.Column("deadline", sa.Double[float](), nullable=False),
        sa.Column("script_until", sa.Double[float]()),
        sa.Column("error", DOCUMENT),
        sa.PrimaryKeyConstraint("node", name="pk_boots"),
        sa.UniqueConstraint("id", name="uq_boots_id"),
        sa.ForeignKeyConstraint(
            ["machine", "node"],
            ["claims.machine", "claims.node"],
            name="fk_boots_machine",
            ondelete="CASCADE",
        ),
    )
    where = sa.text("state = 'booting'")
    op.create_index(
        "boots_under_way", "boots", ["deadline"], postgresql_where=where, sqlite_where=where
    )


def _add_health() -> None:
    def per_node(table: str, *columns: sa.Column[Any]) -> None:
        op.create_table(
            table,
            sa.Column("node", NAME, nullable=False),
            *columns,
            sa.PrimaryKeyConstraint("node", name=f"pk_{table}"),
            sa.ForeignKeyConstraint(
                ["node"], ["nodes.name"], name=f"fk_{table}_node", ondelete="CASCADE"
            ),
        )

    per_node(
        "node_health",
        sa.Column("status", DOCUMENT),
        sa.Column("sensors", DOCUMENT),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("last_state", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double[float](), nullable=False),
        sa.Column("locator", sa.Boolean()),
        sa.Column("watts", sa.Integer()),
        sa.Column("redundant_power", sa.Boolean()),
        sa.Column("sensors_expire_at", sa.Double[float](), nullable=False),
        sa.Column("firmware", DOCUMENT),
        sa.Column("sources", DOCUMENT),
    )
    per_node(
        "hardware_logs",
        sa.Column("entries", DOCUMENT, nullable=False),
        sa.Column("read_at", sa.Double[float](), nullable=False),
    )


def _add_planned_work() -> None:
    """Add readiness, hooks, rollouts and outages."""
    seconds, text = sa.Double[float](), sa.Text()
    optional: dict[str, dict[str, Any]] = {
        "nodes": {"host": text, "outage": NAME, "resumed_at": seconds},
        "machine_sets": {
            "ready_mode": text,
            "rollout": NAME,
            "reboots_since": seconds,
            "removal_hooks": DOCUMENT,
        },
        "claims": {
            "answered_at": seconds,
            "unready_at": seconds,
            "unready_reason": text,
            "remedied_at": seconds,
        },
        "operations": {"progress": DOCUMENT, "warnings": DOCUMENT},
    }
    for table, columns in optional.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    for name in ("ready_timeout_seconds", "ready_since"):
        op.add_column("machine_sets", sa.Column(name, seconds, nullable=False, server_default="0"))
    unready = sa.text("unready_at IS NOT NULL")
    op.create_index(
        "unready_claims", "claims", ["node"], postgresql_where=unready, sqlite_where=unready
    )
    op.create_table(
        "hook_calls",
        *(sa.Column(name, NAME, nullable=False) for name in ("machine", "node", "hook", "id")),
        *(sa.Column(name, NAME, nullable=False) for name in ("machine_set", "cluster")),
        *(sa.Column(name, text, nullable=False) for name in ("point", "action", "state")),
        sa.Column("operation", NAME),
        sa.Column("owed_start", text),
        sa.Column("note", text),
        sa.Column("asked_at", seconds),
        *(sa.Column(name, seconds, nullable=False) for name in ("due_at", "busy_until")),
        sa.PrimaryKeyConstraint("machine", "node", "hook", name="pk_hook_calls"),
        sa.UniqueConstraint("id", name="uq_hook_calls_id"),
    )
    for name in ("machine_set", "operation"):
        op.create_index(f"ix_hook_calls_{name}", "hook_calls", [name])
    op.create_table(
        "outages",
        sa.Column("name", NAME, nullable=False),
        sa.Column("domains", DOCUMENT, nullable=False),
        sa.Column("shutdown", sa.Boolean(), nullable=False),
        sa.Column("since", seconds, nullable=False),
        sa.Column("until", seconds),
        sa.Column("declared_by", text),
        sa.Column("operation", NAME, nullable=False),
        sa.Column("timer", NAME),
        sa.PrimaryKeyConstraint("name", name="pk_outages"),
    )


def _add_change_log() -> None:
    op.create_table(
        "change_log",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("created_at", sa.Double[float](), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("actor", "action", "kind")),
        sa.Column("name", NAME, nullable=False),
        sa.Column("old_name", NAME),
        *(sa.Column(name, DOCUMENT) for name in ("fields", "manifest", "arguments")),
        sa.Column("operation", sa.Text()),
        sa.PrimaryKeyConstraint("number", name="pk_change_log"),
    )
    op.create_index("ix_change_log_name", "change_log", ["name"])
    where = sa.text("old_name IS NOT NULL")
    op.create_index(
        "renames", "change_log", ["old_name"], postgresql_where=where, sqlite_where=where
    )


def _fill_sets() -> None:
    plain = map(sa.column, ("name", "min_ready_seconds"))
    sets = sa.table("machine_sets", sa.column("spec", DOCUMENT), *plain)
    for name, spec in op.get_bind().execute(sa.select(sets.c.name, sets.c.spec)).all():
        if budget := spec["disruption"]:
            seconds = budget["min_ready_seconds"]
            op.execute(sets.update().where(sets.c.name == name).values(min_ready_seconds=seconds))


def _fill_nodes() -> None:
    """Make a condition of each fault and each fencing, and a hold of each maintenance."""
    texts = ("name", "fault_code", "fault_message", "maintenance_reason", "wanted", "down_since")
    nodes = sa.table(
        "nodes",
        *map(sa.column, texts),
        *(sa.column(name, sa.Boolean()) for name in ("maintenance", "fenced", "silent")),
        *(sa.column(name, DOCUMENT) for name in ("conditions", "holds")),
    )
    concerned = sa.or_(nodes.c.maintenance, nodes.c.fenced, nodes.c.fault_code.is_not(None))
    now, connection = time.time(), op.get_bind()
    rows = [
        _node_columns(row, now) for row in connection.execute(sa.select(nodes).where(concerned))
    ]
    if rows:
        connection.execute(nodes.update().where(nodes.c.name == sa.bindparam("node")), rows)


def _node_columns(node: Any, now: float) -> dict[str, Any]:
    conditions: list[dict[str, Any]] = []
    if node.fenced:
        message = f"{node.name} has failed, and was fenced"
        conditions.append({"type": "fenced", "message": message, "since": now})
    if node.fault_code:
        missed = node.wanted and ("on" if node.wanted == "on" else "off")
        fault = {"type": node.fault_code, "message": node.fault_message or "", "since": now}
        conditions.append(fault | {"missed": missed})
    silent = (node.fault_code or "").startswith("bmc_")
    replaced = node.fenced and node.maintenance
    source = "replacement" if replaced else "request"
    hold = {"reason": node.maintenance_reason, "by": None, "since": now, "source": source}
    return {
        "node": node.name,
        "conditions": conditions or None,
        "holds": [hold] if node.maintenance else None,
        "silent": silent,
        "fault_code": conditions[0]["type"] if conditions else None,
        "fault_message": conditions[0]["message"] if conditions else None,
        "down_since": None if silent or node.maintenance else node.down_since,
    }


def _drop_failed_stops() -> None:
    """Keep audits from enforcing a stop that never took effect, or that fencing had wanted."""
    op.execute(
        "UPDATE nodes SET wanted = 'released' WHERE wanted IN ('off', 'soft-off')"
        " AND (fenced OR coalesce(observed, '') <> 'off')"
        " AND 'node/' || name NOT IN"
        " (SELECT lane FROM operations WHERE finished_at IS NULL AND step IS NOT NULL)"
    )
