"""Boots a BIOS and a UEFI guest through Rackspread, and shows what each of them says.

`make demo-boot` builds their image, and runs: python examples/boot/watch.py IMAGE_FOLDER
"""

import re
import signal
import socket
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from rackspread.cli.bootstrap import running_server
from rackspread.client import Client
from rackspread.config.logs import configure_logging
from rackspread.config.secrets import admin_token
from rackspread.config.settings import Settings
from rackspread.simulator.guests import Guest
from rackspread.simulator.service import Simulator

STEP_SECONDS = 240

# It stands in for an installer.
SCRIPT = """\
firmware=$([ -d /sys/firmware/efi ] && echo UEFI || echo BIOS)
echo "Guest: {{ machine }} runs version VERSION under $firmware"
wget -q -O /dev/null --post-data "" {{ ready_url }}
"""
FLAVOR = {"kind": "Flavor", "name": "server"}
SET = {
    "kind": "MachineSet",
    "name": "web",
    "replicas": 2,
    "flavor": "server",
    "boot": {"profile": "demo"},
}


def profile(version):
    return {
        "kind": "BootProfile",
        "name": "demo",
        "kernel": "{{ files_url }}/vmlinuz",
        "initrd": ["{{ files_url }}/initrd.gz"],
        "args": "console=ttyS0 quiet run={{ seed_url }}run.sh",
        "files": {"run.sh": SCRIPT.replace("VERSION", str(version))},
    }


class Watcher:
    """Prints what is new on the guests' consoles and in the machines' status."""

    def __init__(self, client, guests):
        self.client = client
        self.guests = guests
        self.said = {guest: [] for guest in guests}
        self.shown = {}

    def until(self, condition):
        deadline = time.monotonic() + STEP_SECONDS
        while True:
            machines = list(self.client.machines.list())
            met = len(machines) == len(self.guests) and condition(machines)
            self.show(machines)
            if met:
                return
            if time.monotonic() > deadline:
                consoles = (console_of(guest)[-2000:] for guest in self.guests)
                sys.exit("That took too long. The consoles end with:\n" + "\n".join(consoles))
            time.sleep(0.5)

    def show(self, machines):
        for guest, old in self.said.items():
            self.said[guest] = re.findall(r"((?:Rackspread|Guest): .*)\n", console_of(guest))
            for line in self.said[guest][len(old) :]:
                print(f"  {guest.bmc.name} console  {line}", flush=True)
        for machine in machines:
            status = machine.status
            line = ": ".join(filter(None, (status.availability, status.availability_reason)))
            if self.shown.get(machine.name) != line:
                print(f"  {machine.name} status   {line}", flush=True)
            self.shown[machine.name] = line


def console_of(guest):
    return re.sub(r"\x1b\[[0-9;=?]*[A-Za-z]|\r", "", guest.console.read_bytes().decode("latin-1"))


def up_at(revision):
    def is_up(status):
        return status.availability == "up" and status.boot and status.boot.revision == revision

    return lambda machines: all(is_up(machine.status) for machine in machines)


def watch(client, simulator, guests):
    watcher = Watcher(client, guests)
    print("One apply: two servers, a boot profile and a set", flush=True)
    client.apply([*simulator.manifests(), FLAVOR, profile(1), SET])
    watcher.until(up_at(1))

    print("Edit the profile, and roll it out", flush=True)
    client.apply([profile(2)])
    rollout = client.rollout("web")
    watcher.until(up_at(2))
    client.wait(rollout)

    # Their disks are blank, so their firmware tries the network next.
    print("Reboot both: neither may enter the installer again", flush=True)
    before = {guest: len(lines) for guest, lines in watcher.said.items()}
    for guest in guests:
        client.wait(client.power(guest.bmc.name, "reboot"))
    watcher.until(lambda _: all(len(watcher.said[guest]) > before[guest] for guest in guests))
    watcher.until(up_at(2))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def main(image):
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rackspread-boot-")))
        simulator = stack.enter_context(Simulator(2, directory=folder))
        # Constructed, not loaded: it reads no variable and no file.
        settings = Settings.model_construct(
            data_dir=folder, log_level="warning", boot_port=free_port(), boot_files=image
        )
        configure_logging(settings)
        url = stack.enter_context(running_server(settings, "127.0.0.1", 0, with_worker=True))
        guests = [
            stack.enter_context(Guest(bmc, settings.boot_port, folder, firmware=firmware))
            for bmc, firmware in zip(simulator.bmcs.values(), ("bios", "uefi"), strict=True)
        ]
        watch(stack.enter_context(Client(url, admin_token(settings))), simulator, guests)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "vmlinuz").is_file():
        sys.exit("Give the folder that scripts/build-guest-image.sh has filled.")
    main(Path(sys.argv[1]))
