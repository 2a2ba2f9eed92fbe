"""events, audit and cancel."""

import json
from itertools import chain, islice
from typing import Annotated, get_args

import typer

from ...models.events import Event
from ...models.operations import Operation
from ...models.requests import AuditName
from ...models.status import Page
from .. import reports
from ..change import Change
from ..failures import Failure
from ..kinds import event_row, kind_named
from ..session import Session, command
from ..terminal import Format, cell, note, print_document, say

_LATEST = 50
_LATEST_BEFORE_FOLLOWING = 10
_LARGEST_PAGE = 1000
_FOLLOWED_WIDTHS = (5, 19, 20, 10, 6, 0)


@command
def events(
    session: Session,
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="Go on printing them as they come.")
    ] = False,
    after: Annotated[
        int | None, typer.Option(min=0, metavar="SEQUENCE", help="All since this one; 0 for all.")
    ] = None,
    last: Annotated[int | None, typer.Option(min=0, metavar="N", help="The latest N.")] = None,
    type: Annotated[str | None, typer.Option(help="Such as machine.running.")] = None,
    subject: Annotated[str | None, typer.Option(help="A node, machine, set or group.")] = None,
) -> None:
    """Show what has happened, and with --follow what happens next.

    Example: `rackspread events --follow --type node.fault`
    """
    client = session.client
    if last is None and after is None:
        last = (
            _LATEST_BEFORE_FOLLOWING if follow else _LATEST if session.output == "table" else None
        )
    # Read first, so that nothing falls between the listing and the following.
    position = client.last_sequence() if follow else 0
    if last is None:
        found = list(client.events(after=after, type=type, subject=subject))
    else:
        size = min(last + 1, _LARGEST_PAGE)
        newest = client.events(type=type, subject=subject, newest_first=True, page_size=size)
        found = [event for event in islice(newest, last) if event.sequence > (after or 0)][::-1]
    if not follow:
        session.show(Page(items=found), lambda _: _show_table(found, cut=len(found) == last))
        return
    position = max(position, after or 0, *(event.sequence for event in found[-1:]))
    later = client.follow_events(
        after=position,
        type=type,
        subject=subject,
        on_outage=lambda error: note(f"{error}; waiting for it to come back"),
    )
    for event in chain(found, later):
        _show_followed(event, session.output)


@command
def audit(
    change: Change,
    name: Annotated[
        AuditName, typer.Argument(metavar="NAME", help=f"{', '.join(get_args(AuditName))}.")
    ],
) -> None:
    """Run a scheduled audit now.

    Example: `rackspread audit power`
    """
    change.conclude(change.act(lambda api: api.audit(name)), reports.totals)


@command
def cancel(change: Change, id: Annotated[str, typer.Argument(metavar="OPERATION")]) -> None:
    """Stop an operation: at once if it is queued, else at its next step.

    Example: `rackspread cancel 0b6f4f0e-6c2b-4d0a-9a59-3f1f6c1f7d42`
    """
    operation: Operation = change.act(lambda api: api.cancel(id))
    subject = f"{operation.type} {operation.target}"
    if operation.state == "cancelled":
        change.show(operation, lambda _: say(f"{subject} cancelled"))
    else:
        change.show(operation, lambda _: None)
        raise Failure(f"too late: {subject} has {operation.state}")


def _show_table(found: list[Event], *, cut: bool) -> None:
    kind_named("events").print(found)
    if not found:
        note("No events found.")
    elif cut:
        note(f"These are the latest {len(found)}; --after 0 shows all.")


def _show_followed(event: Event, output: Format) -> None:
    if output == "json":
        print(json.dumps(event.model_dump(mode="json")), flush=True)
    elif output == "yaml":
        print_document([event.model_dump(mode="json")], "yaml")
    else:
        cells = map(cell, event_row(event).values())
        say("  ".join(map(str.ljust, cells, _FOLLOWED_WIDTHS)))
