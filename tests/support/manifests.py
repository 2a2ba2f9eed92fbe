"""Short ways to write the manifests that most tests need."""

WHOLE = {"kind": "Flavor", "name": "whole"}
SLICE = {"kind": "Flavor", "name": "slice", "exclusive": False, "resources": {"cpu": 16}}
PXE = {"device": "pxe"}


def node(name, cpu=64, **labels):
    """With no BMC, so a machine on it is running at once."""
    return {"kind": "Node", "name": name, "labels": labels, "resources": {"cpu": cpu}}


def racks(count, nodes_per_rack=1, first=1):
    return [
        node(f"r{rack}-n{place}", rack=f"r{rack}")
        for rack in range(first, first + count)
        for place in range(1, nodes_per_rack + 1)
    ]


def apart(name="apart", key="rack", **fields):
    group = {"kind": "AffinityGroup", "name": name, "policy": "anti-affinity"}
    return {**group, "topology_key": key, **fields}


def machine_set(name="db", replicas=1, flavor="whole", **fields):
    return {"kind": "MachineSet", "name": name, "replicas": replicas, "flavor": flavor, **fields}


def rack_of(node_name):
    return node_name.partition("-")[0]
