"""pause and resume."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from ...models.requests import Applied
from .. import reports
from ..change import Change, ask_to_go_ahead
from ..session import command
from ..terminal import counted, say


@command
def pause(
    change: Change, reason: Annotated[str | None, typer.Option(help="Shown to others.")] = None
) -> None:
    """Halt every automatic change. Readings and your own power commands go on.

    Example: `rackspread pause --reason "network work"`
    """
    applied: Applied = change.send(lambda api: api.pause(reason=reason))
    already = " already" if applied.items[0].result == "unchanged" else ""
    change.show(applied, lambda _: say(f"Automation is{already} paused; `resume` ends that"))


@command
def resume(change: Change) -> None:
    """Read every BMC, list what automation would switch, ask, and let it go on.

    Example: `rackspread resume`
    """
    client = change.client
    if client.automation().paused and not (change.dry_run or change.no_wait):
        # The list is only as true as the readings, which after a restore are the backup's.
        change.await_all([client.audit("power").id])
    if not (change.dry_run or change.yes):
        preview = client.dry_run.resume()
        if preview.steps or preview.warnings:
            with redirect_stdout(sys.stderr):
                reports.consequences(preview)
            ask_to_go_ahead()
    applied: Applied = change.send(lambda api: api.resume())
    change.show(applied, _show_resumed)


def _show_resumed(applied: Applied) -> None:
    if applied.items[0].result == "unchanged":
        say("Automation was not paused")
    else:
        say(f"Automation is resumed, with {counted(len(applied.operations), 'operation')} waiting")
    reports.warn(applied.warnings)
