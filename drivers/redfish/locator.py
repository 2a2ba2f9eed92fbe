"""The locator LED. Every change is read back, since some BMCs accept one and ignore it."""

from ..base import BmcError, Guard, Unsupported
from . import vendors
from .documents import Json, allowed, link, text
from .replies import Reply
from .systems import read_system
from .transport import Transport

_ACTIVE = "LocationIndicatorActive"
_LED = "IndicatorLED"
"""Deprecated, and still the only one on most BMCs."""


def is_lit(document: Json) -> bool | None:
    if isinstance(active := document.get(_ACTIVE), bool):
        return active
    value = text(document.get(_LED))
    return next((lit for lit in (True, False) if value in _values(document, lit)), None)


async def set_locator(transport: Transport, lit: bool, guard: Guard) -> None:
    resource = await _read(transport)
    if is_lit(resource.json) == lit:
        return
    reply = None
    for change in _changes(resource.json, lit):
        reply = await transport.patch(resource, change, guard)
        if reply.status != 400 or reply.may_pass:
            break
    if reply is None:
        raise resource.error(Unsupported, f"the server has no locator LED ({_ACTIVE} or {_LED})")
    if reply.status == 400 and not reply.may_pass:
        raise reply.error(Unsupported, f"the locator LED cannot be set ({reply.summary})")
    await transport.finish(reply, transport.request_seconds)
    if is_lit(await transport.read(resource.path)) != lit:
        raise reply.error(
            BmcError, f"accepted, but the locator LED is not {'on' if lit else 'off'}"
        )


async def _read(transport: Transport) -> Reply:
    """Read the system, or its chassis if only that has the LED."""
    system = await read_system(transport)
    path = link(system.json, "Links", "Chassis")
    if _ACTIVE in system.json or _LED in system.json or path is None:
        return system
    chassis = await transport.get(path)
    chassis.document()
    return chassis


def _changes(document: Json, lit: bool) -> list[Json]:
    changes: list[Json] = [{_ACTIVE: lit}] if _ACTIVE in document else []
    if _LED in document:
        values = _values(document, lit)
        offered = allowed(document, _LED) or values
        changes += ({_LED: value} for value in values if value in offered)
    return changes


def _values(document: Json, lit: bool) -> list[str]:
    # A Dell's LED is lit whenever the server is well, and blinks to be found.
    if vendors.is_dell(document):
        return ["Blinking"] if lit else ["Off", "Lit"]
    return ["Blinking", "Lit"] if lit else ["Off"]
