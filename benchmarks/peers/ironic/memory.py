"""The memory of the smallest Ironic, one service on SQLite, at rest after a power action."""

import time

import psutil
from metering import Figure, memory_mib

from .. import expect
from .deployment import deployed

SCENARIOS = ("idle_memory",)
IDLE_SECONDS = 10


def measure(workload, prefix, folder, wanted):
    with workload.bmcs(1) as simulator, deployed(prefix, folder, sqlite=True) as ironic:
        service = psutil.Process(ironic.start().pid)
        (name,) = simulator.bmcs
        ironic.api.enrol(simulator)
        ironic.api.ask_power_on([name])
        ironic.api.await_state(name, power_state="power on")
        expect(simulator.bmcs[name].power == "On", "the server is not on")
        time.sleep(IDLE_SECONDS)
        processes = [service, *service.children(recursive=True)]
        notes = {
            "pss_mib": memory_mib([service.pid]),
            "rss_mib": sum(process.memory_info().rss for process in processes) / 2**20,
            "processes": len(processes),
        }
    yield "idle_memory", Figure(notes=notes)
