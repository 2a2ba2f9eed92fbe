"""The hardware log: which of a BMC's logs it is, and its latest entries."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from ...models.health import LogEntry
from ..base import BmcError, Unsupported
from .caller import Caller
from .documents import Json, at, fields, items, link, number, text
from .health import severity
from .replies import Reply
from .systems import read_managers, read_system
from .transport import MOST_PAGES, Transport

_NAMES = ("iml", "platformlog", "standardlog", "sel", "log1", "eventlog", "log", "activelog")
"""What vendors call it, the most telling first. Their other logs hold logins, dumps or traces."""
_EARLIEST = datetime(2001, 1, 1, tzinfo=UTC)
"""A BMC whose clock is not set counts from 1970 or 2000."""
_SKIP = re.compile(r"(?:(?<=\$skip=)|(?<=%24skip=))[0-9]{1,9}")


async def read_log(transport: Transport, limit: int) -> list[LogEntry]:
    system = await read_system(transport)
    services: list[str] = []
    for owner in (system.json, *await read_managers(transport, system.json)):
        if listing := await _get(transport, link(owner, "LogServices")):
            services += await transport.members(listing)
    for name in _NAMES:
        for path in dict.fromkeys(each for each in services if _last_part(each).lower() == name):
            service = await _get(transport, path)
            if page := await _get(transport, service and link(service.json, "Entries")):
                latest = await _latest(transport, page, limit)
                return [_entry(system.caller, await _whole(transport, each)) for each in latest]
    offered = system.caller.quote(", ".join(map(_last_part, services))) or "none"
    raise system.error(Unsupported, f"the BMC has no hardware log; its logs are: {offered}")


async def _get(transport: Transport, path: str | None) -> Reply | None:
    reply = await transport.get(path) if path else None
    return None if reply is None or reply.status in (404, 405, 501) else reply


async def _latest(transport: Transport, page: Reply, limit: int) -> list[Json]:
    """Return the newest first. Dell lists them so, and the others list the oldest first."""
    found: list[Json] = []
    for _ in range(MOST_PAGES):
        document = page.document()
        members = [fields(each) for each in items(document.get("Members"))]
        found += members
        following = text(document.get("Members@odata.nextLink")) if members else None
        if _is_newest_first(found):
            if len(found) >= limit or not following:
                return found[:limit]
        elif not following:
            return found[::-1][:limit]
        elif len(found) > 1:
            following = _skipping(
                following, (number(document.get("Members@odata.count")) or 0) - limit
            )
        page = await transport.get(following)
    raise page.error(BmcError, f"the log has over {MOST_PAGES} pages")


def _skipping(next_page: str, entries: int) -> str:
    """Return the link to the page after so many entries, if the BMC pages by `$skip`."""
    return _SKIP.sub(lambda skip: str(max(int(skip[0]), entries)), next_page)


def _is_newest_first(entries: Sequence[Json]) -> bool:
    """Go by most neighbours, since numbers wrap and clocks are reset."""
    numbers = [number(_id(entry)) for entry in entries]
    times = [(time := _time(entry)) and time.timestamp() for entry in entries]
    for keys in (numbers, times):
        if trend := sum((a > b) - (a < b) for a, b in pairwise(filter(None, keys))):
            return trend > 0
    return False


async def _whole(transport: Transport, entry: Json) -> Json:
    """Fetch an entry that its collection only links to."""
    if entry.keys() - {"@odata.id", "href"}:
        return entry
    reply = await _get(transport, link(entry))
    return reply.document() if reply else entry


def _entry(caller: Caller, entry: Json) -> LogEntry:
    message = text(entry.get("Message")) or text(entry.get("MessageId")) or ""
    sensor = text(entry.get("SensorType"))
    if sensor and " " not in message:  # It is only a code.
        message = f"{sensor}: {message}"
    return LogEntry(
        id=caller.quote(_id(entry)),
        time=_time(entry),
        severity=severity(entry.get("Severity")),
        message=caller.quote(message),
        repaired=True in (entry.get("Resolved"), at(entry, "Oem", "Hpe", "Repaired")),
    )


def _id(entry: Json) -> str:
    return text(entry.get("Id")) or _last_part(link(entry) or "")


def _time(entry: Json) -> datetime | None:
    try:
        time = datetime.fromisoformat(text(entry.get("Created")) or "")
    except ValueError:
        return None
    time = time if time.tzinfo else time.replace(tzinfo=UTC)
    return time if _EARLIEST < time < datetime.now(UTC) + timedelta(days=366) else None


def _last_part(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]
