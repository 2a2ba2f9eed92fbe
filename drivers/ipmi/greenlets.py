"""Runs blocking library code on the event loop, as SQLAlchemy does for its asyncio support.

With threads, silent BMCs would fill the pool and delay the others, and no call could be cancelled.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")


async def run(function: Callable[[], T]) -> T:
    """Call a function that may `wait`. Nothing else runs before its first `wait`."""
    child = greenlet(function)
    yielded = child.switch()
    while not child.dead:
        try:
            result = await yielded
        except BaseException as error:
            yielded = child.throw(type(error), error, error.__traceback__)
        else:
            yielded = child.switch(result)
    return yielded


def wait(awaitable: Awaitable[T]) -> T:
    """Await from a plain function that was called through `run`."""
    parent = getcurrent().parent
    assert parent is not None, "only a function that was called through run() can wait"
    return parent.switch(awaitable)
