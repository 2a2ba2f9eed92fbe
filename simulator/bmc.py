"""The state of a simulated server and its BMC. Any thread may read and set it."""

import asyncio
import threading
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from .hosts import Host
from .log import Log, Transition
from .quirks import MOMENT_SECONDS, known

_POWER_LOCK = threading.RLock()
_PASSING_STATES: dict[str, dict[str, str | None]] = {
    "Q11": {"On": "PoweringOn", "Off": "PoweringOff"},
    "Q12": {"On": "Reset", "Off": None},
}


@dataclass(slots=True)
class Session:
    id: str
    used_at: float
    uses: int = 0


class LogEntry(NamedTuple):
    time: float
    severity: str
    message: str


class Emulator(Protocol):
    """What really runs while a server is on."""

    def start(self, source: str) -> None: ...

    def cut_power(self) -> None: ...

    def press_power_button(self) -> None: ...


@dataclass(slots=True, eq=False)
class Server:
    name: str
    number: int
    log: Log = field(repr=False)
    _power: str | None = "Off"
    power_delay_seconds: float = 0

    boot_target: str = "None"
    boot_enabled: str = "Disabled"
    boot_mode: str = "UEFI"
    media: str | None = None
    """The URL of the inserted image."""
    boots: list[str] = field(default_factory=list[str])
    """What each start booted from."""
    hard_stops: int = 0
    """How often a request cut the power of the running server."""

    ignores_power: bool = False
    ignores_graceful_shutdown: bool = False
    has_graceful_shutdown: bool = True
    fails_to_start: bool = False
    ignores_boot: bool = False
    ignores_once: bool = False
    ignores_media: bool = False

    settle_seconds: float = field(default=60, kw_only=True)
    """How long after a power change the quirks that refuse requests for a while do so."""

    health: str | None = field(default="OK", kw_only=True)
    """`OK`, `Warning` or `Critical`, apart from its `faults`. With None, the BMC does not say."""
    faults: dict[str, str] = field(default_factory=dict[str, str], kw_only=True)
    """The health of each part that has failed."""
    failed_supplies: Collection[int] = field(default=(), kw_only=True)
    """Of 1 and 2. Only the chassis's Power resource shows them."""
    watts: int | None = field(default=300, kw_only=True)
    """Its draw while it is on. With None, it has no meter."""
    locator: bool = field(default=False, kw_only=True)
    bios_version: str = field(default="1.0", kw_only=True)
    hardware_log: list[LogEntry] = field(default_factory=list[LogEntry], kw_only=True)

    guest: Emulator | None = field(default=None, kw_only=True)
    host: Host | None = field(default=None, kw_only=True)

    changed_at: float = float("-inf")
    ejecting: bool = False
    _quirks: set[str] = field(default_factory=set[str])
    _steps: list[str] = field(default_factory=list[str])
    """The power states that it is still to reach."""

    @property
    def quirks(self) -> set[str]:
        return self._quirks

    @quirks.setter
    def quirks(self, names: Collection[str]) -> None:
        self._quirks = known(names)

    @property
    def macs(self) -> list[str]:
        serial = self.number.to_bytes(3).hex(":")
        return [f"52:54:0{port}:{serial}" for port in (0, 1)]

    @property
    def serial(self) -> str:
        return f"SIM{self.number:07d}"

    @property
    def uuid(self) -> str:
        return f"00000000-0000-4000-8000-{self.number:012d}"

    @property
    def power(self) -> str | None:
        """Setting it is a hand on the power button: at once, and over any change under way."""
        return self._power

    @power.setter
    def power(self, state: str | None) -> None:
        with _POWER_LOCK:
            self._steps = []
            self._enter(state)

    @property
    def just_changed(self) -> bool:
        return time.monotonic() - self.changed_at < MOMENT_SECONDS

    @property
    def is_settling(self) -> bool:
        return time.monotonic() - self.changed_at < self.settle_seconds

    @property
    def is_in_post(self) -> bool:
        return "Q21c" in self._quirks and self._power == "On" and self.is_settling

    def fail(self, part: str, severity: str = "Critical", message: str | None = None) -> None:
        """Give a part a fault, and enter that in the hardware log."""
        self.hardware_log.append(LogEntry(time.time(), severity, message or f"{part} has failed"))
        self.faults[part] = severity

    def repair(self, part: str) -> None:
        self.hardware_log.append(LogEntry(time.time(), "OK", f"{part} was repaired"))
        del self.faults[part]

    def restart(self) -> None:
        """The host restarts by itself, and its power stays on."""
        with _POWER_LOCK:
            if self._power == "On":
                self._boot()

    def head_for(self, *states: str) -> None:
        """Pass through `states`, each after the power delay. Runs on the simulator's loop."""
        with _POWER_LOCK:
            if self._steps != list(states):
                self._steps = list(states)
                self._begin(self._steps)

    def _begin(self, steps: list[str]) -> None:
        while steps and steps[0] == self._power:
            steps.pop(0)
        if not steps:
            return
        delay_seconds = self.power_delay_seconds
        for quirk, passing in _PASSING_STATES.items():
            if quirk in self._quirks:
                self._enter(passing[steps[0]])
                delay_seconds = delay_seconds or MOMENT_SECONDS
        if delay_seconds:
            asyncio.get_running_loop().call_later(delay_seconds, self._finish, steps)
        else:
            self._finish(steps)

    def _finish(self, steps: list[str]) -> None:
        with _POWER_LOCK:
            if steps is self._steps:
                state = steps.pop(0)
                self._enter("Off" if self.fails_to_start else state)
                self._begin(steps)

    def _enter(self, state: str | None) -> None:
        if state == self._power:
            return
        if state == "On" and self._power not in ("PoweringOff", "Paused"):
            self._boot()
        if state == "Off" and self.guest:
            self.guest.cut_power()
        if state == "Off" and self.host:
            self.host.hang()
        self.log.add(Transition(time.time(), self.name, self._power, state))
        self._power = state
        self.changed_at = time.monotonic()

    def _boot(self) -> None:
        source = "None" if self.boot_enabled == "Disabled" else self.boot_target
        if source in ("Cd", "UsbCd"):
            virtual_drive = "UsbCd" if "Q24" in self._quirks else "Cd"
            missed = self.media and (source != virtual_drive or self._quirks & {"Q25", "Q25b"})
            source = "None" if missed else "Cd"
        self.boots.append("Hdd" if source == "None" else source)
        if self.host:
            self.host.boot()
        if self.guest:
            self.guest.start(self.boots[-1])
        if self.boot_enabled == "Once" and not self.ignores_once:
            self.boot_target, self.boot_enabled = "None", "Disabled"


@dataclass(slots=True, eq=False)
class Bmc(Server):
    """A server, together with the BMC that speaks for it."""

    origin: str = ""
    username: str = ""
    password: str = field(default="", repr=False)
    latency_seconds: float = 0
    rack: str = ""
    sessions: dict[str, Session] = field(default_factory=dict[str, Session], repr=False)
    """By token. Clearing it is a restart of the BMC."""
    failed_logins: int = 0

    unreachable: bool = False
    hanging: bool = False
    busy: bool = False
    busy_seconds: int = field(default=30, kw_only=True)
    starting: bool = field(default=False, kw_only=True)
    has_sessions: bool = True
    read_only: bool = False
    garbles: Literal["html", "truncated", "endless", "dripping"] | None = None
    missing_fields: Collection[str] = ()
    redirects_to: str | None = None
    """An origin to which every request with credentials is sent on."""

    connections: int = 0
    in_flight: int = 0
    most_in_flight: int = 0
    requests_seen: int = 0
    task_polls: int = 0
    _neighbour: Server | None = None

    @property
    def address(self) -> str:
        return f"{self.origin}/redfish/v1/Systems/1"

    @property
    def neighbour(self) -> Server:
        """The second host, which quirks Q2 and Q2b serve as Systems/2."""
        if self._neighbour is None:
            self._neighbour = Server(f"{self.name}/2", self.number + 0x800000, self.log)
        return self._neighbour
