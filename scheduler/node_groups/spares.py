"""The fewest spare nodes that let a set's pending machines be placed, and who takes each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..columns import Ints, Mask, combined
from ..constraints.problem import Placement, Problem, pose, size_of
from ..constraints.rules import Even, Intake
from ..search.bounds import upper_bound
from ..search.greedy import place_greedily
from ..search.placement import best_placement
from ..search.program import TimeLimit
from ..search.solver import solve
from ..snapshot import Snapshot


class Offer(NamedTuple):
    """What one group could take."""

    group: str
    spares: Mask
    room: int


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
    intake = _intake(offers, np.flatnonzero(borrowed), problem.slots)
    placement, _ = best_placement(
        _with(problem, intake), limit, all_or_nothing=machine_set.all_or_nothing
    )
    placement = _on_fewest(problem, intake, placement, limit)
    takers = _takers(offers, _spares_in(placement, intake))
    names = problem.request.nodes.names
    return Borrowing(problem.assignment(placement), {names[row]: g for row, g in takers.items()})


def _intake(offers: Sequence[Offer], rows: Ints, slots: Ints) -> Intake:
    offered = np.array([offer.spares for offer in offers])
    kinds = combined(offered.astype(np.int64), rows)
    _, first, codes = np.unique(kinds, return_index=True, return_inverse=True)
    pools = np.zeros(len(slots), dtype=np.int64)
    pools[rows] = codes + 1
    rooms = np.array([offer.room for offer in offers])
    return Intake(
        name="max_size",
        pools=pools,
        takers=np.vstack([np.zeros(len(offers), np.bool_), offered[:, rows[first]].T]),
        rooms=rooms,
        limit=int(rooms.sum()),
        cost=1 + slots.max() - slots,
    )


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


def _takers(offers: Sequence[Offer], rows: list[int]) -> dict[int, str]:
    """A group for each row. Where pools overlap, a full group hands one of its nodes on."""
    held: dict[str, list[int]] = {offer.group: [] for offer in offers}

    def seat(row: int, asked: set[str]) -> bool:
        willing = [each for each in offers if each.spares[row] and each.group not in asked]
        asked.update(each.group for each in willing)
        for offer in sorted(willing, key=lambda each: len(held[each.group]) >= each.room):
            own = held[offer.group]
            if len(own) >= offer.room:
                handed = next((other for other in own if seat(other, asked)), None)
                if handed is None:
                    continue
                own.remove(handed)
            own.append(row)
            return True
        return False

    for row in rows:
        seat(row, set())
    return {row: group for group, own in held.items() for row in own}
