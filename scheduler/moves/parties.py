"""The machines that a search may move, in parties of like ones, and the nodes worth trying."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...models.fields import NODE_KEY
from ..columns import Floats, Ints, Mask, combined, ints, runs
from ..constraints.problem import Cohort, Problem
from ..constraints.rules import Apart, PowerCap, Rule
from ..search.greedy import merit_of
from ..search.ledger import identity
from .move_rules import targets_of


class Freed(NamedTuple):
    """What one set's machines free by leaving, for later waves of the same set. Both are by row."""

    slots: Ints
    """How many of the machines each node could take, had they all left."""
    watts: Ints
    """What a node stops drawing when its machine has left."""


@dataclass(frozen=True)
class Party:
    """A cohort, with where its machines are and where they could go."""

    problem: Problem
    cohort: Cohort
    machines: dict[int, list[str]]
    """By row."""
    slots: Ints
    targets: Mask
    merit: Floats


class Binding(NamedTuple):
    rule: Rule
    parties: list[int]
    """The indexes of those that it binds."""


def parties_of(problems: Sequence[Problem], freed: Freed | None) -> list[Party]:
    """Those that have a node to go to."""
    found = (_party(problem, cohort, freed) for problem in problems for cohort in problem.cohorts)
    return [party for party in found if party.targets.any()]


def _party(problem: Problem, cohort: Cohort, freed: Freed | None) -> Party:
    request = problem.request
    slots = np.maximum(problem.slots, freed.slots) if freed else problem.slots
    targets = slots > 0
    for rule in filter(cohort.obeys, problem.rules):
        if freed and isinstance(rule, PowerCap):
            # A supply that is within its limit may get room. One that is over stays closed.
            within = rule.headroom_watts(np.arange(len(slots))) >= 0
            targets &= within | (rule.added_watts + freed.watts == 0)
        else:
            targets &= targets_of(rule)
    machines: dict[int, list[str]] = {}
    for name in cohort.machines:
        row = request.nodes.rows[request.snapshot.machine(name).node or ""]
        machines.setdefault(row, []).append(name)
    merit = np.zeros(len(targets))
    if len(rows := np.flatnonzero(targets)):
        merit = merit_of(request, problem.scorers, rows)
    return Party(problem, cohort, machines, slots, targets, merit)


def hard_bindings(parties: Sequence[Party]) -> list[Binding]:
    return _distinct(parties, [party.problem.rules for party in parties])


def soft_bindings(parties: Sequence[Party]) -> list[list[Binding]]:
    """In the tiers of one set. Those of several sets cannot be ranked, so they make one tier."""
    problem = parties[0].problem
    if all(party.problem is problem for party in parties):
        return [_distinct(parties, [tier] * len(parties)) for tier in problem.preferences]
    each = [[rule for tier in party.problem.preferences for rule in tier] for party in parties]
    return [_distinct(parties, each)]


def _distinct(parties: Sequence[Party], rules: Iterable[list[Rule]]) -> list[Binding]:
    """Each rule once, though several sets state it."""
    found: dict[Hashable, Binding] = {}
    for index, (party, own) in enumerate(zip(parties, rules, strict=True)):
        for rule in filter(party.cohort.obeys, own):
            found.setdefault(identity(rule), Binding(rule, [])).parties.append(index)
    return list(found.values())


def _most_per_domain(party: Party) -> int:
    """The most nodes that it can need among some that are alike to every rule."""
    limits = (
        max(rule.limit, int(rule.counts.max()))
        for rule in filter(party.cohort.obeys, party.problem.rules)
        if isinstance(rule, Apart) and rule.key != NODE_KEY
    )
    return min([len(party.cohort.machines), *limits])


def shortlist(parties: list[Party], rules: list[Rule]) -> Ints:
    """Of nodes that nothing tells apart, only as many as could be used; the best of them."""
    nodes = parties[0].problem.request.nodes
    rows = np.flatnonzero(np.logical_or.reduce([party.targets for party in parties]))
    merit = np.sum([party.merit[rows] for party in parties], axis=0)
    rows = rows[np.argsort(-merit, kind="stable")]
    sources = np.zeros(len(nodes), dtype=np.int64)
    signature = [sources, *(column for rule in rules for column in rule.signature())]
    signature.append(nodes.critical.astype(np.int64))
    resources: set[str] = set()
    for party in parties:
        sources[ints(party.machines)] = ints(party.machines) + 1
        signature.append(party.targets.astype(np.int64))
        if not party.problem.request.demand.exclusive:
            resources.update(party.problem.request.demand.resources)
    signature += (np.unique(nodes.free(name), return_inverse=True)[1] for name in sorted(resources))
    most = sum(map(_most_per_domain, parties))
    return np.sort(np.concatenate([rows[kind[:most]] for kind in runs(combined(signature, rows))]))
