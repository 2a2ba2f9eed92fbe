"""Replays what a real NetBox said of our invented sites. `make conformance` records it."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from docs.pages import blocks, page

from rackspread.importers.inventory import Options
from rackspread.importers.netbox_live import import_netbox
from support.importing import Result
from support.manifests import WHOLE, machine_set
from support.waiting import LOOPBACK

RECORDING = Path(__file__).parents[1] / "data" / "netbox-replies.jsonl"
TOKEN = "nbt_ReaderKey000.InventedInventedInventedInventedInvented"
OLD_TOKEN = "0123456789abcdef0123456789abcdef01234567"
BMCS = {"web-1": "r1-n1", "web-2": "r1-n2", "web-3": "r1-n3", "db-1": "r1-n4", "gpu-1": "r2-n1"}
"""The simulator's BMC of each server."""

FILTERS = [
    "site=dc-one&role=server",
    "site=dc-one&name=web-1",
    "site=dc-one&name=web-1&name__n=web-2&has_oob_ip=false&status=active&serial__nic=zzz",
]
ONE_BLADE = "name=blade-1"
BAD_FILTERS = [
    *("sight=dc-one", "has_oob_ip=yes", "name__like=web", "sight__n=x", "site=nowhere"),
    *("q__n=web", "has_oob_ip__n=false"),
]


class Reply(NamedTuple):
    status: int
    body: object
    """JSON, or else bytes."""
    headers: dict = {}


def stand_in(bmc):
    """The address that a recording has in place of a simulated BMC's."""
    return f"http://{bmc}.invalid"


@cache
def recorded():
    lines = map(json.loads, RECORDING.read_text().splitlines())
    return {(each["stage"], each["path"]): Reply(each["status"], each["body"]) for each in lines}


class NetBox(ThreadingHTTPServer):
    """Answers as NetBox did at `stage`. `alter` may change a reply before it is sent."""

    def __init__(self, tls=None):
        super().__init__((LOOPBACK, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://{LOOPBACK}:{self.server_port}"
        self.stage = "before"
        self.fleet = None
        self.paths = []
        self.logins = set()
        self.alter = lambda path, reply: reply

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, path, login):
        unknown = Reply(500, {"detail": "not recorded; run `make conformance ARGS=--record`"})
        return recorded().get((self.stage, path), unknown)

    def imported(self, filters="", token=TOKEN, ca_file=None, **options):
        pairs = [tuple(each.split("=")) for each in filters.split("&") if each]
        options = Options(credential="bmc", **options)
        return Result(import_netbox(self.url, token, options, filters=pairs, ca_file=ca_file))


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        netbox, login = self.server, self.headers["Authorization"]
        netbox.paths.append(self.path)
        netbox.logins.add(login)
        status, body, headers = netbox.alter(self.path, netbox.answer(self.path, login))
        if not isinstance(body, bytes):
            body = json.dumps(body).encode()
        for name, bmc in netbox.fleet.bmcs.items() if netbox.fleet else ():
            body = body.replace(stand_in(name).encode(), bmc.origin.encode())
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def as_in_a_file(node):
    """Returns a Node without what only a live import can give."""
    added = re.compile(r"region|feed(_\d+w)?|power_panel|pdu|switch")
    labels = {key: value for key, value in node["labels"].items() if not added.fullmatch(key)}
    return {key: value for key, value in node.items() if key != "watts"} | {"labels": labels}


def follow_the_runbook(site, fleet, netbox, move_rename_and_remove):
    """Syncs DC One as the manual says, before and after the changes, and checks the fleet."""
    api, netbox.fleet = site.api, fleet
    log_in, first_sync, check, sync = blocks(page("runbooks/sync-netbox"), "sh")
    environment = site.environment() | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NETBOX_URL": netbox.url,
        "NETBOX_TOKEN": TOKEN,
        "BMC_PASSWORD": fleet.password,
    }

    def shell(script, status=0):
        options = {"env": environment, "cwd": site.directory, "stdin": subprocess.DEVNULL}
        done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def nodes():
        api.come_to_rest()
        return {each["name"]: each for each in api.list("nodes")}

    shell(log_in + first_sync)
    before = nodes()
    assert before.keys() == {*BMCS, "blade-1", "blade-2"}
    assert before["web-2"]["labels"]["feed"] == ["DC One/A/R01", "DC One/B/R01"]
    api.run(WHOLE, machine_set("web", selector={"node": "web-1"}))
    assert "web" in shell(check)
    api.post("maintenance", {"enabled": True, "selector": {"node": "db-1"}})
    before = nodes()

    said = shell(sync)
    assert "unchanged" in said
    assert not re.search("created|updated|deleted", said)
    assert nodes() == before
    assert before["db-1"]["maintenance"]

    netbox.alter = lambda path, reply: Reply(500, b"") if "/interfaces/" in path else reply
    shell(sync, status=2)
    assert nodes() == before
    netbox.alter = lambda path, reply: reply

    api.apply(machine_set("web", selector={"zone": "DC One"}))
    move_rename_and_remove()
    netbox.stage = "after"
    shell(sync)
    after = nodes()
    assert after.keys() == before.keys() - {"web-1", "web-3"} | {"api-1"}
    assert api.nodes_of("web") == {"web-0": "api-1"}
    assert after["db-1"]["maintenance"]
    moved = after["web-2"]["labels"]
    assert moved["rack"] == "DC One/Hall A/R02"
    assert moved["feed"] == ["DC One/A/R02", "DC One/B/R02"]
    assert moved["pdu"] == ["DC One/pdu-r02-a", "DC One/pdu-r02-b"]
    assert (fleet.log.resets(), fleet.log.resets(BMCS["web-1"])) == (["On"], ["On"])
