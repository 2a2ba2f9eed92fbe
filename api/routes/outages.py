"""Routes that declare, list and end outages."""

from fastapi import APIRouter, Response

from ...control import outages
from ...models.outages import Outage
from ...models.requests import NewOutage
from ...models.status import Page
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing, Context, reply

router = APIRouter(route_class=GuardedRoute, tags=["outages"])


@router.get("/outages", response_model=Page[Outage], **needs("viewer", teams=True))
def list_outages(context: Context) -> Response:
    with context.database.read() as tx:
        return reply(Page(items=outages.listing(tx)))


@router.get("/outages/{name}", response_model=Outage, **needs("viewer", teams=True))
def get_outage(name: str, context: Context) -> Response:
    with context.database.read() as tx:
        return reply(outages.one(tx, name))


@router.post("/outages", **ACTION, **needs("operator"))
def start_outage(body: NewOutage, change: Changing) -> Response:
    """Declare domains down. The operation ends once the lost servers are shut down, if asked."""
    return change.serve(lambda tx: outages.start(tx, body))


@router.delete("/outages/{name}", **ACTION, **needs("operator"))
def end_outage(name: str, change: Changing) -> Response:
    """The operation ends once the servers that were shut down are on again."""
    return change.serve(lambda tx: outages.request_end(tx, change.context.settings, name))
