"""The `rackspread` command. It loads only the module of the command that is run."""

import gc
import io
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .. import __version__
from .failures import reported

GROUPS = {
    "demo": ("Try it", "demo simulate"),
    "resources": ("Manifests", "apply get delete"),
    "sources": ("Manifests", "diff export rename"),
    "importing": ("Manifests", "import"),
    "questions": ("What would happen, and why not", "plan explain state blast-radius"),
    "capacity": ("What would happen, and why not", "headroom capacity"),
    "placement": ("Machines", "scale join leave ready adopt move replace reprovision rebalance"),
    "servers": ("Servers", "power inspect discover maintenance drain undrain resize"),
    "hardware": ("Servers", "health hardware-log locate"),
    "planned_work": ("Planned work", "rollout outage"),
    "automation": ("Servers", "pause resume"),
    "activity": ("What is going on", "events audit cancel"),
    "change_log": ("What is going on", "log"),
    "inventories": ("Other tools", "inventory"),
    "processes": ("Processes", "serve worker flower migrate backup restore"),
    "access": ("Processes", "token"),
}
"""For each module of `commands`: its heading in the help, and the functions that are commands."""

_MODULE_OF = {name: module for module, (_, names) in GROUPS.items() for name in names.split()}


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        module = _MODULE_OF[name]
        identifier = f"{name}_" if iskeyword(name) else name.replace("-", "_")
        function = getattr(import_module(f".commands.{module}", __package__), identifier)
        alone = typer.Typer(add_completion=False, rich_markup_mode="markdown")
        alone.command(name, rich_help_panel=GROUPS[module][0])(function)
        return typer.main.get_command(alone)

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)


class _Rackspread(TyperGroup):
    def __init__(self, **options: Any):
        options["commands"] = _Commands()
        super().__init__(**options)

    def invoke(self, ctx: Any) -> Any:
        with reported():
            return super().invoke(ctx)


app = typer.Typer(
    cls=_Rackspread,
    no_args_is_help=True,
    # Typer's tracebacks can show local variables, passwords among them.
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rackspread {__version__}")
        raise typer.Exit


@app.callback()
def rackspread(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Spread machines over racks and power feeds, and boot them over Redfish.

    Start with `rackspread demo`. Each command's --help has an example.
    """
    if not gc.isenabled():  # `main` turned it off, and the command's module is loaded by now.
        gc.freeze()
        gc.enable()


def main() -> None:
    # For a quick start: imports make no garbage, and httpx would load a command line of its own.
    gc.disable()
    sys.modules.setdefault("httpx._main", None)  # pyright: ignore[reportArgumentType]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="rackspread")
