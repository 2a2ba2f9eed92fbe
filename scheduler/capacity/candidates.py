"""Servers that could be bought: copies of those that a cluster has, in present or new domains."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import count, cycle, islice
from typing import NamedTuple

import numpy as np

from ...models.fields import NODE_KEY, Labels, values_of
from ...models.manifests import Node
from ...models.placement import NodeFacts
from ..constraints.pools import out_of_reach
from ..nodes import domain_of
from ..snapshot import Snapshot

NEW_DOMAIN = "new-"
"""With a number, the value of a label that no node has yet."""
_NESTING = ("chassis", "rack", "row", "room", "zone", "site", "region")


class Candidate(NamedTuple):
    """A kind of server, and where it would stand."""

    like: str
    changes: tuple[tuple[str, str | tuple[str, ...]], ...] = ()
    """The labels in which it differs from that node."""

    def labels(self, snapshot: Snapshot) -> Labels:
        changed = {key: new if isinstance(new, str) else list(new) for key, new in self.changes}
        return {**snapshot.known_node(self.like).manifest.labels, **changed}


def install(snapshot: Snapshot, servers: Sequence[Candidate], batch: str) -> list[str]:
    """Puts the servers in a snapshot, off and in service. Returns their names, in natural order."""
    blank: dict[Candidate, Node] = {}
    names: list[str] = []
    for number, server in enumerate(servers):
        if server not in blank:
            fresh = {"labels": server.labels(snapshot), "maintenance": False, "spare": False}
            blank[server] = snapshot.known_node(server.like).manifest.model_copy(update=fresh)
        names.append(f"({batch} server {number})")  # No real node can have such a name.
        snapshot.put_nodes([NodeFacts(blank[server].model_copy(update={"name": names[-1]}))])
    return names


def keys_in_use(snapshot: Snapshot, sets: Collection[str], survive: str | None) -> set[str]:
    """The labels that can decide whether these sets' machines fit."""
    keys = {limit.topology_key for limit in snapshot.power_limits.values()}
    keys.update(*(each.selector for each in snapshot.aggregates.values()), filter(None, [survive]))
    for machine_set in map(snapshot.machine_set, sets):
        keys.update(machine_set.selector, (each.topology_key for each in machine_set.spread))
        keys.update(team.selector if (team := snapshot.team_of(machine_set)) else ())
        keys.update(machine_set.locality.levels if machine_set.locality else ())
        joined = (machine.joined for machine in snapshot.replicas_of(machine_set.name))
        for name in snapshot.groups.keys() & set(machine_set.affinity_groups).union(*joined):
            group = snapshot.groups[name]
            keys.update([group.topology_key], group.node_rule.selector if group.node_rule else ())
    return keys - {NODE_KEY}


def kinds_of(snapshot: Snapshot, keys: Collection[str]) -> list[Candidate]:
    """A copy of each node that differs in its hardware or in these labels.

    Nodes that are out of service are copied only if no other has their hardware, since a server in
    a closed domain would make a spread count that domain again.
    """
    nodes, kinds = snapshot.nodes, dict[Hashable, Candidate]()
    closed = nodes.maintenance | nodes.draining | out_of_reach(snapshot)
    in_service: set[Hashable] = set()
    for row in np.argsort(closed, kind="stable").tolist():
        node = nodes.at(row).manifest
        hardware = _hardware(node)
        if not closed[row]:
            in_service.add(hardware)
        if not closed[row] or hardware not in in_service:
            place = tuple(domain_of(node, key) for key in keys)
            kinds.setdefault((hardware, place), Candidate(node.name))
    return list(kinds.values())


def _hardware(node: Node) -> Hashable:
    sizes = frozenset(node.resources.items())
    return sizes, frozenset(node.traits), repr(node.capabilities), node.watts


def inside(snapshot: Snapshot, opened: Collection[str], keys: Iterable[str]) -> set[str]:
    """`opened`, and those of `keys` whose domains lie within theirs: a new zone has new racks."""
    nodes, found = snapshot.nodes, set(opened)
    for key in keys:
        inner = nodes.domains(key).codes
        for outer_key in opened:
            outer = nodes.domains(outer_key).codes
            pairs = np.unique(inner * (int(outer.max(initial=0)) + 1) + outer)
            nested = len(np.unique(inner)) == len(pairs) > len(np.unique(outer)) > 1
            if (
                nested
                or key in _NESTING[: _NESTING.index(outer_key) if outer_key in _NESTING else 0]
            ):
                found.add(key)
    return found


def in_new_domains(
    snapshot: Snapshot,
    kinds: Sequence[Candidate],
    opened: Collection[str],
    keys: Collection[str],
    number: int,
) -> list[Candidate]:
    """Copies in so many new domains of the `opened` labels, dealt out over the other `keys`."""
    places: dict[Hashable, dict[Hashable, Node]] = {}
    for node in (snapshot.known_node(kind.like).manifest for kind in kinds):
        place = tuple(domain_of(node, key) for key in keys if key not in opened)
        places.setdefault(place, {}).setdefault(_hardware(node), node)
    unused = zip(*(_unused_values(snapshot, key) for key in sorted(opened)), strict=False)
    return [
        Candidate(
            node.name,
            tuple((k, _supplied(node, k, v)) for k, v in zip(sorted(opened), values, strict=True)),
        )
        for values, own in zip(islice(unused, number), cycle(places.values()), strict=False)
        for node in own.values()
    ]


def _supplied(node: Node, key: str, value: str) -> str | tuple[str, ...]:
    """A server with two supplies gets two new ones."""
    supplies = len(values_of(node.labels.get(key, "")))
    return tuple(f"{value}-{n + 1}" for n in range(supplies)) if supplies > 1 else value


def _unused_values(snapshot: Snapshot, key: str) -> Iterator[str]:
    """First those that a set's selector allows, since no other value would do for that set."""
    used = {value for domain in snapshot.nodes.domains(key).values for value in domain or ()}
    selectors = (each.selector for each in (*snapshot.sets.values(), *snapshot.teams.values()))
    yield from sorted(
        {value for each in selectors for value in values_of(each.get(key, []))} - used
    )
    for value in map(f"{NEW_DOMAIN}{{}}".format, count(1)):
        if used.isdisjoint((value, f"{value}-1")):
            yield value
