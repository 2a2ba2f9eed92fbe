"""Reads tables as people save them: with any separator, and with titles, gaps and totals."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

from ..models.documents import Unreadable
from .columns import meanings
from .names import folded
from .records import Record
from .summary import LEFT_OUT, NOTES, SKIPPED, Summary

_SEPARATORS = ",;\t|"
_MAX_ROWS_ABOVE_HEADER = 50
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_FORMULA_ERRORS = frozenset({"#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"})
_TOTAL = re.compile(r"(grand |sub-?)?totals?\b(?![-.]\w).*|sum|count", re.IGNORECASE)
_COMMON_HEADINGS = frozenset({"role", "type", "status", "site", "location", "zone", "rack"})
NO_HEADER = (
    "has no header row with a name or bmc column; put one above the servers, "
    "with commas, semicolons, tabs or | between the columns"
)


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Table:
    name: str
    headings: list[str]
    rows: list[Record]


def csv_table(name: str, text: str, summary: Summary) -> Table:
    if not text.strip():
        raise Unreadable("is empty")
    if "\0" in text:
        raise Unreadable("has a control character; is it a text file?")
    separator = max(_SEPARATORS, key=lambda each: _header(_opening(text, each))[0])
    if not (table := table_of(name, list(_lines(text, separator, strict=True)), summary)):
        raise Unreadable(NO_HEADER)
    return table


def table_of(name: str, lines: Sequence[Line], summary: Summary) -> Table | None:
    """Builds a table from the lines below the header row. Returns None if there is no header."""
    lines = [Line(number, [_clean(cell) for cell in cells]) for number, cells in lines]
    lines = [line for line in lines if any(line.cells)]
    if (header := _header(lines)[1]) is None:
        return None
    _refuse_row_as_header(lines, header)
    headings = [cell if folded(cell) else "" for cell in header.cells]
    _refuse_twin_headings(headings, header.number)
    rows: list[Record] = []
    for line in lines:
        place = f"{name}:{line.number}"
        if line.number < header.number:
            summary.add(SKIPPED, "is above the header row", place)
        elif line is header:
            continue
        elif reason := _why_not_a_row(line.cells, header.cells):
            summary.add(SKIPPED, reason, place)
        else:
            rows.append(Record(_fields(name, headings, line, summary), place))
    return Table(name, list(filter(None, headings)), rows)


def _lines(text: str, separator: str, *, strict: bool) -> Iterator[Line]:
    if separator != "\t":  # A strict reader takes no padding after a closing quote.
        text = re.sub(rf'(?<=[^\s"{separator}])" +(?=[{separator}\r\n]|\Z)', '"', text)
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield Line(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        cause = 'has a quote that is not closed; write a quote inside a cell as ""'
        raise Unreadable(cause, number) from None


def _opening(text: str, separator: str) -> list[Line]:
    lines: list[Line] = []
    with suppress(Unreadable):
        filled = (
            line for line in _lines(text[: 2**20], separator, strict=False) if any(line.cells)
        )
        for line in islice(filled, _MAX_ROWS_ABOVE_HEADER):
            lines.append(line)
    return lines


def _header(lines: Sequence[Line]) -> tuple[int, Line | None]:
    """Returns a score and the header row: the first line with the most known columns."""
    best, header = 0, None
    for line in lines[:_MAX_ROWS_ABOVE_HEADER]:
        known = meanings(line.cells)
        if "name" in known or "bmc" in known:
            # A title such as `Server` has one cell. So has a whole row, split the wrong way.
            score = 2 * len(known) + (sum(map(bool, line.cells)) > 1)
            if score > best:
                best, header = score, line
    return best, header


def _refuse_row_as_header(lines: Sequence[Line], header: Line) -> None:
    """Where no column is a name, a row whose role is `Server` would pass for the header."""
    if len(meanings(header.cells)) > 1 or _COMMON_HEADINGS & set(map(folded, header.cells)):
        return
    for line in lines[: lines.index(header)]:
        is_as_wide = sum(map(bool, line.cells)) >= sum(map(bool, header.cells))
        if is_as_wide and len(_COMMON_HEADINGS & set(map(folded, line.cells))) > 1:
            raise Unreadable("is a header row with no name or bmc column; add one", line.number)


def _clean(cell: str) -> str:
    text = _INVISIBLE.sub("", cell).strip()
    # How an export stops Excel from dropping leading zeros.
    return text[2:-1] if re.fullmatch('="[^"]*"', text) else text


def _refuse_twin_headings(headings: Sequence[str], line: int) -> None:
    seen: set[str] = set()
    for heading in filter(None, headings):
        if folded(heading) in seen:
            raise Unreadable(f"has two columns called {heading[:60]!r}; rename one", line)
        seen.add(folded(heading))


def _why_not_a_row(cells: Sequence[str], headings: Sequence[str]) -> str | None:
    filled = list(filter(None, cells))
    first = filled[0]
    if first.lower() == next(filter(None, headings)).lower() and all(
        cell.lower() == heading.lower() for cell, heading in zip(cells, headings, strict=False)
    ):
        return "repeats the header row"
    if re.match("#(?![0-9])|//", first) and first not in _FORMULA_ERRORS:
        return "is a comment"
    if all(re.fullmatch(r"[-=:+_ ]+|```\w*", cell) for cell in filled):
        return "is a ruled line or a Markdown fence"
    if _TOTAL.fullmatch(first):
        return "is a total"
    if len(filled) == 1 and sum(map(bool, headings)) > 1:
        if re.search(rf"[{_SEPARATORS}]\S", first):
            return "has all its cells in one column; is its separator another?"
        if re.search(r"\s", first) or not folded(first):
            return "has one cell, which reads as a remark"
    return None


def _fields(name: str, headings: list[str], line: Line, summary: Summary) -> dict[str, str]:
    if any(line.cells[len(headings) :]):
        cause = "has more cells than the header row; quote a cell that holds the separator"
        raise Unreadable(cause, line.number)
    if any(headings[len(line.cells) :]):
        reason = "has fewer cells than the header row; the last were taken to be empty"
        summary.add(NOTES, reason, f"{name}:{line.number}")
    for index, (heading, cell) in enumerate(zip(headings, line.cells, strict=False)):
        if heading and cell in _FORMULA_ERRORS:
            raise Unreadable(f"{heading[:60]}: is the formula error {cell}", line.number)
        if cell and not heading:
            summary.add(LEFT_OUT, f"{name}: column {index + 1} has no heading")
    return {key: cell for key, cell in zip_longest(headings, line.cells, fillvalue="") if key}
