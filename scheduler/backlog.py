"""Remembers the pending sets that cannot get a node, until something changes that could help.

A set is remembered with the premises of its refusal: its own manifest and machines, the room on the
nodes that suit it, and what its rules count. It stays stuck while all of them hold. They compare
states rather than follow events, so a node that is taken and freed again helps nobody.

Many sets share a premise, and each is examined once for all of them.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ..models.manifests import MachineSet, Node
from .columns import Ints, Mask
from .constraints.filters import fit_filters, needs_media, passing, room_filters, state_filters
from .constraints.pools import out_of_reach
from .constraints.problem import power_caps
from .constraints.rules import PowerCap
from .snapshot import Snapshot


class _Survey:
    """One state of a cluster, and what has been worked out about it so far."""

    def __init__(self, snapshot: Snapshot, obtainable: Mask) -> None:
        self.snapshot = snapshot
        self.nodes = snapshot.nodes
        self.obtainable = obtainable
        self.layout = self.nodes.names
        """Another object once a node has been added, edited or removed."""
        self.aggregates = list(snapshot.aggregates.values())
        self._premises: dict[Hashable, Premise] = {}
        self._verdicts: dict[Premise, bool] = {}
        self._usable: dict[tuple[bool, bool, bool], Mask] = {}

    def premise(self, key: Hashable, make: Callable[[], "Premise"]) -> "Premise":
        if key not in self._premises:
            self._premises[key] = make()
        return self._premises[key]

    def holds(self, premise: "Premise") -> bool:
        if premise not in self._verdicts:
            self._verdicts[premise] = premise.holds(self)
        return self._verdicts[premise]

    def room(self, machine_set: MachineSet, rows: Ints) -> Ints:
        """Returns how many of a set's machines each of `rows` has room for."""
        demand = self.snapshot.demand(machine_set.flavor)
        key = demand.exclusive, machine_set.take_running, needs_media(machine_set)
        if key not in self._usable:
            room = room_filters(self.snapshot, machine_set)
            filters = state_filters(self.nodes) + (room if demand.exclusive else room[:1])
            self._usable[key] = passing(self.nodes, filters)
        slots = self._usable[key][rows] * (1 if demand.exclusive else np.iinfo(np.int32).max)
        for resource, amount in () if demand.exclusive else demand.resources.items():
            slots = np.clip(self.nodes.free(resource)[rows] // amount, 0, slots)
        return slots

    def quota_left(self, team: str) -> float:
        """Returns how many more nodes a team may take."""
        found = self.snapshot.teams.get(team)
        if found is None or found.max_nodes is None:
            return math.inf
        return max(found.max_nodes - self.snapshot.nodes_held(team), 0)

    def labels(self, node: str | None) -> object:
        facts = self.snapshot.node(node or "")
        return facts and facts.manifest.labels

    @cached_property
    def in_service(self) -> Mask:
        """The nodes that can make a domain eligible for spread."""
        return ~(self.nodes.maintenance | self.nodes.draining | out_of_reach(self.snapshot))

    @cached_property
    def digests(self) -> Ints:
        """For each node, a hash of all that rules read of its manifest."""
        column = self.nodes.column("rule digest", _digest)
        return self.nodes.derived("rule digests", lambda: column.numbers(int))

    @cached_property
    def caps(self) -> list[PowerCap]:
        return list(power_caps(self.snapshot))


def _digest(node: Node) -> int:
    return hash((node.name, repr(node.labels), node.watts))


class Premise(ABC):
    @abstractmethod
    def holds(self, now: _Survey) -> bool:
        """Says whether, in this respect, the cluster offers no more than it did."""


class _Unchanged(Premise):
    """About a set or a group. It is compared again only after the snapshot has touched it."""

    def __init__(self, then: _Survey, kind: str, name: str) -> None:
        self._key = kind, name
        self._state = self._read(then, name)
        self._revision = then.snapshot.revision(self._key)
        self._layout: list[str] = then.layout

    def holds(self, now: _Survey) -> bool:
        revision = now.snapshot.revision(self._key)
        if revision != self._revision or now.layout is not self._layout:
            if not self._covers(self._read(now, self._key[1])):
                return False
            self._revision, self._layout = revision, now.layout
        return True

    @abstractmethod
    def _read(self, survey: _Survey, name: str) -> dict[str, object]: ...

    def _covers(self, state: dict[str, object]) -> bool:
        return state == self._state


class _SameSet(_Unchanged):
    def _read(self, survey: _Survey, name: str) -> dict[str, object]:
        machines = survey.snapshot.replicas_of(name)
        state = {m.name: (m.node, m.joined, survey.labels(m.node)) for m in machines}
        return {"": survey.snapshot.sets.get(name), **state}


class _SameGroup(_Unchanged):
    def _read(self, survey: _Survey, name: str) -> dict[str, object]:
        group, members = survey.snapshot.groups.get(name), survey.snapshot.members_of(name)
        self._only_repels = group is not None and group.policy != "affinity"
        return {"": group, **{m: (node, survey.labels(node)) for m, node in members.items()}}

    def _covers(self, state: dict[str, object]) -> bool:
        if self._only_repels:  # Then more members cannot help.
            return all(state.get(key) == value for key, value in self._state.items())
        return state == self._state


class _Suitable:
    """The nodes that suit a flavor and a selector. It is worked out again when that can differ."""

    def __init__(self, machine_set: MachineSet) -> None:
        self.machine_set = machine_set
        self._layout: list[str] | None = None
        self._basis: object = None
        self._rows = np.zeros(0, dtype=np.int64)

    def rows(self, now: _Survey) -> Ints:
        team = now.snapshot.team_of(self.machine_set)
        basis = now.snapshot.demand(self.machine_set.flavor), now.aggregates, team and team.selector
        if now.layout is not self._layout or basis != self._basis:
            fitting = passing(now.nodes, fit_filters(now.snapshot, self.machine_set))
            self._rows = np.flatnonzero(fitting)
        self._layout, self._basis = now.layout, basis
        return self._rows


class _TooLittleRoom(Premise):
    """The suitable nodes have room for fewer machines than are needed, whatever the rules say."""

    def __init__(self, suitable: _Suitable, needed: int) -> None:
        self._suitable = suitable
        self._needed = needed

    def holds(self, now: _Survey) -> bool:
        if not len(rows := self._suitable.rows(now)):
            return True
        room = now.room(self._suitable.machine_set, rows).sum()
        return room < self._needed and not now.obtainable[rows].any()


class _NoMoreRoom(Premise):
    """The same nodes are suitable, and none has more room than it had."""

    def __init__(self, then: _Survey, suitable: _Suitable, *, spread: bool) -> None:
        self._suitable = suitable
        self._spread = spread
        rows = suitable.rows(then)
        self._nodes = self._describe(then, rows)
        self._room = then.room(suitable.machine_set, rows).astype(np.int32)

    def holds(self, now: _Survey) -> bool:
        rows = self._suitable.rows(now)
        if self._describe(now, rows) != self._nodes or now.obtainable[rows].any():
            return False
        return bool((now.room(self._suitable.machine_set, rows) <= self._room).all())

    def _describe(self, survey: _Survey, rows: Ints) -> object:
        # A domain that stops being eligible no longer holds the others back.
        eligible = survey.in_service[rows].tobytes() if self._spread else None
        exclusive = survey.snapshot.demand(self._suitable.machine_set.flavor).exclusive
        return int(survey.digests[rows].sum()), len(rows), eligible, exclusive


class _TooLittleQuota(Premise):
    """A team may take fewer nodes than a set of whole servers needs, whatever else is free."""

    def __init__(self, team: str, flavor: str, needed: int) -> None:
        self._team = team
        self._flavor = flavor
        self._needed = needed

    def holds(self, now: _Survey) -> bool:
        exclusive = now.snapshot.demand(self._flavor).exclusive
        return exclusive and now.quota_left(self._team) < self._needed


class _NoMoreQuota(Premise):
    """A team may take no more nodes than it could, and holds no new one that it could share."""

    def __init__(self, then: _Survey, team: str) -> None:
        self._team = team
        self._left = then.quota_left(team)
        self._held = set(then.snapshot.held_by(team))

    def holds(self, now: _Survey) -> bool:
        if self._left == math.inf:
            return True
        no_new_node = self._held.issuperset(now.snapshot.held_by(self._team))
        return no_new_node and now.quota_left(self._team) <= self._left


class _NoMoreWatts(Premise):
    """Each power limit that could be reached is as it was, and has no more to spare."""

    def __init__(self, then: _Survey) -> None:
        self._layout = then.layout
        self._drawing = then.nodes.drawing.copy()
        self._caps = [cap for cap in then.caps if _can_be_reached(cap)]

    def holds(self, now: _Survey) -> bool:
        if not self._caps:
            return True
        if now.layout is not self._layout or (self._drawing & ~now.nodes.drawing).any():
            return False
        # A node that was switched on beyond a limit can take a machine without adding to it.
        started = (now.nodes.drawing & ~self._drawing & ~now.nodes.taken).any()
        caps = {(cap.name, cap.key, cap.max_watts): cap.drawn_watts for cap in now.caps}
        for cap in self._caps:
            drawn = caps.get((cap.name, cap.key, cap.max_watts))
            if drawn is None or (drawn < cap.drawn_watts).any():
                return False
            if started and (drawn > cap.max_watts).any():
                return False
        return True


def _can_be_reached(cap: PowerCap) -> bool:
    most = cap.drawn_watts.copy()
    codes, places = np.nonzero(cap.feeds >= 0)
    np.add.at(most, cap.feeds[codes, places], cap.domains.total(cap.added_watts)[codes])
    return bool((most > cap.max_watts).any())


class _NoFilterPlugins(Premise):
    """A filter plugin may read anything, so nothing can be said of when its answer changes."""

    def __init__(self, policy: str) -> None:
        self._policy = policy

    def holds(self, now: _Survey) -> bool:
        policy = now.snapshot.policies.get(self._policy)
        return policy is None or not policy.filters


Premises: TypeAlias = tuple[Premise, ...]


def premises_of(snapshot: Snapshot, names: Iterable[str], obtainable: Mask) -> dict[str, Premises]:
    """Returns what keeps each set stuck, for sets that are proven to get no node in this state.

    `obtainable` marks the nodes that are not in service, but that a node group could provide. A set
    is left out if its refusal may end in some way that no premise would show.
    """
    survey = _Survey(snapshot, obtainable)
    views: dict[Hashable, _Suitable] = {}
    found: dict[str, Premises] = {}
    for name in names:
        machine_set = snapshot.sets[name]
        levels = machine_set.locality and machine_set.locality.levels
        room = machine_set.take_running, needs_media(machine_set)
        view = machine_set.flavor, repr((machine_set.selector, levels)), room, machine_set.team
        premises = _premises(survey, machine_set, views.setdefault(view, _Suitable(machine_set)))
        if premises and all(map(survey.holds, premises)):
            found[name] = premises
    return found


def _premises(then: _Survey, machine_set: MachineSet, suitable: _Suitable) -> Premises:
    snapshot, replicas = then.snapshot, then.snapshot.replicas_of(machine_set.name)
    own = _SameSet(then, "MachineSet", machine_set.name)
    needed = sum(each.node is None for each in replicas) if machine_set.all_or_nothing else 1
    too_little = then.premise((suitable, needed), lambda: _TooLittleRoom(suitable, needed))
    if then.holds(too_little):
        return own, too_little
    quota: Premises = ()
    if team := machine_set.team:
        spent = _TooLittleQuota(team, machine_set.flavor, needed)
        if spent.holds(then):
            return own, spent
        quota = (then.premise(("Team", team), lambda: _NoMoreQuota(then, team)),)
    groups = {group for machine in replicas for group in snapshot.groups_of(machine.name)}
    if snapshot.origins:
        members = (name for group in groups for name in snapshot.members_of(group))
        if not snapshot.origins.keys().isdisjoint([*members, *(each.name for each in replicas)]):
            return ()  # The end of a move may be all that it waits for.
    spread, policy = any(each.enforcing for each in machine_set.spread), machine_set.policy
    return (
        own,
        *quota,
        then.premise(
            (suitable, "room", spread), lambda: _NoMoreRoom(then, suitable, spread=spread)
        ),
        then.premise("watts", lambda: _NoMoreWatts(then)),
        then.premise(("Policy", policy), lambda: _NoFilterPlugins(policy)),
        *(
            then.premise(("group", name), lambda name=name: _SameGroup(then, "AffinityGroup", name))
            for name in groups
        ),
    )


class Backlog:
    """One cluster's stuck sets. It lives in memory only: without it, every set is planned."""

    def __init__(self) -> None:
        self._stuck: dict[str, Premises] = {}

    def remember(self, premises: Mapping[str, Premises]) -> None:
        self._stuck.update(premises)

    def forget(self, names: Iterable[str]) -> None:
        for name in names:
            self._stuck.pop(name, None)

    def stuck(self, snapshot: Snapshot, obtainable: Mask) -> list[str]:
        """Returns the sets that still cannot get a node."""
        if self._stuck:
            holds = _Survey(snapshot, obtainable).holds
            # A set's own premise is first, so that the others are not asked about one that is gone.
            self.forget([name for name, each in self._stuck.items() if not all(map(holds, each))])
        return list(self._stuck)
