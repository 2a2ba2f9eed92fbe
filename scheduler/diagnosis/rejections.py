"""Which nodes cannot take the next machine, and why each one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...models.placement import NodeFacts
from ..columns import MISSING, Ints, Mask, ints
from ..constraints.filters import Filter, fit_filters, node_rule_breach, passing
from ..constraints.locality import Segments
from ..constraints.problem import Problem, suitable_nodes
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
from ..nodes import domain_name
from ..request import Request
from ..wording import agreeing, counted, if_rolled_back, listed, plural


class Rejection(NamedTuple):
    filter: Filter
    rows: Ints
    """The nodes that it removed, of those that passed the filters before it."""


def hurdles(problem: Problem) -> list[Filter]:
    """The filters, then each hard rule as it stands before the next machine."""
    rules = [
        Filter(
            rule.name,
            f"ruled out by {title(rule)}",
            partial(_allowed, rule),
            _asker(problem.request, rule),
        )
        for rule in problem.rules
    ]
    return [*problem.filters, *rules]


def rejections(problem: Problem) -> tuple[list[Rejection], Mask]:
    """What each hurdle removed, if anything, and the nodes that are left."""
    left = problem.request.nodes.everywhere()
    found: list[Rejection] = []
    for hurdle in hurdles(problem):
        if left.any() and len(rows := np.flatnonzero(left & ~hurdle.mask())):
            found.append(Rejection(hurdle, rows))
            left[rows] = False
    return found, left


def tally(found: list[Rejection]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for hurdle, rows in found:
        counts[hurdle.name] = counts.get(hurdle.name, 0) + len(rows)
    return counts


def title(rule: Rule) -> str:
    """The rule's name in a sentence."""
    if isinstance(rule, TeamQuota):
        return f"team {rule.team}"
    kind, _, name = rule.name.partition(":")
    titles = {"spread": f"spread by {name}", "power_limit": f"power limit {name}", "locality": kind}
    return titles.get(kind, name)


def label(rule: DomainRule, code: int) -> str:
    return domain_name(rule.domains.values[code])


def members_by_domain(request: Request, rule: DomainRule) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    snapshot = request.snapshot
    own = (each for each in snapshot.replicas_of(request.machine_set.name) if each.node)
    members = snapshot.members_of(rule.group) if rule.group else {m.name: m.node or "" for m in own}
    origins = {machine: request.snapshot.origins[machine] for machine in rule.rolled_back}
    # Anti-affinity keeps a place for a moving machine at both ends.
    homes = [*members.items(), *origins.items()] if type(rule) is Apart else None
    for machine, node in homes or (members | origins).items():
        if node in request.nodes.rows:
            found.setdefault(int(rule.domains.codes[request.nodes.rows[node]]), []).append(machine)
    return found


def members_on(request: Request, rule: Disjoint, supply: int) -> list[str]:
    members = members_by_domain(request, rule)
    return [name for code, names in members.items() if supply in rule.feeds[code] for name in names]


def repairable(problem: Problem) -> Mask:
    """The nodes that only a fault keeps from taking one of the machines."""
    nodes = problem.request.nodes
    if not nodes.faulty.any():
        return nodes.faulty
    return nodes.faulty & passing(nodes, [each for each in problem.filters if each.name != "fault"])


def dead_domains(problem: Problem, rule: DomainRule) -> Mask:
    """By code, the domains in which every node that would suit the set is faulty."""
    snapshot, machine_set = problem.request.snapshot, problem.request.machine_set
    nodes, count = problem.request.nodes, rule.domains.count
    if not nodes.faulty.any():
        return np.zeros(len(rule.counts), dtype=np.bool_)
    fitting = passing(nodes, fit_filters(snapshot, machine_set))
    suitable = suitable_nodes(snapshot, machine_set, fitting)
    return (count(suitable) > 0) & (count(suitable & ~nodes.faulty) == 0)


def holding_back(rule: Even, capacity: Ints) -> Mask:
    """By code, the domains that can reach the least, and so hold the others back."""
    reach = rule.counts + capacity
    return rule.eligible & (reach == reach[rule.eligible].min())


def named(rule: DomainRule, domains: Mask) -> str:
    """`rack a`, or `racks a and b`."""
    codes: list[int] = np.flatnonzero(domains).tolist()
    noun = agreeing(len(codes), rule.key, plural(rule.key))
    return f"{noun} {listed(label(rule, code) for code in codes)}"


def moves_in_the_way(request: Request, rule: Rule, rows: Ints) -> list[str]:
    """The moving machines for whose return the rule keeps new ones off these nodes."""
    if not (rule.rolled_back and type(rule) is Apart):
        return list(rule.rolled_back)
    codes, origins = rule.domains.codes, request.snapshot.origins
    asked = rule.domains.count(rows) > 0
    near = [name for name in rule.rolled_back if asked[codes[request.nodes.rows[origins[name]]]]]
    full = [name for name in near if not rule.allows(ints([request.nodes.rows[origins[name]]]))[0]]
    return full or near


def home_of(request: Request, rule: Together) -> str:
    """Where an affinity group's members are, or most of them."""
    code = int(rule.counts[1:].argmax()) + 1
    return f"{rule.key} {label(rule, code)}, with {listed(members_by_domain(request, rule)[code])}"


def _allowed(rule: Rule) -> Mask:
    admitted = rule.admits()
    return admitted & rule.allows(np.arange(len(admitted)))


def _asker(request: Request, rule: Rule) -> Callable[[NodeFacts], str | None]:
    def why_not(node: NodeFacts) -> str | None:
        row = request.nodes.rows[node.manifest.name]
        if isinstance(rule, DomainRule) and rule.domains.codes[row] == MISSING:
            return f"has no label {rule.key}, which {title(rule)} needs"
        if rule.allows(np.array([row]))[0]:
            return None
        breach, moving = _breach(request, rule, row), moves_in_the_way(request, rule, ints([row]))
        return f"{breach}, {if_rolled_back(moving)}" if moving else breach

    return why_not


def _breach(request: Request, rule: Rule, row: int) -> str | None:
    node = request.nodes.at(row).manifest
    if isinstance(rule, DomainRule):
        code = int(rule.domains.codes[row])
        here = f"is in {rule.key} {label(rule, code)}"
        if isinstance(rule, Disjoint):
            loads = rule.loads
            supply: int = max(rule.feeds[code].tolist(), key=loads.item)
            shared = f"shares {rule.key} {rule.supplies[supply]}"
            peers = listed(members_on(request, rule, supply))
            return f"{shared} with {peers}, and {title(rule)} allows {rule.limit} on each"
        if isinstance(rule, Segments):
            return f"{here}, which would begin a segment more than the set has"
        if isinstance(rule, Apart):
            peers = listed(members_by_domain(request, rule)[code])
            return f"{here} with {peers}, and {title(rule)} allows {rule.limit} per {rule.key}"
        if isinstance(rule, Together):
            return f"{here}, and {title(rule)} keeps its members in {home_of(request, rule)}"
        if isinstance(rule, Even):
            skew = f"{rule.counts[code] + 1} - {rule.floor} > max_skew {rule.max_skew}"
            return f"{here}, where one more would break {title(rule)}: {skew}"
    if isinstance(rule, TeamQuota):
        return f"would be one node too many: {title(rule)} has max_nodes {rule.max_nodes}"
    if isinstance(rule, FewNodes):
        return f"would be one node too many: {title(rule)} allows {counted(rule.limit, 'node')}"
    if isinstance(rule, PowerCap):
        feeds = rule.feeds[rule.domains.codes[row]]
        supply = max(feeds[feeds >= 0].tolist(), key=rule.drawn_watts.item)
        watts = f"{rule.drawn_watts[supply]} + {rule.added_watts[row]} > {rule.max_watts} W"
        return f"would take {rule.key} {rule.supplies[supply]} over {title(rule)}: {watts}"
    group = request.snapshot.group(rule.group or "")
    return group.node_rule and node_rule_breach(group.name, group.node_rule, node)
