"""Places and ends holds. A node is in maintenance for as long as it has one."""

from collections.abc import Iterable, Sequence

from ...config.settings import Settings
from ...models.change_log import ObjectChange
from ...models.errors import Cause
from ...models.field_changes import field_changes
from ...models.fields import values_of
from ...models.records import NodeRecord
from ...models.requests import Applied, ItemResult, Maintenance
from ...models.states import Hold
from ...store.db.transaction import Tx
from .. import availability, change_log, lookup
from ..operations import cancel, triggers
from . import transitions

BEGAN = Cause(code="maintenance", message="the node was put in maintenance")
_HOLDS_LISTED = 100


def request(tx: Tx, settings: Settings, asked: Maintenance) -> Applied:
    chosen = lookup.locked_nodes(tx, asked)
    selector = {key: sorted(set(values_of(v))) for key, v in asked.selector.items()} or None
    warnings: list[str] = []
    before = {node.name: _logged_fields(node) for node in chosen}
    if asked.enabled:
        changed = [node for node in chosen if not _is_held_alike(node, asked.reason, selector)]
        for node in changed:
            transitions.hold_placed(tx, node, asked.reason, selector)
        cancel_work(tx, [node.name for node in chosen])
    else:
        ending = _holds_to_end(chosen, selector)
        changed = [node for node, _ in ending]
        for node, holds in ending:
            transitions.holds_ended(tx, node, holds)
        warnings = describe("ended", ending) + describe(
            "kept", [(n, n.current_holds) for n in chosen]
        )
        if settings.power_audit_seconds:
            triggers.survey(tx, [n.name for n in changed if n.credential and not n.maintenance])
    edits = ((n.name, field_changes(before[n.name], _logged_fields(n))) for n in changed)
    change_log.record(tx, (ObjectChange("Node", name, fields) for name, fields in edits))
    names = {node.name for node in changed}
    availability.announce_on_nodes(tx, names)
    for cluster in sorted({node.cluster for node in chosen}):
        triggers.wake_if_in_use(tx, cluster)
    items = [
        ItemResult(kind="Node", name=n.name, result="updated" if n.name in names else "unchanged")
        for n in chosen
    ]
    return Applied(items=items, warnings=warnings, operations=[])


def _logged_fields(node: NodeRecord) -> dict[str, object]:
    holds = [{"by": hold["by"], "reason": hold["reason"]} for hold in node.holds or ()]
    return {"maintenance": node.maintenance, "holds": holds}


def cancel_work(tx: Tx, nodes: Sequence[str]) -> None:
    """Cancel automation on nodes that are now in maintenance, and starts that were put off."""
    cancel.cancel_automation(tx, nodes, BEGAN)
    cancel_put_off_starts(tx, nodes)


def cancel_put_off_starts(tx: Tx, nodes: Sequence[str]) -> None:
    cancel.cancel_deferred_starts(tx, nodes, BEGAN)
    cancel.cancel_delayed_power(tx, nodes, BEGAN, only_starts=True)


def describe(verb: str, holds: Iterable[tuple[NodeRecord, Sequence[Hold]]]) -> list[str]:
    """Return a line for each distinct hold, naming its nodes."""
    alike: dict[tuple[str | None, str | None], list[str]] = {}
    for node, found in holds:
        for hold in found:
            alike.setdefault((hold.by, hold.reason), []).append(node.name)
    lines = [
        f"{verb} the hold by {by or 'Rackspread'} on {lookup.listed(names)}"
        + (f": {reason}" if reason else "")
        for (by, reason), names in alike.items()
    ]
    if len(lines) > _HOLDS_LISTED:
        lines[_HOLDS_LISTED:] = [f"{verb} {len(lines) - _HOLDS_LISTED} more holds"]
    return lines


def _is_held_alike(
    node: NodeRecord, reason: str | None, selector: dict[str, list[str]] | None
) -> bool:
    alike = (h for h in node.current_holds if h.source == "request" and h.selector == selector)
    return any(reason in (None, hold.reason) for hold in alike)


def _holds_to_end(
    chosen: Sequence[NodeRecord], selector: dict[str, list[str]] | None
) -> list[tuple[NodeRecord, list[Hold]]]:
    """Return the holds that this selector placed or, if it placed none, all of the nodes' holds."""
    every = [(node, node.current_holds) for node in chosen if node.maintenance]
    own = [
        (node, [h for h in holds if selector and h.selector == selector]) for node, holds in every
    ]
    return [each for each in own if each[1]] or every
