"""Extra specs, against answers recorded from Nova itself."""

import json
from pathlib import Path

import pytest

from rackspread.models.errors import Invalid
from rackspread.models.manifests import Aggregate, Flavor
from rackspread.scheduler.constraints.filters import fit_filters
from rackspread.scheduler.demand import demand_of
from rackspread.scheduler.operators import Requirement
from rackspread.scheduler.validation.catalog import NOTHING_STORED
from rackspread.scheduler.validation.manifests import validate
from support.scheduling import Cluster, machine_set, node

CASES = json.loads((Path(__file__).parents[1] / "data/nova-extra-specs.json").read_text())["cases"]
NEVER_CONSTRAIN = {"hide_hypervisor_id", "group_policy", "hw:maxphysaddr_bits"}


def flavor(**fields):
    return Flavor(name="f", **fields)


def our_answer(case, specs):
    """Whether the node passes the filter that the case is about, and why not."""
    if case["kind"] == "aggregate":
        scope, capabilities = "aggregate_instance_extra_specs:", {}
    else:
        # Nova looks at a host's attributes, then at its stats; a node has one tree for both.
        attributes = case["capabilities"]
        known = {key: value for key, value in attributes.items() if value is not None}
        scope, capabilities = "capabilities:", attributes | case["stats"] | known
    aggregates = [
        Aggregate(name=f"a{index}", nodes=["n"], metadata=metadata)
        for index, metadata in enumerate(case.get("aggregates", []))
    ]
    host = node("n", manifest={"capabilities": capabilities})
    cluster = Cluster([host], flavor(extra_specs=specs), *aggregates)
    filters = [f for f in fit_filters(cluster, machine_set(flavor="f")) if f.name.startswith(scope)]
    reasons = [each.why_not(cluster.node("n")) for each in filters]
    assert [bool(each.mask()[0]) for each in filters] == [reason is None for reason in reasons]
    return not any(reasons)


def cases(*kinds):
    return pytest.mark.parametrize(
        "case", [case for case in CASES if case["kind"] in kinds], ids=lambda case: case["id"]
    )


@cases("match")
def test_an_operator_gives_novas_answer(case):
    requirement = Requirement.parse(case["requirement"])
    # Where Nova raises, we refuse the text on save, or explain a mismatch.
    assert requirement.accepts(case["value"]) == bool(case["expected"])
    if case["expected"] is None and requirement.error is None:
        assert "not a number" in requirement.mismatch("cores", [case["value"]])
    if case["expected"]:
        assert requirement.error is None


@cases("aggregate", "capabilities")
def test_a_filter_gives_novas_answer_but_for_keys_that_never_constrain(case):
    specs = case["extra_specs"]
    others = {key: value for key, value in specs.items() if key not in NEVER_CONSTRAIN}
    answer = our_answer(case, specs)
    assert answer == our_answer(case, others)
    novas_own = {"hw:maxphysaddr_bits"} if case["kind"] == "capabilities" else NEVER_CONSTRAIN
    if case["expected"] is None:
        assert not answer or case["kind"] == "aggregate"  # Another pooled value may match.
    elif case["expected"] or novas_own.isdisjoint(specs):
        assert answer == case["expected"]


def placed_on(specs, nodes, *manifests, unscoped="match", **fields):
    cluster = Cluster(nodes, flavor(extra_specs=specs, **fields), *manifests, unscoped=unscoped)
    return list(cluster.settle(machine_set(len(nodes), flavor="f")).placements)


def test_hide_hypervisor_id_is_renamed_with_a_warning_and_removes_no_node():
    specs = {"hide_hypervisor_id": "true", "group_policy": "none", "hw:cpu_policy": "dedicated"}
    assert placed_on(specs, [node("n")]) == ["n"]
    assert demand_of(flavor(extra_specs={**specs, "trait:X": "required"})).extra_specs == {
        "hw:hide_hypervisor_id": "true",
        "group_policy": "none",
        "hw:cpu_policy": "dedicated",
    }
    (warning,) = validate([flavor(extra_specs=specs)], NOTHING_STORED, unscoped="refuse")
    assert "read as hw:hide_hypervisor_id" in warning


def test_other_unscoped_keys_follow_the_setting():
    nodes, specs = [node("n1"), node("n2")], {"ssd": "true"}
    fast = Aggregate(name="fast", nodes=["n2"], metadata=specs)
    assert placed_on(specs, nodes, fast) == ["n2"]
    assert placed_on(specs, nodes, fast, unscoped="ignore") == ["n1", "n2"]
    for setting in ("match", "ignore"):
        assert len(validate([flavor(extra_specs=specs)], NOTHING_STORED, unscoped=setting)) == 1
    with pytest.raises(Invalid, match=r"extra_specs\.ssd: has no scope"):
        validate([flavor(extra_specs=specs)], NOTHING_STORED, unscoped="refuse")


def test_resources_specs_override_the_flavor_and_zero_drops_one():
    specs = {"resources:VCPU": "0", "resources:MEMORY_MB": "512", "resources:CUSTOM_GOLD": "1"}
    demand = demand_of(flavor(resources={"cpu": 8, "memory_mb": 1, "gpu": 1}, extra_specs=specs))
    assert demand.resources == {"memory_mb": 512, "gpu": 1, "CUSTOM_GOLD": 1}


def test_traits_are_required_or_forbidden():
    traits = {"n1": ["A"], "n2": ["A", "B"], "n3": []}
    nodes = [node(name, manifest={"traits": own}) for name, own in traits.items()]
    assert placed_on({"trait:A": "required", "trait:B": "forbidden"}, nodes) == ["n1"]


def test_an_isolated_aggregate_takes_only_flavors_that_require_all_its_traits():
    nodes = [node("n", manifest={"traits": ["X", "Y"]}, kind="special")]
    both = {"trait:X": "required", "trait:Y": "required"}
    closed = Aggregate(name="a", selector={"kind": "special"}, metadata=both, isolated=True)
    assert placed_on({"trait:X": "required"}, nodes, closed) == []
    assert placed_on(both, nodes, closed) == ["n"]


def test_a_value_that_is_no_number_is_an_explained_mismatch():
    host = node("n", manifest={"capabilities": {"cores": "many"}})
    cluster = Cluster([host], flavor(extra_specs={"capabilities:cores": ">= 4"}))
    reason = cluster.settle(machine_set(flavor="f")).reason
    assert reason.nodes == {"n": "has capability cores 'many', not a number to compare with '>= 4'"}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("capabilities:a", "<or>"),
        ("aggregate_instance_extra_specs:a", ">= abc"),
        ("trait:A", "true"),
        ("resources:VCPU", "-1"),
        ("resources:VCPU", "1.5"),
        ("resources:VCPU", "9" * 5000),
    ],
)
def test_text_that_can_never_be_evaluated_is_refused(key, value):
    with pytest.raises(Invalid) as refusal:
        validate([flavor(extra_specs={key: value})], NOTHING_STORED, unscoped="match")
    assert [flaw.field for flaw in refusal.value.flaws] == [f"extra_specs.{key}"]


@pytest.mark.parametrize(
    ("key", "value", "hint"),
    [
        ("capabilities:a", "> 4", "plain text"),
        ("capabilities:a", ">=4", "plain text"),
        ("capabilities:a", "a <or> b", "plain text"),
        ("capabilities:a", "s== Xeon Gold", "reads only 'Xeon'"),
        ("capabilities:a", "<or> a b", "'b' is ignored"),
        ("capabilites:a", "1", "did you mean 'capabilities'"),
        ("traits:A", "required", "did you mean 'trait'"),
    ],
)
def test_a_likely_slip_is_accepted_with_a_warning(key, value, hint):
    (warning,) = validate([flavor(extra_specs={key: value})], NOTHING_STORED, unscoped="match")
    assert hint in warning
