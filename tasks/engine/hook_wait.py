"""Waits for the hooks of the machines that an operation is about to stop."""

from collections.abc import Sequence

from ...control import hooks
from ...models.records import ClaimRecord, OperationRecord
from ...store.db.transaction import Tx
from .outcomes import Wait

_OWN_CALL_SECONDS = 30
"""Each new answer wakes the operation. This is only for a wake-up that went astray."""
_OTHERS_CALL_SECONDS = 1


def wait_for_hooks(
    tx: Tx,
    operation: OperationRecord,
    held: Sequence[ClaimRecord],
    action: str,
    names: Sequence[str] | None = None,
) -> Wait | None:
    """Return None once every hook has agreed. Raises Conflict for one that never did."""
    if (asked := hooks.ask(tx, operation, held, action, names)) is None:
        return None
    return Wait(asked.reason, _OWN_CALL_SECONDS if asked.wakes else _OTHERS_CALL_SECONDS)
