"""Takes one server through some power levels, in steps that any worker can resume.

1. Gates: power limits and, before a stop, whatever guards the machines.
2. Power: set the boot, take a power-on slot, store the intent, and send a request for a level.
3. Confirm: wait until the BMC shows that level, sending again or falling back if it does not.
4. Clean-up: undo our boot settings, if the server is being freed.

A BMC that is busy at any step is waited for, up to the power time-out, and costs no attempt.

A successor reads the server, and at worst sends again something that is harmless to send twice.
"""

import time
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NoReturn, TypeVar

from ...control import availability, disruption, lookup
from ...control.disruption import Stop
from ...control.nodes import transitions as node_transitions
from ...control.nodes.power_limits import Domains
from ...control.operations import cancel
from ...drivers.base import BmcBusy, BmcError, Driver, PowerReading, Unsupported
from ...models.backoff import backoff_seconds
from ...models.bmc import Boot
from ...models.errors import Conflict, RackspreadError
from ...models.operation_data import PowerStep
from ...models.records import NodeRecord
from ...models.states import LEVELS, PowerRequest, WaitReason
from ...models.status import Level
from ...store import metrics, operations, power_domains
from ...store.db.transaction import Tx
from ..engine.attempt import Run
from ..engine.budget_wait import wait_for_budget
from ..engine.outcomes import Wait, Waiting

T = TypeVar("T")

SENDS = 3
"""A request that has no effect is sent this often in all, spread over the time-out."""

BUSY_BMC = "its BMC, which is busy"


class _StillBusy(RackspreadError):
    """The BMC was busy for a whole time-out. Another attempt would only begin that again."""

    code = BmcBusy.code


@dataclass(frozen=True, kw_only=True)
class PowerPlan:
    requests: Sequence[PowerRequest]
    stop: Stop | None
    """What taking the server down means for its machines. None if no request does that."""
    begin: Callable[[Tx], None]
    """Runs once the gates are passed, in the transaction that stores the first intent."""
    undo: Callable[[Tx, NodeRecord, float], None] | None = None
    """Runs if a busy BMC refuses the first stop. It gets the node and the time before `begin`."""
    check: Callable[[Tx], object] | None = None
    """Runs before the gates, and raises if the reason for the sequence has gone."""
    boot: Boot | None = None
    """Set before switching on."""
    fallback: bool = False
    """A graceful shutdown may become a hard one."""


class PowerSequence:
    """One attempt's dealings with one node."""

    def __init__(self, run: Run[Any, PowerStep], node: str):
        self._run = run
        self._runtime = runtime = run.runtime
        self._timeout = runtime.settings.power_timeout_seconds
        with runtime.database.read() as tx:
            self.node = lookup.node(tx, node)
            self._clock = (tx.now, time.monotonic())
            run.cluster = self.node.cluster
            if self.node.maintenance and cancel.is_automatic(run.operation):
                raise Conflict(f"{node} is in maintenance", code="maintenance")
            self._target = runtime.drivers.target(tx, node, self.node.bmc)
        self._step = run.op.step
        self._has_tried = bool(self._step and self._step.since)
        """An earlier turn has tried the current request."""
        self._reading: PowerReading | None = None
        self._slot_until: float | None = None
        self._holds_slot = False

    @property
    def has_begun(self) -> bool:
        return self._step is not None

    @property
    def fell_back(self) -> bool:
        return self._step is not None and self._step.fell_back

    @property
    def level(self) -> Level | None:
        """The level that the BMC shows. None while it is changing."""
        if self._reading is None:
            self._reading = self._call(lambda driver: driver.read_power(self._target))
        return self._reading if self._reading in ("on", "off") else None

    def settled_level(self) -> Level:
        """Return the level, once nothing is about to change it. Raises Waiting until then."""
        level, coming = self.level, self._coming()
        if level is None or coming not in (None, level):
            self._await_change(coming or "on or off")
        return level

    @contextmanager
    def write(self, *, only_news: bool = False, interruptible: bool = True) -> Generator[Tx]:
        """Open a fenced transaction that first stores the latest reading."""
        with self._run.write(interruptible=interruptible) as tx:
            self.node = node = lookup.node(tx, self.node.name)
            if self._reading is not None:
                node_transitions.power_observed(
                    tx, node, self.level, self._now, only_news=only_news
                )
            if self._holds_slot:
                power_domains.settle_start(tx, node.name)
            yield tx
        self._holds_slot = False

    def reach(self, plan: PowerPlan) -> None:
        """Carry out the plan, or what an earlier attempt left of it. Raises Waiting until done."""
        step = self._step or PowerStep(requests=list(plan.requests))
        while step.requests:
            goal = LEVELS[step.requests[0]]
            level, coming = self.level, self._coming()
            if coming not in (None, goal, level):
                self._await_change(coming)
            if level == goal:
                step = PowerStep(requests=step.requests[1:], fell_back=step.fell_back)
                self._step = self._step and step
            elif self._is_overdue(step):
                step = self._fall_back(plan, step, self._timed_out(goal))
            elif self._should_send(step):
                try:
                    self._send(plan, step)
                except (Unsupported, _StillBusy) as error:
                    step = self._fall_back(plan, step, error)
            else:
                self._await_change(goal)

    def clean_up(self) -> None:
        """Undo our boot settings, so that the next tenant does not inherit them."""
        if self.node.boot_set or self.node.media_set:
            # Maintenance or a pause may have begun since the last write.
            with self.write(only_news=True):
                pass
        guard = self._run.guard
        if self.node.boot_set:
            self._call(lambda driver: driver.clear_boot(self._target, guard))
        if self.node.media_set:
            self._call(lambda driver: driver.eject_media(self._target, guard))

    # Gates

    def _pass_gates(
        self, tx: Tx, plan: PowerPlan, request: PowerRequest, *, take_slot: bool
    ) -> Wait | None:
        """Check the power limits and, before the first request, the guards of the machines."""
        domains = Domains(tx, self.node) if request == "on" else None
        if domains and not self.has_begun:
            domains.check_watts()
        if domains and (slot := domains.next_slot()):
            return Wait(slot[1], slot[0])
        if not self.has_begun:
            if plan.check:
                plan.check(tx)
            if request != "on":
                assert plan.stop, "a plan that stops the server must say what that means"
                if over := disruption.admit(tx, plan.stop):
                    return wait_for_budget(self._run, tx, over)
            plan.begin(tx)
        # The request must leave within one time-out, and may then take another to arrive.
        seconds = self._runtime.settings.bmc_request_seconds
        if domains and take_slot and domains.take_slot(2 * seconds):
            self._slot_until = time.monotonic() + seconds
        return None

    # Power

    def _should_send(self, step: PowerStep) -> bool:
        # Only cutting the power makes sense to a server that is between two levels.
        if self.level is None and step.requests[0] != "off":
            step.sending = False
            return False
        if step.since is None or step.sending:
            return True
        due_at = step.since + step.sends * self._timeout / SENDS
        return step.sends < SENDS and self._now >= due_at

    def _set_boot(self, plan: PowerPlan, step: PowerStep) -> None:
        """This can take minutes, so it comes before the power-on slot is taken."""
        boot = plan.boot
        with self.write(only_news=True) as tx:
            if wait := self._pass_gates(tx, plan, "on", take_slot=False):
                self._run.commit(tx, replace(wait, step=self._step))
            else:
                self._step = step
                self._run.save_step(tx, step)
                if boot:
                    node_transitions.boot_about_to_be_set(tx, self.node, boot)
        if wait:
            raise Waiting
        guard, target = self._run.guard, self._target
        try:
            if boot:
                self._ask(lambda driver: driver.set_boot(target, boot, guard))
            else:
                self._ask(lambda driver: driver.clear_boot(target, guard))
        except BmcBusy as busy:
            self._put_off(step, busy)
        step.boot_ready = True
        if step.sends == 0:
            step.since = None

    def _send(self, plan: PowerPlan, step: PowerStep) -> None:
        request = step.requests[0]
        if request == "on" and (plan.boot or self.node.boot_set) and not step.boot_ready:
            self._set_boot(plan, step)
        before = step.model_copy()
        undo = None if self.has_begun or request == "on" or step.fell_back else plan.undo
        busy_since = self._waiting_since(BUSY_BMC)
        with self.write(only_news=True) as tx:
            untouched, begun_at = self.node.model_copy(), tx.now
            if wait := self._pass_gates(tx, plan, request, take_slot=True):
                self._run.commit(tx, replace(wait, step=self._step))
            else:
                self._store_intent(tx, step)
        if wait:
            raise Waiting

        self._holds_slot = self._slot_until is not None
        self._reading = None
        try:
            self._ask(lambda driver: driver.request_power(self._target, request, self._guard))
        except BmcError as error:
            refused = isinstance(error, BmcBusy) or not error.retryable
            undo = undo if isinstance(error, BmcBusy) else None
            gives_back = refused and self._holds_slot
            self._holds_slot &= not refused
            # Not interruptible, or a cancel would leave the slot taken and the request in flight.
            with self.write(interruptible=False) as tx:
                if refused:
                    self._withdraw_intent(tx, untouched.in_flight, untouched.in_flight_until)
                if undo:
                    # Nothing has touched the server, so the next try passes the gates again.
                    self._step = None
                    operations.change(tx, self._run.operation, step=None)
                    undo(tx, untouched, begun_at)
                if gives_back:
                    power_domains.release_start(tx, self.node.name)
            if isinstance(error, BmcBusy):
                if undo:
                    self._await_bmc(error, busy_since)
                step.since, step.boot_ready = before.since, before.boot_ready
                self._put_off(step, error)
            raise
        finally:
            self._slot_until = None
        step.sending = False
        step.sends += 1

    def _guard(self) -> None:
        if self._slot_until is not None and time.monotonic() > self._slot_until:
            raise BmcBusy(f"{self.node.name}: its BMC was so slow that its power-on slot lapsed")
        self._run.guard()

    def _store_intent(self, tx: Tx, step: PowerStep) -> None:
        if step.sends == 0:
            step.since = self._now
        # A start that fails may use up a one-time boot setting, so each sending sets it anew.
        step.sending, step.boot_ready = True, False
        self._step = step
        self._run.save_step(tx, step)
        until = (step.since or self._now) + self._timeout
        node_transitions.request_stored(tx, self.node, step.requests[0], until)

    def _withdraw_intent(self, tx: Tx, earlier: PowerRequest | None, until: float | None) -> None:
        """Forget a request that was refused. An earlier one may still take effect."""
        if earlier and until:
            node_transitions.request_stored(tx, self.node, earlier, until)
        else:
            node_transitions.request_refused(tx, self.node)

    # A busy BMC

    def _put_off(self, step: PowerStep, busy: BmcBusy) -> NoReturn:
        """Wait to try a request again. Its time-out runs from its first try until it is taken."""
        step.sending, step.since = False, step.since or self._now
        self._await_bmc(busy, step.since)

    def _await_bmc(self, busy: BmcBusy, since: float, *, unread: bool = False) -> NoReturn:
        waited = self._now - since
        if waited >= self._timeout:
            if self._step and self._step.requests:
                with self.write() as tx:
                    self._run.save_step(tx, self._step)
            raise _StillBusy(f"{busy.message}; still so after {self._timeout:g} s")
        seconds = backoff_seconds(0.2, 5, at_least=waited / 3, jitter=0.2)
        seconds = min(max(seconds, busy.retry_after_seconds or 0), self._timeout - waited)
        with self.write() as tx:
            metrics.add_bmc_errors(tx, [busy.code])
            if unread and not self.node.silent:
                # Budgets and moves must know that the server's power is unknown.
                node_transitions.record_fault(tx, self.node, busy.cause)
                availability.announce_on_nodes(tx, [self.node.name])
            self._commit_wait(tx, BUSY_BMC, seconds, since)
        raise Waiting

    def _waiting_since(self, reason: str) -> float:
        """Return when a wait began. Before the first request, a BMC's two waits count as one."""
        operation = self._run.operation
        alike = () if self._has_tried else (BUSY_BMC, WaitReason.POWER_CHANGE)
        goes_on = operation.waiting_for in (reason, *alike)
        return (operation.waiting_since if goes_on else None) or self._now

    def _commit_wait(self, tx: Tx, reason: str, seconds: float, since: float) -> None:
        operations.change(tx, self._run.operation, waiting_for=str(reason), waiting_since=since)
        # After the last request the stored step stays, so that the next turn reads the power.
        step = self._step if self._step and self._step.requests else None
        self._run.commit(tx, Wait(reason, seconds, step))

    # Confirm

    def _coming(self) -> Level | None:
        """Return the level that an earlier request may yet bring."""
        live = self._now < (self.node.in_flight_until or 0)
        return LEVELS[self.node.in_flight] if live else None

    def _is_overdue(self, step: PowerStep) -> bool:
        # One that was never taken is judged when it is next tried, as long as it can be tried.
        if step.sending or (step.sends == 0 and self.level):
            return False
        return self._now > (step.since or self._now) + self._timeout

    def _fall_back(self, plan: PowerPlan, step: PowerStep, error: RackspreadError) -> PowerStep:
        if not plan.fallback or step.requests[0] != "soft-off":
            raise error
        hard = PowerStep(requests=["off", *step.requests[1:]], fell_back=True)
        self._step = self._step and hard
        return hard

    def _timed_out(self, goal: str | None) -> RackspreadError:
        hint = "; the operating system may be ignoring the request" if self._is_graceful else ""
        with self.write() as tx:
            if self._step:
                # The abort handler needs to know which level was missed.
                self._run.save_step(tx, self._step)
        return RackspreadError(
            f"{self.node.name}: wanted {goal}, but its BMC still shows {self._reading} "
            f"after {self._timeout:g} s{hint}",
            code="power_timeout",
        )

    def _await_change(self, goal: str | None) -> NoReturn:
        """Look again soon at first, and less often as the wait goes on."""
        reason: str = WaitReason.POWER_CHANGE
        if self._is_graceful:
            reason = "the operating system to shut down"
        sent_at = self._step.since if self._step else None
        since = sent_at or self._waiting_since(reason)
        waited = self._now - since
        if not sent_at and waited > self._timeout and self._coming() is None:
            raise self._timed_out(goal)
        longest = min(5, max(self._timeout - waited, 0.2))
        seconds = backoff_seconds(0.2, longest, at_least=waited / 3, jitter=0.2)
        with self.write() as tx:
            self._commit_wait(tx, reason, seconds, since)
        raise Waiting

    @property
    def _is_graceful(self) -> bool:
        return self._step is not None and self._step.requests[:1] == ["soft-off"]

    @property
    def _now(self) -> float:
        """The database's clock, without asking it again."""
        return self._clock[0] + time.monotonic() - self._clock[1]

    def _call(self, call: Callable[[Driver], Awaitable[T]]) -> T:
        """Call the driver. Raises Waiting while the BMC is busy."""
        try:
            return self._ask(call)
        except BmcBusy as busy:
            self._await_bmc(busy, self._waiting_since(BUSY_BMC), unread=self._reading is None)

    def _ask(self, call: Callable[[Driver], Awaitable[T]]) -> T:
        return self._runtime.drivers.call(self._target, call)
