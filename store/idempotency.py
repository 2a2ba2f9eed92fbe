"""The first reply to each Idempotency-Key."""

from typing import NamedTuple

from sqlalchemy import delete, select

from .db.dialects import NOW
from .db.schema import replies
from .db.transaction import Tx

REMEMBERED_SECONDS = 24 * 3600


class StoredReply(NamedTuple):
    digest: str
    status: int
    body: str


def find(tx: Tx, key: str) -> StoredReply | None:
    """Return the key's first reply, after waiting for a request that is still being served."""
    tx.lock(f"idempotency {key}")
    row = tx.run(select(*replies.c["digest", "status", "body"]).where(replies.c.key == key)).first()
    return StoredReply(*row) if row else None


def save(tx: Tx, key: str, reply: StoredReply) -> None:
    tx.run(replies.insert().values(key=key, created_at=NOW, **reply._asdict()))


def purge_old(tx: Tx) -> int:
    old = replies.c.created_at < tx.now - REMEMBERED_SECONDS
    return tx.run(delete(replies).where(old)).rowcount
