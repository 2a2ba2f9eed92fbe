"""Finding a node's ComputerSystem, and what it links to."""

from urllib.parse import urlsplit

from ..base import BmcError, Unsupported
from .channels import KnownSystem
from .documents import Json, at, fields, link
from .replies import Reply
from .transport import Transport


def reset_action(system: Json) -> Json:
    return fields(at(system, "Actions", "#ComputerSystem.Reset"))


async def read_system(transport: Transport) -> Reply:
    """Read the node's system afresh, and remember where it is and how it is reset."""
    bmc, systems = transport.caller.target.bmc, transport.channel.systems
    known = systems.get(bmc.address)
    if known:
        reply = await transport.get(known.path)
    elif bmc.system.path:
        reply = await _read_named(transport, urlsplit(bmc.address).path)
    else:
        reply = await _read_only_host(transport)
    if reply.status == 404:
        systems.pop(bmc.address, None)
        seen = f"there is no such system; check bmc.address ({reply.summary})"
        raise reply.error(BmcError, seen)
    action = reset_action(reply.document())
    if known is None or known.reset_action != action:
        systems[bmc.address] = KnownSystem(reply.path, action)
    return reply


async def read_hosts(transport: Transport) -> list[Reply]:
    """The systems that can be reset. The rest are parts of one, such as a GPU board."""
    await transport.log_in()
    listing = await transport.get(transport.channel.login.systems_path)
    if "Members" not in listing.document():
        raise listing.error(BmcError, "the reply has no Members")
    systems = [await transport.get(path) for path in await transport.members(listing)]
    return [system for system in systems if reset_action(system.document())]


async def read_manager(transport: Transport, system: Json) -> Json:
    path = link(system, "Links", "ManagedBy") or link(system, "Links", "Managers")
    return await transport.read(path) if path else {}


def path_of(system: Reply) -> str:
    return urlsplit(system.path).path.rstrip("/")


async def _read_named(transport: Transport, path: str) -> Reply:
    reply = await transport.get(path)
    if reply.status == 404:
        other = await transport.get(path[:-1] if path.endswith("/") else f"{path}/")
        return other if other.ok else reply
    return reply


async def _read_only_host(transport: Transport) -> Reply:
    hosts = await read_hosts(transport)
    if len(hosts) == 1:
        return hosts[0]
    caller = transport.caller
    seen = "no system has a ComputerSystem.Reset action"
    if hosts:
        paths = caller.quote(", ".join(map(path_of, hosts)))
        seen = f"the BMC has {len(hosts)} hosts; end bmc.address with one of {paths}"
    raise caller.error(Unsupported, "GET", transport.channel.login.systems_path, seen)
