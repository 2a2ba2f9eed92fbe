"""Which worker should get a piece of work, so that each keeps only its share of the sessions.

A route is only a hint: a wrong one costs a login, and the lease stays the only authority.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from hashlib import blake2b

from ..models.operation_types import QueueName
from . import nodes, workers
from .db.transaction import Tx


class Routes:
    """The live workers, as they were when this first needed them."""

    def __init__(self, tx: Tx):
        self._tx = tx

    @cached_property
    def _queues(self) -> Mapping[str, Sequence[str]]:
        return workers.queues(self._tx)

    def of(self, queue: QueueName, key: str) -> str | None:
        return _choose([name for name, queues in self._queues.items() if queue in queues], key)

    def keys_of(self, names: Iterable[str]) -> dict[str, str]:
        """Return each node's key. That is its BMC's origin, which a chassis's nodes share."""
        keys = {name: name for name in names}
        return keys | nodes.origins_of(self._tx, keys) if keys and len(self._queues) > 1 else keys


def probers(tx: Tx, *also: str) -> Callable[[str], str | None]:
    """Return what names the worker that probes a node's host. That needs no broker."""
    return partial(_choose, list({*workers.of_queue(tx, "audit"), *also}))


def _choose(takers: Sequence[str], key: str) -> str | None:
    """Choose by rendezvous hashing, so a worker that comes or goes moves only its own keys."""
    if len(takers) < 2:
        return takers[0] if takers else None
    return max(takers, key=lambda name: blake2b(f"{name} {key}".encode()).digest())
