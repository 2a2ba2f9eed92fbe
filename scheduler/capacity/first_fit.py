"""Puts a few machines of many sets on the first nodes that their rules allow.

It shows that machines fit for a tenth of what greedy costs, since it compares no nodes and looks
at few. Where it leaves some over, it has proved nothing.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from ..columns import MISSING, Ints
from ..constraints.problem import Placement, Problem
from ..constraints.rules import (
    Apart,
    DomainRule,
    Even,
    NodeChoice,
    PowerCap,
    Rule,
    TeamQuota,
    Together,
)
from ..demand import Demand
from ..nodes import NodeTable
from ..search.ledger import identity

MOST_MACHINES = 32
"""Of one set. With more, greedy's shortlist pays."""
_FIRST_LOOK = 128


def is_stepwise(rule: Rule) -> bool:
    """Whether it is a plain count that holds if it has allowed each machine in turn."""
    if isinstance(rule, Even) and not rule.max_skew:
        return False
    return type(rule) in (NodeChoice, Apart, Together, Even, PowerCap, TeamQuota)


def first_fit(problems: Sequence[Problem]) -> list[Placement] | None:
    """Returns None for problems that it does not suit."""
    if any(p.wanted > MOST_MACHINES or not all(map(is_stepwise, p.rules)) for p in problems):
        return None
    room, counted = _Room(problems[0].request.nodes), dict[Hashable, Rule]()
    for rule in (rule for problem in problems for rule in problem.rules):
        if identity(rule) not in counted:
            counted[identity(rule)] = rule.fork()
    placements: list[Placement] = []
    for problem in problems:
        rows, demand = np.flatnonzero(problem.slots > 0), problem.request.demand
        placements.append([])
        for cohort in problem.cohorts:
            rules = [counted[identity(rule)] for rule in problem.rules if cohort.obeys(rule)]
            placed: list[int] = []
            while len(placed) < len(cohort.machines):
                found = _allowed(room.open_to(demand, rows[:_FIRST_LOOK]), rules)
                if not len(found):
                    found = _allowed(room.open_to(demand, rows[_FIRST_LOOK:]), rules)
                if not len(found):
                    break
                placed.append(found.item(0))
                room.take(demand, placed[-1])
                for rule in rules:
                    rule.add(placed[-1])
            placements[-1].append(placed)
    return placements


def _allowed(rows: Ints, rules: Sequence[Rule]) -> Ints:
    for rule in rules:
        if len(rows):
            rows = rows[rule.allows(rows)]
        if isinstance(rule, DomainRule):
            rows = rows[rule.domains.codes[rows] != MISSING]
    return rows


class _Room:
    """What the machines placed so far have left of the nodes."""

    def __init__(self, nodes: NodeTable) -> None:
        self._nodes = nodes
        self._empty, self._not_taken = nodes.everywhere(), nodes.everywhere()
        self._free: dict[str, Ints] = {}

    def open_to(self, demand: Demand, rows: Ints) -> Ints:
        if demand.exclusive:
            return rows[self._empty[rows]]
        rows = rows[self._not_taken[rows]]
        for resource, amount in demand.resources.items():
            if resource not in self._free:
                self._free[resource] = self._nodes.free(resource).copy()
            rows = rows[self._free[resource][rows] >= amount]
        return rows

    def take(self, demand: Demand, row: int) -> None:
        self._empty[row] = False
        self._not_taken[row] = not demand.exclusive
        for resource, amount in () if demand.exclusive else demand.resources.items():
            self._free[resource][row] -= amount
