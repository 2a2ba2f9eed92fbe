"""Greedy first; the solver only when a bound leaves room for more."""

from dataclasses import replace

from ..constraints.problem import Placement, Problem, size_of
from .bounds import is_tight, upper_bound
from .closeness_solver import draw_together
from .critical import fewest_on_critical, narrowed, on_critical
from .greedy import place_closely, place_greedily
from .joint_solver import Ask
from .program import TimeLimit
from .solver import solve


def best_placement(
    problem: Problem, limit: TimeLimit, *, all_or_nothing: bool
) -> tuple[Placement, bool]:
    """The most machines that fit, or all or none; and whether that is proven."""
    placement, proven = _best(problem, limit, all_or_nothing)
    if on_critical(problem, placement):
        placement = _off_critical(problem, placement, nicety(limit), all_or_nothing)
    return placement, proven


def _off_critical(
    problem: Problem, placement: Placement, limit: TimeLimit, all_or_nothing: bool
) -> Placement:
    """As many machines, with the fewest on critical nodes. That comes before any soft rule."""
    machines, healthy = size_of(placement), narrowed(problem)
    if upper_bound(healthy) >= machines:
        without, _ = _best(healthy, limit, all_or_nothing)
        if size_of(without) >= machines:
            return without
    (fewest,) = fewest_on_critical([problem], [placement], limit)
    if fewest is placement:
        return placement
    # The solver heeded nothing else, so the soft rules and the policy choose again.
    chosen, _ = _best(narrowed(problem, fewest), limit, all_or_nothing)
    as_good = size_of(chosen) >= machines
    return (
        chosen
        if as_good and on_critical(problem, chosen) <= on_critical(problem, fewest)
        else fewest
    )


def _best(problem: Problem, limit: TimeLimit, all_or_nothing: bool) -> tuple[Placement, bool]:
    nothing: Placement = [[] for _ in problem.cohorts]
    if all_or_nothing and upper_bound(problem) < problem.wanted:
        return nothing, True
    if problem.levels:
        placement, is_best = place_closely(problem)
        if is_best:
            short = all_or_nothing and size_of(placement) < problem.wanted
            return nothing if short else placement, True
    placement, proven = _most(problem, limit, all_or_nothing)
    if problem.levels and (machines := size_of(placement)):
        (placement,) = draw_together([Ask(problem, machines, machines)], [placement], nicety(limit))
    return placement, proven


def _most(problem: Problem, limit: TimeLimit, all_or_nothing: bool) -> tuple[Placement, bool]:
    nothing: Placement = [[] for _ in problem.cohorts]
    placement = place_greedily(problem)
    if size_of(placement) == problem.wanted:
        return placement, True
    most = upper_bound(problem)
    least = problem.wanted if all_or_nothing else size_of(placement) + 1
    if all_or_nothing:
        placement = nothing
    if most < least:
        return placement, True
    better, proven = solve(problem, least, most, limit)
    if better is None:
        return placement, proven
    return better if problem.levels else _refined(problem, better, limit), proven


def can_place(problem: Problem, machines: int, limit: TimeLimit) -> bool | None:
    """Whether at least so many fit. None if the solver was needed and ran out of time."""
    most = upper_bound(problem)
    if most < machines:
        return False
    if is_tight(problem):
        return True
    if problem.levels and (closest := place_closely(problem))[1]:
        return size_of(closest[0]) >= machines
    if size_of(place_greedily(problem)) >= machines:
        return True
    placement, proven = solve(problem, machines, most, limit)
    if placement is None:
        return False if proven else None
    return True


def nicety(limit: TimeLimit) -> TimeLimit:
    """Returns the little of the time left that may go into bettering a valid placement."""
    return TimeLimit(min(limit.seconds_left, max(1, limit.seconds_left / 4)))


def _refined(problem: Problem, placement: Placement, limit: TimeLimit) -> Placement:
    """As many machines, under every soft rule that can be kept too, on better nodes."""
    machines = size_of(placement)
    limit = nicety(limit)
    if problem.scorers:
        placement = solve(problem, machines, machines, limit, by_merit=True)[0] or placement
    for rule in (rule for tier in problem.preferences for rule in tier):
        stricter = replace(problem, rules=[*problem.rules, rule])
        if kept := solve(stricter, machines, machines, limit, by_merit=True).placement:
            problem, placement = stricter, kept
    return placement
