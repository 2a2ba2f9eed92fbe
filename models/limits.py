"""How much one request may bring or ask for. `docs/api.md` lists these limits.

None is a validator of a model, since the models also parse what was stored before the limit.
"""

from collections.abc import Iterator
from typing import cast

from pydantic_core import to_json

from .manifests import AffinityGroup, Flavor, MachineSet, Manifest

KIB = 2**10
MIB = 2**20

MAX_BODY_BYTES = 64 * MIB
MAX_PAGE_BYTES = 8 * MIB

MAX_VALUES = 250_000
"""In one manifest, or in a body that has no manifests."""
MAX_MANIFEST_VALUES = 3_000_000
"""In all the manifests of a body."""
MAX_OTHER_ITEMS = 20_000
"""Manifests in one request that are not nodes. Each costs several times what a node does."""
MAX_OTHER_VALUES = 500_000
MAX_OTHER_BYTES = 16 * MIB

MAX_NEW_MACHINES = 200_000
MAX_COPIED_BYTES = 32 * MIB
"""What one request has copied into each of its new machines, or into each node's hold."""
MAX_BLAST_LABELS = 8

MAX_PASSWORD_BYTES = 64 * KIB
MAX_SELECTOR_BYTES = 64 * KIB
MAX_FIELD_BYTES = {
    "labels": 64 * KIB,
    "selector": MAX_SELECTOR_BYTES,
    "extra_specs": 64 * KIB,
    "metadata": 256 * KIB,
}


def size_text(count: int) -> str:
    return f"{count // MIB} MiB" if count >= MIB else f"{count // KIB} KiB"


def too_many_bytes(count: int, most: int) -> str:
    return f"has {count:,} bytes, and may have {size_text(most)} at most"


def count_values(document: object) -> int:
    """Counts a JSON document's mappings, lists and scalars, but not its keys."""
    values = [document]
    for value in values:
        if type(value) is dict:
            values += cast("dict[str, object]", value).values()
        elif type(value) is list:
            values += cast("list[object]", value)
    return len(values)


def oversized_fields(item: Manifest) -> Iterator[tuple[str, str]]:
    """Yields each field that is past its limit, with a message."""
    fields = vars(item)
    for field, most in MAX_FIELD_BYTES.items():
        if (value := fields.get(field)) and (size := len(to_json(value))) > most:
            yield field, too_many_bytes(size, most)
    if isinstance(item, AffinityGroup) and item.node_rule:
        size = len(to_json(item.node_rule.selector))
        if size > MAX_SELECTOR_BYTES:
            yield "node_rule", f"its selector {too_many_bytes(size, MAX_SELECTOR_BYTES)}"


def copied_bytes(machine_set: MachineSet, flavor: Flavor) -> int:
    """Returns the size of what each machine's claim and events keep a copy of."""
    copied = (flavor.resources, flavor.extra_specs, machine_set.boot, machine_set.affinity_groups)
    return sum(len(to_json(each)) for each in copied if each)
