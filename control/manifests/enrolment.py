"""Stores Node manifests. Nothing here touches a server."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from ...models.manifests import Node
from ...models.parsing import flaw_in
from ...models.records import NodeRecord
from ...store import claims, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import node_lane
from .. import availability
from ..node_groups import membership
from ..nodes import maintenance
from ..nodes import transitions as node_transitions
from ..operations import cancel
from .edits import Edits


class _Edit(NamedTuple):
    place: int
    old: Node
    new: Node
    record: NodeRecord
    row: dict[str, Any]

    @property
    def changes_system(self) -> bool:
        return (self.old.bmc and self.old.bmc.system) != (self.new.bmc and self.new.bmc.system)


def save_nodes(tx: Tx, items: list[tuple[int, Node]], held: Collection[str], edits: Edits) -> None:
    """Store the nodes. `held` names those whose manifests themselves say `maintenance: true`."""
    stored = nodes.get_many(tx, (item.name for _, item in items))
    added: list[dict[str, Any]] = []
    edited: list[_Edit] = []
    touched: defaultdict[str, list[str]] = defaultdict(list)
    for index, item in items:
        row, record = nodes.row_of(item), stored.get(item.name)
        if not edits.compare(index, record and nodes.as_row(record, row), row):
            continue
        touched[item.cluster].append(item.name)
        if (record and record.bmc) != item.bmc and tx.actor:
            # Whoever chooses the address chooses who is sent the password.
            verb = "setting" if item.bmc else "removing"
            tx.actor.require("admin", f"{verb} the bmc of {item.name}")
        back_in_use = record and record.maintenance and not item.maintenance
        if item.bmc and (record is None or record.bmc != item.bmc or back_in_use):
            edits.to_survey.add(item.name)
        if record is None:
            added.append(row)
        else:
            touched[record.cluster].append(item.name)
            edited.append(_Edit(index, record.manifest, item, record, row))

    _check_not_in_use(tx, edited, edits)
    if edits.conflicts:
        return
    back = (each.record for each in edited if each.old.maintenance > each.new.maintenance)
    by_hand = ((n, [h for h in n.current_holds if h.source != "manifest"]) for n in back)
    edits.warnings += maintenance.describe("ended", by_hand)
    node_transitions.manifests_applied(tx, added, [(each.record, each.row) for each in edited])
    for name in stored.keys() & held:
        node_transitions.held_by_manifest(tx, stored[name])
    for cluster, names in touched.items():
        tx.touch(cluster, "Node", names)
        edits.clusters.add(cluster)
    for _, old, new, record, _ in edited:
        if old.spare and (old.cluster != new.cluster or not new.spare):
            membership.drop(tx, record)
    _cancel_operations(tx, edited)
    availability.announce_on_nodes(tx, (each.new.name for each in edited))


def _check_not_in_use(tx: Tx, edited: list[_Edit], edits: Edits) -> None:
    guarded: list[tuple[int, Node, str, str]] = []
    for each in edited:
        if each.old.cluster != each.new.cluster:
            guarded.append((each.place, each.new, "cluster", ""))
        elif each.changes_system and not (each.old.maintenance or each.new.maintenance):
            guarded.append((each.place, each.new, "bmc.address", "; put it in maintenance first"))
    names = [item.name for _, item, _, _ in guarded]
    uses = dict.fromkeys(operations.busy_nodes(tx, names), "has an operation under way")
    uses |= {claim.node: f"holds machine {claim.machine}" for claim in claims.on_nodes(tx, names)}
    edits.conflicts += (
        flaw_in(index, item, field, f"cannot change: the node {uses[item.name]}{advice}", "in_use")
        for index, item, field, advice in guarded
        if item.name in uses
    )


def _cancel_operations(tx: Tx, edited: list[_Edit]) -> None:
    moved = [node_lane(each.new.name) for each in edited if each.changes_system]
    for operation in operations.open_in(tx, moved):
        cancel.cancel(tx, operation, cancel.superseded("the node's BMC changed"))
    entering = [each.new.name for each in edited if each.new.maintenance > each.old.maintenance]
    maintenance.cancel_work(tx, entering)
