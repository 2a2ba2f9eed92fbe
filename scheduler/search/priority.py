"""Shares a cluster among sets in order: each gets the most that leaves those before it theirs.

A set keeps how many machines it was given, but not their nodes. When a later set falls short, the
solver arranges anew all that compete with it.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..columns import Mask
from ..constraints.problem import Placement, Problem, size_of
from ..constraints.rules import NodeChoice
from .bounds import upper_bound
from .closeness_solver import draw_together
from .critical import fewest_on_critical, narrowed, on_critical
from .greedy import place_closely, place_greedily
from .joint import overfull
from .joint_solver import Ask, solve_together
from .ledger import Ledger, identity
from .placement import best_placement, can_place, nicety
from .program import TimeLimit

_SHARE_FOR_ALL = 0.7
"""Of the time left, what the try to place every set at once may take."""


class Share(NamedTuple):
    placement: Placement
    proven: bool
    """No arrangement gives the set more."""


def most_alone(problem: Problem) -> int:
    """Returns a bound on the machines that a set would get, were no other set waiting."""
    most = upper_bound(problem)
    return 0 if problem.request.machine_set.all_or_nothing and most < problem.wanted else most


class Sharing:
    """Sets are known by their index. `shares` begin as each was planned after those before it."""

    def __init__(self, problems: Sequence[Problem], shares: Sequence[Share], limit: TimeLimit):
        self.problems = list(problems)
        self.shares = list(shares)
        self.rearranged: set[int] = set()
        self.outranked: dict[int, list[int]] = {}
        """For a set that would get more by itself, the earlier ones that are in its way."""
        self._limit = limit
        self._ledger = Ledger(problems[0].request.nodes)
        self._entered: set[int] = set()
        self._tried_all = False
        self._open = [np.logical_or.reduce(problem.open_nodes) for problem in problems]
        self._ties = [
            {identity(rule) for rule in problem.rules if not isinstance(rule, NodeChoice)}
            for problem in problems
        ]

    def run(self) -> None:
        for index, problem in enumerate(self.problems):
            if index in self._entered:
                continue
            if self.rearranged:
                whole = problem.request.machine_set.all_or_nothing
                rest = self._ledger.remaining(problem)
                self.shares[index] = Share(*best_placement(rest, self._limit, all_or_nothing=whole))
            self._give(index, self.shares[index])
            if self._size(index) < problem.wanted and self._size(index) < most_alone(problem):
                self._make_room(index)
        placed = list(filter(self._size, range(len(self.problems))))
        left = set(self.rearranged)
        while left:
            rivals = sorted([min(left), *self.rivals(min(left), placed)])
            self._refine(rivals)
            left.difference_update(rivals)

    def rivals(self, index: int, among: Iterable[int]) -> list[int]:
        """Returns those of `among` that compete with a set, directly or through each other."""
        nodes, ties = self._open[index], self._ties[index]
        left = {other for other in among if other != index and self._open[other].any()}
        found: list[int] = []
        while near := [other for other in left if self._meets(other, nodes, ties)]:
            found += near
            left.difference_update(near)
            nodes = np.logical_or.reduce([nodes, *(self._open[other] for other in near)])
            ties = ties.union(*(self._ties[other] for other in near))
        return sorted(found)

    def _meets(self, index: int, nodes: Mask, ties: Collection[object]) -> bool:
        return bool((self._open[index] & nodes).any()) or not self._ties[index].isdisjoint(ties)

    def _size(self, index: int) -> int:
        return size_of(self.shares[index].placement)

    def _give(self, index: int, share: Share) -> None:
        if index in self._entered:
            self._ledger.enter(self.problems[index], self.shares[index].placement, -1)
        self._entered.add(index)
        self.shares[index] = share
        self._ledger.enter(self.problems[index], share.placement)

    def _kept(self, indexes: Iterable[int]) -> dict[int, Ask]:
        return {i: Ask(self.problems[i], self._size(i), self._size(i)) for i in indexes}

    def _make_room(self, index: int) -> None:
        problem = self.problems[index]
        earlier = self.rivals(index, filter(self._size, range(index)))
        whole = problem.request.machine_set.all_or_nothing
        least = problem.wanted if whole else self._size(index) + 1
        if not earlier or can_place(problem, least, self._limit) is False:
            return
        if self._place_the_rest(index):
            return
        asks = self._kept(earlier) | {index: Ask(problem, least, most_alone(problem))}
        _, proven = self._solve(asks, self._limit)
        if self._size(index) < problem.wanted:
            self.shares[index] = self.shares[index]._replace(proven=proven)
            if proven:
                self._blame(index, earlier)

    def _place_the_rest(self, index: int) -> bool:
        """Tries once to place this set and all later ones whole, which spares a solve for each."""
        rest = [index]
        for later in range(index + 1, len(self.problems)) if not self._tried_all else ():
            most = most_alone(self.problems[later])
            if 0 < most < self.problems[later].wanted:
                break  # What it gets in part comes before the sets after it.
            rest += [later] if most else []
        self._tried_all = True
        if len(rest) == 1:
            return False
        concerned = [index, *self.rivals(index, [*filter(self._size, range(index)), *rest])]
        asks = self._kept(other for other in sorted(concerned) if other < index)
        for other in sorted(set(concerned).intersection(rest)):
            wanted = self.problems[other].wanted
            asks[other] = Ask(self.problems[other], wanted, wanted)
        self._limit.start()
        return self._solve(asks, TimeLimit(self._limit.seconds_left * _SHARE_FOR_ALL))[0]

    def _solve(self, asks: dict[int, Ask], limit: TimeLimit) -> tuple[bool, bool]:
        """Arranges the sets as `asks` say. Returns whether it could, and if that is proven."""
        if overfull(list(asks.values())):
            return False, True
        placements, proven = solve_together(list(asks.values()), limit)
        for index, placement in zip(asks, placements or (), strict=False):
            whole = size_of(placement) == self.problems[index].wanted
            self._give(index, Share(placement, whole or self.shares[index].proven))
            self.rearranged.add(index)
        return placements is not None, proven

    def _blame(self, index: int, earlier: list[int]) -> None:
        """Notes the sets that hold what this one would take by itself."""
        problem = self.problems[index]
        whole = problem.request.machine_set.all_or_nothing
        alone, _ = best_placement(problem, self._limit, all_or_nothing=whole)
        if size_of(alone) > self._size(index):
            wanted = {row for rows in alone for row in rows}
            holders = [
                i for i in earlier if any(map(wanted.intersection, self.shares[i].placement))
            ]
            tied = [i for i in earlier if not self._ties[i].isdisjoint(self._ties[index])]
            self.outranked[index] = sorted({*holders, *tied}) or earlier

    def _refine(self, indexes: list[int]) -> None:
        """Keeps the soft rules that can be kept whole, then lets each set's policy choose again."""
        limit = nicety(self._limit)
        self._avoid_critical(indexes, limit)
        # Locality comes before a set's other soft rules, so those are left to greedy.
        plain = [self.problems[i] for i in indexes if not self.problems[i].levels]
        soft = (rule for problem in plain for tier in problem.preferences for rule in tier)
        for key in dict.fromkeys(map(identity, soft)):
            asks = {i: _stricter(ask, key) for i, ask in self._kept(indexes).items()}
            placements, _ = solve_together(list(asks.values()), limit)
            for index, placement in zip(asks, placements or (), strict=False):
                self.problems[index] = asks[index].problem
                self._give(index, self.shares[index]._replace(placement=placement))
        if len(plain) < len(indexes):
            known = [self.shares[index].placement for index in indexes]
            closest = draw_together(list(self._kept(indexes).values()), known, limit)
            for index, placement in zip(indexes, closest, strict=True):
                self._give(index, self.shares[index]._replace(placement=placement))
        for index in indexes:
            problem, share = self.problems[index], self.shares[index]
            self._ledger.enter(problem, share.placement, -1)
            rest = self._ledger.remaining(problem)
            chosen, good = place_closely(rest) if problem.levels else (place_greedily(rest), True)
            self._ledger.enter(problem, share.placement)
            good = good and on_critical(problem, chosen) <= on_critical(problem, share.placement)
            if good and list(map(len, chosen)) == list(map(len, share.placement)):
                self._give(index, share._replace(placement=chosen))

    def _avoid_critical(self, indexes: list[int], limit: TimeLimit) -> None:
        """Takes machines off critical nodes, and closes to each set those that it can spare."""
        problems = [self.problems[index] for index in indexes]
        known = [self.shares[index].placement for index in indexes]
        for index, found in zip(indexes, fewest_on_critical(problems, known, limit), strict=True):
            self._give(index, self.shares[index]._replace(placement=found))
            self.problems[index] = narrowed(self.problems[index], found)


def _stricter(ask: Ask, key: object) -> Ask:
    """Returns the ask with one of its soft rules made hard, if it has that rule."""
    problem = ask.problem
    hardened = [rule for tier in problem.preferences for rule in tier if identity(rule) == key]
    return ask._replace(problem=replace(problem, rules=[*problem.rules, *hardened]))
