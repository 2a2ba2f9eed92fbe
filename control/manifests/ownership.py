"""Gives applied objects to their source. An apply that names none changes no object's source."""

from collections import defaultdict
from collections.abc import Sequence

from ...models.change_log import ObjectChange
from ...models.field_changes import FieldChange
from ...models.manifests import ADMIN_KINDS, Manifest
from ...scheduler.constraints.policy import BUILT_IN_POLICIES
from ...store import sources
from ...store.db.transaction import Tx
from .. import change_log, lookup
from . import team_access
from .edits import Edits


def take(tx: Tx, source: str, items: Sequence[Manifest], edits: Edits) -> None:
    """Make `source` the owner of the items, which have been stored."""
    by_kind: defaultdict[str, dict[str, int]] = defaultdict(dict)
    may_take = team_access.for_source(tx)
    for index, item in enumerate(items):
        if may_take(item) and not (item.kind == "Policy" and item.name in BUILT_IN_POLICIES):
            by_kind[item.kind][item.name] = index
    taken: defaultdict[str | None, list[str]] = defaultdict(list)
    for kind, places in by_kind.items():
        owners = sources.of_objects(tx, kind, places)
        new = [name for name in places if owners.get(name) != source]
        if new:
            team_access.require_own_source(tx, source, items)
        if new and tx.actor and kind in ADMIN_KINDS:
            # Or an operator could line one up for an admin's prune.
            tx.actor.require("admin", f"giving {kind} {new[0]} to source {source}")
        sources.save(tx, source, kind, new)
        logged: list[ObjectChange] = []
        for name in new:
            if edits.results[places[name]] != "created":
                taken[owners.get(name)].append(f"{kind} {name}")
                field = FieldChange(field="source", old=owners.get(name), new=source)
                logged.append(ObjectChange(kind, name, [field], "update"))
        change_log.record(tx, logged)
    for owner, objects in taken.items():
        before = f"from source {owner}" if owner else "what had no source"
        edits.warnings.append(f"source {source} takes over {before}: {lookup.listed(objects)}")
