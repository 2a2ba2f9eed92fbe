"""Ironic nodes, from `node list --long`, `node show`, the API, or a file for `baremetal create`."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from . import addresses, ipmi
from .inventory import Document, Inventory, Login, Server
from .pages import FOLLOW_NEXT, note_missing_pages
from .records import Record, as_flag
from .summary import LEFT_OUT, NOTES, SKIPPED

FORCES_POWER = (
    "Ironic may force its own power state back onto a server. Put a node in maintenance "
    "there, or remove it, before using it here."
)
NO_STATES = (
    "The file does not say which servers are in use. One that is found on is left alone; "
    "--maintenance holds back all of them."
)
REDFISH_KEYS = tuple(
    f"redfish_{key}"
    for key in ("address", "system_id", "username", "password", "auth_type", "verify_ca")
)

_DEFAULT_PAGE_SIZE = 1000
_STATE_KEYS = ("provision_state", "provisioning_state")
_OWN_KEYS = ("driver_info", "instance_uuid", "resource_class", "conductor_group", "power_interface")
_DRIVER = re.compile(
    r"(intel-)?ipmi|redfish|idrac|ilo5?|irmc|snmp|xclarity|ibmc|manual-management|fake-hardware"
    r"|staging-.+|(pxe|agent|iscsi|fake)_.+"
)
_STATE = re.compile(
    "enroll|verifying|manageable|available|active|wait call-back"
    "|(deploy|clean|inspect|adopt|(un)?rescu|servic)(e|ing|e? (wait|failed|hold))"
)
_IDLE_STATES = ("", "enroll", "manageable", "available")
_HOLDING_FLAGS = {
    "maintenance": "in maintenance in Ironic",
    "protected": "protected",
    "retired": "retired",
    "disable_power_off": "must not be powered off",
}


def recognises(record: Record) -> bool:
    owners = (record, *record.peek("chassis"))
    nodes = [node for owner in owners for node in owner.peek("nodes")]
    # A list that is empty or misshapen says nothing against Ironic, and `read` names its fault.
    is_misshapen = isinstance(record.get("nodes"), dict)
    is_bare = (is_misshapen or not nodes) and record.has_only(("nodes", "chassis", "next"))
    return accepts(record) and (is_bare or is_node(record) or any(map(is_node, nodes)))


def accepts(record: Record) -> bool:
    keys = ("nodes", "chassis", "driver", "driver_info", *_STATE_KEYS)
    return "kind" not in record and any(key in record for key in keys)


def is_node(record: Record) -> bool:
    """Returns whether a mapping is an Ironic node. Many tools have a `driver` or a state."""
    if any(key in record for key in _OWN_KEYS):
        return True
    if record.has_text("driver") and _DRIVER.fullmatch(record.text("driver").lower()):
        return True
    states = [record.text(key).lower() for key in _STATE_KEYS if record.has_text(key)]
    return any("uuid" in record or _STATE.fullmatch(state) for state in states)


def read(records: Sequence[Record], inventory: Inventory) -> None:
    for record in records:
        for node in _nodes(record):
            if node.text("parent_node"):
                reason = "is a part of another node, such as a DPU"
                inventory.summary.add(SKIPPED, reason, _name(node) or node.full_place)
            else:
                inventory.servers.append(server_of(node, inventory, name=_name(node)))
    _note_missing_nodes(records, inventory)
    inventory.summary.add(NOTES, FORCES_POWER)


def _is_list(record: Record) -> bool:
    return "nodes" in record or "chassis" in record


def _nodes(record: Record) -> list[Record]:
    if not _is_list(record):
        return [record]
    owners = (*record.children("chassis"), record)
    return [node for owner in owners for node in owner.children("nodes")]


def _name(node: Record) -> str:
    return node.text("name") or node.text("uuid")


def _note_missing_nodes(records: Sequence[Record], inventory: Inventory) -> None:
    # The last page has no `next`, and neither has a file for `create`, which has no states.
    pages = {
        each.place: each.has_text("next")
        for each in records
        if each.has_text("next")
        or each.get("nodes") == []
        or any("provision_state" in node or "links" in node for node in each.peek("nodes"))
    }
    note_missing_pages(pages, FOLLOW_NEXT, inventory.summary)
    if sum(not _is_list(each) for each in records) == _DEFAULT_PAGE_SIZE:
        reason = f"Ironic's client stops at {_DEFAULT_PAGE_SIZE:,} nodes, and so does this list"
        inventory.summary.add(SKIPPED, f"{reason}; if there are more, list them with --limit 0")


def resource_class(name: str) -> str:
    """As Nova's flavors ask for it."""
    return "CUSTOM_" + re.sub("[^0-9A-Za-z]+", "_", name).upper()


def server_of(node: Record, inventory: Inventory, *, name: str) -> Server:
    properties, extra = node.child("properties"), node.child("extra")
    owners = (node, *node.children("portgroups")) if _lists_ports(node) else ()
    server = Server(
        name,
        node.place,
        labels={**extra.scalars(), "conductor_group": node.text("conductor_group")},
        resources={
            "cpu": properties.number("cpus"),
            "memory_mb": properties.number("memory_mb"),
            "disk_gb": properties.number("local_gb"),
        },
        traits=node.texts("traits"),
        capabilities={**capabilities(properties), "cpu_arch": properties.text("cpu_arch")},
        macs=[port.text("address") for owner in owners for port in owner.children("ports")],
        holds=_holds(node),
        hosts=[
            network.peek_text("ip_address")
            for data in node.peek("network_data")
            for network in data.peek("networks")
        ],
    )
    for key in sorted(extra.fields.keys() - extra.scalars().keys()):
        inventory.summary.add(LEFT_OUT, "is not plain text, so is not a label", f"extra.{key}")
    if written := node.text("resource_class"):
        server.resources[resource_class(written)] = 1
    info = _driver_info(node)
    connect(server, info)
    if "driver_info" not in node:
        server.why_no_address = "there is no driver_info; list the nodes with --long"
    elif not info.text("redfish_address"):
        server.why_no_address = f"its {node.text('driver') or 'own'} driver has no redfish_address"
        if "ipmi_address" in info:
            server.has_only_ipmi(ipmi.of_driver_info(info))
    return server


def _lists_ports(node: Record) -> bool:
    """The API has links under these keys, where the file for `create` has the ports."""
    return "links" not in node


def capabilities(properties: Record) -> Document:
    """Reads a mapping, or text such as `boot_mode:uefi,cpu_vt:true`."""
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


def _driver_info(node: Record) -> Record:
    """Returns driver_info without the groups that Bifrost and Ansible's modules allow in it."""
    info = node.child("driver_info")
    groups = [each for key in ("management", "power") for each in info.peek(key)]
    fields = {key: value for each in (*groups, info) for key, value in each.fields.items()}
    return Record(fields, info.full_place) if groups else info


def connect(server: Server, info: Record) -> None:
    """Gives a server the BMC that the `redfish_` keys of a driver_info describe."""
    server.locate(info.text("redfish_address"), lambda host: _address(host, info))
    if server.address is None:
        return
    server.login = Login(info.text("redfish_username"), info.verbatim("redfish_password"))
    if (auth := info.text("redfish_auth_type").lower()) in ("basic", "session"):
        server.bmc_settings["auth"] = auth
    verify = info.text("redfish_verify_ca")
    if as_flag(verify) is False:
        server.bmc_settings["verify_tls"] = False
    elif verify and as_flag(verify) is None and server.address.startswith("https:"):
        server.bmc_settings["ca_file"] = verify


def _address(host: str, info: Record) -> str:
    service = addresses.from_text(host)
    # Ironic takes a path here for the service's root. `from_text` keeps only a system's.
    root = urlsplit(host if "://" in host else f"//{host}").path.strip("/").lower()
    if not urlsplit(service).path and not re.fullmatch(r"(redfish(/.*)?|[0-9]+)?", root):
        raise addresses.Unusable(addresses.OTHER_ROOT)
    if not (system := info.text("redfish_system_id").strip("/")):
        return service
    path = system if "/" in system else f"redfish/v1/Systems/{system}"
    origin = "/".join(service.split("/")[:3])
    return addresses.from_text(system if "://" in system else f"{origin}/{path}")
