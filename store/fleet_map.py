"""Every node and claim, without the manifests and hardware facts that make up most of a row."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from ..models.fleet_map import FleetMap
from ..models.status import Availability
from . import headroom, node_health
from .db.schema import claims, nodes
from .db.statements import Prepared
from .db.transaction import Tx

_NODES = Prepared(
    select(
        nodes.c.name,
        nodes.c.labels,
        nodes.c.credential.is_not(None).label("has_bmc"),
        nodes.c.observed.label("power"),
        nodes.c.silent,
        nodes.c.fault_code.label("fault"),
        nodes.c.maintenance,
        nodes.c.draining,
    ).order_by(nodes.c.name)
)
_CLAIMS = Prepared(
    select(
        claims.c.node, claims.c.machine, claims.c.machine_set, claims.c.state, claims.c.leaving
    ).order_by(claims.c.machine)
)


def read(tx: Tx, availability: Mapping[str, Availability]) -> FleetMap:
    """A machine that is not in `availability` is up."""
    held: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for node, name, machine_set, state, leaving in tx.run(_CLAIMS):
        machine = {"name": name, "machine_set": machine_set, "state": state, "leaving": leaving}
        held[node].append({**machine, "availability": availability.get(name, "up")})
    unwell = {row.name: row.state for row in node_health.unwell(tx)}
    rows = [
        dict(row._asdict(), machines=held[row.name], health=unwell.get(row.name))
        for row in tx.run(_NODES)
    ]
    short = [{"key": key, "domain": domain} for key, domain in headroom.stranding(tx)]
    return FleetMap.model_validate({"nodes": rows, "without_headroom": short})
