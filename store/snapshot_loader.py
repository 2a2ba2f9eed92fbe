"""Loads what the scheduler needs to know of a cluster: all of it, or what has changed."""

from collections import defaultdict, namedtuple
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Table, Text, bindparam, cast, select

from ..models.health import alarm_of
from ..models.manifests import AffinityGroup, Definition, MachineSet
from ..models.placement import ClaimFacts, MachineFacts, NodeFacts, NodeGroupFacts
from ..models.records import is_found_on, is_powered
from . import clusters, definitions, node_groups
from .db.dialects import among
from .db.schema import claims, machine_sets, machines, nodes
from .db.statements import Prepared
from .db.transaction import Tx
from .node_health import LAST_STATE
from .stored_nodes import NodeReader


class _Source:
    """Some columns of a table whose rows have a name and a cluster."""

    def __init__(self, table: Table, *columns: str | ColumnElement[Any]):
        chosen = (table.c[each] if isinstance(each, str) else each for each in columns)
        query = select(table.c.name, table.c.cluster, *chosen)
        self._all = query.where(table.c.cluster == bindparam("of_cluster"))
        self._row: Any = namedtuple("Row", query.selected_columns.keys())  # pyright: ignore[reportUntypedNamedTuple]
        # Not by cluster too: on a table that is not yet analysed, that index would be chosen.
        self._named = Prepared(query.where(among(table.c.name)))

    def all(self, tx: Tx, cluster: str) -> Iterator[Any]:
        # Named tuples, whose fields are read ten times as fast as those of SQLAlchemy's rows.
        return map(self._row._make, tx.stream(self._all, of_cluster=cluster))

    def named(self, tx: Tx, cluster: str, names: Iterable[str]) -> list[Any]:
        return [row for row in tx.run_among(self._named, names) if row.cluster == cluster]


_NODES = _Source(
    nodes,
    cast(nodes.c.spec, Text).label("spec"),
    LAST_STATE.label("health"),
    *("hardware", "maintenance", "draining", "fault_message", "outage"),
    *("wanted", "observed", "ours", "node_group", "closed"),
)
_SETS = _Source(machine_sets, "spec", "replicas", "deleting")
_MACHINES = _Source(machines, "machine_set", "stopping", "joined")
_CLAIMS = Prepared(
    select(
        *claims.c["machine", "node", "resources", "exclusive", "leaving", "state", "returnable"]
    ).where(among(claims.c.machine))
)


@dataclass
class Facts:
    generation: int
    nodes: list[NodeFacts] = field(default_factory=list[NodeFacts])
    manifests: list[Definition | MachineSet] = field(default_factory=list[Definition | MachineSet])
    machines: list[MachineFacts] = field(default_factory=list[MachineFacts])
    node_groups: list[NodeGroupFacts] = field(default_factory=list[NodeGroupFacts])
    gone: dict[str, set[str]] = field(default_factory=dict[str, set[str]])
    """The names of each kind that have left the cluster."""


def everything(tx: Tx, cluster: str) -> Facts:
    """Load a whole cluster, with no lock. What changes meanwhile is in the log of changes."""
    facts = Facts(clusters.progress(tx, cluster).generation)
    facts.nodes = _node_facts(_NODES.all(tx, cluster))
    facts.manifests += _relevant(definitions.of_every_kind(tx), cluster)
    facts.manifests += map(_set_manifest, _SETS.all(tx, cluster))
    facts.machines = _machine_facts(tx, list(_MACHINES.all(tx, cluster)))
    facts.node_groups = list(map(node_groups.facts_of, node_groups.in_cluster(tx, cluster)))
    return facts


def part(tx: Tx, cluster: str, names: Mapping[str, set[str]]) -> Facts:
    """Load only these, by kind, as the transaction sees them."""
    facts = Facts(clusters.progress(tx, cluster).generation)
    for kind, named in names.items():
        _read_kind(tx, facts, cluster, kind, named)
    return facts


def since(tx: Tx, cluster: str, generation: int) -> Facts | None:
    """Load what has changed since a generation. Returns None if the log is too short."""
    if (news := clusters.changed(tx, cluster, generation)) is None:
        return None
    facts, changed = Facts(news[0]), news[1]
    for kind, names in changed.items():
        facts.gone[kind] = names - _read_kind(tx, facts, cluster, kind, names)
    return facts


def _node_facts(rows: Iterable[Any]) -> list[NodeFacts]:
    reader = NodeReader()
    return [
        NodeFacts(
            manifest=reader.read(row.spec, row.hardware, maintenance=row.maintenance),
            draining=row.draining,
            fault=f"outage {row.outage} has taken it down" if row.outage else row.fault_message,
            found_on=is_found_on(row),
            powered=is_powered(row),
            node_group=row.node_group,
            closed=row.closed,
            health=alarm_of(row.health),
        )
        for row in rows
    ]


def _read_kind(tx: Tx, facts: Facts, cluster: str, kind: str, names: set[str]) -> set[str]:
    """Add these to `facts`, and give the names of those that are still there."""
    if kind == "Node":
        rows = _NODES.named(tx, cluster, names)
        facts.nodes = _node_facts(rows)
    elif kind == "Machine":
        rows = _MACHINES.named(tx, cluster, names)
        facts.machines = _machine_facts(tx, rows)
    elif kind == "MachineSet":
        rows = _SETS.named(tx, cluster, names)
        facts.manifests += map(_set_manifest, rows)
    elif kind == "NodeGroup":
        rows = [g for g in node_groups.get_many(tx, names).values() if g.cluster == cluster]
        facts.node_groups = list(map(node_groups.facts_of, rows))
    else:
        found = definitions.get_many(tx, definitions.model_of(kind), names)
        rows = _relevant(found.values(), cluster)
        facts.manifests += rows
    return {row.name for row in rows}


def _relevant(found: Iterable[Definition], cluster: str) -> list[Definition]:
    return [
        item for item in found if not isinstance(item, AffinityGroup) or item.cluster == cluster
    ]


def _set_manifest(row: Any) -> MachineSet:
    return MachineSet.model_validate({**row.spec, "replicas": 0 if row.deleting else row.replicas})


def _machine_facts(tx: Tx, rows: list[Any]) -> list[MachineFacts]:
    held: defaultdict[str, list[Any]] = defaultdict(list)
    for claim in tx.run_among(_CLAIMS, (row.name for row in rows)):
        held[claim.machine].append(claim)
    return [
        MachineFacts(
            name=row.name,
            machine_set=row.machine_set,
            claims=tuple(
                ClaimFacts(
                    claim.node,
                    claim.resources,
                    claim.exclusive,
                    claim.leaving,
                    claim.returnable,
                    stopping=claim.state == "stopping",
                )
                for claim in held[row.name]
            ),
            joined=frozenset(row.joined or ()),
            stopping=row.stopping,
            failed=any(claim.state == "failed" for claim in held[row.name]),
        )
        for row in rows
    ]
