"""The fewest new servers on which some waiting machines would all fit."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...models.fields import NODE_KEY
from ...models.placement import MachineFacts
from ..columns import Ints, ints
from ..constraints.intake import Offer, intake_of
from ..constraints.problem import Problem
from ..constraints.rules import Apart, Even, Intake, PowerCap
from ..search.bounds import upper_bound
from ..search.joint_solver import Ask
from ..snapshot import Snapshot
from .allowance import Allowance
from .candidates import Candidate, in_new_domains, inside, install
from .outages import pose_all
from .packing import Packing, pack

MOST_SERVERS = 20_000
"""How many one search tries. It bounds the time and the memory."""


class Need(NamedTuple):
    machines: Mapping[str, Sequence[MachineFacts]]
    """By set."""
    optional: int = 0
    """So many of the last set's are there only in case its rules allow no smaller number."""


class Purchase(NamedTuple):
    servers: list[Candidate] | None
    """None if none were found that help."""
    proven: bool
    """No fewer of the kinds that were offered would do."""
    extra: int = 0
    """How many of the optional machines they hold."""


class ServerSearch:
    """Chooses servers. Of the domains of a label to `survive`, it fills the smallest first."""

    def __init__(
        self, snapshot: Snapshot, keys: Sequence[str], survive: str | None, allowance: Allowance
    ) -> None:
        self.snapshot = snapshot
        self.keys = keys
        self.survive = survive
        self.allowance = allowance

    def fewest(
        self, need: Need, kinds: Sequence[Candidate], models: Sequence[Candidate]
    ) -> Purchase:
        """Only if no servers of `kinds` will do, it opens a few domains with copies of `models`."""
        found = self.among(need, kinds)
        if found.servers is not None or not found.proven:
            return found
        openable = self._limiting_keys(need)
        machines = sum(map(len, need.machines.values()))
        for opened in [[key] for key in openable] + [openable] * (len(openable) > 1):
            opened = inside(self.snapshot, opened, self.keys)
            too_few, number, best = 0, 1, None
            while number > too_few and not self.allowance.is_spent:
                fresh = in_new_domains(self.snapshot, models, opened, self.keys, number)
                if (found := self.among(need, [*kinds, *fresh])).servers is None:
                    too_few = number
                else:
                    best = number, found
                most = min(max(machines, self._most_domains(need)), MOST_SERVERS)
                number = (too_few + best[0]) // 2 if best else min(2 * number, most)
            if best:
                return best[1]._replace(proven=False)
        return Purchase(None, proven=not self.allowance.is_spent)

    def among(self, need: Need, kinds: Sequence[Candidate]) -> Purchase:
        snapshot = self.snapshot
        stock, complete = self._stock(need, kinds)
        with snapshot.trial():
            names = install(snapshot, stock, "offered")
            rows = ints(map(snapshot.nodes.rows.__getitem__, names))
            problems = pose_all(snapshot, need.machines)
            best, proven = self._search(problems, need.optional, rows)
        if best.placements is None:
            return Purchase(None, proven and complete)
        servers = [stock[index] for index in np.flatnonzero(_in_use(best, rows)).tolist()]
        least = sum(problem.wanted for problem in problems) - need.optional
        return Purchase(servers, proven and complete, best.size - least)

    def _stock(self, need: Need, kinds: Sequence[Candidate]) -> tuple[list[Candidate], bool]:
        """Enough servers of each kind that can take a machine, and whether none was left out."""
        snapshot, machines = self.snapshot, sum(map(len, need.machines.values()))
        complete, kinds = len(kinds) <= MOST_SERVERS, kinds[:MOST_SERVERS]
        with snapshot.trial():
            names = install(snapshot, kinds, "offered")
            nodes = snapshot.nodes
            rows = ints(map(nodes.rows.__getitem__, names))
            copies = np.zeros(len(kinds), dtype=np.int64)
            for problem in pose_all(snapshot, need.machines):
                copies += _copies(problem, rows)
            sizes = np.zeros(len(kinds), dtype=np.int64)
            if self.survive and self.survive != NODE_KEY:
                column, present = nodes.domains(self.survive), ~nodes.maintenance
                present[rows] = False
                sizes = column.count(present)[column.codes[rows]]
        copies = np.minimum(copies, machines)
        share = MOST_SERVERS // max(np.count_nonzero(copies), 1)
        complete &= bool(copies.max(initial=0) <= share)
        each = zip(sizes.tolist(), np.minimum(copies, share).tolist(), strict=True)
        # Greedy takes the lowest ordinal, so this order is the preference.
        order = [
            (size + copy if self.survive else 0, index)
            for index, (size, number) in enumerate(each)
            for copy in range(number)
        ]
        return [kinds[index] for _, index in sorted(order)], complete

    def _search(self, problems: list[Problem], optional: int, rows: Ints) -> tuple[Packing, bool]:
        """Bisects on the number of `rows` that may be used, from what the bounds demand."""
        slots = np.max([problem.slots for problem in problems], axis=0)
        new = np.zeros(len(slots), dtype=np.bool_)
        new[rows] = True
        intake = intake_of([Offer("", new, len(rows))], rows, slots) if len(rows) else None

        def asks(most: int) -> list[Ask]:
            rule = intake and replace(intake, name="new servers", limit=most)
            held = [_held_to(problem, rule) for problem in problems]
            return [Ask(p, p.wanted - optional * (p is held[-1]), p.wanted) for p in held]

        def attempt(most: int) -> Packing:
            with self.allowance.solver() as limit:
                return pack(asks(most), limit)

        def may_do(most: int) -> bool:
            return all(upper_bound(ask.problem) >= ask.least for ask in asks(most))

        best = attempt(len(rows))
        if best.placements is None:
            return best, best.proven
        enough, proven = int(_in_use(best, rows).sum()), True
        least = most = bisect_left(range(enough), True, key=may_do)
        while least < enough and not self.allowance.is_spent:
            if (found := attempt(most)).placements is None:
                least, proven = most + 1, proven and found.proven
            else:
                best, enough = found, int(_in_use(found, rows).sum())
            most = (least + enough) // 2
        return best, proven and least >= enough

    def _limiting_keys(self, need: Need) -> list[str]:
        """The labels of which more domains could help, those with the most domains first."""
        keys = set(filter(None, [self.survive]))
        for problem in pose_all(self.snapshot, need.machines):
            for rule in problem.rules:
                if isinstance(rule, Apart | PowerCap) or (isinstance(rule, Even) and rule.anchored):
                    keys.add(rule.key)
        domains = self.snapshot.nodes.domains
        return sorted(keys - {NODE_KEY}, key=lambda key: (-len(domains(key).values), key))

    def _most_domains(self, need: Need) -> int:
        spreads = (each for name in need.machines for each in self.snapshot.sets[name].spread)
        return max((each.min_domains for each in spreads), default=0)


def _copies(problem: Problem, rows: Ints) -> Ints:
    """How many servers like each of `rows` the set could use."""
    most = problem.wanted
    for rule in problem.rules:
        if (
            isinstance(rule, Apart)
            and rule.key != NODE_KEY
            and all(c.obeys(rule) for c in problem.cohorts)
        ):
            most = min(most, rule.limit)
    return np.logical_or.reduce(problem.open_nodes)[rows] * most


def _held_to(problem: Problem, rule: Intake | None) -> Problem:
    if rule is None:
        return problem
    preferences = [[rule], *problem.preferences]
    return replace(problem, rules=[*problem.rules, rule], preferences=preferences)


def _in_use(packing: Packing, rows: Ints) -> Ints:
    used = ints(row for each in packing.placements or () for own in each for row in own)
    return np.isin(rows, used).astype(np.int64)
