"""What every driver does. `docs/reference/drivers.md` shows how to add one."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Literal, Protocol

from ..models.bmc import Bmc, Boot, Hardware
from ..models.errors import RackspreadError
from ..models.states import PowerRequest as PowerRequest

PowerReading = Literal["on", "off", "powering_on", "powering_off", "unknown"]


Guard = Callable[[], None]
"""Called just before each write to a BMC. It raises when the caller may no longer act."""


@dataclass(frozen=True)
class Target:
    node: str
    bmc: Bmc
    username: str
    password: str = field(repr=False)


class BmcError(RackspreadError):
    """Its message names the node, the request and what was seen, and never a secret."""

    code = "bmc_error"
    retryable = True


class BmcUnreachable(BmcError):
    code = "bmc_unreachable"


class BmcBusy(BmcError):
    """The BMC is in a state that will pass. A power request that ends so was not carried out."""

    code = "bmc_busy"

    def __init__(self, message: str, *, retry_after_seconds: float | None = None):
        super().__init__(message)
        self.retry_after_seconds = retry_after_seconds


class LoginRefused(BmcError):
    code = "bmc_login_refused"
    retryable = False


class Untrusted(BmcError):
    code = "bmc_untrusted"
    retryable = False


class Forbidden(BmcError):
    """The password is right, but the account may not do this."""

    code = "bmc_forbidden"
    retryable = False


class Unsupported(BmcError):
    """The BMC cannot do this, and nothing was changed."""

    code = "bmc_unsupported"
    retryable = False


LoginGate = Callable[[Target], AbstractAsyncContextManager[None]]
"""Wraps each try of a password that is not known to work, so that accounts do not get locked.

Entering waits for other processes' tries, and raises LoginRefused if one was refused lately.
A LoginRefused that passes through it is remembered.
"""


@dataclass(frozen=True)
class DriverContext:
    login_gate: LoginGate
    request_seconds: float = 30
    """The longest that one request may take, from connecting to its last byte."""
    idle_seconds: float = 150
    """How long an unused session stays open."""


@dataclass(frozen=True)
class Host:
    """A server found behind a BMC."""

    address: str
    hardware: Hardware
    rack: str | None = None


class DiscoveryIncomplete(BmcError):
    """Some hosts of a BMC were read, and another could not be."""

    def __init__(self, error: BmcError, hosts: list[Host]):
        super().__init__(error.message, code=error.code)
        self.hosts = hosts


class Driver(Protocol):
    """One instance serves a whole process, on one event loop. Failures are BmcErrors."""

    def __init__(self, context: DriverContext) -> None: ...

    async def read_power(self, target: Target) -> PowerReading: ...

    async def request_power(self, target: Target, request: PowerRequest, guard: Guard) -> None:
        """Return once the BMC has accepted it, or already shows that level.

        The caller watches `read_power` for the result.
        """
        ...

    async def set_boot(self, target: Target, boot: Boot, guard: Guard) -> None:
        """Make the next start, or every start, use `boot`. The server is off."""
        ...

    async def clear_boot(self, target: Target, guard: Guard) -> None:
        """Make the next start a normal one. Writes nothing if it already is."""
        ...

    async def eject_media(self, target: Target, guard: Guard) -> None:
        """Eject what `set_boot` inserted. Writes nothing if the drive is empty."""
        ...

    async def inspect(self, target: Target) -> Hardware: ...

    async def discover(self, target: Target) -> list[Host]:
        """Every real host behind the target's BMC."""
        ...

    async def close(self) -> None:
        """Log out of every BMC."""
        ...
