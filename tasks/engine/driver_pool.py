"""The drivers of one process, and the event loop on which they and the power handlers run."""

import asyncio
import threading
import time
import uuid
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Iterable
from concurrent import futures
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from ...config.logs import get_logger
from ...control.context import AppContext
from ...drivers.base import (
    BmcBusy,
    BmcError,
    BmcUnreachable,
    Driver,
    DriverContext,
    LoginRefused,
    PowerReading,
    Target,
)
from ...drivers.registry import load_driver
from ...models.backoff import backoff_seconds
from ...models.bmc import Bmc
from ...models.errors import Invalid, Unavailable
from ...store import credentials, logins
from ...store.db.transaction import Tx
from .batcher import Batcher

log = get_logger(__name__)

T = TypeVar("T")

_REQUESTS_PER_CALL = 8
_LET_IN_AT_ONCE = 4


class Stopping(Exception):
    """The worker is shutting down, and hands its work back."""


def driver_fault(target: Target, error: BaseException) -> BmcError:
    """Log the exception being handled, and word it without its text, which may hold a secret."""
    log.exception("a driver broke", driver=target.bmc.driver, node=target.node)
    return BmcError(
        f"{target.node}: {type(error).__name__} in driver {target.bmc.driver}; "
        "the worker's log has the details"
    )


@dataclass
class _LoginTry:
    target: Target
    id: str
    refused: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.target.bmc.system.origin, self.target.bmc.credential


class DriverPool:
    def __init__(self, context: AppContext, stopping: threading.Event, batcher: Batcher):
        self._batcher = batcher
        self._context = context
        self._stopping = stopping
        self._loop = asyncio.new_event_loop()
        self._drivers: dict[str, Driver] = {}
        self._entrance = asyncio.Semaphore(_LET_IN_AT_ONCE)
        self._interruptible: set[asyncio.Timeout] = set()
        self._spawned: set[asyncio.Task[None]] = set()
        self._request_seconds = context.settings.bmc_request_seconds
        # An audit keeps sessions warm; without one, they close soon after their last use.
        idle_seconds = max(30, 2.5 * min(context.settings.power_audit_seconds, 120))
        self._driver_context = DriverContext(self._login_gate, self._request_seconds, idle_seconds)
        threading.Thread(target=self._loop.run_forever, name="bmcs", daemon=True).start()

    def targets(self, tx: Tx, bmcs: Iterable[tuple[str, Bmc]]) -> dict[str, Target | LoginRefused]:
        """Return each node's target. Credentials are read each time, so edits need no restart."""
        wanted = dict(bmcs)
        stored = credentials.get_many(tx, {bmc.credential for bmc in wanted.values()})
        passwords = {name: self._context.vault.open(each.secret) for name, each in stored.items()}

        def target(node: str, bmc: Bmc) -> Target | LoginRefused:
            if password := passwords.get(bmc.credential):
                return Target(node, bmc, stored[bmc.credential].username, password)
            # Trying a login that cannot work would only count toward locking the account.
            why = "has no password" if password == "" else "has no password that SECRET_KEY opens"
            return LoginRefused(f"{node}: credential {bmc.credential} {why}; apply it with one")

        return {node: target(node, bmc) for node, bmc in wanted.items()}

    def target(self, tx: Tx, node: str, bmc: Bmc | None) -> Target:
        if bmc is None:
            raise Invalid(f"there is no BMC in the manifest of {node}", code="no_bmc")
        found = self.targets(tx, [(node, bmc)])[node]
        if isinstance(found, LoginRefused):
            raise found
        return found

    def start(self, target: Target, call: Callable[[Driver], Awaitable[T]]) -> futures.Future[T]:
        """Begin one call of very many. Its time-outs run from when it is let in.

        A fault in the driver ends it with a BmcError, so that it costs no other call its result.
        """

        async def in_turn() -> T:
            await self._let_in()
            try:
                return await self._bounded(target, call)
            except (BmcError, Unavailable):
                raise
            except Exception as error:
                raise driver_fault(target, error) from None

        return asyncio.run_coroutine_threadsafe(in_turn(), self._loop)

    def call(
        self, target: Target, call: Callable[[Driver], Awaitable[T]], seconds: float | None = None
    ) -> T:
        return self.wait_for(self.ask(target, call, seconds))

    async def ask(
        self, target: Target, call: Callable[[Driver], Awaitable[T]], seconds: float | None = None
    ) -> T:
        """Call a driver from the event loop. Raises Stopping as soon as the worker is."""
        if self._stopping.is_set():
            raise Stopping
        try:
            async with asyncio.timeout(None) as scope:
                self._interruptible.add(scope)
                try:
                    return await self._bounded(target, call, seconds)
                finally:
                    self._interruptible.discard(scope)
        except TimeoutError:
            raise Stopping from None

    async def read_power(self, target: Target) -> PowerReading:
        """Read one BMC of very many. Its time-outs run from when it is let in."""
        await self._let_in()
        return await self.ask(target, lambda driver: driver.read_power(target))

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def spawn(self, *work: Coroutine[Any, Any, None]) -> None:
        """Start coroutines on the event loop, all in one round of it."""

        def create_tasks() -> None:
            for each in work:
                self._spawned.add(task := self._loop.create_task(each))
                task.add_done_callback(self._spawned.discard)

        self._loop.call_soon_threadsafe(create_tasks)

    def interrupt(self) -> None:
        """Cancel the calls that attempts are waiting for, since the worker is stopping."""

        def expire() -> None:
            for scope in self._interruptible:
                scope.reschedule(0)
            self._interruptible.clear()

        self._loop.call_soon_threadsafe(expire)

    def close(self) -> None:
        async def log_out() -> None:
            closing = (driver.close() for driver in self._drivers.values())
            for error in await asyncio.gather(*closing, return_exceptions=True):
                if error:
                    log.warning("a driver could not log out", cause=type(error).__name__)

        # The loop is left running, since a task's thread may still be waiting for a turn to end.
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(log_out(), self._loop).result(timeout=20)

    async def _let_in(self) -> None:
        # A few for each round of the loop, which is slow when it has much to do. So calls
        # come as fast as it can serve them, and one that only waits keeps no other out.
        async with self._entrance:
            await asyncio.sleep(0)

    async def _bounded(
        self, target: Target, call: Callable[[Driver], Awaitable[T]], seconds: float | None = None
    ) -> T:
        name = target.bmc.driver
        if name not in self._drivers:
            self._drivers[name] = load_driver(name)(self._driver_context)
        seconds = seconds or _REQUESTS_PER_CALL * self._request_seconds
        try:
            async with asyncio.timeout(seconds):
                return await call(self._drivers[name])
        except TimeoutError:
            message = f"{target.node}: its BMC did not finish in {seconds:g} s"
            raise BmcUnreachable(message) from None
        except asyncio.CancelledError as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            # Nobody cancelled the call, and passing this on would end its caller with no outcome.
            raise driver_fault(target, error) from None

    @asynccontextmanager
    async def _login_gate(self, target: Target) -> AsyncGenerator[None]:
        attempt = _LoginTry(target, str(uuid.uuid4()))
        give_up_at = time.monotonic() + self._request_seconds
        tries = count(1)
        while obstacle := await self._batcher.submit(self._reserve, attempt):
            if obstacle.refused:
                raise LoginRefused(
                    f"{target.node}: its BMC refused the login of credential "
                    f"{target.bmc.credential}. So as not to lock the account, it is not tried "
                    f"again until the credential changes, or for {obstacle.seconds_left:.0f} s"
                )
            if time.monotonic() > give_up_at:
                raise BmcBusy(f"{target.node}: another worker is still logging in to its BMC")
            await asyncio.sleep(backoff_seconds(0.04, 0.5, failures=next(tries)))
        try:
            yield
        except LoginRefused:
            attempt.refused = True
            raise
        finally:
            await asyncio.shield(self._batcher.submit(self._settle, attempt))

    def _reserve(self, tries: list[_LoginTry]) -> list[logins.Obstacle | None]:
        # A login takes far less than a lease, so a dead worker's turn delays no takeover.
        seconds = self._context.settings.lease_seconds
        with self._context.database.write(durable=False) as tx:
            found = {
                each.id: logins.reserve(tx, *each.key, each.id, seconds)
                for each in _in_order(tries)
            }
        return [found[each.id] for each in tries]

    def _settle(self, tries: list[_LoginTry]) -> list[None]:
        durable = any(each.refused for each in tries)
        with suppress(Unavailable), self._context.database.write(durable=durable) as tx:
            for each in _in_order(tries):
                target = each.target
                # The password may have been mended while this try of the old one was under way.
                now = self.targets(tx, [(target.node, target.bmc)]) if each.refused else {}
                stands = now.get(target.node) == target
                back_off = self._context.settings.login_backoff_seconds if stands else None
                logins.settle(tx, target.bmc.system.origin, each.id, back_off_seconds=back_off)
        return [None] * len(tries)


def _in_order(tries: list[_LoginTry]) -> list[_LoginTry]:
    """Sort by row, so that two workers' batches cannot deadlock."""
    return sorted(tries, key=lambda each: each.key)
