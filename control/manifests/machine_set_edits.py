"""Stores MachineSet manifests, and adopts the servers that they list."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...models.errors import Conflict
from ...models.field_changes import FieldChange
from ...models.manifests import MachineSet
from ...models.parsing import flaw_in
from ...models.placement import UnscopedSpecs
from ...models.records import SetRecord
from ...store import claims, machine_sets, operations
from ...store.db import notifications
from ...store.db.transaction import Tx
from .. import availability, hooks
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
        if old and differs and _only_lists_placed(tx, item, edits.fields[index]):
            edits.results[index] = "unchanged"
            del edits.fields[index]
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
        if old and (item.replicas < old.replicas or (force and old.removal_hooks)):
            edits.warnings += sets.bind_hooks(tx, old, item.hooks, force=force)
        elif old and (dropped := set(old.hooks).difference(item.hooks)):
            # A removal that an earlier request began need not ask them any more.
            bound = old.removal_hooks and [h for h in old.removal_hooks if h not in dropped]
            machine_sets.change(tx, item.name, removal_hooks=bound)
        if differs:
            changed.append(item)
            tx.touch(item.cluster, "MachineSet", [item.name])
        if old and differs:
            sets.keep_dropped_hold(tx, old, item)
            operations.wake(tx, [old.rollout] if old.rollout else [])
            if dropped := set(old.hooks).difference(item.hooks):
                hooks.dropped(tx, item.name, dropped)
            if set(old.groups) != set(item.affinity_groups):
                affinity.announce_edit(tx, old, item.affinity_groups)
                edits.clusters.add(item.cluster)
    machine_sets.save(tx, changed, applied)
    _review_checks(tx, [each for each in given if edits.results[each.place] != "unchanged"])


def _only_lists_placed(tx: Tx, new: MachineSet, changes: Sequence[FieldChange]) -> bool:
    """Say whether an edit only adds to `adopt` where machines are already, as an export does."""
    if not all(each.field.startswith("adopt.") for each in changes):
        return False
    homes = {f"adopt.{c.machine}": c.node for c in claims.of_set(tx, new.name) if not c.leaving}
    return all(each.new and each.new == homes.get(each.field) for each in changes)


def _review_checks(tx: Tx, changed: Sequence[SetEdit]) -> None:
    """Void what hosts have answered to a check that is no longer the set's."""
    checked = [each for each in changed if each.new.ready or (each.old and each.old.ready_mode)]
    for _, new, old, _ in checked:
        before = old and old.manifest.ready
        if (before and before.check) != (new.ready and new.ready.check):
            machine_sets.change(tx, new.name, ready_since=tx.now)
    if checked:
        tx.topics.add(notifications.READY_CHECKS)
    # Machines may have been down only for a check or a hook that is now gone.
    degraded = [each.new.name for each in changed if each.old and each.old.degraded]
    availability.announce(tx, machine_sets.get_many(tx, degraded).values())


def adopt(
    tx: Tx, edit: SetEdit, edits: Edits, unscoped: UnscopedSpecs, new_teams: Collection[str]
) -> MachineSet:
    """Adopt what a stored set lists, and return the set as it then is.

    A team that the same apply creates may be beyond its limits, as an exported one can be.
    """
    index, item, old, _ = edit
    if not item.adopt:
        return item
    try:
        done, warnings = adoption.adopt_listed(
            tx,
            item,
            old.manifest.adopt if old else {},
            unscoped,
            limited=item.team not in new_teams,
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
