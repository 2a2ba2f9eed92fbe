"""Asks a host whether it is serving: a TCP connection, or the status of an HTTP GET.

It uses bare sockets. An HTTP client takes several times the CPU, and only the status is needed.
"""

import asyncio
import os
import re
import socket
import time
from ipaddress import ip_address
from typing import Any

from .. import __version__

LONGEST_SECONDS = 5
_RESOLVED_SECONDS = 60
_STATUS_LINE = re.compile(rb"HTTP/1\.[01] ([0-9]{3})")
_STATUS_BYTES = len(b"HTTP/1.1 200")

_Address = tuple[socket.AddressFamily, tuple[Any, ...]]


class Target:
    """One port of one host. Its addresses are looked up once a minute."""

    __slots__ = ("_addresses", "_host", "_port", "_request", "_resolved_until")

    def __init__(self, host: str, port: int, path: str | None):
        self._host, self._port = host, port
        authority = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        headers = f"Host: {authority}\r\nUser-Agent: rackspread/{__version__}\r\nConnection: close"
        self._request = f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode() if path else None
        self._addresses: list[_Address] = []
        try:
            family = socket.AF_INET if ip_address(host).version == 4 else socket.AF_INET6
            self._addresses, self._resolved_until = [(family, (host, port))], float("inf")
        except ValueError:
            self._resolved_until = 0

    async def probe(self, seconds: float) -> str | None:
        """Return None if the host is serving, or else what is wrong."""
        try:
            async with asyncio.timeout(seconds):
                if time.monotonic() > self._resolved_until:
                    await self._resolve()
                return await self._ask()
        except TimeoutError:
            # The next probe begins with the host's next address.
            self._addresses = self._addresses[1:] + self._addresses[:1]
            return f"{self._host} port {self._port} did not answer in {seconds:g} s"
        except socket.gaierror as error:
            return f"{self._host} cannot be looked up: {error.strerror}"
        except OSError as error:
            return f"{self._host} port {self._port}: {os.strerror(error.errno or 0).lower()}"

    async def _resolve(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            found = await loop.getaddrinfo(self._host, self._port, type=socket.SOCK_STREAM)
        except socket.gaierror:
            # A name server that fails says nothing of a host whose address is known.
            if not self._addresses:
                raise
        else:
            fresh: list[_Address] = [(family, address) for family, *_, address in found]
            if set(fresh) != set(self._addresses):
                self._addresses = fresh
        self._resolved_until = time.monotonic() + _RESOLVED_SECONDS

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
