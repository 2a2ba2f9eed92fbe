"""Hooks and hosts, as the tests of planned work use them."""

from itertools import groupby

from support.receiver import SECRET, Receiver
from support.scenarios import availability, serving
from support.waiting import wait_for


class HookEndpoint(Receiver):
    """It refuses a call while `(point, machine)` or `(point, None)` is in `refusing`."""

    def __init__(self):
        super().__init__()
        self.refusing = set()
        self.answer = self._answer

    def _answer(self, call):
        body = call.event
        refused = {(body["point"], body["machine"]), (body["point"], None)} & self.refusing
        return (202 if refused else 204), {}

    def manifest(self, name="ask", **fields):
        timing = {"period_seconds": 0.05, "timeout_seconds": 120}
        return {"kind": "Hook", "name": name, "url": self.url, "secret": SECRET, **timing, **fields}

    def bodies(self, point=None, machine=None):
        """Each call, verified."""
        found = (call.verify() for call in list(self.calls))
        return [b for b in found if point in (None, b["point"]) and machine in (None, b["machine"])]

    def points(self, machine):
        """What it was told of a machine, without repeats."""
        return [point for point, _ in groupby(b["point"] for b in self.bodies(machine=machine))]

    def heard(self, point, machine=None, times=1):
        wait_for(lambda: len(self.bodies(point, machine)) >= times, f"{times} {point} calls")
        return self.bodies(point, machine)[-1]


def probing(fleet, **fields):
    check = {"port": fleet.host_port, "path": "/healthz", "period_seconds": 0.1, "failures": 2}
    return {**check, **fields}


def becomes(api, *wanted):
    wait_for(lambda: availability(api) == list(wanted), f"the machines to be {wanted}")


def up(api, fleet, replicas=1, origin="started", *, hook=None, **fields):
    """Runs set db until every machine is up, and returns their BMCs. Nothing is on record yet."""
    if hook:
        api.apply(hook.manifest(**fields.pop("timing", {})))
        fields.setdefault("hooks", ["ask"])
    bmcs = serving(api, fleet, replicas, origin, **fields)
    becomes(api, *["up"] * replicas)
    if hook:
        hook.calls.clear()
    return bmcs


def reason(api, machine):
    return api.status("machines", machine)["availability_reason"] or ""


def most_down_at_once(hosts, since):
    """Of hosts that were all serving at that time."""
    changes = sorted(each for host in hosts for each in host.changes if each.time > since)
    down = most = 0
    for change in changes:
        down += -1 if change.serving else 1
        most = max(most, down)
    return most
