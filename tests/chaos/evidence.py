"""What a chaos run leaves behind, and the timelines that the checks read from it.

Every time is in seconds since 1970. The database, the simulator and the client share one clock.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import NamedTuple

from chaos.world import SETS


class Span(NamedTuple):
    start: float
    end: float = inf

    def covers(self, *times):
        return all(self.start <= time <= self.end for time in times)

    def overlaps(self, start, end):
        return self.start <= end and start <= self.end


class Asked(NamedTuple):
    """A request that the API or the broker took."""

    kind: str
    body: dict
    operations: list
    sent: float
    answered: float


class Interference(NamedTuple):
    """Something done to a server or its BMC behind Rackspread's back."""

    kind: str
    """`hand`, `hang`, or the simulator's name for a fault."""
    node: str
    span: Span


@dataclass
class Claim:
    """One machine's time on one node."""

    machine: str
    machine_set: str
    node: str
    placed: float
    placed_by: str | None
    running: float = inf
    leaving: float = inf
    """When a shutdown of the node was first ordered, or it was freed without one."""
    released: float = inf
    adopted: bool = False

    @property
    def exclusive(self):
        return SETS[self.machine_set]["flavor"] == "whole"

    @property
    def span(self):
        return Span(self.placed, self.released)


@dataclass
class Evidence:
    accepted: dict
    asked: list
    interference: list
    freezes: list
    """The spans for which a worker was frozen."""
    operations: list
    events: list
    published: dict
    machines: list
    nodes: list
    dead_letters: list
    labels: dict
    power: dict
    """Each server's at the end. This and the next four are the simulator's."""
    reads: list
    writes: list
    transitions: list
    hosts: dict
    """When the host of each patched node began and ceased to serve."""
    agreements: list
    """The time and body of each call that the hook agreed to."""

    def history(self):
        return ((e["type"].removeprefix("rackspread."), e["data"]) for e in self.events)

    def timed(self, kind, **fields):
        """The time and data of each event of a kind that has these fields."""
        return [
            (seconds(event["time"]), event["data"])
            for event in self.events
            if event["type"] == f"rackspread.{kind}" and fields.items() <= event["data"].items()
        ]

    def operations_on(self, target, *types):
        return [o for o in self.operations if o["target"] == target and o["type"] in types]

    def node_of(self, operation):
        """Only the patched set is reprovisioned, and its machines never move."""
        if operation["type"] != "reprovision":
            return operation["target"]
        return next(each["node"] for each in self.machines if each["name"] == operation["target"])

    def is_part_of_a_rollout(self, operation):
        return self.accepted.get(operation.get("parent")) == "rollout"

    def body_of(self, operation):
        """What the client asked for. Empty if it did not ask for this operation."""
        return next((each.body for each in self.asked if operation["id"] in each.operations), {})

    def interfered(self, node, start, end, *kinds):
        return any(
            each.node == node and each.span.overlaps(start, end) and each.kind in kinds
            for each in self.interference
        )

    def last_switch(self, node, time):
        earlier = (t for t in reversed(self.transitions) if t.node == node and t.time <= time)
        return next(earlier, None)

    def is_on(self, node, time):
        """Every server begins off."""
        switch = self.last_switch(node, time)
        return switch is not None and switch.after == "On"

    def is_by_hand(self, switch):
        return self.interfered(switch.node, switch.time, switch.time, "hand")

    def claims(self):
        found, held = [], {}
        for event in self.events:
            kind, data = event["type"].removeprefix("rackspread."), event["data"]
            key, time = (data.get("machine"), data.get("node")), seconds(event["time"])
            if kind == "machine.placed":
                held[key] = Claim(key[0], data["machine_set"], key[1], time, event.get("operation"))
                found.append(held[key])
            elif kind == "machine.running" and (claim := held[key]).running == inf:
                claim.running = time
                # Any other machine is running only once an operation of its own has started it.
                claim.adopted = event.get("operation") == claim.placed_by
            elif kind == "machine.released":
                held.pop(key).released = time
        for claim in found:
            stops = (lifetime(each).start for each in self.operations_on(claim.node, "stop"))
            claim.leaving = min(filter(claim.span.covers, stops), default=claim.released)
        return found

    def pauses(self):
        """The spans that events announced, and those that the client was promised."""
        announced = [(time, True) for time, _ in self.timed("automation.paused")]
        announced += [(time, False) for time, _ in self.timed("automation.resumed")]
        promised = [(each.answered, True) for each in self.asked if each.kind == "pause"]
        promised += [(each.sent, False) for each in self.asked if each.kind == "resume"]
        return spans(announced) + spans(promised)

    def maintenance(self):
        """By node, the spans that events announced, and those that the client was promised."""
        announced, promised = defaultdict(list), self._promised_maintenance()
        for time, data in self.timed("node.maintenance"):
            announced[data["node"]].append((time, data["maintenance"]))
        return {node: spans(announced[node]) + spans(promised[node]) for node in self.labels}

    def _promised_maintenance(self):
        """Ending maintenance by a selector that placed holds ends only those holds."""
        holds, changes = defaultdict(list), defaultdict(list)
        for asked in (each for each in self.asked if each.kind == "maintenance"):
            selector = asked.body.get("selector")
            chosen = asked.body.get("nodes") or [
                node for node, labels in self.labels.items() if selector.items() <= labels.items()
            ]
            only_own = selector and any(selector in holds[node] for node in chosen)
            for node in chosen:
                if asked.body["enabled"]:
                    holds[node].append(selector)
                    changes[node].append((asked.answered, True))
                else:
                    holds[node] = [each for each in holds[node] if only_own and each != selector]
                    changes[node].append((asked.sent, bool(holds[node])))
        return changes


def seconds(timestamp):
    return datetime.fromisoformat(timestamp).timestamp()


def lifetime(operation):
    finished = operation["finished_at"]
    return Span(seconds(operation["created_at"]), seconds(finished) if finished else inf)


def spans(changes):
    """The spans for which something was true, from each time that it was said to be or not."""
    found, since = [], None
    for time, is_true in sorted(changes):
        if is_true and since is None:
            since = time
        elif not is_true and since is not None:
            found.append(Span(since, time))
            since = None
    return found if since is None else [*found, Span(since)]
