"""Stores MachineSet manifests, and adopts the servers that they list."""

from collections.abc import Sequence
from typing import NamedTuple

from ...models.errors import Conflict
from ...models.manifests import MachineSet
from ...models.parsing import flaw_in
from ...models.placement import UnscopedSpecs
from ...models.records import SetRecord
from ...store import machine_sets
from ...store.db.transaction import Tx
from ..machines import adoption, affinity, sets
from .edits import Edits


class SetEdit(NamedTuple):
    place: int
    new: MachineSet
    """With the stored values filled in."""
    old: SetRecord | None
    replicas: int | None
    """As the manifest gave it, if it did."""


def save(tx: Tx, given: Sequence[SetEdit], edits: Edits, *, force: bool) -> None:
    changed: list[MachineSet] = []
    applied: dict[str, int | None] = {}
    for index, item, old, replicas in given:
        differs = edits.compare(index, old and old.manifest.model_dump(), item.model_dump())
        if old and (obstacle := sets.obstacle_to(tx, old, item, force=force)):
            edits.conflicts.append(flaw_in(index, item, *obstacle))
            continue
        applied[item.name] = item.replicas if old is None else old.applied_replicas
        if old and replicas not in (None, old.applied_replicas):
            applied[item.name] = replicas
            machine_sets.change(tx, item.name, applied_replicas=replicas)
            sets.overtake_adoptions(tx, old, force=force)
        if old and item.replicas > old.replicas:
            sets.before_growth(tx, old)
        if differs:
            changed.append(item)
            tx.touch(item.cluster, "MachineSet", [item.name])
        if old and differs:
            sets.keep_dropped_hold(tx, old, item)
            if set(old.groups) != set(item.affinity_groups):
                affinity.announce_edit(tx, old, item.affinity_groups)
                edits.clusters.add(item.cluster)
    machine_sets.save(tx, changed, applied)


def adopt(tx: Tx, edit: SetEdit, edits: Edits, unscoped: UnscopedSpecs) -> MachineSet:
    """Adopt what a stored set lists, and return the set as it then is."""
    index, item, old, _ = edit
    if not item.adopt:
        return item
    try:
        done, warnings = adoption.adopt_listed(
            tx, item, old.manifest.adopt if old else {}, unscoped
        )
    except Conflict as error:
        edits.conflicts.append(flaw_in(index, item, "adopt", error.message, error.code))
        return item
    edits.warnings += warnings
    if done is None:
        return item
    tx.adopted |= done.assign
    if edits.results[index] == "unchanged":
        edits.results[index] = "updated"
    if done.replicas > item.replicas and edit.replicas is not None:
        edits.warnings.append(f"set {item.name} grows to {done.replicas} replicas by its adopt")
    return item.model_copy(update={"replicas": done.replicas})
