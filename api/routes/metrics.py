"""The route that Prometheus scrapes."""

from fastapi import APIRouter, Response

from ...store import events
from ..auth import GuardedRoute, needs
from ..dependencies import Context

router = APIRouter(route_class=GuardedRoute, tags=["health"])


@router.get("/metrics", name="metrics", response_class=Response, **needs("viewer", teams=True))
def get_metrics(context: Context) -> Response:
    # Its library takes memory, which only a process that is scraped should spend.
    from .deployment_metrics import exposition

    events.number_committed(context.database)
    with context.database.read() as tx:
        return exposition(tx)
