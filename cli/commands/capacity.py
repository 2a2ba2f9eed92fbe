"""headroom and capacity. They change nothing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from pydantic import BaseModel, ValidationError

from ...models.capacity import Capacity, CapacityQuestion, Headroom, HeadroomQuestion
from ...models.manifests import DEFAULT_CLUSTER, Manifest
from ...models.parsing import flaws_of, parse_manifests
from .. import reports
from ..failures import BAD_INPUT, Failure, fail_unless
from ..session import MoreFiles, Session, command
from ..terminal import counted, print_table, say

if TYPE_CHECKING:
    from ...scheduler.capacity.allowance import Allowance
    from ...scheduler.snapshot import Snapshot

Q = TypeVar("Q", bound=BaseModel)

_OFFLINE_SECONDS = 600

WhatIf = Annotated[
    list[str] | None,
    typer.Option("--file", "-f", metavar="FILE", help="Answer as if these manifests were applied."),
]
Offline = Annotated[
    bool, typer.Option("--offline", help="The files are the whole world: needs no server.")
]


@command
def headroom(
    session: Session,
    key: Annotated[str, typer.Argument(metavar="KEY", help="A label, such as rack or feed.")],
    files: WhatIf = None,
    more: MoreFiles = None,
    offline: Offline = False,
    cluster: Annotated[str, typer.Option(help="The cluster to look at.")] = DEFAULT_CLUSTER,
) -> None:
    """Say whether each rack, feed or other domain could be lost and its machines placed again.

    Example: `rackspread headroom rack -f new-servers.yaml`
    """
    question = _question(HeadroomQuestion, key=key, cluster=cluster)
    items = _read(session, files, more, offline)
    if offline:
        from ...scheduler.capacity.questions import ask_headroom

        manifests, warnings = _validated(session, items)
        snapshot, allowance = _empty_world(session, question.cluster)
        found = ask_headroom(snapshot, key, manifests, allowance)
        found.warnings[:0] = warnings
    else:
        found = session.client.headroom(key, cluster=cluster, items=items)
    session.show(found, lambda reply: _show_headroom(key, reply))
    fail_unless(all(item.fits for item in found.items))


@command
def capacity(
    session: Session,
    flavor: Annotated[str | None, typer.Option(help="Count machines of this flavor.")] = None,
    machine_set: Annotated[
        str | None, typer.Option("--set", help="Count machines of this set, under its rules.")
    ] = None,
    survive: Annotated[
        str | None, typer.Option(metavar="KEY", help="Keep headroom for the loss of any domain.")
    ] = None,
    target: Annotated[
        int | None, typer.Option(metavar="N", help="Say which servers to add, for so many more.")
    ] = None,
    files: WhatIf = None,
    more: MoreFiles = None,
    offline: Offline = False,
    cluster: Annotated[
        str | None, typer.Option(help="The cluster to look at, if not the set's or the default.")
    ] = None,
) -> None:
    """Say how many more machines fit and what runs out, or which servers to add.

    Example: `rackspread capacity --set db --survive rack --target 10`
    """
    if (flavor is None) == (machine_set is None):
        raise Failure("give either --flavor or --set", BAD_INPUT)
    subject = {"flavor": flavor, "machine_set": machine_set}
    question = _question(
        CapacityQuestion, **subject, survive=survive, target=target, cluster=cluster
    )
    items = _read(session, files, more, offline)
    if offline:
        from ...scheduler.capacity.questions import ask_capacity, cluster_asked

        manifests, warnings = _validated(session, items)
        snapshot, allowance = _empty_world(session, cluster_asked(question, manifests))
        found = ask_capacity(snapshot, question, manifests, allowance)
        found.warnings[:0] = warnings
    else:
        found = session.client.capacity(**question.model_dump(), items=items)
    session.show(found, lambda reply: _show_capacity(question, reply))
    fail_unless(found.more >= (target or 0) or bool(found.add))


def _question(model: type[Q], **fields: object) -> Q:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        flaws = flaws_of(model, error.errors())
        raise Failure("\n".join(f"{f.field}: {f.message}" for f in flaws), BAD_INPUT) from None


def _read(
    session: Session, files: Sequence[str] | None, more: Sequence[str] | None, offline: bool
) -> list[object]:
    if files:
        return session.read(files, more)
    if offline or more:
        raise Failure(f"{more[0] if more else '--offline'}: give the files with -f", BAD_INPUT)
    return []


def _validated(session: Session, items: list[object]) -> tuple[Sequence[Manifest], list[str]]:
    from ...scheduler.validation.catalog import NOTHING_STORED
    from ...scheduler.validation.manifests import validate

    manifests, unscoped = parse_manifests(items), session.settings.unscoped_extra_specs
    return manifests, validate(manifests, NOTHING_STORED, unscoped=unscoped)


def _empty_world(session: Session, cluster: str) -> "tuple[Snapshot, Allowance]":
    from ...scheduler.capacity.allowance import Allowance
    from ...scheduler.snapshot import Snapshot

    settings = session.settings
    allowance = Allowance(_OFFLINE_SECONDS + settings.solver_seconds, settings.solver_seconds)
    return Snapshot(cluster, unscoped=settings.unscoped_extra_specs), allowance


def _show_headroom(key: str, found: Headroom) -> None:
    words = {True: "yes", False: "no", None: "unknown"}
    rows = ((e.domain, words[e.fits], e.stranded or None, e.reason) for e in found.items)
    print_table(("if lost", "fits", "stranded", "why"), rows)
    fitting = sum(item.fits is True for item in found.items)
    say(f"{fitting:,} of {counted(len(found.items), 'domain')} of {key} could be lost")
    reports.warn(found.warnings)


def _show_capacity(question: CapacityQuestion, found: Capacity) -> None:
    subject = f"flavor {question.flavor}" if question.flavor else f"set {question.machine_set}"
    surviving = f", with headroom for any {question.survive}" if question.survive else ""
    say(f"{subject}: room for {counted(found.more, 'more machine')}{surviving}")
    say(f"limit: {found.reason}")
    if found.add:
        say(f"for {question.target:,}, add {counted(sum(e.count for e in found.add), 'server')}:")
        print_table(("count", "like", "labels"), ((e.count, e.like, e.labels) for e in found.add))
    if not found.exact:
        say("This is not proven the best: more may fit" + ", or fewer servers do" * bool(found.add))
    reports.warn(found.warnings)
