"""What the operator has asked for, worked out from the accepted requests alone."""

from collections import defaultdict
from dataclasses import dataclass

from lifecycle.rig import NODES
from support.manifests import rack_of


@dataclass
class Order:
    """A request that started an operation."""

    verb: str
    body: dict
    cancelled: bool = False

    @property
    def forced(self):
        return self.body.get("force", False)


class Ledger:
    def __init__(self):
        self.manifest = {}
        """The set as it was last applied."""
        self.paused = False
        self.holds = defaultdict(set)
        """By node: the racks whose selectors hold it, and None for a hold by name."""
        self.written = set()
        """The operations that have written to a BMC."""
        self._orders = {}
        self._parents = {}

    @property
    def protected(self):
        return self.manifest.get("protected", False)

    def order_of(self, operation):
        """Return the request that an operation serves, or None if nobody asked for it."""
        at = operation.id
        while at and at not in self._orders:
            at = self._parents.get(at)
        return self._orders.get(at)

    def in_maintenance(self, view):
        """Rackspread adds holds of its own, after a replacement and for wiping."""
        return view.maintenance | {node for node, holds in self.holds.items() if holds}

    def record(self, step):
        self._parents |= {each.id: each.parent for each in step.after.open.values()}
        if step.writes:
            self.written.add(step.operation.id)
        if not (request := step.request):
            return
        verb = request.path.rpartition("/")[2]
        if verb == "apply":
            self.manifest = request.body["items"][0]
        elif verb in ("pause", "resume"):
            self.paused = verb == "pause"
        elif verb == "maintenance":
            self._hold(request.body)
        elif verb == "cancel":
            if order := self._orders.get(request.reply["id"]):
                order.cancelled = True
        elif "id" in request.reply:
            self._orders[request.reply["id"]] = Order(verb, request.body)

    def _hold(self, body):
        rack = body.get("selector", {}).get("rack")
        chosen = body.get("nodes") or [node for node in NODES if rack_of(node) == rack]
        placed_holds = rack and any(rack in self.holds[node] for node in chosen)
        for node in chosen:
            if body["enabled"]:
                self.holds[node].add(rack)
            elif placed_holds:
                self.holds[node].discard(rack)
            else:
                self.holds[node].clear()
