"""The servers to add so that a set can grow by a target, each answer checked by a trial plan."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from ...models.fields import NODE_KEY, values_of
from ..constraints.locality import Segments
from ..constraints.rules import Even
from .candidates import Candidate, install, keys_in_use, kinds_of
from .fewest_servers import MOST_SERVERS, Need, Purchase, ServerSearch
from .growth import Growth, Setback
from .outages import Outage, during, outages_of, pose_all
from .what_if import settle

_MOST_ROUNDS = 100
_MOST_CHOICES = 40
_DOMAINS_BOUNDED = 16
"""With more domains than this, only those that failed a trial go into the proof."""


class Expansion(NamedTuple):
    servers: list[Candidate]
    exact: bool
    obstacle: str | None = None
    """Why there are none, though the target is not reached."""


def expand(growth: Growth, target: int) -> Expansion:
    """For a set that has too little room. Raises PluginError."""
    return _Search(growth, target).run()


class _Search:
    """Buys for the machines, then for each trial that fails, and drops what is left over."""

    def __init__(self, growth: Growth, target: int) -> None:
        self.growth = growth
        self.snapshot = snapshot = growth.snapshot
        self.allowance = growth.allowance
        self.target = self.size = target
        sets = snapshot.sets if growth.survive else [growth.set_name]
        keys = sorted(keys_in_use(snapshot, sets, growth.survive))
        self.kinds = kinds_of(snapshot, keys)
        self.search = ServerSearch(snapshot, keys, growth.survive, growth.allowance)
        self.waiting = [name for name in snapshot.unsettled() if name != growth.set_name]
        """These sets would get the first pick of new servers."""
        self.failed: set[str] = set()

    def run(self) -> Expansion:
        first = self._for_the_machines(self.kinds)
        if first.servers is None:
            return self._without_answer(first.proven)
        servers = first.servers
        for _ in range(_MOST_ROUNDS):
            if self.allowance.is_spent or len(servers) > MOST_SERVERS:
                return self._without_answer(False)
            kinds = list(dict.fromkeys([*self.kinds, *servers]))
            with self._trial(servers) as setback:
                if setback is None:
                    break
                found = setback.outage and self._for_the_loss(setback.outage, kinds)
                why = "" if found and found.servers else setback.explain()
            found = found or self._for_the_rest(servers, kinds)
            if not found.servers:
                return self._without_answer(False, why)
            servers = servers + found.servers
        else:
            return self._without_answer(False, "each server added called for another")
        least = self._least(first, servers)
        servers = self._pruned(servers, least)
        while len(servers) > least and (fewer := self._with_one_less(servers)) is not None:
            servers = fewer
        return Expansion(servers, exact=len(servers) <= least)

    @contextmanager
    def _trial(self, servers: Sequence[Candidate]) -> Generator[Setback | None]:
        with self.snapshot.trial():
            install(self.snapshot, servers, "new")
            with self.growth.grown(self.size, self.waiting) as setback:
                yield setback

    def _for_the_machines(self, kinds: Sequence[Candidate]) -> Purchase:
        found = self.search.fewest(self._need(), kinds, self.kinds)
        if found.servers is not None:
            self.size = self.target + found.extra
        return found

    def _need(self) -> Need:
        slack = self._slack()
        return Need({self.growth.set_name: self.growth.machines(self.target + slack)}, slack)

    def _slack(self) -> int:
        """How far above the target the next size may be that the set's rules allow."""
        (problem,) = pose_all(self.snapshot, {self.growth.set_name: self.growth.machines(1)})
        equal = [r for r in problem.rules if isinstance(r, Even) and not r.max_skew]
        steps = [max(int(r.eligible.sum()), r.min_domains) for r in equal]
        steps += (rule.size for rule in problem.rules if isinstance(rule, Segments))
        return int(np.lcm.reduce([1, *steps])) - 1

    def _for_the_loss(self, outage: Outage, kinds: Sequence[Candidate]) -> Purchase:
        self.failed.add(outage.domain)
        with during(self.snapshot, outage):
            outside = self._outside(outage.domain, kinds)
            return self.search.fewest(Need(outage.machines), outside, self.kinds)

    def _for_the_rest(self, servers: Sequence[Candidate], kinds: Sequence[Candidate]) -> Purchase:
        """The machines did not fit, since other sets took servers or new domains count too."""
        with self.snapshot.trial():
            install(self.snapshot, servers, "new")
            settle(self.snapshot, self.waiting, self.allowance)
            return self._for_the_machines(kinds)

    def _outside(self, domain: str, kinds: Sequence[Candidate]) -> list[Candidate]:
        return [kind for kind in kinds if self._supplies(kind) != {domain}]

    def _supplies(self, kind: Candidate) -> set[str]:
        return set(values_of(kind.labels(self.snapshot).get(self.growth.survive or "", [])))

    def _least(self, first: Purchase, servers: Sequence[Candidate]) -> int:
        """No fewer servers can do, if they open no domain that these do not."""
        survive, kinds = self.growth.survive, list(dict.fromkeys([*self.kinds, *servers]))
        if not first.proven:
            first = self.search.among(self._need(), kinds)
        least = len(first.servers or ()) if first.proven else 0
        if survive is None or len(servers) <= least:
            return least
        domains = [outage.domain for outage in outages_of(self.snapshot, survive)]
        if len(domains) > _DOMAINS_BOUNDED:
            domains = [each for each in domains if each in self.failed][:_DOMAINS_BOUNDED]
        needs = {domain: self._least_without(domain, kinds) for domain in domains}
        # Each server stands in one of the domains, and is no help when that one is lost.
        supplies = (self._supplies(kind) for kind in kinds)
        confined = survive != NODE_KEY and all(len(s) == 1 and s <= needs.keys() for s in supplies)
        least = max([least, *needs.values()])
        while confined and least < len(servers) and sum(least - n for n in needs.values()) < least:
            least += 1
        return least

    def _least_without(self, domain: str, kinds: Sequence[Candidate]) -> int:
        if self.allowance.is_spent:
            return 0
        slack = self._slack()
        with self.growth.without(domain, self.target + slack) as machines:
            found = self.search.among(Need(machines, slack), self._outside(domain, kinds))
        return len(found.servers or ()) if found.proven else 0

    def _pruned(self, servers: list[Candidate], least: int) -> list[Candidate]:
        """Later purchases may have made earlier ones needless."""
        for kind in Counter(servers):
            while len(servers) > least and kind in servers and not self.allowance.is_spent:
                fewer = servers.copy()
                fewer.remove(kind)
                with self._trial(fewer) as setback:
                    if setback:
                        break
                servers = fewer
        return servers

    def _with_one_less(self, servers: list[Candidate]) -> list[Candidate] | None:
        """Tries every other choice, where there are few."""
        kinds, size = list(dict.fromkeys([*self.kinds, *servers])), len(servers) - 1
        if comb(len(kinds) + size - 1, size) > _MOST_CHOICES:
            return None
        for choice in combinations_with_replacement(kinds, size):
            if self.allowance.is_spent:
                break
            with self._trial(choice) as setback:
                if setback is None:
                    return list(choice)
        return None

    def _without_answer(self, proven: bool, why: str = "") -> Expansion:
        if self.allowance.is_spent:
            return Expansion([], False, "time ran out for finding servers to add")
        if proven:
            message = f"no servers like the present ones make room for {self.target}"
            team = self.snapshot.team_of(self.snapshot.sets[self.growth.set_name])
            if team and team.max_nodes is not None:
                message += f", within the max_nodes {team.max_nodes} of team {team.name}"
            return Expansion([], True, message)
        detail = f": {why}" if why else ""
        return Expansion(
            [], False, f"no servers were found that make room for {self.target}{detail}"
        )
