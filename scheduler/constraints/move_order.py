"""Which moves may be completed now, and which never can be.

The settled arrangement is the one with every unfinished move rolled back. Completing moves only
where that makes no hard rule worse leaves the rules whole, whichever other moves fail.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import TypeAlias

from ...models.fields import natural_key
from ...models.placement import MachineFacts, Violation
from ..snapshot import Snapshot
from ..wording import moves_of
from .tallies import Breach, Doubt, Tally, tallies_of

SEARCH_STEPS = 30_000
"""Bounds the search for combinations. Beyond it, moves wait until more of them are ready."""

Effect: TypeAlias = tuple[tuple[Tally, int, int], ...]
"""For each rule that a move bears on, the domain that it leaves and the one that it enters."""


def completable(snapshot: Snapshot, ready: Collection[str]) -> set[str]:
    """Returns those of the `ready` moving machines that may give up their old nodes now.

    An old server may fail to stop, so a move that needs another waits until that one's has. Only
    moves that need each other go together.

    Where a rule stays broken after all moves, one that would mend it for a while waits for those
    that would then break it again. Otherwise they could never follow.
    """
    tallies = tallies_of(snapshot, (machine for machine in ready if machine in snapshot.origins))
    effects = _effects(tallies, ready)
    found = set(ready) - effects.keys()
    for tally in tallies:
        if tally.is_indivisible() and not tally.moves.keys() <= effects.keys():
            effects = {name: effect for name, effect in effects.items() if name not in tally.moves}
    for linked in _linked(effects):
        found |= _Search({machine: effects[machine] for machine in linked}).run()
    return found


def culprits_among(snapshot: Snapshot, machines: Collection[str]) -> set[str]:
    """Returns those of these moves that may have an `obstacle`."""
    tallies = tallies_of(snapshot, (machine for machine in machines if machine in snapshot.origins))
    return {name for tally in tallies for name in tally.culprits()}.intersection(machines)


def linked_to(snapshot: Snapshot, machine: str) -> set[str]:
    """Returns the other moves that bear on a rule of this machine."""
    return {name for tally in tallies_of(snapshot, [machine]) for name in tally.moves} - {machine}


def obstacle(snapshot: Snapshot, machine: str) -> Violation | None:
    """Returns the rule that this move would break, even if all other moves were done with it.

    A move that has no part in the breach has no obstacle, nor has one that can be completed alone.
    """
    if machine not in snapshot.origins:
        return None
    tallies = tallies_of(snapshot, [machine])
    broken = next((tally for tally in tallies if machine in tally.culprits()), None)
    if broken is None or _Search(_effects(tallies, [machine]), wary=False).run():
        return None
    message = broken.describe(snapshot, broken.moves[machine][::-1])
    return _violation(snapshot, broken, message, broken.culprits())


def blocked_by_decision(
    snapshot: Snapshot, set_name: str, assign: Mapping[str, str]
) -> list[Violation]:
    """Returns the rules under which moves could no longer end, were these machines placed.

    That takes a rule that is already broken, and that the new machines mend only until the moves.
    """
    if not (snapshot.origins and assign):
        return []
    with snapshot.trial():
        snapshot.put_machines(
            [MachineFacts(m, set_name) for m in assign if m not in snapshot.machines]
        )
        before = tallies_of(snapshot, assign)
        if not before:
            return []
        snapshot.apply_moves(assign)
        return list(_newly_blocked(snapshot, before, tallies_of(snapshot, assign)))


def blocked_by_join(snapshot: Snapshot, group: str, machine: str) -> list[Violation]:
    """Returns the rules under which moves could no longer end, were the machine to join."""
    if not snapshot.origins:
        return []
    facts, members = snapshot.machine(machine), snapshot.members_of(group)
    before = tallies_of(snapshot, [machine, *members])
    with snapshot.trial():
        snapshot.put_machines([replace(facts, joined=facts.joined | {group})])
        return list(_newly_blocked(snapshot, before, tallies_of(snapshot, [machine])))


def _newly_blocked(
    snapshot: Snapshot, before: list[Tally], after: list[Tally]
) -> Iterator[Violation]:
    blocked = {tally.rule for tally in before if tally.culprits() or tally.exposed()}
    for tally in after:
        if tally.rule not in blocked and (culprits := tally.culprits() or tally.exposed()):
            message = f"{tally.title} {tally.terms()}, and this would block {moves_of(culprits)}"
            yield _violation(snapshot, tally, message, culprits)


def _violation(snapshot: Snapshot, tally: Tally, message: str, machines: list[str]) -> Violation:
    return Violation(
        rule=tally.rule,
        message=message,
        machines=sorted(machines, key=natural_key),
        machine_sets=sorted({snapshot.machine(name).machine_set for name in machines}),
        affinity_group=tally.group,
    )


def _effects(tallies: list[Tally], machines: Iterable[str]) -> dict[str, Effect]:
    """Returns the effect of each of these moves that has any, in the order of their names."""
    found: dict[str, Effect] = dict.fromkeys(machines, ())
    for tally in tallies:
        for machine in tally.moves.keys() & found.keys():
            found[machine] += ((tally, *tally.moves[machine]),)
    return {name: found[name] for name in sorted(filter(found.get, found), key=natural_key)}


def _linked(effects: Mapping[str, Effect]) -> Iterator[list[str]]:
    """Divides the moves into parts that share no rule."""
    left = dict(effects)
    seen: set[Tally] = set()
    for first in effects:
        if left.pop(first, None):
            part = [first]
            for machine in part:  # It grows while it is read.
                for tally in {tally for tally, _, _ in effects[machine]} - seen:
                    seen.add(tally)
                    part += [other for other in tally.moves if left.pop(other, None)]
            yield sorted(part, key=natural_key)


class _Search:
    """Looks for the ready moves that can be completed, each alone or in a small combination."""

    def __init__(self, effects: Mapping[str, Effect], *, wary: bool = True) -> None:
        """Unless `wary`, it takes the moves whose old servers are stopping as rolled back."""
        self.effects = effects
        self.waiting: dict[Effect, list[str]] = {}
        for machine, effect in effects.items():
            self.waiting.setdefault(effect, []).append(machine)
        tallies = dict.fromkeys(tally for effect in self.waiting for tally, _, _ in effect)
        self.counts = {tally: tally.settled.copy() for tally in tallies}
        self.ahead = {tally: tally.settled.copy() for tally in tallies}
        """As `counts`, with the moves in doubt done."""
        self.doubts = {tally: Doubt() for tally in tallies}
        for tally in tallies if wary else ():
            for machine in tally.stopping:
                self._doubt([((tally, *tally.moves[machine]),)])
        self.on_course = {t for t in tallies if not t.breach(t.settled, t.final)}
        self.done: set[str] = set()
        self.steps_left = SEARCH_STEPS

    def run(self) -> set[str]:
        while self._take_single_moves() or self._take_combination():
            pass
        if not self.done and self._helpers(list(self.effects.values())) is None:
            return set(self.effects)
        return self.done

    def _take_single_moves(self) -> bool:
        before = len(self.done)
        for effect, machines in self.waiting.items():
            while machines and self._helpers([effect]) is None:
                self._take([effect])
        return len(self.done) > before

    def _take_combination(self) -> bool:
        """Starts from one move, and adds those that mend what it breaks, depth first."""
        stack = [[effect] for effect, machines in reversed(self.waiting.items()) if machines]
        seen: set[frozenset[tuple[Effect, int]]] = set()
        while stack and self.steps_left > 0:
            chosen = stack.pop()
            used = Counter(chosen)
            if (state := frozenset(used.items())) in seen:
                continue
            seen.add(state)
            self.steps_left -= len(chosen) + len(self.waiting)
            if (helpers := self._helpers(chosen)) is None:
                self._take(chosen)
                return True
            stack += [[*chosen, each] for each in helpers if used[each] < len(self.waiting[each])]
        return False

    def _helpers(self, chosen: list[Effect]) -> Iterator[Effect] | None:
        """Returns None if `chosen` may be added, or else the moves of which they need one more."""
        touched: dict[Tally, set[int]] = {}
        for tally, old, new in chain.from_iterable(chosen):
            touched.setdefault(tally, set()).update((old, new))
        self._count(chosen, 1)
        try:
            for tally, codes in touched.items():
                counts, doubt = self.counts[tally], self.doubts[tally]
                if breach := tally.breach_in(codes, tally.settled, counts):
                    return self._waiting_in(tally, breach)
                if tally in self.on_course and tally.breach_in(codes, counts, tally.final):
                    return self._waiting_in(tally, None)
                if doubt.entering and (
                    not tally.withstands(doubt, codes, counts)
                    or (
                        tally in self.on_course
                        and tally.breach_in(codes, self.ahead[tally], tally.final)
                    )
                ):
                    return iter(())
            return None
        finally:
            self._count(chosen, -1)

    def _waiting_in(self, tally: Tally, breach: Breach | None) -> Iterator[Effect]:
        for effect in self.waiting:
            for other, old, new in effect:
                if other is tally and (not breach or old in breach.over or new in breach.under):
                    yield effect

    def _take(self, chosen: list[Effect]) -> None:
        self._doubt(chosen)
        self.done.update(self.waiting[effect].pop(0) for effect in chosen)

    def _doubt(self, chosen: list[Effect]) -> None:
        for tally, old, new in chain.from_iterable(chosen):
            self.doubts[tally].add(old, new)
            self.ahead[tally][old] -= 1
            self.ahead[tally][new] += 1

    def _count(self, chosen: list[Effect], sign: int) -> None:
        for tally, old, new in chain.from_iterable(chosen):
            for counts in (self.counts[tally], self.ahead[tally]):
                counts[old] -= sign
                counts[new] += sign
