"""The demo's lines and headings, in Unicode or in ASCII."""

from collections.abc import Callable, Generator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from ..terminal import inert


class Screen:
    def __init__(self, console: Console):
        self.console = console

    def step(self, line: str) -> None:
        tick = "*" if self.console.options.ascii_only else "✓"
        self.console.print(Text.assemble((f"{tick} ", "green"), line))

    def heading(self, question: str, commands: str) -> None:
        self.console.print()
        self.console.print(Text.assemble((question, "bold"), (f"  rackspread {commands}", "dim")))

    def detail(self, *parts: str | Text) -> None:
        for line in Text.assemble(*parts).wrap(self.console, max(self.console.width - 2, 1)):
            line.rstrip()
            self.console.print(Text.assemble("  ", line))

    def lamps(self, count: int, down: int) -> Text:
        """Return one mark for each machine of a set. The one at index `down` is hollow."""
        lit, hollow = "#_" if self.console.options.ascii_only else "■□"
        marks = ((hollow, "yellow") if each == down else (lit, "green") for each in range(count))
        return Text.assemble(*marks)

    @contextmanager
    def waiting(self) -> Generator[Callable[[str], None]]:
        """Show a live line on a terminal, and nothing elsewhere."""
        if self.console.quiet or not self.console.is_terminal:
            yield lambda _line: None
            return
        spinner = "line" if self.console.options.ascii_only else "dots"
        with self.console.status("", spinner=spinner) as status:
            yield lambda line: status.update(Text(inert(line), "dim"))
