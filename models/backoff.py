"""How long to wait before trying or looking again."""

import random


def backoff_seconds(
    first: float, longest: float, *, failures: int = 1, at_least: float = 0, jitter: float = 0
) -> float:
    """Double `first` for each further failure, up to `longest`, less a random share up to `jitter`.

    A poll has no failures to count, and gives a share of the time waited so far as `at_least`.
    """
    doubled = first * 2 ** min(failures - 1, 20)
    return min(max(doubled, at_least), longest) * random.uniform(1 - jitter, 1)
