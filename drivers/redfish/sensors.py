"""A server's draw, power supplies and firmware, and the search for the resources that have them.

The draw is one figure for the whole server. BMCs also list figures for parts, so none is added up.
"""

import re
from collections.abc import AsyncIterator

from ...models.health import MOST_WATTS, HardwareProblem, HealthState, worst
from ..health import Sensors, Sources, SystemStatus
from . import vendors
from .documents import Json, at, items, link, links, number, text
from .health import MOST_PROBLEMS, findings, state_of, status_of
from .replies import Reply
from .systems import manager_paths, read_members, read_system
from .transport import Transport

_NO_READING = 65_535
"""IPMI's mark for a missing figure, which some BMCs pass on."""
_MOST_LINKS = 3
_MOST_SENSOR_PAGES = 20
_WHOLE_SERVER = re.compile(
    "(power_)?(pwr_system|systemboardpwrconsumption|total_?power|sys(tem)?_?power)", re.IGNORECASE
)


class _Reader:
    """Reads each resource once in a call."""

    def __init__(self, transport: Transport):
        self.transport = transport
        self.missed = False
        """Some resource was not there."""
        self._replies: dict[str, Reply] = {}

    async def reply(self, path: str | None) -> Reply | None:
        """Return None for what the BMC does not have or does not show. Other failures raise."""
        if path is None:
            return None
        if path not in self._replies:
            self._replies[path] = await self.transport.get(path)
        reply = self._replies[path]
        if reply.status in (400, 403, 404, 405, 410, 501) and not reply.may_pass:
            self.missed = True
            return None
        reply.document()
        return reply

    async def read(self, path: str | None) -> Json:
        reply = await self.reply(path)
        return reply.json if reply else {}

    async def members(self, path: str | None) -> list[str]:
        reply = await self.reply(path)
        return await self.transport.members(reply) if reply else []


async def read_sensors(transport: Transport, sources: Sources | None) -> Sensors:
    system, reader = await read_system(transport), _Reader(transport)
    status = status_of(system)
    if sources is not None:
        found = await _measure(reader, system, status, sources)
        # Paths change with firmware, and a server that was off may have hidden its meter.
        updated = found.firmware.get("bmc") != sources.get("firmware")
        woke = found.watts is None and status.power == "on" and sources.get("power") != "on"
        if not (reader.missed or updated or woke):
            return found
    return await _measure(reader, system, status, await _search(reader, system, status))


async def _measure(
    reader: _Reader, system: Reply, status: SystemStatus, sources: Sources
) -> Sensors:
    watts = _watts(await reader.read(sources.get("watts")), status)
    supplies = await reader.read(sources.get("supplies"))
    problems = await _supply_problems(reader, supplies)
    chassis = state_of(await reader.read(sources.get("chassis")))
    # A chassis mostly repeats its system, whose recovery the power audit sees sooner.
    own = chassis if worst([chassis, status.health.state]) != status.health.state else "unknown"
    versions = {
        "bios": text(system.json.get("BiosVersion")),
        "bmc": text((await reader.read(sources.get("manager"))).get("FirmwareVersion")),
    }
    return Sensors(
        watts=watts,
        redundant_power=_is_redundant(supplies),
        health=findings("chassis", own, problems),
        firmware={name: system.caller.quote(each) for name, each in versions.items() if each},
        sources=sources,
        status=status,
    )


def _watts(document: Json, status: SystemStatus) -> int | None:
    """Read a Power, an EnvironmentMetrics or a Sensor. Later PowerControl entries are parts."""
    control = next(iter(items(document.get("PowerControl"))), None)
    for value in (
        at(control, "PowerConsumedWatts"),
        at(document, "PowerWatts", "Reading"),
        document.get("Reading") if document.get("ReadingType", "Power") == "Power" else None,
    ):
        if (watts := number(value)) and watts <= MOST_WATTS and watts != _NO_READING:
            return watts
        # A running server that reads 0 has no meter, or no licence for it.
        if value == 0 and status.power == "off":
            return 0
    return None


def _groups(supplies: Json) -> list[object]:
    return items(supplies.get("Redundancy")) + items(supplies.get("PowerSupplyRedundancy"))


def _is_redundant(supplies: Json) -> bool | None:
    verdicts = [
        at(group, "Status", "State") != "Disabled" and state_of(group) == "ok"
        for group in _groups(supplies)
        if at(group, "Status", "State") == "Disabled" or state_of(group) != "unknown"
    ]
    return all(verdicts) if verdicts else None


async def _supply_problems(reader: _Reader, supplies: Json) -> list[HardwareProblem]:
    enabled = (group for group in _groups(supplies) if at(group, "Status", "State") != "Disabled")
    redundancy: HealthState = worst(map(state_of, enabled))
    units = supplies.get("PowerSupplies")
    if isinstance(units, dict):
        # A PowerSubsystem's supplies cost a request each, so they are read only to name a fault.
        unwell = worst(["ok", redundancy, state_of(supplies)]) != "ok"
        paths = await reader.members(link(supplies, "PowerSupplies")) if unwell else []
        units = [await reader.read(path) for path in paths[:MOST_PROBLEMS]]
    problems = [
        HardwareProblem(part=f"power supply {bay}", state=state_of(unit))
        for bay, unit in enumerate(items(units), 1)
    ]
    problems.append(
        HardwareProblem(part="power supplies", state=redundancy, message="redundancy is lost")
    )
    return findings("power supplies", state_of(supplies), problems).problems


async def _search(reader: _Reader, system: Reply, status: SystemStatus) -> Sources:
    found: Sources = {"power": status.power}
    for path in manager_paths(system.json)[:_MOST_LINKS]:
        if version := text((await reader.read(path)).get("FirmwareVersion")):
            found |= {"manager": path, "firmware": system.caller.quote(version)}
            break
    async for path in _chassis_paths(reader, system):
        if not (chassis := await reader.read(path)):
            continue
        if "supplies" not in found and (supplies := await _find_supplies(reader, chassis)):
            found["supplies"] = supplies
        hosts = links(chassis, "Links", "ComputerSystems")
        if sum(not vendors.is_gpu_board(host) for host in hosts) > 1:
            continue  # Its draw and its health are those of several servers.
        found.setdefault("chassis", path)
        if meter := await _find_meter(reader, chassis, status):
            return found | {"chassis": path, "watts": meter}
    return found


async def _chassis_paths(reader: _Reader, system: Reply) -> AsyncIterator[str]:
    """Yield the system's chassis. If those are only boards, also yield the tray around them."""
    linked = links(system.json, "Links", "Chassis")[:_MOST_LINKS]
    for path in linked:
        yield path
    kinds = {text((await reader.read(path)).get("ChassisType")) for path in linked}
    if kinds != {"Component"}:
        return
    listed = await reader.members(linked[0].rstrip("/").rpartition("/")[0])
    trays = [path for path in listed if vendors.is_tray(path)]
    if len(trays) == 1:
        others = await read_members(reader.transport, beside=system)
        if not (others.hosts or others.unreadable):
            yield trays[0]


async def _find_meter(reader: _Reader, chassis: Json, status: SystemStatus) -> str | None:
    # Power is deprecated, but it also has the supplies, which saves a request in each audit.
    for path in (link(chassis, "Power"), link(chassis, "EnvironmentMetrics")):
        if _watts(await reader.read(path), status) is not None:
            return path
    listing = await reader.reply(link(chassis, "Sensors"))
    async for path in _sensor_paths(reader, listing):
        named = _WHOLE_SERVER.fullmatch(path.rstrip("/").rpartition("/")[2])
        if named and _watts(await reader.read(path), status) is not None:
            return path
    return None


async def _sensor_paths(reader: _Reader, page: Reply | None) -> AsyncIterator[str]:
    """Yield a page's sensors before asking for the next, since there can be hundreds."""
    for _ in range(_MOST_SENSOR_PAGES):
        if page is None:
            return
        for path in links(page.json, "Members"):
            yield path
        page = await reader.reply(text(page.json.get("Members@odata.nextLink")))


async def _find_supplies(reader: _Reader, chassis: Json) -> str | None:
    path = link(chassis, "Power")
    power = await reader.read(path)
    if _groups(power) or power.get("PowerSupplies"):
        return path
    path = link(chassis, "PowerSubsystem")
    subsystem = await reader.read(path)
    fitted = _groups(subsystem) or await reader.members(link(subsystem, "PowerSupplies"))
    return path if fitted else None
