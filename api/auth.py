"""Authenticates a request, and checks its route's role, before its body is read."""

import hmac
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from ..config.secrets import admin_token
from ..control.context import AppContext
from ..models.access import ADMIN, Actor, Role
from ..models.errors import Forbidden, Invalid, NotFound, RackspreadError
from ..models.limits import MAX_MANIFEST_VALUES, MAX_VALUES
from ..models.requests import Items
from ..store import tokens
from .bodies import LARGE_BODY_BYTES, ReadRequest, check_collections, check_values, read_body
from .problems import problem_response, refusal


def needs(role: Role, *, teams: bool = False) -> dict[str, Any]:
    """Declare the least role that may call a route. The OpenAPI document shows it.

    A team's token is refused, unless `teams` says that the route keeps it to what is the team's.
    """
    return {"openapi_extra": {"x-role": role, "x-teams": teams, "security": [{"token": []}]}}


class GuardedRoute(APIRoute):
    """A route that must declare its role with `needs`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        role: Role | None = (self.openapi_extra or {}).get("x-role")
        if role is None:
            raise TypeError(f"route {self.path} declares no role")
        for_teams: bool = (self.openapi_extra or {}).get("x-teams", False)
        handle = super().get_route_handler()
        takes_manifests = Items in self.endpoint.__annotations__.values()
        most_values = MAX_MANIFEST_VALUES if takes_manifests else MAX_VALUES

        async def guarded(request: Request) -> Response:
            actor: Actor = request.user
            act = f"{request.method} {request.scope['path']}"
            if actor.team and not for_teams:
                raise Forbidden(
                    f"{act} needs a token without a team, and {actor.name} is {actor.team}'s"
                )
            actor.require(role, act)
            body = await read_body(request.headers, request.receive)
            if len(body) > most_values:
                await run_in_threadpool(check_values, body, most_values)
            read = ReadRequest(request.scope, request.receive, body)
            if len(body) <= LARGE_BODY_BYTES:
                return await handle(read)
            await run_in_threadpool(check_collections, body)
            async with request.app.state.large_body_turn:
                return await handle(read)

        return guarded


class Authentication:
    def __init__(self, app: ASGIApp, context: AppContext):
        self._app = app
        self._database = context.database
        self._admin_token = admin_token(context.settings).encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith(("/v1", "/metrics")):
            try:
                scope["user"] = await self._authenticate(Headers(scope=scope))
                _check_url(scope)
            except RackspreadError as error:
                await problem_response(error)(scope, receive, send)
                return
            # We take nothing but JSON, whatever `curl -d` calls it.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
        await self._app(scope, receive, send)

    async def _authenticate(self, headers: Headers) -> Actor:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise refusal(401, "unauthorized", "send a token: Authorization: Bearer TOKEN")
        if hmac.compare_digest(token.strip().encode("latin-1"), self._admin_token):
            return ADMIN
        if actor := await run_in_threadpool(self._bearer_of, token.strip()):
            return actor
        raise refusal(401, "unauthorized", "the server does not know this token, or it was revoked")

    def _bearer_of(self, token: str) -> Actor | None:
        with self._database.read() as tx:
            return tokens.bearer_of(tx, token)


def _check_url(scope: Scope) -> None:
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        raise Invalid("the URL must not contain NUL")
    if b"%2f" in scope["raw_path"].lower() and not scope["path"].startswith("/v1/operations/"):
        # It would be decoded before routing, and lead to another route.
        raise NotFound("no name has a slash in it")
