"""The figures behind the metrics. They cover the whole deployment, and outlive any process."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import case, func, select

from ..models.events import EVENT_PREFIX, LeaseTakenOver
from .db.dialects import NOW
from .db.insertions import Upsert
from .db.schema import (
    claims,
    clusters,
    counters,
    dead_letters,
    machine_sets,
    nodes,
    operations,
    tallies,
)
from .db.transaction import Tx
from .outbox import ITS_TURN

BUCKET_SECONDS = (0.05, 0.25, 1, 5, 15, 60, 180, 600, 3600, float("inf"))

Key = tuple[str, str, str]
"""A tally's name, and the values of its two labels."""

_ENDING = f"{EVENT_PREFIX}operation."
_ADD = Upsert(tallies, add=["value"])


def add(tx: Tx, amounts: Mapping[Key, float]) -> None:
    rows = (
        {"name": name, "first": first, "second": second, "value": value}
        for (name, first, second), value in sorted(amounts.items())
    )
    tx.add(_ADD, rows)


def add_bmc_errors(tx: Tx, codes: Iterable[str]) -> None:
    add(tx, Counter(("bmc_errors", code, "") for code in codes))


def add_events(tx: Tx, events: Iterable[Any]) -> None:
    """Add events to the totals. Only the sequencer calls this, since it sees each event once."""
    amounts: defaultdict[Key, float] = defaultdict(float)
    for event in events:
        data = event.data
        if event.type == EVENT_PREFIX + LeaseTakenOver.event_type:
            amounts["takeovers", "", ""] += 1
        elif event.type.startswith(_ENDING):
            state, seconds = event.type.removeprefix(_ENDING), data["seconds"]
            bucket = BUCKET_SECONDS[bisect_left(BUCKET_SECONDS, seconds)]
            amounts["operations", data["type"], state] += 1
            amounts["latency", data["type"], str(bucket)] += 1
            amounts["latency_sum", data["type"], ""] += seconds
            if state == "failed":
                amounts["failures", data["type"], data["error"]["code"]] += 1
    add(tx, amounts)


def totals(tx: Tx) -> dict[Key, float]:
    return {(row.name, row.first, row.second): row.value for row in tx.run(select(tallies))}


def open_operations(tx: Tx) -> list[Any]:
    """Return each `type`'s `number`, and how long its oldest has `waited` for a worker."""
    # With no worker or no broker, nothing is published and the row is merely overdue.
    since = case((operations.c.sent > 0, operations.c.published_at), else_=operations.c.due_at)
    waited = func.max(NOW - since).filter(~operations.c.held, ITS_TURN)
    query = select(operations.c.type, func.count().label("number"), waited.label("waited"))
    return list(tx.run(query.where(operations.c.finished_at.is_(None)).group_by(operations.c.type)))


def pending_machines(tx: Tx) -> Counter[str]:
    """Count the machines that have no node, by cluster."""
    wanted = ~machine_sets.c.deleting
    placed = select(func.count()).where(
        claims.c.machine_set == machine_sets.c.name, ~claims.c.leaving
    )
    short = machine_sets.c.replicas - placed.scalar_subquery()
    query = select(machine_sets.c.cluster, short).where(wanted, ~machine_sets.c.ready)
    pending: Counter[str] = Counter()
    for cluster, count in tx.run(query):
        pending[cluster] += max(count, 0)
    return pending


def cluster_health(tx: Tx) -> list[Any]:
    return list(tx.run(select(*clusters.c["name", "violations", "remediation_halt"])))


def node_counts(tx: Tx) -> list[Any]:
    by = nodes.c["cluster", "observed", "fault_code"]
    return list(tx.run(select(*by, func.count().label("number")).group_by(*by)))


def faulty_nodes(tx: Tx) -> list[Any]:
    query = select(nodes.c.name, nodes.c.conditions).where(nodes.c.fault_code.is_not(None))
    return list(tx.run(query))


def unpublished_events(tx: Tx) -> int:
    found = {row.name: row.value for row in tx.run(select(counters))}
    return found["events_numbered"] - found["events_published"]


def dead_letter_count(tx: Tx) -> int:
    return tx.run(select(func.count()).select_from(dead_letters)).scalar_one()
