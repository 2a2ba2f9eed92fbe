"""Reads JSON into items. Numbers keep their spelling, and a repeated key is refused."""

import json
from collections import Counter

from pydantic_core import to_json

from .documents import MAX_DEPTH, TOO_DEEP, Unreadable, depth_of, items_of, levels_of


def parse_json(text: str) -> list[object]:
    """Returns the items of a list or a page, or else the document as the only item."""
    repeats: list[tuple[object, str]] = []

    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(found := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            repeats.append((found, key))
        return found

    try:
        document = json.loads(
            text,
            object_pairs_hook=mapping,
            parse_float=_decimal,
            parse_int=lambda digits: int(digits) if len(digits) < 1000 else digits,
            parse_constant=str,
        )
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    listed = items_of(document)
    if repeats:
        holder, key = repeats[0]
        raise Unreadable(f"repeats the key {key[:60]!r}", item=_item_number(listed or [], holder))
    if depth_of(document) > MAX_DEPTH:
        *_, deepest = levels_of(document)
        raise Unreadable(TOO_DEEP, item=_item_number(listed or [], deepest[0]))
    return [document] if listed is None else listed


def _decimal(written: str) -> float | str:
    """Returns a number, or the text if a number would lose its spelling: 1.10 is not 1.1."""
    number = float(written)
    return number if written in (repr(number), to_json(number).decode()) else written


def _item_number(items: list[object], part: object) -> int | None:
    """Finds the item that is or contains `part`, counting from 1."""
    for number, item in enumerate(items, 1):
        if any(each is part for level in levels_of(item) for each in level):
            return number
    return None
