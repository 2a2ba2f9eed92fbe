"""The fleet and the BMCs that both sides of each comparison get."""

from dataclasses import dataclass

from rackspread.simulator.service import Simulator

ZONES = 5
NODES_PER_RACK = 20


@dataclass(frozen=True)
class Workload:
    nodes: int = 1000
    allocations: int = 200
    power_nodes: int = 200
    latency_seconds: float = 0.2
    fleet_sizes: tuple[int, ...] = (1_000, 10_000, 100_000)
    audited_nodes: int = 10_000
    pending_sets: int = 5000
    jobs: int = 800
    """In the stream that locality is judged on."""
    hspace_nodes: int = 50
    start_seconds: float = 30
    """How long the servers of a crowd take to come on."""
    rounds: int = 3
    """How often a short measurement is repeated. The median is reported."""

    def bmcs(self, count=None, **options):
        """Servers that are off, each with a TLS origin of its own."""
        options = {"latency_seconds": self.latency_seconds, **options}
        return Simulator(
            count or self.power_nodes, zones=ZONES, nodes_per_rack=NODES_PER_RACK, **options
        )


QUICK = Workload(
    nodes=100,
    allocations=10,
    power_nodes=10,
    latency_seconds=0.02,
    fleet_sizes=(100, 1000),
    audited_nodes=100,
    pending_sets=30,
    jobs=20,
    hspace_nodes=4,
    start_seconds=1,
    rounds=1,
)
"""Shows that the benchmarks run. Its figures mean nothing."""


def labels(index):
    rack = index // NODES_PER_RACK
    return {"zone": f"z{rack % ZONES}", "rack": f"r{rack}"}
