"""Machine sets."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, func, select, update

from ..models.manifests import MachineSet
from ..models.records import SetRecord
from . import sources
from .db.dialects import among, holds
from .db.insertions import Upsert
from .db.schema import machine_sets, machines
from .db.statements import Prepared
from .db.transaction import Tx

_ALL = select(machine_sets).order_by(machine_sets.c.name)
_NAMED = among(machine_sets.c.name)
_GET_MANY = Prepared(_ALL.where(_NAMED))
_LOCK = Prepared(_ALL.where(_NAMED).with_for_update(key_share=True))
_SAVE = Upsert(machine_sets, keep=["position"])
_RESUME = Prepared(
    update(machine_sets).where(_NAMED, machine_sets.c.suspended).values(suspended=False)
)
_CHANGE = Prepared(update(machine_sets).where(machine_sets.c.name == bindparam("machine_set")))
_LAST_POSITION = Prepared(select(func.coalesce(func.max(machine_sets.c.position), 0)))


def manifests(tx: Tx, names: Iterable[str]) -> dict[str, MachineSet]:
    return {name: record.manifest for name, record in sorted(records(tx, names).items())}


def records(tx: Tx, names: Iterable[str]) -> dict[str, SetRecord]:
    """Like `get_many`, but a set that we have locked is not read again, and so is as it was."""
    wanted = set(names)
    found = {name: tx.locked_sets[name] for name in wanted & tx.locked_sets.keys()}
    return found | get_many(tx, wanted - found.keys())


def lock(tx: Tx, names: Iterable[str]) -> None:
    """Lock sets whose machines we will start or stop. We must not edit their manifests."""
    found = tx.records_among(SetRecord, _LOCK, sorted(set(names)))
    tx.locked_sets |= {record.name: record for record in found}


def get_many(tx: Tx, names: Iterable[str]) -> dict[str, SetRecord]:
    found = tx.records_among(SetRecord, _GET_MANY, names)
    return {record.name: record for record in found}


def get(tx: Tx, name: str) -> SetRecord | None:
    return get_many(tx, [name]).get(name)


def page(tx: Tx, after: str, limit: int) -> list[SetRecord]:
    return tx.records(SetRecord, _ALL.where(machine_sets.c.name > after).limit(limit))


def in_cluster(tx: Tx, cluster: str) -> dict[str, SetRecord]:
    found = tx.records(SetRecord, _ALL.where(machine_sets.c.cluster == cluster))
    return {record.name: record for record in found}


def using(tx: Tx, kind: str, name: str) -> list[SetRecord]:
    if kind == "Hook":
        return [record for record in tx.records(SetRecord, _ALL) if name in record.hooks]
    uses = {
        "Flavor": machine_sets.c.flavor == name,
        "Policy": machine_sets.c.policy == name,
        "Team": machine_sets.c.team == name,
        "BootProfile": machine_sets.c.spec["boot"]["profile"].as_string() == name,
        "AffinityGroup": holds(machine_sets.c.groups, name),
    }
    return tx.records(SetRecord, _ALL.where(uses[kind])) if kind in uses else []


def any_pending(tx: Tx, cluster: str) -> bool:
    query = select(machine_sets.c.name).where(
        machine_sets.c.cluster == cluster, machine_sets.c.reason.is_not(None)
    )
    return tx.run(query.limit(1)).first() is not None


def without_reason(tx: Tx, cluster: str) -> list[str]:
    query = select(machine_sets.c.name).where(machine_sets.c.cluster == cluster)
    return tx.column(query.where(machine_sets.c.reason.is_(None)))


def any_in(tx: Tx, cluster: str) -> bool:
    query = select(machine_sets.c.name).where(machine_sets.c.cluster == cluster)
    return tx.run(query.limit(1)).first() is not None


def degraded(tx: Tx) -> list[SetRecord]:
    return tx.records(SetRecord, _ALL.where(machine_sets.c.degraded))


def wanted_counts(tx: Tx) -> dict[str, int]:
    query = select(machine_sets.c.name, machine_sets.c.replicas).where(~machine_sets.c.deleting)
    return {row.name: row.replicas for row in tx.run(query)}


def emptied(tx: Tx, cluster: str) -> list[str]:
    """Sets being deleted that have no machine left."""
    left = select(machines.c.name).where(machines.c.machine_set == machine_sets.c.name)
    query = select(machine_sets.c.name).where(machine_sets.c.cluster == cluster)
    return tx.column(query.where(machine_sets.c.deleting, ~left.exists()))


def save(tx: Tx, items: Sequence[MachineSet], applied: Mapping[str, int | None]) -> None:
    """Store these manifests, each with its `applied_replicas`."""
    if not items:
        return
    last = tx.run(_LAST_POSITION).scalar_one()
    rows = [
        {
            "name": item.name,
            "cluster": item.cluster,
            "position": position,
            "spec": item.model_dump(mode="json", exclude={"replicas"}),
            "replicas": item.replicas,
            "applied_replicas": applied.get(item.name),
            "min_ready_seconds": item.disruption.min_ready_seconds if item.disruption else 0,
            "ready_mode": item.ready and item.ready.mode,
            "ready_timeout_seconds": item.ready.timeout_seconds if item.ready else 0,
            "flavor": item.flavor,
            "policy": item.policy,
            "groups": item.affinity_groups,
            "team": item.team,
            "solution": None,
        }
        for position, item in enumerate(items, last + 1)
    ]
    tx.add(_SAVE, rows)


def change(tx: Tx, name: str, **columns: Any) -> None:
    tx.run(_CHANGE, machine_set=name, **columns)


def change_many(tx: Tx, names: Iterable[str], **columns: Any) -> None:
    tx.run_many(_CHANGE, ({"machine_set": name, **columns} for name in names))


def resume(tx: Tx, names: Iterable[str]) -> None:
    tx.run_among(_RESUME, names)


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(machine_sets).where(machine_sets.c.name == name))
    sources.forget(tx, "MachineSet", [name])
