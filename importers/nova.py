"""Nova's flavors and aggregates, from `show`, `list --long` or the API."""

import re
from collections.abc import Sequence

from .inventory import Document, Inventory, without_blanks
from .names import valid_name
from .pages import FOLLOW_NEXT, note_missing_pages
from .records import Record
from .summary import LEFT_OUT, NOTES, SKIPPED

_FLAVOR_KEYS = ("id", "name", "vcpus", "disk", "properties", "extra_specs")
_AGGREGATE_KEYS = (
    *("id", "uuid", "name", "hosts", "availability_zone", "properties", "metadata"),
    *("created_at", "updated_at", "deleted_at", "deleted", "is_deleted"),
)


def recognises(record: Record) -> bool:
    wrappers = ("flavor", "flavors", "aggregate", "aggregates")
    members = (record, *(each for key in wrappers for each in record.peek(key)))
    is_empty = [] in (record.get("flavors"), record.get("aggregates")) and len(record.fields) == 1
    return accepts(record) and (is_empty or any(map(_is_definition, members)))


def _is_definition(record: Record) -> bool:
    """Tells a flavor or aggregate from a VM, a hypervisor or a playbook, which share their keys."""
    if "vcpus" in record:
        return "ram" in record or record.has_only(_FLAVOR_KEYS)
    keys = [key for key in ("hosts", "availability_zone") if key in record]
    return len(keys) == 2 or (bool(keys) and record.has_only(_AGGREGATE_KEYS))


def accepts(record: Record) -> bool:
    keys = ("vcpus", "availability_zone", "hosts", "flavors", "aggregates")
    is_wrapped = len(record.fields) == 1 and ("flavor" in record or "aggregate" in record)
    return "kind" not in record and (is_wrapped or any(key in record for key in keys))


def read(records: Sequence[Record], inventory: Inventory) -> None:
    for record in (each for outer in records for each in _unwrapped(outer)):
        if not (name := record.text("name")):
            raise record.invalid("name", "is required")
        if record.flag("OS-FLV-DISABLED:disabled"):
            inventory.summary.add(SKIPPED, "a disabled flavor", name)
        elif record.flag("is_deleted") or record.flag("deleted"):
            inventory.summary.add(SKIPPED, "a deleted aggregate", name)
        elif "vcpus" in record or "ram" in record:
            inventory.definitions.append(_flavor(record, inventory))
        else:
            inventory.definitions.append(_aggregate(record, inventory))
    pages = {
        each.place: any(link.text("rel") == "next" for link in each.children("flavors_links"))
        for each in records
        if "flavors" in each
    }
    note_missing_pages(pages, FOLLOW_NEXT, inventory.summary)


def _unwrapped(record: Record) -> list[Record]:
    inner = [record.child(key) for key in ("flavor", "aggregate") if key in record]
    return inner + record.children("flavors") + record.children("aggregates") or [record]


def _properties(record: Record, inventory: Inventory) -> dict[str, str]:
    key = next((each for each in ("properties", "extra_specs", "metadata") if each in record), None)
    if key is None:
        reason = "its properties are not here; use `show`, or `list --long`"
        inventory.summary.add(LEFT_OUT, reason, record.text("name"))
        return {}
    if not isinstance(record.get(key), str):
        return record.child(key).scalars()
    # Older clients print them as `a='1', b='2'`.
    pairs = re.findall(r"([^=]+)='(.*?)'(?:, |$)", record.text(key))
    if record.text(key) and not pairs:
        raise record.invalid(key, "must be a mapping")
    return dict(pairs)


def _flavor(record: Record, inventory: Inventory) -> Document:
    specs = _properties(record, inventory)
    for key in (each for each in specs if each.startswith("trait:")):
        specs[key] = specs[key].lower()
        if specs[key] not in ("required", "forbidden"):
            raise record.invalid(key[:200], "must be required or forbidden")
    ephemeral_gb = record.number("OS-FLV-EXT-DATA:ephemeral") or record.number("ephemeral") or 0
    resources = {
        "cpu": record.number("vcpus"),
        "memory_mb": record.number("ram"),
        "disk_gb": (record.number("disk") or 0) + ephemeral_gb or None,
    }
    is_metal = specs.get("resources:VCPU") == "0"
    if not is_metal:
        reason = "has no resources:VCPU=0, so its machines share servers, as VMs do"
        inventory.summary.add(NOTES, reason, record.text("name"))
    return without_blanks(
        {
            "kind": "Flavor",
            "name": record.text("name"),
            "resources": without_blanks(resources),
            "exclusive": is_metal,
            "extra_specs": specs,
        }
    )


def _aggregate(record: Record, inventory: Inventory) -> Document:
    name, metadata = record.text("name"), _properties(record, inventory)
    if zone := record.text("availability_zone"):
        metadata["availability_zone"] = zone
    if "hosts" not in record:
        inventory.summary.add(LEFT_OUT, "its hosts are not here; use `aggregate show`", name)
    known = {server.name for server in inventory.servers}
    nodes: list[str] = []
    for host in record.texts("hosts"):
        if node := next((each for each in (host, host.partition(".")[0]) if each in known), None):
            nodes.append(node)
        elif "ironic" in host.lower():
            reason = f"is a compute service, not a server; give {name} nodes or a selector"
            inventory.summary.add(LEFT_OUT, reason, host)
        else:
            nodes.append(valid_name(host))
            reason = f"is in {name} by its name in Nova, which must be a node's name to count"
            inventory.summary.add(NOTES, reason, nodes[-1])
    return without_blanks({"kind": "Aggregate", "name": name, "nodes": nodes, "metadata": metadata})
