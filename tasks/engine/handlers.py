"""Finds the handler of each type of operation."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias

from ...control.operations.handlers import Registry
from ...control.snapshot_cache import ClusterCache
from ...models.operation_data import PowerStep
from ...models.operation_types import A, OperationType, S
from ...store.operations import Op
from .attempt import Attempt, Run
from .node_run import NodeRun
from .outcomes import Outcome

Handler: TypeAlias = Callable[[Run[A, S]], Outcome]
"""The runner stores its outcome, unless it has done so itself with `run.commit`."""

NodeHandler: TypeAlias = Callable[[NodeRun[A, PowerStep]], Awaitable[Outcome]]
"""The same for an operation that switches a server. It runs on the event loop, and never blocks."""

PlanningHandler: TypeAlias = Callable[[Attempt, ClusterCache, Op[A, S]], None]
"""It stores its operation's outcome. Left with none, the operation is in the next round too."""


class PlanningStep(NamedTuple):
    handler: PlanningHandler[Any, Any]
    before_placement: bool


HANDLERS = Registry[Handler[Any, Any]](
    "handler", lambda kind: kind.lane != "cluster" and not kind.switches_power
)
NODE_HANDLERS = Registry[NodeHandler[Any]]("power handler", lambda kind: kind.switches_power)
# The round itself carries out the types whose preview is a round.
PLANNING_STEPS = Registry[PlanningStep](
    "planning step", lambda kind: kind.lane == "cluster" and kind.preview != "round"
)


def handles(*kinds: OperationType[A, S]) -> Callable[[Handler[A, S]], Handler[A, S]]:
    return lambda handler: HANDLERS.add(kinds, handler)


def switches(kind: OperationType[A, PowerStep]) -> Callable[[NodeHandler[A]], NodeHandler[A]]:
    return lambda handler: NODE_HANDLERS.add([kind], handler)


def plans(
    *kinds: OperationType[A, S], before_placement: bool = False
) -> Callable[[PlanningHandler[A, S]], PlanningHandler[A, S]]:
    """Run a handler in its cluster's round, by default after the sets are placed."""

    def register(handler: PlanningHandler[A, S]) -> PlanningHandler[A, S]:
        PLANNING_STEPS.add(kinds, PlanningStep(handler, before_placement))
        return handler

    return register
