"""Bringing one server to a power level, in steps that any worker can resume.

Only requests that set a level are sent, each after its intent is stored. So a successor reads
the server, and at worst sends again something that is harmless to send twice.
"""

import random
import time
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn, TypeVar

from pydantic import BaseModel

from ..control import endings, lookup, node_state
from ..control.node_state import level_of
from ..control.power_limits import Domains
from ..drivers.base import BmcError, Driver, PowerReading, PowerRequest, Target, Unsupported
from ..models.bmc import Bmc, Boot
from ..models.errors import Conflict, Invalid, RackspreadError
from ..models.status import Level
from ..store import operations, power_domains
from ..store.transaction import Tx
from .attempt import Attempt, Paused, waited_seconds

T = TypeVar("T")

SENDS = 3
"""A request that has no effect is sent this often in all, spread over the time-out."""


class Delay(NamedTuple):
    seconds: float
    reason: str


class Progress(BaseModel):
    """An operation's `step`. It has none until it first acts."""

    requests: list[PowerRequest]
    """What is left to reach, the current one first."""
    since: float | None = None
    """When the current request was first sent."""
    sends: int = 0
    sending: bool = False
    """The intent is stored, but whether the request arrived is not."""
    fell_back: bool = False


class Switch:
    """One attempt's dealings with one node."""

    def __init__(self, attempt: Attempt):
        self.attempt = attempt
        self._runtime = attempt.runtime
        self._timeout = attempt.runtime.settings.power_timeout_seconds
        with self._runtime.database.read() as tx:
            self.node = lookup.node(tx, attempt.operation.args["node"])
            self._clock = (tx.now, time.monotonic())
            attempt.cluster = self.node.cluster
            self._target = self._find_target(tx)
        step = attempt.operation.step
        self.progress = Progress.model_validate(step) if step else None
        self._reading: PowerReading | None = None
        self._slot_taken = self._holds_slot = False

    @property
    def now(self) -> float:
        """The database's clock, without asking it again."""
        return self._clock[0] + time.monotonic() - self._clock[1]

    @property
    def level(self) -> Level | None:
        """As the BMC shows it. None while it is changing."""
        if self._reading is None:
            self._reading = self.call(lambda driver: driver.read_power(self._target))
        return self._reading if self._reading in ("on", "off") else None

    def call(self, call: Callable[[Driver], Awaitable[T]]) -> T:
        return self._runtime.bmcs.call(self._target, call)

    @contextmanager
    def write(self, *, only_news: bool = False) -> Generator[Tx]:
        """A fenced transaction that first stores the latest reading."""
        with self.attempt.write() as tx:
            self.node = node = lookup.node(tx, self.node.name)
            if self._reading is not None:
                seen = node_state.after_reading(node, self.level, self.now)
                if self.level and not only_news:
                    seen["observed_at"] = self.now
                if seen or not only_news:
                    node_state.update(tx, node, **seen)
            if self._holds_slot:
                power_domains.settle_start(tx, node.name)
            yield tx
        self._holds_slot = False

    def settled_level(self) -> Level:
        """The level, once nothing is about to change it."""
        level, coming = self.level, self._coming()
        if level is None or coming not in (None, level):
            self._await_change(level_of(coming) or "on or off")
        return level

    def reach(
        self,
        requests: Sequence[PowerRequest],
        *,
        begin: Callable[[Tx], Delay | None],
        boot: Boot | None = None,
        fallback: bool = False,
    ) -> None:
        """Take the server through `requests`, or through what an earlier attempt left of them.

        `begin` runs in the transaction before the first request, and may put that off. `boot` is
        set before switching on. Raises Paused if the server is not there yet.
        """
        progress = self.progress or Progress(requests=list(requests))
        while progress.requests:
            request = progress.requests[0]
            goal = level_of(request)
            level, coming = self.level, self._coming()
            if coming not in (None, goal, level):
                self._await_change(coming)
            if level == goal:
                progress = Progress(requests=progress.requests[1:], fell_back=progress.fell_back)
                self.progress = self.progress and progress
            elif self._is_overdue(progress):
                progress = self._fall_back(progress, fallback, self._timed_out(goal))
            elif self._should_send(progress):
                try:
                    self._send(progress, begin, boot)
                except Unsupported as error:
                    progress = self._fall_back(progress, fallback, error)
            else:
                self._await_change(goal)

    def tidy_up(self) -> None:
        """Undo our boot settings, so that the next tenant does not inherit them."""
        guard = self.attempt.guard
        if self.node.boot_set:
            self.call(lambda driver: driver.clear_boot(self._target, guard))
        if self.node.media_set:
            self.call(lambda driver: driver.eject_media(self._target, guard))

    def _find_target(self, tx: Tx) -> Target:
        if self.node.maintenance and endings.is_automatic(self.attempt.operation):
            raise Conflict(f"{self.node.name} is in maintenance", code="maintenance")
        if self.node.spec["bmc"] is None:
            raise Invalid(f"there is no BMC in the manifest of {self.node.name}", code="no_bmc")
        bmc = Bmc.model_validate(self.node.spec["bmc"])
        return self._runtime.bmcs.target(tx, self.node.name, bmc)

    def _coming(self) -> Level | None:
        """The level that an earlier request may yet bring."""
        live = self.now < (self.node.in_flight_until or 0)
        return level_of(self.node.in_flight) if live else None

    def _is_overdue(self, progress: Progress) -> bool:
        return not progress.sending and self.now > (progress.since or self.now) + self._timeout

    def _should_send(self, progress: Progress) -> bool:
        # Only cutting the power makes sense to a server that is between two levels.
        if self.level is None and progress.requests[0] != "off":
            progress.sending = False
            return False
        if progress.since is None or progress.sending:
            return True
        due_at = progress.since + progress.sends * self._timeout / SENDS
        return progress.sends < SENDS and self.now >= due_at

    def _fall_back(self, progress: Progress, allowed: bool, error: RackspreadError) -> Progress:
        if not allowed or progress.requests[0] != "soft-off":
            raise error
        self.progress = Progress(requests=["off", *progress.requests[1:]], fell_back=True)
        return self.progress

    def _timed_out(self, goal: str | None) -> RackspreadError:
        asked = self.progress and self.progress.requests[:1] == ["soft-off"]
        hint = "; the operating system may be ignoring the request" if asked else ""
        with self.write():
            pass
        return RackspreadError(
            f"{self.node.name}: wanted {goal}, but its BMC still shows {self._reading} "
            f"after {self._timeout:g} s{hint}",
            code="power_timeout",
        )

    def _send(self, progress: Progress, begin: Callable[[Tx], Delay | None], boot: Boot | None):
        request = progress.requests[0]
        clear_boot = self.node.boot_set and boot is None
        with self.write(only_news=True) as tx:
            delay = self._reserve(tx, request, begin)
            if delay:
                self._put_down(tx, delay)
            else:
                self._store_intent(tx, progress, boot)
        if delay:
            raise Paused
        self._holds_slot = request == "on" and self._slot_taken
        self._reading = None
        guard, target = self.attempt.guard, self._target
        may_have_arrived = False
        try:
            if request == "on" and boot:
                self.call(lambda driver: driver.set_boot(target, boot, guard))
            elif request == "on" and clear_boot:
                self.call(lambda driver: driver.clear_boot(target, guard))
            may_have_arrived = True
            self.call(lambda driver: driver.request_power(target, request, guard))
        except BmcError as error:
            with self.write() as tx:
                if not (may_have_arrived and error.retryable) and progress.sends == 0:
                    node_state.update(tx, self.node, **node_state.NOT_IN_FLIGHT)
            raise
        progress.sending = False
        progress.sends += 1

    def _reserve(
        self, tx: Tx, request: PowerRequest, begin: Callable[[Tx], Delay | None]
    ) -> Delay | None:
        """What the request needs: a power-on slot, and the first time, whatever `begin` takes."""
        domains = Domains(tx, self.node) if request == "on" else None
        if domains and self.progress is None:
            domains.check_watts()
        if domains and (slot := domains.next_slot()):
            return Delay(*slot)
        if self.progress is None and (delay := begin(tx)):
            return delay
        request_seconds = self._runtime.settings.bmc_request_seconds
        self._slot_taken = bool(domains and domains.take_slot(request_seconds))
        return None

    def _store_intent(self, tx: Tx, progress: Progress, boot: Boot | None) -> None:
        request = progress.requests[0]
        if progress.sends == 0:
            progress.since = self.now
        progress.sending = True
        self.progress = progress
        operations.change(tx, self.attempt.operation, step=progress.model_dump(), waiting_for=None)
        columns: dict[str, object] = {
            "in_flight": request,
            "in_flight_until": (progress.since or self.now) + self._timeout,
        }
        if request == "on" and boot:
            columns |= {"boot_set": True, "media_set": self.node.media_set or bool(boot.image)}
        node_state.update(tx, self.node, **columns)

    def _await_change(self, goal: str | None) -> NoReturn:
        """Look again soon at first, and less often as the wait goes on."""
        progress = self.progress
        graceful = progress is not None and progress.requests[0] == "soft-off"
        reason = "the operating system to shut down" if graceful else endings.WAITING_FOR_POWER
        if progress and progress.since:
            waited = self.now - progress.since
        else:
            waited = waited_seconds(self.attempt.operation, reason, self.now)
            if waited > self._timeout and self._coming() is None:
                raise self._timed_out(goal)
        seconds = min(max(waited / 3, 0.2), 5, max(self._timeout - waited, 0.2))
        with self.write() as tx:
            self._put_down(tx, Delay(seconds * random.uniform(0.8, 1), reason))
        raise Paused

    def _put_down(self, tx: Tx, delay: Delay) -> None:
        self.attempt.operation.step = self.progress and self.progress.model_dump()
        self.attempt.wait(tx, delay.seconds, delay.reason)
