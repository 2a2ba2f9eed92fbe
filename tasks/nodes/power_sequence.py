"""Takes one server through some power levels, in steps that any worker can resume.

1. Gates: power limits and, before a stop, the machines' budgets and then their hooks.
2. Power: set the boot, take a power-on slot, store the intent, and send a request for a level.
3. Confirm: wait until the BMC shows that level, sending again or falling back if it does not.
4. Clean-up: undo our boot settings, if the server is being freed.

A BMC that is busy at any step is waited for, up to the power time-out, and costs no attempt.

A successor reads the server, and at worst sends again something that is harmless to send twice.
"""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn, TypeVar

from ...control import availability, disruption
from ...control.disruption import Stop, StopReason
from ...control.machines import boots
from ...control.nodes import transitions as node_transitions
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
from ..engine import watch
from ..engine.budget_wait import wait_for_budget
from ..engine.busy_wait import StillBusy, seconds_to_wait, still_busy
from ..engine.hook_wait import wait_for_hooks
from ..engine.node_run import NodeRun
from ..engine.outcomes import Wait, Waiting

T = TypeVar("T")

SENDS = 3
"""A request that has no effect is sent this often in all, spread over the time-out."""


@dataclass(frozen=True, kw_only=True)
class PowerPlan:
    requests: Sequence[PowerRequest]
    stop: StopReason | None
    """What taking the server down means for its machines. None if no request does that."""
    force: bool = False
    action: str = ""
    """What hooks are told that the stop is for."""
    begin: Callable[[Tx], None]
    """Runs once the gates are passed, in the transaction that stores the first intent."""
    undo: Callable[[Tx, NodeRecord, float], None] | None = None
    """Runs if the BMC refuses the first stop. It gets the node and the time before `begin`."""
    check: Callable[[Tx], object] | None = None
    """Runs before the gates, and raises if the reason for the sequence has gone."""
    boot: Boot | None = None
    """Set before switching on."""
    fallback: bool = False
    """A graceful shutdown may become a hard one."""

    def falls_back_from(self, request: PowerRequest) -> bool:
        return self.fallback and request == "soft-off"


class _Intent(NamedTuple):
    """A request that is stored, and about to be sent."""

    step: PowerStep
    node_before: NodeRecord
    stored_at: float
    slot_until: float | None
    """The request must leave by then, if it has taken a power-on slot."""


class PowerSequence:
    """One turn's dealings with one node."""

    def __init__(self, run: NodeRun[Any, PowerStep]):
        self._run = run
        self._timeout = run.runtime.settings.power_timeout_seconds
        if run.node.maintenance and cancel.is_automatic(run.operation):
            raise Conflict(f"{run.node.name} is in maintenance", code="maintenance")
        self._target = run.target
        self._step = run.op.step
        self._has_tried = bool(self._step and self._step.since)
        """An earlier turn has tried the current request."""
        self._reading: PowerReading | None = None
        self._holds_slot = False
        self._started_from: Boot | None = None

    @property
    def has_begun(self) -> bool:
        return self._step is not None

    @property
    def fell_back(self) -> bool:
        return self._step is not None and self._step.fell_back

    @property
    def level(self) -> Level | None:
        """The level of the latest reading. None while the power is changing."""
        return self._reading if self._reading in ("on", "off") else None

    async def read(self) -> Level | None:
        """Return the level that the BMC shows, asking it unless this turn knows."""
        if self._reading is None:
            seen, self._run.last_look = self._run.last_look, None
            try:
                if isinstance(seen, BmcError):
                    raise seen
                self._reading = seen or await self._run.runtime.drivers.read_power(self._target)
            except BmcBusy as busy:
                await self._await_bmc(busy, self._waiting_since(WaitReason.BUSY_BMC), unread=True)
        return self.level

    async def settled_level(self) -> Level:
        """Return the level, once nothing is about to change it. Raises Waiting until then."""
        level, coming = await self.read(), self._coming()
        if level is None or coming not in (None, level):
            await self._await_change(coming or "on or off")
        return level

    async def write(
        self, change: Callable[[Tx], T], *, only_news: bool = False, **options: bool
    ) -> T:
        """Store the latest reading and a change. The options are those of `NodeRun.transact`."""
        run = self._run

        def with_reading(tx: Tx) -> T:
            if self._reading is not None:
                node_transitions.power_observed(
                    tx, run.node, self.level, run.now, only_news=only_news
                )
            if self._holds_slot and run.domains:
                # Now, or it would also settle the slot that this change may take.
                power_domains.settle_starts(tx, [run.node.name])
            elif self._holds_slot:
                tx.gather(power_domains.settle_starts, [run.node.name])
            if self._started_from:
                boots.switching_on(tx, run.node, run.claims, self._started_from, run.op.id)
            return change(tx)

        result = await run.transact(with_reading, **options)
        self._holds_slot = False
        return result

    async def reach(self, plan: PowerPlan) -> None:
        """Carry out the plan, or what an earlier attempt left of it. Raises Waiting until done."""
        step = self._step or PowerStep(requests=list(plan.requests))
        while step.requests:
            goal = LEVELS[step.requests[0]]
            level, coming = await self.read(), self._coming()
            if coming not in (None, goal, level):
                await self._await_change(coming)
            if level == goal:
                step = PowerStep(requests=step.requests[1:], fell_back=step.fell_back)
                self._step = step if self.has_begun else None
            elif self._is_overdue(step):
                step = self._fall_back(plan, step, await self._timed_out(goal))
            elif self._should_send(step):
                try:
                    await self._send(plan, step)
                except (Unsupported, StillBusy) as error:
                    step = self._fall_back(plan, step, error)
            else:
                await self._await_change(goal)
        if self.has_begun and self.level == "on":
            self._started_from = plan.boot

    async def clean_up(self) -> None:
        """Undo our boot settings, so that the next tenant does not inherit them."""
        run, target = self._run, self._target
        if run.node.boot_set or run.node.media_set:
            # Maintenance or a pause may have begun since the last write.
            await self.write(lambda _: None, only_news=True)
        try:
            if run.node.boot_set:
                await self._ask(lambda driver: driver.clear_boot(target, run.guard))
            if run.node.media_set:
                await self._ask(lambda driver: driver.eject_media(target, run.guard))
        except BmcBusy as busy:
            await self._await_bmc(busy, self._waiting_since(WaitReason.BUSY_BMC))

    # Gates

    async def _pass_gates(
        self, plan: PowerPlan, request: PowerRequest, then: Callable[[Tx, NodeRecord], T]
    ) -> T:
        """Pass the gates and run `then`, which gets the node as it was. Raises Waiting if shut."""
        run = self._run

        def gated(tx: Tx) -> T | Wait:
            before = run.node.model_copy()
            if wait := self._shut_gate(tx, plan, request):
                run.commit(tx, replace(wait, step=self._step))
                return wait
            if not self.has_begun:
                plan.begin(tx)
            return then(tx, before)

        result = await self.write(gated, only_news=True, powers_on=request == "on")
        if isinstance(result, Wait):
            raise Waiting
        return result

    def _shut_gate(self, tx: Tx, plan: PowerPlan, request: PowerRequest) -> Wait | None:
        """Check the power limits and, before the first request, the guards of the machines."""
        run = self._run
        if run.domains and not self.has_begun:
            run.domains.check_watts()
        if run.domains and (slot := run.domains.next_slot(run.operation)):
            return Wait(slot[1], slot[0])
        if self.has_begun:
            return None
        if plan.check:
            plan.check(tx)
        if request == "on":
            return None
        assert plan.stop, "a plan that stops the server must say what that means"
        if over := disruption.admit(tx, stop := Stop(plan.stop, run.claims, plan.force)):
            return wait_for_budget(run, tx, over)
        if not stop.asks_hooks:
            return None
        limit = run.runtime.settings.disruption_wait_seconds
        return wait_for_hooks(tx, run.operation, run.claims, plan.action, most_seconds=limit)

    # Power

    def _should_send(self, step: PowerStep) -> bool:
        # Only cutting the power makes sense to a server that is between two levels.
        if self.level is None and step.requests[0] != "off":
            step.sending = False
            return False
        if step.since is None or step.sending:
            return True
        return step.sends < SENDS and self._run.now >= self._next_send(step.since, step.sends)

    def _next_send(self, since: float, sends: int) -> float:
        return since + sends * self._timeout / SENDS

    async def _set_boot(self, plan: PowerPlan, step: PowerStep) -> None:
        """This can take minutes, so it comes before the power-on slot is taken."""
        run, target, boot = self._run, self._target, plan.boot

        def announce(tx: Tx, _: NodeRecord) -> None:
            run.save_step(tx, step)
            if boot:
                node_transitions.boot_about_to_be_set(tx, run.node, boot)

        await self._pass_gates(plan, "on", announce)
        self._step = step
        try:
            if boot:
                await self._ask(lambda driver: driver.set_boot(target, boot.override, run.guard))
            else:
                await self._ask(lambda driver: driver.clear_boot(target, run.guard))
        except BmcBusy as busy:
            await self._put_off(step, busy)
        step.boot_ready = True
        if step.sends == 0:
            step.since = None

    async def _send(self, plan: PowerPlan, step: PowerStep) -> None:
        run, request = self._run, step.requests[0]
        if request == "on" and (plan.boot or run.node.boot_set) and not step.boot_ready:
            await self._set_boot(plan, step)
        before = step.model_copy()
        undo = None if self.has_begun or request == "on" or step.fell_back else plan.undo
        busy_since = self._waiting_since(WaitReason.BUSY_BMC)
        intent = await self._pass_gates(
            plan, request, lambda tx, node: self._store(tx, plan, step, node)
        )
        vars(step).update(vars(intent.step))
        self._step, self._reading, self._holds_slot = step, None, intent.slot_until is not None

        def guard() -> None:
            if intent.slot_until is not None and time.monotonic() > intent.slot_until:
                raise BmcBusy(f"{run.node.name}: its BMC was so slow that its power-on slot lapsed")
            run.guard()

        try:
            await self._ask(lambda driver: driver.request_power(self._target, request, guard))
        except BmcBusy as busy:
            await self._withdraw(intent, undo)
            if undo:
                await self._await_bmc(busy, busy_since)
            step.since, step.boot_ready = before.since, before.boot_ready
            await self._put_off(step, busy)
        except BmcError as error:
            if error.retryable:
                # The request may have arrived, so the intent and the slot stand.
                await self.write(lambda _: None, interruptible=False)
            else:
                # A hard stop in its place must pass the gates, which may have shut meanwhile.
                falls_back = isinstance(error, Unsupported) and plan.falls_back_from(request)
                await self._withdraw(intent, undo if falls_back else None)
            raise
        step.sending = False
        step.sends += 1

    def _store(self, tx: Tx, plan: PowerPlan, step: PowerStep, node_before: NodeRecord) -> _Intent:
        run = self._run
        # The request must leave within one time-out, and may then take another to arrive.
        seconds = run.runtime.settings.bmc_request_seconds
        has_slot = run.domains and run.domains.take_slot(2 * seconds)
        since = step.since if step.sends else run.now
        # A start that fails may use up a one-time boot setting, so each sending sets it anew.
        stored = step.model_copy(update={"since": since, "sending": True, "boot_ready": False})
        run.save_step(tx, stored)
        until = (since or run.now) + self._timeout
        node_transitions.request_stored(tx, run.node, step.requests[0], until)
        if step.requests[0] == "on":
            boots.switching_on(tx, run.node, run.claims, plan.boot, run.op.id)
        slot_until = time.monotonic() + seconds if has_slot else None
        return _Intent(stored, node_before, tx.now, slot_until)

    async def _withdraw(
        self, intent: _Intent, undo: Callable[[Tx, NodeRecord, float], None] | None
    ) -> None:
        """Forget a request that was refused. An earlier one may still take effect."""
        run, before = self._run, intent.node_before

        def withdraw(tx: Tx) -> None:
            if before.in_flight and before.in_flight_until:
                node_transitions.request_stored(
                    tx, run.node, before.in_flight, before.in_flight_until
                )
            else:
                node_transitions.request_refused(tx, run.node)
            if undo:
                # Nothing has touched the server, so the next try passes the gates again.
                operations.change(tx, run.operation, step=None)
                undo(tx, before, intent.stored_at)
            if intent.slot_until is not None:
                power_domains.release_start(tx, run.node.name)

        self._holds_slot = False
        # Not interruptible, or a cancel would leave the slot taken and the request in flight.
        await self.write(withdraw, interruptible=False, lock_cluster=undo is not None)
        self._step = None if undo else self._step

    # A busy BMC

    async def _put_off(self, step: PowerStep, busy: BmcBusy) -> NoReturn:
        """Wait to try a request again. Its time-out runs from its first try until it is taken."""
        step.sending, step.since = False, step.since or self._run.now
        await self._await_bmc(busy, step.since)

    async def _await_bmc(self, busy: BmcBusy, since: float, *, unread: bool = False) -> NoReturn:
        run, step = self._run, self._step
        if (seconds := seconds_to_wait(run, run.now - since, busy)) is None:
            if step and step.requests:
                await self.write(lambda tx: run.save_step(tx, step))
            raise still_busy(run, busy)

        def wait(tx: Tx) -> None:
            tx.gather(metrics.add_bmc_errors, [busy.code])
            if unread and not run.node.silent:
                # Budgets and moves must know that the server's power is unknown.
                node_transitions.record_fault(tx, run.node, busy.cause)
                tx.gather(availability.announce_on_nodes, [run.node.name])
            self._commit_wait(tx, WaitReason.BUSY_BMC, seconds, since)

        await self.write(wait)
        raise Waiting

    def _waiting_since(self, reason: str) -> float:
        """Return when a wait began. Before the first request, a BMC's two waits count as one."""
        operation = self._run.operation
        alike = () if self._has_tried else (WaitReason.BUSY_BMC, WaitReason.POWER_CHANGE)
        goes_on = operation.waiting_for in (reason, *alike)
        return (operation.waiting_since if goes_on else None) or self._run.now

    def _commit_wait(self, tx: Tx, reason: str, seconds: float, since: float) -> None:
        operations.change(tx, self._run.operation, waiting_for=str(reason), waiting_since=since)
        # After the last request the stored step stays, so that the next turn reads the power.
        step = self._step if self._step and self._step.requests else None
        self._run.commit(tx, Wait(reason, seconds, step))

    # Confirm

    def _coming(self) -> Level | None:
        """Return the level that an earlier request may yet bring."""
        node = self._run.node
        return LEVELS[node.in_flight] if self._run.now < (node.in_flight_until or 0) else None

    def _is_overdue(self, step: PowerStep) -> bool:
        # One that was never taken is judged when it is next tried, as long as it can be tried.
        if step.sending or (step.sends == 0 and self.level):
            return False
        return self._run.now > (step.since or self._run.now) + self._timeout

    def _fall_back(self, plan: PowerPlan, step: PowerStep, error: RackspreadError) -> PowerStep:
        if not plan.falls_back_from(step.requests[0]):
            raise error
        hard = PowerStep(requests=["off", *step.requests[1:]], fell_back=True)
        self._step = hard if self.has_begun else None
        return hard

    async def _timed_out(self, goal: str | None) -> RackspreadError:
        hint = "; the operating system may be ignoring the request" if self._is_graceful else ""
        run, step = self._run, self._step
        # The abort handler needs to know which level was missed.
        await self.write(lambda tx: step and run.save_step(tx, step))
        return RackspreadError(
            f"{run.node.name}: wanted {goal}, but its BMC still shows {self._reading} "
            f"after {self._timeout:g} s{hint}",
            code="power_timeout",
        )

    async def _await_change(self, goal: str | None) -> NoReturn:
        """Store the wait, and have the BMC watched until it changes or there is more to do."""
        run = self._run
        reason = WaitReason.SHUTDOWN if self._is_graceful else WaitReason.POWER_CHANGE
        sent_at = self._step.since if self._step else None
        since = sent_at or self._waiting_since(reason)
        waited = run.now - since
        if not sent_at and waited > self._timeout and self._coming() is None:
            raise await self._timed_out(goal)
        seconds = self._until_next_step(since)
        if run.may_watch:
            watching = watch.Watch(self._target, self.level, waited, seconds)
            # If the worker dies, the end of its lease makes the operation due sooner.
            seconds += run.runtime.settings.lease_seconds
        else:
            watching = None
            seconds = backoff_seconds(0.2, min(5, seconds), at_least=waited / 3, jitter=0.2)
        await self.write(
            lambda tx: self._commit_wait(tx, reason, seconds, since), keep_lease=run.may_watch
        )
        run.watch = watching
        raise Waiting

    def _until_next_step(self, since: float) -> float:
        """Return the seconds until a request is to be sent again, or a time-out ends."""
        moments = [self._next_send(since, sends) for sends in range(1, SENDS + 1)]
        moments.append(self._run.node.in_flight_until or 0)
        coming = [left for moment in moments if (left := moment - self._run.now) > 0]
        return min(min(coming, default=0.2) + 0.01, watch.LONGEST_SECONDS)

    @property
    def _is_graceful(self) -> bool:
        return self._step is not None and self._step.requests[:1] == ["soft-off"]

    async def _ask(self, call: Callable[[Driver], Awaitable[T]]) -> T:
        return await self._run.runtime.drivers.ask(self._target, call)
