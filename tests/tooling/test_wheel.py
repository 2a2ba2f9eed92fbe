import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.integration

ROOT = Path(__file__).parents[2]
LEFTOVERS = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
NOT_SHIPPED = {"tests", "benchmarks", "docs"}


def test_the_wheel_holds_every_package_file_and_nothing_else(tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=LEFTOVERS)
    files = [*source.glob("*.py"), source / "py.typed"]
    for marker in source.glob("*/__init__.py"):
        if marker.parent.name not in NOT_SHIPPED:
            files += filter(Path.is_file, marker.parent.rglob("*"))
    expected = {f"rackspread/{file.relative_to(source)}" for file in files}

    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", ".", source]
    subprocess.run(command, cwd=tmp_path, check=True)

    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    metadata = {name for name in names if ".dist-info/" in name}
    assert "rackspread/models/manifests.py" in names
    assert names - metadata == expected, "see packages and package-data in pyproject.toml"
    assert any(name.endswith("/LICENSE") for name in metadata)
