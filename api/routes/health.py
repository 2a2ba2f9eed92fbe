"""Liveness and readiness. Neither needs a token."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from ...config.settings import BadSettings
from ...control.context import AppContext
from ...models.errors import Unavailable
from ...models.status import Readiness
from ...store import versions
from ..dependencies import Context, reply

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def health() -> dict[str, str]:
    """The process is alive."""
    return {"status": "ok"}


@router.get("/readyz", response_model=Readiness, responses={503: {"model": Readiness}})
def readiness(request: Request, context: Context) -> Response:
    """503 if anything that we depend on is down, naming it."""
    others: dict[str, Callable[[], str]] = request.app.state.checks
    checks = {"database": _check_database(context)} | {name: run() for name, run in others.items()}
    ready = set(checks.values()) == {"ok"}
    return reply(Readiness(ready=ready, checks=checks), 200 if ready else 503)


def _check_database(context: AppContext) -> str:
    try:
        if not versions.is_current(context.database):
            return "the schema needs migrating"
        context.database.check_writable()
    except (Unavailable, BadSettings) as error:
        return str(error)
    return "ok"
