"""Waits for a BMC that says it is busy, for the power time-out at most."""

from ...drivers.base import BmcBusy, BmcError
from ...models.backoff import backoff_seconds
from ...models.errors import RackspreadError
from ...models.states import WaitReason
from ...store import metrics
from ...store.db.transaction import Tx
from .attempt import Attempt
from .outcomes import Wait, waited_seconds


def wait_for_bmc(attempt: Attempt, tx: Tx, *refusals: BmcError) -> Wait | None:
    """Return the wait before the next try, or None once the time-out has passed."""
    waited = waited_seconds(attempt.operation, WaitReason.BUSY_BMC, tx.now)
    left = attempt.runtime.settings.power_timeout_seconds - waited
    if left <= 0:
        return None
    metrics.add_bmc_errors(tx, [each.code for each in refusals])
    asked = [each.retry_after_seconds or 0 for each in refusals if isinstance(each, BmcBusy)]
    seconds = backoff_seconds(0.2, 5, at_least=waited / 3, jitter=0.2)
    return Wait(WaitReason.BUSY_BMC, min(max([seconds, *asked]), left))


def still_busy(attempt: Attempt, refusal: BmcError) -> RackspreadError:
    """Return the error for a wait that ran out. Another attempt would only begin it again."""
    seconds = attempt.runtime.settings.power_timeout_seconds
    return RackspreadError(f"{refusal.message}; still so after {seconds:g} s", code=BmcBusy.code)
