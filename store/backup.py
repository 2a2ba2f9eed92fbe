"""Copies every table out of a database, and into another of either dialect.

Tables are reflected, not taken from `schema`, because a backup may be of an older version.
"""

from collections.abc import Iterable, Iterator

from sqlalchemy import JSON, MetaData, Table, delete, exc, func, inspect, select, true, update

from ..models.errors import Conflict, Invalid
from . import outbox, versions
from .backup_file import Batch
from .db.insertions import Insertion
from .db.schema import leases, logins, operations, workers
from .db.transaction import Tx

_BATCH_ROWS = 500

# What migrating, serving and pausing write. A row in any other table is somebody's data.
_BOOKKEEPING = {
    versions.VERSION_TABLE,
    "change_log",
    "changes",
    "clusters",
    "counters",
    "events",
    "leases",
    "pauses",
    "schedules",
    "tallies",
    "workers",
}


def dump(tx: Tx, version: str) -> Iterator[Batch]:
    """Give each table's rows, after those that they refer to. An empty table has one batch."""
    for table in _reflect(tx, versions.table_names(version)).sorted_tables:
        columns = table.c.keys()
        yield Batch(table=table.name, columns=columns, rows=[])
        query = select(table).execution_options(yield_per=_BATCH_ROWS)
        with tx.connection.execute(query) as result:
            for rows in result.partitions():
                yield Batch(table=table.name, columns=columns, rows=list(map(list, rows)))


def require_empty(tx: Tx) -> None:
    """Raise Conflict if the database holds more than migrating and serving put there."""
    version = versions.stored_version(tx)
    ours = [versions.VERSION_TABLE, *(versions.table_names(version) if version else ())]
    found = inspect(tx.connection).get_table_names()
    if foreign := sorted(set(found).difference(ours)):
        raise _not_empty(f"it has the table {foreign[0]}, which is not Rackspread's")
    tables = _reflect(tx, set(found) - _BOOKKEEPING).tables
    if filled := sorted(name for name, table in tables.items() if _has_data(tx, table)):
        raise _not_empty(f"it holds {', '.join(filled).replace('_', ' ')}")


def load(tx: Tx, version: str, batches: Iterable[Batch]) -> None:
    """Replace an empty database's tables with those of `version`, and fill them."""
    _reflect(tx, inspect(tx.connection).get_table_names()).drop_all(tx.connection)
    versions.upgrade(tx, version)
    tables = _reflect(tx, versions.table_names(version)).tables
    for table in tables.values():
        tx.run(delete(table))  # The backup has its own copy of the rows that a migration adds.
    insertions = {name: Insertion(table) for name, table in tables.items()}
    for batch in batches:
        if batch.table not in tables or set(batch.columns) != set(tables[batch.table].c.keys()):
            raise Invalid(f"the backup's table {batch.table} is not that of schema {version}")
        rows = (dict(zip(batch.columns, row, strict=True)) for row in batch.rows)
        try:
            tx.add(insertions[batch.table], rows)
        except (exc.IntegrityError, exc.DataError) as error:
            cause = str(error.orig).partition("\n")[0]
            raise Invalid(f"the database refuses the backup's {batch.table}: {cause}") from None
    for table in tables.values():
        _continue_numbering(tx, table)


def forget_workers(tx: Tx) -> None:
    """Free all that the backup's workers held, and make their operations due."""
    tx.run(delete(workers))
    tx.run(update(leases).values(holder=None, lost_by=None))
    tx.run(delete(logins).where(~logins.c.refused))
    outbox.revive_stuck(tx)
    outbox.send_all_again(tx)


def _reflect(tx: Tx, names: Iterable[str]) -> MetaData:
    metadata = MetaData()
    metadata.reflect(tx.connection, only=list(names))
    for table in metadata.tables.values():
        for column in table.c:
            if isinstance(column.type, JSON):
                column.type.none_as_null = True  # As declared. Reflection cannot tell.
    return metadata


def _has_data(tx: Tx, table: Table) -> bool:
    asked_for = ~table.c.routine if table.name == operations.name else true()
    return tx.run(select(true()).select_from(table).where(asked_for).limit(1)).first() is not None


def _not_empty(cause: str) -> Conflict:
    return Conflict(f"the database is not empty: {cause}. Restore into a new one")


def _continue_numbering(tx: Tx, table: Table) -> None:
    # SQLite goes on from the largest key by itself. With no rows, `setval` does nothing.
    if tx.on_postgresql and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        tx.run(select(func.setval(sequence, func.max(serial))))
