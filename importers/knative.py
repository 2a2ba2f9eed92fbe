"""The scheduler and descheduler policies of Knative's eventing, as one Policy."""

from collections.abc import Sequence

from ..models.documents import Unreadable
from ..models.errors import Invalid, did_you_mean
from ..models.text_formats import parse_items
from .inventory import Document, Inventory, without_blanks
from .names import folded
from .records import Record
from .summary import SKIPPED

_SKEW = {"MaxSkew": "max_skew"}

PLUGINS: dict[str, dict[str, dict[str, str]]] = {
    "filters": {
        "PodFitsResources": {},
        "NoMaxResourceCount": {"NumPartitions": "max_nodes"},
        "EvenPodSpread": _SKEW,
    },
    "scores": {
        "EvenPodSpread": _SKEW,
        "AvailabilityNodePriority": _SKEW,
        "AvailabilityZonePriority": _SKEW,
        "LowestOrdinalPriority": {},
    },
    "removal": {
        "RemoveWithEvenPodSpreadPriority": _SKEW,
        "RemoveWithAvailabilityNodePriority": _SKEW,
        "RemoveWithAvailabilityZonePriority": _SKEW,
        "RemoveWithHighestOrdinalPriority": {},
    },
}
"""For each section of a Policy: its plugins, and our names for their arguments."""


def recognises(record: Record) -> bool:
    # The Kubernetes scheduler's Policy and the autoscaler's ConfigMap have these keys too.
    if not accepts(record) or str(record.get("kind")).lower() == "policy":
        return False
    names = (str(each.get("name")).lower() for each in record.peek("metadata"))
    entries = str([_body(record).get(key) for key in ("predicates", "priorities")])
    plugins = (name for section in PLUGINS.values() for name in section)
    return any("scheduler" in name for name in names) or any(name in entries for name in plugins)


def accepts(record: Record) -> bool:
    return any(key in _body(record) for key in ("predicates", "priorities"))


def read(records: Sequence[Record], inventory: Inventory) -> None:
    sections: dict[str, list[Document]] = {section: [] for section in PLUGINS}
    places: dict[str, str] = {}
    for record in records:
        predicates, priorities = (_entries(_body(record), k) for k in ("predicates", "priorities"))
        removes = _is_descheduler(record, priorities)
        role = "descheduler" if removes else "scheduler"
        if role in places:
            advice = "import each pair alone, with its own --policy-name"
            raise Invalid(
                f"{record.place}: is a second {role} policy, after {places[role]}; {advice}"
            )
        places[role] = record.place
        for entry in predicates:
            if removes:
                inventory.summary.add(SKIPPED, "removal takes no filters", entry.text("Name"))
            else:
                sections["filters"] += _use(entry, "filters", inventory)
        for entry in priorities:
            section = "removal" if removes or _removes(entry) else "scores"
            sections[section] += _use(entry, section, inventory)
    policy = {"kind": "Policy", "name": inventory.options.policy_name, **sections}
    inventory.definitions.append(without_blanks(policy))


def _body(record: Record) -> Record:
    return record.child("data") if isinstance(record.get("data"), dict) else record


def _embedded(record: Record, key: str) -> list[object]:
    """A ConfigMap holds its lists as JSON text, and a plugin its arguments."""
    try:
        return parse_items(record.text(key), must_be_json=True)[0] if record.text(key) else []
    except Unreadable as error:
        raise record.invalid(key, str(error)) from None


def _entries(body: Record, key: str) -> list[Record]:
    if isinstance(body.get(key), str):
        body = Record({key: _embedded(body, key)}, body.place)
    return body.children(key)


def _removes(entry: Record) -> bool:
    return folded(entry.text("Name")).startswith("removewith")


def _is_descheduler(record: Record, priorities: Sequence[Record]) -> bool:
    if "descheduler" in folded(record.child("metadata").text("name")):
        return True
    adds = any(entry.text("Name") in PLUGINS["scores"] for entry in priorities)
    return any(map(_removes, priorities)) and not adds


def _use(entry: Record, section: str, inventory: Inventory) -> list[Document]:
    """The entry as a plugin in use, or nothing where Knative too would pass over it."""
    if not (name := entry.text("Name")):
        raise entry.invalid("Name", "is required")
    if name not in (known := PLUGINS[section]):
        inventory.summary.add(
            SKIPPED, f"is no plugin for {section}{did_you_mean(name, known)}", name
        )
        return []
    weight = None if section == "filters" else entry.number("Weight") or 0
    if weight == 0:
        inventory.summary.add(SKIPPED, "has no weight, which turns it off", name)
        return []
    return [without_blanks({"name": name, "weight": weight, "args": _args(entry, known[name])})]


def _args(entry: Record, ours: dict[str, str]) -> Document:
    if not ours:
        return {}
    if isinstance(entry.get("Args"), str):
        written = next(iter(_embedded(entry, "Args")), None)
        entry = Record({"Args": written}, f"{entry.place}: {entry.text('Name')}")
    args = entry.child("Args")
    for key in args.fields:
        if folded(key) not in map(folded, ours):
            raise args.invalid(key[:60], f"is unknown; the plugin takes {', '.join(ours)}")
    for key in ours:
        if args.number(key) == 0 or (args.number(key) is None and key not in _SKEW):
            raise args.invalid(key, "must be 1 or more")
    return without_blanks({name: args.number(key) for key, name in ours.items()})
