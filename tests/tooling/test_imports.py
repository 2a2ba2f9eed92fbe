"""A heavy library loads only when it is used."""

import subprocess
import sys

PROGRAM = "import sys, rackspread.api.app, rackspread.workers.worker; print(*sys.modules)"


def test_a_server_starts_without_the_libraries_of_optional_parts(tmp_path):
    command = [sys.executable, "-P", "-c", PROGRAM]
    loaded = set(subprocess.check_output(command, cwd=tmp_path, text=True).split())

    assert "celery" in loaded
    optional = {"aiohttp", "highspy", "jinja2", "prometheus_client", "pyipmi", "redfish"}
    assert loaded.isdisjoint(optional)
