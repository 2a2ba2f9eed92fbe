"""sushy-tools' emulator: a Redfish service that we did not write."""

import json
import os
import socket
import ssl
import subprocess
import sys
import time
import urllib.request
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import bcrypt
import trustme

USERNAME = "admin"
PASSWORD = "sushy-emulator-password"

# Its configuration is Python. Left alone, each power change takes a random 1 to 11 s.
_QUICK_POWER = """
import types
from sushy_tools.emulator.resources.systems import fakedriver
fakedriver.random = types.SimpleNamespace(randint=lambda low, high: low)
"""


@dataclass
class Sushy:
    origin: str
    ca_file: Path | None
    uuids: dict[str, str]
    username: str = USERNAME
    password: str = PASSWORD

    def address(self, node):
        return f"{self.origin}/redfish/v1/Systems/{self.uuids[node]}"

    def manifests(self):
        trust = {"ca_file": str(self.ca_file)} if self.ca_file else {}
        nodes = [
            {
                "kind": "Node",
                "name": name,
                "labels": {"rack": f"r{number}"},
                "resources": {"cpu": 8, "memory_mb": 16384, "disk_gb": 100},
                "macs": [_mac(number)],
                "bmc": {"address": self.address(name), "credential": "sushy", **trust},
            }
            for number, name in enumerate(self.uuids, 1)
        ]
        login = {"username": USERNAME, "password": PASSWORD}
        return [{"kind": "Credential", "name": "sushy", **login}, *nodes]

    def system(self, node, below=""):
        """The system's JSON now, or that of a resource `below` it."""
        pair = b64encode(f"{USERNAME}:{PASSWORD}".encode()).decode()
        request = urllib.request.Request(
            self.address(node) + below, headers={"Authorization": f"Basic {pair}"}
        )
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.ca_file)),
        )
        with opener.open(request, timeout=10) as reply:
            return json.load(reply)


@contextmanager
def sushy_emulator(directory, nodes=3, tls=True):
    """Run `sushy-emulator --fake` with systems named node1, node2…, all off."""
    folder = Path(directory).resolve() / "sushy"
    (folder / "state").mkdir(parents=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    uuids = {f"node{n}": f"00000000-0000-4000-8000-{n:012d}" for n in range(1, nodes + 1)}
    command = [sys.executable, "-m", "sushy_tools.emulator.main", "--fake"]
    command += ["--config", _write_config(folder, port, uuids)]
    ca_file = None
    if tls:
        authority, ca_file, chain = trustme.CA(), folder / "ca.pem", folder / "server.pem"
        authority.cert_pem.write_to_path(ca_file)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(chain)
        command += ["--ssl-certificate", chain, "--ssl-key", chain]
    sushy = Sushy(f"{'https' if tls else 'http'}://127.0.0.1:{port}", ca_file, uuids)
    # It leaves the images that it downloads in temporary folders.
    environment = os.environ | {"TMPDIR": str(folder), "no_proxy": "127.0.0.1"}
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment, cwd=folder)
    try:
        _wait_until_serving(sushy, process, folder / "log")
        yield sushy
    finally:
        process.kill()
        process.wait()


def _mac(number):
    return f"52:54:00:{number.to_bytes(3).hex(':')}"


def _write_config(folder, port, uuids):
    hashed = bcrypt.hashpw(PASSWORD.encode(), bcrypt.gensalt(4)).decode()
    (folder / "htpasswd").write_text(f"{USERNAME}:{hashed}\n")
    settings = {
        "LISTEN_IP": "127.0.0.1",
        "LISTEN_PORT": port,
        "AUTH_FILE": str(folder / "htpasswd"),
        "STATE_DIR": str(folder / "state"),
        "FAKE_SYSTEMS": [
            {"uuid": uuid, "name": name, "power_state": "Off", "nics": [{"mac": _mac(number)}]}
            for number, (name, uuid) in enumerate(uuids.items(), 1)
        ],
    }
    lines = [f"SUSHY_EMULATOR_{name} = {value!r}\n" for name, value in settings.items()]
    (folder / "emulator.conf").write_text(_QUICK_POWER + "".join(lines))
    return folder / "emulator.conf"


def _wait_until_serving(sushy, process, log):
    deadline = time.monotonic() + 60
    while True:
        try:
            return sushy.system("node1")
        except OSError:
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"sushy-emulator did not start:\n{log.read_text()}") from None
            time.sleep(0.05)
