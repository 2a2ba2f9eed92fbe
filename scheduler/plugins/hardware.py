"""Plugins for what physical fleets have and Knative's lack: failure domains, unequal hardware."""

from collections.abc import Sequence

import numpy as np

from ...models.fields import NODE_KEY, Key
from ...models.health import Alarm
from ...models.placement import NodeFacts
from ..columns import Floats, Ints, Mask
from ..nodes import NodeTable
from ..request import Request
from .base import FilterPlugin, RemovalPlugin, ScorePlugin, Scores
from .knative import Balancing
from .status import Status

ORDINARY_RESOURCES = frozenset({"cpu", "memory_mb", "disk_gb"})


class HealthyHardware(FilterPlugin):
    """Refuses nodes whose health was last known to be `exclude`, or worse."""

    exclude: Alarm = "critical"

    def check(self, request: Request, node: NodeFacts) -> Status:
        if node.health in ("critical", self.exclude):
            return Status.unschedulable(f"has the hardware health {node.health}")
        return Status.success()

    def mask(self, request: Request, rows: Ints) -> Mask:
        nodes = request.nodes
        return ~(nodes.critical if self.exclude == "critical" else nodes.unwell)[rows]


class TopologySpreadPriority(Balancing, ScorePlugin, RemovalPlugin):
    """Adds to the emptiest domain of any label, and removes from the fullest."""

    topology_key: Key

    def score(self, request: Request, rows: Ints) -> Scores:
        return self.emptiest(request.count(self.topology_key, rows))

    def counted_keys(self) -> Sequence[str]:
        return (self.topology_key,)

    def removal_score(self, request: Request, rows: Ints) -> Scores:
        return self.fullest(request.count(self.topology_key, rows))


class FillUpPriority(ScorePlugin):
    """Prefers nodes that the set already uses."""

    def score(self, request: Request, rows: Ints) -> Scores:
        return request.count(NODE_KEY, rows) > 0

    def counted_keys(self) -> Sequence[str]:
        return (NODE_KEY,)


class SmallestNodePriority(ScorePlugin):
    """Prefers small nodes. Each resource counts as a share of the largest node's."""

    def score(self, request: Request, rows: Ints) -> Scores:
        return request.nodes.derived("smallness", lambda: -_relative_sizes(request.nodes))[rows]


class KeepSpecialNodesPriority(ScorePlugin):
    """Avoids nodes with GPUs, or any other uncommon resource, that the flavor does not ask for."""

    def score(self, request: Request, rows: Ints) -> Scores:
        expected = ORDINARY_RESOURCES.union(request.demand.resources)

        def plainness() -> Ints:
            return request.nodes.sizes().numbers(
                lambda size: -sum(amount > 0 and name not in expected for name, amount in size)
            )

        return request.nodes.derived(("plainness", expected), plainness)[rows]


def _relative_sizes(nodes: NodeTable) -> Floats:
    column = nodes.sizes()
    largest: dict[str, int] = {}
    for size in column.values:
        for name, amount in size or ():
            largest[name] = max(largest.get(name, 1), amount)
    shares = [sum(amount / largest[name] for name, amount in size or ()) for size in column.values]
    return np.array(shares, dtype=np.float64)[column.codes]
