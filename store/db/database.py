"""Connections and transactions, on PostgreSQL or SQLite."""

import os
import sqlite3
import tempfile
import threading
import time
import uuid
from collections.abc import Generator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Engine,
    create_engine,
    event,
    exc,
    false,
    inspect,
    make_url,
    select,
    text,
    update,
)

from ...config.logs import get_logger
from ...config.secrets import make_data_dir
from ...config.settings import PREFIX, BadSettings, Settings
from ...models.errors import Conflict, RackspreadError, Unavailable
from . import plan_cache
from .connection_quota import TOO_BUSY, WAIT_SECONDS, ConnectionQuota
from .dialects import NOT_DURABLE
from .notifications import CHANNEL, Notifications
from .schema import leases
from .statements import Prepared
from .transaction import Tx

log = get_logger(__name__)

_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
_READ_ONLY_TRANSACTION = "25006"
_PROBE_BYTES = 65_536
_EMPTY_WRITE = update(leases).where(false()).values(token=0)
_NOT_DURABLE = Prepared(select(NOT_DURABLE))
_PULSE = "SELECT 'rackspread is alive'"
# By the newest pulse: the server may keep a dead connection long after its process has another.
_END_FROZEN = text(
    """
    WITH ours AS MATERIALIZED (
        SELECT * FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user
    )
    SELECT pg_terminate_backend(pid) FROM ours
    WHERE xact_start IS NOT NULL AND application_name IN (
        SELECT application_name FROM ours WHERE query = :pulse GROUP BY application_name
        HAVING max(state_change) < clock_timestamp() - make_interval(secs => :seconds)
    )
    """
)
_OTHER_PROCESSES = text(
    """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
    AND application_name LIKE 'rackspread %' AND application_name <> :ours
    """
)
_IN_USE = "another process is using the database: stop every Rackspread server and worker first"
_LEAVING_SECONDS = 1
"""How long a process that has just ended may still seem to be connected."""


class Database:
    def __init__(self, settings: Settings):
        self.lease_seconds = settings.lease_seconds
        self.notifications = Notifications()
        self._url = _url(settings)
        self.on_postgresql = self._url.get_backend_name() == "postgresql"
        self._application_name = f"rackspread {uuid.uuid4().hex[:12]}"
        self.engine = self._engine(settings.database_connections)
        self.quota = ConnectionQuota(settings.database_connections // 2)
        # One each for renewing and for sweeping, so that neither waits for the other.
        self._reserved = self._engine(2)
        # Queueing here is fairer and quicker than SQLite's own sleeping and retrying.
        self._one_writer = nullcontext() if self.on_postgresql else threading.Lock()
        self._closed = threading.Event()

    @contextmanager
    def read(self, *, reserved: bool = False) -> Generator[Tx]:
        """Open a connection for reading. Each statement sees what is committed when it starts."""
        engine = self._reserved if reserved else self.engine
        with self._reporting_outages(), self.quota.slot(), engine.connect() as connection:
            if self.on_postgresql:
                connection.execution_options(isolation_level="AUTOCOMMIT")
                plan_cache.discard_if_old(connection)
            yield Tx(connection)

    @contextmanager
    def write(
        self, *, reserved: bool = False, commit: bool = True, durable: bool = True
    ) -> Generator[Tx]:
        """Open a transaction. `reserved` uses a connection for leases, which no busy pool delays.

        Without `durable`, the commit does not wait for the disk, and a crash may undo it.
        """
        engine = self._reserved if reserved else self.engine
        with (
            self._reporting_outages(),
            self.quota.slot(),
            self._one_writer,
            engine.connect() as connection,
        ):
            tx = Tx(connection)
            if self.on_postgresql:
                plan_cache.discard_if_old(connection)
                if not durable:
                    tx.run(_NOT_DURABLE)
                yield tx
                if commit:
                    tx.flush()
                    connection.commit()
                    if tx.topics:
                        # The change is stored, whatever becomes of this.
                        with suppress(exc.DBAPIError):
                            connection.execution_options(isolation_level="AUTOCOMMIT")
                            tx.notify()
            else:
                with self._sqlite_transaction(tx, commit):
                    yield tx

    @contextmanager
    def write_singly(self) -> Generator[Tx]:
        """Open a connection for writes that need not be whole together, and store no event."""
        with self.read() if self.on_postgresql else self.write() as tx:
            yield tx
            if tx.topics and self.on_postgresql:
                tx.notify()

    @contextmanager
    def read_snapshot(self) -> Generator[Tx]:
        """Read with every statement seeing the same moment. It holds up no writer.

        Use it in a process that does not `listen`: with no pulse, it is never taken for frozen.
        """
        with self._reporting_outages(), self.engine.connect() as connection:
            if self.on_postgresql:
                connection.execution_options(
                    isolation_level="REPEATABLE READ", postgresql_readonly=True
                )
            else:
                connection.exec_driver_sql("BEGIN")
            yield Tx(connection)

    @contextmanager
    def write_alone(self) -> Generator[Tx]:
        """Write to a database that no other process has open. Raises Conflict if one has."""
        if self.on_postgresql:
            self._require_no_other_process()
        with nullcontext() if self.on_postgresql else self._locking_file(), self.write() as tx:
            yield tx

    def _require_no_other_process(self) -> None:
        deadline = time.monotonic() + _LEAVING_SECONDS
        with self.read() as tx:
            while tx.run(_OTHER_PROCESSES, ours=self._application_name).scalar_one():
                if time.monotonic() > deadline:
                    raise Conflict(_IN_USE)
                time.sleep(0.05)

    @contextmanager
    def _locking_file(self) -> Generator[None]:
        """Lock SQLite's file for the pool's one connection. Any other, even idle, prevents it."""
        self.engine.dispose()
        try:
            with self.read() as tx:
                tx.run(text(f"PRAGMA busy_timeout = {_LEAVING_SECONDS * 1000}"))
                tx.run(text("PRAGMA locking_mode = EXCLUSIVE"))
                try:
                    tx.run(text("BEGIN EXCLUSIVE"))
                except exc.OperationalError as error:
                    if _sqlite_code(error) == sqlite3.SQLITE_BUSY:
                        raise Conflict(_IN_USE) from None
                    raise
            yield
        finally:
            with self.read() as tx:
                tx.run(text("PRAGMA locking_mode = NORMAL"))
                tx.run(text("PRAGMA schema_version"))  # The lock goes at the next read.

    @contextmanager
    def _sqlite_transaction(self, tx: Tx, commit: bool) -> Generator[None]:
        # A deferred transaction that starts by reading fails at once if it must later write.
        tx.connection.exec_driver_sql("BEGIN IMMEDIATE")
        started = time.monotonic()
        committed = False
        try:
            yield
            if commit:
                tx.flush()
                self._credit_leases(tx, started)
                tx.connection.commit()
                committed = True
                self.notifications.deliver(tx.topics)
        finally:
            if not committed:
                tx.connection.rollback()
                self._credit_leases(tx, started)
                tx.connection.commit()

    def _credit_leases(self, tx: Tx, started: float) -> None:
        """Extend all leases by the time for which we held SQLite's one write lock."""
        held_seconds = time.monotonic() - started
        if held_seconds > self.lease_seconds / 10 and inspect(tx.connection).has_table(leases.name):
            later = leases.c.expires_at + held_seconds
            tx.run(update(leases).where(leases.c.holder.is_not(None)).values(expires_at=later))

    def check_writable(self) -> None:
        """Raise Unavailable if writes would fail. It changes nothing, and waits for no writer."""
        if self.on_postgresql:
            with self.read() as tx:
                tx.run(_EMPTY_WRITE)
        else:
            _check_writable(Path(self._url.database or ""))

    def allow_idle(self, tx: Tx, extra_seconds: float) -> None:
        """Let a transaction with much to work out go longer between two statements."""
        if self.on_postgresql:
            tx.run(
                text("SELECT set_config('idle_in_transaction_session_timeout', :ms, true)"),
                ms=str(self._idle_ms + int(extra_seconds * 1000)),
            )

    def end_frozen_transactions(self) -> None:
        """End every transaction of a process whose pulse has stopped.

        The server's idle time-out misses a client that froze half-way through a statement. And
        of several that queue for one lock, it would let each hold the lock for a time-out.
        """
        if self.on_postgresql:
            with self.read(reserved=True) as tx:
                tx.run(_END_FROZEN, pulse=_PULSE, seconds=self._idle_ms / 1000)

    def listen(self) -> None:
        """Pass on the signals of all processes, and show them our pulse, until closed."""
        if self.on_postgresql:
            threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._drop_connections()

    def _drop_connections(self) -> None:
        self.engine.dispose()
        self._reserved.dispose()

    @contextmanager
    def _reporting_outages(self) -> Generator[None]:
        try:
            yield
        except exc.TimeoutError:
            raise Unavailable(TOO_BUSY) from None
        except exc.DBAPIError as error:
            read_only = getattr(error.orig, "sqlstate", None) == _READ_ONLY_TRANSACTION
            if read_only:
                # After a failover these lead to a standby, and only new ones find the primary.
                self._drop_connections()
            if read_only or error.connection_invalidated or isinstance(error, exc.OperationalError):
                raise Unavailable(
                    f"the database is unavailable: {_first_line(error.orig)}"
                ) from error
            if _sqlite_code(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise RackspreadError(
                    f"SQLite cannot read the database: {error.orig}. "
                    "Restore a backup into a new one"
                ) from error
            raise

    def _listen(self) -> None:
        import psycopg

        _, from_url = self.engine.dialect.create_connect_args(self._url)
        options: dict[str, Any] = {**from_url, **self._postgresql_options(), "context": None}
        lost = False
        while not self._closed.is_set():
            try:
                with psycopg.connect(autocommit=True, **options) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    if lost:
                        log.info("the database is back")
                        self.notifications.deliver_all()
                        lost = False
                    while not self._closed.is_set():
                        connection.execute(_PULSE, prepare=False)
                        for notice in connection.notifies(timeout=min(self.lease_seconds / 6, 1)):
                            self.notifications.deliver([notice.payload])
            except psycopg.Error as error:
                if not lost:
                    log.warning("the database is down", cause=_first_line(error))
                    lost = True
                    # Pooled connections died with this one. Each would fail one more request.
                    self._drop_connections()
                self._closed.wait(0.5)

    @property
    def _idle_ms(self) -> int:
        return int(self.lease_seconds * 1000 * 2 / 3)

    def _postgresql_options(self) -> dict[str, Any]:
        # A process that freezes in a transaction loses its row locks before its leases end.
        session = f"-c idle_in_transaction_session_timeout={self._idle_ms} -c jit=off"
        return {
            "application_name": self._application_name,
            "options": f"{self._url.query.get('options', '')} {session}",
            "connect_timeout": 5,
            "keepalives_idle": 5,
            "keepalives_interval": 2,
            "keepalives_count": 3,
            "tcp_user_timeout": 15_000,
        }

    def _engine(self, connections: int) -> Engine:
        engine = create_engine(
            self._url,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=WAIT_SECONDS,
            pool_use_lifo=True,
            hide_parameters=True,
            connect_args=self._postgresql_options() if self.on_postgresql else {"timeout": 60},
        )
        if not self.on_postgresql:
            event.listen(engine, "connect", _prepare_sqlite)
        return engine


def _url(settings: Settings) -> URL:
    try:
        url = make_url(settings.database)
    except (exc.ArgumentError, ValueError):
        raise BadSettings(f"{PREFIX}DATABASE_URL is not a valid URL") from None
    if url.get_backend_name() != "sqlite":
        return url.set(drivername="postgresql+psycopg")
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise BadSettings(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Rackspread needs 3.35 or later. "
            "Use a Python with a newer one, such as conda-forge's, "
            f"or name a PostgreSQL database in {PREFIX}DATABASE_URL"
        )
    if not settings.database_url:
        make_data_dir(settings.data_dir)
        return URL.create("sqlite", database=settings.database.removeprefix("sqlite:///"))
    if url.database in (None, "", ":memory:"):
        raise BadSettings(f"{PREFIX}DATABASE_URL must name a file: sqlite:///PATH")
    return url


def _check_writable(file: Path) -> None:
    # Not by opening it: closing a file drops every lock that this process has on it.
    if file.exists() and not os.access(file, os.W_OK):
        raise Unavailable(f"cannot write to {file}: it is read-only")
    try:
        with tempfile.TemporaryFile(dir=file.parent) as probe:
            probe.write(bytes(_PROBE_BYTES))
    except OSError as error:
        raise Unavailable(f"cannot write to {file.parent}: {error.strerror}") from None


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _sqlite_code(error: exc.DBAPIError) -> int | None:
    return getattr(error.orig, "sqlite_errorcode", None)


def _first_line(error: object) -> str:
    return str(error).partition("\n")[0]
