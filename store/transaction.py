"""A transaction, with what it says on committing: events, changes and wake-ups."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    Select,
    Table,
    bindparam,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import SQLModel

from ..models.access import Actor
from ..models.events import EVENT_PREFIX, EventData
from . import signals
from .dialects import NOW
from .schema import changes, clusters, events

T = TypeVar("T")
R = TypeVar("R", bound=SQLModel)

Query = Select[*tuple[Any, ...]]

BATCH_ROWS = 2000
"""Bounds a statement's parameters, and the time that a transaction is idle between two."""

_READ_CLOCK = select(NOW)
_ADD_EVENTS = insert(events).values(created_at=NOW).inline()
_ADD_CHANGE = insert(changes).values(created_at=NOW)
_NEXT_GENERATION = (
    update(clusters)
    .where(clusters.c.name == bindparam("cluster"))
    .values(generation=clusters.c.generation + 1)
    .returning(clusters.c.generation)
)
_LOCK = text("SELECT pg_advisory_xact_lock(hashtextextended(:key, 0))")
_NOTIFY = text(f"SELECT pg_notify('{signals.CHANNEL}', t) FROM unnest(CAST(:topics AS text[])) t")


def batches(items: Iterable[T], size: int = BATCH_ROWS) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Tx:
    def __init__(self, connection: Connection):
        self.connection = connection
        self.on_postgresql = connection.dialect.name == "postgresql"
        self.operation: str | None = None
        """The operation that events belong to, unless they name another."""
        self.actor: Actor | None = None
        """Who asked. None for our own work."""
        self.recorded: list[str] = []
        """The operations added so far."""
        self.topics: set[str] = set()
        self.locked_clusters: set[str] = set()
        self._events: list[dict[str, Any]] = []
        self._changed: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(
            lambda: defaultdict(set)
        )

    @cached_property
    def now(self) -> float:
        """The database's clock, when first asked."""
        return self.run(_READ_CLOCK).scalar_one()

    def run(self, statement: Executable, **parameters: Any) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    def run_many(self, statement: Executable, rows: Iterable[Mapping[str, Any]]) -> None:
        for batch in batches(rows):
            self.connection.execute(statement, batch)

    def column(self, statement: Executable, **parameters: Any) -> list[Any]:
        return list(self.run(statement, **parameters).scalars())

    def records(self, record: type[R], statement: Executable, **parameters: Any) -> list[R]:
        rows = self.run(statement, **parameters).mappings()
        return [record.model_construct(None, **row) for row in rows]

    def rows_among(
        self, query: Query, column: ColumnElement[Any], values: Iterable[str]
    ) -> Iterator[Any]:
        """The rows of `query` whose `column` is one of `values`, however many those are."""
        for batch in batches(values):
            yield from self.run(query.where(column.in_(batch))).all()

    def records_among(
        self, record: type[R], query: Query, column: ColumnElement[Any], values: Iterable[str]
    ) -> list[R]:
        return [
            found
            for batch in batches(values)
            for found in self.records(record, query.where(column.in_(batch)))
        ]

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that can take an ON CONFLICT clause."""
        return (postgresql if self.on_postgresql else sqlite).insert(table)

    def upsert(self, table: Table, rows: Sequence[Mapping[str, Any]], keep: Collection[str] = ()):
        """Insert `rows`. One that exists is overwritten, but for the columns in `keep`."""
        if not rows:
            return
        statement = self.insert(table)
        keys = [column.name for column in table.primary_key]
        fresh = {name: statement.excluded[name] for name in rows[0] if name not in (*keys, *keep)}
        self.run_many(statement.on_conflict_do_update(index_elements=keys, set_=fresh), rows)

    def lock(self, key: str) -> None:
        """Wait for a lock that lasts until this transaction ends. SQLite has one writer anyway."""
        if self.on_postgresql:
            self.run(_LOCK, key=key)

    def emit(self, subject: str, data: EventData, operation: str | None = None) -> None:
        self._events.append(
            {
                "id": str(uuid.uuid4()),
                "type": EVENT_PREFIX + data.event_type,
                "subject": subject,
                "operation": operation or self.operation,
                "data": data.model_dump(mode="json"),
            }
        )
        self.topics.add(signals.EVENTS)

    def touch(self, cluster: str, kind: str, names: Iterable[str]) -> None:
        """Say that inputs of placement changed. The cluster must be locked."""
        if cluster not in self.locked_clusters:
            raise AssertionError(f"{kind} changed without the lock of cluster {cluster}")
        if touched := set(names):
            self._changed[cluster][kind] |= touched

    def flush_changes(self) -> None:
        for cluster, kinds in self._changed.items():
            generation = self.run(_NEXT_GENERATION, cluster=cluster).scalar_one()
            names = {kind: sorted(found) for kind, found in kinds.items()}
            self.run(_ADD_CHANGE, cluster=cluster, generation=generation, names=names)
        self._changed.clear()

    def flush(self) -> None:
        self.flush_changes()
        self.run_many(_ADD_EVENTS, self._events)
        self._events.clear()
        if self.topics and self.on_postgresql:
            self.run(_NOTIFY, topics=sorted(self.topics))
