import os
import re
import signal
import subprocess
import sys
from collections import Counter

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
            api = Api(*re.findall(r"export RACKSPREAD_\w+=(\S+)", shown))
            machines, nodes = api.list("machines"), api.list("nodes")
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
    assert max(map(len, shown.splitlines())) <= 80
    assert "\\" not in shown, "a character that ASCII lacks"
    assert [*(tmp_path / "temporary").iterdir(), *(tmp_path / "home").iterdir()] == []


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
