"""Evacuation, rebalancing and their checker against trying every arrangement, on small fleets."""

import random
from collections import Counter
from itertools import product

import pytest

from rackspread.models.errors import Conflict
from rackspread.models.manifests import AffinityGroup, Policy, PowerLimit
from rackspread.scheduler.checker import check_moves, violations
from rackspread.scheduler.moves.rebalance import plan_rebalance
from rackspread.scheduler.moves.relocation import plan_evacuation, plan_move
from rackspread.scheduler.moves.waves import finish_wave
from support.scheduling import Cluster, apart, machine_set, node, together

SEEDS = range(200)
KEYS = ["rack", "rack", "feed", "node"]


class World:
    """A random fleet, and the rules stated a second time, as plainly as can be."""

    def __init__(self, seed, drained=0):
        self.random = rng = random.Random(seed)
        self.nodes = {f"n{number}": self.some_node(f"n{number}") for number in range(7)}
        self.groups = {name: self.some_group(name) for name in ("g", "h")}
        self.max_watts, self.max_nodes = rng.choice([None, None, 300]), rng.choice([1, 2])
        self.sets = {name: self.some_set(name) for name in ("db", "web")}
        self.cluster = Cluster(
            self.nodes.values(),
            *self.groups.values(),
            PowerLimit(name="feeds", topology_key="feed", max_starts=1, max_watts=self.max_watts),
            Policy(
                name="few",
                filters=[{"name": "NoMaxResourceCount", "args": {"max_nodes": self.max_nodes}}],
            ),
        )
        self.homes = {}
        for name, wanted in self.sets.items():
            for number in range(wanted.replicas):
                places = [{**self.homes, f"{name}-{number}": each} for each in self.nodes]
                self.homes = rng.choice([each for each in places if self.fits(each.items())])
            self.cluster.seat(wanted, *(self.homes[each] for each in self.of(name)))
        self.left_on = set()
        self.switch_on(self.homes)
        self.joined = rng.choice([None, "db-0"])
        if self.joined:
            self.cluster.edit_machine(self.joined, joined=frozenset("h"))
        used = sorted(set(self.homes.values()))
        self.drained = rng.sample(used, min(drained, len(used)))
        for name in self.drained:
            self.cluster.edit_node(name, draining=True)

    def switch_on(self, homes):
        """A shared machine never stops its node."""
        for name in (n for m, n in homes.items() if self.owner(m).flavor == "slice"):
            self.left_on.add(name)
            self.cluster.edit_node(name, powered=True)

    def some_node(self, name):
        labels = {"rack": self.random.choice("abc"), "feed": self.random.choice("xy")}
        if self.random.random() < 0.1:
            del labels["rack"]
        return node(name, self.random.choice([1, 2, 3]), manifest={"watts": 100}, **labels)

    def some_group(self, name):
        key, listed = self.random.choice(KEYS), self.random.sample(sorted(self.nodes), 5)
        return self.random.choice(
            [
                apart(key, name),
                apart(key, name, max_per_domain=2),
                apart(key, name, enforcing=False, priority=2 if name == "g" else 1),
                together(key, name),
                together(key, name, enforcing=False, priority=2 if name == "g" else 1),
                AffinityGroup(name=name, node_rule={"nodes": listed}),
            ]
        )

    def some_set(self, name):
        pick = self.random.choice
        spread = {
            "topology_key": pick(KEYS),
            "max_skew": pick([1, 1, 2]),
            "min_domains": pick([1, 1, 3]),
            "enforcing": pick([True, True, False]),
        }
        return machine_set(
            3 if name == "db" else pick([1, 2]),
            name,
            pick(["whole", "slice", "slice"]),
            pick([[], ["g"], ["g"], ["g", "h"]]),
            pick([[], [spread]]),
            selector=pick([{}, {}, {}, {"rack": ["a", "b"]}]),
            policy=pick(["default"] * 4 + ["few"]),
        )

    def of(self, name):
        return [machine for machine in self.homes if machine.startswith(name)]

    def owner(self, machine):
        return self.sets[machine.partition("-")[0]]

    def members(self, group):
        joined = self.joined if group == "h" else None
        return [m for m in self.homes if group in self.owner(m).affinity_groups or m == joined]

    def domain(self, name, key):
        return name if key == "node" else self.nodes[name].labels.get(key)

    def fits(self, claims):
        used = Counter(name for _, name in claims)
        return all(
            used[name] <= (self.nodes[name].resources["cpu"] if shared else 1)
            for machine, name in claims
            for shared in [self.owner(machine).flavor == "slice"]
        )

    def flaws(self, wanted, groups, name):
        """One for each rule that no machine on this node can keep."""
        keys = [spread.topology_key for spread in wanted.spread if spread.enforcing]
        found = [bool(wanted.selector) and self.domain(name, "rack") not in ("a", "b")]
        for group in map(self.groups.get, groups):
            keys += [group.topology_key] if group.policy and group.enforcing else []
            found.append(bool(group.node_rule) and name not in group.node_rule.nodes)
        return sum(found) + sum(self.domain(name, key) is None for key in keys)

    def flaws_of(self, machine, name):
        groups = [group for group in self.groups if machine in self.members(group)]
        return self.flaws(self.owner(machine), groups, name)

    def counts(self, homes, machines, key):
        return Counter(filter(None, (self.domain(homes[machine], key) for machine in machines)))

    def over(self, homes, name, spread):
        wanted, key = self.sets[name], spread.topology_key
        open_nodes = (each for each in self.nodes if each not in self.drained)
        suitable = (n for n in open_nodes if not self.flaws(wanted, wanted.affinity_groups, n))
        counts = self.counts(homes, self.of(name), key)
        each = [counts[d] for d in {self.domain(n, key) for n in suitable} - {None}]
        floor = min(each) if len(each) >= spread.min_domains else 0
        return max(0, max(each, default=0) - floor - spread.max_skew)

    def overs(self, homes, name):
        """By how much the set oversteps its spread and its limit on nodes."""
        wanted, machines = self.sets[name], self.of(name)
        yield from (self.over(homes, name, each) for each in wanted.spread if each.enforcing)
        if wanted.policy == "few":
            yield max(0, len(self.counts(homes, machines, "node")) - self.max_nodes)

    def hard_groups(self, homes):
        for name, group in self.groups.items():
            if group.policy and group.enforcing:
                members, key = self.members(name), group.topology_key
                yield group, self.counts(self.homes, members, key), self.counts(homes, members, key)

    def allows(self, moves):
        homes = self.homes | moves
        if any(n in self.drained or self.flaws_of(m, n) for m, n in moves.items()):
            return False
        if not self.fits([*self.homes.items(), *moves.items()]):
            return False
        on = {*self.homes.values(), *self.left_on}
        feeds = Counter(self.domain(name, "feed") for name in on | set(moves.values()))
        started = (self.domain(name, "feed") for name in set(moves.values()) - on)
        if self.max_watts and any(100 * feeds[feed] > self.max_watts for feed in started):
            return False
        return self.is_no_worse(homes)

    def is_no_worse(self, homes):
        for group, before, after in self.hard_groups(homes):
            grown = [after[domain] for domain in after - before]
            if group.policy == "anti-affinity":
                if any(count > group.max_per_domain for count in grown):
                    return False
            elif len(grown) > 1 or any(count < max(before.values(), default=0) for count in grown):
                return False
        return all(
            new <= old
            for name in self.sets
            for new, old in zip(self.overs(homes, name), self.overs(self.homes, name), strict=True)
        )

    def excess(self, moves):
        homes = self.homes | moves
        total = sum(self.overs(homes, "db")) + sum(
            self.flaws_of(m, homes[m]) for m in self.of("db")
        )
        for group, _, after in self.hard_groups(homes):
            if group.policy == "affinity":
                total += after.total() - max(after.values(), default=0)
            else:
                total += sum(max(0, count - group.max_per_domain) for count in after.values())
        return total

    def choices(self, machines):
        places = [n for n in self.nodes if n not in self.drained]
        for nodes in product(*({self.homes[m]: 0} | dict.fromkeys(places) for m in machines)):
            yield {m: n for m, n in zip(machines, nodes, strict=True) if n != self.homes[m]}

    def soft_excess(self, moves):
        """By name of rule, in order of rank."""
        homes, wanted, found = self.homes | moves, self.sets["db"], {}
        for name, group in self.groups.items():
            members = self.members(name)
            if not group.enforcing and {*members} & {*self.of("db")}:
                counts = self.counts(homes, members, group.topology_key)
                kept = (
                    max(counts.values(), default=0) if group.policy == "affinity" else len(counts)
                )
                found[f"affinity_group:{name}"] = len(members) - kept
        for spread in (each for each in wanted.spread if not each.enforcing):
            unlabelled = 3 - self.counts(homes, self.of("db"), spread.topology_key).total()
            found[f"spread:{spread.topology_key}"] = unlabelled + self.over(homes, "db", spread)
        return found

    def soft_rules_broken(self, moves):
        return {rule for rule, excess in self.soft_excess(moves).items() if excess}

    def cost(self, moves):
        return self.excess(moves), *self.soft_excess(moves).values(), len(moves)

    def reachable(self, machines):
        """What any waves of moves can bring about, if no machine moves twice."""
        found, start, left_on = [{}], self.homes, self.left_on
        seen = {frozenset()}
        for done in found:
            self.homes = start | done
            self.left_on = left_on.union(done.values() if self.sets["db"].flavor == "slice" else ())
            for wave in self.choices([each for each in machines if each not in done]):
                if (key := frozenset((done | wave).items())) not in seen and self.allows(wave):
                    seen.add(key)
                    found.append(done | wave)
        self.homes, self.left_on = start, left_on
        return [moves for moves in found if self.is_no_worse(start | moves)]

    def broken(self, moves):
        with self.cluster.trial():
            self.cluster.apply_moves(moves)
            return {
                (v.rule, v.affinity_group or v.machine_sets[0]) for v in violations(self.cluster)
            }


class TightWorld(World):
    """One machine is held to two nodes, so it often needs what another must free first."""

    def some_group(self, name):
        if name == "g":
            return super().some_group(name)
        return AffinityGroup(name=name, node_rule={"nodes": self.random.sample([*self.nodes], 2)})

    def some_set(self, name):
        wanted = super().some_set(name)
        changes = {"affinity_groups": wanted.affinity_groups[:1], "policy": "default"}
        return wanted.model_copy(update=changes if name == "db" else {"replicas": 0})


def test_rebalance_comes_as_near_as_any_moves_can_and_by_the_fewest():
    lengths = Counter()
    for seed in range(140):
        world = TightWorld(seed) if seed % 2 else World(seed)
        plan = plan_rebalance(world.cluster, "db", solver_seconds=10)
        waves = [plan.moves, *plan.later]
        moves = {machine: name for wave in waves for machine, name in wave.items()}
        best = min(map(world.cost, world.reachable(world.of("db"))))
        assert world.cost(moves) == best, seed
        assert world.broken(moves) <= world.broken({}), seed
        assert {each.rule for each in plan.unmended} >= world.soft_rules_broken(moves), seed
        lengths[len(moves)] += 1
        lengths["chains"] += bool(plan.later)
        lengths["soft"] += bool(moves) and not world.excess({})
        for wave in waves:
            assert world.allows(wave), seed
            assert check_moves(world.cluster, wave) == [], seed
            world.homes |= wave
            finish_wave(world.cluster, wave)
            world.switch_on(wave)
    assert min(lengths[each] for each in (0, 1, 2, 3, "chains", "soft")) > 0, lengths


def test_evacuation_moves_as_many_as_can_be_moved_and_explains_the_rest():
    partial = 0
    for seed in SEEDS:
        world = World(seed, drained=2)
        before = dict(world.cluster.machines)
        machines = [m for m, name in world.homes.items() if name in world.drained]
        plan = plan_evacuation(world.cluster, world.drained, solver_seconds=10)
        assert len(plan.moves) == max(map(len, filter(world.allows, world.choices(machines)))), seed
        assert world.allows(plan.moves), seed
        assert world.broken(plan.moves) <= world.broken({}), seed
        assert {s.machine for s in plan.stuck if s.reason} == {*machines} - {*plan.moves}, seed
        assert world.cluster.machines == before
        partial += bool(plan.moves and plan.stuck)
    assert partial > 20


def test_a_move_is_refused_only_when_no_node_would_do():
    for seed in SEEDS:
        world = World(seed)
        allowed = [each for each in world.choices(["db-0"]) if each and world.allows(each)]
        if allowed:
            assert plan_move(world.cluster, "db-0", None, solver_seconds=10).moves in allowed, seed
        else:
            with pytest.raises(Conflict, match=r"cannot move: \w"):
                plan_move(world.cluster, "db-0", None, solver_seconds=10)


def test_the_checker_accepts_exactly_the_moves_that_make_nothing_worse():
    verdicts = Counter()
    for seed in SEEDS:
        world = World(seed, drained=seed % 2)
        for moves in world.random.sample(list(world.choices(["db-0", "web-0"])), 15):
            verdicts[world.allows(moves)] += 1
            assert (not check_moves(world.cluster, moves)) == world.allows(moves), (seed, moves)
    assert min(verdicts[True], verdicts[False]) > 200
