"""The plugins of Knative's eventing scheduler, by their own names.

Its pod is our node, and its node our chassis. Its spread scorers add up distances to all other
domains, which favours the median one; these favour the emptiest, and on removal the fullest.
"""

from collections.abc import Sequence

import numpy as np

from ...models.fields import NODE_KEY, Positive
from ..columns import Ints
from ..nodes import CHASSIS_KEY, ZONE_KEY
from ..request import Request
from .base import FilterPlugin, Limits, Plugin, RemovalPlugin, ScorePlugin, Scores


class Balancing(Plugin):
    max_skew: Positive = 1
    """Domains that would stay within this of the best one score the same."""

    def emptiest(self, counts: Ints) -> Ints:
        if self.max_skew == 1:
            return -counts
        return -np.maximum(counts, counts.min() + self.max_skew - 1)

    def fullest(self, counts: Ints) -> Ints:
        return np.minimum(counts, counts.max() - self.max_skew + 1)


def _chassis_counts(request: Request, rows: Ints) -> Ints:
    """A node without the label is a chassis of its own."""
    own = request.count(NODE_KEY, rows)
    if len(request.nodes.domains(CHASSIS_KEY).values) == 1:
        return own
    labelled = request.nodes.labelled(CHASSIS_KEY)[rows]
    return np.where(labelled, request.count(CHASSIS_KEY, rows), own)


class PodFitsResources(FilterPlugin):
    """The node has room. That holds under every policy, so naming it changes nothing."""


class NoMaxResourceCount(FilterPlugin):
    """The set uses at most `max_nodes` nodes."""

    max_nodes: Positive

    def limits(self) -> Limits:
        return Limits(max_nodes=self.max_nodes)


class EvenPodSpread(Balancing, FilterPlugin, ScorePlugin):
    """As a filter, holds the skew between nodes; as a score, prefers the emptiest node."""

    def limits(self) -> Limits:
        return Limits(max_node_skew=self.max_skew)

    def score(self, request: Request, rows: Ints) -> Scores:
        return self.emptiest(request.count(NODE_KEY, rows))

    def counted_keys(self) -> Sequence[str]:
        return (NODE_KEY,)


class AvailabilityNodePriority(Balancing, ScorePlugin):
    def score(self, request: Request, rows: Ints) -> Scores:
        return self.emptiest(_chassis_counts(request, rows))

    def counted_keys(self) -> Sequence[str]:
        return (CHASSIS_KEY, NODE_KEY)


class AvailabilityZonePriority(Balancing, ScorePlugin):
    def score(self, request: Request, rows: Ints) -> Scores:
        return self.emptiest(request.count(ZONE_KEY, rows))

    def counted_keys(self) -> Sequence[str]:
        return (ZONE_KEY,)


class LowestOrdinalPriority(ScorePlugin):
    def score(self, request: Request, rows: Ints) -> Scores:
        return -rows


class RemoveWithEvenPodSpreadPriority(Balancing, RemovalPlugin):
    def removal_score(self, request: Request, rows: Ints) -> Scores:
        return self.fullest(request.count(NODE_KEY, rows))


class RemoveWithAvailabilityNodePriority(Balancing, RemovalPlugin):
    def removal_score(self, request: Request, rows: Ints) -> Scores:
        return self.fullest(_chassis_counts(request, rows))


class RemoveWithAvailabilityZonePriority(Balancing, RemovalPlugin):
    def removal_score(self, request: Request, rows: Ints) -> Scores:
        return self.fullest(request.count(ZONE_KEY, rows))


class RemoveWithHighestOrdinalPriority(RemovalPlugin):
    def removal_score(self, request: Request, rows: Ints) -> Scores:
        return rows
