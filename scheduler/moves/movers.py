"""Which machines a search may move, and new nodes for as many of them as can have one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...models.placement import MachineFacts, Relocation, Stuck
from ..checker import why_unmovable
from ..constraints.filters import Filter
from ..constraints.intake import intake_of, offers_of
from ..constraints.problem import Problem, pose
from ..constraints.rules import Intake
from ..plugins.base import PluginError
from ..search.greedy import place_greedily
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from .move_solver import Moves, solve_moves
from .waves import check_wave, enter_groups, spares_taken

OUT_OF_TIME = "the solver ran out of time; a move may still be possible"


def relocate(
    snapshot: Snapshot,
    machines: Sequence[MachineFacts],
    limit: TimeLimit,
    targets: Filter | None = None,
) -> Moves:
    """One wave of the most moves, to the fewest critical nodes and spares. Greedy goes first."""

    def merit(moves: Mapping[str, str]) -> tuple[int, int, int]:
        critical = sum(snapshot.known_node(node).health == "critical" for node in moves.values())
        return len(moves), -critical, -len(spares_taken(snapshot, moves.values()))

    greedy = greedy_moves(snapshot, machines, targets)
    if check_wave(snapshot, greedy):
        greedy = {}
    if merit(greedy) == (len(machines), 0, 0):
        return Moves([greedy], proven=True)
    problems = problems_of(snapshot, machines, targets)
    exact = solve_moves(problems, "evacuate", limit)
    # Greedy took the machines that stay for gone, so of equal plans the solver's is the closer.
    closer = exact.proven and any(problem.levels for problem in problems)
    if merit(exact.moves) > merit(greedy) or (closer and merit(exact.moves) == merit(greedy)):
        return exact
    return Moves([greedy], exact.proven)


def problems_of(
    snapshot: Snapshot, machines: Iterable[MachineFacts], targets: Filter | None = None
) -> list[Problem]:
    """One for each set, on the spares that node groups offer too. Raises PluginError."""
    offers = offers_of(snapshot)
    offered = np.logical_or.reduce([offer.spares for offer in offers]) if offers else None
    problems = [
        pose(snapshot, snapshot.sets[own[0].machine_set], own, offered, moving=True)
        for own in _by_set(machines)
    ]
    if targets:
        problems = [problem.within(targets) for problem in problems]
    if offered is None or not problems:
        return problems
    slots = np.max([problem.slots for problem in problems], axis=0)
    intake = intake_of(offers, np.flatnonzero(offered), slots)
    return [replace(problem, rules=[*problem.rules, intake]) for problem in problems]


def greedy_moves(
    snapshot: Snapshot, machines: Sequence[MachineFacts], targets: Filter | None
) -> dict[str, str]:
    """As if all of them were new. It knows nothing of what they leave, so it must be checked."""
    moves: dict[str, str] = {}
    with snapshot.trial():
        snapshot.lift(machine.name for machine in machines)
        for own in _by_set(machines):
            (problem,) = problems_of(snapshot, own, targets)
            if intake := [rule for rule in problem.rules if isinstance(rule, Intake)]:
                problem = replace(problem, preferences=[[*intake], *problem.preferences])
            found = problem.assignment(place_greedily(problem))
            enter_groups(snapshot, spares_taken(snapshot, found.values()))
            snapshot.apply_moves(found)
            moves |= found
    return moves


def movable(
    snapshot: Snapshot, machines: Iterable[MachineFacts]
) -> tuple[list[MachineFacts], dict[str, str]]:
    """Those that a search may move, and why not each of the others."""
    movers: list[MachineFacts] = []
    reasons: dict[str, str] = {}
    failures: dict[str, str | None] = {}
    for machine in machines:
        if reason := why_unmovable(snapshot, machine.name):
            reasons[machine.name] = f"{machine.name} {reason}"
            continue
        if machine.machine_set not in failures:
            failures[machine.machine_set] = plugin_failure(snapshot, machine)
        if failure := failures[machine.machine_set]:
            reasons[machine.name] = failure
        else:
            movers.append(machine)
    return movers, reasons


def plugin_failure(snapshot: Snapshot, machine: MachineFacts) -> str | None:
    """Found by a trial, so that one set's broken plugin does not hold up the others."""
    try:
        greedy_moves(snapshot, [machine], None)
    except PluginError as error:
        return str(error)
    return None


def relocation_of(
    waves: Sequence[Mapping[str, str]], machines: Sequence[MachineFacts], reasons: Mapping[str, str]
) -> Relocation:
    """The waves and the machines that stay, each in the order of `machines`."""
    ordered = [{m.name: wave[m.name] for m in machines if m.name in wave} for wave in waves]
    return Relocation(
        moves=ordered[0] if ordered else {},
        later=ordered[1:],
        stuck=[
            Stuck(machine=machine.name, node=machine.node or "", reason=reasons[machine.name])
            for machine in machines
            if machine.name in reasons
        ],
    )


def _by_set(machines: Iterable[MachineFacts]) -> list[list[MachineFacts]]:
    found: dict[str, list[MachineFacts]] = {}
    for machine in machines:
        found.setdefault(machine.machine_set, []).append(machine)
    return list(found.values())
