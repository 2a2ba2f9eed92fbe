"""The memory of the smallest Ironic, one service on SQLite, at rest after a power action."""

from metering import at_rest, expect

from .deployment import deployed

SCENARIOS = ("idle_memory",)


def measure(workload, prefix, folder, wanted):
    with workload.bmcs(1) as simulator, deployed(prefix, folder, sqlite=True) as ironic:
        service = ironic.start()
        (name,) = simulator.bmcs
        ironic.api.enrol(simulator)
        ironic.api.ask_power_on([name])
        ironic.api.await_state(name, power_state="power on")
        expect(simulator.bmcs[name].power == "On", "the server is not on")
        yield "idle_memory", at_rest(service.pid)
