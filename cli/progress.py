"""What a command is waiting for, on stderr: a spinner on a terminal, or else plain lines."""

import sys
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager

from .terminal import inert, note

_PLAIN_LINE_SECONDS = 1

Report = Callable[[str], None]


@contextmanager
def progress() -> Generator[Report]:
    if not sys.stderr.isatty():
        yield _PlainLines().report
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
    from rich.table import Column

    text = TextColumn("{task.description}", markup=False, table_column=Column(overflow="fold"))
    columns = (SpinnerColumn(), text, TimeElapsedColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as display:
        task = display.add_task("waiting")
        yield lambda line: display.update(task, description=inert(line))


class _PlainLines:
    def __init__(self) -> None:
        self._said = ""
        self._next_at = 0.0

    def report(self, line: str) -> None:
        if line != self._said and time.monotonic() >= self._next_at:
            note(line)
            self._said, self._next_at = line, time.monotonic() + _PLAIN_LINE_SECONDS
