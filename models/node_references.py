"""Where a manifest names nodes: `selector.node`, `nodes`, `node_rule` and `adopt`."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from .fields import NODE_KEY, values_of

M = TypeVar("M", bound=BaseModel)


def named_nodes(item: BaseModel) -> set[str]:
    found: set[str] = set()

    def note(name: str) -> str:
        found.add(name)
        return name

    _mapped(item, note)
    return found


def with_nodes_renamed(item: M, names: Mapping[str, str]) -> M:
    """Return the manifest with the new name for each old one, or itself if it has none."""
    return _mapped(item, lambda name: names.get(name, name))


def _mapped(item: M, convert: Callable[[str], str]) -> M:
    fields, new = vars(item), dict[str, Any]()
    if wanted := fields.get("selector", {}).get(NODE_KEY):
        names = [convert(name) for name in values_of(wanted)]
        new["selector"] = fields["selector"] | {
            NODE_KEY: names[0] if isinstance(wanted, str) else names
        }
    if listed := fields.get("nodes"):
        new["nodes"] = list(dict.fromkeys(map(convert, listed)))
    if rule := fields.get("node_rule"):
        new["node_rule"] = _mapped(rule, convert)
    if adopt := fields.get("adopt"):
        new["adopt"] = {machine: convert(node) for machine, node in adopt.items()}
    changed = {name: value for name, value in new.items() if value != fields[name]}
    return item.model_copy(update=changed) if changed else item
