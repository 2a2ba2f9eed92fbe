import json
import re

import pytest
import yaml

from support.importing import SAMPLES, imported, refusal, sample, saved

DOCUMENTS = sorted(path.name for path in SAMPLES.iterdir() if path.suffix in (".json", ".yaml"))


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_format_is_told_from_the_content_in_any_encoding(tmp_path, name):
    clean = imported(name)
    assert clean.formats == [re.sub("flavor|aggregate", "nova", name).split("-")[0]]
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
