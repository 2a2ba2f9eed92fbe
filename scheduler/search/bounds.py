"""Cheap proofs that no more machines can fit, which spare most requests the solver."""

from bisect import bisect_right

import numpy as np

from ..columns import Ints
from ..constraints.locality import Segments
from ..constraints.problem import Problem
from ..constraints.rules import (
    Apart,
    Disjoint,
    DomainRule,
    Even,
    FewNodes,
    Intake,
    NodeChoice,
    PowerCap,
    Together,
)


def upper_bound(problem: Problem) -> int:
    """No arrangement adds more machines than this."""
    slots = problem.slots * np.logical_or.reduce(problem.open_nodes)
    each = zip(problem.cohorts, problem.open_nodes, strict=True)
    bound = min(
        int(slots.sum()),
        sum(min(len(cohort.machines), int(slots[mask].sum())) for cohort, mask in each),
    )
    if not bound:
        return 0
    rules = [rule for rule in problem.rules if all(c.obeys(rule) for c in problem.cohorts)]
    for rule in rules:
        if isinstance(rule, DomainRule):
            bound = _held_by(rule, domain_capacity(problem, rule, slots), bound)
        elif isinstance(rule, FewNodes):
            unused = np.sort(slots[rule.counts == 0])[::-1]
            bound = min(bound, int(slots[rule.counts > 0].sum() + unused[: rule.room].sum()))
        elif isinstance(rule, PowerCap):
            bound = min(bound, _powered(rule, slots))
        elif isinstance(rule, Intake):
            spares = np.sort(slots[rule.pools > 0])[::-1][: rule.limit]
            bound = min(bound, int(slots[rule.pools == 0].sum() + spares.sum()))
    return bound


def is_tight(problem: Problem) -> bool:
    """Whether every number of machines up to `upper_bound` is sure to fit."""
    counting = [rule for rule in problem.rules if not isinstance(rule, NodeChoice)]
    simple = len(counting) <= 1 and not any(
        isinstance(rule, PowerCap | Intake | Disjoint | Segments)
        or (isinstance(rule, Even) and not rule.max_skew)
        for rule in counting
    )
    return simple and len(problem.cohorts) == 1


def _held_by(rule: DomainRule, capacity: Ints, machines: int) -> int:
    """The most of so many machines that one rule lets into domains with this room."""
    gains = gains_of(rule, capacity)
    most = min(machines, int(gains.max() if isinstance(rule, Together) else gains.sum()))
    if isinstance(rule, Disjoint) and gains.any():
        feeds = rule.feeds[gains > 0]
        places = np.maximum(rule.limit - rule.loads[np.unique(feeds[feeds >= 0])], 0)
        return min(most, int(places.sum() // (feeds >= 0).sum(axis=1).min()))
    if isinstance(rule, Segments):
        lacking = int(rule.lacking[gains > 0].sum())
        return min(most, lacking + rule.size * min(rule.unbegun, most // rule.size))
    if isinstance(rule, Even) and not (rule.max_skew or gains[~rule.eligible].any()):
        # Every domain below some level is raised to it.
        counts = rule.counts[rule.eligible]
        levels = range(rule.floor, rule.floor + most + 1)
        fitting = bisect_right(levels, most, key=lambda top: np.maximum(top - counts, 0).sum())
        return int(np.maximum(levels[fitting - 1] - counts, 0).sum())
    return most


def gains_of(rule: DomainRule, capacity: Ints) -> Ints:
    """The most that each domain can gain, when it has room for `capacity`."""
    if isinstance(rule, Apart):
        return np.clip(rule.limit - rule.counts, 0, capacity)
    if isinstance(rule, Even):
        floor = 0 if rule.anchored else (rule.counts + capacity)[rule.eligible].min()
        held = np.clip(floor + rule.max_skew - rule.counts, 0, capacity)
        return np.where(rule.eligible, held, capacity)
    if isinstance(rule, Segments):
        return np.maximum(capacity - (rule.counts + capacity) % rule.size, 0)
    return capacity


def domain_capacity(problem: Problem, rule: DomainRule, slots: Ints) -> Ints:
    """Each domain's room, given that its part of another rule's domain is held by that rule."""
    capacity = rule.domains.total(slots)
    for other in problem.rules:
        binds = other is not rule and all(cohort.obeys(other) for cohort in problem.cohorts)
        if binds and isinstance(other, Apart | Even | Segments):
            width = len(other.counts)
            pairs, pair_of = np.unique(
                rule.domains.codes * width + other.domains.codes, return_inverse=True
            )
            gains = gains_of(other, other.domains.total(slots))
            room = np.minimum(np.bincount(pair_of, slots), gains[pairs % width])
            held = np.bincount(pairs // width, room, len(capacity)).astype(np.int64)
            capacity = np.minimum(capacity, held)
    return capacity


def _powered(rule: PowerCap, slots: Ints) -> int:
    """As if every node that is off drew as little, and held as much, as the best of them."""
    rows = np.flatnonzero(slots * rule.added_watts)
    if not len(rows):
        return int(slots.sum())
    starts = np.maximum(rule.max_watts - rule.drawn_watts, 0) // rule.added_watts[rows].min()
    # Counting each node against its first supply only can but overstate the room.
    waiting = np.bincount(rule.feeds[rule.domains.codes[rows], 0], minlength=len(starts))
    started = int(np.minimum(starts, waiting).sum()) * int(slots[rows].max())
    return int(slots[rule.added_watts == 0].sum()) + started
