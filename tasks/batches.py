"""An operation that is the sum of its children."""

from collections import Counter
from collections.abc import Sequence

from ..models.errors import Cause
from ..models.records import Document, OperationRecord
from ..store import operations
from ..store.transaction import Tx
from .attempt import Attempt, wait

# Each child wakes its parent on ending; this is only for a wake-up that went astray.
_LOOK_AGAIN_SECONDS = 10


def gather(attempt: Attempt) -> None:
    with attempt.write() as tx:
        conclude(tx, attempt.operation)


def conclude(tx: Tx, parent: OperationRecord, result: Document | None = None) -> None:
    """End the parent if all its children have ended: as failed, unless all succeeded."""
    if waits_for_children(tx, parent):
        return
    children = operations.children(tx, parent.id)
    if result is None:
        states = Counter(child.state for child in children)
        result = {state: states[state] for state in ("succeeded", "failed", "cancelled")}
    error = first_failure(children)
    operations.end(tx, parent, "failed" if error else "succeeded", result=result, error=error)


def waits_for_children(tx: Tx, parent: OperationRecord) -> bool:
    """If any has not ended, the parent is put down until one does."""
    if left := operations.count_open_children(tx, parent.id):
        wait(tx, parent, _LOOK_AGAIN_SECONDS, f"{left} of its parts")
    return left > 0


def first_failure(children: Sequence[OperationRecord]) -> Cause | None:
    undone = [child for child in children if child.state != "succeeded"]
    if not undone:
        return None
    first = min(undone, key=lambda child: (child.state != "failed", child.finished_at))
    cause = Cause.model_validate(first.error)
    about = "" if first.target in cause.message else f"{first.target}: "
    share = f" ({len(undone)} of {len(children)} not done)" if len(children) > 1 else ""
    return Cause(code=cause.code, message=f"{about}{cause.message}{share}")
