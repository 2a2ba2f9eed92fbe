import json

import pytest

from rackspread.importers.knative import PLUGINS
from rackspread.models.manifests import Flavor, Policy
from rackspread.scheduler.constraints.policy import policy_flaws
from rackspread.scheduler.demand import demand_of
from support.importing import imported, refusal, sample, saved

OVIRT, KNATIVE = "ovirt-machineset.yaml", "knative-policies.yaml"


def test_a_bare_metal_flavor_asks_for_the_class_that_ironics_nodes_have():
    result = imported("flavor-show.json", "ironic-node-list-long.json")
    demand = demand_of(Flavor.model_validate(result.of("Flavor")["bm.gpu"]))
    assert demand.exclusive
    assert demand.resources == {"CUSTOM_BAREMETAL_WITH_GPU": 1}
    assert demand.traits == {"CUSTOM_GPU": True}
    assert result.nodes["node03"]["resources"]["CUSTOM_BAREMETAL_WITH_GPU"] == 1


@pytest.mark.parametrize(
    "document",
    [
        [{"Name": "m 1", "VCPUs": 2, "RAM": 512, "Disk": 0, "Properties": "a:b='1, 2', c:d='3'"}],
        {
            "flavor": {
                "name": "m 1",
                "vcpus": 2,
                "ram": 512,
                "swap": "",
                "extra_specs": {"a:b": "1, 2", "c:d": 3},
            }
        },
    ],
)
def test_a_vm_flavor_is_a_slice_of_a_server(tmp_path, document):
    assert imported(saved(tmp_path, document)).items == [
        {
            "kind": "Flavor",
            "name": "m-1",
            "resources": {"cpu": 2, "memory_mb": 512},
            "exclusive": False,
            "extra_specs": {"a:b": "1, 2", "c:d": "3"},
        }
    ]


def test_a_trait_is_required_in_any_case_and_nothing_else_passes(tmp_path):
    def flavor(value):
        return saved(tmp_path, sample("flavor-show.json").replace("required", value), "f.json")

    assert imported(flavor("REQUIRED")).items == imported("flavor-show.json").items
    assert "trait:CUSTOM_GPU: must be required or forbidden" in refusal(flavor("yes"))


def test_an_aggregate_finds_its_hosts_among_the_imported_servers():
    aggregate = imported("aggregate-show.json", "servers.csv").of("Aggregate")["dc-one"]
    assert aggregate["nodes"] == [f"node0{n}" for n in range(1, 7)]
    assert aggregate["metadata"] == {"ssd": "true", "availability_zone": "az1"}


def test_a_compute_service_is_not_taken_for_a_server():
    result = imported("aggregate-show-ironic.json")
    assert "nodes" not in result.of("Aggregate")["hall-a-metal"]
    assert "is a compute service" in result.summary


def test_two_flavors_of_one_name_are_refused_unless_they_agree(tmp_path):
    other = saved(tmp_path, json.loads(sample("flavor-show.json")) | {"ram": 1})
    assert "Flavor 'bm.gpu' twice" in refusal("flavor-show.json", other)
    assert len(imported("flavor-show.json", "flavor-show.json").items) == 1


def test_an_ovirt_machine_set_is_named_by_its_label_and_invents_no_group():
    result = imported(OVIRT)
    assert result.items == [
        {
            "kind": "Flavor",
            "name": "shop-worker",
            "resources": {"cpu": 16, "memory_mb": 16384, "disk_gb": 120},
            "exclusive": False,
        },
        {
            "kind": "MachineSet",
            "name": "shop-worker",
            "cluster": "6f1c2a0e-8d54-4b7a-9c31-2e5d7a90b4f8",
            "replicas": 3,
            "flavor": "shop-worker",
            "affinity_groups": ["workers-apart"],
            "metadata": {"template_name": "shop-rhcos", "userDataSecret.name": "worker-user-data"},
        },
    ]
    assert "{kind: AffinityGroup, name: workers-apart, cluster: 6f1c" in result.summary


def test_a_renamed_set_keeps_its_flavor_and_zero_replicas(tmp_path):
    text = sample(OVIRT).replace("shop-worker", "<id>-worker").replace("replicas: 3", "replicas: 0")
    flavor, machine_set = imported(saved(tmp_path, text, OVIRT), cluster="lab").items
    assert flavor["name"] == machine_set["flavor"] == machine_set["name"] == "id--worker"
    assert (machine_set["replicas"], machine_set["cluster"]) == (0, "lab")


def test_an_unfilled_template_names_its_field(tmp_path):
    text = sample(OVIRT).replace("cores: 4", "cores: <cores>")
    assert "value.cpu.cores: must be a whole number" in refusal(saved(tmp_path, text, OVIRT))


def test_knatives_two_policies_become_one_without_what_it_would_pass_over():
    result = imported(KNATIVE, policy_name="spread")
    assert result.items == [
        {
            "kind": "Policy",
            "name": "spread",
            "filters": [
                {"name": "PodFitsResources"},
                {"name": "NoMaxResourceCount", "args": {"max_nodes": 12}},
                {"name": "EvenPodSpread", "args": {"max_skew": 3}},
            ],
            "scores": [
                {"name": "AvailabilityZonePriority", "weight": 8, "args": {"max_skew": 2}},
                {"name": "LowestOrdinalPriority", "weight": 1},
            ],
            "removal": [
                {"name": "RemoveWithEvenPodSpreadPriority", "weight": 9, "args": {"max_skew": 2}}
            ],
        }
    ]
    assert "AvailabilityNodePriority: has no weight" in result.summary
    assert "did you mean 'RemoveWithHighestOrdinalPriority'?" in result.summary


def test_the_scheduler_has_every_plugin_and_argument_that_is_imported(tmp_path):
    def entries(*sections):
        plugins = (each for section in sections for each in PLUGINS[section].items())
        return [{"Name": name, "Weight": 1, "Args": dict.fromkeys(a, 2)} for name, a in plugins]

    document = {"Predicates": entries("filters"), "Priorities": entries("scores", "removal")}
    policy = Policy.model_validate(imported(saved(tmp_path, document)).items[0])
    assert [len(policy.filters), len(policy.scores), len(policy.removal)] == [3, 4, 4]
    assert not list(policy_flaws(policy))


@pytest.mark.parametrize(
    ("args", "cause"),
    [('{"Max": 2}', "Args.Max: is unknown"), ("{", "Args: is not JSON"), ("", "1 or more")],
)
def test_bad_plugin_arguments_are_refused_now_and_not_while_scheduling(tmp_path, args, cause):
    document = {"predicates": [{"Name": "NoMaxResourceCount", "Args": args}]}
    assert cause in refusal(saved(tmp_path, document))


def test_a_second_scheduler_policy_is_not_mixed_in():
    assert "is a second scheduler policy" in refusal(KNATIVE, KNATIVE)
