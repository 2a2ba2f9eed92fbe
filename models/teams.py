"""A team: who owns some machine sets, and how much of the fleet they may use."""

from typing import Annotated, Literal

from pydantic import ValidatorFunctionWrapHandler, WrapValidator

from .fields import Count, Name, Reply, Selector, Strict


def _name_or_empty(value: object, as_name: ValidatorFunctionWrapHandler) -> object:
    return value if value == "" else as_name(value)


Owner = Annotated[Name, WrapValidator(_name_or_empty)]
"""A team's name. Null counts as left out, so an empty one says that there is to be none."""


class Team(Strict):
    kind: Literal["Team"] = "Team"
    name: Name
    selector: Selector = {}
    """The nodes that its machines may use. An empty selector matches all."""
    max_nodes: Count | None = None
    """Over all clusters."""
    hooks: list[Name] = []
    """Those that its tokens may add to a set."""
    boot_profiles: list[Name] = []
    """Those that its tokens may give a set, whose machines are then served their files."""


class TeamStatus(Reply):
    nodes: int
    """How many count against `max_nodes`."""
    machine_sets: list[str]
