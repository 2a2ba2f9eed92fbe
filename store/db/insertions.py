"""Adding rows to a table. PostgreSQL gets any number of them in one statement."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Table, bindparam, select

from .dialects import INSERTS, NOW
from .recordsets import Recordset
from .statements import Parameters, Prepared


class Insertion:
    """`from_now` names columns of time, which are given as seconds from the database's clock."""

    def __init__(self, table: Table, *, from_now: Collection[str] = ()):
        self._table = table
        self._from_now = from_now
        self._statements: dict[tuple[object, ...], tuple[Prepared, Recordset | None]] = {}

    def run(self, connection: Connection, batch: Sequence[Parameters]) -> None:
        """Insert a batch of rows, which must all have the same keys."""
        dialect, names = connection.dialect.name, list(batch[0])
        as_recordset = dialect == "postgresql" and len(batch) > 1
        form = (dialect, as_recordset, *names)
        if form not in self._statements:
            self._statements[form] = self._prepare(dialect, names, as_recordset)
        statement, recordset = self._statements[form]
        if recordset:
            statement.run(connection, recordset.parameters(batch))
        else:
            statement.run_many(connection, batch)

    def _prepare(
        self, dialect: str, names: list[str], as_recordset: bool
    ) -> tuple[Prepared, Recordset | None]:
        insert: Any = INSERTS[dialect](self._table)
        recordset = Recordset({n: self._table.c[n].type for n in names}) if as_recordset else None
        if recordset:
            given = recordset.columns
            values = (NOW + given[n] if n in self._from_now else given[n] for n in names)
            insert = insert.from_select(names, select(*values))
        else:
            insert = insert.values({n: NOW + bindparam(n) for n in self._from_now}).inline()
        return Prepared(self._on_conflict(insert, names)), recordset

    def _on_conflict(self, insert: Any, names: list[str]) -> Any:
        return insert


class Upsert(Insertion):
    """A row that exists is overwritten, but for the columns to `keep` and those to `add` to."""

    def __init__(self, table: Table, *, keep: Collection[str] = (), add: Collection[str] = ()):
        super().__init__(table)
        self._keep = keep
        self._add = add

    def _on_conflict(self, insert: Any, names: list[str]) -> Any:
        keys = [each.name for each in self._table.primary_key]
        fresh = {name: insert.excluded[name] for name in names if name not in (*keys, *self._keep)}
        sums = {name: self._table.c[name] + fresh[name] for name in self._add}
        return insert.on_conflict_do_update(index_elements=keys, set_=fresh | sums)
