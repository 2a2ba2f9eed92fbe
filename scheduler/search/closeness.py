"""The closest arrangement of a set with `locality`, found exactly on the tree of its domains.

It knows each domain's room, the bound and the segments, but no rule that crosses the tree. If those
rules let its answer be carried out, none is better.

A domain's curve gives, for each number of segments, the least cost of room for so many inside it.
A cost is one number whose digits are, from the highest: the new domains of each level, widest
first; the room in the new ones of the first level; and the room in the wider ones.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..columns import Ints, Mask, runs
from ..constraints.locality import WITHIN, FewDomains, Segments
from ..constraints.problem import Problem
from ..constraints.rules import Together
from .bounds import domain_capacity

Costs = NDArray[Any]


def closest_gains(problem: Problem) -> Ints | None:
    """Returns the machines that each domain of the first level is to get, by code.

    No arrangement places more. Returns None where segments are so broken that it cannot tell.
    """
    levels = problem.levels
    slots = problem.slots * np.logical_or.reduce(problem.open_nodes)
    capacity, wanted = domain_capacity(problem, levels[-1], slots), problem.wanted
    within = next((r for r in problem.rules if isinstance(r, Together) and r.name == WITHIN), None)
    size, lacking = 1, np.zeros_like(capacity)
    if segments := next((rule for rule in problem.rules if isinstance(rule, Segments)), None):
        size, lacking = segments.size, segments.lacking * (segments.lacking <= capacity)
        capacity = np.maximum(capacity - segments.lacking, 0) // size
        wanted = min(segments.unbegun, wanted // size)
        too_many = lacking.sum() + wanted * size > problem.wanted
        if lacking.any() and (too_many or (within and not within.holds())):
            return None
    wanted = min(wanted, int(capacity.sum()))
    if not wanted:
        return lacking
    return lacking + size * _Tree(levels, within, slots, capacity, wanted).gains()


class _Option(NamedTuple):
    """A part of the tree, with the cost of room for each number of segments in it."""

    curve: Costs
    leaves: Sequence[int] = ()
    """Like domains of the first level, if that is what it is."""
    parts: Sequence[tuple["_Option", Ints]] = ()
    """Otherwise its parts, each with its share of any number that it and those before it hold."""


class _Tree:
    def __init__(
        self,
        levels: Sequence[FewDomains],
        within: Together | None,
        slots: Ints,
        capacity: Ints,
        wanted: int,
    ) -> None:
        self.capacity = capacity
        self.wanted = wanted
        self.used: Mask = levels[-1].counts > 0
        self.bound = [level.key for level in levels].index(within.key) if within else -1
        rows = np.zeros(len(capacity), dtype=np.int64)
        rows[levels[-1].domains.codes] = np.arange(len(slots))
        self.ancestors = [level.domains.codes[rows] for level in levels]
        """For each level, the domain that holds each domain of the first level."""
        rooms = [level.domains.total(slots) for level in levels]
        leaf_room = int(slots.sum()) * (len(levels) - 1) + 1
        weight = leaf_room * (int(slots.sum()) + 1)
        self.costs: list[list[int]] = []
        for level, room in zip(reversed(levels), reversed(rooms), strict=True):
            factor = 1 if self.costs else leaf_room
            each = zip(level.counts.tolist(), room.tolist(), strict=True)
            self.costs.insert(0, [0 if count else weight + factor * free for count, free in each])
            weight *= min(wanted, len(room)) + 1
        self.never = 2 * weight
        self.dtype = np.int64 if self.never < 2**62 else object

    def gains(self) -> Ints:
        root = self._domain(np.flatnonzero(self.capacity), -1)
        left = len(root.curve) - 1
        chosen = np.zeros(len(self.capacity), dtype=np.bool_)
        chosen[list(self._leaves(root, left))] = True
        # Its own domains are filled first, then the roomiest, so that one at most is left in part.
        own = self.used & (self.capacity > 0)
        if self.bound >= 0:
            own &= self.ancestors[self.bound] == self.ancestors[self.bound][chosen.argmax()]
        codes = np.flatnonzero(chosen | own)
        room = self.capacity[codes]
        order = codes[np.lexsort((np.where(own[codes], room, -room), ~own[codes]))]
        gains = np.zeros_like(self.capacity)
        gains[order] = np.diff(np.minimum(np.cumsum(self.capacity[order]), left), prepend=0)
        return gains

    def _domain(self, leaves: Ints, depth: int) -> _Option:
        """Returns the option of the domain at `depth` that has these leaves; -1 is the cluster."""
        below = depth + 1
        if below == len(self.costs) - 1:
            options = list(self._like_leaves(leaves))
        else:
            children = runs(self.ancestors[below][leaves])
            options = [self._domain(leaves[child], below) for child in children]
        curve: Costs = np.zeros(1, self.dtype)
        parts: list[tuple[_Option, Ints]] = []
        for option in options:
            merge = self._either if below <= self.bound else self._both
            curve, shares = merge(curve, option.curve)
            parts.append((option, shares))
        if depth >= 0:
            curve[1:] += self.costs[depth][self.ancestors[depth][leaves[0]]]
        return _Option(curve, parts=parts)

    def _like_leaves(self, leaves: Ints) -> Iterator[_Option]:
        alike: dict[tuple[int, int], list[int]] = {}
        every: list[int] = leaves.tolist()
        for leaf in every:
            alike.setdefault((self.capacity.item(leaf), self.costs[-1][leaf]), []).append(leaf)
        for (room, cost), codes in alike.items():
            usable = codes[:1] if self.bound == len(self.costs) - 1 else codes
            needed = -(-np.arange(min(room * len(usable), self.wanted) + 1) // room)
            yield _Option(needed.astype(self.dtype) * cost, leaves=usable)

    def _both(self, known: Costs, new: Costs) -> tuple[Costs, Ints]:
        """Returns the curve of two parts together, and the new part's share of each number."""
        curve, shares = self._padded(known, min(len(known) + len(new) - 1, self.wanted + 1))
        before = np.concatenate([np.zeros(len(new), self.dtype), known])
        # Only the most that can be had at each cost is worth trying.
        for share in np.flatnonzero(np.append(new[:-1] != new[1:], True)).tolist():
            tried = before[len(new) - share :][: len(curve)] + new[share]
            better = np.flatnonzero(tried < curve[: len(tried)])
            curve[better], shares[better] = tried[better], share
        return curve, np.minimum(shares, np.arange(len(shares)))

    def _either(self, known: Costs, new: Costs) -> tuple[Costs, Ints]:
        """The same, where only one of the parts may be used."""
        curve, shares = self._padded(known, max(len(known), len(new)))
        better = np.flatnonzero(new < curve[: len(new)])
        curve[better], shares[better] = new[better], better
        return curve, shares

    def _padded(self, known: Costs, length: int) -> tuple[Costs, Ints]:
        curve: Costs = np.full(length, self.never, self.dtype)
        curve[: len(known)] = known
        return curve, np.zeros(length, dtype=np.int64)

    def _leaves(self, option: _Option, number: int) -> Iterator[int]:
        """Yields the leaves in which an option has room for so many segments at the least cost."""
        if option.leaves:
            yield from option.leaves[: -(-number // self.capacity.item(option.leaves[0]))]
        for part, shares in reversed(option.parts):
            if share := shares.item(number):
                yield from self._leaves(part, share)
                number -= share
