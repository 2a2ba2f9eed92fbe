"""TripleO's instackenv.json, Bifrost's inventory and OpenShift's install-config.yaml."""

import json
import re

import pytest
import yaml

from support.importing import imported, refusal, sample, saved

TRIPLEO, BIFROST, OPENSHIFT = "instackenv.json", "bifrost.yml", "install-config.yaml"
SYSTEM = "https://192.0.2.11/redfish/v1/Systems/1"
MAC = "02:00:00:00:00:01"
SAVINGS = {
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "capital keys": lambda text: re.sub(r'\b[a-zA-Z_]+(?="?:\s)', lambda key: key[0].upper(), text),
    "capital words": lambda text: re.sub(
        r"redfish(?![/_])|master$", lambda word: word[0].upper(), text, flags=re.MULTILINE
    ),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "JSON": lambda text: json.dumps(yaml.load(text, yaml.BaseLoader)),
}


def tripleo_node(**fields):
    return json.loads(sample(TRIPLEO))["nodes"][0] | fields


@pytest.mark.parametrize(
    ("name", "node", "address", "fields"),
    [
        (
            TRIPLEO,
            "compute-0",
            SYSTEM,
            {"resources": {"cpu": 32, "memory_mb": 131072, "disk_gb": 900}},
        ),
        (
            BIFROST,
            "node-0",
            "https://192.0.2.11",
            {"resources": {"cpu": 16, "memory_mb": 65536, "disk_gb": 400}},
        ),
        (OPENSHIFT, "master-0", SYSTEM, {"labels": {"role": "master"}}),
    ],
)
def test_each_file_gives_its_server_with_its_bmc_and_login(name, node, address, fields):
    credential = f"{node}-admin"
    bmc = {"address": address, "credential": credential}
    assert imported(name).items == [
        {"kind": "Credential", "name": credential, "username": "admin", "password": "example-only"},
        {"kind": "Node", "name": node, "macs": [MAC], "bmc": bmc, **fields},
    ]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", [TRIPLEO, BIFROST, OPENSHIFT])
def test_however_a_file_is_saved_it_gives_the_same_fleet(tmp_path, name, saving):
    text = sample(name).replace("example-only", "grün")
    expected = imported(saved(tmp_path, text, name)).items
    assert imported(saved(tmp_path, SAVINGS[saving](text), "no-suffix")).items == expected


def test_tripleos_optional_fields_arrive_from_a_bare_list(tmp_path):
    node = tripleo_node(
        mac=None,
        ports=[{"address": MAC}],
        arch="x86_64",
        profile="compute",
        capabilities="boot_mode:uefi",
        redfish_verify_ca=False,
        pm_port=8000,
    )
    result = imported(saved(tmp_path, [node]))
    found = result.nodes["compute-0"]
    assert found["capabilities"] == {
        "boot_mode": "uefi",
        "cpu_arch": "x86_64",
        "profile": "compute",
    }
    assert (found["macs"], found["bmc"]["verify_tls"]) == ([MAC], False)
    assert "compute-0: pm_port, which TripleO ignores" in result.summary


@pytest.mark.parametrize(
    ("pm_type", "reason"), [("pxe_ipmitool", "only IPMI"), ("idrac", "its pm_type is idrac")]
)
def test_tripleos_other_drivers_give_no_bmc_and_say_why(tmp_path, pm_type, reason):
    result = imported(saved(tmp_path, {"nodes": [tripleo_node(pm_type=pm_type)]}))
    assert result.addresses == [None]
    assert reason in result.summary


def test_tripleos_file_is_never_read_as_ironics():
    assert "it reads as tripleo" in refusal(TRIPLEO, format="ironic")


def test_bifrosts_hosts_may_be_named_by_their_keys_and_group_their_driver_info(tmp_path):
    def host(bmc):
        info = {"power": {"redfish_address": bmc}}
        return {"driver": "redfish", "driver_info": info, "host_groups": ["a", "b"]}

    result = imported(saved(tmp_path, {"r1-11": host("x"), "r11-1": host("y"), "version": 2}))
    assert list(result.nodes) == ["r1-11", "r11-1"]
    assert result.addresses == ["https://x", "https://y"]
    assert result.label("host_groups") == [["a", "b"]] * 2
    assert "version: has no driver" in result.summary


def test_a_two_node_cluster_gives_the_bmcs_that_it_fences_with(tmp_path):
    login = {"username": "u", "password": "p", "certificateVerification": "Disabled"}
    fencing = [{"hostName": f"{n}.example.com", "address": f"https://{n}", **login} for n in "ab"]
    config = {
        "controlPlane": {"fencing": {"credentials": fencing}},
        "platform": {"baremetal": {"hosts": [{"name": "a", "bootMode": "legacy"}]}},
        "pullSecret": "hunter2",
    }
    result = imported(saved(tmp_path, config))
    assert list(result.nodes) == ["a", "b.example.com"]
    assert result.addresses == ["https://a", "https://b"]
    assert result.nodes["a"]["capabilities"] == {"boot_mode": "bios"}
    assert result.nodes["a"]["bmc"]["verify_tls"] is False
    assert "hunter2" not in f"{result.items}{result.summary}"


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"nodes": [tripleo_node(memory="128 GB")]}, "nodes[0].memory: must be a whole number"),
        ({"nodes": [{"pm_addr": "bmc"}]}, "nodes[0].pm_type: is required"),
        ({"a": {"driver": "ipmi", "properties": {"ram": "8G"}}}, "a.properties.ram: must be a"),
        ({"baseDomain": "x", "platform": {"aws": {}}}, "platform.baremetal.hosts: is missing"),
    ],
)
def test_a_misshapen_file_is_refused_with_the_field(tmp_path, document, cause):
    assert cause in refusal(saved(tmp_path, document))
