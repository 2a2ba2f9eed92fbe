"""Routes about what is going on: operations, events, audits, dead letters."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Query, Response
from starlette.concurrency import run_in_threadpool

from ...control import lookup
from ...control.context import AppContext
from ...control.machines import rollouts
from ...control.operations import cancel, triggers, views
from ...control.teams.ownership import own_operation
from ...models.events import Event
from ...models.operations import DeadLetter, Operation, State
from ...models.requests import AuditName
from ...models.status import Page, Worker
from ...store import dead_letters, events, operation_listing, page_sizes, workers
from ...store.db import notifications
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing, Context, reply
from ..pages import MAX_PAGE, Cursor, Limit, page_reply, room_for

T = TypeVar("T")

router = APIRouter(route_class=GuardedRoute, tags=["activity"])

Wait = Annotated[float, Query(ge=0, le=3600, description="Seconds to wait for news")]
Order = Literal["oldest", "newest"]

_POLL_SECONDS = 1


@router.get("/operations", response_model=Page[Operation], **needs("viewer", teams=True))
def list_operations(
    context: Context,
    type: str | None = None,
    state: State | None = None,
    target: str | None = None,
    parent: str | None = None,
    routine: Annotated[bool | None, Query(description="False hides our own bookkeeping")] = None,
    top_level: Annotated[bool | None, Query(description="True hides the parts of others")] = None,
    ended: bool | None = None,
    active: Annotated[bool | None, Query(description="It or a part of it has not ended")] = None,
    order: Order = "oldest",
    limit: Limit = MAX_PAGE,
    after: Cursor = None,
) -> Response:
    equal = {"type": type, "state": state, "target": target, "parent": parent, "routine": routine}
    equal |= {"top_level": top_level, "ended": ended, "active": active}
    newest_first = order == "newest"
    with context.database.read() as tx:
        sizes = page_sizes.of_operations(tx, after, limit, newest_first=newest_first, **equal)
        limit = room_for(sizes, limit)
        found = operation_listing.page(tx, after, limit + 1, newest_first=newest_first, **equal)
        shown = views.of_operations(tx, found)
    numbers = {record.id: record.number for record in found}
    return page_reply(shown, limit, lambda each: numbers[each.id])


@router.get("/operations/{id:path}", response_model=Operation, **needs("viewer", teams=True))
async def get_operation(id: str, context: Context, wait: Wait = 0) -> Response:
    """With `wait`, answers as soon as the operation ends, or else after that many seconds."""

    def read() -> Operation:
        with context.database.read() as tx:
            return views.of_operation(tx, lookup.operation(tx, id))

    return reply(
        await _watch(context, notifications.ended(id), read, lambda found: found.ended, wait)
    )


@router.post("/operations/{id:path}/cancel", **ACTION, **needs("operator", teams=True))
def cancel_operation(id: str, change: Changing) -> Response:
    """A queued operation ends at once, and a running one at its next step."""
    return change.serve(lambda tx: cancel.request(tx, own_operation(tx, id)))


@router.post("/operations/{id:path}/pause", **ACTION, **needs("operator", teams=True))
def pause_operation(id: str, change: Changing) -> Response:
    """A rollout begins on no more machines. Those that it has stopped come back."""
    return change.serve(lambda tx: rollouts.set_paused(tx, own_operation(tx, id), paused=True))


@router.post("/operations/{id:path}/resume", **ACTION, **needs("operator", teams=True))
def resume_operation(id: str, change: Changing) -> Response:
    return change.serve(lambda tx: rollouts.set_paused(tx, own_operation(tx, id), paused=False))


@router.get("/events", response_model=Page[Event], **needs("viewer", teams=True))
async def list_events(
    context: Context,
    after: Cursor = None,
    type: str | None = None,
    subject: str | None = None,
    operation: str | None = None,
    order: Order = "oldest",
    limit: Limit = MAX_PAGE,
    wait: Wait = 0,
) -> Response:
    """Paging by `sequence` misses none. With `wait`, answers as soon as there is one."""

    def read() -> tuple[list[Event], int]:
        events.number_committed(context.database)
        equal = {"type": type, "subject": subject, "operation": operation}
        with context.database.read() as tx:
            sizes = page_sizes.of_events(tx, after, limit, newest_first=order == "newest", **equal)
            if not sizes:
                return [], limit
            room = room_for(sizes, limit)
            return events.page(tx, after, room + 1, newest_first=order == "newest", **equal), room

    found, room = await _watch(context, notifications.EVENTS, read, lambda got: bool(got[0]), wait)
    return page_reply(found, room, lambda event: event.sequence)


@router.post("/audits/{name}", **ACTION, **needs("operator"))
def run_audit(name: AuditName, change: Changing) -> Response:
    return change.serve(lambda tx: triggers.request_audit(tx, name))


@router.get("/dead-letters", response_model=Page[DeadLetter], **needs("viewer"))
def list_dead_letters(context: Context, limit: Limit = MAX_PAGE, after: Cursor = None) -> Response:
    """Messages that the broker gave up on."""
    with context.database.read() as tx:
        limit = room_for(page_sizes.of_dead_letters(tx, after or 0, limit), limit)
        return page_reply(dead_letters.page(tx, after or 0, limit + 1), limit, lambda one: one.id)


@router.get("/workers", response_model=Page[Worker], **needs("viewer", teams=True))
def list_workers(context: Context) -> Response:
    """Those heard from lately, with the leases that they hold."""
    with context.database.read() as tx:
        return reply(Page(items=workers.alive(tx)))


async def _watch(
    context: AppContext,
    topic: str,
    read: Callable[[], T],
    enough: Callable[[T], bool],
    seconds: float,
) -> T:
    """Waits on the event loop, so that any number of waiters hold no thread or connection."""
    loop = asyncio.get_running_loop()
    until = loop.time() + seconds
    news = asyncio.Event()
    with context.database.notifications.watching(
        topic, lambda: loop.call_soon_threadsafe(news.set)
    ):
        while True:
            news.clear()
            found = await run_in_threadpool(read)
            left = until - loop.time()
            if enough(found) or left <= 0 or context.closing.is_set():
                return found
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), min(left, _POLL_SECONDS))
