"""The three kinds of plugin. A plugin's fields are its arguments, which Pydantic validates."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ...models.fields import Strict
from ...models.placement import NodeFacts
from ..columns import Floats, Ints, Mask
from ..request import Request
from .status import Code, Status

Scores: TypeAlias = Floats | Ints | Mask | Sequence[float]
"""A number for each row asked about, on any scale. Higher wins."""


class PluginError(Exception):
    def __init__(self, plugin: str, problem: str) -> None:
        super().__init__(f"plugin {plugin} failed: {problem}")
        self.plugin = plugin


class Plugin(Strict):
    pass


class Limits(NamedTuple):
    """Hard rules on a set's whole arrangement, which both searches and the checker hold."""

    max_nodes: int | None = None
    max_node_skew: int | None = None
    """Between nodes that hold one of the set's machines or have room for one."""


class FilterPlugin(Plugin):
    def check(self, request: Request, node: NodeFacts) -> Status:
        """Whether the node may take the set's machines."""
        return Status.success()

    def mask(self, request: Request, rows: Ints) -> Mask:
        """`check` for each of `rows`. Override it with column arithmetic on a large fleet."""
        if type(self).check is FilterPlugin.check:
            return np.ones(len(rows), dtype=np.bool_)
        statuses = [self.check(request, request.nodes.at(row)) for row in rows.tolist()]
        worst = Status.merge(statuses)
        if worst.code is Code.ERROR:
            raise RuntimeError(worst.reasons[0] if worst.reasons else "no reason given")
        return np.array([status.code is Code.SUCCESS for status in statuses], dtype=np.bool_)

    def limits(self) -> Limits:
        return Limits()


class ScorePlugin(Plugin):
    @abstractmethod
    def score(self, request: Request, rows: Ints) -> Scores:
        """How good each of `rows` is for the next machine."""

    def counted_keys(self) -> Sequence[str]:
        """The keys that `score` passes to `request.count`, if the counts are all that it reads.

        With some, it is asked again for every machine; with none, once for the plan.
        """
        return ()


class RemovalPlugin(Plugin):
    @abstractmethod
    def removal_score(self, request: Request, rows: Ints) -> Scores:
        """How good it is to remove one of the set's machines from each of `rows`."""
