"""Wall time, CPU and memory of trees of processes."""

import contextlib
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from support.waiting import wait_for

IDLE_SECONDS = 10


@dataclass
class Figure:
    """One measurement of `count` operations."""

    count: int = 1
    seconds: float = 0
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    """By role: `product`, `database`, `broker`."""
    notes: dict = field(default_factory=dict)


def expect(condition, otherwise):
    """Work whose outcome is wrong gives no figure."""
    if not condition:
        raise RuntimeError(otherwise)


def median(figures):
    """The round of median time, which notes how long each took."""
    middle = sorted(figures, key=lambda figure: figure.seconds)[len(figures) // 2]
    middle.notes["rounds_seconds"] = [round(figure.seconds, 4) for figure in figures]
    return middle


@contextlib.contextmanager
def timing(count, *, settle=False, **roles):
    """Measure a block. Each role is a list of process ids, and includes their descendants.

    With `settle`, the CPU includes what they go on doing after it, such as publishing events.
    """
    figure = Figure(count)
    before = {role: cpu_seconds(pids) for role, pids in roles.items()}
    start = time.perf_counter()
    yield figure
    figure.seconds = time.perf_counter() - start
    if settle:
        await_quiet(roles)
    figure.cpu_seconds = {role: cpu_seconds(pids) - before[role] for role, pids in roles.items()}


def await_quiet(roles):
    """So that what is left of earlier work is not charged to the next."""
    pids = [pid for role in roles.values() for pid in role]

    def is_quiet():
        before = cpu_seconds(pids)
        time.sleep(0.5)
        return cpu_seconds(pids) - before < 0.1

    wait_for(is_quiet, "the processes to go quiet", 300)


def cpu_seconds(pids):
    # The third and fourth times are those of children that have ended.
    return sum(_each(pids, lambda process: sum(process.cpu_times()[:4])))


def at_rest(pid):
    """Memory after a pause. PSS counts a page that n processes share as 1/n for each."""
    time.sleep(IDLE_SECONDS)
    found = list(_each([pid], psutil.Process.memory_full_info))
    notes = {
        f"{kind}_mib": sum(getattr(each, kind) for each in found) / 2**20 for kind in ("pss", "rss")
    }
    return Figure(notes={**notes, "processes": len(found)})


def peak_mib(pid):
    """The most that a process has ever had resident."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) / 1024


def memory_growth(site):
    """Gives a function for the most that any worker's peak memory has grown since now."""
    before = {worker: peak_mib(worker.popen.pid) for worker in site.workers}
    return lambda: max(peak_mib(worker.popen.pid) - mib for worker, mib in before.items())


def _each(pids, read):
    for pid in pids:
        root = psutil.Process(pid)
        for member in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                yield read(member)
