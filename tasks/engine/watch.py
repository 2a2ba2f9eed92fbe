"""Polls a BMC until its server's power changes. It uses no thread and no SQL."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass

from ...drivers.base import BmcError, PowerReading, Target
from ...models.status import Level
from ...store.lease_renewer import Lease, LeaseLost
from .driver_pool import DriverPool

LONGEST_SECONDS = 60
"""The operation then takes a turn anyway, in case a cancel's notification went astray."""

MOST_SERVERS = 5000
"""That one worker watches. Each look at a further one is a turn of its operation."""

_SHORTEST_PERIOD_SECONDS = 0.25
_LONGEST_PERIOD_SECONDS = 2
_LOOKS_PER_SECOND = 500


@dataclass(frozen=True)
class Watch:
    target: Target
    level: Level | None
    """What the BMC showed last."""
    waited_seconds: float
    seconds: float
    """Until the operation has something to do, even if nothing changes."""


class Watcher:
    def __init__(self, drivers: DriverPool):
        self._drivers = drivers
        self._watching = 0

    @property
    def has_room(self) -> bool:
        return self._watching < MOST_SERVERS

    async def watch(
        self, watch: Watch, lease: Lease, woken: asyncio.Event
    ) -> PowerReading | BmcError | None:
        """Return the new level or the BMC's error, or None if time runs out or it is woken."""
        began = time.monotonic()
        self._watching += 1
        try:
            while True:
                elapsed = time.monotonic() - began
                pause = self._until_next_look(watch.waited_seconds + elapsed)
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(pause, watch.seconds - elapsed)):
                        await woken.wait()
                if woken.is_set() or elapsed + pause >= watch.seconds:
                    return None
                lease.guard()
                reading = await self._drivers.read_power(watch.target)
                if reading in ("on", "off") and reading != watch.level:
                    return reading
        except BmcError as error:
            return error
        except LeaseLost:
            raise
        except Exception:
            return None  # The next turn meets the same fault, and knows what it means.
        finally:
            self._watching -= 1

    def _until_next_look(self, waited_seconds: float) -> float:
        """Look often at first. All looks keep one beat, so that their results share batches."""
        wanted = min(max(waited_seconds / 4, _SHORTEST_PERIOD_SECONDS), _LONGEST_PERIOD_SECONDS)
        period = 2.0 ** round(math.log2(max(wanted, self._watching / _LOOKS_PER_SECOND)))
        return period - time.monotonic() % period
