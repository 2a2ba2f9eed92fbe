"""Defines the error, the limit and the helpers that the YAML and JSON readers share."""

from collections.abc import Iterator
from typing import Any, cast

from .errors import Invalid
from .fields import one_line

MAX_DEPTH = 32
TOO_DEEP = f"is nested more than {MAX_DEPTH} deep"


class Unreadable(Exception):
    """Says why a file cannot be read. The cause is worded to follow the file's name."""

    def __init__(self, cause: str, line: int | None = None, *, item: int | None = None):
        super().__init__(cause)
        self.line = line
        self.item = item

    def in_file(self, name: str) -> Invalid:
        return Invalid(f"{place_in(name, self.line, self.item)}: {self}")


def place_in(name: str, line: int | None = None, item: int | None = None) -> str:
    """Names a place in a file, such as `fleet.yaml:12, item 3`, with the parts that are known."""
    return one_line(name) + (f":{line}" if line else "") + (f", item {item}" if item else "")


def as_mapping(value: object) -> dict[str, object]:
    return cast("dict[str, object]", value) if isinstance(value, dict) else {}


def items_of(document: object) -> list[object] | None:
    """Returns the items of a list or of a page that `get` printed, and None for anything else."""
    page = as_mapping(document)
    listed = page["items"] if page.keys() - {"next"} == {"items"} else document
    return cast("list[object]", listed) if isinstance(listed, list) else None


def levels_of(value: object) -> Iterator[list[object]]:
    """Yields the mappings and lists in `value`, one level of nesting at a time."""
    level: list[Any] = [value]
    while level := [each for each in level if type(each) in (dict, list)]:
        yield level
        level = [child for each in level for child in (as_mapping(each).values() or each)]


def depth_of(value: object) -> int:
    return sum(1 for _ in levels_of(value))
