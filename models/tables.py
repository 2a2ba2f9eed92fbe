"""The schema. Only `store` imports this, and each change to it needs a migration."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Double,
    ForeignKeyConstraint,
    Index,
    Text,
    UniqueConstraint,
    text,
)
from sqlmodel import SQLModel

from .records import (
    DOCUMENT,
    NAME,
    SERIAL,
    BootRecord,
    ClaimRecord,
    Document,
    HealthRecord,
    HookCallRecord,
    MachineRecord,
    NodeGroupRecord,
    NodeRecord,
    OperationRecord,
    OutageRecord,
    SetRecord,
    column,
)

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(
        name, *columns, unique=unique, postgresql_where=text(where), sqlite_where=text(where)
    )


class Credentials(SQLModel, table=True):
    name: str = column(NAME, primary_key=True)
    username: str = column(Text)
    secret: str | None = column(Text)
    """The encrypted password; null once it has been forgotten."""


class Definitions(SQLModel, table=True):
    """Manifests of the kinds that have no state."""

    kind: str = column(NAME, primary_key=True)
    name: str = column(NAME, primary_key=True)
    spec: Document = column(DOCUMENT)


class SealedManifests(SQLModel, table=True):
    """Manifests of the kinds that have write-only fields."""

    __tablename__: Any = "sealed_manifests"

    kind: str = column(NAME, primary_key=True)
    name: str = column(NAME, primary_key=True)
    spec: Document = column(DOCUMENT)
    secret: str | None = column(Text)
    """The write-only fields as encrypted JSON; null if there are none, and empty if forgotten."""
    revision: int = column(BigInteger)
    """Grows with each edit."""


class Nodes(NodeRecord, table=True):
    __table_args__ = (
        UniqueConstraint("bmc_origin", "bmc_path"),
        _partial("failed_nodes", "cluster", where="down_since IS NOT NULL OR fenced"),
        _partial("group_members", "node_group", where="node_group IS NOT NULL"),
        _partial("spared_nodes", "spared_by", where="spared_by IS NOT NULL"),
    )


class FormerNames(SQLModel, table=True):
    """The names that renamed nodes once had."""

    __tablename__: Any = "former_names"

    name: str = column(NAME, primary_key=True)
    node: str = column(NAME, foreign_key="nodes.name", ondelete="CASCADE", index=True)


class Sources(SQLModel, table=True):
    """The source that last applied each object, if any has."""

    kind: str = column(NAME, primary_key=True)
    name: str = column(NAME, primary_key=True)
    source: str = column(NAME, index=True)


class NodeHealth(HealthRecord, table=True):
    __tablename__: Any = "node_health"


class HardwareLogs(SQLModel, table=True):
    """The latest entries of each node's hardware log, as last read."""

    __tablename__: Any = "hardware_logs"

    node: str = column(NAME, foreign_key="nodes.name", ondelete="CASCADE", primary_key=True)
    entries: list[Document] = column(DOCUMENT)
    read_at: float = column(Double)


class NodeGroups(NodeGroupRecord, table=True):
    __tablename__: Any = "node_groups"


class Savings(SQLModel, table=True):
    """How long the nodes that a group gave back stayed off. It outlives the group."""

    node_group: str = column(NAME, primary_key=True)
    node_seconds: float = column(Double)
    watt_seconds: float = column(Double)


class MachineSets(SetRecord, table=True):
    __tablename__: Any = "machine_sets"
    __table_args__ = (
        _partial("deleting_sets", "cluster", where="deleting"),
        _partial("placed_sets", "cluster", where="reason IS NULL"),
    )


class Machines(MachineRecord, table=True):
    pass


class Claims(ClaimRecord, table=True):
    __table_args__ = (
        _partial("one_exclusive_claim", "node", where='"exclusive"', unique=True),
        _partial("one_current_claim", "machine", where="NOT leaving", unique=True),
        _partial("unsettled_claims", "node", where="state <> 'running'"),
        _partial("unready_claims", "node", where="unready_at IS NOT NULL"),
    )


class HookCalls(HookCallRecord, table=True):
    __tablename__: Any = "hook_calls"


class Outages(OutageRecord, table=True):
    pass


class Boots(BootRecord, table=True):
    __table_args__ = (
        ForeignKeyConstraint(
            ["machine", "node"], ["claims.machine", "claims.node"], ondelete="CASCADE"
        ),
        _partial("boots_under_way", "deadline", where="state = 'booting'"),
    )


class Usage(SQLModel, table=True):
    """What claims take of each node, so that the database itself refuses an over-commit."""

    __table_args__ = (CheckConstraint("used >= 0 AND used <= capacity", name="not_over_committed"),)

    node: str = column(NAME, foreign_key="nodes.name", ondelete="CASCADE", primary_key=True)
    resource: str = column(NAME, primary_key=True)
    used: int = column(BigInteger)
    capacity: int = column(BigInteger)
    """As at the last claim: an operator may since have declared less."""


class Clusters(SQLModel, table=True):
    name: str = column(NAME, primary_key=True)
    generation: int = column(BigInteger, default=0)
    """Grows whenever an input of placement changes."""
    reconciled: int = column(BigInteger, default=0)
    """The generation at which every set was last looked at."""
    autoscale_at: float | None = column(Double, default=None)
    """When its node groups need a look even if nothing changes."""
    remediation_halt: str | None = column(Text, default=None)
    violations: list[Document] | None = column(DOCUMENT, default=None)


class Changes(SQLModel, table=True):
    """What each recent generation changed, so that a cached snapshot rereads only that."""

    cluster: str = column(NAME, primary_key=True)
    generation: int = column(BigInteger, primary_key=True)
    names: dict[str, list[str]] = column(DOCUMENT)
    created_at: float = column(Double)


class Operations(OperationRecord, table=True):
    __table_args__ = (
        _partial("due_operations", "due_at", where="due_at IS NOT NULL"),
        _partial("open_operations", "lane", "number", where="finished_at IS NULL"),
        _partial("ended_operations", "routine", "finished_at", where="finished_at IS NOT NULL"),
    )


class Leases(SQLModel, table=True):
    __table_args__ = (_partial("held_leases", "holder", where="holder IS NOT NULL"),)

    key: str = column(NAME, primary_key=True)
    token: int = column(BigInteger)
    holder: str | None = column(Text)
    expires_at: float = column(Double)
    lost_by: str | None = column(Text)
    """Who let it expire, until the next holder has said so."""


class Events(SQLModel, table=True):
    number: int = column(SERIAL, primary_key=True)
    sequence: int | None = column(BigInteger, unique=True)
    """Given after commit, unlike `number`, so that it has no gaps that fill in later."""
    id: str = column(Text)
    type: str = column(Text)
    subject: str = column(Text)
    operation: str | None = column(Text)
    data: Document = column(DOCUMENT)
    created_at: float = column(Double)


class ChangeLog(SQLModel, table=True):
    """What each request did to each object."""

    __tablename__: Any = "change_log"
    __table_args__ = (_partial("renames", "old_name", where="old_name IS NOT NULL"),)

    number: int = column(SERIAL, primary_key=True)
    created_at: float = column(Double)
    actor: str = column(Text)
    action: str = column(Text)
    kind: str = column(Text)
    name: str = column(NAME, index=True)
    old_name: str | None = column(NAME)
    fields: list[Document] | None = column(DOCUMENT)
    manifest: Document | None = column(DOCUMENT)
    """What was created or deleted, without its write-only fields."""
    arguments: Document | None = column(DOCUMENT)
    operation: str | None = column(Text)


class WebhookCursors(SQLModel, table=True):
    """How far each webhook has come through the events."""

    __tablename__: Any = "webhook_cursors"

    name: str = column(NAME, primary_key=True)
    edit: str = column(Text)
    """Random, and new with each edit."""
    signed: bool
    """It was given a secret, though that may since have been forgotten."""
    position: int = column(BigInteger)
    """The sequence of the last event that it accepted or did not choose."""
    delivered_at: float | None = column(Double)
    failures: int
    failing_since: float | None = column(Double)
    error: str | None = column(Text)
    retry_at: float | None = column(Double)
    """Null after a failure means that it is disabled."""
    dropped: int = column(BigInteger)
    dropped_through: int | None = column(BigInteger)


class Counters(SQLModel, table=True):
    name: str = column(NAME, primary_key=True)
    value: int = column(BigInteger)


class Pauses(SQLModel, table=True):
    """One row while automation is paused, and none otherwise."""

    name: str = column(NAME, primary_key=True)
    paused_by: str | None = column(Text)
    reason: str | None = column(Text)
    since: float = column(Double)
    restored_through: int = column(BigInteger)
    """The number of the last operation that came from a backup, or 0."""


class Schedules(SQLModel, table=True):
    name: str = column(NAME, primary_key=True)
    last_slot_at: float = column(Double)


class Replies(SQLModel, table=True):
    """The first reply to each Idempotency-Key."""

    key: str = column(NAME, primary_key=True)
    digest: str = column(Text)
    status: int
    body: str = column(Text)
    created_at: float = column(Double, index=True)


class PowerStarts(SQLModel, table=True):
    __tablename__: Any = "power_starts"

    number: int = column(SERIAL, primary_key=True)
    domain: str = column(NAME, index=True)
    node: str = column(NAME, index=True)
    started_at: float = column(Double)
    """In the future while its request is on its way."""


class Logins(SQLModel, table=True):
    """A login to a BMC that is being tried, or was refused."""

    origin: str = column(NAME, primary_key=True)
    credential: str = column(NAME, primary_key=True)
    attempt: str = column(Text)
    refused: bool
    expires_at: float = column(Double)


class DeadLetters(SQLModel, table=True):
    __tablename__: Any = "dead_letters"

    id: int = column(SERIAL, primary_key=True)
    task: str | None = column(Text)
    task_id: str | None = column(Text)
    queue: str | None = column(Text)
    reason: str | None = column(Text)
    body: str = column(Text)
    received_at: float = column(Double)


class Tokens(SQLModel, table=True):
    name: str = column(NAME, primary_key=True)
    role: str = column(Text)
    team: str | None = column(NAME)
    digest: str = column(NAME, unique=True)
    created_at: float = column(Double)
    revoked_at: float | None = column(Double)


class Workers(SQLModel, table=True):
    name: str = column(NAME, primary_key=True)
    queues: list[str] = column(DOCUMENT)
    version: str = column(Text)
    started_at: float = column(Double)
    seen_at: float = column(Double)
    routable: bool = False
    """It is consuming its own queue."""


class Tallies(SQLModel, table=True):
    """Running totals for metrics, each with up to two labels."""

    name: str = column(NAME, primary_key=True)
    first: str = column(NAME, primary_key=True)
    second: str = column(NAME, primary_key=True)
    value: float = column(Double)
