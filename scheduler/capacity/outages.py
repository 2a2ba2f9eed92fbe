"""The loss of a failure domain: which machines need new nodes, and the problems of finding them."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...models.fields import natural_key
from ...models.manifests import MachineSet
from ...models.placement import MachineFacts
from ..columns import Ints, Mask, ints, runs
from ..constraints.filters import Filter, fit_filters, passing
from ..constraints.intake import Offer, offers_of
from ..constraints.policy import pipeline_of
from ..constraints.problem import Cohort, Problem, pose, power_caps, suitable_nodes
from ..constraints.rules import Apart, Even, PowerCap, Rule, TeamQuota, Together
from ..snapshot import Snapshot
from .first_fit import is_stepwise
from .packing import bare, offered, within_max_size

_KEPT_CELLS = 4_000_000
"""Bounds the memory of the problems that are kept: so many nodes, over all their sets."""


class Outage(NamedTuple):
    key: str
    domain: str
    rows: Ints
    """The nodes that are lost: those with no other supply."""
    machines: Mapping[str, Sequence[MachineFacts]]
    """Those on the nodes, by set."""

    @property
    def title(self) -> str:
        return f"{self.key} {self.domain}"

    @property
    def size(self) -> int:
        return sum(map(len, self.machines.values()))


def outages_of(snapshot: Snapshot, key: str) -> list[Outage]:
    """One for each value of the label, in natural order."""
    nodes = snapshot.nodes
    column, none = nodes.domains(key), ints([])
    rows: dict[str, Ints] = {}
    for same in runs(column.codes):
        domain = column.values[column.codes.item(same[0])] or ()
        for value in domain:
            rows[value] = same if len(domain) == 1 else rows.get(value, none)
    return [
        Outage(key, value, rows[value], _machines_on(snapshot, rows[value]))
        for value in sorted(rows, key=natural_key)
    ]


def _machines_on(snapshot: Snapshot, rows: Ints) -> dict[str, list[MachineFacts]]:
    nodes, found = snapshot.nodes, dict[str, list[MachineFacts]]()
    claimed: list[int] = rows[nodes.claimed[rows]].tolist()
    for row in claimed:
        for name, claim in nodes.claims_on(nodes.names[row]):
            machine = snapshot.machines[name]
            if not claim.leaving and machine.machine_set in snapshot.sets:
                found.setdefault(machine.machine_set, []).append(machine)
    return {name: found[name] for name in sorted(found, key=natural_key)}


@contextmanager
def during(snapshot: Snapshot, outage: Outage) -> Generator[None]:
    """A trial in which the nodes are off, closed and in no group, and the machines pending."""
    lost = [snapshot.nodes.at(row) for row in outage.rows.tolist()]
    with snapshot.trial():
        snapshot.put_machines(
            replace(machine, claims=()) for own in outage.machines.values() for machine in own
        )
        for node in lost:
            manifest = node.manifest.model_copy(update={"maintenance": True})
            gone = replace(node, manifest=manifest, powered=False, found_on=False, node_group=None)
            snapshot.put_nodes([gone])
        yield
    snapshot.nodes.refresh()


def pose_all(snapshot: Snapshot, machines: Mapping[str, Sequence[MachineFacts]]) -> list[Problem]:
    """A problem for each set, on the spares that groups can take too. Raises PluginError."""
    offers = offers_of(snapshot)
    spares = offered(offers)
    problems = [bare(pose(snapshot, snapshot.sets[n], own, spares)) for n, own in machines.items()]
    return within_max_size(problems, offers)


def survivors(snapshot: Snapshot, outage: Outage) -> Filter:
    """So that a reason calls the lost nodes by that name."""
    left = _left(snapshot, outage)
    return Filter(
        "lost",
        "lost",
        lambda: left,
        lambda node: None if left[snapshot.nodes.rows[node.manifest.name]] else "is lost",
    )


def _left(snapshot: Snapshot, outage: Outage) -> Mask:
    left = snapshot.nodes.everywhere()
    left[outage.rows] = False
    return left


@dataclass(frozen=True)
class _Posed:
    """The problem of all of a set's machines, with nothing lost."""

    problem: Problem
    groups: Mapping[str, frozenset[str]]
    """By machine."""
    suitable: Mask
    suitable_by_key: Mapping[str, Ints]
    """For each spread, how many of those each domain has."""


class Replacements:
    """Poses the problems of one outage after another, without changing the snapshot.

    Posing costs more than solving, and a set has machines in many domains. So each set is posed
    once, and an outage is taken out of its rules' counts.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._offers = offers_of(snapshot, full_too=True)
        self._spares = offered(self._offers)
        self._caps = list(power_caps(snapshot))
        self._posed: dict[str, _Posed | None] = {}

    def problems(self, outage: Outage) -> list[Problem] | None:
        """What `pose_all` gives `during` the outage, or None if only that can tell."""
        snapshot, left = self._snapshot, _left(self._snapshot, outage)
        members: dict[str | None, list[int]] = {}
        for machine in (machine for own in outage.machines.values() for machine in own):
            for group in snapshot.groups_of(machine.name):
                members.setdefault(group, []).append(snapshot.nodes.rows[machine.node or ""])
        caps = [self._relieved(cap, outage.rows) for cap in self._caps]
        problems: list[Problem] = []
        for name, machines in outage.machines.items():
            if (posed := self._posed_for(snapshot.sets[name])) is None:
                return None
            members[None] = [snapshot.nodes.rows[machine.node or ""] for machine in machines]
            cohorts: dict[frozenset[str], list[str]] = {}
            for machine in machines:
                cohorts.setdefault(posed.groups[machine.name], []).append(machine.name)
            rules = [
                _without(rule, members[rule.group], posed, outage.rows)
                for rule in posed.problem.rules
                if rule.group in members
            ]
            problems.append(
                Problem(
                    posed.problem.request,
                    [Cohort(names, groups) for groups, names in cohorts.items()],
                    posed.problem.slots * left,
                    [*rules, *caps],
                )
            )
        return within_max_size(problems, self._offers_during(outage))

    def _posed_for(self, machine_set: MachineSet) -> _Posed | None:
        snapshot, name = self._snapshot, machine_set.name
        if name not in self._posed and len(self._posed) * len(snapshot.nodes) < _KEPT_CELLS:
            self._posed[name] = None
            # A filter plugin may read anything.
            if not pipeline_of(snapshot, machine_set.policy).gates:
                self._posed[name] = self._pose(machine_set)
        return self._posed.get(name)

    def _pose(self, machine_set: MachineSet) -> _Posed | None:
        snapshot = self._snapshot
        problem = pose(snapshot, machine_set, snapshot.replicas_of(machine_set.name), self._spares)
        rules = [rule for rule in problem.rules if not isinstance(rule, PowerCap)]
        if not all(map(is_stepwise, rules)):
            return None
        fitting = passing(snapshot.nodes, fit_filters(snapshot, machine_set))
        suitable = suitable_nodes(snapshot, machine_set, fitting, self._spares)
        return _Posed(
            problem.under(rules),
            {machine: cohort.groups for cohort in problem.cohorts for machine in cohort.machines},
            suitable,
            {rule.key: rule.domains.count(suitable) for rule in rules if isinstance(rule, Even)},
        )

    def _relieved(self, cap: PowerCap, rows: Ints) -> PowerCap:
        nodes, drawn = self._snapshot.nodes, cap.drawn_watts.copy()
        rows = rows[nodes.drawing[rows]]
        feeds = cap.feeds[cap.domains.codes[rows]]
        positions, places = np.nonzero(feeds >= 0)
        np.subtract.at(drawn, feeds[positions, places], nodes.watts()[rows[positions]])
        return replace(cap, drawn_watts=drawn)

    def _offers_during(self, outage: Outage) -> list[Offer]:
        """A group's lost members make room in it."""
        if not self._offers:
            return []
        snapshot, nodes = self._snapshot, self._snapshot.nodes
        lost = Counter(nodes.at(row).node_group for row in outage.rows.tolist())
        rooms = (
            snapshot.node_group(name).manifest.max_size - len(snapshot.nodes_of(name)) + lost[name]
            for name, _, _ in self._offers
        )
        return [o._replace(room=max(room, 0)) for o, room in zip(self._offers, rooms, strict=True)]


def _without(rule: Rule, machines: list[int], posed: _Posed, lost: Ints) -> Rule:
    """The rule once the nodes are `lost`, and with them the `machines` on these rows."""
    if isinstance(rule, TeamQuota):
        rule = rule.fork()
        rule.counts[lost] = 0
    if not isinstance(rule, Apart | Together | Even):
        return rule
    counts = rule.counts - rule.domains.count(machines)
    if not isinstance(rule, Even):
        return replace(rule, counts=counts)
    left = posed.suitable_by_key[rule.key] - rule.domains.count(lost[posed.suitable[lost]])
    return replace(rule, counts=counts, eligible=rule.eligible & (left > 0))
