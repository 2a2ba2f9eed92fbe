"""Brings an operation of every type to each of its steps, and kills the server there.

Each scenario has a cluster of its own. An operation is kept from ending by a slow server, by a
held request, or by a lease on its lane, as if another worker were busy there.
"""

import socket
import time
from pathlib import Path

from compatibility.databases import execute, unfinished_operations
from compatibility.resuming import SETTINGS, without_addresses

from rackspread.simulator.service import Simulator
from support.manifests import PXE, SLICE, WHOLE, apart, machine_set
from support.node_groups import group
from support.site import Site
from support.waiting import wait_for

ISO = {"image": "https://images.example.com/installer.iso"}
NEVER_SECONDS = 3000
_HOLDER = "scenarios"


class Scenario:
    """A cluster, whose set and node group have its name, and whose nodes are NAME-1, NAME-2..."""

    def __init__(self, site, simulator, bmcs, name):
        self.api, self.name = site.api, name
        self._url, self._simulator, self.bmcs = site.database_url, simulator, bmcs
        [[self._first]] = execute(self._url, "SELECT coalesce(max(number), 0) FROM operations")

    def nodes(self, count, *, power="Off", labels=None, **fields):
        names = [f"{self.name}-{number + 1}" for number in range(count)]
        items = []
        for name, own in zip(names, labels or [{"rack": name} for name in names], strict=True):
            bmc = self.bmcs[name] = list(self._simulator.bmcs.values())[len(self.bmcs)]
            bmc.power = power
            login = {"address": bmc.address, "credential": "simulator"}
            node = {"kind": "Node", "name": name, "resources": {"cpu": 64}, "bmc": login}
            items.append({**node, "cluster": self.name, "labels": own, **fields})
        self.api.apply(*items)
        self.come_to_rest()
        return names

    def set(self, replicas=1, flavor="whole", **fields):
        return machine_set(self.name, replicas, flavor, cluster=self.name, **fields)

    def group(self, **fields):
        return group(self.name, cluster=self.name, **fields)

    def run(self, *items):
        self.api.run(*items)
        self.come_to_rest()

    def come_to_rest(self):
        wait_for(lambda: not self._unfinished(), f"{self.name} to come to rest", 20)

    def until(self, kind, shape="no step"):
        """Waits until an operation of this scenario is stored with that step."""

        def found():
            return [e for e in self._unfinished() if (e["type"], e["shape"]) == (kind, shape)]

        return wait_for(found, f"{self.name}: {kind} with {shape}", 20)[0]["id"]

    def take_lane(self, lane):
        take = """INSERT INTO leases (key, token, holder, expires_at) VALUES (:key, 1, :us, 1e10)
                  ON CONFLICT (key) DO UPDATE SET holder = :us, expires_at = 1e10
                  WHERE leases.holder IS NULL RETURNING key"""
        wait_for(lambda: execute(self._url, take, key=lane, us=_HOLDER), f"the lease of {lane}")

    def stop_planner(self):
        self.take_lane(f"cluster/{self.name}")

    def slow(self, node):
        self.bmcs[node].power_delay_seconds = NEVER_SECONDS

    def hold(self, node, **request):
        return self._simulator.hold(self.bmcs[node].name, **request)

    def _unfinished(self):
        # A new definition wakes every cluster's planner, and those of others may be stopped.
        return [
            each
            for each in unfinished_operations(self._url)
            if each["number"] > self._first
            and (each["type"] != "reconcile" or each["target"] == self.name)
        ]


# Each of these prepares one node, and gives what sets off its power sequence.


def _power(it, action="soft-reboot"):
    [node] = it.nodes(1, power="On")
    return lambda: it.api.power(node, action, fallback=True)


def _start(it):
    it.nodes(1)
    return lambda: it.api.apply(it.set(boot=PXE))


def _start_running(it):
    it.nodes(1, power="On")
    return lambda: it.api.apply(it.set(boot=PXE, take_running=True))


def _stop(it):
    it.nodes(1)
    it.run(it.set(boot=ISO))
    return lambda: it.api.delete(f"machine-sets/{it.name}")


def _enlist(it):
    it.nodes(1, spare=True)
    it.api.apply(it.group())
    it.come_to_rest()
    return lambda: it.api.post(f"node-groups/{it.name}/resize", {"size": 1})


def _retire(it):
    it.api.ended(_enlist(it)())
    it.come_to_rest()
    return lambda: it.api.post(f"node-groups/{it.name}/resize", {"size": 0})


def _reprovision(it):
    it.nodes(1)
    it.run(it.set(boot=PXE))
    return lambda: it.api.post(f"machines/{it.name}-0/reprovision")


POWER_SEQUENCES = {
    "power": (_power, ["soft-off", "on"]),
    "start": (_start, ["on"]),
    "start-running": (_start_running, ["soft-off", "on"]),
    "stop": (_stop, ["soft-off"]),
    "enlist": (_enlist, ["on"]),
    "retire": (_retire, ["soft-off"]),
    "reprovision": (_reprovision, ["soft-off", "on"]),
}


def _stages(requests):
    yield from ("queued", "intent", "sent")
    if requests[0] == "soft-off":
        yield "fallen-back"
    if len(requests) > 1:
        yield "second-half"


def _stop_at(it, sequence, stage):
    prepare, requests = POWER_SEQUENCES[sequence]
    set_off, node, hold = prepare(it), f"{it.name}-1", None
    if stage == "queued":
        it.take_lane(f"node/{node}")
        shape = "no step"
    elif stage == "intent":
        hold, shape = it.hold(node, path="Reset", method="POST"), f"{','.join(requests)} intent"
    elif stage == "sent":
        it.slow(node)
        shape = f"{','.join(requests)} sent"
    elif stage == "fallen-back":
        it.slow(node)
        it.bmcs[node].has_graceful_shutdown = False
        shape = f"{','.join(['off', *requests[1:]])} sent fallen back"
    else:
        hold, shape = it.hold(node, reset="On"), "on intent"
    set_off()
    it.until(sequence.removesuffix("-running"), shape)
    if hold:
        hold.wait()


def reboot_arrived(it):
    """The server has obeyed the second request, and the worker has not heard so."""
    set_off = _power(it, "reboot")
    hold = it.hold(f"{it.name}-1", reset="On", after=True)
    set_off()
    hold.wait()


def reboot_staggered(it):
    """The server is off, and waits for its turn to start."""
    first, second = it.nodes(2, power="On", labels=[{"strip": "a"}] * 2)
    limit = {"topology_key": "strip", "max_starts": 1, "window_seconds": 240}
    it.api.apply({"kind": "PowerLimit", "name": "strips", **limit})
    it.api.ended(it.api.power(first, "reboot"))
    it.api.power(second, "reboot")
    it.until("power", "on unsent")


def cancelling(it):
    [node] = it.nodes(1)
    hold = it.hold(node, reset="On")
    operation = it.api.power(node, "on")
    hold.wait()
    it.api.post(f"operations/{operation['id']}/cancel")


def retrying(it):
    [node] = it.nodes(1)
    it.bmcs[node].unreachable = True
    operation = it.api.power(node, "on")
    wait_for(lambda: it.api.get(f"operations/{operation['id']}")["error"], "a failed attempt")


def rolling(it):
    """One machine is rebooting, and the other waits for the set's budget."""
    nodes = it.nodes(2)
    it.run(it.set(2, disruption={"max_unavailable": 1}))
    for node in nodes:
        it.slow(node)
    it.api.post("power", {"action": "reboot", "nodes": nodes})
    it.until("power", "off,on sent")


def start_shared(it):
    it.slow(*it.nodes(1))
    it.api.apply(it.set(2, "slice"))
    it.until("start", "on sent")


def inspect(it):
    [node] = it.nodes(1)
    hold = it.hold(node, method="GET")
    it.api.post(f"nodes/{node}/inspect")
    hold.wait()


def discover(it):
    [node] = it.nodes(1)
    hold = it.hold(node, method="GET")
    it.api.post("discover", {"addresses": [it.bmcs[node].origin], "credential": "simulator"})
    hold.wait()


def place(it):
    it.nodes(1)
    it.stop_planner()
    it.api.apply(it.set(boot=PXE))


def release(it):
    set_off = _stop(it)
    it.stop_planner()
    set_off()


def resize(it):
    set_off = _enlist(it)
    it.stop_planner()
    set_off()


def reconcile(it):
    """A node has come for a machine that was pending."""
    it.api.place(it.set())
    it.come_to_rest()
    it.stop_planner()
    it.api.apply({"kind": "Node", "name": f"{it.name}-1", "cluster": it.name})
    it.until("reconcile")


def membership(it):
    it.nodes(2)
    it.run(apart(it.name, cluster=it.name), it.set(2))
    members = f"affinity-groups/{it.name}/members"
    it.api.succeed(members, {"machine": f"{it.name}-0"})
    it.stop_planner()
    it.api.delete(f"{members}/{it.name}-0")
    it.api.post(members, {"machine": f"{it.name}-1"})


def adopt(it):
    nodes = it.nodes(1, power="On")
    it.run(it.set(0))
    it.stop_planner()
    it.api.post(f"machine-sets/{it.name}/adopt", {"nodes": nodes})


def _move(it):
    it.nodes(2)
    it.run(it.set(boot=PXE))
    return lambda: it.api.post(f"machines/{it.name}-0/move")


def move_queued(it):
    set_off = _move(it)
    it.stop_planner()
    set_off()


def move_starting(it):
    set_off = _move(it)
    it.slow(f"{it.name}-2")
    set_off()
    it.until("handover", "moved=false")
    it.until("start", "on sent")


def move_stopping(it):
    set_off = _move(it)
    it.slow(f"{it.name}-1")
    set_off()
    it.until("handover", "moved=true")
    it.until("stop", "soft-off sent")


def drain_queued(it):
    _move(it)
    it.stop_planner()
    it.api.post("drain", {"nodes": [f"{it.name}-1"]})
    it.until("evacuate")


def drain_budget(it):
    """The move waits for the set's budget, which the other machine's reboot has taken."""
    it.nodes(3)
    it.run(it.set(2, disruption={"max_unavailable": 1}))
    rebooted, drained = it.api.nodes_of(it.name).values()
    it.slow(rebooted)
    it.api.power(rebooted, "reboot")
    it.until("power", "off,on sent")
    it.api.post("drain", {"nodes": [drained]})
    handover = it.until("handover")
    wait_for(lambda: it.api.get(f"operations/{handover}")["waiting_for"], "the wait for the budget")


def drain_stuck(it):
    """One of two machines has nowhere to go."""
    *_, free = it.nodes(3)
    it.run(it.set(2))
    it.slow(free)
    it.api.post("drain", {"nodes": list(it.api.nodes_of(it.name).values())})
    it.until("start", "on sent")


def _rebalance(it):
    it.nodes(3, labels=[{"rack": "a"}, {"rack": "a"}, {"rack": "b"}])
    it.run(it.set(2, selector={"rack": "a"}))
    it.run(it.set(2, spread=[{"topology_key": "rack"}]))
    return lambda: it.api.post(f"machine-sets/{it.name}/rebalance")


def rebalance_queued(it):
    set_off = _rebalance(it)
    it.stop_planner()
    set_off()


def rebalance_moving(it):
    set_off = _rebalance(it)
    it.slow(f"{it.name}-3")
    set_off()
    it.until("start", "on sent")


def replace_reading(it):
    _move(it)
    it.bmcs[f"{it.name}-1"].power = "Off"
    hold = it.hold(f"{it.name}-1", method="GET")
    it.api.post(f"machines/{it.name}-0/replace")
    hold.wait()


def replace_released(it):
    _move(it)
    it.bmcs[f"{it.name}-1"].power = "Off"
    it.stop_planner()
    it.api.post(f"machines/{it.name}-0/replace", {"confirm_off": True})
    it.until("replace", "released=true")


def compact(it):
    nodes = it.nodes(2, spare=True)
    it.run(it.group(idle_seconds=0), it.set(5, "slice"))
    placed = it.api.nodes_of(it.name)
    kept = {node: machine for machine, node in placed.items()}
    others = sorted(set(placed) - set(kept.values()))
    it.api.succeed(f"machine-sets/{it.name}/scale", {"replicas": 2, "remove": others})
    it.come_to_rest()
    for node in nodes:
        it.take_lane(f"node/{node}")
    it.api.apply(it.set(2, "slice", compact=True), it.group(idle_seconds=0, max_size=2))
    it.until("compact")
    it.until("handover", "moved=false")


def provision(it):
    it.nodes(1, spare=True)
    it.api.apply(it.set())
    it.until("provision")


def solve(it):
    """The first node blocks both others, so greedy placement falls short."""
    crossing = [("a", "x"), ("a", "y"), ("b", "x")]
    it.nodes(3, labels=[{"rack": rack, "row": row} for rack, row in crossing])
    rules = [apart(f"solve-{key}", key, cluster=it.name) for key in ("rack", "row")]
    it.api.apply(*rules, it.set(2, affinity_groups=[each["name"] for each in rules]))
    it.until("solve")


def audit(it):
    hold = it.hold(*it.nodes(1), method="GET")
    it.api.post("audits/power")
    hold.wait()
    it.until("audit", "began=true")


SCENARIOS = [
    reboot_arrived,
    cancelling,
    rolling,
    start_shared,
    inspect,
    discover,
    place,
    release,
    resize,
    reconcile,
    membership,
    adopt,
    move_queued,
    move_starting,
    move_stopping,
    drain_queued,
    drain_budget,
    drain_stuck,
    rebalance_queued,
    rebalance_moving,
    replace_reading,
    replace_released,
    compact,
    provision,
    solve,
    reboot_staggered,
    retrying,
    audit,
]


def leave_unfinished(database, folder):
    """Gives the dump of a database with every scenario in it, and the servers' states."""
    patient = {"bmc_request_seconds": NEVER_SECONDS, "retry_seconds": 60, **SETTINGS}
    manager = {"node_group_manager": "sitecustomize:SlowManager"}
    site = Site(folder, database_url=database.create(), **patient, **manager)
    site.command = ["env", f"PYTHONPATH={Path(__file__).parent / 'slow_parts'}", *site.command]
    bmcs = {}
    with Simulator(100, tls=False) as simulator, site:
        site.api.apply(simulator.manifests()[0], WHOLE, SLICE)
        for sequence, (_, requests) in POWER_SEQUENCES.items():
            for stage in _stages(requests):
                _stop_at(Scenario(site, simulator, bmcs, f"{sequence}-{stage}"), sequence, stage)
        for scenario in SCENARIOS:
            scenario(Scenario(site, simulator, bmcs, scenario.__name__.replace("_", "-")))
        site.server.kill()

        site.start_server("--no-worker")
        site.api.post("audits/housekeeping")
        site.server.terminate()
        execute(site.database_url, "UPDATE leases SET holder = NULL WHERE holder = :us", us=_HOLDER)

        kept = ("power", "boot_target", "boot_enabled", "media")
        stored = {
            "stopped": {"at": time.time()},
            "servers": {node: {k: getattr(bmc, k) for k in kept} for node, bmc in bmcs.items()},
            "changing": {node: bmc._steps[0] for node, bmc in bmcs.items() if bmc._steps},
        }
    dump = database.dump(site.database_url).replace(f"{socket.gethostname()}:", "host:")
    return without_addresses(dump, bmcs), stored
