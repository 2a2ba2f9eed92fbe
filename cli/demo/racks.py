"""A drawing of a small fleet: zones, racks, and the machine on each server."""

from collections.abc import Sequence
from itertools import groupby

from rich import box
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ...models.status import Machine, NodeView
from ..terminal import cell

_RACK_WIDTH = 17
# A set has a shape as well as a colour: each is the mark, its stand-in in ASCII, and the style.
_MARKS = (("■", "#", "bold cyan"), ("▲", "^", "bold yellow"), ("●", "o", "bold magenta"))


def badge(console: Console, name: str, set_number: int) -> Text:
    mark, plain_mark, style = _MARKS[set_number % len(_MARKS)]
    return Text(f"{plain_mark if console.options.ascii_only else mark} {name}", style)


def draw(
    console: Console, nodes: Sequence[NodeView], machines: Sequence[Machine], sets: Sequence[str]
) -> RenderableType:
    """`nodes` are in order of zone and rack."""
    badges = {m.node: badge(console, m.name, sets.index(m.machine_set)) for m in machines}
    free = Text("." if console.options.ascii_only else "·", "dim")

    def server(node: NodeView) -> Text:
        place = f"{node.name.rpartition('-')[2]} {cell(node.labels['feed'])} "
        return Text.assemble((place, "dim"), badges.get(node.name, free))

    grid = Table.grid(padding=(0, 1))
    grid.add_column(vertical="middle", no_wrap=True)
    grid.add_column()
    for zone, in_zone in groupby(nodes, lambda node: cell(node.labels["zone"])):
        panels = [
            Panel(
                Group(*map(server, in_rack)),
                box.ROUNDED,
                title=Text(f"rack {rack}", "not dim"),
                title_align="left",
                border_style="dim",
                width=_RACK_WIDTH,
            )
            for rack, in_rack in groupby(in_zone, lambda node: cell(node.labels["rack"]))
        ]
        grid.add_row(Text(f"zone {zone}", "bold"), Columns(panels))
    return Group(
        grid, Text("       Each line is a server, its power feed, and its machine.", "dim")
    )
