"""Which of several node groups that would help is to grow."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ...models.errors import Invalid, did_you_mean
from ...models.fields import natural_key
from ...models.manifests import NodeGroup


class Option(NamedTuple):
    """What growing one group alone would do."""

    group: NodeGroup
    nodes: int
    machines: int
    waste: Fraction
    """The unused shares of the new nodes' resources, added up."""


Expander: TypeAlias = Callable[[Option], int | Fraction]
"""The lowest wins."""

EXPANDERS: Mapping[str, Expander] = {
    "priority": lambda option: -option.group.priority,
    "least-waste": lambda option: option.waste,
    "most-machines": lambda option: -option.machines,
    "least-nodes": lambda option: option.nodes,
}

DEFAULT_EXPANDERS = tuple(EXPANDERS)


def chain(names: Sequence[str]) -> Callable[[Option], tuple[object, ...]]:
    """A sort key: each expander breaks the ties of those before it; then the name does."""
    for name in names:
        if name not in EXPANDERS:
            hint = did_you_mean(name, EXPANDERS) or f"; the expanders are {', '.join(EXPANDERS)}"
            raise Invalid(f"expander {name} is unknown{hint}")

    def key(option: Option) -> tuple[object, ...]:
        ranks = (EXPANDERS[name](option) for name in names)
        return *ranks, natural_key(option.group.name), option.group.name

    return key
