import csv
import json

import pytest

from support.importing import imported, refusal, sample, saved

LIST = "ironic-node-list-long.json"
ADDRESSES = [
    "https://192.0.2.101/redfish/v1/Systems/1",
    "http://192.0.2.102:8000/redfish/v1/Systems/1",
    "https://bmc03.example.com",
    "https://192.0.2.104/redfish/v1/Systems/System.Embedded.1",
    "https://192.0.2.105/redfish/v1/Systems/1",
    None,
]
HELD = {
    LIST: ["node01", "node04", "node05"],
    "ironic-node-list-long-client5.json": ["node01", "node04", "node05"],
    "ironic-create.yaml": [],
    "metal3-hosts.yaml": ["node01", "node05"],
    "metal3-kubectl-get.yaml": ["node01", "node05"],
}


def host(name="h", namespace="a", address="redfish://192.0.2.1", **spec):
    return {
        "kind": "BareMetalHost",
        "metadata": {"name": name, "namespace": namespace},
        "spec": {"bmc": {"address": address, "credentialsName": "s"}, **spec},
    }


def secret(namespace, **fields):
    return {"kind": "Secret", "metadata": {"name": "s", "namespace": namespace}, **fields}


def login(result, node):
    credential = result.of("Credential")[result.nodes[node]["bmc"]["credential"]]
    return credential["username"], credential["password"]


@pytest.mark.parametrize("name", HELD)
def test_every_sample_gives_the_same_bmcs(name):
    result = imported(name)
    verified = [node.get("bmc", {}).get("verify_tls", True) for node in result.nodes.values()]
    assert result.addresses == ADDRESSES
    assert verified == [False, True, True, False, True, True]
    assert result.in_maintenance == HELD[name]
    assert "node06: its source gives only IPMI" in result.summary


def test_both_ironic_clients_give_the_same_nodes():
    result = imported(LIST)
    assert result.items == imported("ironic-node-list-long-client5.json").items
    assert result.nodes["node02"]["resources"] == {
        "cpu": 64,
        "memory_mb": 262144,
        "disk_gb": 893,
        "CUSTOM_BAREMETAL_GENERAL": 1,
    }
    assert result.nodes["node02"]["capabilities"]["boot_mode"] == "uefi"
    assert result.nodes["node05"]["bmc"]["ca_file"] == "/etc/ironic/bmc-ca.pem"
    assert result.label("rack") == ["a-r01", "a-r01", "a-r02", "a-r02", "b-r01", None]


@pytest.mark.parametrize("mask", ["******", "", "<redacted>", "${BMC_PASSWORD}", "ENC[AES256,x]"])
def test_a_masked_password_is_never_stored_nor_its_account_tried(tmp_path, mask):
    result = imported(saved(tmp_path, sample(LIST).replace("******", mask), "f.json"))
    assert login(result, "node01") == ("login-needed", "")
    assert len(result.of("Credential")) == 1
    assert "username: operator, password_env" in result.summary


@pytest.mark.parametrize("name", [LIST, "metal3-hosts.yaml"])
def test_a_stored_credential_replaces_all_logins(name):
    result = imported(name, credential="lab")
    assert not result.of("Credential")
    assert {node["bmc"]["credential"] for node in result.nodes.values() if "bmc" in node} == {"lab"}


@pytest.mark.parametrize("name", ["ironic-create.yaml", "metal3-hosts.yaml"])
def test_passwords_and_macs_arrive_wherever_the_file_keeps_them(name):
    result = imported(name)
    for n in range(1, 6):
        assert login(result, f"node0{n}") == ("operator", "example-password")
        assert result.nodes[f"node0{n}"]["macs"] == [f"00:00:5e:00:53:0{n}"]
    assert "example-password" not in result.summary


@pytest.mark.parametrize("name", ["ironic-create.yaml", "metal3-hosts.yaml"])
def test_a_mac_of_digits_is_not_a_number(tmp_path, name):
    text = sample(name).replace("00:00:5e:00:53:01", "52:54:00:12:34:56")
    assert imported(saved(tmp_path, text, name)).nodes["node01"]["macs"] == ["52:54:00:12:34:56"]


def test_a_list_and_a_create_file_complete_each_other():
    result = imported(LIST, "ironic-create.yaml")
    assert len(result.nodes) == 6
    assert result.in_maintenance == HELD[LIST]
    assert login(result, "node01") == ("operator", "example-password")
    assert result.nodes["node01"]["macs"] == ["00:00:5e:00:53:01"]


@pytest.mark.parametrize(
    "sign",
    [
        {"provision_state": "deploying"},
        {"provision_state": "active"},
        {"instance_uuid": "1"},
        {"allocation_uuid": "1"},
        {"disable_power_off": True},
    ],
)
def test_any_sign_of_use_in_ironic_holds_the_node(tmp_path, sign):
    idle = json.loads(sample(LIST))[1]
    assert imported(saved(tmp_path, [idle | sign])).in_maintenance == ["node02"]


@pytest.mark.parametrize(
    "sign", [{"consumerRef": {"name": "m"}}, {"image": {"url": "u"}}, {"disablePowerOff": True}]
)
def test_any_sign_of_use_in_metal3_holds_the_node(tmp_path, sign):
    assert imported(saved(tmp_path, host(**sign))).in_maintenance == ["h"]


def ironic_node(**info):
    return {"name": "a", "driver": "redfish", "driver_info": {"redfish_address": "bmc", **info}}


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://proxy/bmc1/redfish/v1", None),
        ("proxy:8443/bmc1", None),
        ("https://bmc/redfish/v1/", "https://bmc"),
        ("https://bmc/redfish/v1/Systems/1", "https://bmc/redfish/v1/Systems/1"),
        ("2001:db8::1", "https://[2001:db8::1]"),
    ],
)
def test_another_service_root_is_reported_and_not_dropped(tmp_path, address, expected):
    result = imported(saved(tmp_path, ironic_node(redfish_address=address)))
    assert result.addresses == [expected]
    assert ("another path than /redfish/v1" in result.summary) == (expected is None)


def test_a_ca_path_that_may_be_a_directory_is_pointed_out(tmp_path):
    path = saved(tmp_path, ironic_node(redfish_verify_ca="/etc/ssl/certs"))
    assert "if it is a directory, join its certificates" in imported(path).summary
    assert "directory" not in imported(path, ca_file="/etc/ca.pem").summary


def test_a_child_node_is_not_a_server(tmp_path):
    child = ironic_node(redfish_address="dpu") | {"name": "dpu", "parent_node": "a"}
    result = imported(saved(tmp_path, [ironic_node(), child]))
    assert list(result.nodes) == ["a"]
    assert "dpu: is a part of another node" in result.summary


def test_a_short_node_list_says_what_it_lacks(tmp_path):
    result = imported(saved(tmp_path, [{"UUID": "u-1", "Name": None, "Provisioning State": "x"}]))
    assert "u-1: there is no driver_info; list the nodes with --long" in result.summary


@pytest.mark.parametrize(
    "row",
    list(csv.DictReader(sample("metal3-bmc-addresses.csv").splitlines())),
    ids=lambda row: row["address"],
)
def test_every_metal3_address_means_what_it_means_to_metal3(tmp_path, row):
    result = imported(saved(tmp_path, host(address=row["address"])))
    if row["protocol"] == "redfish":
        assert result.addresses == [row["endpoint"] + row["system_path"]]
    else:
        assert result.addresses == [None]
        assert "Without a BMC" in result.summary
        assert ("only IPMI" in result.summary) == (row["protocol"] == "ipmi")


def test_secrets_are_found_by_namespace_and_in_another_file(tmp_path):
    hosts = saved(tmp_path, [host(), host(namespace="b", address="redfish://192.0.2.2")], "h.json")
    secrets = [secret(ns, stringData={"username": "u", "password": f"in {ns}"}) for ns in "ba"]
    result = imported(hosts, saved(tmp_path, {"kind": "List", "items": secrets}))
    assert [login(result, name) for name in ("h.a", "h.b")] == [("u", "in a"), ("u", "in b")]


def test_a_secret_that_is_not_base64_is_refused_without_being_shown(tmp_path):
    data = {"username": "dQ==", "password": "hunter-2"}
    message = refusal(saved(tmp_path, [host(), secret("a", data=data)]))
    assert "data.password: is not base64" in message
    assert "hunter" not in message


def test_hardware_comes_from_the_status_or_from_hardware_data(tmp_path):
    resources = imported("metal3-kubectl-get.yaml").nodes["node03"]["resources"]
    assert resources == {"cpu": 128, "memory_mb": 524288, "disk_gb": 960}
    data = host() | {"kind": "HardwareData", "spec": {"hardware": {"cpu": {"count": 8}}}}
    assert imported(saved(tmp_path, [host(), data])).nodes["h"]["resources"] == {"cpu": 8}
