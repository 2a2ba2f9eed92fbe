"""Puts nodes in maintenance, and takes them out."""

from collections.abc import Iterable

from ...models.errors import Cause
from ...models.requests import Applied, ItemResult, Maintenance
from ...store.db.transaction import Tx
from .. import lookup
from ..operations import cancel, triggers
from . import transitions


def request(tx: Tx, asked: Maintenance) -> Applied:
    chosen = lookup.locked_nodes(tx, asked)
    items: list[ItemResult] = []
    for node in chosen:
        before = (node.maintenance, node.maintenance_reason)
        if asked.enabled:
            transitions.enter_maintenance(tx, node, asked.reason)
        elif node.maintenance:
            transitions.leave_maintenance(tx, node)
        same = before == (node.maintenance, node.maintenance_reason)
        items.append(
            ItemResult(kind="Node", name=node.name, result="unchanged" if same else "updated")
        )
    if asked.enabled:
        cancel_automation(tx, (node.name for node in chosen))
    for cluster in sorted({node.cluster for node in chosen}):
        triggers.wake_if_in_use(tx, cluster)
    return Applied(items=items, warnings=[], operations=[])


def cancel_automation(tx: Tx, nodes: Iterable[str]) -> None:
    why = Cause(code="maintenance", message="the node was put in maintenance")
    cancel.cancel_automation(tx, nodes, why)
