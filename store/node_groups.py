"""Node groups, their members, and what they have saved."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, func, select, update

from ..models.fields import Selector, natural_key
from ..models.placement import NodeGroupFacts, Shape
from ..models.records import NodeGroupRecord, NodeRecord
from .db.dialects import among
from .db.schema import claims, clusters, node_groups, nodes, savings
from .db.statements import Prepared
from .db.transaction import Tx
from .nodes import matching

_ALL = select(node_groups).order_by(node_groups.c.name)
_GET_MANY = Prepared(_ALL.where(among(node_groups.c.name)))
_CHANGE = update(node_groups).where(node_groups.c.name == bindparam("group"))
_NODES = select(nodes).order_by(nodes.c.name)
_IS_MEMBER = nodes.c.node_group.is_not(None)
_IS_EMPTY = ~select(claims.c.node).where(claims.c.node == nodes.c.name).exists()


class Saved(NamedTuple):
    node_hours: float = 0
    watt_hours: float = 0


def facts_of(record: NodeGroupRecord) -> NodeGroupFacts:
    shape = None
    if stored := record.shape:
        shape = Shape(tuple(sorted(stored["resources"].items())), tuple(stored["traits"]))
    return NodeGroupFacts(
        record.manifest,
        target_size=record.target_size,
        upcoming=record.upcoming,
        backing_off=record.backoff_cause is not None,
        auto_provisioned=record.auto_provisioned,
        shape=shape,
    )


def record_of(group: NodeGroupFacts) -> NodeGroupRecord:
    shape = group.shape
    return NodeGroupRecord(
        name=group.name,
        cluster=group.manifest.cluster,
        spec=group.manifest.model_dump(mode="json"),
        target_size=max(group.target_size, group.manifest.min_size),
        upcoming=group.upcoming,
        auto_provisioned=group.auto_provisioned,
        shape=shape and {"resources": dict(shape.resources), "traits": list(shape.traits)},
    )


def get_many(tx: Tx, names: Iterable[str]) -> dict[str, NodeGroupRecord]:
    found = tx.records_among(NodeGroupRecord, _GET_MANY, names)
    return {group.name: group for group in found}


def get(tx: Tx, name: str) -> NodeGroupRecord | None:
    return get_many(tx, [name]).get(name)


def page(tx: Tx, after: str, limit: int) -> list[NodeGroupRecord]:
    return tx.records(NodeGroupRecord, _ALL.where(node_groups.c.name > after).limit(limit))


def in_cluster(tx: Tx, cluster: str) -> list[NodeGroupRecord]:
    return tx.records(NodeGroupRecord, _ALL.where(node_groups.c.cluster == cluster))


def of_creation(tx: Tx, operation: str) -> list[NodeGroupRecord]:
    return tx.records(NodeGroupRecord, _ALL.where(node_groups.c.creation == operation))


def add(tx: Tx, group: NodeGroupRecord) -> None:
    tx.run(node_groups.insert(), **vars(group))


def change(tx: Tx, group: NodeGroupRecord, **columns: Any) -> None:
    tx.run(_CHANGE, group=group.name, **columns)
    vars(group).update(columns)


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(node_groups).where(node_groups.c.name == name))


def members(tx: Tx, group: str) -> list[NodeRecord]:
    return tx.records(NodeRecord, _NODES.where(nodes.c.node_group == group))


def empty_members(tx: Tx, cluster: str) -> list[NodeRecord]:
    """Return the members with no claim, and those still leaving a group that has been deleted."""
    return tx.records(NodeRecord, _NODES.where(_IS_MEMBER, nodes.c.cluster == cluster, _IS_EMPTY))


def member_names(tx: Tx, groups: Iterable[str]) -> defaultdict[str, list[str]]:
    query = select(nodes.c.name, nodes.c.node_group).where(among(nodes.c.node_group))
    rows = tx.run_among(query, groups)
    found: defaultdict[str, list[str]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: natural_key(row.name)):
        found[row.node_group].append(row.name)
    return found


def size(tx: Tx, group: NodeGroupRecord) -> int:
    """Count the group's members, without those that are on their way out."""
    query = select(func.count()).where(nodes.c.node_group == group.name)
    return tx.run(query if group.upcoming else query.where(~nodes.c.closed)).scalar_one()


def spares_matching(tx: Tx, cluster: str, selector: Selector) -> list[str]:
    spare = nodes.c.spec["spare"].as_boolean()
    return tx.column(
        select(nodes.c.name).where(nodes.c.cluster == cluster, spare, *matching(selector))
    )


def any_in(tx: Tx, cluster: str) -> bool:
    """Whether it has a group, or a node that is still leaving one."""
    group = select(node_groups.c.name).where(node_groups.c.cluster == cluster)
    member = select(nodes.c.name).where(_IS_MEMBER, nodes.c.cluster == cluster)
    return tx.run(select(group.exists() | member.exists())).scalar_one()


def next_look(tx: Tx, cluster: str) -> float | None:
    return tx.run(select(clusters.c.autoscale_at).where(clusters.c.name == cluster)).scalar()


def save_next_look(tx: Tx, cluster: str, at: float | None) -> None:
    tx.run(update(clusters).where(clusters.c.name == cluster).values(autoscale_at=at))


def bank_saving(tx: Tx, node: NodeRecord) -> None:
    """Add to its group's account the time for which a node has been spared."""
    seconds = max(tx.now - (node.spared_at or tx.now), 0)
    row = tx.insert(savings).values(
        node_group=node.spared_by, node_seconds=seconds, watt_seconds=seconds * node.watts
    )
    sums = {key: savings.c[key] + row.excluded[key] for key in ("node_seconds", "watt_seconds")}
    tx.run(row.on_conflict_do_update(index_elements=["node_group"], set_=sums))


def saved(tx: Tx, groups: Sequence[str] | None = None) -> defaultdict[str, Saved]:
    """Return what each group has saved so far. With no `groups`, that covers deleted ones too."""
    seconds = tx.now - nodes.c.spared_at
    banked = select(*savings.c["node_group", "node_seconds", "watt_seconds"])
    running = (
        select(nodes.c.spared_by, func.sum(seconds), func.sum(seconds * nodes.c.watts))
        .where(nodes.c.spared_by.is_not(None))
        .group_by(nodes.c.spared_by)
    )
    found: defaultdict[str, Saved] = defaultdict(Saved)
    for query, key in ((banked, savings.c.node_group), (running, nodes.c.spared_by)):
        rows = tx.run(query) if groups is None else tx.run_among(query.where(among(key)), groups)
        for name, node_seconds, watt_seconds in rows:
            node_hours, watt_hours = found[name]
            found[name] = Saved(node_hours + node_seconds / 3600, watt_hours + watt_seconds / 3600)
    return found
