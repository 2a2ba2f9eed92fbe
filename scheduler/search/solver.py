"""The exact search: all hard rules together, as an integer program.

Nodes that no rule tells apart are merged into a class, and a variable counts the machines of one
cohort in one class. Greedy then picks the nodes within each class.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...models.fields import NODE_KEY
from ..columns import Floats, Ints, Mask, combined, ints, runs
from ..constraints.locality import Segments
from ..constraints.problem import Placement, Problem
from ..constraints.rules import (
    Apart,
    Disjoint,
    DomainRule,
    Even,
    FewNodes,
    Intake,
    NodeChoice,
    PowerCap,
    Rule,
    Together,
)
from .greedy import Quota, merit_of, place_greedily
from .program import OutOfTime, Program, TimeLimit

_MERIT_GAP = 0.05
"""How far from the best scores, per machine, the solver may stop."""


class Outcome(NamedTuple):
    placement: Placement | None
    proven: bool
    """No arrangement places more; or, without a placement, none places enough."""


class Cells(NamedTuple):
    """Variables, each with a node that stands for its class, and its upper bound."""

    variables: Ints
    rows: Ints
    highest: Ints

    def where(self, chosen: Ints | Mask) -> "Cells":
        return Cells(self.variables[chosen], self.rows[chosen], self.highest[chosen])

    def by(self, column: Ints) -> Iterator[tuple[int, "Cells"]]:
        for positions in runs(column[self.rows]):
            yield int(column[self.rows[positions[0]]]), self.where(positions)


def solve(
    problem: Problem, least: int, most: int, limit: TimeLimit, *, by_merit: bool = False
) -> Outcome:
    """Place between `least` and `most` machines: as many as fit, or else the best by merit."""
    if not any(mask.any() for mask in problem.open_nodes):
        return Outcome(None, proven=True)
    if limit.seconds_left <= 0:
        return Outcome(None, proven=False)
    limit.start()
    try:
        return _solve(Program(limit), problem, least, most, by_merit)
    except OutOfTime:
        return Outcome(None, proven=False)


def _solve(program: Program, problem: Problem, least: int, most: int, by_merit: bool) -> Outcome:
    rows = np.flatnonzero(np.logical_or.reduce(problem.open_nodes))
    merit = merit_of(problem.request, problem.scorers, rows)
    rules = [rule for rule in problem.rules if not _is_met_by_masks(rule, problem.slots)]
    members = _classes(problem, rules, rows[np.argsort(-merit[rows], kind="stable")], most)
    leaders = ints(nodes[0] for nodes in members)
    room = ints(min(most, int(problem.slots[nodes].sum())) for nodes in members)

    cohorts: list[Cells] = []
    for cohort, mask in zip(problem.cohorts, problem.open_nodes, strict=True):
        highest = np.minimum(room, len(cohort.machines)) * mask[leaders]
        cohorts.append(Cells(program.variables(highest), leaders, highest))
        program.constrain((cohorts[-1].variables, 1), most=len(cohort.machines))
    everyone = joined(cohorts)
    program.constrain((everyone.variables, 1), least=least, most=most)
    if len(cohorts) > 1:
        for index, capacity in enumerate(room.tolist()):
            program.constrain((everyone.variables[index :: len(room)], 1), most=capacity)
    opened = partial(openings, program, slots=problem.slots, most=most)
    for rule in rules:
        bound = [cells for cells, c in zip(cohorts, problem.cohorts, strict=True) if c.obeys(rule)]
        encode(program, rule, joined(bound), opened, most)

    gains: Floats = merit[everyone.rows] if by_merit else np.ones(len(everyone.rows))
    gap = _MERIT_GAP * most if by_merit else 0.5
    values, proven = program.maximise(everyone.variables, gains, gap)
    if values is None:
        return Outcome(None, proven)
    classes = np.full(len(merit), len(members))  # One more class, given nothing, for the rest.
    for index, nodes in enumerate(members):
        classes[nodes] = index
    quotas = [Quota(classes, np.append(values[cells.variables], 0)) for cells in cohorts]
    return Outcome(place_greedily(problem, quotas), proven)


def joined(parts: list[Cells]) -> Cells:
    return Cells(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _is_met_by_masks(rule: Rule, slots: Ints) -> bool:
    one_each = isinstance(rule, Apart) and rule.key == NODE_KEY and slots.max() <= 1
    return one_each or isinstance(rule, NodeChoice)


def _classes(problem: Problem, rules: list[Rule], rows: Ints, most: int) -> list[Ints]:
    """`rows`, which come best first, divided into classes."""
    signature = [column for rule in rules for column in rule.signature()]
    signature += (mask.astype(np.int64) for mask in problem.open_nodes)
    shared = problem.slots.max() > 1
    if not any(rule.key == NODE_KEY if isinstance(rule, DomainRule) else shared for rule in rules):
        return [rows[alike] for alike in runs(combined(signature, rows))]
    # Some rule looks at single nodes. Still, of like nodes no more than `most` can be used.
    kinds = runs(combined([*signature, problem.slots], rows))
    return [rows[[position]] for alike in kinds for position in alike[:most]]


def encode(
    program: Program, rule: Rule, cells: Cells, opened: Callable[[Cells], Cells], most: int
) -> None:
    """Holds `cells`, `most` machines in all, to a rule. `opened` counts the nodes that they use."""
    cells = cells.where(cells.highest > 0)
    if not len(cells.rows):
        return
    if isinstance(rule, Disjoint):
        room = rule.limit - rule.loads
        for supply, own in _by_supply(rule, cells):
            program.constrain((own.variables, 1), most=int(room[supply]))
    elif isinstance(rule, Segments):
        _encode_segments(program, rule, cells, most)
    elif isinstance(rule, Apart):
        for code, own in cells.by(rule.domains.codes):
            program.constrain((own.variables, 1), most=rule.limit - int(rule.counts[code]))
    elif isinstance(rule, Together):
        switches = [any_of(program, own, most) for _, own in cells.by(rule.domains.codes)]
        program.choose_one(np.concatenate(switches))
    elif isinstance(rule, Even):
        _encode_even(program, rule, cells, most)
    elif isinstance(rule, FewNodes):
        unused = opened(cells.where(rule.counts[cells.rows] == 0))
        program.constrain((unused.variables, 1), most=rule.room)
    elif isinstance(rule, PowerCap):
        encode_power(program, rule, opened(cells.where(rule.added_watts[cells.rows] > 0)))
    elif isinstance(rule, Intake):
        encode_intake(program, rule, opened(cells.where(rule.pools[cells.rows] > 0)))


def encode_intake(program: Program, rule: Intake, opened: Cells) -> None:
    program.constrain((opened.variables, 1), most=rule.limit)
    shares = program.variables((rule.takers * rule.rooms).ravel()).reshape(rule.takers.shape)
    for pool, own in opened.by(rule.pools):
        program.constrain((own.variables, 1), (shares[pool], -1), most=0)
    for group, room in enumerate(rule.rooms.tolist()):
        program.constrain((shares[:, group], 1), most=room)


def any_of(program: Program, cells: Cells, most: int) -> Ints:
    """A new variable that is 1 if `cells` get any machine."""
    switch = program.variables([1])
    capacity = min(most, int(cells.highest.sum()))
    program.constrain((cells.variables, 1), (switch, -capacity), most=0)
    return switch


def openings(program: Program, cells: Cells, slots: Ints, most: int) -> Cells:
    """Variables that count the nodes of `cells` that get any machine."""
    if slots.max() <= 1 or not len(cells.rows):
        return cells
    nodes = list(cells.by(np.arange(len(slots))))
    switches = np.concatenate([any_of(program, own, most) for _, own in nodes])
    return Cells(switches, ints(row for row, _ in nodes), np.ones_like(switches))


def _encode_even(program: Program, rule: Even, cells: Cells, most: int) -> None:
    gaining = {code: own for code, own in cells.by(rule.domains.codes) if rule.eligible[code]}
    stuck = rule.eligible.copy()
    stuck[ints(gaining)] = False
    highest = 0 if rule.anchored else int(rule.counts[stuck].min(initial=rule.floor + most))
    floor = program.variables([highest], lowest=rule.floor)
    for code, own in gaining.items():
        count = int(rule.counts[code])
        rise = (own.variables, 1), (floor, -1)
        ahead = count - rule.floor - rule.max_skew
        if ahead <= 0:
            program.constrain(*rise, least=-count, most=rule.max_skew - count)
        else:
            # Already too far ahead: it is held to the skew only if it gains.
            program.constrain(*rise, least=-count)
            gains = any_of(program, own, most)
            program.constrain(*rise, (gains, ahead), most=rule.max_skew - count + ahead)


def _encode_segments(program: Program, rule: Segments, cells: Cells, most: int) -> None:
    begun: list[Ints] = []
    lacking = rule.lacking
    for code, own in cells.by(rule.domains.codes):
        begun.append(program.variables([min(most, int(own.highest.sum())) // rule.size]))
        gain = [(own.variables, 1), (begun[-1], -rule.size)]
        if lacking[code]:
            gain.append((any_of(program, own, most), -int(lacking[code])))
        program.constrain(*gain, least=0, most=0)
    program.constrain((np.concatenate(begun), 1), most=rule.unbegun)


def encode_power(program: Program, rule: PowerCap, opened: Cells) -> None:
    for supply, own in _by_supply(rule, opened):
        headroom = rule.max_watts - int(rule.drawn_watts[supply])
        program.constrain((own.variables, rule.added_watts[own.rows]), most=headroom)


def _by_supply(rule: PowerCap | Disjoint, cells: Cells) -> Iterator[tuple[int, Cells]]:
    feeds = rule.feeds[rule.domains.codes[cells.rows]]
    positions, places = np.nonzero(feeds >= 0)
    supplies = feeds[positions, places]
    for same in runs(supplies):
        yield int(supplies[same[0]]), cells.where(positions[same])
