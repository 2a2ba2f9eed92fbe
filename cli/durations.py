"""Reads a moment that is given as a span from now, or as a date."""

import re
from datetime import UTC, datetime, timedelta

from .failures import BAD_INPUT, Failure

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def parse_time(option: str, text: str, *, past: bool) -> datetime:
    """Read `90m` or `2027-01-09T06:00`. A date with no offset is in this computer's time zone."""
    try:
        if span := re.fullmatch("([0-9]+)([smhdw])", text):
            seconds = int(span[1]) * _UNIT_SECONDS[span[2]]
            return datetime.now(UTC) + timedelta(seconds=-seconds if past else seconds)
        return datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        message = (
            f"{option}: {text!r} is neither a span such as 2h nor a time such as 2027-01-09T06:00"
        )
        raise Failure(message, BAD_INPUT) from None
