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
    is_cached: bool
    """Whether `theirs` is Ironic with its key hash cached."""
    stock: Figure | None

    @property
    def lead(self):
        """How many times less time, or memory, one operation takes us."""
        ours, theirs = self.ours, self.theirs
        if theirs and self.unit == "memory":
            # Each way of counting shared pages favours one side, so we take the worse for us.
            return min(theirs.notes[kind] / ours.notes[kind] for kind in ("rss_mib", "pss_mib"))
        return theirs and (theirs.seconds / theirs.count) / (ours.seconds / ours.count)


def races(workload, figures):
    nodes, servers = f"{workload.nodes:,}", f"{workload.power_nodes:,}"
    for key, title, unit, peer, target in (
        ("plan", "Plan one machine, in process", "time", "nova", 250),
        ("allocate", "Single allocations through the API", "rate", "ironic", 20),
        ("spread", f"Place {nodes} machines across zones", "rate", "kube", 20),
        ("enrol", f"Enrol {nodes} nodes", "rate", "ironic", 100),
        ("power", f"Power on {servers} nodes", "time", "ironic", 10),
        ("audit", f"Power audit of {servers} nodes", "time", "ironic", 20),
        ("audit_cold", "The same audit, cold", "time", "ironic", None),
        ("takeover", "Take over after kill -9", "time", "ironic", 12),
        ("idle_memory", "Idle memory, embedded", "memory", "ironic", 2),
    ):
        if ours := figures["rackspread"].get(key):
            cached, stock = (figures[peer].get(f"{key}_{build}") for build in ("cached", "stock"))
            theirs = cached or figures[peer].get(key)
            yield Race(title, unit, PEER_NAMES[peer], target, ours, theirs, bool(cached), stock)
