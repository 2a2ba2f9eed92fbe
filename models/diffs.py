"""The reply to `diff`."""

from .field_changes import FieldChange
from .fields import Reply
from .placement import SetPlan, Violation
from .requests import ItemResult, Step


class ItemDiff(ItemResult):
    fields: list[FieldChange] = []


class Diff(Reply):
    items: list[ItemDiff]
    """Those that would change."""
    unchanged: int
    violations: list[Violation]
    """The rules that hold now, and would not."""
    out_of_date: list[str]
    """The machines that are up to date now, and would not be."""
    steps: list[Step]
    machine_sets: list[SetPlan]
    stops: list[str]
    warnings: list[str]
