"""Statements that are compiled once, and then go straight to the driver.

For a statement on a row or two, SQLAlchemy's work on each execution costs more than the
driver's. So those that every operation runs are `Prepared`.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn

from sqlalchemy import Connection, Dialect, exc

from .dialects import INSERTS

Parameters = Mapping[str, Any]
_Convert = Callable[[Any], Any]

_KEPT_ROWS = 100
"""A cursor holds on to its last result, so one with more is let go."""


class Rows(list[Any]):
    """What a statement gave: named tuples."""

    def __init__(self, rows: Iterable[Any], rowcount: int):
        super().__init__(rows)
        self.rowcount = rowcount

    def first(self) -> Any | None:
        return self[0] if self else None

    def one(self) -> Any:
        (row,) = self
        return row

    def scalar(self) -> Any | None:
        return self[0][0] if self else None

    def scalar_one(self) -> Any:
        return self.one()[0]


class Prepared:
    """As in SQLAlchemy, the parameters of an INSERT or UPDATE may name columns to set.

    A statement with ON CONFLICT is given as a function of the dialect's `insert`.
    """

    def __init__(self, statement: Any):
        self._statement = statement
        self._forms: dict[tuple[object, ...], _Form] = {}

    def run(self, connection: Connection, parameters: Parameters) -> Rows:
        form = self._form(connection.dialect, parameters)
        cursor = form.cursor_on(connection)
        try:
            cursor.execute(form.sql, form.bind(parameters))
            rows = Rows(form.fetch(cursor), cursor.rowcount)
        except BaseException as error:
            _reraise(connection, form.sql, error)
        if len(rows) > _KEPT_ROWS:
            del connection.info[form]
        return rows

    def run_many(self, connection: Connection, batch: Sequence[Parameters]) -> None:
        """Run the statement for each set of parameters, which must all have the same keys."""
        if len(batch) == 1:
            self.run(connection, batch[0])
            return
        form = self._form(connection.dialect, batch[0])
        cursor = form.cursor_on(connection)
        try:
            cursor.executemany(form.sql, map(form.bind, batch))
        except BaseException as error:
            _reraise(connection, form.sql, error)

    def _form(self, dialect: Dialect, parameters: Parameters) -> "_Form":
        among_one = len(parameters.get("among", ())) == 1
        key = (dialect.name, among_one, *parameters)
        if key not in self._forms:
            given = self._statement
            statement = given(INSERTS[dialect.name]) if callable(given) else given
            self._forms[key] = _Form(statement, dialect, list(parameters), among_one)
        return self._forms[key]


class _Form:
    """A statement for one database and one set of parameters."""

    def __init__(self, statement: Any, dialect: Dialect, keys: list[str], among_one: bool):
        options = {"among_one": among_one}
        compiled = statement.compile(dialect=dialect, column_keys=keys, compile_kwargs=options)
        self.sql: str = compiled.string
        self._dialect = dialect
        self._columns = list(statement.exported_columns)
        self._order: list[str] | None = compiled.positiontup if compiled.positional else None
        self._defaults: dict[str, Any] = {
            name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
        }
        self._defaults |= {each.key: each.default.arg for each in compiled.insert_prefetch}
        self._encoders: dict[str, _Convert] = {
            name: encode
            for bind, name in compiled.bind_names.items()
            if (encode := bind.type.dialect_impl(dialect).bind_processor(dialect))
        }
        self._row: _Convert | None = None

    def cursor_on(self, connection: Connection) -> Any:
        """Return the same cursor each time, since psycopg keeps its converters with it."""
        if not connection.in_transaction():
            connection.begin()
        if (cursor := connection.info.get(self)) is None:
            try:
                cursor = connection.info[self] = connection.connection.cursor()
            except BaseException as error:
                _reraise(connection, self.sql, error)
        return cursor

    def bind(self, parameters: Parameters) -> dict[str, Any] | list[Any]:
        values = {**self._defaults, **parameters}
        for name, encode in self._encoders.items():
            values[name] = encode(values[name])
        return values if self._order is None else [values[name] for name in self._order]

    def fetch(self, cursor: Any) -> Iterable[Any]:
        if not self._columns:
            return ()
        self._row = self._row or self._row_maker(cursor.description)
        return list(map(self._row, cursor.fetchall()))

    def _row_maker(self, description: Sequence[Any]) -> _Convert:
        dialect = self._dialect
        names: list[str] = [each[0] for each in description]
        row: Any = namedtuple("Row", names, rename=True)  # pyright: ignore[reportUntypedNamedTuple]
        decoders = [
            (index, decode)
            for index, (column, found) in enumerate(zip(self._columns, description, strict=True))
            if (decode := column.type.dialect_impl(dialect).result_processor(dialect, found[1]))
        ]

        def decoded(raw: Sequence[Any]) -> Any:
            values = list(raw)
            for index, decode in decoders:
                values[index] = decode(values[index])
            return row._make(values)

        return decoded if decoders else row._make


def _reraise(connection: Connection, sql: str, error: BaseException) -> NoReturn:
    """Raise a driver's error as SQLAlchemy would."""
    dialect: Any = connection.dialect
    driver_error: Any = dialect.loaded_dbapi.Error
    if not isinstance(error, driver_error):
        # An interrupt may have left a reply half read.
        if not isinstance(error, Exception):
            connection.invalidate(error)
        raise error
    if lost := dialect.is_disconnect(error, connection.connection, None):
        connection.invalidate(error)
    raise exc.DBAPIError.instance(
        sql, None, error, driver_error, connection_invalidated=lost, dialect=dialect
    ) from error
