"""Idempotency keys: a repeated request gets the first reply, and changes nothing."""

from collections.abc import Callable

from ..models.errors import Conflict
from ..store import idempotency
from ..store.credentials import Vault
from ..store.db.transaction import Tx
from ..store.idempotency import StoredReply


def once(
    tx: Tx, vault: Vault, key: str, request: bytes, serve: Callable[[], tuple[int, str]]
) -> tuple[int, str]:
    """Serve a request, or repeat its first reply. The reply is stored with the change itself."""
    digests = vault.digests(request)
    if first := idempotency.find(tx, key):
        body = vault.open(first.body)
        if body is None or first.digest not in digests:
            raise Conflict(
                "this Idempotency-Key was used for a different request", code="idempotency_conflict"
            )
        return first.status, body
    status, body = serve()
    # Sealed, since a reply may hold a new token.
    idempotency.save(tx, key, StoredReply(digests[0], status, vault.seal(body)))
    return status, body
