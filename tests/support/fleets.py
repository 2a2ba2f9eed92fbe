"""Random small clusters with several waiting sets, and every arrangement of their machines.

Whether an arrangement is allowed is judged here, with no code of the scheduler's.
"""

import random
from collections import Counter
from itertools import chain, combinations_with_replacement
from math import ceil

import pytest

from rackspread.models.manifests import Flavor, PowerLimit
from rackspread.scheduler.constraints.problem import pose
from rackspread.scheduler.planner import new_machines
from support.scheduling import Cluster, apart, machine_set, node, together

DOUBLE = Flavor(name="double", resources={"cpu": 2}, exclusive=False)
CPU = {"whole": None, "slice": 1, "double": 2}
FEEDS = ["a", "b", "c", "a", "b", ["a", "b"], ["b", "c"], ["c", "d"]]


def seeds(quick, slow):
    """Runs a test on a few seeds in `make test`, and on more in `make integration`."""
    more = pytest.param(range(quick, quick + slow), marks=pytest.mark.integration, id="more")
    return pytest.mark.parametrize("seeds", [pytest.param(range(quick), id="few"), more])


class Fleet:
    def __init__(self, seed, sets=3, nodes=(4, 7)):
        self.rng = rng = random.Random(seed)
        self.nodes = {
            f"n{index}": node(
                f"n{index}",
                rng.randint(1, 3),
                manifest={"watts": rng.choice([100, 200])},
                rack=rng.choice(["r1", "r2", "r3"]),
                zone=rng.choice(["z1", "z2"]),
                feed=rng.choice(FEEDS),
            )
            for index in range(rng.randint(*nodes))
        }
        self.groups = {name: self.random_group(name) for name in ("g0", "g1", "g2")}
        self.max_watts = rng.choice([None, None, None, 400])
        flavors = rng.choice([["whole"], ["whole"], ["slice"], ["slice", "double"], list(CPU)])
        self.sets = [self.random_set(f"s{index}", rng.choice(flavors)) for index in range(sets)]
        self.placed = {each.name: [] for each in self.sets}
        if rng.random() < 0.3:
            seated = rng.choice(self.sets)
            self.placed[seated.name] = [max(self.nodes, key=self.cpu)]
            seated.replicas += 1

    def random_group(self, name):
        key = self.rng.choice(["rack", "rack", "feed", "zone", "node"])
        if self.rng.random() < 0.4:
            return together(key, name)
        disjoint = key == "feed" and self.rng.random() < 0.7
        return apart(key, name, max_per_domain=self.rng.choice([1, 1, 2]), disjoint=disjoint)

    def random_locality(self):
        levels = self.rng.choice([["rack"], ["rack", "zone"], ["rack", "zone"]])
        within, segment = self.rng.choice([None, None, *levels]), self.rng.choice([None, None, 2])
        return {"levels": levels, "within": within, "segment": segment}

    def random_set(self, name, flavor):
        rng = self.rng
        return machine_set(
            rng.randint(1, 3),
            name,
            flavor,
            groups=rng.sample(sorted(self.groups), rng.choice([0, 0, 1, 1, 1, 2])),
            spread=[
                {"topology_key": key, "max_skew": rng.choice([0, 1, 1])}
                for key in rng.sample(["rack", "zone", "node"], rng.choice([0, 0, 0, 1]))
            ],
            locality=self.random_locality() if rng.random() < 0.2 else None,
            selector=rng.choice([{}, {}, {}, {"zone": "z1"}, {"rack": ["r1", "r2"]}]),
            all_or_nothing=rng.random() < 0.2,
        )

    def cluster(self):
        limit = PowerLimit(name="feed", topology_key="feed", max_starts=1, max_watts=self.max_watts)
        cluster = Cluster(self.nodes.values(), DOUBLE, limit, *self.groups.values())
        for each in self.sets:
            cluster.seat(each, *self.placed[each.name])
        return cluster

    def problems(self, cluster):
        return [
            pose(cluster, each, new_machines(cluster, each.name, self.wanted(each)))
            for each in self.sets
        ]

    def wanted(self, each):
        return each.replicas - len(self.placed[each.name])

    def cpu(self, name):
        return self.nodes[name].resources["cpu"]

    def values(self, name, key):
        value = name if key == "node" else self.nodes[name].labels[key]
        return (value,) if isinstance(value, str) else tuple(value)

    def counts(self, names, key):
        return Counter(self.values(name, key) for name in names)

    def suits(self, each, name):
        wanted = each.selector.items()
        selected = all(self.nodes[name].labels[key] in values for key, values in wanted)
        return selected and self.cpu(name) >= (CPU[each.flavor] or 0)

    def choices(self, each):
        """Every list of new nodes that the set's own rules allow, the longest first."""
        suitable = [name for name in self.nodes if self.suits(each, name)]
        wanted = self.wanted(each)
        for size in [wanted, 0] if each.all_or_nothing else range(wanted, -1, -1):
            for new in combinations_with_replacement(suitable, size):
                if self.set_allows(each, new) and self.sets_allow({each.name: new}):
                    yield new

    def set_allows(self, each, new):
        suitable = [name for name in self.nodes if self.suits(each, name)]
        for spread in each.spread if new else ():
            key = spread.topology_key
            final = self.counts([*self.placed[each.name], *new], key)
            floor = min(final[domain] for domain in self.counts(suitable, key))
            if any(final[domain] - floor > spread.max_skew for domain in self.counts(new, key)):
                return False
        return all(name in suitable for name in new) and self._locality_allows(each, new)

    def paths(self, names, levels):
        return Counter(tuple(self.values(name, key) for key in levels) for name in names)

    def _locality_allows(self, each, new):
        if not (each.locality and new):
            return True
        levels, within, size = each.locality.levels, each.locality.within, each.locality.segment
        old = self.placed[each.name]
        if within:
            before, gains = (
                self.paths(names, levels[levels.index(within) :]) for names in (old, new)
            )
            if len(gains) > 1 or before[next(iter(gains))] < max(before.values(), default=0):
                return False
        if size:
            before, gains = self.paths(old, levels), self.paths(new, levels)
            was, begun = (sum(ceil(n / size) for n in c.values()) for c in (before, before + gains))
            whole = all((before[leaf] + gains[leaf]) % size == 0 for leaf in gains)
            return whole and begun <= max(was, ceil(each.replicas / size))
        return True

    def sets_allow(self, new):
        """Whether there is room for these sets' new nodes, within their groups and the watts."""
        tenants = {}
        for each in self.sets:
            for name in [*self.placed[each.name], *new.get(each.name, ())]:
                tenants.setdefault(name, []).append(CPU[each.flavor])
        added = {name for names in new.values() for name in names}
        for name in added:
            sizes = tenants[name]
            if len(sizes) > 1 if None in sizes else sum(sizes) > self.cpu(name):
                return False
        before = {name for names in self.placed.values() for name in names}
        for feed in "abcd" if self.max_watts else "":
            fed = [name for name in tenants if feed in self.values(name, "feed")]
            if set(fed) - before and sum(self.nodes[name].watts for name in fed) > self.max_watts:
                return False
        return all(self._group_allows(group, new) for group in self.groups.values())

    def _group_allows(self, group, new):
        sets = [each.name for each in self.sets if group.name in each.affinity_groups]
        before, gains = (
            self.counts([name for each in sets for name in homes.get(each, ())], group.topology_key)
            for homes in (self.placed, new)
        )
        if group.policy == "affinity":
            return not gains or len(before + gains) == 1
        if group.disjoint:
            before, gains = (Counter(chain.from_iterable(c.elements())) for c in (before, gains))
        return all(before[domain] + gains[domain] <= group.max_per_domain for domain in gains)

    def allows(self, new):
        own = all(self.set_allows(each, new.get(each.name, ())) for each in self.sets)
        return own and self.sets_allow(new)

    def can_place(self, sizes):
        """Whether the first sets can get so many new machines each."""
        choices = [
            [new for new in self.choices(each) if len(new) == size]
            for each, size in zip(self.sets, sizes, strict=False)
        ]

        def extend(new):
            if len(new) == len(choices):
                return True
            longer = (new | {self.sets[len(new)].name: choice} for choice in choices[len(new)])
            return any(self.sets_allow(each) and extend(each) for each in longer)

        return extend({})

    def best_sizes(self):
        """The most machines for the first set, then for the second, and so on."""
        sizes = []
        for each in self.sets:
            options = range(self.wanted(each), -1, -1)
            sizes.append(next(size for size in options if self.can_place([*sizes, size])))
        return sizes


def by_set(assign):
    new = {}
    for machine, name in assign.items():
        new.setdefault(machine.rpartition("-")[0], []).append(name)
    return new
