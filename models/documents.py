"""What the readers of YAML and JSON share."""

from typing import Any, cast

from .errors import Invalid

MAX_DEPTH = 32
TOO_DEEP = f"is nested more than {MAX_DEPTH} deep"


class Unreadable(Exception):
    """What is wrong with some text, worded to follow its name."""

    def __init__(self, cause: str, line: int | None = None):
        super().__init__(cause)
        self.line = line

    def in_file(self, name: str) -> Invalid:
        return Invalid(f"{name}: {self}" if self.line is None else f"{name}:{self.line}: {self}")


def as_mapping(value: object) -> dict[str, object]:
    return cast("dict[str, object]", value) if isinstance(value, dict) else {}


def items_of(document: object) -> list[object] | None:
    """The items of a list, or of a page that `get` printed."""
    page = as_mapping(document)
    listed = page["items"] if page.keys() - {"next"} == {"items"} else document
    return cast("list[object]", listed) if isinstance(listed, list) else None


def depth_of(value: object) -> int:
    depth = 0
    level: list[Any] = [value]
    while level := [each for each in level if type(each) in (dict, list)]:
        depth += 1
        level = [child for each in level for child in (as_mapping(each).values() or each)]
    return depth
