import os
import subprocess
import sys
from pathlib import Path

import pytest
from docs.pages import ROOT, blocks, page
from kubernetes_hook.cluster import CONTROLLERS, Objects

from support import kubernetes
from support.install import installed


@pytest.fixture(scope="package")
def control_plane(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kubernetes") / "cluster"
    with kubernetes.running(installed(kubernetes), folder, CONTROLLERS) as cluster:
        yield cluster


@pytest.fixture(scope="package")
def shell(control_plane):
    """Runs a block of the manual, with an admin's `kubectl`."""

    def run(script, folder, environment=os.environ):
        if not (folder / "examples").exists():
            (folder / "examples").symlink_to(ROOT / "examples")
        path = [Path(sys.executable).parent, control_plane.bin_folder, os.environ["PATH"]]
        ours = {
            "PATH": os.pathsep.join(map(str, path)),
            "KUBECONFIG": str(control_plane.admin_kubeconfig),
            "KUBECACHEDIR": str(control_plane.admin_kubeconfig.parent / "cache"),
        }
        done = subprocess.run(
            ["sh", "-ec", script],
            env={**environment, **ours},
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        print(done.stdout)
        assert done.returncode == 0
        return done.stdout

    return run


@pytest.fixture(scope="package")
def kubeconfig(shell, tmp_path_factory):
    """That of the runbook, so that every test has only the rights that the manual gives."""
    folder = tmp_path_factory.mktemp("account")
    shell(blocks(page("runbooks/patch-kubernetes"), "sh")[0], folder)
    return (folder / "rackspread.kubeconfig").read_text()


@pytest.fixture
def kube(control_plane):
    objects = Objects(control_plane.api)
    yield objects
    objects.clear()
