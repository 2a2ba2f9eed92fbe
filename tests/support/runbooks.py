"""Runs the commands of the manual."""

import inspect
import os
import re
import shlex
import subprocess
import sys
from contextlib import chdir
from functools import wraps
from pathlib import Path

from docs.pages import blocks, page
from typer.testing import CliRunner

from rackspread.cli.main import app

# Those three open the database and set up logging, so each needs a process of its own.
_PLAIN_COMMAND = re.compile(r'rackspread (?!backup|restore|migrate)[\w ./=:"-]+(# .*)?')


def shell(site, script, folder, **variables):
    """Run a block of the manual in a shell, with the site's settings."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**site.environment(), "PATH": path, **variables}
    done = subprocess.run(
        ["sh", "-ec", script], env=environment, cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def run(site, script, folder, **variables):
    """Run a block of the manual. Plain client commands run in this process, which is quicker.

    A command must exit 0, unless its comment says "exits 1".
    """
    lines = script.splitlines()
    if not all(map(_PLAIN_COMMAND.fullmatch, lines)):
        return shell(site, script, folder, **variables)
    said = ""
    for line in lines:
        with chdir(folder):
            arguments = shlex.split(line, comments=True)[1:]
            environment = site.environment() | variables
            ran = CliRunner().invoke(app, arguments, env=environment, catch_exceptions=False)
        assert ran.exit_code == ("# exits 1" in line), f"{line}\n{ran.output}"
        said += ran.output
    return said


class Runbook:
    """The shell blocks of a runbook, and which of them have not been run yet."""

    def __init__(self, name, folder):
        self.text = page(f"runbooks/{name}")
        self.steps = blocks(self.text, "sh")
        self.unrun = set(self.steps)
        self._folder = folder

    def run(self, site, *steps, **variables):
        said = "".join(run(site, step, self._folder, **variables) for step in steps)
        self.unrun -= set(steps)
        print(said)
        return said


def follows(name):
    """Give a test the `runbook`, which runs in `tmp_path`. The test must run all of its steps."""

    def decorate(test):
        wanted = inspect.signature(test).parameters

        @wraps(test)
        def checked(tmp_path, **fixtures):
            runbook = Runbook(name, tmp_path)
            offered = {**fixtures, "runbook": runbook, "tmp_path": tmp_path}
            test(**{each: offered[each] for each in wanted})
            assert not runbook.unrun, "the test leaves out these steps"

        # pytest reads the signature to learn which fixtures to pass.
        names = dict.fromkeys(each for each in (*wanted, "tmp_path") if each != "runbook")
        keyword = inspect.Parameter.KEYWORD_ONLY
        checked.__signature__ = inspect.Signature([inspect.Parameter(n, keyword) for n in names])
        return checked

    return decorate
