"""What a BMC answered, and what that means."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from redfish.aio import AsyncRestResponse  # pyright: ignore[reportMissingTypeStubs]

from ...models.backoff import retry_after_seconds
from ..base import BmcBusy, BmcError, Forbidden, Unsupported
from .caller import Caller
from .documents import Json, at, fields, items, number, text, texts

_E = TypeVar("_E", bound=BmcError)

LONGEST_WAIT_SECONDS = 300

_NOT_READY = frozenset(
    {
        "SYS518",
        "SWC0700",
        "ResourceNotReadyRetry",
        "ServiceInUnknownState",
        "ServiceShuttingDown",
        "ServiceTemporarilyUnavailable",
        "UnableToModifyDuringSystemPOST",
    }
)
_WRONG_STATE = ("InvalidOperationForSystemState", "ResourceInStandby", "ResourceInUse")


class TurnedAway(BmcBusy):
    """The BMC itself said so. A login gate's BmcBusy has already had its wait."""


@dataclass
class Reply:
    caller: Caller
    method: str
    path: str
    """Where the reply came from, after any redirects."""
    status: int
    body: bytes
    response: AsyncRestResponse

    def header(self, name: str) -> str | None:
        return text(self.response.getheader(name))  # pyright: ignore[reportUnknownMemberType, reportUnknownArgumentType]

    def location(self, *others: str | None) -> str | None:
        """Return the path of the Location header, or of the first of `others` that is given.

        Behind NAT or a proxy, a BMC calls itself by an origin that is not ours.
        """
        url = next(filter(None, (self.header("Location"), *others)), None)
        return url and re.sub("(?i)^(https?:)?//[^/]*", "", url)

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @cached_property
    def json(self) -> Json:
        """The body, or nothing if it is not a JSON object."""
        try:
            return fields(json.loads(self.body.decode("utf-8-sig", "replace")))
        except (ValueError, RecursionError):
            return {}

    @cached_property
    def messages(self) -> list[Json]:
        found = [
            *items(at(self.json, "error", "@Message.ExtendedInfo")),
            *items(self.json.get("@Message.ExtendedInfo")),
            *items(self.json.get("Messages")),
        ]
        return [fields(message) for message in found]

    @cached_property
    def message_ids(self) -> list[str]:
        """The last part of each, since registries and their versions vary."""
        found = [message.get("MessageId") or message.get("MessageID") for message in self.messages]
        return [name.rpartition(".")[2] for name in texts(found or at(self.json, "error", "code"))]

    def says(self, *message_ids: str) -> bool:
        return any(name in message_ids for name in self.message_ids)

    def mentions(self, name: str) -> bool:
        return name.encode() in self.body

    @property
    def is_busy(self) -> bool:
        """Whether the BMC turned the request away without acting on it."""
        if self.status in (400, 404, 405, 423) and self.header("Retry-After"):
            return True
        return not self.ok and (self.status in (429, 503) or self.says(*_NOT_READY))

    @property
    def is_conflict(self) -> bool:
        """Whether the request was refused for the state that the server is in."""
        return self.status == 409 or (400 <= self.status < 500 and self.says(*_WRONG_STATE))

    @property
    def is_failed_read(self) -> bool:
        """Whether a read failed as it does on a BMC that is overloaded or starting."""
        return self.method == "GET" and self.status in (500, 502, 504)

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed after a wait."""
        return self.is_busy or self.is_conflict or self.is_failed_read

    @property
    def retry_after_seconds(self) -> float | None:
        seconds = retry_after_seconds(self.header("Retry-After"))
        if seconds is None and self.says("SYS518", "ServiceTemporarilyUnavailable"):
            arguments = (a for message in self.messages for a in items(message.get("MessageArgs")))
            seconds = next(filter(None, map(number, arguments)), None)
        return None if seconds is None else min(seconds, LONGEST_WAIT_SECONDS)

    @property
    def summary(self) -> str:
        words = [
            word
            for message in self.messages
            for word in texts(message.get("Message")) + texts(message.get("MessageArgs"))
        ]
        said = " ".join(self.message_ids + (words or texts(at(self.json, "error", "message"))))
        quoted = self.caller.quote(said or self.body.decode(errors="replace"))
        return f"HTTP {self.status}: {quoted}" if quoted else f"HTTP {self.status}, no body"

    def error(self, kind: type[_E], seen: str) -> _E:
        return self.caller.error(kind, self.method, self.path, seen)

    def busy(self, seen: str | None = None) -> BmcBusy:
        seen = f"the BMC is busy ({seen or self.summary})"
        message = self.caller.describe(self.method, self.path, seen)
        return TurnedAway(message, retry_after_seconds=self.retry_after_seconds)

    def failure(self) -> BmcError:
        if self.may_pass:
            return self.busy()
        if self.status == 403:
            return self.error(Forbidden, f"the account may not do this ({self.summary})")
        return self.error(Unsupported if self.status in (405, 501) else BmcError, self.summary)

    def check(self) -> None:
        """Raise unless this is a success. A web page is not one, whatever its status."""
        if not self.ok:
            raise self.failure()
        if self.body.lstrip().startswith(b"<"):
            raise self.error(BmcError, f"expected JSON, got HTML ({self.summary})")

    def document(self) -> Json:
        self.check()
        if not self.json:
            raise self.error(BmcError, f"expected a whole JSON object, got {self.summary}")
        return self.json
