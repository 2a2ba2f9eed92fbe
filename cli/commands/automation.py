"""pause and resume."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from ...models.operations import Operation
from ...models.requests import Applied
from .. import reports
from ..change import Change, ask_to_go_ahead
from ..failures import BAD_INPUT, Failure
from ..session import command
from ..terminal import counted, say

RolloutId = Annotated[str | None, typer.Argument(metavar="[OPERATION]", help="Only this rollout.")]


@command
def pause(
    change: Change,
    operation: RolloutId = None,
    reason: Annotated[str | None, typer.Option(help="Shown to others.")] = None,
) -> None:
    """Halt every automatic change, or one rollout. Readings and your own power commands go on.

    Example: `rackspread pause --reason "network work"`
    """
    if operation is not None:
        if reason:
            raise Failure("--reason does not go with an OPERATION", BAD_INPUT)
        change.show(change.send(lambda api: api.pause_operation(operation)), _show_rollout)
        return
    applied: Applied = change.send(lambda api: api.pause(reason=reason))
    already = " already" if applied.items[0].result == "unchanged" else ""
    change.show(applied, lambda _: say(f"Automation is{already} paused; `resume` ends that"))


@command
def resume(change: Change, operation: RolloutId = None) -> None:
    """Read every BMC, list what automation would switch, ask, and go on. Or resume a rollout.

    Example: `rackspread resume`
    """
    if operation is not None:
        change.show(change.send(lambda api: api.resume_operation(operation)), _show_rollout)
        return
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


def _show_rollout(operation: Operation) -> None:
    progress = f": {operation.progress.summary}" if operation.progress else ""
    say(f"rollout {operation.target} is {'paused' if operation.paused else 'resumed'}{progress}")


def _show_resumed(applied: Applied) -> None:
    if applied.items[0].result == "unchanged":
        say("Automation was not paused")
    else:
        say(f"Automation is resumed, with {counted(len(applied.operations), 'operation')} waiting")
    reports.warn(applied.warnings)
