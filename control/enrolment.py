"""Storing Node manifests. Nothing here touches a server."""

from collections import defaultdict
from typing import Any

from ..models.errors import Cause
from ..models.manifests import Node
from ..models.parsing import flaw_in
from ..models.records import NodeRecord
from ..store import claims, nodes, operations
from ..store.operations import node_lane
from ..store.transaction import Tx
from . import endings, membership, node_state
from .edits import Edits

# All that we knew of a node's power was about the system at its old address.
_ANOTHER_SYSTEM: dict[str, Any] = {
    **dict.fromkeys(("wanted", "observed", "observed_at", "on_since"), None),
    **dict.fromkeys(("in_flight", "in_flight_until", "down_since"), None),
    **dict.fromkeys(("ours", "boot_set", "media_set", "fenced"), False),
    **node_state.NO_FAULT,
    "restores": 0,
}


def save_nodes(tx: Tx, items: list[tuple[int, Node]], edits: Edits) -> None:
    stored = nodes.get_many(tx, (item.name for _, item in items))
    added: list[dict[str, Any]] = []
    edited: list[tuple[int, Node, NodeRecord, NodeRecord]] = []
    touched: defaultdict[str, list[str]] = defaultdict(list)
    for index, item in items:
        row, old = nodes.row_of(item), stored.get(item.name)
        before = old and (old.spec, old.maintenance)
        if not edits.compare(index, before, (row["spec"], item.maintenance)):
            continue
        touched[item.cluster].append(item.name)
        if item.bmc and (old is None or old.spec["bmc"] != row["spec"]["bmc"]):
            if tx.actor:
                # Whoever chooses the address chooses who is sent the password.
                tx.actor.require("admin", f"setting the bmc of {item.name}")
            edits.to_survey.add(item.name)
        if old is None:
            added.append(row)
        else:
            touched[old.cluster].append(item.name)
            edited.append((index, item, old, _edited(old, row)))

    _check_not_in_use(tx, edited, edits)
    if edits.conflicts:
        return
    nodes.replace(tx, [new for *_, new in edited])
    nodes.add(tx, added)
    for cluster, names in touched.items():
        tx.touch(cluster, "Node", names)
        edits.clusters.add(cluster)
    for *_, old, new in edited:
        if old.maintenance != new.maintenance:
            node_state.announce_maintenance(tx, new)
        if old.spec["spare"] and (old.cluster != new.cluster or not new.spec["spare"]):
            membership.drop(tx, new)
    _stop_operations(tx, [(old, new) for *_, old, new in edited])


def _edited(old: NodeRecord, row: dict[str, Any]) -> NodeRecord:
    new = old.model_copy(update={**row, "macs": nodes.macs_of(row["spec"], old.hardware)})
    if _changes_system(old, new):
        new = new.model_copy(update=_ANOTHER_SYSTEM)
    if old.maintenance and not new.maintenance:
        new = new.model_copy(update=node_state.out_of_maintenance(new))
    new.fenced &= not new.maintenance or old.maintenance
    return new


def _changes_system(old: NodeRecord, new: NodeRecord) -> bool:
    return (old.bmc_origin, old.bmc_path) != (new.bmc_origin, new.bmc_path)


def _check_not_in_use(
    tx: Tx, edited: list[tuple[int, Node, NodeRecord, NodeRecord]], edits: Edits
) -> None:
    guarded: list[tuple[int, Node, str, str]] = []
    for index, item, old, new in edited:
        if old.cluster != new.cluster:
            guarded.append((index, item, "cluster", ""))
        elif _changes_system(old, new) and not (old.maintenance or new.maintenance):
            guarded.append((index, item, "bmc.address", "; put it in maintenance first"))
    names = [item.name for _, item, _, _ in guarded]
    uses = dict.fromkeys(operations.busy_nodes(tx, names), "has an operation under way")
    uses |= {claim.node: f"holds machine {claim.machine}" for claim in claims.on_nodes(tx, names)}
    edits.conflicts += (
        flaw_in(index, item, field, f"cannot change: the node {uses[item.name]}{advice}", "in_use")
        for index, item, field, advice in guarded
        if item.name in uses
    )


def _stop_operations(tx: Tx, edited: list[tuple[NodeRecord, NodeRecord]]) -> None:
    moved = [node_lane(new.name) for old, new in edited if _changes_system(old, new)]
    for operation in operations.open_in(tx, moved):
        endings.cancel(tx, operation, Cause(code="superseded", message="the node's BMC changed"))
    endings.stop_automation(
        tx, [new.name for old, new in edited if new.maintenance > old.maintenance]
    )
