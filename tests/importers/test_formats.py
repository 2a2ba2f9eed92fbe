import json
import re

import pytest
import yaml

from support.importing import SAMPLES, imported, refusal, sample, saved

DOCUMENTS = sorted(
    path.name for path in SAMPLES.iterdir() if path.suffix in (".json", ".yaml", ".yml")
)
TOOLS = {"flavor": "nova", "aggregate": "nova", "instackenv": "tripleo", "install": "openshift"}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_format_is_told_from_the_content_in_any_encoding(tmp_path, name):
    clean = imported(name)
    stem = re.split("[-.]", name)[0]
    assert clean.formats == [TOOLS.get(stem, stem)]
    for encoding in ("utf-8-sig", "utf-16"):
        data = sample(name).replace("\n", "\r\n").encode(encoding)
        assert imported(saved(tmp_path, data, "no-suffix")).items == clean.items


@pytest.mark.parametrize("name", [each for each in DOCUMENTS if each.endswith(".json")])
def test_yaml_output_of_the_same_command_gives_the_same(tmp_path, name):
    text = yaml.safe_dump(json.loads(sample(name)), sort_keys=False)
    assert imported(saved(tmp_path, text, "f.yaml")).items == imported(name).items


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"hello": 1}, "holds nothing that netbox, ironic"),
        ({"kind": "Pod", "spec": {}}, "its kind is 'Pod'"),
        ([], "has nothing to import"),
        ({"kind": "Node", "name": "a"}, "give it to apply"),
        ({"nodes": {"a": 1}}, "f.json: nodes: must be a list"),
        ([{"nodes": []}, {"nodes": 1}], "f.json, item 2: nodes: must be a list"),
        ({"nodes": [{"name": "a", "driver_info": "x"}]}, "nodes[0].driver_info: must be a mapping"),
    ],
)
def test_an_unknown_or_misshapen_file_is_refused_with_the_cause(tmp_path, document, cause):
    assert cause in refusal(saved(tmp_path, document))


@pytest.mark.parametrize(
    "document",
    [
        {"nodes": [{"name": "a", "ip": "192.0.2.1", "roles": ["etcd"]}]},
        {"chassis": "rack mount", "name": "a"},
        {"Name": "volume", "Driver": "local"},
        {"name": "vm", "provisioningState": "Succeeded"},
        {"name": "play", "hosts": ["a"], "tasks": []},
        {"name": "vm", "vcpus": 2, "memory": 4096},
        {"Name": "vm", "Availability Zone": "a", "Status": "ACTIVE"},
        {"flavors": [{"id": "1", "name": "small", "links": []}]},
        {"priorities": [{"name": "high"}]},
        {"kind": "Policy", "predicates": [{"name": "PodFitsResources"}]},
        {"kind": "ConfigMap", "data": {"priorities": "10: [a]"}},
        {"results": [{"name": "a"}]},
        {"volume": {"driver": "local"}},
        {"platform": "linux"},
    ],
    ids=str,
)
def test_a_key_that_many_tools_use_names_no_format(tmp_path, document):
    assert "holds nothing that" in refusal(saved(tmp_path, document))


def test_a_file_too_plain_to_guess_is_read_once_its_format_is_stated(tmp_path):
    path = saved(tmp_path, {"nodes": [{"name": "a", "driver": "our-own"}]})
    assert "give --from ironic" in refusal(path)
    assert list(imported(path, format="ironic").nodes) == ["a"]


@pytest.mark.parametrize(
    ("document", "kind"),
    [
        ({"Name": "a", "Provisioning State": "clean wait"}, "Node"),
        ({"name": "a", "driver": "ipmi"}, "Node"),
        ({"name": "a", "hosts": ["h"]}, "Aggregate"),
        ({"name": "a", "vcpus": 2}, "Flavor"),
    ],
    ids=str,
)
def test_a_listing_of_a_few_columns_is_still_recognised(tmp_path, document, kind):
    assert list(imported(saved(tmp_path, document)).of(kind)) == ["a"]


NODE = {"name": "a", "provision_state": "available"}
HOST = {"metadata": {"name": "a"}}
FLAVOR = {"name": "a", "vcpus": 1, "ram": 1}


@pytest.mark.parametrize(
    ("last", "more"),
    [
        ({"nodes": [NODE]}, {"next": "https://ironic.example.com/v1/nodes?marker=1"}),
        ({"kind": "BareMetalHostList", "items": [HOST]}, {"metadata": {"continue": "abc"}}),
        ({"flavors": [FLAVOR]}, {"flavors_links": [{"rel": "next"}]}),
    ],
    ids=["ironic", "metal3", "nova"],
)
def test_a_page_that_says_more_follow_is_reported_until_the_last_is_given(tmp_path, last, more):
    first = saved(tmp_path, last | more, "1.json")
    assert "1.json: more pages follow" in imported(first).summary
    assert "more pages" not in imported(first, saved(tmp_path, last)).summary


@pytest.mark.parametrize("count", [999, 1000, 1001])
def test_a_list_as_long_as_ironics_default_limit_is_reported(tmp_path, count):
    nodes = [NODE | {"name": f"n{n}"} for n in range(count)]
    assert ("--limit 0" in imported(saved(tmp_path, nodes)).summary) == (count == 1000)


def test_a_ca_file_reaches_every_bmc_that_takes_https():
    result = imported("ironic-create.yaml", ca_file="/etc/ca.pem", credential="lab")
    bmcs = [node["bmc"] for node in result.nodes.values() if "bmc" in node]
    assert [bmc.get("ca_file") for bmc in bmcs] == ["/etc/ca.pem", None, *["/etc/ca.pem"] * 3]
    assert not any("verify_tls" in bmc for bmc in bmcs)
    assert "bmc-ca.pem" not in result.summary
    assert "not both" in refusal("servers.csv", ca_file="/etc/ca.pem", verify_tls=False)
    assert "--ca-file: give the path" in refusal("servers.csv", ca_file="")


def test_what_does_not_belong_is_listed(tmp_path):
    text = sample("metal3-hosts.yaml") + "---\nkind: Namespace\nmetadata: {name: metal3}\n"
    assert "this Namespace is not one to import" in imported(saved(tmp_path, text, "f.yml")).summary


def test_a_stated_format_overrules_the_guess():
    assert imported("netbox-import.csv", format="csv").label("rack")[0] == "R01"
    assert "holds nothing that nova would write" in refusal("metal3-hosts.yaml", format="nova")
    assert "is a table" in refusal("servers.csv", format="ironic")


def test_two_tools_lists_of_servers_are_not_mixed():
    assert "import one at a time" in refusal("netbox-import.csv", "metal3-hosts.yaml")


def test_options_reach_every_node():
    result = imported("ironic-create.yaml", cluster="lab", maintenance=True, verify_tls=False)
    assert len(result.in_maintenance) == 6
    assert {node["cluster"] for node in result.nodes.values()} == {"lab"}
    assert result.nodes["node05"]["bmc"].keys() == {"address", "credential", "verify_tls"}
    assert "--cluster: 'my lab' is not a name" in refusal("servers.csv", cluster="my lab")
