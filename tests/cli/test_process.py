"""The command as a process: terminals, signals, pipes, and what it says when it cannot work."""

import json
import os
import pty
import re
import shlex
import signal
import ssl
import stat
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
import pytest
import typer
import yaml

from rackspread import __version__
from rackspread.cli.main import GROUPS, app
from support.manifests import WHOLE, machine_set, node
from support.waiting import free_port, wait_for

COMMAND = [sys.executable, "-P", "-m", "rackspread"]
NAMES = [name for _, names in GROUPS.values() for name in names.split()]
HOSTILE = "[bold]:smile:\x1b]0;title\x07\x1b[2J\x9b\n[/nope]"


@contextmanager
def started(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    # A test run that a shell put in the background ignores SIGINT, and so would its children.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*COMMAND, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def on_a_terminal(*arguments, typed=""):
    """The exit status, and what an 80-column terminal was sent."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "COLUMNS": "80", "TERM": "xterm"}
    with started(
        *arguments, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        return process.wait(), shown.decode()


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_an_example_that_parses_and_takes_a_format(name):
    command = typer.main.get_command(app).commands[name]
    [example] = re.findall(r"Example: `(.*)`", command.help)
    program, given, *arguments = shlex.split(example.partition(" > ")[0])
    assert (program, given) == ("rackspread", name)
    assert command.make_context(name, [*arguments, "-o", "json"]).params["output"] == "json"


def test_help_version_and_completion_need_no_server(serverless):
    assert set(NAMES) <= set(serverless("--help").stdout.split())
    assert serverless("--version").stdout == f"rackspread {__version__}\n"
    asked = {"_RACKSPREAD_COMPLETE": "complete_bash", "COMP_CWORD": "2"}
    with started(env={**os.environ, **asked, "COMP_WORDS": "rackspread get mach"}) as process:
        assert process.communicate()[0].split() == ["machines", "machine-sets"]


def test_a_negative_count_is_not_taken_for_an_option(serverless):
    refusal = "error: N is the new total, so it cannot be negative"
    assert serverless("scale", "db", -12, status=2).stderr == f"{refusal}\n"
    assert "--delta" in serverless("resize", "gpu", -1, status=2).stderr
    assert "No such option" in serverless("get", "nodes", -1, status=2).stderr


def test_get_loads_nothing_of_the_server(cli):
    with started("get", "nodes", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}) as process:
        loaded = {line.rpartition("|")[2].strip() for line in process.communicate()[1].splitlines()}
    assert process.returncode == 0
    assert "httpx" in loaded
    assert not loaded & {"celery", "fastapi", "numpy", "sqlalchemy", "yaml", "rich", "click"}


@pytest.mark.parametrize(
    ("settings", "status", "expected"),
    [
        ({"url": f"http://127.0.0.1:{free_port()}"}, 1, "start `rackspread serve`"),
        ({"url": "127.0.0.1:1"}, 2, "RACKSPREAD_URL"),
        ({"token": None}, 2, "needs a token"),
        ({"token": "not-the-sécret"}, 2, "does not accept your token"),
        ({"token": "two\nlines"}, 2, "RACKSPREAD_TOKEN"),
        ({"lease_seconds": "soon"}, 2, "RACKSPREAD_LEASE_SECONDS"),
    ],
)
def test_what_keeps_a_command_from_working_takes_one_line(cli, settings, status, expected):
    result = cli("get", "nodes", status=status, **settings)
    [line] = result.output.splitlines()
    assert expected in line
    assert "sécret" not in line


def test_data_cannot_drive_the_terminal_and_tables_fit_it(cli, api):
    flavor = {**WHOLE, "extra_specs": {"hw:note": HOSTILE, "hw:long": "word " * 40}}
    api.apply(flavor)
    status, shown = on_a_terminal("get", "flavors")
    unstyled = re.sub(r"\x1b\[\d*m", "", shown)
    assert status == 0
    assert max(map(len, unstyled.splitlines())) <= 80
    for text in (
        unstyled,
        cli("get", "flavors").stdout,
        cli("get", "node", HOSTILE.split()[0], status=2).stderr,
    ):
        assert r"[bold]:smile:\x1b]0;title\x07" in text
        assert not set(text) & set("\x1b\x07\x9b")
    assert cli.json("get", "flavor", "whole")["extra_specs"]["hw:note"] == HOSTILE


def test_on_a_terminal_stopping_several_servers_is_asked_about(cli, api, fleet):
    api.succeed("power", {"action": "on", "selector": {"rack": "r1"}})
    for answer, status, power in (("\n", 1, "On"), ("y\n", 0, "Off")):
        ended, shown = on_a_terminal("power", "off", "-l", "rack=r1", typed=answer)
        assert "r1-n1, r1-n2" in shown
        assert (ended, fleet.bmcs["r1-n1"].power) == (status, power)


def test_ctrl_c_ends_the_wait_and_not_the_work(cli, api, fleet):
    held = fleet.hold("r1-n1", reset="On")
    with started("power", "on", "r1-n1") as process:
        assert process.stderr.readline().startswith("Power on r1-n1: ")
        process.send_signal(signal.SIGINT)
        output, error = process.communicate()
    assert (process.returncode, output) == (130, "")
    assert error.splitlines()[-1].startswith("The work goes on")
    held.release()
    wait_for(lambda: fleet.bmcs["r1-n1"].power == "On", "the server to be on")


def test_a_closed_pipe_ends_the_command_silently(cli):
    with started("get", "policies", env={**os.environ, "PYTHONUNBUFFERED": ""}) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.integration
def test_following_events_outlasts_a_restart_and_misses_none(own_site):
    site = own_site()
    site.api.run(node("n1"), node("n2"), WHOLE, machine_set("before"))
    follower = site.spawn("events", "--follow", "--type", "machine.running", "-o", "json")
    follower.wait_for_output("before-0")
    site.server.kill()
    follower.wait_for_output("waiting for it to come back")
    site.start_server()
    site.api.run(machine_set("after"))
    follower.wait_for_output("after-0")
    seen = [json.loads(line) for line in follower.output.splitlines() if line.startswith("{")]
    assert seen == site.api.events("machine.running")


def test_simulate_writes_a_private_inventory_of_bmcs_that_answer(serverless, tmp_path):
    inventory = tmp_path / "fleet.yaml"
    options = ["--on", "--quirks", "Q9,Q16", "--latency", 0.01, "--power-delay", 1]
    with started("simulate", "--nodes", 3, "--inventory", inventory, *options) as process:
        wait_for(lambda: inventory.exists() or process.poll() is not None, "the inventory")
        login, *nodes = yaml.safe_load(inventory.read_text())
        assert (stat.S_IMODE(inventory.stat().st_mode), len(nodes)) == (0o600, 3)
        bmc = nodes[-1]["bmc"]
        reply = httpx.get(
            bmc["address"],
            auth=(login["username"], login["password"]),
            verify=ssl.create_default_context(cafile=bmc["ca_file"]),
            trust_env=False,
        )
        assert reply.json()["PowerState"] == "On"
        process.terminate()
        assert process.wait() == 0
    assert "Q99" in serverless("simulate", "--quirks", "Q99", status=2).stderr


def test_migrate_makes_the_schema_and_serve_names_a_port_that_is_taken(embedded, tmp_path):
    migrated = embedded.run("migrate", "-o", "json", data_dir=tmp_path)
    versions = json.loads(migrated.stdout)
    assert (versions["before"], bool(versions["after"])) == (None, True)
    taken = embedded.run("serve", "--port", embedded.port, data_dir=tmp_path)
    [line] = taken.stderr.splitlines()
    assert (taken.returncode, f"cannot listen on 127.0.0.1:{embedded.port}" in line) == (2, True)
