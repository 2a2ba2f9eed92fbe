"""Places one machine at a time, on the best node that the rules allow."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...models.fields import NODE_KEY
from ..columns import Floats, Ints, Mask, combined
from ..constraints.policy import Scorer
from ..constraints.problem import Placement, Problem, size_of
from ..constraints.rules import Rule, Together
from ..request import Request
from .closeness import closest_gains

_TIE_BREAK = 1e-13
"""Taken off a node's score per row, so that the lowest ordinal wins a tie."""


class Quota:
    """How many machines each class of interchangeable nodes is to get, as a search decided."""

    def __init__(self, classes: Ints, left: Ints) -> None:
        self.classes = classes
        self.left = left.copy()


class _Shortlist:
    """The nodes worth comparing.

    Of nodes that look the same to every rule and scorer that counts machines, only the best unused
    one can win. So a step costs as much as there are racks, rather than nodes.
    """

    def __init__(self, rows: Ints, merit: Floats, signature: Sequence[Ints]) -> None:
        self._next = np.full(len(merit), -1, dtype=np.int64)
        kinds = combined(signature, rows)
        order = np.lexsort((-merit[rows], kinds))
        ranked, alike = rows[order], np.diff(kinds[order]) == 0
        self._next[ranked[:-1][alike]] = ranked[1:][alike]
        self.rows = ranked[np.append(True, ~alike)]

    def use(self, row: int, *, full: bool) -> None:
        successor = self._next.item(row)
        self._next[row] = -1
        if full and successor >= 0:
            self.rows[self.rows == row] = successor
        elif full:
            self.rows = self.rows[self.rows != row]
        elif successor >= 0:
            self.rows = np.append(self.rows, successor)


def place_greedily(problem: Problem, quotas: Sequence[Quota] | None = None) -> Placement:
    """With a quota for each cohort, only choose nodes within it: it already meets the rules."""
    if quotas:
        return _place(problem, [], quotas)
    if not problem.levels:
        return _place(problem, problem.rules, None)
    closest, is_best = place_closely(problem)
    return closest if is_best else max(closest, _place(problem, problem.rules, None), key=size_of)


def place_closely(problem: Problem) -> tuple[Placement, bool]:
    """Fills the domains that locality alone would choose, as far as the other rules allow.

    Also says whether they allowed it all. If so, no arrangement places more, or is closer.
    """
    gains = closest_gains(problem)
    if gains is None:
        return [[] for _ in problem.cohorts], False
    quota = Quota(problem.levels[-1].domains.codes, gains)
    # The levels have had their say. The other soft rules and the policy choose inside the domains.
    others = [tier for tier in problem.preferences if tier[0] not in problem.levels]
    inside = replace(problem, slots=problem.slots * (gains > 0)[quota.classes], preferences=others)
    placement = _place(inside, problem.rules, [quota] * len(problem.cohorts))
    return placement, size_of(placement) == gains.sum()


def _place(problem: Problem, hard: list[Rule], quotas: Sequence[Quota] | None) -> Placement:
    request, slots = problem.request.fork(), problem.slots.copy()
    rules = [rule.fork() for rule in hard]
    tiers = [[rule.fork() for rule in tier] for tier in problem.preferences]
    placement: Placement = []
    for index, cohort in enumerate(problem.cohorts):
        run = _Run(
            request,
            slots,
            [rule for rule in rules if cohort.obeys(rule)],
            [own for tier in tiers if (own := [rule for rule in tier if cohort.obeys(rule)])],
            problem.scorers,
            quotas[index] if quotas else None,
        )
        placement.append(run.place(problem.open_nodes[index], len(cohort.machines)))
    added = [row for rows in placement for row in rows]
    for cohort, rows in zip(reversed(problem.cohorts), reversed(placement), strict=True):
        while rows and not all(rule.may_stop(added) for rule in rules):
            for rule in filter(cohort.obeys, rules):
                rule.add(added[-1], -1)
            del rows[-1], added[-1]
    return placement


def merit_of(request: Request, scorers: Sequence[Scorer], rows: Ints) -> Floats:
    """For every node, the part of its score that stays the same through a plan; set at `rows`."""
    total = np.multiply(rows, -_TIE_BREAK, dtype=np.float64)
    for scorer in scorers:
        if not scorer.counted_keys:
            scorer.add_to(total, request, rows)
    merit = np.zeros(len(request.nodes))
    merit[rows] = total
    return merit


class _Run:
    """The placing of one cohort."""

    def __init__(
        self,
        request: Request,
        slots: Ints,
        rules: list[Rule],
        tiers: list[list[Rule]],
        scorers: list[Scorer],
        quota: Quota | None,
    ) -> None:
        self.request = request
        self.slots = slots
        self.rules = rules
        self.tiers = tiers
        self.scorers = scorers
        self.quota = quota
        critical = request.nodes.critical
        self.critical = critical if critical.any() else None
        self.counting_rules = [*rules, *(rule for tier in tiers for rule in tier)]
        self.counting_scorers = [scorer for scorer in scorers if scorer.counted_keys]

    def place(self, open_nodes: Mask, wanted: int) -> list[int]:
        rows = np.flatnonzero(open_nodes & (self.slots > 0))
        if not len(rows):
            return []
        merit = merit_of(self.request, self.scorers, rows)
        if wanted == 1:
            row = self._best(rows, merit)
            return [] if row is None else [self._take(row)]
        placed: list[int] = []
        # The first machine settles an affinity group's domain, so it goes where the rest can.
        roomy = self._roomiest(rows, wanted)
        if len(roomy) < len(rows) and (row := self._best(roomy, merit)) is not None:
            placed.append(self._take(row))
            rows = rows[self.slots[rows] > 0]
        if len(rows):
            shortlist = _Shortlist(rows, merit, self._signature())
            while len(placed) < wanted and (row := self._best(shortlist.rows, merit)) is not None:
                placed.append(self._take(row))
                shortlist.use(row, full=not self.slots[row])
        return placed

    def _roomiest(self, rows: Ints, wanted: int) -> Ints:
        for rule in self.counting_rules:
            if isinstance(rule, Together) and not rule.counts[1:].any():
                codes = rule.domains.codes[rows]
                room = np.bincount(codes, self.slots[rows] * (codes > 0))[codes]
                rows = rows[room >= min(wanted, room.max())]
        return rows

    def _signature(self) -> list[Ints]:
        nodes = self.request.nodes
        columns = [column for rule in self.counting_rules for column in rule.signature()]
        for key in {key for scorer in self.counting_scorers for key in scorer.counted_keys}:
            if key == NODE_KEY:
                columns.append(self.request.count(key, np.arange(len(nodes))))
            else:
                columns.append(nodes.domains(key).codes)
        if self.quota:
            columns.append(self.quota.classes)
        if self.critical is not None:
            columns.append(self.critical.astype(np.int64))
        return list({id(column): column for column in columns}.values())

    def _best(self, rows: Ints, merit: Floats) -> int | None:
        if self.quota:
            rows = rows[self.quota.left[self.quota.classes[rows]] > 0]
        for rule in self.rules:
            rows = rows[rule.allows(rows)]
        if not len(rows):
            return None
        if self.critical is not None and len(healthy := rows[~self.critical[rows]]):
            rows = healthy
        for tier in self.tiers:
            penalty = np.sum([rule.penalty(rows) for rule in tier], axis=0)
            rows = rows[penalty == penalty.min()]
        total = merit[rows]
        if self.request.placed:
            for scorer in self.counting_scorers:
                scorer.add_to(total, self.request, rows)
        return rows.item(total.argmax())

    def _take(self, row: int) -> int:
        self.slots[row] -= 1
        self.request.add(row)
        for rule in self.counting_rules:
            rule.add(row)
        if self.quota:
            self.quota.left[self.quota.classes[row]] -= 1
        return row
