"""Finding a node's ComputerSystem, and what it links to."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ..base import BmcBusy, BmcError, BmcUnreachable, LoginRefused, Unsupported, Untrusted
from . import vendors
from .channels import KnownSystem
from .documents import Json, at, fields, links, text
from .replies import Reply
from .transport import Transport


@dataclass
class Members:
    """The members of a BMC's Systems collection, by what they are."""

    hosts: list[Reply] = field(default_factory=list[Reply])
    boards: list[str] = field(default_factory=list[str])
    """The paths of those that are parts of a host, such as a GPU board."""
    unreadable: list[BmcError] = field(default_factory=list[BmcError])
    """Why each of the rest could not be read. Any of them may be a host."""


def reset_action(system: Json) -> Json:
    return fields(at(system, "Actions", "#ComputerSystem.Reset"))


def is_in_transition(system: Json) -> bool:
    """Whether the system says that it is in a state that will pass, such as POST."""
    power = (text(system.get("PowerState")) or "").lower()
    state = at(system, "Status", "State")
    return power in ("poweringon", "poweringoff") or state in ("Starting", "Updating", "Deferring")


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
        await _raise_if_starting(transport)
        seen = f"there is no such system; check bmc.address ({reply.summary})"
        raise reply.error(BmcError, seen)
    action = reset_action(reply.document())
    if known is None or known.reset_action != action:
        systems[bmc.address] = KnownSystem(reply.path, action)
    return reply


async def read_members(transport: Transport, *, beside: Reply | None = None) -> Members:
    """Read the BMC's systems, other than `beside`. One that fails does not fail the rest."""
    members, paths = Members(), await _list_systems(transport)
    for path in paths:
        if beside and path.rstrip("/").lower() == path_of(beside).lower():
            continue
        if len(paths) > 1 and vendors.is_gpu_board(path):
            members.boards.append(path)
            continue
        try:
            system = await transport.get(path)
            if system.status in (404, 410):
                continue
            if reset_action(system.document()):
                members.hosts.append(system)
            elif is_in_transition(system.json):
                members.unreadable.append(system.busy("the system is starting"))
            else:
                members.boards.append(path)
        except BmcError as error:
            # These are failures of the BMC, or of our way in to it.
            if isinstance(error, BmcUnreachable | LoginRefused | Untrusted):
                raise
            members.unreadable.append(error)
    return members


def manager_paths(system: Json) -> list[str]:
    return links(system, "Links", "ManagedBy") or links(system, "Links", "Managers")


async def read_managers(transport: Transport, system: Json) -> list[Json]:
    return [reply.json for reply in await read_each(transport, manager_paths(system))]


async def read_each(transport: Transport, paths: list[str]) -> list[Reply]:
    """Read several resources, and leave out those that fail, unless all do or one is busy."""
    replies = [await transport.get(path) for path in paths]
    readable = [reply for reply in replies if reply.ok and reply.json]
    for reply in replies:
        if reply.is_busy or not readable:
            reply.document()
    return readable


def path_of(system: Reply) -> str:
    return urlsplit(system.path).path.rstrip("/")


async def _read_named(transport: Transport, path: str) -> Reply:
    reply = await transport.get(path)
    if reply.status == 404:
        other = await transport.get(path[:-1] if path.endswith("/") else f"{path}/")
        return other if other.ok else reply
    return reply


async def _list_systems(transport: Transport) -> list[str]:
    await transport.log_in()
    listing = await transport.get(transport.channel.login.systems_path)
    if "Members" not in listing.document():
        raise listing.error(BmcError, "the reply has no Members")
    if not (paths := await transport.members(listing)):
        raise listing.busy("it lists no system yet")
    return paths


async def _raise_if_starting(transport: Transport) -> None:
    """Tell a BMC that has not found its server yet from an address that is wrong."""
    try:
        await _list_systems(transport)
    except BmcError as error:
        if isinstance(error, BmcBusy):
            raise


async def _read_only_host(transport: Transport) -> Reply:
    members = await read_members(transport)
    hosts = members.hosts
    if members.unreadable and len(hosts) < 2:
        error = members.unreadable[0]
        if hosts:
            # Taking the one that answers could switch somebody else's server.
            path = transport.caller.quote(path_of(hosts[0]))
            hint = f"it may be a second host, so name the node's own in bmc.address: {path} answers"
            raise type(error)(f"{error.message}; {hint}")
        raise error
    if len(hosts) == 1:
        return hosts[0]
    caller = transport.caller
    seen = "no system has a ComputerSystem.Reset action"
    if hosts:
        paths = caller.quote(", ".join(map(path_of, hosts)))
        seen = f"the BMC has {len(hosts)} hosts; end bmc.address with one of {paths}"
    raise caller.error(Unsupported, "GET", transport.channel.login.systems_path, seen)
