"""How long to wait before trying or looking again."""

import random
import time
from email.utils import parsedate_to_datetime


def backoff_seconds(
    first: float, longest: float, *, failures: int = 1, at_least: float = 0, jitter: float = 0
) -> float:
    """Double `first` for each further failure, up to `longest`, less a random share up to `jitter`.

    A poll has no failures to count, and gives a share of the time waited so far as `at_least`.
    """
    doubled = first * 2 ** min(failures - 1, 20)
    return min(max(doubled, at_least), longest) * random.uniform(1 - jitter, 1)


def retry_after_seconds(header: str | None) -> float | None:
    """Read HTTP's Retry-After, which is a number of seconds or a date."""
    if header is None:
        return None
    if header.isdecimal():
        return float(header)
    try:
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
