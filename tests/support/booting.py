"""A host that asks the boot server what iPXE and an installer would, in plain HTTP."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support.manifests import machine_set

BUILT = Path(__file__).parents[2] / ".venv" / "guests"
PASSWORD = "the-hash-of-a-root-password"


def profile(**fields):
    return {
        "kind": "BootProfile",
        "name": "linux",
        "kernel": "{{ files_url }}/vmlinuz",
        "initrd": ["{{ files_url }}/initrd"],
        "args": "ds=nocloud-net;s={{ seed_url }}",
        "files": {"user-data": f"{{{{ machine }}}} on {{{{ node }}}}: {PASSWORD}\n"},
        **fields,
    }


def booting(replicas=1, *, always=False, **fields):
    """The set `db`. With one replica, it is on r1-n1."""
    where = {"selector": {"node": "r1-n1"}} if replicas == 1 else {}
    boot = {"profile": "linux", "always": always}
    return machine_set("db", replicas, **{"boot": boot, **where, **fields})


class Host:
    def __init__(self, listener, bmc):
        self.listener = listener
        self.bmc = bmc
        self.seed_url = None

    def script(self, **names):
        """None if it is told to boot its disk."""
        names = names or {"mac": self.bmc.macs[0].replace(":", "-")}
        reply = self.listener.get("/boot/host", params=names)
        assert reply.status_code == 200
        assert reply.text.startswith("#!ipxe\n")
        if reply.text.endswith("\nexit 1\n"):
            assert "kernel" not in reply.text
            return None
        self.seed_url = re.search(r"http://\S+/seed/", reply.text)[0]
        return reply.text

    @property
    def token(self):
        return self.seed_url.split("/")[-3]

    def fetch(self, name="user-data"):
        return self.listener.get(self.seed_url + name)

    def report(self):
        return self.listener.post(self.seed_url.replace("/seed/", "/ready"), content=b"anything")

    def install(self):
        assert self.script()
        assert self.fetch().is_success
        assert self.report().is_success

    @property
    def is_shut_out(self):
        return (self.fetch().status_code, self.report().status_code) == (404, 404)


def built(name, *programs):
    """What scripts/install-guests.sh has built. Skips the test without it, but not in CI."""
    missing = [program for program in programs if not shutil.which(program)]
    missing += [] if (BUILT / name).exists() else [str(BUILT / name)]
    if missing:
        end = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        end(f"needs {', '.join(missing)}, which `make integration` sets up on Debian")
    return BUILT / name
