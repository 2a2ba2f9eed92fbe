"""What an apply has done so far."""

from dataclasses import dataclass, field
from typing import Literal

from ...models.errors import Flaw

Result = Literal["created", "updated", "unchanged"]


@dataclass
class Edits:
    results: dict[int, Result] = field(default_factory=dict[int, Result])
    conflicts: list[Flaw] = field(default_factory=list[Flaw])
    warnings: list[str] = field(default_factory=list[str])
    clusters: set[str] = field(default_factory=set[str])
    """Those in which any set may be affected."""
    to_survey: set[str] = field(default_factory=set[str])
    """Nodes whose BMC is worth reading now."""

    def compare(self, index: int, old: object, new: object) -> bool:
        """Note what becomes of an item, and say whether it must be stored."""
        self.results[index] = "created" if old is None else "unchanged" if old == new else "updated"
        return old != new
