"""The hard rules that bind moving machines to others, as plain counts by domain.

Each judges a step from one arrangement to another: a rule that holds must not break, and a broken
one must not get worse.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress, repeat
from typing import NamedTuple, TypeAlias

import numpy as np

from ...models.fields import NODE_KEY
from ...models.manifests import AffinityGroup, Locality, MachineSet, Spread
from ..columns import MISSING, Column, Mask, ints
from ..nodes import Domain, domain_name
from ..plugins.base import PluginError
from ..request import Request
from ..snapshot import Snapshot
from ..wording import counted, listed
from .filters import fit_filters, passing, room_filters, state_filters
from .locality import SEGMENT, WITHIN, paths
from .policy import pipeline_of
from .problem import suitable_nodes, supplies_of

Counts: TypeAlias = Counter[int]
"""Machines by the code of their domain."""


class Breach(NamedTuple):
    """Where an arrangement has too many machines, and where too few."""

    over: Collection[int]
    under: Collection[int] = ()


@dataclass
class Doubt:
    """The moves whose old servers are stopping. Each may still end, or be rolled back."""

    entering: Counts = field(default_factory=Counter[int])
    leaving: Counts = field(default_factory=Counter[int])

    def add(self, old: int, new: int) -> None:
        self.leaving[old] += 1
        self.entering[new] += 1


@dataclass(eq=False)
class Tally(ABC):
    """One rule, with its machines in the settled and in the final arrangement."""

    rule: str
    title: str
    key: str
    group: str | None = None
    levels: Sequence[str] = ()
    """For locality, the labels that make a domain's path."""
    settled: Counts = field(default_factory=Counter[int])
    final: Counts = field(default_factory=Counter[int])
    moves: dict[str, tuple[int, int]] = field(default_factory=dict[str, tuple[int, int]])
    """The domain that each moving machine leaves, and the one that it enters, where they differ."""
    stopping: list[str] = field(default_factory=list[str])
    """Those of `moves` that have given up their old nodes, which have not stopped yet."""

    @abstractmethod
    def breach(self, before: Counts, after: Counts) -> Breach | None:
        """Returns None if `after` is no worse than `before`."""

    @abstractmethod
    def terms(self) -> str:
        """Says what the rule asks, to follow its title."""

    def breach_in(self, codes: Collection[int], before: Counts, after: Counts) -> Breach | None:
        """The same as `breach`, given that only these domains can be at fault."""
        return self.breach(before, after)

    def withstands(self, doubt: Doubt, codes: Collection[int], after: Counts) -> bool:
        """Whether a sound step in these domains stays so, however the moves in `doubt` end."""
        return False

    def is_indivisible(self) -> bool:
        """Whether its moves can only be completed all at once."""
        return False

    def exposed(self) -> list[str]:
        """Returns the stopping moves, if they would break the rule were all others to fail."""
        ahead = self.settled.copy()
        for old, new in map(self.moves.__getitem__, self.stopping):
            ahead[old] -= 1
            ahead[new] += 1
        return self.stopping if self.stopping and self.breach(self.settled, ahead) else []

    def domains(self, snapshot: Snapshot) -> Column[Domain]:
        nodes = snapshot.nodes
        return paths(nodes, self.levels) if self.levels else nodes.domains(self.key)

    def culprits(self) -> list[str]:
        """Returns the moves that make the final arrangement worse than the settled one."""
        breach = self.breach(self.settled, self.final)
        return [
            machine
            for machine, (old, new) in self.moves.items()
            if breach
            and (
                (new in breach.over and self.final[new] > self.settled[new])
                or (old in breach.under and self.final[old] < self.settled[old])
            )
        ]

    def describe(self, snapshot: Snapshot, codes: Iterable[int]) -> str:
        """Says what the rule asks, and what these domains hold once every move is done."""
        values = self.domains(snapshot).values
        held = listed(f"{self.final[c]} in {domain_name(values[c])}" for c in codes if c != MISSING)
        return f"{self.title} {self.terms()}, and the moves under way would leave {held}"


@dataclass(eq=False, kw_only=True)
class _Apart(Tally):
    limit: int

    def breach(self, before: Counts, after: Counts) -> Breach | None:
        return self.breach_in([new for _, new in self.moves.values()], before, after)

    def breach_in(self, codes: Collection[int], before: Counts, after: Counts) -> Breach | None:
        over = {c for c in codes if after[c] > max(self.limit, before[c]) and c != MISSING}
        return Breach(over) if over else None

    def withstands(self, doubt: Doubt, codes: Collection[int], after: Counts) -> bool:
        grown = (code for code in codes if after[code] > self.settled[code] and code != MISSING)
        return all(after[code] + doubt.entering[code] <= self.limit for code in grown)

    def terms(self) -> str:
        return f"allows {self.limit} per {self.key}"


@dataclass(eq=False, kw_only=True)
class _Disjoint(Tally):
    limit: int
    feeds: list[list[int]]
    """By code, the supplies of a domain."""

    def breach(self, before: Counts, after: Counts) -> Breach | None:
        old, new = self._loads(before), self._loads(after)
        over = {supply for supply, load in new.items() if load > max(self.limit, old[supply])}
        codes = {code for ends in self.moves.values() for code in ends}
        return Breach({c for c in codes if over.intersection(self.feeds[c])}) if over else None

    def withstands(self, doubt: Doubt, codes: Collection[int], after: Counts) -> bool:
        old, new, most = map(self._loads, (self.settled, after, after + doubt.entering))
        grown = (
            supply for code in codes for supply in self.feeds[code] if new[supply] > old[supply]
        )
        return all(most[supply] <= self.limit for supply in grown)

    def _loads(self, counts: Counts) -> Counts:
        loads = Counter[int]()
        for code, count in counts.items():
            loads.update(dict.fromkeys(self.feeds[code], count))
        return loads

    def terms(self) -> str:
        return f"allows {self.limit} on each {self.key}"


@dataclass(eq=False, kw_only=True)
class _Segments(Tally):
    size: int

    def breach(self, before: Counts, after: Counts) -> Breach | None:
        if self._begun(after) <= self._begun(before):
            return None
        broken = {code for code, count in after.items() if count % self.size}
        return Breach(broken, broken)

    def withstands(self, doubt: Doubt, codes: Collection[int], after: Counts) -> bool:
        return not any(doubt.entering[code] or doubt.leaving[code] for code in codes)

    def _begun(self, counts: Counts) -> int:
        return sum(-(-count // self.size) for code, count in counts.items() if code != MISSING)

    def terms(self) -> str:
        return f"keeps segments of {self.size} in one {self.key} each"


@dataclass(eq=False, kw_only=True)
class _Together(Tally):
    def breach(self, before: Counts, after: Counts) -> Breach | None:
        old, new = ({c: n for c, n in x.items() if n and c != MISSING} for x in (before, after))
        most = max(old.values(), default=0)
        grown = [count for code, count in new.items() if count > before[code]]
        gathered = len(grown) == 1 and grown[0] >= most
        if gathered or (max(new.values(), default=0) >= most and len(new) <= max(len(old), 1)):
            return None
        return Breach({*old, *new}, {*old, *new})

    def withstands(self, doubt: Doubt, codes: Collection[int], after: Counts) -> bool:
        home, *others = {*doubt.entering, *(c for c in codes if after[c] > self.settled[c])}
        return not others and self.settled[home] == max(self.settled.values())

    def is_indivisible(self) -> bool:
        return len(self.settled) == len(self.final) == 1 and MISSING not in self.settled

    def terms(self) -> str:
        return f"keeps its members in one {self.key}"


@dataclass(eq=False, kw_only=True)
class _Even(Tally):
    spread: Spread
    eligible: set[int]

    def breach(self, before: Counts, after: Counts) -> Breach | None:
        floor, ceiling = self._range(before)
        allowed = max(self.spread.max_skew, ceiling - floor)
        floor, ceiling = self._range(after)
        if ceiling - floor <= allowed:
            return None
        codes = self.eligible & {*self.settled, *self.final}
        over = {code for code in codes if after[code] - floor > allowed}
        # Where some domain stays empty in any case, no move lowers or raises the floor.
        if len(codes) < max(len(self.eligible), self.spread.min_domains):
            return Breach(over)
        return Breach(over, {code for code in codes if ceiling - after[code] > allowed})

    def withstands(self, doubt: Doubt, codes: Collection[int], after: Counts) -> bool:
        floor, ceiling = self._range(self.settled)
        allowed = max(self.spread.max_skew, ceiling - floor)
        most, least = after + doubt.entering, after - doubt.leaving
        floor, ceiling = self._range(least)[0], self._range(most)[1]
        anchored = len(self.eligible) < self.spread.min_domains
        return all(
            most[code] - floor <= allowed
            if after[code] > self.settled[code]
            else anchored or ceiling - least[code] <= allowed
            for code in self.eligible.intersection(codes)
            if after[code] != self.settled[code]
        )

    def _range(self, counts: Counts) -> tuple[int, int]:
        used = [count for code, count in counts.items() if count and code in self.eligible]
        all_used = len(used) == len(self.eligible) >= self.spread.min_domains
        return min(used) if all_used else 0, max(used, default=0)

    def terms(self) -> str:
        return f"allows a skew of {self.spread.max_skew}"


@dataclass(eq=False, kw_only=True)
class _FewNodes(Tally):
    limit: int

    def breach(self, before: Counts, after: Counts) -> Breach | None:
        return Breach(+after) if len(+after) > max(self.limit, len(+before)) else None

    def terms(self) -> str:
        return f"allows {counted(self.limit, 'node')}"


def tallies_of(snapshot: Snapshot, machines: Iterable[str]) -> list[Tally]:
    """Returns the rules of these machines' sets and groups in which some move changes a count."""
    known = [name for name in machines if name in snapshot.machines]
    sets = snapshot.sets.keys() & {snapshot.machines[name].machine_set for name in known}
    groups = snapshot.groups.keys() & {group for m in known for group in snapshot.groups_of(m)}
    found = [
        *(each for name in sorted(groups) for each in _of_group(snapshot, snapshot.groups[name])),
        *(each for name in sorted(sets) for each in _of_set(snapshot, snapshot.sets[name])),
    ]
    return [tally for tally in found if tally.moves]


def _filled(snapshot: Snapshot, tally: Tally, homes: Mapping[str, str]) -> Tally:
    # Every handover does this for its whole set, so it is kept out of Python's loops.
    rows, codes = snapshot.nodes.rows, np.append(tally.domains(snapshot).codes, MISSING)
    origins = map(snapshot.origins.get, homes, homes.values())
    old, new = (codes[ints(map(rows.get, ends, repeat(-1)))] for ends in (origins, homes.values()))
    tally.settled.update(old.tolist())
    tally.final.update(new.tolist())
    moving = old != new
    ends = zip(old[moving].tolist(), new[moving].tolist(), strict=True)
    tally.moves.update(zip(compress(homes, moving.tolist()), ends, strict=True))
    tally.stopping += sorted(snapshot.stopping_moves & tally.moves.keys())
    return tally


def _of_group(snapshot: Snapshot, group: AffinityGroup) -> Iterator[Tally]:
    if group.policy and group.enforcing:
        names = f"affinity_group:{group.name}", group.name, group.topology_key, group.name
        together = group.policy == "affinity"
        tally = _Together(*names) if together else _Apart(*names, limit=group.max_per_domain)
        if group.disjoint:
            padded: list[list[int]] = supplies_of(snapshot.nodes, group.topology_key)[1].tolist()
            feeds = [[supply for supply in own if supply >= 0] for own in padded]
            tally = _Disjoint(*names, limit=group.max_per_domain, feeds=feeds)
        yield _filled(snapshot, tally, snapshot.members_of(group.name))


def _of_locality(locality: Locality | None) -> Iterator[Tally]:
    if locality and locality.within:
        above = locality.levels[locality.levels.index(locality.within) :]
        yield _Together(WITHIN, "locality", locality.within, levels=above)
    if locality and locality.segment:
        levels = locality.levels
        yield _Segments(SEGMENT, "locality", levels[0], levels=levels, size=locality.segment)


def _of_set(snapshot: Snapshot, machine_set: MachineSet) -> Iterator[Tally]:
    spreads = [spread for spread in machine_set.spread if spread.enforcing]
    try:
        gates = pipeline_of(snapshot, machine_set.policy).gates
    except PluginError:
        gates = []  # The set's own plan reports it.
    close = list(_of_locality(machine_set.locality))
    if not (spreads or close) and all(gate.limits == (None, None) for gate in gates):
        return
    homes = {each.name: each.node for each in snapshot.replicas_of(machine_set.name) if each.node}
    if not any(machine in snapshot.origins for machine in homes):
        return
    yield from (_filled(snapshot, tally, homes) for tally in close)
    nodes = snapshot.nodes
    fitting = passing(nodes, fit_filters(snapshot, machine_set))
    suitable = suitable_nodes(snapshot, machine_set, fitting)

    def even(rule: str, title: str, spread: Spread, among: Mask) -> Tally:
        key = spread.topology_key
        eligible = set[int](np.flatnonzero(nodes.domains(key).count(among)).tolist()) - {MISSING}
        return _filled(snapshot, _Even(rule, title, key, spread=spread, eligible=eligible), homes)

    for spread in spreads:
        key = spread.topology_key
        yield even(f"spread:{key}", f"spread by {key}", spread, suitable)
    for gate in gates:
        max_nodes, max_node_skew = gate.limits
        if max_nodes is not None:
            yield _filled(
                snapshot, _FewNodes(gate.rule, gate.name, NODE_KEY, limit=max_nodes), homes
            )
        if max_node_skew is not None:
            usable = passing(nodes, state_filters(nodes) + room_filters(snapshot, machine_set))
            request = Request(snapshot, machine_set)
            with suppress(PluginError):
                usable &= passing(nodes, [each.filter(request, usable & fitting) for each in gates])
            held = {*homes.values(), *map(snapshot.origins.get, homes)}
            usable[[nodes.rows[node] for node in held if node in nodes.rows]] = True
            spread = Spread(topology_key=NODE_KEY, max_skew=max_node_skew)
            yield even(gate.rule, gate.name, spread, suitable & usable)
