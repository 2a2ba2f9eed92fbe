"""Manifests whose write-only fields are encrypted at rest."""

import json
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from sqlalchemy import bindparam, delete, select

from ..models.manifests import SEALED_KINDS, SealedManifest
from ..models.records import Document
from ..models.sealed import Sealed, Secrets
from .credentials import Vault
from .db.dialects import among
from .db.insertions import Upsert
from .db.schema import sealed_manifests as table
from .db.statements import Prepared
from .db.transaction import Tx

M = TypeVar("M", bound=Sealed)

FORGOTTEN = ""
"""Stands for secrets that no key opened. Without it, a hook would go on unsigned."""


class StoredSealed(NamedTuple):
    kind: str
    name: str
    spec: Document
    secret: str | None
    revision: int

    @property
    def manifest(self) -> SealedManifest:
        """Without its write-only fields."""
        return SEALED_KINDS[self.kind].model_validate(self.spec)

    def read_as(self, model: type[M]) -> M:
        return model.model_validate(self.spec)

    def secrets(self, vault: Vault) -> Secrets:
        return json.loads(vault.open(self.secret) or "{}")

    def has_lost_secrets(self, vault: Vault) -> bool:
        return self.secret is not None and vault.open(self.secret) is None


_ALL = select(table).order_by(table.c.kind, table.c.name)
_GET_MANY = Prepared(_ALL.where(table.c.kind == bindparam("of_kind"), among(table.c.name)))
_SAVE = Upsert(table)


def get_many(tx: Tx, kind: str, names: Iterable[str]) -> dict[str, StoredSealed]:
    return {row.name: StoredSealed(*row) for row in tx.run_among(_GET_MANY, names, of_kind=kind)}


def page(tx: Tx, kind: str, after: str = "", limit: int | None = None) -> list[StoredSealed]:
    query = _ALL.where(table.c.kind == kind, table.c.name > after).limit(limit)
    return [StoredSealed(*row) for row in tx.run(query)]


def with_secrets(tx: Tx) -> list[StoredSealed]:
    return [StoredSealed(*row) for row in tx.run(_ALL.where(table.c.secret.is_not(None)))]


def save(tx: Tx, items: Iterable[StoredSealed]) -> None:
    tx.add(_SAVE, (item._asdict() for item in items))


def remove(tx: Tx, kind: str, name: str) -> None:
    tx.run(delete(table).where(table.c.kind == kind, table.c.name == name))
