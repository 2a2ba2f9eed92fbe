"""Stores Node manifests. Nothing here touches a server."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pydantic_core import from_json

from ...models.bmc import SystemKey
from ...models.field_changes import field_changes
from ...models.manifests import Node
from ...models.parsing import flaw_in
from ...models.records import NodeRecord
from ...models.states import Hold
from ...store import claims, node_health, nodes, operations
from ...store.db.transaction import BATCH_ROWS, Tx, batches
from ...store.operations import node_lane
from .. import availability, outages
from ..machines import readiness
from ..node_groups import membership
from ..nodes import maintenance
from ..nodes import transitions as node_transitions
from ..operations import cancel
from .edits import Edits

_BATCH_BYTES = 2**20
_NOT_IN_A_SPEC = {"maintenance", "initial"}


class _Edit(NamedTuple):
    """An edited node, with the little that is kept of its stored manifest."""

    place: int
    new: Node
    old_cluster: str
    was_spare: bool
    was_in_maintenance: bool
    old_system: SystemKey | None
    changes_system: bool


def sort_out(tx: Tx, items: list[tuple[int, Node]], edits: Edits) -> set[int]:
    """Note the nodes that are new, and those that are plainly as stored, and return the latter.

    In a sync most are unchanged, and need no other look.
    """
    for batch in batches(items):
        stored = nodes.specs_of(tx, (item.name for _, item in batch))
        for index, item in batch:
            if item.name not in stored:
                edits.results[index] = "created"
                continue
            spec, is_held = stored[item.name]
            if "maintenance" in item.model_fields_set and item.maintenance != is_held:
                continue
            if from_json(spec) == item.model_dump(mode="json", exclude=_NOT_IN_A_SPEC):
                edits.results[index] = "unchanged"
    return {index for index, result in edits.results.items() if result == "unchanged"}


def save_nodes(tx: Tx, items: list[tuple[int, Node]], held: Collection[str], edits: Edits) -> None:
    """Store the nodes. `held` names those whose manifests themselves say `maintenance: true`.

    Rows are read and written in batches: a fleet's would take several times its manifests.
    """
    added, edited = _compare(tx, items, edits)
    _check_not_in_use(tx, edited, edits)
    if edits.conflicts:
        return
    edits.warnings += maintenance.describe("ended", _ended_holds(tx, edited))
    for batch in _edit_batches(edited):
        _save_edited(tx, batch)
    for _, _, record in _with_records(tx, [each for each in items if each[1].name in held]):
        if record:
            node_transitions.held_by_manifest(tx, record)
    for part in _slices(added):
        node_transitions.manifests_applied(tx, list(map(nodes.row_of, added[part])), [])

    touched: defaultdict[str, list[str]] = defaultdict(list)
    for item in (*added, *(each.new for each in edited)):
        touched[item.cluster].append(item.name)
    for each in edited:
        touched[each.old_cluster].append(each.new.name)
    for cluster, names in touched.items():
        tx.touch(cluster, "Node", names)
        edits.clusters.add(cluster)
    _cancel_operations(tx, edited)
    node_health.forget(tx, [each.new.name for each in edited if each.changes_system])
    outages.after_edit(tx, [name for names in touched.values() for name in names])
    availability.announce_on_nodes(tx, (each.new.name for each in edited))


def _slices(items: Sequence[Node]) -> Iterator[slice]:
    """Divides nodes into batches that are small in both number and size."""
    start = size = 0
    for end, item in enumerate(items, 1):
        size += len(item.model_dump_json())
        if size >= _BATCH_BYTES or end - start == BATCH_ROWS or end == len(items):
            yield slice(start, end)
            start, size = end, 0


def _with_records(
    tx: Tx, items: list[tuple[int, Node]]
) -> Iterator[tuple[int, Node, NodeRecord | None]]:
    for part in _slices([item for _, item in items]):
        stored = nodes.get_many(tx, (item.name for _, item in items[part]))
        yield from ((index, item, stored.get(item.name)) for index, item in items[part])


def _compare(tx: Tx, items: list[tuple[int, Node]], edits: Edits) -> tuple[list[Node], list[_Edit]]:
    """Notes what becomes of each node, and returns the new ones and the edited ones."""
    added: list[Node] = []
    edited: list[_Edit] = []
    new = ((index, item, None) for index, item in items if edits.results.get(index) == "created")
    doubtful = [each for each in items if each[0] not in edits.results]
    for index, item, record in chain(new, _with_records(tx, doubtful)):
        if record is None:
            edits.results[index] = "created"
        elif nodes.as_row(record, row := nodes.row_of(item)) == row:
            edits.results[index] = "unchanged"
            continue
        else:
            edits.results[index] = "updated"
            edits.fields[index] = field_changes(record.manifest.model_dump(), item.model_dump())
        old_bmc = record and record.bmc
        if old_bmc != item.bmc and tx.actor:
            # Whoever chooses the address chooses who is sent the password.
            verb = "setting" if item.bmc else "removing"
            tx.actor.require("admin", f"{verb} the bmc of {item.name}")
        back_in_use = record and record.maintenance and not item.maintenance
        if item.bmc and (old_bmc != item.bmc or back_in_use):
            edits.to_survey.add(item.name)
        if record is None:
            added.append(item)
            continue
        old, system = record.manifest, old_bmc and old_bmc.system
        differs = system != (item.bmc and item.bmc.system)
        edited.append(_Edit(index, item, old.cluster, old.spare, old.maintenance, system, differs))
    return added, edited


def _ended_holds(tx: Tx, edited: list[_Edit]) -> Iterator[tuple[NodeRecord, list[Hold]]]:
    """Yields the nodes that leave maintenance, each with the holds that no manifest placed."""
    back = (each.new.name for each in edited if each.was_in_maintenance > each.new.maintenance)
    for names in batches(back):
        for node in nodes.get_many(tx, names).values():
            yield node, [hold for hold in node.current_holds if hold.source != "manifest"]


def _edit_batches(edited: list[_Edit]) -> Iterator[list[_Edit]]:
    """Nodes that hand each other their BMCs are one batch, since no two rows may share one."""
    moving = [each for each in edited if each.changes_system]
    givers = {each.old_system: each.place for each in moving if each.old_system}
    trading: set[int] = set()
    for each in moving:
        if each.new.bmc and (giver := givers.get(each.new.bmc.system)) is not None:
            trading |= {giver, each.place}
    if trading:
        yield [each for each in moving if each.place in trading]
    rest = [each for each in edited if each.place not in trading]
    yield from (rest[part] for part in _slices([each.new for each in rest]))


def _save_edited(tx: Tx, batch: list[_Edit]) -> None:
    stored = nodes.get_many(tx, (each.new.name for each in batch))
    rows = [(stored[each.new.name], nodes.row_of(each.new)) for each in batch]
    readiness.hosts_changed(tx, [old.name for old, row in rows if old.host != row["host"]])
    node_transitions.manifests_applied(tx, [], rows)
    for each in batch:
        if each.was_spare and (each.old_cluster != each.new.cluster or not each.new.spare):
            membership.drop(tx, stored[each.new.name])


def _check_not_in_use(tx: Tx, edited: list[_Edit], edits: Edits) -> None:
    guarded: list[tuple[int, Node, str, str]] = []
    for each in edited:
        if each.old_cluster != each.new.cluster:
            guarded.append((each.place, each.new, "cluster", ""))
        elif each.changes_system and not (each.was_in_maintenance or each.new.maintenance):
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
    moved = [each.new.name for each in edited if each.changes_system]
    why = cancel.superseded("the node's BMC changed")
    for operation in operations.open_in(tx, map(node_lane, moved)):
        cancel.cancel(tx, operation, why)
    cancel.cancel_delayed_power(tx, moved, why)
    entering = [each.new.name for each in edited if each.new.maintenance > each.was_in_maintenance]
    maintenance.cancel_work(tx, entering)
