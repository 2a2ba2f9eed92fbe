"""One request to one BMC: its trust, its limits and its redirects.

DMTF's client is given no credentials, so it never logs in by itself. `login.py` does that.
"""

import asyncio
import os
import socket
import ssl
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol, cast
from urllib.parse import urljoin

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace
from redfish.aio import (  # pyright: ignore[reportMissingTypeStubs]
    AsyncRedfishClient,
    AsyncRestResponse,
    RedfishConnectionError,
    RedfishInvalidTargetError,
    RedfishTimeoutError,
)
from yarl import URL

from ..base import BmcError, BmcUnreachable, DriverContext, Guard, Untrusted
from .caller import Caller
from .documents import Json
from .replies import Reply
from .trust import Trust, fetch_fingerprint, fingerprint_of

LARGEST_REPLY_BYTES = 4 * 2**20
MOST_REDIRECTS = 3

_REFUSAL_BODY_SECONDS = 1
# After a 302 or 303, a write may have been carried out, so only a read follows those.
_MOVED = (301, 307, 308)
_SEE_OTHER = (302, 303)


class _Verb(Protocol):
    async def __call__(self, path: str, **options: object) -> AsyncRestResponse: ...


@dataclass(slots=True)
class _Attempt:
    guard: Guard | None
    pin: str | None
    is_sent: bool = False
    stopped_by: Exception | None = None


class _Stopped(Exception):
    """Carries a guard's refusal through aiohttp, which would reword some exceptions."""


class _WrongCertificate(Exception):
    pass


class _TooLarge(Exception):
    pass


_FAILURES = (
    RedfishConnectionError,
    RedfishInvalidTargetError,
    RedfishTimeoutError,
    TimeoutError,
    _Stopped,
    _TooLarge,
    _WrongCertificate,
    aiohttp.http.HttpProcessingError,
    ValueError,
)
_attempt: ContextVar[_Attempt] = ContextVar("attempt")


class _Connector(aiohttp.TCPConnector):
    """Makes the last checks once connected, when nothing is left to wait for before sending."""

    async def connect(
        self, req: aiohttp.ClientRequest, traces: list[Trace], timeout: aiohttp.ClientTimeout
    ) -> Connection:
        connection = await super().connect(req, traces, timeout)
        attempt = _attempt.get()
        if attempt.pin:
            if connection.transport is None:
                connection.close()
                raise aiohttp.ServerDisconnectedError
            if (seen := fingerprint_of(connection.transport)) != attempt.pin:
                connection.close()
                raise _WrongCertificate(seen)
        try:
            if attempt.guard:
                attempt.guard()
        except Exception as refusal:
            attempt.stopped_by = refusal
            connection.release()
            raise _Stopped from None
        attempt.is_sent = True
        return connection


class _BoundedResponse(aiohttp.ClientResponse):
    async def read(self) -> bytes:
        """Read the body. Any status but 200 speaks for itself, so its body may be cut short."""
        body = bytearray()
        try:
            async with asyncio.timeout(_REFUSAL_BODY_SECONDS if self.status == 401 else None):
                while chunk := await self.content.readany():
                    body += chunk
                    if len(body) > LARGEST_REPLY_BYTES:
                        raise _TooLarge
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, TimeoutError):
            if self.status == 200:
                raise
            self.close()
        return bytes(body)

    def get_encoding(self) -> str:
        return "utf-8"


class Wire:
    def __init__(self, origin: str, trust: Trust, context: DriverContext, *, keep_alive: bool):
        self._url = URL(origin)
        self._trust = trust
        self._seconds = context.request_seconds
        # Compression changes the ETag on some BMCs.
        self._headers = {"Accept": "application/json", "Accept-Encoding": "identity"}
        self._http = aiohttp.ClientSession(
            connector=_Connector(
                ssl=trust.context() if self._url.scheme == "https" else False,
                force_close=not keep_alive,
                keepalive_timeout=context.idle_seconds if keep_alive else None,
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            response_class=_BoundedResponse,
            timeout=aiohttp.ClientTimeout(),
        )
        self._client = AsyncRedfishClient(origin, session=self._http)

    async def close(self) -> None:
        await self._http.close()

    async def send(
        self,
        caller: Caller,
        method: str,
        path: str,
        body: Json | None = None,
        headers: Mapping[str, str] = {},
        guard: Guard | None = None,
    ) -> Reply:
        redirects = _MOVED + _SEE_OTHER if method == "GET" else _MOVED
        for _ in range(MOST_REDIRECTS + 1):
            reply = await self._exchange(caller, method, path, body, headers, guard)
            if reply.status == 406 and self._headers.pop("Accept-Encoding", None):
                reply = await self._exchange(caller, method, path, body, headers, guard)
            location = reply.header("Location")
            if reply.status not in redirects or not location:
                return reply
            try:
                path = urljoin(path, location)
            except ValueError:
                path = location
            if path.startswith(f"{caller.origin}/redfish"):
                path = path.removeprefix(caller.origin)
        raise caller.error(BmcError, method, path, f"more than {MOST_REDIRECTS} redirects")

    async def _exchange(
        self,
        caller: Caller,
        method: str,
        path: str,
        body: Json | None,
        headers: Mapping[str, str],
        guard: Guard | None,
    ) -> Reply:
        if self._http.closed:
            raise caller.error(BmcUnreachable, method, path, "the driver has been closed")
        attempt = _Attempt(guard, self._trust.fingerprint)
        _attempt.set(attempt)
        verb: _Verb = getattr(self._client, method.lower())
        options = {} if body is None else {"body": body}
        try:
            async with asyncio.timeout(self._seconds):
                response = await verb(path, headers={**self._headers, **headers}, **options)
        except _FAILURES as error:
            failure = error
        else:
            status, content = cast(tuple[int, bytes], (response.status, response.read))  # pyright: ignore[reportUnknownMemberType]
            return Reply(caller, method, path, status, content, response)
        # Raised out here, so as not to chain aiohttp's errors, which hold the request's headers.
        if attempt.stopped_by:
            raise attempt.stopped_by
        kind, seen = await self._diagnose(caller, failure)
        if attempt.is_sent and guard:
            seen += "; it may have taken effect"
        raise caller.error(kind, method, path, seen)

    async def _diagnose(self, caller: Caller, error: Exception) -> tuple[type[BmcError], str]:
        if isinstance(error, RedfishInvalidTargetError):
            return Untrusted, f"not followed: a link or redirect may not leave {caller.origin}"
        match cause := error.__cause__ if isinstance(error, RedfishConnectionError) else error:
            case TimeoutError() | RedfishTimeoutError():
                return BmcUnreachable, f"no whole reply within {self._seconds:g} s"
            case _TooLarge():
                return BmcError, f"the reply is longer than {LARGEST_REPLY_BYTES // 2**20} MiB"
            case _WrongCertificate():
                return Untrusted, (
                    f"the certificate is not the pinned one: its SHA-256 fingerprint is {cause}. "
                    "If it was renewed, set bmc.fingerprint to that"
                )
            case aiohttp.ClientConnectorCertificateError():
                return Untrusted, await self._explain_certificate(cause.certificate_error)
            case aiohttp.ClientConnectorError():
                return BmcUnreachable, _explain_connection(cause.os_error, self._url.scheme)
            case aiohttp.ClientPayloadError():
                return BmcError, "the reply was cut short, or cannot be decoded"
            case aiohttp.ClientConnectionError():
                return BmcUnreachable, "the connection closed without a reply"
            case ValueError():
                return BmcError, f"the request cannot be sent: {caller.quote(str(cause))}"
            case _:
                return BmcError, "the reply is not valid HTTP"

    async def _explain_certificate(self, error: Exception) -> str:
        reason = str(getattr(error, "verify_message", error)).rstrip(".")
        host, port = self._url.raw_host or "", self._url.port or 443
        fingerprint = await fetch_fingerprint(host, port, self._trust, self._seconds)
        pin = f"`fingerprint: {fingerprint}`" if fingerprint else "`fingerprint`"
        return (
            f"the certificate is not trusted ({reason}). Check its SHA-256 fingerprint on the BMC "
            f"and pin it with {pin} under the node's `bmc`, or name its authority in `ca_file`"
        )


def _explain_connection(error: OSError, scheme: str) -> str:
    hint = "an old BMC may need bmc.ciphers"
    if isinstance(error, ssl.SSLError):
        if error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
            hint = "the port may speak plain http://"
        return f"the TLS handshake failed ({error.reason}); {hint}"
    if isinstance(error, ConnectionResetError) and scheme == "https":
        return f"the connection closed during the TLS handshake; if it always does, {hint}"
    if error.errno and not isinstance(error, socket.gaierror):
        return f"cannot connect: {os.strerror(error.errno)}"
    return f"cannot connect: {error.strerror or error}"
