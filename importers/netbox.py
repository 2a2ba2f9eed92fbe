"""NetBox devices, from an export, an import form or the REST API."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..models.errors import Invalid
from . import addresses
from .columns import meanings
from .inventory import Inventory, Server
from .label_cells import label_of
from .names import folded, snake_case
from .pages import FOLLOW_NEXT, note_missing_pages
from .records import Record
from .roles import is_server, note_roles
from .spreadsheet import cell_text
from .summary import LEFT_OUT, NOTES, SKIPPED, Summary
from .tables import Table

# Folded headings, of an export or an older release, as the fields of the import form.
_FIELD_NAMES = {
    "type": "device_type",
    "devicetype": "device_type",
    "devicerole": "role",
    "serialnumber": "serial",
    "parentdevice": "parent",
    "positionu": "position",
    "oobip": "oob_ip",
}
_BUILT_IN_COLUMNS = frozenset(
    map(
        folded,
        """name status tenant site location rack role manufacturer device_type ip_address id
        tenant_group serial asset_tag region site_group parent position_device_bay device_bay
        position rack_face face latitude longitude airflow ipv4_address ipv6_address oob_ip cluster
        virtual_chassis vc_position vc_priority description config_template comments contacts tags
        created last_updated owner_group owner u_height platform console_ports console_server_ports
        power_ports power_outlets interfaces front_ports rear_ports device_bays module_bays
        inventory_items""".split(),  # noqa: SIM905
    )
)
_BMC_FIELD = re.compile("(^|_)(bmc|redfish|i?drac|ilo|xcc|cimc|ipmi)(_|$)")
_HOST_FIELDS = (
    "dns_name",
    "ip_address",
    "ipv4_address",
    "primary_ip4",
    "ipv6_address",
    "primary_ip6",
)
_PLAIN_LABELS = ("region", "tenant", "role", "manufacturer", "platform", "serial", "asset_tag")


@dataclass
class _Device:
    fields: Record
    """Text, under the names of the import form."""
    custom: dict[str, str | list[str]]
    tags: list[str]
    rack_identity: str
    """Tells apart two racks that have one name in one place."""
    location_identity: str = ""
    """Tells apart two locations of one name, such as the `Row 1` of two halls."""


def recognises(record: Record) -> bool:
    is_page = "results" in record and ("count" in record or "next" in record)
    devices = (record, *record.peek("results"))
    return is_page or any("device_type" in each and "site" in each for each in devices)


def accepts(record: Record) -> bool:
    return "results" in record or ("device_type" in record and "site" in record)


def recognises_table(table: Table) -> bool:
    columns = set(map(_field_name, table.headings))
    has_own_bmc_column = folded(meanings(table.headings).get("bmc", "oob_ip")) != "oobip"
    if has_own_bmc_column and "tenant" not in columns:
        return False
    return {"status", "site", "role"} <= columns and bool({"device_type", "oob_ip"} & columns)


def read(records: Sequence[Record], inventory: Inventory) -> None:
    pages = [each for each in records if "results" in each]
    devices = [device for page in pages for device in page.children("results")]
    count = max((page.number("count") or 0 for page in pages), default=0)
    if (held := len({device.text("id") or id(device) for device in devices})) < count:
        reason = f"NetBox has {count} devices, and only {held} are here; {FOLLOW_NEXT}"
        inventory.summary.add(SKIPPED, reason)
    elif not count:  # Pages that are fetched by cursor have none.
        has_next = {page.place: page.has_text("next") for page in pages}
        note_missing_pages(has_next, FOLLOW_NEXT, inventory.summary)
    devices += (each for each in records if "results" not in each)
    _add([_from_api(each, inventory.summary) for each in devices], inventory)
    reason = "The API gives no device's region. For that, use --netbox-url or Export > All Data."
    inventory.summary.add(NOTES, reason)


def add_devices(devices: Sequence[Record], inventory: Inventory) -> dict[int, Server]:
    """Adds the servers among the API's devices, and returns them by id."""
    added = _add([_from_api(each, inventory.summary) for each in devices], inventory)
    return {device.fields.number("id") or 0: server for device, server in added}


def is_server_device(device: Record, roles: Sequence[str] = ()) -> bool:
    return _why_not_wanted(_from_api(device, Summary()), roles, has_roles=True) is None


def device_path(device: Record) -> str:
    """Returns a device's name with its site's: `DC One/pdu-1`."""
    return f"{device.child('site').text('name')}/{_name(device)}"


def read_table(table: Table, inventory: Inventory) -> None:
    names = {heading: _field_name(heading) for heading in table.headings}
    if "bmc" not in meanings(name.removeprefix("cf_") for name in names.values()):
        reason = "has no OOB IP column; for BMC addresses, use Export > All Data or the API"
        inventory.summary.add(NOTES, reason, table.name)
    custom = [key for key, name in names.items() if folded(name) not in _BUILT_IN_COLUMNS]
    if custom:
        inventory.summary.add(NOTES, "read as a custom field", *custom)
    is_export = "type" in map(folded, table.headings)
    _add([_from_row(row, names, is_export) for row in table.rows], inventory)


def _field_name(heading: str) -> str:
    name = snake_case(re.sub(r"\.(name|slug|model|id)$", "", heading, flags=re.IGNORECASE))
    return _FIELD_NAMES.get(folded(name), name)


def _from_row(row: Record, names: dict[str, str], is_export: bool) -> _Device:
    fields = {name: cell_text(row, heading) for heading, name in names.items()}
    custom = {
        (key := name.removeprefix("cf_")): label_of(key, value)
        for name, value in fields.items()
        if folded(name) not in _BUILT_IN_COLUMNS
    }
    rack_identity = fields.get("rack", "")
    if is_export:  # It appends a rack's facility ID, and a parent's asset tag.
        for key in fields.keys() & {"rack", "parent"}:
            fields[key] = re.sub(r" \([^()]*\)$", "", fields[key])
        if fields.get("name", "").lower() == "unnamed device":
            fields["name"] = ""
    tags = [tag.strip() for tag in fields.get("tags", "").split(",") if tag.strip()]
    return _Device(Record(fields, row.place), custom, tags, rack_identity)


def _from_api(device: Record, summary: Summary) -> _Device:
    if "device_type" not in device:
        raise device.invalid("device_type", "is missing; save /api/dcim/devices/, without brief")
    if not any(key in device for key in ("site", "role", "device_role")):  # A port's template.
        raise device.invalid("site", "is missing; save /api/dcim/devices/")
    related = ("site", "location", "rack", "role", "tenant", "platform", "cluster")
    fields = {key: device.child(key).text("name") for key in related}
    fields |= {key: device.text(key) for key in ("id", "name", "serial", "asset_tag", "position")}
    fields |= {
        "role": fields["role"] or device.child("device_role").text("name"),
        "status": device.child("status").text("value"),
        "device_type": device.child("device_type").text("model"),
        "manufacturer": device.child("device_type", "manufacturer").text("name"),
        "parent": device.child("parent_device").text("name"),
        "oob_ip": device.child("oob_ip").text("address"),
    }
    for primary in device.peek("primary_ip"):
        fields["dns_name"] = primary.peek_text("dns_name")
        fields["ip_address"] = primary.peek_text("address")
    return _Device(
        Record(fields, device.place),
        _custom_values(device.child("custom_fields"), summary),
        [tag.text("name") for tag in device.children("tags")],
        device.child("rack").text("id"),
        device.child("location").text("id"),
    )


def _custom_values(custom: Record, summary: Summary) -> dict[str, str | list[str]]:
    values: dict[str, str | list[str]] = {}
    for key in custom.fields:
        try:
            value = _custom_value(custom, key)
        except Invalid:  # A field of the type JSON holds anything.
            value = ""
        if any(value):
            values[snake_case(key)] = value
        elif custom.get(key) and isinstance(custom.get(key), list | dict):
            summary.add(LEFT_OUT, "is not plain text, so is not a label", f"custom_fields.{key}")
    return values


def _custom_value(custom: Record, key: str) -> str | list[str]:
    """A custom field holds text, a choice or another object, or a list of those."""
    match custom.get(key):
        case dict():
            return _title(custom.child(key))
        case [dict(), *_]:  # pyright: ignore[reportUnknownVariableType]
            return [_title(each) for each in custom.children(key)]
        case list():
            return custom.texts(key)
        case _:
            return label_of(snake_case(key), custom.text(key))


def _title(related: Record) -> str:
    return related.text("name") or related.text("value") or related.text("address")


def _add(devices: Sequence[_Device], inventory: Inventory) -> list[tuple[_Device, Server]]:
    racks = _distinct((_path(each, "location", "rack"), each.rack_identity) for each in devices)
    locations = _distinct((_path(each, "location"), each.location_identity) for each in devices)
    has_roles = any(device.fields.text("role") for device in devices)
    taken: list[tuple[_Device, Server]] = []
    left: list[str] = []
    for device, location, rack in zip(devices, locations, racks, strict=True):
        role = device.fields.text("role")
        if reason := _why_not_wanted(device, inventory.options.roles, has_roles=has_roles):
            inventory.summary.add(SKIPPED, reason, _name(device.fields) or device.fields.place)
            left.append(role)
            continue
        taken.append((device, _server(device, location, rack)))
    inventory.servers += (server for _, server in taken)
    note_roles((device.fields.text("role") for device, _ in taken), left, inventory.summary)
    inventory.summary.add(
        NOTES,
        "NetBox does not say which active devices are in use. One that is found on is left alone; "
        "--maintenance holds back all of them.",
    )
    return taken


def _distinct(places: Iterable[tuple[str, str]]) -> list[str]:
    """Returns each path, followed by its identity where several places have that path."""
    listed = list(places)
    uses = Counter(path for path, _ in set(listed))
    return [f"{path} #{id}" if path and uses[path] > 1 else path for path, id in listed]


def _why_not_wanted(device: _Device, wanted: Sequence[str], *, has_roles: bool) -> str | None:
    fields, role = device.fields, device.fields.text("role")
    reason = f"its role is {role or 'not set'}"
    if wanted:
        return None if folded(role) in map(folded, wanted) else reason
    model, platform = fields.text("device_type"), fields.text("platform")
    # An OOB IP shows nothing: switches, PDUs and coolers have one too.
    has_bmc = any(value and _BMC_FIELD.search(key) for key, value in device.custom.items())
    has_host_fields = has_bmc or bool(fields.text("cluster"))
    if not has_roles or is_server(role, model, platform, has_host_fields=has_host_fields):
        return None
    return f"{reason}, and nothing shows that it is a server; to import that, give --role"


def _path(device: _Device, *keys: str) -> str:
    """A name that is unique only where it stands, with where that is: `DC One/Hall A/R01`."""
    parts = [device.fields.text(key) for key in ("site", *keys)]
    return "/".join(filter(None, parts)) if parts[-1] else ""


def _name(fields: Record) -> str:
    number = fields.text("id") or fields.text("asset_tag") or fields.text("serial")
    return fields.text("name") or (number and f"device-{number}")


def _position(written: str) -> str:
    """The API writes 10.0 for an export's 10, and a spreadsheet may write 11,5."""
    try:
        return f"{float(written.replace(',', '.')):g}"
    except ValueError:
        return written


def _custom_address(device: _Device) -> str:
    """Before NetBox had an OOB IP, sites kept it in a field of their own."""
    key = meanings(device.custom.keys() - {"address", "url"}).get("bmc")
    return address if key and isinstance(address := device.custom[key], str) else ""


def _server(device: _Device, location: str, rack: str) -> Server:
    fields = device.fields
    server = Server(_name(fields), fields.place, scope=fields.text("site"), traits=device.tags)
    server.labels = {
        "zone": fields.text("site"),
        "location": location,
        "rack": rack,
        "position": _position(fields.text("position")),
        "chassis": _path(device, "parent"),
        "model": fields.text("device_type"),
        **{key: fields.text(key) for key in _PLAIN_LABELS},
    }
    server.labels |= {key: value for key, value in device.custom.items() if value}
    server.locate(fields.text("oob_ip") or _custom_address(device), addresses.from_text)
    server.hosts = [fields.text(key) for key in _HOST_FIELDS]
    if (status := fields.text("status").lower()) not in ("active", ""):
        server.holds.append(f"its status is {status}")
    if cluster := fields.text("cluster"):
        server.holds.append(f"in use, as a host of cluster {cluster}")
    return server
