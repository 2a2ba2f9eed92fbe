"""A fleet of simulated BMCs, each on a loopback port of its own."""

import asyncio
import socket
import tempfile
import threading
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from string import ascii_lowercase
from typing import Any, Self

from . import ports
from .bmc import Bmc
from .certificates import HOST, Authority
from .holds import Hold
from .hosts import Host, have_addresses
from .inventory import RESOURCES
from .ipmi.controller import Controller
from .log import Log
from .network import Network

CREDENTIAL = "simulator"
PASSWORD = "simulated-bmc-password"
WATTS = 450
IPMI_PASSWORD_LENGTH = 20


class Simulator:
    """Serves on a background thread, for the length of a `with` block."""

    def __init__(
        self,
        nodes: int,
        *,
        port: int = 0,
        zones: int = 3,
        nodes_per_rack: int = 4,
        latency_seconds: float = 0,
        power_delay_seconds: float = 0,
        powered_on: bool = False,
        tls: bool = True,
        quirks: Collection[str] = (),
        directory: Path | None = None,
        username: str = "admin",
        password: str = PASSWORD,
        ipmi: bool = False,
        hosts: bool = False,
        boot_seconds: float = 0,
        host_port: int = 0,
    ):
        if min(nodes, zones, nodes_per_rack) < 1:
            raise ValueError("nodes, zones and nodes_per_rack must be at least 1")
        if min(latency_seconds, power_delay_seconds, boot_seconds) < 0:
            raise ValueError("latency, power delay and boot time must not be negative")
        if port < 0 or max(port, 1) + nodes > 65_536:
            raise ValueError(f"{nodes} ports from {port} do not fit between 1 and 65535")
        self.username = username
        self.password = password[:IPMI_PASSWORD_LENGTH] if ipmi else password
        self.log = Log()
        self.ca_file: Path | None = None
        self._port = port
        self._directory = directory
        self._authority = Authority() if tls else None
        self._holds: list[Hold] = []
        self._stack = ExitStack()
        self._labels = _lay_out(nodes, zones, nodes_per_rack)
        self.bmcs: Mapping[str, Bmc] = {
            name: Bmc(
                name,
                number,
                self.log,
                "On" if powered_on else "Off",
                power_delay_seconds=power_delay_seconds,
                latency_seconds=latency_seconds,
                username=username,
                password=self.password,
                rack=labels["rack"],
            )
            for number, (name, labels) in enumerate(self._labels.items(), 1)
        }
        for bmc in self.bmcs.values():
            bmc.quirks = quirks
            bmc.host = Host(bmc.number, boot_seconds) if hosts else None
        self.hosts: Mapping[str, Host] = {n: bmc.host for n, bmc in self.bmcs.items() if bmc.host}
        self.host_port = host_port
        """The port of every host. Each has a loopback address of its own."""
        self.hosts_listen = hosts and have_addresses()
        """False where only 127.0.0.1 exists. Hosts then boot, but cannot be probed."""
        self.ipmi: Mapping[str, Controller] = {
            name: Controller(bmc) for name, bmc in self.bmcs.items() if ipmi
        }
        """Each BMC's IPMI side, if it has one. Its node's manifest then uses that."""

    def __enter__(self) -> Self:
        count = len(self.bmcs)
        # A listener each, and both ends of two connections for a client in this process.
        listening = count + len(self.ipmi) + len(self.hosts)
        spare_files = ports.raise_file_limit(4 * count + listening + 4096) - listening
        if spare_files < ports.SPARE_FILES:
            raise OSError(
                f"{count} simulated BMCs need more open files than the limit of "
                f"{spare_files + listening}: raise it with `ulimit -n`"
            )
        with ExitStack() as stack:
            listeners = ports.listen(count, self._port, stack)
            scheme = "https" if self._authority else "http"
            for bmc, listener in zip(self.bmcs.values(), listeners, strict=True):
                bmc.origin = f"{scheme}://{HOST}:{listener.getsockname()[1]}"
            udp = ports.listen(len(self.ipmi), self._port, stack, udp=True)
            for controller, each in zip(self.ipmi.values(), udp, strict=True):
                controller.address = f"ipmi://{HOST}:{each.getsockname()[1]}"
            if self.hosts:
                # Held, so that no other simulator's hosts get the same port.
                (reserved,) = ports.listen(1, self.host_port, stack)
                self.host_port = reserved.getsockname()[1]
            self._write_ca_file(stack)
            self._start(listeners, udp, spare_files * 19 // 20, stack)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def fingerprint(self) -> str | None:
        """The SHA-256 of the certificate that the BMCs present."""
        return self._authority and self._authority.fingerprint

    def manifests(self) -> list[dict[str, Any]]:
        credential = {
            "kind": "Credential",
            "name": CREDENTIAL,
            "username": self.username,
            "password": self.password,
        }
        nodes = [
            {
                "kind": "Node",
                "name": name,
                "labels": dict(self._labels[name]),
                "resources": dict(RESOURCES),
                "watts": WATTS,
                "macs": bmc.macs,
                "bmc": self._bmc_field(bmc),
                **({"host": bmc.host.address} if bmc.host else {}),
            }
            for name, bmc in self.bmcs.items()
        ]
        return [credential, *nodes]

    def hold(
        self,
        node: str | None = None,
        *,
        method: str | None = None,
        path: str = "",
        reset: str | None = None,
        after: bool = False,
        skip: int = 0,
    ) -> Hold:
        """Hold the next matching request, before it takes effect or `after`.

        `path` is any part of its path, `reset` its ResetType, and `skip` matches pass first.
        """
        if node is not None and node not in self.bmcs:
            raise ValueError(f"no simulated node is named {node!r}")
        hold = Hold(node, method, path, reset, after, skip)
        self._holds.append(hold)
        return hold

    def _bmc_field(self, bmc: Bmc) -> dict[str, str]:
        if controller := self.ipmi.get(bmc.name):
            return {"driver": "ipmi", "address": controller.address, "credential": CREDENTIAL}
        trust = {"ca_file": str(self.ca_file)} if self.ca_file else {}
        return {"address": bmc.address, "credential": CREDENTIAL, **trust}

    def _serve_ipmi(self, udp: list[socket.socket]) -> None:
        from .ipmi.port import Port  # It loads python-ipmi.

        for controller, each in zip(self.ipmi.values(), udp, strict=True):
            Port(each, controller, self._holds).serve()

    def _write_ca_file(self, stack: ExitStack) -> None:
        if self._authority is None:
            return
        folder = self._directory or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(parents=True, exist_ok=True)
        self.ca_file = folder.resolve() / "simulator-ca.pem"
        self.ca_file.write_bytes(self._authority.pem)

    def _start(
        self,
        listeners: list[socket.socket],
        udp: list[socket.socket],
        connections: int,
        stack: ExitStack,
    ) -> None:
        started: Future[None] = Future()
        stopped: Future[None] = Future()

        async def serve() -> None:
            try:
                network = Network(self._authority, self._holds, connections)
                for bmc, listener in zip(self.bmcs.values(), listeners, strict=True):
                    network.serve(listener, bmc)
                if udp:
                    self._serve_ipmi(udp)
                port = self.host_port if self.hosts_listen else None
                for name, host in self.hosts.items():
                    host.attach(port, is_on=self.bmcs[name].power == "On")
            except Exception as error:
                started.set_exception(error)
                return
            started.set_result(None)
            await asyncio.wrap_future(stopped)
            for host in self.hosts.values():
                host.detach()
            for listener in listeners + udp:
                asyncio.get_running_loop().remove_reader(listener)

        thread = threading.Thread(target=asyncio.run, args=[serve()], name="simulator", daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(stopped.set_result, None)
        started.result()


def _lay_out(nodes: int, zones: int, nodes_per_rack: int) -> dict[str, dict[str, str]]:
    """Each node's labels, by its name."""
    racks = -(-nodes // nodes_per_rack)
    labels: dict[str, dict[str, str]] = {}
    for index in range(nodes):
        rack, place = divmod(index, nodes_per_rack)
        zone = _letters(rack * min(zones, racks) // racks)
        feed = (place if nodes_per_rack > 1 else rack) % 2 + 1
        name = f"r{rack + 1}-n{place + 1}"
        labels[name] = {"zone": zone, "rack": f"r{rack + 1}", "feed": f"{zone}{feed}"}
    return labels


def _letters(index: int) -> str:
    """a, b, … z, aa, ab, …"""
    rest, last = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + ascii_lowercase[last]
