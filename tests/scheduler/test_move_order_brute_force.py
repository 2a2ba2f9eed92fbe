"""Moves that end in any order, among new machines and joins, on small random fleets."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

from rackspread.models.errors import Conflict
from rackspread.models.manifests import Policy
from rackspread.models.placement import Decision, SetPlan
from rackspread.scheduler.checker import check, check_join, check_moves
from rackspread.scheduler.constraints.move_order import completable, obstacle
from rackspread.scheduler.moves.rebalance import plan_rebalance
from rackspread.scheduler.moves.relocation import plan_evacuation, plan_move
from rackspread.scheduler.planner import decide
from support.scheduling import Cluster, apart, machine_set, node, together

SEEDS = range(150)
KEYS = ["rack", "rack", "feed", "node"]
FEW = Policy(name="few", filters=[{"name": "NoMaxResourceCount", "args": {"max_nodes": 2}}])


class World:
    """A random fleet with moves under way, and a second, plain measure of its rules."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.nodes = [
            node(f"n{n}", rng.choice([2, 3]), rack=rng.choice("abcd"), feed=rng.choice("xyz"))
            for n in range(12)
        ]
        self.cluster = cluster = Cluster(self.nodes, FEW, *map(self.some_group, "gh"))
        for name in ("db", "web"):
            wanted = self.some_set(name)
            if rng.random() < 0.5:
                cluster.settle(wanted)
            else:  # Anywhere, so that rules start out broken.
                free = [each.name for each in self.nodes if not cluster.nodes.claims_on(each.name)]
                cluster.seat(wanted, *rng.sample(free, wanted.replicas))
        homes = sorted({each.node for each in cluster.machines.values() if each.node})
        drained = rng.sample(homes, min(len(homes), rng.choice([0, 0, 2, 3])))
        for name in drained:
            cluster.edit_node(name, draining=True)
        cluster.begin_moves(plan_evacuation(cluster, drained, solver_seconds=10).moves)
        if rng.random() < 0.3:
            cluster.begin_moves(plan_rebalance(cluster, "db", solver_seconds=10).moves)
        self.move_several()

    def some_group(self, name):
        key = self.random.choice(KEYS)
        return self.random.choice(
            [apart(key, name), apart(key, name, max_per_domain=2), together(key, name)]
        )

    def some_set(self, name):
        pick = self.random.choice
        spread = {"topology_key": pick(KEYS), "min_domains": pick([1, 1, 1, 4])}
        return machine_set(
            pick([2, 3, 4]),
            name,
            pick(["whole", "slice"]),
            pick([[], ["g"], ["g"], ["h"]]),
            pick([[], [spread]]),
            policy=pick(["default"] * 5 + ["few"]),
        )

    def at_rest(self):
        return [m.name for m in self.cluster.machines.values() if m.node and not m.moving]

    def move_several(self):
        """Any moves that the checker allows, which gives more swaps than the planners would."""
        for _ in range(15):
            names = self.random.sample(self.at_rest(), min(3, len(self.at_rest())))
            moves = {name: self.random.choice(self.nodes).name for name in names}
            if not check_moves(self.cluster, moves):
                self.cluster.begin_moves(moves)
                return

    def move_one(self):
        for name in self.random.sample(self.at_rest(), min(1, len(self.at_rest()))):
            with suppress(Conflict):
                moves = plan_move(self.cluster, name, None, solver_seconds=10).moves
                self.cluster.begin_moves(moves)

    def grow(self):
        name = self.random.choice(["db", "web"])
        self.cluster.scale(self.cluster.sets[name].replicas + self.random.choice([1, 2]), name)

    def join(self):
        group, name = self.random.choice("gh"), self.random.choice(sorted(self.cluster.machines))
        if not check_join(self.cluster, group, name):
            self.cluster.edit_machine(name, joined=self.cluster.machines[name].joined | {group})

    def moving(self):
        return sorted(name for name, each in self.cluster.machines.items() if each.moving)

    def excess(self, done=()):
        """By how much each rule is broken, were only the moves of `done` to succeed."""
        cluster, found = self.cluster, Counter()
        placed = [each for each in cluster.machines.values() if each.node]
        homes = {m.name: m.claims[-1 if m.name in done else 0].node for m in placed}

        def domain(name, key):
            return cluster.node(name).manifest.labels.get(key, name)

        for group in cluster.groups.values():
            members = (m for m in homes if group.name in cluster.groups_of(m))
            counts = Counter(domain(homes[m], group.topology_key) for m in members)
            if group.policy == "affinity":
                found[group.name] = counts.total() - max(counts.values(), default=0)
            else:
                found.update({(group.name, d): n - group.max_per_domain for d, n in counts.items()})
        usable = [each.name for each in self.nodes if not cluster.node(each.name).draining]
        for name, wanted in cluster.sets.items():
            own = [homes[each.name] for each in placed if each.machine_set == name]
            for spread in wanted.spread:
                counts = Counter(domain(home, spread.topology_key) for home in own)
                each = [counts[d] for d in {domain(n, spread.topology_key) for n in usable}]
                floor = min(each) if len(each) >= spread.min_domains else 0
                found[name, "spread"] = max(each) - floor - spread.max_skew
            if wanted.policy == "few":
                found[name, "few"] = len(set(own)) - 2
        return +found

    def play(self, failures):
        """Run until every move has ended. Counts how they ended, and how often one waited."""
        cluster, ready, seen = self.cluster, set(), Counter()
        extras = self.random.choices([self.grow, self.grow, self.join, self.move_one], k=4)
        while moving := self.moving():
            before, name = self.excess(), self.random.choice(moving)
            if extras and self.random.random() < 0.4:
                extras.pop()()
            elif self.random.random() < failures:
                cluster.roll_back(name)
                seen["failed"] += 1
            else:
                ready.add(name)
            blocked = [each for each in self.moving() if obstacle(cluster, each)]
            if blocked:
                cluster.roll_back(self.random.choice(blocked))
                seen["rolled back"] += 1
            ready &= {*self.moving()}
            done = completable(cluster, ready)
            assert done or blocked or not ready or ready != {*self.moving()}, "deadlock"
            cluster.complete_moves(done)
            ready -= done
            seen.update({"done": len(done), "together": len(done) > 1, "waited": bool(ready)})
            assert self.excess() <= before
        return seen


def test_a_move_that_needs_no_partner_breaks_no_rule_however_the_other_stops_end():
    overlaps = 0
    for seed in SEEDS:
        world = World(seed)
        cluster, start, stopping = world.cluster, world.excess(), []
        for name in world.random.sample(world.moving(), len(world.moving())):
            if completable(cluster, [name]):
                cluster.stop_old_copies([name])
                stopping.append(name)
        for size in range(len(stopping)):
            for stopped in combinations(stopping, size + 1):
                assert world.excess(stopped) <= start, (seed, stopped)
        overlaps += len(stopping) > 1
    assert overlaps > 50


def played(seed, failures):
    world = World(seed)
    start = world.excess()
    try:
        seen = world.play(failures)
    except AssertionError as error:
        raise AssertionError(f"seed {seed}") from error
    assert world.excess() <= start, seed
    return seen


def test_no_rule_is_ever_worse_whichever_moves_fail():
    seen = sum((played(seed, failures=0.3) for seed in SEEDS), Counter())
    assert min(seen["done"], seen["failed"]) > 100
    assert seen["rolled back"] > 10


def test_every_planned_move_completes_when_none_fails():
    total = Counter()
    for seed in SEEDS:
        seen = played(seed, failures=0)
        assert not seen["rolled back"], seed
        total += seen
    assert min(total["together"], total["waited"]) > 20


def test_no_further_ready_moves_could_be_completed():
    held = 0
    for seed in SEEDS:
        world = World(seed)
        moving = world.moving()
        if world.excess(moving):
            continue  # A rule that stays broken may hold a sound move back.
        for ready in map(set, combinations(moving, max(len(moving) - 1, 0))):
            done, start = set(), world.excess()
            with world.cluster.trial():
                while more := completable(world.cluster, ready - done):
                    world.cluster.complete_moves(more)
                    done |= more
            assert done <= ready, seed
            assert world.excess(done) <= start, seed
            left = sorted(ready - done)
            for more in (c for size in range(len(left)) for c in combinations(left, size + 1)):
                # The plain measure cannot tell where a broken affinity group is more scattered.
                assert start or world.excess({*done, *more}), (seed, more)
            held += bool(left)
    assert held > 10


def test_a_new_machine_waits_only_when_the_checker_would_refuse_every_node():
    verdicts = Counter()
    for seed in SEEDS:
        world = World(seed)
        cluster, moving = world.cluster, world.moving()
        if cluster.unsettled() or world.excess() or world.excess(moving):
            continue
        wanted = cluster.sets["db"]
        cluster.put(wanted.model_copy(update={"replicas": wanted.replicas + 1}))
        name, allowed = f"db-{wanted.replicas}", []
        plan = SetPlan(name="db", verdict="placed", placements={}, pending=0)
        for each in world.nodes:
            decision = Decision(plan=plan, create=[name], assign={name: each.name})
            rules = {violation.rule for violation in check(cluster, decision)}
            if not rules & {"draining", "in_use", "resources:cpu"}:
                with cluster.trial():
                    cluster.apply(decision)
                    assert bool(rules) == bool(world.excess() or world.excess(moving)), seed
                allowed += [] if rules else [each.name]
        assert decide(cluster, "db").assign.get(name) in (allowed or [None]), seed
        verdicts[bool(allowed)] += 1
    assert min(verdicts[True], verdicts[False]) > 5
