"""What a request passes before its body is read: its token's role, and limits."""

import hmac
import re

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..config.secrets import admin_token
from ..control.plane import Plane
from ..models.access import ADMIN, Actor, Role
from ..models.errors import Invalid, NotFound, RackspreadError
from ..store import tokens
from .problems import problem_response, refusal

MAX_BODY_BYTES = 256 * 2**20


# Discovery sends a stored password to an address of the caller's choice.
_FOR_ADMINS = re.compile(r"(GET|POST|DELETE) /v1/tokens|POST /v1/discover|DELETE /v1/credentials")


def role_for(method: str, path: str) -> Role:
    if _FOR_ADMINS.match(f"{method} {path}"):
        return "admin"
    return "viewer" if method in ("GET", "HEAD") or path == "/v1/plan" else "operator"


def is_guarded(path: str) -> bool:
    return path.startswith(("/v1", "/metrics"))


class Gate:
    def __init__(self, app: ASGIApp, plane: Plane):
        self._app = app
        self._database = plane.database
        self._admin_token = admin_token(plane.settings).encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not is_guarded(scope["path"]):
            await self._app(scope, receive, send)
            return
        try:
            scope["user"] = actor = await self._authenticate(Headers(scope=scope))
            method, path = scope["method"], scope["path"]
            actor.require(role_for(method, path), f"{method} {path}")
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise Invalid("the URL must not contain NUL")
            if b"%2f" in scope["raw_path"].lower() and not path.startswith("/v1/operations/"):
                # It would be decoded before routing, and lead to another route.
                raise NotFound("no name has a slash in it")
            body = await _read_body(Headers(scope=scope), receive)
        except RackspreadError as error:
            await problem_response(error)(scope, receive, send)
            return
        # We take nothing but JSON, whatever `curl -d` calls it.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        unread = [body]

        async def replay() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        await self._app(scope, replay, send)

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


async def _read_body(headers: Headers, receive: Receive) -> bytes:
    too_large = refusal(413, "too_large", f"a body may have {MAX_BODY_BYTES // 2**20} MiB at most")
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise Invalid("the body was cut short")
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            raise too_large
        if not message.get("more_body"):
            return bytes(body)
