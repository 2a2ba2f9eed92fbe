"""Renames nodes, and all that names them. Nothing is sent to any BMC."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from ...models.errors import Conflict, Flaw, refuse
from ...models.events import NodeRenamed
from ...models.manifests import AffinityGroup, Manifest, Node
from ...models.node_references import named_nodes, with_nodes_renamed
from ...models.operation_types import (
    AUDIT,
    DELAYED,
    HEALTH_SURVEY,
    PLACE,
    RECONCILE,
    RELEASE,
    SOLVE,
    SURVEY,
)
from ...models.records import OperationRecord
from ...models.requests import Applied, ItemResult
from ...store import (
    claims,
    clusters,
    definitions,
    hook_calls,
    machine_sets,
    node_groups,
    node_renames,
    nodes,
    operations,
    sources,
)
from ...store.db import notifications
from ...store.db.transaction import Tx
from .. import change_log, lookup
from ..node_groups import membership
from ..operations import triggers

_UNAFFECTED = (AUDIT, HEALTH_SURVEY, PLACE, RECONCILE, RELEASE, SOLVE, SURVEY)
"""These read the fleet anew when they act, and pass over a node that is gone."""


def request(tx: Tx, old: str, new: str) -> Applied:
    clusters.lock_all(tx)
    fate = "renames it back" if lookup.node(tx, old).bmc else "deletes it"
    if nodes.get(tx, new):
        raise Conflict(f"there is a node called {new} already", code="already_exists")
    warnings = rename(tx, {old: new})
    if source := sources.of_objects(tx, "Node", [new]).get(new):
        warnings.append(f"rename it in source {source} too, or its next prune {fate}")
    renamed = ItemResult(kind="Node", name=new, result="updated", renamed_from=old)
    return Applied(items=[renamed], warnings=warnings, operations=[])


def rename(tx: Tx, names: Mapping[str, str]) -> list[str]:
    """Give each node its new name, and return warnings. Every cluster must be locked."""
    if not names:
        return []
    held, unfinished = claims.on_nodes(tx, names), operations.all_open(tx)
    _check_at_rest(tx, names, unfinished)
    homes = nodes.clusters_of(tx, names)
    node_renames.rename(tx, names)
    _edit_manifests(tx, names)
    for old, new in names.items():
        tx.touch(homes[old], "Node", [old, new])
        change_log.record_rename(tx, "Node", old, new)
        tx.emit(new, NodeRenamed(node=new, previous=old))
    for claim in held:
        tx.touch(homes[claim.node], "Machine", [claim.machine])
    for cluster in sorted(set(homes.values())):
        triggers.wake_if_in_use(tx, cluster)
    surveyed = {name for op in operations.of_kind(SURVEY, unfinished) for name in op.args.nodes}
    triggers.survey(tx, [new for old, new in names.items() if old in surveyed])
    tx.topics.add(notifications.READY_CHECKS)
    return [
        f"the hooks of set {owner.name} are told the new name from now on: "
        "what they manage must know the server by it, or by its host"
        for owner in machine_sets.get_many(tx, {claim.machine_set for claim in held}).values()
        if owner.hooks
    ]


def follow(tx: Tx, items: Sequence[Manifest], warnings: list[str]) -> list[Manifest]:
    """Return `items` with the present name of each node that they call by a former one.

    Otherwise a file that predates a rename would take the node out of its rules.
    """
    named = {name for item in items if not isinstance(item, Node) for name in named_nodes(item)}
    if named:
        named.difference_update(item.name for item in items if isinstance(item, Node))
    names = node_renames.present_names(tx, named)
    for reused in nodes.clusters_of(tx, names):
        del names[reused]
    if not names:
        return list(items)
    pairs = [f"{old} (now {new})" for old, new in names.items()]
    warnings.append(f"the manifests call nodes by their former names: {lookup.listed(pairs)}")
    return [with_nodes_renamed(item, names) for item in items]


def _check_at_rest(tx: Tx, names: Mapping[str, str], unfinished: Sequence[OperationRecord]) -> None:
    """Refuse while a worker or a hook is acting under an old name, and would lose the node."""
    obstacles: dict[str, str] = {}
    for call in hook_calls.of_nodes(tx, names):
        # An `after_start` stays open for as long as the server is off.
        if call.state == "open" and call.point != "after_start":
            obstacles[call.node] = f"hook {call.hook} has yet to answer about {call.machine}"
    for each in (op for op in unfinished if op.kind not in _UNAFFECTED):
        is_delayed = each.kind is DELAYED
        args = (
            json.loads(operations.Op(DELAYED, each).args.kwargs_json) if is_delayed else each.args
        )
        for name in names.keys() & set(_texts(args)):
            obstacles[name] = f"operation {each.id} ({each.type}) has not ended"
    flaws = [
        Flaw(kind="Node", name=name, message=f"cannot be renamed yet: {why}", code="in_use")
        for name, why in sorted(obstacles.items())
    ]
    refuse(flaws, Conflict)


def _texts(document: object) -> Iterator[str]:
    if isinstance(document, str):
        yield document
    elif isinstance(document, dict | list):
        parts = cast("Any", document)
        for part in parts.values() if isinstance(document, dict) else parts:
            yield from _texts(part)


def _edit_manifests(tx: Tx, names: Mapping[str, str]) -> None:
    for kind in definitions.KIND_NAMES:
        for old in definitions.page(tx, definitions.model_of(kind)):
            if (new := with_nodes_renamed(old, names)) is not old:
                definitions.save(tx, [new])
                _record_edit(tx, old, new)
                homes = [new.cluster] if isinstance(new, AffinityGroup) else tx.locked_clusters
                for cluster in homes:
                    tx.touch(cluster, kind, [new.name])
    for cluster in tx.locked_clusters:
        for group in node_groups.in_cluster(tx, cluster):
            edited = with_nodes_renamed(group.manifest, names)
            _record_edit(tx, group.manifest, edited)
            membership.change_group(tx, group, spec=edited.model_dump(mode="json"))
        for record in machine_sets.in_cluster(tx, cluster).values():
            stored = record.manifest
            if (manifest := with_nodes_renamed(stored, names)) is not stored:
                machine_sets.save(tx, [manifest], {record.name: record.applied_replicas})
                _record_edit(tx, stored, manifest)
                tx.touch(cluster, "MachineSet", [record.name])
            elif record.solution:
                machine_sets.change(tx, record.name, solution=None)


def _record_edit(tx: Tx, old: Manifest, new: Manifest) -> None:
    if old != new:
        versions = old.model_dump(), new.model_dump()
        change_log.record_edit(tx, new.kind, new.name, *versions, action="update")
