"""The whole fleet in one reply, with just what a picture of it needs."""

from typing import Literal

from .fields import Reply
from .health import DomainDraw, HealthState
from .status import Availability, Level

RolloutStage = Literal["done", "in_progress", "waiting", "skipped"]


class MapMachine(Reply):
    name: str
    machine_set: str
    state: str
    """`reserved` (for a move), `starting`, `running`, `failed` or `stopping`."""
    leaving: bool = False
    """It still holds the node, but no longer counts as being there."""
    availability: Availability = "up"


class MapNode(Reply):
    name: str
    labels: dict[str, str | list[str]]
    has_bmc: bool = True
    power: Level | None = None
    """As last seen."""
    silent: bool = False
    """Its BMC gave no reading when it was last asked."""
    fault: str | None = None
    """The fault's code."""
    maintenance: bool = False
    draining: bool = False
    health: HealthState | None = None
    """Given only if it is `warning` or `critical`."""
    machines: tuple[MapMachine, ...] = ()


class MapDomain(Reply):
    key: str
    domain: str


class FleetMap(Reply):
    nodes: list[MapNode]
    without_headroom: list[MapDomain] = []
    """As the latest headroom audit found them."""


class NodeReading(Reply):
    name: str
    health: HealthState
    watts: int | None
    """As measured."""


class MapHardware(Reply):
    nodes: list[NodeReading]
    """Those with a current reading of their health or their draw."""
    domains: list[DomainDraw]


class MapRollout(Reply):
    operation: str
    machine_set: str
    machines: dict[str, RolloutStage]


class MapRollouts(Reply):
    items: list[MapRollout]
