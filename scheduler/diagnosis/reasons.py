"""Why machines stay pending, in a sentence, with the rules at fault."""

from collections.abc import Iterator

import numpy as np

from ...models.errors import did_you_mean
from ...models.placement import Reason
from ..columns import Ints, Mask
from ..constraints.locality import Segments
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
from ..search.bounds import gains_of
from ..search.placement import can_place
from ..search.program import TimeLimit
from ..wording import agreeing, counted, if_rolled_back, listed, plural
from .rejections import (
    Rejection,
    dead_domains,
    holding_back,
    home_of,
    label,
    members_by_domain,
    members_on,
    moves_in_the_way,
    named,
    rejections,
    repairable,
    tally,
    title,
)
from .suggestions import suggest

EXAMPLES_PER_FILTER = 3


def shortfall_reason(
    problem: Problem, placed: int, limit: TimeLimit, *, proven: bool, advise: bool = True
) -> Reason:
    """For a search that placed only `placed` of the problem's machines. Advice costs trials."""
    found, _ = rejections(problem)
    room = int(problem.slots.sum())
    all_or_nothing = problem.request.machine_set.all_or_nothing
    target = min(problem.wanted, room)
    conflict: list[Rule] = []
    if proven and placed < target and not (all_or_nothing and room < problem.wanted):
        conflict = minimal_conflict(problem, target, limit)

    clauses: list[str] = []
    if not proven:
        clauses.append(
            f"the solver ran out of time with {placed} of {counted(problem.wanted, 'machine')} "
            "placed; more may fit"
        )
    elif conflict:
        clauses.append(_conflict_message(problem, conflict, target))
        # Other rules may stop the set sooner than those that rule out the whole request.
        others = not all_or_nothing and len(conflict) < len(problem.rules)
        if others and can_place(problem.under(conflict), placed + 1, limit):
            sooner = minimal_conflict(problem, placed + 1, limit)
            clauses.append(f"besides, {_conflict_message(problem, sooner, placed + 1)}")
    if room < problem.wanted:
        clauses.append(_room_message(problem, room, found))
    else:
        clauses += _found_on(found)
    clauses += _unknown_words(problem)
    return Reason(
        message="; ".join(clauses),
        conflict=list(dict.fromkeys(rule.name for rule in conflict)),
        rejected=tally(found),
        suggestions=suggest(problem, placed, conflict, found, limit) if proven and advise else [],
        nodes=_examples(problem, found),
    )


def minimal_conflict(problem: Problem, target: int, limit: TimeLimit) -> list[Rule]:
    """Rules under which `target` machines do not fit, though they would without any one of them.

    If the time runs out, the rules still conflict, but one may be needless.
    """
    rules = problem.rules
    for rule in reversed(problem.rules):
        others = [other for other in rules if other is not rule]
        if can_place(problem.under(others), target, limit) is False:
            rules = others
    return rules


def _examples(problem: Problem, found: list[Rejection]) -> dict[str, str]:
    nodes = problem.request.nodes
    return {
        nodes.names[row]: hurdle.why_not(nodes.at(row)) or f"is {hurdle.summary}"
        for hurdle, rows in found
        for row in rows[:EXAMPLES_PER_FILTER].tolist()
    }


def _room_message(problem: Problem, room: int, found: list[Rejection]) -> str:
    nodes = problem.request.nodes
    if not len(nodes):
        return f"cluster {problem.request.snapshot.cluster} has no nodes"
    if not room:
        start = "no free node fits"
    elif problem.request.demand.exclusive:
        fit = agreeing(room, "fits", "fit")
        start = f"only {counted(room, 'free node')} {fit}, and {problem.wanted} are needed"
    else:
        start = f"the nodes that fit have room for only {room} of {problem.wanted} machines"
    causes = [
        f"{len(rows)} {hurdle.summary}" for hurdle, rows in found if hurdle in problem.filters
    ]
    return f"{start} (of {counted(len(nodes), 'node')}: {'; '.join(causes)})" if causes else start


def _found_on(found: list[Rejection]) -> Iterator[str]:
    for hurdle, rows in found:
        if hurdle.name == "found_on":
            were = agreeing(len(rows), "was", "were")
            yield f"{counted(len(rows), 'other node')} {were} {hurdle.summary}"


def _unknown_words(problem: Problem) -> Iterator[str]:
    """Labels, values and resources that no node has: most likely slips of the keyboard."""
    request = problem.request
    nodes, selector = request.nodes, request.machine_set.selector
    if not len(nodes):
        return
    locality = request.machine_set.locality
    keys = [*selector, *(locality.levels if locality else ())]
    keys += (rule.key for rule in problem.rules if isinstance(rule, DomainRule))
    for key in dict.fromkeys(keys):
        if not nodes.labelled(key).any():
            yield f"no node has the label {key}{did_you_mean(key, nodes.label_keys())}"
        elif key in selector and not nodes.matching({key: selector[key]}).any():
            wanted = selector[key]
            yield f"no node has {key}={wanted if isinstance(wanted, str) else ' or '.join(wanted)}"
    for resource in request.demand.resources:
        if not nodes.total(resource).any():
            others = [name for name in nodes.resource_names() if name != resource]
            yield f"no node has any {resource}{did_you_mean(resource, others)}"


def _conflict_message(problem: Problem, conflict: list[Rule], target: int) -> str:
    message, free = _rules_message(problem, conflict, target), np.flatnonzero(problem.slots)
    moving = {name for rule in conflict for name in moves_in_the_way(problem.request, rule, free)}
    return f"{message}; the rules must also hold {if_rolled_back(moving)}" if moving else message


def _rules_message(problem: Problem, conflict: list[Rule], target: int) -> str:
    if len(conflict) > 1:
        rules = " and ".join(
            f"{title(rule)} ({_terms(rule)}{', after a rollback' if rule.rolled_back else ''})"
            for rule in conflict
        )
        machines = _machines(problem, target)
        return f"{rules} cannot hold together for {machines} on the free nodes that fit"
    (rule,) = conflict
    if not isinstance(rule, DomainRule):
        return _other_message(problem, rule, target)
    capacity = rule.domains.total(problem.slots)
    unlabelled, capacity[0] = int(capacity[0]), 0
    if not capacity.any():
        return f"{title(rule)} needs the label {rule.key}, which no free node that fits has"
    if isinstance(rule, Disjoint):
        message = _disjoint_message(problem, rule, target)
    elif isinstance(rule, Segments):
        message = _segments_message(problem, rule, capacity)
    elif isinstance(rule, Apart):
        message = _apart_message(problem, rule, capacity, target)
    elif isinstance(rule, Even):
        message = _even_message(problem, rule, capacity, target)
    else:
        assert isinstance(rule, Together)
        message = _together_message(problem, rule, capacity, target)
    if unlabelled:
        bare = int(np.count_nonzero(problem.slots[rule.domains.codes == 0]))
        message += f"; {counted(bare, 'node')} {agreeing(bare, 'lacks', 'lack')} the label"
    return message


def _machines(problem: Problem, number: int) -> str:
    return counted(number, "more machine" if problem.request.placed else "machine")


def _terms(rule: Rule) -> str:
    if isinstance(rule, Disjoint):
        return f"{rule.limit} on each {rule.key}"
    if isinstance(rule, Segments):
        return f"segments of {rule.size} in one {rule.key} each"
    if isinstance(rule, Apart):
        return f"{rule.limit} per {rule.key}"
    if isinstance(rule, Together):
        return f"all in one {rule.key}"
    if isinstance(rule, Even):
        return f"max_skew {rule.max_skew}"
    if isinstance(rule, TeamQuota):
        return f"max_nodes {rule.max_nodes}"
    if isinstance(rule, FewNodes):
        return f"at most {counted(rule.limit, 'node')}"
    if isinstance(rule, PowerCap):
        return f"{rule.max_watts} W per {rule.key}"
    return "its node rule"


def _apart_message(problem: Problem, rule: Apart, capacity: Ints, target: int) -> str:
    start = f"{title(rule)} allows {_terms(rule)}"
    gains = gains_of(rule, capacity)
    full = np.flatnonzero((capacity > 0) & (gains == 0)).tolist()
    usable = int(np.count_nonzero(gains))
    members = members_by_domain(problem.request, rule)
    taken = listed(f"{label(rule, code)} has {listed(members[code], 2)}" for code in full)
    if not usable:
        return f"{start}, and every {rule.key} with a free node that fits is taken: {taken}"
    domains = counted(usable, f"more {rule.key}" if full else rule.key)
    message = f"{start}, and only {domains} {agreeing(usable, 'has', 'have')} a free node that fits"
    if rule.limit == 1:
        message += f"; {problem.wanted} are needed"
    else:
        message += f", with room for {gains.sum()} of {target}"
    dead = dead_domains(problem, rule)
    notes = (
        [f"none in {listed(empty)}"] if (empty := _lacking(problem, rule, capacity, dead)) else []
    )
    if (dead := dead & (rule.counts < rule.limit) & (np.arange(len(dead)) > 0)).any():
        notes.append(f"every node that would suit it in {named(rule, dead)} is faulty")
    message += f" ({'; '.join(notes)})" if notes else ""
    return f"{message}; {taken}" if full else message


def _lacking(problem: Problem, rule: DomainRule, capacity: Ints, dead: Mask) -> list[str]:
    """Domains within the selector that have neither a member nor a node for one."""
    selected = problem.request.nodes.matching(problem.request.machine_set.selector)
    codes = np.flatnonzero((rule.domains.count(selected) > 0) & (capacity + rule.counts == 0))
    return [label(rule, code) for code in codes.tolist() if code and not dead[code]]


def _disjoint_message(problem: Problem, rule: Disjoint, target: int) -> str:
    message = (
        f"{title(rule)} allows {_terms(rule)}, and the free nodes that fit share too many "
        f"{plural(rule.key)} for {_machines(problem, target)}"
    )
    full: list[int] = np.flatnonzero(rule.loads >= rule.limit).tolist()
    members = {rule.supplies[each]: members_on(problem.request, rule, each) for each in full}
    taken = listed(f"{supply} has {listed(names, 2)}" for supply, names in members.items())
    return f"{message}; {taken}" if full else message


def _segments_message(problem: Problem, rule: Segments, capacity: Ints) -> str:
    start, size = f"locality keeps {_terms(rule)}", rule.size
    if (blocked := rule.lacking > capacity).any():
        have = agreeing(int(blocked.sum()), "has", "have")
        return f"{start}, and {named(rule, blocked)} {have} no room for what a segment there lacks"
    if (machines := len(problem.request.placed) + problem.wanted) % size:
        return f"{start}, and {machines} is not a multiple of {size}"
    room = int(((capacity - rule.lacking) // size).sum())
    if room >= rule.unbegun:
        return f"{start}, and the segments that are begun lack more machines than are pending"
    return f"{start}, and the free nodes that fit have room for {room} of {rule.unbegun} segments"


def _even_message(problem: Problem, rule: Even, capacity: Ints, target: int) -> str:
    start, domains = f"{title(rule)} allows a skew of {rule.max_skew}", int(rule.eligible.sum())
    if rule.anchored:
        return (
            f"{title(rule)} needs {counted(rule.min_domains, rule.key)} and finds {domains}, "
            f"so each may hold only {rule.max_skew}"
        )
    if gains_of(rule, capacity).sum() >= target:
        machines = _machines(problem, target)
        return f"{start}, and {machines} cannot make {counted(domains, rule.key)} equal"
    stuck = holding_back(rule, capacity)
    floor = int((rule.counts + capacity)[stuck][0])
    dead, causes = stuck & dead_domains(problem, rule), list[str]()
    if dead.any():
        stay = agreeing(int(dead.sum()), "stays", "stay")
        at = counted(floor, "machine")
        causes.append(f"{named(rule, dead)} {stay} at {at}, since every node that fits is faulty")
    if (full := stuck & ~dead).any():
        are = agreeing(int(full.sum()), "is", "are")
        causes.append(f"{named(rule, full)} {are} full at {counted(floor, 'machine')}")
        if faulty := int(rule.domains.count(repairable(problem))[full].sum()):
            causes[-1] += f" but for {counted(faulty, 'faulty node')}"
    return f"{start}, and {' and '.join(causes)}, which holds the others to {floor + rule.max_skew}"


def _together_message(problem: Problem, rule: Together, capacity: Ints, target: int) -> str:
    if rule.counts[1:].any():
        room = int(capacity[rule.counts == rule.counts[1:].max()].max())
        space = f"room for only {room} of {target} more" if room else "no free node that fits"
        home = home_of(problem.request, rule)
        return f"{title(rule)} keeps its members in {home}, and it has {space}"
    best = int(capacity.argmax())
    return (
        f"{title(rule)} keeps its members in one {rule.key}, and the roomiest, "
        f"{label(rule, best)}, holds {capacity[best]} of {target}"
    )


def _other_message(problem: Problem, rule: Rule, target: int) -> str:
    if isinstance(rule, TeamQuota):
        message = f"{title(rule)} has {_terms(rule)}, too few for {_machines(problem, target)}"
        if held := int(np.count_nonzero(rule.counts)) + rule.outside:
            message += f": it already holds {held}"
        return message + (f", {rule.outside} of them on other clusters" if rule.outside else "")
    if isinstance(rule, FewNodes):
        nodes = counted(rule.limit, "node")
        return f"{title(rule)} allows {nodes}, and the machines do not all fit on so few"
    if isinstance(rule, PowerCap):
        off = np.flatnonzero(problem.slots * rule.added_watts)
        feeds = np.unique(rule.feeds[rule.domains.codes[off]])
        busiest: int = max(feeds[feeds >= 0].tolist(), key=rule.drawn_watts.item)
        message = (
            f"{title(rule)} allows {_terms(rule)}, too little for {_machines(problem, target)}: "
            f"each node started adds {rule.added_watts[off].min()} W or more"
        )
        if drawn := rule.drawn_watts[busiest]:
            message += f", and {rule.key} {rule.supplies[busiest]} already draws {drawn} W"
        return message
    allowed = int(np.count_nonzero(problem.slots * rule.admits()))
    fitting = counted(int(np.count_nonzero(problem.slots)), "suitable free node")
    return f"the node rule of {title(rule)} allows {allowed} of the {fitting}"
