"""What a simulated BMC has only over IPMI. Any thread may read and set it."""

# pyright: reportMissingTypeStubs=false

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..bmc import Bmc

if TYPE_CHECKING:
    from pyipmi.interfaces.rmcpplus import SessionKeys

LEVELS = {"user": 2, "operator": 3, "administrator": 4}


class Event(NamedTuple):
    """An entry of the System Event Log, by the numbers of IPMI 2.0, section 42."""

    sensor_type: int
    offset: int
    event_type: int = 0x6F
    time: int = 0


@dataclass
class Session:
    id: int
    client_id: int
    suite: int
    used_at: float
    level: int = LEVELS["user"]
    most_level: int = 0
    client_random: bytes = b""
    own_random: bytes = b""
    account: bytes = b""
    """The role, the name's length and the name, as the login's hashes take them."""
    keys: "SessionKeys | None" = None
    sent: int = 0


@dataclass(eq=False)
class Controller:
    bmc: Bmc
    address: str = ""
    cipher_suites: Collection[int] = (3, 17)
    role: Literal["user", "operator", "administrator"] = "administrator"
    """The most that the account may be."""
    sessions: dict[int, Session] = field(default_factory=dict[int, Session], repr=False)
    """Clearing it is a restart of the BMC."""
    session_limit: int = 4
    session_seconds: float = 60
    """How long a quiet session lasts."""
    suites_used: list[int] = field(default_factory=list[int])
    """The cipher suite of each login that worked."""

    events: list[Event] = field(default_factory=list[Event])
    fru: bytes | None = None
    """Served in place of the server's own FRU data."""
    keeps_override: bool = False
    """It was told not to drop a boot override after a minute."""
    refuses_keeping: int | None = None
    """The completion code with which it refuses to be told that."""
