"""What validation may ask about stored manifests."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from ...models.fields import Selector, matches
from ...models.manifests import MachineSet, Manifest, Node

M = TypeVar("M", bound=Manifest)


class Catalog(Protocol):
    def get(self, kind: str, name: str) -> Manifest | None: ...

    def sets_using(self, kind: str, name: str) -> list[MachineSet]:
        """The sets that name a Flavor, AffinityGroup or Policy."""
        ...

    def bmc_addresses(self, origins: Collection[str]) -> Mapping[str, str]:
        """The address, by name, of each node whose `bmc.system.origin` is among `origins`."""
        ...

    def existing(self, kind: str, names: Collection[str]) -> set[str]: ...

    def spares(self, cluster: str, selector: Selector) -> list[str]: ...


class _NothingStored:
    def get(self, kind: str, name: str) -> Manifest | None:
        return None

    def sets_using(self, kind: str, name: str) -> list[MachineSet]:
        return []

    def bmc_addresses(self, origins: Collection[str]) -> Mapping[str, str]:
        return {}

    def existing(self, kind: str, names: Collection[str]) -> set[str]:
        return set()

    def spares(self, cluster: str, selector: Selector) -> list[str]:
        return []


NOTHING_STORED: Catalog = _NothingStored()


class World:
    """The manifests as they would be with `items` stored. Asks the catalog nothing twice."""

    def __init__(self, items: Sequence[Manifest], stored: Catalog) -> None:
        self.items = items
        self.stored = stored
        self.positions = {(item.kind, item.name): index for index, item in enumerate(items)}
        self._fetched: dict[tuple[str, str], Manifest | None] = {}
        self._users: dict[tuple[str, str], list[MachineSet]] = {}
        self._new_users: dict[tuple[str, str], list[MachineSet]] = {}
        for item in items:
            if isinstance(item, MachineSet):
                groups = (("AffinityGroup", name) for name in item.affinity_groups)
                for reference in (("Flavor", item.flavor), *groups):
                    self._new_users.setdefault(reference, []).append(item)

    def get(self, kind: type[M], name: str) -> M | None:
        position = self.positions.get((kind.__name__, name))
        found = self._stored(kind.__name__, name) if position is None else self.items[position]
        return found if isinstance(found, kind) else None

    def given(self, kind: str) -> list[str]:
        return [item.name for item in self.items if item.kind == kind]

    def missing(self, kind: str, names: Iterable[str]) -> set[str]:
        unseen = {name for name in names if (kind, name) not in self.positions}
        return unseen - self.stored.existing(kind, unseen) if unseen else unseen

    def has_spare(self, cluster: str, selector: Selector) -> bool:
        given = (n for n in self.items if isinstance(n, Node) and n.spare and n.cluster == cluster)
        return any(matches(selector, node.name, node.labels) for node in given) or any(
            ("Node", name) not in self.positions for name in self.stored.spares(cluster, selector)
        )

    def untouched_users(self, kind: str, name: str) -> list[MachineSet]:
        """The stored sets that use something, and are not among the items."""
        if (kind, name) not in self._users:
            users = self.stored.sets_using(kind, name)
            self._users[kind, name] = [s for s in users if (s.kind, s.name) not in self.positions]
        return self._users[kind, name]

    def users(self, kind: str, name: str) -> list[MachineSet]:
        return [*self._new_users.get((kind, name), []), *self.untouched_users(kind, name)]

    def replicas(self, machine_set: MachineSet) -> int:
        """Left out, they keep their stored value."""
        if "replicas" not in machine_set.model_fields_set:
            stored = self._stored(machine_set.kind, machine_set.name)
            if isinstance(stored, MachineSet):
                return stored.replicas
        return machine_set.replicas

    def _stored(self, kind: str, name: str) -> Manifest | None:
        if (kind, name) not in self._fetched:
            self._fetched[kind, name] = self.stored.get(kind, name)
        return self._fetched[kind, name]
