"""Imports from a running NetBox: its devices, and what their cables lead to."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, islice

from ..models.errors import Invalid
from . import netbox, netbox_filters
from .formats import Imported, check_options, manifests_of
from .inventory import Inventory, Options, Server
from .netbox_api import Api, Query, Rejected, far_ends, id_of
from .netbox_power import Feed, Wiring
from .records import Record
from .summary import LEFT_OUT, NOTES

_KIND_FIELDS = "name site role device_type platform cluster custom_fields"
_DEVICE_FIELDS = (
    f"{_KIND_FIELDS} location rack position parent_device status tenant serial asset_tag "
    "oob_ip primary_ip tags"
)
_INTERFACE_FIELDS = (
    "device name enabled mgmt_only "
    "connected_endpoints connected_endpoints_type connected_endpoints_reachable"
)
_BMC_PORT = re.compile(r"(bmc|ipmi|i?drac|ilo|xcc|imm|cimc|irmc|oob)(?![a-z])", re.IGNORECASE)
_RESERVE_STEP_WATTS = 100
"""Feeds with about the same other load share a PowerLimit."""


def import_netbox(
    url: str,
    token: str,
    options: Options | None = None,
    *,
    filters: Query = (),
    ca_file: str | None = None,
) -> Imported:
    """Reads the devices that pass NetBox's `filters`. Raises Invalid, or ReadFailed."""
    inventory = Inventory(options or Options())
    check_options(inventory.options)
    netbox_filters.check_form(filters)
    with Api(url, token, ca_file) as api:
        if api.is_exposed:
            inventory.summary.add(NOTES, "The token was sent unencrypted. Use an https:// URL.")
        devices = _read_devices(api, filters)
        servers = netbox.add_devices(devices, inventory)
        for each in devices:
            if server := servers.get(id_of(each)):
                server.is_inactive = each.child("status").text("value") != "active"
        reading = _Reading(api, inventory, devices, servers)
        reading.add_regions()
        reading.add_power()
        reading.add_switches()
    return manifests_of(inventory, ["netbox"], api.url)


def _read_devices(api: Api, filters: Query) -> list[Record]:
    devices = api.each("devices", _DEVICE_FIELDS, filters)
    try:
        first = list(islice(devices, 1))
    except Rejected as error:
        raise Invalid(f"--filter: {error}") if filters else error from None
    if not first:
        raise Invalid(f"{api.url}: no device {'passes --filter' if filters else 'is listed'}")
    netbox_filters.check_known(api, filters, id_of(first[0]))
    return [*first, *devices]


class _Reading:
    """Adds to the servers what the list of devices lacks. No filter applies to any of that."""

    def __init__(
        self, api: Api, inventory: Inventory, devices: Iterable[Record], servers: dict[int, Server]
    ):
        self._api = api
        self._inventory = inventory
        self._devices = {id_of(each): each for each in devices}
        self._servers = servers
        parents = {id: id_of(self._devices[id], "parent_device") for id in servers}
        self._chassis = {id: parent for id, parent in parents.items() if parent}
        self._cabled = servers.keys() | self._chassis.values()

    def add_regions(self) -> None:
        ids = {id: id_of(self._devices[id], "site") for id in self._servers}
        sites = self._api.by_id("sites", "region", ids.values())
        for id, server in self._servers.items():
            region = sites[ids[id]].child("region").text("name")
            server.labels["region"] = server.labels["region"] or region

    def add_power(self) -> None:
        wiring = Wiring(self._api, self._cabled)
        supplies = {
            id: wiring.supply(id if wiring.is_cabled(id) else self._chassis.get(id, id))
            for id in self._servers
        }
        pdus = self._names({pdu for each in supplies.values() for pdu in each.pdus})
        self._add_watts(wiring)
        for id, server in self._servers.items():
            supply = supplies[id]
            self._label(server, "feed", (each.name for each in supply.feeds))
            self._label(server, "power_panel", (each.panel for each in supply.feeds))
            self._label(server, "pdu", map(pdus.__getitem__, supply.pdus))
            if supply.feeds and not (server.watts or wiring.watts(id)):
                self._note("no power port gives a draw, so it counts as 0 W", server.name)
            for doubt in supply.doubts:
                self._note(doubt, server.name)
        on_feed: defaultdict[Feed, list[Server]] = defaultdict(list)
        for id, supply in supplies.items():
            for feed in supply.feeds:
                on_feed[feed].append(self._servers[id])
        self._add_limits(on_feed, self._other_loads(wiring))

    def add_switches(self) -> None:
        peers: defaultdict[int, set[int]] = defaultdict(set)
        for each in self._api.having("interfaces", _INTERFACE_FIELDS, "device_id", self._cabled):
            is_for_bmc = each.flag("mgmt_only") or _BMC_PORT.match(each.text("name"))
            if each.flag("enabled") and not is_for_bmc:
                ends = far_ends(each, "dcim.interface")
                peers[id_of(each, "device")].update(id_of(end, "device") for end in ends)
        names = self._names(set(chain(*peers.values())) - self._cabled)
        switches = {id for id in names if not netbox.is_server_device(self._devices[id])}
        for id, server in self._servers.items():
            found = peers[id] & switches or peers[self._chassis.get(id, id)] & switches
            self._label(server, "switch", map(names.__getitem__, found))

    def _add_watts(self, wiring: Wiring) -> None:
        """A chassis's draw is shared among all its blades, whether they are imported or not."""
        fields, parents = f"{_KIND_FIELDS} parent_device", self._chassis.values()
        children = self._api.having("devices", fields, "parent_device_id", parents)
        roles = self._inventory.options.roles
        blades = Counter(
            id_of(each, "parent_device")
            for each in children
            if id_of(each) in self._servers
            or netbox.is_server_device(each)
            or netbox.is_server_device(each, roles)
        )
        for id, server in self._servers.items():
            server.watts = wiring.watts(id)
        for id, chassis in self._chassis.items():
            blade = self._servers[id]
            if not blade.watts and (whole := wiring.watts(chassis)):
                blade.watts = math.ceil(whole / max(blades[chassis], 1))
            if (parent := self._servers.get(chassis)) and parent.watts:
                parent.watts = max(parent.watts - (blade.watts or 0), 0) or None

    def _other_loads(self, wiring: Wiring) -> Counter[Feed]:
        """Returns the watts on each feed that no imported server accounts for."""
        draws = Counter({id: wiring.watts(id) or 0 for id in wiring.loads - self._servers.keys()})
        for blade, chassis in self._chassis.items():
            draws[chassis] -= self._servers[blade].watts or 0
        loads = Counter[Feed]()
        for id, watts in (+draws).items():
            loads.update(dict.fromkeys(wiring.supply(id).feeds, watts))
        return loads

    def _add_limits(self, on_feed: Mapping[Feed, list[Server]], others: Counter[Feed]) -> None:
        """A PowerLimit has one figure for all its domains, so each lower figure gets a label."""
        by_watts: defaultdict[int, list[Feed]] = defaultdict(list)
        for feed, servers in sorted(on_feed.items()):
            reserve = math.ceil(others[feed] / _RESERVE_STEP_WATTS) * _RESERVE_STEP_WATTS
            by_watts[watts := max(feed.watts - reserve, 0)].append(feed)
            if sum(each.watts or 0 for each in servers) > watts:
                self._note("cannot carry all its servers, so some will not be started", feed.name)
        for watts, feeds in sorted(by_watts.items(), reverse=True):
            name, key = "netbox-feeds", "feed"
            if watts < max(by_watts):
                name, key = f"{name}-{watts}w", f"{key}_{watts}w"
                for feed in feeds:
                    for server in on_feed[feed]:
                        server.labels[key] = [*server.labels.get(key, ()), feed.name]
            key = self._inventory.options.renamed_labels.get(key, key)
            self._inventory.definitions.append(
                {"kind": "PowerLimit", "name": name, "topology_key": key, "max_watts": watts}
            )

    def _names(self, ids: Collection[int]) -> dict[int, str]:
        """Returns a label's value for each device. Only within a site and tenant is one unique."""
        self._devices |= self._api.by_id("devices", _KIND_FIELDS, set(ids) - self._devices.keys())
        names = {id: netbox.device_path(self._devices[id]) for id in ids}
        uses = Counter(names.values())
        return {id: name if uses[name] == 1 else f"{name} #{id}" for id, name in names.items()}

    def _label(self, server: Server, key: str, values: Iterable[str]) -> None:
        if not (found := sorted(set(values))):
            return
        if server.labels.get(key):
            reason = "the cables give this label instead"
            self._inventory.summary.add(LEFT_OUT, reason, f"custom_fields.{key}")
        server.labels[key] = found

    def _note(self, reason: str, subject: str) -> None:
        self._inventory.summary.add(NOTES, reason, subject)
