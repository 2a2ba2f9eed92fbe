"""What the readers of each format find, before it is made into manifests."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from .addresses import ONLY_IPMI, OnlyIpmi, Unusable
from .names import snake_case
from .summary import Summary

Document: TypeAlias = dict[str, object]

# A mask, or what a template or an encryption tool leaves in a password's place.
_NOT_A_PASSWORD = re.compile(
    r"\s*([*•●]*|[<\[(]?(redacted|hidden|masked)[>\])]?|<[\w -]*password[\w -]*>"
    r"|ENC\[.*\]|\$\{\w+\}|\{\{.*\}\})\s*",
    re.IGNORECASE,
)
_SECRET_KEY = re.compile(
    r"passw|passphrase|kennwort|secret|token|community|credential|(^|_)(pass|pwd?|key)(_|$)"
)


@dataclass(frozen=True)
class Options:
    format: str | None = None
    credential: str | None = None
    """A stored Credential for every BMC, in place of the logins in the files."""
    cluster: str | None = None
    maintenance: bool = False
    verify_tls: bool = True
    roles: Sequence[str] = ()
    renamed_labels: Mapping[str, str] = field(default_factory=dict[str, str])
    policy_name: str = "knative"
    encoding: str | None = None
    ca_file: str | None = None
    """A path on the workers, for every BMC that takes HTTPS."""
    ipmi: bool = False
    """Gives a BMC to servers that have only IPMI."""


@dataclass(frozen=True)
class Login:
    username: str = ""
    password: str = field(default="", repr=False)
    name: str = ""
    """What its source calls it, if anything."""

    @property
    def is_whole(self) -> bool:
        return bool(self.username) and not _NOT_A_PASSWORD.fullmatch(self.password)


@dataclass(frozen=True)
class Ipmi:
    """A server's IPMI interface, as written."""

    address: str
    port: str = ""
    cipher_suite: str = ""
    login: Login | None = None
    """If it is not the server's."""
    obstacle: str = ""
    """What it needs that the driver lacks."""


@dataclass
class Server:
    name: str
    place: str
    scope: str = ""
    """Where its name is unique: a site, or a namespace."""
    cluster: str = ""
    labels: dict[str, str | list[str]] = field(default_factory=dict[str, str | list[str]])
    resources: dict[str, int | None] = field(default_factory=dict[str, int | None])
    traits: list[str] = field(default_factory=list[str])
    capabilities: Document = field(default_factory=dict[str, object])
    macs: list[str] = field(default_factory=list[str])
    watts: int | None = None
    holds: list[str] = field(default_factory=list[str])
    """Why it must arrive in maintenance."""
    is_inactive: bool = False
    """If an active server has the same BMC, that one is kept."""
    address: str | None = None
    why_no_address: str = "its source gives no BMC address"
    bmc_settings: Document = field(default_factory=dict[str, object])
    login: Login = Login()
    hosts: list[str] = field(default_factory=list[str])
    """The host's own names and addresses, as written. The best comes first."""
    ipmi: Ipmi | None = None
    written_address: str = field(default="", repr=False)
    """Its BMC's, as written, even if that cannot be used."""

    def has_only_ipmi(self, ipmi: Ipmi) -> None:
        self.ipmi, self.why_no_address = ipmi, ONLY_IPMI

    def locate(self, written: str, read: Callable[[str], str]) -> None:
        self.written_address = written
        try:
            self.address = read(written) if written else None
        except OnlyIpmi:
            self.has_only_ipmi(Ipmi(written))
        except Unusable as error:
            self.why_no_address = str(error)


@dataclass
class Inventory:
    options: Options
    summary: Summary = field(default_factory=Summary)
    servers: list[Server] = field(default_factory=list[Server])
    definitions: list[Document] = field(default_factory=list[Document])
    """Manifests of every other kind, under their sources' names."""
    list_pages: dict[str, dict[str, bool]] = field(default_factory=dict[str, dict[str, bool]])
    """For each kind of Kubernetes List, by place: whether a page says that more follow."""


def is_secret(key: str) -> bool:
    """Whether a field of this name may hold a password, and so must not become a label."""
    return bool(_SECRET_KEY.search(snake_case(key)))


def without_blanks(fields: Mapping[str, object]) -> Document:
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}
