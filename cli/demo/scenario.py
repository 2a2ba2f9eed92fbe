"""The demo's fleet, and what the demo asks of it."""

from pathlib import Path
from typing import Any

from ...simulator.service import Simulator

NODES, RACKS, ZONES = 48, 12, 3
KEYS = ("rack", "feed", "zone")
REPLICAS = {"db": 5, "web": 9}
MAX_UNAVAILABLE = {"db": 1, "web": 3}
RACK_WATTS = 1500
ROLLED = "db"
"""The set that the demo reboots."""
SICK = "r1-n1"
"""It has a failed disk, and would otherwise be the first to be chosen."""

_BOOT_SECONDS = 0.7
_ONE_PER_RACK = {"kind": "AffinityGroup", "policy": "anti-affinity", "topology_key": "rack"}
_SET = {"kind": "MachineSet", "flavor": "server", "boot": {"device": "pxe"}}

LIMIT = {"kind": "PowerLimit", "name": "breaker", "topology_key": "rack", "max_watts": RACK_WATTS}
TOO_MUCH = [
    {**_ONE_PER_RACK, "name": "cache-apart"},
    {**_SET, "name": "cache", "replicas": RACKS + 1, "affinity_groups": ["cache-apart"]},
]


def fleet(folder: Path) -> Simulator:
    """Return servers that are off, each with a host and a draw of its own. One is sick."""
    simulator = Simulator(
        NODES,
        zones=ZONES,
        nodes_per_rack=NODES // RACKS,
        directory=folder,
        hosts=True,
        boot_seconds=_BOOT_SECONDS,
    )
    for bmc in simulator.bmcs.values():
        bmc.watts = 280 + bmc.number * 37 % 140
    simulator.bmcs[SICK].fail("disk2", message="Drive 2 in bay 1 has failed")
    return simulator


def machine_sets(simulator: Simulator) -> list[dict[str, Any]]:
    """Return the two sets. Their hosts are probed if they can listen, and otherwise report."""
    probe = {"port": simulator.host_port, "path": "/healthz", "period_seconds": 0.2}

    def machine_set(name: str, spread_key: str) -> dict[str, Any]:
        return {
            **_SET,
            "name": name,
            "replicas": REPLICAS[name],
            "spread": [{"topology_key": spread_key}],
            "ready": probe if simulator.hosts_listen else {"report": True},
            "disruption": {"max_unavailable": MAX_UNAVAILABLE[name]},
        }

    return [
        {"kind": "Flavor", "name": "server", "resources": {"cpu": 32}},
        {**_ONE_PER_RACK, "name": "db-apart"},
        {**machine_set("db", "feed"), "affinity_groups": ["db-apart"]},
        machine_set("web", "zone"),
    ]
