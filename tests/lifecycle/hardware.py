"""Servers in memory, a driver for them, and a clock that moves only when it is told to."""

from dataclasses import dataclass, field

from rackspread.drivers.base import BmcUnreachable
from rackspread.models.bmc import Hardware

SLOW_SECONDS = 12

HOSTS = ("obeys", "ignores graceful", "slow", "ignores all", "fails to start")
BMCS = ("answers", "silent", "silent once it accepts", "loses its reply")


@dataclass
class Clock:
    now: float = 1_800_000_000


@dataclass(frozen=True)
class Write:
    node: str
    request: str
    """A power request, or `boot`."""
    found: str
    """The server's power when it arrived."""

    @property
    def stops(self):
        return self.request in ("off", "soft-off")


@dataclass
class Server:
    name: str
    clock: Clock
    host: str = "obeys"
    bmc: str = "answers"
    shown: str | None = None
    """The last power that its BMC reported."""
    answered: bool = False
    """Whether its BMC answered the last time that it was asked."""
    _level: str = "off"
    _change: tuple[str, float] | None = None

    @property
    def power(self):
        if self._change and self._change[1] <= self.clock.now:
            self.switch(self._change[0])
        return self._level

    @property
    def heading(self):
        """The power that it will have if it is left alone."""
        return self._change[0] if self._change else self._level

    @property
    def works(self):
        return (self.host, self.bmc) == ("obeys", "answers")

    def switch(self, level):
        self._level, self._change = level, None

    def contact(self):
        self.answered = self.bmc != "silent"
        if not self.answered:
            raise BmcUnreachable(f"{self.name}: its BMC does not answer")

    def accept(self, request):
        ignored = {
            "ignores graceful": ["soft-off"],
            "ignores all": ["soft-off", "off", "on"],
            "fails to start": ["on"],
        }
        level = "on" if request == "on" else "off"
        if request not in ignored.get(self.host, ()) and self.heading != level:
            self._change = (level, self.clock.now + SLOW_SECONDS * (self.host == "slow"))
        loses_reply = self.bmc == "loses its reply"
        if self.bmc != "answers":
            self.bmc = "silent"
        if loses_reply:
            self.contact()


@dataclass
class MemoryDriver:
    """Follows `drivers.base.Driver`, and logs every reading and write."""

    servers: dict[str, Server]
    readings: list[tuple[str, str]] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)

    async def read_power(self, target):
        server = self._reach(target)
        server.shown = server.power
        self.readings.append((server.name, server.shown))
        return server.shown

    async def request_power(self, target, request, guard):
        self._write(target, request, guard).accept(request)

    async def set_boot(self, target, boot, guard):
        self._write(target, "boot", guard)

    async def clear_boot(self, target, guard):
        self._write(target, "boot", guard)

    eject_media = clear_boot

    async def inspect(self, target):
        return Hardware(system_path=self._reach(target).name)

    async def close(self):
        pass

    def _reach(self, target):
        server = self.servers[target.node]
        server.contact()
        return server

    def _write(self, target, request, guard):
        server = self._reach(target)
        guard()
        self.writes.append(Write(server.name, request, server.power))
        return server
