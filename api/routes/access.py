"""Routes about tokens."""

from fastapi import APIRouter, Response

from ...control import tokens
from ...models.access import Actor, IssuedToken, Token
from ...models.requests import NewToken, Preview
from ...models.status import Page
from ...store import tokens as token_rows
from ..auth import GuardedRoute, needs
from ..dependencies import Changing, Context, TheActor, reply
from ..pages import MAX_PAGE, Limit, page_reply

router = APIRouter(route_class=GuardedRoute, tags=["access"])


@router.get("/whoami", response_model=Actor, **needs("viewer", teams=True))
def who_am_i(actor: TheActor) -> Response:
    return reply(actor)


@router.post("/tokens", response_model=IssuedToken | Preview, **needs("admin"))
def create_token(body: NewToken, change: Changing) -> Response:
    return change.serve(lambda tx: tokens.issue(tx, body))


@router.get("/tokens", response_model=Page[Token], **needs("admin"))
def list_tokens(context: Context, limit: Limit = MAX_PAGE, after: str = "") -> Response:
    with context.database.read() as tx:
        return page_reply(token_rows.page(tx, after, limit + 1), limit, lambda token: token.name)


@router.delete("/tokens/{name}", response_model=Token | Preview, **needs("admin"))
def revoke_token(name: str, change: Changing) -> Response:
    """It stops working at once, in every process."""
    return change.serve(lambda tx: tokens.revoke(tx, name))
