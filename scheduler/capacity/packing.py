"""The most machines of several sets that fit together, whichever nodes their policies prefer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..columns import Mask
from ..constraints.intake import Offer, intake_of
from ..constraints.locality import Segments
from ..constraints.problem import Placement, Problem, size_of
from ..constraints.rules import Rule
from ..search.bounds import upper_bound
from ..search.greedy import place_greedily
from ..search.joint import overfull
from ..search.joint_solver import Ask, solve_together
from ..search.ledger import Ledger
from ..search.program import TimeLimit
from .first_fit import first_fit


class Packing(NamedTuple):
    placements: list[Placement] | None
    """The best found that gives each set the least that it asks."""
    proven: bool
    """None places more; or, without placements, none places enough."""
    most: int
    """None places more than this."""

    @property
    def size(self) -> int:
        return sum(map(size_of, self.placements or ()))


def bare(problem: Problem) -> Problem:
    """Without its soft rules and scores, but for the levels that guide greedy to whole segments."""
    segmented = any(isinstance(rule, Segments) for rule in problem.rules)
    levels: list[list[Rule]] = [[level] for level in problem.levels if segmented]
    return replace(problem, preferences=levels, scorers=[])


def offered(offers: Sequence[Offer]) -> Mask | None:
    return np.logical_or.reduce([offer.spares for offer in offers]) if offers else None


def within_max_size(problems: list[Problem], offers: Sequence[Offer]) -> list[Problem]:
    """Holds problems that were posed on these spares to the room that their groups have."""
    spares = offered(offers)
    if spares is None or all(offer.room >= offer.spares.sum() for offer in offers):
        return problems
    slots = np.max([problem.slots for problem in problems], axis=0)
    intake = intake_of(offers, np.flatnonzero(spares), slots)
    return [
        replace(each, rules=[*each.rules, intake], preferences=[[intake], *each.preferences])
        for each in problems
    ]


def pack(asks: Sequence[Ask], limit: TimeLimit) -> Packing:
    """Each set may have all its machines. The solver runs only if greedy and the bounds differ."""
    wanted = sum(ask.most for ask in asks)
    order = sorted(range(len(asks)), key=lambda index: -asks[index].least / asks[index].most)
    quick = first_fit([ask.problem for ask in asks])
    best = quick or _greedily(asks, order)
    short = {index for index in order if size_of(best[index]) < asks[index].most}
    if not short:
        return Packing(best, True, wanted)
    enough, size = _suffices(asks, best), sum(map(size_of, best))
    # On a full cluster, counting the open nodes is proof enough, and much cheaper than the bounds.
    bounds = [_room(ask.problem) if i in short else ask.most for i, ask in enumerate(asks)]
    if enough and size == _most_in_all(asks, bounds):
        return Packing(best, True, size)
    for index in short:
        bounds[index] = bounds[index] and upper_bound(asks[index].problem)
    if not enough and (
        any(b < a.least for b, a in zip(bounds, asks, strict=True)) or overfull(asks)
    ):
        return Packing(None, True, 0)
    most = _most_in_all(asks, bounds)
    found = Packing(best if enough else None, False, most)
    if found.size < most and (quick or len(asks) > 1):
        # Those that came short go first, in case the others took what only they can use.
        again = _greedily(asks, sorted(order, key=lambda index: index not in short))
        if _suffices(asks, again) and sum(map(size_of, again)) > found.size:
            found = found._replace(placements=again)
    if found.placements is not None and found.size == most:
        return found._replace(proven=True)
    placements, proven = solve_together(asks, limit)
    solved = Packing(placements, proven, most)
    if placements is None or solved.size < found.size:
        solved = found._replace(proven=proven)
    return solved._replace(most=solved.size) if proven else solved


def _room(problem: Problem) -> int:
    return min(problem.wanted, int(problem.slots[np.logical_or.reduce(problem.open_nodes)].sum()))


def _greedily(asks: Sequence[Ask], order: Sequence[int]) -> list[Placement]:
    ledger, found = Ledger(asks[0].problem.request.nodes), dict[int, Placement]()
    for index in order:
        problem = asks[index].problem
        found[index] = place_greedily(ledger.remaining(problem))
        if len(found) < len(asks):
            ledger.enter(problem, found[index])
    return [found[index] for index in range(len(asks))]


def _suffices(asks: Sequence[Ask], placements: Sequence[Placement]) -> bool:
    return all(size_of(each) >= ask.least for ask, each in zip(asks, placements, strict=True))


def _most_in_all(asks: Sequence[Ask], bounds: Sequence[int]) -> int:
    """Machines that take a whole node each cannot outnumber the nodes that are open to them."""
    whole = [index for index, ask in enumerate(asks) if ask.problem.request.demand.exclusive]
    masks = [mask for index in whole for mask in asks[index].problem.open_nodes]
    nodes = int(np.count_nonzero(np.logical_or.reduce(masks))) if masks else 0
    return sum(bounds) - max(0, sum(bounds[index] for index in whole) - nodes)
