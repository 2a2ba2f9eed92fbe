"""The tutorial works as written, from a new data folder and with no token setting."""

import re
import shlex
import signal
from contextlib import closing

import httpx
import pytest
import yaml
from docs.pages import ROOT, blocks, page

from support.api import Api
from support.processes import Janitor
from support.runbooks import run, shell
from support.site import Site
from support.waiting import free_port, wait_for

TUTORIAL = page("tutorial")
EXAMPLE = (ROOT / "examples/database.yaml").read_text()
HOST_PORT = "8490"


def test_the_set_shown_is_the_examples():
    [shown] = blocks(TUTORIAL, "yaml")
    assert yaml.safe_load(shown) in yaml.safe_load_all(EXAMPLE)


@pytest.mark.integration
def test_every_command_works_and_prints_what_is_shown(tmp_path):
    # Only the two ports differ from the page, so that a reader's own tutorial is not in the way.
    port = str(free_port())
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/database.yaml").write_text(EXAMPLE.replace(HOST_PORT, port))
    steps = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", TUTORIAL, re.DOTALL)
    (export, _), (serve, _), (simulate, _), *middle, (remove, _) = steps
    assert sum(bool(shown) for _, shown in middle) == len(blocks(TUTORIAL, "text"))
    site = Site(tmp_path, admin_token=None, secret_key=None, power_timeout_seconds=60)
    site.settings["data_dir"] = shell(site, f'{export}printf %s "$RACKSPREAD_DATA_DIR"', tmp_path)

    # Not `with site`, which would send the API a first request to see that it is up.
    with closing(site.api), closing(Janitor()) as site._janitor:
        server = site.spawn(*shlex.split(serve)[1:], "--port", site.port)
        simulator = site.spawn(*shlex.split(simulate.replace(HOST_PORT, port))[1:])
        named = wait_for(lambda: re.search("Its token is in (.+)\n", server.output), "the path")
        token = (tmp_path / named[1]).read_text().strip()
        wait_for((tmp_path / "fleet.yaml").exists, "the simulated fleet")

        said = ""
        with closing(Api(site.url, token)) as api:
            for script, shown in middle:
                said += (output := run(site, script, tmp_path))
                assert re.search(pattern(shown), squeezed(output), re.MULTILINE), output
                wait_for(lambda: all_are_up(api), "the hosts to answer")
            assert api.list("machines") == []
        assert token in said
        assert httpx.get(site.url, trust_env=False).is_success
        for process in (server, simulator):
            process.popen.send_signal(signal.SIGINT)
        assert [process.popen.wait(60) for process in (server, simulator)] == [0, 0]

    shell(site, remove, tmp_path)
    assert {each.name for each in tmp_path.iterdir() if each.suffix != ".log"} == {"examples"}


def all_are_up(api):
    return all(each["status"]["availability"] == "up" for each in api.list("machines"))


def squeezed(text):
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def pattern(shown):
    """Matches the lines in order, with any others between them. `…` stands for part of a line."""
    lines = (map(re.escape, re.split(" ?… ?", line)) for line in squeezed(shown).splitlines())
    return r"[\s\S]*".join(f"^{'.*'.join(parts)}$" for parts in lines)
