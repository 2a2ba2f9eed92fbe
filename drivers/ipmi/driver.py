"""The IPMI driver."""

from ...models.bmc import Boot, Hardware
from ...models.health import LogEntry
from ..base import DriverContext, Guard, Host, PowerReading, PowerRequest, Target
from ..health import Sensors, Sources, SystemStatus
from . import boot as booting
from . import chassis, fru, health, sel
from .channels import Channels


class IpmiDriver:
    def __init__(self, context: DriverContext) -> None:
        self._channels = Channels(context)

    async def read_power(self, target: Target) -> PowerReading:
        async with self._channels.use(target) as session:
            return chassis.power_of(session)

    async def request_power(self, target: Target, request: PowerRequest, guard: Guard) -> None:
        async with self._channels.use(target) as session:
            await chassis.request_power(session, request, guard)

    async def set_boot(self, target: Target, boot: Boot, guard: Guard) -> None:
        async with self._channels.use(target) as session:
            await booting.set_boot(session, boot, guard)

    async def clear_boot(self, target: Target, guard: Guard) -> None:
        async with self._channels.use(target) as session:
            await booting.clear_boot(session, guard)

    async def eject_media(self, target: Target, guard: Guard) -> None:
        """IPMI has no virtual media, so `set_boot` never inserted any."""

    async def inspect(self, target: Target) -> Hardware:
        async with self._channels.use(target) as session:
            return await fru.inspect(session)

    async def discover(self, target: Target) -> list[Host]:
        return [Host(target.bmc.address, await self.inspect(target))]

    async def read_status(self, target: Target) -> SystemStatus:
        async with self._channels.use(target) as session:
            power, locator = chassis.power_of(session), chassis.locator_of(session)
            return SystemStatus(power, health.findings_of(session), locator)

    async def read_sensors(self, target: Target, sources: Sources | None) -> Sensors:
        async with self._channels.use(target) as session:
            return await health.read_sensors(session)

    async def read_log(self, target: Target, limit: int) -> list[LogEntry]:
        async with self._channels.use(target) as session:
            return await sel.read_log(session, limit)

    async def set_locator(self, target: Target, lit: bool, guard: Guard) -> None:
        async with self._channels.use(target) as session:
            await chassis.set_locator(session, lit, guard)

    async def close(self) -> None:
        await self._channels.close()
