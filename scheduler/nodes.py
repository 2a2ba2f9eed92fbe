"""A cluster's nodes as columns, kept up to date by what changed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from ..models.fields import NODE_KEY, Selector, matches, natural_key, values_of
from ..models.manifests import Aggregate, Node, NodeRule
from ..models.placement import ClaimFacts, NodeFacts
from .columns import Column, Ints, Mask, coded, ints, recoded

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

Domain: TypeAlias = tuple[str, ...]
"""A label's values, sorted: for placement, redundant supplies together are one domain."""

ZONE_KEY = "zone"
RACK_KEY = "rack"
CHASSIS_KEY = "chassis"
"""The labels that the built-in policies and node groups spread over."""

MAX_DERIVED = 256
_MAX_CELLS = 8_000_000
"""Bounds the columns that are remembered, since each label that a request names makes one."""
_FEW_NODES = 64
_FLAGS = (
    "maintenance",
    "draining",
    "faulty",
    "found_on",
    "drawing",
    "claimed",
    "taken",
    "spare",
    "closed",
    "critical",
    "unwell",
)


def domain_of(node: Node, key: str) -> Domain | None:
    label = node.name if key == NODE_KEY else node.labels.get(key)
    if label is None:
        return None
    return (label,) if isinstance(label, str) else tuple(sorted(set(label)))


def domain_name(domain: Domain | None) -> str:
    return "+".join(domain or ())


def is_listed(choice: Aggregate | NodeRule, node: Node) -> bool:
    """Whether the node is named, or matches. An empty selector matches none."""
    if choice.selector and matches(choice.selector, node.name, node.labels):
        return True
    return node.name in choice.nodes


def uses_ipmi(node: Node) -> bool:
    return node.bmc is not None and node.bmc.driver == "ipmi"


def _order(name: str) -> tuple[tuple[str | int, ...], str]:
    return natural_key(name), name  # `n01` and `n1` differ only in the second part.


class _OwnDomains(Sequence[Domain | None]):
    """Each node as a domain, after the missing one. Made on demand: few are ever read."""

    def __init__(self, names: list[str]) -> None:
        self._names = names

    def __len__(self) -> int:
        return len(self._names) + 1

    def __getitem__(self, code: Any) -> Any:
        return (self._names[code - 1],) if code else None


class NodeTable:
    """A node's row is its ordinal: its place in natural name order.

    Changes are noted, and `refresh` brings the columns up to date. A claim or a change of state
    touches one row. A new or edited node moves rows, but only that node is read again.
    """

    maintenance: Mask
    draining: Mask
    faulty: Mask
    found_on: Mask
    drawing: Mask
    """Powered or claimed, so it counts against a PowerLimit."""
    claimed: Mask
    taken: Mask
    """Claimed by an exclusive machine."""
    spare: Mask
    """Marked so, and in no node group."""
    closed: Mask
    critical: Mask
    """By its hardware's health, as last known. It is chosen last."""
    unwell: Mask
    """Warning or critical."""

    def __init__(self) -> None:
        self.facts: dict[str, NodeFacts] = {}
        self.names: list[str] = []
        self.rows: dict[str, int] = {}
        self._claims: dict[str, dict[str, list[ClaimFacts]]] = {}
        # Running sums for each claimed node, which may have thousands of shared machines.
        self._amounts: dict[str, dict[str, int]] = {}
        self._exclusive: Counter[str] = Counter()
        self._used: dict[str, Ints] = {}
        self._columns: dict[Hashable, tuple[Callable[[Node], Any], Column[Any]]] = {}
        self._derived: dict[Hashable, Any] = {}
        # Ordered sets: nodes mostly come in order, which sorts fast and reads memory in sequence.
        self._edited: dict[str, None] = {}
        self._touched: dict[str, None] = {}
        for flag in _FLAGS:
            setattr(self, flag, np.zeros(0, dtype=np.bool_))

    def __len__(self) -> int:
        return len(self.names)

    def set(self, name: str, facts: NodeFacts | None) -> None:
        old = self.facts.pop(name, None)
        if facts is not None:
            self.facts[name] = facts
        if old is None or facts is None or _shape(old.manifest) != _shape(facts.manifest):
            self._edited[name] = None
        self._touched[name] = None

    def claim(self, machine: str, claims: Iterable[ClaimFacts]) -> None:
        for claim in claims:
            self._claims.setdefault(claim.node, {}).setdefault(machine, []).append(claim)
            self._count(claim, 1)

    def unclaim(self, machine: str, claims: Iterable[ClaimFacts]) -> None:
        for node in {claim.node for claim in claims}:
            for claim in self._claims[node].pop(machine):
                self._count(claim, -1)
            if not self._claims[node]:
                del self._claims[node], self._amounts[node], self._exclusive[node]

    def _count(self, claim: ClaimFacts, sign: int) -> None:
        amounts = self._amounts.setdefault(claim.node, {})
        for resource, amount in claim.resources.items():
            amounts[resource] = amounts.get(resource, 0) + sign * amount
        if claim.exclusive:
            self._exclusive[claim.node] += sign
        self._touched[claim.node] = None

    def claims_on(self, name: str) -> list[tuple[str, ClaimFacts]]:
        """Each claim on a node, leaving ones too, with its machine's name."""
        held = self._claims.get(name, {})
        return [(machine, claim) for machine, claims in held.items() for claim in claims]

    def refresh(self) -> None:
        if self._edited:
            self._move_rows()
            self._edited.clear()
        if self._touched:
            self._read_states([name for name in self._touched if name in self.rows])
            self._touched.clear()

    def at(self, row: int) -> NodeFacts:
        return self.facts[self.names[row]]

    def everywhere(self) -> Mask:
        return np.ones(len(self), dtype=np.bool_)

    def column(self, key: Hashable, read: Callable[[Node], H | None]) -> Column[H]:
        """What `read` gives for each node, remembered under `key`.

        `read` may look at labels, resources, traits, capabilities, watts and `uses_ipmi`.
        """
        if (found := self._columns.pop(key, None)) is None:
            found = read, coded(read(self.facts[name].manifest) for name in self.names)
            self._make_room(self._columns)
        self._columns[key] = found  # The most recently used is last.
        return found[1]

    def derived(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, remembered until a node is added, edited or removed. Do not change it."""
        if key not in self._derived:
            value = compute()
            self._make_room(self._derived)
            self._derived[key] = value
        return self._derived[key]

    def domains(self, key: str) -> Column[Domain]:
        if key == NODE_KEY:
            return self.derived(NODE_KEY, self._own_domains)
        return self.column(("label", key), lambda node: domain_of(node, key))

    def labelled(self, key: str) -> Mask:
        return self.derived(("labelled", key), lambda: self.domains(key).codes > 0)

    def label_keys(self) -> list[str]:
        keys = self.column("label keys", lambda node: tuple(node.labels)).values
        return sorted({NODE_KEY, *(key for some in keys for key in some or ())})

    def sizes(self) -> Column[tuple[tuple[str, int], ...]]:
        """Each node's resources, as pairs of name and amount."""
        return self.column("resources", lambda node: tuple(sorted(node.resources.items())))

    def resource_names(self) -> list[str]:
        return sorted({name for size in self.sizes().values for name, _ in size or ()})

    def total(self, resource: str) -> Ints:
        return self.derived(
            ("total", resource),
            lambda: self.sizes().numbers(lambda size: dict(size).get(resource, 0)),
        )

    def free(self, resource: str) -> Ints:
        """Negative where a node has shrunk under its claims."""
        used = self._used.get(resource)
        return self.total(resource) if used is None else self.total(resource) - used

    def watts(self) -> Ints:
        return self.derived(
            "watts", lambda: self.column("watts", lambda node: node.watts).numbers(int)
        )

    def matching(self, selector: Selector) -> Mask:
        mask = self.everywhere()
        for key, wanted in selector.items():
            mask &= self._having(key, frozenset(values_of(wanted)))
        return mask

    def listed(self, choice: Aggregate | NodeRule) -> Mask:
        """The mask of `is_listed`."""
        named = self._having(NODE_KEY, frozenset(choice.nodes))
        return named | self.matching(choice.selector) if choice.selector else named

    def _make_room(self, remembered: dict[Hashable, Any]) -> None:
        most = min(MAX_DERIVED, _MAX_CELLS // max(len(self), 1))
        while remembered and len(remembered) >= most:
            del remembered[next(iter(remembered))]

    def _having(self, key: str, wanted: frozenset[str]) -> Mask:
        def compute() -> Mask:
            if key != NODE_KEY:
                return self.domains(key).where(lambda domain: not wanted.isdisjoint(domain or ()))
            mask = np.zeros(len(self), dtype=np.bool_)
            mask[ints(self.rows[name] for name in wanted if name in self.rows)] = True
            return mask

        return self.derived(("having", key, wanted), compute)

    def _own_domains(self) -> Column[Domain]:
        return Column(np.arange(1, len(self) + 1), _OwnDomains(self.names))

    def _reorder(self) -> Ints:
        """Bring names and rows up to date. For each row, what it was; -1 for a new node."""
        added = [name for name in self._edited if name in self.facts and name not in self.rows]
        gone = [name for name in self._edited if name in self.rows and name not in self.facts]
        if len(added) + len(gone) > _FEW_NODES:
            names = sorted([name for name in self.names if name in self.facts] + added, key=_order)
            sources = ints(self.rows.get(name, -1) for name in names)
            self.names, self.rows = names, {name: row for row, name in enumerate(names)}
            return sources
        names, removed = self.names.copy(), sorted(map(self.rows.pop, gone), reverse=True)
        for row in removed:
            del names[row]
        added.sort(key=_order, reverse=True)
        places = [bisect_left(names, _order(name), key=_order) for name in added]
        for place, name in zip(places, added, strict=True):
            names.insert(place, name)
        sources = np.delete(np.arange(len(self.names)), ints(removed))
        first = min(removed + places, default=len(names))
        self.names = names
        self.rows.update(zip(names[first:], range(first, len(names)), strict=True))
        return np.insert(sources, ints(places), -1)

    def _move_rows(self) -> None:
        sources = self._reorder()  # A new node takes the blank row that `moved` appends.

        def moved(column: Any) -> Any:
            return np.append(column, np.zeros(1, column.dtype))[sources]

        for flag in _FLAGS:
            setattr(self, flag, moved(getattr(self, flag)))
        self._used = {resource: moved(used) for resource, used in self._used.items()}
        edited = [self.facts[name].manifest for name in self._edited if name in self.facts]
        for key, (read, column) in self._columns.items():
            cells = ((self.rows[node.name], read(node)) for node in edited)
            self._columns[key] = read, recoded(moved(column.codes), column.values, cells)
        self._derived.clear()

    def _read_states(self, names: list[str]) -> None:
        rows = ints(map(self.rows.__getitem__, names))
        nodes = [self.facts[name] for name in names]
        self.maintenance[rows] = [each.manifest.maintenance for each in nodes]
        self.draining[rows] = [each.draining for each in nodes]
        self.faulty[rows] = [each.fault is not None for each in nodes]
        self.spare[rows] = [each.manifest.spare and each.node_group is None for each in nodes]
        self.closed[rows] = [each.closed for each in nodes]
        self.critical[rows] = [each.health == "critical" for each in nodes]
        self.unwell[rows] = [each.health is not None for each in nodes]
        self.found_on[rows] = [each.found_on for each in nodes]
        self.drawing[rows] = [each.powered or each.found_on for each in nodes]
        for column in (self.claimed, self.taken, *self._used.values()):
            column[rows] = 0
        for name in filter(self._claims.__contains__, names):
            self._read_claims(name)

    def _read_claims(self, name: str) -> None:
        row = self.rows[name]
        self.claimed[row] = self.drawing[row] = True
        self.taken[row] = self._exclusive[name] > 0
        for resource, amount in self._amounts[name].items():
            if resource not in self._used:
                self._used[resource] = np.zeros(len(self), dtype=np.int64)
            self._used[resource][row] = amount


def usage(claims: Iterable[ClaimFacts]) -> Mapping[str, int]:
    used: dict[str, int] = {}
    for claim in claims:
        for resource, amount in claim.resources.items():
            used[resource] = used.get(resource, 0) + amount
    return used


def _shape(node: Node) -> tuple[object, ...]:
    # Capabilities are compared as text, where 1, 1.0 and true differ.
    capabilities = repr(node.capabilities)
    return node.labels, node.resources, node.traits, capabilities, node.watts, uses_ipmi(node)
