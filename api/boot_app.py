"""The boot listener: plain HTTP for booting hosts, with no route of the API.

Paths hold tokens, so none is logged, and no reply repeats one.
"""

import asyncio
import re
from collections.abc import Callable
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ..config.logs import get_logger
from ..control.boot import fetches, profiles
from ..control.boot.identity import Host
from ..control.context import AppContext
from ..models.errors import NotFound, Unavailable

T = TypeVar("T")

log = get_logger(__name__)

_AT_ONCE = 2
"""Requests that may use the database together. Hosts need no login, and must not starve the API."""
_AUTHORITY = re.compile(r"[A-Za-z0-9._:\[\]-]{1,260}")


def create_boot_app(context: AppContext) -> Starlette:
    settings = context.settings
    turns = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(call: Callable[..., T], *arguments: object) -> T:
        async with turns:
            try:
                return await run_in_threadpool(call, context, *arguments)
            except NotFound:
                # The machine was released between two statements.
                raise HTTPException(404) from None
            except Unavailable as error:
                log.warning("a booting host was turned away", cause=error.message)
                raise HTTPException(503, headers={"Retry-After": "5"}) from None

    def base_url(request: Request) -> str:
        if settings.boot_url:
            return settings.boot_url
        if not _AUTHORITY.fullmatch(authority := request.headers.get("host", "")):
            raise HTTPException(400, "The Host header is missing or not valid")
        return f"http://{authority}"

    async def first_script(request: Request) -> Response:
        return _text(profiles.first_script(base_url(request)))

    async def host_script(request: Request) -> Response:
        host = Host(*(request.query_params.get(name, "") for name in Host._fields))
        return _text(await in_turn(fetches.host_script, host, base_url(request)))

    async def seed_file(request: Request) -> Response:
        token, name = request.path_params["token"], request.path_params["name"]
        return _text(await in_turn(fetches.seed_file, token, name, base_url(request)))

    async def report(request: Request) -> Response:
        accepted = await in_turn(fetches.report, request.path_params["token"])
        return _text("ok\n" if accepted else None)

    routes: list[BaseRoute] = [
        Route("/boot.ipxe", first_script),
        Route("/boot/host", host_script),
        Route("/boot/{token}/seed/{name}", seed_file),
        Route("/boot/{token}/ready", report, methods=["POST"]),
    ]
    if settings.boot_files:
        # It streams, takes ranges, and follows no link out of the folder.
        routes.append(Mount("/files", StaticFiles(directory=settings.boot_files)))
    app = Starlette(routes=routes)
    app.router.redirect_slashes = False
    app.state.context = context
    return app


def _text(text: str | None) -> Response:
    if text is None:
        raise HTTPException(404)
    return PlainTextResponse(text, headers={"Cache-Control": "no-store"})
