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


class _Asked(Reply):
    """A stored request, without today's limits, which that of an earlier release may exceed."""

    action: PowerAction | None = None
    nodes: list[str] = []
    selector: dict[str, str | list[str]] = {}


def of_operation(tx: Tx, record: OperationRecord) -> Operation:
    return next(of_operations(tx, [record]))


def of_operations(tx: Tx, records: Sequence[OperationRecord]) -> Iterator[Operation]:
    """Read the totals of the operations' parts, and yield each view when it is asked for."""
    parents = [each for each in records if _consists_of_parts(each) or _may_be_outlived(each)]
    parts = operation_parts.count(tx, parents)
    return (_view(record, _if_telling(record, parts.get(record.id))) for record in records)


def _consists_of_parts(record: OperationRecord) -> bool:
    return record.kind.parts in ("children", "grandchildren")


def _may_be_outlived(record: OperationRecord) -> bool:
    return record.finished_at is not None and not isinstance(record.kind.lane, types.NodeLane)


def _if_telling(record: OperationRecord, parts: Parts | None) -> Parts | None:
    """Return the totals, unless the operation's own state says all that they do."""
    if parts is None or parts.open or _consists_of_parts(record):
        return parts
    return parts if record.kind.parts == "starts" and (parts.failed or parts.cancelled) else None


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
    if parts and _consists_of_parts(record):
        said = [parts.summary, _own_summary(record)]
    elif parts and record.kind.parts == "starts":
        said = [_own_summary(record), f"its servers: {parts.summary}"]
    else:
        said = [_own_summary(record), parts and f"{parts.open:,} still finishing"]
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
