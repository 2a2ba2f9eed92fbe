"""The exact search for moves: who goes and where, for machines of any sets, as one program.

Its problems are posed with the machines still in place, so the rules' counts include them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from ..columns import Ints, ints, runs
from ..constraints.filters import fit_filters, passing
from ..constraints.problem import Problem
from ..constraints.rules import Intake, PowerCap
from ..search.program import OutOfTime, Program, Solution, TimeLimit
from ..search.solver import Cells, any_of, encode_intake, encode_power, joined, openings
from .move_rules import Flow, Terms, excess_of
from .parties import Binding, Freed, Party, hard_bindings, parties_of, shortlist, soft_bindings

Goal: TypeAlias = Literal["evacuate", "mend", "mend_hard"]
"""The most moves; or the least excess over the rules, or the hard ones, by the fewest moves."""

MOST_WAVES = 6
"""How far a search looks ahead."""
_MERIT_GAP = 0.01
_NICETY_SECONDS = 0.5


class Moves(NamedTuple):
    waves: list[dict[str, str]]
    """Each begins when the one before has ended."""
    proven: bool
    """None serve the goal better."""

    @property
    def moves(self) -> dict[str, str]:
        """Those that can begin now."""
        return self.waves[0] if self.waves else {}


def solve_moves(
    problems: Sequence[Problem], goal: Goal, limit: TimeLimit, freed: Freed | None = None
) -> Moves:
    """Moves that make no hard rule worse: one wave or, with what they would free, several."""
    parties = parties_of(problems, freed)
    if not parties:
        return Moves([], proven=True)
    limit.start()
    own = TimeLimit(limit.seconds_left)
    own.start()
    try:
        return _Search(parties, own, freed).run(goal)
    except OutOfTime:
        return Moves([], proven=False)


class _Search:
    def __init__(self, parties: list[Party], limit: TimeLimit, freed: Freed | None) -> None:
        self.parties = parties
        self.limit = limit
        self.freed = freed
        self.program = Program(limit)
        self.nodes = parties[0].problem.request.nodes
        self.movers = sum(len(party.cohort.machines) for party in parties)
        self.hard, self.soft = hard_bindings(parties), soft_bindings(parties)
        rows = shortlist(parties, [each.rule for tier in (self.hard, *self.soft) for each in tier])
        self.waves = [
            [self._flow(party, rows[party.targets[rows]]) for party in parties]
            for _ in range(min(self.movers, MOST_WAVES) if freed else 1)
        ]
        self.flows = self._through(len(self.waves))
        self.arrivals = joined([flow.arrivals for flow in self.flows])
        self.spares: Terms = []
        if freed:
            self._reuse_nodes(freed)
        elif len(parties) > 1:
            self._share_nodes()

    def run(self, goal: Goal) -> Moves:
        for count in range(1, len(self.waves)):
            self._excess(self.hard, self._through(count), hard=True)
        excess = [*self._misfits(), *self._excess(self.hard, self.flows, hard=True)]
        self._limit_starts()
        soft = [self._excess(tier, self.flows, hard=False) for tier in self.soft]
        # Only arrivals count, so that no machine is moved for its own node's health.
        sick = self.arrivals.variables[self.nodes.critical[self.arrivals.rows]]
        critical: Terms = [(sick, 1)] if len(sick) else []
        if goal == "evacuate":
            aims, niceties = [], [critical, self.spares, excess, *soft]
        elif goal == "mend":
            # Locality chooses where the moves go, but is no reason for one more.
            levels = max(len(party.problem.levels) for party in self.parties)
            aims = [excess, critical, *soft[levels:]]
            niceties = [self._early(), self.spares, *soft[:levels]]
        else:
            aims, niceties = [excess, critical], [self._early(), self.spares, *soft]
        for cost in filter(None, aims):
            if not self._minimise(cost).proven:
                raise OutOfTime  # Most of the moves found so far may be needless.
        values, proven = self._minimise([(self.arrivals.variables, 1 if aims else -1)])
        if values is None:
            raise OutOfTime
        if proven and values[self.arrivals.variables].any():
            values = self._refined(values, niceties)
        return Moves(list(filter(None, self._moves(values))), proven)

    def _refined(self, values: Ints, costs: list[Terms]) -> Ints:
        """As good for the goal, and on better nodes. The latter gets only a little time."""
        each = zip(self.parties, self.flows, strict=True)
        merit = np.concatenate([party.merit[flow.arrivals.rows] for party, flow in each])
        with suppress(OutOfTime):
            for cost in filter(None, costs):
                better, _ = self._minimise(cost)
                values = values if better is None else better
            self.limit.shorten(_NICETY_SECONDS)
            better, _ = self.program.maximise(self.arrivals.variables, merit, _MERIT_GAP)
            values = values if better is None else better
        return values

    def _flow(self, party: Party, rows: Ints) -> Flow:
        room = np.minimum(party.slots[rows], len(party.cohort.machines))
        held = ints(map(len, party.machines.values()))
        arrivals = Cells(self.program.variables(room), rows, room)
        departures = Cells(self.program.variables(held), ints(party.machines), held)
        self.program.constrain((arrivals.variables, 1), (departures.variables, -1), least=0, most=0)
        return Flow(arrivals, departures)

    def _through(self, count: int) -> list[Flow]:
        """Each party's flow in the first so many waves together."""
        return [_sum(flows) for flows in zip(*self.waves[:count], strict=True)]

    def _holding(self) -> Iterator[Flow]:
        """For each wave, who has arrived once it begins, and who had left before."""
        for count in range(len(self.waves)):
            arrived = _sum(self._through(count + 1))
            left = _sum(self._through(count)).departures if count else None
            yield Flow(arrived.arrivals, left or arrived.departures.where(ints([])))

    def _early(self) -> Terms:
        """Only a move that another needs goes before the last wave, so there are few waves."""
        earlier = enumerate(reversed(self.waves[:-1]), 1)
        return [(_sum(wave).arrivals.variables, lead) for lead, wave in earlier]

    def _reuse_nodes(self, freed: Freed) -> None:
        """The parties are of one set, so each machine that has left makes room for one more."""
        held = np.zeros(len(self.nodes), dtype=np.int64)
        for party in self.parties:
            held[ints(party.machines)] += ints(map(len, party.machines.values()))
        for flow in self.flows:
            for _, own in flow.departures.by(np.arange(len(held))):
                self.program.constrain((own.variables, 1), most=int(own.highest[0]))
        problem = self.parties[0].problem
        homes = (
            problem.request.snapshot.machine(m).node for c in problem.cohorts for m in c.machines
        )
        present = np.bincount(ints(self.nodes.rows[home or ""] for home in homes), None, len(held))
        # Below 0 on a node that holds more than it should.
        room = np.where(problem.slots > 0, problem.slots, np.minimum(freed.slots - present, 0))
        reusable = (freed.slots > 0) & (held > 0)
        for row, own in self.arrivals.where(~reusable[self.arrivals.rows]).by(np.arange(len(held))):
            self.program.constrain((own.variables, 1), most=int(problem.slots[row]))
        for arrived, left in self._holding():
            for row, own in arrived.where(reusable[arrived.rows]).by(np.arange(len(held))):
                gain: Terms = [(own.variables, 1), (left.variables[left.rows == row], -1)]
                if room[row] < 0:
                    gain.append((any_of(self.program, own, self.movers), -int(room[row])))
                self.program.constrain(*gain, most=max(int(room[row]), 0))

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

    def _limit_starts(self) -> None:
        """Hold the nodes that get a first machine to the power limits, and to node groups' room."""
        for rule, _ in self.hard:
            if isinstance(rule, Intake):
                opened = self._opened(self.arrivals.where(rule.pools[self.arrivals.rows] > 0))
                encode_intake(self.program, rule, opened)
                self.spares = [(opened.variables, 1)]
            elif isinstance(rule, PowerCap) and self.freed and self.freed.watts.any():
                self._reuse_watts(rule, self.freed.watts)
            elif isinstance(rule, PowerCap):
                starting = self.arrivals.where(rule.added_watts[self.arrivals.rows] > 0)
                encode_power(self.program, rule, self._opened(starting))

    def _opened(self, arrivals: Cells) -> Cells:
        slots = np.bincount(arrivals.rows, arrivals.highest, len(self.nodes))
        return openings(self.program, arrivals, slots.astype(np.int64), self.movers)

    def _reuse_watts(self, rule: PowerCap, freed_watts: Ints) -> None:
        """The machines are exclusive, so an arrival starts a node and a departure stops one."""
        feeds, watts = rule.feeds[rule.domains.codes], rule.added_watts + freed_watts
        holding = list(self._holding())
        for supply in np.unique(feeds[self.arrivals.rows]).tolist():
            headroom = rule.max_watts - int(rule.drawn_watts[supply])
            fed = np.any(feeds == supply, axis=1)
            for arrived, left in holding if supply >= 0 and headroom >= 0 else ():
                on, off = arrived.where(fed[arrived.rows]), left.where(fed[left.rows])
                terms = (on.variables, watts[on.rows]), (off.variables, -freed_watts[off.rows])
                self.program.constrain(*terms, most=headroom)

    def _misfits(self) -> Iterator[tuple[Ints, Ints | int]]:
        for party, flow in zip(self.parties, self.flows, strict=True):
            request = party.problem.request
            filters = fit_filters(request.snapshot, request.machine_set)
            yield from flow.gain(~passing(self.nodes, filters))

    def _excess(self, bindings: list[Binding], flows: list[Flow], *, hard: bool) -> Terms:
        terms: Terms = []
        for rule, bound in bindings:
            if not isinstance(rule, PowerCap | Intake):
                flow = _sum([flows[index] for index in bound])
                terms += excess_of(self.program, rule, flow, self.movers, hard=hard)
        return terms

    def _minimise(self, cost: Terms) -> Solution:
        """Later costs are minimised without giving up anything of this one."""
        each = [np.full(len(variables), factor) for variables, factor in cost]
        variables, places = np.unique(np.concatenate([v for v, _ in cost]), return_inverse=True)
        factors = np.bincount(places, np.concatenate(each), len(variables)).astype(np.int64)
        values, proven = self.program.maximise(variables, -factors.astype(np.float64), 0.5)
        if values is not None and self.limit.seconds_left > 0:
            self.program.constrain((variables, factors), most=int(factors @ values[variables]))
        return Solution(values, proven)

    def _moves(self, values: Ints) -> Iterator[dict[str, str]]:
        """Each wave's. Of a node's machines, the highest numbers leave first."""
        leaving = [
            {row: reversed(names) for row, names in p.machines.items()} for p in self.parties
        ]
        for wave in self.waves:
            moves: dict[str, str] = {}
            for names, flow in zip(leaving, wave, strict=True):
                come, go = (
                    Counter[int](np.repeat(cells.rows, values[cells.variables]).tolist())
                    for cells in flow
                )
                going = (name for row, n in (go - come).items() for name in islice(names[row], n))
                targets = (self.nodes.names[row] for row in (come - go).elements())
                moves.update(zip(going, targets, strict=True))
            yield moves


def _sum(flows: Sequence[Flow]) -> Flow:
    return Flow(joined([f.arrivals for f in flows]), joined([f.departures for f in flows]))
