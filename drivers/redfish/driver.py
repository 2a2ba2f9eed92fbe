"""The Redfish driver."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

from ...models.bmc import Boot, Hardware
from ...models.health import LogEntry
from ..base import (
    BmcError,
    BmcUnreachable,
    DriverContext,
    Guard,
    Host,
    PowerReading,
    PowerRequest,
    Target,
)
from ..health import Sensors, Sources, SystemStatus
from . import boot as booting
from . import hardware_log, health, inventory, locator, media, power, sensors
from .channels import Channels
from .systems import read_system
from .transport import Transport

CALL_REQUESTS = 20
"""A whole call may take as long as this many of the slowest requests."""


class RedfishDriver:
    def __init__(self, context: DriverContext) -> None:
        self._request_seconds = context.request_seconds
        self._channels = Channels(context)

    async def read_power(self, target: Target) -> PowerReading:
        async with self._call(target) as transport:
            return await power.read_power(transport)

    async def request_power(self, target: Target, request: PowerRequest, guard: Guard) -> None:
        async with self._call(target) as transport:
            await power.request_power(transport, request, guard)

    async def set_boot(self, target: Target, boot: Boot, guard: Guard) -> None:
        async with self._call(target) as transport:
            await booting.set_boot(transport, boot, guard)

    async def clear_boot(self, target: Target, guard: Guard) -> None:
        async with self._call(target) as transport:
            await booting.clear_boot(transport, guard)

    async def eject_media(self, target: Target, guard: Guard) -> None:
        async with self._call(target) as transport:
            await media.eject(transport, guard)

    async def inspect(self, target: Target) -> Hardware:
        async with self._call(target) as transport:
            return await inventory.inspect(transport, await read_system(transport))

    async def discover(self, target: Target) -> list[Host]:
        async with self._call(target) as transport:
            return await inventory.discover(transport)

    async def read_status(self, target: Target) -> SystemStatus:
        async with self._call(target) as transport:
            return health.status_of(await read_system(transport))

    async def read_sensors(self, target: Target, sources: Sources | None) -> Sensors:
        async with self._call(target) as transport:
            return await sensors.read_sensors(transport, sources)

    async def read_log(self, target: Target, limit: int) -> list[LogEntry]:
        async with self._call(target) as transport:
            return await hardware_log.read_log(transport, limit)

    async def set_locator(self, target: Target, lit: bool, guard: Guard) -> None:
        async with self._call(target) as transport:
            await locator.set_locator(transport, lit, guard)

    async def close(self) -> None:
        await self._channels.close()

    @asynccontextmanager
    async def _call(self, target: Target) -> AsyncGenerator[Transport]:
        seconds = CALL_REQUESTS * self._request_seconds
        async with self._channels.use(target) as (channel, caller):
            transport = Transport(channel, caller, self._request_seconds)
            limit = asyncio.timeout(seconds)
            try:
                async with limit:
                    yield transport
            except TimeoutError:
                if not limit.expired():
                    raise
                seen = f"the BMC is too slow: the call was not done after {seconds:g} s"
                raise caller.error(BmcUnreachable, *transport.last_request, seen) from None
            except BmcError as error:
                channel.login.note_failure(error)
                raise
            channel.login.note_success()
