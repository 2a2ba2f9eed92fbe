"""The smallest changes that would let pending machines be placed."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...models.placement import NodeGroupFacts
from ..columns import MISSING, Ints
from ..constraints.locality import WITHIN, Segments
from ..constraints.pools import pool_of, pooled, ready_spares, room_in
from ..constraints.problem import Problem
from ..constraints.rules import (
    Apart,
    Disjoint,
    DomainRule,
    Even,
    FewNodes,
    PowerCap,
    Rule,
    TeamQuota,
    Together,
)
from ..plugins.base import PluginError
from ..search.bounds import gains_of, is_tight, upper_bound
from ..search.placement import can_place
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from ..wording import counted, listed, moves_of, plural
from .rejections import (
    Rejection,
    dead_domains,
    holding_back,
    label,
    moves_in_the_way,
    named,
    repairable,
    title,
)

TRIAL_MACHINES = 2_000
"""How many machines all trials of one answer may place, so that replanning stays cheap."""


class _Trials:
    """Tries the problem with one thing changed. Only a change that is seen to work is offered."""

    def __init__(self, problem: Problem, limit: TimeLimit) -> None:
        self.problem = problem
        self.target = min(problem.wanted, int(problem.slots.sum()))
        # A plan that did without the solver does not load it just for advice.
        self._limit = limit if limit.started else TimeLimit(0)
        self._machines_left = TRIAL_MACHINES

    def works(self, rule: Rule, substitute: Rule | None) -> bool:
        rules = (substitute if other is rule else other for other in self.problem.rules)
        return self.fits(self.problem.under(filter(None, rules)), self.target)

    def fits(self, trial: Problem, machines: int) -> bool:
        if upper_bound(trial) < machines:
            return False
        if not is_tight(trial):
            self._machines_left -= machines
            if self._machines_left < 0:
                return False
        return bool(can_place(trial, machines, self._limit))

    def least(self, rule: Rule, now: int, most: int, changed: Callable[[int], Rule]) -> int | None:
        """The least setting above `now`, up to `most`, that works."""
        fails, step = now, 1
        while not self.works(rule, changed(works := min(fails + step, most))):
            if works >= most:
                return None
            fails, step = works, step * 2
        while works - fails > 1:
            middle = (works + fails) // 2
            fails, works = (fails, middle) if self.works(rule, changed(middle)) else (middle, works)
        return works


def suggest(
    problem: Problem, placed: int, conflict: list[Rule], found: list[Rejection], limit: TimeLimit
) -> list[str]:
    trials = _Trials(problem, limit)
    advice: list[str] = []
    spares_suffice = False
    if any(hurdle.name == "spare" for hurdle, _ in found):
        # A plugin that fails on a spare node costs the advice, not the plan.
        with suppress(PluginError):
            advice, spares_suffice = _from_spares(trials, placed)
    free = np.flatnonzero(problem.slots) if conflict else problem.slots[:0]
    if moving := {m for rule in conflict for m in moves_in_the_way(problem.request, rule, free)}:
        advice.append(f"wait for {moves_of(moving)} to end")
    if any(hurdle.name == "fault" for hurdle, _ in found):
        advice += _past_faults(trials, placed, conflict)
    if len(conflict) == 1 and not spares_suffice:
        advice += _more_hardware(problem, conflict[0])
    for rule in conflict:
        advice += _loosened(trials, rule)
    if not spares_suffice and (lack := problem.wanted - int(problem.slots.sum())) > 0:
        if problem.request.demand.exclusive:
            advice.append(f"add or free {counted(lack, 'suitable node')}")
        else:
            advice.append(f"add or free room for {counted(lack, 'more machine')}")
    for hurdle, rows in found:
        if hurdle.name == "found_on":
            names = _names(problem, rows)
            advice.append(f"power off {names} if unused, or set take_running: true")
    if problem.request.machine_set.all_or_nothing and not placed and trials.target:
        bare = problem.under(problem.rules)
        if can_place(bare, 1, TimeLimit(0)):
            advice.append("set all_or_nothing: false to place those that fit")
    if not advice and not problem.request.machine_set.all_or_nothing:
        advice.append(f"set replicas {len(problem.request.placed) + placed}, as many as fit")
    return list(dict.fromkeys(advice))


def _past_faults(trials: _Trials, placed: int, conflict: list[Rule]) -> Iterator[str]:
    """Draining a dead domain that holds a spread back, and repairing the nodes that would help."""
    problem = trials.problem
    least = problem.wanted if problem.request.machine_set.all_or_nothing else placed + 1
    for rule in conflict:
        if isinstance(rule, Even) and (dead := rule.eligible & dead_domains(problem, rule)).any():
            without = replace(rule, eligible=rule.eligible & ~dead)
            others = (without if other is rule else other for other in problem.rules)
            if trials.fits(problem.under(others), least):
                yield f"drain {named(rule, dead)}, so that {title(rule)} no longer waits for it"
    if (faulty := repairable(problem)).any():
        repaired = replace(problem.under(problem.rules), slots=problem.slots + faulty)
        if trials.fits(repaired, least):
            useful = faulty & np.logical_or.reduce(repaired.open_nodes)
            yield f"repair {_names(problem, np.flatnonzero(useful))}"


def _from_spares(trials: _Trials, placed: int) -> tuple[list[str], bool]:
    """How to use the spare nodes that would help, and whether they make room for every machine."""
    problem, snapshot = trials.problem, trials.problem.request.snapshot
    least = problem.wanted if problem.request.machine_set.all_or_nothing else placed + 1
    ready, groups = ready_spares(snapshot.nodes), snapshot.node_groups.values()
    in_pools = pooled(snapshot, groups)
    advice: list[str] = []
    suffice = False
    for spares, in_a_pool in ((ready & in_pools, True), (ready & ~in_pools, False)):
        if not spares.any():
            continue
        trial = problem.borrowing(spares)
        trial = trial.under(trial.rules)
        if not trials.fits(trial, least):
            continue
        suffice = suffice or least == problem.wanted or trials.fits(trial, problem.wanted)
        fitting = spares & np.logical_or.reduce(trial.open_nodes)
        if in_a_pool:
            owners = [group for group in groups if (pool_of(snapshot, group) & fitting).any()]
            advice += _growth(snapshot, owners, problem.wanted - placed)
        else:
            names = _names(problem, np.flatnonzero(fitting))
            advice.append(f"set spare: false on {names}, or let a node group take spare nodes")
    return advice, suffice


def _growth(snapshot: Snapshot, groups: list[NodeGroupFacts], pending: int) -> Iterator[str]:
    if resting := [group.name for group in groups if group.backing_off]:
        yield f"wait for the back-off of node group {listed(resting)} to end"
    if capped := [group.name for group in groups if room_in(snapshot, group) < pending]:
        yield f"raise max_size on node group {listed(capped)}, whose spare nodes fit"
    if not resting and not capped:
        yield f"wait for node group {listed(group.name for group in groups)} to take spare nodes"


def _more_hardware(problem: Problem, rule: Rule) -> Iterator[str]:
    if isinstance(rule, DomainRule):
        bare = np.flatnonzero(problem.slots * (rule.domains.codes == MISSING))
        if len(bare):
            yield f"give the label {rule.key} to {_names(problem, bare)}"
    if isinstance(rule, Together) and rule.counts[1:].any():
        yield f"add or free room in {rule.key} {label(rule, int(rule.counts[1:].argmax()) + 1)}"
    elif isinstance(rule, Disjoint):
        yield f"add a node that fits, on {plural(rule.key)} of its own"
    elif isinstance(rule, Segments):
        if (blocked := rule.lacking > rule.domains.total(problem.slots)).any():
            yield f"add or free room in {named(rule, blocked)}"
        elif over := (machines := len(problem.request.placed) + problem.wanted) % rule.size:
            yield _replicas(machines - over, machines - over + rule.size)
        else:
            yield f"add or free room for {rule.size} machines in one {rule.key}"
    elif isinstance(rule, Apart):
        short = problem.wanted - upper_bound(problem.under([rule]))
        more = math.ceil(short / rule.limit)
        domains = f"one more {rule.key}" if more == 1 else counted(more, f"more {rule.key}")
        yield f"add {domains} with a free node that fits"
    elif isinstance(rule, Even) and rule.anchored:
        more = rule.min_domains - int(rule.eligible.sum())
        yield f"add {counted(more, f'more {rule.key}')} with a node that fits"
    elif isinstance(rule, Even):
        capacity = rule.domains.total(problem.slots)
        if gains_of(rule, capacity).sum() >= problem.wanted:
            domains, machines = int(rule.eligible.sum()), len(problem.request.placed)
            fitting = machines + upper_bound(problem)
            if fitting % domains == 0:
                yield _replicas(fitting, fitting + domains)
        elif (full := holding_back(rule, capacity) & ~dead_domains(problem, rule)).any():
            yield f"add or free room in {named(rule, full)}"


def _replicas(fewer: int, more: int) -> str:
    return f"set replicas {fewer} or {more}" if fewer else f"set replicas {more}"


def _names(problem: Problem, rows: Ints) -> str:
    return listed(problem.request.nodes.names[int(row)] for row in rows)


def _loosened(trials: _Trials, rule: Rule) -> Iterator[str]:
    if isinstance(rule, Apart):
        most = int(rule.counts.max()) + trials.target
        if limit := trials.least(rule, rule.limit, most, lambda n: replace(rule, limit=n)):
            yield f"set max_per_domain {limit} on {title(rule)}"
    elif isinstance(rule, Even):
        yield from _loosened_spread(trials, rule)
    elif isinstance(rule, FewNodes):
        most = int(np.count_nonzero(rule.counts)) + trials.target
        if limit := trials.least(rule, rule.limit, most, lambda n: replace(rule, limit=n)):
            limit += rule.outside if isinstance(rule, TeamQuota) else 0
            yield f"set max_nodes {limit} on {title(rule)}"
    elif isinstance(rule, PowerCap):
        most = int(rule.drawn_watts.max() + rule.added_watts.sum())
        if watts := trials.least(rule, rule.max_watts, most, lambda n: replace(rule, max_watts=n)):
            yield f"set max_watts {watts} on {title(rule)}, if the supply can bear it"
    elif isinstance(rule, Segments) or rule.name == WITHIN:
        if trials.works(rule, None):
            yield f"leave {rule.name.partition(':')[2]} out of locality"
    elif trials.works(rule, None):
        where = "" if isinstance(rule, Together) else "the node rule of "
        yield f"set enforcing: false on {where}{title(rule)}"


def _loosened_spread(trials: _Trials, rule: Even) -> Iterator[str]:
    domains = int(rule.eligible.sum())
    if rule.anchored and domains and trials.works(rule, replace(rule, min_domains=domains)):
        yield f"set min_domains {domains} on {title(rule)}"
    most = int(rule.counts.max()) + trials.target
    if skew := trials.least(rule, rule.max_skew, most, lambda n: replace(rule, max_skew=n)):
        yield f"set max_skew {skew} on {title(rule)}"

    def capped(limit: int) -> Apart:
        return Apart(
            name=rule.name, key=rule.key, domains=rule.domains, counts=rule.counts, limit=limit
        )

    if not rule.anchored and (limit := trials.least(rule, 0, most, capped)):
        yield (
            f"replace {title(rule)} with an anti-affinity group of max_per_domain {limit}, "
            f"which a full {rule.key} does not hold back"
        )
