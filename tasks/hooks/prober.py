"""Probes this worker's share of the hosts, and stores a verdict only when it changes."""

import asyncio
import random
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ...control.machines import readiness
from ...control.machines.readiness import Finding
from ...hooks.probe import LONGEST_SECONDS, NotAsked, Target
from ...models.readiness import Ready
from ...store import ready_checks, routing
from ...store.db import notifications
from ...store.db.transaction import batches
from ...store.ready_checks import Checked
from ..engine.runtime import Runtime

RELOAD_SECONDS = 10
"""A start or an edit wakes the prober. This is for a worker that came or went."""
_SHARE_FOR_RELOADS = 0.05
_PAUSE_SECONDS = 0.05
_TICK_SECONDS = 0.05
"""Probes begin on multiples of this, so that the event loop wakes once for many."""
_FIRST_PROBES_PER_SECOND = 500
_MOST_SOCKETS = 512
"""Many systems let a process open only 1,024 files."""


class _Share(NamedTuple):
    checks: list[tuple[Checked, Ready]]
    clock_offset: float
    """The database's clock, less the monotonic one."""


def probe_hosts(runtime: Runtime) -> None:
    """Probe until the worker stops, or the database goes away."""
    asyncio.run(_Prober(runtime).run())


async def probe_once(checked: Checked, ready: Ready, target: Target | None = None) -> str | None:
    """Return None if the machine's host is serving, or else what is wrong."""
    if ready.port is None:
        return f"its host has not reported in {ready.timeout_seconds:g} s"
    if checked.host is None:
        return NotAsked(f"node {checked.node} has no host to probe")
    target = target or Target(checked.host, ready.port, ready.path)
    return await target.probe(min(max(ready.period_seconds, 1), LONGEST_SECONDS))


class _Prober:
    def __init__(self, runtime: Runtime):
        self._runtime = runtime
        self._watches: dict[tuple[str, str | None, float], _Watch] = {}
        self._findings: dict[str, Finding] = {}
        self._sockets = asyncio.Semaphore(_MOST_SOCKETS)
        self._woken = asyncio.Event()
        self._reload_at = 0.0

    async def run(self) -> None:
        runtime, loop = self._runtime, asyncio.get_running_loop()
        rest_until = 0.0

        def on_change() -> None:
            self._reload_at = min(self._reload_at, rest_until)
            self._woken.set()

        wake = partial(loop.call_soon_threadsafe, on_change)
        with runtime.database.notifications.watching(notifications.READY_CHECKS, wake):
            while not runtime.stopping.is_set():
                self._woken.clear()
                if findings := list(self._findings.values()):
                    self._findings.clear()
                    await asyncio.to_thread(self._store, findings)
                if (began := loop.time()) >= self._reload_at:
                    self._reload_at = began + RELOAD_SECONDS
                    self._follow(await asyncio.to_thread(self._load))
                    rest_until = began + (loop.time() - began) / _SHARE_FOR_RELOADS
                await asyncio.sleep(_PAUSE_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), self._reload_at - loop.time())

    def _load(self) -> _Share:
        with self._runtime.database.read() as tx:
            if not (sets := ready_checks.of_sets(tx)):
                return _Share([], 0)
            prober_of = routing.probers(tx, me := self._runtime.renewer.holder)
            mine = (each for each in ready_checks.due(tx) if prober_of(each.node) == me)
            checks = [(each, sets[each.machine_set]) for each in mine if each.machine_set in sets]
            return _Share(checks, tx.now - time.monotonic())

    def _store(self, findings: list[Finding]) -> None:
        for batch in batches(findings):
            with self._runtime.database.write() as tx:
                readiness.record(tx, batch)

    def _follow(self, share: _Share) -> None:
        """Watch just these machines. One that has been started again has a new count of misses."""
        before, self._watches = self._watches, {}
        spread_seconds = max(len(share.checks) - len(before), 0) / _FIRST_PROBES_PER_SECOND
        for checked, ready in share.checks:
            key = checked.machine, checked.host, checked.judged_from
            if (watch := before.pop(key, None)) is None or watch.ready != ready:
                if watch:
                    watch.task.cancel()
                delay = random.uniform(0, min(spread_seconds, ready.period_seconds))
                deadline = checked.judged_from + ready.timeout_seconds - share.clock_offset
                watch = _Watch(self, checked, ready, delay, deadline)
            watch.checked = checked
            self._watches[key] = watch
        for watch in before.values():
            watch.task.cancel()

    async def probe(self, checked: Checked, ready: Ready, target: Target | None) -> str | None:
        async with self._sockets:
            return await probe_once(checked, ready, target)

    def report(self, finding: Finding) -> None:
        self._findings[finding.checked.machine] = finding
        self._woken.set()


class _Watch:
    """Probes one machine's host, from one start to the next."""

    def __init__(
        self, prober: _Prober, checked: Checked, ready: Ready, delay: float, deadline: float
    ):
        self.checked = checked
        """With the state that is stored, or is about to be."""
        self.ready = ready
        host, due_at = checked.host, time.monotonic() + delay
        target = Target(host, ready.port, ready.path) if host and ready.port else None
        self.task = asyncio.create_task(self._run(prober, target, due_at, deadline))
        self.task.add_done_callback(lambda _: target and target.close())

    async def _run(
        self, prober: _Prober, target: Target | None, due_at: float, deadline: float
    ) -> None:
        ready, misses = self.ready, 0
        due_at = due_at if ready.port else deadline
        while True:
            await asyncio.sleep(due_at + -due_at % _TICK_SECONDS - time.monotonic())
            problem = await prober.probe(self.checked, ready, target)
            misses, now, stored = misses + 1 if problem else 0, time.monotonic(), self.checked.state
            has_failed = now >= deadline if stored == "booting" else misses >= ready.failures
            state = "passing" if problem is None else "failing" if has_failed else stored
            if state != stored:
                prober.report(Finding(self.checked, problem))
                self.checked = self.checked._replace(state=state)
            due_at = max(due_at + ready.period_seconds, now)
