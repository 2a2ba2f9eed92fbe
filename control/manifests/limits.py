"""Refuses manifests that are past a limit, except for what is stored already."""

from collections.abc import Iterable, Mapping, Sequence

from ...models.errors import Flaw, Invalid, refuse
from ...models.limits import (
    LARGE_BYTES,
    LARGE_ITEMS,
    MAX_COPIED_BYTES,
    MAX_NEW_MACHINES,
    MAX_NEW_MACHINES_IF_LARGE,
    MAX_OTHER_BYTES,
    copied_bytes,
    oversized_fields,
    size_text,
)
from ...models.manifests import Flavor, MachineSet, Manifest, Node
from ...models.parsing import flaw_in
from ...models.records import SetRecord
from ...scheduler.snapshot import Snapshot
from ...store.db.transaction import Tx
from .. import lookup
from .catalog import StoredCatalog, of_kind


def check_fields(tx: Tx, items: Sequence[Manifest]) -> None:
    """Refuses fields that are too large, alone or together. One may keep its stored value."""
    flaws: list[Flaw] = []
    other_bytes = 0
    for index, item in enumerate(items):
        oversized = dict(oversized_fields(item))
        stored = StoredCatalog(tx).get(item.kind, item.name) if oversized else None
        for field, message in oversized.items():
            if stored is None or getattr(stored, field) != getattr(item, field):
                flaws.append(flaw_in(index, item, field, message))
        if not isinstance(item, Node):
            brief = item.model_dump_json(exclude=set(oversized), exclude_defaults=True)
            other_bytes += len(brief.encode())
    refuse(flaws)
    if other_bytes > MAX_OTHER_BYTES:
        raise Invalid(
            f"beside its nodes, one request may have {size_text(MAX_OTHER_BYTES)} of manifests "
            "at most: send it in parts"
        )


def check_growth(
    catalog: StoredCatalog, items: Sequence[Manifest], stored: Mapping[str, SetRecord]
) -> None:
    """Refuses validated manifests that add too many machines to the `stored` sets."""
    growing = [
        (item, added)
        for _, item in of_kind(items, MachineSet)
        if (added := item.replicas - (stored[item.name].replicas if item.name in stored else 0)) > 0
    ]
    _check_count(machines := sum(added for _, added in growing))
    if machines > MAX_NEW_MACHINES_IF_LARGE and _is_large(items):
        raise Invalid(
            f"this asks for {machines:,} new machines, and a request with over {LARGE_ITEMS:,} "
            f"items or {size_text(LARGE_BYTES)} may ask for {MAX_NEW_MACHINES_IF_LARGE:,} at most: "
            "send the sets apart from the rest"
        )
    flavors = {item.name: item for _, item in of_kind(items, Flavor)}
    copied = 0
    for item, added in growing:
        flavor = flavors.get(item.flavor) or catalog.get("Flavor", item.flavor)
        if isinstance(flavor, Flavor):
            copied += added * copied_bytes(item, flavor)
        if copied > MAX_COPIED_BYTES:
            raise Invalid(
                "each new machine copies its resources, extra_specs, boot and affinity_groups, "
                f"and one request may copy {size_text(MAX_COPIED_BYTES)} at most: "
                f"grow set {item.name} in smaller steps"
            )


def check_scale(tx: Tx, name: str, replicas: int) -> None:
    record = lookup.machine_set(tx, name)
    if replicas > record.replicas:
        grown = record.manifest.model_copy(update={"replicas": replicas})
        check_growth(StoredCatalog(tx), [grown], {name: record})


def check_rehearsal(sets: Iterable[tuple[Snapshot, MachineSet]]) -> None:
    """Refuses to plan too many machines that do not exist yet, even if their sets are stored."""
    _check_count(
        sum(max(each.replicas - len(snapshot.replicas_of(each.name)), 0) for snapshot, each in sets)
    )


def _is_large(items: Sequence[Manifest]) -> bool:
    sizes = (len(item.model_dump_json(exclude_defaults=True).encode()) for item in items)
    return len(items) > LARGE_ITEMS or sum(sizes) > LARGE_BYTES


def _check_count(machines: int) -> None:
    if machines > MAX_NEW_MACHINES:
        raise Invalid(
            f"this asks for {machines:,} new machines, and one request may ask for "
            f"{MAX_NEW_MACHINES:,} at most"
        )
