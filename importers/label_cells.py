"""Makes labels of a table's cells, which may hold several values or `key=value` pairs."""

import re

from .names import snake_case
from .records import Record

_SUPPLIES = re.compile("(power_)?(feed|pdu)s?")
# A comma or a space may be part of a value, so it separates only before another key.
_BETWEEN_PAIRS = re.compile(r"[|;\n]|(?<![=,\s])[,\s]+(?=[\w./-]+ *=)")


def label_of(key: str, cell: str) -> str | list[str]:
    """Returns the label's value. Several feeds in one cell are redundant supplies."""
    return parts_of(cell) if _SUPPLIES.fullmatch(key) else cell


def parts_of(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;|+\n]", cell) if part.strip()]


def unpack_labels(row: Record, heading: str, labels: dict[str, str | list[str]]) -> None:
    """Adds to `labels` the pairs of a cell such as `type=worker|rack=r1`."""
    pairs = _BETWEEN_PAIRS.split(row.text(heading))
    for pair in filter(None, (each.strip().strip(",") for each in pairs)):
        written, equals, text = (each.strip() for each in pair.partition("="))
        key = written.lower()  # As for a heading.
        value = label_of(snake_case(key), text)
        if not (key and equals) or (isinstance(value, str) and "," in value):
            raise row.invalid(heading, "must be key=value pairs, with | between them")
        if not (earlier := labels.get(key)) or earlier == value:
            labels[key] = value
        elif isinstance(earlier, list):
            earlier += value
        elif value:
            raise row.invalid(heading, f"gives label {key[:60]!r} a second, different value")
