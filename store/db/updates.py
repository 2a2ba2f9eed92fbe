"""Changing rows by their keys. PostgreSQL gets any number of them in one statement."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Double, Table, bindparam, update

from .recordsets import Recordset
from .statements import Parameters, Prepared

Formula = Callable[[ColumnElement[Any]], dict[str, ColumnElement[Any]]]

_GIVEN = "given_"


class Update:
    """`formulas` names numbers that a row may give besides columns, and what each of them sets."""

    def __init__(
        self,
        table: Table,
        keys: Sequence[str],
        *conditions: ColumnElement[bool],
        formulas: Mapping[str, Formula] | None = None,
    ):
        self.keys = keys
        self._table = table
        self._conditions = conditions
        self._formulas = formulas or {}
        self._statements: dict[tuple[object, ...], tuple[Prepared, Recordset | None]] = {}

    def run(self, connection: Connection, batch: Sequence[Parameters]) -> None:
        """Change a batch of rows, which must all have the same keys."""
        as_recordset = len(batch) > 1 and connection.dialect.name == "postgresql"
        form = (as_recordset, *batch[0])
        if form not in self._statements:
            self._statements[form] = self._prepare(list(batch[0]), as_recordset)
        statement, recordset = self._statements[form]
        if recordset:
            statement.run(connection, recordset.parameters(batch))
        else:
            rows = [{_GIVEN + name: value for name, value in row.items()} for row in batch]
            statement.run_many(connection, rows)

    def _prepare(self, names: list[str], as_recordset: bool) -> tuple[Prepared, Recordset | None]:
        columns = self._table.c
        types = {n: Double[float]() if n in self._formulas else columns[n].type for n in names}
        recordset = Recordset(types) if as_recordset else None
        bound = {name: bindparam(_GIVEN + name, type_=kind) for name, kind in types.items()}
        given = recordset.columns if recordset else bound
        values: dict[str, ColumnElement[Any]] = {}
        for name in names:
            if name in self._formulas:
                values |= self._formulas[name](given[name])
            elif name not in self.keys:
                values[name] = given[name]
        chosen = (columns[key] == given[key] for key in self.keys)
        statement = update(self._table).where(*chosen, *self._conditions).values(values)
        return Prepared(statement), recordset
