"""Reading nodes."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Text, and_, bindparam, case, cast, func, or_, select

from ..models.bmc import Hardware
from ..models.fields import NODE_KEY, Selector, values_of
from ..models.manifests import Node
from ..models.records import Document, NodeRecord
from .db.dialects import among, holds
from .db.schema import claims, nodes
from .db.statements import Prepared
from .db.transaction import Tx

_MAX_TERMS = 200
"""Conditions in one chain of ANDs. SQLite refuses an expression that is 1,000 deep."""

_ALL = select(nodes).order_by(nodes.c.name)
_GET = Prepared(_ALL.where(nodes.c.name == bindparam("node")))
_NAMED = among(nodes.c.name)
_GET_MANY = Prepared(_ALL.where(_NAMED))
_SPECS = Prepared(select(nodes.c.name, cast(nodes.c.spec, Text), nodes.c.maintenance).where(_NAMED))
_CLUSTERS = Prepared(select(nodes.c.name, nodes.c.cluster).where(_NAMED))
_CLUSTERS_AMONG = Prepared(select(nodes.c.cluster).where(_NAMED).distinct())
_IN_MAINTENANCE = Prepared(select(nodes.c.name).where(_NAMED, nodes.c.maintenance))
_USING = Prepared(select(nodes.c.name).where(among(nodes.c.credential)).order_by(nodes.c.name))
_ADDRESS = nodes.c.spec["bmc"]["address"].as_string().label("address")
_ADDRESSES = Prepared(select(nodes.c.name, _ADDRESS).where(among(nodes.c.bmc_origin)))
_HAS_BMC = nodes.c.credential.is_not(None)
_ORIGINS = Prepared(select(nodes.c.name, nodes.c.bmc_origin).where(_NAMED, _HAS_BMC))
_FAILED = or_(nodes.c.down_since.is_not(None), nodes.c.fenced)
_IN_SERVICE = and_(~nodes.c.maintenance, nodes.c.outage.is_(None))


def resources_of(spec: Document, hardware: Document | None) -> dict[str, int]:
    """Return the resources that the manifest declares, and from inspection those that it omits."""
    inspected = Hardware.model_validate(hardware).resources() if hardware else {}
    return {**inspected, **spec.get("resources", {})}


def macs_of(spec: Document, hardware: Document | None) -> list[str]:
    return sorted({*spec.get("macs", ()), *(hardware["macs"] if hardware else ())})


def row_of(node: Node) -> dict[str, Any]:
    """Return the columns that a manifest decides."""
    spec = node.model_dump(mode="json", exclude={"maintenance"})
    system = node.bmc and node.bmc.system
    return {
        "name": node.name,
        "cluster": node.cluster,
        "spec": spec,
        "labels": node.labels,
        "macs": macs_of(spec, None),
        "watts": node.watts or 0,
        "host": node.host,
        "credential": node.bmc and node.bmc.credential,
        "bmc_origin": system and system.origin,
        "bmc_path": system and system.path,
        "maintenance": node.maintenance,
    }


def as_row(record: NodeRecord, like: dict[str, Any]) -> dict[str, Any]:
    """Return `row_of` the stored manifest, which is parsed unless it is plainly `like`."""
    same = record.spec == like["spec"] and record.maintenance == like["maintenance"]
    return like if same else row_of(record.manifest)


def matching(selector: Selector) -> list[ColumnElement[bool]]:
    """Return the conditions that a node must all meet to match a selector."""
    terms = [
        nodes.c.name.in_(values_of(wanted))
        if key == NODE_KEY
        else holds(nodes.c.labels, wanted, key)
        for key, wanted in selector.items()
    ]
    if len(terms) <= _MAX_TERMS:
        return terms
    starts = range(0, len(terms), _MAX_TERMS)
    return [and_(*terms[start : start + _MAX_TERMS]).is_(True) for start in starts]


def get(tx: Tx, name: str) -> NodeRecord | None:
    found = tx.records(NodeRecord, _GET, node=name)
    return found[0] if found else None


def get_many(tx: Tx, names: Iterable[str]) -> dict[str, NodeRecord]:
    return {node.name: node for node in tx.records_among(NodeRecord, _GET_MANY, names)}


def specs_of(tx: Tx, names: Iterable[str]) -> dict[str, tuple[str, bool]]:
    """Return each node's spec as unparsed JSON, and whether it is in maintenance."""
    return {name: (spec, held) for name, spec, held in tx.run_among(_SPECS, names)}


def clusters_of(tx: Tx, names: Iterable[str]) -> dict[str, str]:
    return {row.name: row.cluster for row in tx.run_among(_CLUSTERS, names)}


def clusters_among(tx: Tx, names: Iterable[str]) -> set[str]:
    return {row.cluster for row in tx.run_among(_CLUSTERS_AMONG, names)}


def origins_of(tx: Tx, names: Iterable[str]) -> dict[str, str]:
    return {row.name: row.bmc_origin for row in tx.run_among(_ORIGINS, names)}


def in_maintenance(tx: Tx, names: Iterable[str]) -> set[str]:
    return {row.name for row in tx.run_among(_IN_MAINTENANCE, names)}


def seen_on(tx: Tx, names: Iterable[str]) -> set[str]:
    """Return those that were on at their last reading, and whose BMC still answers."""
    on = nodes.c.observed == "on", ~nodes.c.silent
    query = select(nodes.c.name).where(_NAMED, *on)
    return {row.name for row in tx.run_among(query, names)}


def observed_of(tx: Tx, names: Iterable[str]) -> dict[str, str | None]:
    query = select(nodes.c.name, nodes.c.observed).where(_NAMED)
    return {row.name: row.observed for row in tx.run_among(query, names)}


def page(tx: Tx, selector: Selector, after: str, limit: int) -> list[NodeRecord]:
    query = _ALL.where(nodes.c.name > after, *matching(selector)).limit(limit)
    return tx.records(NodeRecord, query)


def names(
    tx: Tx, selector: Selector, *, with_bmc: bool = False, most: int | None = None
) -> list[str]:
    query = select(nodes.c.name).where(*matching(selector)).order_by(nodes.c.name).limit(most)
    return tx.column(query.where(_HAS_BMC) if with_bmc else query)


def drifted(tx: Tx) -> list[NodeRecord]:
    """Return the nodes that were last seen at another level than the wanted one."""
    differs = (nodes.c.wanted == "on") != (nodes.c.observed == "on")
    return tx.records(NodeRecord, _ALL.where(differs))


def down_or_fenced(tx: Tx, cluster: str) -> list[NodeRecord]:
    """Return the nodes that are down or fenced, and not in maintenance or an outage."""
    query = _ALL.where(nodes.c.cluster == cluster, _FAILED, _IN_SERVICE)
    return tx.records(NodeRecord, query)


def count_failed(tx: Tx, cluster: str) -> tuple[int, int]:
    """Count the nodes that look failed, and all nodes, of those in service that have a BMC."""
    unwell = func.count().filter(or_(_FAILED, nodes.c.fault_code.is_not(None)))
    query = select(unwell, func.count()).where(nodes.c.cluster == cluster, _HAS_BMC)
    failed, total = tx.run(query.where(_IN_SERVICE)).one()
    return failed, total


def out_of_reach(tx: Tx, machine_set: str) -> dict[str, str]:
    """Return why each node of a set that planned work must leave alone is so."""
    why = case(
        (nodes.c.maintenance, "its node is in maintenance"),
        (nodes.c.outage.is_not(None), "its node is inside an outage"),
        (~_HAS_BMC, "its node has no BMC"),
        (nodes.c.silent, "its BMC is not answering"),
    )
    query = select(nodes.c.name, why).join(claims).where(claims.c.machine_set == machine_set)
    return dict(tx.run(query.where(why.is_not(None))))


def label_keys(tx: Tx) -> set[str]:
    """Return the label keys of a sample of nodes, which is enough for a spelling hint."""
    return {key for labels in tx.column(select(nodes.c.labels).limit(1000)) for key in labels}


def using_credentials(tx: Tx, credentials: Iterable[str]) -> list[str]:
    return [row.name for row in tx.run_among(_USING, credentials)]


def addresses_at(tx: Tx, origins: Collection[str]) -> dict[str, str]:
    return {row.name: row.address for row in tx.run_among(_ADDRESSES, origins)}
