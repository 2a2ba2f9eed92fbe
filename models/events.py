"""Events, and the `data` of each type."""

from datetime import datetime
from typing import Any, ClassVar, Literal

from pydantic import Field

from .errors import Cause
from .fields import Reply
from .health import HardwareProblem, HealthState
from .placement import Reason, Violation

EVENT_PREFIX = "rackspread."


class Event(Reply):
    """A CloudEvent, in structured JSON."""

    specversion: Literal["1.0"] = "1.0"
    id: str
    source: str = "/rackspread"
    type: str
    subject: str
    time: datetime
    datacontenttype: str = "application/json"
    sequence: int
    operation: str | None = Field(default=None, exclude_if=lambda value: value is None)
    data: dict[str, Any]


class EventData(Reply):
    event_type: ClassVar[str]


def event_types() -> list[str]:
    """Return the full name of every type of event."""
    models = (each for each in globals().values() if isinstance(each, type))
    return [EVENT_PREFIX + name for each in models if (name := getattr(each, "event_type", None))]


class _OperationEnded(EventData):
    id: str
    type: str
    target: str
    attempts: int
    worker: str | None
    requested_by: str | None
    seconds: float
    forced: bool
    result: dict[str, Any] | None
    error: Cause | None


class OperationSucceeded(_OperationEnded):
    event_type = "operation.succeeded"


class OperationFailed(_OperationEnded):
    event_type = "operation.failed"


class OperationCancelled(_OperationEnded):
    event_type = "operation.cancelled"


class _OfRollout(EventData):
    machine_set: str
    by: str | None


class RolloutPaused(_OfRollout):
    event_type = "rollout.paused"


class RolloutResumed(_OfRollout):
    event_type = "rollout.resumed"


class _OfMachine(EventData):
    machine: str
    machine_set: str
    node: str


class MachinePlaced(_OfMachine):
    event_type = "machine.placed"
    affinity_groups: list[str]
    extra_specs: dict[str, str]


class MachineRunning(_OfMachine):
    event_type = "machine.running"
    extra_specs: dict[str, str]


class MachineFailed(_OfMachine):
    event_type = "machine.failed"
    error: Cause


class MachineBooted(_OfMachine):
    event_type = "machine.booted"
    profile: str
    revision: int | None


class MachineBootFailed(_OfMachine):
    event_type = "machine.boot.failed"
    profile: str
    step: str
    error: Cause


class MachineReleased(_OfMachine):
    event_type = "machine.released"


class MachineReady(_OfMachine):
    event_type = "machine.ready"


class MachineUnready(_OfMachine):
    event_type = "machine.unready"
    message: str


class HookTimedOut(_OfMachine):
    event_type = "hook.timed_out"
    hook: str
    point: str
    message: str


class OutageStarted(EventData):
    event_type = "outage.started"
    name: str
    domains: dict[str, list[str]]
    shutdown: bool
    by: str | None
    lost: list[str]
    one_cord: list[str]


class OutageEnded(EventData):
    event_type = "outage.ended"
    name: str
    by: str | None
    starting: list[str]


class MachineSetReady(EventData):
    event_type = "machineset.ready"
    machine_set: str
    running: int


class MachineSetUnschedulable(EventData):
    event_type = "machineset.unschedulable"
    machine_set: str
    pending: int
    reason: Reason


class _Availability(EventData):
    machine_set: str
    available: int
    replicas: int


class MachineSetDegraded(_Availability):
    event_type = "machineset.degraded"


class MachineSetRecovered(_Availability):
    event_type = "machineset.recovered"


class AutomationPaused(EventData):
    event_type = "automation.paused"
    by: str | None
    reason: str | None


class AutomationResumed(EventData):
    event_type = "automation.resumed"
    by: str | None


class NodePowerChanged(EventData):
    event_type = "node.power.changed"
    node: str
    power: str
    previous: str | None


class NodePowerDrifted(EventData):
    event_type = "node.power.drifted"
    node: str
    wanted: str
    observed: str
    restoring: bool


class NodePowerStale(EventData):
    event_type = "node.power.stale_request"
    node: str
    worker: str


class NodeFault(EventData):
    event_type = "node.fault"
    node: str
    code: str
    message: str


class NodeRecovered(EventData):
    event_type = "node.recovered"
    node: str
    code: str


class NodeHealthChanged(EventData):
    event_type = "node.health.changed"
    node: str
    state: HealthState
    previous: HealthState
    problems: list[HardwareProblem]


class NodeFenced(EventData):
    event_type = "node.fenced"
    node: str
    machines: list[str]


class NodeMaintenance(EventData):
    event_type = "node.maintenance"
    node: str
    maintenance: bool
    reason: str | None


class NodeRenamed(EventData):
    event_type = "node.renamed"
    node: str
    previous: str


class RemediationHalted(EventData):
    event_type = "remediation.halted"
    cluster: str
    failed: int
    nodes: int
    message: str


class _Membership(EventData):
    group: str
    machine: str


class GroupJoined(_Membership):
    event_type = "group.joined"


class GroupLeft(_Membership):
    event_type = "group.left"


class NodeGroupCreated(EventData):
    event_type = "nodegroup.created"
    node_group: str
    auto_provisioned: bool


class NodeGroupScaled(EventData):
    event_type = "nodegroup.scaled"
    node_group: str
    size: int
    added: list[str]
    removed: list[str]


class NodeGroupBackedOff(EventData):
    event_type = "nodegroup.backed_off"
    node_group: str
    message: str


class NodeGroupRemoved(EventData):
    event_type = "nodegroup.removed"
    node_group: str
    reason: str
    saved_node_hours: float
    saved_watt_hours: float


class RuleViolated(EventData, Violation):
    event_type = "rule.violated"


class LeaseTakenOver(EventData):
    event_type = "lease.taken_over"
    lease: str
    token: int
    holder: str
    previous_holder: str
