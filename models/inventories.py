"""What the inventories for other tools are asked, and what they are made from."""

from typing import Literal, NamedTuple

from .fields import Labels, Selector
from .status import Level

InventoryFormat = Literal["ansible", "prometheus", "slurm", "ceph"]
HostNames = Literal["node", "host"]

MAX_LEVELS = 8


class InventoryQuestion(NamedTuple):
    format: InventoryFormat
    selector: Selector
    machine_set: str | None = None
    port: int | None = None
    level: list[str] | None = None
    """The labels that make up a tree, the narrowest first."""
    names: HostNames | None = None


class Server(NamedTuple):
    node: str
    host: str | None
    cluster: str
    labels: Labels
    power: Level | None
    maintenance: bool
    draining: bool
    machines: dict[str, str]
    """The set of each machine that is on it."""

    @property
    def sets(self) -> list[str]:
        return sorted(set(self.machines.values()))
