"""Text, tables and documents on their way out. Results go to stdout, and the rest to stderr."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, cast

import typer

Format = Literal["table", "json", "yaml"]
Output = Annotated[
    Format, typer.Option("--output", "-o", metavar="FORMAT", help="table, json or yaml.")
]

NOTHING = "-"

# Control characters, and those that reorder or break a line: data must not drive the terminal.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_GAP = 2
_MOST_STYLED_ROWS = 500
_NARROWEST_WRAPPED = 16
_STYLE_OF_WORD = {
    word: style
    for style, words in {
        "green": "running succeeded placed created on yes up",
        "yellow": "starting stopping pending queued partial updated cancelled maintenance "
        "draining unknown",
        "red": "failed infeasible faulty deleted down",
        "dim": f"unchanged off {NOTHING}",
    }.items()
    for word in words.split()
}


def inert(text: str) -> str:
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(line: str = "") -> None:
    print(inert(line), flush=True)


def note(line: str) -> None:
    print(inert(line), file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def print_document(document: object, output: Format) -> None:
    if output == "json":
        print(json.dumps(document, indent=2), flush=True)
    else:
        from .yaml_text import dump_yaml

        print(dump_yaml(document), end="", flush=True)


def announce(line: str, document: object, output: Format) -> None:
    if output == "table":
        say(line)
    else:
        print_document(document, output)


def print_details(details: Sequence[tuple[str, object]]) -> None:
    """Labelled lines under a heading. On a terminal, they wrap beside their labels."""
    indent = _GAP + max(len(label) for label, _ in details) + _GAP
    for label, value in details:
        lines = [cell(value)]
        if sys.stdout.isatty():
            room = max(shutil.get_terminal_size().columns - indent, _NARROWEST_WRAPPED)
            lines = textwrap.wrap(lines[0], room, break_on_hyphens=False)
        for number, line in enumerate(lines):
            say(f"{' ' * _GAP}{'' if number else label}".ljust(indent) + line)


def cell(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return str(round(value, 3))
        case Mapping():
            pairs = cast("Mapping[str, object]", value).items()
            return " ".join(f"{inert(k)}={cell(v).replace(', ', ',')}" for k, v in pairs) or NOTHING
        case list() | tuple():
            return ", ".join(map(cell, cast("Sequence[object]", value))) or NOTHING
        case None | "":
            return NOTHING
        case _:
            return inert(str(value))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A column that is empty throughout is left out on a terminal, to make room."""
    cells = [[header.upper() for header in headers], *([*map(cell, row)] for row in rows)]
    if len(cells) == 1:
        return
    if sys.stdout.isatty() and len(cells) <= _MOST_STYLED_ROWS:
        columns = [each for each in zip(*cells, strict=True) if set(each[1:]) != {NOTHING}]
        _print_styled(columns)
        return
    # One line a row, for grep; and rich takes a millisecond for each.
    widths = [max(map(len, column)) + _GAP for column in zip(*cells, strict=True)]
    lines = ("".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    print("\n".join(lines), flush=True)


def _print_styled(columns: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console()
    # Names and ids stay whole, so that they can be copied; only what has spaces wraps.
    words = [max(cell_len(word) for text in column for word in text.split()) for column in columns]
    whole = [max(map(cell_len, column)) for column in columns]
    least = [
        max(word, min(all, _NARROWEST_WRAPPED)) for word, all in zip(words, whole, strict=True)
    ]
    widths = _shrunk(whole, least, console.width - _GAP * (len(columns) - 1))
    table = Table(box=None, pad_edge=False, header_style="bold")
    for column, width in zip(columns, widths, strict=True):
        table.add_column(Text(column[0]), width=width, overflow="fold")
    for row in zip(*(column[1:] for column in columns), strict=True):
        table.add_row(*(Text(text, _STYLE_OF_WORD.get(text, "")) for text in row))
    console.print(table)


def _shrunk(widths: Sequence[int], least: Sequence[int], room: int) -> list[int]:
    """Take from the widest column until all fit, breaking words only when nothing else is left."""
    found = [min(width, room) for width in widths]
    while sum(found) > max(room, len(found)):
        roomy = [index for index, width in enumerate(found) if width > least[index]]
        found[max(roomy or range(len(found)), key=found.__getitem__)] -= 1
    return found
