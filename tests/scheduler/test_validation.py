"""What is refused on save, and what only warns."""

import pytest

from rackspread.models.errors import Invalid
from rackspread.models.manifests import AffinityGroup, Credential, Flavor, MachineSet, Node, Policy
from rackspread.scheduler.validation.manifests import validate
from support.scheduling import SLICE, WHOLE, apart, machine_set, together


class Stored:
    def __init__(self, items):
        self.items = {(item.kind, item.name): item for item in items}

    def get(self, kind, name):
        return self.items.get((kind, name))

    def sets_using(self, kind, name):
        sets = [item for item in self.items.values() if item.kind == "MachineSet"]
        return [s for s in sets if name in ([s.flavor] if kind == "Flavor" else s.affinity_groups)]

    def bmc_addresses(self, origins):
        nodes = [item for item in self.items.values() if item.kind == "Node"]
        return {n.name: n.bmc.address for n in nodes if n.bmc.system.origin in origins}

    def existing(self, kind, names):
        return {name for name in names if (kind, name) in self.items}


LAB = Credential(name="lab", username="admin")


def warnings(*items, stored=()):
    return validate(items, Stored([WHOLE, SLICE, LAB, *stored]), unscoped="match")


def flaw(*items, stored=()):
    with pytest.raises(Invalid) as refusal:
        warnings(*items, stored=stored)
    (only,) = refusal.value.flaws
    assert refusal.value.code == only.code
    return only


def server(name, path="", credential="lab"):
    return Node(name=name, bmc={"address": f"https://bmc.example{path}", "credential": credential})


def rule(name, *nodes, positive=True, enforcing=True, **selector):
    fields = {"nodes": nodes, "selector": selector, "positive": positive, "enforcing": enforcing}
    return AffinityGroup(name=name, node_rule=fields)


def member_of(*groups, replicas=2, **fields):
    return [machine_set(replicas, groups=[group.name for group in groups], **fields), *groups]


def test_references_may_point_forward():
    wanted = machine_set(flavor="f", groups=["apart"], policy="p")
    assert warnings(wanted, Flavor(name="f"), apart(), Policy(name="p")) == []


@pytest.mark.parametrize(
    ("item", "field", "message"),
    [
        (machine_set(flavor="huge"), "flavor", "flavor huge was not found"),
        (machine_set(policy="defualt"), "policy", "did you mean 'default'?"),
        (machine_set(flavor="slice", boot={"device": "pxe"}), "boot", "is shared"),
        (server("n", credential="x"), "bmc.credential", "credential x was not found"),
        (Policy(name="default"), "name", "built-in"),
        (
            Policy(name="p", removal=[{"name": "HighestOrdinalPriority"}]),
            "removal[0].name",
            "unknown",
        ),
        (Policy(name="p", filters=[{"name": "FillUpPriority"}]), "filters[0].name", "under scores"),
        (
            Policy(name="p", scores=[{"name": "EvenPodSpread", "args": {"MaxSkew": 2}}]),
            "scores[0].args.MaxSkew",
            "did you mean 'max_skew'?",
        ),
        (
            Policy(name="p", scores=[{"name": "FillUpPriority", "args": {"x": 2}}]),
            "scores[0].args",
            "takes no arguments",
        ),
    ],
)
def test_a_flaw_names_its_item_and_field(item, field, message):
    found = flaw(LAB, item)
    assert (found.item, found.field) == (1, field)
    assert message in found.message


@pytest.mark.parametrize("stored", [[], [apart(cluster="other")]])
def test_a_group_that_is_missing_or_on_another_cluster_has_its_own_code(stored):
    found = flaw(machine_set(groups=["apart"]), stored=stored)
    assert found.code == "affinity_group_not_found"
    assert found.message == "affinity group apart was not found on cluster default"


def test_two_nodes_cannot_share_a_bmc_system_but_may_swap_theirs():
    one, two = "/redfish/v1/Systems/1", "/redfish/v1/Systems/2"
    assert "node a" in flaw(server("a", one), server("b", f":443{one}/")).message
    assert "node a" in flaw(server("b"), stored=[server("a", one)]).message
    assert "node a" in flaw(server("b", one), stored=[server("a")]).message
    stored = [server("a", one), server("b", two)]
    assert warnings(server("a", two), server("b", one), stored=stored) == []


def test_an_edit_may_not_make_a_stored_set_invalid():
    stored = member_of(apart(), together("zone"), boot={"device": "pxe"})
    assert flaw(Flavor(name="whole", exclusive=False), stored=stored).field == "exclusive"
    assert flaw(apart(cluster="other"), stored=stored).field == "cluster"
    assert "for machine set db" in flaw(together("rack"), stored=stored).message
    assert warnings(together("rack"), machine_set(), stored=stored) == []


def test_omitted_replicas_are_judged_at_their_stored_value():
    edited = MachineSet(name="db", flavor="whole", affinity_groups=["apart", "together"])
    assert "2 machines" in flaw(edited, stored=[apart(), together(), machine_set(2)]).message


@pytest.mark.parametrize(
    "items",
    [
        member_of(apart(), together()),
        member_of(apart("zone"), together("node")),
        member_of(rule("x", "h1"), rule("y", "h2")),
        member_of(rule("x", "h1"), rule("y", "h1", positive=False)),
        member_of(rule("x", zone="a"), selector={"zone": "b"}),
        member_of(rule("x", positive=False, zone=["a", "b"]), selector={"zone": "b"}),
        member_of(rule("x", "h1"), apart("node")),
        member_of(together(), spread=[{"topology_key": "rack", "min_domains": 2}]),
        [
            *(together(name="ab"), together(name="bc"), apart(name="ac")),
            machine_set(1, "a", groups=["ab", "ac"]),
            machine_set(1, "b", groups=["ab", "bc"]),
            machine_set(1, "c", groups=["bc", "ac"]),
        ],
        [
            together(),
            machine_set(1, "a", groups=["together"], selector={"rack": "r1"}),
            machine_set(1, "b", groups=["together"], selector={"rack": "r2"}),
        ],
    ],
)
def test_hard_rules_that_contradict_each_other_are_refused(items):
    assert flaw(*items).field == "affinity_groups"


@pytest.mark.parametrize(
    "items",
    [
        member_of(apart(enforcing=False), together()),
        member_of(apart(max_per_domain=2), together()),
        member_of(apart("rack"), together("zone")),
        member_of(rule("x", "h1", "h2"), rule("y", "h2", positive=False)),
        member_of(rule("x", "h1"), rule("y", "h2", enforcing=False)),
    ],
)
def test_rules_that_can_hold_together_are_accepted(items):
    assert warnings(*items, Node(name="h1"), Node(name="h2")) == []


def test_rules_that_only_an_unusual_fleet_could_meet_warn():
    assert "no feed in common" in warnings(*member_of(rule("x", feed="a"), rule("y", feed="b")))[0]
    assert "no node is called h9" in warnings(rule("x", "h9"))[0]
