"""The ids of tasks that were revoked before they came.

A task's id is its idempotency key, so these are stored with those keys, and for as long.
"""

from . import idempotency
from .db.transaction import Tx

_PREFIX = "(revoked) "
_NO_REPLY = idempotency.StoredReply(digest="", status=0, body="")


def add(tx: Tx, task_id: str) -> None:
    if not has(tx, task_id):
        idempotency.save(tx, _PREFIX + task_id, _NO_REPLY)


def has(tx: Tx, task_id: str) -> bool:
    return idempotency.find(tx, _PREFIX + task_id) is not None
