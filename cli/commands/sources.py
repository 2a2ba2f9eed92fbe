"""diff, export and rename."""

import json
import sys
from collections import Counter
from typing import Annotated

import typer

from ...models.diffs import Diff, ItemDiff
from ...models.field_changes import FieldChange
from ...models.requests import Preview
from .. import reports
from ..change import Change
from ..failures import BAD_INPUT, Failure, fail_unless
from ..kinds import kind_named
from ..session import Files, MoreFiles, Prune, Session, Source, check_prune, command
from ..terminal import Output, listed, note, print_document, print_table, say

_MARKS = {"created": "+", "updated": "~", "deleted": "-"}


@command
def diff(
    session: Session,
    files: Files,
    more: MoreFiles = None,
    source: Source = None,
    prune: Prune = False,
    force: Annotated[bool, typer.Option("--force", help="As for apply.")] = False,
) -> None:
    """Show what apply would change. Exits 0 with no change, 1 with some, and 2 on any error.

    Example: `rackspread diff -f fleet/ --source git --prune`
    """
    check_prune(source, prune)
    unread: list[str] = []
    try:
        with session.running():
            items = session.read(files, more, unread_secrets=unread)
            found = session.client.diff(items, source=source, prune=prune, force=force)
    except (Failure, OSError) as failure:
        # 1 means "changes" here, so a server that is down must not give it.
        raise Failure(str(failure), BAD_INPUT) from None
    if unread:
        found.warnings.append(f"not compared, since it cannot be read here: {listed(unread)}")
    session.show(found, _show_diff)
    fail_unless(not found.items)


def _show_diff(found: Diff) -> None:
    for item in found.items:
        say(f"{_MARKS[item.result]} {item.kind} {item.name}")
        for each in item.fields:
            say(f"    {each.field}: {_change(item, each)}")
    counts = Counter(item.result for item in found.items)
    totals = ", ".join(f"{counts[result]:,} to be {result}" for result in _MARKS if counts[result])
    say(f"{totals or 'No changes'}, {found.unchanged:,} unchanged.")
    if not found.items:
        reports.warn(found.warnings)
        return
    if found.steps or found.machine_sets:
        say()
    reports.consequences(Preview.model_validate(found.model_dump(exclude={"items"})))
    if found.out_of_date:
        say(f"would be out of date: {listed(found.out_of_date, reports.MOST_ROWS)}")


def _change(item: ItemDiff, change: FieldChange) -> str:
    if change.secret:
        return "(secret) " + ("set" if item.result == "created" else "changed")
    new = _value(change.new)
    return new if item.result == "created" else f"{_value(change.old)} -> {new}"


def _value(value: object) -> str:
    return "(none)" if value is None else json.dumps(value, ensure_ascii=False)


class _Exporting(Session):
    def __init__(self, *, output: Output = "yaml"):
        super().__init__(output=output)


@command
def export(
    session: _Exporting,
    source: Annotated[str | None, typer.Option(help="Only the objects of this source.")] = None,
    no_placeholders: Annotated[
        bool,
        typer.Option("--no-placeholders", help="Name no variable or file for any secret."),
    ] = False,
) -> None:
    """Print the fleet as manifests, which give an empty database the same machines.

    Example: `rackspread export > fleet.yaml`
    """
    from ..placeholders import add_placeholders
    from ..yaml_text import dump_yaml

    found = session.client.export(source=source)
    places = [] if no_placeholders else add_placeholders(found.items, found.secrets)
    if session.output == "table":
        print_table(("kind", "name"), ((item["kind"], item["name"]) for item in found.items))
    elif session.output == "json":
        print_document({"items": found.items}, "json")
    else:
        # A manifest is UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write("---\n".join(map(dump_yaml, found.items)).encode())
    reports.warn(found.warnings)
    if found.secrets:
        note("Secrets are not exported. An empty database needs these:")
        for line in places or (f"{s.field} of {s.kind} {s.name}" for s in found.secrets):
            note(f"  {line}")


@command
def rename(
    change: Change,
    kind_name: Annotated[str, typer.Argument(metavar="KIND", help="Only node.")],
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
) -> None:
    """Give a node a new name. It keeps its machines, holds and history.

    Example: `rackspread rename node r1-n1 r7-n4`
    """
    if (kind := kind_named(kind_name)).plural != "nodes":
        raise Failure(f"{kind.plural} cannot be renamed: only nodes can", BAD_INPUT)
    change.store(lambda api: api.rename_node(old, new))
