"""Places the machines of several sets together: greedy first, then one exact search for all."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..columns import Ints
from ..constraints.problem import Placement, Problem, size_of
from ..constraints.rules import TeamQuota
from .bounds import upper_bound
from .critical import fewest_on_critical
from .greedy import place_greedily
from .joint_solver import Ask, solve_together
from .ledger import Ledger
from .placement import nicety
from .program import TimeLimit


class JointPlacement(NamedTuple):
    fits: bool | None
    """True if every machine has a node, False if no arrangement has, None if the time ran out."""
    assign: dict[str, str]
    """The node of each machine if `fits`, and otherwise empty."""


def place_together(problems: Sequence[Problem], limit: TimeLimit) -> JointPlacement:
    """Finds nodes for all machines of all `problems` at once, or proves that there are none.

    Each problem is one set's, from `pose`, and all are posed on the same state of one snapshot,
    which is not changed. They may be narrowed with `within`, or borrow spares. The sets compete for
    nodes, resources and watts, and a group that spans several counts the machines of all. An
    `Intake` rule of the same name in several problems is one rule.

    Every hard rule holds, and the order of the problems does not change whether they fit. Soft
    rules and policies guide the choice of nodes, but are not optimised. The solver is loaded only
    when a greedy pass and the bounds leave the question open. Raises PluginError.
    """
    asks = [Ask(problem, problem.wanted, problem.wanted) for problem in problems]
    if any(upper_bound(problem) < problem.wanted for problem in problems) or overfull(asks):
        return JointPlacement(False, {})
    placements = _one_after_another(problems) if problems else []
    if placements is None:
        placements, proven = solve_together(asks, limit)
        if placements is None:
            return JointPlacement(False if proven else None, {})
    if problems:
        placements = fewest_on_critical(problems, placements, nicety(limit))
    assign: dict[str, str] = {}
    for problem, placement in zip(problems, placements, strict=True):
        assign |= problem.assignment(placement)
    return JointPlacement(True, assign)


def overfull(asks: Sequence[Ask]) -> bool:
    """Says whether the nodes that are open to the sets, or their teams, are too few or small."""
    whole = [ask for ask in asks if ask.problem.request.demand.exclusive]
    shared = [ask for ask in asks if not ask.problem.request.demand.exclusive]
    if whole and sum(ask.least for ask in whole) > _open_rows(whole).size:
        return True
    needed = Counter[str]()
    for ask in whole:
        for quota in (rule for rule in ask.problem.rules if isinstance(rule, TeamQuota)):
            needed[quota.team] += ask.least
            if needed[quota.team] > quota.room:
                return True
    for resource in {name for ask in shared for name in ask.problem.request.demand.resources}:
        users = [ask for ask in shared if resource in ask.problem.request.demand.resources]
        asked = sum(ask.least * ask.problem.request.demand.resources[resource] for ask in users)
        if asked > users[0].problem.request.nodes.free(resource)[_open_rows(users)].sum():
            return True
    return False


def _open_rows(asks: Sequence[Ask]) -> Ints:
    masks = [mask for ask in asks for mask in ask.problem.open_nodes]
    return np.flatnonzero(np.logical_or.reduce(masks))


def _one_after_another(problems: Sequence[Problem]) -> list[Placement] | None:
    """Returns greedy's placements, if it places every machine."""
    placements: list[Placement] = []
    ledger = Ledger(problems[0].request.nodes)
    for problem in problems:
        placements.append(place_greedily(ledger.remaining(problem)))
        if size_of(placements[-1]) < problem.wanted:
            return None
        ledger.enter(problem, placements[-1])
    return placements
