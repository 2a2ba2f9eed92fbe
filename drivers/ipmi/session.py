"""One RMCP+ session: logging in, reads that are sent again, and writes that are not."""

# pyright: reportMissingTypeStubs=false

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Self, TypeVar

import pyipmi
from pyipmi.chassis import ChassisStatus
from pyipmi.interfaces.rmcpplus import MAX_PASSWORD_LENGTH, MAX_USER_NAME_LENGTH

from ..base import BmcError, BmcUnreachable, Forbidden, Guard, LoginRefused, Target
from . import errors, greenlets
from .wire import Endpoint, Interface, Login, Socket

T = TypeVar("T")
Role = Literal["administrator", "operator"]

SENDS = 3
"""How often a request that changes nothing is sent, since UDP loses datagrams."""

_BMC = pyipmi.Target(0x20)
_GREETING = "Get Channel Authentication Capabilities"


class Session:
    status: ChassisStatus
    """As the BMC gave it when the present call began."""

    def __init__(self, target: Target, endpoint: Endpoint, udp: Socket, request_seconds: float):
        self.target = target
        self._request_seconds = request_seconds
        # A BMC answers its first request with no work, so silence there is soon a verdict.
        self._greeting_seconds = min(request_seconds, max(3, request_seconds / 10))
        self._reply_seconds = min(request_seconds, 3 * self._greeting_seconds)
        self._interface = Interface(udp, target.bmc.cipher_suite)
        self._login = Login()
        self._login.set_session_type_rmcp(*endpoint)
        self._login.set_auth_type_user(target.username, target.password)
        self._ipmi = pyipmi.Ipmi(self._interface, _BMC, self._login)

    @classmethod
    async def connect(cls, target: Target, endpoint: Endpoint, request_seconds: float) -> Self:
        """Return a session that has not logged in, once the BMC has answered."""
        try:
            async with asyncio.timeout(request_seconds):
                udp = await Socket.open(endpoint)
        except (OSError, UnicodeError) as error:
            seen = getattr(error, "strerror", None) or "its name could not be looked up"
            raise errors.worded(target, _GREETING, (BmcUnreachable, seen)) from None
        session = cls(target, endpoint, udp, request_seconds)
        try:
            await session._greet()
        except BaseException:
            udp.close()
            raise
        return session

    async def log_in(self, role: Role = "administrator") -> Role:
        """Return the role that the BMC granted. Only a lasting boot override needs the higher."""
        for what, text, most in (
            ("user name", self.target.username, MAX_USER_NAME_LENGTH),
            ("password", self.target.password, MAX_PASSWORD_LENGTH),
        ):
            if len(text.encode()) > most:
                whose = f"the {what} of Credential {self.target.bmc.credential}"
                raise self.error(LoginRefused, "login", f"{whose} is over IPMI's {most} bytes")
        try:
            await self._log_in_as(role)
        except Forbidden:
            if role == "operator":
                raise
            self._log_out()
            return await self.log_in("operator")
        return role

    async def read_status(self) -> None:
        self.status = await self.read("Get Chassis Status", pyipmi.Ipmi.get_chassis_status)

    async def resume(self, target: Target) -> bool:
        """Begin another call, if the session still works. A BMC ignores one that it has ended."""
        self.target = target
        with suppress(BmcUnreachable, Forbidden):
            read, seconds = pyipmi.Ipmi.get_chassis_status, self._greeting_seconds / SENDS
            self.status = await self._ask("Get Chassis Status", read, seconds, sends=1)
            return True
        return False

    async def read(self, request: str, call: Callable[[pyipmi.Ipmi], T]) -> T:
        return await self._ask(request, call, self._reply_seconds, SENDS)

    async def write(
        self, request: str, call: Callable[[pyipmi.Ipmi], object], guard: Guard
    ) -> None:
        """Send one request, once."""
        guard()
        try:
            await self._ask(request, call, self._reply_seconds, sends=1)
        except BmcUnreachable as error:
            raise BmcUnreachable(f"{error.message}; it may have taken effect") from None

    def close(self) -> None:
        self._log_out()
        self._interface.close()

    def error(self, kind: type[BmcError], request: str, seen: str) -> BmcError:
        return errors.worded(self.target, request, (kind, seen))

    async def _greet(self) -> None:
        def ask(_: pyipmi.Ipmi) -> None:
            self._interface.ask_capabilities(self._login)

        await self._ask(_GREETING, ask, self._greeting_seconds, SENDS)

    async def _log_in_as(self, role: Role) -> None:
        self._login.set_priv_level(role)
        self._interface.set_patience(self._reply_seconds, SENDS)
        try:
            await greenlets.run(self._login.establish)
        except errors.FAILURES as error:
            meaning = errors.of_login(error, self.target, self._reply_seconds)
            raise errors.worded(self.target, "login", meaning) from None

    def _log_out(self) -> None:
        """Send Close Session, and wait for no reply. If it is lost, the BMC ends the session."""
        self._interface.set_patience(0, sends=1)
        with suppress(*errors.SILENCE):
            self._interface.close_session()
        self._login.activated = False

    async def _ask(
        self, request: str, call: Callable[[pyipmi.Ipmi], T], seconds: float, sends: int
    ) -> T:
        self._interface.set_patience(seconds, sends)
        # Some of the library's calls repeat a request for as long as the BMC gives them too little.
        limit = asyncio.timeout(self._request_seconds + seconds)
        try:
            async with limit:
                return await greenlets.run(lambda: call(self._ipmi))
        except errors.FAILURES as error:
            meaning = errors.of_request(error, seconds)
            if limit.expired():
                meaning = BmcError, "the BMC keeps answering, but never with all of it"
            raise errors.worded(self.target, request, meaning) from None
