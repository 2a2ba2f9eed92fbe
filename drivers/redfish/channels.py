"""What a process keeps open to each BMC, and when it lets go."""

import asyncio
import resource
import time
from asyncio import sslproto
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from yarl import URL

from ..base import DriverContext, Target, Unsupported, Untrusted
from .caller import Caller
from .documents import Json
from .login import ROOT, Login
from .trust import Trust
from .wire import Wire

REQUESTS_IN_FLIGHT = 2
CLOSE_SECONDS = 30

_LOGOUTS_AT_ONCE = 256
_WANTED_FILES = 65_536
_TLS_BUFFER_BYTES = 4096


class _Terms(NamedTuple):
    """A change to any of these ends the session."""

    username: str
    password: str
    auth: str
    trust: Trust


@dataclass(slots=True)
class KnownSystem:
    """What spares a power request its reads."""

    path: str
    reset_action: Json
    reset_types: list[str] | None = None


@dataclass(eq=False)
class Channel:
    """The session, connections and request slots that all systems of one BMC share."""

    opener: Caller
    terms: _Terms = field(repr=False)
    wire: Wire
    login: Login
    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(REQUESTS_IN_FLIGHT))
    systems: dict[str, KnownSystem] = field(default_factory=dict[str, KnownSystem])
    """By the address that a node gives."""
    users: int = 0
    used_at: float = 0
    unused: asyncio.Event = field(default_factory=asyncio.Event)


class Channels:
    def __init__(self, context: DriverContext):
        self._context = context
        self._open: dict[str, Channel] = {}
        self._closing: dict[str, asyncio.Task[None]] = {}
        self._basic_first: dict[str, tuple[_Terms, bool]] = {}
        """What retired channels had learnt. A login back-off outlasts an idle channel."""
        self._logouts = asyncio.Semaphore(_LOGOUTS_AT_ONCE)
        self._sweep: asyncio.TimerHandle | None = None
        self._kept_alive = _raise_file_limit() * 3 // 4
        # asyncio gives each TLS connection 256 KiB, which is gigabytes for a large fleet.
        # Most replies fit in this, and a longer one takes several reads.
        sslproto.SSLProtocol.max_size = _TLS_BUFFER_BYTES

    @asynccontextmanager
    async def use(self, target: Target) -> AsyncGenerator[tuple[Channel, Caller]]:
        caller = Caller(target, _origin(target))
        channel = await self._find(caller)
        channel.users += 1
        channel.unused.clear()
        try:
            yield channel, caller
        finally:
            channel.users -= 1
            channel.used_at = time.monotonic()
            if not channel.users:
                channel.unused.set()

    async def close(self) -> None:
        if self._sweep:
            self._sweep.cancel()
            self._sweep = None
        for origin, channel in list(self._open.items()):
            channel.unused.set()
            self._retire(origin)
        if closing := list(self._closing.values()):
            _, late = await asyncio.wait(closing, timeout=CLOSE_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.wait(closing)

    async def _find(self, caller: Caller) -> Channel:
        target, origin = caller.target, caller.origin
        terms = _Terms(target.username, target.password, target.bmc.auth, Trust.of(target.bmc))
        while origin in self._open or origin in self._closing:
            if channel := self._open.get(origin):
                if channel.terms == terms:
                    return channel
                self._retire(origin)
            await asyncio.wait([self._closing[origin]])
        keep_alive = len(self._open) < self._kept_alive
        try:
            wire = Wire(origin, terms.trust, self._context, keep_alive=keep_alive)
        except ValueError as error:
            raise caller.error(Untrusted, "GET", ROOT, str(error)) from None
        learnt_on, basic_first = self._basic_first.pop(origin, (None, None))
        login = Login(wire, self._context.login_gate, basic_first if learnt_on == terms else None)
        channel = Channel(caller, terms, wire, login)
        self._open[origin] = channel
        self._schedule_sweep()
        return channel

    def _schedule_sweep(self) -> None:
        if self._sweep is None and self._open:
            seconds = self._context.idle_seconds / 4
            self._sweep = asyncio.get_running_loop().call_later(seconds, self._retire_idle)

    def _retire_idle(self) -> None:
        cutoff = time.monotonic() - self._context.idle_seconds
        for origin, channel in list(self._open.items()):
            if not channel.users and channel.used_at < cutoff:
                self._retire(origin)
        self._sweep = None
        self._schedule_sweep()

    def _retire(self, origin: str) -> None:
        self._closing[origin] = asyncio.create_task(self._close(origin, self._open.pop(origin)))

    async def _close(self, origin: str, channel: Channel) -> None:
        try:
            await channel.unused.wait()
            async with self._logouts:
                await channel.login.close(channel.opener)
        finally:
            del self._closing[origin]
            if (basic_first := channel.login.basic_first) is not None:
                self._basic_first[origin] = channel.terms, basic_first
            await channel.wire.close()


def _origin(target: Target) -> str:
    with suppress(ValueError):
        url = URL(target.bmc.address)
        if url.scheme in ("http", "https"):
            return str(url.origin())
    raise Unsupported(f"node {target.node}: bmc.address is not a valid http:// or https:// URL")


def _raise_file_limit() -> int:
    """Each BMC keeps a connection open, and the usual limit is 256 or 1,024 files."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _WANTED_FILES
    # macOS has a ceiling below the hard limit that it reports.
    for wanted in (_WANTED_FILES, 10_240):
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if limit > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                return limit
    return soft
