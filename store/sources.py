"""The source that each object belongs to."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, select

from .db.dialects import among
from .db.insertions import Upsert
from .db.schema import sources
from .db.statements import Prepared
from .db.transaction import Tx

_NAMED = (sources.c.kind == bindparam("of_kind"), among(sources.c.name))
_OF_OBJECTS = Prepared(select(sources.c.name, sources.c.source).where(*_NAMED))
_FORGET = Prepared(delete(sources).where(*_NAMED))
_SAVE = Upsert(sources)


def objects_of(tx: Tx, source: str) -> set[tuple[str, str]]:
    """Return the kind and the name of each object of a source."""
    query = select(sources.c.kind, sources.c.name).where(sources.c.source == source)
    return {(kind, name) for kind, name in tx.stream(query)}


def of_objects(tx: Tx, kind: str, names: Iterable[str]) -> dict[str, str]:
    return dict(tx.run_among(_OF_OBJECTS, names, of_kind=kind))


def names(tx: Tx) -> list[str]:
    return tx.column(select(sources.c.source).distinct())


def save(tx: Tx, source: str, kind: str, names: Iterable[str]) -> None:
    tx.add(_SAVE, ({"kind": kind, "name": name, "source": source} for name in names))


def forget(tx: Tx, kind: str, names: Iterable[str]) -> None:
    """Call it for objects that are deleted, or one made later under the name could be pruned."""
    tx.run_among(_FORGET, names, of_kind=kind)
