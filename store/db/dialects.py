"""The few expressions that PostgreSQL and SQLite spell differently."""

from typing import Any

from sqlalchemy import (
    ARRAY,
    JSON,
    Boolean,
    ColumnElement,
    Double,
    Select,
    TableValuedAlias,
    Text,
    bindparam,
    literal,
    literal_column,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from ...models.fields import values_of

INSERTS = {"postgresql": postgresql.insert, "sqlite": sqlite.insert}
"""By dialect. These can take an ON CONFLICT clause."""

_TEXTS = ARRAY(Text).with_variant(JSON(), "sqlite")


class _Now(FunctionElement[float]):
    type = Double[float]()
    inherit_cache = True


NOW = _Now()
"""The database's clock, in seconds since 1970. It moves on within a transaction."""


@compiles(_Now, "postgresql")
def now_on_postgresql(element: _Now, compiler: SQLCompiler, **options: Any) -> str:
    return "date_part('epoch', clock_timestamp())"


@compiles(_Now, "sqlite")
def now_on_sqlite(element: _Now, compiler: SQLCompiler, **options: Any) -> str:
    return "((julianday('now') - 2440587.5) * 86400.0)"


class _Holds(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


def holds(
    document: ColumnElement[Any], wanted: str | list[str], key: str | None = None
) -> ColumnElement[bool]:
    """Whether a JSON column, or its member `key`, is a wanted text or a list with one."""
    keys = [] if key is None else [literal(key, Text)]
    return _Holds(document, literal(values_of(wanted), _TEXTS), *keys)


@compiles(_Holds, "postgresql")
def holds_on_postgresql(element: _Holds, compiler: SQLCompiler, **options: Any) -> str:
    document, values, *key = (compiler.process(part, **options) for part in element.clauses)
    member = f"({document} -> CAST({key[0]} AS text))" if key else document
    return f"({member} ?| {values})"


@compiles(_Holds, "sqlite")
def holds_on_sqlite(element: _Holds, compiler: SQLCompiler, **options: Any) -> str:
    document, values, *key = (compiler.process(part, **options) for part in element.clauses)
    path = f""", '$."' || {key[0]} || '"'""" if key else ""
    wanted = f"SELECT value FROM json_each({values})"
    return f"EXISTS (SELECT 1 FROM json_each({document}{path}) WHERE value IN ({wanted}))"


class _Among(FunctionElement[bool]):
    inherit_cache = True


def among(column: ColumnElement[Any], parameter: str = "among") -> ColumnElement[bool]:
    """Whether a text column is in a list. Unlike IN, it is one SQL for any length."""
    return _Among(column, bindparam(parameter, type_=_TEXTS))


@compiles(_Among, "postgresql")
def among_on_postgresql(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(part, **options) for part in element.clauses)
    # The server plans ANY anew for each list, but keeps the plan of an equation.
    if options.get("among_one") and list(element.clauses)[1].key == "among":
        return f"({column} = ({values})[1])"
    return f"({column} = ANY({values}))"


@compiles(_Among, "sqlite")
def among_on_sqlite(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(part, **options) for part in element.clauses)
    return f"({column} IN (SELECT value FROM json_each({values})))"


class _LockedAmong(FunctionElement[bool]):
    inherit_cache = True


def among_locked(
    column: ColumnElement[Any], rows: Select[Any], *, skip_locked: bool = False
) -> ColumnElement[bool]:
    """Whether a column is among the values of a query, which runs once and locks its rows.

    With IN, PostgreSQL may run it again for each row, and so pass its LIMIT.
    """
    locking = rows.with_for_update(skip_locked=skip_locked).correlate(None)
    return _LockedAmong(column, locking.scalar_subquery())


@compiles(_LockedAmong, "postgresql")
def among_locked_on_postgresql(element: _LockedAmong, compiler: SQLCompiler, **options: Any) -> str:
    column, rows = (compiler.process(part, **options) for part in element.clauses)
    return f"({column} = ANY(ARRAY{rows}))"


@compiles(_LockedAmong, "sqlite")
def among_locked_on_sqlite(element: _LockedAmong, compiler: SQLCompiler, **options: Any) -> str:
    column, rows = (compiler.process(part, **options) for part in element.clauses)
    return f"({column} IN {rows})"


class _Listed(FunctionElement[str]):
    inherit_cache = True


def list_table() -> TableValuedAlias:
    """The list `among` as a table, with the one column `value`."""
    return _Listed(bindparam("among", type_=_TEXTS)).table_valued("value", name="listed")


@compiles(_Listed, "postgresql")
def listed_on_postgresql(element: _Listed, compiler: SQLCompiler, **options: Any) -> str:
    return f"(SELECT unnest({compiler.process(element.clauses, **options)}) AS value)"


@compiles(_Listed, "sqlite")
def listed_on_sqlite(element: _Listed, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_each({compiler.process(element.clauses, **options)})"


class _NotDurable(FunctionElement[bool]):
    inherit_cache = True


NOT_DURABLE = _NotDurable()
"""Is true, and lets the statement's transaction commit without waiting for the disk."""


@compiles(_NotDurable, "postgresql")
def not_durable_on_postgresql(element: _NotDurable, compiler: SQLCompiler, **options: Any) -> str:
    return "((SELECT set_config('synchronous_commit', 'off', true)) IS NOT NULL)"


@compiles(_NotDurable, "sqlite")
def not_durable_on_sqlite(element: _NotDurable, compiler: SQLCompiler, **options: Any) -> str:
    return "1"


class _Locked(FunctionElement[bool]):
    inherit_cache = True


def locked(key: ColumnElement[str], *, shared: bool) -> ColumnElement[bool]:
    """Wait for an advisory lock, then be true. Unlike a row's lock, it is granted in order."""
    return _Locked(literal_column("_shared" if shared else ""), key)


@compiles(_Locked, "postgresql")
def locked_on_postgresql(element: _Locked, compiler: SQLCompiler, **options: Any) -> str:
    mode, key = (compiler.process(part, **options) for part in element.clauses)
    return f"((SELECT pg_advisory_xact_lock{mode}(hashtextextended({key}, 0))) IS NOT NULL)"


@compiles(_Locked, "sqlite")
def locked_on_sqlite(element: _Locked, compiler: SQLCompiler, **options: Any) -> str:
    return "1"
