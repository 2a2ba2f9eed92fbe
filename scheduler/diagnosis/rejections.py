"""Which nodes cannot take the next machine, and why each one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...models.placement import NodeFacts
from ..columns import MISSING, Ints, Mask, ints
from ..constraints.filters import Filter, node_rule_breach
from ..constraints.problem import Problem
from ..constraints.rules import Apart, DomainRule, Even, FewNodes, PowerCap, Rule, Together
from ..nodes import domain_name, domain_of
from ..request import Request
from ..wording import counted, if_rolled_back, listed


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
    kind, _, name = rule.name.partition(":")
    return {"spread": f"spread by {name}", "power_limit": f"power limit {name}"}.get(kind, name)


def label(rule: DomainRule, code: int) -> str:
    return domain_name(rule.domains.values[code])


def members_by_domain(request: Request, rule: DomainRule) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    members = request.snapshot.members_of(rule.group or "")
    origins = {machine: request.snapshot.origins[machine] for machine in rule.rolled_back}
    # Anti-affinity keeps a place for a moving machine at both ends.
    homes = [*members.items(), *origins.items()] if isinstance(rule, Apart) else None
    for machine, node in homes or (members | origins).items():
        if node in request.nodes.rows:
            found.setdefault(int(rule.domains.codes[request.nodes.rows[node]]), []).append(machine)
    return found


def moves_in_the_way(request: Request, rule: Rule, rows: Ints) -> list[str]:
    """The moving machines for whose return the rule keeps new ones off these nodes."""
    if not (rule.rolled_back and isinstance(rule, Apart)):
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
        here = f"is in {rule.key} {domain_name(domain_of(node, rule.key))}"
        if isinstance(rule, Apart):
            peers = listed(members_by_domain(request, rule)[code])
            return f"{here} with {peers}, and {title(rule)} allows {rule.limit} per {rule.key}"
        if isinstance(rule, Together):
            return f"{here}, and {title(rule)} keeps its members in {home_of(request, rule)}"
        if isinstance(rule, Even):
            skew = f"{rule.counts[code] + 1} - {rule.floor} > max_skew {rule.max_skew}"
            return f"{here}, where one more would break {title(rule)}: {skew}"
    if isinstance(rule, FewNodes):
        return f"would be one node too many: {title(rule)} allows {counted(rule.limit, 'node')}"
    if isinstance(rule, PowerCap):
        feeds = rule.feeds[rule.domains.codes[row]]
        supply = max(feeds[feeds >= 0].tolist(), key=rule.drawn_watts.item)
        watts = f"{rule.drawn_watts[supply]} + {rule.added_watts[row]} > {rule.max_watts} W"
        return f"would take {rule.key} {rule.supplies[supply]} over {title(rule)}: {watts}"
    group = request.snapshot.group(rule.group or "")
    return group.node_rule and node_rule_breach(group.name, group.node_rule, node)
