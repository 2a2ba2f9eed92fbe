"""PowerLimits at the moment of switching on. Domains cross clusters, so each has its own lock."""

from collections.abc import Collection, Sequence

from ...models.errors import Conflict
from ...models.fields import NODE_KEY, values_of
from ...models.manifests import PowerLimit
from ...models.records import NodeRecord, OperationRecord
from ...store import claims, definitions, operations, power_domains
from ...store.db.transaction import Tx

_LONGEST_SLEEP_SECONDS = 30
"""Those ahead of a waiter may be cancelled."""


def lock(tx: Tx, starting: Collection[NodeRecord]) -> dict[str, "Domains"]:
    """Lock the limited domains of these nodes until the transaction ends, and give each its own."""
    limits = definitions.power_limits(tx)
    found = {node.name: Domains(tx, node, limits) for node in starting}
    for key in sorted({key for domains in found.values() for key in domains.keys}):
        tx.lock(f"power {key}")
    return found


class Domains:
    """The limited domains that a node is in. Get them from `lock`."""

    def __init__(self, tx: Tx, node: NodeRecord, limits: Sequence[PowerLimit]):
        self._tx = tx
        self._node = node
        labels = {**node.labels, NODE_KEY: node.name}
        self._domains = {
            f"{limit.name}/{value}": (limit, value)
            for limit in limits
            for value in values_of(labels.get(limit.topology_key, []))
        }
        self.keys = self._domains.keys()

    def check_watts(self) -> None:
        node = self._node
        for limit, value in self._domains.values():
            if limit.max_watts is None:
                continue
            # Watts that placement has promised to machines are not for a free node to take.
            free = not claims.on_node(self._tx, node.name)
            drawn = power_domains.watts_of_others(
                self._tx, limit.topology_key, value, node.name, with_claimed=free
            )
            if drawn + node.watts > limit.max_watts:
                raise Conflict(
                    f"power limit {limit.name} allows {limit.max_watts} W on "
                    f"{limit.topology_key} {value}: {drawn} W is taken, "
                    f"and {node.name} needs {node.watts} W",
                    code="power_limit",
                )

    def next_slot(self, operation: OperationRecord) -> tuple[float, str] | None:
        """Return None if the node may start now, or else how many seconds to wait and for what."""
        waits = {key: self._wait_seconds(key, limit) for key, (limit, _) in self._domains.items()}
        if not any(waits.values()):
            return None
        key = max(waits, key=waits.__getitem__)
        limit, value = self._domains[key]
        reason = f"a power-on slot on {limit.topology_key} {value} (limit {limit.name})"
        # It sleeps through the windows that older waiters will fill.
        windows = operations.count_ahead(self._tx, operation, reason) // (limit.max_starts or 1)
        return waits[key] + min(windows * limit.window_seconds, _LONGEST_SLEEP_SECONDS), reason

    def take_slot(self, request_seconds: float) -> bool:
        """Whether any limit counts starts. If so, `settle_starts` once the request is answered."""
        counted = [key for key, (limit, _) in self._domains.items() if limit.max_starts]
        if counted:
            latest_at = self._tx.now + request_seconds
            power_domains.reserve_start(self._tx, counted, self._node.name, latest_at)
        return bool(counted)

    def _wait_seconds(self, key: str, limit: PowerLimit) -> float:
        if limit.max_starts is None:
            return 0
        now = self._tx.now
        recent = power_domains.starts_since(self._tx, key, now - limit.window_seconds)
        if len(recent) < limit.max_starts:
            return 0
        return min(recent[limit.max_starts - 1], now) + limit.window_seconds - now
