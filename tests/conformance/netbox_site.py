"""Invented sites, entered in a real NetBox through its API.

DC One is in good order, and its BMCs are the simulator's. DC Two has odd cabling, and no test
applies it, so its one OOB IP is never contacted.
"""

from collections import Counter

from support.netbox import BMCS

_TYPES = {
    "Server": ("R650", None),
    "Blade": ("B200", "child"),
    "Chassis": ("C7", "parent"),
    "PDU": ("P24", None),
    "Switch": ("S48", None),
    "Patch panel": ("PP24", None),
}


class Sites:
    def __init__(self, http, fleet):
        self._http = http
        self._fleet = fleet
        self._devices = {}
        self._inlets = {}
        self._cords = {}
        self._ports = Counter()

    def enter(self):
        maker = self._named("manufacturers", "Acme")
        self._kinds = {
            role: {
                "role": self._named("device-roles", role),
                "device_type": self._add(
                    "device-types",
                    manufacturer=maker,
                    model=model,
                    slug=model.lower(),
                    subdevice_role=nesting,
                    u_height=int(nesting != "child"),
                ),
            }
            for role, (model, nesting) in _TYPES.items()
        }
        self._add(
            "../extras/custom-fields", name="bmc_url", type="text", object_types=["dcim.device"]
        )
        self._dc_one()
        self._dc_two()

    def move_rename_and_remove(self):
        self._send("PATCH", f"devices/{self._devices['web-2']}", {"rack": self._racks["R02"]})
        for (port, cable), side in zip(self._cords["web-2"], "ab", strict=True):
            self._send("DELETE", f"cables/{cable}")
            self._plug(port, f"pdu-r02-{side}")
        self._send("PATCH", f"devices/{self._devices['web-1']}", {"name": "api-1"})
        self.remove("web-3")

    def remove(self, name):
        self._send("DELETE", f"devices/{self._devices[name]}")

    def _dc_one(self):
        site = self._named("sites", "DC One", region=self._named("regions", "North"))
        hall = {"site": site, "location": self._named("locations", "Hall A", site=site)}
        panels = {side: self._add("power-panels", site=site, name=side.upper()) for side in "ab"}
        self._racks = {
            name: self._add("racks", name=name, **hall) for name in ("R01", "R02", "R03")
        }
        at = {name: {**hall, "rack": rack} for name, rack in self._racks.items()}
        pdus = {rack: [f"pdu-{rack.lower()}-{side}" for side in "ab"] for rack in at}
        for rack in at:
            rating = {"voltage": 400, "phase": "three-phase"} if rack == "R03" else {}
            for pdu, panel in zip(pdus[rack], panels.values(), strict=True):
                self._pdu(pdu, at[rack], self._feed(panel, rack, **rating))
        for name in ("leaf-1", "leaf-2", "oob-1"):
            self._device(name, "Switch", at["R01"])
        self._power("leaf-1", pdus["R01"], allocated_draw=60)

        for name, rack in zip(BMCS, ("R01", "R01", "R02", "R02", "R03"), strict=True):
            bmc = {"bmc_url": self._fleet.bmcs[BMCS[name]].origin}
            self._device(name, "Server", at[rack], custom_fields=bmc, serial=name.upper())
            if name == "gpu-1":
                self._power(name, pdus[rack] * 2, maximum_draw=1600)
            else:
                self._power(name, pdus[rack], allocated_draw=400, maximum_draw=1100)
        self._device("chassis-1", "Chassis", at["R03"])
        self._power("chassis-1", pdus["R03"], allocated_draw=500)
        for name in ("blade-1", "blade-2"):
            blade = self._device(name, "Blade", at["R03"])
            chassis = self._devices["chassis-1"]
            self._add("device-bays", device=chassis, name=name, installed_device=blade)
        self._network(at["R01"])

    def _network(self, place):
        for name in (*BMCS, "chassis-1"):
            self._cable(port := self._interface(name, "eth0"), self._interface("leaf-1"))
            if name == "web-1":
                self._address(name, "primary_ip4", port, "127.0.2.1/8", dns_name="web-1.localhost")
            elif name == "db-1":
                self._address(name, "primary_ip4", port, "127.0.2.2/8")
        self._cable(self._interface("web-2", "eth1"), self._interface("leaf-2"))
        self._cable(self._interface("gpu-1", "eth1", enabled=False), self._interface("leaf-2"))
        self._cable(self._interface("web-3", "eth1"), self._interface("db-1", "eth1"))
        self._cable(self._interface("web-1", "mgmt", mgmt_only=True), self._interface("oob-1"))
        self._cable(self._interface("web-2", "iDRAC"), self._interface("oob-1"))
        panel = {"device": self._device("patch-1", "Patch panel", place), "type": "8p8c"}
        rear = self._add("rear-ports", name="rear", **panel)
        through = [{"position": 1, "rear_port": rear, "rear_port_position": 1}]
        front = self._add("front-ports", name="front", rear_ports=through, **panel)
        self._cable(self._interface("web-1", "eth1"), ("frontport", front))
        self._cable(("rearport", rear), self._interface("leaf-2"))

    def _dc_two(self):
        site = self._named("sites", "DC Two")
        at = {"site": site, "rack": self._add("racks", name="R01", site=site)}
        panel = self._add("power-panels", site=site, name="A")
        self._pdu("main", at, self._feed(panel, "F1"))
        self._pdu("dead", at, self._feed(panel, "F2", status="offline"))
        self._pdu("strip", at, self._outlet("main"))
        self._pdu("loop-a", at, None)
        self._pdu("loop-b", at, self._outlet("loop-a"))
        self._plug(self._inlets["loop-a"], "loop-b")
        self._device("ats", "PDU", at)
        self._power("ats", ["main", self._feed(panel, "F3")])
        direct = self._feed(panel, "F4", supply="dc", voltage=-48, amperage=10, max_utilization=100)
        for name, sources in {
            "half-1": ["main", None],
            "planned-1": ["main", "strip"],
            "chained-1": ["strip"],
            "looped-1": ["loop-a"],
            "offline-1": ["main", "dead"],
            "dark-1": ["dead"],
            "direct-1": [direct],
            "switched-1": ["ats"],
        }.items():
            self._device(name, "Server", at)
            self._power(name, sources, allocated_draw=500 if name == "direct-1" else 100)
        self._send("PATCH", f"cables/{self._cords['planned-1'][1][1]}", {"status": "planned"})
        self._device("spare-1", "Server", at, status="inventory")
        self._address("spare-1", "oob_ip", self._interface("spare-1", "bmc"), "127.0.3.1/8")
        self._device("lamp-1", "Patch panel", at)
        self._power("lamp-1", ["strip"], allocated_draw=30)

    def _device(self, name, role, place, **fields):
        self._devices[name] = self._add(
            "devices", name=name, **self._kinds[role], **place, **fields
        )
        return self._devices[name]

    def _feed(self, panel, name, **fields):
        rating = {"voltage": 230, "amperage": 16, "max_utilization": 80, **fields}
        return "powerfeed", self._add("power-feeds", power_panel=panel, name=name, **rating)

    def _pdu(self, name, place, source):
        device = self._device(name, "PDU", place)
        self._inlets[name] = self._add("power-ports", device=device, name="in", maximum_draw=3680)
        if source:
            self._cable(("powerport", self._inlets[name]), source)

    def _power(self, name, sources, **draw):
        """Gives the device a port for each source: a PDU's name, a feed, or None."""
        for number, source in enumerate(sources, 1):
            port = self._add("power-ports", device=self._devices[name], name=f"PS{number}", **draw)
            self._cords.setdefault(name, []).append((port, source and self._plug(port, source)))

    def _plug(self, port, source):
        end = self._outlet(source) if isinstance(source, str) else source
        return self._cable(("powerport", port), end)

    def _outlet(self, pdu):
        outlet = {"device": self._devices[pdu], "power_port": self._inlets.get(pdu)}
        return "poweroutlet", self._add("power-outlets", name=self._next_port(pdu), **outlet)

    def _interface(self, device, name=None, **fields):
        fields |= {"device": self._devices[device], "name": name or self._next_port(device)}
        return "interface", self._add("interfaces", type="1000base-t", **fields)

    def _next_port(self, device):
        self._ports[device] += 1
        return str(self._ports[device])

    def _address(self, device, use, interface, address, **fields):
        fields |= {"assigned_object_type": "dcim.interface", "assigned_object_id": interface[1]}
        made = self._add("../ipam/ip-addresses", address=address, **fields)
        self._send("PATCH", f"devices/{self._devices[device]}", {use: made})

    def _cable(self, *ends):
        a, b = ([{"object_type": f"dcim.{kind}", "object_id": id}] for kind, id in ends)
        return self._add("cables", status="connected", a_terminations=a, b_terminations=b)

    def _named(self, collection, name, **fields):
        return self._add(collection, name=name, slug=name.lower().replace(" ", "-"), **fields)

    def _add(self, collection, **fields):
        return self._send("POST", collection, fields).json()["id"]

    def _send(self, method, path, body=None):
        response = self._http.request(method, f"/api/dcim/{path}/", json=body)
        assert response.is_success, f"{method} {path} {body}: {response.text[:2000]}"
        return response
