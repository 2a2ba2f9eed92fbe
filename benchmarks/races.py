"""Which of our figures is set against which of a peer's, and the lead that we aim for."""

from typing import NamedTuple

from metering import Figure

PEER_NAMES = {"nova": "Nova", "kube": "kube-scheduler", "ironic": "Ironic"}


class Race(NamedTuple):
    title: str
    unit: str
    """`time`, `rate` or `memory`."""
    peer: str
    target: float | None
    ours: Figure
    theirs: Figure | None
    stock: Figure | None
    """Ironic as it ships, where `theirs` is with its key hash cached."""

    @property
    def lead(self):
        """How many times less time, or memory, one operation takes us."""
        return self.theirs and self._cost(self.theirs) / self._cost(self.ours)

    def _cost(self, figure):
        return figure.notes["pss_mib"] if self.unit == "memory" else figure.seconds / figure.count


def races(workload, figures):
    nodes, servers = f"{workload.nodes:,}", f"{workload.power_nodes:,}"
    for key, title, unit, peer, target in (
        ("plan", "Plan one machine, in process", "time", "nova", 250),
        ("allocate", "Single allocations through the API", "rate", "ironic", 20),
        ("spread", f"Place {nodes} machines across zones", "rate", "kube", 20),
        ("enrol", f"Enrol {nodes} nodes", "rate", "ironic", 100),
        ("power", f"Power on {servers} nodes", "time", "ironic", 6),
        ("audit", f"Power audit of {servers} nodes", "time", "ironic", 20),
        ("audit_cold", "The same audit, cold", "time", "ironic", None),
        ("takeover", "Take over after kill -9", "time", "ironic", 12),
        ("idle_memory", "Idle memory, embedded", "memory", "ironic", 2),
    ):
        if ours := figures["rackspread"].get(key):
            theirs = figures[peer].get(key) or figures[peer].get(f"{key}_cached")
            stock = figures[peer].get(f"{key}_stock")
            yield Race(title, unit, PEER_NAMES[peer], target, ours, theirs, stock)
