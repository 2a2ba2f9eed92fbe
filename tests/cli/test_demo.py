import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter

import psutil
import pytest
from typer.testing import CliRunner

from rackspread.cli.main import app
from support.api import Api
from support.waiting import free_port

DEMO = [sys.executable, "-P", "-m", "rackspread", "demo"]


def test_the_demo_draws_what_its_api_holds_and_touches_nothing_real(tmp_path):
    for name in ("work", "temporary", "home"):
        (tmp_path / name).mkdir()
    (tmp_path / "work/.env").write_text("RACKSPREAD_LEASE_SECONDS=never\n")
    (tmp_path / "work/rackspread.toml").write_text("not toml")
    environment = {
        "HOME": str(tmp_path / "home"),
        "TMPDIR": str(tmp_path / "temporary"),
        "RACKSPREAD_DATA_DIR": str(tmp_path / "home/data"),
        "RACKSPREAD_DATABASE_URL": f"postgresql://127.0.0.1:{free_port()}/real",
        "CELERY_BROKER_URL": f"amqp://127.0.0.1:{free_port()}",
        "ALL_PROXY": f"http://127.0.0.1:{free_port()}",
        "PYTHONIOENCODING": "ascii",
        "PATH": os.defpath,
    }
    with subprocess.Popen(
        [*DEMO, "--keep"],
        cwd=tmp_path / "work",
        env={**os.environ, **environment, "COLUMNS": "80"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            shown = ""
            while "Ctrl-C" not in shown and (line := process.stdout.readline()):
                shown += line
            assert "Ctrl-C" in shown, shown
            exported = dict(re.findall(r"export (RACKSPREAD_\w+)=(\S+)", shown))
            api = Api(*exported.values())
            machines, nodes = api.list("machines"), api.list("nodes")
            [rollout] = api.list("operations", type="rollout")
            racks = [each for each in api.get("state")["power"] if each["key"] == "rack"]
            listening = psutil.Process(process.pid).net_connections()
            said = try_the_suggestions(shown, exported)
            api.close()
            process.send_signal(signal.SIGINT)
            assert (process.stdout.read(), process.wait()) == ("", 0)
        finally:
            process.kill()

    labels = {node["name"]: node["labels"] for node in nodes}
    assert (len(nodes), len({each["rack"] for each in labels.values()})) == (48, 12)
    assert drawn(shown) == {machine["name"]: machine["node"] for machine in machines}
    db, web = (
        [labels[m["node"]] for m in machines if m["machine_set"] == s] for s in ("db", "web")
    )
    assert len({each["rack"] for each in db}) == len({each["feed"] for each in db}) == 5
    assert Counter(each["zone"] for each in web) == {"a": 3, "b": 3, "c": 3}
    assert "add one more rack" in shown
    assert re.findall(r"([#_]{5})  (db-\d) on", shown) == [
        ("#" * number + "_" + "#" * (4 - number), f"db-{number}") for number in range(5)
    ]
    assert (rollout["state"], rollout["progress"]["done"]) == ("succeeded", 5)
    most = max(each["measured_watts"] for each in racks)
    assert f"{most} W of its {racks[0]['limits']['breaker']:,} W limit" in shown
    assert "Drive 2 in bay 1 has failed" in said
    assert "rollout web: 9 done" in said, "the hosts go on answering"
    assert "db: 7 of 7 running" in said
    assert all(each.laddr.ip.startswith("127.") for each in listening)
    assert max(len(line) for line in shown.splitlines() if "PATH=" not in line) <= 80
    assert "Warning" not in shown
    assert "\\" not in shown, "a character that ASCII lacks"
    assert [*(tmp_path / "temporary").iterdir(), *(tmp_path / "home").iterdir()] == []


def try_the_suggestions(shown, exported):
    """The first runs in a shell that has just the exports. The rest run here, which is quicker."""
    exports = re.findall("^  (export .*)", shown, re.MULTILINE)
    first, *others = re.findall("^  (rackspread .*)", shown, re.MULTILINE)
    script = "\n".join([*exports, first])
    subprocess.run(["sh", "-ec", script], env={"PATH": os.defpath}, check=True)
    results = [CliRunner().invoke(app, line.split()[1:], env=exported) for line in others]
    said = "".join(each.output for each in results)
    assert [each.exit_code for each in results] == [0] * len(others), said
    return said


def drawn(shown):
    """Each machine's node, as read off the racks."""
    found, racks = {}, []
    for line in shown.splitlines():
        racks = re.findall(r"rack (r\d+) -", line) or racks
        for rack, (place, held) in zip(
            racks, re.findall(r"\| (n\d) \w+ ([^|]+)", line), strict=False
        ):
            if machine := re.search(r"\w+-\d+", held):
                found[machine[0]] = f"{rack}-{place}"
    return found


@pytest.mark.integration
def test_the_demo_fails_if_the_servers_did_not_do_what_it_says(tmp_path):
    # Every simulated server loses its record of what it booted from.
    sabotage = (
        "from rackspread.simulator.bmc import Bmc\n"
        "Bmc.boots = property(lambda self: [], lambda self, value: None)\n"
        "from rackspread.cli.main import main; main()"
    )
    command = [sys.executable, "-P", "-c", sabotage, "demo", "-o", "json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert "not true that just the machines' servers are on" in result.stderr


@pytest.mark.integration
def test_the_demo_names_the_cause_of_an_operation_that_fails(tmp_path):
    sabotage = (
        "from rackspread.cli.demo import scenario\n"
        "sets = scenario.machine_sets\n"
        "scenario.machine_sets = lambda simulator: [\n"
        "    {**each, 'replicas': 13} if each['name'] == 'db' else each\n"
        "    for each in sets(simulator)\n"
        "]\n"
        "from rackspread.cli.main import main; main()"
    )
    command = [sys.executable, "-P", "-c", sabotage, "demo"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "place db failed: " in result.stderr
    assert "allows 1 per rack" in result.stderr


@pytest.mark.integration
def test_json_is_the_only_output_where_only_127_0_0_1_exists(tmp_path):
    # As on macOS, no other address can be bound.
    one_address = (
        "import errno, socket\n"
        "def bind(self, address, bind=socket.socket.bind):\n"
        "    if address[0] != '127.0.0.1':\n"
        "        raise OSError(errno.EADDRNOTAVAIL, 'Cannot assign requested address')\n"
        "    bind(self, address)\n"
        "socket.socket.bind = bind\n"
        "from rackspread.cli.main import main; main()"
    )

    def run(*arguments):
        command = [sys.executable, "-P", "-c", one_address, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    demo, simulate = run("demo", "-o", "json"), run("simulate", "--host-port", str(free_port()))

    assert (demo.returncode, demo.stderr) == (0, "")
    [machines] = json.loads(demo.stdout).values()
    assert [each["status"]["availability"] for each in machines] == ["up"] * 14
    assert simulate.returncode == 2
    assert "needs loopback addresses other than 127.0.0.1" in simulate.stderr
