"""Installs Kubernetes, Slurm, Ceph and Ansible for the tests, in .venv, when run as a module.

Where one cannot be installed its tests are skipped, so that fails only in CI, which must run them.
"""

import os
import sys
from pathlib import Path

import pytest

from support import ansible, ceph, kubernetes, slurm
from support.environments import Unavailable

CACHE = Path(__file__).parents[2] / ".venv"

_IN_CI = os.environ.get("CI") == "true"


def installed(program):
    """Returns what `program.install` does, or skips the test."""
    if not (CACHE / program.INSTALLED).exists():
        stop = pytest.fail if _IN_CI else pytest.skip
        stop(f"{CACHE / program.INSTALLED} is missing; `make integration` installs what it can")
    return program.install(CACHE)


if __name__ == "__main__":
    for each in (kubernetes, slurm, ceph, ansible):
        try:
            each.install(CACHE)
        except Unavailable as error:
            print(f"Some tests cannot run: {error}", file=sys.stderr)
            if _IN_CI:
                sys.exit(1)
