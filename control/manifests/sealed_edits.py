"""Stores the manifests that have write-only fields."""

import json
from collections.abc import Sequence

from ...models.errors import Flaw, refuse
from ...models.limits import MAX_SECRET_BYTES, too_many_bytes
from ...models.manifests import SEALED_KINDS, Manifest, SealedManifest
from ...models.parsing import flaw_in
from ...models.records import Document
from ...models.sealed import Secrets, with_secrets
from ...store import sealed
from ...store.credentials import Vault
from ...store.db.transaction import Tx
from ...store.sealed import StoredSealed
from .catalog import of_kind
from .edits import Edits


def save(tx: Tx, vault: Vault, items: Sequence[Manifest], edits: Edits) -> list[StoredSealed]:
    """Store those of the items that are sealed, and return the new and the edited ones."""
    changed: list[StoredSealed] = []
    flaws: list[Flaw] = []
    for kind, model in SEALED_KINDS.items():
        given = of_kind(items, model)
        stored = sealed.get_many(tx, kind, (item.name for _, item in given))
        for index, item in given:
            if tx.actor and model.FOR_ADMINS and any(item.secrets().values()):
                # Even if it is the stored one, or the reply would confirm a guess.
                tx.actor.require("admin", f"applying a secret of {kind} {item.name}")
            old = stored.get(item.name)
            known = old.secrets(vault) if old else {}
            spec, secrets = item.model_dump(mode="json"), _merged(item, known)
            flaws += _flaws(index, item, secrets)
            was_lost = old is not None and old.has_lost_secrets(vault)
            is_lost = was_lost and all(value is None for value in item.secrets().values())
            before = old and _as_fields(old.manifest, known, is_lost=was_lost)
            after = _as_fields(item, secrets, is_lost=is_lost)
            if not edits.compare(index, before, after, model.SECRETS):
                continue
            if tx.actor and model.FOR_ADMINS:
                tx.actor.require("admin", f"applying {kind} {item.name}")
            secret = vault.seal(json.dumps(secrets)) if secrets else None
            secret = sealed.FORGOTTEN if is_lost else secret
            revision = old.revision + 1 if old else 1
            changed.append(StoredSealed(kind, item.name, spec, secret, revision))
    refuse(flaws)
    sealed.save(tx, changed)
    return changed


def _as_fields(item: SealedManifest, secrets: Secrets, *, is_lost: bool) -> Document:
    """Return the manifest with its secrets. One that no key opens differs from any other."""
    values = dict.fromkeys(item.secrets(), sealed.FORGOTTEN) if is_lost else secrets
    return with_secrets(item.model_dump(mode="json"), values)


def _merged(item: SealedManifest, known: Secrets) -> Secrets:
    """Return the secrets that the item will have. An empty one is dropped."""
    found = {path: known.get(path) if new is None else new for path, new in item.secrets().items()}
    return {path: value for path, value in found.items() if value}


def _flaws(index: int, item: SealedManifest, secrets: Secrets) -> list[Flaw]:
    missing = set(item.REQUIRED_SECRETS) & item.secrets().keys() - secrets.keys()
    flaws = [flaw_in(index, item, path, "is required, since none is stored") for path in missing]
    for path, value in secrets.items():
        if (size := len(json.dumps(value, ensure_ascii=False).encode())) > MAX_SECRET_BYTES:
            flaws.append(flaw_in(index, item, path, too_many_bytes(size, MAX_SECRET_BYTES)))
    return flaws
