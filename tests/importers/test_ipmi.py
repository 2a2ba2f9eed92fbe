import csv

import pytest

from rackspread.models.bmc import Bmc
from support.importing import imported, sample, saved


def ironic(tmp_path, properties=None, **info):
    node = {"name": "a", "driver": "ipmi", "properties": properties, "driver_info": info}
    return imported(saved(tmp_path, {"nodes": [node]}), ipmi=True)


@pytest.mark.parametrize(
    ("file", "node", "address"),
    [
        ("ironic-create.yaml", "node06", "ipmi://192.0.2.106:623"),
        ("ironic-node-list-long.json", "node06", "ipmi://192.0.2.106:623"),
        ("metal3-hosts.yaml", "node06", "ipmi://192.0.2.106:623"),
        ("servers.csv", "node05", "ipmi://192.0.2.105"),
    ],
)
def test_the_flag_gives_a_bmc_to_ipmi_servers_and_changes_no_other(file, node, address):
    without, kept = imported(file), imported(file, ipmi=True)
    assert "bmc" not in without.nodes[node]
    assert "--ipmi keeps it" in without.summary
    bmc = kept.nodes[node].pop("bmc")
    assert (Bmc(**bmc).driver, bmc["address"]) == ("ipmi", address)
    assert bmc["credential"] in kept.of("Credential")
    assert kept.nodes == without.nodes
    assert "only IPMI" not in kept.summary


def test_each_of_metal3s_spellings_of_ipmi_gives_its_host_and_port(tmp_path):
    rows = list(csv.reader(sample("metal3-bmc-addresses.csv").splitlines()))
    rows = [row for row in rows if row[1:2] == ["ipmi"]]
    assert len(rows) == 5
    for written, _, endpoint, *_ in rows:
        spec = {"bmc": {"address": written, "disableCertificateVerification": True}}
        host = {"kind": "BareMetalHost", "metadata": {"name": "a"}, "spec": spec}
        result = imported(saved(tmp_path, host), ipmi=True, credential="lab", verify_tls=False)
        bmc = result.nodes["a"]["bmc"]
        assert Bmc(**bmc).system == Bmc(address=f"ipmi://{endpoint}", credential="lab").system
        assert bmc.keys() == {"address", "credential", "driver"}


def test_ironics_login_suite_and_boot_mode_are_kept(tmp_path):
    result = ironic(
        tmp_path,
        {"capabilities": "boot_mode:bios"},
        ipmi_address="2001:db8::1",
        ipmi_port=6230,
        ipmi_username="root",
        ipmi_password=" pass ",
        ipmi_cipher_suite=3,
    )
    assert result.nodes["a"]["bmc"] == {
        "driver": "ipmi",
        "address": "ipmi://[2001:db8::1]:6230",
        "credential": "a-root",
        "cipher_suite": 3,
        "boot_mode": "legacy",
    }
    assert result.of("Credential")["a-root"]["password"] == " pass "


@pytest.mark.parametrize(
    ("info", "reason"),
    [
        ({"ipmi_bridging": "single", "ipmi_target_address": "0x72"}, "needs bridging"),
        ({"ipmi_protocol_version": 1.5}, "needs version 1.5"),
        ({"ipmi_hex_kg_key": "c0ffee"}, "needs a BMC key"),
        ({"ipmi_port": "many"}, "not a host name"),
        ({"ipmi_port": 70000}, "not a host name"),
        ({"ipmi_address": "root:c0ffee@bmc"}, "holds a login"),
        ({"ipmi_address": "https://bmc"}, "a URL of another kind"),
        ({"ipmi_address": ["bmc"]}, "gives no IPMI address"),
    ],
)
def test_ipmi_that_the_driver_cannot_use_gives_no_bmc_and_a_reason(tmp_path, info, reason):
    result = ironic(tmp_path, **{"ipmi_address": "bmc", **info})
    assert result.addresses == [None]
    assert reason in result.summary
    assert "c0ffee" not in result.summary


def test_tripleo_gives_its_port_and_login(tmp_path):
    node = {
        "pm_type": "ipmi",
        "pm_addr": "bmc",
        "pm_port": 6230,
        "pm_user": "u",
        "pm_password": "p",
    }
    result = imported(saved(tmp_path, {"nodes": [node]}), ipmi=True)
    assert result.addresses == ["ipmi://bmc:6230"]
    assert result.of("Credential")["bmc-u"]["password"] == "p"


def test_a_table_lists_one_bmc_once_with_or_without_port_623(tmp_path):
    rows = "a,192.0.2.1,IPMI\nb,192.0.2.1:623,lanplus\nc,192.0.2.3,\n"
    result = imported(saved(tmp_path, f"name,bmc,protocol\n{rows}"), ipmi=True)
    assert result.addresses == ["ipmi://192.0.2.1", "https://192.0.2.3"]
    assert "has the same BMC system as a" in result.summary
