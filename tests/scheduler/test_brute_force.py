"""The planner and the checker against trying every arrangement, on small fleets."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from rackspread.models.manifests import AffinityGroup, Node, Policy, PowerLimit, Spread
from rackspread.models.placement import Decision, MachineFacts, NodeFacts
from rackspread.scheduler.checker import check, violations
from rackspread.scheduler.planner import decide
from rackspread.scheduler.reports.explanation import explain
from support.scheduling import Cluster, machine_set, node

KEYS = ["rack", "feed", "zone", "node"]
seeded = settings(max_examples=400, derandomize=True, deadline=None, database=None)
rarely = st.sampled_from([False] * 7 + [True])


@dataclass
class World:
    nodes: dict[str, NodeFacts]
    shared: bool
    groups: list[AffinityGroup]
    extra: AffinityGroup
    """Joined by hand, by the first pending machine if `joins`."""
    joins: bool
    spread: list[Spread]
    placed: list[str]
    peers: list[str]
    """The nodes of another set's shared machines, which are in every group."""
    wanted: int
    all_or_nothing: bool
    max_watts: int | None
    max_nodes: int | None

    def cluster(self):
        limit = [{"name": "NoMaxResourceCount", "args": {"max_nodes": self.max_nodes}}]
        cluster = Cluster(
            self.nodes.values(),
            *self.groups,
            self.extra,
            PowerLimit(name="feeds", topology_key="feed", max_starts=1, max_watts=self.max_watts),
            Policy(name="few", filters=limit if self.max_nodes else []),
        )
        names = [group.name for group in self.groups]
        peers = machine_set(len(self.peers), "peer", "slice", [*names, "extra"])
        cluster.seat(peers, *self.peers)
        wanted = machine_set(
            len(self.placed) + self.wanted,
            flavor="slice" if self.shared else "whole",
            groups=names,
            spread=self.spread,
            all_or_nothing=self.all_or_nothing,
            policy="few" if self.max_nodes else "default",
        )
        cluster.seat(wanted, *self.placed)
        if self.joins:
            name = f"db-{len(self.placed)}"
            cluster.put_machines([MachineFacts(name, "db", joined=frozenset({"extra"}))])
        return cluster

    def domain(self, name, key):
        value = name if key == "node" else self.nodes[name].manifest.labels.get(key)
        return frozenset(value) if isinstance(value, list) else value and frozenset([value])

    def counts(self, names, key):
        return Counter(filter(None, (self.domain(name, key) for name in names)))

    def suits(self, name, groups):
        keys = [spread.topology_key for spread in self.spread if spread.enforcing]
        for group in groups:
            keys += [group.topology_key] if group.policy and group.enforcing else []
            rule = group.node_rule
            if rule and rule.enforcing and (name in rule.nodes) != rule.positive:
                return False
        facts = self.nodes[name]
        return not facts.manifest.maintenance and all(self.domain(name, key) for key in keys)

    def eligible(self, key):
        return {self.domain(name, key) for name in self.nodes if self.suits(name, self.groups)}

    def floor(self, spread, names):
        eligible, counts = (
            self.eligible(spread.topology_key),
            self.counts(names, spread.topology_key),
        )
        return min(counts[d] for d in eligible) if len(eligible) >= spread.min_domains else 0

    def has_room(self, new):
        used = Counter(self.placed + self.peers)
        return all(
            used[name] + number <= self.nodes[name].manifest.resources["cpu"]
            if self.shared
            else used[name] + number == 1 and not self.nodes[name].found_on
            for name, number in Counter(new).items()
        )

    def group_allows(self, group, members, new):
        if not all(self.suits(name, [group]) for name in new):
            return False
        if not group.policy or not group.enforcing or not new:
            return True
        before, gains = (self.counts(names, group.topology_key) for names in (members, new))
        if group.policy == "affinity":
            return len(gains) == 1 and before[next(iter(gains))] == max(before.values(), default=0)
        return all(before[d] + gains[d] <= group.max_per_domain for d in gains)

    def watts(self, feed, new):
        return sum(
            facts.manifest.watts
            for name, facts in self.nodes.items()
            if feed in (self.domain(name, "feed") or ())
            and (facts.found_on or name in (*self.placed, *self.peers, *new))
        )

    def allows(self, choice):
        """`choice` has a node, or None, for each pending machine."""
        new = [name for name in choice if name]
        final = self.placed + new
        if not self.has_room(new) or not all(self.suits(name, self.groups) for name in new):
            return False
        if self.all_or_nothing and 0 < len(new) < self.wanted:
            return False
        if not all(self.group_allows(g, self.placed + self.peers, new) for g in self.groups):
            return False
        if self.joins and choice[0] and not self.group_allows(self.extra, self.peers, choice[:1]):
            return False
        for spread in (spread for spread in self.spread if spread.enforcing):
            counts, floor = self.counts(final, spread.topology_key), self.floor(spread, final)
            if any(
                counts[d] - floor > spread.max_skew for d in self.counts(new, spread.topology_key)
            ):
                return False
        if self.max_nodes and len(set(final)) > max(self.max_nodes, len(set(self.placed))):
            return False
        return self.max_watts is None or all(
            self.watts(feed, new) <= max(self.max_watts, self.watts(feed, [])) for feed in "abc"
        )

    def choices(self):
        options = [None, *self.nodes]
        for choice in product(range(len(options)), repeat=self.wanted):
            if list(choice[1:]) == sorted(choice[1:]):
                yield [options[index] for index in choice]

    def pending(self):
        return [f"db-{len(self.placed) + index}" for index in range(self.wanted)]


@st.composite
def groups(draw, name, nodes):
    policy = draw(st.sampled_from(["anti-affinity", "anti-affinity", "anti-affinity", "affinity"]))
    rule = {
        "nodes": draw(st.lists(st.sampled_from(nodes), min_size=1, max_size=3)),
        "positive": draw(st.booleans()),
        "enforcing": draw(st.booleans()),
    }
    return AffinityGroup(
        name=name,
        policy=policy,
        topology_key=draw(st.sampled_from(KEYS)),
        max_per_domain=draw(st.integers(1, 3)) if policy == "anti-affinity" else 1,
        enforcing=not draw(rarely),
        node_rule=rule if draw(rarely) else None,
    )


@st.composite
def worlds(draw):
    rng = draw(st.randoms(use_true_random=True))  # Even spreads of labels make tighter cases.
    shared, nodes = draw(st.booleans()), {}
    for index in range(rng.randint(3, 7)):
        labels = {
            "rack": rng.choice(["r1", "r2", "r3"]),
            "zone": rng.choice(["z1", "z2"]),
            "feed": rng.choice(["a", "b", "c", "a", "b", ["a", "b"], ["b", "a"]]),
        }
        if rng.random() < 0.05:
            del labels[rng.choice(KEYS[:3])]
        fields = {"maintenance": rng.random() < 0.05, "watts": rng.choice([100, 200])}
        manifest: Node = node(f"n{index}", rng.randint(1, 3), manifest=fields, **labels)
        nodes[manifest.name] = NodeFacts(manifest, found_on=rng.random() < 0.05)
    names = list(nodes)
    slots = [n for n in names for _ in range(nodes[n].manifest.resources["cpu"] if shared else 1)]
    rng.shuffle(slots)
    placed, peers = rng.randint(0, len(slots) // 2), rng.choice([0, 0, 1])
    return World(
        nodes=nodes,
        shared=shared,
        groups=[draw(groups(f"g{index}", names)) for index in range(rng.choice([0, 1, 1, 2]))],
        extra=draw(groups("extra", names)),
        joins=rng.random() < 0.2,
        spread=[
            Spread(
                topology_key=key,
                max_skew=rng.choice([1, 1, 1, 2]),
                min_domains=rng.choice([1] * 7 + [3]),
                enforcing=rng.random() < 0.9,
            )
            for key in rng.sample(KEYS, rng.randint(0, 3))
        ],
        placed=slots[:placed],
        peers=slots[placed : placed + peers],
        wanted=rng.randint(1, 4),
        all_or_nothing=rng.random() < 0.3,
        max_watts=rng.choice([None, None, None, 300, 500]),
        max_nodes=rng.choice([None] * 5 + [2, 3]),
    )


@seeded
@given(worlds())
def test_no_plan_breaks_a_hard_rule_and_none_falls_short(world):
    cluster = world.cluster()
    decision = decide(cluster, "db")
    assert world.allows([decision.assign.get(name) for name in world.pending()])
    most = max(sum(map(bool, choice)) for choice in world.choices() if world.allows(choice))
    assert len(decision.assign) == most
    assert decision.plan.pending == world.wanted - most
    assert decision.plan.verdict == {0: "infeasible", world.wanted: "placed"}.get(most, "partial")
    assert check(cluster, decision) == []
    assert most == world.wanted or decision.plan.reason.message


@settings(seeded, max_examples=150)
@given(worlds(), st.randoms(use_true_random=True))
def test_the_checker_accepts_exactly_the_valid_arrangements(world, rng):
    cluster = world.cluster()
    decision = decide(cluster, "db")
    choices = list(world.choices())
    for choice in rng.sample(choices, min(len(choices), 15)):
        assign = {name: home for name, home in zip(world.pending(), choice, strict=True) if home}
        forged = Decision(plan=decision.plan, create=decision.create, assign=assign)
        assert (check(cluster, forged) == []) == world.allows(choice)


@settings(seeded, max_examples=100)
@given(worlds())
def test_a_node_is_said_to_fit_exactly_when_it_could_take_the_next_machine(world):
    world.wanted, world.joins = 1, False
    explanation = explain(world.cluster(), "db", solver_seconds=10)
    assert {each.name: each.fits for each in explanation.nodes} == {
        name: world.allows([name]) for name in world.nodes
    }
    assert sum(explanation.rejected.values()) + explanation.fitting_nodes == len(world.nodes)


@settings(seeded, max_examples=200)
@given(worlds(), st.randoms(use_true_random=True))
def test_shrinking_keeps_every_spread_whenever_some_choice_does(world, rng):
    world.shared, world.groups, world.peers, world.joins, world.max_nodes = (
        True,
        [],
        [],
        False,
        None,
    )
    suitable = [name for name in world.nodes if world.suits(name, [])]
    world.placed = rng.choices(suitable, k=rng.randint(2, 8)) if suitable else []
    keep = rng.randint(0, len(world.placed))

    def is_even(names):
        return all(
            max(world.counts(names, s.topology_key).values(), default=0) - world.floor(s, names)
            <= s.max_skew
            for s in world.spread
            if s.enforcing
        )

    cluster = world.cluster()
    kept = Counter(cluster.scale(keep).placements)
    assert kept.total() == keep
    assert kept <= Counter(world.placed)
    possible = any(map(is_even, combinations(world.placed, keep)))
    assert is_even(list(kept.elements())) == possible
    assert (violations(cluster) == []) == possible
