"""log."""

from itertools import islice, takewhile
from typing import Annotated

import typer

from ...models.change_log import LogEntry
from ...models.field_changes import FieldChange
from ...models.status import Page
from ..durations import parse_time
from ..kinds import date
from ..session import Session, command
from ..terminal import cell, note, print_table

_LATEST = 50
_LARGEST_PAGE = 1000
_MOST_DETAILS = 8
_LONGEST_DETAIL = 120


@command
def log(
    session: Session,
    kind: Annotated[
        str | None, typer.Argument(metavar="KIND", help="Such as node, machine-set or token.")
    ] = None,
    name: Annotated[str | None, typer.Argument(metavar="NAME")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help="A span such as 1h or 7d, or a date.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Only those before.")] = None,
    by: Annotated[
        str | None, typer.Option(metavar="TOKEN", help="A token's name, or broker.")
    ] = None,
    after: Annotated[
        int | None, typer.Option(min=0, metavar="ID", help="All since this one; 0 for all.")
    ] = None,
    last: Annotated[int | None, typer.Option(min=0, metavar="N", help="The latest N.")] = None,
) -> None:
    """Show who changed what, and when.

    Example: `rackspread log --since 7d node r1-n1`
    """
    is_cut = session.output == "table" and (since, after, last) == (None, None, None)
    last = _LATEST if is_cut else last
    entries = session.client.changes(
        since=None if since is None else parse_time("--since", since, past=True),
        until=None if until is None else parse_time("--until", until, past=True),
        by=by,
        kind=kind,
        name=name,
        after=after if last is None else None,
        newest_first=last is not None,
        page_size=last and min(last, _LARGEST_PAGE),
    )
    if last is None:
        found = list(entries)
    else:
        found = list(takewhile(lambda each: each.id > (after or 0), islice(entries, last)))[::-1]
    session.show(Page(items=found), lambda _: _show(found, is_cut=is_cut and len(found) == last))


def _show(found: list[LogEntry], *, is_cut: bool) -> None:
    rows = ([e.id, date(e.time), e.by, e.action, e.kind, e.name, _details(e)] for e in found)
    print_table(["id", "time", "by", "action", "kind", "name", "details"], rows)
    if not found:
        note("No changes found.")
    elif is_cut:
        note(f"These are the latest {len(found)}; --after 0 shows all.")


def _details(entry: LogEntry) -> str:
    changed = {each.field for each in entry.fields}
    parts = [_field(entry.action, each) for each in entry.fields]
    parts += (f"{key}={cell(v)}" for key, v in entry.arguments.items() if key not in changed)
    shown = [p if len(p) <= _LONGEST_DETAIL else f"{p[:_LONGEST_DETAIL]}..." for p in parts]
    if len(shown) > _MOST_DETAILS:
        shown[_MOST_DETAILS:] = [f"and {len(shown) - _MOST_DETAILS:,} more"]
    return "; ".join(shown)


def _field(action: str, change: FieldChange) -> str:
    if change.secret:
        return f"{change.field} {'set' if action == 'create' else 'changed'}"
    if action in ("create", "delete"):
        return f"{change.field}={cell(change.old if change.new is None else change.new)}"
    old, new = ("none" if each in (None, []) else cell(each) for each in (change.old, change.new))
    return f"{change.field}: {old} -> {new}"
