"""The boot server, as the real iPXE, firmware, kernel and cloud-init use it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from rackspread.simulator.guests import QEMU
from support.booting import booting, built, profile

pytestmark = pytest.mark.integration

HERE = Path(__file__).parent
WATCH = HERE.parents[1] / "examples" / "boot" / "watch.py"


@pytest.fixture
def site(embedded):
    return embedded


@pytest.mark.timeout(900)
def test_guests_boot_take_a_rollout_and_then_boot_their_disks(tmp_path):
    """This is `make demo-boot`. What a guest says comes from its serial console."""
    image = built("image/vmlinuz", QEMU, "socat").parent
    with subprocess.Popen(
        [sys.executable, "-P", WATCH, image], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as watch:
        try:
            output, _ = watch.communicate()
        finally:
            # It then stops its guests, which a kill would leave running.
            watch.terminate()
    print(output)
    assert watch.returncode == 0

    for node, firmware in (("r1-n1", "BIOS"), ("r1-n2", "UEFI")):
        said = re.findall(f"{node} console +(.*)", output)
        machine = said[0].split()[-1]
        assert said == [
            f"Rackspread: booting demo for {machine}",
            f"Guest: {machine} runs version 1 under {firmware}",
            f"Rackspread: booting demo for {machine}",
            f"Guest: {machine} runs version 2 under {firmware}",
            "Rackspread: nothing to install, so booting the disk",
        ]
        states = "".join(state[0] for state in re.findall(f"{machine} status +(\\w+)", output))
        assert re.fullmatch("d+ud+u", states)


def test_cloud_init_takes_the_seed_and_reports(api, hosts):
    root = built("cloud-init", "socat", "unshare")
    user_data = "#cloud-config\nruncmd:\n  - echo {{ node }} is $(cat /etc/hostname)\n"
    api.run(profile(files={"user-data": user_data}), booting())
    host = hosts["r1-n1"]
    host.script()

    command = ["sh", HERE / "run-cloud-init.sh", root, host.seed_url]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=150)

    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "r1-n1 is db-0\n" in ran.stdout
    # This root has no SSH server, and so no host keys to send.
    assert re.findall("WARNING(?!.*ssh_host_).*", ran.stdout + ran.stderr) == []
    status = api.status("machines", "db-0")
    assert (status["availability"], status["boot"]["step"]) == ("up", "reported")
