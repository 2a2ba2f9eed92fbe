"""The tutorial's first commands work on a new data folder, with no token setting."""

import re
import shlex
from contextlib import closing
from pathlib import Path

from docs.pages import page

from support.processes import Janitor
from support.site import Site
from support.waiting import wait_for


def test_the_token_file_is_there_once_serve_names_it(tmp_path):
    lines = re.findall("^rackspread (.*)", page("tutorial"), re.MULTILINE)
    serve, simulate, apply, get = map(shlex.split, lines[:4])
    site = Site(tmp_path, admin_token=None, secret_key=None)
    # Not `with site`, which would send the API a first request to see that it is up.
    with closing(site.api), closing(Janitor()) as site._janitor:
        server = site.spawn(*serve, "--port", site.port)
        site.spawn(*simulate)
        named = wait_for(lambda: re.search("Its token is in (.+)\n", server.output), "the path")
        assert Path(named[1]).is_file()
        wait_for((tmp_path / "fleet.yaml").exists, "the simulated fleet")

        applied, listed = site.run(*apply), site.run(*get)

    assert applied.returncode == 0, applied.stderr
    assert "r1-n1" in listed.stdout
