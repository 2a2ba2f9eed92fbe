"""The closest arrangement where other rules, or other sets, cross the tree of a locality."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ..columns import Ints, ints
from ..constraints.locality import FewDomains
from ..constraints.problem import Placement
from .joint_solver import Ask, JointModel
from .program import OutOfTime, TimeLimit
from .solver import any_of


class _Price(NamedTuple):
    """What it costs one set to be in each domain of one level."""

    ask: int
    level: FewDomains
    costs: Ints


def draw_together(asks: Sequence[Ask], known: list[Placement], limit: TimeLimit) -> list[Placement]:
    """Returns the closest placements that are found in the time.

    Some set must have a locality. The `known` placements meet the asks, and stand unless others
    are closer.
    """
    aims, found = list(_aims(asks)), [known]
    if limit.seconds_left > 0:
        limit.start()
        with suppress(OutOfTime):
            for placements in _minimise(JointModel(asks, limit, closely=True), aims):
                found.append(placements)

    def distance(placements: list[Placement]) -> list[int]:
        rows = [[row for cohort in placement for row in cohort] for placement in placements]
        return [
            sum(int(costs @ (level.domains.count(rows[ask]) > 0)) for ask, level, costs in aim)
            for aim in aims
        ]

    return min(found, key=distance)


def _aims(asks: Sequence[Ask]) -> Iterator[list[_Price]]:
    """Yields the new domains of each level, widest first; their room, narrowest first."""
    by_height: dict[int, list[_Price]] = {}
    rooms: dict[bool, list[_Price]] = {}
    for index, (problem, _, _) in enumerate(asks):
        slots = problem.slots * np.logical_or.reduce(problem.open_nodes)
        for height, level in enumerate(reversed(problem.levels)):
            new = (level.counts == 0).astype(np.int64)
            by_height.setdefault(height, []).append(_Price(index, level, new))
            room = _Price(index, level, new * level.domains.total(slots))
            rooms.setdefault(height > 0, []).append(room)
    yield from reversed(by_height.values())
    yield from rooms.values()


def _minimise(model: JointModel, aims: list[list[_Price]]) -> Iterator[list[Placement]]:
    """Yields the best for each aim in turn, without giving up anything of those before it."""
    program = model.program
    in_use: dict[FewDomains, tuple[Ints, Ints]] = {}
    for ask in model.asks:
        for level in ask.problem.levels:
            domains = dict(model.cells_of(ask).by(level.domains.codes))
            switches = ints(any_of(program, own, ask.most)[0] for own in domains.values())
            in_use[level] = ints(domains), switches
    for aim in aims:
        variables = np.concatenate([in_use[price.level][1] for price in aim])
        costs = np.concatenate([price.costs[in_use[price.level][0]] for price in aim])
        values, proven = program.maximise(variables, -costs.astype(np.float64), 0.5)
        if values is not None:
            yield model.placements(values)
        if values is None or not proven:
            return
        program.constrain((variables, costs), most=int(costs @ values[variables]))
