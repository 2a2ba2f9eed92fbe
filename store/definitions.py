"""Manifests of the kinds that have no state."""

from collections.abc import Iterable
from typing import TypeVar, cast

from sqlalchemy import delete, select

from ..models.manifests import KINDS, Definition, PowerLimit
from .schema import definitions
from .transaction import Query, Tx

D = TypeVar("D", bound=Definition)

KIND_NAMES = ("Aggregate", "Flavor", "AffinityGroup", "Policy", "PowerLimit")

_SPECS = select(definitions.c.spec).order_by(definitions.c.name)
_POWER_LIMITS = _SPECS.where(definitions.c.kind == "PowerLimit")


def model_of(kind: str) -> type[Definition]:
    return cast("type[Definition]", KINDS[kind])


def get_many(tx: Tx, model: type[D], names: Iterable[str]) -> dict[str, D]:
    rows = tx.rows_among(_of_kind(model), definitions.c.name, names)
    return {row.spec["name"]: cast("D", model.model_validate(row.spec)) for row in rows}


def get(tx: Tx, model: type[D], name: str) -> D | None:
    return get_many(tx, model, [name]).get(name)


def page(tx: Tx, model: type[D], after: str = "", limit: int | None = None) -> list[D]:
    query = _of_kind(model).where(definitions.c.name > after).limit(limit)
    return [cast("D", model.model_validate(spec)) for spec in tx.column(query)]


def power_limits(tx: Tx) -> list[PowerLimit]:
    return [PowerLimit.model_validate(spec) for spec in tx.column(_POWER_LIMITS)]


def save(tx: Tx, items: Iterable[Definition]) -> None:
    rows = [
        {"kind": item.kind, "name": item.name, "spec": item.model_dump(mode="json")}
        for item in items
    ]
    tx.upsert(definitions, rows)


def remove(tx: Tx, kind: str, name: str) -> None:
    tx.run(delete(definitions).where(definitions.c.kind == kind, definitions.c.name == name))


def _of_kind(model: type[Definition]) -> Query:
    return _SPECS.where(definitions.c.kind == model.__name__)
