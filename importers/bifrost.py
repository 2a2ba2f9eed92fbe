"""Reads Bifrost's inventory, which maps the name of each host to an Ironic node."""

from collections.abc import Sequence

from ..models.documents import as_mapping
from . import ironic
from .inventory import Inventory, Server
from .records import Record
from .summary import NOTES, SKIPPED


def recognises(record: Record) -> bool:
    if record.has_text("kind") or ironic.is_node(record):
        return False
    return any(_has_driver(host) and ironic.is_node(host) for host in _hosts(record).values())


def read(records: Sequence[Record], inventory: Inventory) -> None:
    for record in records:
        hosts = _hosts(record)
        for key in record.fields:
            if key in hosts and _has_driver(hosts[key]):
                inventory.servers.append(_server(key, hosts[key], inventory))
            else:
                inventory.summary.add(SKIPPED, "has no driver, so is not a host", key[:200])
    inventory.summary.add(NOTES, ironic.NO_STATES)
    inventory.summary.add(NOTES, ironic.FORCES_POWER)


def _has_driver(host: Record) -> bool:
    return "driver" in host or "driver_info" in host


def _hosts(record: Record) -> dict[str, Record]:
    # Not `record.child`, to which `r1-11` and `r11-1` are one key.
    return {
        key: Record(fields, record.place, f"{key[:200]}.")
        for key, value in record.fields.items()
        if (fields := as_mapping(value))
    }


def _server(key: str, host: Record, inventory: Inventory) -> Server:
    server = ironic.server_of(host, inventory, name=host.text("name") or key.strip())
    properties = host.child("properties")
    for ours, theirs in (("memory_mb", "ram"), ("disk_gb", "disk_size")):
        server.resources[ours] = server.resources[ours] or properties.number(theirs)
    server.macs += (nic.text("mac") or nic.text("address") for nic in host.children("nics"))
    server.labels["host_groups"] = host.texts("host_groups")
    keys = ("ansible_host", "ansible_ssh_host", "ipv4_address")
    server.hosts[:0] = map(host.peek_text, keys)
    return server
