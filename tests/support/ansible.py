"""Ansible, in an environment of its own. Its tasks here connect to no host."""

import json
import os
import subprocess
from pathlib import Path

from support import environments

INSTALLED = "ansible/installed.txt"


def install(cache):
    """Returns the folder of its programs."""
    constraints = Path(__file__).with_name("ansible-constraints.txt")
    environments.from_pypi(cache / "ansible", ["ansible-core"], constraints)
    return cache / "ansible/bin"


def run(program, *arguments, home, **environment):
    """Returns the JSON that it prints. Even a warning fails the test."""
    done = subprocess.run(
        [program, *arguments],
        env={"PATH": os.defpath, "HOME": home, "LANG": "C.UTF-8", **environment},
        cwd=home,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr or done.stdout
    return json.JSONDecoder().raw_decode(done.stdout, done.stdout.index("{"))[0]
