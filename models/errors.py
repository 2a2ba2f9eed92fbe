"""Errors that reach users. A code is permanent; its message is for people."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from .fields import Reply, one_line

SHOWN_FLAWS = 20
MOST_FLAWS = 1000
"""The search for flaws may end at so many."""

_LONGEST_HINTED = 1000


class Cause(Reply):
    """Why an operation failed, or a node is faulty."""

    code: str
    message: str


class Flaw(Reply):
    """One thing wrong with a request."""

    message: str
    code: str = "invalid"
    item: int | None = None
    """Its place in `items`, from 0."""
    kind: str | None = None
    name: str | None = None
    field: str | None = None

    def describe(self, place: str | None = None) -> str:
        """One line. `place` replaces the item's number, for a caller that knows its file."""
        if place is None and self.item is not None:
            place = f"item {self.item + 1}"
        subject = " ".join(filter(None, (self.kind, self.name)))
        return one_line(": ".join(filter(None, (place, subject, self.field, self.message))))


class Problem(Reply):
    """An RFC 9457 problem document."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str
    errors: list[Flaw] = []


class RackspreadError(Exception):
    status = 500
    code = "internal"

    def __init__(self, message: str, *, code: str | None = None, flaws: Sequence[Flaw] = ()):
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.flaws = list(flaws)

    @property
    def cause(self) -> Cause:
        return Cause(code=self.code, message=self.message)


class Invalid(RackspreadError):
    status = 422
    code = "invalid"


class Forbidden(RackspreadError):
    status = 403
    code = "forbidden"


class NotFound(RackspreadError):
    status = 404
    code = "not_found"


class Conflict(RackspreadError):
    """The request is sound, but the state of things forbids it."""

    status = 409
    code = "in_use"


class Unavailable(RackspreadError):
    status = 503
    code = "unavailable"


def refuse(flaws: Sequence[Flaw], error: type[RackspreadError] = Invalid) -> None:
    """Raise one error for all of `flaws`, if there are any."""
    if not flaws:
        return
    shown = flaws[:SHOWN_FLAWS]
    lines = [flaw.describe() for flaw in shown]
    if len(flaws) > len(shown):
        at_least = "at least " if len(flaws) >= MOST_FLAWS else ""
        lines.append(f"and {at_least}{len(flaws) - len(shown)} more")
    raise error("\n".join(lines), code=flaws[0].code, flaws=shown)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A tail for a message, naming the nearest of `known`; empty if none is near."""
    if len(word) > _LONGEST_HINTED:
        return ""
    by_case = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), by_case, n=1)
    return f"; did you mean {by_case[nearest[0]]!r}?" if nearest else ""
