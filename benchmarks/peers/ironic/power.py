"""Power-sync sweeps and power actions, as Ironic ships and with its key hash cached.

Ironic cannot be asked for a sweep. So it tries one every second, and the nodes are in maintenance,
which a sweep skips and a power action ignores, except when a sweep is wanted.
"""

import os
import re

from metering import expect
from support.processes import end
from support.waiting import wait_for

from .deployment import deployed

SCENARIOS = ("audit_cold_cached", "audit_cached", "audit_stock", "power_cached", "power_stock")
MOST_SECONDS = 1200
STOCK_ACTIONS_IN_FLIGHT = 8 * (os.cpu_count() or 1)
"""Enough to keep each core hashing. With all at once, actions would outlast Ironic's time-outs."""

_COLD = "for each BMC a login, the discovery of its service, and one key hash"
_SWEEP_END = re.compile(r"Completed power state sync .* with (\d+) workers in ([\d.]+) seconds")
_SWEEPING = {
    "conductor": {"sync_power_state_interval": 1},
    # The end of a sweep is only logged at DEBUG.
    "DEFAULT": {"default_log_levels": "sqlalchemy=WARN,ironic.conductor.manager=DEBUG"},
}


def measure(workload, prefix, folder, wanted):
    with workload.bmcs() as simulator, deployed(prefix, folder) as ironic:
        _enrol_and_stop(ironic, simulator)
        fleet = _Fleet(ironic, ironic.start(**_SWEEPING), simulator)
        cold = fleet.sweep(cached=True)  # It also warms the sessions for the others.
        cold.notes["includes"] = _COLD
        scenarios = {
            "audit_cold_cached": lambda: cold,
            "audit_cached": lambda: fleet.sweep(cached=True),
            "audit_stock": lambda: fleet.sweep(cached=False),
            "power_cached": lambda: fleet.power_on(workload.power_nodes, cached=True),
            "power_stock": lambda: fleet.power_on(STOCK_ACTIONS_IN_FLIGHT, cached=False),
        }
        yield from ((name, run()) for name, run in scenarios.items() if name in wanted)


def _enrol_and_stop(ironic, simulator):
    """One node goes the whole way to `available`. The others copy what Ironic learned of it."""
    service = ironic.start(conductor={"sync_power_state_interval": 0})
    ironic.api.enrol(simulator)
    first = next(iter(simulator.bmcs))
    ironic.api.make_available(first)
    learned = ("provision_state", "power_state", "properties", "boot_mode", "secure_boot", "health")
    copies = ", ".join(f"nodes.{column} = model.{column}" for column in learned)
    ironic.database.query(
        f"UPDATE nodes, nodes AS model SET nodes.maintenance = 1, {copies} WHERE model.name = %s",
        first,
    )
    end(service.pid)


class _Fleet:
    def __init__(self, ironic, service, simulator):
        self._ironic, self._service, self._simulator = ironic, service, simulator
        self._query = ironic.database.query
        self._names = list(simulator.bmcs)
        self._next_sweep(maintenance=True)  # The conductor has finished starting.

    def sweep(self, *, cached):
        self._prepare(cached)
        with self._ironic.timing(len(self._names), self._service) as figure:
            logged_seconds = self._next_sweep(maintenance=False)
        requests = self._simulator.log.requests()
        self._next_sweep(maintenance=True)  # Another began at once: let it run out.
        read = {each.node for each in requests if "/Systems/" in each.path and each.status == 200}
        expect(read == set(self._names), f"the sweep read {len(read)} of {figure.count} servers")
        expect(self._count_settled("power off") == figure.count, "the sweep misread a server")
        figure.seconds = logged_seconds  # Without the wait for its timer.
        figure.notes["bmc_requests_each"] = len(requests) / figure.count
        return figure

    def power_on(self, in_flight, *, cached):
        self._prepare(cached)
        asked = 0

        def ask_more_until_done():
            nonlocal asked
            done = self._count_settled("power on")
            self._ironic.api.ask_power_on(self._names[asked : done + in_flight])
            asked = done + in_flight
            return done == len(self._names)

        with self._ironic.timing(len(self._names), self._service) as figure:
            wait_for(ask_more_until_done, "every server to be on", MOST_SECONDS)
        levels = {bmc.power for bmc in self._simulator.bmcs.values()}
        expect(levels == {"On"}, f"the servers are {levels} after power on")
        expect(not self._simulator.log.logins(), "a session was not warm")
        figure.notes["in_flight"] = min(in_flight, figure.count)
        figure.notes["bmc_requests_each"] = len(self._simulator.log.requests()) / figure.count
        return figure

    def _prepare(self, cached):
        for bmc in self._simulator.bmcs.values():
            bmc.power = "Off"
        self._query("UPDATE nodes SET power_state = 'power off'")
        self._ironic.cache_hash(cached)
        self._simulator.log.clear()

    def _next_sweep(self, *, maintenance):
        """The seconds that Ironic logs for its next sweep of no node, or of all."""
        with self._ironic.log.open() as log:
            log.seek(0, os.SEEK_END)
            self._query("UPDATE nodes SET maintenance = %s", maintenance)

            def ended():
                sweeps = _SWEEP_END.findall(log.read())
                return [seconds for workers, seconds in sweeps if (workers == "0") == maintenance]

            return float(wait_for(ended, "a sweep to end", MOST_SECONDS)[0])

    def _count_settled(self, power_state):
        nodes = self._query("SELECT name, power_state, reservation, last_error FROM nodes")
        failed = [node for node in nodes if node["last_error"]]
        expect(not failed, f"Ironic reports errors: {failed[:3]}")
        return sum(node["power_state"] == power_state and not node["reservation"] for node in nodes)
