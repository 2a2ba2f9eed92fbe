"""Reads TripleO's instackenv.json, which lists the nodes to register in Ironic."""

from collections.abc import Sequence

from . import ipmi, ironic
from .inventory import Inventory, Server
from .records import Record
from .summary import LEFT_OUT, NOTES

_REDFISH_KEYS = {
    "pm_addr": "redfish_address",
    "pm_user": "redfish_username",
    "pm_password": "redfish_password",
    "pm_system_id": "redfish_system_id",
}
_IPMI_KEYS = {
    "pm_addr": "ipmi_address",
    "pm_port": "ipmi_port",
    "pm_user": "ipmi_username",
    "pm_password": "ipmi_password",
}


def recognises(record: Record) -> bool:
    return any("pm_type" in each or "pm_addr" in each for each in (record, *record.peek("nodes")))


def read(records: Sequence[Record], inventory: Inventory) -> None:
    for record in records:
        nodes = record.children("nodes") if "nodes" in record else [record]
        inventory.servers += (_server(node, inventory) for node in nodes)
    inventory.summary.add(NOTES, ironic.NO_STATES)
    inventory.summary.add(NOTES, ironic.FORCES_POWER)


def _server(node: Record, inventory: Inventory) -> Server:
    macs = node.texts("mac") if isinstance(node.get("mac"), list) else [node.text("mac")]
    server = Server(
        node.text("name") or node.text("uuid"),
        node.full_place,
        labels={"conductor_group": node.text("conductor_group")},
        resources={
            "cpu": node.number("cpu"),
            "memory_mb": node.number("memory"),
            "disk_gb": node.number("disk"),
        },
        capabilities=ironic.capabilities(node) | {"cpu_arch": node.text("arch")},
        macs=[port.text("address") for port in node.children("ports")] + macs,
    )
    if profile := node.text("profile"):
        server.capabilities["profile"] = profile
    if name := node.text("resource_class"):
        server.resources[ironic.resource_class(name)] = 1
    _connect(server, node, inventory)
    return server


def _connect(server: Server, node: Record, inventory: Inventory) -> None:
    if not (driver := node.text("pm_type").lower()):
        raise node.invalid("pm_type", "is required")
    if driver != "redfish" and not node.text("redfish_address"):
        advice = "if the BMC has Redfish, make that redfish"
        server.why_no_address = f"its pm_type is {driver[:60]}; {advice}"
        if "ipmi" in driver:
            renamed = {new: node.get(old) for old, new in _IPMI_KEYS.items() if old in node}
            server.has_only_ipmi(
                ipmi.of_driver_info(Record({**renamed, **node.fields}, node.place))
            )
        return
    # TripleO hands Ironic the `redfish_` keys as they are.
    info = {new: node.verbatim(old) for old, new in _REDFISH_KEYS.items()}
    info |= {key: node.verbatim(key) for key in ironic.REDFISH_KEYS if node.text(key)}
    ironic.connect(server, Record(info, node.place))
    if node.text("pm_port"):
        reason = "pm_port, which TripleO ignores for Redfish; a port belongs in pm_addr"
        inventory.summary.add(LEFT_OUT, reason, server.name or server.place)
