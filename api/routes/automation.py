"""Routes that pause and resume automation."""

from fastapi import APIRouter, Response

from ...control import automation
from ...models.requests import Applied, Pause, Preview
from ...models.status import Automation
from ..auth import GuardedRoute, needs
from ..dependencies import Changing, Context, reply

router = APIRouter(route_class=GuardedRoute, tags=["automation"])


@router.get("/pause", response_model=Automation, **needs("viewer", teams=True))
def get_pause(context: Context) -> Response:
    with context.database.read() as tx:
        return reply(automation.status(tx))


@router.post("/pause", response_model=Applied | Preview, **needs("operator"))
def pause(change: Changing, body: Pause | None = None) -> Response:
    """Halt every automatic change. Readings and operators' own power actions go on."""
    return change.serve(lambda tx: automation.pause(tx, body and body.reason))


@router.post("/resume", response_model=Applied | Preview, **needs("operator"))
def resume(change: Changing) -> Response:
    """Let automation go on. With `dry_run`, lists what that would switch."""
    return change.serve(lambda tx: automation.resume(tx, change.context.settings))
