"""The weekly hours in which a set may be rolled out."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from .fields import Line, Strict

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
DAYS: tuple[Day, ...] = get_args(Day)


def _time_of_day(value: object) -> str:
    pattern = "([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00"
    if not (isinstance(value, str) and re.fullmatch(pattern, value)):
        raise ValueError('must be a time of day in quotes, such as "01:30"')
    return value.zfill(5)


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone such as Europe/Oslo or UTC") from None
    return name


TimeOfDay = Annotated[str, BeforeValidator(_time_of_day)]


class Window(Strict):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    days: Annotated[list[Day], Field(min_length=1, max_length=len(DAYS))] = list(DAYS)
    """The days on which it opens."""
    from_: TimeOfDay = Field(default="00:00", alias="from")
    to: TimeOfDay = "24:00"
    """Unless it is later than `from`, it is on the next day."""
    zone: Annotated[Line, AfterValidator(_zone)] = "UTC"

    def next_span(self, now: float) -> tuple[float, float]:
        """Return when the window that is open now, or else the next one, opens and closes."""
        return next((opens, closes) for opens, closes in self._spans(now) if now < closes)

    def is_open(self, now: float) -> bool:
        return self.next_span(now)[0] <= now

    def local(self, seconds: float) -> str:
        return f"{datetime.fromtimestamp(seconds, ZoneInfo(self.zone)):%a %d %b %H:%M} {self.zone}"

    def _spans(self, now: float) -> Iterator[tuple[float, float]]:
        zone = ZoneInfo(self.zone)
        today = datetime.combine(datetime.fromtimestamp(now, zone).date(), time(), zone)
        start, end = _after_midnight(self.from_), _after_midnight(self.to)
        end += timedelta(days=end <= start)
        # Two weeks, since a change of the clocks can swallow a short window.
        for midnight in (today + timedelta(days) for days in range(-2, 15)):
            # These sums go by the clock on the wall.
            opens, closes = (midnight + start).timestamp(), (midnight + end).timestamp()
            if DAYS[midnight.weekday()] in self.days and opens < closes:
                yield opens, closes


def _after_midnight(text: str) -> timedelta:
    return timedelta(hours=int(text[:2]), minutes=int(text[3:]))
