"""Headroom and capacity against trying every arrangement, on small fleets."""

import random
from collections import Counter
from copy import copy
from itertools import combinations_with_replacement

import pytest

from rackspread.models.capacity import CapacityQuestion
from rackspread.models.manifests import Flavor, Node, PowerLimit
from rackspread.scheduler.capacity import outages
from rackspread.scheduler.capacity.allowance import Allowance
from rackspread.scheduler.capacity.questions import ask_capacity, ask_headroom
from support.scheduling import Cluster, apart, machine_set, node, node_group, together

SEEDS = 120
CPU = {"whole": None, "slice": 1, "double": 2}
DOUBLE = Flavor(name="double", resources={"cpu": 2}, exclusive=False)


class World:
    """A random fleet with its machines placed, and the rules stated a second time."""

    def __init__(self, seed, size, *, spares=True, most=3):
        self.rng = rng = random.Random(seed)
        self.max_watts = rng.choice([None, None, 400])
        self.max_size = rng.choice([0, 0, 1, 2]) if spares else 0
        self.nodes = {f"n{n}": self.some_node(f"n{n}") for n in range(size)}
        self.groups = {name: self.some_group(name) for name in "gh"}
        flavors = rng.choice([["whole"], ["whole"], ["slice", "double"], list(CPU)])
        self.sets = {name: self.some_set(name, rng.choice(flavors)) for name in ("db", "web")}
        self.homes = dict.fromkeys(self.sets, ())
        for name in self.sets:
            options = (list(self.additions(name, n)) for n in range(rng.randint(1, most), -1, -1))
            self.homes = rng.choice(next(filter(None, options))).homes

    def some_node(self, name):
        pick = self.rng.choice
        labels = {"rack": pick("abc"), "feed": pick(["x", "y", "x", "y", ["x", "y"]])}
        spare = bool(self.max_size) and self.rng.random() < 0.4
        return node(name, pick([1, 2, 2]), manifest={"watts": 100, "spare": spare}, **labels)

    def some_group(self, name):
        key = self.rng.choice(["rack", "rack", "feed", "node"])
        if key == "feed" and self.rng.random() < 0.5:
            return apart(key, name, max_per_domain=2, disjoint=True)
        return self.rng.choice(
            [apart(key, name), apart(key, name, max_per_domain=2), together(key, name)]
        )

    def some_set(self, name, flavor):
        pick = self.rng.choice
        spread = {
            "topology_key": pick(["rack", "feed"]),
            "max_skew": pick([0, 1, 1, 2]),
            "min_domains": pick([1, 1, 1, 3]),
        }
        groups, selector = pick([[], [], ["g"], ["h"]]), pick([{}, {}, {}, {"rack": ["a", "b"]}])
        near = pick([None] * 5 + [{"within": "rack"}, {"segment": 2}])
        fields = {"selector": selector, "locality": near and {"levels": ["rack"], **near}}
        return machine_set(0, name, flavor, groups, pick([[], [], [spread]]), **fields)

    def cluster(self):
        limit = PowerLimit(name="feed", topology_key="feed", max_starts=1, max_watts=self.max_watts)
        pool = node_group(max_size=self.max_size)
        cluster = Cluster(self.nodes.values(), DOUBLE, limit, pool, *self.groups.values())
        for name, homes in self.homes.items():
            cluster.seat(self.sets[name].model_copy(update={"replicas": len(homes)}), *homes)
            cluster.take("pool", [home for home in homes if self.nodes[home].spare])
        return cluster

    def values(self, name, key):
        value = name if key == "node" else self.nodes[name].labels[key]
        return (value,) if isinstance(value, str) else tuple(value)

    def counts(self, names, key):
        return Counter(self.values(name, key) for name in names)

    def suitable(self, wanted):
        racks, cpu = wanted.selector.get("rack", "abc"), CPU[wanted.flavor] or 0
        return [
            name
            for name, each in self.nodes.items()
            if (not wanted.selector or each.labels["rack"] in racks)
            and each.resources["cpu"] >= cpu
        ]

    def changed(self, **fields):
        other = copy(self)
        vars(other).update(fields)
        return other

    def allows(self, new):
        """Whether sets may get these new nodes, all at once."""
        homes = {name: (*old, *new.get(name, ())) for name, old in self.homes.items()}
        tenants = {}
        for name, each in ((name, each) for name, own in homes.items() for each in own):
            tenants.setdefault(each, []).append(CPU[self.sets[name].flavor])
        for name, sizes in tenants.items():
            if len(sizes) > 1 if None in sizes else sum(sizes) > self.nodes[name].resources["cpu"]:
                return False
        if sum(self.nodes[name].spare for name in tenants) > self.max_size:
            return False
        for feed in {feed for name in tenants for feed in self.values(name, "feed")}:
            watts = 100 * sum(feed in self.values(name, "feed") for name in tenants)
            if self.max_watts and watts > self.max_watts:
                return False
        for group in self.groups.values():
            own = (homes[n] for n in homes if group.name in self.sets[n].affinity_groups)
            counts = self.counts([each for some in own for each in some], group.topology_key)
            if group.disjoint:
                counts = Counter(value for domain in counts.elements() for value in domain)
            most = max(counts.values(), default=0)
            if len(counts) > 1 if group.policy == "affinity" else most > group.max_per_domain:
                return False
        return all(self.set_allows(self.sets[name], homes[name], new[name]) for name in new)

    def set_allows(self, wanted, homes, new):
        if new and (near := wanted.locality):
            racks, size = self.counts(homes, "rack"), near.segment or 1
            if (near.within and len(racks) > 1) or any(
                racks[r] % size for r in self.counts(new, "rack")
            ):
                return False
        for spread in wanted.spread if new else ():
            key = spread.topology_key
            final, eligible = self.counts(homes, key), self.counts(self.suitable(wanted), key)
            floor = min(final[d] for d in eligible) if len(eligible) >= spread.min_domains else 0
            if any(final[domain] - floor > spread.max_skew for domain in self.counts(new, key)):
                return False
        return True

    def choices(self, name, number):
        return combinations_with_replacement(self.suitable(self.sets[name]), number)

    def additions(self, name, number):
        for new in self.choices(name, number):
            if self.allows({name: new}):
                yield self.changed(homes={**self.homes, name: (*self.homes[name], *new)})

    def domains(self, key):
        return sorted({value for name in self.nodes for value in self.values(name, key)})

    def stranded(self, key, domain):
        """The fewest machines that are left without a node."""
        nodes = {n: each for n, each in self.nodes.items() if self.values(n, key) != (domain,)}
        homes = {name: tuple(filter(nodes.get, own)) for name, own in self.homes.items()}
        left = self.changed(nodes=nodes, homes=homes)
        lost = {name: len(self.homes[name]) - len(homes[name]) for name in homes}
        db, web = (
            [
                new
                for n in range(lost[name], -1, -1)
                for new in left.choices(name, n)
                if left.allows({name: new})
            ]
            for name in ("db", "web")
        )
        pairs = sorted(
            ({"db": a, "web": b} for a in db for b in web),
            key=lambda new: -sum(map(len, new.values())),
        )
        return sum(lost.values()) - sum(map(len, next(filter(left.allows, pairs)).values()))

    def survives(self, key):
        return not key or not any(self.stranded(key, domain) for domain in self.domains(key))

    def room(self):
        cpu = CPU[self.sets["db"].flavor]
        return sum(each.resources["cpu"] // cpu if cpu else 1 for each in self.nodes.values())

    def can_grow(self, more, key=None):
        return any(grown.survives(key) for grown in self.additions("db", more))

    def most(self, key=None):
        sizes = range(self.room() - len(self.homes["db"]), 0, -1)
        return next((more for more in sizes if self.can_grow(more, key)), 0)

    def with_servers(self, servers):
        """Each is the name of a node to copy, and the labels that the copy gets."""
        added = (
            Node(name=f"new{n}", labels=labels, resources=self.nodes[like].resources, watts=100)
            for n, (like, labels) in enumerate(servers)
        )
        return self.changed(nodes=self.nodes | {each.name: each for each in added})

    def planned(self, more):
        """The world once the planner has placed so many more of db, if it can."""
        cluster = self.cluster()
        if cluster.scale(len(self.homes["db"]) + more).pending:
            return None
        return self.changed(homes={**self.homes, "db": [m.node for m in cluster.replicas_of("db")]})


def capacity(world, **question):
    cluster = world.cluster()
    before = dict(cluster.machines), dict(cluster.nodes.facts), dict(cluster.sets)
    found = ask_capacity(cluster, CapacityQuestion(machine_set="db", **question), [], ample())
    assert (cluster.machines, cluster.nodes.facts, cluster.sets) == before
    return found


def ample():
    return Allowance(600, 600)


@pytest.mark.parametrize("posed_anew", [False, True])
def test_headroom_strands_exactly_the_fewest_machines_that_any_arrangement_does(
    monkeypatch, posed_anew
):
    if posed_anew:
        monkeypatch.setattr(outages, "_KEPT_CELLS", 0)
    seen = Counter()
    for seed in range(SEEDS * posed_anew, SEEDS * (1 + posed_anew)):
        world = World(seed, 8)
        key = world.rng.choice(["rack", "rack", "feed", "node"])
        items = ask_headroom(world.cluster(), key, [], ample()).items
        assert [item.domain for item in items] == world.domains(key), seed
        for item in items:
            stranded = world.stranded(key, item.domain)
            assert (item.fits, sum(item.stranded.values())) == (not stranded, stranded), (
                seed,
                item,
            )
            assert all(f"{name}: " in item.reason for name in item.stranded), seed
            seen[item.fits] += 1
    assert min(seen[True], seen[False]) > 50


def test_capacity_is_the_most_that_any_arrangement_adds():
    seen = Counter()
    for seed in range(SEEDS):
        world = World(seed, 6)
        found = capacity(world)
        assert (found.more, found.exact) == (world.most(), True), seed
        assert found.reason, seed
        seen[found.more] += 1
    assert len(seen) > 4


def test_capacity_with_headroom_holds_as_planned_and_is_the_most_when_it_says_so():
    seen = Counter()
    for seed in range(SEEDS):
        world = World(seed, 6, spares=seed % 2, most=1)
        key = world.rng.choice(["rack", "rack", "feed", "node"])
        found, most = capacity(world, survive=key), world.most(key)
        assert found.more == most if found.exact else found.more <= most, seed
        if found.more and not world.max_size:
            assert world.planned(found.more).survives(key), seed
        seen.update({"exact": found.exact, "some": bool(most), "short": found.more < most})
    assert seen["exact"] > 0.9 * SEEDS
    assert seen["some"] > 0.25 * SEEDS


@pytest.mark.parametrize("key", [None, "rack"])
def test_the_servers_suggested_reach_the_target_and_no_fewer_would(key):
    seen = Counter()
    for seed in range(SEEDS // (6 if key else 2)):
        world = World(seed, 4, spares=False)
        target = capacity(world, survive=key).more + world.rng.randint(1, 2)
        found = capacity(world, survive=key, target=target)
        servers = [(each.like, each.labels) for each in found.add for _ in range(each.count)]
        if servers:
            plans = map(world.with_servers(servers).planned, range(target, target + 6))
            assert any(each and each.survives(key) for each in plans), seed
        kinds = [(name, each.labels) for name, each in world.nodes.items()]
        opens_domains = any(each not in kinds for each in servers)
        if found.exact or opens_domains:
            for size in range(min(len(servers), 3) if servers else 3):
                for fewer in combinations_with_replacement(kinds, size):
                    assert not world.with_servers(fewer).can_grow(target, key), (seed, fewer)
        seen.update(
            {"all": 1, "exact": found.exact, "added": bool(servers), "opened": opens_domains}
        )
    assert seen["exact"] >= (0.3 if key else 0.9) * seen["all"]
    assert seen["added"] > 0.4 * seen["all"]
    assert seen["opened"]


def test_a_question_that_runs_out_of_time_is_never_answered_no():
    unknown = 0
    for seed in range(SEEDS):
        world = World(seed, 8)
        for allowance in (Allowance(600, 0), Allowance(0, 0)):
            for item in ask_headroom(world.cluster(), "rack", [], allowance).items:
                assert item.fits in (None, not world.stranded("rack", item.domain)), seed
                unknown += item.fits is None
    assert unknown > SEEDS
