"""Reads the bare-metal hosts of OpenShift's install-config.yaml."""

from collections.abc import Sequence

from . import addresses, metal3
from .inventory import Inventory, Login, Server
from .records import Record, as_flag
from .summary import NOTES


def recognises(record: Record) -> bool:
    has_hosts = any("baremetal" in each for each in record.peek("platform"))
    return "platform" in record and (has_hosts or "baseDomain" in record)


def read(records: Sequence[Record], inventory: Inventory) -> None:
    for record in records:
        baremetal, cluster = record.child("platform", "baremetal"), record.child("metadata")
        servers = [_server(host, cluster.text("name")) for host in baremetal.children("hosts")]
        for fencing in record.child("controlPlane", "fencing").children("credentials"):
            _add_fenced(fencing, servers, cluster.text("name"))
        if not servers:
            raise baremetal.invalid("hosts", "is missing, so this install-config lists no server")
        inventory.servers += servers
    inventory.summary.add(
        NOTES,
        "An installed cluster runs on these hosts, and its Metal3 keeps their power. One that is "
        "found on is left alone; --maintenance holds back all of them.",
    )


def _server(host: Record, cluster: str) -> Server:
    server = Server(host.text("name"), host.full_place, scope=cluster)
    server.labels = {"role": host.text("role").lower()}
    metal3.read_spec(server, host)
    server.login = _login(host.child("bmc"))
    server.hosts = _static_addresses(host)
    return server


def _static_addresses(host: Record) -> list[str]:
    """Returns those in a host's NMState, IPv4 first."""
    interfaces = [
        each for config in host.peek("networkConfig") for each in config.peek("interfaces")
    ]
    return [
        address.peek_text("ip")
        for version in ("ipv4", "ipv6")
        for interface in interfaces
        for stack in interface.peek(version)
        if as_flag(stack.peek_text("enabled")) is not False
        for address in stack.peek("address")
    ]


def _add_fenced(fencing: Record, servers: list[Server], cluster: str) -> None:
    """Reads a BMC that a two-node cluster lists for fencing, apart from its hosts."""
    name = fencing.text("hostName")
    server = next((each for each in servers if each.name in (name, name.partition(".")[0])), None)
    if server is None:
        server = Server(name, fencing.full_place, scope=cluster, labels={"role": "master"})
        servers.append(server)
    server.hosts.append(name)
    if server.address is None:
        server.locate(fencing.text("address"), addresses.from_text)
        server.login = _login(fencing)
        if fencing.text("certificateVerification").lower() == "disabled":
            server.bmc_settings["verify_tls"] = False


def _login(bmc: Record) -> Login:
    # Trimmed, as Metal3 trims the Secret that the installer makes of them.
    return Login(bmc.text("username"), bmc.text("password"))
