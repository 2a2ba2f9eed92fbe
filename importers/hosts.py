"""Chooses a Node's `host` among the names and addresses that its source gives."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_interface
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from ..models.fields import Host
from .inventory import Server
from .summary import LEFT_OUT, Summary

_HOST = TypeAdapter[str](Host)
_PLACEHOLDER = re.compile(r"localhost(\..*)?|dhcp|auto|static|dynamic|unknown|unassigned")


def bmc_hosts(servers: Iterable[Server]) -> set[str]:
    """Return the host of every BMC, also of those that the import leaves out."""
    addresses = (
        address
        for each in servers
        for address in (each.address, each.written_address, each.ipmi and each.ipmi.address)
    )
    return {_compared(_host_in(each)) for each in addresses if each}


def host_of(server: Server, bmcs: Collection[str], summary: Summary) -> str | None:
    """Return the first of a server's hosts that is valid, and report any that came before it."""
    found = [_valid(each) for each in server.hosts if each]
    if any(each and _compared(each) in bmcs for each in found):
        # Its other names may well be the BMC's too.
        summary.add(LEFT_OUT, "has no host, since the source gives a BMC's address", server.name)
        return None
    if found and found[0] is None:
        summary.add(LEFT_OUT, "a host that is not one usable name or IP address", server.name)
    return next(filter(None, found), None)


def _valid(written: str) -> str | None:
    with suppress(ValueError):
        address = ip_interface(written).ip  # Without a prefix length.
        if address.is_unspecified or address.is_link_local or address.is_multicast:
            return None
        written = str(address)
    try:
        return None if _PLACEHOLDER.fullmatch(written.lower()) else _HOST.validate_python(written)
    except ValidationError:
        return None


def _host_in(address: str) -> str:
    with suppress(ValueError):
        return str(ip_interface(address).ip)
    with suppress(ValueError):
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    return ""


def _compared(host: str) -> str:
    try:
        return str(ip_address(host))
    except ValueError:
        return host.lower().removesuffix(".")
