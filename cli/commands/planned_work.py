"""rollout and outage."""

from datetime import datetime
from typing import Annotated, Literal

import typer

from ...models.operations import Operation
from .. import reports
from ..change import Change
from ..durations import parse_time
from ..failures import BAD_INPUT, Failure
from ..session import command, selector_of
from ..terminal import counted, listed, print_table, say


@command
def rollout(
    change: Change,
    machine_set: Annotated[str, typer.Argument(metavar="SET")],
    reboot: Annotated[
        bool, typer.Option("--reboot", help="Reboot every machine, and reprovision none.")
    ] = False,
    restart: Annotated[
        bool, typer.Option("--restart", help="Reboot also those that an unfinished rollout did.")
    ] = False,
) -> None:
    """Bring a set's machines to its present `boot`, or reboot them, within its budget.

    Example: `rackspread rollout db --reboot`
    """
    if restart and not reboot:
        raise Failure("--restart goes with --reboot", BAD_INPUT)
    action = "reboot" if reboot else "reprovision"
    operation = change.act(
        lambda api: api.rollout(machine_set, action, restart=restart), may_stop=True
    )
    change.conclude(operation, _show_rollout)


@command
def outage(
    change: Change,
    action: Annotated[Literal["start", "end"], typer.Argument()],
    name: Annotated[str, typer.Argument(metavar="NAME")],
    domains: Annotated[
        list[str] | None, typer.Argument(metavar="KEY=VALUE...", help="The domains that go down.")
    ] = None,
    shutdown: Annotated[
        bool, typer.Option("--shutdown", help="Stop the lost servers, and start them at the end.")
    ] = False,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help="End it then: 2h, or 2027-01-09T06:00.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Override budgets and hooks.")] = False,
) -> None:
    """Declare failure domains down for planned work, or end that.

    Example: `rackspread outage start pdu-swap feed=a1 --shutdown`
    """
    if action == "end":
        if domains or shutdown or until or force:
            raise Failure("`outage end` takes only the outage's name", BAD_INPUT)
        change.conclude(change.act(lambda api: api.end_outage(name)), _show_end)
        return
    if not domains:
        raise Failure("name the domains that go down, such as feed=a", BAD_INPUT)
    down = selector_of(domains, "the domains")
    ends: datetime | None = parse_time("--until", until, past=False) if until else None
    operation = change.act(
        lambda api: api.start_outage(name, down, shutdown=shutdown, until=ends, force=force),
        may_stop=shutdown,
    )
    change.conclude(operation, lambda ended: _show_start(ended, shutdown=shutdown))


def _show_rollout(operation: Operation) -> None:
    if progress := operation.progress:
        print_table(("skipped", "why"), progress.left_out.items())
        say(f"rollout {operation.target}: {operation.summary or progress.summary}")


def _show_start(operation: Operation, *, shutdown: bool) -> None:
    if not (result := operation.result):
        return
    say(f"Outage {operation.target} has begun")
    for heading, names in (("lost", result["lost"]), ("on one cord", result["one_cord"])):
        named = f": {listed(names, reports.MOST_ROWS)}" if names else ""
        say(f"{counted(len(names), 'server')} {heading}{named}")
    if shutdown and (operation.state != "succeeded" or result.get("left_on")):
        say("Some lost servers are still on: do not cut their power")
    elif shutdown:
        say("The lost servers are off")


def _show_end(operation: Operation) -> None:
    started = counted((operation.result or {}).get("succeeded", 0), "server")
    say(f"Outage {operation.target} has ended; {started} started")
