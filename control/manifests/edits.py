"""What an apply has done so far."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ...models.errors import Flaw
from ...models.field_changes import FieldChange, field_changes
from ...models.manifests import Manifest
from ...models.requests import ItemResult

Result = Literal["created", "updated", "unchanged"]


@dataclass
class Edits:
    results: dict[int, Result] = field(default_factory=dict[int, Result])
    fields: dict[int, list[FieldChange]] = field(default_factory=dict[int, list[FieldChange]])
    """What changed in each item that was stored before."""
    renamed: dict[int, str] = field(default_factory=dict[int, str])
    """The old name of each node that a prune found under a new one."""
    conflicts: list[Flaw] = field(default_factory=list[Flaw])
    warnings: list[str] = field(default_factory=list[str])
    clusters: set[str] = field(default_factory=set[str])
    """Those in which any set may be affected."""
    to_survey: set[str] = field(default_factory=set[str])
    """Nodes whose BMC is worth reading now."""

    def compare(
        self,
        index: int,
        old: Mapping[str, Any] | None,
        new: Mapping[str, Any],
        secrets: Collection[str] = (),
    ) -> bool:
        """Note what becomes of an item, and say whether it must be stored."""
        result = "created" if old is None else "unchanged" if old == new else "updated"
        self.results[index] = result
        if result == "updated":
            self.fields[index] = field_changes(old, new, secrets)
        return result != "unchanged"

    def result_of(self, index: int, item: Manifest) -> ItemResult:
        old_name = self.renamed.get(index)
        result = "updated" if old_name else self.results[index]
        return ItemResult(kind=item.kind, name=item.name, result=result, renamed_from=old_name)
