"""Ironic nodes, from `node list --long`, `node show`, the API, or a file for `baremetal create`."""

import re
from collections.abc import Sequence

from . import addresses
from .inventory import Document, Inventory, Login, Server
from .records import Record, as_flag
from .summary import LEFT_OUT, NOTES

_IDLE_STATES = ("", "enroll", "manageable", "available")
_HOLDING_FLAGS = {
    "maintenance": "in maintenance in Ironic",
    "protected": "protected",
    "retired": "retired",
    "disable_power_off": "must not be powered off",
}


def recognises(record: Record) -> bool:
    keys = ("nodes", "chassis", "driver", "driver_info", "provision_state", "provisioning_state")
    return "kind" not in record and any(key in record for key in keys)


def read(records: Sequence[Record], inventory: Inventory) -> None:
    for record in records:
        nodes = [record]
        if "nodes" in record or "chassis" in record:
            owners = (*record.children("chassis"), record)
            nodes = [node for owner in owners for node in owner.children("nodes")]
        inventory.servers += (_server(node, inventory) for node in nodes)
    inventory.summary.add(
        NOTES,
        "Ironic may force its own power state back onto a server. Put a node in maintenance "
        "there, or remove it, before using it here.",
    )


def resource_class(name: str) -> str:
    """As Nova's flavors ask for it."""
    return "CUSTOM_" + re.sub("[^0-9A-Za-z]+", "_", name).upper()


def _server(node: Record, inventory: Inventory) -> Server:
    properties, extra = node.child("properties"), node.child("extra")
    owners = (node, *node.children("portgroups")) if _lists_ports(node) else ()
    server = Server(
        node.text("name") or node.text("uuid"),
        node.place,
        labels={**extra.scalars(), "conductor_group": node.text("conductor_group")},
        resources={
            "cpu": properties.number("cpus"),
            "memory_mb": properties.number("memory_mb"),
            "disk_gb": properties.number("local_gb"),
        },
        traits=node.texts("traits"),
        capabilities={**_capabilities(properties), "cpu_arch": properties.text("cpu_arch")},
        macs=[port.text("address") for owner in owners for port in owner.children("ports")],
        holds=_holds(node),
    )
    for key in sorted(extra.fields.keys() - extra.scalars().keys()):
        inventory.summary.add(LEFT_OUT, "is not plain text, so is not a label", f"extra.{key}")
    if name := node.text("resource_class"):
        server.resources[resource_class(name)] = 1
    _connect(server, node, inventory)
    return server


def _lists_ports(node: Record) -> bool:
    """The API has links under these keys, where the file for `create` has the ports."""
    return "links" not in node


def _capabilities(properties: Record) -> Document:
    if isinstance(properties.get("capabilities"), dict):
        return {**properties.child("capabilities").scalars()}
    pairs = (each.partition(":") for each in properties.text("capabilities").split(","))
    return {key.strip(): value.strip() for key, _, value in pairs}


def _holds(node: Record) -> list[str]:
    holds: list[str] = []
    state = (node.text("provision_state") or node.text("provisioning_state")).lower()
    if node.text("instance_uuid") or node.text("allocation_uuid") or state == "active":
        holds.append("in use")
    elif state not in _IDLE_STATES:
        holds.append(f"its state is {state}")
    return holds + [reason for key, reason in _HOLDING_FLAGS.items() if node.flag(key)]


def _connect(server: Server, node: Record, inventory: Inventory) -> None:
    info = node.child("driver_info")
    server.locate(info.text("redfish_address"), lambda host: _address(host, info))
    if server.address is None:
        if "driver_info" not in node:
            server.why_no_address = "there is no driver_info; list the nodes with --long"
        elif not info.text("redfish_address"):
            other = f"its {node.text('driver') or 'own'} driver has no redfish_address"
            server.why_no_address = addresses.ONLY_IPMI if "ipmi_address" in info else other
        return
    server.login = Login(info.text("redfish_username"), info.verbatim("redfish_password"))
    if (auth := info.text("redfish_auth_type").lower()) in ("basic", "session"):
        server.bmc_settings["auth"] = auth
    verify = info.text("redfish_verify_ca")
    if as_flag(verify) is False:
        server.bmc_settings["verify_tls"] = False
    elif verify and as_flag(verify) is None and server.address.startswith("https:"):
        server.bmc_settings["ca_file"] = verify
        inventory.summary.add(NOTES, f"every worker needs a copy of {verify}", server.name)


def _address(host: str, info: Record) -> str:
    service = addresses.from_text(host)
    if not (system := info.text("redfish_system_id").strip("/")):
        return service
    path = system if "/" in system else f"redfish/v1/Systems/{system}"
    origin = "/".join(service.split("/")[:3])
    return addresses.from_text(system if "://" in system else f"{origin}/{path}")
