"""A request to place machines, in the terms that the searches use."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ...models.fields import NODE_KEY
from ...models.manifests import AffinityGroup, MachineSet, PowerLimit, Spread
from ...models.placement import MachineFacts
from ..columns import MISSING, Ints, Mask, ints
from ..nodes import NodeTable
from ..request import Request
from ..snapshot import Snapshot
from .filters import (
    Filter,
    fit_filters,
    node_rule_mask,
    passing,
    room_filters,
    selector_filters,
    state_filters,
)
from .locality import FewDomains, Segments, locality_rules
from .policy import Gate, Scorer, pipeline_of
from .pools import out_of_reach
from .rules import (
    TEAM_QUOTA,
    Apart,
    Disjoint,
    DomainRule,
    Even,
    FewNodes,
    NodeChoice,
    PowerCap,
    Rule,
    TeamQuota,
    Together,
)

Placement: TypeAlias = list[list[int]]
"""For each cohort, the node rows of as many of its machines as were placed."""


def size_of(placement: Placement) -> int:
    return sum(map(len, placement))


@dataclass(frozen=True, slots=True)
class Cohort:
    """Machines that are in the same groups, and so interchangeable."""

    machines: Sequence[str]
    groups: frozenset[str]

    def obeys(self, rule: Rule) -> bool:
        return rule.group is None or rule.group in self.groups


@dataclass(frozen=True)
class Problem:
    request: Request
    cohorts: list[Cohort]
    slots: Ints
    """How many of the machines each node could take, were there no rules."""
    rules: list[Rule]
    preferences: list[list[Rule]] = field(default_factory=list[list[Rule]])
    """Soft rules in tiers. No number of gains in a later tier outweighs a loss in an earlier."""
    scorers: list[Scorer] = field(default_factory=list[Scorer])
    filters: list[Filter] = field(default_factory=list[Filter])
    """What made `slots`, for explanations."""

    @cached_property
    def wanted(self) -> int:
        return sum(len(cohort.machines) for cohort in self.cohorts)

    @cached_property
    def open_nodes(self) -> list[Mask]:
        """For each cohort, the nodes that have room and that no rule excludes outright."""
        masks = [self.slots > 0 for _ in self.cohorts]
        for rule in self.rules:
            admitted = rule.admits()
            for cohort, mask in zip(self.cohorts, masks, strict=True):
                if cohort.obeys(rule):
                    mask &= admitted
        return masks

    @cached_property
    def levels(self) -> list[FewDomains]:
        """The soft rules of the set's locality, widest first."""
        return [rule for tier in self.preferences for rule in tier if isinstance(rule, FewDomains)]

    def within(self, extra: Filter) -> "Problem":
        """The same, on only the nodes that pass one more filter."""
        return replace(self, slots=self.slots * extra.mask(), filters=[extra, *self.filters])

    def borrowing(self, spares: Mask) -> "Problem":
        """The same machines, were these spare nodes in service. Raises PluginError."""
        snapshot, machine_set = self.request.snapshot, self.request.machine_set
        machines = [
            MachineFacts(name, machine_set.name, joined=cohort.groups)
            for cohort in self.cohorts
            for name in cohort.machines
        ]
        return pose(snapshot, machine_set, machines, spares)

    def assignment(self, placement: Placement) -> dict[str, str]:
        """The node of each machine that `placement` places."""
        names = self.request.nodes.names
        return {
            machine: names[row]
            for cohort, rows in zip(self.cohorts, placement, strict=True)
            for machine, row in zip(cohort.machines, rows, strict=False)
        }

    def under(self, rules: Iterable[Rule]) -> "Problem":
        """The bare question of what fits under other rules."""
        levels: list[list[Rule]] = [[level] for level in self.levels]  # They find whole segments.
        return Problem(self.request, self.cohorts, self.slots, list(rules), levels)


def pose(
    snapshot: Snapshot,
    machine_set: MachineSet,
    machines: Sequence[MachineFacts],
    borrowed: Mask | None = None,
    *,
    moving: bool = False,
) -> Problem:
    """The problem of finding nodes for `machines`, `borrowed` spares too. Raises PluginError.

    Machines that are `moving` answer only to the final arrangement, since they too can go back.
    """
    request = Request(snapshot, machine_set)
    nodes, pipeline = request.nodes, pipeline_of(snapshot, machine_set.policy)
    fit, state = fit_filters(snapshot, machine_set), state_filters(nodes, borrowed)
    room = room_filters(snapshot, machine_set)
    fitting = passing(nodes, fit)
    usable = fitting & passing(nodes, state + room)
    gates = [gate.filter(request, usable) for gate in pipeline.gates]
    if gates:
        usable = usable & passing(nodes, gates)

    cohorts = _cohorts(snapshot, machine_set, machines)
    groups = sorted({group for cohort in cohorts for group in cohort.groups})
    hard, soft = rules_of(request, groups, pipeline.gates, fitting, usable, borrowed)
    for rule in hard:
        if isinstance(rule, Segments) and not moving:  # It may be asked about more than it wants.
            rule.most = max(rule.most, math.ceil((len(request.placed) + len(machines)) / rule.size))
    settled: list[Rule] = []
    if not moving:
        for rule in settled_rules(request, groups, pipeline.gates, fitting, usable, borrowed):
            if type(rule) is Apart:
                # With the higher of both counts, this copy alone explains a refusal.
                final = next(r for r in hard if isinstance(r, Apart) and r.name == rule.name)
                np.maximum(rule.counts, final.counts, out=rule.counts)
            settled.append(rule)
    # A node outside the selector is of no interest, in whatever state it is.
    selectors = len(selector_filters(snapshot, machine_set))
    quota = team_quota(snapshot, machine_set, machines if moving else ())
    return Problem(
        request,
        cohorts,
        _slots(request, usable, len(machines)),
        [*quota, *hard, *power_caps(snapshot), *settled],
        soft,
        pipeline.scorers,
        [*fit[:selectors], *state, *fit[selectors:], *room, *gates],
    )


def rules_of(
    request: Request,
    groups: Iterable[str],
    gates: list[Gate],
    fitting: Mask,
    usable: Mask,
    borrowed: Mask | None = None,
    origins: Mapping[str, str] | None = None,
) -> tuple[list[Rule], list[list[Rule]]]:
    """The hard rules, and the tiers of soft ones, of a set whose machines are in `groups`.

    The groups' members that are in `origins` count on those nodes.
    """
    hard, soft = locality_rules(request)
    by_priority: dict[float, list[Rule]] = {}
    for group in map(request.snapshot.group, groups):
        for rule, enforcing in _group_rules(request, group, origins):
            (hard if enforcing else by_priority.setdefault(group.priority, [])).append(rule)
    soft += [by_priority[priority] for priority in sorted(by_priority, reverse=True)]
    if request.machine_set.spread or gates:
        suitable = suitable_nodes(request.snapshot, request.machine_set, fitting, borrowed)
        for spread in request.machine_set.spread:
            rule = _even(request, f"spread:{spread.topology_key}", spread, suitable)
            if spread.enforcing:
                hard.append(rule)
            else:
                soft.append([rule])
        for gate in gates:
            hard += _gate_rules(request, gate, suitable, usable)
    return hard, soft


def settled_rules(
    request: Request,
    groups: Sequence[str],
    gates: list[Gate],
    fitting: Mask,
    usable: Mask,
    borrowed: Mask | None = None,
) -> Iterator[Rule]:
    """The hard rules that a move under way bears on, counted as if every move were rolled back."""
    snapshot, rows = request.snapshot, request.nodes.rows
    if not snapshot.origins:
        return
    origins = snapshot.origins
    own = {each.name: each.node for each in snapshot.replicas_of(request.machine_set.name)}
    bound = {None: own, **{group: snapshot.members_of(group) for group in groups}}
    if not any(name in origins for machines in bound.values() for name in machines):
        return
    homes = (origins.get(name, node) for name, node in own.items())
    settled = Request(snapshot, request.machine_set, [rows[n] for n in homes if n and n in rows])
    for rule in rules_of(settled, groups, gates, fitting, usable, borrowed, origins)[0]:
        if isinstance(rule, DomainRule | FewNodes):
            by_node = request.nodes.domains(NODE_KEY)
            codes = (rule.domains if isinstance(rule, DomainRule) else by_node).codes
            rule.rolled_back = tuple(
                name
                for name, node in bound[rule.group].items()
                if node in rows
                and origins.get(name) in rows
                and codes[rows[origins[name]]] != codes[rows[node]]
            )
            if rule.rolled_back:
                yield rule


def suitable_nodes(
    snapshot: Snapshot, machine_set: MachineSet, fitting: Mask, borrowed: Mask | None = None
) -> Mask:
    """The nodes that make a domain eligible for spread. `fitting` passed the fit filters."""
    nodes, unreachable = snapshot.nodes, out_of_reach(snapshot)
    if borrowed is not None:
        unreachable = unreachable & ~borrowed
    suitable = fitting & ~(nodes.maintenance | nodes.draining | unreachable)
    for spread in machine_set.spread:
        if spread.enforcing:
            suitable &= nodes.labelled(spread.topology_key)
    for group in map(snapshot.group, machine_set.affinity_groups):
        if group.policy and group.enforcing:
            suitable &= nodes.labelled(group.topology_key)
        if group.node_rule and group.node_rule.enforcing:
            suitable &= node_rule_mask(nodes, group.node_rule)
    return suitable


def _cohorts(
    snapshot: Snapshot, machine_set: MachineSet, machines: Sequence[MachineFacts]
) -> list[Cohort]:
    by_joins: dict[frozenset[str], list[str]] = {}
    for machine in machines:
        by_joins.setdefault(machine.joined, []).append(machine.name)
    own = frozenset(machine_set.affinity_groups)
    cohorts = [
        Cohort(names, own.union(group for group in joined if group in snapshot.groups))
        for joined, names in by_joins.items()
    ]
    return sorted(cohorts, key=lambda cohort: -len(cohort.groups))  # The choosiest go first.


def _slots(request: Request, usable: Mask, wanted: int) -> Ints:
    slots = usable.astype(np.int64)
    if request.demand.exclusive or wanted == 1:
        return slots
    slots *= wanted
    for resource, amount in request.demand.resources.items():
        np.minimum(slots, request.nodes.free(resource) // amount, out=slots)
    return np.maximum(slots, 0)


def _group_rules(
    request: Request, group: AffinityGroup, origins: Mapping[str, str] | None
) -> Iterator[tuple[Rule, bool]]:
    nodes, name = request.nodes, f"affinity_group:{group.name}"
    if group.node_rule:
        mask = node_rule_mask(nodes, group.node_rule)
        yield NodeChoice(name=name, group=group.name, mask=mask), group.node_rule.enforcing
    if group.policy:
        key, members = group.topology_key, request.snapshot.members_of(group.name)
        homes = map(origins.get, members, members.values()) if origins else members.values()
        domains = nodes.domains(key)
        counts = domains.count([nodes.rows[node] for node in homes if node in nodes.rows])
        if group.policy == "affinity":
            rule = Together(name=name, group=group.name, key=key, domains=domains, counts=counts)
        else:
            limit = group.max_per_domain
            rule = Apart(
                name=name, group=group.name, key=key, domains=domains, counts=counts, limit=limit
            )
            if group.disjoint:
                supplies, feeds = supplies_of(nodes, key)
                rule = Disjoint(**vars(rule), supplies=supplies, feeds=feeds)
        yield rule, group.enforcing


def _even(request: Request, name: str, spread: Spread, suitable: Mask) -> Even:
    domains = request.nodes.domains(spread.topology_key)
    eligible = domains.count(suitable) > 0
    eligible[MISSING] = False
    return Even(
        name=name,
        key=spread.topology_key,
        domains=domains,
        counts=domains.count(request.placed),
        eligible=eligible,
        max_skew=spread.max_skew,
        min_domains=spread.min_domains,
    )


def _gate_rules(request: Request, gate: Gate, suitable: Mask, usable: Mask) -> Iterator[Rule]:
    max_nodes, max_node_skew = gate.limits
    counts = request.nodes.domains(NODE_KEY).count(request.placed)[1:]
    if max_nodes is not None:
        yield FewNodes(name=gate.rule, limit=max_nodes, counts=counts)
    if max_node_skew is not None:
        spread = Spread(topology_key=NODE_KEY, max_skew=max_node_skew)
        yield _even(request, gate.rule, spread, suitable & (usable | (counts > 0)))


def team_quota(
    snapshot: Snapshot, machine_set: MachineSet, movers: Sequence[MachineFacts] = ()
) -> list[TeamQuota]:
    """The rule for the `max_nodes` of the set's team, if any. Moves may keep it over that."""
    team = snapshot.team_of(machine_set)
    if team is None or team.max_nodes is None:
        return []
    nodes, held = snapshot.nodes, snapshot.held_by(team.name)
    rows = ints(nodes.rows.get(name, len(nodes)) for name in held)
    counts = np.bincount(rows, ints(held.values()), len(nodes))[: len(nodes)].astype(np.int64)
    outside = snapshot.outside_nodes.get(team.name, 0)
    limit = team.max_nodes - outside
    if movers:  # They may have been lifted off their nodes already.
        limit = max(limit, len(held.keys() | {each.node for each in movers if each.node}))
    rule = TeamQuota(
        name=TEAM_QUOTA + team.name,
        limit=limit,
        counts=counts,
        team=team.name,
        max_nodes=team.max_nodes,
        outside=outside,
    )
    return [rule]


def power_caps(snapshot: Snapshot) -> Iterator[PowerCap]:
    for name in sorted(snapshot.power_limits):
        if cap := power_cap(snapshot, snapshot.power_limits[name]):
            yield cap


def power_cap(snapshot: Snapshot, limit: PowerLimit) -> PowerCap | None:
    """None if it caps no watts here."""
    if limit.max_watts is None:
        return None
    nodes, key = snapshot.nodes, limit.topology_key
    supplies, feeds = supplies_of(nodes, key)
    if not supplies:
        return None
    domains, outside = nodes.domains(key), snapshot.outside_watts.get(limit.name, {})
    drawn = ints(outside.get(supply, 0) for supply in supplies)
    codes, places = np.nonzero(feeds >= 0)
    np.add.at(drawn, feeds[codes, places], domains.total(nodes.watts() * nodes.drawing)[codes])
    return PowerCap(
        name=f"power_limit:{limit.name}",
        key=key,
        domains=domains,
        supplies=supplies,
        feeds=feeds,
        max_watts=limit.max_watts,
        drawn_watts=drawn,
        added_watts=nodes.watts() * (nodes.labelled(key) & ~nodes.drawing),
    )


def supplies_of(nodes: NodeTable, key: str) -> tuple[list[str], Ints]:
    """A label's single values, and for each code the indexes of its own, padded with -1."""
    return nodes.derived(("supplies", key), lambda: _supplies(nodes, key))


def _supplies(nodes: NodeTable, key: str) -> tuple[list[str], Ints]:
    domains = [domain or () for domain in nodes.domains(key).values]
    feeds = np.full((len(domains), max(1, *map(len, domains))), -1, dtype=np.int64)
    indexes: dict[str, int] = {}
    for code, domain in enumerate(domains):
        feeds[code, : len(domain)] = [indexes.setdefault(name, len(indexes)) for name in domain]
    return list(indexes), feeds
