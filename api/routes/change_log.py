"""The route that lists the change log."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ...control.teams import visibility
from ...models.change_log import LOGGED_KINDS, LogEntry, LogFilter
from ...models.errors import Invalid, did_you_mean
from ...models.status import Page
from ...store import change_log, page_sizes
from ..auth import GuardedRoute, needs
from ..dependencies import Context, TheActor
from ..pages import MAX_PAGE, Cursor, Limit, page_reply, room_for
from .activity import Order

router = APIRouter(route_class=GuardedRoute, tags=["activity"])

Time = Annotated[datetime | None, Query(description="With no offset, it is in UTC")]


@router.get("/changes", response_model=Page[LogEntry], **needs("viewer", teams=True))
def list_changes(
    context: Context,
    actor: TheActor,
    since: Time = None,
    until: Time = None,
    by: str | None = None,
    kind: str | None = None,
    name: str | None = None,
    order: Order = "oldest",
    limit: Limit = MAX_PAGE,
    after: Cursor = None,
) -> Response:
    """Who changed what. With `name`, also what the object went through under its earlier names."""
    wanted = LogFilter(since, until, by, None if kind is None else _kind_named(kind), name)
    if wanted.kind == "Token":
        actor.require("admin", "reading the changes of tokens")
    newest_first = order == "newest"
    with context.database.read() as tx:
        chosen = change_log.matching(tx, wanted)
        if actor.role != "admin":
            chosen.append(change_log.other_than("Token"))
        if actor.team:
            chosen += map(change_log.other_than, set(LOGGED_KINDS.values()) - {*visibility.KINDS})
        sizes = page_sizes.of_change_log(tx, chosen, after, limit, newest_first=newest_first)
        limit = room_for(sizes, limit)
        entries = change_log.page(tx, chosen, after, limit + 1, newest_first=newest_first)
        shown = visibility.entries_for(tx, actor, entries)
    return page_reply(shown, limit, lambda entry: entry.id)


def _kind_named(word: str) -> str:
    """`MachineSet`, `machine-set` and `machine-sets` are all one."""
    squeezed = word.lower().replace("-", "").replace("_", "")
    for collection, kind in LOGGED_KINDS.items():
        if squeezed in (kind.lower(), collection.replace("-", "")):
            return kind
    kinds = LOGGED_KINDS.values()
    hint = did_you_mean(word, kinds) or f"; the kinds are {', '.join(kinds)}"
    raise Invalid(f"kind: {word[:60]!r} is not a kind{hint}")
