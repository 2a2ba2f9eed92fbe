"""The hooks of examples/hooks, against a real slurmctld and a real Ceph cluster."""

import base64
import sys

import httpx
import pytest
from docs.pages import ROOT

from rackspread.hooks.signed_post import signed_headers
from rackspread.models.hooks import HookCall
from support import ceph, slurm
from support.daemons import Programs, is_listening
from support.install import installed
from support.waiting import LOOPBACK, free_port, wait_for

pytestmark = pytest.mark.integration

SECRET, ANOTHER = (f"whsec_{base64.b64encode(key * 32).decode()}" for key in (b"a", b"b"))


@pytest.fixture
def programs(tmp_path_factory):
    with Programs(tmp_path_factory.mktemp("hook") / "run") as started:  # A socket's path is short.
        yield started


def serve(programs, name, environment):
    """Starts an example. Gives a function that calls it, for None if it agrees, or its note."""
    port = free_port()
    command = [sys.executable, "-E", "-B", ROOT / "examples/hooks" / f"{name}.py"]
    settings = {**environment, "HOOK_SECRET": SECRET, "HOOK_PORT": str(port)}
    programs.start("hook", command, lambda: is_listening(port), **settings)

    def ask(point, node, action="reboot", secret=SECRET):
        about = {"machine": "w-0", "machine_set": "w", "host": None, "operation": None}
        body = HookCall(point=point, node=node, action=action, **about).model_dump_json().encode()
        headers = signed_headers("msg_1", body, secret)
        url = f"http://{LOOPBACK}:{port}"
        reply = httpx.post(url, content=body, headers=headers, timeout=60, trust_env=False)
        return None if reply.status_code == 204 else f"{reply.status_code} {reply.text}"

    return ask


def test_slurm_drains_waits_for_jobs_and_resumes_only_its_own(programs):
    root = installed(slurm)
    controller = slurm.Controller(programs, root, *slurm.tree({"spine": {"leaf": ["n1", "n2"]}}))
    ask = serve(
        programs, "slurm", {**controller.environment, "PATH": f"{programs.folder}:{root}/usr/bin"}
    )
    for name in ("n1", "n2"):
        controller.run("scontrol", "update", f"nodename={name}", f"nodeaddr={LOOPBACK}")

    def drained():
        lines = controller.run("sinfo", "-hN", "--states=drain", "--format=%N %E").splitlines()
        return dict(line.split(" ", 1) for line in lines)

    for secret in (ANOTHER, None):
        assert ask("before_stop", "n1", secret=secret).startswith("401")
    assert drained() == {}
    assert ask("before_stop", "n9").startswith("202")

    assert ask("before_stop", "n1") is None
    assert drained() == {"n1": "rackspread: reboot SlurmdStartTime=None"}
    assert ask("after_start", "n1") == "202 slurmd on n1 has not started again"
    # No slurmd runs here, so it is the start on record that changes.
    earlier = "reason=rackspread: reboot SlurmdStartTime=2020-01-01T00:00:00"
    controller.run("scontrol", "update", "nodename=n1", "state=drain", earlier)
    assert ask("after_start", "n1") is None
    assert drained() == {}

    for action in ("on", "move"):
        assert ask("before_stop", "n1") is ask("after_start", "n1", action) is None
        assert drained() == {}

    assert ask("before_stop", "n1") is ask("aborted", "n1") is None
    assert drained() == {}

    controller.run("scontrol", "update", "nodename=n2", "state=drain", "reason=bad disk")
    assert [ask(point, "n2") for point in ("before_stop", "aborted", "after_start")] == [None] * 3
    assert drained() == {"n2": "bad disk"}

    controller.run("scontrol", "update", "nodename=n2", "state=undrain")
    controller.run("scontrol", "update", "nodename=n2", "state=down", "reason=bad DIMM")
    assert [ask(point, "n2") for point in ("before_stop", "after_start")] == [None] * 2
    assert controller.run("sinfo", "-hN", "--nodes=n2", "--format=%E").strip() == "bad DIMM"

    # With no slurmd a job never begins, and a drain would requeue it. So this drain does nothing.
    read_only = programs.folder / "scontrol"
    read_only.write_text(f'#!/bin/sh\n[ "$1" = update ] || exec {root}/usr/bin/scontrol "$@"\n')
    read_only.chmod(0o755)
    job = controller.run("sbatch", "--parsable", "--nodelist=n1", "--wrap=true").strip()
    wait_for(lambda: "n1" in controller.run("squeue", "-h", "--format=%N"), "the job to get n1")
    assert ask("before_stop", "n1") == f"202 n1 still has jobs: {job}"


def test_ceph_lets_one_host_stop_at_a_time_and_only_while_data_stays_available(programs):
    cluster = ceph.Cluster(programs, installed(ceph))
    ask = serve(programs, "ceph", cluster.environment)

    def flags():
        return cluster.ask("osd", "dump")["crush_node_flags"]

    assert ask("before_stop", "n9").startswith("202")
    assert "pgs" in ask("before_stop", "n0", "release")
    assert ask("before_stop", "n1") is ask("aborted", "n1") is None
    assert ask("before_stop", "n0") is ask("aborted", "n0") is None
    assert flags() == {}

    wait_for(lambda: ask("before_stop", "n0") is None, "Ceph to spare n0 again")
    assert ask("before_stop", "n0") is ask("before_stop", "n0") is None
    assert flags() == {"n0": ["noout"]}
    assert "n0 has noout" in ask("before_stop", "n1")
    assert ask("after_start", "n0") == "202 osd.0 has not started again"
    assert ask("after_start", "n9", "start") is None

    cluster.osds["n0"].terminate()
    cluster.osds["n0"].wait()
    wait_for(lambda: not cluster.is_clean(), "Ceph to miss osd.0")
    assert ask("after_start", "n0") == "202 osd.0 is not up"
    cluster.ask("osd", "unset-group", "noout", "n0")
    assert "unsafe to stop" in ask("before_stop", "n1")
    assert ask("after_start", "n0", "on") == "202 osd.0 is not up"

    cluster.ask("osd", "set-group", "noout", "n0")
    cluster.start_osd("n0")
    wait_for(lambda: ask("after_start", "n0") is None, "osd.0 to return")
    assert (flags(), cluster.ask("config-key", "dump", "rackspread")) == ({}, {})
