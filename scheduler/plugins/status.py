"""A filter's answer about one node."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum


class Code(IntEnum):
    """From best to worst."""

    SUCCESS = 0
    UNSCHEDULABLE = 1
    ERROR = 2


@dataclass(frozen=True, slots=True)
class Status:
    code: Code = Code.SUCCESS
    reasons: tuple[str, ...] = ()

    @classmethod
    def success(cls) -> "Status":
        return cls()

    @classmethod
    def unschedulable(cls, *reasons: str) -> "Status":
        """The node will not do. A reason follows the node's name: "has no warranty"."""
        return cls(Code.UNSCHEDULABLE, reasons)

    @classmethod
    def error(cls, *reasons: str) -> "Status":
        """The plugin cannot tell, which fails the plan."""
        return cls(Code.ERROR, reasons)

    @classmethod
    def merge(cls, statuses: Iterable["Status"]) -> "Status":
        """The worst code, and every reason, worst first. Nothing at all is a success."""
        ordered = sorted(statuses, key=lambda status: -status.code)
        reasons = tuple(reason for status in ordered for reason in status.reasons)
        return cls(ordered[0].code, reasons) if ordered else cls()
