"""An operation that is the sum of its children."""

from collections import Counter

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
    if left := operations.count_open_children(tx, parent.id):
        wait(tx, parent, _LOOK_AGAIN_SECONDS, f"{left} of its parts")
        return
    children = operations.children(tx, parent.id)
    states = Counter(child.state for child in children)
    counts = {state: states[state] for state in ("succeeded", "failed", "cancelled")}
    undone = [child for child in children if child.state != "succeeded"]
    if not undone:
        operations.end(tx, parent, "succeeded", result={**counts, **(result or {})})
        return
    first = min(undone, key=lambda child: (child.state != "failed", child.finished_at))
    cause = Cause.model_validate(first.error)
    about = "" if first.target in cause.message else f"{first.target}: "
    share = f" ({len(undone)} of {len(children)} not done)" if len(children) > 1 else ""
    error = Cause(code=cause.code, message=f"{about}{cause.message}{share}")
    operations.end(tx, parent, "failed", result={**counts, **(result or {})}, error=error)
