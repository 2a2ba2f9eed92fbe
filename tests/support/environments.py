"""Installs an outside program in a folder of its own, once for each set of pinned versions."""

import re
import shutil
import subprocess
import sys


class Unavailable(Exception):
    """This machine cannot run the program. The message says what to install."""


def from_pypi(prefix, packages, constraints, python=sys.executable):
    pip = [prefix / "bin/python", "-m", "pip", "install", "-qq", "--prefer-binary"]
    pins = "\n".join([*packages, constraints.read_text()])
    if not _holds(prefix, pins):
        _build(
            prefix,
            pins,
            [python, "-m", "venv", prefix],
            [*pip, "--constraint", constraints, *packages],
        )


def from_conda_forge(prefix, packages):
    pins = "\n".join(packages)
    if not _holds(prefix, pins):
        if not shutil.which("micromamba"):
            raise Unavailable(f"install micromamba, which fetches {' and '.join(packages)}")
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix]
        _build(prefix, pins, [*create, "--override-channels", "-c", "conda-forge", *packages])


def from_debian(prefix, packages):
    """Unpacks the packages, and what they need that this machine lacks. It installs no service."""
    pins = "\n".join(packages)
    if not _holds(prefix, pins):
        if not shutil.which("apt-get"):
            raise Unavailable(f"{prefix.name} is taken from Debian's packages, which needs apt-get")
        plan = ["apt-get", "install", "--simulate", "--no-install-recommends", *packages]
        lacking = re.findall(
            r"(?m)^Inst (\S+)", subprocess.run(plan, capture_output=True, text=True).stdout
        )
        unpack = """mkdir -p "$0" && cd "$0" && apt-get download "$@" &&
            for file in *.deb; do dpkg --extract "$file" . && rm "$file" || exit; done"""
        _build(prefix, pins, ["sh", "-c", unpack, prefix, *{*packages, *lacking}])


def _holds(prefix, pins):
    record = prefix / "installed.txt"
    return record.exists() and record.read_text() == pins


def _build(prefix, pins, *commands):
    shutil.rmtree(prefix, ignore_errors=True)
    for command in commands:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if done.returncode:
            raise Unavailable(f"could not install {prefix.name}:\n{done.stdout[-2000:]}")
    (prefix / "installed.txt").write_text(pins)
