"""Which machines go when a set has too many."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from ...models.manifests import MachineSet
from ...models.placement import MachineFacts
from ..columns import Ints, ints
from ..constraints.filters import fit_filters, passing, room_filters, state_filters
from ..constraints.policy import pipeline_of
from ..constraints.problem import Cohort, Problem, rules_of, settled_rules
from ..constraints.rules import NodeChoice, Rule
from ..request import Request
from ..snapshot import Snapshot
from .program import TimeLimit
from .solver import solve


def choose_removals(
    snapshot: Snapshot,
    machine_set: MachineSet,
    named: Sequence[str],
    keep: Collection[str],
    limit: TimeLimit,
) -> list[str]:
    """Chooses those `named`, then pending ones, then failed ones, then by the rules.

    A placed machine in `keep`, or in the set's `adopt`, goes only when no other is left. Raises
    PluginError.
    """
    newest_first = snapshot.replicas_of(machine_set.name)[::-1]
    surplus = len(newest_first) - machine_set.replicas
    replicas = {machine.name for machine in newest_first}
    kept = {
        name
        for name in replicas.intersection([*keep, *machine_set.adopt])
        if snapshot.node(snapshot.machine(name).node or "")
    }
    others = [machine for machine in newest_first if machine.name not in kept]
    obvious = [
        *(name for name in named if name in replicas),
        *(machine.name for machine in newest_first if machine.node is None),
        *(m.name for m in others if m.failed or not snapshot.node(m.node or "")),
    ]
    kept.difference_update(named)
    if len(kept) >= machine_set.replicas:
        obvious += (machine.name for machine in others)
        obvious += (m.name for m in newest_first if m.failed or not machine_set.replicas)
        kept.clear()
    going = list(dict.fromkeys(obvious))[:surplus]
    if len(going) < surplus:
        with snapshot.trial():
            snapshot.remove_machines(going)
            going += _Shrinking(snapshot, machine_set, kept).choose(surplus - len(going), limit)
    return going


class _Shrinking:
    """A choice among the placed machines that are not kept. Arrays are by machine, newest first."""

    def __init__(self, snapshot: Snapshot, machine_set: MachineSet, kept: Collection[str]) -> None:
        self.request = Request(snapshot, machine_set)
        nodes, pipeline = self.request.nodes, pipeline_of(snapshot, machine_set.policy)
        newest_first = snapshot.replicas_of(machine_set.name)[::-1]
        self.machines: list[MachineFacts] = [m for m in newest_first if m.name not in kept]
        self.rows = ints(nodes.rows[machine.node or ""] for machine in self.machines)
        self.scorers = pipeline.removal

        fitting = passing(nodes, fit_filters(snapshot, machine_set))
        usable = passing(nodes, state_filters(nodes) + room_filters(snapshot, machine_set))
        groups = [set(snapshot.groups_of(machine.name)) for machine in self.machines]
        known = sorted(snapshot.groups.keys() & set[str]().union(*groups))
        self.hard, self.soft = rules_of(self.request, known, pipeline.gates, fitting, usable)
        self.settled = list(settled_rules(self.request, known, pipeline.gates, fitting, usable))
        self.settled_rows = self.rows
        if self.settled:
            origins = (snapshot.origins.get(machine.name, "") for machine in self.machines)
            self.settled_rows = ints(map(nodes.rows.get, origins, self.rows.tolist()))
        self.bound = {
            name: ints(name is None or name in own for own in groups) for name in (None, *known)
        }
        # A node in maintenance cannot be shut down, so its machine stays if another can go.
        unwanted = (nodes.draining | nodes.faulty | ~fitting)[self.rows]
        self.reluctance = np.where(nodes.maintenance[self.rows], 2, ~unwanted)

    def choose(self, number: int, limit: TimeLimit) -> list[str]:
        going, mended = self._greedily(number, None)
        if not mended and (quota := self._solve(number, limit)) is not None:
            going, _ = self._greedily(number, quota)
        return [self.machines[index].name for index in going]

    def _greedily(self, number: int, quota: Counter[int] | None) -> tuple[list[int], bool]:
        """Who goes, within a `quota` per node row; and whether the hard rules then hold."""
        request = self.request.fork()
        hard = [rule.fork() for rule in self.hard]
        settled = [rule.fork() for rule in self.settled]
        soft = [[rule.fork() for rule in tier] for tier in self.soft]
        left = np.arange(len(self.machines))
        going: list[int] = []
        for _ in range(number):
            among = left
            if quota is not None:
                among = left[np.isin(self.rows[left], list(+quota))]
            among = self._least(among, self._penalty(hard, among))
            if settled:
                among = self._least(among, self._penalty(settled, among))
            among = self._least(among, self.reluctance[among])
            for tier in soft:
                among = self._least(among, self._penalty(tier, among))
            total = np.zeros(len(among))
            for scorer in self.scorers:
                scorer.add_to(total, request, self.rows[among])
            index = among.item(total.argmax())
            self._take_off(index, [*hard, *settled, *(rule for tier in soft for rule in tier)])
            request.remove(self.rows.item(index))
            if quota is not None:
                quota[self.rows.item(index)] -= 1
            going.append(index)
            left = left[left != index]
        return going, all(rule.holds() for rule in hard)

    def _solve(self, number: int, limit: TimeLimit) -> Counter[int] | None:
        """Removals per node that keep crossing rules: the survivors are placed anew, in place."""
        rules = [rule.fork() for rule in self.hard if self.bound[rule.group].all()]
        if sum(not isinstance(rule, NodeChoice) for rule in rules) < 2:
            return None  # Greedy does as well as can be done under one.
        for index in range(len(self.machines)):
            self._take_off(index, rules)
        survivors = [machine.name for machine in self.machines[number:]]
        cohort = Cohort(survivors, frozenset(rule.group for rule in rules if rule.group))
        request = Request(self.request.snapshot, self.request.machine_set, placed=[])
        slots = np.bincount(self.rows, minlength=len(request.nodes))
        problem = Problem(request, [cohort], slots, rules)
        kept = solve(problem, len(survivors), len(survivors), limit).placement
        return None if kept is None else Counter[int](self.rows.tolist()) - Counter(kept[0])

    def _rows_for(self, rule: Rule) -> Ints:
        return self.settled_rows if rule.rolled_back else self.rows

    def _take_off(self, index: int, rules: list[Rule]) -> None:
        for rule in rules:
            if self.bound[rule.group][index]:
                rule.add(self._rows_for(rule).item(index), -1)

    def _penalty(self, rules: list[Rule], among: Ints) -> Ints:
        total = np.zeros(len(among), dtype=np.int64)
        for rule in rules:
            penalty = rule.removal_penalty(self._rows_for(rule)[among])
            bound = self.bound[rule.group][among]
            # Removing a machine that is not a member does the rule no good.
            total += np.where(bound, penalty, penalty[bound > 0].max(initial=0))
        return total

    @staticmethod
    def _least(among: Ints, penalty: Ints) -> Ints:
        return among[penalty == penalty.min()]
