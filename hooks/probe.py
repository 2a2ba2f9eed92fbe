"""Asks a host whether it is serving: a TCP connection, or the status of an HTTP GET.

It uses bare sockets. An HTTP client takes several times the CPU, and only the status is needed.
"""

import asyncio
import os
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from ipaddress import ip_address
from typing import Any

from .. import __version__

LONGEST_SECONDS = 5
_RESOLVED_SECONDS = 60
_RESOLVERS = ThreadPoolExecutor(16, "probe-names")
"""A name that hangs holds a thread, and the event loop's own few are needed for the database."""
_STATUS_LINE = re.compile(rb"HTTP/1\.[01] ([0-9]{3})")
_STATUS_BYTES = len(b"HTTP/1.1 200")

_Address = tuple[socket.AddressFamily, tuple[Any, ...]]


class NotAsked(str):
    """What kept a probe from reaching for its host. It is no evidence that the host has hung."""


class Target:
    """One port of one host. Its addresses are looked up once a minute."""

    __slots__ = ("_addresses", "_host", "_lookup", "_port", "_request", "_resolved_until")

    def __init__(self, host: str, port: int, path: str | None):
        self._host, self._port = host, port
        authority = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        headers = f"Host: {authority}\r\nUser-Agent: rackspread/{__version__}\r\nConnection: close"
        self._request = f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode() if path else None
        self._addresses: list[_Address] = []
        self._lookup: asyncio.Future[Any] | None = None
        try:
            family = socket.AF_INET if ip_address(host).version == 4 else socket.AF_INET6
            self._addresses, self._resolved_until = [(family, (host, port))], float("inf")
        except ValueError:
            self._resolved_until = 0

    async def probe(self, seconds: float) -> str | None:
        """Return None if the host is serving, or else what is wrong."""
        try:
            async with asyncio.timeout(seconds):
                await self._resolve()
                return await self._ask()
        except TimeoutError:
            if not self._addresses:
                return NotAsked(f"{self._host} cannot be looked up: no answer in {seconds:g} s")
            # The next probe begins with the host's next address.
            self._addresses = self._addresses[1:] + self._addresses[:1]
            return f"{self._host} port {self._port} did not answer in {seconds:g} s"
        except socket.gaierror as error:
            return NotAsked(f"{self._host} cannot be looked up: {error.strerror}")
        except OSError as error:
            return f"{self._host} port {self._port}: {os.strerror(error.errno or 0).lower()}"

    async def _resolve(self) -> None:
        """Wait only for the first addresses: a name server that fails says nothing of a host."""
        if self._lookup is None and time.monotonic() > self._resolved_until:
            lookup = partial(socket.getaddrinfo, self._host, self._port, type=socket.SOCK_STREAM)
            self._lookup = asyncio.get_running_loop().run_in_executor(_RESOLVERS, lookup)
            self._lookup.add_done_callback(self._resolved)
        if self._lookup and not self._addresses:
            await asyncio.shield(self._lookup)

    def _resolved(self, lookup: asyncio.Future[Any]) -> None:
        self._lookup = None
        if not (lookup.cancelled() or lookup.exception()):
            fresh: list[_Address] = [(family, address) for family, *_, address in lookup.result()]
            if set(fresh) != set(self._addresses):
                self._addresses = fresh
        if self._addresses:
            self._resolved_until = time.monotonic() + _RESOLVED_SECONDS

    def close(self) -> None:
        """Drop a lookup that is still waiting for a thread."""
        if self._lookup:
            self._lookup.cancel()

    async def _ask(self) -> str | None:
        for _ in self._addresses[1:]:
            try:
                return await self._ask_at(*self._addresses[0])
            except OSError:
                self._addresses = self._addresses[1:] + self._addresses[:1]
        return await self._ask_at(*self._addresses[0])

    async def _ask_at(self, family: socket.AddressFamily, address: tuple[Any, ...]) -> str | None:
        loop = asyncio.get_running_loop()
        with socket.socket(family) as connection:
            connection.setblocking(False)
            await loop.sock_connect(connection, address)
            if self._request is None:
                return None
            await loop.sock_sendall(connection, self._request)
            start = b""
            while len(start) < _STATUS_BYTES and (more := await loop.sock_recv(connection, 4096)):
                start += more
        if (line := _STATUS_LINE.match(start)) is None:
            return f"{self._host} port {self._port} did not answer in plain HTTP"
        status = int(line[1])
        return None if 200 <= status < 300 else f"{self._host} port {self._port} answered {status}"
