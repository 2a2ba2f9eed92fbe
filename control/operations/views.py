"""Shows operations as people asked for them: in words, and with the totals of their parts."""

from collections.abc import Iterator, Sequence

from ...models import operation_types as types
from ...models.fields import Reply, Selector, values_of
from ...models.operations import Operation, Parts, Progress, moment, tally
from ...models.placement import SetPlan
from ...models.records import OperationRecord
from ...models.requests import PowerAction
from ...store import operation_parts
from ...store.db.transaction import Tx
from ...store.operations import Op
from .. import lookup

_POWER_VERBS: dict[PowerAction, str] = {
    "on": "Power on",
    "off": "Power off",
    "reboot": "Power-cycle",
    "soft-off": "Shut down",
    "soft-reboot": "Restart",
}
_WITH_PARTS = (
    *(types.POWER_MANY, types.OUTAGE, types.END_OUTAGE),
    *(types.DRAIN, types.EVACUATE, types.REBALANCE, types.COMPACT),
)
"""Each part of these is the work on one server or machine. A rollout has its `progress`."""


class _Asked(Reply):
    """A stored request, without today's limits, which that of an earlier release may exceed."""

    action: PowerAction | None = None
    nodes: list[str] = []
    selector: dict[str, str | list[str]] = {}


def of_operation(tx: Tx, record: OperationRecord) -> Operation:
    parts = _count(tx, [record] if record.kind in _WITH_PARTS else [], deep=False)
    return _view(record, parts.get(record.id))


def of_operations(tx: Tx, records: Sequence[OperationRecord]) -> Iterator[Operation]:
    """For a list. It also totals the parts that outlive an operation, such as its starts."""
    parents = [each for each in records if each.kind in _WITH_PARTS or _may_be_outlived(each)]
    parts = _count(tx, parents, deep=True)
    return (_view(record, _if_telling(record, parts.get(record.id))) for record in records)


def _count(tx: Tx, records: Sequence[OperationRecord], *, deep: bool) -> dict[str, Parts]:
    """A drain has one child for each cluster, so its parts are the moves beneath those."""
    drains = [each.id for each in records if each.kind is types.DRAIN]
    others = [each.id for each in records if each.kind is not types.DRAIN]
    parts = operation_parts.count(tx, others, deep=deep) if others else {}
    return parts | (operation_parts.count_grandchildren(tx, drains) if drains else {})


def _may_be_outlived(record: OperationRecord) -> bool:
    return record.finished_at is not None and not isinstance(record.kind.lane, types.NodeLane)


def _if_telling(record: OperationRecord, parts: Parts | None) -> Parts | None:
    """Return the totals, unless the operation's own state says all that they do."""
    if parts is None or record.kind in _WITH_PARTS:
        return parts
    not_started = record.kind is types.PLACE and (parts.failed or parts.cancelled)
    return parts if parts.open or not_started else None


def _view(record: OperationRecord, parts: Parts | None) -> Operation:
    shown = {
        "created_at": moment(record.created_at),
        "finished_at": record.finished_at and moment(record.finished_at),
        "warnings": record.warnings or [],
        "title": _title(record),
        "summary": _summary(record, parts),
        "parts": parts,
    }
    return Operation.model_validate({**vars(record), **shown})


def _title(record: OperationRecord) -> str:
    verb, target = record.type.replace("-", " ").capitalize(), record.target
    if not record.args:  # A task that was refused has none.
        return f"{verb} {target}"
    if record.kind in (types.POWER, types.POWER_MANY, types.DRAIN):
        asked = _Asked.model_validate(record.args)
        verb = _POWER_VERBS[asked.action] if asked.action else verb
        target = _domains(asked.selector) if asked.selector and not asked.nodes else target
    elif record.kind is types.ROLLOUT:
        verb = f"Roll a {Op(types.ROLLOUT, record).args.action} over"
    elif record.kind is types.OUTAGE:
        verb = "Start outage"
    return f"{verb} {target}"


def _domains(selector: Selector) -> str:
    return "; ".join(f"{key} {lookup.listed(values_of(v))}" for key, v in selector.items())


def _summary(record: OperationRecord, parts: Parts | None) -> str | None:
    if parts and record.kind in _WITH_PARTS:
        said = [parts.summary, _own_summary(record)]
    else:
        noun = "servers" if record.kind is types.PLACE else "parts"
        said = [_own_summary(record), parts and f"its {noun}: {parts.summary}"]
    return "; ".join(filter(None, said)) or None


def _own_summary(record: OperationRecord) -> str | None:
    if record.progress:
        progress = Progress.model_validate(record.progress)
        if record.finished_at is None:
            return progress.summary
        cut_short = {"begun": progress.in_progress, "not begun": progress.waiting}
        return tally({"done": progress.done, **cut_short, "skipped": progress.skipped})
    if record.kind is types.POWER and record.result and record.result.get("skipped"):
        return "skipped, since it is off"
    if record.kind is types.OUTAGE and (left_on := Op(types.OUTAGE, record).args.left_on):
        return f"{len(left_on):,} left on, so do not cut the power"
    if record.kind is types.PLACE and record.result and record.state == "failed":
        plan = SetPlan.model_validate(record.result)
        return tally({"placed": sum(plan.placements.values()), "pending": plan.pending})
    return None
