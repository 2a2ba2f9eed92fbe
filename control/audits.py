"""Asking for an audit."""

from ..models.requests import AuditName
from ..store import operations
from ..store.operations import Request, new_id
from ..store.transaction import Tx


def request(tx: Tx, name: AuditName, operation_id: str | None = None) -> str:
    new = Request("audit", name, {"name": name}, id=operation_id or new_id())
    operations.add(tx, new)
    return new.id
