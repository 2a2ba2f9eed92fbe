"""Adding rows to a table. PostgreSQL gets any number of them in one statement."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import JSON, Connection, Table, Text, bindparam, cast, column, func, select

from .dialects import INSERTS, NOW
from .statements import Parameters, Prepared

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Insertion:
    """`from_now` names columns of time, which are given as seconds from the database's clock."""

    def __init__(self, table: Table, *, from_now: Collection[str] = ()):
        self._table = table
        self._from_now = from_now
        self._documents = {each.name for each in table.c if isinstance(each.type, JSON)}
        self._statements: dict[tuple[object, ...], Prepared] = {}

    def run(self, connection: Connection, batch: Sequence[Parameters]) -> None:
        """Insert a batch of rows, which must all have the same keys."""
        dialect, names = connection.dialect.name, list(batch[0])
        as_recordset = dialect == "postgresql" and len(batch) > 1
        key = (dialect, as_recordset, *names)
        if key not in self._statements:
            insert = INSERTS[dialect](self._table)
            fill = self._from_recordset if as_recordset else self._from_parameters
            self._statements[key] = Prepared(self._on_conflict(fill(insert, names), names))
        if as_recordset:
            self._statements[key].run(connection, {"rows": self._recordset(batch)})
        else:
            self._statements[key].run_many(connection, batch)

    def _on_conflict(self, insert: Any, names: list[str]) -> Any:
        return insert

    def _from_parameters(self, insert: Any, names: list[str]) -> Any:
        return insert.values({name: NOW + bindparam(name) for name in self._from_now}).inline()

    def _from_recordset(self, insert: Any, names: list[str]) -> Any:
        types = {name: self._table.c[name].type for name in names}
        fields = (column(name, Text if name in self._documents else types[name]) for name in names)
        recordset = func.json_to_recordset(cast(bindparam("rows", type_=Text), JSON))
        given = recordset.table_valued(*fields).render_derived(with_types=True).c

        def value(name: str) -> Any:
            if name in self._documents:
                return cast(given[name], types[name])
            return NOW + given[name] if name in self._from_now else given[name]

        return insert.from_select(names, select(*map(value, names)))

    def _recordset(self, batch: Sequence[Parameters]) -> str:
        # Documents go as text: the function refuses escapes, such as NUL, that a column takes.
        documents = self._documents.intersection(batch[0])
        rows = list(map(dict, batch))
        for row in rows:
            for name in documents:
                if row[name] is not None:
                    row[name] = _to_json(row[name])
        return _to_json(rows)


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
