"""HTTP for every BMC on one event loop, with the faults that happen on the wire."""

import asyncio
import json
import socket
import time
from asyncio import sslproto
from contextlib import suppress
from typing import cast

from aiohttp import web

from . import routes
from .bmc import Bmc
from .certificates import Authority
from .holds import Hold, pass_holds
from .log import Request
from .messages import Call, Json, Reply

_POLL_SECONDS = 0.05
_KEEP_ALIVE_SECONDS = 600
_TLS_BUFFER_BYTES = 17 * 1024
_JSON = "application/json"
_SIGN_IN_PAGE = "<html><h1>Please sign in</h1></html>"


class Network:
    def __init__(self, authority: Authority | None, holds: list[Hold], kept_connections: int):
        self._authority = authority
        self._holds = holds
        self._kept_connections = kept_connections
        self._loop = asyncio.get_running_loop()
        self._server = web.Server(self._handle)
        self._connections: set[asyncio.Task[None]] = set()
        # asyncio gives each TLS connection 256 KiB, which is gigabytes for a large fleet.
        sslproto.SSLProtocol.max_size = _TLS_BUFFER_BYTES

    def serve(self, listener: socket.socket, bmc: Bmc) -> None:
        self._loop.add_reader(listener, self._accept, listener, bmc)

    def _accept(self, listener: socket.socket, bmc: Bmc) -> None:
        try:
            client, _ = listener.accept()
        except (BlockingIOError, ConnectionAbortedError):
            return
        except OSError:
            # Out of files: the client waits in the backlog until a connection has closed.
            self._loop.remove_reader(listener)
            self._loop.call_later(_POLL_SECONDS, self.serve, listener, bmc)
            return
        if bmc.unreachable:
            client.close()
        else:
            task = self._loop.create_task(self._attend(client, bmc))
            self._connections.add(task)
            task.add_done_callback(self._connections.discard)

    async def _attend(self, client: socket.socket, bmc: Bmc) -> None:
        context = None
        if self._authority:
            context = (
                self._authority.old_context if "Q37" in bmc.quirks else self._authority.context
            )
        connection = _Connection(self._server, bmc)
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            transport, _ = await self._loop.connect_accepted_socket(
                lambda: connection, client, ssl=context
            )
        except OSError:
            client.close()
            return
        bmc.connections += 1
        try:
            await connection.lost.wait()
        finally:
            bmc.connections -= 1
            transport.abort()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        bmc = cast(_Connection, request.protocol).bmc
        bmc.in_flight += 1
        bmc.most_in_flight = max(bmc.most_in_flight, bmc.in_flight)
        try:
            if reply := await self._answer(bmc, request):
                return await self._send(bmc, request, reply)
        except ConnectionError:
            pass
        finally:
            bmc.in_flight -= 1
        return _hang_up(request)

    async def _answer(self, bmc: Bmc, request: web.BaseRequest) -> Reply | None:
        body = _parse(await request.read()) if request.body_exists else None
        call = Call(request.method, request.path, request.query, request.headers, body)
        while bmc.hanging:
            await asyncio.sleep(_POLL_SECONDS)
            if request.transport is None:
                return None
        if bmc.unreachable:
            return None
        if bmc.latency_seconds:
            await asyncio.sleep(bmc.latency_seconds)
        if not await pass_holds(self._holds, bmc.name, call, after=False):
            return None
        now = time.time()
        reply = routes.answer(bmc, call)
        shown = call.body_without_passwords()
        bmc.log.add(Request(now, bmc.name, call.method, call.path, shown, reply.status))
        if not await pass_holds(self._holds, bmc.name, call, after=True):
            return None
        return reply

    async def _send(self, bmc: Bmc, request: web.BaseRequest, reply: Reply) -> web.StreamResponse:
        if "html" in (bmc.garbles, reply.garbled):
            return web.Response(text=_SIGN_IN_PAGE, content_type="text/html")
        if bmc.garbles:
            return await _garble(bmc, request)
        if reply.garbled == "cut" and request.transport:
            head = f"HTTP/1.1 {reply.status} Refused\r\nTransfer-Encoding: chunked\r\n\r\n"
            request.transport.write(head.encode())
            request.transport.close()
            return web.Response()
        response = web.Response(
            status=reply.status,
            headers={"OData-Version": "4.0", **reply.headers},
            body=None if reply.body is None else json.dumps(reply.body).encode(),
            content_type=None if reply.body is None else _JSON,
        )
        if len(self._connections) > self._kept_connections:
            response.force_close()
        return response


class _Connection(web.RequestHandler):
    def __init__(self, server: web.Server, bmc: Bmc):
        loop = asyncio.get_running_loop()
        super().__init__(
            server,
            loop=loop,
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            access_log=None,  # pyright: ignore[reportArgumentType]
        )
        self.bmc = bmc
        self.lost = asyncio.Event()

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self.lost.set()


def _parse(body: bytes) -> Json | None:
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(body), dict):
            return cast(Json, parsed)
    return None


def _hang_up(request: web.BaseRequest) -> web.StreamResponse:
    if request.transport:
        request.transport.abort()
    return web.Response()


async def _garble(bmc: Bmc, request: web.BaseRequest) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": _JSON})
    if bmc.garbles == "truncated":
        response.content_length = 1000
    await response.prepare(request)
    await response.write(b'{"Name": "')
    while bmc.garbles == "endless":
        await response.write(b"x" * 65_536)
        await asyncio.sleep(0)
    while bmc.garbles == "dripping":
        await response.write(b"x")
        await asyncio.sleep(_POLL_SECONDS)
    response.force_close()
    return response
