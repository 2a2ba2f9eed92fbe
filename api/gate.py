"""What every request under /v1 passes before its body is read: the token, and limits."""

import hmac

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..models.errors import Invalid, RackspreadError
from .problems import problem_response, refusal

MAX_BODY_BYTES = 256 * 2**20


class Gate:
    def __init__(self, app: ASGIApp, admin_token: str):
        self._app = app
        self._admin_token = admin_token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            await self._app(scope, receive, send)
            return
        try:
            self._authenticate(Headers(scope=scope))
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise Invalid("the URL must not contain NUL")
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

    def _authenticate(self, headers: Headers) -> None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise refusal(401, "unauthorized", "send a token: Authorization: Bearer TOKEN")
        if not hmac.compare_digest(token.strip().encode("latin-1"), self._admin_token):
            raise refusal(401, "unauthorized", "the server does not know this token")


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
