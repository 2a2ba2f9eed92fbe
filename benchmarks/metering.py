"""Wall time, CPU and memory of trees of processes."""

import contextlib
import time
from dataclasses import dataclass, field

import psutil


@dataclass
class Figure:
    """One measurement of `count` operations."""

    count: int = 1
    seconds: float = 0
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    """By role: `product`, `database`, `broker`."""
    notes: dict = field(default_factory=dict)


def median(figures):
    """The round of median time, which notes how long each took."""
    middle = sorted(figures, key=lambda figure: figure.seconds)[len(figures) // 2]
    middle.notes["rounds_seconds"] = [round(figure.seconds, 4) for figure in figures]
    return middle


@contextlib.contextmanager
def timing(count, **roles):
    """Measure a block. Each role is a list of process ids, and includes their descendants."""
    figure = Figure(count)
    before = {role: cpu_seconds(pids) for role, pids in roles.items()}
    start = time.perf_counter()
    yield figure
    figure.seconds = time.perf_counter() - start
    figure.cpu_seconds = {role: cpu_seconds(pids) - before[role] for role, pids in roles.items()}


def cpu_seconds(pids):
    # The third and fourth times are those of children that have ended.
    return sum(_each(pids, lambda process: sum(process.cpu_times()[:4])))


def memory_mib(pids):
    """Proportional set size: a page that n processes share counts 1/n for each."""
    return sum(_each(pids, lambda process: process.memory_full_info().pss)) / 2**20


def _each(pids, read):
    for pid in pids:
        root = psutil.Process(pid)
        for member in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                yield read(member)
