"""Decides which node a booting host is. A wrong guess would wipe a server, so doubt means none."""

import re
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from ...config.logs import get_logger
from ...models.manifests import normal_mac
from ...store import node_identities
from ...store.db.transaction import Tx
from ...store.node_identities import Identity
from .. import lookup

log = get_logger(__name__)

# What firmware reports when its maker has filled nothing in.
_NO_SERIAL = re.compile(
    r"0*|0?1234567890?|none|n/?a|unknown|default string|not (specified|available|applicable)"
    r"|to be filled by o\.e\.m\.|(system|chassis) serial number"
)
_NO_UUID = {UUID(int=0), UUID(int=2**128 - 1), UUID("03000200-0400-0500-0006-000700080009")}


class Host(NamedTuple):
    """What a host says of itself, as it came."""

    mac: str
    serial: str
    uuid: str


def node_of(tx: Tx, host: Host) -> str | None:
    """Return the one node that agrees with each of the host's names that any node has."""
    mac, serial, uuids = _mac(host.mac), _serial(host.serial), _uuids(host.uuid)
    found = node_identities.matching_any(tx, mac, serial, uuids)
    by_mac = {each.node for each in found if mac in each.macs}
    by_uuid = {each.node for each in found if each.uuid in uuids}
    # The hosts of one chassis can share a serial number. Their UUIDs tell them apart, or else MACs.
    by_serial = {
        each.node
        for each in found
        if serial and each.serial == serial
        if not _is_another(each, mac, uuids)
    }
    matches = [names for names in (by_mac, by_uuid, by_serial) if names]
    if not matches:
        log.info("an unknown host asked what to boot", mac=mac, serial=serial)
        return None
    if len(agreed := matches[0].intersection(*matches)) == 1:
        return agreed.pop()
    names = lookup.listed([each.node for each in found])
    log.warning("a booting host could be several nodes", mac=mac, serial=serial, nodes=names)
    return None


def _is_another(node: Identity, mac: str | None, uuids: set[str]) -> bool:
    if node.uuid:
        return bool(uuids) and node.uuid not in uuids
    return bool(mac and node.macs) and mac not in node.macs


def _mac(text: str) -> str | None:
    with suppress(ValueError):
        return normal_mac(text)
    return None


def _serial(text: str) -> str | None:
    serial = text.strip().lower()
    is_sound = serial.isprintable() and len(serial) <= 253
    return serial if is_sound and not _NO_SERIAL.fullmatch(serial) else None


def _uuids(text: str) -> set[str]:
    """Return both byte orders of a UUID, since firmware and BMCs disagree on them."""
    with suppress(ValueError):
        both = {given := UUID(text), UUID(bytes=given.bytes_le)}
        if both.isdisjoint(_NO_UUID):
            return set(map(str, both))
    return set()
