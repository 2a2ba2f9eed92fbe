"""JSON, with numbers as they were written, and faults by line."""

import json
import re
from collections.abc import Callable, Iterator

from pydantic_core import to_json

from .documents import MAX_DEPTH, TOO_DEEP, Unreadable, depth_of, items_of


def parse_json(text: str) -> tuple[list[object], Callable[[], list[int]]]:
    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(found := dict(pairs)) < len(pairs):
            raise _json_fault(text)
        return found

    try:
        document = json.loads(
            text,
            object_pairs_hook=mapping,
            parse_float=_json_decimal,
            parse_int=lambda digits: int(digits) if len(digits) < 1000 else digits,
            parse_constant=str,
        )
    except RecursionError:
        raise _json_fault(text) from None
    if depth_of(document) > MAX_DEPTH:
        raise _json_fault(text)
    if (listed := items_of(document)) is None:
        return [document], lambda: [next(_json_tokens(text))[1]]
    return listed, lambda: _json_item_lines(text)


def _json_decimal(written: str) -> float | str:
    """Text, if a number would lose its spelling: firmware 1.10 is not 1.1."""
    number = float(written)
    return number if written in (repr(number), to_json(number).decode()) else written


def _json_tokens(text: str) -> Iterator[tuple[str, int]]:
    """Each token with its line. The json module is faster, but tells no places."""
    line = 1
    for match in re.finditer(r'"(?:[^"\\]++|\\.)*+"|[][{},:\n]|[^][{},:\s"]+', text):
        if match[0] == "\n":
            line += 1
        else:
            yield match[0], line


def _json_item_lines(text: str) -> list[int]:
    lines: list[int] = []
    inside = previous = ""
    for token, line in _json_tokens(text):
        if inside in ("[", "{[") and previous in ("[", ","):
            lines.append(line)
        if token in ("[", "{"):
            inside += token
        elif token in ("]", "}"):
            inside = inside[:-1]
        previous = token
    return lines


def _json_fault(text: str) -> Unreadable:
    """Finds the repeated key or the deep nesting that `text` is known to have."""
    open_keys: list[set[str]] = []
    previous = ""
    for token, line in _json_tokens(text):
        if token in ("[", "{"):
            open_keys.append(set())
            if len(open_keys) > MAX_DEPTH:
                return Unreadable(TOO_DEEP, line)
        elif token in ("]", "}"):
            open_keys.pop()
        elif token == ":":
            if (key := json.loads(previous)) in open_keys[-1]:
                return Unreadable("repeats a key of its mapping", line)
            open_keys[-1].add(key)
        previous = token
    return Unreadable(TOO_DEEP)
