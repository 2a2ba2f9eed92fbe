"""Each node's hardware health. It is kept apart, so that no reading changes the node's row."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import and_, case, delete, func, literal, or_, select

from ..models.fields import NODE_KEY
from ..models.health import HardwareLog, LogEntry
from ..models.operations import moment
from ..models.records import HealthRecord
from .db.dialects import NOW, among
from .db.insertions import Upsert
from .db.schema import hardware_logs, node_health, nodes
from .db.statements import Prepared
from .db.transaction import Tx
from .power_domains import DRAWING

_GET_MANY = Prepared(select(node_health).where(among(node_health.c.node)))
_SAVE = Upsert(node_health)
_SAVE_LOG = Upsert(hardware_logs)
_FORGET = [delete(table).where(among(table.c.node)) for table in (node_health, hardware_logs)]
_WITH_HEALTH = nodes.outerjoin(node_health)
# As `control.nodes.health.view` decides them for one node.
_STATE = case(
    (and_(~nodes.c.silent, node_health.c.expires_at > NOW), node_health.c.state),
    else_=literal("unknown"),
)
_WATTS = case((and_(~nodes.c.silent, node_health.c.sensors_expire_at > NOW), node_health.c.watts))

LAST_STATE = (
    select(node_health.c.last_state).where(node_health.c.node == nodes.c.name).scalar_subquery()
)
"""For a query on nodes."""


def get_many(tx: Tx, names: Iterable[str]) -> dict[str, HealthRecord]:
    return {each.node: each for each in tx.records_among(HealthRecord, _GET_MANY, names)}


def save(tx: Tx, records: Iterable[HealthRecord]) -> None:
    tx.add(_SAVE, map(vars, records))


def forget(tx: Tx, names: Sequence[str]) -> None:
    """Drop what was read of these nodes, since their BMCs are now others."""
    for statement in _FORGET:
        tx.run_among(statement, names)


def save_logs(tx: Tx, logs: Mapping[str, Sequence[LogEntry]]) -> None:
    rows = [
        {"node": node, "entries": [e.model_dump(mode="json") for e in log], "read_at": tx.now}
        for node, log in logs.items()
    ]
    tx.add(_SAVE_LOG, rows)


def saved_log(tx: Tx, node: str) -> HardwareLog:
    for row in tx.run(select(hardware_logs).where(hardware_logs.c.node == node)):
        return HardwareLog(node=node, entries=row.entries, read_at=moment(row.read_at))
    return HardwareLog(node=node)


def counts(tx: Tx, cluster: str | None = None) -> dict[str, int]:
    """Count the nodes in each state."""
    states = select(_STATE.label("state")).select_from(_WITH_HEALTH)
    each = (states.where(nodes.c.cluster == cluster) if cluster else states).subquery()
    return dict(map(tuple, tx.run(select(each.c.state, func.count()).group_by(each.c.state))))


def unwell(tx: Tx) -> list[Any]:
    """Return the `name` and `state` of each node that is neither ok nor unknown."""
    query = select(nodes.c.name, _STATE.label("state")).join(node_health)
    return list(tx.run(query.where(_STATE.in_(["warning", "critical"]))))


def current(tx: Tx) -> list[Any]:
    """Return the `name`, `health` and measured `watts` of each node of which either is known."""
    query = select(nodes.c.name, _STATE.label("health"), _WATTS.label("watts")).join(node_health)
    known = or_(_STATE != "unknown", _WATTS.is_not(None))
    return list(tx.run(query.where(known).order_by(nodes.c.name)))


def overdrawing(tx: Tx, cluster: str | None = None) -> list[Any]:
    """Return the `name`, `watts` and `measured` draw of each node that exceeds its `watts`."""
    query = select(nodes.c.name, nodes.c.watts, node_health.c.watts.label("measured"))
    query = query.join(node_health).where(nodes.c.watts > 0, nodes.c.watts < _WATTS)
    return list(tx.run(query.where(nodes.c.cluster == cluster) if cluster else query))


def draw_by_label(tx: Tx, key: str, cluster: str | None = None) -> list[Any]:
    """Sum up the nodes of all clusters for each `label`, which is a value or a list of values.

    A row has `declared` and `measured` watts, how many nodes are `metered`, how many may be on
    and are `unmetered`, and how many are `inside` the cluster.
    """
    label = nodes.c.name if key == NODE_KEY else nodes.c.labels[key]
    each = (
        select(
            label.label("label"),
            case((DRAWING, nodes.c.watts), else_=0).label("declared"),
            _WATTS.label("measured"),
            *nodes.c["observed", "cluster"],
        )
        .select_from(_WITH_HEALTH)
        .subquery()
    )
    may_be_on = each.c.observed.is_distinct_from("off")
    query = select(
        each.c.label,
        func.sum(each.c.declared).label("declared"),
        func.coalesce(func.sum(each.c.measured), 0).label("measured"),
        func.count(each.c.measured).label("metered"),
        func.count().filter(each.c.measured.is_(None), may_be_on).label("unmetered"),
        func.count().filter(each.c.cluster == cluster).label("inside"),
    )
    return [row for row in tx.run(query.group_by(each.c.label)) if row.label is not None]
