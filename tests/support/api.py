"""The HTTP API as tests use it: plain requests and JSON, with none of the product's code."""

import httpx

from support.waiting import wait_for

ENDED = ("succeeded", "failed", "cancelled")


class Api:
    def __init__(self, url, token):
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(
            base_url=f"{url}/v1", headers=headers, timeout=180, trust_env=False
        )
        self._first_event = 0

    def close(self):
        self.http.close()

    def get(self, path, **query):
        return _body(self.http.get(path, params=query))

    def post(self, path, body=None, **query):
        return _body(self.http.post(path, json=body, params=query))

    def delete(self, path, **query):
        return _body(self.http.delete(path, params=query))

    def refused(self, method, path, body=None, **query):
        """The problem document of a request that must be refused."""
        response = self.http.request(method, path, json=body, params=query)
        assert response.is_client_error, response.text
        assert response.headers["content-type"] == "application/problem+json"
        assert response.json()["status"] == response.status_code
        return response.json()

    def list(self, collection, **query):
        items = []
        while True:
            page = self.get(collection, **query)
            items += page["items"]
            if page["next"] is None:
                return items
            query["after"] = page["next"]

    def apply(self, *items, **query):
        return self.post("apply", {"items": items}, **query)

    def place(self, *items):
        """Apply, and give the last operation once all have ended."""
        return [self.ended(each) for each in self.apply(*items)["operations"]][-1]

    def run(self, *items):
        """Apply, and wait until the sets among `items` are running in full."""
        assert self.place(*items)["state"] == "succeeded"
        for item in items:
            if item["kind"] == "MachineSet":
                self.settled(item["name"])

    def ended(self, operation, seconds=90):
        id = operation if isinstance(operation, str) else operation["id"]
        found = self.get(f"operations/{id}", wait=seconds)
        assert found["state"] in ENDED, found
        return found

    def act(self, path, body=None):
        """Start an operation, and give it once it has ended."""
        return self.ended(self.post(path, body))

    def succeed(self, path, body=None):
        operation = self.act(path, body)
        assert operation["state"] == "succeeded", operation
        return operation

    def power(self, node, action, **options):
        return self.post(f"nodes/{node}/power", {"action": action, **options})

    def audit(self, name):
        return self.succeed(f"audits/{name}")["result"]

    def status(self, collection, name):
        return self.get(f"{collection}/{name}")["status"]

    def nodes_of(self, machine_set):
        """Each machine's node, by name of machine."""
        return {m["name"]: m["node"] for m in self.list("machines", machine_set=machine_set)}

    def settled(self, machine_set, *, pending=0):
        """Wait until all of the set's machines but `pending` are running, and none is stopping."""

        def status():
            found = self.get(f"machine-sets/{machine_set}")
            now = found["status"]
            done = now["running"] == found["replicas"] - pending and not now["stopping"]
            return done and now["pending"] == pending and now

        return wait_for(status, f"set {machine_set} to settle with {pending} pending")

    def open_operations(self):
        # The first release ignores the filter.
        return [each for each in self.list("operations", ended=False) if each["state"] not in ENDED]

    def come_to_rest(self, seconds=90):
        wait_for(lambda: not self.open_operations(), "every operation to end", seconds)

    def events(self, kind=None, **query):
        """Those since the last `clear`."""
        if kind:
            query["type"] = f"rackspread.{kind}"
        return self.list("events", after=self._first_event, **query)

    def wait_for_event(self, kind, **query):
        return wait_for(lambda: self.events(kind, **query), f"a {kind} event")[0]

    def clear(self):
        """Delete everything, so that the next test has the site as new."""
        for operation in self.open_operations():
            self.http.post(f"operations/{operation['id']}/cancel")
        if nodes := self.list("nodes"):
            self.apply(*({**node, "maintenance": True} for node in nodes))
        for each in self.list("outages"):
            self.http.delete(f"outages/{each['name']}")
        for each in self.list("machine-sets"):
            self.http.delete(f"machine-sets/{each['name']}", params={"force": True})
        self.come_to_rest()
        for each in self.list("node-groups"):
            # An auto-provisioned one may go by itself first.
            self.http.delete(f"node-groups/{each['name']}")
        self.come_to_rest()
        for collection in _DELETED_IN_ORDER:
            for item in self.list(collection):
                if item["name"] not in ("default", "max-fill-up") or collection != "policies":
                    self.delete(f"{collection}/{item['name']}")
        self.come_to_rest()
        assert not self.list("machine-sets") + self.list("node-groups")
        newest = self.get("events", order="newest", limit=1)["items"]
        self._first_event = newest[0]["sequence"] if newest else 0


_DELETED_IN_ORDER = (
    "nodes",
    "credentials",
    "flavors",
    "affinity-groups",
    "aggregates",
    "policies",
    "power-limits",
    "hooks",
    "webhooks",
    "boot-profiles",
    "teams",
)


def _body(response):
    assert response.is_success, f"{response.request.url}: {response.status_code} {response.text}"
    return response.json()
