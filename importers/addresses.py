"""BMC addresses as other tools and people write them, as URLs."""

import ipaddress
import re
from urllib.parse import urlsplit

_METAL3_REDFISH = re.compile(
    r"(?:redfish(?:-virtualmedia|-uefihttp)?|(?:idrac|ilo5)-(?:redfish|virtualmedia))"
    r"(?:\+(https?))?"
)
_NOT_AN_ADDRESS = "its BMC address is not a host name, an IP address or a URL"
ONLY_IPMI = "its source gives only IPMI, not Redfish; --ipmi keeps it"
OTHER_ROOT = "its Redfish service is under another path than /redfish/v1, which is not supported"


class Unusable(Exception):
    """Why an address cannot be used. It never repeats the address, which may hold a password."""


class OnlyIpmi(Unusable):
    """The address is for IPMI, which is kept only on request."""

    def __init__(self) -> None:
        super().__init__(ONLY_IPMI)


def from_metal3(address: str) -> str:
    """Metal3's scheme names a driver, and having none means IPMI."""
    scheme, separator, rest = address.partition("://")
    scheme = scheme.lower() if separator else "ipmi"
    if scheme in ("ipmi", "libvirt"):
        raise OnlyIpmi
    if scheme in ("http", "https"):
        raise Unusable(f"Metal3 takes no {scheme}:// address; write redfish+{scheme}://")
    if not (match := _METAL3_REDFISH.fullmatch(scheme)):
        shown = scheme if re.fullmatch(r"[a-z0-9+-]{1,30}", scheme) else "its scheme"
        raise Unusable(f"{shown} is not Redfish")
    return _url(match[1] or "https", rest)


def from_text(address: str) -> str:
    """A URL, a Metal3 address, or a host (with a port or a prefix length) that takes HTTPS."""
    scheme, separator, rest = address.partition("://")
    if separator:
        is_web = scheme.lower() in ("http", "https")
        return _url(scheme.lower(), rest) if is_web else from_metal3(address)
    try:
        ip = ipaddress.ip_interface(address).ip
    except ValueError:
        return _url("https", address)
    return f"https://[{ip}]" if ip.version == 6 else f"https://{ip}"


def from_ipmi(address: str, port: str = "") -> str:
    """A host as `from_text` takes it, or an IPMI URL. `port` is for one that names none."""
    scheme, separator, rest = address.partition("://")
    if separator and scheme.lower() not in ("ipmi", "libvirt"):
        raise Unusable("its IPMI address is a URL of another kind")
    url = urlsplit(from_text(f"https://{rest}" if separator else address))
    return _url("ipmi", f"{url.netloc}:{port}" if port and not url.port else url.netloc)


def _url(scheme: str, rest: str) -> str:
    if "@" in rest:
        raise Unusable("its BMC address holds a login; take that out")
    try:
        url = urlsplit(f"{scheme}://{rest}")
        host, port = url.hostname or "", url.port
        if ":" in host or re.fullmatch(r"[0-9.]+(e[0-9]+)?", host):
            ipaddress.ip_address(host)
        elif not re.fullmatch(r"\w[\w.-]{0,252}", host):
            raise Unusable(_NOT_AN_ADDRESS)
    except ValueError:
        raise Unusable(_NOT_AN_ADDRESS) from None
    if port == 0 or re.search(r"\s", rest) or not rest.isprintable():
        raise Unusable(_NOT_AN_ADDRESS)
    # Any other path is the service's root, or a page copied from a browser.
    path = url.path.rstrip("/")
    names_a_system = re.search("/systems/.", path, re.IGNORECASE)
    # Without its prefix, the address of a BMC behind a proxy would lead to another BMC.
    if not names_a_system and re.search("[^/]/+redfish(/|$)", path, re.IGNORECASE):
        raise Unusable(OTHER_ROOT)
    return f"{scheme}://{url.netloc.lower()}{path if names_a_system else ''}"
