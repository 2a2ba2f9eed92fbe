"""At most one session for each BMC, on which calls take turns, and when it ends."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ...models.bmc import IPMI_PORT
from ..base import BmcUnreachable, DriverContext, LoginRefused, Target, Unsupported
from .session import Role, Session
from .wire import Endpoint

LINGER_SECONDS = 10
"""An unused session is kept this long: enough for one power action to need one login. A BMC has
room for few sessions, and ends a quiet one itself after about a minute."""

_CLOSING_SECONDS = 3


@dataclass
class _Channel:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    session: Session | None = None
    opening: asyncio.Task[Session] | None = None
    timer: asyncio.TimerHandle | None = None
    proven: tuple[str, str] | None = field(default=None, repr=False)
    """The user name and password of the last login that worked."""
    role: Role = "administrator"
    """What that login was granted. A BMC may count asking for more as a failed login."""

    def log_out(self) -> None:
        session, self.session = self.session, None
        if session:
            session.close()

    def stop_timer(self) -> None:
        if self.timer:
            self.timer.cancel()


class Channels:
    def __init__(self, context: DriverContext):
        self._context = context
        self._channels: dict[Endpoint, _Channel] = {}
        self._is_closed = False

    @asynccontextmanager
    async def use(self, target: Target) -> AsyncGenerator[Session]:
        """Lend a session whose `status` has just been read."""
        endpoint = _endpoint_of(target)
        channel = self._channels.setdefault(endpoint, _Channel())
        self._enter(channel)
        try:
            async with channel.turn:
                yield await self._session_for(target, endpoint, channel)
        finally:
            self._leave(endpoint, channel)

    async def close(self) -> None:
        self._is_closed = True
        channels = list(self._channels.values())
        openings = [each.opening for each in channels if each.opening]
        try:
            if openings:
                await asyncio.wait(openings, timeout=_CLOSING_SECONDS)
        finally:
            for opening in openings:
                opening.cancel()
            for channel in channels:
                channel.stop_timer()
                channel.log_out()
            self._channels.clear()

    async def _session_for(self, target: Target, endpoint: Endpoint, channel: _Channel) -> Session:
        if channel.opening:
            await asyncio.wait([channel.opening])
        session = channel.session
        if session and _logs_in_alike(session.target, target) and await session.resume(target):
            return session
        channel.log_out()
        if self._is_closed:
            raise _closed(target)

        def opened(task: asyncio.Task[Session]) -> None:
            channel.opening = None
            self._leave(endpoint, channel)
            if not task.cancelled():
                task.exception()

        # A login outlives a cancelled caller, so that neither its session nor a refusal is lost.
        self._enter(channel)
        channel.opening = opening = asyncio.create_task(self._open(target, endpoint, channel))
        opening.add_done_callback(opened)
        await asyncio.wait([opening])
        if opening.cancelled():
            raise _closed(target)
        await opening.result().read_status()
        return opening.result()

    async def _open(self, target: Target, endpoint: Endpoint, channel: _Channel) -> Session:
        # This comes before the gate, so that a silent BMC takes no turn there.
        session = await Session.connect(target, endpoint, self._context.request_seconds)
        try:
            await self._log_in(session, channel)
        except BaseException:
            session.close()
            raise
        channel.session = session
        return session

    async def _log_in(self, session: Session, channel: _Channel) -> None:
        target, gate = session.target, self._context.login_gate
        if channel.proven != (target.username, target.password):
            async with gate(target):
                channel.role = await session.log_in()
            channel.proven = target.username, target.password
            return
        try:
            channel.role = await session.log_in(channel.role)
        except LoginRefused:
            # It was changed on the BMC. Passing through the gate tells the other workers.
            channel.proven = None
            async with gate(target):
                raise

    def _enter(self, channel: _Channel) -> None:
        channel.users += 1
        channel.stop_timer()

    def _leave(self, endpoint: Endpoint, channel: _Channel) -> None:
        channel.users -= 1
        if channel.users or self._is_closed:
            return
        loop, idle_seconds = asyncio.get_running_loop(), self._context.idle_seconds
        linger_seconds = min(LINGER_SECONDS, idle_seconds)

        def log_out() -> None:
            channel.log_out()
            left = idle_seconds - linger_seconds
            channel.timer = loop.call_later(left, self._channels.pop, endpoint)

        channel.timer = loop.call_later(linger_seconds, log_out)


def _endpoint_of(target: Target) -> Endpoint:
    url = urlsplit(target.bmc.address)
    # With paths allowed, two nodes could name one server and not be seen as the same.
    if url.scheme != "ipmi" or not url.hostname or url.path.strip("/"):
        form = "ipmi://HOST or ipmi://HOST:PORT"
        raise Unsupported(f"node {target.node}: the ipmi driver needs a bmc.address like {form}")
    return Endpoint(url.hostname, url.port or IPMI_PORT)


def _logs_in_alike(one: Target, other: Target) -> bool:
    return (
        one.username == other.username
        and one.password == other.password
        and one.bmc.cipher_suite == other.bmc.cipher_suite
    )


def _closed(target: Target) -> BmcUnreachable:
    return BmcUnreachable(f"node {target.node}: the driver has been closed")
