"""A program that calls each method of the first release's client, and checks the answers.

python released_client.py URL TOKEN FLEET.json
"""

import json
import sys
from pathlib import Path

import pytest

from rackspread.client import Client, Conflict, Forbidden, Invalid, NotFound, Unauthorized
from rackspread.models.manifests import Flavor, MachineSet
from support.waiting import wait_for

url, token, fleet = sys.argv[1:]
credential, *servers = json.loads(Path(fleet).read_text())
client = Client(url, token)


def succeed(operation):
    ended = client.wait(operation, timeout_seconds=60)
    assert ended.state == "succeeded", ended
    return ended.result


def running(count):
    def is_settled():
        status = client.machine_sets.get("db").status
        return (status.running, status.stopping) == (count, 0)

    wait_for(is_settled, f"{count} running machines")


def power_of(node):
    return client.nodes.get(node).status.power.observed


# Each nested object is filled in, since the client reads those strictly.
rules = {
    "policy": "anti-affinity",
    "topology_key": "rack",
    "node_rule": {"selector": {"zone": "a"}},
}
plugins = {
    "filters": [{"name": "PodFitsResources"}],
    "scores": [{"name": "LowestOrdinalPriority"}],
}
definitions = [
    Flavor(name="whole"),
    {"kind": "AffinityGroup", "name": "apart", **rules},
    {"kind": "AffinityGroup", "name": "by-hand", "policy": "anti-affinity"},
    {"kind": "Aggregate", "name": "fast", "nodes": ["r1-n1"]},
    {"kind": "Policy", "name": "low", **plugins},
    {"kind": "PowerLimit", "name": "racks", "topology_key": "rack", "max_watts": 9000},
    {"kind": "NodeGroup", "name": "pool", "max_size": 1},
]
db = MachineSet(
    name="db",
    replicas=2,
    flavor="whole",
    policy="low",
    affinity_groups=["apart"],
    spread=[{"topology_key": "rack"}],
    boot={"device": "pxe"},
    disruption={"max_unavailable": 1},
)

assert client.health()
assert client.readiness().checks
assert client.whoami().role == "admin"
assert wait_for(lambda: list(client.workers()), "a worker")
following = client.follow_events(type="machine.running")
servers[-1]["spare"] = True
applied = client.apply([credential, *servers, *definitions])
assert {item.result for item in applied.items} == {"created"}
assert client.plan([db]).machine_sets[0].verdict == "placed"
assert client.dry_run.apply([db]).machine_sets[0].placements == {"r1-n1": 1, "r2-n1": 1}
succeed(*client.apply([db]).operations)
running(2)
assert next(following).data["machine_set"] == "db"

for name in [
    "nodes",
    "machines",
    "machine_sets",
    "flavors",
    "affinity_groups",
    "aggregates",
    "credentials",
    "policies",
    "node_groups",
    "power_limits",
]:
    collection = getattr(client, name)
    first, *_ = collection.list(page_size=1)
    assert collection.get(first.name).name == first.name
assert [each.name for each in client.nodes.list(selector={"rack": "r2"})] == ["r2-n1"]
assert [each.node for each in client.machines.list(mac=servers[0]["macs"][0])] == ["r1-n1"]
assert client.explain("db", node="r3-n1").nodes[0].fits
assert client.state("rack").machine_sets
assert sum(s.lost for rack in client.blast_radius("rack").items for s in rack.machine_sets) == 2

scaled = client.once("grow").scale("db", 3)
assert client.once("grow").scale("db", 3).id == scaled.id
succeed(scaled)
running(3)
assert client.dry_run.delete_machine("db-2").stops == ["r3-n1"]
succeed(client.delete_machine("db-2"))
running(2)
succeed(client.join("by-hand", "db-0"))
succeed(client.leave("by-hand", "db-0"))
assert succeed(client.move("db-0", to="r3-n1"))["moves"][0]["to"] == "r3-n1"
assert succeed(client.drain(nodes=["r3-n1"]))["moves"][0]["from"] == "r3-n1"
client.undrain(selector={"rack": "r3"})
assert succeed(client.rebalance("db"))["moves"] == []
succeed(client.reprovision("db-1"))
assert client.report_ready("db-1").status.phase == "running"
succeed(client.power("r2-n1", "off"))
assert succeed(client.replace("db-1"))["from"] == "r2-n1"
running(2)
client.maintenance(False, nodes=["r2-n1"], reason="mended")
assert not client.nodes.get("r2-n1").maintenance

succeed(client.power_many("on", nodes=["r5-n1", "r6-n1"]))
assert (power_of("r5-n1"), power_of("r6-n1")) == ("on", "on")
assert succeed(client.adopt("db", ["r5-n1"]))["replicas"] == 3
succeed(client.inspect("r6-n1"))
assert client.nodes.get("r6-n1").status.hardware.macs == servers[5]["macs"]
bmc = servers[5]["bmc"]
found = succeed(client.discover([bmc["address"]], credential["name"], ca_file=bmc["ca_file"]))
assert [item["name"] for item in found["items"]] == ["r6-n1"]
assert succeed(client.resize("pool", 1))["nodes"] == [servers[-1]["name"]]
for audit in ("power", "placement", "node-groups", "housekeeping"):
    succeed(client.audit(audit))
succeed(client.delete_machine_set("db"))
assert power_of("r5-n1") == "off"
assert client.delete("aggregates", "fast").items[0].result == "deleted"

assert {"start", "stop", "handover"} < {each.type for each in client.operations.list()}
assert client.operations.get(scaled.id).ended
assert list(client.events())[-1].sequence <= client.last_sequence()
assert list(client.dead_letters()) == []
viewer = Client(url, client.create_token("reader", "viewer").token)
assert [each.name for each in client.tokens()] == ["reader"]
with pytest.raises(Forbidden):
    viewer.audit("power")
client.revoke_token("reader")
with pytest.raises(Unauthorized):
    viewer.whoami()
with pytest.raises(NotFound):
    client.machines.get("db-0")
with pytest.raises(Conflict, match="has succeeded"):
    client.cancel(scaled.id)
with pytest.raises(Invalid):
    client.apply([{"kind": "Node", "name": "n", "lables": {}}])
