"""A transaction, which stores its events and the changed inputs of placement on committing."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import (
    ARRAY,
    Connection,
    Executable,
    Table,
    Text,
    bindparam,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import SQLModel

from ...models.access import Actor
from ...models.change_log import LoggedRequest
from ...models.events import EVENT_PREFIX, EventData
from ...models.records import OperationRecord, SetRecord
from . import notifications, plan_cache
from .dialects import INSERTS, NOW, locked
from .insertions import Insertion
from .schema import changes, clusters, events
from .statements import Parameters, Prepared, Rows
from .updates import Update

T = TypeVar("T")
R = TypeVar("R", bound=SQLModel)

Statement = Executable | Prepared

BATCH_ROWS = 2000
"""Bounds a statement's parameters, and the time that a transaction is idle between two."""

_READ_CLOCK = Prepared(select(NOW))
_ADD_EVENTS = Insertion(events, from_now=["created_at"])
_ADD_CHANGE = Prepared(insert(changes).values(created_at=NOW).inline())
_NEXT_GENERATION = Prepared(
    update(clusters)
    .where(clusters.c.name == bindparam("cluster"))
    .values(generation=clusters.c.generation + 1)
    .returning(clusters.c.generation)
)
_LOCK = Prepared(select(locked(bindparam("key", type_=Text), shared=False)))
_NOTIFY = Prepared(
    select(
        func.pg_notify(notifications.CHANNEL, func.unnest(bindparam("topics", type_=ARRAY(Text))))
    )
)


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
        self.operation_by_subject: dict[str, str] = {}
        """The same for the events of a batch's gathered steps."""
        self.actor: Actor | None = None
        """Who asked. None for our own work."""
        self.request: LoggedRequest | None = None
        """What they asked, for the change log. None in a dry run too."""
        self.recorded: list[str] = []
        """The operations added so far."""
        self.cancelled: list[OperationRecord] = []
        """The operations cancelled so far, as they were before that."""
        self.adopted: dict[str, str] = {}
        """The node of each machine that a manifest has adopted so far."""
        self.topics: set[str] = set()
        self.locked_clusters: dict[str, int] = {}
        """With their generations."""
        self.shared_clusters: set[str] = set()
        """Those in which we may change only the nodes that we lease, and the sets that we lock."""
        self.locked_sets: dict[str, SetRecord] = {}
        """As they were when they were locked."""
        self.is_batch = False
        self._updates: dict[Update, dict[tuple[object, ...], dict[str, Any]]] = {}
        self._gathered: dict[Callable[[Tx, list[Any]], object], list[Any]] = {}
        self._events: list[dict[str, Any]] = []
        self._changed: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(
            lambda: defaultdict(set)
        )

    @cached_property
    def now(self) -> float:
        """The database's clock, when first asked."""
        return self.run(_READ_CLOCK).scalar_one()

    def run(self, statement: Statement, **parameters: Any) -> Rows:
        self._flush_updates()
        if isinstance(statement, Prepared):
            return statement.run(self.connection, parameters)
        result = self.connection.execute(statement, parameters)
        return Rows(result.all() if result.returns_rows else (), result.rowcount)

    def stream(self, query: Executable, **parameters: Any) -> Iterator[Any]:
        """Yield very many rows, which become Python's objects only a batch at a time."""
        self._flush_updates()
        for batch in self.connection.execute(query, parameters).partitions(BATCH_ROWS):
            yield from batch

    def run_many(self, statement: Prepared, rows: Iterable[Parameters]) -> None:
        self._flush_updates()
        for batch in self._batches(rows):
            statement.run_many(self.connection, batch)

    def add(self, insertion: Insertion, rows: Iterable[Parameters]) -> None:
        self._flush_updates()
        for batch in self._batches(rows):
            insertion.run(self.connection, batch)

    def update(self, change: Update, rows: Iterable[Parameters]) -> None:
        """Change rows. In a batch that waits for the next statement, so that many go as one."""
        pending = self._updates.setdefault(change, {})
        for row in rows:
            pending.setdefault(tuple(row[key] for key in change.keys), {}).update(row)
        if not self.is_batch:
            self._flush_updates()

    def gather(self, step: Callable[["Tx", list[T]], object], items: Iterable[T]) -> None:
        """Run a step on these items. A batch runs it once, at its end, on all that it was given."""
        if not (given := list(items)):
            return
        if self.is_batch:
            self._gathered.setdefault(step, []).extend(given)
        else:
            step(self, given)

    @contextmanager
    def batch(self) -> Generator[None]:
        """Merge the updates and the gathered steps of many operations, whose rows are locked."""
        self.is_batch = True
        try:
            yield
            while self._gathered:
                step = next(iter(self._gathered))
                step(self, self._gathered.pop(step))
            self._flush_updates()
        finally:
            self.is_batch = False
            self._updates.clear()
            self._gathered.clear()

    def _flush_updates(self) -> None:
        while self._updates:
            change = next(iter(self._updates))
            alike: defaultdict[frozenset[str], list[Parameters]] = defaultdict(list)
            for row in self._updates.pop(change).values():
                alike[frozenset(row)].append(row)
            for rows in alike.values():
                for batch in self._batches(rows):
                    change.run(self.connection, batch)

    def column(self, statement: Statement, **parameters: Any) -> list[Any]:
        return [row[0] for row in self.run(statement, **parameters)]

    def records(self, record: type[R], statement: Statement, **parameters: Any) -> list[R]:
        return _as_records(record, self.run(statement, **parameters))

    def run_among(self, statement: Statement, values: Iterable[str], **parameters: Any) -> Rows:
        """Run a statement that has an `among`, for however many values."""
        found = Rows((), 0)
        for batch in self._batches(values):
            rows = self.run(statement, among=batch, **parameters)
            found += rows
            found.rowcount += rows.rowcount
        return found

    def records_among(self, record: type[R], query: Statement, values: Iterable[str]) -> list[R]:
        return _as_records(record, self.run_among(query, values))

    def _batches(self, items: Iterable[T]) -> Iterator[list[T]]:
        for batch in batches(items):
            if self.on_postgresql and len(batch) > plan_cache.LARGE_BATCH_ROWS:
                plan_cache.discard(self.connection)
            yield batch

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that can take an ON CONFLICT clause."""
        return INSERTS[self.connection.dialect.name](table)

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
                "operation": operation or self.operation or self.operation_by_subject.get(subject),
                "data": data.model_dump(mode="json"),
                "created_at": 0.0,
            }
        )
        self.topics.add(notifications.EVENTS)
        if len(self._events) >= BATCH_ROWS:
            self._flush_events()

    def _flush_events(self) -> None:
        self.add(_ADD_EVENTS, self._events)
        self._events.clear()

    def require_lock(self, cluster: str) -> None:
        if cluster not in self.locked_clusters and cluster not in self.shared_clusters:
            raise AssertionError(f"cluster {cluster} was changed without its lock")

    def touch(self, cluster: str, kind: str, names: Iterable[str]) -> None:
        """Log that these inputs of placement changed. The cluster must be locked."""
        self.require_lock(cluster)
        if touched := set(names):
            self._changed[cluster][kind] |= touched

    def flush_changes(self) -> None:
        for cluster, kinds in self._changed.items():
            generation = self.run(_NEXT_GENERATION, cluster=cluster).scalar_one()
            if cluster in self.locked_clusters:
                self.locked_clusters[cluster] = generation
            names = {kind: sorted(found) for kind, found in kinds.items()}
            self.run(_ADD_CHANGE, cluster=cluster, generation=generation, names=names)
        self._changed.clear()

    def flush(self) -> None:
        self.flush_changes()
        self._flush_events()

    def notify(self) -> None:
        """Send the topics to every process. Inside a commit, that would take a server-wide lock."""
        self.run(_NOTIFY, topics=sorted(self.topics))


def _as_records(record: type[R], rows: Rows) -> list[R]:
    """Make records as unpickling does, since `model_construct` would cost more than the query."""
    made = [record.__new__(record) for _ in rows]
    fields: tuple[str, ...] = rows[0]._fields if rows else ()
    for each, row in zip(made, rows, strict=True):
        state = dict(zip(fields, row, strict=True))
        each.__setstate__({"__dict__": state, "__pydantic_fields_set__": set[str]()})
    return made
