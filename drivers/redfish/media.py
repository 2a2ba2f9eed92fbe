"""Virtual CDs and DVDs."""

import asyncio
import re
import time
from urllib.parse import unquote

from ..base import BmcError, Guard, Unsupported
from .documents import Json, at, link, links, text, texts
from .replies import Reply
from .systems import manager_paths, path_of, read_each, read_managers, read_members, read_system
from .transport import PAUSES_SECONDS, Transport

_POLL_SECONDS = 0.2
_PROTOCOLS = {"SMB": "CIFS"}


async def insert(transport: Transport, system: Reply, image: str, guard: Guard) -> None:
    transport.caller.hide_url(image)
    drives = await _read_drives(transport, system.json)
    if not drives:
        raise system.error(Unsupported, "the system has no virtual CD or DVD drive")
    if any(map(_is_loaded, drives)) and await _is_needed_by_others(transport, system):
        # Nothing says whose image it is, and that host may be about to start from it.
        shown = {text(drive.json.get("Image")) for drive in drives if _is_loaded(drive)}
        if shown == {_parameters(image)[0]["Image"]}:
            return
        raise system.error(
            Unsupported,
            "the virtual drive is shared with another host, and holds another image; "
            "eject that on the BMC, or boot by PXE",
        )
    # Even the same URL is ejected, since its mount may be stale. No other disc may boot instead.
    drives = [await _empty(transport, drive, guard) for drive in drives]
    drives.sort(key=lambda drive: _action(drive, "InsertMedia") is None)
    refusals: list[Reply] = []
    for drive in drives:
        reply = await _load(transport, drive, image, guard)
        if reply is None:
            return
        if reply.status not in (400, 405) or reply.may_pass:
            await transport.finish(reply, transport.request_seconds)
            await _wait_until(transport, drive, reply, loaded=True)
            return
        refusals.append(reply)
    # A 400 tells more than a console-only drive's 405: it says what is wrong with the image.
    raise min(refusals, key=lambda reply: reply.status).failure()


async def eject(transport: Transport, guard: Guard) -> None:
    system = await read_system(transport)
    loaded = list(filter(_is_loaded, await _read_drives(transport, system.json)))
    if loaded and not await _is_needed_by_others(transport, system):
        for drive in loaded:
            await _empty(transport, drive, guard)


async def _read_drives(transport: Transport, system: Json) -> list[Reply]:
    """Return the system's own drives or, if it has none, those of all its managers."""
    own = link(system, "VirtualMedia")
    if own and (drives := await _read_slots(transport, own)):
        return drives
    paths = (link(manager, "VirtualMedia") for manager in await read_managers(transport, system))
    others = [path for path in dict.fromkeys(paths) if path and path != own]
    return [drive for path in others for drive in await _read_slots(transport, path)]


async def _read_slots(transport: Transport, collection: str) -> list[Reply]:
    """Return every slot for a disc, but for those that somebody's console is using."""
    if (listing := await transport.get(collection)).status == 404:
        return []
    return [
        slot
        for slot in await read_each(transport, await transport.members(listing))
        if {"CD", "DVD"} & set(texts(slot.json.get("MediaTypes")))
        and slot.json.get("ConnectedVia") != "Applet"
    ]


async def _is_needed_by_others(transport: Transport, system: Reply) -> bool:
    return any(map(_may_use_disc, await _read_sharers(transport, system)))


async def _read_sharers(transport: Transport, system: Reply) -> list[Json]:
    """Return the other hosts that use this one's drives. One that cannot be read is empty."""
    own = link(system.json, "VirtualMedia")
    if own and own.startswith(f"{path_of(system)}/"):
        return []
    ours = {own, *manager_paths(system.json)}
    members = await read_members(transport, beside=system)
    sharers: list[Json] = [{} for _ in members.unreadable]
    for host in members.hosts:
        if ours.intersection(links(host.json, "VirtualMedia") or manager_paths(host.json)):
            sharers.append(host.json)
    return sharers


def _may_use_disc(host: Json) -> bool:
    overrides = at(host, "Boot", "BootSourceOverrideEnabled") in ("Once", "Continuous")
    from_disc = at(host, "Boot", "BootSourceOverrideTarget") not in ("None", "Pxe", "Hdd")
    return host.get("PowerState") != "Off" or (overrides and from_disc)


def _action(drive: Reply, name: str) -> str | None:
    return text(at(drive.json, "Actions", f"#VirtualMedia.{name}", "target"))


def _is_loaded(drive: Reply) -> bool:
    inserted = drive.document().get("Inserted")
    return inserted if isinstance(inserted, bool) else bool(text(drive.json.get("Image")))


async def _empty(transport: Transport, drive: Reply, guard: Guard) -> Reply:
    if not _is_loaded(drive):
        return drive
    transport.caller.hide_url(text(drive.json.get("Image")) or "")
    if path := _action(drive, "EjectMedia"):
        reply = await transport.post(path, {}, guard)
    else:
        reply = await transport.patch(drive, {"Image": None, "Inserted": False}, guard)
    if not reply.ok and not _is_loaded(drive := await transport.get(drive.path)):
        return drive
    await transport.finish(reply, transport.request_seconds)
    return await _wait_until(transport, drive, reply, loaded=False)


async def _load(transport: Transport, drive: Reply, image: str, guard: Guard) -> Reply | None:
    """The BMC's last word on the insert, or None if it reported an error and inserted anyway."""
    body, on_demand = _parameters(image)
    pauses = iter(PAUSES_SECONDS)
    while True:
        if path := _action(drive, "InsertMedia"):
            reply = await transport.post(path, body, guard)
        else:
            reply = await transport.patch(drive, body | {"Inserted": True}, guard)
        asked = [name for name in on_demand if name not in body and reply.mentions(name)]
        if reply.status == 400 and asked:
            body |= {name: on_demand[name] for name in asked}
            continue
        # A drive that is still detaching answers 500. Reading it shows that nothing went in.
        if reply.status != 500 or (pause_seconds := next(pauses, None)) is None:
            return reply
        await asyncio.sleep(pause_seconds)
        if _is_loaded(drive := await transport.get(drive.path)):
            return None


def _parameters(image: str) -> tuple[Json, Json]:
    """What is always sent, and what only if an error asks for it."""
    scheme = image.partition(":")[0].upper()
    body: Json = {"Image": image}
    if login := re.fullmatch("([^/]*//)([^:/]*):([^/]*)@(.*)", image):
        # Apart from the URL, which every user of the BMC can read back.
        start, username, password, rest = login.groups()
        body = {"Image": start + rest, "UserName": unquote(username), "Password": unquote(password)}
    on_demand = {
        "TransferProtocolType": _PROTOCOLS.get(scheme, scheme),
        "TransferMethod": "Stream",
        "UserName": "anonymous",
        "Password": "anonymous",
    }
    return body, on_demand


async def _wait_until(transport: Transport, drive: Reply, write: Reply, *, loaded: bool) -> Reply:
    deadline = time.monotonic() + transport.request_seconds
    while _is_loaded(drive := await transport.get(drive.path)) != loaded:
        if time.monotonic() > deadline:
            state = "is still empty" if loaded else "still holds an image"
            seen = f"accepted, but after {transport.request_seconds:g} s the drive {state}"
            raise write.error(BmcError, seen)
        await asyncio.sleep(_POLL_SECONDS)
    return drive
