"""Excel workbooks, with each cell as its owner sees it."""

import io
import re
import warnings
from datetime import datetime, time
from typing import Any
from zipfile import ZipFile

from ..models.documents import Unreadable
from ..models.text_formats import MAX_FILE_BYTES
from .summary import SKIPPED, Summary
from .tables import NO_HEADER, Line, Table, table_of

_MAX_CELLS = 10_000_000


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_tables(name: str, data: bytes, summary: Summary) -> list[Table]:
    """A table for each visible sheet that has one."""
    tables: list[Table] = []
    book = _load(data, formulas=True)
    results = None
    for sheet in book.worksheets:
        place = f"{name}[{sheet.title}]"
        if sheet.sheet_state != "visible":
            summary.add(SKIPPED, "is a hidden sheet", place)
            continue
        if sheet.max_row * sheet.max_column > _MAX_CELLS:
            raise Unreadable(f"sheet {sheet.title!r} spans more than {_MAX_CELLS:,} cells")
        for cell in (cell for row in sheet.rows for cell in row if cell.data_type == "f"):
            results = results or _load(data, formulas=False)
            cell.value = _result(results[sheet.title][cell.coordinate])
        try:
            table = table_of(place, _lines(sheet), summary)
        except Unreadable as error:
            raise error.in_file(place) from None
        if table:
            tables.append(table)
        else:
            summary.add(SKIPPED, "has no header row with a name or bmc column", place)
    if not tables:
        raise Unreadable(NO_HEADER.partition(", with")[0])
    return tables


def _load(data: bytes, *, formulas: bool) -> Any:
    import openpyxl  # Slow to load, and seldom needed.

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MAX_FILE_BYTES:
            raise Unreadable(f"is larger than {MAX_FILE_BYTES:,} bytes when unpacked")
        with warnings.catch_warnings(action="ignore"):  # Of styles and such that it drops.
            return openpyxl.load_workbook(io.BytesIO(data), data_only=not formulas)
    except Unreadable:
        raise
    except Exception:  # It passes on whatever its parsers raise.
        cause = "is not an .xlsx workbook, or is damaged or encrypted; save it as .xlsx or CSV"
        raise Unreadable(cause) from None


def _result(cell: Any) -> object:
    if cell.value is None and cell.data_type == "n":
        where = f"cell {cell.coordinate} of sheet {cell.parent.title!r}"
        raise Unreadable(f"{where} is a formula with no saved result; open the file and save it")
    return cell.value


def _lines(sheet: Any) -> list[Line]:
    grid = [[_shown(cell) for cell in row] for row in sheet.rows]
    # A rack's name is often one cell, merged down the rows of its servers.
    for merged in sheet.merged_cells.ranges:
        column = merged.min_col - 1
        for row in grid[merged.min_row : merged.max_row]:
            row[column] = grid[merged.min_row - 1][column]
    return [Line(number, cells) for number, cells in enumerate(grid, 1)]


def _shown(cell: Any) -> str:
    value: object = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float) and value % 1 == 0:
        zeros = re.fullmatch("0+", cell.number_format)
        return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
