"""Finding what a request names, or saying that there is no such thing."""

from collections.abc import Callable, Collection
from typing import TypeVar

from ..models.errors import Invalid, NotFound, did_you_mean
from ..models.fields import NODE_KEY, natural_key, values_of
from ..models.records import MachineRecord, NodeGroupRecord, NodeRecord, OperationRecord, SetRecord
from ..models.requests import NodeChoice
from ..store import clusters, machine_sets, machines, node_groups, nodes, operations
from ..store.db.transaction import Tx

R = TypeVar("R", NodeRecord, SetRecord, MachineRecord, NodeGroupRecord)

_NAMED = 5


def missing(kind: str, name: str) -> NotFound:
    return NotFound(f"{kind} {name} was not found")


def listed(names: Collection[str]) -> str:
    shown = sorted(names, key=natural_key)[:_NAMED]
    return ", ".join(shown) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")


def node(tx: Tx, name: str) -> NodeRecord:
    if found := nodes.get(tx, name):
        return found
    raise missing("Node", name)


def machine_set(tx: Tx, name: str) -> SetRecord:
    if found := machine_sets.get(tx, name):
        return found
    raise missing("MachineSet", name)


def machine(tx: Tx, name: str) -> MachineRecord:
    if found := machines.get(tx, name):
        return found
    raise missing("Machine", name)


def operation(tx: Tx, name: str, *, lock: bool = False) -> OperationRecord:
    if found := operations.get(tx, name, lock=lock):
        return found
    raise missing("Operation", name)


def node_group(tx: Tx, name: str) -> NodeGroupRecord:
    if found := node_groups.get(tx, name):
        return found
    raise missing("NodeGroup", name)


def locked(tx: Tx, find: Callable[[Tx, str], R], name: str) -> R:
    """Find a record with one of the functions above, and lock its cluster."""
    clusters.lock(tx, find(tx, name).cluster)
    found = find(tx, name)
    # It may have changed cluster while we waited.
    clusters.lock(tx, found.cluster)
    return found


def locked_if_any(tx: Tx, find: Callable[[Tx, str], R], name: str) -> R | None:
    try:
        return locked(tx, find, name)
    except NotFound:
        return None


def locked_nodes(tx: Tx, choice: NodeChoice) -> list[NodeRecord]:
    """Return the chosen nodes, at least one, in natural order and with their clusters locked."""
    names = matching(tx, choice)
    clusters.lock(tx, *nodes.clusters_of(tx, names).values())
    found = nodes.get_many(tx, names)
    if absent := set(names) - set(found):
        raise missing("Node", listed(absent))
    # One may have changed cluster while we waited.
    clusters.lock(tx, *(each.cluster for each in found.values()))
    return sorted(found.values(), key=lambda each: natural_key(each.name))


def matching(tx: Tx, choice: NodeChoice) -> list[str]:
    """Return the names of the chosen nodes. A selector that matches none is refused."""
    if not choice.selector:
        return choice.nodes
    if absent := set(choice.nodes) - set(nodes.clusters_of(tx, choice.nodes)):
        raise missing("Node", listed(absent))
    matched = nodes.names(tx, choice.selector)
    if choice.nodes:
        matched = sorted(set(matched) & set(choice.nodes))
    if not matched:
        terms = (f"{key}={v}" for key, value in choice.selector.items() for v in values_of(value))
        known = {NODE_KEY, *nodes.label_keys(tx)}
        hint = next((did_you_mean(key, known) for key in choice.selector if key not in known), "")
        raise Invalid(f"no node matches {','.join(terms)}{hint}", code="selector_unmatched")
    return sorted(matched, key=natural_key)
