"""Rules on an arrangement of machines, as counts that a search updates.

A rule is judged on the final arrangement, and only where machines are added: one that is already
broken may be approached, but not made worse. A soft rule is the same object, asked for its
`penalty` instead of what it `allows`. While machines move, a hard rule has a second copy for the
settled arrangement, in which every unfinished move is rolled back.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ...models.fields import NODE_KEY
from ..columns import MISSING, Column, Ints, Mask
from ..nodes import Domain

TEAM_QUOTA = "team_quota:"
"""With a team's name after it, the name of the rule for its `max_nodes`."""


@dataclass(eq=False, kw_only=True)
class Rule(ABC):
    name: str
    """As in a reason's `conflict`."""
    group: str | None = None
    """The affinity group whose members it binds; None for every machine of the set."""
    rolled_back: tuple[str, ...] = ()
    """The moving machines that it counts on the nodes that they are leaving."""

    @abstractmethod
    def admits(self) -> Mask:
        """The nodes that are not ruled out, whatever else is added."""

    @abstractmethod
    def allows(self, rows: Ints) -> Mask:
        """Which of `rows` can take one more machine now."""

    @abstractmethod
    def signature(self) -> list[Ints]:
        """Columns such that nodes equal in all of them are alike to this rule."""

    @abstractmethod
    def add(self, row: int, machines: int = 1) -> None:
        """Count machines onto a node; a negative number takes them off."""

    @abstractmethod
    def fork(self) -> Self:
        """A copy for one search to change."""

    def penalty(self, rows: Ints) -> Ints:
        """How badly one more machine on each of `rows` would break it."""
        return (~self.allows(rows)).astype(np.int64)

    def removal_penalty(self, rows: Ints) -> Ints:
        """Lowest where removing a machine does it most good."""
        return np.zeros(len(rows), dtype=np.int64)

    def holds(self) -> bool:
        return True

    def may_stop(self, added: list[int]) -> bool:
        """Whether the machines added on these rows may stay with no more. Some come in batches."""
        return True


@dataclass(eq=False, kw_only=True)
class NodeChoice(Rule):
    """A group's node rule."""

    mask: Mask

    def admits(self) -> Mask:
        return self.mask

    def allows(self, rows: Ints) -> Mask:
        return self.mask[rows]

    def signature(self) -> list[Ints]:
        return [self.mask.astype(np.int64)]

    def add(self, row: int, machines: int = 1) -> None:
        """It counts nothing."""

    def fork(self) -> Self:
        return self

    def removal_penalty(self, rows: Ints) -> Ints:
        return self.mask[rows].astype(np.int64)


@dataclass(eq=False, kw_only=True)
class DomainRule(Rule):
    """A rule on how many machines each domain of a label holds."""

    key: str
    domains: Column[Domain]
    counts: Ints

    @abstractmethod
    def excess(self, codes: Ints) -> Ints:
        """By how much one more machine in each domain would overstep; 0 or less if it would not."""

    def admits(self) -> Mask:
        codes = np.arange(len(self.counts))
        return ((self.excess(codes) <= 0) & (codes != MISSING))[self.domains.codes]

    def allows(self, rows: Ints) -> Mask:
        return self.excess(self.domains.codes[rows]) <= 0

    def penalty(self, rows: Ints) -> Ints:
        codes = self.domains.codes[rows]
        return np.maximum(self.excess(codes), 0) + (codes == MISSING)

    def signature(self) -> list[Ints]:
        return [self.counts[1:] if self.key == NODE_KEY else self.domains.codes]

    def add(self, row: int, machines: int = 1) -> None:
        self.counts[self.domains.codes[row]] += machines

    def fork(self) -> Self:
        return replace(self, counts=self.counts.copy())


@dataclass(eq=False, kw_only=True)
class Apart(DomainRule):
    """Anti-affinity."""

    limit: int

    def excess(self, codes: Ints) -> Ints:
        return self.counts[codes] - (self.limit - 1)

    def removal_penalty(self, rows: Ints) -> Ints:
        codes = self.domains.codes[rows]
        return -np.maximum(self.counts[codes] - self.limit, codes == MISSING)

    def holds(self) -> bool:
        return bool(self.counts[1:].max(initial=0) <= self.limit)


@dataclass(eq=False, kw_only=True)
class Disjoint(Apart):
    """Anti-affinity in which each value of a list label is a supply of its own."""

    supplies: list[str]
    feeds: Ints
    """For each code, its supplies' indexes, padded with -1."""

    @property
    def loads(self) -> Ints:
        """By supply, the members on it. One more entry, of 0, answers for the padding."""
        codes, places = np.nonzero(self.feeds >= 0)
        loads = np.bincount(self.feeds[codes, places], self.counts[codes], len(self.supplies) + 1)
        return loads.astype(np.int64)

    def excess(self, codes: Ints) -> Ints:
        return self.loads[self.feeds[codes]].max(axis=1) - (self.limit - 1)

    def removal_penalty(self, rows: Ints) -> Ints:
        codes = self.domains.codes[rows]
        over = np.maximum(self.loads - self.limit, 0)[self.feeds[codes]].sum(axis=1)
        return -np.maximum(over, codes == MISSING)

    def holds(self) -> bool:
        return bool(self.loads.max() <= self.limit)


@dataclass(eq=False, kw_only=True)
class Together(DomainRule):
    """Affinity. Members that are already apart are joined where most of them are."""

    def excess(self, codes: Ints) -> Ints:
        return (self.counts[codes] < self.counts[1:].max(initial=0)).astype(np.int64)

    def removal_penalty(self, rows: Ints) -> Ints:
        codes = self.domains.codes[rows]
        return np.where(codes == MISSING, 0, self.counts[codes])

    def holds(self) -> bool:
        return bool(np.count_nonzero(self.counts[1:]) <= 1)


@dataclass(eq=False, kw_only=True)
class Even(DomainRule):
    """Spread: a domain that gains a machine ends within `max_skew` of the emptiest one."""

    eligible: Mask
    """By code. Other domains neither hold the rest back nor are held."""
    max_skew: int
    min_domains: int = 1
    anchored: bool = field(init=False)
    """There are too few domains, so the smallest count is taken as 0."""
    floor: int = field(init=False)
    """The smallest count."""

    def __post_init__(self) -> None:
        self.anchored = int(np.count_nonzero(self.eligible)) < self.min_domains
        self._find_floor()

    def _find_floor(self) -> None:
        counts = self.counts[self.eligible]
        self.floor = 0 if self.anchored else counts.item(counts.argmin())

    def admits(self) -> Mask:
        # A domain that is ahead now may gain once the others have caught up.
        return self.domains.codes != MISSING

    def excess(self, codes: Ints) -> Ints:
        # Equal counts are reached a round at a time, so on the way they differ by one.
        return ((self.counts - (self.floor + max(self.max_skew - 1, 0))) * self.eligible)[codes]

    def may_stop(self, added: list[int]) -> bool:
        if self.max_skew:
            return True
        return not ((self.counts > self.floor) & self.eligible)[self.domains.codes[added]].any()

    def penalty(self, rows: Ints) -> Ints:
        codes = self.domains.codes[rows]
        over = np.maximum(self.excess(codes), 0)
        return np.where(codes == MISSING, over.max(initial=0) + 1, over)

    def signature(self) -> list[Ints]:
        if self.key == NODE_KEY:
            return [self.counts[1:] * 2 + self.eligible[1:]]
        return [self.domains.codes]

    def add(self, row: int, machines: int = 1) -> None:
        super().add(row, machines)
        self._find_floor()

    def removal_penalty(self, rows: Ints) -> Ints:
        codes = self.domains.codes[rows]
        behind = self._ceiling() - self.counts[codes]
        if self.holds():
            return np.maximum(behind + 1 - self.max_skew, 0) * self.eligible[codes]
        # Mending comes first, then machines that do not count, then the rest.
        return np.where(self.eligible[codes], 2 * behind, 1)

    def holds(self) -> bool:
        return self._ceiling() - self.floor <= self.max_skew

    def _ceiling(self) -> int:
        return int(self.counts[self.eligible].max(initial=0))


@dataclass(eq=False, kw_only=True)
class FewNodes(Rule):
    """The set uses at most `limit` nodes."""

    limit: int
    counts: Ints
    """By row."""

    @property
    def room(self) -> int:
        return max(0, self.limit - int(np.count_nonzero(self.counts)))

    def admits(self) -> Mask:
        return (self.counts > 0) | (self.room > 0)

    def allows(self, rows: Ints) -> Mask:
        return (self.counts[rows] > 0) | (self.room > 0)

    def signature(self) -> list[Ints]:
        return [np.minimum(self.counts, 1)]

    def add(self, row: int, machines: int = 1) -> None:
        self.counts[row] += machines

    def fork(self) -> Self:
        return replace(self, counts=self.counts.copy())

    def removal_penalty(self, rows: Ints) -> Ints:
        return self.counts[rows] * (not self.holds())

    def holds(self) -> bool:
        return bool(np.count_nonzero(self.counts) <= self.limit)


@dataclass(eq=False, kw_only=True)
class TeamQuota(FewNodes):
    """A team's `max_nodes`, over all its sets. `limit` is what other clusters leave of it."""

    team: str
    max_nodes: int
    outside: int
    """The nodes that it holds on other clusters."""


@dataclass(eq=False, kw_only=True)
class PowerCap(Rule):
    """A PowerLimit's `max_watts`. Here each value of a list label is a supply of its own."""

    key: str
    domains: Column[Domain]
    supplies: list[str]
    feeds: Ints
    """For each code, its supplies' indexes, padded with -1."""
    max_watts: int
    drawn_watts: Ints
    """By supply."""
    added_watts: Ints
    """By row, what a first machine would add: 0 for a node that draws already."""

    def headroom_watts(self, rows: Ints) -> Ints:
        feeds = self.feeds[self.domains.codes[rows]]
        drawn = np.where(feeds < 0, 0, self.drawn_watts[feeds])
        return self.max_watts - drawn.max(axis=1)

    def admits(self) -> Mask:
        drawn = np.where(self.feeds < 0, 0, self.drawn_watts[self.feeds]).max(axis=1)
        return self.added_watts <= np.maximum(self.max_watts - drawn, 0)[self.domains.codes]

    def allows(self, rows: Ints) -> Mask:
        return self.added_watts[rows] <= np.maximum(self.headroom_watts(rows), 0)

    def signature(self) -> list[Ints]:
        return [self.domains.codes, self.added_watts]

    def add(self, row: int, machines: int = 1) -> None:
        if machines > 0:
            feeds = self.feeds[self.domains.codes[row]]
            self.drawn_watts[feeds[feeds >= 0]] += self.added_watts[row]
            self.added_watts[row] = 0

    def fork(self) -> Self:
        return replace(
            self, drawn_watts=self.drawn_watts.copy(), added_watts=self.added_watts.copy()
        )


@dataclass(eq=False, kw_only=True)
class Intake(Rule):
    """Each spare node that gets a machine is taken by a group with room; `limit` of them in all."""

    pools: Ints
    """By row, an index into `takers`: 0 for a node that nobody needs to take."""
    takers: Mask
    """By pool and group, whether the group may take the pool's nodes."""
    rooms: Ints
    """By group."""
    limit: int
    cost: Ints
    """By row, above 0: lowest for the spare nodes that hold the most."""

    def admits(self) -> Mask:
        return self.allows(np.arange(len(self.pools)))

    def allows(self, rows: Ints) -> Mask:
        available = (self.takers @ self.rooms > 0) & (self.limit > 0)
        available[0] = True
        return available[self.pools[rows]]

    def penalty(self, rows: Ints) -> Ints:
        return self.cost[rows] * (self.pools[rows] > 0)

    def signature(self) -> list[Ints]:
        return [self.pools, self.cost]

    def add(self, row: int, machines: int = 1) -> None:
        if machines > 0 and self.pools[row]:
            self.rooms[np.argmax(self.takers[self.pools[row]] & (self.rooms > 0))] -= 1
            self.pools[row] = 0
            self.limit -= 1

    def fork(self) -> Self:
        return replace(self, pools=self.pools.copy(), rooms=self.rooms.copy())
