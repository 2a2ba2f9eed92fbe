"""The questions and answers of `headroom` and `capacity`."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from .fields import Key, Labels, Name, Replicas, Reply, Strict
from .manifests import DEFAULT_CLUSTER


class _Question(Strict):
    # Its fields are query parameters, and an unknown one of those only draws a warning.
    # Built at first use, it would have pydantic warn of the alias that FastAPI gives it.
    model_config = ConfigDict(extra="ignore", defer_build=False)


class HeadroomQuestion(_Question):
    key: Key
    """The label whose domains are lost, one at a time."""
    cluster: Name = DEFAULT_CLUSTER


class CapacityQuestion(_Question):
    flavor: Name | None = None
    machine_set: Name | None = None
    survive: Key | None = None
    """Count only as many as leave headroom for this label."""
    target: Annotated[Replicas, Field(ge=1)] | None = None
    """Say which servers to add, so that so many more fit."""
    cluster: Name | None = None
    """Left out, the set's or else the default one."""

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.flavor is None) == (self.machine_set is None):
            raise ValueError("give either a flavor or a machine set")
        return self


class DomainHeadroom(Reply):
    domain: str
    fits: bool | None
    """Whether its machines could all be placed again if it were lost. None if that is unknown."""
    stranded: dict[str, int] = {}
    """How many machines of each set would be left without a node."""
    reason: str | None = None


class Headroom(Reply):
    items: list[DomainHeadroom]
    warnings: list[str] = Field(default=[], exclude_if=lambda warnings: not warnings)


class Addition(Reply):
    """Servers to add."""

    labels: Labels
    like: str
    """The node whose resources, traits, capabilities and watts they have."""
    count: int


class Capacity(Reply):
    more: int
    """So many more machines fit."""
    exact: bool
    """No more fit, and no fewer servers would do than are in `add`."""
    reason: str
    """What runs out."""
    add: list[Addition] = []
    """What it takes to reach the target."""
    warnings: list[str] = Field(default=[], exclude_if=lambda warnings: not warnings)
