"""Runs the commands of the manual."""

import os
import subprocess
import sys
from pathlib import Path


def shell(site, script, folder, **variables):
    """Run a block of the manual in a shell, with the site's settings."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**site.environment(), "PATH": path, **variables}
    done = subprocess.run(
        ["sh", "-ec", script], env=environment, cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr
