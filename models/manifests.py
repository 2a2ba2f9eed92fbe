"""What an operator declares. `docs/reference/manifests.md` explains each field."""

import math
import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeAlias, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    JsonValue,
    SecretStr,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from .bmc import Bmc, Boot
from .boot_profiles import BootProfile
from .fields import (
    NODE_KEY,
    Amount,
    Count,
    Host,
    Key,
    Labels,
    Line,
    MachineName,
    Map,
    Name,
    Number,
    Positive,
    Replicas,
    Selector,
    Strict,
    Text,
    is_storable,
)
from .hooks import Hook
from .initial_state import InitialMachines, InitialNode
from .readiness import Ready
from .sealed import Sealed, Secrets
from .teams import Owner, Team
from .webhooks import Webhook
from .windows import Window

DEFAULT_CLUSTER = "default"
MAX_NESTING = 16
MAX_LEVELS = 8
MAX_HOOKS = 16


def normal_mac(text: str) -> str:
    digits = re.sub(r"[-:.]", "", text).lower()
    if not re.fullmatch("[0-9a-f]{12}", digits):
        raise ValueError(f"{text!r} is not a MAC address such as 52:54:00:12:34:56")
    return ":".join(digits[at : at + 2] for at in range(0, 12, 2))


def require_machine_names(set_name: str, names: Iterable[str]) -> None:
    """Raises ValueError unless each is a name that the set could give one of its machines."""
    for name in names:
        if not re.fullmatch(f"{re.escape(set_name)}-(0|[1-9][0-9]*)", name):
            raise ValueError(
                f"{name!r} is not a machine of {set_name}: "
                f"write {set_name}-0, {set_name}-1 and so on"
            )


def _storable_tree(value: object, depth: int = 0) -> object:
    if depth > MAX_NESTING:
        raise ValueError(f"is nested more than {MAX_NESTING} deep")
    if isinstance(value, str) and not is_storable(value):
        raise ValueError("must not contain NUL or half of a surrogate pair")
    # Found here, it is one error. Pydantic would copy the keys above it into an error for each.
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("must hold only finite numbers")
    children: list[object] = []
    if isinstance(value, dict):
        mapping = cast("dict[object, object]", value)
        children = [*mapping, *mapping.values()]
    elif isinstance(value, list):
        children = cast("list[object]", value)
    for child in children:
        _storable_tree(child, depth + 1)
    return cast("object", value)


def _distinct(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))


Tree = Annotated[dict[str, JsonValue], BeforeValidator(_storable_tree)]
Names = Annotated[list[Name], AfterValidator(_distinct)]
MachineNames = Annotated[list[MachineName], AfterValidator(_distinct)]


class Credential(Strict):
    kind: Literal["Credential"] = "Credential"
    name: Name
    username: Line
    password: SecretStr | None = None
    """Write-only. Left out, it keeps its stored value."""

    @field_validator("password", mode="before")
    @classmethod
    def _password(cls, value: object) -> object:
        if isinstance(value, str) and not is_storable(value):
            raise ValueError("must not contain NUL or half of a surrogate pair")
        return value

    @field_serializer("password", when_used="json")
    def _never_shown(self, _: SecretStr | None) -> None:
        # Not a row of stars, which a later apply would store as the password.
        return None


class Node(Strict):
    kind: Literal["Node"] = "Node"
    name: Name
    cluster: Name = DEFAULT_CLUSTER
    labels: Labels = Field(default_factory=dict[str, str | list[str]])
    resources: Map[Key, Amount] = Field(default_factory=dict[str, int])
    traits: list[Line] = Field(default_factory=list[str])
    capabilities: Tree = Field(default_factory=dict[str, JsonValue])
    macs: list[Annotated[Line, AfterValidator(normal_mac)]] = Field(default_factory=list[str])
    watts: Count | None = None
    maintenance: bool = False
    """Left out, it keeps its stored value."""
    spare: bool = False
    """Unused until a node group takes it."""
    bmc: Bmc | None = None
    host: Host | None = None
    """The host's own name or address, not its BMC's."""
    initial: InitialNode | None = Field(default=None, exclude_if=lambda state: state is None)
    """Used only when the node is created."""

    @field_validator("labels")
    @classmethod
    def _labels(cls, labels: Labels) -> Labels:
        if NODE_KEY in labels:
            raise ValueError(f"{NODE_KEY!r} is built in: its value is the node's name")
        return labels


class Aggregate(Strict):
    kind: Literal["Aggregate"] = "Aggregate"
    name: Name
    nodes: Names = []
    selector: Selector = {}
    """Members are the listed nodes and those that match. An empty selector matches none."""
    metadata: Map[Line, Text] = {}
    isolated: bool = False


class Flavor(Strict):
    kind: Literal["Flavor"] = "Flavor"
    name: Name
    resources: Map[Key, Amount] = {}
    exclusive: bool = True
    extra_specs: Map[Line, Text] = {}


class NodeRule(Strict):
    selector: Selector = {}
    nodes: Names = []
    positive: bool = True
    enforcing: bool = True


class AffinityGroup(Strict):
    kind: Literal["AffinityGroup"] = "AffinityGroup"
    name: Name
    cluster: Name = DEFAULT_CLUSTER
    policy: Literal["affinity", "anti-affinity"] | None = None
    topology_key: Key = NODE_KEY
    max_per_domain: Positive = 1
    disjoint: bool = False
    """Each value of a list label counts by itself, rather than their combination."""
    enforcing: bool = True
    priority: Number = 1
    node_rule: NodeRule | None = None
    team: Owner | None = None
    """Left out, it keeps its stored value."""

    @model_validator(mode="after")
    def _has_a_rule(self) -> Self:
        if self.policy is None and self.node_rule is None:
            raise ValueError("give a policy (affinity or anti-affinity), a node_rule, or both")
        if self.policy != "anti-affinity" and self.max_per_domain != 1:
            raise ValueError("max_per_domain is only for policy anti-affinity")
        if self.disjoint and self.policy != "anti-affinity":
            raise ValueError("disjoint is only for policy anti-affinity")
        if self.disjoint and self.topology_key == NODE_KEY:
            raise ValueError("disjoint needs a label as its topology_key, such as feed")
        return self


class Spread(Strict):
    topology_key: Key
    max_skew: Count = 1
    min_domains: Positive = 1
    enforcing: bool = True


class Locality(Strict):
    levels: Annotated[list[Key], Field(min_length=1, max_length=MAX_LEVELS)]
    """Labels, narrowest first."""
    within: Key | None = None
    segment: Positive | None = None

    @model_validator(mode="after")
    def _names_its_levels(self) -> Self:
        if len(set(self.levels)) < len(self.levels):
            raise ValueError("levels must name each label once")
        if NODE_KEY in self.levels:
            raise ValueError(f"levels are labels, and {NODE_KEY!r} is none")
        if self.within is not None and self.within not in self.levels:
            raise ValueError(f"within must be one of the levels: {', '.join(self.levels)}")
        return self


class Disruption(Strict):
    max_unavailable: Count | None = None
    one_domain_at_a_time: Key | None = None
    min_ready_seconds: Number = 0
    window: Window | None = Field(default=None, exclude_if=lambda window: window is None)
    """When rollouts may stop machines."""

    @model_validator(mode="after")
    def _has_a_limit(self) -> Self:
        if not (self.has_limit or self.window):
            raise ValueError("give max_unavailable, one_domain_at_a_time, or both")
        return self

    @property
    def has_limit(self) -> bool:
        return self.max_unavailable is not None or self.one_domain_at_a_time is not None


class MachineSet(Strict):
    kind: Literal["MachineSet"] = "MachineSet"
    name: Name
    cluster: Name = DEFAULT_CLUSTER
    replicas: Replicas = 1
    """Left out, it keeps its stored value. A new set then has one, or those in `adopt`."""
    flavor: Name
    selector: Selector = {}
    affinity_groups: Names = []
    spread: list[Spread] = []
    locality: Locality | None = None
    all_or_nothing: bool = False
    policy: Name = "default"
    boot: Boot | None = None
    metadata: Map[Line, Text] = {}
    take_running: bool = False
    protected: bool = False
    release: Literal["reuse", "hold"] = "reuse"
    disruption: Disruption | None = None
    remediate: bool = False
    compact: bool = False
    """Its shared machines may move to empty a node."""
    adopt: Map[MachineName, Name] = {}
    """The running server that each named machine takes, if it has no node."""
    power_drift: Literal["restore", "record"] | None = None
    """Left out, the setting decides."""
    ready: Ready | None = None
    hooks: Annotated[Names, Field(max_length=MAX_HOOKS)] = []
    """Asked in this order before a machine is stopped."""
    team: Owner | None = None
    """Left out, it keeps its stored value."""
    initial: InitialMachines | None = Field(default=None, exclude_if=lambda state: state is None)
    """Used only when the set is created."""

    @field_validator("adopt")
    @classmethod
    def _own_machines(cls, adopt: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        if "name" in info.data:
            require_machine_names(info.data["name"], adopt)
        return adopt

    @model_validator(mode="after")
    def _replicas_follow_adopt(self) -> Self:
        if self.adopt and "replicas" not in self.model_fields_set:
            self.replicas = len(self.adopt)
            # Still left out, so that an apply keeps the stored value.
            self.model_fields_set.discard("replicas")
        return self


class NodeGroup(Strict):
    kind: Literal["NodeGroup"] = "NodeGroup"
    name: Name
    cluster: Name = DEFAULT_CLUSTER
    selector: Selector = {}
    """The spare nodes that it may take. An empty selector matches all."""
    min_size: Count = 0
    max_size: Count
    idle_seconds: Number = 600
    priority: Count = 0

    @model_validator(mode="after")
    def _sizes_in_order(self) -> Self:
        if self.min_size > self.max_size:
            raise ValueError(f"min_size {self.min_size} is above max_size {self.max_size}")
        return self


class PluginUse(Strict):
    name: Line
    args: Tree = {}


class WeightedPluginUse(PluginUse):
    weight: Number = 1


class Policy(Strict):
    kind: Literal["Policy"] = "Policy"
    name: Name
    filters: list[PluginUse] = []
    scores: list[WeightedPluginUse] = []
    removal: list[WeightedPluginUse] = []


class PowerLimit(Strict):
    kind: Literal["PowerLimit"] = "PowerLimit"
    name: Name
    topology_key: Key
    max_starts: Positive | None = None
    window_seconds: Annotated[Number, Field(gt=0, le=3600)] = 10
    max_watts: Amount | None = None

    @model_validator(mode="after")
    def _has_a_limit(self) -> Self:
        if self.max_starts is None and self.max_watts is None:
            raise ValueError("give max_starts, max_watts, or both")
        return self


Definition: TypeAlias = Aggregate | Flavor | AffinityGroup | Policy | PowerLimit | Team
"""The kinds that have no state of their own."""

SealedManifest: TypeAlias = Hook | Webhook | BootProfile
"""The kinds that `store.sealed` keeps."""

Manifest: TypeAlias = Credential | Node | MachineSet | NodeGroup | Definition | SealedManifest

KINDS: dict[str, type[Manifest]] = {
    "Credential": Credential,
    "Node": Node,
    "Aggregate": Aggregate,
    "Flavor": Flavor,
    "AffinityGroup": AffinityGroup,
    "MachineSet": MachineSet,
    "Policy": Policy,
    "NodeGroup": NodeGroup,
    "PowerLimit": PowerLimit,
    "Hook": Hook,
    "Webhook": Webhook,
    "BootProfile": BootProfile,
    "Team": Team,
}

SEALED_KINDS: dict[str, type[SealedManifest]] = {
    kind: model for kind, model in KINDS.items() if issubclass(model, SealedManifest)
}

ADMIN_KINDS = (
    "Credential",
    "Team",
    *(kind for kind, model in SEALED_KINDS.items() if model.FOR_ADMINS),
)
"""Only an admin may change or delete one of these."""

COLLECTIONS = {
    "credentials": "Credential",
    "nodes": "Node",
    "aggregates": "Aggregate",
    "flavors": "Flavor",
    "affinity-groups": "AffinityGroup",
    "machine-sets": "MachineSet",
    "policies": "Policy",
    "node-groups": "NodeGroup",
    "power-limits": "PowerLimit",
    "hooks": "Hook",
    "webhooks": "Webhook",
    "boot-profiles": "BootProfile",
    "teams": "Team",
}
"""Each kind, by its name in routes and commands."""


def secrets_of(item: Manifest) -> Secrets:
    """Return the manifest's write-only fields, by their dotted paths. One left out is None."""
    if isinstance(item, Credential):
        return {"password": item.password}
    return item.secrets() if isinstance(item, Sealed) else {}
