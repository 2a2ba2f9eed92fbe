"""The boot override. Every change is read back, since some BMCs accept one and ignore it."""

from dataclasses import dataclass

from ...models.bmc import Boot
from ..base import BmcError, Guard, Unsupported
from . import media, vendors
from .documents import Json, allowed, fields, link, text
from .replies import Reply
from .systems import is_in_transition, read_managers, read_system
from .transport import Transport

TARGET = "BootSourceOverrideTarget"
ENABLED = "BootSourceOverrideEnabled"
MODE = "BootSourceOverrideMode"

_DEVICES = {"pxe": "Pxe", "disk": "Hdd", "cd": "Cd"}


@dataclass
class _Override:
    system: Reply
    writable: Reply
    """The system's settings object if the override is there, and otherwise the system."""
    absent_settings: Reply | None = None
    """A settings object that does not exist until something is written to it."""

    @property
    def views(self) -> list[Json]:
        return [fields(reply.json.get("Boot")) for reply in (self.writable, self.system)]

    def value(self, name: str) -> str | None:
        return next(filter(None, (text(view.get(name)) for view in self.views)), None)

    def choices(self, name: str) -> list[str]:
        writable, system = self.views
        return allowed(writable, name) or allowed(system, name)

    def allows(self, name: str, value: str) -> bool:
        return value in (self.choices(name) or [value])

    def describe(self) -> str:
        return self.system.caller.quote(f"{self.value(TARGET)}, {self.value(ENABLED)}")


async def set_boot(transport: Transport, boot: Boot, guard: Guard) -> None:
    override = await _read(transport)
    target = await _choose_target(transport, override, boot)
    if boot.image:
        await media.insert(transport, override.system, boot.image, guard)
        override = await _read(transport)
    lasts = boot.always and override.allows(ENABLED, "Continuous")
    enabled = "Continuous" if lasts or not override.allows(ENABLED, "Once") else "Once"
    reply = await _write(transport, override, {TARGET: target, ENABLED: enabled}, guard)
    if _is_refused(reply) and lasts:
        reply = await _write(transport, override, {TARGET: target, ENABLED: "Once"}, guard)
    await transport.finish(reply, transport.request_seconds)
    override = await _read(transport)
    if target not in map(_next_start, override.views):
        seen = f"accepted {target}, but the boot override reads {override.describe()}"
        raise reply.error(BmcError, seen)


async def clear_boot(transport: Transport, guard: Guard) -> None:
    override = await _read(transport)
    # A BMC that lists no `None` may always be overriding, and then the disk is its normal start.
    has_none = override.allows(TARGET, "None")
    normal = (None,) if has_none else (None, "Hdd")
    if all(_next_start(view) in normal for view in override.views):
        return
    disable = {ENABLED: "Disabled", TARGET: "None" if has_none else "Hdd"}
    if not override.allows(TARGET, disable[TARGET]):
        del disable[TARGET]
    lasting = "Continuous" if override.allows(ENABLED, "Continuous") else "Once"
    # Some iLOs take Disabled only together with a real target.
    real = "Hdd" if override.allows(TARGET, "Hdd") else override.value(TARGET)
    for change in (
        disable,
        {ENABLED: "Disabled"},
        {ENABLED: "Disabled", TARGET: real},
        {TARGET: "Hdd", ENABLED: lasting},
    ):
        reply = await _write(transport, override, change, guard)
        if _is_refused(reply):
            continue
        await transport.finish(reply, transport.request_seconds)
        override = await _read(transport)
        if _next_start(override.views[0]) in (None, "Hdd"):
            return
    seen = f"the boot override cannot be cleared, and reads {override.describe()}"
    raise transport.caller.error(BmcError, "PATCH", override.writable.path, seen)


def _is_refused(reply: Reply) -> bool:
    """Whether the values were refused, so that others are worth a try."""
    return reply.status == 400 and not reply.may_pass


def _next_start(boot: Json) -> str | None:
    target = text(boot.get(TARGET))
    return None if boot.get(ENABLED) == "Disabled" or target == "None" else target


async def _read(transport: Transport) -> _Override:
    system = await read_system(transport)
    if path := link(system.json, "@Redfish.Settings", "SettingsObject"):
        settings = await transport.get(path)
        if settings.status == 404:
            return _Override(system, system, settings)
        if TARGET in fields(settings.document().get("Boot")):
            return _Override(system, settings)
    return _Override(system, system)


async def _choose_target(transport: Transport, override: _Override, boot: Boot) -> str:
    system, quote = override.system, transport.caller.quote
    if not any(TARGET in view for view in override.views):
        if is_in_transition(system.json):
            raise system.busy("the system shows no boot override in its present state")
        raise system.error(Unsupported, f"the system has no boot override (Boot.{TARGET})")
    offered = override.choices(TARGET)
    if boot.device:
        target = _DEVICES[boot.device]
    elif chosen := transport.caller.target.bmc.media_boot_target:
        target = chosen
    else:
        await _check_idrac(transport, system)
        target = vendors.media_boot_target(system.json, offered)
    if not override.allows(TARGET, target):
        seen = f"the system cannot boot from {target}; it offers {quote(', '.join(offered))}"
        raise system.error(Unsupported, seen)
    return target


async def _check_idrac(transport: Transport, system: Reply) -> None:
    if not vendors.is_dell(system.json):
        return
    for manager in await read_managers(transport, system.json):
        if why := vendors.why_no_media_boot(manager):
            raise system.error(Unsupported, transport.caller.quote(why))


async def _write(transport: Transport, override: _Override, change: Json, guard: Guard) -> Reply:
    """Send the present boot mode along where it is needed: some BMCs refuse it."""
    mode = override.value(MODE)
    if mode is None and len(override.choices(MODE)) == 1:
        mode = override.choices(MODE)[0]
    bodies = [change, change | {MODE: mode}] if mode else [change]
    if vendors.forgets_boot_mode(override.system.json):
        bodies.reverse()
    resource = override.writable
    reply = await transport.patch(resource, {"Boot": bodies[0]}, guard)
    if override.absent_settings and reply.says("OperationSupportedInFutureStateURI"):
        resource = override.absent_settings
        reply = await transport.patch(resource, {"Boot": bodies[0]}, guard)
    if mode and reply.status == 400 and (reply.mentions(MODE) or reply.says("PropertyMissing")):
        reply = await transport.patch(resource, {"Boot": bodies[1]}, guard)
    if reply.status in (400, 405) and is_in_transition(override.system.json):
        raise reply.busy()
    return reply
