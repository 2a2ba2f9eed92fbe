"""What must be true after a chaos run. Each check yields its complaints.

They read the HTTP API and the simulator, and share no code with the product.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from chaos.world import GROUPS, SETS, SLICES_PER_NODE
from failover.harness import endings
from support.api import ENDED

# No BMC is at fault in a run, so these can only be our own.
OUR_FAULTS = ("internal", "worker_lost", "power_timeout")
_LEFT_ITS_NODE = ("machine.released", "machine.failed")


@dataclass
class Evidence:
    accepted: dict
    operations: list
    events: list
    published: dict
    machines: list
    nodes: list
    dead_letters: list
    labels: dict
    power: dict
    """Each server's, from the simulator."""

    def history(self):
        return ((e["type"].removeprefix("rackspread."), e["data"]) for e in self.events)


def no_node_is_claimed_twice(evidence):
    tenants = defaultdict(dict)
    for kind, data in evidence.history():
        if kind == "machine.placed":
            on_node = tenants[data["node"]]
            if data["machine"] in on_node:
                yield f"{data['machine']} was placed on {data['node']} twice"
            on_node[data["machine"]] = data["machine_set"]
            if _is_overfull(on_node.values()):
                yield f"{data['node']} was claimed by {sorted(on_node)} at once"
        elif kind == "machine.released" and not tenants[data["node"]].pop(data["machine"], None):
            yield f"{data['machine']} was released from {data['node']}, where it was not"

    now = defaultdict(dict)
    for machine in evidence.machines:
        now[machine["node"]][machine["name"]] = machine["machine_set"]
    for node in evidence.labels:
        if _is_overfull(now[node].values()):
            yield f"{node} is claimed by {sorted(now[node])}"
        if now[node] != tenants[node]:
            yield f"{node} has {sorted(now[node])}, but its events say {sorted(tenants[node])}"


def _is_overfull(sets):
    exclusive = any(SETS[name]["flavor"] == "whole" for name in sets)
    return len(sets) > (1 if exclusive else SLICES_PER_NODE)


def no_selector_or_group_is_broken(evidence):
    members, node_of = defaultdict(set), {}
    for kind, data in evidence.history():
        if kind == "machine.placed":
            node_of[data["machine"]] = data["node"]
            if evidence.labels[data["node"]].get("pool") != "work":
                yield f"{data['machine']} was placed outside its selector, on {data['node']}"
        elif kind == "group.joined":
            members[data["group"]].add(data["machine"])
        elif kind == "group.left":
            members[data["group"]].discard(data["machine"])
        elif kind == "operation.cancelled" and data["error"]["code"] == "node_in_use":
            node_of = {name: node for name, node in node_of.items() if node != data["target"]}
        elif kind in _LEFT_ITS_NODE and node_of.get(data["machine"]) == data["node"]:
            del node_of[data["machine"]]
        if kind in ("machine.placed", "group.joined"):
            yield from (f"for a time, {each}" for each in _crowding(evidence, members, node_of))

    members = {
        group: {m["name"] for m in evidence.machines if group in m["affinity_groups"]}
        for group in GROUPS
    }
    yield from _crowding(evidence, members, {m["name"]: m["node"] for m in evidence.machines})


def _crowding(evidence, members, node_of):
    for name, machines in members.items():
        key, most = GROUPS[name]["topology_key"], GROUPS[name]["max_per_domain"]
        counts = Counter(evidence.labels[node_of[m]][key] for m in machines if node_of.get(m))
        yield from (f"{name} has {n} in {domain}" for domain, n in counts.items() if n > most)


def growth_never_worsens_spread(evidence):
    """Of `ceph`, the set that spreads. Only growth is judged: a set may shrink into any skew."""
    zones = {labels["zone"] for labels in evidence.labels.values()}
    zone_of, allowed = {}, None

    def skew():
        counts = [list(zone_of.values()).count(zone) for zone in zones]
        return max(counts) - min(counts)

    of_set = (each for each in evidence.history() if each[1].get("machine", "").startswith("ceph-"))
    for kind, data in [*of_set, ("the end", {})]:
        if kind == "machine.placed":
            allowed = allowed or max(1, skew())
            zone_of[data["machine"]] = evidence.labels[data["node"]]["zone"]
        elif kind != "group.joined":
            if allowed and skew() > allowed:
                yield f"ceph grew to a skew of {skew()}: {zone_of}"
            allowed = None
            if kind == "group.left" and data["group"] == "storage":
                zone_of.pop(data["machine"], None)


def every_operation_ends_once(evidence):
    stored = {operation["id"]: operation for operation in evidence.operations}
    ended = endings(evidence.events)
    yield from (f"operation {id} was lost" for id in evidence.accepted if id not in stored)
    yield from (f"operation {id} ended {n} times" for id, n in ended.items() if n > 1)
    yield from (f"task {each['task_id']} is a dead letter" for each in evidence.dead_letters)
    for id, operation in stored.items():
        about = f"operation {id} ({operation['type']} {operation['target']})"
        if operation["state"] not in ENDED:
            yield f"{about} is still {operation['state']}"
        elif not ended[id]:
            yield f"{about} ended with no event"
        if operation["state"] == "failed" and operation["error"]["code"] in OUR_FAULTS:
            yield f"{about} failed: {operation['error']['message']}"
        if operation["type"] in ("power", "place", "join") and id not in evidence.accepted:
            yield f"{about} was never asked for, or was made twice"


def every_event_is_published(evidence):
    for number, event in enumerate(evidence.events, 1):
        if event["sequence"] != number:
            yield f"event {number} is missing"
            return
        if evidence.published.get(number, {}).get("id") != event["id"]:
            yield f"event {number} was not published"


def power_is_as_wanted(evidence):
    last = {o["target"]: o for o in evidence.operations if o["type"] in ("power", "start", "stop")}
    for node in evidence.nodes:
        name, power = node["name"], node["status"]["power"]
        actual = evidence.power[name]
        if power["wanted"] not in (None, actual) or power["observed"] != actual:
            yield f"{name} is {actual}, but its status says {power}"
        # The wanted power may itself have been overwritten, so go by the commands too.
        command = last.get(name)
        obeyed = command and command["type"] == "power" and command["state"] == "succeeded"
        if obeyed and (asked := command["result"]["power"]) != actual:
            yield f"{name} is {actual}, but its newest command asked for {asked}"


ALL = (
    no_node_is_claimed_twice,
    no_selector_or_group_is_broken,
    growth_never_worsens_spread,
    every_operation_ends_once,
    every_event_is_published,
    power_is_as_wanted,
)


def complaints(evidence):
    return list(dict.fromkeys(complaint for check in ALL for complaint in check(evidence)))
