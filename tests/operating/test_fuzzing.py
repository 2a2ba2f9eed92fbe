"""Requests generated from the OpenAPI document never break the server."""

import os
import subprocess
import sys

import pytest

from support.manifests import WHOLE, apart, machine_set, racks
from support.site import TOKEN

pytestmark = pytest.mark.integration

EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "10")

# The site has no worker, so no generated address is ever connected to. Long polls are cut short.
CONFIG = """
[parameters]
wait = 0
"""


def test_schemathesis_finds_no_server_error(own_site, tmp_path):
    site = own_site(distributed=True, workers=0)
    site.api.apply(*racks(2), WHOLE, apart("0"), machine_set("0"))
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    options = {
        "--header": f"Authorization: Bearer {TOKEN}",
        "--checks": "not_a_server_error",
        "--phases": "fuzzing",
        "--max-examples": EXAMPLES,
        "--seed": "1",
        "--suppress-health-check": "all",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/openapi.json"]

    run = subprocess.run(
        [*command, *(f"{name}={value}" for name, value in options.items())],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    print(run.stdout[-6000:], run.stderr)
    assert run.returncode == 0
    assert "Traceback" not in site.output
