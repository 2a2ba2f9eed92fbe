"""The exact search for several sets at once, as one integer program.

As for one set, nodes that nothing tells apart are merged into a class. A class is split into single
nodes only where it matters which machines share a node.
"""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ...models.fields import NODE_KEY
from ..columns import Ints, Mask, combined, ints, runs
from ..constraints.problem import Cohort, Placement, Problem
from ..constraints.rules import Apart, DomainRule, FewNodes, Intake, NodeChoice, PowerCap, Rule
from .greedy import Quota, place_greedily
from .ledger import Ledger, identity
from .program import OutOfTime, Program, TimeLimit
from .solver import Cells, any_of, encode, joined

FEW_CELLS = 300
"""A program with more is first solved in fractions."""


class Ask(NamedTuple):
    """A set's problem, and how many of its machines are to be placed."""

    problem: Problem
    least: int
    most: int


class JointOutcome(NamedTuple):
    placements: list[Placement] | None
    proven: bool
    """No arrangement places more; or, without placements, none places enough."""


class _Party(NamedTuple):
    """One cohort of one set."""

    ask: Ask
    cohort: Cohort
    open_nodes: Mask

    @property
    def most(self) -> int:
        return min(self.ask.most, len(self.cohort.machines))

    @property
    def shared(self) -> bool:
        return not self.ask.problem.request.demand.exclusive


def solve_together(asks: Sequence[Ask], limit: TimeLimit) -> JointOutcome:
    """Places what each set asks, and the most in all. The problems are posed on one snapshot."""
    if not any(mask.any() for ask in asks for mask in ask.problem.open_nodes):
        return JointOutcome(None, proven=True)
    if limit.seconds_left <= 0:
        return JointOutcome(None, proven=False)
    limit.start()
    try:
        return JointModel(asks, limit).solve()
    except OutOfTime:
        return JointOutcome(None, proven=False)


class JointModel:
    """The program of some asks. With `closely`, its classes also tell locality's domains apart."""

    def __init__(self, asks: Sequence[Ask], limit: TimeLimit, *, closely: bool = False) -> None:
        self.asks = asks
        self.levels = [level for ask in asks for level in ask.problem.levels] if closely else []
        self.program = Program(limit)
        self.nodes = asks[0].problem.request.nodes
        self.parties = [
            _Party(ask, cohort, mask)
            for ask in asks
            for cohort, mask in zip(ask.problem.cohorts, ask.problem.open_nodes, strict=True)
        ]
        self.rules = self._distinct_rules()
        self.members = self._classes()
        self.leaders = ints(rows[0] for rows in self.members)
        # One more class, given nothing, has the other nodes.
        self.classes = np.full(len(self.nodes), len(self.members))
        self.classes[np.concatenate(self.members)] = np.repeat(
            np.arange(len(self.members)), ints(map(len, self.members))
        )
        self.cells = list(map(self._cells, self.parties))
        self.everyone = joined(self.cells)
        # By variable, since the cells are the program's first.
        self.owners = np.repeat(np.arange(len(self.cells)), [len(c.rows) for c in self.cells])
        self.shared = np.array([party.shared for party in self.parties])[self.owners]
        for ask in asks:
            own = self.cells_of(ask)
            self.program.constrain((own.variables, 1), least=ask.least, most=ask.most)
        self._share_nodes()
        for rule, bound in self.rules:
            cells = joined([self.cells[index] for index in bound])
            if isinstance(rule, Apart) and rule.key == NODE_KEY:
                cells = cells.where(self.shared[cells.variables])  # The others are alone anyway.
            most = sum(self.parties[index].most for index in bound)
            encode(self.program, rule, cells, partial(self._opened, most=most), most)

    def solve(self) -> JointOutcome:
        variables = self.everyone.variables
        aim = variables[np.array([p.ask.least < p.ask.most for p in self.parties])[self.owners]]
        values, proven = None, False
        if len(variables) > FEW_CELLS:
            values, proven = self.program.approximate(aim)
        if not proven:
            values, proven = self.program.maximise(aim, np.ones(len(aim)), 0.5)
        return JointOutcome(None if values is None else self.placements(values), proven)

    def cells_of(self, ask: Ask) -> Cells:
        each = zip(self.parties, self.cells, strict=True)
        return joined([cells for party, cells in each if party.ask is ask])

    def _distinct_rules(self) -> list[tuple[Rule, list[int]]]:
        """Returns each rule once, though several sets state it, with the parties that it binds."""
        found: dict[Hashable, tuple[Rule, list[int]]] = {}
        for index, party in enumerate(self.parties):
            for rule in filter(party.cohort.obeys, party.ask.problem.rules):
                if not isinstance(rule, NodeChoice):
                    found.setdefault(identity(rule), (rule, []))[1].append(index)
        return list(found.values())

    def _classes(self) -> list[Ints]:
        """Divides the nodes that any party could use into classes."""
        rows = np.flatnonzero(np.logical_or.reduce([party.open_nodes for party in self.parties]))
        single = self._single_nodes()
        signature = [party.open_nodes.astype(np.int64) for party in self.parties]
        signature += (column for rule, _ in self.rules for column in rule.signature())
        signature += (level.domains.codes for level in self.levels)
        signature += [self.nodes.critical.astype(np.int64)] if self.nodes.critical.any() else []
        for resource in self._shared_resources():
            signature.append(np.unique(self.nodes.free(resource) * single, return_inverse=True)[1])
        distinct = {id(column): column for column in signature}.values()
        classes: list[Ints] = []
        for alike in (rows[kind] for kind in runs(combined(distinct, rows))):
            if single[alike[0]]:
                # Of like nodes, no more can be used than there are machines.
                most = sum(party.most for party in self.parties if party.open_nodes[alike[0]])
                classes += np.split(alike[:most], min(most, len(alike)))
            else:
                classes.append(alike)
        return classes

    def _single_nodes(self) -> Mask:
        """Returns the nodes that a rule looks at singly, or where unlike machines could meet."""
        single = ~self.nodes.everywhere()
        by_size: dict[Hashable, Mask] = {}
        for party in self.parties:
            resources = party.ask.problem.request.demand.resources
            size = frozenset(resources.items()) if party.shared else None
            by_size[size] = by_size.get(size, single) | party.open_nodes
        single = np.sum(list(by_size.values()), axis=0) > 1
        for rule, bound in self.rules:
            by_node = isinstance(rule, DomainRule) and rule.key == NODE_KEY
            if by_node or isinstance(rule, FewNodes | PowerCap | Intake):
                for party in (self.parties[index] for index in bound):
                    if party.shared or (by_node and not isinstance(rule, Apart)):
                        single |= party.open_nodes
        return single

    def _shared_resources(self) -> list[str]:
        demands = (party.ask.problem.request.demand for party in self.parties if party.shared)
        return sorted({resource for demand in demands for resource in demand.resources})

    def _by_class(self, amounts: Ints) -> Ints:
        return np.bincount(self.classes, amounts, len(self.members) + 1).astype(np.int64)

    def _cells(self, party: _Party) -> Cells:
        room = self._by_class(party.ask.problem.slots * party.open_nodes)[:-1]
        usable = np.flatnonzero(room)
        highest = np.minimum(room[usable], party.most)
        cells = Cells(self.program.variables(highest), self.leaders[usable], highest)
        if len(party.ask.problem.cohorts) > 1:
            self.program.constrain((cells.variables, 1), most=party.most)
        return cells

    def _share_nodes(self) -> None:
        """Keeps the machines of all parties within the room of each class."""
        demands = [party.ask.problem.request.demand for party in self.parties]
        amounts = {
            resource: ints(demand.resources.get(resource, 0) for demand in demands)[self.owners]
            for resource in self._shared_resources()
        }
        free = {resource: np.maximum(self.nodes.free(resource), 0) for resource in amounts}
        for index, cells in self.everyone.by(self.classes):
            rows, is_shared = self.members[index], self.shared[cells.variables]
            whole, shared = cells.where(~is_shared), cells.where(is_shared)
            if len(whole.rows) and len(cells.rows) > 1:
                takers = [whole.variables]
                if len(shared.rows):
                    takers.append(any_of(self.program, shared, int(shared.highest.sum())))
                self.program.constrain((np.concatenate(takers), 1), most=len(rows))
            if len(shared.rows) > 1 and len(rows) == 1:
                for resource, amount in amounts.items():
                    asked, room = amount[shared.variables], free[resource].item(rows[0])
                    if asked @ shared.highest > room:
                        self.program.constrain((shared.variables, asked), most=room)
            elif len(shared.rows) > 1:
                # A class of several nodes holds machines of one size.
                size = demands[self.owners[shared.variables[0]]].resources
                if size:
                    fitting = np.min(
                        [free[r][rows] // amount for r, amount in size.items()], axis=0
                    )
                    self.program.constrain((shared.variables, 1), most=int(fitting.sum()))

    def _opened(self, cells: Cells, most: int) -> Cells:
        """Returns variables that count the nodes of `cells` that get any machine."""
        is_shared = self.shared[cells.variables]
        parts = [cells.where(~is_shared)]
        for _, own in cells.where(is_shared).by(self.classes):
            parts.append(Cells(any_of(self.program, own, most), own.rows[:1], ints([1])))
        return joined(parts)

    def placements(self, values: Ints) -> list[Placement]:
        """Has greedy pick each set's nodes within the classes that the solver gave it."""
        ledger, cells = Ledger(self.nodes), iter(self.cells)
        placements: list[Placement] = []
        for ask in self.asks:
            quotas: list[Quota] = []
            for _, own in zip(ask.problem.cohorts, cells, strict=False):
                left = np.zeros(len(self.members) + 1, dtype=np.int64)
                left[self.classes[own.rows]] = values[own.variables]
                quotas.append(Quota(self.classes, left))
            placements.append(place_greedily(ledger.remaining(ask.problem), quotas))
            ledger.enter(ask.problem, placements[-1])
        return placements
