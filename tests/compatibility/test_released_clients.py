"""Each release's own client and command line work against today's server."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from compatibility.releases import RELEASES, ROOT

from support.manifests import PXE, WHOLE, apart, machine_set
from support.node_groups import group, powered
from support.site import TOKEN

pytestmark = pytest.mark.integration


@pytest.fixture(scope="module", params=RELEASES)
def python(request, tmp_path_factory):
    """The command of a Python whose `rackspread` is the release's."""
    folder = tmp_path_factory.mktemp("release")
    archive = ["git", "archive", "--prefix=rackspread/", f"--output={folder}/source.tar"]
    try:
        subprocess.run([*archive, request.param], cwd=ROOT, check=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"this needs git, and a checkout that has {request.param} in its history")
    subprocess.run(["tar", "-xf", "source.tar"], cwd=folder, check=True)
    command = ["env", f"PYTHONPATH={folder}{os.pathsep}{ROOT / 'tests'}", sys.executable, "-P"]
    where = "import rackspread.client.client as client; print(client.__file__)"
    assert subprocess.check_output([*command, "-c", where], text=True).startswith(str(folder))
    return command


def test_a_program_on_the_released_client_works(python, own_site, simulate):
    site, fleet = own_site(), simulate(7, nodes_per_rack=1, zones=1)
    (inventory := site.directory / "fleet.json").write_text(json.dumps(fleet.manifests()))
    program = Path(__file__).with_name("released_client.py")

    subprocess.run([*python, program, site.url, TOKEN, inventory], check=True)

    assert powered(fleet) == ["r6-n1", "r7-n1"]


COMMANDS = [
    # The line, its exit status, and something that it prints.
    ("apply -f fleet.json", 0, "created"),
    ("plan -f db.json", 0, "r1-n1"),
    ("apply -f db.json --dry-run", 0, "db"),
    ("apply -f db.json", 0, "2 of 2"),
    ("get nodes -l rack=r1 -o yaml", 0, "name: r1-n1"),
    ("get machines --machine-set db", 0, "db-1"),
    ("get machine-set db -o json", 0, '"pxe"'),
    ("get machine-sets", 0, "even"),
    ("get machine-set even -o yaml", 0, "topology_key: rack"),
    ("get flavors", 0, "whole"),
    ("get affinity-groups", 0, "apart"),
    ("get credentials", 0, "simulator"),
    ("get policies", 0, "max-fill-up"),
    ("get node-groups", 0, "pool"),
    ("get workers", 0, "placement"),
    ("get operations --routine", 0, "start"),
    ("get machines absent", 2, "absent"),
    ("explain db", 0, "db"),
    ("state --key rack", 0, "db"),
    ("blast-radius rack", 0, "r1"),
    ("scale db 3", 0, "3 of 3"),
    ("delete machine db-2 --yes", 0, "db"),
    ("join by-hand db-0", 0, "by-hand"),
    ("leave by-hand db-0", 0, "by-hand"),
    ("move db-0 --to r3-n1", 0, "r3-n1"),
    ("drain r3-n1 --yes", 0, "db-0"),
    ("undrain r3-n1", 0, "r3-n1 updated"),
    ("rebalance db -o json", 0, '"succeeded"'),
    ("reprovision db-1 --yes", 0, "db-1"),
    ("ready db-1", 0, "db-1"),
    ("replace db-1 -o json", 1, "node_not_off"),
    ("power off r2-n1", 0, "r2-n1 is off"),
    ("replace db-1", 0, "db-1"),
    ("maintenance off r2-n1", 0, "r2-n1 updated"),
    ("power on r5-n1 r6-n1", 0, "2 of 2 servers on"),
    ("adopt db r5-n1", 0, "db"),
    ("inspect r6-n1", 0, "r6-n1"),
    ("discover {address} --credential simulator --ca-file {ca_file}", 0, "name: r6-n1"),
    ("resize pool 1", 0, "pool"),
    ("audit power -o json", 0, '"succeeded"'),
    ("events --type machine.running", 0, "db-0"),
    ("token create reader -o json", 0, '"token"'),
    ("token list", 0, "reader"),
    ("token revoke reader", 0, "reader"),
    ("cancel absent", 2, "absent"),
    ("delete machine-set db --yes", 0, "db"),
]


def test_the_released_commands_work(python, own_site, simulate):
    site, fleet = own_site(), simulate(7, nodes_per_rack=1, zones=1)
    *others, spare = fleet.manifests()
    items = [*others, {**spare, "spare": True}, WHOLE, apart(), apart("by-hand"), group()]
    (site.directory / "fleet.json").write_text(json.dumps(items))
    in_order = {"affinity_groups": ["apart"], "policy": "max-fill-up", "boot": PXE}
    (site.directory / "db.json").write_text(json.dumps(machine_set(replicas=2, **in_order)))
    equal = [{"topology_key": "rack", "max_skew": 0}]
    site.api.run(WHOLE, machine_set("even", 0, spread=equal))
    assert site.api.get("machine-sets/even")["spread"][0]["max_skew"] == 0
    site.command = [*python, "-m", "rackspread"]

    for line, status, text in COMMANDS:
        done = site.run(*(word.format(**others[-1]["bmc"]) for word in shlex.split(line)))
        print(f"$ rackspread {line}\n{done.stdout}{done.stderr}")
        assert (done.returncode, text in done.stdout + done.stderr) == (status, True), line
        site.api.come_to_rest()

    assert powered(fleet) == ["r6-n1", "r7-n1"]
