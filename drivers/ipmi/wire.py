"""python-ipmi's RMCP+ interface, on a socket that waits on the event loop."""

# pyright: reportMissingTypeStubs=false

import asyncio
import hmac
import ipaddress
import socket
import struct
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any, NamedTuple, TypeVar, cast

import pyipmi
from pyipmi.errors import AuthenticationError, DecodingError
from pyipmi.interfaces.rmcpplus import (
    AUTH_ALGO_RAKP_HMAC_SHA256,
    CipherSuite,
    RmcpPlus,
    SessionKeys,
)
from pyipmi.messaging import ChannelAuthenticationCapabilities
from pyipmi.msgs import Message

from . import greenlets

T = TypeVar("T")

MALFORMED = (DecodingError, IndexError, ValueError, struct.error)
"""What the library raises for bytes that it cannot read."""


class Endpoint(NamedTuple):
    host: str
    port: int


class Socket:
    """The part of a connected UDP socket that the library uses."""

    def __init__(self, family: int, address: Any):
        self.reply_seconds = 0.0
        """How long `recv` waits, counted from the last `send`."""
        self._loop = asyncio.get_running_loop()
        self._deadline = 0.0
        self._socket = socket.socket(family, socket.SOCK_DGRAM)
        try:
            self._socket.setblocking(False)
            self._socket.connect(address)
        except OSError:
            self._socket.close()
            raise

    @classmethod
    async def open(cls, endpoint: Endpoint) -> "Socket":
        with suppress(ValueError):
            is_v6 = ipaddress.ip_address(endpoint.host).version == 6
            return cls(socket.AF_INET6 if is_v6 else socket.AF_INET, endpoint)
        found = await asyncio.get_running_loop().getaddrinfo(*endpoint, type=socket.SOCK_DGRAM)
        # Many BMCs that have both kinds of address serve IPMI only on the first.
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return cls(family, address)

    def connect(self, _: object) -> None:
        """It is connected already, since the library would block while it resolved a name."""

    def send(self, datagram: bytes) -> None:
        self._deadline = self._loop.time() + self.reply_seconds
        self._socket.send(datagram)

    def recv(self, size: int) -> bytes:
        # The socket is read after the last wait too, so a slow loop is not taken for a silent BMC.
        while self._loop.time() < self._deadline:
            greenlets.wait(self._readable())
            with suppress(BlockingIOError):
                return self._socket.recv(size)
        raise TimeoutError

    def close(self) -> None:
        self._stop_watching()
        self._socket.close()

    async def _readable(self) -> None:
        woken = asyncio.Event()
        timer = self._loop.call_at(self._deadline, woken.set)
        self._loop.add_reader(self._socket.fileno(), woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()
            self._stop_watching()

    def _stop_watching(self) -> None:
        if (descriptor := self._socket.fileno()) >= 0:
            self._loop.remove_reader(descriptor)


class Login(pyipmi.Session):
    def __str__(self) -> str:
        """Leave out the password, which the library would log as it logs out."""
        return f"session {self.sid:#x}"


class Keys(SessionKeys):
    """The keys that ipmitool derives, from constants of 20 bytes whatever the hash.

    The library's constants are as long as the hash, so its keys for suite 17 are not a BMC's.
    """

    def __init__(self, suite: CipherSuite, sik: bytes):
        super().__init__(suite, sik)
        digest = "sha256" if suite.authentication == AUTH_ALGO_RAKP_HMAC_SHA256 else "sha1"
        self.k1, self.k2 = (hmac.digest(sik, bytes([n]) * 20, digest) for n in (1, 2))


class Interface(RmcpPlus):
    def __init__(self, udp: Socket, cipher_suite: int | None):
        super().__init__(keep_alive_interval=0, cipher_suite=cipher_suite)  # pyright: ignore[reportUnknownMemberType]
        self._udp = udp
        self._sock = cast(socket.socket, udp)
        # Calls take turns already, and waiting for a thread's lock would stop the loop.
        self.transaction_lock = cast(Any, nullcontext())

    def set_patience(self, seconds: float, sends: int) -> None:
        """From now on, send each request at most `sends` times, spread over `seconds`."""
        self._udp.reply_seconds = seconds / sends
        self.max_retries = sends - 1

    def ping(self) -> None:
        """Skip the ASF ping. It is optional for a BMC, and the library would not send it again."""

    def ask_capabilities(self, login: Login) -> None:
        """Send the one request that needs no password. It must come before a login."""
        self._capabilities = super()._get_channel_auth_cap(login)

    def _get_channel_auth_cap(self, session: pyipmi.Session) -> ChannelAuthenticationCapabilities:
        return self._capabilities

    def _rakp(self, session: pyipmi.Session, suite: CipherSuite, managed_session_id: int) -> bytes:
        sik = super()._rakp(session, suite, managed_session_id)
        self._agreed_keys = Keys(suite, sik)
        return sik

    def _set_session_privilege_level(self, level: int) -> Message:
        """This is a session's first request, so the library's keys are replaced here."""
        self._keys = self._agreed_keys
        return super()._set_session_privilege_level(level)

    def _receive_payload(self) -> tuple[int, bytes]:
        return _next_valid(super()._receive_payload)

    def _receive_ipmi_msg(self, ignore_sdu_length: bool = False) -> bytes:
        receive = super()._receive_ipmi_msg
        return _next_valid(lambda: receive(ignore_sdu_length))


def _next_valid(receive: Callable[[], T]) -> T:
    """Skip late copies and datagrams that fail their integrity check, which would end a call."""
    while True:
        with suppress(AuthenticationError, *MALFORMED):
            return receive()
