"""Keeps a set that must shrink out of a planning round until its hooks have agreed."""

from collections.abc import Sequence

from ...control import hooks, lookup
from ...control.machines import sets
from ...control.placement import order
from ...control.snapshot_cache import ClusterCache
from ...models.errors import Conflict
from ...models.records import OperationRecord, SetRecord
from ...store import hook_calls, operations
from ..engine import outcomes
from ..engine.attempt import Attempt
from ..engine.hook_wait import wait_for_hooks
from ..engine.outcomes import Failed
from .propose import QUICK_SOLVER_SECONDS


def past_hooks(attempt: Attempt, cache: ClusterCache, agenda: list[SetRecord]) -> list[SetRecord]:
    """Return the sets that may be planned now. The operations of the others wait, or have failed.

    One whose hooks have agreed has those machines in its `remove`, so that it removes no others.
    """
    allowed: list[SetRecord] = []
    for record in agenda:
        if not (record.hooks or record.removal_hooks):
            allowed.append(record)
            continue
        if attempt.released:
            break
        asked = [o for o in attempt.held if o.kind in order.OF_A_SET and o.target == record.name]
        if not (record.hooks_for_removal and cache.snapshot.must_shrink(record.name)):
            allowed.append(record)
            if asked and not cache.snapshot.must_shrink(record.name):
                _call_off(attempt, record)
        elif not asked:
            with attempt.write() as tx:
                sets.ensure_placement(tx, record.name)
        elif agreed := _ask(attempt, cache, record, asked):
            allowed.append(agreed)
    return allowed


def _call_off(attempt: Attempt, record: SetRecord) -> None:
    """Abort the stops that were asked for before the set was made to keep its machines."""
    with attempt.runtime.database.read() as tx:
        if not hooks.of_release(tx, record.name):
            return
    with attempt.write() as tx:
        if sets.is_as_planned(record, lookup.machine_set(tx, record.name)):
            begun = hooks.of_release(tx, record.name)
            operations.wake(tx, {call.operation for call in begun if call.operation})
            hook_calls.abort(tx, begun)


def _ask(
    attempt: Attempt, cache: ClusterCache, record: SetRecord, asked: Sequence[OperationRecord]
) -> SetRecord | None:
    with attempt.runtime.database.read() as tx:
        begun = [call.machine for call in hooks.of_release(tx, record.name)]
    cache.bring_up_to_date(attempt.runtime.database)
    # Those that are half drained go before any that the rules would choose now.
    preferring = record.model_copy(update={"remove": [*(record.remove or ()), *begun]})
    going = order.decide_for(cache.snapshot, preferring, QUICK_SOLVER_SECONDS).remove
    with attempt.write() as tx:
        if not sets.is_as_planned(record, lookup.machine_set(tx, record.name)):
            return None  # Its operations stay due.
        staying = (c for c in hooks.of_release(tx, record.name) if c.machine not in going)
        hook_calls.abort(tx, staying)
        held = hooks.to_be_asked(tx, going)
        try:
            wait = wait_for_hooks(tx, asked[-1], held, hooks.RELEASE, record.hooks_for_removal)
        except Conflict as refusal:
            for operation in asked:
                outcomes.store(tx, operation, Failed(refusal.cause))
            sets.removal_refused(tx, record, refusal.cause)
            return None
        if wait:
            for operation in asked:
                outcomes.store(tx, operation, wait)
            return None
    return record.model_copy(update={"remove": going})
