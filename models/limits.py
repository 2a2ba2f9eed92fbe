"""How much one request may bring or ask for. `docs/reference/api.md` lists these limits.

None is a validator of a model, since the models also parse what was stored before the limit.
"""

from collections.abc import Iterable, Iterator
from itertools import filterfalse
from sys import getsizeof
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
MAX_COLLECTIONS = 1_000_000
"""Of those, the mappings and lists, which take several times the memory of a scalar."""
MAX_PARSED_BYTES = 512 * MIB
"""What the manifests of a body take in memory, which bounds all the other limits together."""
_BYTES_PER_ITEM = 1500
_COMMON_KEYS = 2000
MAX_OTHER_ITEMS = 20_000
"""Manifests in one request that are not nodes. Each costs several times what a node does."""
MAX_OTHER_VALUES = 500_000
MAX_OTHER_BYTES = 16 * MIB

MAX_NEW_MACHINES = 200_000
LARGE_ITEMS = 25_000
LARGE_BYTES = 8 * MIB
MAX_NEW_MACHINES_IF_LARGE = 20_000
"""In a request with more items or bytes than those, since their memory adds up."""
MAX_COPIED_BYTES = 32 * MIB
"""What one request has copied into each of its new machines, or into each node's hold."""
MAX_BLAST_LABELS = 8
MAX_ENTRIES = {"spread": 16, "affinity_groups": 64}
"""Of one set. While it is planned, each takes memory for every node."""
QUESTION_SECONDS = 20
"""What headroom or capacity may take, beside the solver's time."""

TEMPLATE_CHECK_SECONDS = 10
"""For the templates of all the boot profiles of one request."""

MAX_PASSWORD_BYTES = 64 * KIB
MAX_SECRET_BYTES = 1 * MIB
"""Of any other write-only field."""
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


def parsed_bytes(items: Iterable[object]) -> Iterator[int]:
    """Yields about how much memory each item takes while it is applied."""
    common: set[str] = set()  # The parser keeps one copy of a short key that comes often.
    for item in items:
        values, keys = [item], list[str]()
        for value in values:
            if type(value) is dict:
                mapping = cast("dict[str, object]", value)
                values += mapping.values()
                keys += filterfalse(common.__contains__, mapping)
            elif type(value) is list:
                values += cast("list[object]", value)
        common.update(
            key for key in keys[: _COMMON_KEYS - len(common)] if len(key) <= 32 and key.isascii()
        )
        parts = values + keys
        # Text outside ASCII gets a copy in UTF-8 when it is first written out.
        wide = sum(getsizeof(part) for part in parts if type(part) is str and not part.isascii())
        yield _BYTES_PER_ITEM + sum(map(getsizeof, parts)) + wide * 3 // 4


def oversized_fields(item: Manifest) -> Iterator[tuple[str, str]]:
    """Yields each field that is past its limit, with a message."""
    fields = vars(item)
    for field, most in MAX_FIELD_BYTES.items():
        if (value := fields.get(field)) and (size := len(to_json(value))) > most:
            yield field, too_many_bytes(size, most)
    for field, most in MAX_ENTRIES.items():
        if (count := len(fields.get(field, ()))) > most:
            yield field, f"has {count:,} entries, and may have {most} at most"
    if isinstance(item, AffinityGroup) and item.node_rule:
        size = len(to_json(item.node_rule.selector))
        if size > MAX_SELECTOR_BYTES:
            yield "node_rule", f"its selector {too_many_bytes(size, MAX_SELECTOR_BYTES)}"


def copied_bytes(machine_set: MachineSet, flavor: Flavor) -> int:
    """Returns the size of what each machine's claim and events keep a copy of."""
    copied = (flavor.resources, flavor.extra_specs, machine_set.boot, machine_set.affinity_groups)
    return sum(len(to_json(each)) for each in copied if each)
