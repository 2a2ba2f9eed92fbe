"""A Node's `host` is the host's own name or address, and never its BMC's."""

import pytest

from support.importing import imported, saved

INVALID = "a host that is not one usable name or IP address"
OF_A_BMC = "the source gives a BMC's address"


def hosts(result):
    return [node.get("host") for node in result.nodes.values()]


@pytest.mark.parametrize(
    ("headings", "cells", "host"),
    [
        ("name,IP address", "a,192.0.2.11/24", "192.0.2.11"),
        ("name,IPv6", "a,2001:DB8:0::1/64", "2001:db8::1"),
        ("name,ip,FQDN", "a,192.0.2.11,a.example.com", "a.example.com"),
        ("name,ip,FQDN", "a,192.0.2.11,N/A", "192.0.2.11"),
        ("name,ip,host", "a,192.0.2.11,a.example.com", "a.example.com"),
        ("Hostname", "a.example.com", "a.example.com"),
        ("hostname,ip_address,gateway", "a,192.0.2.11,192.0.2.1", "192.0.2.11"),
        ("name,mgmt IP", "a,192.0.2.102", None),
        ("name", "a.example.com", None),
    ],
)
def test_a_tables_columns(tmp_path, headings, cells, host):
    result = imported(saved(tmp_path, f"{headings},bmc_ip\n{cells},192.0.2.101\n"))
    assert hosts(result) == [host]
    assert INVALID not in result.summary


def test_the_column_is_still_the_name_or_a_label(tmp_path):
    result = imported(saved(tmp_path, "hostname,bmc,ip\na,192.0.2.101,192.0.2.11\n"))
    assert result.nodes["a"]["labels"] == {"ip": "192.0.2.11"}


@pytest.mark.parametrize(
    "cell",
    ["DHCP", "192.0.2.300", "192.0.2.1 192.0.2.2", "a:22", "http://a", "0.0.0.0", "fe80::1%eth0"],
)
def test_what_is_no_host_is_left_out_with_a_warning(tmp_path, cell):
    result = imported(saved(tmp_path, f"name,bmc,ip\na,192.0.2.101,{cell}\n"))
    assert hosts(result) == [None]
    assert f"a: {INVALID}" in result.summary


def test_no_bmcs_address_is_a_host(tmp_path):
    rows = "a,https://BMC-a:8443,bmc-a.\nb,192.0.2.102,192.0.2.103\nc,192.0.2.103,192.0.2.13\n"
    result = imported(saved(tmp_path, f"name,bmc,ip\n{rows}"))
    assert hosts(result) == [None, None, "192.0.2.13"]
    assert f"a, b: has no host, since {OF_A_BMC}" in result.summary


@pytest.mark.parametrize(
    "bmc", ["ipmi://192.0.2.101:623,", "192.0.2.101/24,ipmi", "irmc://192.0.2.101,"]
)
def test_nor_is_that_of_a_bmc_which_is_left_out(tmp_path, bmc):
    result = imported(saved(tmp_path, f"name,ip,bmc,protocol\na,192.0.2.101,{bmc}\n"))
    assert (hosts(result), result.addresses) == ([None], [None])


def test_an_address_beside_a_login_and_no_bmc_column_may_be_the_bmcs(tmp_path):
    result = imported(saved(tmp_path, "name,ip,user,password\na,192.0.2.101,root,calvin\n"))
    assert hosts(result) == [None]
    assert "ip: may be the BMC's" in result.summary


def test_netbox(tmp_path):
    def device(name, address, dns_name=""):
        primary = address and {"address": address, "dns_name": dns_name}
        known = {"name": name, "device_type": {"model": "x"}, "site": {"name": "s"}}
        return {**known, "primary_ip": primary, "oob_ip": {"address": f"192.0.2.{ord(name)}/24"}}

    devices = [
        device("a", "192.0.2.11/24", "a.example.com"),
        device("b", "192.0.2.12/24"),
        device("c", "192.0.2.99/24", "c-idrac.example.com"),
        device("d", None),
    ]
    result = imported(saved(tmp_path, {"count": 4, "results": devices}))
    assert hosts(result) == ["a.example.com", "192.0.2.12", None, None]
    assert hosts(imported("netbox-export-all-data.csv"))[0] == "192.0.2.11"


@pytest.mark.parametrize(
    ("hostname", "host"),
    [
        ("a.example.com", "a.example.com"),
        ("localhost.localdomain", "192.0.2.11"),
        ("", "192.0.2.11"),
    ],
)
def test_metal3(tmp_path, hostname, host):
    nics = [
        {"mac": "02:00:00:00:00:01", "ip": "198.51.100.1"},
        {"mac": "02:00:00:00:00:0a", "ip": "192.0.2.11"},
    ]
    document = {
        "kind": "BareMetalHost",
        "metadata": {"name": "a"},
        "spec": {"bootMACAddress": "02:00:00:00:00:0A"},
        "status": {"hardware": {"hostname": hostname, "nics": nics}},
    }
    assert hosts(imported(saved(tmp_path, document))) == [host]


def test_bifrost_and_ironic(tmp_path):
    node = {"driver": "redfish", "driver_info": {"redfish_address": "https://192.0.2.101"}}
    bifrost = {"a": {**node, "ipv4_address": "192.0.2.11"}}
    networks = {"networks": [{"type": "ipv4_dhcp"}, {"type": "ipv4", "ip_address": "192.0.2.12"}]}
    ironic = {"nodes": [{**node, "name": "a", "network_data": networks}]}

    assert hosts(imported(saved(tmp_path, bifrost))) == ["192.0.2.11"]
    assert hosts(imported(saved(tmp_path, ironic))) == ["192.0.2.12"]


def test_openshift(tmp_path):
    interfaces = [
        {"name": "eno1", "ipv4": {"enabled": False, "address": [{"ip": "198.51.100.1"}]}},
        {"name": "bond0", "ipv4": {"address": [{"ip": "192.0.2.11", "prefix-length": 24}]}},
    ]
    listed = [
        {"name": "a", "networkConfig": {"interfaces": interfaces}},
        {"name": "b", "networkConfig": "of an unknown shape"},
        {"name": "c"},
    ]
    fencing = [{"hostName": "c.example.com", "address": "https://192.0.2.103"}]
    document = {
        "platform": {"baremetal": {"hosts": listed}},
        "controlPlane": {"fencing": {"credentials": fencing}},
    }
    assert hosts(imported(saved(tmp_path, document))) == ["192.0.2.11", None, "c.example.com"]
