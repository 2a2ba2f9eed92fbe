"""Reads the servers that an inventory is asked for, and writes them in its format."""

import json

from ...models.access import Actor
from ...models.errors import Invalid
from ...models.inventories import InventoryQuestion
from ...store import inventories
from ...store.db.transaction import Tx
from .. import lookup
from ..teams import visibility
from . import ansible, prometheus, trees

MEDIA_TYPES = {
    "ansible": "application/json",
    "prometheus": "application/json",
    "slurm": "text/plain",
    "ceph": "text/plain",
}
_TAKEN_BY = {"port": ["prometheus"], "level": ["slurm", "ceph"], "names": ["slurm", "ceph"]}


def render(tx: Tx, asked: InventoryQuestion, actor: Actor) -> str:
    for option, formats in _TAKEN_BY.items():
        if getattr(asked, option) and asked.format not in formats:
            raise Invalid(f"{option}: is for {' and '.join(formats)}, not for {asked.format}")
    if asked.machine_set is not None:
        lookup.machine_set(tx, asked.machine_set)
    servers = inventories.servers(tx, asked.selector, asked.machine_set)
    match asked.format:
        case "ansible":
            sets = {name for server in servers for name in server.machines.values()}
            sets = visibility.readable_sets(tx, actor, sets)
            return json.dumps(ansible.inventory(servers, inventories.metadata(tx, sets)))
        case "prometheus":
            return json.dumps(prometheus.targets(servers, asked.port or prometheus.DEFAULT_PORT))
        case "slurm":
            return trees.slurm_topology(servers, asked.level, asked.names)
        case "ceph":
            return trees.crush_locations(servers, asked.level, asked.names)
