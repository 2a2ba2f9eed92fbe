"""Enrolling nodes, then allocating them one at a time."""

import time

from metering import expect

from .api import CLIENTS, RESOURCE_CLASS
from .deployment import deployed

SCENARIOS = ("enrol", "allocate")
MOST_SECONDS = 45
POLL_SECONDS = 0.005
TRAIT = "CUSTOM_GPU_A"


def measure(workload, prefix, folder, wanted):
    with workload.bmcs(workload.nodes) as simulator, deployed(prefix, folder) as ironic:
        service = ironic.start(conductor={"sync_power_state_interval": 0})
        with ironic.timing(workload.nodes, service) as figure:
            ironic.api.enrol(simulator)
        stored = len(ironic.database.query("SELECT id FROM nodes"))
        expect(stored == workload.nodes, f"{stored} of {workload.nodes} nodes were stored")
        figure.notes = {"clients": CLIENTS, "bmc_requests": len(simulator.log.requests())}
        if "enrol" in wanted:
            yield "enrol", figure
        if "allocate" in wanted:
            yield "allocate", _allocate(ironic, service, workload.allocations)


def _allocate(ironic, service, most):
    # Through the API, this would take three more requests and a BMC login for each node.
    ironic.database.query("UPDATE nodes SET provision_state='available', power_state='power off'")
    ironic.database.query(
        "INSERT INTO node_traits (node_id, trait, version)"
        " SELECT id, IF(id MOD 2, %s, 'CUSTOM_GPU_B'), '1.0' FROM nodes",
        TRAIT,
    )
    _allocate_one(ironic)  # Warms up.
    nodes, deadline = [], time.monotonic() + MOST_SECONDS
    with ironic.timing(most, service) as figure:
        while len(nodes) < most and time.monotonic() < deadline:
            nodes.append(_allocate_one(ironic))
    figure.count = len(nodes)
    suitable = ironic.database.query("SELECT node_id FROM node_traits WHERE trait = %s", TRAIT)
    expect(len(set(nodes)) == len(nodes), "a node was given out twice")
    expect(set(nodes) <= {row["node_id"] for row in suitable}, f"a node without {TRAIT} was given")
    return figure


def _allocate_one(ironic):
    """The node's id. Polls the database, which costs Ironic less than polling its API."""
    request = {"resource_class": RESOURCE_CLASS, "traits": [TRAIT]}
    uuid = ironic.api.call("POST", "allocations", request)["uuid"]
    ended = "SELECT * FROM allocations WHERE uuid = %s AND state != 'allocating'"
    deadline = time.monotonic() + MOST_SECONDS
    while not (rows := ironic.database.query(ended, uuid)):
        expect(time.monotonic() < deadline, f"an allocation took over {MOST_SECONDS} s")
        time.sleep(POLL_SECONDS)
    expect(rows[0]["state"] == "active", f"an allocation failed: {rows[0]['last_error']}")
    return rows[0]["node_id"]
