"""The stored manifests, as validation asks for them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TypeVar, cast

from ...models.fields import Selector
from ...models.manifests import (
    SEALED_KINDS,
    AffinityGroup,
    Credential,
    Definition,
    MachineSet,
    Manifest,
    Node,
)
from ...models.records import SetRecord
from ...scheduler.constraints.policy import BUILT_IN_POLICIES
from ...store import credentials, definitions, machine_sets, machines, node_groups, nodes, sealed
from ...store.db.transaction import Tx

M = TypeVar("M", bound=Manifest)
Owned = TypeVar("Owned", MachineSet, AffinityGroup)


class StoredCatalog:
    def __init__(self, tx: Tx):
        self._tx = tx
        self._seen: dict[tuple[str, str], Manifest | None] = {}

    def get(self, kind: str, name: str) -> Manifest | None:
        if (kind, name) not in self._seen:
            self._seen[kind, name] = self._read(kind, [name]).get(name)
        return self._seen[kind, name]

    def existing(self, kind: str, names: Collection[str]) -> set[str]:
        return set(
            nodes.clusters_of(self._tx, names) if kind == "Node" else self._read(kind, names)
        )

    def sets_using(self, kind: str, name: str) -> list[MachineSet]:
        return [record.manifest for record in machine_sets.using(self._tx, kind, name)]

    def bmc_addresses(self, origins: Collection[str]) -> dict[str, str]:
        return nodes.addresses_at(self._tx, origins)

    def spares(self, cluster: str, selector: Selector) -> list[str]:
        return node_groups.spares_matching(self._tx, cluster, selector)

    def _read(self, kind: str, names: Collection[str]) -> dict[str, Manifest]:
        tx = self._tx
        if kind == "Node":
            return {name: n.manifest for name, n in nodes.get_many(tx, names).items()}
        if kind == "MachineSet":
            return dict(machine_sets.manifests(tx, names))
        if kind == "NodeGroup":
            groups = node_groups.get_many(tx, names).values()
            return {group.name: group.manifest for group in groups}
        if kind == "Credential":
            found = credentials.get_many(tx, names).values()
            return {each.name: Credential(name=each.name, username=each.username) for each in found}
        if kind in SEALED_KINDS:
            return {name: each.manifest for name, each in sealed.get_many(tx, kind, names).items()}
        return dict(definitions.get_many(tx, definitions.model_of(kind), names))


def of_kind(items: Sequence[Manifest], model: type[M]) -> list[tuple[int, M]]:
    """Return the items of one kind, each with its index."""
    kind = model.__name__  # A failing `isinstance` of a model takes ten times as long.
    return [(index, cast("M", item)) for index, item in enumerate(items) if item.kind == kind]


def compared_definitions(
    tx: Tx, items: Sequence[Manifest]
) -> Iterator[tuple[int, Definition | None, Definition]]:
    """Yield each definition's index, what is stored or built in under its name, and itself."""
    for kind in definitions.KIND_NAMES:
        model = definitions.model_of(kind)
        if not (given := of_kind(items, model)):
            continue
        stored = definitions.get_many(tx, model, (item.name for _, item in given))
        for index, item in given:
            built_in = BUILT_IN_POLICIES.get(item.name) if kind == "Policy" else None
            old = built_in or stored.get(item.name)
            if isinstance(item, AffinityGroup):
                item = _with_team(item, old.team if isinstance(old, AffinityGroup) else None)
            yield index, old, item


def _with_team(item: Owned, stored: str | None) -> Owned:
    """An omitted `team` keeps its stored value, and an empty one is none."""
    team = stored if item.team is None else item.team or None
    return item if team == item.team else item.model_copy(update={"team": team})


def stored_sets(tx: Tx, items: Sequence[Manifest]) -> dict[str, SetRecord]:
    return machine_sets.get_many(tx, (item.name for _, item in of_kind(items, MachineSet)))


def with_stored_values(
    tx: Tx, items: Sequence[Manifest], sets: Mapping[str, SetRecord], warnings: list[str]
) -> list[Manifest]:
    """Return `items`, with the stored value for each omitted `replicas`, `team` or `maintenance`.

    A `replicas` that has not changed since the last apply also gives way to an adoption.
    """
    teams = {name: record.team for name, record in sets.items()}
    items = filled = [
        _with_team(item, teams.get(item.name)) if isinstance(item, MachineSet) else item
        for item in items
    ]
    known = [(i, s, sets[s.name]) for i, s in of_kind(items, MachineSet) if s.name in sets]
    outgrown = (
        item.name
        for _, item, old in known
        if item.replicas < old.replicas and old.applied_replicas in (None, item.replicas)
    )
    adopting = machines.sets_with_adopted(tx, outgrown)
    for index, item, old in known:
        given = "replicas" in item.model_fields_set
        if not given or item.name in adopting:
            filled[index] = item.model_copy(update={"replicas": old.replicas})
        if given and item.name in adopting:
            warnings.append(
                f"set {item.name} keeps its {old.replicas} replicas, since it has adopted machines "
                f"and the manifest still says {item.replicas}: correct that, or use scale"
            )

    unsaid = [(i, n) for i, n in of_kind(items, Node) if "maintenance" not in n.model_fields_set]
    in_maintenance = nodes.in_maintenance(tx, (item.name for _, item in unsaid))
    for index, item in unsaid:
        if item.name in in_maintenance:
            filled[index] = item.model_copy(update={"maintenance": True})
    return filled
