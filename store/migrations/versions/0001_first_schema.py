"""The first schema."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0001"
down_revision = None

NAME = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
DOCUMENT = sa.JSON(none_as_null=True)
SEARCHED = DOCUMENT.with_variant(JSONB(none_as_null=True), "postgresql")
SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
TIME = sa.Double[float]()


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("cluster", NAME, nullable=False),
        sa.Column("generation", sa.BigInteger(), nullable=False),
        sa.Column("names", DOCUMENT, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("cluster", "generation", name="pk_changes"),
    )
    op.create_table(
        "clusters",
        sa.Column("name", NAME, nullable=False),
        sa.Column("generation", sa.BigInteger(), nullable=False),
        sa.Column("reconciled", sa.BigInteger(), nullable=False),
        sa.Column("autoscale_at", TIME, nullable=True),
        sa.Column("remediation_halt", sa.Text(), nullable=True),
        sa.Column("violations", DOCUMENT, nullable=True),
        sa.PrimaryKeyConstraint("name", name="pk_clusters"),
    )
    op.create_table(
        "counters",
        sa.Column("name", NAME, nullable=False),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_counters"),
    )
    op.create_table(
        "credentials",
        sa.Column("name", NAME, nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("name", name="pk_credentials"),
    )
    op.create_table(
        "dead_letters",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("task", sa.Text(), nullable=True),
        sa.Column("task_id", sa.Text(), nullable=True),
        sa.Column("queue", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("received_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_dead_letters"),
    )
    op.create_table(
        "definitions",
        sa.Column("kind", NAME, nullable=False),
        sa.Column("name", NAME, nullable=False),
        sa.Column("spec", DOCUMENT, nullable=False),
        sa.PrimaryKeyConstraint("kind", "name", name="pk_definitions"),
    )
    op.create_table(
        "events",
        sa.Column("number", SERIAL, nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=True),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("operation", sa.Text(), nullable=True),
        sa.Column("data", DOCUMENT, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_events"),
        sa.UniqueConstraint("sequence", name="uq_events_sequence"),
    )
    op.create_table(
        "leases",
        sa.Column("key", NAME, nullable=False),
        sa.Column("token", sa.BigInteger(), nullable=False),
        sa.Column("holder", sa.Text(), nullable=True),
        sa.Column("expires_at", TIME, nullable=False),
        sa.Column("lost_by", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("key", name="pk_leases"),
    )
    op.create_index(
        "held_leases",
        "leases",
        ["holder"],
        postgresql_where=sa.text("holder IS NOT NULL"),
        sqlite_where=sa.text("holder IS NOT NULL"),
    )
    op.create_table(
        "logins",
        sa.Column("origin", NAME, nullable=False),
        sa.Column("credential", NAME, nullable=False),
        sa.Column("attempt", sa.Text(), nullable=False),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.Column("expires_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("origin", "credential", name="pk_logins"),
    )
    op.create_table(
        "machine_sets",
        sa.Column("name", NAME, nullable=False),
        sa.Column("cluster", NAME, nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("spec", DOCUMENT, nullable=False),
        sa.Column("replicas", sa.Integer(), nullable=False),
        sa.Column("flavor", NAME, nullable=False),
        sa.Column("policy", NAME, nullable=False),
        sa.Column("groups", SEARCHED, nullable=False),
        sa.Column("deleting", sa.Boolean(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("suspended", sa.Boolean(), nullable=False),
        sa.Column("remove", DOCUMENT, nullable=True),
        sa.Column("reason", DOCUMENT, nullable=True),
        sa.Column("solution", DOCUMENT, nullable=True),
        sa.PrimaryKeyConstraint("name", name="pk_machine_sets"),
    )
    op.create_index("ix_machine_sets_cluster", "machine_sets", ["cluster"])
    op.create_index("ix_machine_sets_flavor", "machine_sets", ["flavor"])
    op.create_index("ix_machine_sets_position", "machine_sets", ["position"])
    op.create_table(
        "node_groups",
        sa.Column("name", NAME, nullable=False),
        sa.Column("cluster", NAME, nullable=False),
        sa.Column("spec", DOCUMENT, nullable=False),
        sa.Column("target_size", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("auto_provisioned", sa.Boolean(), nullable=False),
        sa.Column("shape", DOCUMENT, nullable=True),
        sa.Column("upcoming", sa.Boolean(), nullable=False),
        sa.Column("creation", NAME, nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("failed_at", TIME, nullable=True),
        sa.Column("backoff_cause", sa.Text(), nullable=True),
        sa.Column("backoff_until", TIME, nullable=True),
        sa.PrimaryKeyConstraint("name", name="pk_node_groups"),
    )
    op.create_index("ix_node_groups_cluster", "node_groups", ["cluster"])
    op.create_table(
        "operations",
        sa.Column("number", SERIAL, nullable=False),
        sa.Column("id", NAME, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("target", NAME, nullable=False),
        sa.Column("lane", NAME, nullable=False),
        sa.Column("args", DOCUMENT, nullable=False),
        sa.Column("parent", NAME, nullable=True),
        sa.Column("requested_by", sa.Text(), nullable=True),
        sa.Column("routine", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("step", DOCUMENT, nullable=True),
        sa.Column("waiting_for", sa.Text(), nullable=True),
        sa.Column("waiting_since", TIME, nullable=True),
        sa.Column("cancelling", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("worker", sa.Text(), nullable=True),
        sa.Column("held", sa.Boolean(), nullable=False),
        sa.Column("due_at", TIME, nullable=True),
        sa.Column("published_at", TIME, nullable=True),
        sa.Column("sent", sa.Integer(), nullable=False),
        sa.Column("result", DOCUMENT, nullable=True),
        sa.Column("error", DOCUMENT, nullable=True),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("finished_at", TIME, nullable=True),
        sa.PrimaryKeyConstraint("number", name="pk_operations"),
        sa.UniqueConstraint("id", name="uq_operations_id"),
    )
    op.create_index(
        "due_operations",
        "operations",
        ["due_at"],
        postgresql_where=sa.text("due_at IS NOT NULL"),
        sqlite_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "ended_operations",
        "operations",
        ["routine", "finished_at"],
        postgresql_where=sa.text("finished_at IS NOT NULL"),
        sqlite_where=sa.text("finished_at IS NOT NULL"),
    )
    op.create_index("ix_operations_parent", "operations", ["parent"])
    op.create_index(
        "open_operations",
        "operations",
        ["lane", "number"],
        postgresql_where=sa.text("finished_at IS NULL"),
        sqlite_where=sa.text("finished_at IS NULL"),
    )
    op.create_table(
        "power_starts",
        sa.Column("number", SERIAL, nullable=False),
        sa.Column("domain", NAME, nullable=False),
        sa.Column("node", NAME, nullable=False),
        sa.Column("started_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_power_starts"),
    )
    op.create_index("ix_power_starts_domain", "power_starts", ["domain"])
    op.create_index("ix_power_starts_node", "power_starts", ["node"])
    op.create_table(
        "replies",
        sa.Column("key", NAME, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("status", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_replies"),
    )
    op.create_index("ix_replies_created_at", "replies", ["created_at"])
    op.create_table(
        "savings",
        sa.Column("node_group", NAME, nullable=False),
        sa.Column("node_seconds", TIME, nullable=False),
        sa.Column("watt_seconds", TIME, nullable=False),
        sa.PrimaryKeyConstraint("node_group", name="pk_savings"),
    )
    op.create_table(
        "schedules",
        sa.Column("name", NAME, nullable=False),
        sa.Column("last_slot_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_schedules"),
    )
    op.create_table(
        "tallies",
        sa.Column("name", NAME, nullable=False),
        sa.Column("first", NAME, nullable=False),
        sa.Column("second", NAME, nullable=False),
        sa.Column("value", TIME, nullable=False),
        sa.PrimaryKeyConstraint("name", "first", "second", name="pk_tallies"),
    )
    op.create_table(
        "tokens",
        sa.Column("name", NAME, nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("digest", NAME, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("revoked_at", TIME, nullable=True),
        sa.PrimaryKeyConstraint("name", name="pk_tokens"),
        sa.UniqueConstraint("digest", name="uq_tokens_digest"),
    )
    op.create_table(
        "workers",
        sa.Column("name", NAME, nullable=False),
        sa.Column("queues", DOCUMENT, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("started_at", TIME, nullable=False),
        sa.Column("seen_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_workers"),
    )
    op.create_table(
        "machines",
        sa.Column("name", NAME, nullable=False),
        sa.Column("machine_set", NAME, nullable=False),
        sa.Column("cluster", NAME, nullable=False),
        sa.Column("stopping", sa.Boolean(), nullable=False),
        sa.Column("failed_starts", sa.Integer(), nullable=False),
        sa.Column("joined", SEARCHED, nullable=True),
        sa.ForeignKeyConstraint(
            ["machine_set"], ["machine_sets.name"], name="fk_machines_machine_set"
        ),
        sa.PrimaryKeyConstraint("name", name="pk_machines"),
    )
    op.create_index("ix_machines_cluster", "machines", ["cluster"])
    op.create_index("ix_machines_machine_set", "machines", ["machine_set"])
    op.create_table(
        "nodes",
        sa.Column("name", NAME, nullable=False),
        sa.Column("cluster", NAME, nullable=False),
        sa.Column("spec", DOCUMENT, nullable=False),
        sa.Column("labels", SEARCHED, nullable=False),
        sa.Column("macs", SEARCHED, nullable=False),
        sa.Column("watts", sa.Integer(), nullable=False),
        sa.Column("credential", NAME, nullable=True),
        sa.Column("bmc_origin", NAME, nullable=True),
        sa.Column("bmc_path", NAME, nullable=True),
        sa.Column("hardware", SEARCHED, nullable=True),
        sa.Column("maintenance", sa.Boolean(), nullable=False),
        sa.Column("maintenance_reason", sa.Text(), nullable=True),
        sa.Column("draining", sa.Boolean(), nullable=False),
        sa.Column("fault_code", sa.Text(), nullable=True),
        sa.Column("fault_message", sa.Text(), nullable=True),
        sa.Column("wanted", sa.Text(), nullable=True),
        sa.Column("observed", sa.Text(), nullable=True),
        sa.Column("observed_at", TIME, nullable=True),
        sa.Column("on_since", TIME, nullable=True),
        sa.Column("down_since", TIME, nullable=True),
        sa.Column("fenced", sa.Boolean(), nullable=False),
        sa.Column("in_flight", sa.Text(), nullable=True),
        sa.Column("in_flight_until", TIME, nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("restores", sa.Integer(), nullable=False),
        sa.Column("ours", sa.Boolean(), nullable=False),
        sa.Column("boot_set", sa.Boolean(), nullable=False),
        sa.Column("media_set", sa.Boolean(), nullable=False),
        sa.Column("disrupted_by", NAME, nullable=True),
        sa.Column("node_group", NAME, nullable=True),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("idle_since", TIME, nullable=True),
        sa.Column("spared_by", NAME, nullable=True),
        sa.Column("spared_at", TIME, nullable=True),
        sa.ForeignKeyConstraint(["credential"], ["credentials.name"], name="fk_nodes_credential"),
        sa.PrimaryKeyConstraint("name", name="pk_nodes"),
        sa.UniqueConstraint("bmc_origin", "bmc_path", name="uq_nodes_bmc_origin_bmc_path"),
    )
    op.create_index(
        "failed_nodes",
        "nodes",
        ["cluster"],
        postgresql_where=sa.text("down_since IS NOT NULL OR fenced"),
        sqlite_where=sa.text("down_since IS NOT NULL OR fenced"),
    )
    op.create_index(
        "group_members",
        "nodes",
        ["node_group"],
        postgresql_where=sa.text("node_group IS NOT NULL"),
        sqlite_where=sa.text("node_group IS NOT NULL"),
    )
    op.create_index("ix_nodes_cluster", "nodes", ["cluster"])
    op.create_index("ix_nodes_credential", "nodes", ["credential"])
    op.create_index(
        "spared_nodes",
        "nodes",
        ["spared_by"],
        postgresql_where=sa.text("spared_by IS NOT NULL"),
        sqlite_where=sa.text("spared_by IS NOT NULL"),
    )
    op.create_table(
        "claims",
        sa.Column("machine", NAME, nullable=False),
        sa.Column("node", NAME, nullable=False),
        sa.Column("machine_set", NAME, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("leaving", sa.Boolean(), nullable=False),
        sa.Column("move", NAME, nullable=True),
        sa.Column("start", NAME, nullable=True),
        sa.Column("exclusive", sa.Boolean(), nullable=False),
        sa.Column("resources", DOCUMENT, nullable=False),
        sa.Column("extra_specs", DOCUMENT, nullable=False),
        sa.Column("boot", DOCUMENT, nullable=True),
        sa.Column("take_running", sa.Boolean(), nullable=False),
        sa.Column("owns_power", sa.Boolean(), nullable=False),
        sa.Column("running_since", TIME, nullable=True),
        sa.Column("ready_at", TIME, nullable=True),
        sa.Column("stayed_at", TIME, nullable=True),
        sa.Column("error", DOCUMENT, nullable=True),
        sa.ForeignKeyConstraint(["machine"], ["machines.name"], name="fk_claims_machine"),
        sa.ForeignKeyConstraint(["node"], ["nodes.name"], name="fk_claims_node"),
        sa.PrimaryKeyConstraint("machine", "node", name="pk_claims"),
    )
    op.create_index("ix_claims_machine_set", "claims", ["machine_set"])
    op.create_index("ix_claims_node", "claims", ["node"])
    op.create_index(
        "one_current_claim",
        "claims",
        ["machine"],
        unique=True,
        postgresql_where=sa.text("NOT leaving"),
        sqlite_where=sa.text("NOT leaving"),
    )
    op.create_index(
        "one_exclusive_claim",
        "claims",
        ["node"],
        unique=True,
        postgresql_where=sa.text('"exclusive"'),
        sqlite_where=sa.text('"exclusive"'),
    )
    op.create_index(
        "unsettled_claims",
        "claims",
        ["node"],
        postgresql_where=sa.text("state <> 'running'"),
        sqlite_where=sa.text("state <> 'running'"),
    )
    op.create_table(
        "usage",
        sa.Column("node", NAME, nullable=False),
        sa.Column("resource", NAME, nullable=False),
        sa.Column("used", sa.BigInteger(), nullable=False),
        sa.Column("capacity", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("used >= 0 AND used <= capacity", name="not_over_committed"),
        sa.ForeignKeyConstraint(["node"], ["nodes.name"], name="fk_usage_node", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("node", "resource", name="pk_usage"),
    )
    op.execute("INSERT INTO counters VALUES ('events_numbered', 0), ('events_published', 0)")
