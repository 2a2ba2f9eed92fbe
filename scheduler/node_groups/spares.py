"""The fewest spare nodes that let a set's pending machines be placed, and who takes each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..constraints.intake import Offer, intake_of, takers_of
from ..constraints.problem import Placement, Problem, pose, size_of
from ..constraints.rules import Even, Intake
from ..search.bounds import upper_bound
from ..search.critical import narrowed
from ..search.greedy import place_greedily
from ..search.placement import best_placement
from ..search.program import TimeLimit
from ..search.solver import solve
from ..snapshot import Snapshot


class Borrowing(NamedTuple):
    assign: dict[str, str]
    """The node of each machine that gets one."""
    taken: dict[str, str]
    """The group of each spare node among those."""


def borrow(
    snapshot: Snapshot, set_name: str, offers: Sequence[Offer], limit: TimeLimit
) -> Borrowing:
    """Place as many as can be, on as few spares as will do. Earlier offers are used first."""
    machine_set = snapshot.sets[set_name]
    pending = [machine for machine in snapshot.replicas_of(set_name) if machine.node is None]
    if not pending:
        return Borrowing({}, {})
    borrowed = np.logical_or.reduce([offer.spares for offer in offers]) if offers else None
    problem = pose(snapshot, machine_set, pending, borrowed)
    if borrowed is None or not problem.slots[borrowed].any():
        placement, _ = best_placement(problem, limit, all_or_nothing=machine_set.all_or_nothing)
        return Borrowing(problem.assignment(placement), {})
    intake = intake_of(offers, np.flatnonzero(borrowed), problem.slots)
    placement, _ = best_placement(
        _with(problem, intake), limit, all_or_nothing=machine_set.all_or_nothing
    )
    placement = _on_fewest(narrowed(problem, placement), intake, placement, limit)
    takers = takers_of(offers, _spares_in(placement, intake))
    names = problem.request.nodes.names
    return Borrowing(problem.assignment(placement), {names[row]: g for row, g in takers.items()})


def _with(problem: Problem, intake: Intake) -> Problem:
    rules, preferences = [*problem.rules, intake], [[intake], *problem.preferences]
    return replace(problem, rules=rules, preferences=preferences)


def _spares_in(placement: Placement, intake: Intake) -> list[int]:
    return sorted({row for rows in placement for row in rows if intake.pools[row]})


def _on_fewest(
    problem: Problem, intake: Intake, placement: Placement, limit: TimeLimit
) -> Placement:
    """As many machines. It bisects on the number of spares, from what room alone demands."""
    machines, enough = size_of(placement), len(_spares_in(placement, intake))
    if not enough:
        return placement
    # A spread is left out, since machines on spares let other domains hold more.
    others = [rule for rule in problem.rules if not isinstance(rule, Even)]
    lack = machines - upper_bound(problem.under([*others, replace(intake, limit=0)]))
    holding = np.cumsum([0, *np.sort(problem.slots[intake.pools > 0])[::-1][:enough]])
    least = int(np.searchsorted(holding, lack))
    while least < enough:
        middle = (least + enough) // 2
        stricter = _with(problem, replace(intake, limit=middle))
        found: Placement | None = None
        if upper_bound(stricter) >= machines:
            found = place_greedily(stricter)
            if size_of(found) < machines:
                found = solve(stricter, machines, machines, limit).placement
        if found is None:
            least = middle + 1
        else:
            placement, enough = found, len(_spares_in(found, intake))
    return placement
