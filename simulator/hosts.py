"""A simulated operating system, which boots, answers HTTP on its own address, and hangs."""

import asyncio
import socket
import threading
import time
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple

_FIRST_ADDRESS = IPv4Address("127.1.0.0")


def have_addresses() -> bool:
    """Whether hosts can listen here. Linux has all of 127.0.0.0/8, and macOS only 127.0.0.1."""
    with socket.socket() as trial:
        try:
            trial.bind((str(_FIRST_ADDRESS + 1), 0))
        except OSError:
            return False
    return True


class Change(NamedTuple):
    time: float
    serving: bool


class Host:
    """It listens only while it is serving. Any thread may read it, set it and call it."""

    def __init__(self, number: int, boot_seconds: float):
        self.address = str(_FIRST_ADDRESS + number)
        self.boot_seconds = boot_seconds
        self.fails_to_boot = False
        self.status: int | None = 200
        """Its answer to any request. With None it accepts a connection, and says nothing."""
        self.probes = 0
        self.changes: list[Change] = []
        self._lock = threading.RLock()
        self._port: int | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._listener: socket.socket | None = None
        self._is_serving = False
        self._boots = 0

    @property
    def is_serving(self) -> bool:
        return self._is_serving

    def attach(self, port: int | None, *, is_on: bool) -> None:
        """Call this on the simulator's loop. With no port, the host boots but does not listen."""
        self._port, self._loop = port, asyncio.get_running_loop()
        if is_on:
            self._listen(self._boots)

    def boot(self) -> None:
        with self._lock:
            self.hang()
            if self._loop and not self.fails_to_boot:
                later = (self._loop.call_later, self.boot_seconds, self._listen, self._boots)
                self._loop.call_soon_threadsafe(*later)

    def recover(self) -> None:
        """Serve again, with no restart."""
        self._listen(self._boots)

    def hang(self) -> None:
        """Stop serving until the next boot."""
        with self._lock:
            self._boots += 1
            listener, self._listener = self._listener, None
            if self._is_serving:
                self._is_serving = False
                self.changes.append(Change(time.time(), False))
            if listener and self._loop:
                # This refuses connections at once, though only the loop may close it.
                listener.shutdown(socket.SHUT_RDWR)
                self._loop.call_soon_threadsafe(self._close, listener)

    def detach(self) -> None:
        """Call this on the simulator's loop."""
        with self._lock:
            self._boots += 1
            if self._listener:
                self._close(self._listener)
            self._listener = self._loop = None
            self._is_serving = False

    def _listen(self, boot: int) -> None:
        with self._lock:
            if boot != self._boots or self._loop is None or self._is_serving:
                return
            if self._port is not None:
                self._listener = listener = socket.create_server((self.address, self._port))
                listener.setblocking(False)
                reading = (self._loop.add_reader, listener, self._accept, listener)
                self._loop.call_soon_threadsafe(*reading)
            self.changes.append(Change(time.time(), True))
            self._is_serving = True

    def _accept(self, listener: socket.socket) -> None:
        with suppress(OSError):
            connection, _ = listener.accept()
            connection.setblocking(False)
            self.probes += 1
            asyncio.get_running_loop().add_reader(connection, self._answer, connection)

    def _answer(self, connection: socket.socket) -> None:
        with suppress(OSError):
            if connection.recv(65_536):
                if self.status is None:
                    return
                reply = f"HTTP/1.1 {self.status} \r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
                connection.send(reply.encode())
        self._close(connection)

    @staticmethod
    def _close(each: socket.socket) -> None:
        asyncio.get_running_loop().remove_reader(each)
        each.close()
