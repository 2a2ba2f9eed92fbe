"""Reading and setting power. Only resets that set a level are ever sent."""

import asyncio

from ..base import BmcError, Guard, PowerReading, PowerRequest, Unsupported
from .channels import KnownSystem
from .documents import allowed, at, items, text, texts
from .replies import Reply
from .systems import is_in_transition, read_system
from .transport import PAUSES_SECONDS, Transport

TASK_SECONDS = 3
"""How long a reset's task is watched for an early failure. A shutdown's can run for minutes."""

_READINGS: dict[str, PowerReading] = {
    "on": "on",
    "paused": "on",
    "off": "off",
    "poweringon": "powering_on",
    "poweringoff": "powering_off",
}
_RESET_TYPES: dict[PowerRequest, tuple[str, ...]] = {
    "on": ("On", "ForceOn"),
    "off": ("ForceOff", "Off"),
    "soft-off": ("GracefulShutdown",),
}
# A server that is slowly shutting down has not obeyed a hard `off`.
_SATISFIED_BY: dict[PowerRequest, tuple[PowerReading, ...]] = {
    "on": ("on", "powering_on"),
    "off": ("off",),
    "soft-off": ("off", "powering_off"),
}
_BAD_VALUE = (
    "ActionNotSupported",
    "ActionParameterNotSupported",
    "ActionParameterValueFormatError",
    "ActionParameterValueNotInList",
    "PropertyValueNotInList",
)


async def read_power(transport: Transport) -> PowerReading:
    return reading_of(await read_system(transport))


async def request_power(transport: Transport, request: PowerRequest, guard: Guard) -> None:
    systems, address = transport.channel.systems, transport.caller.target.bmc.address
    pauses, was_refused = iter(PAUSES_SECONDS), False
    while choice := await _choose(transport, request):
        path, reset_type = choice
        reply = await transport.post(path, {"ResetType": reset_type}, guard)
        if reply.is_busy or not (reply.is_conflict or reply.status in (400, 404, 405)):
            await transport.finish(reply, min(TASK_SECONDS, transport.request_seconds))
            return
        # What we knew may be out of date, and many BMCs refuse the level that they are at.
        systems.pop(address, None)
        system = await read_system(transport)
        if reading_of(system) in _SATISFIED_BY[request]:
            return
        if is_in_transition(system.json):
            raise reply.busy()
        if reply.says(*_BAD_VALUE) and not reply.is_conflict:
            # If it is offered now, the system may have left POST since the refusal.
            if not was_refused and await _match(transport, systems[address], request):
                was_refused = True
                continue
            raise reply.error(Unsupported, f"the BMC does not take {reset_type} ({reply.summary})")
        if not reply.is_conflict:
            raise reply.failure()
        if (pause_seconds := next(pauses, None)) is None:
            raise reply.busy()
        await asyncio.sleep(pause_seconds)


def reading_of(system: Reply) -> PowerReading:
    if "PowerState" not in system.json:
        if is_in_transition(system.json):
            return "unknown"
        present = system.caller.quote(", ".join(system.json))
        raise system.error(BmcError, f"the reply has no PowerState, only {present}")
    return _READINGS.get((text(system.json["PowerState"]) or "").lower(), "unknown")


async def _choose(transport: Transport, request: PowerRequest) -> tuple[str, str] | None:
    """Where to send which reset type. None if there is none, and none is needed."""
    systems, address = transport.channel.systems, transport.caller.target.bmc.address
    if (known := systems.get(address)) and (choice := await _match(transport, known, request)):
        return choice
    # Some BMCs list only what applies in the present state, so look again before giving up.
    systems.pop(address, None)
    system = await read_system(transport)
    known = systems[address]
    if choice := await _match(transport, known, request):
        return choice
    if is_in_transition(system.json) and reading_of(system) not in _SATISFIED_BY[request]:
        raise system.busy(f"the system does not offer {request} in its present state")
    if not text(known.reset_action.get("target")):
        raise system.error(Unsupported, "the system has no ComputerSystem.Reset action in Actions")
    if reading_of(system) in _SATISFIED_BY[request]:
        return None
    offered = transport.caller.quote(", ".join(known.reset_types or []))
    seen = f"{request} needs the reset type {_RESET_TYPES[request][0]}; the BMC offers {offered}"
    raise system.error(Unsupported, seen)


async def _match(
    transport: Transport, known: KnownSystem, request: PowerRequest
) -> tuple[str, str] | None:
    path = text(known.reset_action.get("target"))
    if path is None:
        return None
    if known.reset_types is None:
        known.reset_types = await _read_reset_types(transport, known)
    wanted = _RESET_TYPES[request]
    offered = known.reset_types or wanted
    return next(((path, name) for name in wanted if name in offered), None)


async def _read_reset_types(transport: Transport, known: KnownSystem) -> list[str]:
    inline = allowed(known.reset_action, "ResetType")
    info_path = text(known.reset_action.get("@Redfish.ActionInfo"))
    if inline or info_path is None:
        return inline
    info = await transport.get(info_path)
    if info.status == 404:
        return []
    for parameter in items(info.document().get("Parameters")):
        if at(parameter, "Name") == "ResetType":
            return texts(at(parameter, "AllowableValues"))
    return []
