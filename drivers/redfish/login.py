"""One process's login to one BMC. Every try of a password passes the login gate."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, field

from ..base import BmcError, BmcUnreachable, LoginGate, LoginRefused, Unsupported
from .caller import Caller, basic_pair
from .documents import Json, link
from .replies import Reply
from .wire import Wire

ROOT = "/redfish/v1"
LOGOUT_SECONDS = 3

_SYSTEMS = f"{ROOT}/Systems"
_SESSIONS = f"{ROOT}/SessionService/Sessions"
_TABLE_FULL = ("RAC0218", "SessionLimitExceeded", "CreateLimitReachedForResource")


@dataclass(frozen=True, eq=False)
class Pass:
    """The header that proves who we are."""

    header: str
    value: str = field(repr=False)
    session_path: str | None = field(default=None, repr=False)

    @property
    def is_basic(self) -> bool:
        return self.header == "Authorization"


class Login:
    def __init__(self, wire: Wire, gate: LoginGate):
        self.systems_path = _SYSTEMS
        self._sessions_path: str | None = None
        self._knows_root = False
        self._is_closed = False
        self._wire = wire
        self._gate = gate
        self._pass: Pass | None = None
        self._expired: Pass | None = None
        self._opening: asyncio.Task[Pass] | None = None

    async def ensure(self, caller: Caller) -> Pass:
        while self._opening and not self._opening.done():
            await asyncio.wait([self._opening])
        if self._is_closed:
            raise _closed(caller)
        if self._pass:
            return self._pass
        # A login outlives a cancelled caller: the session that it opens must not be lost.
        self._opening = asyncio.create_task(self._open(caller))
        self._opening.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.wait([opening := self._opening])
        if opening.cancelled():
            raise _closed(caller)
        return opening.result()

    async def reject(self, used: Pass, reply: Reply) -> None:
        """Note a 401. A session can be opened again, but Basic has just been a refused login."""
        if self._pass is used:
            self._pass = None
            self._expired = used
        if used.is_basic:
            async with self._gate(reply.caller.target):
                raise _refusal(reply)

    async def close(self, caller: Caller) -> None:
        self._is_closed = True
        if opening := self._opening:
            try:
                await asyncio.wait([opening], timeout=LOGOUT_SECONDS)
            finally:
                opening.cancel()
        await self._log_out(caller, self._pass or self._expired)
        self._pass = self._expired = None

    async def _open(self, caller: Caller) -> Pass:
        # A 401 does not prove that the session has left the BMC's table.
        await self._log_out(caller, self._expired)
        self._expired = None
        method = caller.target.bmc.auth
        if not self._knows_root:
            self._learn(await self._read_root(caller))
        async with self._gate(caller.target):
            opened = None
            if method == "session" or (method == "auto" and self._sessions_path):
                opened = await self._open_session(caller, self._sessions_path or _SESSIONS)
            self._pass = opened = opened or await self._prove_basic(caller)
        return opened

    def _learn(self, root: Json | None) -> None:
        self.systems_path = link(root, "Systems") or _SYSTEMS
        implied = _SESSIONS if root is None or link(root, "SessionService") else None
        self._sessions_path = link(root, "Links", "Sessions") or implied
        self._knows_root = True

    async def _read_root(self, caller: Caller) -> Json | None:
        """The service root, or None if it takes a login to read it."""
        reply = await self._wire.send(caller, "GET", f"{ROOT}/")
        needs_login = reply.status in (401, 403)
        if needs_login or reply.status == 404:
            reply = await self._wire.send(caller, "GET", ROOT)
        if reply.status in (401, 403) or (needs_login and reply.status == 404):
            return None
        if reply.status == 500:
            raise reply.busy()
        return reply.document()

    async def _open_session(self, caller: Caller, path: str) -> Pass | None:
        """None means that Basic is to be used: the BMC has not refused the password."""
        target = caller.target
        credentials = {"UserName": target.username, "Password": target.password}
        reply = await self._wire.send(caller, "POST", path, credentials)
        may_use_basic = target.bmc.auth == "auto"
        if reply.says(*_TABLE_FULL):
            if may_use_basic:
                return None
            raise reply.busy()
        if reply.status in (400, 401, 403) and not reply.is_busy:
            raise _refusal(reply)
        if reply.status in (404, 405, 501) and may_use_basic:
            return None
        token = reply.header("X-Auth-Token") or ""
        caller.hide(token)
        reply.check()
        if not re.fullmatch("[ -~]+", token):
            if may_use_basic and reply.status == 201:
                return None
            raise reply.error(BmcError, f"HTTP {reply.status} without an X-Auth-Token")
        opened = Pass("X-Auth-Token", token, _session_path(reply))
        if reply.says("PasswordChangeRequired"):
            await self._log_out(caller, opened)
            raise _refusal(reply)
        return opened

    async def _prove_basic(self, caller: Caller) -> Pass:
        if ":" in caller.target.username:
            seen = "Basic authentication cannot carry a user name with a colon"
            raise caller.error(Unsupported, "GET", self.systems_path, seen)
        basic = Pass("Authorization", f"Basic {basic_pair(caller.target)}")
        headers = {basic.header: basic.value}
        reply = await self._wire.send(caller, "GET", self.systems_path, headers=headers)
        if reply.status in (401, 403):
            raise _refusal(reply)
        if reply.status == 500:
            raise reply.busy()
        reply.check()
        return basic

    async def _log_out(self, caller: Caller, held: Pass | None) -> None:
        if held is None or held.session_path is None:
            return
        headers = {held.header: held.value}
        # A session that cannot be closed ends when the BMC times it out.
        with suppress(BmcError, TimeoutError):
            async with asyncio.timeout(LOGOUT_SECONDS):
                reply = await self._wire.send(caller, "DELETE", held.session_path, None, headers)
                if reply.is_busy:
                    await asyncio.sleep(0.1)
                    await self._wire.send(caller, "DELETE", held.session_path, None, headers)


def _session_path(reply: Reply) -> str | None:
    # Only the path: behind NAT or a proxy, a BMC calls itself by an origin that is not ours.
    location = reply.header("Location") or link(reply.json)
    return location and re.sub("^https?://[^/]*", "", location)


def _closed(caller: Caller) -> BmcUnreachable:
    return caller.error(BmcUnreachable, "GET", ROOT, "the driver has been closed")


def _refusal(reply: Reply) -> LoginRefused:
    target = reply.caller.target
    seen = f"the BMC refused the login of {target.username!r} ({reply.summary})"
    if reply.says("PasswordChangeRequired"):
        return reply.error(LoginRefused, f"{seen}; change its first password on the BMC")
    return reply.error(LoginRefused, f"{seen}; check Credential {target.bmc.credential}")
