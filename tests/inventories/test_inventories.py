"""What each inventory holds, and what it refuses."""

import itertools
import json

import pytest
from docs.pages import page

from rackspread.client import Client, Invalid
from rackspread.models.label_encoding import ANSIBLE, SLURM, encode, encode_path
from support.manifests import node
from support.site import TOKEN


@pytest.fixture
def client(embedded):
    with Client(embedded.url, TOKEN) as client:
        yield client


def test_ansible_groups_and_variables(client, labels):
    found = json.loads(client.inventory("ansible"))

    assert sorted(found["all"]["hosts"]) == sorted(labels)
    assert found["set_db"]["hosts"] == ["n1"]  # Not n3, which has the label set=db.
    assert found["set_db"]["vars"]["set_db_metadata"]["motd"] == {"__ansible_unsafe": "{{ 1+1 }}"}
    variables = found["_meta"]["hostvars"]
    assert variables["n1"]["rackspread_machines"] == ["db-0", "web-0"]
    assert variables["n1"]["rackspread_labels"]["note"] == {"__ansible_unsafe": "{{ 1+1 }}"}
    assert "ansible_host" not in variables["n4"]
    rack = encode(ANSIBLE, "rack", "DC One/Hall A/R01")
    assert found[rack]["hosts"] == ["n4"]
    assert f"`{rack}`" in page("inventories")


def test_choosing_servers(client, labels):
    def targets(**options):
        found = json.loads(client.inventory("prometheus", **options))
        return [target for each in found for target in each["targets"]]

    assert targets(machine_set="web", port=80) == ["one.example.com:80"]
    assert targets(selector={"zone": "b"}) == ["192.0.2.3:9100", "n4:9100", "n5:9100"]
    assert targets(selector={"zone": "c"}) == []


def test_the_manuals_trees(client, embedded):
    leaves = {"n1": "l1", "n2": "l1", "n3": "l2"}
    embedded.api.apply(
        *(node(n, leaf=leaf, spine="s1", zone="a", rack="r1") for n, leaf in leaves.items())
    )
    assert f"```\n{client.inventory('slurm')}```" in page("inventories")
    assert f"```\n{client.inventory('ceph', selector={'node': 'n1'})}```" in page("inventories")


def test_levels_and_host_names(client, labels):
    chosen = {"selector": {"node": ["n1", "n3"]}, "names": "host"}
    assert client.inventory("ceph", levels=["datacenter=zone", "rack"], **chosen) == (
        "root=default datacenter=datacenter_a rack=rack_r1__datacenter_a host=one\n"
        "root=default datacenter=datacenter_b rack=rack_r1__datacenter_b host=n3\n"
    )
    assert client.inventory("slurm", levels=["rack"], **chosen) == (
        "SwitchName=rack_r1 Nodes=n3,one\nSwitchName=root Switches=rack_r1\n"
    )
    with pytest.raises(Invalid, match="did you mean 'rack'"):
        client.inventory("slurm", levels=["rak"])


@pytest.mark.parametrize(
    ("path", "query", "status", "said"),
    [
        ("nagios", {}, 422, "ansible"),
        ("ansible", {"port": 80}, 422, "is for prometheus"),
        ("prometheus", {"port": 0}, 422, "port"),
        ("ansible", {"machine_set": "absent"}, 404, "MachineSet absent"),
        ("ceph", {"level": "site"}, 422, "write TYPE=site"),
        ("slurm", {"level": ["rack", "rack"]}, 422, "only once"),
        ("slurm", {"names": "host"}, 409, "a and default both have the host name h"),
        ("ceph", {}, 409, "default would name both"),
    ],
)
def test_refusals(embedded, path, query, status, said):
    embedded.api.apply({**node("a"), "host": "h.one"}, {**node("default"), "host": "h.two"})
    problem = embedded.api.refused("GET", f"inventory/{path}", **query)
    assert (problem["status"], said in problem["detail"]) == (status, True), problem


def test_different_branches_have_different_names():
    keys = ["a", "a_b", "a_", "b"]
    values = [[], "b", "c", "b_c", "_b", "b__b_c", "b c", ["b", "c"]]
    steps = list(itertools.product(keys, values))
    paths = [path for length in (1, 2) for path in itertools.product(steps, repeat=length)]
    assert len({encode_path(SLURM, path) for path in paths} - {"root"}) == len(paths)
