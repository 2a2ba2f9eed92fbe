"""What a server is made of. A figure is whole or unknown, never the sum of some parts."""

import re

from ...models.bmc import Hardware
from ..base import BmcError, DiscoveryIncomplete, Host
from . import capacity
from .documents import Json, at, fields, items, link, links, number, text
from .replies import Reply
from .systems import path_of, read_members
from .transport import MOST_MEMBERS, Transport

_PLACEHOLDERS = ("n/a", "na", "none", "unknown", "not available", "to be filled by o.e.m.")
_BYTES_PER_UNIT = {"CapacityBytes": 1, "CapacityMiB": 2**20, "CapacityGB": 10**9}


async def discover(transport: Transport) -> list[Host]:
    members = await read_members(transport)
    hosts, errors = list[Host](), members.unreadable
    for system in members.hosts:
        try:
            chassis = await _read_optional(transport, link(system.json, "Links", "Chassis"))
            address = transport.caller.origin + path_of(system)
            rack = _name(at(chassis, "Location", "Placement", "Rack"))
            hosts.append(Host(address, await inspect(transport, system), rack))
        except BmcError as error:
            errors.append(error)
    if errors:
        raise DiscoveryIncomplete(errors[0], hosts) if hosts else errors[0]
    return hosts


async def inspect(transport: Transport, reply: Reply) -> Hardware:
    system = reply.json
    identity = [_name(system.get(key)) for key in ("Manufacturer", "Model", "SerialNumber")]
    if not all(identity):
        chassis = await _read_optional(transport, link(system, "Links", "Chassis"))
        fallback = [_name(at(chassis, key)) for key in ("Manufacturer", "Model", "SerialNumber")]
        identity = [own or other for own, other in zip(identity, fallback, strict=True)]
    processors = await _read_parts(transport, link(system, "Processors")) or []
    cpus = capacity.usable_cpus(processors)
    modules = await _read_parts(transport, link(system, "Memory")) or []
    summary = fields(system.get("ProcessorSummary"))
    disks = await _read_disks(transport, system)
    return Hardware(
        system_path=path_of(reply),
        manufacturer=identity[0],
        model=identity[1],
        serial=identity[2],
        cpu_sockets=len(cpus) or number(summary.get("Count")),
        cpu_cores=capacity.cores(cpus, summary),
        cpu_threads=capacity.threads(cpus, summary),
        memory_mib=capacity.memory_mib(modules, fields(system.get("MemorySummary"))),
        disk_bytes=None if disks is None else sum(disks),
        disks=disks,
        # Many BMCs list no GPU that is there, so finding none proves nothing.
        gpus=capacity.gpus(processors) or await _read_board_gpus(transport, reply) or None,
        macs=await _read_macs(transport, system),
        uuid=_name(system.get("UUID")),
    )


async def _read_board_gpus(transport: Transport, host: Reply) -> int | None:
    """Count the GPUs of the boards beside a BMC's only host. None unless all of them answer."""
    try:
        members = await read_members(transport, beside=host)
        if members.hosts or members.unreadable:
            return None
        count = 0
        for path in members.boards:
            listing = link(await transport.read(path), "Processors")
            if (processors := await _read_parts(transport, listing) if listing else []) is None:
                return None
            count += capacity.gpus(processors)
    except BmcError:
        return None
    return count


async def _get_optional(transport: Transport, path: str | None) -> Reply | None:
    """None for what the BMC cannot tell. Being busy or unreachable is still an error."""
    if path is None:
        return None
    reply = await transport.get(path)
    return reply if reply.ok or reply.is_busy else None


async def _read_optional(transport: Transport, path: str | None) -> Json | None:
    reply = await _get_optional(transport, path)
    if reply and reply.is_busy:
        raise reply.busy()
    return (reply and reply.json) or None


async def _read_parts(transport: Transport, collection: str | None) -> list[Json] | None:
    listing = await _get_optional(transport, collection)
    return listing and await _read_present(transport, await transport.members(listing))


async def _read_present(transport: Transport, paths: list[str]) -> list[Json] | None:
    """The parts that are fitted; None if any cannot be read."""
    if len(paths) > MOST_MEMBERS:
        return None
    parts: list[Json] = []
    for path in paths:
        if (part := await _read_optional(transport, path)) is None:
            return None
        parts.append(part)
    return [part for part in parts if _is_present(part)]


def _is_present(part: Json) -> bool:
    return at(part, "Status", "State") != "Absent"


def _name(value: object) -> str | None:
    name = " ".join((text(value) or "").split())[:253]
    return name if name and name.lower() not in _PLACEHOLDERS else None


async def _read_disks(transport: Transport, system: Json) -> list[int] | None:
    """From the first source that has any: they repeat one another."""
    for read in (_read_storage, _read_simple_storage, _read_smart_storage):
        if sizes := sorted(filter(None, map(_disk_bytes, await read(transport, system) or []))):
            return sizes
    # A server that is off often lists no drives, so an empty list is no more than unknown.
    return None


def _disk_bytes(drive: Json) -> int | None:
    if not _is_present(drive) or (text(drive.get("Model")) or "").lower().startswith("virtual"):
        return None
    sizes = ((number(drive.get(key)) or 0) * unit for key, unit in _BYTES_PER_UNIT.items())
    return next(filter(None, map(number, sizes)), None)


async def _read_storage(transport: Transport, system: Json) -> list[Json] | None:
    controllers = await _read_parts(transport, link(system, "Storage")) or []
    paths = {path.rstrip("/"): path for part in controllers for path in links(part, "Drives")}
    return await _read_present(transport, list(paths.values()))


async def _read_simple_storage(transport: Transport, system: Json) -> list[Json] | None:
    controllers = await _read_parts(transport, link(system, "SimpleStorage")) or []
    return [fields(device) for part in controllers for device in items(part.get("Devices"))]


async def _read_smart_storage(transport: Transport, system: Json) -> list[Json] | None:
    oem = at(system, "Oem", "Hpe") or at(system, "Oem", "Hp")
    storage = await _read_optional(transport, _oem_link(oem, "SmartStorage"))
    drives: list[Json] = []
    for controller in await _read_parts(transport, _oem_link(storage, "ArrayControllers")) or []:
        found = await _read_parts(transport, _oem_link(controller, "PhysicalDrives"))
        if found is None:
            return None
        drives += found
    return drives


def _oem_link(value: object, name: str) -> str | None:
    return link(value, "Links", name) or link(value, "links", name)


async def _read_macs(transport: Transport, system: Json) -> list[str]:
    listing = await _get_optional(transport, link(system, "EthernetInterfaces"))
    macs: set[str | None] = set()
    for path in await transport.members(listing) if listing else []:
        port = await _read_optional(transport, path) or {}
        if port.get("Id") != "ToManager" and not link(port, "Links", "HostInterface"):
            found = (_mac(port.get(key)) for key in ("PermanentMACAddress", "MACAddress"))
            macs.add(next(filter(None, found), None) or _mac(port.get("MacAddress")))
    return sorted(filter(None, macs))


def _mac(value: object) -> str | None:
    digits = re.sub("[:.-]", "", text(value) or "").lower()
    if not re.fullmatch("[0-9a-f]{12}", digits) or digits in ("0" * 12, "f" * 12):
        return None
    return bytes.fromhex(digits).hex(":")
