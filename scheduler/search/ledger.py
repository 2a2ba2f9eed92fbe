"""What some sets' placements take from other sets, counted without changing the snapshot."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ..columns import Ints
from ..constraints.problem import Placement, Problem
from ..constraints.rules import Intake, PowerCap, Rule, TeamQuota
from ..nodes import NodeTable


def identity(rule: Rule) -> Hashable:
    """Returns a key that is equal for the copies that several sets have of one rule."""
    if rule.group is not None or isinstance(rule, PowerCap | Intake | TeamQuota):
        return rule.name, type(rule), bool(rule.rolled_back)
    return id(rule)


class Ledger:
    """The room, watts, quotas and places in groups that the placements entered have taken."""

    def __init__(self, nodes: NodeTable) -> None:
        self._nodes = nodes
        self._machines = self._zeros()
        self._exclusive = self._zeros()
        self._used: defaultdict[str, Ints] = defaultdict(self._zeros)
        self._members: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._of_teams: defaultdict[str, Counter[int]] = defaultdict(Counter)

    def enter(self, problem: Problem, placement: Placement, sign: int = 1) -> None:
        """Counts a placement, or with a `sign` of -1 takes it back."""
        demand, team = problem.request.demand, problem.request.machine_set.team
        for cohort, rows in zip(problem.cohorts, placement, strict=True):
            np.add.at(self._machines, rows, sign)
            if demand.exclusive:
                np.add.at(self._exclusive, rows, sign)
            else:
                for resource, amount in demand.resources.items():
                    np.add.at(self._used[resource], rows, sign * amount)
            tallies = [self._members[group] for group in cohort.groups]
            for tally in [*tallies, self._of_teams[team]] if team else tallies:
                tally.update({row: sign * n for row, n in Counter(rows).items()})

    def remaining(self, problem: Problem) -> Problem:
        """Returns the problem as it stands once the placements entered are carried out."""
        if not self._machines.any():
            return problem
        demand = problem.request.demand
        slots = problem.slots * ((self._machines if demand.exclusive else self._exclusive) == 0)
        for resource, amount in () if demand.exclusive else demand.resources.items():
            room = (self._nodes.free(resource) - self._used[resource]) // amount
            slots = np.clip(room, 0, slots)
        return replace(
            problem,
            slots=slots,
            rules=list(map(self._counted, problem.rules)),
            preferences=[list(map(self._counted, tier)) for tier in problem.preferences],
        )

    def _counted(self, rule: Rule) -> Rule:
        if rule.group is not None:
            added = +self._members[rule.group]
        elif isinstance(rule, TeamQuota):
            added = +self._of_teams[rule.team]
        elif isinstance(rule, PowerCap | Intake):
            added = dict.fromkeys(np.flatnonzero(self._machines).tolist(), 1)
        else:
            return rule
        rule = rule.fork()
        for row, machines in added.items():
            rule.add(row, machines)
        return rule

    def _zeros(self) -> Ints:
        return np.zeros(len(self._nodes), dtype=np.int64)
