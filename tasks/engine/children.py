"""Concludes an operation from the outcomes of its children."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from ...models.errors import Cause
from ...models.operation_data import NoStep
from ...models.operation_types import COMPACT, POWER_MANY, OperationType
from ...models.records import Document, OperationRecord
from ...store import operations
from ...store.db.transaction import Tx
from .attempt import Run
from .handlers import handles
from .outcomes import Outcome, Wait, ended

# Each child wakes its parent on ending; this is only for a wake-up that went astray.
_LOOK_AGAIN_SECONDS = 10


_MERE_PARENTS: list[OperationType[Any, NoStep]] = [POWER_MANY, COMPACT]


@handles(*_MERE_PARENTS)
def gather(run: Run[Any, NoStep]) -> Outcome:
    with run.write() as tx:
        return run.commit(tx, outcome(tx, run.op.id))


def outcome(
    tx: Tx, parent: str, result: Document | None = None, step: BaseModel | None = None
) -> Outcome:
    """Wait for the children, then succeed if all did. The result is their counts by default."""
    if waiting := wait(tx, parent, step):
        return waiting
    children = operations.children(tx, parent)
    if result is None:
        states = Counter(child.state for child in children)
        result = {state: states[state] for state in ("succeeded", "failed", "cancelled")}
    return ended(result, first_failure(children))


def wait(tx: Tx, parent: str, step: BaseModel | None = None) -> Wait | None:
    """Return None once every child has ended."""
    if operations.has_open_child(tx, parent):
        return Wait("its parts to end", _LOOK_AGAIN_SECONDS, step)
    return None


def first_failure(children: Sequence[OperationRecord]) -> Cause | None:
    undone = [child for child in children if child.state != "succeeded"]
    if not undone:
        return None
    first = min(undone, key=lambda child: (child.state != "failed", child.finished_at))
    cause = Cause.model_validate(first.error)
    about = "" if first.target in cause.message else f"{first.target}: "
    share = f" ({len(undone)} of {len(children)} not done)" if len(children) > 1 else ""
    return Cause(code=cause.code, message=f"{about}{cause.message}{share}")
