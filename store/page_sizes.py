"""Measures the rows of a page in the database, so that no more are read than a page can hold.

Each `of_` function takes the arguments of the matching `page`, and returns each row's size.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import JSON, ColumnElement, Table, Text, cast, func, literal, select

from ..models.fields import Selector
from ..models.manifests import SEALED_KINDS
from ..models.records import MachineRecord
from . import nodes as node_rows
from . import operation_listing
from .db import schema
from .db.dialects import among
from .db.transaction import Tx

_TABLES = {"Node": schema.nodes, "MachineSet": schema.machine_sets, "NodeGroup": schema.node_groups}


def of_manifests(tx: Tx, kind: str, after: str, limit: int, selector: Selector) -> list[int]:
    if kind == "Credential":
        table = schema.credentials
        size = func.coalesce(func.length(table.c.secret), 0)
        return _sizes(tx, size, table.c.name, after, limit)
    table = _TABLES.get(
        kind, schema.sealed_manifests if kind in SEALED_KINDS else schema.definitions
    )
    chosen = node_rows.matching(selector) if kind in _TABLES else [table.c.kind == kind]
    return _sizes(tx, _documents(table), table.c.name, after, limit, *chosen)


def of_operations(
    tx: Tx, after: int | None, limit: int, *, newest_first: bool, **equal: str | bool | None
) -> list[int]:
    table, chosen = schema.operations, operation_listing.matching(**equal)
    size = _documents(table)
    return _sizes(tx, size, table.c.number, after, limit, *chosen, descending=newest_first)


def of_events(
    tx: Tx, after: int | None, limit: int, *, newest_first: bool, **equal: str | None
) -> list[int]:
    table = schema.events
    chosen = [table.c[name] == value for name, value in equal.items() if value is not None]
    chosen.append(table.c.sequence.is_not(None))
    size = _documents(table)
    return _sizes(tx, size, table.c.sequence, after, limit, *chosen, descending=newest_first)


def of_change_log(
    tx: Tx,
    chosen: Sequence[ColumnElement[bool]],
    after: int | None,
    limit: int,
    *,
    newest_first: bool,
) -> list[int]:
    table = schema.change_log
    size = _documents(table)
    return _sizes(tx, size, table.c.number, after, limit, *chosen, descending=newest_first)


def of_dead_letters(tx: Tx, after: int, limit: int) -> list[int]:
    table = schema.dead_letters
    return _sizes(tx, func.length(table.c.body), table.c.id, after, limit)


def behind_machines(tx: Tx, records: Sequence[MachineRecord]) -> list[int]:
    """Returns the size of each machine's claims. The first machine of a set adds the set's."""
    sets, claims = schema.machine_sets, schema.claims
    of_sets = select(sets.c.name, _documents(sets)).where(among(sets.c.name))
    unread = dict(tx.run_among(of_sets, {machine.machine_set for machine in records}))
    of_claims = select(claims.c.machine, func.sum(_documents(claims))).group_by(claims.c.machine)
    names = (machine.name for machine in records)
    held = dict(tx.run_among(of_claims.where(among(claims.c.machine)), names))
    return [unread.pop(each.machine_set, 0) + held.get(each.name, 0) for each in records]


@cache
def _documents(table: Table) -> ColumnElement[int]:
    """Returns the length of a row's JSON columns. The others are short."""
    documents = (each for each in table.c if isinstance(each.type, JSON))
    return sum((func.coalesce(func.length(cast(each, Text)), 0) for each in documents), literal(0))


def _sizes(
    tx: Tx,
    size: ColumnElement[int],
    key: ColumnElement[Any],
    after: str | int | None,
    limit: int,
    *chosen: ColumnElement[bool],
    descending: bool = False,
) -> list[int]:
    query = select(size).where(*chosen).order_by(key.desc() if descending else key).limit(limit)
    if after is not None:
        query = query.where(key < after if descending else key > after)
    return tx.column(query)
