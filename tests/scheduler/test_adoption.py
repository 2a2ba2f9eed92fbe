"""Adopting by name, in a command or a manifest, and keeping what was adopted."""

import random
from collections import Counter
from itertools import combinations

import pytest

from rackspread.models.errors import Conflict, Invalid
from rackspread.models.manifests import MachineSet
from rackspread.models.parsing import parse_manifests
from rackspread.models.placement import MachineFacts
from rackspread.scheduler.adoption import plan_adoption
from rackspread.scheduler.planner import decide
from rackspread.scheduler.reports.dry_run import dry_run, plan_offline
from rackspread.scheduler.validation.catalog import NOTHING_STORED
from rackspread.scheduler.validation.manifests import validate
from support.scheduling import WHOLE, Cluster, machine_set, node, racks


def seated(*homes, replicas, **fields):
    cluster = Cluster(racks(a=4, b=4, c=4))
    cluster.seat(machine_set(replicas, **fields), *homes)
    return cluster


def adopting(adopt, **fields):
    return MachineSet(name="db", flavor="whole", adopt=adopt, **fields)


def test_kept_machines_go_only_when_no_other_is_left():
    def removed(replicas, **options):
        cluster = seated("a1", "a2", "a3", "a4", replicas=replicas)
        cluster.edit_machine("db-2", failed=True)
        return decide(cluster, "db", keep=["db-2", "db-3"], **options).remove

    assert removed(3) == ["db-1"]
    assert removed(2) == ["db-1", "db-0"]
    assert removed(1) == ["db-1", "db-0", "db-2"]
    assert sorted(removed(0)) == ["db-0", "db-1", "db-2", "db-3"]
    assert removed(2, remove=["db-3"]) == ["db-3", "db-1"]


def test_machines_named_in_adopt_are_kept_unless_they_are_pending():
    cluster = seated("a1", "a2", "a3", replicas=2, adopt={"db-2": "a3", "db-7": "b1"})
    cluster.put_machines([MachineFacts("db-7", "db")])
    assert decide(cluster, "db").remove == ["db-7", "db-1"]


def test_a_scale_down_spreads_the_rest_as_well_as_the_kept_machines_allow():
    def skew(homes):
        counts = [Counter(home[0] for home in homes)[rack] for rack in "abc"]
        return max(max(counts) - min(counts), 1)

    for rng in map(random.Random, range(100)):
        homes = rng.sample([each.name for each in racks(a=4, b=4, c=4)], 8)
        replicas, kept = rng.randint(3, 7), rng.sample(range(8), 3)
        cluster = seated(*homes, replicas=replicas, spread=["rack"])
        cluster.scale(replicas, keep=[f"db-{number}" for number in kept])
        left = {each.node for each in cluster.replicas_of("db")}
        staying = {homes[number] for number in kept}
        assert staying <= left
        assert skew(left) == min(skew(c) for c in combinations(homes, replicas) if staying <= {*c})


def test_named_machines_get_their_nodes_and_later_growth_fills_the_gaps():
    cluster = seated(replicas=0)
    adoption = plan_adoption(cluster, "db", ["a1", "b1"], {"db-0": "b1", "db-5": "c1"})
    assert adoption.assign == {"db-0": "b1", "db-5": "c1", "db-1": "a1"}
    assert adoption.replicas == 3
    cluster.put_machines(MachineFacts(name, "db") for name in adoption.create)
    cluster.apply_moves(adoption.assign)
    cluster.scale(7)
    assert [each.name for each in cluster.replicas_of("db")] == [f"db-{n}" for n in range(7)]
    assert cluster.machines["db-5"].node == "c1"


def test_a_machine_that_holds_its_named_node_is_left_alone():
    adoption = plan_adoption(seated("a1", replicas=1), "db", ["a1"], {"db-0": "a1"})
    assert (adoption.create, adoption.assign, adoption.replicas) == ([], {}, 1)


@pytest.mark.parametrize(
    ("named", "error", "message"),
    [
        ({"db-0": "b1"}, Conflict, "db-0 is on a1"),
        ({"db-1": "b1"}, Conflict, "db-1 is stopping"),
        ({"db-2": "b1", "db-3": "b1"}, Conflict, "node b1"),
        ({"web-0": "b1"}, Invalid, "not a machine of db"),
    ],
)
def test_a_name_that_cannot_have_its_node_is_refused(named, error, message):
    cluster = seated("a1", "a2", replicas=1)
    cluster.edit_machine("db-1", stopping=True)
    with pytest.raises(error, match=message):
        plan_adoption(cluster, "db", [], named)


@pytest.mark.parametrize(
    ("placed", "pending", "replicas", "adopted", "expected"),
    [(3, 0, 1, 1, 2), (0, 3, 3, 2, 3), (0, 0, 3, 2, 3), (2, 1, 3, 2, 4), (1, 2, 1, 1, 2)],
)
def test_adoption_composes_with_a_scaling_that_is_not_yet_done(
    placed, pending, replicas, adopted, expected
):
    cluster = seated(*["a1", "a2", "a3"][:placed], replicas=replicas)
    cluster.put_machines(MachineFacts(f"db-{placed + n}", "db") for n in range(pending))
    assert plan_adoption(cluster, "db", ["b1", "b2"][:adopted]).replicas == expected


def test_replicas_that_are_left_out_follow_adopt_and_stay_left_out():
    wanted = adopting({"db-0": "a1", "db-5": "a2"})
    assert wanted.replicas == 2
    assert "replicas" not in wanted.model_dump(exclude_unset=True)
    assert adopting(wanted.adopt, replicas=1).replicas == 1


@pytest.mark.parametrize("name", ["web-0", "db", "db-01", "db-x", "db-1-0"])
def test_adopt_names_only_the_sets_own_machines(name):
    with pytest.raises(Invalid, match=r"adopt: .* is not a machine of db: write db-0"):
        parse_manifests([{"kind": "MachineSet", "name": "db", "flavor": "f", "adopt": {name: "n"}}])


@pytest.mark.parametrize(
    ("wanted", "field", "message"),
    [
        (adopting({"db-0": "a1", "db-1": "a2"}, replicas=1), "replicas", "adopt names 2 machines"),
        (adopting({"db-0": "a9"}), "adopt.db-0", "node a9 was not found"),
        (adopting({"db-0": "far"}), "adopt.db-0", "node far is on cluster edge, not default"),
        (adopting({"db-0": "a1", "db-1": "a1"}), "adopt.db-1", "db-0 has node a1 too"),
    ],
)
def test_an_adopt_that_cannot_be_met_is_refused(wanted, field, message):
    items = [WHOLE, *racks(a=2), node("far", manifest={"cluster": "edge"}), wanted]
    with pytest.raises(Invalid, match=message) as refusal:
        validate(items, NOTHING_STORED, unscoped="match")
    assert [flaw.field for flaw in refusal.value.flaws] == [field]


def test_an_unchanged_entry_only_warns_once_its_node_is_deleted():
    wanted = adopting({"db-0": "a1"})

    class OnlyTheSet(type(NOTHING_STORED)):
        def get(self, kind, name):
            return wanted if (kind, name) == ("MachineSet", "db") else None

    assert validate([WHOLE, wanted], OnlyTheSet(), unscoped="match") == [
        "MachineSet db: adopt.db-0: no node is called a1"
    ]


def test_a_plan_adopts_before_any_set_is_placed():
    items = [WHOLE, *racks(a=3), machine_set(1, "web"), adopting({"db-0": "a1", "db-5": "a2"})]
    web, db = plan_offline(items, unscoped="match", solver_seconds=1).machine_sets
    assert (web.placements, db.placements) == ({"a3": 1}, {"a1": 1, "a2": 1})


def test_a_plan_leaves_a_moved_machine_and_reports_a_node_that_is_taken():
    cluster = seated("b1", replicas=1)
    cluster.occupy("c1")
    before = dict(cluster.machines)

    def plan(node):
        wanted = adopting({"db-0": "a1", "db-1": node})
        return dry_run([wanted], lambda _: cluster, solver_seconds=1).machine_sets[0]

    assert plan("a2").placements == {"a2": 1, "b1": 1}
    assert (plan("c1").verdict, plan("c1").error.code) == ("infeasible", "in_use")
    assert cluster.machines == before
