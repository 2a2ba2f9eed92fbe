"""Hard rules that cannot hold together on any fleet."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...models.fields import NODE_KEY, Selector, values_of
from ...models.manifests import AffinityGroup, MachineSet
from ..wording import counted, listed
from .catalog import World

PLACE_KEYS = frozenset({NODE_KEY, "chassis", "rack", "row", "room", "zone", "site", "region"})
"""A node stands in one place. Under any other key it may have several values, as with feeds."""


class Finding(NamedTuple):
    message: str
    certain: bool
    """False if some fleet could meet the rules, which makes it a warning."""


class _Demand(NamedTuple):
    """The values of one label that a rule confines machines to."""

    source: str
    key: str
    values: frozenset[str]


class Contradictions:
    def __init__(self, world: World) -> None:
        self._world = world
        self._seen: set[tuple[str, str]] = set()

    def of(self, machine_set: MachineSet) -> Iterator[Finding]:
        """Those that involve the set; a set, or a chain of linked sets, is reported on once."""
        if machine_set.affinity_groups and self._first_time("", machine_set.name):
            yield from self._of_node_rules(machine_set)
            for group in self._hard(machine_set, "affinity"):
                yield from self._of_spread(machine_set, group)
                if self._first_time(group.topology_key, group.name):
                    yield from self._of_chain(group)

    def _first_time(self, key: str, name: str) -> bool:
        new = (key, name) not in self._seen
        self._seen.add((key, name))
        return new

    def _groups(self, machine_set: MachineSet) -> list[AffinityGroup]:
        found = (self._world.get(AffinityGroup, name) for name in machine_set.affinity_groups)
        return [group for group in found if group and group.cluster == machine_set.cluster]

    def _hard(self, machine_set: MachineSet, policy: str) -> list[AffinityGroup]:
        return [g for g in self._groups(machine_set) if g.policy == policy and g.enforcing]

    def _confinements(self, machine_set: MachineSet) -> list[_Demand]:
        found = list(_demands(f"the selector of {machine_set.name}", machine_set.selector))
        for group in self._groups(machine_set):
            rule = group.node_rule
            # Nodes together with a selector are a union, which confines no one label.
            if rule and rule.enforcing and rule.positive and not (rule.nodes and rule.selector):
                found += _demands(
                    group.name, {NODE_KEY: rule.nodes} if rule.nodes else rule.selector
                )
        return found

    def _of_node_rules(self, machine_set: MachineSet) -> Iterator[Finding]:
        demands = self._confinements(machine_set)
        allowed = _allowed(demands)
        for key, values in allowed.items():
            if not values:
                yield _no_common(demands, key)
                return
        for group in self._groups(machine_set):
            rule = group.node_rule
            if rule and rule.enforcing and not rule.positive:
                if NODE_KEY in allowed:
                    allowed[NODE_KEY] -= set(rule.nodes)
                if _covers(rule.selector, allowed) or allowed.get(NODE_KEY) == set():
                    sources = listed({demand.source for demand in demands})
                    yield Finding(f"{group.name} forbids every node left by {sources}", True)
                    return
        replicas = self._world.replicas(machine_set)
        for group in self._hard(machine_set, "anti-affinity"):
            key = group.topology_key
            sources = {d.source for d in demands if d.key == key} & {*machine_set.affinity_groups}
            if sources and replicas > len(allowed[key]) * group.max_per_domain:
                message = (
                    f"{group.name} allows {group.max_per_domain} per {key}, but "
                    f"{listed(sources)} leaves {counted(len(allowed[key]), key)} "
                    f"for {replicas} machines"
                )
                yield Finding(message, key in PLACE_KEYS)

    def _of_spread(self, machine_set: MachineSet, group: AffinityGroup) -> Iterator[Finding]:
        for spread in machine_set.spread:
            key = spread.topology_key
            confined = group.topology_key in (key, NODE_KEY)
            if (
                spread.enforcing
                and confined
                and self._world.replicas(machine_set) > spread.max_skew
            ):
                message = (
                    f"{group.name} keeps all machines in one {group.topology_key}, but spread "
                    f"by {key} allows a skew of {spread.max_skew} between several"
                )
                yield Finding(message, spread.min_domains > 1)

    def _of_chain(self, first: AffinityGroup) -> Iterator[Finding]:
        """Sets that affinity groups tie, directly or through each other, to one domain."""
        key = first.topology_key
        links, sets = {first.name: first}, dict[str, MachineSet]()
        queue = [first]
        while queue:
            for user in self._world.users("AffinityGroup", queue.pop().name):
                if user.name not in sets and self._world.replicas(user):
                    sets[user.name] = user
                    for group in self._hard(user, "affinity"):
                        if group.topology_key in (key, NODE_KEY) and group.name not in links:
                            links[group.name] = group
                            queue.append(group)
        self._seen.update((key, name) for name in links)
        tied = f"{listed(links)} keeps {listed(sets)} in one {key}"

        apart: dict[str, tuple[AffinityGroup, int]] = {}
        for user in sets.values():
            for group in self._hard(user, "anti-affinity"):
                if key in (group.topology_key, NODE_KEY):
                    before = apart.get(group.name, (group, 0))[1]
                    apart[group.name] = group, before + self._world.replicas(user)
        for group, machines in apart.values():
            if machines > group.max_per_domain:
                limit = f"{group.max_per_domain} of their {machines} machines"
                yield Finding(
                    f"{tied}, but {group.name} allows {limit} per {group.topology_key}", True
                )

        demands = [demand for user in sets.values() for demand in self._confinements(user)]
        for other, values in _allowed(demands).items():
            if not values and key in (other, NODE_KEY) and len(sets) > 1:
                message, certain = _no_common(demands, other)
                yield Finding(f"{tied}, but {message}", certain)


def _demands(source: str, selector: Selector) -> Iterator[_Demand]:
    return (_Demand(source, key, frozenset(values_of(value))) for key, value in selector.items())


def _allowed(demands: list[_Demand]) -> dict[str, set[str]]:
    allowed: dict[str, set[str]] = {}
    for _, key, values in demands:
        allowed[key] = allowed.get(key, set(values)) & values
    return allowed


def _no_common(demands: list[_Demand], key: str) -> Finding:
    own = list(dict.fromkeys(demand for demand in demands if demand.key == key))
    pairs = (pair for pair in combinations(own, 2) if pair[0].values.isdisjoint(pair[1].values))
    parts = " and ".join(f"{d.source} ({listed(d.values)})" for d in next(pairs, own))
    return Finding(f"{parts} have no {key} in common", key in PLACE_KEYS)


def _covers(forbidden: Selector, allowed: dict[str, set[str]]) -> bool:
    return bool(forbidden) and all(
        key in allowed and allowed[key] <= set(values_of(values))
        for key, values in forbidden.items()
    )
