"""The `initial` field of a manifest: state that an object is given when it is created."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from .bmc import Hardware
from .fields import Line, MachineName, Map, Name, Selector, Strict, Text, is_storable

MAX_HOLDS = 1000


def _sound(hardware: Hardware) -> Hardware:
    texts = [*hardware.macs, *(value for _, value in hardware if isinstance(value, str))]
    if not all(map(is_storable, texts)):
        raise ValueError("must not contain NUL or half of a surrogate pair")
    if not all(0 <= amount <= 2**53 for amount in hardware.resources().values()):
        raise ValueError("has an amount that is negative or too large")
    return hardware


class InitialHold(Strict):
    reason: Text | None = None
    by: Line | None = None
    since: AwareDatetime | None = None
    source: Literal["request", "replacement", "wiping"] = "request"
    selector: Selector = {}
    """The one that placed it, and so ends it."""


class InitialNode(Strict):
    holds: Annotated[list[InitialHold], Field(max_length=MAX_HOLDS)] = []
    draining: bool = False
    node_group: Name | None = None
    started: bool = False
    """Its node group switched it on, so it is nobody's and may be switched off again."""
    hardware: Annotated[Hardware, AfterValidator(_sound)] | None = None
    """What inspection found."""

    @model_validator(mode="after")
    def _started_by_its_group(self) -> Self:
        if self.started and self.node_group is None:
            raise ValueError("started is only for a member of a node_group")
        return self


class InitialMachines(Strict):
    pending: list[MachineName] = []
    """The names of the machines that have no node."""
    joined: Map[MachineName, list[Name]] = {}
    """The affinity groups that each machine has joined by hand."""
