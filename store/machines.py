"""Machines, and the groups that they are in."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import and_, case, delete, func, select, update

from ..models.fields import Selector
from ..models.records import MachineRecord
from . import nodes as node_rows
from .db.dialects import among, holds
from .db.insertions import Insertion
from .db.schema import claims, machines, nodes
from .db.statements import Prepared
from .db.transaction import Tx

_ALL = select(machines).order_by(machines.c.name)
_NAMED = among(machines.c.name)
_GET_MANY = Prepared(_ALL.where(_NAMED))
_ADD = Insertion(machines)
_CHANGE = Prepared(update(machines).where(_NAMED))
_FORGIVE = Prepared(
    update(machines)
    .where(among(machines.c.machine_set), machines.c.failed_starts > 0)
    .values(failed_starts=0)
)
_WITH_ADOPTED = Prepared(
    select(machines.c.machine_set)
    .where(machines.c.adopted, ~machines.c.stopping, among(machines.c.machine_set))
    .distinct()
)
_CURRENT_CLAIM = and_(claims.c.machine == machines.c.name, ~claims.c.leaving)
_PHASE = case((machines.c.stopping, "stopping"), else_=func.coalesce(claims.c.state, "pending"))
_phases = (
    select(machines.c.machine_set, _PHASE.label("phase"))
    .select_from(machines.outerjoin(claims, _CURRENT_CLAIM))
    .where(among(machines.c.machine_set))
    .subquery()
)
_COUNT_PHASES = Prepared(select(_phases, func.count()).group_by(*_phases.c))


def get_many(tx: Tx, names: Iterable[str]) -> dict[str, MachineRecord]:
    found = tx.records_among(MachineRecord, _GET_MANY, names)
    return {machine.name: machine for machine in found}


def get(tx: Tx, name: str) -> MachineRecord | None:
    return get_many(tx, [name]).get(name)


def of_set(tx: Tx, machine_set: str) -> list[MachineRecord]:
    return tx.records(MachineRecord, _ALL.where(machines.c.machine_set == machine_set))


def page(
    tx: Tx,
    after: str,
    limit: int,
    *,
    selector: Selector,
    machine_set: str | None,
    mac: str | None,
    serial: str | None,
) -> list[MachineRecord]:
    query = _ALL.where(machines.c.name > after).limit(limit)
    if machine_set is not None:
        query = query.where(machines.c.machine_set == machine_set)
    on_node = node_rows.matching(selector)
    if mac is not None:
        on_node.append(holds(nodes.c.macs, mac))
    if serial is not None:
        on_node.append(holds(nodes.c.hardware, serial, "serial"))
    if on_node:
        placed = select(claims.c.machine).join(nodes).where(claims.c.state != "stopping", *on_node)
        query = query.where(machines.c.name.in_(placed))
    return tx.records(MachineRecord, query)


def count_phases(tx: Tx, sets: Iterable[str]) -> defaultdict[str, Counter[str]]:
    """Count each set's machines by the state of their claim, or as `pending` or `stopping`."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for machine_set, phase, count in tx.run_among(_COUNT_PHASES, sets):
        counts[machine_set][phase] = count
    return counts


def sets_with_adopted(tx: Tx, sets: Iterable[str]) -> set[str]:
    return {row.machine_set for row in tx.run_among(_WITH_ADOPTED, sets)}


def add(tx: Tx, cluster: str, sets_by_machine: dict[str, str]) -> None:
    rows = (
        {"name": name, "machine_set": machine_set, "cluster": cluster}
        for name, machine_set in sets_by_machine.items()
    )
    tx.add(_ADD, rows)


def change_many(tx: Tx, names: Iterable[str], **columns: Any) -> None:
    tx.run_among(_CHANGE, names, **columns)


def remove_stopped(tx: Tx, names: Iterable[str]) -> None:
    """Delete those of these that are stopping and hold nothing any more."""
    holding = select(claims.c.node).where(claims.c.machine == machines.c.name).exists()
    tx.run_among(delete(machines).where(_NAMED, machines.c.stopping, ~holding), names)


def count_failed_start(tx: Tx, names: Iterable[str]) -> None:
    one_more = update(machines).where(_NAMED).values(failed_starts=machines.c.failed_starts + 1)
    tx.run_among(one_more, names)


def forgive_failed_starts(tx: Tx, sets: Iterable[str]) -> None:
    tx.run_among(_FORGIVE, sets)
