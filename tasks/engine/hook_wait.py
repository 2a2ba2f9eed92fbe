"""Waits for the hooks of the machines that an operation is about to stop."""

import math
from collections.abc import Sequence

from ...control import hooks
from ...models.errors import Conflict
from ...models.records import ClaimRecord, OperationRecord
from ...store.db.transaction import Tx
from .outcomes import Wait, waited_seconds

_OWN_CALL_SECONDS = 30
"""Each new answer wakes the operation. This is only for a wake-up that went astray."""
_OTHERS_CALL_SECONDS = 1


def wait_for_hooks(
    tx: Tx,
    operation: OperationRecord,
    held: Sequence[ClaimRecord],
    action: str,
    names: Sequence[str] | None = None,
    *,
    most_seconds: float = math.inf,
) -> Wait | None:
    """Return None once every hook has agreed. Raises Conflict for one that never did.

    `most_seconds` bounds a wait for another operation's call, which may itself wait for our lane.
    """
    if (asked := hooks.ask(tx, operation, held, action, names)) is None:
        return None
    if not asked.wakes and waited_seconds(operation, asked.reason, tx.now) > most_seconds:
        raise Conflict(f"waited {most_seconds:g} s for {asked.reason}", code="in_use")
    return Wait(asked.reason, _OWN_CALL_SECONDS if asked.wakes else _OTHERS_CALL_SECONDS)
