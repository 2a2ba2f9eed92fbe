"""What the store hands out: one class for each kind of row. `tables` makes tables of them.

Times are seconds since 1970 on the database's clock. A JSON column is read through a property
that parses it, so that a field which old rows lack has its default.
"""

from typing import Any, Literal

from sqlalchemy import JSON, BigInteger, Double, Integer, Text
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.types import TypeEngine
from sqlmodel import Field, SQLModel

from .bmc import Bmc, Boot
from .boot_profiles import BootState, BootStep
from .errors import Cause
from .health import HealthState
from .hooks import Point
from .manifests import MachineSet, Node, NodeGroup
from .operation_types import DELAYED, OPERATION_TYPES, OperationType
from .placement import Solution
from .readiness import ReadyMode
from .states import ClaimState, Condition, DesiredPower, Hold, PowerRequest
from .status import Level

Document = dict[str, Any]

# Byte order, so that both databases page alike.
NAME = Text().with_variant(Text(collation="C"), "postgresql")
DOCUMENT = JSON(none_as_null=True)
SEARCHED = DOCUMENT.with_variant(JSONB(none_as_null=True), "postgresql")
# SQLite numbers only INTEGER keys by itself.
SERIAL = BigInteger().with_variant(Integer(), "sqlite")


def column(kind: TypeEngine[Any] | type[TypeEngine[Any]], **options: Any) -> Any:
    sa_type: Any = kind
    return Field(sa_type=sa_type, **options)


class NodeRecord(SQLModel):
    name: str = column(NAME, primary_key=True)
    cluster: str = column(NAME, index=True)
    spec: Document = column(DOCUMENT)
    labels: Document = column(SEARCHED)
    macs: list[str] = column(SEARCHED)
    """The manifest's, and those from inspection."""
    watts: int = column(Integer)
    host: str | None = column(Text, default=None)
    credential: str | None = column(NAME, foreign_key="credentials.name", index=True)
    """Null exactly when the node has no BMC."""
    bmc_origin: str | None = column(NAME)
    bmc_path: str | None = column(NAME)
    hardware: Document | None = column(SEARCHED, default=None)

    holds: list[Document] | None = column(DOCUMENT, default=None)
    maintenance: bool = False
    """This and the reason follow from `holds`, and are kept for queries."""
    maintenance_reason: str | None = column(Text, default=None)
    outage: str | None = column(NAME, default=None)
    """The outage that has taken its last supply."""
    off_for_outage: bool = False
    """An outage has begun to shut it down, so it is started when it leaves its last outage."""
    resumed_at: float | None = column(Double, default=None)
    """When it last left maintenance or an outage. Time before that counts toward no limit."""
    draining: bool = False
    conditions: list[Document] | None = column(DOCUMENT, default=None)
    """The most severe first."""
    silent: bool = False
    """Its BMC is not answering. This, the fault and `fenced` follow from `conditions`."""
    fault_code: str | None = column(Text, default=None)
    fault_message: str | None = column(Text, default=None)

    wanted: DesiredPower | None = column(Text, default=None)
    """The desired power. Drift is restored as it was asked for, soft or hard."""
    observed: Level | None = column(Text, default=None)
    observed_at: float | None = column(Double, default=None)
    on_since: float | None = column(Double, default=None)
    down_since: float | None = column(Double, default=None)
    """Since when it has been seen off, though wanted on. Silence and maintenance clear it."""
    fenced: bool = False
    """Remediation has given up on it."""
    in_flight: PowerRequest | None = column(Text, default=None)
    """A power request that was sent and has not shown yet. Until it does, readings may mislead."""
    in_flight_until: float | None = column(Double, default=None)
    revision: int = column(BigInteger, default=0)
    """Grows with each write, so that an audit can tell that its reading is out of date."""
    restores: int = column(Integer, default=0)
    ours: bool = False
    """We started it for a machine or a node group, and have not seen it off since."""
    boot_set: bool = False
    media_set: bool = False
    disrupted_by: str | None = column(NAME, default=None)
    """The operation that last took disruption budget. It counts while that has not ended."""

    node_group: str | None = column(NAME, default=None)
    """No foreign key: a node may still be shutting down when its group has been deleted."""
    closed: bool = False
    """On its way out of its group, or in an upcoming one."""
    idle_since: float | None = column(Double, default=None)
    """For a member that is empty."""
    spared_by: str | None = column(NAME, default=None)
    """The group that gave it back switched off, for as long as it stays so."""
    spared_at: float | None = column(Double, default=None)

    @property
    def manifest(self) -> Node:
        return Node.model_validate({**self.spec, "maintenance": self.maintenance})

    @property
    def bmc(self) -> Bmc | None:
        """The manifest's `bmc`, without the cost of parsing the rest."""
        stored = self.spec.get("bmc")
        return stored and Bmc.model_validate(stored)

    @property
    def current_conditions(self) -> list[Condition]:
        return [Condition.model_validate(each) for each in self.conditions or ()]

    @property
    def current_holds(self) -> list[Hold]:
        return [Hold.model_validate(each) for each in self.holds or ()]


def is_powered(node: NodeRecord) -> bool:
    """Whether the node is seen on or wanted on. It also takes a row with those columns."""
    return "on" in (node.observed, node.wanted)


def is_found_on(node: NodeRecord) -> bool:
    """Whether the node is powered though we did not start it, which makes it somebody's."""
    return is_powered(node) and not node.ours


class HealthRecord(SQLModel):
    node: str = column(NAME, primary_key=True, foreign_key="nodes.name", ondelete="CASCADE")
    status: Document | None = column(DOCUMENT, default=None)
    """The findings that come with a reading of power."""
    sensors: Document | None = column(DOCUMENT, default=None)
    """The findings of the health audit."""
    state: HealthState = column(Text, default="unknown")
    """It follows from both, and is kept for queries."""
    last_state: HealthState = column(Text, default="unknown")
    """The latest that was not unknown. The planner goes by this."""
    expires_at: float = column(Double, default=0)
    locator: bool | None = None
    watts: int | None = column(Integer, default=None)
    redundant_power: bool | None = None
    sensors_expire_at: float = column(Double, default=0)
    firmware: dict[str, str] | None = column(DOCUMENT, default=None)
    sources: dict[str, str] | None = column(DOCUMENT, default=None)
    """Where the driver found the sensors."""


class NodeGroupRecord(SQLModel):
    name: str = column(NAME, primary_key=True)
    cluster: str = column(NAME, index=True)
    spec: Document = column(DOCUMENT)
    target_size: int = column(Integer)
    reason: str | None = column(Text, default=None)
    """Why its size is not its target."""
    auto_provisioned: bool = False
    shape: Document | None = column(DOCUMENT, default=None)
    upcoming: bool = False
    creation: str | None = column(NAME, default=None)
    """The operation that is creating it. An upcoming group with none could not be created."""
    failures: int = column(Integer, default=0)
    failed_at: float | None = column(Double, default=None)
    backoff_cause: str | None = column(Text, default=None)
    backoff_until: float | None = column(Double, default=None)
    """Set by the planner, which a failure wakes."""

    @property
    def manifest(self) -> NodeGroup:
        return NodeGroup.model_validate(self.spec)


class SetRecord(SQLModel):
    name: str = column(NAME, primary_key=True)
    cluster: str = column(NAME, index=True)
    position: int = column(BigInteger, index=True)
    """Older sets get scarce nodes first."""
    spec: Document = column(DOCUMENT)
    replicas: int = column(Integer)
    applied_replicas: int | None = column(Integer, default=None)
    """What the last manifest that gave `replicas` said. Null if it predates this column."""
    min_ready_seconds: float = column(Double, default=0)
    ready_mode: ReadyMode | None = column(Text, default=None)
    """This and the time-out follow from the manifest's `ready`, and are kept for queries."""
    ready_timeout_seconds: float = column(Double, default=0)
    ready_since: float = column(Double, default=0)
    """When `ready` began to ask what it asks now."""
    rollout: str | None = column(NAME, default=None)
    """Its latest rollout, which may have ended."""
    reboots_since: float | None = column(Double, default=None)
    """When the rollout of reboots began that has not been seen through."""
    degraded: bool = False
    """It has been announced as degraded, and not yet as recovered."""
    flavor: str = column(NAME, index=True)
    policy: str = column(NAME)
    groups: list[str] = column(SEARCHED)
    team: str | None = column(NAME, default=None, index=True)
    deleting: bool = False
    ready: bool = False
    suspended: bool = False
    """Planning it killed workers, so it is left alone until somebody asks again."""
    remove: list[str] | None = column(DOCUMENT, default=None)
    keep: list[str] | None = column(DOCUMENT, default=None)
    """Just adopted, so a scale-down that was accepted earlier must not take them."""
    hold_removed: bool = False
    """The scale-down still to be planned was accepted under `release: hold`."""
    removal_hooks: list[str] | None = column(DOCUMENT, default=None)
    """The hooks of that scale-down, if it was forced or its request dropped some."""
    reason: Document | None = column(DOCUMENT, default=None)
    solution: Document | None = column(DOCUMENT, default=None)
    """A long solve's decision, for the planner to check and commit."""

    @property
    def manifest(self) -> MachineSet:
        return MachineSet.model_validate({**self.spec, "replicas": self.replicas})

    @property
    def hooks(self) -> list[str]:
        """The manifest's `hooks`, without the cost of parsing the rest."""
        return self.spec.get("hooks", [])

    @property
    def hooks_for_removal(self) -> list[str]:
        return self.hooks if self.removal_hooks is None else self.removal_hooks

    @property
    def solved(self) -> Solution | None:
        return Solution.model_validate(self.solution) if self.solution else None


class MachineRecord(SQLModel):
    name: str = column(NAME, primary_key=True)
    machine_set: str = column(NAME, foreign_key="machine_sets.name", index=True)
    cluster: str = column(NAME, index=True)
    stopping: bool = False
    adopted: bool = False
    failed_starts: int = column(Integer, default=0)
    joined: list[str] | None = column(SEARCHED, default=None)
    """Groups joined by hand."""


class ClaimRecord(SQLModel):
    machine: str = column(NAME, foreign_key="machines.name", primary_key=True)
    node: str = column(NAME, foreign_key="nodes.name", primary_key=True, index=True)
    machine_set: str = column(NAME, index=True)
    team: str | None = column(NAME, default=None)
    """Its set's, kept here so that freeing a claim need not read the set."""
    state: ClaimState = column(Text)
    leaving: bool = False
    """The machine no longer counts as here: it is stopping, or moving away."""
    returnable: bool = False
    """The machine is moving away, and comes back here if the move is rolled back."""
    hold: bool = False
    """It was given up under `release: hold`, which the set has dropped since."""
    move: str | None = column(NAME, default=None)
    """The handover that is bringing the machine here."""
    start: str | None = column(NAME, default=None)
    """The operation that is starting it, which must touch no later claim on the node."""
    exclusive: bool
    resources: dict[str, int] = column(DOCUMENT)
    extra_specs: dict[str, str] = column(DOCUMENT)
    boot: Document | None = column(DOCUMENT, default=None)
    boot_unfinished: bool = False
    """A reprovision has begun, and has not got the server on again."""
    take_running: bool = False
    owns_power: bool = False
    """The server may be running for this claim, so it must be seen off before it is freed."""
    running_since: float | None = column(Double, default=None)
    ready_at: float | None = column(Double, default=None)
    """When the machine last reported that it was serving."""
    answered_at: float | None = column(Double, default=None)
    """When its host last began to pass the set's `ready` check."""
    unready_at: float | None = column(Double, default=None)
    """Since when it fails that check, and why."""
    unready_reason: str | None = column(Text, default=None)
    remedied_at: float | None = column(Double, default=None)
    """When remediation asked for its reboot, if the host has not answered since."""
    stayed_at: float | None = column(Double, default=None)
    """When a move away from here last failed, or was cancelled."""
    error: Document | None = column(DOCUMENT, default=None)

    @property
    def boot_source(self) -> Boot | None:
        return Boot.model_validate(self.boot) if self.boot else None

    @property
    def cause(self) -> Cause | None:
        """Why it failed to start or to stop."""
        return Cause.model_validate(self.error) if self.error else None


class BootRecord(SQLModel):
    """A claim's latest boot from a profile."""

    node: str = column(NAME, primary_key=True)
    machine: str = column(NAME)
    id: str = column(NAME, unique=True)
    """Random. Its token is this and a digest of it, under the secret key."""
    operation: str | None = column(NAME)
    """The one that switched the server on. Null if the host restarted by itself."""
    profile: str = column(NAME)
    revision: int | None = column(BigInteger)
    """The profile's, when the script was first fetched. Null once that profile is deleted."""
    state: BootState = column(Text)
    step: BootStep = column(Text)
    since: float = column(Double)
    timeout_seconds: float = column(Double)
    deadline: float = column(Double)
    script_until: float | None = column(Double, default=None)
    """After this the host is told to boot its disk, though its token may still be good."""
    error: Document | None = column(DOCUMENT, default=None)

    def offers_script(self, now: float) -> bool:
        return self.script_until is None or now < self.script_until

    @property
    def cause(self) -> Cause | None:
        return Cause.model_validate(self.error) if self.error else None


class HookCallRecord(SQLModel):
    machine: str = column(NAME, primary_key=True)
    node: str = column(NAME, primary_key=True)
    hook: str = column(NAME, primary_key=True)
    id: str = column(NAME, unique=True)
    """A call that replaces this one has another."""
    machine_set: str = column(NAME, index=True)
    cluster: str = column(NAME)
    point: Point = column(Text)
    action: str = column(Text)
    operation: str | None = column(NAME, index=True)
    owed_start: str | None = column(Text, default=None)
    """The action of an `after_start` that must follow, should this stop be aborted."""
    state: Literal["open", "agreed", "failed"] = column(Text, default="open")
    note: str | None = column(Text, default=None)
    """What the hook last said was in the way."""
    asked_at: float | None = column(Double, default=None)
    """When it was first made."""
    due_at: float = column(Double, default=0)
    busy_until: float = column(Double, default=0)
    """A worker may be making it, or the call before it, until then."""


class OutageRecord(SQLModel):
    name: str = column(NAME, primary_key=True)
    domains: dict[str, list[str]] = column(DOCUMENT)
    shutdown: bool
    since: float = column(Double)
    until: float | None = column(Double, default=None)
    declared_by: str | None = column(Text, default=None)
    operation: str = column(NAME)
    timer: str | None = column(NAME, default=None)
    """The operation that ends it at `until`."""


class OperationRecord(SQLModel):
    number: int = column(SERIAL, primary_key=True)
    id: str = column(NAME, unique=True)
    type: str = column(Text)
    target: str = column(NAME)
    lane: str = column(NAME)
    """The key of the lease that its work needs."""
    args: Document = column(DOCUMENT)
    parent: str | None = column(NAME, default=None, index=True)
    requested_by: str | None = column(Text, default=None)
    team: str | None = column(NAME, default=None)
    """That of the token that asked for it."""
    routine: bool = False
    """Our own bookkeeping: its success emits no event, and its row is purged after an hour."""

    state: str = column(Text, default="queued")
    step: Document | None = column(DOCUMENT, default=None)
    waiting_for: str | None = column(Text, default=None)
    waiting_since: float | None = column(Double, default=None)
    cancelling: bool = False
    paused: bool = False
    asked_hooks: bool = False
    """It may have `before_stop` calls, which its end turns into `aborted`."""
    progress: Document | None = column(DOCUMENT, default=None)
    warnings: list[str] | None = column(DOCUMENT, default=None)
    attempts: int = column(Integer, default=0)
    worker: str | None = column(Text, default=None)
    held: bool = False
    """A worker is on it now, under its lane's lease."""
    due_at: float | None = column(Double, default=None)
    published_at: float | None = column(Double, default=None)
    """When it began to await a worker, if `sent` says that it does."""
    sent: int = column(Integer, default=0)
    """Wake-ups published since a worker last picked it up."""

    result: Document | None = column(DOCUMENT, default=None)
    error: Document | None = column(DOCUMENT, default=None)
    created_at: float = column(Double)
    finished_at: float | None = column(Double, default=None)

    @property
    def kind(self) -> OperationType[Any, Any]:
        return DELAYED if "eta" in self.args else OPERATION_TYPES[self.type]

    @property
    def has_begun(self) -> bool:
        """Whether it has done anything that cancelling it must take into account."""
        return self.step is not None

    @property
    def forced(self) -> bool:
        return self.args.get("force") is True

    @property
    def cause(self) -> Cause | None:
        return Cause.model_validate(self.error) if self.error else None
