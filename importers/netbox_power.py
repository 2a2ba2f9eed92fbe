"""Follows power cables in NetBox. Its own traces stop at each PDU, so the hops are joined here."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from .netbox_api import Api, far_ends, id_of
from .records import Record

_ENDS = "connected_endpoints connected_endpoints_type connected_endpoints_reachable"
_PORT_FIELDS = f"device allocated_draw maximum_draw {_ENDS}"
_OUTLET_FIELDS = f"device power_port {_ENDS}"
_FEED_FIELDS = "name power_panel status phase voltage amperage max_utilization"


class Feed(NamedTuple):
    name: str
    """With its site and panel, since only there is its own name unique."""
    panel: str
    watts: int
    is_active: bool


class _Port(NamedTuple):
    id: int
    allocated_watts: int
    maximum_watts: int
    outlets: list[int]
    feeds: list[int]


class _Outlet(NamedTuple):
    device: int
    inlet: int
    """The id of the device's own port that feeds it, or 0 if NetBox does not say."""


@dataclass
class Supply:
    """Where a device's power comes from."""

    feeds: set[Feed] = field(default_factory=set[Feed])
    pdus: set[int] = field(default_factory=set[int])
    """Those that its own cords are plugged into, and so are redundant to each other."""
    doubts: list[str] = field(default_factory=list[str])


class Wiring:
    """The power cables of some devices, and of every other device that shares a PDU with them."""

    def __init__(self, api: Api, devices: Collection[int]):
        self._ports: defaultdict[int, list[_Port]] = defaultdict(list)
        self._outlets: dict[int, _Outlet] = {}
        self._pdus: set[int] = set()
        self._read_cables(api, set(devices))
        ports = [port for each in self._ports.values() for port in each]
        if missing := {each for port in ports for each in port.outlets} - self._outlets.keys():
            raise api.not_listed("power-outlets", min(missing))
        self._feeds = _read_feeds(api, (each for port in ports for each in port.feeds))

    @property
    def loads(self) -> set[int]:
        """The devices that use power. A PDU's own figure only sums those of its loads."""
        return self._ports.keys() - self._pdus

    def is_cabled(self, device: int) -> bool:
        return any(port.outlets or port.feeds for port in self._ports.get(device, ()))

    def watts(self, device: int) -> int | None:
        """Returns the device's whole draw, which one feed carries when the others fail."""
        ports = self._ports.get(device, [])
        maximums = sorted((port.maximum_watts for port in ports), reverse=True)
        # Of redundant power supplies, half can carry the device.
        capacity = sum(maximums[: (len(maximums) + 1) // 2])
        return sum(port.allocated_watts for port in ports) or capacity or None

    def supply(self, device: int) -> Supply:
        supply = Supply()
        cords = self._ports.get(device, [])
        supply.pdus = {self._outlets[each].device for cord in cords for each in cord.outlets}
        reached = [self._trace(cord, supply.doubts) for cord in cords]
        feeds = {feed for each in reached for feed in each}
        # With no active feed left it keeps the others, or it would leave their outage.
        supply.feeds = {each for each in feeds if each.is_active} or feeds
        if not feeds:
            supply.doubts.append("no power cable leads to a feed, so no feed's outage counts it")
        elif not all(reached):
            supply.doubts.append("a power port leads to no feed, and is not counted as a supply")
        if supply.feeds != feeds:
            supply.doubts.append("a feed is not active, and is not counted as a supply")
        return supply

    def _trace(self, cord: _Port, doubts: list[str]) -> set[Feed]:
        feeds: set[Feed] = set()
        seen, ahead = {cord.id}, [cord]  # Cables may form a loop.
        while ahead:
            port = ahead.pop()
            feeds.update(self._feeds[each] for each in port.feeds)
            for outlet in map(self._outlets.__getitem__, port.outlets):
                ports = self._ports.get(outlet.device, [])
                inlets = [each for each in ports if outlet.inlet in (0, each.id)]
                if len(inlets) > 1:
                    doubts.append("its outlet names no inlet, so all are taken to be redundant")
                ahead += (each for each in inlets if each.id not in seen)
                seen.update(each.id for each in inlets)
        return feeds

    def _read_cables(self, api: Api, devices: set[int]) -> None:
        """Reads outward in rounds: up to each PDU, and down again to its other loads."""
        wanted, might_feed = set(devices), set[int]()
        has_ports, has_outlets = set[int](), set[int]()
        while (wanted - has_ports) or (might_feed - has_outlets):
            ports = api.having("power-ports", _PORT_FIELDS, "device_id", wanted - has_ports)
            has_ports |= wanted
            for port in ports:
                self._ports[id_of(port, "device")].append(_port(port))
                self._pdus |= _devices(far_ends(port, "dcim.poweroutlet"))
            might_feed |= self._pdus
            unread = might_feed - has_outlets
            has_outlets |= unread
            for outlet in api.having("power-outlets", _OUTLET_FIELDS, "device_id", unread):
                device, inlet = id_of(outlet, "device"), id_of(outlet, "power_port")
                self._outlets[id_of(outlet)] = _Outlet(device, inlet)
                might_feed |= _devices(far_ends(outlet, "dcim.powerport")) - devices
            wanted |= might_feed


def _devices(ends: Iterable[Record]) -> set[int]:
    return {id_of(each, "device") for each in ends}


def _port(port: Record) -> _Port:
    return _Port(
        id_of(port),
        port.number("allocated_draw") or 0,
        port.number("maximum_draw") or 0,
        list(map(id_of, far_ends(port, "dcim.poweroutlet"))),
        list(map(id_of, far_ends(port, "dcim.powerfeed"))),
    )


def _read_feeds(api: Api, ids: Iterable[int]) -> dict[int, Feed]:
    records = api.by_id("power-feeds", _FEED_FIELDS, ids)
    panel_ids = (id_of(each, "power_panel") for each in records.values())
    panels = api.by_id("power-panels", "name site", panel_ids)
    feeds: dict[int, Feed] = {}
    for id, feed in records.items():
        panel = panels[id_of(feed, "power_panel")]
        path = f"{panel.child('site').text('name')}/{panel.text('name')}"
        is_active = feed.child("status").text("value") == "active"
        feeds[id] = Feed(f"{path}/{feed.text('name')}", path, _rating(feed), is_active)
    return feeds


def _rating(feed: Record) -> int:
    """Returns what NetBox calls a feed's available power, rounded down."""
    voltage = abs(volts) if isinstance(volts := feed.get("voltage"), int) else 0  # DC may be -48.
    amperage, percent = feed.number("amperage") or 0, feed.number("max_utilization") or 0
    thousandths = 1732 if feed.child("phase").text("value") == "three-phase" else 1000
    return voltage * amperage * percent * thousandths // 100_000
