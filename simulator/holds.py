"""Stop one request at an exact step, so that a test can act at that moment."""

import asyncio
import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Self

from .messages import Call


@dataclass(eq=False)
class Hold:
    """Catches the first request that matches. Leaving its `with` block releases it."""

    node: str | None
    method: str | None
    path: str
    reset: str | None
    after: bool
    skip: int
    _caught_node: str | None = None
    _arrived: threading.Event = field(default_factory=threading.Event)
    _proceeds: Future[bool] = field(default_factory=Future[bool])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    @property
    def arrived(self) -> bool:
        return self._arrived.is_set()

    @property
    def is_spent(self) -> bool:
        return self.arrived or self._proceeds.done()

    def wait(self, timeout_seconds: float = 30) -> str:
        """Block until the request is held, and return its node's name."""
        if not self._arrived.wait(timeout_seconds) or self._caught_node is None:
            wanted = " ".join(filter(None, (self.node, self.method, self.path, self.reset)))
            raise TimeoutError(f"no request matched {wanted!r} in {timeout_seconds:g} s")
        return self._caught_node

    def release(self) -> None:
        """Let the request go on. It takes effect even if its sender has died."""
        if not self._proceeds.done():
            self._proceeds.set_result(True)

    def drop(self) -> None:
        """Close its connection without a reply."""
        if not self._proceeds.done():
            self._proceeds.set_result(False)

    def catches(self, node: str, call: Call) -> bool:
        matches = (
            not self.is_spent
            and self.node in (None, node)
            and self.method in (None, call.method)
            and self.path in call.path
            and self.reset in (None, (call.body or {}).get("ResetType"))
        )
        if matches and self.skip:
            self.skip -= 1
            return False
        return matches

    async def keep(self, node: str) -> bool:
        """Wait for the test's word, and say whether the request goes on."""
        self._caught_node = node
        self._arrived.set()
        return await asyncio.shield(asyncio.wrap_future(self._proceeds))


async def pass_holds(holds: list[Hold], node: str, call: Call, *, after: bool) -> bool:
    """Wait in the first hold that catches a request, and say whether the request goes on."""
    for hold in list(holds):
        if hold.is_spent:
            holds.remove(hold)
        elif hold.after == after and hold.catches(node, call):
            return await hold.keep(node)
    return True
