"""Reads the members of many affinity groups or aggregates at once, in one pass over the fleet."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from sqlalchemy import select

from ..models.fields import NODE_KEY, values_of
from ..models.manifests import Aggregate
from . import nodes as node_rows
from .db.dialects import among, holds
from .db.schema import claims, machine_sets, machines, nodes
from .db.statements import Prepared
from .db.transaction import Tx

K = TypeVar("K")

_PLACED = Prepared(
    select(machines.c.machine_set, machines.c.name)
    .join(claims)
    .where(among(machines.c.machine_set), ~machines.c.stopping, ~claims.c.leaving)
)


class GroupMembers:
    """The placed machines of the sets that name a group, and those that joined it by hand."""

    def __init__(self, tx: Tx, groups: Collection[str]):
        sets = select(machine_sets.c.name, machine_sets.c.groups)
        joiners = select(machines.c.name, machines.c.joined).where(
            machines.c.joined.is_not(None), ~machines.c.stopping
        )
        # For many, the database would compare each row with each group.
        if len(wanted := set(groups)) == 1:
            sets = sets.where(holds(machine_sets.c.groups, list(wanted)))
            joiners = joiners.where(holds(machines.c.joined, list(wanted)))
        self._sets, self._joined = (
            _by_key((key, name) for name, keys in tx.stream(query) for key in keys if key in wanted)
            for query in (sets, joiners)
        )
        users = {name for names in self._sets.values() for name in names}
        self._placed = _by_key(tx.run_among(_PLACED, users))

    def of(self, group: str) -> set[str]:
        return self._joined[group].union(*(self._placed[name] for name in self._sets[group]))


class AggregateMembers:
    """The nodes that an aggregate names, and those that match its selector."""

    def __init__(self, tx: Tx, aggregates: Sequence[Aggregate]):
        self._named = set(node_rows.clusters_of(tx, {n for a in aggregates for n in a.nodes}))
        selectors = [each.selector for each in aggregates if each.selector]
        wanted = {(k, v) for each in selectors for k, some in each.items() for v in values_of(some)}
        query = select(nodes.c.name, nodes.c.labels)
        if len(selectors) == 1:
            query = query.where(*node_rows.matching(selectors[0]))
        self._labelled = _by_key(
            ((key, value), name)
            for name, labels in (tx.stream(query) if selectors else ())
            for key, label in (*labels.items(), (NODE_KEY, name))
            for value in values_of(label)
            if (key, value) in wanted
        )

    def of(self, aggregate: Aggregate) -> set[str]:
        terms = [
            [self._labelled[key, value] for value in values_of(wanted)]
            for key, wanted in aggregate.selector.items()
        ]
        # Start from the narrowest term, so that a zone beside a rack costs only the rack.
        terms.sort(key=lambda term: sum(map(len, term)))
        matched = set[str]().union(*(terms[0] if terms else ()))
        for term in terms[1:]:
            matched = set[str]().union(*(matched & having for having in term))
        return matched | self._named.intersection(aggregate.nodes)


def _by_key(pairs: Iterable[tuple[K, str]]) -> defaultdict[K, set[str]]:
    found: defaultdict[K, set[str]] = defaultdict(set)
    for key, name in pairs:
        found[key].add(name)
    return found
