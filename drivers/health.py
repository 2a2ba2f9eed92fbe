"""What a driver may also do about hardware health. Each protocol is optional by itself.

Failures are BmcErrors, and `Unsupported` means that this BMC lacks the ability.
"""

from dataclasses import dataclass, field
from typing import Protocol, cast, runtime_checkable

from ..models.health import Findings, LogEntry
from .base import Driver, Guard, PowerReading, Target

Sources = dict[str, str]
"""Where a driver found a server's sensors. It is stored, and means something only to the driver."""


@dataclass(frozen=True)
class SystemStatus:
    power: PowerReading
    health: Findings = field(default_factory=Findings)
    locator: bool | None = None
    """Whether the locator LED is lit. None if the BMC does not say."""


@dataclass(frozen=True)
class Sensors:
    """None is "the BMC does not say", which is not zero."""

    watts: int | None = None
    """What the whole server draws now."""
    redundant_power: bool | None = None
    """Whether it would survive the loss of a power supply."""
    health: Findings = field(default_factory=Findings)
    """What `read_status` does not show, such as a failed supply."""
    firmware: dict[str, str] = field(default_factory=dict[str, str])
    """Versions, under the keys `bios` and `bmc`."""
    sources: Sources = field(default_factory=Sources)
    status: SystemStatus | None = None
    """What `read_status` would return, if it was read on the way. That saves a call."""


@runtime_checkable
class ReadsStatus(Protocol):
    async def read_status(self, target: Target) -> SystemStatus:
        """Read power and health with no more requests than `read_power` makes.

        The power audit calls this instead of `read_power`. The result must hold nothing that
        varies on a steady server, such as a temperature, since each change is stored.
        """
        ...


@runtime_checkable
class ReadsSensors(Protocol):
    async def read_sensors(self, target: Target, sources: Sources | None) -> Sensors:
        """Read the draw, the power supplies and the firmware versions.

        `sources` is from this server's last result. With None, the driver searches for them.
        """
        ...


@runtime_checkable
class ReadsLog(Protocol):
    async def read_log(self, target: Target, limit: int) -> list[LogEntry]:
        """Return the hardware log's latest `limit` entries, the newest first."""
        ...


@runtime_checkable
class SetsLocator(Protocol):
    async def set_locator(self, target: Target, lit: bool, guard: Guard) -> None:
        """Light the locator LED until further notice, or put it out."""
        ...


async def read_power_and_health(driver: Driver, target: Target) -> SystemStatus | PowerReading:
    """Call the driver's `read_status`, or its `read_power` if it has none.

    A subclass or a wrapper of a built-in driver that overrides only `read_power` has that called.
    """
    for kind in type(driver).__mro__:
        if "read_status" in vars(kind):
            return await cast("ReadsStatus", driver).read_status(target)
        if "read_power" in vars(kind):
            break
    return await driver.read_power(target)
