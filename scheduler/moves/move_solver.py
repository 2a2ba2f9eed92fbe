"""The exact search for moves: who goes and where, for machines of any sets, as one program.

Its problems are posed with the machines still in place, so the rules' counts include them.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from ...models.fields import NODE_KEY
from ..columns import Floats, Ints, Mask, combined, ints, runs
from ..constraints.filters import fit_filters, passing
from ..constraints.problem import Cohort, Problem
from ..constraints.rules import Apart, PowerCap, Rule
from ..search.greedy import merit_of
from ..search.program import OutOfTime, Program, Solution, TimeLimit
from ..search.solver import Cells, any_of, encode_power, joined, openings
from .move_rules import Flow, Terms, excess_of, targets_of

Goal: TypeAlias = Literal["evacuate", "mend"]
"""The most moves; or the least excess over the hard rules, by the fewest moves."""

_MERIT_GAP = 0.01
_NICETY_SECONDS = 1


class Moves(NamedTuple):
    moves: dict[str, str]
    proven: bool
    """None serve the goal better."""


@dataclass(frozen=True)
class _Party:
    """A cohort, with where its machines are and where they could go."""

    problem: Problem
    cohort: Cohort
    machines: dict[int, list[str]]
    """By row."""
    targets: Mask
    merit: Floats


def solve_moves(problems: Sequence[Problem], goal: Goal, limit: TimeLimit) -> Moves:
    """Moves of the problems' machines that make no hard rule worse."""
    parties = [_party(problem, cohort) for problem in problems for cohort in problem.cohorts]
    parties = [party for party in parties if party.targets.any()]
    if not parties:
        return Moves({}, proven=True)
    limit.start()
    own = TimeLimit(limit.seconds_left)
    own.start()
    try:
        return _Search(parties, own).run(goal)
    except OutOfTime:
        return Moves({}, proven=False)


def _party(problem: Problem, cohort: Cohort) -> _Party:
    request, targets = problem.request, problem.slots > 0
    for rule in filter(cohort.obeys, problem.rules):
        targets &= targets_of(rule)
    machines: dict[int, list[str]] = {}
    for name in cohort.machines:
        row = request.nodes.rows[request.snapshot.machine(name).node or ""]
        machines.setdefault(row, []).append(name)
    merit = np.zeros(len(targets))
    if len(rows := np.flatnonzero(targets)):
        merit = merit_of(request, problem.scorers, rows)
    return _Party(problem, cohort, machines, targets, merit)


def _distinct_rules(parties: list[_Party], *, hard: bool) -> list[tuple[Rule, list[int]]]:
    """Each rule once, though several sets state it, with the parties that it binds."""
    found: dict[Hashable, tuple[Rule, list[int]]] = {}
    for index, party in enumerate(parties):
        soft = [rule for tier in party.problem.preferences for rule in tier]
        for rule in filter(party.cohort.obeys, party.problem.rules if hard else soft):
            common = rule.group is not None or isinstance(rule, PowerCap)
            key = (rule.name, type(rule)) if common else id(rule)
            found.setdefault(key, (rule, []))[1].append(index)
    return list(found.values())


def _most_per_domain(party: _Party) -> int:
    """The most nodes that it can need among some that are alike to every rule."""
    limits = (
        max(rule.limit, int(rule.counts.max()))
        for rule in filter(party.cohort.obeys, party.problem.rules)
        if isinstance(rule, Apart) and rule.key != NODE_KEY
    )
    return min([len(party.cohort.machines), *limits])


def _shortlist(parties: list[_Party], rules: list[Rule]) -> Ints:
    """Of nodes that nothing tells apart, only as many as could be used; the best of them."""
    nodes = parties[0].problem.request.nodes
    rows = np.flatnonzero(np.logical_or.reduce([party.targets for party in parties]))
    merit = np.sum([party.merit[rows] for party in parties], axis=0)
    rows = rows[np.argsort(-merit, kind="stable")]
    sources = np.zeros(len(nodes), dtype=np.int64)
    signature = [sources, *(column for rule in rules for column in rule.signature())]
    resources: set[str] = set()
    for party in parties:
        sources[ints(party.machines)] = ints(party.machines) + 1
        signature.append(party.targets.astype(np.int64))
        if not party.problem.request.demand.exclusive:
            resources.update(party.problem.request.demand.resources)
    signature += (np.unique(nodes.free(name), return_inverse=True)[1] for name in sorted(resources))
    most = sum(map(_most_per_domain, parties))
    return np.sort(np.concatenate([rows[kind[:most]] for kind in runs(combined(signature, rows))]))


class _Search:
    def __init__(self, parties: list[_Party], limit: TimeLimit) -> None:
        self.parties = parties
        self.limit = limit
        self.program = Program(limit)
        self.nodes = parties[0].problem.request.nodes
        self.movers = sum(len(party.cohort.machines) for party in parties)
        self.hard, self.soft = (_distinct_rules(parties, hard=hard) for hard in (True, False))
        rows = _shortlist(parties, [rule for rule, _ in self.hard + self.soft])
        self.flows = [self._flow(party, rows[party.targets[rows]]) for party in parties]
        self.arrivals = joined([flow.arrivals for flow in self.flows])
        if len(parties) > 1:
            self._share_nodes()

    def run(self, goal: Goal) -> Moves:
        excess = [*self._misfits(), *self._excess(self.hard, hard=True)]
        soft = list(self._excess(self.soft, hard=False))
        moved: Terms = [(self.arrivals.variables, 1 if goal == "mend" else -1)]
        if goal == "mend" and not self._minimise(excess).proven:
            raise OutOfTime  # Most of the moves found so far may be needless.
        values, proven = self._minimise(moved)
        if values is None:
            raise OutOfTime
        if proven and values[self.arrivals.variables].any():
            values = self._refined(values, [soft] if goal == "mend" else [excess, soft])
        return Moves(self._moves(values), proven)

    def _refined(self, values: Ints, costs: list[Terms]) -> Ints:
        """As good for the goal, and on better nodes. It gets only a little time."""
        self.limit.shorten(_NICETY_SECONDS)
        each = zip(self.parties, self.flows, strict=True)
        merit = np.concatenate([party.merit[flow.arrivals.rows] for party, flow in each])
        with suppress(OutOfTime):
            for cost in filter(None, costs):
                better, _ = self._minimise(cost)
                values = values if better is None else better
            better, _ = self.program.maximise(self.arrivals.variables, merit, _MERIT_GAP)
            values = values if better is None else better
        return values

    def _flow(self, party: _Party, rows: Ints) -> Flow:
        room = np.minimum(party.problem.slots[rows], len(party.cohort.machines))
        held = ints(map(len, party.machines.values()))
        arrivals = Cells(self.program.variables(room), rows, room)
        departures = Cells(self.program.variables(held), ints(party.machines), held)
        self.program.constrain((arrivals.variables, 1), (departures.variables, -1), least=0, most=0)
        return Flow(arrivals, departures)

    def _share_nodes(self) -> None:
        """Parties compete for room. What leaves a node still holds it, so frees none."""
        demands = [party.problem.request.demand for party in self.parties]
        owners = np.repeat(np.arange(len(demands)), [len(f.arrivals.rows) for f in self.flows])
        whole = np.array([demand.exclusive for demand in demands])[owners]
        names = sorted({name for each in demands if not each.exclusive for name in each.resources})
        amounts = {name: ints(d.resources.get(name, 0) for d in demands)[owners] for name in names}
        free = {name: self.nodes.free(name) for name in names}
        for same in runs(self.arrivals.rows):
            exclusive, shared = same[whole[same]], same[~whole[same]]
            if len(same) > 1 and len(exclusive):
                takers = [self.arrivals.variables[exclusive]]
                if len(shared):
                    takers.append(any_of(self.program, self.arrivals.where(shared), self.movers))
                self.program.constrain((np.concatenate(takers), 1), most=1)
            for name in names:
                room, asked = max(0, free[name][self.arrivals.rows[same[0]]]), amounts[name][shared]
                if asked @ self.arrivals.highest[shared] > room:
                    self.program.constrain((self.arrivals.variables[shared], asked), most=int(room))

    def _misfits(self) -> Iterator[tuple[Ints, Ints | int]]:
        for party, flow in zip(self.parties, self.flows, strict=True):
            request = party.problem.request
            filters = fit_filters(request.snapshot, request.machine_set)
            yield from flow.gain(~passing(self.nodes, filters))

    def _excess(
        self, rules: list[tuple[Rule, list[int]]], *, hard: bool
    ) -> Iterator[tuple[Ints, Ints | int]]:
        for rule, bound in rules:
            arrivals = joined([self.flows[index].arrivals for index in bound])
            if isinstance(rule, PowerCap):
                starting = arrivals.where(rule.added_watts[arrivals.rows] > 0)
                slots = np.bincount(starting.rows, starting.highest, len(self.nodes))
                opened = openings(self.program, starting, slots.astype(np.int64), self.movers)
                encode_power(self.program, rule, opened)
            else:
                flow = Flow(arrivals, joined([self.flows[index].departures for index in bound]))
                yield from excess_of(self.program, rule, flow, self.movers, hard=hard)

    def _minimise(self, cost: Terms) -> Solution:
        """Later costs are minimised without giving up anything of this one."""
        each = [np.full(len(variables), factor) for variables, factor in cost]
        variables, places = np.unique(np.concatenate([v for v, _ in cost]), return_inverse=True)
        factors = np.bincount(places, np.concatenate(each), len(variables)).astype(np.int64)
        values, proven = self.program.maximise(variables, -factors.astype(np.float64), 0.5)
        if values is not None and self.limit.seconds_left > 0:
            self.program.constrain((variables, factors), most=int(factors @ values[variables]))
        return Solution(values, proven)

    def _moves(self, values: Ints) -> dict[str, str]:
        moves: dict[str, str] = {}
        for party, flow in zip(self.parties, self.flows, strict=True):
            come, go = (Counter[int](np.repeat(c.rows, values[c.variables]).tolist()) for c in flow)
            going = (
                name
                for row, number in (go - come).items()
                for name in islice(reversed(party.machines[row]), number)
            )
            targets = (self.nodes.names[row] for row in (come - go).elements())
            moves.update(zip(going, targets, strict=True))
        return moves
