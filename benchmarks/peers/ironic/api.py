"""The few calls that the scenarios make to Ironic's HTTP API."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from metering import expect
from support.waiting import LOOPBACK, wait_for

CLIENTS = 8
RESOURCE_CLASS = "server"


class Api(httpx.Client):
    def __init__(self, port):
        super().__init__(
            base_url=f"http://{LOOPBACK}:{port}/v1",
            headers={"X-OpenStack-Ironic-API-Version": "1.82"},
            timeout=120,
            trust_env=False,
        )

    def call(self, method, path, body=None):
        reply = self.request(method, path, json=body)
        expect(reply.is_success, f"{method} {path}: {reply.status_code} {reply.text[:500]}")
        return reply.json() if reply.content else None

    def has_conductor(self):
        try:
            return bool(self.call("GET", "drivers")["drivers"])
        except httpx.TransportError:
            return False

    def enrol(self, simulator):
        """A node for each simulated BMC, by the same name."""

        def create(bmc):
            access = {
                "redfish_address": bmc.origin,
                "redfish_system_id": bmc.address.removeprefix(bmc.origin),
                "redfish_username": simulator.username,
                "redfish_password": simulator.password,
                "redfish_verify_ca": str(simulator.ca_file),
            }
            node = {"name": bmc.name, "driver": "redfish", "resource_class": RESOURCE_CLASS}
            self.call("POST", "nodes", {**node, "driver_info": access})

        _in_parallel(create, simulator.bmcs.values())

    def make_available(self, name):
        for verb, state in (("manage", "manageable"), ("provide", "available")):
            self.call("PUT", f"nodes/{name}/states/provision", {"target": verb})
            self.await_state(name, provision_state=state)

    def ask_power_on(self, names):
        body = {"target": "power on"}
        _in_parallel(lambda name: self.call("PUT", f"nodes/{name}/states/power", body), names)

    def await_state(self, name, **wanted):
        def is_reached():
            node = self.call("GET", f"nodes/{name}")
            expect(not node["last_error"], f"{name}: {node['last_error']}")
            return not node["reservation"] and wanted.items() <= node.items()

        wait_for(is_reached, f"{name} to reach {wanted}")


def _in_parallel(action, items):
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(action, items))
