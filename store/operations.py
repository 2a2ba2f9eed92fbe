"""Operations' rows: adding, finding and ending them. `outbox` gets them to workers."""

import uuid
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, delete, func, or_, select, update

from ..models.errors import Cause
from ..models.events import OperationCancelled, OperationFailed, OperationSucceeded
from ..models.fields import storable
from ..models.operation_data import DelayedArgs, NodeArgs, NoStep
from ..models.operation_types import DELAYED, A, NodeLane, OperationType, S
from ..models.operations import State
from ..models.records import Document, OperationRecord
from ..models.states import BUDGET_WAIT, WaitReason
from . import hook_calls
from .db import notifications
from .db.dialects import NOW, among, among_locked
from .db.insertions import Insertion
from .db.schema import operations, pauses
from .db.statements import Prepared
from .db.transaction import BATCH_ROWS, Tx
from .db.updates import Update

NODE_LANE = "node/"
CLUSTER_LANE = "cluster/"
OWN_LANE = "operation/"

ETA = "the task's eta"
"""What a delayed task is waiting for."""

OPEN = operations.c.finished_at.is_(None)
PARKED = operations.c.waiting_for.is_not_distinct_from(WaitReason.PAUSED.value)
"""It is waiting for automation to be resumed, and meanwhile keeps nothing else waiting."""

_GATHER_SECONDS = 0.1
"""A parent is woken once for all the children that end within this time."""

_ENDINGS = {
    "succeeded": OperationSucceeded,
    "failed": OperationFailed,
    "cancelled": OperationCancelled,
}
_ALL = select(operations).order_by(operations.c.number)
_ONE = _ALL.where(operations.c.id == bindparam("id"))
_GET = Prepared(_ONE)
_GET_LOCKED = Prepared(_ONE.with_for_update())
_GET_MANY = Prepared(_ALL.where(among(operations.c.id)))
_OPEN_IN = Prepared(_ALL.where(OPEN, among(operations.c.lane)))
_BUSY_LANES = Prepared(
    select(operations.c.lane, operations.c.waiting_for).where(OPEN, among(operations.c.lane))
)
_ADD = Insertion(operations, from_now=["created_at", "due_at"])
# A `due_at` that appeared while we held the operation is a wake-up, and must stand.
_CHANGE = Update(
    operations,
    ["id"],
    OPEN,
    formulas={"due_in": lambda delay: {"due_at": func.coalesce(operations.c.due_at, NOW + delay)}},
)
_ENDED = {"due_at": None, "held": False, "waiting_for": None}
_END = Prepared(
    update(operations)
    .where(operations.c.id == bindparam("operation"), OPEN)
    .values(finished_at=NOW, **_ENDED)
    .returning(operations.c.attempts, operations.c.worker, operations.c.finished_at)
)
# A row whose wake-up is on its way is still locked, so that it is picked up after we commit.
_WAKING = (
    update(operations)
    .where(OPEN)
    .values(due_at=case((operations.c.sent == 0, NOW), else_=operations.c.due_at))
)
_WAKE = Prepared(_WAKING.where(among(operations.c.id)))
_WAITING = select(operations.c.number).where(OPEN, operations.c.waiting_for == bindparam("reason"))
_COUNT_AHEAD = Prepared(
    _WAITING.with_only_columns(func.count()).where(operations.c.number + 0 < bindparam("than"))
)
_NODE_TO_STOP = func.coalesce(*(operations.c.args[key].as_string() for key in ("node", "source")))


def _waking_oldest(*conditions: ColumnElement[bool]) -> Prepared:
    # The sum keeps the planner from walking the key through all the operations that have ended.
    oldest = _WAITING.where(operations.c.sent == 0, *conditions).order_by(operations.c.number + 0)
    chosen = among_locked(operations.c.number, oldest.limit(bindparam("most")), skip_locked=True)
    return Prepared(_WAKING.where(chosen))


_WAKE_WAITING = _waking_oldest()
_WAKE_WAITING_ON = _waking_oldest(among(_NODE_TO_STOP))
_EVERY = 2**31 - 1
_child = operations.alias("child")
_MORE_TO_COME = (
    select(_child.c.number)
    .where(_child.c.parent == bindparam("of_parent"), _child.c.finished_at.is_(None))
    .exists()
)
_HAS_OPEN_CHILD = Prepared(select(_MORE_TO_COME))
# Soon rather than never, since siblings that end together each see the other as open.
_soon = NOW + case((_MORE_TO_COME, _GATHER_SECONDS), else_=0.0)
_WAKE_PARENT = Prepared(
    update(operations)
    .where(operations.c.id == bindparam("of_parent"), OPEN)
    .values(
        due_at=case(
            (or_(operations.c.sent > 0, operations.c.due_at < _soon), operations.c.due_at),
            else_=_soon,
        )
    )
)
_INTERRUPTIONS = Prepared(
    select(
        operations.c.id,
        operations.c.cancelling,
        NOW.label("now"),
        select(pauses.c.restored_through).scalar_subquery().label("restored_through"),
    )
    .where(among(operations.c.id))
    .order_by(operations.c.number)
    .with_for_update(of=operations)
)


def new_id() -> str:
    return str(uuid.uuid4())


def node_lane(node: str) -> str:
    """Operations in a node's lane run one at a time, in the order accepted."""
    return NODE_LANE + node


def cluster_lane(cluster: str) -> str:
    """Operations in a cluster's lane are planned together."""
    return CLUSTER_LANE + cluster


@dataclass
class Request(Generic[A]):
    """An operation to be added."""

    kind: OperationType[A, Any]
    target: str
    args: A
    """They are also the public arguments of its task."""
    cluster: str | None = None
    """Needed for a type in the cluster's lane."""
    parent: str | None = None
    routine: bool = False
    delay_seconds: float = 0
    id: str = field(default_factory=new_id)
    warnings: list[str] = field(default_factory=list[str])

    @property
    def lane(self) -> str:
        match self.kind.lane, self.args, self.cluster:
            case NodeLane(), NodeArgs(node=node), _:
                return node_lane(node)
            case "cluster", _, str(cluster):
                return cluster_lane(cluster)
            case "own", _, _:
                return OWN_LANE + self.id
            case _:
                raise ValueError(f"a {self.kind.name} request lacks its node or its cluster")


class Op(Generic[A, S]):
    """A stored operation of a known type, which parses its arguments and its step."""

    def __init__(self, kind: OperationType[A, S], record: OperationRecord):
        self.kind = kind
        self.record = record
        self.id, self.target, self.parent = record.id, record.target, record.parent

    @cached_property
    def args(self) -> A:
        return self.kind.args.model_validate(self.record.args)

    @property
    def step(self) -> S | None:
        stored = self.record.step
        return None if stored is None else self.kind.step.model_validate(stored)


def of_kind(kind: OperationType[A, S], records: Iterable[OperationRecord]) -> list[Op[A, S]]:
    return [Op(kind, record) for record in records if record.kind is kind]


def add(tx: Tx, *requests: Request[Any]) -> None:
    """Store these operations. To keep a node's lane in order, hold its cluster's lock."""
    tx.add(_ADD, (_row(tx, each, each.lane, each.args.model_dump()) for each in requests))
    tx.recorded += (request.id for request in requests)
    if requests:
        tx.topics.add(notifications.DUE)


def add_ended(
    tx: Tx, kind: OperationType[Any, Any], target: str, id: str, state: State, cause: Cause
) -> None:
    """Store the operation of a task that will never run. Its arguments may hold anything."""
    tx.add(_ADD, [_row(tx, Request(kind, target, None, id=id), OWN_LANE + id, {})])
    for operation in get_many(tx, [id]):
        end(tx, operation, state, error=cause)


def add_delayed(
    tx: Tx, kind: OperationType[Any, Any], target: str, id: str, args: DelayedArgs
) -> None:
    """Store a task whose time has not come, in a lane where it holds up nothing."""
    request = Request(kind, target, None, delay_seconds=args.eta - tx.now, id=id)
    row = _row(tx, request, OWN_LANE + id, args.model_dump())
    tx.add(_ADD, [{**row, "waiting_for": ETA}])
    tx.topics.add(notifications.DUE)


def delayed(tx: Tx, kind: OperationType[Any, Any]) -> list[Op[DelayedArgs, NoStep]]:
    """Return the tasks of this type whose time has not come."""
    query = _ALL.where(OPEN, operations.c.type == kind.name, operations.c.lane.startswith(OWN_LANE))
    return of_kind(DELAYED, tx.records(OperationRecord, query))


def remove_delayed(tx: Tx, operation: OperationRecord) -> None:
    """Free its id for the operation that the task becomes, which needs a new place in line."""
    tx.run(delete(operations).where(operations.c.id == operation.id))
    operation.held = False


def lock_id(tx: Tx, id: str) -> None:
    """Take the lock for an id that came from outside. It comes before the inventory's."""
    tx.lock(f"task {id}")


def _row(tx: Tx, request: Request[Any], lane: str, args: Document) -> dict[str, Any]:
    return {
        "id": request.id,
        "type": request.kind.name,
        "target": request.target,
        "args": args,
        "lane": lane,
        "parent": request.parent,
        "routine": request.routine,
        "warnings": request.warnings or None,
        "requested_by": None if request.routine else tx.actor and tx.actor.name,
        "team": None if request.routine else tx.actor and tx.actor.team,
        "created_at": 0.0,
        "due_at": float(request.delay_seconds),
    }


def get(tx: Tx, operation: str, *, lock: bool = False) -> OperationRecord | None:
    found = tx.records(OperationRecord, _GET_LOCKED if lock else _GET, id=operation)
    return found[0] if found else None


def get_many(tx: Tx, ids: Iterable[str]) -> list[OperationRecord]:
    return tx.records_among(OperationRecord, _GET_MANY, ids)


def open_in(tx: Tx, lanes: Iterable[str]) -> list[OperationRecord]:
    return tx.records_among(OperationRecord, _OPEN_IN, lanes)


def all_open(tx: Tx) -> list[OperationRecord]:
    return tx.records(OperationRecord, _ALL.where(OPEN))


def open_of_kind(tx: Tx, kind: OperationType[A, S]) -> list[Op[A, S]]:
    query = _ALL.where(OPEN, operations.c.type == kind.name)
    return of_kind(kind, tx.records(OperationRecord, query))


def busy_nodes(tx: Tx, names: Iterable[str], *, parked_too: bool = True) -> set[str]:
    rows = tx.run_among(_BUSY_LANES, map(node_lane, names))
    lanes = (row.lane for row in rows if parked_too or row.waiting_for != WaitReason.PAUSED)
    return {lane.removeprefix(NODE_LANE) for lane in lanes}


def any_queued(
    tx: Tx,
    kind: OperationType[Any, Any],
    *,
    lane: str | None = None,
    target: str | None = None,
    of_audit: bool = False,
) -> bool:
    """Whether such an operation is still to be picked up, and so will see what we commit."""
    query = select(operations.c.number).where(
        OPEN,
        operations.c.state == "queued",
        operations.c.waiting_for.is_(None),
        operations.c.type == kind.name,
    )
    if lane is not None:
        query = query.where(operations.c.lane == lane)
    if of_audit:
        query = query.where(operations.c.parent.is_not(None))
    if target is not None:
        query = query.where(operations.c.target == target)
    return tx.run(query.limit(1)).first() is not None


def children(tx: Tx, parent: str, *, only_open: bool = False) -> list[OperationRecord]:
    query = _ALL.where(operations.c.parent == parent)
    return tx.records(OperationRecord, query.where(OPEN) if only_open else query)


def failed_child(tx: Tx, parent: str, since: float) -> str | None:
    """Return the target of a child that has failed since that time."""
    failed = operations.c.state == "failed", operations.c.finished_at >= since
    query = select(operations.c.target).where(operations.c.parent == parent, *failed)
    return tx.run(query.limit(1)).scalar()


def has_open_child(tx: Tx, parent: str) -> bool:
    return tx.run(_HAS_OPEN_CHILD, of_parent=parent).scalar_one()


def last_child_ended(tx: Tx, parent: str) -> float | None:
    query = select(func.max(operations.c.finished_at)).where(operations.c.parent == parent)
    return tx.run(query).scalar()


def change(tx: Tx, operation: OperationRecord, **columns: Any) -> None:
    """Set these columns. `due_in` makes it due in so many seconds, unless it has been woken."""
    reason = operation.waiting_for
    tx.update(_CHANGE, [{"id": operation.id, **columns}])
    columns.pop("due_in", None)
    vars(operation).update(columns)
    if operation.waiting_for != reason:
        _leave_queue(tx, reason)


def _leave_queue(tx: Tx, reason: str | None) -> None:
    if reason and reason.startswith(BUDGET_WAIT):
        tx.gather(wake_next, [reason])


def end(
    tx: Tx,
    operation: OperationRecord,
    state: State,
    *,
    result: Document | None = None,
    error: Cause | None = None,
) -> None:
    """End it, with its event, unless it has ended already."""
    error = error and Cause(code=error.code, message=storable(error.message))
    outcome = {"state": state, "result": result, "error": error and error.model_dump()}
    if tx.is_batch and operation.held:
        # The batch has locked its row, so nobody else has ended it.
        change(tx, operation, finished_at=tx.now, **_ENDED, **outcome)
    elif row := tx.run(_END, operation=operation.id, **outcome).first():
        vars(operation).update(outcome, held=False, **row._asdict())
        _leave_queue(tx, operation.waiting_for)
    else:
        return
    assert operation.finished_at is not None
    abort_stops(tx, operation)
    if state == "failed" or not operation.routine:
        data = _ENDINGS[state](
            id=operation.id,
            type=operation.type,
            target=operation.target,
            attempts=operation.attempts,
            worker=operation.worker,
            requested_by=operation.requested_by,
            seconds=round(max(operation.finished_at - operation.created_at, 0), 3),
            forced=operation.forced,
            result=result,
            error=error,
        )
        tx.emit(operation.target, data, operation.id)
    tx.topics.add(notifications.ended(operation.id))
    if operation.lane.startswith(NODE_LANE):
        tx.topics.add(notifications.DUE)
    if operation.parent:
        tx.gather(_wake_parents, [operation.parent])


def abort_stops(tx: Tx, operation: OperationRecord) -> None:
    """Tell the hooks that it asked that it will stop no more, which frees its share of budgets."""
    if operation.asked_hooks:
        was_sent = operation.lane.startswith(NODE_LANE) and operation.has_begun
        sets = hook_calls.abort_stops(tx, operation.id, was_sent=was_sent)
        tx.gather(wake_next, map(WaitReason.budget, sets))


def _wake_parents(tx: Tx, parents: Iterable[str]) -> None:
    for parent in sorted(set(parents)):
        if tx.run(_WAKE_PARENT, of_parent=parent).rowcount:
            tx.topics.add(notifications.DUE)


def wake(tx: Tx, ids: Collection[str]) -> None:
    """Have these looked at now, unless a wake-up is on its way."""
    if tx.run_among(_WAKE, ids).rowcount:
        tx.topics.add(notifications.DUE)


class Interruptions(NamedTuple):
    cancelling: set[str]
    restored_through: int | None
    """That of the pause, or None if automation is not paused."""


def interruptions(tx: Tx, ids: Sequence[str]) -> Interruptions:
    """Return what must interrupt these operations. No other can be cancelled until we commit."""
    rows = tx.run_among(_INTERRUPTIONS, ids)
    if rows:
        tx.now = rows[-1].now
    cancelling = {row.id for row in rows if row.cancelling}
    return Interruptions(cancelling, rows[0].restored_through if rows else None)


def ask_to_stop(tx: Tx, operation: OperationRecord, why: Cause) -> None:
    change(tx, operation, cancelling=True, error=why.model_dump())
    wake(tx, [operation.id])


def halt_children(tx: Tx, parent: str, why: Cause) -> None:
    """Cancel the children that have not begun, each at its next step."""
    not_begun = select(operations.c.number).where(
        OPEN, operations.c.parent == parent, operations.c.step.is_(None)
    )
    in_order = not_begun.order_by(operations.c.number)
    halting = _WAKING.where(among_locked(operations.c.number, in_order))
    if tx.run(halting.values(cancelling=True, error=why.model_dump())).rowcount:
        tx.topics.add(notifications.DUE)


def wake_waiting(tx: Tx, reason: str, most: int | None = None) -> None:
    """Wake those that have waited longest for `reason`. The rest look again by themselves."""
    if tx.run(_WAKE_WAITING, reason=str(reason), most=most or _EVERY).rowcount:
        tx.topics.add(notifications.DUE)


def wake_next(tx: Tx, reasons: Iterable[str]) -> None:
    """Wake one operation for each of these reasons, which may repeat."""
    for reason, count in Counter(reasons).items():
        wake_waiting(tx, reason, count)


def wake_waiting_on(tx: Tx, reason: str, nodes: Iterable[str], most: int | None) -> None:
    """Wake those that wait for `reason` to stop one of these nodes, or to move a machine off it."""
    if tx.run_among(_WAKE_WAITING_ON, nodes, reason=reason, most=most or _EVERY).rowcount:
        tx.topics.add(notifications.DUE)


def count_ahead(tx: Tx, operation: OperationRecord, reason: str) -> int:
    """Count the older operations that are waiting for `reason`."""
    return tx.run(_COUNT_AHEAD, reason=reason, than=operation.number).scalar_one()


def purge(tx: Tx, *, routine: bool, ended_before: float) -> int:
    """Delete a batch of old operations. A parent that has not ended keeps its children."""
    parents = operations.alias()
    needed = select(parents.c.id).where(
        parents.c.id == operations.c.parent, parents.c.finished_at.is_(None)
    )
    old = select(operations.c.number).where(
        operations.c.routine == routine, operations.c.finished_at < ended_before, ~needed.exists()
    )
    doomed: Sequence[int] = tx.column(old.limit(BATCH_ROWS))
    return tx.run(delete(operations).where(operations.c.number.in_(doomed))).rowcount
