"""Keeps machines off critical nodes, as far as the hard rules allow.

Health is no rule, so it never makes a placed machine move. It only narrows where new ones go.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..columns import ints
from ..constraints.problem import Placement, Problem, size_of
from .joint_solver import Ask, JointModel
from .program import OutOfTime, TimeLimit


def on_critical(problem: Problem, placement: Placement) -> int:
    """Counts the machines that a placement puts on critical nodes."""
    critical = problem.request.nodes.critical
    return sum(int(critical[ints(rows)].sum()) for rows in placement if rows)


def narrowed(problem: Problem, placement: Sequence[list[int]] = ()) -> Problem:
    """Returns the problem without the critical nodes, but for those that `placement` uses."""
    closed = problem.request.nodes.critical.copy()
    closed[ints(row for rows in placement for row in rows)] = False
    return replace(problem, slots=problem.slots * ~closed) if closed.any() else problem


def fewest_on_critical(
    problems: Sequence[Problem], known: list[Placement], limit: TimeLimit
) -> list[Placement]:
    """Returns placements of the `known` sizes with the fewest on critical nodes found in time."""

    def count(placements: list[Placement]) -> int:
        return sum(map(on_critical, problems, placements))

    sizes = list(map(size_of, known))
    healthy = ~problems[0].request.nodes.critical
    unavoidable = sum(
        max(size - int(problem.slots[healthy].sum()), 0)
        for problem, size in zip(problems, sizes, strict=True)
    )
    if count(known) <= unavoidable or limit.seconds_left <= 0:
        return known
    limit.start()
    with suppress(OutOfTime):
        model = JointModel(list(map(Ask, problems, sizes, sizes)), limit)
        variables = model.everyone.variables[~healthy[model.everyone.rows]]
        values, _ = model.program.maximise(variables, np.full(len(variables), -1.0), 0.5)
        if values is not None:
            return min(known, model.placements(values), key=count)
    return known
