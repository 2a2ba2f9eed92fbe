"""What routes share: the context, replies, and how any change is served."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request, Response
from pydantic import BaseModel

from ..control import change_log, dry_run, idempotency, lookup
from ..control.context import AppContext
from ..control.operations import views
from ..models.access import Actor
from ..models.change_log import LoggedRequest
from ..models.errors import Invalid
from ..models.fields import Name, Selector, parse_selector
from ..models.operations import Operation
from ..models.requests import Preview
from ..store.db.transaction import Tx
from .logged_requests import describer

ACTION: dict[str, Any] = {
    "status_code": 202,
    "response_model": Operation,
    "responses": {200: {"model": Preview, "description": "With `dry_run`: what would happen"}},
}
"""How a route that starts an operation is documented."""


async def _context(request: Request) -> AppContext:
    return request.app.state.context


async def _actor(request: Request) -> Actor:
    return request.user


async def _selector(selector: str | None = None) -> Selector:
    try:
        return parse_selector(selector) if selector else {}
    except ValueError as error:
        raise Invalid(f"selector: {error}") from None


Context = Annotated[AppContext, Depends(_context)]
TheActor = Annotated[Actor, Depends(_actor)]
Selection = Annotated[Selector, Depends(_selector)]
Source = Annotated[Name | None, Query(description="Such as `git` or `netbox`.")]


def reply(model: BaseModel, status: int = 200) -> Response:
    """Already valid, so it skips the framework's second validation."""
    return Response(model.model_dump_json(), status, media_type="application/json")


@dataclass
class Change:
    context: AppContext
    actor: Actor
    dry_run: bool
    key: str | None
    request: bytes
    describe: Callable[[], LoggedRequest]

    def serve(
        self, change: Callable[[Tx], str | BaseModel], concerned: Collection[str] | None = None
    ) -> Response:
        """Make the change in one transaction. It gives an operation's id, or the reply itself.

        A dry run may make it twice, unless it is told the clusters `concerned`.
        """
        if self.dry_run:
            return reply(dry_run.preview(self.context, self.actor, change, concerned))
        with self.context.database.write() as tx:

            def answer() -> tuple[int, str]:
                outcome = change_log.serve(tx, self.actor, self.describe(), change)
                if isinstance(outcome, str):
                    operation = views.of_operation(tx, lookup.operation(tx, outcome))
                    return 202, operation.model_dump_json()
                return 200, outcome.model_dump_json()

            if self.key is None:
                status, body = answer()
            else:
                status, body = idempotency.once(
                    tx, self.context.vault, self.key, self.request, answer
                )
        return Response(body, status, media_type="application/json")


async def _change(
    request: Request,
    context: Context,
    dry_run: bool = False,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=200)] = None,
) -> Change:
    whole = b""
    if idempotency_key:
        line = f"{request.method} {request.url.path}?{request.url.query}\n"
        whole = line.encode() + await request.body()
    actor: Actor = request.user
    key = idempotency_key and f"{actor.name} {idempotency_key}"
    return Change(context, actor, dry_run, key, whole, await describer(request))


Changing = Annotated[Change, Depends(_change)]
