"""One process's login to one BMC. Every try of a password passes the login gate."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, field

from ..base import BmcBusy, BmcError, BmcUnreachable, LoginGate, LoginRefused, Unsupported
from .caller import Caller, basic_pair
from .documents import Json, link
from .replies import Reply
from .wire import Wire

ROOT = "/redfish/v1"
LOGOUT_SECONDS = 3

_SYSTEMS = f"{ROOT}/Systems"
_SESSIONS = f"{ROOT}/SessionService/Sessions"
_TABLE_FULL = ("RAC0218", "SessionLimitExceeded", "CreateLimitReachedForResource")
_NOT_ABOUT_THE_PASSWORD = (
    "ActionNotSupported",
    "CreateFailedMissingReqProperties",
    "HeaderInvalid",
    "HeaderMissing",
    "MalformedJSON",
    "OperationNotAllowed",
    "PropertyMissing",
    "PropertyUnknown",
    "ServiceDisabled",
)
_MOST_FAILURES = 3
"""How often in a row a session, or the opening of one, may meet a busy or silent BMC."""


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
    def __init__(self, wire: Wire, gate: LoginGate, basic_first: bool | None = None):
        self.systems_path = _SYSTEMS
        self.basic_first = basic_first
        """Which method `auto` tries first, once a refusal has given it a reason to choose."""
        self._sessions_path: str | None = None
        self._knows_root = False
        self._is_closed = False
        self._wire = wire
        self._gate = gate
        self._pass: Pass | None = None
        self._expired: Pass | None = None
        self._opening: asyncio.Task[Pass] | None = None
        self._doubts_sessions = False
        self._failed_calls = 0
        self._busy_logins = 0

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

    async def is_rejected(self, used: Pass, reply: Reply) -> bool:
        """Whether a reply refuses the pass itself, rather than the request."""
        if reply.status == 403 and not (used.is_basic or reply.is_busy):
            return _denies(await self._probe(reply.caller, used))
        return reply.status == 401 and not reply.is_busy

    async def reject(self, used: Pass, reply: Reply, *, was_new: bool) -> None:
        """Give up a pass. A session can be opened again, but Basic has been a refused login."""
        self._doubts_sessions |= was_new
        if self._pass is used:
            self._pass = None
            self._expired = used
        if used.is_basic:
            self.basic_first = None
            async with self._gate(reply.caller.target):
                raise _refusal(reply)

    def note_success(self) -> None:
        self._failed_calls = 0

    def note_failure(self, error: BmcError) -> None:
        """Give up a session whose calls fail, since not every BMC says that one has ended."""
        if not error.retryable or self._pass is None or self._pass.is_basic:
            return
        self._failed_calls += 1
        if self._failed_calls >= _MOST_FAILURES or not isinstance(error, BmcBusy | BmcUnreachable):
            self._pass, self._expired = None, self._pass
            # The root shows whether the BMC answers at all, without a turn at the login gate.
            self._knows_root = False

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
        if not self._knows_root:
            self._learn(await self._read_root(caller))
        # A 401 does not prove that the session has left the BMC's table.
        if await self._log_out(caller, self._expired):
            self._expired = None
        async with self._gate(caller.target):
            self._pass = opened = await self._try_methods(caller)
        self._failed_calls = self._busy_logins = 0
        expired, self._expired = self._expired, None
        await self._log_out(caller, expired)
        return opened

    async def _try_methods(self, caller: Caller) -> Pass:
        """Go on to the second method only if the first has not judged the password."""
        methods = [caller.target.bmc.auth]
        if methods == ["auto"]:
            methods = ["session", "basic"]
            if self.basic_first or (self.basic_first is None and not self._sessions_path):
                methods.reverse()
        errors: dict[str, BmcError] = {}
        for method in methods:
            log_in = self._prove_basic if method == "basic" else self._open_session
            try:
                found = await log_in(caller)
            except LoginRefused:
                # It may have refused the method. The one try after the back-off uses the other.
                self.basic_first = method == "session"
                raise
            if isinstance(found, Pass):
                return found
            errors[method] = found
        of_session = errors.get("session")
        if isinstance(of_session, BmcBusy):
            raise of_session
        raise errors.get("basic") or errors["session"]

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
        return reply.document()

    async def _open_session(self, caller: Caller) -> Pass | BmcError:
        """Open a session. An error is returned, not raised, if Basic may safely be tried."""
        target = caller.target
        credentials = {"UserName": target.username, "Password": target.password}
        reply = await self._wire.send(caller, "POST", self._sessions_path or _SESSIONS, credentials)
        if reply.says(*_TABLE_FULL):
            return reply.busy()
        if reply.is_busy:
            self._busy_logins += 1
            if self._busy_logins > _MOST_FAILURES:
                return reply.busy()
            raise reply.busy()
        if reply.status in (400, 401, 403):
            if reply.says(*_NOT_ABOUT_THE_PASSWORD) or reply.mentions("Basic"):
                return _refusal(reply)
            raise _refusal(reply)
        token = reply.header("X-Auth-Token") or ""
        caller.hide(token)
        if not reply.ok:
            return reply.failure()
        if not re.fullmatch("[ -~]+", token):
            return reply.error(BmcError, f"no X-Auth-Token ({reply.summary})")
        opened = Pass("X-Auth-Token", token, reply.location(link(reply.json)))
        if reply.says("PasswordChangeRequired"):
            await self._log_out(caller, opened)
            raise _refusal(reply)
        return await self._prove_session(caller, opened) if self._doubts_sessions else opened

    async def _prove_session(self, caller: Caller, opened: Pass) -> Pass | BmcError:
        self._expired = opened
        if _denies(reply := await self._probe(caller, opened)):
            if await self._log_out(caller, opened):
                self._expired = None
            return refused_session(reply)
        self._expired, self._doubts_sessions = None, False
        return opened

    async def _prove_basic(self, caller: Caller) -> Pass | BmcError:
        """Try Basic. An error is returned, not raised, if a session may safely be tried."""
        if ":" in caller.target.username:
            seen = "Basic authentication cannot carry a user name with a colon"
            return caller.error(Unsupported, "GET", self.systems_path, seen)
        basic = Pass("Authorization", f"Basic {basic_pair(caller.target)}")
        if _denies(reply := await self._probe(caller, basic)):
            if "basic" not in (reply.header("WWW-Authenticate") or "basic").lower():
                return _refusal(reply)
            raise _refusal(reply)
        reply.check()
        return basic

    async def _probe(self, caller: Caller, held: Pass) -> Reply:
        """Read what every account may read."""
        headers = {held.header: held.value}
        return await self._wire.send(caller, "GET", self.systems_path, headers=headers)

    async def _log_out(self, caller: Caller, held: Pass | None) -> bool:
        """End a session. False if the BMC was silent or busy, so that another try may help."""
        if held is None or not held.session_path:
            return True
        headers = {held.header: held.value}
        # A session that cannot be closed ends when the BMC times it out.
        with suppress(BmcError, TimeoutError):
            async with asyncio.timeout(LOGOUT_SECONDS):
                reply = await self._wire.send(caller, "DELETE", held.session_path, None, headers)
                if reply.is_busy:
                    await asyncio.sleep(0.1)
                    reply = await self._wire.send(
                        caller, "DELETE", held.session_path, None, headers
                    )
                return not reply.is_busy
        return False


def refused_session(reply: Reply) -> BmcError:
    if reply.status == 403:
        return reply.failure()
    return reply.error(BmcError, f"the BMC refuses its own new session ({reply.summary})")


def _denies(reply: Reply) -> bool:
    return reply.status in (401, 403) and not reply.is_busy


def _closed(caller: Caller) -> BmcUnreachable:
    return caller.error(BmcUnreachable, "GET", ROOT, "the driver has been closed")


def _refusal(reply: Reply) -> LoginRefused:
    target = reply.caller.target
    seen = f"the BMC refused the login of {target.username!r} ({reply.summary})"
    if reply.says("PasswordChangeRequired"):
        return reply.error(LoginRefused, f"{seen}; change its first password on the BMC")
    return reply.error(LoginRefused, f"{seen}; check Credential {target.bmc.credential}")
