"""How to reach a BMC, what to boot, and what it says of its server."""

import re
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from .documents import as_mapping
from .fields import Line, Name, Reply, Strict, Text

IPMI_PORT = 623

_DEFAULT_PORTS = {"http": 80, "https": 443, "ipmi": IPMI_PORT}


class SystemKey(NamedTuple):
    """What makes two spellings of an address the same system."""

    origin: str
    path: str
    """Empty for "the only system of this BMC"."""

    def overlaps(self, other: "SystemKey") -> bool:
        return self.origin == other.origin and (
            self.path == other.path or not self.path or not other.path
        )


def system_key(address: str) -> SystemKey:
    url = urlsplit(address)
    default_port = url.port in (None, _DEFAULT_PORTS.get(url.scheme))
    origin = (url.hostname or "").rstrip(".") + ("" if default_port else f" {url.port}")
    path = re.sub("/+", "/", url.path).rstrip("/").lower()
    return SystemKey(
        origin, "" if path in ("/redfish", "/redfish/v1", "/redfish/v1/systems") else path
    )


class Bmc(Strict):
    address: Text
    credential: Name
    driver: Name = "redfish"
    auth: Literal["auto", "session", "basic"] = "auto"
    verify_tls: bool = True
    ca_file: Text | None = None
    fingerprint: Line | None = None
    ciphers: Text | None = None
    """An OpenSSL cipher list, for a BMC that offers only old ones."""
    media_boot_target: Line | None = None
    """The boot target that means virtual media, where the driver picks the wrong one."""
    cipher_suite: Literal[3, 17] | None = Field(default=None, exclude_if=lambda it: it is None)
    """For IPMI. Without it, 17 is tried and then 3."""
    boot_mode: Literal["uefi", "legacy"] | None = Field(
        default=None, exclude_if=lambda it: it is None
    )
    """For IPMI, whose boot override must name the firmware's mode. Without it, UEFI."""

    @model_validator(mode="before")
    @classmethod
    def _driver_of_address(cls, given: Any) -> Any:
        fields = as_mapping(given)
        is_ipmi = str(fields.get("address")).lower().startswith("ipmi://")
        return {"driver": "ipmi", **fields} if is_ipmi else given

    @field_validator("address")
    @classmethod
    def _address(cls, address: str) -> str:
        # No message repeats the address: it may hold a password.
        try:
            url = urlsplit(address)
            port = url.port
        except ValueError:
            raise ValueError("is not a valid URL") from None
        if "@" in address:
            raise ValueError("must not hold a user name or password: use a Credential")
        if not url.scheme or not url.hostname or port == 0 or re.search(r"\s", address):
            raise ValueError("must be a URL such as https://bmc1.example.com")
        if url.query or url.fragment or len(address) > 1000:
            raise ValueError("must have no query or fragment, and at most 1,000 characters")
        return address

    @field_validator("fingerprint")
    @classmethod
    def _fingerprint(cls, fingerprint: str | None) -> str | None:
        if fingerprint is None:
            return None
        digits = fingerprint.lower().removeprefix("sha256").replace(":", "").replace(" ", "")
        if not re.fullmatch("[0-9a-f]{64}", digits):
            raise ValueError("must be a SHA-256 fingerprint: 64 hexadecimal digits")
        return digits

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        scheme = urlsplit(self.address).scheme
        if self.driver == "redfish" and scheme not in ("http", "https"):
            raise ValueError("address must start with https:// or http://")
        if self.driver == "redfish" and (self.cipher_suite or self.boot_mode):
            raise ValueError("cipher_suite and boot_mode are for IPMI, not for Redfish")
        if self.ca_file and self.fingerprint:
            raise ValueError("give ca_file or fingerprint, not both")
        if (self.ca_file or self.fingerprint) and scheme == "http":
            raise ValueError("ca_file and fingerprint need an https:// address")
        if self.ca_file and not self.verify_tls:
            raise ValueError("ca_file has no effect with verify_tls: false")
        return self

    @property
    def system(self) -> SystemKey:
        return system_key(self.address)


class Boot(Strict):
    device: Literal["pxe", "disk", "cd"] | None = None
    image: Text | None = None
    always: bool = False
    profile: Name | None = Field(default=None, exclude_if=lambda it: it is None)
    """A BootProfile, which the server gets over the network."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.device, self.image, self.profile).count(None) != 2:
            raise ValueError("give either device or image, or a profile")
        if self.image is not None and not re.match(r"[A-Za-z][A-Za-z0-9+]*://[^/\s]", self.image):
            raise ValueError("image must be a URL that the BMC can fetch")
        return self

    @property
    def override(self) -> "Boot":
        """What the BMC is told. A driver knows nothing of profiles."""
        return Boot(device="pxe", always=self.always) if self.profile else self


class Hardware(Reply):
    """What inspection found. None is "the BMC does not say", which is not zero."""

    system_path: str
    manufacturer: str | None = None
    model: str | None = None
    serial: str | None = None
    cpu_sockets: int | None = None
    cpu_cores: int | None = None
    cpu_threads: int | None = None
    memory_mib: int | None = None
    disk_bytes: int | None = None
    disks: list[int] | None = None
    gpus: int | None = None
    macs: list[str] = []
    uuid: str | None = None

    def completed_from(self, earlier: "Hardware") -> Self:
        """Return a copy with each unknown figure as it was earlier, if that was the same server."""
        if self.serial and earlier.serial and self.serial != earlier.serial:
            return self
        known = {name: vars(earlier)[name] for name, value in self if value in (None, [])}
        return self.model_copy(update=known)

    def resources(self) -> dict[str, int]:
        found = {
            "cpu": self.cpu_threads,
            "memory_mb": self.memory_mib,
            "disk_gb": None if self.disk_bytes is None else self.disk_bytes // 10**9,
            "gpu": self.gpus,
        }
        return {name: amount for name, amount in found.items() if amount is not None}
