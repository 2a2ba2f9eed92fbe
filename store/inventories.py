"""The servers and sets of an inventory, without the rest of their rows."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import select

from ..models.fields import Selector, natural_key
from ..models.inventories import Server
from .db.dialects import among
from .db.schema import claims, machine_sets, nodes
from .db.transaction import Tx
from .nodes import matching

_SERVERS = select(
    nodes.c.name,
    nodes.c.host,
    nodes.c.cluster,
    nodes.c.labels,
    nodes.c.observed,
    nodes.c.maintenance,
    nodes.c.draining,
)
# A move's target is not the machine's yet, and a server that is being given up no longer is.
_OCCUPIED = claims.c.state.not_in(["reserved", "stopping"])
_MACHINES = select(claims.c.node, claims.c.machine, claims.c.machine_set).where(_OCCUPIED)
_METADATA = select(machine_sets.c.name, machine_sets.c.spec["metadata"])


def servers(tx: Tx, selector: Selector, machine_set: str | None) -> list[Server]:
    """Return the servers that match and, if a set is named, hold one of its machines."""
    held: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for node, machine, owner in tx.stream(_MACHINES.order_by(claims.c.machine)):
        held[node][machine] = owner
    found = (
        Server._make((*row, held.get(row.name, {})))
        for row in tx.stream(_SERVERS.where(*matching(selector)))
    )
    chosen = (each for each in found if machine_set in (None, *each.machines.values()))
    return sorted(chosen, key=lambda server: natural_key(server.node))


def metadata(tx: Tx, sets: Iterable[str]) -> dict[str, dict[str, str]]:
    return dict(tx.run_among(_METADATA.where(among(machine_sets.c.name)), sets))
