"""All-or-nothing requests whose verdicts other solvers proved."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from rackspread.scheduler.reports.dry_run import plan_offline
from support.scheduling import SLICE, Cluster, apart, machine_set, node, together

CASES = json.loads((Path(__file__).parents[1] / "data/tight-placements.json").read_text())


def pose(case, nodes, rules=None, **fields):
    groups, spread = [], []
    for rule in case["request"]["rules"] if rules is None else rules:
        if "spread" in rule:
            spread.append({"topology_key": rule["spread"], "max_skew": rule["max_skew"]})
        elif "affinity" in rule:
            groups.append(together(rule["affinity"], name_of(rule).partition(":")[2]))
        else:
            name = name_of(rule).partition(":")[2]
            groups.append(apart(rule["anti_affinity"], name, max_per_domain=rule["max_per_domain"]))
    cluster = Cluster([node(n["name"], n["slots"], **n["labels"]) for n in nodes], *groups)
    wanted = machine_set(
        case["request"]["replicas"],
        flavor="slice",
        groups=[group.name for group in groups],
        spread=spread,
        **{"all_or_nothing": True, **fields},
    )
    return cluster, wanted


def name_of(rule):
    kind, key = next(iter(rule.items()))
    return f"spread:{key}" if kind == "spread" else f"affinity_group:{kind}-{key}"


def assert_valid(case, nodes, placements):
    assert sum(placements.values()) == case["request"]["replicas"]
    assert all(placements.get(n["name"], 0) <= n["slots"] for n in nodes)
    for rule in case["request"]["rules"]:
        key = rule.get("spread") or rule.get("affinity") or rule["anti_affinity"]
        counts = Counter()
        for each in nodes:
            counts[each["labels"][key]] += placements.get(each["name"], 0)
        if "spread" in rule:
            assert max(counts.values()) - min(counts.values()) <= rule["max_skew"]
        elif "affinity" in rule:
            assert len(+counts) == 1
        else:
            assert max(counts.values()) <= rule["max_per_domain"]


@pytest.mark.parametrize("case", CASES["instances"], ids=lambda case: case["id"])
def test_the_verdict_is_right_and_the_arrangement_valid_in_any_node_order(case):
    names = [each["name"] for each in case["nodes"]]
    shuffled = random.Random(case["id"]).sample(names, len(names))
    # Ordinals follow names, so it takes renaming to change the order in which nodes are tried.
    for order in (names, names[::-1], shuffled):
        nodes = [{**each, "name": name} for each, name in zip(case["nodes"], order, strict=True)]
        cluster, wanted = pose(case, nodes)
        plan = cluster.settle(wanted)
        assert plan.verdict == ("placed" if case["feasible"] else "infeasible")
        if case["feasible"]:
            assert_valid(case, nodes, plan.placements)
        else:
            assert plan.placements == {}


@pytest.mark.parametrize(
    "case", [case for case in CASES["instances"] if not case["feasible"]], ids=lambda c: c["id"]
)
def test_the_conflict_cannot_hold_and_has_no_needless_rule(case):
    def plan_under(rules):
        cluster, wanted = pose(case, case["nodes"], rules)
        return cluster.settle(wanted)

    names = plan_under(None).reason.conflict
    conflict = [rule for rule in case["request"]["rules"] if name_of(rule) in names]
    assert len(conflict) == len(names) >= 2
    assert plan_under(conflict).verdict == "infeasible"
    for rule in conflict:
        assert plan_under([other for other in conflict if other != rule]).verdict == "placed"


HARD = next(case for case in CASES["instances"] if case["class"] == "feasible-greedy-fails")


@pytest.mark.parametrize("seconds", [0, 1e-6])
def test_a_time_out_is_unknown_and_never_infeasible(seconds):
    cluster, wanted = pose(HARD, HARD["nodes"])
    plan = cluster.settle(wanted, solver_seconds=seconds)
    assert (plan.verdict, plan.placements, plan.reason.conflict) == ("unknown", {}, [])
    assert "ran out of time" in plan.reason.message
    assert cluster.settle(wanted).verdict == "placed"


def test_the_order_in_which_nodes_arrived_does_not_change_the_plan():
    first, wanted = pose(HARD, HARD["nodes"])
    second, _ = pose(HARD, [])
    for name in reversed(first.nodes.names):
        second.put_nodes([first.node(name)])
        second.nodes.domains("rack")
    assert first.settle(wanted) == second.settle(wanted)


def test_an_offline_plan_refuses_none_of_the_cases_and_agrees_with_each_verdict():
    for case in CASES["instances"]:
        cluster, wanted = pose(case, case["nodes"])
        nodes = [facts.manifest for facts in cluster.nodes.facts.values()]
        items = [wanted, SLICE, *cluster.groups.values(), *nodes]
        (plan,) = plan_offline(items, unscoped="match", solver_seconds=10).machine_sets
        assert (plan.verdict == "placed") == case["feasible"], case["id"]
