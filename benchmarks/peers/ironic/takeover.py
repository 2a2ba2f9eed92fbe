"""How long a node stays reserved after SIGKILL to its conductor, with default timers."""

import random
import time

from metering import expect
from support.processes import end
from support.servers import RabbitMQ
from support.waiting import wait_for

from .deployment import deployed

SCENARIOS = ("takeover",)
ORPHAN_CHECK_SECONDS = 60
"""The period at which a conductor looks for the reservations of dead ones."""

_DRIVERS_OF_CONDUCTOR = (
    "SELECT hardware_type FROM conductor_hardware_interfaces"
    " JOIN conductors ON conductors.id = conductor_id WHERE hostname = %s"
)


def measure(workload, prefix, folder, wanted):
    with (
        workload.bmcs(1) as simulator,
        deployed(prefix, folder) as ironic,
        RabbitMQ(folder / "rabbitmq") as broker,
    ):
        services = _start_services(ironic, broker)
        (name,) = simulator.bmcs
        ironic.api.enrol(simulator)
        ironic.api.make_available(name)
        time.sleep(random.uniform(0, ORPHAN_CHECK_SECONDS))

        def node():
            return ironic.database.query("SELECT * FROM nodes")[0]

        with simulator.hold(name, reset="On") as hold:
            ironic.api.ask_power_on([name])
            hold.wait()
            holder = node()["reservation"]
            expect(holder in services, f"the node is reserved by {holder!r}")
            end(services.pop(holder).pid)
            hold.drop()
        with ironic.timing(1, *services.values(), broker=[broker.pid]) as figure:
            wait_for(lambda: node()["reservation"] != holder, "the reservation's release", 300)
        wait_for(lambda: not node()["target_power_state"], "the action to end or be given up")
        figure.notes["finished"] = simulator.bmcs[name].power == "On"
        figure.notes["last_error"] = node()["last_error"]
    yield "takeover", figure


def _start_services(ironic, broker):
    """Two conductors and the API, by name."""
    transport = {"transport_url": broker.url.replace("amqp:", "rabbit:").removesuffix("%2F")}

    def conductor(name):
        def is_registered():
            return ironic.database.query(_DRIVERS_OF_CONDUCTOR, name)

        return ironic.start_service("ironic-conductor", name, is_registered, DEFAULT=transport)

    conductors = {name: conductor(name) for name in ("conductor-a", "conductor-b")}
    # The API caches its hash ring, so it starts when both are in it.
    api = ironic.start_service("ironic-api", "api", ironic.api.has_conductor, DEFAULT=transport)
    return {**conductors, "api": api}
