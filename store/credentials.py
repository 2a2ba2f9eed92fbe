"""Credentials, whose passwords are encrypted at rest."""

import base64
import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from sqlalchemy import delete, select

from .db.dialects import among
from .db.insertions import Upsert
from .db.schema import credentials
from .db.statements import Prepared
from .db.transaction import Tx


class Vault:
    """Encrypts with the first key, and decrypts with any."""

    def __init__(self, keys: Sequence[str]):
        # A key may be a passphrase, so guessing must be slow.
        derived = [
            hashlib.scrypt(key.encode(), salt=b"rackspread", n=2**14, r=8, p=1) for key in keys
        ]
        ciphers = [Fernet(base64.urlsafe_b64encode(key[:32])) for key in derived]
        self._current = ciphers[0]
        self._any = MultiFernet(ciphers)
        self._digest_keys = [key[32:] for key in derived]

    def seal(self, password: str) -> str:
        return self._current.encrypt(password.encode()).decode()

    def open(self, secret: str | None, *, current_key_only: bool = False) -> str | None:
        """Decrypt a secret. Returns None if no key of ours fits."""
        cipher = self._current if current_key_only else self._any
        try:
            return None if secret is None else cipher.decrypt(secret).decode()
        except InvalidToken:
            return None

    def digests(self, content: bytes) -> list[str]:
        """Return a digest under each key. It is keyed, as `content` may hold a weak password."""
        return [hmac.new(key, content, "sha256").hexdigest() for key in self._digest_keys]


class StoredCredential(NamedTuple):
    name: str
    username: str
    secret: str | None


_ALL = select(credentials).order_by(credentials.c.name)
_GET_MANY = Prepared(_ALL.where(among(credentials.c.name)))
_SAVE = Upsert(credentials)


def get_many(tx: Tx, names: Iterable[str]) -> dict[str, StoredCredential]:
    rows = tx.run_among(_GET_MANY, names)
    return {row.name: StoredCredential(*row) for row in rows}


def page(tx: Tx, after: str = "", limit: int | None = None) -> list[StoredCredential]:
    query = _ALL.where(credentials.c.name > after).limit(limit)
    return [StoredCredential(*row) for row in tx.run(query)]


def save(tx: Tx, items: Iterable[StoredCredential]) -> None:
    tx.add(_SAVE, (item._asdict() for item in items))


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(credentials).where(credentials.c.name == name))
