"""How many more machines a set can get, also while every failure domain can still be lost."""

from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np

from ...models.limits import MAX_NEW_MACHINES
from ...models.placement import MachineFacts
from ..constraints.problem import Problem
from ..diagnosis.rejections import rejections
from ..planner import new_machines
from ..search.bounds import is_tight, upper_bound
from ..search.joint_solver import Ask
from ..snapshot import Snapshot
from ..wording import counted, listed
from .allowance import Allowance
from .headroom import Verdict, report, weakest, why_short
from .outages import Outage, during, outages_of, pose_all
from .packing import pack
from .what_if import settle

_MOST_EXPLAINED = 10_000
"""Finding the rules at fault takes several plans, which for more machines take too long."""


class Room(NamedTuple):
    more: int
    exact: bool
    reason: str


class Setback(NamedTuple):
    """Why a trial did not succeed."""

    explain: Callable[[], str]
    """It costs a plan, and works only inside the trial."""
    outage: Outage | None = None
    """The domain that could not be lost; None if the machines did not even fit."""


class Growth:
    """The question for one set. The snapshot must be at rest, and ends as it was."""

    def __init__(
        self, snapshot: Snapshot, set_name: str, survive: str | None, allowance: Allowance
    ) -> None:
        self.snapshot = snapshot
        self.set_name = set_name
        self.survive = survive
        self.allowance = allowance

    def room(self) -> Room:
        """Raises PluginError."""
        most, exact = self.most_that_fit(MAX_NEW_MACHINES)
        if self.survive is None or not most:
            return Room(most, exact and most < MAX_NEW_MACHINES, self._why_full(most, exact))
        return self._surviving(self.survive, most, exact)

    def machines(self, more: int) -> list[MachineFacts]:
        """Those of the set that wait already, which come first, and so many new ones."""
        pending = [each for each in self.snapshot.replicas_of(self.set_name) if not each.node]
        return pending + new_machines(self.snapshot, self.set_name, more)

    def most_that_fit(self, ceiling: int) -> tuple[int, bool]:
        """The most new machines up to `ceiling`, and whether that is proven."""
        asked = min(ceiling, self._room_at_most())
        if not asked:
            return 0, True
        problem = self._problem(asked)
        if is_tight(problem):
            placed, proven = upper_bound(problem), True
        else:
            with self.allowance.solver() as limit:
                found = pack([Ask(problem, 0, problem.wanted)], limit)
            placed, proven = found.size, found.proven
        return max(0, placed - (problem.wanted - asked)), proven

    @contextmanager
    def grown(self, more: int, beside: Sequence[str] = ()) -> Generator[Setback | None]:
        """A trial plan with so many more replicas, after the sets `beside` it have had theirs."""
        snapshot, machine_set = self.snapshot, self.snapshot.sets[self.set_name]
        with snapshot.trial():
            settle(snapshot, beside, self.allowance)
            snapshot.put(machine_set.model_copy(update={"replicas": machine_set.replicas + more}))
            (plan,) = settle(snapshot, [self.set_name], self.allowance)
            if plan.pending and more:
                yield Setback(lambda: plan.reason.message if plan.reason else plan.verdict)
            elif self.survive and (found := weakest(snapshot, self.survive, self.allowance)):
                yield Setback(partial(self._why_not_lost, *found), found[0])
            else:
                yield None

    @contextmanager
    def without(self, domain: str, more: int) -> Generator[dict[str, Sequence[MachineFacts]]]:
        """Gives the machines that must fit outside a domain, wherever `more` new ones go first.

        They may fit here and in no real outage, but not the other way round.
        """
        assert self.survive is not None
        snapshot, machine_set = self.snapshot, self.snapshot.sets[self.set_name]
        outage = next(o for o in outages_of(snapshot, self.survive) if o.domain == domain)
        # New machines that were within such a skew before the loss need not be after it.
        spread = [
            each.model_copy(update={"min_domains": 1})
            for each in machine_set.spread
            if each.max_skew <= 1 or each.topology_key == self.survive
        ]
        with during(snapshot, outage):
            snapshot.put(machine_set.model_copy(update={"spread": spread}))
            others = {name: own for name, own in outage.machines.items() if name != self.set_name}
            yield {**others, self.set_name: self.machines(more)}

    def _problem(self, more: int) -> Problem:
        return pose_all(self.snapshot, {self.set_name: self.machines(more)})[0]

    def _room_at_most(self) -> int:
        nodes = self.snapshot.nodes
        demand = self.snapshot.demand(self.snapshot.sets[self.set_name].flavor)
        if demand.exclusive:
            return int(np.count_nonzero(~nodes.claimed))
        slots = np.where(nodes.taken, 0, MAX_NEW_MACHINES)
        for resource, amount in demand.resources.items():
            slots = np.clip(nodes.free(resource) // amount, 0, slots)
        return int(slots.sum())

    def _surviving(self, key: str, fitting: int, proven: bool) -> Room:
        """Bisects with trial plans. Each domain that fails one may prove a lower ceiling."""
        size = self._problem(fitting).slots + self.snapshot.nodes.claimed
        largest = max(outages_of(self.snapshot, key), key=lambda each: int(size[each.rows].sum()))
        ceilings = {largest.domain: self._most_without(largest.domain, fitting)}
        ceiling = ceilings[largest.domain]
        good, low, high = 0, 1, ceiling
        while low <= high and not self.allowance.is_spent:
            asked = high if high == ceiling else (low + high) // 2
            # A rule may allow only some sizes.
            more = asked if asked == fitting else self.most_that_fit(asked)[0]
            setback = self._try(more) if more >= low else None
            if setback is None:
                good, low = max(good, more), asked + 1
                continue
            if setback.outage and setback.outage.domain not in ceilings:
                ceiling = self._most_without(setback.outage.domain, ceiling)
                ceilings[setback.outage.domain] = ceiling
            high = min(more - 1, ceiling)
        if good == fitting:
            return Room(good, proven and good < MAX_NEW_MACHINES, self._why_full(good, proven))
        if good and good >= ceiling:
            domain = min(ceilings, key=ceilings.__getitem__)
            reason = f"with more, losing {key} {domain} would strand some, wherever they were put"
            return Room(good, proven, reason)
        return Room(good, proven and good >= ceiling, self._why_no_more(good, ceiling))

    def _try(self, more: int) -> Setback | None:
        with self.grown(more) as setback:
            return setback

    def _why_no_more(self, more: int, ceiling: int) -> str:
        if self.allowance.is_spent:
            return "time ran out" if more >= ceiling else f"time ran out; up to {ceiling} may fit"
        reason = "a larger number failed its trial"
        for size in (more + 1,) if more else (0, 1):
            with self.grown(size) as setback:
                if setback:
                    reason = f"{'with one more' if size else 'even now'}, {setback.explain()}"
                    break
        return reason if more >= ceiling else f"{reason}; placed otherwise, up to {ceiling} may fit"

    def _most_without(self, domain: str, ceiling: int) -> int:
        """No placement of more new machines than this could lose the domain."""
        with self.without(domain, ceiling) as machines:
            if not ceiling:
                return 0
            *others, own = pose_all(self.snapshot, machines)
            lost = own.wanted - ceiling
            if not others and is_tight(own):
                return max(0, upper_bound(own) - lost)
            asks = [Ask(each, each.wanted, each.wanted) for each in others]
            with self.allowance.solver() as limit:
                found = pack([*asks, Ask(own, lost, own.wanted)], limit)
        return max(0, found.most - lost - sum(ask.most for ask in asks))

    def _why_not_lost(self, outage: Outage, verdict: Verdict) -> str:
        found = report(self.snapshot, outage, verdict, self.allowance)
        if found.fits is None:
            return f"it is not known whether {outage.title} could be lost: {found.reason}"
        stranded = counted(sum(found.stranded.values()), "machine")
        return f"losing {outage.title} would strand {stranded} ({found.reason})"

    def _why_full(self, more: int, proven: bool) -> str:
        if not proven:
            return "the solver ran out of time; more may fit"
        if more >= MAX_NEW_MACHINES:
            return f"counting stops at {MAX_NEW_MACHINES:,} machines"
        problem = self._problem(more + 1)
        by_rules = problem.slots.sum() >= problem.wanted
        if by_rules and (more > _MOST_EXPLAINED or self.allowance.is_spent):
            return f"the rules allow no more: {listed({rule.name for rule in problem.rules})}"
        if by_rules or not more:
            return why_short(problem, problem.wanted - 1 if more else 0)
        found = [each for each in rejections(problem)[0] if each.filter in problem.filters]
        others = "; ".join(f"{len(rows)} {hurdle.summary}" for hurdle, rows in found)
        nodes = counted(len(self.snapshot.nodes), "node")
        return _what_runs_out(problem) + (f" (of {nodes}: {others})" if others else "")


def _what_runs_out(problem: Problem) -> str:
    demand, nodes = problem.request.demand, problem.request.nodes
    rows = np.flatnonzero(problem.slots)
    if demand.exclusive:
        return "the free nodes that fit run out"
    scarce = {
        name: int(np.count_nonzero(nodes.free(name)[rows] // amount == problem.slots[rows]))
        for name, amount in demand.resources.items()
    }
    clauses = [f"{name} runs out on {counted(n, 'node')}" for name, n in scarce.items() if n]
    return listed(clauses, len(clauses))
