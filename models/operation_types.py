"""Every type of operation, declared once. Its Celery task is `rackspread.NAME`.

No trait of safety has a default, so a new type must answer each. Its handler is found by its
declaration, as are its abort handler and its preview if it declares them. A missing one fails at
import.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from . import operation_data as data
from .requests import Discover, Drain, PowerMany

A = TypeVar("A", bound=BaseModel)
S = TypeVar("S", bound=BaseModel)

QueueName = Literal["placement", "power", "audit"]


@dataclass(frozen=True, kw_only=True)
class NodeLane(Generic[A]):
    """The lane of the node in the arguments, with the traits of an operation on a server."""

    automatic: bool
    """Nobody asked for it by name, so it never touches a node in maintenance."""
    may_power_on: bool | Callable[[A], bool]
    """Replacing the node's machine cancels it."""
    preempted: Literal["never", "while_waiting", "on_release"]
    """A forced power action or the machine's release cancels one that is waiting for its turn.
    With `on_release`, the release also cancels one that is under way.
    """


@dataclass(frozen=True, eq=False)
class OperationType(Generic[A, S]):
    name: str
    queue: QueueName
    lane: NodeLane[A] | Literal["cluster", "own"]
    args: type[A]
    step: type[S]
    _: KW_ONLY
    cancel: Literal["with_parent", "with_parent_until_begun", "alone", "refused"]
    """Whether cancelling its parent cancels it. `refused` means that no user may cancel it.
    With `with_parent_until_begun`, one that has begun and may power on is left to finish.
    """
    while_paused: Literal["runs", "waits", "waits_if_restored", "skips"]
    """What it does while automation is paused. One that skips succeeds with nothing done."""
    cleans_up: bool
    """It has an abort handler, which runs if it is cancelled, raises, or loses its workers."""
    preview: Literal["handler", "round", "name", "none"]
    """A dry run calls its preview handler, plans a round, lists its name, or shows nothing."""
    parts: Literal["children", "grandchildren", "starts"] | None = None
    """Which operations beneath it are each the work on one server or machine, and are totalled.
    With `starts`, they are children that go on after it has ended.
    """

    def __post_init__(self) -> None:
        if OPERATION_TYPES.setdefault(self.name, self) is not self:
            raise ValueError(f"operation type {self.name} is declared twice")

    @property
    def switches_power(self) -> bool:
        """Whether it takes a server through power levels. Such operations run in batches."""
        return self.step is data.PowerStep


OPERATION_TYPES: dict[str, OperationType[Any, Any]] = {}

# Planned in a cluster's round.
PLACE = OperationType(
    "place",
    "placement",
    "cluster",
    data.PlaceArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=True,
    preview="round",
    parts="starts",
)
RELEASE = OperationType(
    "release",
    "placement",
    "cluster",
    data.ForceableSetArgs,
    data.BegunStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=True,
    preview="round",
)
RECONCILE = OperationType(
    "reconcile",
    "placement",
    "cluster",
    data.ReconcileArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="skips",
    cleans_up=False,
    preview="round",
)
RESIZE = OperationType(
    "resize",
    "placement",
    "cluster",
    data.ResizeArgs,
    data.BegunStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=True,
    preview="round",
)
ADOPT = OperationType(
    "adopt",
    "placement",
    "cluster",
    data.AdoptArgs,
    data.AdoptStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="handler",
)
JOIN = OperationType(
    "join",
    "placement",
    "cluster",
    data.MemberArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="handler",
)
LEAVE = OperationType(
    "leave",
    "placement",
    "cluster",
    data.MemberArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="handler",
)
MOVE = OperationType(
    "move",
    "placement",
    "cluster",
    data.MoveArgs,
    data.RelocationStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=False,
    preview="handler",
)
EVACUATE = OperationType(
    "evacuate",
    "placement",
    "cluster",
    data.EvacuateArgs,
    data.RelocationStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=False,
    preview="handler",
    parts="children",
)
REBALANCE = OperationType(
    "rebalance",
    "placement",
    "cluster",
    data.ForceableSetArgs,
    data.RelocationStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=False,
    preview="handler",
    parts="children",
)

# One at a time on a node.
POWER = OperationType(
    "power",
    "power",
    NodeLane(
        automatic=False, may_power_on=lambda args: args.steps.ends_on, preempted="while_waiting"
    ),
    data.PowerArgs,
    data.PowerStep,
    cancel="with_parent_until_begun",
    while_paused="waits_if_restored",
    cleans_up=True,
    preview="handler",
)
START = OperationType(
    "start",
    "power",
    NodeLane(automatic=True, may_power_on=True, preempted="never"),
    data.NodeArgs,
    data.PowerStep,
    cancel="alone",
    while_paused="waits",
    cleans_up=True,
    preview="handler",
)
STOP = OperationType(
    "stop",
    "power",
    NodeLane(automatic=True, may_power_on=False, preempted="never"),
    data.NodeArgs,
    data.PowerStep,
    cancel="refused",
    while_paused="waits",
    cleans_up=True,
    preview="handler",
)
REPROVISION = OperationType(
    "reprovision",
    "power",
    NodeLane(automatic=False, may_power_on=True, preempted="on_release"),
    data.ReprovisionArgs,
    data.PowerStep,
    cancel="with_parent_until_begun",
    while_paused="waits_if_restored",
    cleans_up=True,
    preview="handler",
)
ENLIST = OperationType(
    "enlist",
    "power",
    NodeLane(automatic=True, may_power_on=True, preempted="never"),
    data.NodeArgs,
    data.PowerStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=True,
    preview="handler",
)
RETIRE = OperationType(
    "retire",
    "power",
    NodeLane(automatic=True, may_power_on=False, preempted="never"),
    data.NodeArgs,
    data.PowerStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=True,
    preview="handler",
)
INSPECT = OperationType(
    "inspect",
    "power",
    NodeLane(automatic=False, may_power_on=False, preempted="never"),
    data.NodeArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=True,
    preview="name",
)

# Each in a lane of its own.
POWER_MANY = OperationType(
    "power-many",
    "power",
    "own",
    PowerMany,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="none",
    parts="children",
)
REPLACE = OperationType(
    "replace",
    "power",
    "own",
    data.ReplaceArgs,
    data.ReplaceStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=False,
    preview="handler",
)
ROLLOUT = OperationType(
    "rollout",
    "power",
    "own",
    data.RolloutArgs,
    data.RolloutStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=False,
    preview="handler",
)
OUTAGE = OperationType(
    "outage",
    "power",
    "own",
    data.OutageArgs,
    data.BegunStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="handler",
    parts="children",
)
END_OUTAGE = OperationType(
    "end-outage",
    "power",
    "own",
    data.OutageArgs,
    data.BegunStep,
    cancel="with_parent",
    while_paused="waits_if_restored",
    cleans_up=True,
    preview="none",
    parts="children",
)
DISCOVER = OperationType(
    "discover",
    "power",
    "own",
    Discover,
    data.DiscoverStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="name",
)
DRAIN = OperationType(
    "drain",
    "placement",
    "own",
    Drain,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="none",
    parts="grandchildren",
)
HANDOVER = OperationType(
    "handover",
    "placement",
    "own",
    data.HandoverArgs,
    data.HandoverStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=True,
    preview="handler",
)
COMPACT = OperationType(
    "compact",
    "placement",
    "own",
    data.CompactArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="none",
    parts="children",
)
SOLVE = OperationType(
    "solve",
    "placement",
    "own",
    data.SolveArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=True,
    preview="none",
)
PROVISION = OperationType(
    "provision",
    "placement",
    "own",
    data.ProvisionArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="waits",
    cleans_up=True,
    preview="none",
)
AUDIT = OperationType(
    "audit",
    "audit",
    "own",
    data.AuditArgs,
    data.BegunStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="name",
)
SURVEY = OperationType(
    "survey",
    "audit",
    "own",
    data.SurveyArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="none",
)
HEALTH_SURVEY = OperationType(
    "health-survey",
    "audit",
    "own",
    data.HealthSurveyArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="none",
)
HARDWARE_LOG = OperationType(
    "hardware-log",
    "power",
    "own",
    data.NodeArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="runs",
    cleans_up=False,
    preview="name",
)
LOCATE = OperationType(
    "locate",
    "power",
    "own",
    data.LocateArgs,
    data.NoStep,
    cancel="with_parent",
    while_paused="waits_if_restored",
    cleans_up=False,
    preview="name",
)

# What a task with a `countdown` or an `eta` is until its time, though its row names its own type.
DELAYED = OperationType(
    "delayed",
    "placement",
    "own",
    data.DelayedArgs,
    data.NoStep,
    cancel="alone",
    while_paused="waits_if_restored",
    cleans_up=False,
    preview="name",
)
