"""Waits for a BMC that says it is busy, for the power time-out at most."""

from ...drivers.base import BmcBusy, BmcError
from ...models.backoff import backoff_seconds
from ...models.errors import RackspreadError
from ...models.states import WaitReason
from ...store import metrics
from ...store.db.transaction import Tx
from .attempt import Attempt
from .outcomes import Wait, waited_seconds


class StillBusy(RackspreadError):
    """The BMC was busy for a whole time-out. Another attempt would only begin that again."""

    code = BmcBusy.code


def wait_for_bmc(attempt: Attempt, tx: Tx, *refusals: BmcError) -> Wait | None:
    """Return the wait before the next try, or None once the time-out has passed."""
    waited = waited_seconds(attempt.operation, WaitReason.BUSY_BMC, tx.now)
    if (seconds := seconds_to_wait(attempt, waited, *refusals)) is None:
        return None
    metrics.add_bmc_errors(tx, [each.code for each in refusals])
    return Wait(WaitReason.BUSY_BMC, seconds)


def seconds_to_wait(attempt: Attempt, waited: float, *refusals: BmcError) -> float | None:
    """Return how long until the next try, or None once the time-out has passed."""
    if (left := attempt.runtime.settings.power_timeout_seconds - waited) <= 0:
        return None
    asked = [each.retry_after_seconds or 0 for each in refusals if isinstance(each, BmcBusy)]
    seconds = backoff_seconds(0.2, 5, at_least=waited / 3, jitter=0.2)
    return min(max([seconds, *asked]), left)


def still_busy(attempt: Attempt, refusal: BmcError) -> StillBusy:
    seconds = attempt.runtime.settings.power_timeout_seconds
    return StillBusy(f"{refusal.message}; still so after {seconds:g} s")
