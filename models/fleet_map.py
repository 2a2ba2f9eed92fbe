"""The whole fleet in one reply, with just what a picture of it needs."""

from .fields import Reply
from .health import HealthState
from .status import Availability, Level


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
    fault: str | None = None
    """The fault's code."""
    maintenance: bool = False
    draining: bool = False
    health: HealthState | None = None
    """Given only if it is `warning` or `critical`."""
    machines: tuple[MapMachine, ...] = ()


class FleetMap(Reply):
    nodes: list[MapNode]
