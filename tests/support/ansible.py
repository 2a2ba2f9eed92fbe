"""Ansible, in an environment of its own. Its tasks here connect to no host."""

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
    """Returns what it prints. Even a warning of Ansible's fails the test."""
    done = subprocess.run(
        [program, *arguments],
        env={"PATH": os.defpath, "HOME": home, "LANG": "C.UTF-8", **environment},
        cwd=home,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr + done.stdout
    assert "WARNING]" not in done.stderr, done.stderr
    return done.stdout
