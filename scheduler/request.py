"""A machine set as plugins see it while it is being planned."""

from typing import Self

import numpy as np

from ..models.manifests import MachineSet
from .columns import Ints
from .snapshot import Snapshot


class Request:
    """The set, what its flavor asks, the nodes, and where its machines are so far."""

    def __init__(
        self, snapshot: Snapshot, machine_set: MachineSet, placed: list[int] | None = None
    ) -> None:
        self.snapshot = snapshot
        self.machine_set = machine_set
        self.demand = snapshot.demand(machine_set.flavor)
        self.nodes = snapshot.nodes
        if placed is None:
            homes = (machine.node for machine in snapshot.replicas_of(machine_set.name))
            placed = [self.nodes.rows[node] for node in homes if node and node in self.nodes.rows]
        self.placed = placed
        """The row of each placed machine's node."""
        self._counts: dict[str, tuple[Ints, Ints]] = {}

    def count(self, key: str, rows: Ints) -> Ints:
        """For each of `rows`, the set's machines in that node's domain of `key`.

        Nodes without the label count as one domain.
        """
        if not self.placed:
            return np.zeros(len(rows), dtype=np.int64)
        if key not in self._counts:
            column = self.nodes.domains(key)
            self._counts[key] = column.codes, column.count(self.placed)
        codes, counts = self._counts[key]
        return counts[codes[rows]]

    def fork(self) -> Self:
        """A copy for one search to change."""
        return type(self)(self.snapshot, self.machine_set, list(self.placed))

    def add(self, row: int) -> None:
        self.placed.append(row)
        for codes, counts in self._counts.values():
            counts[codes[row]] += 1

    def remove(self, row: int) -> None:
        self.placed.remove(row)
        for codes, counts in self._counts.values():
            counts[codes[row]] -= 1
