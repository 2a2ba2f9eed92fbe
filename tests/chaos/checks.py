"""What must be true after a chaos run. Each check yields its complaints.

They read the HTTP API and the simulator, and share no code with the product.
"""

from collections import Counter, defaultdict
from itertools import product
from math import inf

from chaos import safety
from chaos.evidence import lifetime
from chaos.world import GROUPS, SETS, SLICES_PER_NODE
from failover.harness import endings
from support.api import ENDED

OUR_FAULTS = {
    "internal": (),
    "power_timeout": ("hand", "ignores_power"),
    "bmc_unreachable": ("unreachable",),
    # A silent BMC spends attempts too, so losing a single worker may then spend the last.
    "worker_lost": ("unreachable",),
}
"""Failures that are our own, unless this was done to the node while the operation was open."""
_LEFT_ITS_NODE = ("machine.released", "machine.failed")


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
        for node in (machine["node"], *machine["status"]["leaving"]):
            now[node][machine["name"]] = machine["machine_set"]
    for node in evidence.labels:
        if _is_overfull(now[node].values()):
            yield f"{node} is claimed by {sorted(now[node])}"
        if now[node] != tenants[node]:
            yield f"{node} has {sorted(now[node])}, but its events say {sorted(tenants[node])}"


def _is_overfull(sets):
    exclusive = any(SETS[name]["flavor"] == "whole" for name in sets)
    return len(sets) > (1 if exclusive else SLICES_PER_NODE)


def no_selector_or_group_is_broken(evidence):
    """A machine that holds two nodes is moving. It counts again once it is left with one."""
    members, held = defaultdict(set), defaultdict(set)
    for kind, data in evidence.history():
        if kind == "machine.placed":
            held[data["machine"]].add(data["node"])
            selector = SETS[data["machine_set"]]["selector"]
            if not selector.items() <= evidence.labels[data["node"]].items():
                yield f"{data['machine']} was placed outside its selector, on {data['node']}"
        elif kind == "group.joined":
            members[data["group"]].add(data["machine"])
        elif kind == "group.left":
            members[data["group"]].discard(data["machine"])
        elif kind == "operation.cancelled" and data["error"]["code"] == "node_in_use":
            for nodes in held.values():
                nodes.discard(data["target"])
        elif kind in _LEFT_ITS_NODE:
            held[data["machine"]].discard(data["node"])
        if kind in ("machine.placed", "group.joined", "machine.released"):
            node_of = {machine: min(nodes) for machine, nodes in held.items() if len(nodes) == 1}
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
    held, allowed = defaultdict(list), None

    def skews():
        """One for each way that the moves under way may end."""
        for nodes in product(*filter(None, held.values())):
            counts = Counter(evidence.labels[node]["zone"] for node in nodes)
            yield max(counts[zone] for zone in zones) - min(counts[zone] for zone in zones)

    of_set = (each for each in evidence.history() if each[1].get("machine", "").startswith("ceph-"))
    for kind, data in [*of_set, ("the end", {})]:
        if kind == "machine.placed":
            allowed = allowed or max(1, *skews())
            held[data["machine"]].append(data["node"])
        elif kind != "group.joined":
            if allowed and min(skews()) > allowed:
                yield f"ceph grew to a skew of {min(skews())}: {dict(held)}"
            allowed = None
            if kind == "group.left" and data["group"] == "storage":
                held.pop(data["machine"], None)
            elif kind == "machine.released" and data["node"] in held[data["machine"]]:
                held[data["machine"]].remove(data["node"])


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
        if operation["state"] == "failed" and _is_our_fault(evidence, operation):
            yield f"{about} failed: {operation['error']['message']}"
        by_replacement = stored.get(operation["parent"], {}).get("type") == "replace"
        is_asked_for = (
            id in evidence.accepted or by_replacement or evidence.is_part_of_a_rollout(operation)
        )
        if operation["type"] in ("power", "place", "join", "move", "adopt") and not is_asked_for:
            yield f"{about} was never asked for, or was made twice"


def _is_our_fault(evidence, operation):
    code = operation["error"]["code"]
    if code not in OUR_FAULTS:
        return False
    span, on_node = lifetime(operation), ("power", "start", "stop", "reprovision")
    if operation["type"] in on_node:
        return not evidence.interfered(evidence.node_of(operation), *span, *OUR_FAULTS[code])
    # Any other may pass on the failure of one that it waited for, which is judged in its place.
    return not any(
        each["type"] in on_node and span.covers(lifetime(each).end)
        for each in evidence.operations
        if each["state"] == "failed" and each["error"]["code"] == code
    )


def every_event_is_published(evidence):
    for number, event in enumerate(evidence.events, 1):
        if event["sequence"] != number:
            yield f"event {number} is missing"
            return
        if evidence.published.get(number, {}).get("id") != event["id"]:
            yield f"event {number} was not published"


def power_is_as_wanted(evidence):
    for node in evidence.nodes:
        name, power = node["name"], node["status"]["power"]
        actual = evidence.power[name]
        is_as_wanted = power["wanted"] in (None, actual) or _may_stay_adrift(evidence, node)
        if not is_as_wanted or power["observed"] != actual:
            yield f"{name} is {actual}, but its status says {power}"
        # The wanted power may itself have been overwritten, so go by the commands too.
        command = _newest_command(evidence, name)
        if command and (asked := command["result"]["power"]) != actual:
            switch = evidence.last_switch(name, inf)
            if not (
                switch and switch.time > lifetime(command).start and evidence.is_by_hand(switch)
            ):
                yield f"{name} is {actual}, but its newest command asked for {asked}"


def _newest_command(evidence, node):
    """The power action that had the last word on the node, if one did and it succeeded."""
    *earlier, last = [None, *evidence.operations_on(node, "power", "start", "stop")]
    if not (last and last["type"] == "power" and last["state"] == "succeeded"):
        return None
    # During a pause it passes a start or a stop, which then comes after it.
    span = lifetime(last)
    passed = any(o and o["type"] != "power" and lifetime(o).end > span.end for o in earlier)
    return None if passed and any(p.overlaps(*span) for p in evidence.pauses()) else last


def _may_stay_adrift(evidence, node):
    """Whether somebody interfered with the node, and there is a known reason not to restore it."""
    name, status = node["name"], node["status"]
    switch = evidence.last_switch(name, inf)
    since = switch.time if switch else 0
    if not evidence.interfered(name, since, inf, "hand", "ignores_power", "unreachable"):
        return False
    sets = (SETS[machine.rpartition("-")[0]] for machine in status["machines"])
    failures = evidence.timed("operation.failed", type="power", target=name)
    return (
        any(each.get("power_drift") == "record" for each in sets)
        or any(not each["type"].startswith("bmc_") for each in status["conditions"])
        or any(at > since and d["error"]["code"] == "disruption_budget" for at, d in failures)
        or node["maintenance"]
    )


ALL = (
    no_node_is_claimed_twice,
    no_selector_or_group_is_broken,
    growth_never_worsens_spread,
    every_operation_ends_once,
    every_event_is_published,
    power_is_as_wanted,
    *safety.ALL,
)


def complaints(evidence):
    return list(dict.fromkeys(complaint for check in ALL for complaint in check(evidence)))
