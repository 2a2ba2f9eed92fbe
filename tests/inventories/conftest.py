import pytest

from support.manifests import SLICE, machine_set

TEMPLATE = "{{ 1+1 }}"
LABELS = {
    "n1": {"zone": "a", "rack": "r1", "feed": ["b", "a"], "note": TEMPLATE, TEMPLATE: "key"},
    "n2": {"zone": "a", "rack": "r1", "note": ["{% if 1 %}yes{% endif %}", "{# no #}", "[1, 2]"]},
    "n3": {"zone": "b", "rack": "r1", "set": "db", "job": "x", "__ansible_unsafe": "x"},
    "n4": {"zone": "b", "rack": "DC One/Hall A/R01", "gpu-model": "A", "gpu.model": "Å"},
    "n5": {"zone": "b", "rack": "DC One/Hall A R01", "note": "on"},
    "007": {},
}
HOSTS = {"n1": "one.example.com", "n2": "2001:db8::2", "n3": "192.0.2.3"}


@pytest.fixture
def labels(embedded):
    """Enrols nodes whose labels no tool takes as they are. The sets db and web share n1."""
    nodes = [
        {
            "kind": "Node",
            "name": name,
            "labels": own,
            "host": HOSTS.get(name),
            "resources": {"cpu": 64},
        }
        for name, own in LABELS.items()
    ]
    on_n1 = {"flavor": "slice", "adopt": {"db-0": "n1"}}
    db = machine_set("db", **on_n1, metadata={"motd": TEMPLATE, TEMPLATE: "two\nlines"})
    embedded.api.run(*nodes, SLICE, db, machine_set("web", 1, "slice", adopt={"web-0": "n1"}))
    embedded.api.post("maintenance", {"enabled": True, "nodes": ["n5"]})
    return LABELS
