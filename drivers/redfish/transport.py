"""Requests as the rest of the driver wants them: logged in, retried, paged and waited for."""

import asyncio
import re
import time
from collections.abc import Mapping

from ..base import BmcError, Guard
from .caller import Caller
from .channels import Channel
from .documents import Json, link, links, text
from .login import Pass, refused_session
from .replies import Reply, TurnedAway

PAUSES_SECONDS = (0.1, 0.3, 0.6)
"""Between the tries of one call. Any longer wait is for the caller to schedule."""
LONGEST_PAUSE_SECONDS = 2
MOST_PAGES = 100
MOST_MEMBERS = 1000

_TASK_FAILED = ("Exception", "Killed", "Cancelling", "Cancelled")


class Transport:
    """One call's use of a channel."""

    def __init__(self, channel: Channel, caller: Caller, request_seconds: float):
        self.channel = channel
        self.caller = caller
        self.request_seconds = request_seconds
        self.last_request = "GET", "/redfish/v1"

    async def log_in(self) -> Pass:
        for pause_seconds in PAUSES_SECONDS:
            try:
                return await self.channel.login.ensure(self.caller)
            except TurnedAway as busy:
                if not await _pause(pause_seconds, busy.retry_after_seconds):
                    raise
        return await self.channel.login.ensure(self.caller)

    async def get(self, path: str) -> Reply:
        return await self._request("GET", path)

    async def read(self, path: str) -> Json:
        return (await self.get(path)).document()

    async def post(self, path: str, body: Json, guard: Guard) -> Reply:
        return await self._request("POST", path, body, guard=guard)

    async def patch(self, current: Reply, body: Json, guard: Guard) -> Reply:
        """Change the resource just read as `current`, with whichever If-Match it accepts."""
        reply = await self._patch_if(_etag(current), current.path, body, guard)
        if not _is_precondition_failure(reply):
            return reply
        tag = _etag(await self.get(current.path))
        bare = tag and re.sub('^W/|-gzip(?="*$)', "", tag).strip('"')
        ladder = [tag, f'"{bare}"', bare, "*", None] if bare else ["*", None]
        for condition in dict.fromkeys(ladder):
            if condition != _etag(current):
                reply = await self._patch_if(condition, current.path, body, guard)
                if not _is_precondition_failure(reply):
                    break
        return reply

    async def members(self, first_page: Reply) -> list[str]:
        """The path of each member of a collection, once."""
        page, paths, followed = first_page, dict[str, str](), set[str]()
        while True:
            document = page.document()
            for path in links(document, "Members"):
                paths.setdefault(path.rstrip("/"), path)
            if len(paths) > MOST_MEMBERS or len(followed) >= MOST_PAGES:
                seen = f"the collection has over {MOST_MEMBERS} members or {MOST_PAGES} pages"
                raise first_page.error(BmcError, seen)
            next_page = text(document.get("Members@odata.nextLink"))
            if next_page is None or next_page in followed:
                return list(paths.values())
            followed.add(next_page)
            page = await self.get(next_page)

    async def finish(self, accepted: Reply, seconds: float) -> None:
        """Raise if a write failed, following its task for at most `seconds`.

        A task that outlasts them, or that cannot be read, is judged by its effect.
        """
        accepted.check()
        monitor = accepted.location(text(accepted.json.get("TaskMonitor")), link(accepted.json))
        if accepted.status != 202 or not monitor:
            return
        deadline = time.monotonic() + seconds
        reply = accepted
        while (left_seconds := deadline - time.monotonic()) > 0:
            asked_seconds = reply.retry_after_seconds
            pause_seconds = 0.5 if asked_seconds is None else max(asked_seconds, 0.05)
            await asyncio.sleep(min(pause_seconds, LONGEST_PAUSE_SECONDS, left_seconds))
            try:
                reply = await self.get(monitor)
            except BmcError:
                return
            state = reply.json.get("TaskState")
            if reply.status in (403, 404, 410):
                return
            ended_badly = state == "Completed" and reply.json.get("TaskStatus") == "Critical"
            if state in _TASK_FAILED or ended_badly or not (reply.ok or reply.is_busy):
                raise accepted.error(BmcError, f"accepted, but its task failed ({reply.summary})")
            if reply.ok and reply.status != 202 and state in (None, "Completed"):
                return

    async def _patch_if(self, condition: str | None, path: str, body: Json, guard: Guard) -> Reply:
        headers = {"If-Match": condition} if condition else {}
        return await self._request("PATCH", path, body, headers, guard)

    async def _request(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        headers: Mapping[str, str] = {},
        guard: Guard | None = None,
    ) -> Reply:
        """Try again only after a reply that says the BMC did nothing."""
        self.last_request = method, path
        for pause_seconds in PAUSES_SECONDS:
            reply = await self._send(method, path, body, headers, guard)
            may_pass = reply.is_busy or reply.is_failed_read
            if not may_pass or not await _pause(pause_seconds, reply.retry_after_seconds):
                return reply
        return await self._send(method, path, body, headers, guard)

    async def _send(
        self,
        method: str,
        path: str,
        body: Json | None,
        headers: Mapping[str, str],
        guard: Guard | None,
    ) -> Reply:
        login, wire = self.channel.login, self.channel.wire
        async with self.channel.slots:
            # The old session, a new one, and then whichever way in the login can prove.
            renewals = 0
            while True:
                held = await self.log_in()
                self.caller.hide(held.value)
                signed = {**headers, held.header: held.value}
                reply = await wire.send(self.caller, method, path, body, signed, guard)
                if not await login.is_rejected(held, reply):
                    return reply
                await login.reject(held, reply, was_new=renewals > 0)
                if (renewals := renewals + 1) > 2:
                    raise refused_session(reply)


async def _pause(seconds: float, asked_seconds: float | None) -> bool:
    """Wait before another try, unless the BMC asks for longer than one call may wait."""
    seconds = max(seconds, asked_seconds or 0)
    if seconds > LONGEST_PAUSE_SECONDS:
        return False
    await asyncio.sleep(seconds)
    return True


def _etag(reply: Reply) -> str | None:
    tag = reply.header("ETag") or text(reply.json.get("@odata.etag")) or ""
    return tag if tag.removeprefix("W/").strip('"') and re.fullmatch("[ -~]+", tag) else None


def _is_precondition_failure(reply: Reply) -> bool:
    return reply.status in (412, 428) or (
        reply.status == 400 and any("Precondition" in name for name in reply.message_ids)
    )
