"""NumPy columns with one entry per node."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

V = TypeVar("V", bound=Hashable, covariant=True)

MISSING = 0
"""The code of a node that has no value."""


@dataclass(frozen=True, slots=True)
class Column(Generic[V]):
    """Each node's value as a code, so that a question is asked once per distinct value."""

    codes: Ints
    values: Sequence[V | None]
    """By code, in order of first appearance, so that codes do not depend on history."""

    def where(self, test: Callable[[V | None], bool]) -> Mask:
        return np.array([test(value) for value in self.values], dtype=np.bool_)[self.codes]

    def numbers(self, measure: Callable[[V], int]) -> Ints:
        """`measure` of each node's value; 0 where it has none."""
        return ints(0 if value is None else measure(value) for value in self.values)[self.codes]

    def count(self, rows: Sequence[int] | Ints | Mask) -> Ints:
        """How many of `rows` have each code."""
        if not len(rows):
            return np.zeros(len(self.values), dtype=np.int64)
        return np.bincount(self.codes[rows], minlength=len(self.values))

    def total(self, amounts: Ints) -> Ints:
        """The sum of the nodes' `amounts` for each code."""
        return np.bincount(self.codes, amounts, len(self.values)).astype(np.int64)


def coded(values: Iterable[V | None]) -> Column[V]:
    """A column of these values, one for each row."""
    known: dict[V | None, int] = {None: MISSING}
    codes = ints(known.setdefault(value, len(known)) for value in values)
    return Column(codes, list(known))


def recoded(
    codes: Ints, values: Sequence[V | None], changes: Iterable[tuple[int, V | None]]
) -> Column[V]:
    """A column with new values at some rows. Takes over `codes`."""
    known = {value: code for code, value in enumerate(values)}
    for row, value in changes:
        codes[row] = known.setdefault(value, len(known))
    first_rows = np.full(len(known), len(codes))
    np.minimum.at(first_rows, codes, np.arange(len(codes)))
    used = np.flatnonzero(first_rows < len(codes))
    in_order = used[np.argsort(first_rows[used])]
    kept = in_order[in_order != MISSING]
    renumbered = np.zeros(len(known), dtype=np.int64)
    renumbered[kept] = np.arange(1, len(kept) + 1)
    by_code = list(known)
    order: list[int] = kept.tolist()
    return Column(renumbered[codes], [None, *(by_code[code] for code in order)])


def ints(numbers: Iterable[int]) -> Ints:
    return np.fromiter(numbers, dtype=np.int64)


def combined(columns: Iterable[Ints], rows: Ints) -> Ints:
    """A number for each of `rows`, equal where all of the non-negative `columns` are."""
    key = np.zeros(len(rows), dtype=np.int64)
    for column in columns:
        part = column[rows]
        span = int(part.max(initial=0)) + 1
        if (int(key.max(initial=0)) + 1) * span >= 2**62:
            key = np.unique(key, return_inverse=True)[1]
        key = key * span + part
    return key


def runs(keys: Ints) -> list[Ints]:
    """The positions of each distinct key, in order of key."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []
