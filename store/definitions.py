"""Manifests of the kinds that have no state."""

from collections.abc import Iterable
from typing import TypeVar, cast

from sqlalchemy import bindparam, delete, select

from ..models.manifests import KINDS, Definition, PowerLimit
from .db.dialects import among
from .db.insertions import Upsert
from .db.schema import definitions
from .db.statements import Prepared
from .db.transaction import Tx

D = TypeVar("D", bound=Definition)

KIND_NAMES = ("Aggregate", "Flavor", "AffinityGroup", "Policy", "PowerLimit", "Team")

_SPECS = select(definitions.c.spec).order_by(definitions.c.name)
_GET_MANY = Prepared(
    _SPECS.where(definitions.c.kind == bindparam("kind"), among(definitions.c.name))
)
_SAVE = Upsert(definitions)
_POWER_LIMITS = Prepared(_SPECS.where(definitions.c.kind == "PowerLimit"))


def model_of(kind: str) -> type[Definition]:
    return cast("type[Definition]", KINDS[kind])


def get_many(tx: Tx, model: type[D], names: Iterable[str]) -> dict[str, D]:
    rows = tx.run_among(_GET_MANY, names, kind=model.__name__)
    return {row.spec["name"]: cast("D", model.model_validate(row.spec)) for row in rows}


def get(tx: Tx, model: type[D], name: str) -> D | None:
    return get_many(tx, model, [name]).get(name)


def page(tx: Tx, model: type[D], after: str = "", limit: int | None = None) -> list[D]:
    query = _SPECS.where(definitions.c.kind == model.__name__, definitions.c.name > after).limit(
        limit
    )
    return [cast("D", model.model_validate(spec)) for spec in tx.column(query)]


def of_every_kind(tx: Tx) -> list[Definition]:
    query = select(definitions.c.kind, definitions.c.spec).where(definitions.c.kind.in_(KIND_NAMES))
    rows = tx.run(query.order_by(definitions.c.kind, definitions.c.name))
    return [model_of(row.kind).model_validate(row.spec) for row in rows]


def power_limits(tx: Tx) -> list[PowerLimit]:
    return [PowerLimit.model_validate(spec) for spec in tx.column(_POWER_LIMITS)]


def save(tx: Tx, items: Iterable[Definition]) -> None:
    rows = [
        {"kind": item.kind, "name": item.name, "spec": item.model_dump(mode="json")}
        for item in items
    ]
    tx.add(_SAVE, rows)


def remove(tx: Tx, kind: str, name: str) -> None:
    tx.run(delete(definitions).where(definitions.c.kind == kind, definitions.c.name == name))
