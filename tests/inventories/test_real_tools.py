"""Ansible, promtool, slurmctld and crushtool read the inventories, as the manual feeds them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from docs.pages import page

from support import ansible, ceph, slurm
from support.daemons import Programs
from support.install import installed
from support.site import TOKEN

pytestmark = pytest.mark.integration

TEMPLATE = "{{ 1+1 }}"
TUNABLES = {"local_tries": 0, "local_fallback_tries": 0, "total_tries": 50}
"""As in a new cluster's map."""
CRUSH_TYPES = "osd host chassis rack row pdu pod room datacenter zone region root"


def examples(section):
    return re.findall(r"```\w+\n(.*?)```", page("inventories", section), re.DOTALL)


def printed(site, *arguments):
    done = site.run("inventory", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(("example", "source"), [(0, "fleet.sh"), (1, "fleet.yaml")])
def test_ansible_finds_the_groups_and_leaves_text_as_it_is(
    embedded, labels, tmp_path, example, source
):
    path = os.pathsep.join([str(installed(ansible)), str(Path(sys.executable).parent), os.defpath])
    given = {
        "home": tmp_path,
        "PATH": path,
        "RACKSPREAD_URL": embedded.url,
        "RACKSPREAD_TOKEN": TOKEN,
    }

    listed = json.loads(ansible.run("sh", "-ec", examples("Ansible")[example], **given))

    groups = {name: sorted(group.get("hosts", ())) for name, group in listed.items()}
    assert groups["set_db"] == groups["set_web"] == groups["feed_a"] == groups["feed_b"] == ["n1"]
    assert groups["rack_r1"] == ["n1", "n2", "n3"]
    assert (groups["maintenance"], groups["ungrouped"]) == (["n5"], ["007"])
    assert sorted(groups[name] for name in groups if "Hall" in name) == [["n4"], ["n5"]]

    # `debug` runs on this machine. `dict2items` makes values of keys, which exposes those too.
    shown = "{{ [rackspread_labels | dict2items, set_db_metadata | default({}) | dict2items] }}"
    task = ["-c", "local", "-m", "debug", "-a", json.dumps({"msg": shown})]
    said = ansible.run("ansible", "all", "-i", source, *task, **given)
    results = dict(re.findall(r"(?ms)^(\S+) \| SUCCESS => (.*?^})", said))

    for name, own in labels.items():
        seen, metadata = json.loads(results[name])["msg"]
        assert sorted(repr(each["value"]) for each in seen) == sorted(map(repr, own.values()))
        assert "2" not in [str(each["key"]) for each in (*seen, *metadata)]
        texts = [TEMPLATE, "two\nlines"] if name == "n1" else []
        assert [each["value"] for each in metadata] == texts
    assert listed["_meta"]["hostvars"]["n2"]["ansible_host"] == "2001:db8::2"


def test_promtool_discovers_every_target(embedded, labels, tmp_path):
    if not shutil.which("promtool") and os.environ.get("CI") != "true":
        pytest.skip("promtool is missing; `make integration` installs it where it can")
    [config] = examples("Prometheus")
    (tmp_path / "prometheus.yml").write_text(config.replace("http://127.0.0.1:8480", embedded.url))
    (tmp_path / "rackspread-token").write_text(TOKEN)

    # It only asks for the list. No target is contacted.
    command = ["promtool", "check", "service-discovery", "--timeout=5s", "prometheus.yml", "nodes"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    found = {each["discoveredLabels"]["node"]: each for each in json.loads(done.stdout)}
    assert found.keys() == labels.keys(), done.stderr
    n1, n2, n3, n4, n5 = (found[f"n{number}"]["labels"] for number in range(1, 6))
    expected = {"instance": "one.example.com:9100", "feed": "a__b", "note": TEMPLATE}
    assert expected.items() <= n1.items()
    assert (n1["machine_set"], n2["instance"], n3["job"]) == (
        "db__web",
        "[2001:db8::2]:9100",
        "nodes",
    )
    assert n4["rack"] == "DC One/Hall A/R01"
    assert sorted(value for key, value in n4.items() if key.startswith("gpu_model")) == ["A", "Å"]
    assert not n5


def test_slurmctld_keeps_a_job_under_one_switch(embedded, labels, tmp_path_factory):
    topology = printed(embedded, "slurm")
    with Programs(tmp_path_factory.mktemp("slurm") / "run") as programs:
        controller = slurm.Controller(programs, installed(slurm), list(labels), topology)

        shown = controller.run("scontrol", "show", "topology")
        jobs = [controller.place("job", size) for size in (2, 3)]

        assert "TOPOLOGY: warning" not in (log := programs.log("slurmctld").read_text())
        assert not re.search("(?i)error.*(switch|topology)", log)
    names = re.compile(r"SwitchName=(\S+)")
    assert sorted(names.findall(shown)) == sorted(names.findall(topology))
    assert jobs == [["n1", "n2"], ["n3", "n4", "n5"]]


def test_crushtool_builds_a_map_that_spreads_copies_over_racks(embedded, labels, tmp_path):
    root = installed(ceph)

    def crushtool(*arguments):
        command = [root / "usr/bin/crushtool", *map(str, arguments)]
        done = subprocess.run(
            command, env=ceph.libraries(root), cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    types = CRUSH_TYPES.split()
    tunables = "".join(f"tunable choose_{name} {value}\n" for name, value in TUNABLES.items())
    empty_map = tunables + "".join(f"type {n} {kind}\n" for n, kind in enumerate(types))
    (tmp_path / "map.txt").write_text(empty_map)
    crushtool("-c", "map.txt", "-o", "map")
    lines = printed(embedded, "ceph", "-l", "zone=a,zone=b").splitlines()
    locations = [dict(pair.split("=") for pair in line.split()) for line in lines]
    for osd, location in enumerate(locations):
        where = [word for pair in location.items() for word in ("--loc", *pair)]
        crushtool("-i", "map", "-o", "map", "--add-item", osd, 1, f"osd.{osd}", *where)
    crushtool(
        "-i", "map", "-o", "map", "--create-simple-rule", "racks", "default", "rack", "firstn"
    )

    for osd, location in enumerate(locations):
        shown = crushtool("-i", "map", "--show-location", osd)
        assert dict(map(str.split, shown.splitlines())) == location
    mappings = crushtool("-i", "map", "--test", "--show-mappings", "--num-rep", 4, "--max-x", 20)
    chosen = [json.loads(line.split()[-1]) for line in mappings.splitlines()]
    hosts = {frozenset(locations[osd]["host"] for osd in osds) for osds in chosen}
    assert hosts == {frozenset({first, "n3", "n4", "n5"}) for first in ("n1", "n2")}
