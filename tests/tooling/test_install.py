import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.integration

ROOT = Path(__file__).parents[2]
LEFTOVERS = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")


def test_an_installed_wheel_runs_the_demo_outside_the_checkout(tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=LEFTOVERS)
    installed = tmp_path / "installed"
    python = [sys.executable, "-P", "-m"]
    build = [*python, "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, cwd=tmp_path, check=True)
    [wheel] = tmp_path.glob("*.whl")
    install = [*python, "pip", "install", "--no-index", "--no-deps", "--target", installed, wheel]
    subprocess.run(install, cwd=tmp_path, check=True)
    shutil.rmtree(source)

    # The dependencies are this environment's. Verbose, Python names each file that it loads.
    environment = {**os.environ, "PYTHONPATH": str(installed), "PYTHONVERBOSE": "1"}
    result = subprocess.run(
        [installed / "bin" / "rackspread", "demo"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, result.stderr[-3000:]
    assert "Placed and booted 14" in result.stdout
    assert "Rebooted all 5" in result.stdout
    loaded = re.findall(r"^# code object from '?(.*?)'?$", result.stderr, re.MULTILINE)
    outside = [Path(each) for each in loaded if not Path(each).is_relative_to(sys.prefix)]
    assert installed / "rackspread/store/migrations" in {
        p for each in outside for p in each.parents
    }
    assert not [each for each in outside if each.is_relative_to(ROOT)]
