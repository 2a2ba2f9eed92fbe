"""A set's `locality` as rules: a bound, segments, and a soft rule for each level.

A domain is its whole path, so equal names under different parents are different domains.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...models.manifests import Locality, Node
from ..columns import Column, Ints
from ..nodes import Domain, NodeTable, domain_name, domain_of
from ..request import Request
from ..snapshot import Snapshot
from .rules import DomainRule, Rule, Together

WITHIN = "locality:within"
SEGMENT = "locality:segment"


def path_of(node: Node, levels: Sequence[str]) -> Domain | None:
    """Returns the node's domain of the first of `levels`, named from the widest down."""
    parts = [domain_of(node, key) for key in reversed(levels)]
    if None in parts:
        return None
    names = (domain_name(part).replace("\\", "\\\\").replace("/", "\\/") for part in parts)
    return ("/".join(names),)


def paths(nodes: NodeTable, levels: Sequence[str]) -> Column[Domain]:
    keys = tuple(levels)
    return nodes.column(("path", keys), lambda node: path_of(node, keys))


def span(snapshot: Snapshot, locality: Locality, homes: Iterable[str]) -> list[int]:
    """Returns how many domains of each level these nodes are in, widest first. Less is closer."""
    nodes = [facts.manifest for facts in map(snapshot.node, homes) if facts]
    depths = reversed(range(len(locality.levels)))
    return [len({path_of(node, locality.levels[depth:]) for node in nodes}) for depth in depths]


@dataclass(eq=False, kw_only=True)
class Segments(DomainRule):
    """A domain that gains ends with whole segments, and no more are begun than the set needs.

    So a machine that is missing from a segment goes to that segment's domain, or waits.
    """

    size: int
    most: int
    """How many segments may be begun."""

    @property
    def unbegun(self) -> int:
        return max(0, self.most - int((-(-self.counts[1:] // self.size)).sum()))

    @property
    def lacking(self) -> Ints:
        """By code, the machines that would make its segments whole."""
        return -self.counts % self.size

    def excess(self, codes: Ints) -> Ints:
        return ((self.lacking[codes] == 0) & (self.unbegun == 0)).astype(np.int64)

    def may_stop(self, added: list[int]) -> bool:
        return not self.lacking[self.domains.codes[added]].any()

    def removal_penalty(self, rows: Ints) -> Ints:
        return (self.counts[self.domains.codes[rows]] - 1) % self.size

    def holds(self) -> bool:
        return not self.lacking[1:].any()


@dataclass(eq=False, kw_only=True)
class FewDomains(DomainRule):
    """One level's soft rule: the set is in as few of its domains as can be."""

    def excess(self, codes: Ints) -> Ints:
        return (self.counts[codes] == 0).astype(np.int64)

    def removal_penalty(self, rows: Ints) -> Ints:
        return self.counts[self.domains.codes[rows]]


def locality_rules(request: Request) -> tuple[list[Rule], list[list[Rule]]]:
    """Returns the hard rules of a set's locality, and a soft tier for each level, widest first."""
    locality = request.machine_set.locality
    hard: list[Rule] = []
    soft: list[list[Rule]] = []
    if locality is None:
        return hard, soft
    for depth, key in reversed(list(enumerate(locality.levels))):
        domains = paths(request.nodes, locality.levels[depth:])
        counts = domains.count(request.placed)
        soft.append([FewDomains(name=f"locality:{key}", key=key, domains=domains, counts=counts)])
        if key == locality.within:
            hard.append(Together(name=WITHIN, key=key, domains=domains, counts=counts.copy()))
        if depth == 0 and (size := locality.segment or 1) > 1:
            most = math.ceil(request.machine_set.replicas / size)
            hard.append(
                Segments(
                    name=SEGMENT,
                    key=key,
                    domains=domains,
                    counts=counts.copy(),
                    size=size,
                    most=most,
                )
            )
    return hard, soft
