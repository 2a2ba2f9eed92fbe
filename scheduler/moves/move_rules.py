"""Rules as parts of an integer program in which machines leave nodes as well as arrive.

Each rule gives its excess: how far the final arrangement is from keeping it. A hard rule is also
bound not to get worse.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..columns import MISSING, Ints, Mask, ints
from ..constraints.locality import FewDomains, Segments
from ..constraints.rules import (
    Apart,
    Disjoint,
    DomainRule,
    Even,
    FewNodes,
    NodeChoice,
    PowerCap,
    Rule,
    Together,
)
from ..search.program import Program
from ..search.solver import Cells

Terms: TypeAlias = list[tuple[Ints, Ints | int]]
"""A sum of variables, each with its factor."""


class Flow(NamedTuple):
    """How many of some machines arrive on each node, and how many leave."""

    arrivals: Cells
    departures: Cells

    def gain(self, nodes: Mask) -> Terms:
        """The net change on these nodes together."""
        arriving, leaving = (cells.variables[nodes[cells.rows]] for cells in self)
        return [(arriving, 1), (leaving, -1)]

    def gains(self, codes: Ints) -> dict[int, Terms]:
        """The net change for each code that can have one."""
        found: dict[int, Terms] = {}
        for cells, sign in ((self.arrivals, 1), (self.departures, -1)):
            for code, own in cells.by(codes):
                found.setdefault(code, []).append((own.variables, sign))
        return found


def targets_of(rule: Rule) -> Mask | bool:
    """The nodes that a hard rule does not exclude, whoever leaves."""
    if isinstance(rule, DomainRule):
        return rule.domains.codes != MISSING
    return rule.admits() if isinstance(rule, NodeChoice | PowerCap) else True


def excess_of(program: Program, rule: Rule, flow: Flow, movers: int, *, hard: bool) -> Terms:
    """Up to a constant. At most `movers` machines move."""
    if isinstance(rule, NodeChoice):
        return flow.gain(~rule.mask)
    if isinstance(rule, FewNodes):
        return _few_nodes(program, rule, flow, movers)
    assert isinstance(rule, DomainRule)
    gains = flow.gains(rule.domains.codes)
    unlabelled = gains.pop(MISSING, [])
    if isinstance(rule, Together):
        return _together(program, rule, gains, movers, hard)
    if isinstance(rule, Segments):
        return _segments(program, rule, rule.size, gains, movers, hard)
    if isinstance(rule, FewDomains):
        return _segments(program, rule, int(rule.counts.max()) + movers, gains, movers, hard)
    if isinstance(rule, Disjoint):
        by_supply: dict[int, Terms] = {}
        for code, gain in gains.items():
            for supply in rule.feeds[code][rule.feeds[code] >= 0].tolist():
                by_supply.setdefault(supply, []).extend(gain)
        return [*unlabelled, *_apart(program, rule.limit - rule.loads, by_supply, movers, hard)]
    if isinstance(rule, Apart):
        return [*unlabelled, *_apart(program, rule.limit - rule.counts, gains, movers, hard)]
    assert isinstance(rule, Even)
    return unlabelled + _even(program, rule, gains, movers, hard)


def _apart(
    program: Program, rooms: Ints, gains: dict[int, Terms], movers: int, hard: bool
) -> Iterator[tuple[Ints, int]]:
    for code, gain in gains.items():
        room = int(rooms[code])
        if hard and room >= 0:
            program.constrain(*gain, most=room)
        else:
            over = program.variables([max(0, -room) + (0 if hard else movers)])
            program.constrain(*gain, (over, -1), most=room)
            yield over, 1


def _segments(
    program: Program, rule: DomainRule, size: int, gains: dict[int, Terms], movers: int, hard: bool
) -> Terms:
    """The segments that are begun. With a size that no count reaches, the domains in use."""
    if not gains:
        return []
    counts = rule.counts[ints(gains)]
    begun = program.variables(-(-(counts + movers) // size))
    for index, gain in enumerate(gains.values()):
        program.constrain(*gain, (begun[[index]], -size), most=-int(counts[index]))
    if hard:
        program.constrain((begun, 1), most=int((-(-counts // size)).sum()))
    return [(begun, 1)]


def _together(
    program: Program, rule: Together, gains: dict[int, Terms], movers: int, hard: bool
) -> Terms:
    """One domain is the home. Only it may gain, and whoever is outside it is in excess."""
    if len(rule.counts) == 1:
        return []
    fullest = int(rule.counts[1:].argmax()) + 1
    gains = {fullest: [], **gains}
    highest = rule.counts[ints(gains)] + movers
    homes, at_home = program.variables([1] * len(gains)), program.variables(highest)
    program.constrain((homes, 1), most=1)
    for index, (code, gain) in enumerate(gains.items()):
        home, members = homes[[index]], at_home[[index]]
        program.constrain(*gain, (members, -1), least=-int(rule.counts[code]))
        program.constrain((members, 1), (home, -int(highest[index])), most=0)
        if hard:
            program.constrain(*gain, (home, -movers), most=0)
    if hard:
        program.constrain((at_home, 1), least=int(rule.counts[fullest]))
    return [(at_home, -1)]


def _even(program: Program, rule: Even, gains: dict[int, Terms], movers: int, hard: bool) -> Terms:
    fixed = rule.eligible.copy()
    fixed[ints(gains)] = False
    fullest = int(rule.counts[rule.eligible].max(initial=0))
    most = fullest + movers
    floor = program.variables([0 if rule.anchored else int(rule.counts[fixed].min(initial=most))])
    ceiling = program.variables([most], lowest=int(rule.counts[fixed].max(initial=0)))
    for code, gain in gains.items():
        if rule.eligible[code]:
            program.constrain(*gain, (floor, -1), least=-int(rule.counts[code]))
            program.constrain(*gain, (ceiling, -1), most=-int(rule.counts[code]))
    over = program.variables([max(0, fullest - rule.floor - rule.max_skew) if hard else most])
    program.constrain((ceiling, 1), (floor, -1), (over, -1), most=rule.max_skew)
    return [(over, 1)]


def _few_nodes(program: Program, rule: FewNodes, flow: Flow, movers: int) -> Terms:
    gains = flow.gains(np.arange(len(rule.counts)))
    used = program.variables([1] * len(gains))
    for index, (row, gain) in enumerate(gains.items()):
        count = int(rule.counts[row])
        program.constrain(*gain, (used[[index]], -count - movers), most=-count)
    now = int(np.count_nonzero(rule.counts))
    fixed = now - int(np.count_nonzero(rule.counts[ints(gains)]))
    over = program.variables([max(0, now - rule.limit)])
    program.constrain((used, 1), (over, -1), most=rule.limit - fixed)
    return [(over, 1)]
