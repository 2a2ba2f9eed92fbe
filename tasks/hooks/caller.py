"""Makes the hook calls that are due. Every worker of the power queue runs one caller.

A call is claimed for longer than it may take, so a dead worker's call is made again by another,
and the next call for its machine never overtakes it.
"""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ...config.logs import get_logger
from ...control import hook_answers
from ...control.hook_answers import Question
from ...models.hooks import REQUEST_SECONDS, Answer
from ...store import hook_calls
from ...store.db import notifications
from ..engine.runtime import Runtime

if TYPE_CHECKING:
    from ...hooks.asker import Asker

log = get_logger(__name__)

CALL_SECONDS = REQUEST_SECONDS + 1
CLAIM_SECONDS = CALL_SECONDS + 4
CALLS_PER_HOOK = 64
"""A hook that has so many under way gets no more, so one that hangs delays no other."""
_LONGEST_SLEEP_SECONDS = 5
_LOCKED_SECONDS = 0.02


class _Lapsed(Exception):
    """The call's claim may have ended."""


def call_hooks(runtime: Runtime) -> None:
    """Make calls until the worker stops, or the database goes away."""
    asyncio.run(_Caller(runtime).run())


class _Caller:
    def __init__(self, runtime: Runtime):
        self._runtime = runtime
        self._under_way: Counter[str] = Counter()
        self._answers: list[tuple[Question, Answer]] = []
        self._woken = asyncio.Event()
        self._asker: Asker | None = None

    async def run(self) -> None:
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, self._woken.set)
        try:
            with self._runtime.database.notifications.watching(notifications.HOOKS, wake):
                await self._keep_calling()
        finally:
            if self._asker:
                await self._asker.close()

    async def _keep_calling(self) -> None:
        calls = set[asyncio.Task[None]]()
        while not self._runtime.stopping.is_set():
            self._woken.clear()
            answers, self._answers = self._answers, []
            busy = [hook for hook, count in self._under_way.items() if count >= CALLS_PER_HOOK]
            until = time.monotonic() + CALL_SECONDS
            questions, seconds = await asyncio.to_thread(self._exchange, answers, busy)
            for question in questions:
                self._under_way[question.record.hook] += 1
                calls.add(call := asyncio.create_task(self._ask(question, until)))
                call.add_done_callback(calls.discard)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), seconds)

    def _exchange(
        self, answers: list[tuple[Question, Answer]], busy: list[str]
    ) -> tuple[list[Question], float]:
        """Store the answers. Return the next questions, and the seconds until there are more."""
        database, vault = self._runtime.database, self._runtime.context.vault
        if answers:
            with database.write() as tx:
                hook_answers.record(tx, answers)
        with database.read() as tx:
            seconds = hook_calls.seconds_until_due(tx, busy)
        if seconds is None or seconds > 0:
            return [], min(seconds or _LONGEST_SLEEP_SECONDS, _LONGEST_SLEEP_SECONDS)
        with database.write() as tx:
            due = hook_answers.take_due(tx, vault, busy, CALLS_PER_HOOK, CLAIM_SECONDS)
        return due, _LOCKED_SECONDS

    async def _ask(self, question: Question, until: float) -> None:
        from ...hooks.asker import Asker  # It loads aiohttp.

        self._asker = self._asker or Asker()
        try:
            async with asyncio.timeout(until - time.monotonic()):
                answer = await _call(self._asker, question, until)
        except (TimeoutError, _Lapsed):
            answer = Answer(False, f"it did not finish in {CALL_SECONDS} s")
        except Exception as error:
            log.exception("a hook call broke", hook=question.record.hook)
            answer = Answer(False, f"{type(error).__name__} in the worker; its log has the details")
        self._under_way[question.record.hook] -= 1
        self._answers.append((question, answer))
        self._woken.set()


async def _call(asker: "Asker", question: Question, until: float) -> Answer:
    def guard() -> None:
        # A worker that was frozen wakes with calls that others have since made.
        if time.monotonic() > until:
            raise _Lapsed

    if (hook := question.hook) is None:
        return Answer(True)
    if question.lost_secrets:
        return Answer(False, "its secret is lost: apply the hook with one")
    guard()
    return await asker.ask(
        hook, question.record.id, question.body, question.labels, guard, question.others_stay
    )
